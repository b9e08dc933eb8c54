/** Whether a word opens an order here, or is only a noun or part of a condition. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { isFunctionWord, isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { WATCHING } from "../orders/controls.js";
import { isSeparator, type Lead } from "./leads.js";
import { type Splitter, WINDOW } from "./splitter.js";
import { isParticiple } from "./voice.js";

const OBJECT =
  "$a|$it|me|us|him|her|everyone|whoever|anything|everything|<quote>|<channel>|<person>|<group>|<address>|<emoji>";
/** These are as often a thing as an order, and the first lot is also listed among fields. */
const LISTED_NOUNS =
  "email|mail|message|text|file|list|update|alert|note|record|page|comment|order|score|start|open|close|review|total|count";
const TICKET_SORT =
  "<team>|linear|github|urgent|critical|overdue|unassigned|blocked|stale|bug|high-priority|low-priority, high|medium|low|top priority";
export const ALSO_NOUNS = `${LISTED_NOUNS}|slack|schedule|report|draft|label|answer|reply|log|book|digest|call|plan|block|forecast|estimate|heads|welcome|set`;
/** These open an order only where nothing else could be meant. */
const RECEIVING = "get|have|see|know|hear|receive|be";
/** These change or remove what is there, so they never stand for putting something somewhere. */
const CHANGING = "cancel|close|assign|rename|edit|update|change|replace|lock|print|undo|remove|move|merge|convert|fix";
/** After these a verb belongs to the clause that it stands in. */
export const BINDING =
  "$a|$someone|$be|i|we|you|he|she|who|that|which|to|not|do|does|can|will|has|have|of|with|from|by|for|about|and|or|new|when|if|whenever|google|slack|gmail|send|write";

/** Whatever the verb, "spin up a new doc" makes one, and "stick it in #ops" puts it there. */
function looseVerbAt(cut: Splitter, at: number): Token | undefined {
  const { tokens } = cut;
  const token = tokens[at];
  const isPlain = token?.kind === "word" && !isFunctionWord(token) && !isGlue(token) && token.verbs.length === 1;
  if (
    !isPlain ||
    isAt(tokens, at, "half|once") ||
    isAt(tokens, at, `${CHANGING}, ${WATCHING}`) ||
    cut.lexicon.kinds.some(({ said }) => isAt(tokens, at, said))
  )
    return undefined;
  const isMade = isAt(tokens, at + 1, "up a|an, [me] a new, a|an .. ticket|issue|task in &(for|$)");
  const isPut = isAt(
    tokens,
    at + 1,
    "<quote>|it|them|the|whatever|everything|each ... in|into|onto|on|to ... <channel>|<ticket>|sheet|doc|folder|task|list",
  );
  if (isAt(tokens, at + 1, "in <channel>") && cut.current.role === "condition") return asWord(token, "post");
  if (isAt(tokens, at + 1, "email|mail|it|them|anything|everything ... over|on|along to <address>"))
    return asWord(token, "send");
  const verb = asWord(token, isMade ? "create" : "put");
  return (isMade || isPut) && cut.fit([verb], at + 1 + Number(isAt(tokens, at + 1, "up"))) > 1 ? verb : undefined;
}

function isUnknownOrder(cut: Splitter, at: number): boolean {
  const token = cut.tokens[at];
  const isPlain = token?.kind === "word" && !isFunctionWord(token) && !isGlue(token) && token.verbs.length === 1;
  if (isAt(cut.tokens, at, "half|include|use|name|call, <word> each|every|any time")) return false;
  const hasObject = isAt(
    cut.tokens,
    at + 1,
    "[up|out|off|on] a|an|the|my|our|their|each|every|any|all|it|them|me|us|everyone|<person>",
  );
  return (
    isPlain &&
    hasObject &&
    !isAt(cut.tokens, at, WATCHING) &&
    !cut.lexicon.kinds.some(({ said }) => isAt(cut.tokens, at, said))
  );
}

export function orderAt(cut: Splitter, at: number, setOff: boolean, lead: Lead): Token | undefined {
  const { tokens, current } = cut;
  const token = tokens[at];
  if (!token || token.start === cut.steer.noOrder?.start) return undefined;
  // "Starred emails" are some emails, and never an order to star them all.
  const qualifies = ({ said }: ItemKind): boolean =>
    isAt(tokens, at + 1, `[unread|important|new|open|<team>] (${said})`);
  if (token.word.endsWith("ed") && isParticiple(token) && cut.lexicon.kinds.some(qualifies)) return undefined;
  // So are "open issues", unless they are to be opened for something.
  const opened = matchAt(`open [${TICKET_SORT}] [${TICKET_SORT}] [${TICKET_SORT}] issue|ticket|bugs`, tokens, at);
  const isMany = opened !== undefined && says(opened.tokens, "issues|tickets|bugs");
  if (isMany && !says(tokens.slice(at, at + WINDOW), "for|from")) return undefined;
  // In "a delivery note PDF" and "the weekly report email comes", the word only says what sort of paper it is.
  if (!setOff && isAt(tokens, at + 1, "pdf|attachment|email|mail come~|arrive~|land~")) return undefined;
  if (!setOff && current.role === "phrase" && isAt(tokens, at - 1, "<word> mail|email with|from")) return undefined;
  if (isAt(tokens, at, "draft (pr, pull|merge request)")) return undefined;
  // What follows "labelled" is the label, although "bug" could open an order.
  const isLabel = says(
    tokens.slice(Math.max(at - 3, 0), at),
    "(labelled|tagged [as|with], with|gets|has [the] label|tag) $",
  );
  if (isLabel && !isAt(tokens, at + 1, OBJECT)) return undefined;
  if (cut.steer.orders?.includes(token))
    return token.verbs.map((word) => asWord(token, word)).find((verb) => cut.fit([verb], at + 1) > 0);
  const isEmpty = current.tokens.every(isSeparator);
  const follows = setOff && current.role === "order";
  const isLastSentence = !says(tokens.slice(at, at + WINDOW), "<stop> <word>");
  const isThirdPerson =
    lead.asks ||
    (isEmpty &&
      isAt(tokens, at + 1, "me|<address>|<person>|<channel>|<quote>") &&
      says(tokens.slice(at), "when|whenever|time|before|after|if")) ||
    (cut.opened.isFree &&
      (setOff ||
        (isLastSentence &&
          !isAt(tokens, at - 2, "that|which <address>|<domain>|<name>") &&
          isAt(tokens, at + 1, "me|<person>|<channel>"))) &&
      !isEmpty);
  const verb = cut.verbAt(
    at,
    (follows && cut.isInflected) ||
      (isThirdPerson && (!isParticiple(tokens[at]) || (lead.asks && isAt(tokens, at - 1, "you")))),
  );
  if (!verb) {
    const mayOrder = setOff && (current.role !== "condition" || isAt(tokens, at - 1, "<comma>|then"));
    return mayOrder ? (looseVerbAt(cut, at) ?? (isUnknownOrder(cut, at) ? tokens[at] : undefined)) : undefined;
  }
  const fit = cut.fit([verb], at + 1);
  if (isAt(tokens, at, RECEIVING) && fit < 2)
    return isEmpty || lead.asks || isAt(tokens, at - 1, "<comma> get|receive|be") ? verb : undefined;
  if (
    isAt(tokens, at, "label|title") &&
    !isAt(tokens, at + 1, "$a|it|them") &&
    current.role === "order" &&
    says(current.tokens, "issue")
  )
    return undefined;
  // In "add the amount and note to my sheet", the first order still lacks its place.
  if (
    isAt(tokens, at - 3, "the <word> and note|comment|label to|in|into my|our|the") &&
    isAt(tokens, at - 4, "add|log|append|put|record|write")
  )
    return undefined;
  if (
    isAt(tokens, at - 2, "<word> and note|comment|message|text to|in <channel>|<person>|me") &&
    (isAt(tokens, at - 3, "<comma>") ||
      says(current.tokens, "post|send|share [the|its|their] <word> [<word>] [and] $")) &&
    !says(current.tokens, "<channel>|<person>|me|it|them")
  )
    return undefined;
  if (isAt(tokens, at - 1, "and alert|message|report|file url|link|id|name|title|text|type in|to")) return undefined;
  if (isAt(tokens, at, "have") && lead.denies) return undefined;
  if (
    isAt(
      tokens,
      at,
      "slack (message|post in|from|is|has|with, <emoji>|reaction|mention), total|count|score over|under|above|below, bug report|issue|ticket|fix",
    )
  )
    return undefined;
  if (
    current.role === "reason" ||
    (!setOff &&
      fit < 2 &&
      current.role === "phrase" &&
      isAt(tokens, at, "show|list|report|give|text") &&
      !isAt(tokens, at + 1, "me|it|them"))
  )
    return undefined;
  // "Applicants send their CVs to…" says what others do.
  if (
    !setOff &&
    current.role === "phrase" &&
    (tokens[at - 1]?.nouns.length ?? 0) > 1 &&
    isAt(tokens, at, "send|email|mail|submit their")
  )
    return undefined;
  if (isAt(tokens, at - 1, "<number> star")) return undefined;
  if (isAt(tokens, at - 2, "$someone add|upload|put|drop")) return undefined;
  if (isAt(tokens, at + 1, "is|are|of|contains|includes|has|should|must")) return undefined;
  const isNoun =
    isAt(tokens, at, ALSO_NOUNS) && !(follows && cut.isInflected && tokens[at]?.word !== verb.word && fit > 1);
  const hasObject =
    isAt(tokens, at + 1, `${OBJECT}|<name>, to|in <channel>|<person>|me, with <emoji>`) &&
    (!isAt(tokens, at + 1, "that") || isAt(tokens, at + 2, "to|in|number|total|list|summary|count|figure"));
  if (setOff) {
    // In "when I read and star a mail" it is the person who stars it.
    if (
      current.role === "condition" &&
      isAt(tokens, at - 1, "and") &&
      !isAt(tokens, at - 2, "<comma>") &&
      says(current.tokens.slice(0, 3), "when|whenever|if i|we|$someone")
    )
      return undefined;
    if (
      !isAt(tokens, at + 1, "that to|in|number|total|list|summary|count|figure") &&
      isAt(tokens, at, "email|mail|message|file|post") &&
      isAt(
        tokens,
        at + 1,
        "from|that|which|about|containing|sent|labelled|arrives|comes|with|where|whose|i|gets|added|uploaded|dropped|edited|changed|posted|addressed|received, !post to <address>",
      )
    )
      return undefined;
    // What there is would be listed as "open tickets", so a single one is to be opened.
    const isOne =
      opened &&
      !isMany &&
      isAt(tokens, opened.end - 1, "ticket|issue ($, <comma>|<stop>|and|for|in|with|titled|assigned)");
    if (isOne && !cut.isTimed) return verb;
    const isListed =
      isNoun && isAt(tokens, at, LISTED_NOUNS) && (follows || isAt(tokens, at, "email|mail|message|file")) && fit < 3;
    return !isListed ||
      (hasObject && !isAt(tokens, at + 1, "in <channel>")) ||
      isAt(tokens, at + 1, "on|new|<colon>") ||
      (isEmpty &&
        isAt(tokens, at, "file <word> ... in|into|under <name>|<quote> &($, <stop>|and|<comma>)") &&
        !isParticiple(tokens[at + 1])) ||
      (isEmpty && isAt(tokens, at + 1, "<word> to|of") && !isAt(tokens, at + 1, "in|gets|goes"))
      ? verb
      : undefined;
  }
  if (cut.isTimed && current.role !== "order" && isAt(tokens, at, "post|send|say <quote> to|in <channel>")) return verb;
  if (current.role === "order" || isAt(tokens, at - 1, BINDING) || isAt(tokens, at - 2, "i am")) return undefined;
  // In "when customers send me invoices" and "if Lee or Kim email me", the clause has no verb of its own yet.
  const said = current.tokens.filter((token) => !isGlue(token));
  const lacksVerb =
    (current.role === "condition" || isAt(current.tokens, 0, "whatever|what|anything|everything")) &&
    said.length <= 3 &&
    !says(
      said,
      "arrive~|come~|change~|join~|land~|appear~|end~|start~|happen~|fire~|update~|react~|post~|receive~|write~|say~|mention~|star~|add~|<channel>|<page>|down",
    ) &&
    !says(current.tokens, "$be|has|have|<number>");
  if (lacksVerb && (fit < 3 || isAt(tokens, at, "write|say|post|send"))) return undefined;
  return hasObject || fit > 1 || (!isNoun && !isAt(tokens, at - 1, "<quote>")) || isAt(tokens, at + 1, "as|with|saying")
    ? verb
    : undefined;
}

/** To "get a draft" or "a new doc" is to make one. */
export function asMaking(cut: Splitter, opening: Token[], next: number): Token[] {
  const [verb] = opening;
  if (!verb || !isAt(opening, 0, "get|have $, give it, send them") || !isAt(cut.tokens, next, "a|an|this, the comment"))
    return opening;
  const ahead = cut.tokens.slice(next, next + 5);
  const weightOf = (word: string): number[] =>
    cut.lexicon.verbs.map(({ said, reaches, derives, recipe }) => {
      const match =
        (reaches && reaches.who !== "address") || derives || recipe
          ? undefined
          : matchAt(said, [asWord(verb, word), ...ahead], 0);
      return match && (match.tokens.length > 2 || says(match.tokens, "comment")) ? match.weight : 0;
    });
  const isReply = says(ahead, "reply|answer|response") && !says(ahead, "draft");
  const word = isAt(ahead, 1, "forward")
    ? "forward"
    : isReply
      ? "send"
      : ["create", "add"].find((each) => weightOf(each).some(Boolean));
  return word && (says(ahead, "draft") || !isAt(ahead, 1, "[<word>] email|mail|message|notification|reminder|alert"))
    ? [asWord(verb, word)]
    : opening;
}
