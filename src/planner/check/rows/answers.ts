/** People head an answer's column with what it is about, so its date, name and text go under the sheet's own headers. */

import { asText, isEmpty, isObject, type JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { plainText } from "../../../language/tokens.js";
import { type Chore, type Do, nodesOf } from "../../tree.js";
import { ask, type Checking } from "../asking.js";
import { columnCalled, columnsOf, MAX_CHOICES, wordsIn } from "../columns.js";

/** A column for each of a form's questions: the one that it names, or else the next in order. */
function columnsFor(questions: string[], free: string[]): string[] | undefined {
  const stems = (text: string): string[] => wordsIn(text).flatMap((word) => (word.length > 3 ? word.slice(0, 4) : []));
  const named = questions.map((question) => {
    const [only, another] = free.filter((header) => stems(header).some((stem) => stems(question).includes(stem)));
    return another ? undefined : only;
  });
  const left = free.filter((header) => !named.includes(header));
  const fitsRest = left.length === named.filter((header) => !header).length;
  const columns = named.flatMap((header) => header ?? (fitsRest ? (left.shift() ?? []) : []));
  return new Set(columns).size === questions.length ? columns : undefined;
}

function columnForAll(free: string[], isSeveral: boolean, checking: Checking): string | undefined {
  const said = wordsIn(checking.request.text);
  const named = free.length > 1 ? free.filter((header) => wordsIn(header).every((word) => said.includes(word))) : free;
  if (named.length === 1 && (!isSeveral || free.length === 1)) return named[0];
  const text = `Which column should the ${isSeveral ? "answers" : "answer"} go in?`;
  const question = { field: "column of answers", text, choices: free.slice(0, MAX_CHOICES) };
  return ask(checking, question, (answer) => columnCalled(plainText(answer), free));
}

export async function placeAnswers(node: Do, { steps }: Chore, checking: Checking): Promise<void> {
  const input = checking.lexicon.verb(node.verb)?.cells ?? "";
  const row = node.params[input];
  if (node.written || !isObject(row) || !isObject(row.Answer) || isEmpty(node.params.spreadsheet)) return;
  const headers = (await columnsOf(node.verb, node.params, checking)).filter(Boolean);
  const date = headers.find((header) => /^(date|day|week|month|time|when)/i.test(header));
  const who = headers.find((header) => /^(name|who|person|from|member|employee)/i.test(header));
  const free = headers.filter((header) => header !== date && header !== who);
  const { question, choices, people } = nodesOf(steps, "do").find(({ params }) => params.question)?.params ?? {};
  // Where one person gives every answer, the sheet needs no column for names.
  if (!who && headers.length > 0 && typeof people === "string" && !/[,#{]/.test(people)) delete row.Name;
  const { Name: name } = row;
  if (name && who && who !== "Name") {
    delete row.Name;
    row[who] = name;
  }
  if (free.length === 0 || free.some((header) => /^answer$/i.test(header))) return;
  const questions = asText(question).split("\n");
  const isForm = questions.length > 1 && !choices;
  const columns = isForm ? columnsFor(questions, free) : undefined;
  const column = columns ? undefined : columnForAll(free, isForm || / and /.test(asText(question)), checking);
  // The sheet's action puts an answer in the first free column by itself, with the time on the owner's clock.
  if (column && column === free[0]) checking.notes.push(`The answer goes in the ${quote(column)} column.`);
  if (!columns && (!column || column === free[0])) return;
  const parts: JsonObject = Object.fromEntries(
    columns?.map((header, at) => [header, { $ref: `item.answer_${at + 1}`, default: "" }]) ?? [[column, row.Answer]],
  );
  node.params[input] = {
    ...(date && { [date]: { $ref: /time/i.test(date) ? "run.now" : "run.today" } }),
    ...(name && { [who ?? "Name"]: name }),
    ...parts,
  };
}
