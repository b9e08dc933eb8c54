/** Turns of speech that open a clause without its usual verb or conjunction. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { kindIn } from "../items/evidence.js";
import { isSeparator, leadAt } from "./leads.js";
import type { Splitter } from "./splitter.js";

const PAUSE =
  "_ later|afterwards &<word>|<comma>, give it _, sleep [for] _, sit on it for _, after _ &(<comma>, <word> it|them|me)";
const SIGNER = "signed|github|stripe";
/** The person asks for the trigger itself, and says what it is to do. */
const OFFERING = `[give|make|create, set up] [me] a|an [new|incoming] [signed] [${SIGNER}]`;
const OFFERED = `${OFFERING} webhook|url|endpoint that|which|to`;
/** "A URL that our form can post to" is a webhook by another name. */
const CALLABLE = `(${OFFERING}, i need|want a|an) [private|secret] url|link|endpoint|address|webhook [that|which|for] [$a] .. can|could|will|to post|hit|call|ping|submit|send [to], ${OFFERING} [private|secret] url|endpoint for [$a] .. form|app|tool|service|script &(<stop>|<comma>)`;
const DOING =
  "(react with|using, star|label|flag a|an|any) ... (to &(<word> $a|it|them), and (this|the workflow|applet|zap|automation) [will])";
const SUBSCRIBING = "subscribe (me|<channel>|<person>) to &(.. <page>|<domain>)";
const AVERTING = "[please] (do not, never) let me miss, make sure [that] i (do not, never) miss";
/** The statement that follows says what must not happen. */
const HINDERING = "[please] (do not, never) let|allow &($a|mail|email|message|anything|it|them|<name>)";
const PARTY = "<person>|<channel>|<address>|<group>|me";

function signersIn(tokens: Token[]): Token[] {
  return tokens.filter((token) => isAt([token], 0, SIGNER));
}

/** In "tell @Bo if it is a bug and @Cy if it is not", the verb holds for both. */
function forOtherParty(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

/** In "send my agenda to me and the open tickets to #eng", each thing goes to its own place. */
function forOtherThing(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

/** "Ask Lee before posting it in #news" orders the post too. */
function guardedOrder(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

function pauseOrder(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

/** In "never archive, label or star it", the denial holds for all three. */
function alsoDenied(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const isAlsoDenied =
    current.denied &&
    (isAt(tokens, at - 1, "or|nor") || (isAt(tokens, at - 1, "<comma>") && current.tokens.length <= 2));
  const denied = isAlsoDenied ? cut.verbAt(at) : undefined;
  if (denied) {
    if (isAt(tokens, at - 1, "or|nor")) current.lead.push(...current.tokens.splice(-1));
    cut.startOrder([denied], at, at, true);
    return at + 1;
  }
  return undefined;
}

/** "React with :bug: to open an issue" says what the person will do to start it. */
function ownDoing(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

function offeredWebhook(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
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
  return undefined;
}

function subscribing(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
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
  return undefined;
}

function averting(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const token = tokens[at] as Token;
  const averted = current.tokens.every(isSeparator) ? matchAt(AVERTING, tokens, at) : undefined;
  if (averted) {
    cut.startOrder(
      ["tell", "me", "about"].map((word) => asWord(token, word)),
      at,
      averted.end,
    );
    return averted.end;
  }
  return undefined;
}

function hindering(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const hindered = current.tokens.every(isSeparator) ? matchAt(HINDERING, tokens, at) : undefined;
  if (hindered) {
    current.lead.push(...hindered.tokens);
    cut.deniesNext = true;
    return hindered.end;
  }
  return undefined;
}

function replacing(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const replaced = current.tokens.every(isSeparator) ? matchAt("instead of, rather than", tokens, at) : undefined;
  const dropped = replaced && cut.verbAt(replaced.end, true);
  if (replaced && dropped) {
    cut.startOrder([dropped], at, replaced.end, true);
    return replaced.end + 1;
  }
  return undefined;
}

/** Each opens its clauses if its words stand here, and says where to go on. */
export const TURNS = [
  forOtherParty,
  forOtherThing,
  guardedOrder,
  pauseOrder,
  alsoDenied,
  ownDoing,
  offeredWebhook,
  subscribing,
  averting,
  hindering,
  replacing,
];
