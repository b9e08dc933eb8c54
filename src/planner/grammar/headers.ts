/** The grammar knows a column by its capitals. Where people leave them out, the sheet's own headers supply them. */

import { capitalize } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { isCapitalized, isFunctionWord } from "../../language/words.js";
import { type Lexicon, rowReaderOf } from "../lexicon.js";
import { fieldTestsIn, nodesOf } from "../tree.js";
import type { PlanContext } from "../types.js";
import { takeInputs } from "./inputs.js";
import { paraphrased, readingIn, type Wording, wordingOf } from "./paraphrase.js";

const MAX_TOKENS = 70;
const MAX_MENTIONS = 5;
/** What a flaw weighs, against a word in doubt or a column that is guessed at. */
const FLAW = 100;

function costOf({ flaws, doubted, chores }: Wording): number {
  const steps = chores.flatMap((chore) => chore.steps);
  const tests = nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test));
  const guesses = tests.filter(({ guessed, op }) => guessed && op !== "days");
  return FLAW * (flaws + nodesOf(steps, "opaque").length) + doubted.length + guesses.length;
}

/** The runs of words that spell a header, or the one word that sets it apart, with no capital. */
function mentionsIn(tokens: Token[], headers: Token[][]): Token[][] {
  const isSame = (word: Token, token: Token | undefined): boolean =>
    token?.kind === "word" &&
    (token.word.endsWith("ing") ? token.verbs : token.nouns).some((stem) => word.nouns.includes(stem));
  const telling = headers.flatMap((words) => {
    const own = words.filter((word) => !isFunctionWord(word) && !isAt([word], 0, "date|number|name|$unit"));
    return own.length === 1 && words.length > 1 ? [own] : [];
  });
  const spellings = [...headers.toSorted((a, b) => b.length - a.length), ...telling].filter(({ length }) => length > 0);
  const mentions: Token[][] = [];
  for (let at = 0; at < tokens.length; at += 1) {
    const words = spellings.find((each) => each.every((word, index) => isSame(word, tokens[at + index])));
    const run = tokens.slice(at, at + (words?.length ?? 0));
    const isOther = run.length === 1 && isAt(tokens, at, "$unit|to|from|by|on|due, <word> sheet|spreadsheet");
    const isCounted = isAt(tokens, at - 1, "<number> hour") && !says(tokens.slice(0, at), "every|after|within|in $");
    if ((!isOther || isCounted) && !run.every(isCapitalized)) mentions.push(run);
    at += Math.max(run.length - 1, 0);
  }
  return mentions.slice(0, MAX_MENTIONS);
}

/** "A van's mileage" is "the Mileage". */
function spelledOut(text: string, tokens: Token[], mentions: Token[][]): string {
  const letters = text.split("");
  for (const run of mentions) {
    for (const { start } of run) letters[start] = capitalize(text[start] ?? "");
    const at = tokens.indexOf(run[0] as Token);
    const [article, owner] = [tokens[at - 2], tokens[at - 1]];
    if (article && owner && isAt(tokens, at - 2, "a|an|any !$unit <word>") && /['’]s$/.test(owner.value))
      letters.fill("", article.start, owner.end)[article.start] = "the";
  }
  return letters.join("");
}

/** The message in words that the grammar knows. A header gets its capitals only where the chore then reads better. */
export async function withHeaders(
  text: string,
  lexicon: Lexicon,
  moment: ScheduleContext,
  { contentsOf }: PlanContext,
): Promise<string> {
  const tokens = lexicon.read(text);
  const reader = rowReaderOf(lexicon);
  const plain = paraphrased(text, lexicon, moment);
  if (!reader || !contentsOf || tokens.length > MAX_TOKENS || !says(tokens, reader.gives.hints ?? "")) return plain;
  const { spreadsheet, tab } = takeInputs(new Scan(tokens), reader.inputs, text);
  let best = wordingOf(plain, lexicon, moment);
  if (!spreadsheet || costOf(best) === 0) return plain;
  const columns = await contentsOf(reader.uses, { spreadsheet, ...(tab && { tab }) });
  // The first column says what a row is, so its word names the rows.
  const headers = columns.slice(Number(columns[0]?.holds === "text")).map(({ header }) => header);
  const values = new Set(columns.flatMap((column) => column.values).map((value) => value.toLowerCase()));
  const wordsOfHeader = (header: string): Token[] =>
    lexicon.read(header.replace(/\(.*/, "")).filter(({ kind }) => kind === "word");
  const mentions = mentionsIn(tokens, headers.map(wordsOfHeader)).filter(
    // "High priority" and "active members" say which rows are meant, which the checker reads.
    ([first]) => {
      const at = tokens.indexOf(first as Token);
      const isTick = columns.some(({ header, holds }) => holds === "ticks" && header.toLowerCase() === first?.word);
      const next = tokens[at + 1];
      const isValue = tokens[at - 1]?.kind === "word" && values.has(tokens[at - 1]?.word ?? "");
      return !isValue && !(isTick && next?.kind === "word" && !isFunctionWord(next));
    },
  );
  const allButOne = mentions.length > 1 ? mentions.map((one) => mentions.filter((other) => other !== one)) : [];
  const { spoken } = best;
  for (const chosen of mentions.length > 0 ? [mentions, ...allButOne] : []) {
    const after = readingIn(spelledOut(text, tokens, chosen), lexicon, moment);
    if (costOf(after) < costOf(best) && spoken.includes(after.spoken)) best = after;
    if (costOf(best) === 0) break;
  }
  return best.text;
}
