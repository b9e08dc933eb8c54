/** Settles which columns are added up or compared. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { isAt } from "../../../language/patterns.js";
import { isWithin, plainText, wordsOf } from "../../../language/tokens.js";
import { isFunctionWord, splitAt } from "../../../language/words.js";
import type { Column } from "../../../workflow/catalog/action.js";
import { type Chore, nodesOf, rewrite } from "../../tree.js";
import { ask, type Checking } from "../asking.js";
import { columnCalled, MAX_CHOICES } from "../columns.js";
import { withOrigins } from "../sources.js";
import { contentsAt, isMeasure } from "./cells.js";

const MAX_WORDS = 3;
const ANY_AMOUNT = /^(total|amount|spend|spending)$/;

/** In a comparison, bare names that are left over can only be its columns. One that the sheet lacks is asked about later. */
export function nameFigures({ steps, spans }: Chore, { lexicon, request: { text } }: Checking): void {
  const [read, another] = nodesOf(steps, "read");
  if (!read || another || !lexicon.source(read.source)?.inputs?.figures) return;
  rewrite(steps, (node) => {
    if (node.kind !== "hole" || node.role !== "condition") return [node];
    const own = lexicon.read(text).filter((token) => isWithin(token, node.spans));
    const names = splitAt(own, (token) => isAt([token], 0, "and|<comma>"));
    const isPlain = names
      .flat()
      .every((token) => token.kind === "word" && !isFunctionWord(token) && !isAt([token], 0, "$unit"));
    if (!isPlain || names.some(({ length }) => length > MAX_WORDS)) return [node];
    read.params.figures = [...[read.params.figures ?? []].flat(), ...names.map((name) => wordsOf(text, name))];
    spans.push(...node.spans);
    return [];
  });
}

/** The only column that fits, or else the person's choice. The first stands in until they have answered. */
export function pick(field: string, text: string, fitting: Column[], all: Column[], checking: Checking): string {
  const choices = fitting.slice(0, MAX_CHOICES).map(({ header }) => header);
  const headers = all.map(({ header }) => header);
  const [first = "", another] = choices;
  if (another)
    return ask(checking, { field, text, choices }, (answer) => columnCalled(plainText(answer), headers)) ?? first;
  checking.notes.push(`I go by the ${quote(first)} column.`);
  return first;
}

/** A total with no column named is of the one column of numbers, or of the one that the person picks. */
export async function settleTotals(chore: Chore, checking: Checking): Promise<void> {
  for (const { node, origin } of withOrigins(chore, checking.lexicon)) {
    if (node.kind !== "derive" || node.written || !origin) continue;
    const { field, as } = checking.lexicon.verb(node.verb)?.inputs ?? {};
    if (!field?.ask || !as || node.params.as === "count") continue;
    const columns = await contentsAt(origin, checking);
    const headers = columns.filter(isMeasure).map(({ header }) => header);
    const said = asText(node.params.field).replace(/^\{\{@path\.|\}\}$/g, "");
    if (headers.length === 0 || (said && (!ANY_AMOUNT.test(said) || columnCalled(said, headers)))) continue;
    // In "total last week's Amount and post it", the column was taken for what to post.
    const telling = nodesOf(chore.steps, "do").find(
      ({ show }) => show?.length === 1 && columnCalled(show[0] ?? "", headers),
    );
    if (telling) {
      node.params.field = `{{@path.${columnCalled(telling.show?.[0] ?? "", headers)}}}`;
      delete telling.show;
      continue;
    }
    node.params.field = `{{@path.${pick("field", field.ask, columns.filter(isMeasure), columns, checking)}}}`;
  }
}
