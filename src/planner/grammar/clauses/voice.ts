/** Reads "receipts should be archived" and "it gets a star" as the orders that they are. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { isManner } from "../../../language/words.js";

const MODAL = "[it|they] (should|must|shall|will|can|may|would|could, need|ought|has|have|is|are to) [not|never]";
const LINKING = "[it|they] is|are|was|were|be|get|got";
const RECEIVES = "get|got|have|receive|need|deserve|carry, be given";

export interface Passive {
  /** The order's opening words, in the imperative. */
  opening: Token[];
  /** Where the rest of the order goes on. */
  next: number;
  /** Nothing but a wish or an order can be meant. */
  isSure: boolean;
}

function pastManner(tokens: Token[], from: number): number {
  let at = from;
  while (
    tokens[at] &&
    (isManner(tokens[at] as Token) || isAt(tokens, at, "then|also|all")) &&
    !isAt(tokens, at, "forward")
  )
    at += 1;
  return at;
}

export function isParticiple(token: Token | undefined): boolean {
  return (
    token !== undefined &&
    !token.word.endsWith("ing") &&
    (token.verbs.length > token.nouns.length || ["put", "set"].includes(token.word))
  );
}

/** Each way to say the words from here on as an order, the likeliest first. */
export function passivesAt(tokens: Token[], at: number): Passive[] {
  const modal = isAt(tokens, at - 1, "that|which|who|i|we|you")
    ? undefined
    : matchAt(`${MODAL}, to ?(be|get, have|receive a|an, skip|bypass|go|become|end)`, tokens, at);
  const from = pastManner(tokens, modal?.end ?? at);
  const token = tokens[from];
  if (!token || (!modal && (from > at || isAt(tokens, at - 1, "that|which|who|what|whatever|i|we|to|not")))) return [];
  if (isAt(tokens, at - 1, "unless|until") || isAt(tokens, at - 2, "unless|until it|they")) return [];
  const isSure = modal !== undefined;
  const as = (words: string, next: number, sure = isSure): Passive => ({
    opening: words.split(" ").map((word) => asWord(token, word)),
    next,
    isSure: sure,
  });

  if (isAt(tokens, from, "need|require ... approval|sign-off|ok"))
    return isAt(tokens, from - 1, "still|and")
      ? []
      : [as("get", from + 1, isAt(tokens, from + 1, "my|<name>|<person>"))];
  const goes = matchAt(
    "(go|goes|belong, end~ up, land) [straight] [on|out] ?(to|into|in|on|under, at the end|bottom)",
    tokens,
    from,
  );
  if (goes) {
    const next = from + goes.tokens.length;
    return isAt(
      tokens,
      next + 1,
      "[the] <channel>|<person>|<address>|me, .. [<bracket>] <address>, my|our <word> &($, <comma>|<stop>)",
    )
      ? [as("send", next)]
      : (says(tokens, "attachment|attached|pdf|drive|file|<folder>")
          ? ["add", "save", "move", "put"]
          : ["add", "move", "put", "save"]
        ).map((verb) => as(verb, next));
  }
  const becomes = matchAt("become, end~ up as, turn into", tokens, from);
  if (becomes) return [as("become", becomes.end, true)];
  const receives = matchAt(`[it|they] (${RECEIVES}) ?(a|an|the|this|label|<quote>)`, tokens, from);
  if (receives) {
    const next = from + receives.tokens.length;
    return isAt(tokens, next, "a|an|the .. dm|message|note|welcome|reply, <quote>")
      ? [as("send them", next)]
      : [as("give it", next)];
  }
  const link = matchAt(LINKING, tokens, from);
  const verb = pastManner(tokens, link?.end ?? from);
  const word = tokens[verb];
  // "The scanner will call a webhook" says what happens, and orders nothing.
  const isForecast = !link && says(modal?.tokens ?? [], "will|can|may|would|could") && !isAt(tokens, at, "it");
  // In "to get change from the bank", nothing is to be changed.
  const isFetched = isAt(tokens, verb - 1, "get") && !isParticiple(word);
  if (!word || isForecast || isFetched || (!modal && !(link && isParticiple(word)))) return [];
  if (isAt(tokens, verb, "approved|confirmed|okayed by")) return [as("ask for approval", verb + 1)];
  const isGetting = link !== undefined && isAt(tokens, link.end - 1, "get|got|be");
  return word.verbs.map((base) => ({
    opening: [asWord(word, base)],
    next: verb + 1,
    isSure:
      isSure ||
      (isGetting && !isAt(tokens, verb, "added|posted|sent|labelled|tagged|mentioned|created|updated|starred")),
  }));
}
