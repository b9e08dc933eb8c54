/**
 * "A week after the Start date", "today's dinner", "45 days from expiring": words about a row's date look like a schedule
 * or a wait. The message is read as if it spoke of late rows, and that test is then put right.
 */

import { find, isAt, says } from "../../../../language/patterns.js";
import type { Span, Token } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import type { Lexicon } from "../../../lexicon.js";
import { type Chore, fieldTestsIn, nodesOf } from "../../../tree.js";
import { flawsIn } from "../../flaws.js";
import { timeWordsIn } from "../../message/time-words.js";
import { spanOver, withStandIn } from "../phrase.js";
import { type RowDate, rowDateIn, SHEET } from "./row-date-words.js";

type Dated = ReturnType<typeof fieldTestsIn>[number];

/** What a question weighs, against a word that is left unread. */
const HOLE = 100;
const OTHER_CHORES =
  "compare~|comparison|vs|versus|sum|average, total up|of|for, add~ up, the total <word> for this|last, new row|entry|response, added|changes|changed|edited|submitted, add|log|append|record|save|write|put ... to|into ... sheet|spreadsheet";
const MAX_TOKENS = 70;
const MAX_RUNS = 3;
const FOR_MOMENT = ["if late", "is late", "and is late", "late", "when a row is late"];
const FOR_LIST = ["late rows", "is late", "and is late", "late", "if late"];

function overwritten(text: string, span: Span, words: string): string {
  return withStandIn(text, { spans: [span], standIn: { at: span.start, words } });
}

/** "In the Loans sheet, if Returned is empty" is one condition, but for the words in its middle. */
function jointIn(tokens: Token[]): Token[] {
  const fronted = find(`^ in|on $a ... ${SHEET} [<comma>] if|when|whenever`, tokens)?.tokens ?? [];
  return fronted.slice(fronted.findLastIndex((token) => isAt([token], 0, SHEET)) + 1);
}

/** The message with the date's words left out, and each stand-in that fits where they stood. */
function variantsOf(text: string, all: Token[], { tokens, introduction, staying, isMoment }: RowDate): string[] {
  const rest = withStandIn(text, { spans: tokens });
  if (introduction)
    return [
      overwritten(
        overwritten(rest, spanOver(introduction.opening), "If"),
        spanOver(introduction.rest),
        "has late rows,",
      ),
    ];
  const runs: Token[][] = [];
  for (const token of tokens) {
    if (tokens.includes(all[all.indexOf(token) - 1] as Token)) runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  const stay = staying && spanOver(staying);
  let base = stay ? overwritten(rest, stay, "still") : rest;
  const joint = jointIn(all);
  if (joint.length > 0) base = overwritten(overwritten(base, spanOver(joint), ""), spanOver(all.slice(0, 1)), "If");
  return (isMoment ? FOR_MOMENT : FOR_LIST).flatMap((words) =>
    runs
      .slice(0, MAX_RUNS)
      .map(spanOver)
      .filter(({ start, end }) => end - start >= words.length)
      .map((span) => overwritten(base, span, words)),
  );
}

/** Words about the schedule are read later, and are in no doubt. */
function doubtsIn(chores: Chore[], tokens: Token[], lexicon: Lexicon): number {
  const { all } = timeWordsIn(tokens);
  const holes = chores.flatMap(({ steps }) => nodesOf(steps, "hole"));
  return HOLE * holes.length + flawsIn(chores, tokens, lexicon).doubted.filter((token) => !all.has(token)).length;
}

function testsOfDays(chores: Chore[]): Dated[] {
  return chores
    .flatMap(({ steps }) => nodesOf(steps, "where"))
    .flatMap(({ test }) => fieldTestsIn(test))
    .filter(({ op, open }) => op === "days" && open);
}

export function withRowDates(text: string, lexicon: Lexicon, read: (text: string) => Chore[]): Chore[] {
  const plain = read(text);
  const tokens = lexicon.read(text);
  if (tokens.length > MAX_TOKENS || !says(tokens, SHEET)) return plain;
  const readsRows = (source: string): boolean => Boolean(lexicon.source(source)?.gives.openAt);
  const reads = plain.flatMap(({ steps }) => nodesOf(steps, "read"));
  // Birthdays, periods and comparisons have dates of their own.
  if (reads.some(({ source, params }) => params.period || (params.spreadsheet && !readsRows(source)))) return plain;
  const otherKinds = reads.flatMap(({ source }) =>
    readsRows(source) ? [] : (lexicon.source(source)?.gives.said ?? []),
  );
  const others = splitAt(tokens, (token) => isAt([token], 0, "and|plus|with|<comma>|<colon>")).filter(
    (entry) => !says(entry, SHEET) && otherKinds.some((said) => says(entry, said)),
  );
  const date = says(tokens, OTHER_CHORES) ? undefined : rowDateIn(tokens, others.flat(), text);
  if (!date) return plain;
  const doubts = doubtsIn(plain, tokens, lexicon);
  // A date comes round long after its row was added.
  const isDated = testsOfDays(plain).length > 0 && !(date.isMoment && plain[0]?.when.kind === "event");
  if (doubts === 0 && isDated) return plain;

  let best: { chore: Chore; test: Dated; doubts: number } | undefined;
  for (const variant of variantsOf(text, tokens, date)) {
    const [chore, second] = read(variant);
    const [test, another] = chore && !second && chore.when.kind !== "event" ? testsOfDays([chore]) : [];
    if (!chore || another || test?.field !== "due" || String(test.value) !== ",-1") continue;
    const left = doubtsIn([chore], lexicon.read(variant), lexicon);
    if (left < (best?.doubts ?? (isDated ? Math.min(HOLE, doubts) : Math.max(HOLE, doubts))))
      best = { chore, test, doubts: left };
    if (left === 0) break;
  }
  if (!best) return plain;
  const { chore, test } = best;
  Object.assign(test, { field: date.field, value: date.days });
  chore.spans.push(...date.tokens, ...(date.staying ?? []), ...(date.introduction?.rest ?? []), ...jointIn(tokens));
  chore.notes.push(...date.notes);
  if (chore.when.kind === "now" && says(tokens, "when|whenever"))
    chore.when = { kind: "schedule", text: "", spans: [] };
  // With a date that comes on any day, "at 4pm" means every day.
  if (
    chore.when.kind === "schedule" &&
    date.isMoment &&
    says(tokens, "<clock>|noon") &&
    timeWordsIn(tokens).rhythm.length === 0
  )
    chore.when.text += " every day";
  const about = nodesOf(chore.steps, "where").filter((where) => fieldTestsIn(where.test).includes(test));
  if (date.shown.length > 0)
    for (const node of about.flatMap(({ steps }) => nodesOf(steps, "do"))) node.show ??= date.shown;
  return [chore];
}
