/** Cuts a request into its clauses: conditions, orders, and phrases that only name things. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, isPunctuation, type Token } from "../../../language/tokens.js";
import { trimmed } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import { UNSURE, WATCHING } from "../orders/controls.js";
import { impliedAt, MEANING } from "./implied.js";
import { CONDITION, FRONTED, isSeparator, leadAt, OPENING_CONDITION, OTHERWISE, REASON } from "./leads.js";
import { endsText, textCueAt } from "./own-words.js";
import { type Clause, Splitter, type Steer } from "./splitter.js";
import { takeSubject, tryPassive } from "./statements.js";
import { TURNS } from "./turns.js";
import { ALSO_NOUNS, asMaking, BINDING, orderAt } from "./verbs.js";

export type { Clause, Steer } from "./splitter.js";

const RECEIVED = "i|we [will|should] &(get|receive|be)";

function roleAt(cut: Splitter, at: number, setOff: boolean): Clause["role"] | undefined {
  const { tokens, current } = cut;
  if (isAt(tokens, at, REASON) && (cut.clauses.length > 1 || current.tokens.length > 1)) return "reason";
  if (isAt(tokens, at, "in which case") && says(current.tokens, "unless|except")) return "otherwise";
  if (setOff && isAt(tokens, at, "i|<person>|<name> (has|have|need to, must|should) approve|ok|okay|confirm|sign"))
    return "condition";
  if (setOff && isAt(tokens, at, OTHERWISE)) return "otherwise";
  // "Except when it is from Lee" and "ask me when unsure" go on with their clause.
  if (isAt(tokens, at - 1, "except|not|for|see|check|only") && isAt(tokens, at, "when|if") && !setOff) return undefined;
  if (current.role === "condition" && isAt(tokens, at - 1, "or")) return undefined;
  if (
    current.role === "order" &&
    isAt(current.tokens, 0, "ask|check") &&
    isAt(tokens, at, `when|whenever|if [you|it] [are|is] ${UNSURE}, if [i want] [you] to|should`)
  )
    return undefined;
  if (
    isAt(tokens, at, CONDITION) ||
    (setOff && isAt(tokens, at, OPENING_CONDITION) && (current.tokens.every(isSeparator) || !isAt(tokens, at, "where")))
  )
    return "condition";
  const isFronted =
    setOff &&
    (current.tokens.every(isSeparator) ||
      current.role === "condition" ||
      isAt(tokens, at - 1, "and|then|<comma>|<colon>"));
  const isAside =
    current.role === "order" &&
    isAt(tokens, at, "[only] for") &&
    !isAt(tokens, at - 1, "and") &&
    !isAt(tokens, at, "for each|every");
  const isWatching =
    isAt(tokens, at, WATCHING) &&
    !isAt(tokens, at, "check with") &&
    (!cut.verbAt(at) || cut.fit([tokens[at] as Token], at + 1) < 2) &&
    !isAt(tokens, at, "count|review|follow up");
  return isFronted && ((isAt(tokens, at, FRONTED) && !isAside && !isAt(tokens, at - 1, "back")) || isWatching)
    ? "condition"
    : undefined;
}

function goOnWithText(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  if (
    current.text &&
    !endsText(tokens, at, current, cut.isTimed, cut.lexicon, (index) => cut.verbAt(index, cut.isInflected))
  ) {
    current.tokens.push(tokens[at] as Token);
    return at + 1;
  }
  const isApproval = isAt(tokens, at, "to approve|confirm|ok|okay|sign") && isAt(current.tokens, 0, "ask|get|wait");
  const cue =
    current.role === "order" && !current.text && !cut.isListing && !isApproval
      ? textCueAt(tokens, at, current.tokens, cut.lexicon)
      : undefined;
  if (!cue) return undefined;
  current.text = { at: current.tokens.length, cue: tokens.slice(at, cue.end) };
  current.tokens.push(...tokens.slice(cue.end, cue.end + 1));
  return Math.min(cue.end + 1, tokens.length);
}

function step(cut: Splitter, at: number): number {
  const { tokens } = cut;
  const token = tokens[at] as Token;
  // In "label it When Home", a capital in mid-sentence opens nothing.
  if (
    /^\p{Lu}\p{Ll}/u.test(token.value) &&
    token.kind === "word" &&
    !cut.current.text &&
    isAt(tokens, at - 1, "label|labelled|as|called|named|tag|tagged|it|the") &&
    !isAt(tokens, at, "i")
  ) {
    cut.current.tokens.push(token);
    return at + 1;
  }
  const taken =
    (cut.current.text || cut.current.role === "reason" ? undefined : tryPassive(cut, at)) ?? goOnWithText(cut, at);
  if (taken !== undefined) return taken;
  if (token.kind === "stop" && !(cut.isListing && cut.current.role === "order")) return cut.endSentence(at);
  if (cut.current.role === "order" && isAt(tokens, at - 1, "and <emoji> react")) {
    cut.startOrder([tokens[at + 1] as Token, token], at, at + 1);
    return at + 2;
  }
  if (cut.current.role === "order" && isAt(tokens, at - 1, `and|<comma> <emoji> ${MEANING}`))
    cut.open("phrase", [], "comma");
  if (token.kind === "arrow" && cut.current.role === "order" && says(cut.current.tokens, "<comma>")) {
    const subject = takeSubject(cut);
    cut.open("phrase", [], "comma").tokens.push(...subject);
  }

  const { current } = cut;
  for (const turn of TURNS) {
    const next = turn(cut, at);
    if (next !== undefined) return next;
  }
  if (isAt(tokens, at, "(do not, never) <colon> <stop>")) cut.isForbidding = true;
  const lead = leadAt(tokens, at);
  // In "when a row is added, I get a message", that is what the person wants.
  if (
    cut.opened.isFree &&
    isAt(tokens, lead.end, RECEIVED) &&
    current.tokens.length > 2 &&
    (isSeparator(tokens[at - 1]) || lead.end > at)
  )
    Object.assign(lead, { end: matchAt(RECEIVED, tokens, lead.end)?.end, asks: true, wants: false });
  const isLed =
    lead.end > at &&
    (lead.asks
      ? !lead.denies &&
        (current.role !== "order" || isAt(tokens, at - 1, "<comma>")) &&
        (!lead.wants || !isAt(tokens, at - 1, "that|which|what|if|when|$a|mail|email"))
      : current.role !== "order" && !isAt(tokens, at - 1, BINDING) && !isAt(tokens, lead.end, ALSO_NOUNS));
  const setOff =
    isSeparator(tokens[at - 1]) ||
    current.tokens.length === 0 ||
    isLed ||
    isAt(tokens, at, "then|please") ||
    isAt(tokens, at - 1, MEANING) ||
    (current.denied === true && isAt(tokens, at, "just|instead"));
  const from = setOff && !isAt(tokens, at, `${REASON}, only if|when|for`) ? lead.end : at;
  const role = lead.asks && lead.end > from ? undefined : roleAt(cut, from, setOff);
  if (role) {
    const opener = matchAt(
      role === "condition"
        ? `${CONDITION}, ${OPENING_CONDITION}, ${FRONTED}, ${WATCHING}`
        : role === "reason"
          ? REASON
          : `${OTHERWISE}, in which case`,
      tokens,
      from,
    );
    const end = from + Math.max(opener?.tokens.length ?? 1, 1);
    cut.open(role, tokens.slice(at, from), setOff ? "comma" : "").tokens.push(...tokens.slice(from, end));
    if (role === "otherwise") cut.open("phrase", [], "comma");
    return end;
  }
  const verb = orderAt(cut, from, setOff, setOff ? lead : { ...lead, asks: false });
  const implied = verb
    ? undefined
    : (impliedAt(cut, at) ?? (setOff && lead.wants ? [asWord(tokens[from - 1] as Token, "get")] : undefined));
  if (verb || implied) {
    cut.startOrder(
      asMaking(cut, implied ?? [verb as Token], verb ? from + 1 : from),
      at,
      implied && !lead.wants ? at : from,
      setOff && lead.denies,
    );
    cut.isInflected &&= !implied;
    if (!verb && !lead.wants) cut.current.tokens.push(token);
    return verb ? from + 1 : lead.wants ? from : at + 1;
  }
  if (current.tokens.length === 0 && lead.end > at && !lead.denies && token.word !== "only") {
    current.lead.push(...tokens.slice(at, lead.end));
    return lead.end;
  }
  current.tokens.push(token.kind === "stop" ? { ...token, kind: "comma" } : token);
  if (current.role === "reason" && token.kind === "comma") cut.open("phrase", [], "comma");
  return at + 1;
}

/** `isTimed` says that the request has a schedule, so a "when" in a reminder is part of its message. */
export function clausesOf(tokens: Token[], lexicon: Lexicon, isTimed: boolean, steer: Steer = {}): Clause[] {
  const cut = new Splitter(tokens, lexicon, isTimed, steer);
  for (let at = 0; at <= tokens.length; ) at = at === tokens.length ? cut.endSentence(at) : step(cut, at);
  const tidy = (clause: Clause): Token[] => {
    const own = Number(clause.role === "order");
    return clause.text
      ? clause.tokens
      : [
          ...clause.tokens.slice(0, own),
          ...clause.tokens.slice(
            own,
            clause.tokens.findLastIndex((token) => !isSeparator(token) && !isPunctuation(token)) + 1,
          ),
        ];
  };
  return cut.clauses
    .map((clause) => ({ ...clause, tokens: clause.role === "order" ? tidy(clause) : trimmed(clause.tokens) }))
    .filter(({ tokens: own, lead }) => own.length + lead.length > 0);
}
