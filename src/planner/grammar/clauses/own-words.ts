/** Where the person's own words for a message begin and end, when they are not in quotation marks. */

import { capitalize } from "../../../common/words.js";
import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { isGlue, isManner } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import type { Clause } from "./splitter.js";

const RECIPIENT = "me|us|myself|them|him|her|everyone|team|self|<channel>|<person>|<group>|<address>|<name>";
export const MESSAGE_NOUNS =
  "message|note|notification|alert|reminder|dm|ping|nudge|poke|popup|notice|shoutout|warning|announcement|prompt|text|shout|alarm|question|greeting, heads up";
const DICTATING =
  "!$a saying|stating|reading [that] [<colon>], that|which says|reads [<colon>], with [the|this|a] message|text|words|wording <colon>, with the message|text|words, [and] (tell~|remind~ them|him|her|me, let~ them|him|her know) that|<colon>, [and] tell~ them|him|her &(i|we|to|the|it|my|our), let~ them|him|her know &(i|we|the|it|my|our)";
const PLACES = "slack|gmail|google|drive|linear|github|spam|trash|inbox|channel";
const ADDRESSED = `${RECIPIENT}|know|forget|remembers|task|todo|ticket|issue|<comma>, ${MESSAGE_NOUNS}`;

/** The order so far names nothing to be sent, so what follows can be its message. */
function isBare(before: Token[], { kinds }: Lexicon): boolean {
  const isOwnNoun = (at: number): boolean =>
    before[at]?.nouns.length === 1 &&
    isAt(before, at, `${MESSAGE_NOUNS}, email|mail|slack|task|ticket|issue|linear|github`) &&
    !says(before.slice(Math.max(at - 2, 1), at), "each|every|any");
  const named = before.filter((token, at) => at > 0 && token.kind === "word" && !isOwnNoun(at));
  return !kinds.some(({ said }) => says(named, said));
}

/** The words that introduce a message at this token. `before` is its order so far. */
export function textCueAt(tokens: Token[], at: number, before: Token[], lexicon: Lexicon): { end: number } | undefined {
  const token = tokens[at];
  if (!token || before.length > 30 || !tokens[at + 1]) return undefined;
  const dictated =
    matchAt(DICTATING, tokens, at) ??
    (isAt(before, 0, "dm|message|ping|email") && !says(before, "me")
      ? matchAt("to say [that]", tokens, at)
      : undefined) ??
    (isAt(tokens, at, "asking|thanking|telling|reminding|inviting them|him|her|everyone|people|me|for|to|if|whether")
      ? { end: at }
      : undefined);
  const opens = isAt(tokens, at, "to|that|not|<colon>|<stop>|what|how|if|whether|who|i|we");
  if (!dictated && !opens) return undefined;
  const clause = [...before, ...tokens.slice(at, at + 20)];
  const verbs = lexicon.verbs.filter(({ said, carries, reaches }) => (carries || reaches) && isAt(clause, 0, said));
  // In "file a ticket and tell me that it's done", the telling is an order of its own.
  if (verbs.length === 0 || (isAt(tokens, at, "[and] tell|let me") && verbs.some(({ makes }) => makes)))
    return undefined;
  if (
    dictated &&
    isAt(
      tokens,
      dictated.end,
      "who|what|which it|they, the|its name|subject|sender|title|link &($, of|and|<comma>), as|for [the|its] title|name|subject|description|body, field &($, as|for|in|to|and|<comma>|<stop>)",
    )
  )
    return undefined;
  if (dictated) {
    const describesItems =
      (tokens[at - 1]?.nouns.length ?? 0) > 1 ||
      (isAt(tokens, at - 1, "email|mail|message|one|anything") &&
        !isAt(tokens, at - 2, "a|an|slack|welcome|short|quick") &&
        before.length > 1) ||
      (isAt(before, 0, "reply|respond|answer|draft") && !isBare(before, lexicon) && !isAt(tokens, at, "saying|with"));
    return describesItems && !isAt(tokens, at - 1, "thanks") && !isAt(tokens, at, "<word> them") ? undefined : dictated;
  }
  if (token.kind === "stop")
    return token.value === "\n" && says(before, "this|following") ? { end: at + 1 } : undefined;
  if (token.kind === "colon" && tokens[at + 1]?.start === token.end && isAt(tokens, at - 1, "from|to|is|has"))
    return undefined;
  if (token.kind === "colon" && isAt(before, 0, "get") && !says(before, MESSAGE_NOUNS)) return undefined;
  if (token.kind === "colon")
    return (isBare(before, lexicon) || isAt(tokens, at + 1, "<link> $")) &&
      !isAt(tokens, at - 1, "subject|title|cc|priority|label|team|due")
      ? { end: at + 1 + Number(isAt(tokens, at + 1, "<stop>")) }
      : undefined;
  const isAddressed =
    before.length === 1 ||
    [1, 2].some((back) => matchAt(ADDRESSED, before, before.length - back)?.end === before.length) ||
    isAt(before, 0, "remind") ||
    says(before, "reminder for|at|on $, task ... due ... today|tomorrow|day|week $") ||
    isManner(before.at(-1) as Token);
  if (!isAddressed || !isBare(before, lexicon)) return undefined;
  if (isAt(tokens, at, "what|how|if|whether|who")) return isAt(before, 0, "ask") ? { end: at } : undefined;
  if (isAt(tokens, at, "i|we"))
    return isAt(before, 0, "tell|let|reply|respond|answer") && before.length <= 4 ? { end: at } : undefined;
  if (
    isAt(before, 0, "alert|notify") &&
    lexicon.kinds.some(
      ({ said }) => says(tokens.slice(at + 2, at + 4), said) && !says(tokens.slice(at + 2, at + 3), "$a"),
    )
  )
    return undefined;
  if (isAt(tokens, at, "not to")) return { end: at };
  if (isAt(tokens, at, "to (receive|get a|an, end|go|be|become|show)") && isAt(before, 0, "get")) return undefined;
  if (isAt(tokens, at, "to new, to be added|created|made|sent|posted|filed|opened")) return undefined;
  if (
    token.word === "that" &&
    (isAt(
      tokens,
      at + 1,
      "to|in|number|list|total|figure|summary|count|day|week, message|email|mail|row|file|link|post|thread to|in|into, <word> link|url",
    ) ||
      isAt(tokens, at - 1, "get"))
  )
    return undefined;
  if (
    isAt(tokens, at, "that (is|are|was|were|has|have, do|does not)") ||
    isAt(tokens, at - 2, "from <address>|<domain> that")
  )
    return undefined;
  if (token.word === "that")
    return isAt(tokens, at - 1, RECIPIENT) ||
      before.length === 1 ||
      isAt(tokens, at - 1, "know|reminder|up|forget") ||
      (isAt(tokens, at - 1, "message|note") && !isAt(tokens, at + 1, "contain~|mention~|say~|has|get"))
      ? { end: at + 1 }
      : undefined;
  const next = tokens[at + 1] as Token;
  const isVerb =
    next.kind === "word" &&
    /^\p{Ll}/u.test(next.value) &&
    (!isGlue(next) ||
      (isAt(tokens, at + 1, "do|go|get|have|be|let|not|please|back|sort|forward") && before[0]?.word !== "get")) &&
    next.nouns.length === 1;
  const isPlace =
    isAt(
      tokens,
      at + 1,
      `${PLACES}, [<word>] <word> sheet|doc|folder|list|team|channel|space &($, and|<comma>|<stop>)`,
    ) &&
    !isAt(tokens, at + 2, "$a") &&
    !isAt(before, 0, "remind");
  const movesIt =
    isAt(before, 0, "send|forward|post|reply|respond|pass|email") &&
    (before.length === 1 || isAt(tokens, at - 1, "them"));
  return token.word === "to" && isVerb && !isPlace && !movesIt ? { end: at + 1 } : undefined;
}

/** Whether the message of this clause has ended before this token. */
export function endsText(
  tokens: Token[],
  at: number,
  clause: Clause,
  isTimed: boolean,
  lexicon: Lexicon,
  verbAt: (at: number) => Token | undefined,
): boolean {
  const { at: start = 0, cue = [] } = clause.text ?? {};
  const token = tokens[at] as Token;
  if (clause.tokens[start]?.kind === "quote" && clause.tokens.length === start + 1 && cue[0]?.word !== "to") {
    // What follows a quotation belongs to the order again.
    clause.tokens.splice(start, 0, ...cue);
    delete clause.text;
    return true;
  }
  if (cue.some(({ value }) => value === "\n")) return false;
  if (token.kind === "stop") {
    const goesOn =
      cue.some(({ kind, word }) => kind === "colon" || word === "saying") &&
      token.value !== ";" &&
      !isAt(tokens, at + 1, "also|then|if|when|for|otherwise|and|<stop>");
    return !goesOn || verbAt(at + 1) !== undefined;
  }
  const isTask = cue[0]?.word === "to";
  if (
    isTask &&
    isAt(tokens, at, "[<comma>] due in|on|by|today|tomorrow|next") &&
    says(clause.tokens.slice(0, start), "task|todo")
  ) {
    // What follows belongs to the order again, and the message stays as one piece.
    const said = clause.tokens.splice(start);
    const span = { start: said[0]?.start ?? 0, end: said.at(-1)?.end ?? 0 };
    clause.tokens.push(
      asWord({ kind: "quote", value: capitalize(said.map(({ value }) => value).join(" ")), ...span }, ""),
    );
    clause.lead.push(...cue, ...said);
    delete clause.text;
    return true;
  }
  if (isAt(tokens, at - 1, "and|then|also|<comma>") && verbAt(at)) {
    if (
      isAt(tokens, at, "remind ?(me|<person>|<channel>)") ||
      isAt(tokens, at + 1, "<quote>|<channel>|<address>, .. in|to <channel>") ||
      (isAt(tokens, at, "put|set|write|mark|change|update .. [in|to|into] the <word> [<word>] column") &&
        says(tokens.slice(0, at), "sheet|spreadsheet|<spreadsheet>"))
    )
      return true;
    const isSetOff = isAt(tokens, at - 1, "then") || isAt(tokens, at - 2, "<comma> and");
    const isAddressed =
      isAt(tokens, at + 1, "it|them|me|<person>|as, $a (email|mail|message|thread|task|ticket|link|row)") ||
      !tokens[at + 1] ||
      isAt(tokens, at, "archive|star|label|react");
    return isTask
      ? isAt(tokens, at + 1, "me") ||
          (!isTimed && isAddressed && (isSetOff || isAt(tokens, at, "archive|star|label|mark|react")))
      : isAddressed || isSetOff;
  }
  if (isAt(tokens, at - 1, "then|and <word>|<number> $unit later")) return true;
  if (isAt(tokens, at, "if|when [the] <key>|<domain>|<word> ... <number>") && says(tokens.slice(0, at), "<json>"))
    return true;
  if (isTimed || isAt(tokens, at - 1, "check|see|ask|know|out")) return false;
  const ahead = tokens.slice(at, at + 20);
  const isEvent = isAt(
    tokens,
    at,
    "when|whenever|if, every|each|any time, [<number> $unit] before|after each|every|any|my|all, for each|every",
  );
  return (
    isEvent &&
    lexicon.sources.some(
      ({ gives, said, standsAlone }) => says(ahead, gives.said) || (standsAlone && says(ahead, said ?? "")),
    )
  );
}
