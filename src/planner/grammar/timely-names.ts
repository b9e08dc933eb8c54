/** "Monthly fee" and "Till" look like parts of a schedule. Where a sheet has that name or header, they are plain words. */

import { isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { asWord, type Token, wordsOf } from "../../language/tokens.js";
import { isCapitalized } from "../../language/words.js";
import { type Lexicon, rowReaderOf } from "../lexicon.js";
import type { PlanContext } from "../types.js";
import { MAX_REREAD_TOKENS } from "./flaws.js";
import { takeInputs } from "./inputs.js";

const OF_TIME =
  "hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annual|till|until|morning|afternoon|evening|night|weekday|weekend|$weekday";
const NAME = "?(the|my|our) <word> [<word>] [<word>] &(sheet|spreadsheet)";

/** A word of time by itself is a name only where it stands as a noun: "the till", and not "till Friday" or "in the morning". */
function isNameAt(tokens: Token[], at: number, name: Token[]): boolean {
  const run = tokens.slice(at, at + name.length);
  if (!name.every(({ word }, index) => word === run[index]?.word) || isAt(tokens, at - 1, "every|each")) return false;
  if (name.length > 1 || isAt(tokens, at + 1, "sheet|spreadsheet|column")) return true;
  if (isAt(run, 0, "till|until")) return isAt(tokens, at - 1, "$a|total") || (at > 0 && run.every(isCapitalized));
  return isAt(tokens, at - 1, "total|average|where|whose");
}

function knowing(lexicon: Lexicon, names: Token[][]): Lexicon {
  if (names.length === 0) return lexicon;
  const read = (text: string): Token[] => {
    const tokens = lexicon.read(text);
    const named = [...tokens.keys()].flatMap((at) =>
      names.flatMap((name) => (isNameAt(tokens, at, name) ? tokens.slice(at, at + name.length) : [])),
    );
    // No pattern knows the word with a mark after it.
    return tokens.map((token) =>
      named.includes(token) && isAt([token], 0, OF_TIME)
        ? { ...asWord(token, `${token.word}*`), isTimeless: true }
        : token,
    );
  };
  return { ...lexicon, read };
}

/** The lexicon for one request, which knows the name and the headers of the sheet that it speaks of. */
export async function withTimelyNames(text: string, lexicon: Lexicon, { contentsOf }: PlanContext): Promise<Lexicon> {
  const reader = rowReaderOf(lexicon);
  const tokens = lexicon.read(text);
  if (!reader || !contentsOf || tokens.length > MAX_REREAD_TOKENS) return lexicon;
  if (!says(tokens, reader.gives.hints ?? "") || !says(tokens, OF_TIME)) return lexicon;
  const name = new Scan(tokens).find(NAME)?.tokens ?? [];
  const named = says(name, OF_TIME) ? await contentsOf(reader.uses, { spreadsheet: wordsOf(text, name) }) : [];
  const { spreadsheet, tab } = takeInputs(new Scan(tokens), reader.inputs, text);
  const columns =
    named.length > 0 || !spreadsheet ? named : await contentsOf(reader.uses, { spreadsheet, ...(tab && { tab }) });
  const headers = columns.map(({ header }) => lexicon.read(header.replace(/\(.*/, "")));
  return knowing(
    lexicon,
    [named.length > 0 ? name : [], ...headers].filter((words) => says(words, OF_TIME)),
  );
}
