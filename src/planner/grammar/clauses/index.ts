/** Cuts a request into its clauses: conditions, orders, and phrases that only name things. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, isPunctuation, type Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { trimmed } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import { kindIn } from "../items/evidence.js";
import { UNSURE, WATCHING } from "../orders/controls.js";
import { impliedAt, MEANING } from "./implied.js";
import { CONDITION, FRONTED, isSeparator, leadAt, OPENING_CONDITION, OTHERWISE, REASON } from "./leads.js";
import { endsText, textCueAt } from "./own-words.js";
import { type Clause, Splitter, type Steer } from "./splitter.js";
import { takeSubject, tryPassive } from "./statements.js";
import { ALSO_NOUNS, asMaking, BINDING, orderAt } from "./verbs.js";

export type { Clause, Steer } from "./splitter.js";

const PAUSE =
  "_ later|afterwards &<word>|<comma>, give it _, sleep [for] _, sit on it for _, after _ &(<comma>, <word> it|them|me)";
/** The person asks for the trigger itself, and says what it is to do. */
const SIGNER = "signed|github|stripe";
const OFFERING = `[give|make|create, set up] [me] a|an [new|incoming] [signed] [${SIGNER}]`;
const OFFERED = `${OFFERING} webhook|url|endpoint that|which|to`;
/** "A URL that our form can post to" is a webhook by another name. */
const CALLABLE = `(${OFFERING}, i need|want a|an) [private|secret] url|link|endpoint|address|webhook [that|which|for] [$a] .. can|could|will|to post|hit|call|ping|submit|send [to]`;
const DOING =
  "(react with|using, star|label|flag a|an|any) ... (to &(<word> $a|it|them), and (this|the workflow|applet|zap|automation) [will])";
const SUBSCRIBING = "subscribe (me|<channel>|<person>) to &(.. <page>|<domain>)";
const AVERTING = "[please] (do not, never) let me miss, make sure [that] i (do not, never) miss";
/** The statement that follows says what must not happen. */
const HINDERING = "[please] (do not, never) let|allow &($a|mail|email|message|anything|it|them|<name>)";
const PARTY = "<person>|<channel>|<address>|<group>|me";
const RECEIVED = "i|we [will|should] &(get|receive|be)";

function signersIn(tokens: Token[]): Token[] {
  return tokens.filter((token) => isAt([token], 0, SIGNER));
}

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
  // In "tell @Bo if it is a bug and @Cy if it is not", the verb holds for both.
  const gapped = cut.clauses.at(-2);
  if (
    current.role === "condition" &&
    gapped?.role === "order" &&
    gapped.sentence === current.sentence &&
    isAt(gapped.tokens, gapped.tokens.length - 1, `${PARTY}|know`) &&
    isAt(tokens, at - 1, `and|but|or|<comma> [to|in] ${PARTY} if|when|whenever|for|otherwise`)
  ) {
    const said = gapped.tokens.filter((_each, index) => index === 0 || isAt(gapped.tokens, index, "it|them"));
    const opening = said.map(({ word }) =>
      asWord({ ...token, kind: "word", end: token.start }, word === "let" ? "tell" : word),
    );
    cut.startOrder(opening, at, at);
    cut.current.tokens.push(token);
    return at + 1;
  }
  // In "send my agenda to me and the open tickets to #eng", each thing goes to its own place.
  const [sending] = current.tokens;
  if (
    sending &&
    current.role === "order" &&
    isAt(tokens, at - 1, "and|<comma> $a|today|tomorrow|new|open|any") &&
    says(current.tokens.slice(2), `to|in ${PARTY} [<comma>] [and] $`) &&
    isAt(tokens, at + 1, `[<word>] [<word>] .. to|in ${PARTY} &($, <comma>|<stop>|and|at|every|on)`) &&
    kindIn(
      tokens.slice(at, at + 5).filter(({ kind }) => kind === "word"),
      cut.lexicon,
    )
  ) {
    cut.startOrder([asWord({ ...token, kind: "word", end: token.start }, sending.word)], at, at);
    cut.current.tokens.push(token);
    return at + 1;
  }
  // "Ask Lee before posting it in #news" orders the post too.
  const guarded =
    isAt(tokens, at, "before [you] <word>") && isAt(current.tokens, 0, "ask|check|get|confirm|wait")
      ? at + 1 + Number(isAt(tokens, at + 1, "you"))
      : undefined;
  const next =
    guarded && says(tokens.slice(guarded, guarded + 8), "<channel>|<address>|<link>|<person>|<name>|<quote>")
      ? cut.verbAt(guarded, true)
      : undefined;
  if (guarded && next) {
    current.tokens.push(token);
    cut.startOrder([next], at + 1, guarded);
    return guarded + 1;
  }
  const pause =
    (isSeparator(tokens[at - 1]) || isAt(tokens, at, "give it")) &&
    (cut.clauses.length > 1 || current.tokens.length > 2)
      ? matchAt(PAUSE, tokens, at, { read: readerOf("minutes", "") })
      : undefined;
  if (pause) {
    const length = pause.tokens.filter((each) => !isAt([each], 0, "give|sit|on|it|later|afterwards|after|sleep|for"));
    cut.open("order", pause.tokens, "then").tokens.push(asWord(token, "wait"), ...length);
    cut.open("phrase", [], "comma");
    return pause.end;
  }
  // In "never archive, label or star it", the denial holds for all three.
  const isAlsoDenied =
    current.denied &&
    (isAt(tokens, at - 1, "or|nor") || (isAt(tokens, at - 1, "<comma>") && current.tokens.length <= 2));
  const denied = isAlsoDenied ? cut.verbAt(at) : undefined;
  if (denied) {
    if (isAt(tokens, at - 1, "or|nor")) current.lead.push(...current.tokens.splice(-1));
    cut.startOrder([denied], at, at, true);
    return at + 1;
  }
  // "React with :bug: to open an issue" says what the person will do to start it.
  const own =
    cut.clauses.every(({ role }) => role !== "order") && current.tokens.length === 0
      ? matchAt(DOING, tokens, at)
      : undefined;
  const outcome = own && cut.verbAt(own.end, true);
  if (own && outcome) {
    const said = tokens
      .slice(at, own.end)
      .filter((each, index) => index < 2 || !own.tokens.includes(each) || each.kind === "emoji");
    cut
      .open("condition", own.tokens, "")
      .tokens.push(asWord(token, "when"), asWord(token, isAt(tokens, at, "react") ? "someone" : "i"), ...said);
    cut.startOrder([outcome], own.end, own.end);
    return own.end + 1;
  }
  const offered = current.tokens.length === 0 ? matchAt(OFFERED, tokens, leadAt(tokens, at).end) : undefined;
  const doing = offered && cut.verbAt(offered.end, true);
  if (offered && doing) {
    cut
      .open("condition", tokens.slice(at, offered.end), "")
      .tokens.push(...signersIn(offered.tokens), ...tokens.slice(offered.end - 2, offered.end - 1));
    cut.startOrder([doing], offered.end, offered.end);
    return offered.end + 1;
  }
  const hook =
    offered || current.tokens.length > 0
      ? undefined
      : matchAt(`${OFFERING} &(webhook [url] for|from|signed|verified|<comma>|<stop>)`, tokens, leadAt(tokens, at).end);
  if (hook) {
    cut.open("condition", tokens.slice(at, hook.end), "");
    cut.current.tokens.push(...signersIn(hook.tokens), tokens[hook.end] as Token);
    return hook.end + 1;
  }
  const address = current.tokens.length > 0 ? undefined : matchAt(CALLABLE, tokens, leadAt(tokens, at).end);
  if (address) {
    cut.open("condition", tokens.slice(at, address.end), "").tokens.push(asWord(token, "webhook"));
    return address.end;
  }
  const subscribed = current.tokens.every(isSeparator)
    ? matchAt(SUBSCRIBING, tokens, leadAt(tokens, at).end)
    : undefined;
  if (subscribed) {
    const words = (from: Token, said: string): Token[] => said.split(" ").map((word) => asWord(from, word));
    const who = subscribed.tokens.filter((each) => isAt([each], 0, "me|<channel>|<person>"));
    const [verb, last] = [subscribed.tokens[0], subscribed.tokens.at(-1)] as [Token, Token];
    cut.startOrder([...words(verb, "tell"), ...who, ...words(last, "about new entries from")], at, subscribed.end);
    return subscribed.end;
  }
  const averted = current.tokens.every(isSeparator) ? matchAt(AVERTING, tokens, at) : undefined;
  if (averted) {
    cut.startOrder(
      ["tell", "me", "about"].map((word) => asWord(token, word)),
      at,
      averted.end,
    );
    return averted.end;
  }
  const hindered = current.tokens.every(isSeparator) ? matchAt(HINDERING, tokens, at) : undefined;
  if (hindered) {
    current.lead.push(...hindered.tokens);
    cut.deniesNext = true;
    return hindered.end;
  }
  const replaced = current.tokens.every(isSeparator) ? matchAt("instead of, rather than", tokens, at) : undefined;
  const dropped = replaced && cut.verbAt(replaced.end, true);
  if (replaced && dropped) {
    cut.startOrder([dropped], at, replaced.end, true);
    return replaced.end + 1;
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
