/** People call a sheet by its name alone: "look in Plot Fees". Whether a name is a sheet's, only their Drive can tell. */

import { isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { type Token, wordsOf } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { isCapitalized, isFunctionWord } from "../../language/words.js";
import { meaningOf, shows } from "../check/unread.js";
import { type Lexicon, rowReaderOf } from "../lexicon.js";
import { allNodes, fieldTestsIn, nodesOf } from "../tree.js";
import type { PlanContext } from "../types.js";
import { MAX_REREAD_TOKENS } from "./flaws.js";
import { readingIn, type Wording } from "./paraphrase.js";
import { SHEET } from "./phrases/rows/row-date-words.js";

export const MAX_LOOKUPS = 4;
const WORD = "&<name> !$weekday|<team> <word>";
const RUN = `${WORD} [${WORD}] [${WORD}] [${WORD}]`;
const PLACING = "in|from|of|to|into|through|on|at|check|read|use|using|watch";
const NO_SHEET =
  "slack|drive|linear|github|gmail|stripe|done|progress|review|pr|pdf, <word> [<name>] [<name>] folder|doc|label|column|ticket|team|project|webhook";
/** What follows these is a topic, a title, a value or the person's own words. */
const NO_PLACE =
  "(about|regarding|$named|label~|tag~|as|is, set ... to) [the] $, (remind~ ... to|that, tell|ask|ping <channel>|<person>|me to|that, saying) ... $, (mail|email|message) from $";

/** Each run of capitalised words, also without a capital that only opens a sentence, and joined to the next: "Car and House". */
export function namesIn(tokens: Token[]): Token[][] {
  const runs = new Scan(tokens).takeAll(RUN);
  const names = runs.flatMap(({ start, end, tokens: run }, index) => {
    const next = runs[index + 1];
    const opens = start === 0 || isAt(tokens, start - 1, "<stop>");
    const isJoined = next?.start === end + 1 && isAt(tokens, end, 'and|of|"&"');
    return [
      isJoined ? tokens.slice(start, next.end) : [],
      opens && run.length === 1 ? [] : run,
      opens || isAt(run, 0, "$a") ? run.slice(1) : [],
    ];
  });
  // "The Client invoices sheet" has one capital only.
  const mixed = new Scan(tokens).takeAll(`?(the|my|our) <name> <word> [<word>] &(${SHEET})`);
  return [...mixed.map((match) => match.tokens), ...names].filter(([first]) => {
    const at = tokens.indexOf(first as Token);
    return first && !isAt(tokens, at, NO_SHEET) && !says(tokens.slice(0, at), NO_PLACE);
  });
}

function sheetsIn({ chores }: Wording): string[] {
  return chores
    .flatMap(({ when, steps }) => [when, ...allNodes(steps)])
    .flatMap((node) => ("params" in node && node.params.spreadsheet ? String(node.params.spreadsheet) : []));
}

function isOpenEnded({ chores }: Wording): boolean {
  return chores.some(({ steps }) => nodesOf(steps, "opaque").length > 0);
}

function isPlaced([first]: Token[], tokens: Token[]): boolean {
  return says(tokens.slice(0, tokens.indexOf(first as Token)), `${PLACING} [the|my|our] $`);
}

/** The reading leaves the name over, takes only a part of it for a sheet, or holds it as loose words. */
function isUnexplained(name: Token[], tokens: Token[], text: string, reading: Wording): boolean {
  const words = wordsOf(text, name);
  const sheets = sheetsIn(reading);
  // The word "sheet" lets more be read about its rows, even where the name is understood without it.
  const isFlawed = !says(tokens, SHEET) && (reading.flaws > 0 || isOpenEnded(reading));
  if (sheets.some((sheet) => sheet.includes(words))) return isFlawed;
  // Teams that are listed together are all called by their keys, or all by their names.
  if (isAt(tokens, tokens.indexOf(name.at(-1) as Token) + 1, "and <team> [linear] ticket|issue")) return true;
  const shown = name.map((token) => shows(meaningOf(reading.chores), token));
  const isLoose =
    isAt(tokens, tokens.indexOf(name[0] as Token) - 2, "together|along with") ||
    sheets.some((sheet) => words.includes(sheet)) ||
    `${reading.spoken}\n${reading.described}`.includes(words.toLowerCase()) ||
    (reading.described !== "" && isPlaced(name, tokens)) ||
    reading.doubted.some(({ value }) => value === name[0]?.value) ||
    (shown.includes(true) && shown.includes(false));
  const isLed = isAt(tokens, tokens.indexOf(name[0] as Token) - 1, `${PLACING}|$a`);
  return (name.length > 1 || isLed || reading.described.includes(words.toLowerCase())) && (isLoose || isFlawed);
}

/** The name may be a place ("in Plot Fees"), describe the rows ("Plot Fees entries") or stand for them ("any Library Books"). */
function waysToSay(name: Token[], tokens: Token[], text: string): string[] {
  const at = tokens.indexOf(name[0] as Token);
  const [next, last] = [tokens[at + name.length], name.at(-1) as Token];
  const [before, after] = [text.slice(0, name[0]?.start), text.slice(last.end)];
  const words = name.some((token) => isFunctionWord(token) || !isCapitalized(token))
    ? `“${wordsOf(text, name)}”`
    : wordsOf(text, name);
  if (next && isAt([next], 0, SHEET)) return [before + words + after];
  const place = `${before}${isAt(tokens, at - 1, "the|my|our") ? "" : "the "}${words} sheet${after}`;
  const rowsIn = (noun: string, rest: string): string => `${before}${noun} in the ${words} sheet${rest}`;
  const isNoun = next && isAt([next], 0, "<plural>|row|entry") && !isFunctionWord(next);
  const described = isNoun ? [rowsIn(next.value, text.slice(next.end))] : [];
  if (isPlaced(name, tokens)) return [place, ...described];
  return [
    ...described,
    rowsIn(isAt([last], 0, "birthday|anniversary") ? last.value.toLowerCase() : "rows", after),
    place,
  ];
}

/** "Forward Vendor Bills" may be about mail. Words ask to read the sheet if they pick among its rows, or list it with more. */
function asksToRead({ chores }: Wording, lexicon: Lexicon): boolean {
  const steps = chores.flatMap((chore) => chore.steps);
  const reads = nodesOf(steps, "read");
  return (
    reads.length > 1 ||
    reads.some(({ source }) => lexicon.source(source)?.daily) ||
    nodesOf(steps, "where").some(({ test }) => fieldTestsIn(test).some(({ open }) => open))
  );
}

/** The message with "sheet" after each name that is one, where its reading has no better use for that name. */
export async function withSheetNamed(
  said: string,
  lexicon: Lexicon,
  moment: ScheduleContext,
  { contentsOf }: PlanContext,
): Promise<string> {
  const reader = rowReaderOf(lexicon);
  if (!reader || !contentsOf || lexicon.read(said).length > MAX_REREAD_TOKENS) return said;
  const read = (text: string): Wording => readingIn(text, lexicon, moment);
  const tried = new Set<string>();
  let [text, reading] = [said, undefined as Wording | undefined];
  while (tried.size < MAX_LOOKUPS) {
    const tokens = lexicon.read(text);
    const name = namesIn(tokens)
      .filter((each) => !tried.has(wordsOf(text, each)))
      .toSorted((a, b) => b.length - a.length)
      .find((each) => {
        reading ??= read(text);
        return isUnexplained(each, tokens, text, reading);
      });
    if (!name) break;
    const spreadsheet = wordsOf(text, name);
    tried.add(spreadsheet);
    if ((await contentsOf(reader.uses, { spreadsheet })).length === 0) continue;
    const { spoken = "", described = "" } = reading ?? {};
    const hasUse = (isPlaced(name, tokens) ? spoken : spoken + described).includes(spreadsheet.toLowerCase());
    const [best] = waysToSay(name, tokens, text)
      .map((way) => ({ way, after: read(way) }))
      .filter(
        ({ after }) =>
          (sheetsIn(after).includes(spreadsheet) || isOpenEnded(after)) && (!hasUse || asksToRead(after, lexicon)),
      )
      .toSorted((a, b) => a.after.flaws - b.after.flaws);
    if (best) [text, reading] = [best.way, best.after];
  }
  return text;
}
