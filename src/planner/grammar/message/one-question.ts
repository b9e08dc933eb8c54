/** Turns the stray words of a chore into one question, whose buttons are known to settle it. */

import { listOf, quote } from "../../../common/words.js";
import { type Span, withNames, wordsOf } from "../../../language/tokens.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf, rewrite } from "../../tree.js";
import { flawsInWhole, MAX_REREAD_TOKENS } from "../flaws.js";
import { LEAVE_OUT, reworded, strayQuestion } from "../holes.js";

const MAX_SOUGHT_WORDS = 3;

const byPlace = (a: Span | undefined, b: Span | undefined): number => (a?.start ?? 0) - (b?.start ?? 0);

function looksFor(words: string, chores: Chore[]): boolean {
  return chores
    .flatMap(({ steps }) => nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test)))
    .some(({ op, value }) => op === "contains" && value === words);
}

export function withOneQuestion(
  chores: Chore[],
  text: string,
  lexicon: Lexicon,
  read: (text: string) => Chore[],
): Chore[] {
  const holes = chores.flatMap(({ steps }) => nodesOf(steps, "hole")).sort((a, b) => byPlace(a.spans[0], b.spans[0]));
  const [first] = holes;
  if (!first?.among || !holes.every(({ among }) => among) || lexicon.read(text).length > MAX_REREAD_TOKENS)
    return chores;
  const spans = [...new Set(holes.flatMap((hole) => hole.spans))].sort(byPlace);
  const settledBy = (answer: string): Chore[] | undefined => {
    const changed = reworded(text, { ...first, spans }, answer);
    const again = read(changed);
    return flawsInWhole(again, lexicon.read(changed), lexicon).count === 0 ? again : undefined;
  };
  if (!settledBy(LEAVE_OUT)) return chores;
  const said = [...new Set(holes.map((hole) => withNames(wordsOf(text, hole.spans))))];
  const [words = ""] = said;
  const isSought =
    said.length === 1 && spans.length <= MAX_SOUGHT_WORDS && looksFor(words, settledBy(`"${words}"`) ?? []);
  const one: Hole = {
    ...first,
    spans,
    question: strayQuestion(
      listOf(
        said.map((each) => quote(each, 60)),
        "or",
      ),
      first.among,
    ),
    fixes: { [LEAVE_OUT]: "", ...(isSought && { "Look for those words": `"${words}"` }) },
  };
  for (const { steps } of chores)
    rewrite(steps, (node) => (node === first ? [one] : node.kind === "hole" ? [] : [node]));
  return chores;
}
