/** People call a sheet by its name alone: "look in Plot Fees". Whether a name is a sheet's, only their Drive can tell. */

import { isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import type { Token } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { type Lexicon, rowReaderOf } from "../lexicon.js";
import { nodesOf } from "../tree.js";
import type { PlanContext } from "../types.js";
import { MAX_REREAD_TOKENS } from "./flaws.js";
import { paraphrased, wordingOf } from "./paraphrase.js";

const MAX_LOOKUPS = 2;
const NAME = "!$weekday &<name> <word> [&<name> <word>] [&<name> <word>]";
const PLACED = `?(in|from|of|to|into|through|check|read|at|and|<comma>|<stop> [the|my|our]) ${NAME}`;
const NO_SHEET =
  "$weekday|<team>|slack|drive|linear|github|gmail|stripe|done|progress|review|pr|pdf, <word> [<name>] [<name>] folder|doc|label|column|ticket|team|project|webhook";

/** The message with "sheet" after a name that is one, if it can't be read as it stands. */
export async function withSheetNamed(
  text: string,
  lexicon: Lexicon,
  moment: ScheduleContext,
  { contentsOf }: PlanContext,
): Promise<string> {
  const tokens = lexicon.read(text);
  const reader = rowReaderOf(lexicon);
  if (!reader || !contentsOf || tokens.length > MAX_REREAD_TOKENS || says(tokens, "sheet|spreadsheet|<spreadsheet>"))
    return text;
  const names = new Scan(tokens)
    .takeAll(PLACED)
    .map((match) => match.tokens)
    .filter((name) => !isAt(tokens, tokens.indexOf(name[0] as Token), NO_SHEET))
    .filter((name) => name.length > 1 || !isAt(tokens, tokens.indexOf(name[0] as Token) - 1, "and|<comma>|<stop>"))
    .toSorted((a, b) => b.length - a.length);
  if (names.length === 0) return text;
  const { flaws, chores } = wordingOf(paraphrased(text, lexicon, moment), lexicon, moment);
  const isCutShort = chores.some(({ when }) => when.kind === "event" && when.params.spreadsheet);
  const isLoose =
    isCutShort || chores.some(({ steps }) => nodesOf(steps, "judge").length + nodesOf(steps, "opaque").length > 0);
  for (const name of flaws > 0 || isLoose ? names.slice(0, MAX_LOOKUPS) : []) {
    const [start = 0, end = 0] = [name[0]?.start, name.at(-1)?.end];
    const columns = await contentsOf(reader.uses, { spreadsheet: text.slice(start, end) });
    const article = /\b(the|my|our) $/i.test(text.slice(0, start)) ? "" : "the ";
    if (columns.length > 0) return `${text.slice(0, start)}${article}${text.slice(start, end)} sheet${text.slice(end)}`;
  }
  return text;
}
