/** Words about rows that the grammar does not know are looked up in the sheet. Failing that, the person picks a column. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { isAt, says } from "../../../language/patterns.js";
import { isWithin, plainText, type Token, wordsOf } from "../../../language/tokens.js";
import { isGlue, splitAt } from "../../../language/words.js";
import type { Column } from "../../../workflow/catalog/action.js";
import { wholeRequestHole } from "../../grammar/holes.js";
import { LEAVING_OUT } from "../../grammar/items/index.js";
import { allOf, type Chore, fieldTestsIn, type Hole, type Node, nodesOf, not, rewrite, type Test } from "../../tree.js";
import { ask, type Checking, fieldOf } from "../asking.js";
import { MAX_CHOICES, wordsIn } from "../columns.js";
import { withOrigins } from "../sources.js";
import { cellSaying, contentsAt, suits, ticked } from "./cells.js";
import { contentOf, denials, type Meaning, meaningOf, type Sheet } from "./meanings.js";
import { valuesPassedOver } from "./passed-over.js";

const MAX_WORDS = 3;

/** The steps that work on the rows, as a list that can be changed in place. */
function bodyOf({ when, steps }: Chore): { nodes: Node[]; from: number } {
  const from = steps.findIndex(({ kind }) => kind !== "hole" && kind !== "read");
  const first = steps[from];
  return when.kind === "event" && first?.kind === "each" ? { nodes: first.steps, from: 0 } : { nodes: steps, from };
}

/** Where there are several rules or orders, a test could belong to just one of them. */
function holdsForAll({ steps }: Chore, { spans }: Hole): boolean {
  const rules = nodesOf(steps, "where").filter(({ test }) => fieldTestsIn(test).length > 0);
  const orders = nodesOf(steps, "do");
  const isFirst = orders.slice(1).every((order) => order.spans.every(({ start }) => start > (spans[0]?.start ?? 0)));
  const isPlain = rules.length <= 1 && !rules[0]?.otherwise.length && nodesOf(steps, "judge").length === 0;
  return isPlain && isFirst && orders.length > 0;
}

function addTest(chore: Chore, test: Test): void {
  const { nodes, from } = bodyOf(chore);
  const first = nodes[from];
  if (first?.kind === "where" && fieldTestsIn(first.test).length > 0) first.test = allOf(first.test, test) as Test;
  else nodes.push({ kind: "where", test, steps: nodes.splice(from), otherwise: [], spans: [] });
}

function meaningIn(column: Column, tokens: Token[], sheet: Sheet, checking: Checking): Meaning {
  const { header, holds, values } = column;
  const guess = sheet.tests.find((test) => test.guessed && holds !== "text" && suits(test, column));
  if (guess) return { naming: [guess, header] };
  const words = wordsOf(sheet.text, contentOf(tokens));
  const text = `What does the ${quote(header)} column say for ${quote(words)}?`;
  const read = (answer: string): string => cellSaying(answer, column) ?? plainText(answer);
  const value =
    holds === "ticks"
      ? undefined
      : (cellSaying(words, column) ??
        ask(checking, { field: `value of ${words}`, text, choices: values.slice(0, MAX_CHOICES) }, read));
  const test: Test =
    holds === "ticks" ? ticked(column) : { field: header, op: "is", value: value ?? words, open: true };
  return { test: denials(tokens) % 2 === 1 ? not(test) : test };
}

/** Any answer but a header still takes the place of the words. */
function asked(hole: Hole, tokens: Token[], sheet: Sheet, checking: Checking): Meaning | undefined {
  const content = contentOf(tokens);
  const offered = sheet.columns.filter(
    (column) =>
      column.holds === "text" ||
      column.holds === "ticks" ||
      sheet.tests.some((test) => test.guessed && suits(test, column)),
  );
  const isName = content.length > 0 && content.length <= MAX_WORDS && content.every(({ kind }) => kind === "word");
  if (!isName || offered.length === 0) return undefined;
  const answer = checking.request.answers?.[fieldOf(hole, sheet.text)] ?? "";
  const wanted = wordsIn(answer.replace(/^the | column\.?$/gi, "")).join();
  const column = offered.find(({ header }) => wordsIn(header).join() === wanted);
  if (column) return meaningIn(column, tokens, sheet, checking);
  const words = wordsOf(sheet.text, content);
  hole.question = `Which column tells me ${quote(words)}? Or give the test, as in “where Status is Open”.`;
  const buttons = offered.slice(0, MAX_CHOICES - 1).map(({ header }) => [header, words]);
  hole.fixes = { ...Object.fromEntries(buttons), ...hole.fixes };
  return undefined;
}

/** A denial that the grammar took for another test may be meant for these words too, and "or" makes them an alternative. */
function standsAlone(own: Token[], tokens: Token[]): boolean {
  const [first, last] = [tokens.indexOf(own[0] as Token), tokens.indexOf(own.at(-1) as Token)];
  const before = tokens.slice(Math.max(first - 2 * MAX_WORDS, 0), first);
  const near = before.slice(before.findLastIndex((token) => isAt([token], 0, "and|but|<comma>|<stop>")) + 1);
  return (
    denials(near) === 0 && !says(before.slice(-MAX_WORDS), "or|nor") && !isAt(tokens, last + 1, "[<comma>] or|nor")
  );
}

/** "…, with the company and value" names the columns to show. */
function shownBy(pieces: Token[][], { columns, text, tokens }: Sheet): string[] | undefined {
  const before = tokens.slice(0, tokens.indexOf(pieces[0]?.[0] as Token));
  if (!says(before, "(<comma>|along with, including|showing) [the|its|their] $")) return undefined;
  const headers = columns.map(({ header }) => header);
  const named = pieces.flatMap((piece) => {
    const said = wordsIn(wordsOf(text, contentOf(piece))).join();
    return headers.find((header) => wordsIn(header).join() === said) ?? [];
  });
  return named.length === pieces.length && denials(pieces.flat()) === 0 ? named : undefined;
}

function fill(chore: Chore, hole: Hole): void {
  rewrite(chore.steps, (node) => (node === hole ? [] : [node]));
  chore.spans.push(...hole.spans);
}

/** The steps of a brief, cut where each read begins, with the holes that stand before it. */
function partsByRead(steps: Node[]): Node[][] {
  const parts: Node[][] = [];
  for (const [at, node] of steps.entries()) {
    const opens = (each: Node | undefined): boolean => each?.kind === "read" || each?.kind === "hole";
    const isNext = opens(node) && !opens(steps[at - 1]) && steps.slice(at).some(({ kind }) => kind === "read");
    if (at === 0 || isNext) parts.push([]);
    parts.at(-1)?.push(node);
  }
  return parts;
}

export async function explainBySheet(chore: Chore, checking: Checking): Promise<void> {
  const parts = chore.when.kind === "event" ? [chore.steps] : partsByRead(chore.steps);
  for (const steps of parts) await explainPart({ ...chore, steps }, parts.length > 1, checking);
  chore.steps = parts.flat();
}

async function explainPart(chore: Chore, isOneOfMany: boolean, checking: Checking): Promise<void> {
  const { lexicon, request, notes } = checking;
  const [origin, another] = new Set(withOrigins(chore, lexicon).flatMap((placed) => placed.origin ?? []));
  const columns = origin && !another && !origin.node.written ? await contentsAt(origin, checking) : [];
  const tokens = lexicon.read(request.text);
  const sheetNow = (): Sheet => {
    const tests = nodesOf(chore.steps, "where").flatMap(({ test }) => fieldTestsIn(test));
    return { name: asText(origin?.params.spreadsheet), columns, tests, text: request.text, tokens };
  };
  chore.steps.unshift(...valuesPassedOver(chore, sheetNow(), isOneOfMany));
  const holes = nodesOf(chore.steps, "hole").filter(({ role }) => role === "condition");
  for (const hole of columns.length > 0 ? holes : []) {
    const sheet = sheetNow();
    const own = tokens.filter((token) => isWithin(token, hole.spans));
    // Stray words from several places make one hole, and each has a meaning of its own.
    const runs = splitAt(tokens, (token) => !own.includes(token) && !isGlue(token))
      .map((run) => run.filter((token) => own.includes(token)))
      .filter(({ length }) => length > 0);
    const canNarrow = holdsForAll(chore, hole) && runs.every((run) => standsAlone(run, tokens));
    const pieces = runs.flatMap((run) => splitAt(run, (token) => isAt([token], 0, "and|but|<comma>")));
    const shown = shownBy(pieces, sheet);
    const [order, second] = nodesOf(chore.steps, "do");
    if (shown && order && !second && !order.show && order.text === undefined) {
      order.show = shown;
      fill(chore, hole);
      continue;
    }
    // In "except A and B", the denial is of both.
    const isClear = pieces.length === 1 || denials(pieces.slice(0, -1).flat()) === 0;
    const [first = [], ...others] = pieces;
    const denial =
      isAt(first, 0, LEAVING_OUT) && denials(others.flat()) === 0
        ? first.slice(0, first.indexOf(contentOf(first)[0] as Token))
        : undefined;
    const found = pieces.map((piece, at) =>
      isClear ? meaningOf(piece, sheet) : denial && meaningOf(at > 0 ? [...denial, ...piece] : piece, sheet),
    );
    const meanings = found.every(Boolean) ? found : [canNarrow ? asked(hole, own, sheet, checking) : undefined];
    const added = meanings.flatMap((meaning) => meaning?.test ?? []);
    // No cell is both "Gold" and "Silver".
    const fields = [...sheet.tests, ...added].flatMap((test) => ("op" in test && test.op === "is" ? test.field : []));
    const clashes = new Set(fields).size < fields.length;
    // The header that was picked must not take the place of the words.
    if (clashes && added.length > 0 && !found.every(Boolean)) {
      const question = `That would give one column two values. Put the whole value in quotes, as in “where Status is "On hold"”. How should the whole chore go instead?`;
      Object.assign(hole, wholeRequestHole(question, request.text));
    }
    if (!meanings.every(Boolean) || (added.length > 0 && (!canNarrow || clashes))) continue;
    for (const { note, naming } of meanings as Meaning[]) {
      if (note) notes.push(note);
      if (naming) naming[0].field = naming[1];
    }
    fill(chore, hole);
    for (const test of added) addTest(chore, test);
  }
}
