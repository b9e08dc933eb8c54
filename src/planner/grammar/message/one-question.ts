/** Turns the stray words of a chore into one question, whose buttons are known to settle it. */

import { listOf, quote } from "../../../common/words.js";
import { type Span, wordsOf } from "../../../language/tokens.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, type Hole, nodesOf, rewrite } from "../../tree.js";
import { flawsInWhole } from "../flaws.js";
import { LEAVE_OUT, reworded, strayQuestion } from "../holes.js";

const MAX_TOKENS = 120;
const MAX_MENTIONED_WORDS = 3;

export function withOneQuestion(
  chores: Chore[],
  text: string,
  lexicon: Lexicon,
  read: (text: string) => Chore[],
): Chore[] {
  const holes = chores.flatMap(({ steps }) => nodesOf(steps, "hole"));
  const [first] = holes;
  if (!first?.among || !holes.every(({ among }) => among) || lexicon.read(text).length > MAX_TOKENS) return chores;
  const spans: Span[] = [...new Set(holes.flatMap((hole) => hole.spans))].toSorted((a, b) => a.start - b.start);
  const settles = (answer: string): boolean => {
    const changed = reworded(text, { ...first, spans }, answer);
    return flawsInWhole(read(changed), lexicon.read(changed), lexicon).count === 0;
  };
  const said = holes
    .toSorted((a, b) => (a.spans[0]?.start ?? 0) - (b.spans[0]?.start ?? 0))
    .map((hole) => wordsOf(text, hole.spans));
  const quoted = listOf(
    [...new Set(said)].map((words) => quote(words, 60)),
    "or",
  );
  const isSearchable =
    holes.length === 1 &&
    spans.length <= MAX_MENTIONED_WORDS &&
    Object.values(first.among.fields).some(({ isDefault }) => isDefault);
  const mention = `"${said[0]}"`;
  const one: Hole = settles(LEAVE_OUT)
    ? {
        ...first,
        spans,
        question: strayQuestion(quoted, first.among),
        fixes: { [LEAVE_OUT]: "", ...(isSearchable && settles(mention) && { "Look for those words": mention }) },
      }
    : first;
  if (one !== first)
    for (const { steps } of chores)
      rewrite(steps, (node) => (node === first ? [one] : node.kind === "hole" ? [] : [node]));
  return chores;
}
