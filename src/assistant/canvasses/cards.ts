import { capitalize, count, listOf, oneLine } from "../../common/words.js";
import { withNames } from "../../planner/index.js";
import { describeInstant } from "../../schedule/wording.js";
import { type Canvass, findCanvass } from "../../store/questions/canvasses.js";
import type { Tx } from "../../store/store.js";
import {
  type Asked,
  audiencesOf,
  deadlinesOf,
  readersOfAnswers,
  type Survey,
  type Task,
} from "../../workflow/asking/canvass.js";
import type { Notice } from "../../workflow/runs/notices.js";
import { type Block, type Button, type Card, type Line, withLinks } from "../messages/card.js";

export const ONLY_YOU = "only you";
const PASSED_ON = "Your answer is passed on outside Slack, where others may read it.";
const STOPPED = "This was stopped, so there is nothing to do.";

function linesOf(text: string): Line[] {
  return text.split("\n").map(withLinks);
}

function aboutLines({ about }: Survey): Line[] {
  return about ? linesOf(about) : [];
}

/** An answer typed in one piece has no part for each question. */
function answerLines({ questions }: Survey, answers: string[]): Line[] {
  if (answers.length < 2) return linesOf(answers[0] ?? "");
  return answers.flatMap((answer, at) => (answer ? linesOf(`${questions[at]} — ${answer}`) : []));
}

export function readersOf({ state: { asker } }: Canvass, survey: Survey, { id }: Asked): string {
  const readers = readersOfAnswers(survey).flatMap((audience) => {
    if (!audience) return id === asker.id ? [] : asker.name;
    return audience.label.startsWith("#") ? `everyone in ${audience.label}` : audience.label;
  });
  return listOf(readers) || ONLY_YOU;
}

export function disclosure(canvass: Canvass, survey: Survey, person: Asked): string {
  const readers = readersOf(canvass, survey, person);
  if (readers === ONLY_YOU) return survey.passedOn ? PASSED_ON : "Only you will see your answer.";
  const seen = audiencesOf(survey).some(Boolean)
    ? `${capitalize(readers)} will see your answer, with your name.`
    : `Your answer goes to ${readers}.`;
  return survey.passedOn ? `${seen} It is also passed on outside Slack, where others may read it.` : seen;
}

function questionBlock(canvass: Canvass, survey: Survey, person: Asked, now: number): Block {
  const { id, state, createdAt } = canvass;
  const { answers, sent, timezone } = person;
  const asker = person.id === state.asker.id ? "You asked" : `${state.asker.name} asks`;
  const lead = sent > 1 && !answers ? `A reminder, the only one. ${asker}:` : `${asker}:`;
  const lines: Line[] = [
    lead,
    ...survey.questions.map((question): Line => [{ strong: question }]),
    ...aboutLines(survey),
  ];
  if (canvass.ending === "cancelled") return { lines, note: STOPPED };
  const buttons: Button[] =
    survey.choices.length > 0
      ? survey.choices.map((label, choice) => ({ label, press: { do: "respond", canvass: id, choice } }))
      : [{ label: answers ? "Change my answer" : "Answer", press: { do: "respond", canvass: id } }];
  const seen = disclosure(canvass, survey, person);
  if (answers) return { lines: [...lines, "You answered:", ...answerLines(survey, answers)], note: seen, buttons };
  const by = state.posted ? "" : ` by ${describeInstant(createdAt + (state.postAfter ?? 0), timezone, now)}`;
  const how = survey.choices.length > 0 ? "Choose one" : "Press Answer";
  return { lines, note: `${seen} ${how} or reply in this thread${by}.`, buttons };
}

export function taskButtons({ id }: Canvass, about?: string): Button[] {
  return [
    { label: "Done", about, style: "primary", press: { do: "task_done", canvass: id } },
    { label: "Snooze", about, press: { do: "snooze", canvass: id } },
    { label: "Tomorrow", about, press: { do: "snooze", canvass: id, tomorrow: true } },
  ];
}

/** Nobody is reported without having been told that they would be. */
function warning({ state: { asker }, createdAt }: Canvass, task: Task, person: Asked, now: number): string {
  const warnings = deadlinesOf(task).map(({ audience, field }) => {
    const after = person[field];
    if (after === undefined) return "";
    const told = audience?.label ?? (person.id === asker.id ? "you" : asker.name);
    return ` If it isn't done by ${describeInstant(createdAt + after, person.timezone, now)}, I'll tell ${told}.`;
  });
  return warnings.join("");
}

function taskBlock(canvass: Canvass, task: Task, person: Asked, now: number): Block {
  const { asker } = canvass.state;
  const lines = linesOf(withNames(person.id === asker.id ? task.text : `From ${asker.name}: ${task.text}`));
  if (person.answers) return { lines: [...lines, [{ strong: "Done." }]] };
  if (canvass.ending === "cancelled") return { lines, note: STOPPED };
  if (canvass.ending === "replaced") return { lines, note: "A newer reminder took over from this one." };
  const next = describeInstant(canvass.createdAt + (person.nextAfter ?? 0), person.timezone, now);
  const told = person.id === asker.id ? "" : ` ${asker.name} is told when you do.`;
  const note = person.snoozed
    ? `Snoozed until ${next}.`
    : `I'll remind you again on ${next}, unless you press Done.${told} Snooze brings it back in an hour.`;
  return { lines, note: note + warning(canvass, task, person, now), buttons: taskButtons(canvass) };
}

/** One message to one person. Only their latest has buttons. */
export async function askedCard(tx: Tx, notice: Notice & { kind: "asked" }): Promise<Card | undefined> {
  const canvass = await findCanvass(tx, notice.canvass);
  const person = canvass?.state.people.find(({ id }) => id === notice.person);
  if (!canvass || !person) return undefined;
  const { matter, asker } = canvass.state;
  const words = matter.kind === "task" ? withNames(matter.text) : `${asker.name} asks: ${matter.questions.join(" ")}`;
  const summary = oneLine(words, 300);
  if (notice.nth < person.sent) return { summary, blocks: [{ lines: [summary], note: "I sent this again, below." }] };
  const block =
    matter.kind === "task"
      ? taskBlock(canvass, matter, person, tx.now)
      : questionBlock(canvass, matter, person, tx.now);
  return { summary, blocks: [block] };
}

function tally({ choices }: Survey, people: Asked[]): Block {
  const votes = choices.map((choice) => ({ choice, by: people.filter(({ answers }) => answers?.[0] === choice) }));
  const lines = votes
    .toSorted((a, b) => b.by.length - a.by.length)
    .map(({ choice, by }): Line => {
      const names = by.length > 0 ? ` (${listOf(by.map(({ name }) => name))})` : "";
      return [{ strong: choice }, `: ${by.length}${names}`];
    });
  return { lines };
}

/** Where every answer is a plain number. Ratings are not added up. */
function figures({ choices }: Survey, answered: Asked[]): Block[] {
  const said = answered.map(({ answers }) => answers?.join(" ") ?? "");
  if (said.length < 2 || !said.every((answer) => /^-?\d{1,12}(\.\d\d?)?$/.test(answer))) return [];
  const total = said.reduce((sum, answer) => sum + Number(answer), 0);
  const rounded = (value: number): number => Number(value.toFixed(2));
  return [
    { lines: [`${choices.length > 0 ? "" : `Total: ${rounded(total)}. `}Average: ${rounded(total / said.length)}.`] },
  ];
}

export async function answersCard(tx: Tx, id: string): Promise<Card | undefined> {
  const { matter, people = [], asker } = (await findCanvass(tx, id))?.state ?? {};
  if (matter?.kind !== "question") return undefined;
  const answered = people.filter(({ answers }) => answers);
  const silent = people.filter(({ answers }) => !answers);
  const absent = Object.entries({
    "No answer yet from": silent.filter(({ sent }) => sent > 0).map(({ name }) => name),
    "Still to be asked, in their own time zone:": silent.filter(({ sent }) => sent === 0).map(({ name }) => name),
    "I couldn't reach": matter.unreachable,
  }).flatMap(([lead, names]) => (names.length > 0 ? `${lead} ${listOf(names)}.` : []));
  const title = matter.questions.length > 1 ? `Answers to ${asker?.name}'s questions` : (matter.questions[0] ?? "");
  const score = `${answered.length} of ${count(people.length, "person", "people")} answered`;
  const each = answered.map(
    ({ name, answers }): Block => ({ lines: [[{ strong: name }], ...answerLines(matter, answers ?? [])] }),
  );
  return {
    summary: `${oneLine(title, 200)}${/[.?!]$/.test(title) ? "" : ":"} ${score}.`,
    blocks: [
      { lines: [[{ strong: title }], ...aboutLines(matter)], note: `Asked by ${asker?.name}. ${score}.` },
      ...(matter.choices.length > 0 ? [tally(matter, people)] : each),
      ...figures(matter, answered),
      ...(absent.length > 0
        ? [{ lines: absent, note: silent.length > 0 ? "I'll add late answers here." : undefined }]
        : []),
    ],
  };
}
