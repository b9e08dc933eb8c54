/** "Who's on?", and swaps and skips. Words that name no rota, or nobody on one, are left for others to hear. */

import { MINUTE } from "../../../common/duration.js";
import { Refusal } from "../../../common/errors.js";
import { listOf } from "../../../common/words.js";
import { dutyOf, idOf, type LiveRota } from "../../../integrations/data/on-duty.js";
import type { Turn } from "../../conversation/turn.js";
import { bareName } from "../people.js";
import { changeRota, listRotas } from "../rota-operations.js";
import { describeRota, nameBook, namesOf, SLACK_ID, type Standing } from "../rotas.js";

const MAX_LENGTH = 200;
const IN_MIND_MS = 30 * MINUTE;
const WHO = String.raw`(<@[^<>]+>|@?[\p{L}.-]+(?: \p{L}+)??)(?:'s)?(?: next)?(?: turns?| shifts?)?`;
const WHICH = "(?: ((?:on|in|for|this|next|once|today|tomorrow)\\b.*))?";
const ASKING = /^(?:who(?:'s|s| is) (?:on|up|next)|whose turn(?: is it)?)\b(.*)$/i;
const SWAPPING = new RegExp(
  `^(?:swap|switch|trade) (?:turns |shifts )?(?:${WHO} )??(?:and|with) ${WHO}${WHICH}$`,
  "iu",
);
const SKIPPING = new RegExp(`^skip ${WHO}${WHICH}$`, "iu");
const OF_ANY_ROTA =
  /\b(?:on|in|for|the|our|rota|rotation|roster|duty|call|right|now|currently|next|once|this|time)\b/gi;
const PERIOD = /\b(?:week|month|today|tomorrow)\b/gi;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

function named(rotas: Standing[], words: string): Standing[] {
  const holding = (wanted: string[]): Standing[] =>
    rotas.filter((rota) => wanted.every((word) => wordsIn(dutyOf(rota)).includes(word)));
  const exact = holding(wordsIn(words));
  return exact.length > 0 ? exact : holding(wordsIn(words.replace(OF_ANY_ROTA, "").replace(PERIOD, "")));
}

/** The entry of the list that these words mean. */
async function entryFor(turn: Turn, { names }: LiveRota, said: string): Promise<string | undefined> {
  const { slackId, name } = turn.caller.user;
  const person = /^(me|my|mine)$/i.test(said) ? (slackId ?? name) : bareName(said);
  if (names.includes(person)) return person;
  const isId = SLACK_ID.test(person);
  const wanted = (await namesOf(turn.context, person)).map((each) => each.toLowerCase());
  const fitting: string[] = [];
  for (const entry of new Set(names.filter((each) => !isId || !SLACK_ID.test(each))))
    if ((await namesOf(turn.context, entry)).some((each) => wanted.includes(each.toLowerCase()))) fitting.push(entry);
  if (fitting.length > 1)
    throw new Refusal("conflict", `Several people on the rota are called ${wanted[0]}. Use a mention.`);
  return fitting[0];
}

async function sayWhoIsOn(turn: Turn, standings: Standing[]): Promise<void> {
  const lines: string[] = [];
  for (const standing of standings)
    lines.push(describeRota(standing, await nameBook(turn.context, standing.names), turn.timezone, turn.context.now()));
  turn.say(lines.join("\n"));
}

export async function tryRota(turn: Turn, message: string): Promise<boolean> {
  if (message.length > MAX_LENGTH) return false;
  const text = message.replaceAll("’", "'").replace(/^(?:please|can you) |,? please\W*$|[.!?]+$/gi, "");
  const [asking, swapping, skipping] = [ASKING, SWAPPING, SKIPPING].map((form) => form.exec(text));
  const which = (asking ?? swapping ?? skipping)?.at(-1) ?? "";
  if (!asking && !swapping && !skipping) return false;
  const rotas = named(await turn.carryOut(listRotas, {}), which);
  if (asking) return rotas.length > 0 && sayWhoIsOn(turn, rotas).then(() => true);

  const said = swapping ? [swapping[1] ?? "me", swapping[2] ?? ""] : [skipping?.[1] ?? ""];
  const fitting: { live: LiveRota; people: string[] }[] = [];
  for (const live of rotas) {
    const people = await Promise.all(said.map((each) => entryFor(turn, live, each)));
    if (people.every((each) => each !== undefined)) fitting.push({ live, people });
  }
  const [only, another] = fitting;
  // Just after another workflow was shown, a bare "skip Ben" is an edit of that one.
  const { subject, subjectAt = 0 } = turn.memory;
  const isElsewhere =
    turn.context.now() - subjectAt < IN_MIND_MS && fitting.every(({ live }) => live.workflow.id !== subject);
  if (!only || (isElsewhere && !which && !/\b(turn|shift)s?\b/i.test(text))) return false;
  if (another) {
    const duties = fitting.map(({ live }) => `“for ${dutyOf(live)}”`);
    throw new Refusal("conflict", `Which rota? Say it again with ${listOf(duties, "or")} at the end.`);
  }
  if (which.match(PERIOD))
    throw new Refusal(
      "invalid",
      "Nothing changed. I can move someone's present or next turn, but not one by its date. Say it again without the date.",
    );
  const { live, people } = only;
  const input = { id: idOf(live), people, next: /\bnext\b/i.test(text), timezone: turn.timezone };
  turn.say((await turn.carryOut(changeRota, input)).message);
  return true;
}
