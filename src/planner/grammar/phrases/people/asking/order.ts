/** The words that order a question to be put, and whom they name. */

import { find, isAt, matchAt, says } from "../../../../../language/patterns.js";
import type { Token } from "../../../../../language/tokens.js";

export const WH = "what|how|which|where|when|who|why";
export const TELLING = "tell|give|send|dm me|us|you, let me|us know, report|share|say|list";
const COLLECTING = "(collect|gather|get|request|grab, i need|want) ... from";
/** These ask only where something is said of the answers. */
export const MESSAGING = "dm|message|ping|prompt|slack|nudge|chase";
const HEARING = "(i need|want, i would like) to hear|know from";
const FORM = "a|the|this [short|quick|little|brief] form|survey|poll|questionnaire|check-in|question";
export const MEETING = "standup|stand-up|check-in|retro|retrospective|pulse|debrief";
export const PROPOSING =
  "(can|could|shall we|you, lets, let us|s) run|do|hold|have|start, i (want|need, would like), run|do|hold|start";
const CROWD =
  "(everyone|everybody|people|folks, each person, [all] [the] people|members|team) in|of|on [the] <channel>, [the] <channel> [lot|crowd|folks|people|members|team]";
/** A vote needs buttons, so Errand has to ask who these are. */
export const VOTERS = "(the|my|our [whole] team|group|staff, everyone|everybody) &([to] vote|pick|choose)";
const VERB = [
  "ask|poll|survey|quiz, !are|is|was|were|has|have|keep|for|about|by asking|asked",
  "ask to &<person>, hit up, enquire|inquire of|with, check [in] with, check in on, check-in with, touch base with, find out from",
  `have|get|let &(${VOTERS}), have|get &((<person>, ${CROWD}) ... (rate|rank|score|vote|pick|choose, answer <quote>, mark their, !the|their|a name, ${TELLING})), let &((<person>, ${CROWD}) ... vote|pick|choose)`,
  `${MESSAGING} &(<person> ... for|asking)`,
  `${HEARING}, ${COLLECTING}`,
  "take|run|hold|do|start|post a|the [quick] vote|poll|survey in|with|among|of",
  `run|hold|do|start [a|an|the|our] [daily|weekly] [async|quick] ${MEETING} [check] with|for`,
  `send|give &(<person> ... ${FORM}), send ${FORM} to`,
].join(", ");
/** No verb says to ask, so these count only where something is said of the answers: "Standup for @Ana and @Bo: …". */
const UNSPOKEN = `^ [${PROPOSING}] [a|an|the|our] [daily|weekly] [async|quick|team] ${MEETING} for|with|<colon>|<stop> &(<person> [<comma>|and] <person>), <colon> &(<person> ... choose|pick|vote|rate)`;
/** Those to ask were named in a remark: "@Ana and @Bo live abroad, so ask at 5 what…". */
const OBJECTLESS = `?so ask &(at|on|every|each|for|whether|if|${WH})`;
/** The one to ask stands inside the question: "check which days @Sam can drive". */
const FINDING = "(check|see|ask, find out) &(what|how|which|where|when|whether|if [<word>] [<word>] [<word>] <person>)";
/** The one to ask is the subject of a question that is put first: "Can @Ben work on Saturday? Ask him…". */
export const ASKS_ABOUT = "can|could|will|is|was|has|does|did <person>";
/** A name for those who are then listed: "my team (@Ana and @Bo)". */
const GROUP =
  "(my|our|the, both|all|each [of] [my|our|the]) [<word>] [<word>] [<word>] !(to|for|from|with|about|in|on|by|and|if|what|whether|that) [<bracket>|<colon>|<comma>] &<person>";

export interface Verb {
  tokens: Token[];
  start: number;
  /** The people follow it, and do not stand inside the question. */
  isDirect: boolean;
  /** The verb or the people are only implied. */
  isUnspoken: boolean;
  /** Words that only introduce the list of people. */
  group: Token[];
}

/** Its places are those in the words that are left once the asides are out. */
export interface Order {
  verb: Verb;
  start: number;
  end: number;
  names: string[];
  /** The opening remark that names whom "her" or "them" stands for. */
  earlier: Token[];
  /** Those who are named inside the question. */
  inside: Token[];
  form: "ask" | "poll" | "collect" | "stand-up";
  /** A plain list after a colon is one of things to fill in, where in a poll it is one of choices. */
  hasFields: boolean;
  /** The thing in "get the churn figure from". */
  collected: Token[];
  /** The end of "tell me" in "have @Lee tell me". */
  tellingEnd: number | undefined;
  isOwn: boolean;
  isOnEvent: boolean;
}

/** The people named from `at` on, and where the list ends. */
export function peopleAt(tokens: Token[], at: number, joiner = "and"): { names: string[]; end: number } {
  const names: string[] = [];
  for (let [from, end] = [at, at]; ; ) {
    const one = matchAt(CROWD, tokens, from) ?? matchAt(`<person>|me|myself, <name> [<name>], ${VOTERS}`, tokens, from);
    const isTime = isAt(tokens, from, "$weekday|every|today|tomorrow|dm|slack") || isAt(tokens, from, WH);
    if (!one || isTime) return { names, end };
    const last = one.tokens.find(({ kind }) => kind === "channel") ?? (one.tokens.at(-1) as Token);
    const isPlain = last.kind === "word";
    names.push(
      isAt([last], 0, "me|myself") ? "me" : isPlain ? one.tokens.map(({ value }) => value).join(" ") : last.value,
    );
    end = one.end;
    from = matchAt(`<comma> [${joiner}], ${joiner}`, tokens, end)?.end ?? end;
  }
}

export function verbIn(all: Token[]): Verb | undefined {
  const people = `${CROWD}, ${GROUP}, ${VOTERS}, <person>|<name>|me, her|him|them`;
  const direct = find(`!i|we|they|someone|anyone|people|to (${VERB}) &(${people})`, all);
  const spoken = direct ?? find(`!i|we|they|to ${FINDING}`, all);
  const objectless = spoken ? undefined : find(OBJECTLESS, all);
  const verb = spoken ?? (objectless ? matchAt("ask", all, objectless.end - 1) : find(UNSPOKEN, all));
  if (!verb || says(all.slice(0, verb.start), "remind ... to")) return undefined;
  const group = matchAt(GROUP, all, verb.end);
  const closing = group && matchAt("<bracket>", all, peopleAt(all, group.end).end);
  return {
    tokens: all.slice(verb.start, verb.end),
    start: verb.start,
    isDirect: direct !== undefined || !spoken,
    isUnspoken: !spoken,
    group: [...(group?.tokens ?? []), ...(closing?.tokens ?? [])],
  };
}

function formOf(verb: Token[]): Order["form"] {
  if (isAt(verb, 0, "poll|survey|let, <word> a|the [quick] vote|poll|survey, send|give")) return "poll";
  if (isAt(verb, 0, `${COLLECTING} $`) && !isAt(verb, 0, HEARING)) return "collect";
  return says(verb, MEETING) && !isAt(verb, 0, "check-in with") ? "stand-up" : "ask";
}

/** "Since @Kim is new, ask her…", from the name to the end of the remark. */
function antecedentOf(tokens: Token[], at: number): Token[] {
  const asked = matchAt(`${ASKS_ABOUT} ... "?"`, tokens.slice(0, at), 0);
  if (asked) return asked.tokens.slice(1);
  const remark = matchAt(
    "[since|as|because] [my|our|the <word> [<word>]] <person> ... <comma>|<stop>|so",
    tokens.slice(0, at),
    0,
  );
  const start = tokens.findIndex(({ kind }) => kind === "person");
  const rest = remark ? peopleAt(tokens, start).end : 0;
  const end = tokens.findIndex((_token, index) => index > rest && isAt(tokens, index, "<comma>|<stop>|so"));
  const isPlain =
    remark &&
    !says(tokens.slice(rest, at), "<person>|if|when|whenever") &&
    !says(tokens.slice(rest, end), "every|each|<clock>");
  return isPlain ? tokens.slice(start, end + 1) : [];
}

export function orderIn(tokens: Token[], verb: Verb): Order {
  const start = tokens.indexOf(verb.tokens[0] as Token);
  const verbEnd = start + verb.tokens.length;
  const listAt = verb.isDirect ? verbEnd : tokens.findIndex(({ kind }, at) => at > start && kind === "person");
  const isPronoun = verb.isDirect && isAt(tokens, listAt, "her|him|them");
  const isEarlier = isPronoun || (verb.isDirect && isAt(tokens, start - 1, OBJECTLESS));
  const earlier = isEarlier ? antecedentOf(tokens, listAt) : [];
  const listed = peopleAt(isEarlier ? earlier : tokens, isEarlier ? 0 : listAt);
  const [names, listEnd] = [listed.names, isEarlier ? listAt + Number(isPronoun) : listed.end];
  const end = verb.isDirect ? (matchAt(FORM, tokens, listEnd)?.end ?? listEnd) : verbEnd;
  const form = formOf(verb.tokens);
  return {
    verb,
    start,
    end,
    names,
    earlier,
    inside: verb.isDirect ? earlier.slice(0, Number(isAt(tokens, 0, ASKS_ABOUT))) : tokens.slice(listAt, listEnd),
    hasFields: form !== "poll" || says(tokens.slice(start, end), "form|questionnaire|check-in"),
    form,
    collected: form === "collect" ? verb.tokens.slice(isAt(verb.tokens, 0, "i") ? 2 : 1, -1) : [],
    tellingEnd: isAt(verb.tokens, 0, "have|get $") ? matchAt(`[to] (${TELLING})`, tokens, end)?.end : undefined,
    isOwn: names.every((name) => name === "me"),
    isOnEvent: says(tokens.slice(0, start), "when|whenever|if, each|every time"),
  };
}
