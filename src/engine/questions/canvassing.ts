/** Takes a canvass forward: who is due a message, and whether the answers are to be posted. */

import { DAY, HOUR, MINUTE } from "../../common/duration.js";
import type { JsonObject } from "../../common/json.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { capitalize, listOf, quote } from "../../common/words.js";
import { send, touch } from "../../store/messages/outbox.js";
import {
  type Canvass,
  cardSubject,
  earlierCanvasses,
  lockForRun,
  openCanvass,
  saveCanvass,
  withdrawCanvass,
} from "../../store/questions/canvasses.js";
import { wakeRun } from "../../store/runs/queue.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import {
  type Asked,
  audiencesOf,
  type CanvassState,
  type Deadline,
  deadlinesOf,
  MAX_REMINDERS,
  NIGHT,
  outputOf,
  readersOfAnswers,
  type Survey,
  type Task,
  type Terms,
  termsSchema,
} from "../../workflow/asking/canvass.js";
import type { Address } from "../../workflow/runs/notices.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { answerSite } from "./ask.js";

/** With less time than this to answer, a nudge would only be noise. */
const MIN_NUDGE_MS = 5 * MINUTE;

function midnightOf(instant: number, timezone: string): number {
  return Math.floor(toWall(instant, timezone) / DAY) * DAY;
}

/** The first instant after `from` at which a clock shows this time of day. */
export function nextTimeOfDay(from: number, timeMs: number, timezone: string): number {
  const wall = midnightOf(from, timezone) + timeMs;
  return toInstant(toInstant(wall, timezone) > from ? wall : wall + DAY, timezone);
}

/** In a month that is too short for `date`, its last day stands in. */
function nextOccasion(from: number, occasion: Exclude<Deadline["due"], number>, timezone: string): number {
  const { minute, weekday, date } = occasion;
  const next = nextTimeOfDay(from, minute * MINUTE, timezone);
  const day = new Date(toWall(next, timezone));
  const lastDate = new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0)).getUTCDate();
  const isTheDay =
    (weekday === undefined || day.getUTCDay() === weekday) &&
    (date === undefined || day.getUTCDate() === Math.min(date, lastDate));
  return isTheDay ? next : nextOccasion(next, occasion, timezone);
}

function firstState({ asker, people, matter }: Terms, now: number): CanvassState {
  const askAt = matter.kind === "question" ? matter.askAt : null;
  // Everyone is asked on the asker's date, so that a Friday's question reaches nobody on Saturday.
  const delayFor = (timezone: string): number =>
    askAt === null ? 0 : Math.max(toInstant(midnightOf(now, asker.timezone) + askAt * MINUTE, timezone) - now, 0);
  const asked = people.map((person) => ({ ...person, sent: 0, nextAfter: delayFor(person.timezone), answers: null }));
  const state = { asker, matter, people: asked, postAfter: null, posted: false };
  if (matter.kind === "task") {
    const times: Partial<Asked> = {};
    let from = now;
    for (const { due, field } of deadlinesOf(matter)) {
      from = typeof due === "number" ? from + due : nextOccasion(from, due, asker.timezone);
      times[field] = from - now;
    }
    return { ...state, people: asked.map((person) => ({ ...person, ...times })) };
  }
  const delays = asked.map(({ nextAfter }) => nextAfter);
  const postAfter =
    matter.postAt === null
      ? Math.max(...delays) + matter.waitMs
      : nextOccasion(now, { minute: matter.postAt, weekday: matter.postOn }, asker.timezone) - now;
  return { ...state, postAfter };
}

/** Says once for each deadline who has let it pass. */
async function reportLate(tx: Tx, canvass: Canvass, now: number): Promise<void> {
  const { id, workflowId, createdAt, state } = canvass;
  const { asker, matter } = state;
  if (matter.kind !== "task") return;
  for (const { audience, field } of deadlinesOf(matter)) {
    const late = state.people.filter((person) => !person.answers && createdAt + (person[field] ?? Infinity) <= now);
    if (late.length === 0) continue;
    const names = late.map((person) => (person.id === asker.id && !audience ? "you" : person.name));
    const has = names.length > 1 || names[0] === "you" ? "haven't" : "hasn't";
    const more = late.some(({ nextAfter }) => nextAfter !== null) ? " The reminders go on." : "";
    const why = audience ? ` ${asker.name} asked me to say so.` : "";
    const text = `${capitalize(listOf(names))} still ${has} marked ${quote(matter.text)} as done.${why}${more}`;
    const to: Address = audience ? { target: "slack", channel: audience.id } : { target: "owner" };
    await send(tx, canvass, { notice: { kind: "text", workflowId, text }, key: `${id}/${field}/${late[0]?.id}`, to });
    for (const person of late) {
      delete person[field];
      await touch(tx, cardSubject(id, person.id, person.sent));
    }
  }
}

/** A deadline outlives the reminder that set it, or a daily one could never be two days late. */
async function inheritDeadlines(tx: Tx, earlier: Canvass, { people, matter }: CanvassState): Promise<void> {
  await reportLate(tx, earlier, tx.now);
  for (const before of earlier.state.people.filter(({ answers }) => !answers)) {
    const person = people.find(({ id }) => id === before.id);
    for (const { field } of deadlinesOf(matter)) {
      const deadline = before[field];
      if (person && deadline !== undefined) person[field] = earlier.createdAt + deadline - tx.now;
    }
  }
}

/** A reminder that comes round again takes over from the last one, so that they do not pile up. */
async function begin(tx: Tx, run: Run, path: string, terms: Terms): Promise<Canvass> {
  const state = firstState(terms, tx.now);
  const gist = ({ matter, people }: Terms): string => JSON.stringify([matter, people.map(({ id }) => id)]);
  const recurs = terms.matter.kind === "task" && run.startKind === "schedule";
  for (const earlier of recurs ? await earlierCanvasses(tx, run, path) : []) {
    if (gist(earlier.state) !== gist(state)) continue;
    await wakeRun(tx, earlier.runId);
    await inheritDeadlines(tx, earlier, state);
    await withdrawCanvass(tx, earlier.id, "replaced");
  }
  return openCanvass(tx, run, path, state);
}

async function writeTo(tx: Tx, canvass: Canvass, person: Asked): Promise<void> {
  const { id, runId, state } = canvass;
  if (person.sent > 0) await touch(tx, cardSubject(id, person.id, person.sent));
  Object.assign(person, { sent: person.sent + 1, snoozed: false });
  const subject = cardSubject(id, person.id, person.sent);
  const to: Address = person.id === state.asker.id ? { target: "owner" } : { target: "slack", channel: person.id };
  const notice = { kind: "asked", runId, canvass: id, person: person.id, nth: person.sent } as const;
  await send(tx, canvass, { notice, key: subject, subject, to });
}

function nextReminder(task: Task, { timezone }: Asked, began: number, now: number): number {
  const { everyMs, atFirstMs = everyMs, daysOff = [] } = task;
  const isFirstDay = (at: number): boolean => midnightOf(at, timezone) === midnightOf(began, timezone);
  const isEarly = atFirstMs < everyMs && isFirstDay(now);
  const soon = isEarly ? afterGap(atFirstMs, timezone, now) : undefined;
  if (soon && isFirstDay(soon)) return soon;
  // The days that follow keep the hour of the first reminder.
  const next = afterGap(everyMs, timezone, isEarly && everyMs >= DAY ? began : now);
  let wall = toWall(next, timezone);
  const isOff = (): boolean => daysOff.includes(new Date(wall).getUTCDay());
  if (!isOff()) return next;
  while (isOff()) wall += DAY;
  return toInstant(everyMs < DAY ? wall - (wall % DAY) + NIGHT.to : wall, timezone);
}

function afterGap(everyMs: number, timezone: string, now: number): number {
  if (everyMs % DAY === 0) return toInstant(toWall(now, timezone) + everyMs, timezone);
  const time = toWall(now + everyMs, timezone) % DAY;
  return time >= NIGHT.from || time < NIGHT.to ? nextTimeOfDay(now + everyMs, NIGHT.to, timezone) : now + everyMs;
}

async function remind(tx: Tx, canvass: Canvass, task: Task, due: Asked[]): Promise<void> {
  for (const person of due) {
    const isSpent = person.sent >= MAX_REMINDERS;
    if (!isSpent) await writeTo(tx, canvass, person);
    person.nextAfter = isSpent ? null : nextReminder(task, person, canvass.createdAt, tx.now) - canvass.createdAt;
    person.setAt = tx.now;
  }
}

/** Posts the answers once for each audience. Where only one answer is for them to hear of, silence goes to the asker. */
export async function postAnswers(tx: Tx, canvass: Canvass, matter: Survey): Promise<void> {
  const { onlyIf, orSilent } = matter;
  const { id, runId, state } = canvass;
  const hasSilence = state.people.some(({ answers }) => !answers);
  const isWanted = !onlyIf || (orSilent && hasSilence) || state.people.some(({ answers }) => answers?.[0] === onlyIf);
  const named = audiencesOf(matter);
  for (const [at, audience] of readersOfAnswers(matter).entries()) {
    if (!(isWanted && at < named.length) && !(hasSilence && !audience)) continue;
    // The card of someone who asked only themselves already shows the answer.
    if (!audience && state.people.every((person) => person.id === state.asker.id)) continue;
    const to: Address = audience ? { target: "slack", channel: audience.id } : { target: "owner" };
    await send(tx, canvass, {
      notice: { kind: "answers", runId, canvass: id },
      key: at === 0 ? id : `${id}/answers/${at}`,
      subject: id,
      to,
    });
  }
}

async function survey(tx: Tx, canvass: Canvass, matter: Survey, due: Asked[], now: number): Promise<void> {
  const { id, state } = canvass;
  const { postAt, nudges } = matter;
  const elapsed = now - canvass.createdAt;
  const left = (state.postAfter ?? 0) - elapsed;
  for (const person of due) {
    // After downtime, a nudge would arrive together with the post that it was to come before.
    if (person.sent === 0 || left > 0 || state.posted) await writeTo(tx, canvass, person);
    const nudgeIn = left > 0 ? Math.round(left / 2) : HOUR;
    const isNudged = nudges && person.sent === 1 && nudgeIn >= MIN_NUDGE_MS && (left > 0 || state.posted);
    person.nextAfter = isNudged ? elapsed + nudgeIn : null;
  }
  if (state.posted) return due.length > 0 ? touch(tx, id) : undefined;
  if (left > 0 && (postAt !== null || state.people.some(({ answers }) => !answers))) return;
  state.posted = true;
  await postAnswers(tx, canvass, matter);
}

function nextDue({ state: { people, posted, postAfter }, createdAt }: Canvass): number | undefined {
  const times = [
    ...people.flatMap(({ nextAfter, answers, lateAfter = null, laterAfter = null }) =>
      answers ? [nextAfter] : [nextAfter, lateAfter, laterAfter],
    ),
    posted ? null : postAfter,
  ].filter((at) => at !== null);
  return times.length > 0 ? createdAt + Math.min(...times) : undefined;
}

async function advance(tx: Tx, { run, runtime }: Pass, path: string, terms: Terms): Promise<Canvass> {
  const canvass = (await lockForRun(tx, run.id, path)) ?? (await begin(tx, run, path, terms));
  if (canvass.ending) return canvass;
  const { matter, people } = canvass.state;
  const now = runtime.sureNow();
  const due = people.filter(({ nextAfter }) => nextAfter !== null && canvass.createdAt + nextAfter <= now);
  await reportLate(tx, canvass, now);
  await (matter.kind === "task" ? remind(tx, canvass, matter, due) : survey(tx, canvass, matter, due, now));
  if (nextDue(canvass) === undefined) canvass.ending = "finished";
  await saveCanvass(tx, canvass);
  return canvass;
}

/** Holds a step whose action has given its terms, until the people in them are through. */
export async function awaitPeople(pass: Pass, step: Site, output: JsonObject): Promise<Outcome> {
  const { journal } = pass;
  const site = answerSite(step, "people");
  const entry = journal.get(site.path);
  if (entry && isFinished(entry)) return replay(journal, entry);
  const terms = termsSchema.parse(output.terms);
  const canvass = await pass.commit((tx) => advance(tx, pass, site.path, terms));
  const wakeAt = canvass.ending ? undefined : nextDue(canvass);
  if (wakeAt !== undefined) return journal.note(site, { kind: "parked", wakeAt, busy: false });
  if (canvass.ending === "replaced")
    return journal.note(site, { kind: "stopped", cause: "already_handled", error: "A newer reminder took over." });
  const result = outputOf(canvass.state);
  if (terms.matter.kind === "task" && result.missing.length > 0) {
    const error = `I stopped after ${MAX_REMINDERS} reminders, and ${listOf(result.missing)} never marked ${quote(terms.matter.text)} as done.`;
    return journal.note(site, { kind: "stopped", cause: "expired", error });
  }
  journal.note(step, done({ ...output, ...result }));
  return journal.note(site, done(result));
}
