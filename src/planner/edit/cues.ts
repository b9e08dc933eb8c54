/** Tells a change to a workflow from a new chore, and finds the workflow that it names. */

import { find, isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isPunctuation, isWithin, type Token, tokenize } from "../../language/tokens.js";
import { readSchedule, reviseSchedule, type ScheduleContext } from "../../language/when/index.js";
import { isGlue } from "../../language/words.js";
import type { Definition } from "../../workflow/format/definition.js";
import { bestFitting, type Named } from "../manage/names.js";
import { COMPLAINT, DROPPING, EDIT_WORDS } from "./editing.js";

/** "Sure" wording can only be an edit. "Likely" wording is one if it fits the workflow in view. */
export type Cue = "sure" | "likely";

const PARTS = "time|schedule|day|message|text|wording|channel|name|title|link|url|page|address|recipient|timezone";
const CHANGING = "change|move|switch|shift|update|edit|adjust|reschedule|push|set|make|have|rename";
const LEAD_IN =
  "can|could|would|will|you|and|also|just|so|now|oh|wait|oops|hmm|actually|no|yes|yeah|but|lets|let|us|i|want|like|to|then|please|ok|okay|hey|hi";
const SURE = `${CHANGING} it|that|this|its, change|switch|update|edit|adjust|set|move [the] ${PARTS}, change|switch|move|reschedule|rename to, call|name it, it should, post|send|put|run|do it|that`;
const QUESTION = "what|why|how|who|which|where|is|are|does|did|was|has, do|have you|i, when is|does|did|will";
const THANKING = "good|nice|great|thanks|thank|cheers";
const REMINDING = "remind|ping|tell|nudge|dm|report";
const MAX_NAME_WORDS = 8;
const MAX_MENTIONS = 6;

function opening(tokens: Token[]): number {
  return tokens.findIndex((token, at) => !isPunctuation(token) && !isAt(tokens, at, LEAD_IN));
}

/** The words left once the schedule and the words of changing are taken out. */
function beyondSchedule(text: string, tokens: Token[], context: ScheduleContext): Token[] {
  const read = reviseSchedule({ type: "cron", schedule: "0 9 * * *", timezone: context.timezone }, text, context);
  const scan = new Scan(
    tokens,
    tokens.filter((token) => read.kind !== "none" && isWithin(token, read.spans)),
  );
  scan.takeAll(`${EDIT_WORDS}, post|send|put`);
  return scan.unread();
}

/** "Rather than one at a time, …" may only say why a new chore is wanted, if one with its own link or time follows. */
function opensWithReason(tokens: Token[], isTimed: boolean): boolean {
  if (isAt(tokens, 0, "instead of a|an") && isTimed) return true;
  const reason = isAt(tokens, 0, "instead of, rather than") ? find("<comma>", tokens) : undefined;
  if (!reason || isAt(tokens, 2, "[in|on|at|to] (<channel>|<person>|<link>|<clock>|<number>|$weekday, me <comma>)"))
    return false;
  const request = tokens.slice(reason.end);
  const hasItems = says(request, "me|us|post|send [me] $a|new|what <word>") && !says(request, "it|that|this");
  return says(request, "<link>") || (isTimed && hasItems);
}

export function editCue(text: string, context: ScheduleContext): Cue | undefined {
  const tokens = tokenize(text);
  const first = opening(tokens);
  if (first === -1 || (isAt(tokens, first, QUESTION) && !isAt(tokens, first, "how|what about"))) return undefined;
  const isTimed = readSchedule(text, context).kind !== "none";
  const isReminder = says(tokens, `${REMINDING} ... to|that|about ?<word>`) && says(tokens, "remind");
  const corrects = says(
    tokens,
    "^ instead, instead <comma>|<stop>, instead $, instead of <channel>|<person>|me, rather than, not when|whenever",
  );
  if (opensWithReason(tokens, isTimed)) return "likely";
  if (isReminder) return !isTimed && says(tokens, "^ instead, instead [<stop>] $") ? "likely" : undefined;
  if (isAt(tokens, first, "when|whenever") && !corrects) return undefined;
  if (isAt(tokens, first, SURE) || says(tokens, COMPLAINT)) return "sure";
  if (
    isAt(tokens, first, "delay|hold|pause, <number>|a|an|half ... before") ||
    says(tokens, "^ [and|but|please] wait [for] <number>|a|an|half")
  )
    return "likely";
  const rest = beyondSchedule(text, tokens, context).filter((token) => !isAt([token], 0, REMINDING));
  if (corrects) return isTimed && rest.length > 4 ? "likely" : "sure";
  if (
    rest.every(({ kind }) => kind === "channel" || kind === "person") &&
    rest.length > 0 &&
    !says(tokens, "$send|summarize")
  )
    return "likely";
  if (rest.length === 0) return isAt(tokens, first, THANKING) ? undefined : "likely";
  const narrows =
    isAt(tokens, first, "skip|ignore|except|exclude|only|not|never|stop|use|replace|swap, do not, how|what about") &&
    rest.length <= 2;
  return (isTimed ? narrows && rest.every(({ kind }) => kind === "word") : !says(tokens, `^ ${THANKING}`))
    ? "likely"
    : undefined;
}

/** "Also …", "skip …", "stop …": it leans on a workflow that exists, though perhaps not the one in view. */
export function leansOnOne(text: string): boolean {
  const tokens = tokenize(text);
  return (
    tokens.length > 1 && says(tokens, "^ [please] (also|skip|ignore|stop|only, do not, not on, add <channel>|<person>)")
  );
}

/** Whether a message that could be a chore of its own says that it is about an earlier one. */
export function pointsBack(text: string): boolean {
  const all = tokenize(text);
  const tokens = opensWithReason(all, true) ? all.slice(1) : all;
  return (
    leansOnOne(text) ||
    says(tokens, "too &($, <comma>|<stop>), as well, !and also, instead|anymore|actually, ^ and|but|no") ||
    says(tokens, `^ ${DROPPING} <channel>|<person>`)
  );
}

/** "Label it Tax" drafts a chore about all mail, but its "it" is an item of an earlier one. */
export function standsAlone(text: string, { trigger, steps }: Definition): boolean {
  const tokens = tokenize(text);
  if (isAt(tokens, opening(tokens), `${CHANGING} it|that|this, it should, have|make the .. say`)) return false;
  const picksItems =
    trigger.type === "event" &&
    (trigger.filter !== undefined ||
      Object.keys(trigger.params ?? {}).length > 0 ||
      steps.some((step) => "if" in step || "categories" in step));
  return picksItems || !says(tokens, "it|them|those|these|each|one");
}

export interface Mention<Entry> {
  matches: Entry[];
  /** The message with "it" in place of the name. */
  text: string;
}

function mentionAt<Entry extends Named>(
  text: string,
  tokens: Token[],
  at: number,
  entries: Entry[],
): Mention<Entry> | undefined {
  const hasArticle = isAt(tokens, at, "the|my|our");
  const [lead, first] = [tokens[at - 1], at + Number(hasArticle)];
  const isAside = isAt(tokens, at - 1, "for|in|on|from|to|of");
  if ((isAside && !hasArticle) || isAt(tokens, at - 2, "rid|instead of")) return undefined;
  for (let end = Math.min(first + MAX_NAME_WORDS, tokens.length); end > first; end -= 1) {
    const words = tokens.slice(first, end);
    const last = words.at(-1);
    if (!last || isGlue(last) || words.every((_word, index) => isAt(words, index, PARTS))) continue;
    if (
      words.some(
        ({ kind }) => !["word", "number", "colon"].includes(kind) && (kind !== "quote" || lead?.word !== "rename"),
      )
    )
      continue;
    // "In the Bills sheet" names a place, however much it is like a workflow's name.
    if (isAside && isAt(tokens, end, "sheet|spreadsheet|folder|doc|label|team|space|channel")) continue;
    const matches = bestFitting(text.slice(words[0]?.start, last.end), entries);
    if (matches.length === 0) continue;
    const start = (isAside ? lead : tokens[at])?.start;
    return { matches, text: `${text.slice(0, start)}${isAside ? "" : "it"}${text.slice(last.end)}` };
  }
  return undefined;
}

/** The workflow that an edit names, as in "change the PR digest to 10am" or "skip Fridays for the PR digest". */
export function findMention<Entry extends Named>(text: string, entries: Entry[]): Mention<Entry> | undefined {
  const tokens = tokenize(text);
  const first = opening(tokens);
  const wording =
    find("say, rename|call|name it, message|text|wording|name|title|me to", tokens)?.start ?? tokens.length;
  const places = tokens.flatMap((_token, at) =>
    at < wording && isAt(tokens, at, `${CHANGING}|post|send|run|for|in|on|from|to|of`) ? at + 1 : [],
  );
  for (const at of [...(isAt(tokens, first, "the|my|our") ? [first] : []), ...places].slice(0, MAX_MENTIONS)) {
    const mention = mentionAt(text, tokens, at, entries);
    // "Send the PR digest every Monday" asks for a new one, unless it says "instead".
    const mayBeNew = isAt(tokens, at - 1, "post|send") && !says(tokens, "actually|instead|meant|rather");
    if (mention) return mayBeNew ? undefined : mention;
  }
  return undefined;
}

/** What "change the X to …" calls its workflow, for saying that there is none by that name. */
export function unknownName(text: string): string | undefined {
  const tokens = tokenize(text);
  const match = find("^ [please] change|reschedule|rename the|my|our", tokens);
  const end = tokens.findIndex(({ word }, at) => word === "to" && at > (match?.end ?? 0));
  const name = match && end > 0 ? tokens.slice(match.end, end) : [];
  return name.length > 0 &&
    !says(
      name,
      `${PARTS}|label|sheet|folder|team|reply|wait|delay|threshold|limit|amount|emoji|sender|priority|subject`,
    )
    ? text.slice(name[0]?.start, name.at(-1)?.end)
    : undefined;
}
