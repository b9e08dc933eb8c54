/** A node holds only the words that it honours, however many it quotes. The rest stay unread. */

import { isAt, matchAt } from "../../language/patterns.js";
import type { Token } from "../../language/tokens.js";
import { isGlue, NEGATIONS, PREPOSITIONS } from "../../language/words.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { patternsOf, type Source, type Verb } from "../lexicon.js";
import type { Part } from "./excerpts.js";
import { isValue } from "./grounding.js";

const EXCEPTING = "unless|except|excluding, other than, apart from";
const MARKERS = {
  condition: "if|when|whenever|while|until|provided, as long as",
  topic: "about|regarding|concerning",
  approval: "approve~|approval|confirm~|permission|sign-off, ask|check [with] me first|before",
  time: "$weekday|weekday|weekend|daily|weekly|monthly|hourly|nightly, every $unit|morning|evening|night",
  delay: "wait~|later, after a|an $unit",
};
const OWN_NAMES = "errand|google|slack|ai|pr|dm";

/** How many of each marker a node stands for, and what it is about. */
export type Honours = Partial<Record<keyof typeof MARKERS | "negation", number>> & {
  entry?: Source | Verb;
  /** The items whose flags it must not pass over: "unread", "starred". */
  untested?: ItemKind | undefined;
};

function markerAt(tokens: Token[], at: number): keyof typeof MARKERS | "negation" | undefined {
  if (NEGATIONS.has(tokens[at]?.word ?? "") || isAt(tokens, at, EXCEPTING)) return "negation";
  return (Object.keys(MARKERS) as (keyof typeof MARKERS)[]).find((marker) => isAt(tokens, at, MARKERS[marker]));
}

export function spansFor({ words, used, tokens, lexicon }: Part, { entry, untested, ...left }: Honours): Token[] {
  const matched = (patterns: (string | undefined)[]): Token[] =>
    patterns.flatMap((said) => words.flatMap((_word, at) => (said && matchAt(said, words, at)?.tokens) || []));
  const own = matched([entry?.said, entry?.implies, entry && "gives" in entry ? entry.gives.said : undefined]);
  const cues = Object.values(untested?.fields ?? {}).flatMap((field) => (field.type === "flag" && field.cues) || []);
  const flags = matched(cues.map(({ said }) => said)).filter((token) => !isGlue(token));
  const known = [...lexicon.catalog.integrations.keys(), OWN_NAMES, ...(entry ? patternsOf(entry) : [])].join(" ");
  const knownWords = new Set(known.split(/[^\w-]+/));
  const held: Token[] = [];
  let isCut = false;
  for (const token of words) {
    const at = tokens.indexOf(token);
    const isOwn = used.includes(token) || (own.includes(token) && token.kind === "word");
    const marker = isOwn ? undefined : markerAt(tokens, at);
    const allowed = marker ? (left[marker] ?? 0) : 0;
    if (marker) left[marker] = allowed - 1;
    if (["comma", "stop"].includes(tokens[at - 1]?.kind ?? "")) isCut = false;
    // What follows a condition belongs to it, so it is quoted back whole.
    if (marker && allowed < 1) isCut = true;
    const isName = isValue(token, tokens[at - 1]) && !marker && !token.nouns.some((noun) => knownWords.has(noun));
    const isLost = !isOwn && (isCut || isName || flags.includes(token));
    if (isLost && held.at(-1) === tokens[at - 1] && PREPOSITIONS.has(held.at(-1)?.word ?? "")) held.pop();
    if (!isLost) held.push(token);
  }
  return [...new Set([...held, ...used])].sort((one, other) => one.start - other.start);
}
