import { ActionError } from "../../../common/errors.js";
import { asText, type JsonObject } from "../../../common/json.js";
import { foldKey } from "../../../common/keys.js";
import { listOf, quote } from "../../../common/words.js";
import type { Item } from "../../../workflow/item.js";
import { type Cell, toCell } from "./cells.js";

/** What a log of items holds, and the headers that people give those columns. */
const LOG_COLUMNS = new Map([
  ["Date", /^(date|time|when|received|timestamp)/],
  ["Sender", /^(sender|from|who|author|email(address)?)$/],
  ["Title", /^(title|subject|what|summary|item)$/],
  ["Link", /^(link|url)$/],
]);

export function logEntry({ received_at, modified_at, sender, title, url }: Item): JsonObject {
  return { Date: received_at ?? modified_at ?? null, Sender: sender, Title: title, Link: url };
}

function isLogEntry(values: JsonObject): boolean {
  return Object.keys(values).sort().join() === [...LOG_COLUMNS.keys()].sort().join();
}

const WHO = /^(name|who|person|from|member|employee)/;

function isAnswerEntry(values: JsonObject): boolean {
  const others = Object.keys(values).filter((name) => name !== "Answer" && name !== "Date");
  return (
    "Answer" in values && "Date" in values && others.length <= 1 && others.every((name) => WHO.test(foldKey(name)))
  );
}

const ANSWER_COLUMNS = new Map([
  ["Date", /^(date|day|week|month|time|when)/],
  ["Name", WHO],
]);

/** People head an answer's column with what it is about, so it takes the first that is for neither date nor name. */
function answerColumn(name: string, headers: string[]): number {
  const names = headers.map(foldKey);
  const own = [...ANSWER_COLUMNS.values()].map((heading) => names.findIndex((header) => heading.test(header)));
  if (name !== "Answer") return own[name === "Date" ? 0 : 1] ?? -1;
  return names.findIndex((header, at) => header !== "" && !own.includes(at));
}

function isReading(values: JsonObject): boolean {
  return Object.keys(values).sort().join() === "Date,Value";
}

const READING = /price|value|amount|cost|rate|count|number|total|reading|level|status|change|news/;

/** What a watch found goes under the one header that suits it, or the only one beside the date. */
function readingColumn(name: string, headers: string[]): number {
  const date = answerColumn("Date", headers);
  if (name === "Date") return date;
  const others = headers.flatMap((header, at) => (header !== "" && at !== date ? at : []));
  const fitting = others.length > 1 ? others.filter((at) => READING.test(foldKey(headers[at] ?? ""))) : others;
  return fitting.length === 1 ? (fitting[0] ?? -1) : -1;
}

/** Gives a log entry its date on the owner's clock. */
export function dated(values: JsonObject, now: number, timeZone: string): JsonObject {
  const written = asText(values.Date);
  if (!(isLogEntry(values) || isAnswerEntry(values)) || (written && !/^\d{4}-\d\d-\d\dT/.test(written))) return values;
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  return { ...values, Date: format.format(Date.parse(written) || now) };
}

function columnFor(name: string, headers: string[], values: JsonObject): number {
  const names = headers.map(foldKey);
  const exact = headers.includes(name) ? headers.indexOf(name) : names.indexOf(foldKey(name));
  if (exact < 0 && isReading(values)) return readingColumn(name, headers);
  if (exact < 0 && isAnswerEntry(values)) return answerColumn(name, headers);
  return exact < 0 && isLogEntry(values) ? names.findIndex((header) => LOG_COLUMNS.get(name)?.test(header)) : exact;
}

/** The names whose values would be lost. A log may leave columns out, as long as it has one for the title. */
export function unplacedIn(values: JsonObject, headers: string[]): string[] {
  const isLog = isLogEntry(values);
  const unplaced = Object.keys(values).filter((name) => columnFor(name, headers, values) < 0);
  if (isAnswerEntry(values) || isReading(values)) return unplaced.filter((name) => name !== "Date");
  return isLog && !unplaced.includes("Title") ? [] : unplaced;
}

export function underHeaders(values: JsonObject, headers: string[]): Cell[] {
  const cells: Cell[] = headers.map(() => "");
  for (const [name, value] of Object.entries(values)) {
    const column = columnFor(name, headers, values);
    if (column >= 0) cells[column] = toCell(value);
  }
  const unplaced = unplacedIn(values, headers);
  if (unplaced.length === 0) return cells;
  const missing = listOf(
    unplaced.map((name) => quote(name)),
    "or",
  );
  throw new ActionError(
    "refused",
    `The sheet has no column ${missing}. Its columns are ${listOf(headers.slice(0, 30))}.`,
  );
}
