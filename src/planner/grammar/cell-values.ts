/** The grammar ends a value at its last capital. In "Stage is Sample sent", the sheet's cells show that it goes on. */

import { says } from "../../language/patterns.js";
import { type Token, wordsOf } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { wordsIn } from "../check/columns.js";
import { type Lexicon, rowReaderOf } from "../lexicon.js";
import { fieldTestsIn, nodesOf } from "../tree.js";
import type { PlanContext } from "../types.js";
import { MAX_REREAD_TOKENS } from "./flaws.js";
import { readingIn, type Wording } from "./paraphrase.js";

const MAX_WORDS = 6;

function plain(words: string): string {
  return wordsIn(words).join(" ");
}

function valuesTested({ chores }: Wording): string[] {
  return chores
    .flatMap(({ steps }) => nodesOf(steps, "where"))
    .flatMap(({ test }) => fieldTestsIn(test))
    .flatMap(({ open, value }) => (open && typeof value === "string" ? value : []));
}

/** The longest run of words that begins with the value and goes on to spell a cell. */
function completed(value: string, cells: string[], tokens: Token[], text: string): [Token[], string] | undefined {
  const longer = cells.filter((cell) => plain(cell).startsWith(`${plain(value)} `) && !/["“”]/.test(cell));
  for (let length = MAX_WORDS; length > 1 && longer.length > 0; length -= 1)
    for (let at = 0; at + length <= tokens.length; at += 1) {
      const run = tokens.slice(at, at + length);
      const isWords = run.every(({ kind }) => kind === "word" || kind === "number");
      const cell = isWords && longer.find((each) => plain(each) === plain(wordsOf(text, run)));
      if (cell) return [run, cell];
    }
  return undefined;
}

/** The message with quotes around each tested value that the grammar would cut short. */
export async function withWholeValues(
  said: string,
  lexicon: Lexicon,
  moment: ScheduleContext,
  { contentsOf }: PlanContext,
): Promise<string> {
  const [reader, tokens] = [rowReaderOf(lexicon), lexicon.read(said)];
  if (!reader || !contentsOf || tokens.length > MAX_REREAD_TOKENS || !says(tokens, reader.gives.hints ?? ""))
    return said;
  const reading = readingIn(said, lexicon, moment);
  const values = valuesTested(reading);
  const sources = reading.chores.flatMap(({ when, steps }) => [when, ...nodesOf(steps, "read")]);
  const cells: string[] = [];
  for (const source of values.length > 0 ? sources : [])
    if ("params" in source && source.params.spreadsheet)
      for (const column of await contentsOf(reader.uses, source.params))
        if (column.holds === "text") cells.push(...column.values);
  let text = said;
  for (const value of values) {
    const [run, cell = ""] = completed(value, cells, lexicon.read(text), text) ?? [];
    if (!run) continue;
    const [before, after] = [text.slice(0, run[0]?.start), text.slice(run.at(-1)?.end)];
    // In "with Status In progress", a quote with no "is" before it would pass for the message.
    const quoted = ["", "is "].map((verb) => `${before}${verb}“${cell}”${after}`);
    text = quoted.find((each) => valuesTested(readingIn(each, lexicon, moment)).includes(cell)) ?? text;
  }
  return text;
}
