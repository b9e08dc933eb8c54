/** Words that the grammar took for a row's noun, and that a column of the sheet says. */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { isCapitalized, isFunctionWord, isGlue } from "../../../language/words.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf } from "../../tree.js";
import { wordsIn } from "../columns.js";
import { heldBy } from "../unread.js";
import { asState, namesRows, plainWords, type Sheet } from "./meanings.js";

const MAX_NOUN = 3;
/** The grammar has a reading of its own for these, whatever a cell says. */
const OF_ANY_ROW =
  "overdue|late|due|unpaid|paid|expired|new|added|changed|total|row|entry|item|off|away|today|tomorrow";
/** The nouns of a request: before the sheet's name, after "a" or "any", and those that its read took without a test. */
function nounsIn({ steps }: Chore, { tokens }: Sheet, isOneOfMany: boolean): Token[] {
  const isListed = heldBy(nodesOf(steps, "read").flatMap(({ spans }) => spans));
  const listed = tokens.filter((token) => token.kind === "word" && isListed(token) && !isCapitalized(token));
  if (isOneOfMany) return listed;
  const place = find("in|on|from|of $a [<word>] [<word>] [<word>] sheet|spreadsheet", tokens)?.start ?? 0;
  const before = tokens.slice(Math.max(place - MAX_NOUN, 0), place);
  const isOrdered = heldBy(nodesOf(steps, "do").flatMap(({ spans }) => spans));
  const reason = find("so|because", tokens.slice(place))?.start ?? tokens.length;
  return [
    ...listed,
    ...before.slice(before.findLastIndex((token) => token.kind !== "word" || isFunctionWord(token)) + 1),
    ...tokens
      .slice(0, place + reason)
      .filter((token, at) => isAt(tokens, at - 1, "a|an|any|each|every|new <word>") && !isOrdered(token)),
  ];
}

/** "Any refund in the Payments sheet" is not every row, if Refund is one of the things that a column says. */
export function valuesPassedOver(chore: Chore, sheet: Sheet, isOneOfMany: boolean): Hole[] {
  const { steps } = chore;
  const { tokens, tests, text } = sheet;
  const isAsked = heldBy(nodesOf(steps, "hole").flatMap(({ spans }) => spans));
  const used = wordsIn(JSON.stringify([tests, ...nodesOf(steps, "do").map(({ params }) => params)]));
  const owners = tokens.filter(
    ({ value }, at) =>
      /['’]s$/.test(value) && tokens[at + 1]?.kind === "word" && namesRows(tokens[at + 1]?.value ?? "", sheet),
  );
  return [...new Set([...nounsIn(chore, sheet, isOneOfMany), ...owners])].flatMap((token): Hole[] => {
    const words = plainWords(text, [token]);
    const isRead =
      isAsked(token) ||
      isGlue(token) ||
      says([token], OF_ANY_ROW) ||
      (!owners.includes(token) && used.includes(wordsIn(words).join()));
    const [test] = isRead || namesRows(words, sheet) ? [] : fieldTestsIn(asState(words, sheet));
    if (!test || tests.some(({ field }) => field === test.field)) return [];
    const question = `Which rows do you mean by ${quote(words)}? Give the test, as in “rows where Status is Open”.`;
    return [{ kind: "hole", role: "condition", question, fixes: { "Any row": "row" }, spans: [token] }];
  });
}
