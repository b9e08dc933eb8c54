import { z } from "zod";
import { contentHash, type JsonObject } from "../../../common/json.js";
import { textFields } from "../../../common/long-text.js";
import { clip, count, listOf, oneLine, quote } from "../../../common/words.js";
import { idOf } from "../../../workflow/catalog/annotations.js";
import { type Item, itemSchema } from "../../../workflow/item.js";
import type { DriveFile } from "../drive/api.js";
import { editorOf } from "../drive/file-item.js";
import { columnName } from "./cells.js";
import { meantIn } from "./meanings.js";
import { changedColumns } from "./row-changes.js";
import type { TabChange } from "./snapshot.js";
import { byHeader, byHeaderSchema, labelledCells, rowItem } from "./table.js";

const MAX_LINES = 20;
const MAX_ROWS = 200;
const MAX_FIELD_CHARACTERS = 200_000;
const TYPES = ["added", "changed", "removed"] as const;

const rowSchema = z.object({
  tab: z.string(),
  row: z.int(),
  title: z.string(),
  text: z.string(),
  url: z.string(),
  values: byHeaderSchema,
});
const cellSchema = z.object({ column: z.string(), old: z.string(), new: z.string() });

export const changeItemSchema = itemSchema.extend({
  id: idOf("sheet change"),
  spreadsheet: z.string().describe("its name"),
  changed_by: z.string().describe("who last changed it, or “Someone”"),
  added: z.array(rowSchema),
  changed: z.array(rowSchema.extend({ cells: z.array(cellSchema), columns: z.array(z.string()) })),
  added_or_changed: z.array(rowSchema.extend({ before: z.object({ values: byHeaderSchema }).optional() })),
  removed: z.array(rowSchema),
  count: z.int().describe("how many rows differ"),
  more: z
    .boolean()
    .describe("true if the lists stop short, at 200 rows. A workflow that reads them gets further events instead"),
});

function cellsOf(change: TabChange): z.infer<typeof cellSchema>[] {
  const { table, before, after, meanings } = change;
  return changedColumns(change).map((column) => {
    const meant = { old: meanings?.before[column] ?? null, new: meanings?.after[column] ?? null };
    return {
      column: table.headers[column] ?? `Column ${columnName(column)}`,
      old: before[column] ?? "",
      new: after[column] ?? "",
      ...((meant.old ?? meant.new) !== null && { kind: "cell", meant }),
    };
  });
}

function fieldsOf(change: TabChange, link = ""): JsonObject {
  const { type, tab, table, row, before, after, meanings } = change;
  const { meant } = meantIn(table, type === "removed" ? meanings?.before : meanings?.after);
  const values = byHeader(table, type === "removed" ? before : after);
  const cells = cellsOf(change);
  const { title, text } = rowItem(table, { row, cells: type === "removed" ? before : after }, "");
  const edits = type === "changed" && { cells, columns: cells.map(({ column }) => column) };
  return {
    tab: tab.title,
    row,
    title,
    text,
    url: `${link}#gid=${tab.id}&range=A${row}`,
    values,
    ...(meant && { kind: "row", meant }),
    ...edits,
  };
}

/** With the cells as they were, so that a test can tell when a number crosses a limit. */
function withEarlierCells(change: TabChange, link: string): JsonObject {
  const { meant } = meantIn(change.table, change.meanings?.before);
  const before = { values: byHeader(change.table, change.before), ...(meant && { kind: "row", meant }) };
  return { ...fieldsOf(change, link), ...(change.type === "changed" && { before }) };
}

function lineOf(change: TabChange, namesTab: boolean): string {
  const { type, tab, table, row, before, after } = change;
  const place = namesTab ? `${tab.title}, row ${row}` : `Row ${row}`;
  if (type !== "changed")
    return `${place} ${type}: ${oneLine(labelledCells(table, type === "added" ? after : before).join(", "), 300)}`;
  const shown = (cell: string): string => (cell ? quote(cell, 80) : "empty");
  const name = after.find((cell, column) => cell.trim() && cell === before[column]);
  const cells = cellsOf(change).map((cell) => `${cell.column} ${shown(cell.old)} → ${shown(cell.new)}`);
  return `${place}${name ? ` (${oneLine(name, 40)})` : ""} changed: ${clip(cells.join(", "), 400)}`;
}

function wholeLineOf(change: TabChange, namesTab: boolean): string {
  const { type, table, before, after } = change;
  const line = lineOf(change, namesTab);
  if (!line.includes("…")) return line;
  const cells =
    type === "changed"
      ? cellsOf(change).map((cell) => `${cell.column} ${cell.old} → ${cell.new}`)
      : labelledCells(table, type === "added" ? after : before);
  return `${line} ${cells.join(", ")}`;
}

function fitting(changes: TabChange[]): TabChange[] {
  let size = 0;
  return changes.slice(0, MAX_ROWS).filter((change, index) => {
    size += JSON.stringify(fieldsOf(change)).length;
    return index === 0 || size <= MAX_FIELD_CHARACTERS;
  });
}

/** A workflow that works through the rows gets them all, in as many events as that takes. An alert gets one. */
export function inParts(changes: TabChange[], reads: (field: string) => boolean): TabChange[][] {
  if (![...TYPES, "added_or_changed"].some(reads)) return [changes];
  const parts: TabChange[][] = [];
  for (let start = 0; start < changes.length; start += parts.at(-1)?.length ?? 0)
    parts.push(fitting(changes.slice(start, start + MAX_ROWS)));
  return parts;
}

export function changeItem(file: DriveFile, changes: TabChange[], namesTabs: boolean): Item {
  const listed = fitting(changes);
  const totals = TYPES.flatMap((type) => {
    const { length } = changes.filter((change) => change.type === type);
    return length > 0 ? [`${count(length, "row")} ${type}`] : [];
  });
  const lines = changes.slice(0, MAX_LINES).map((change) => lineOf(change, namesTabs));
  if (changes.length > MAX_LINES) lines.push(`…and ${count(changes.length - MAX_LINES, "more row")}.`);
  return {
    id: `${file.id}/${file.version}/${contentHash(lines)}`,
    revision: file.version ?? "",
    title: `${file.name}: ${listOf(totals)}`,
    ...textFields(changes.map((change) => wholeLineOf(change, namesTabs)).join("\n"), lines.join("\n")),
    ...editorOf(file),
    list_id: null,
    url: `${file.webViewLink}#gid=${changes[0]?.tab.id}`,
    kind: "sheet change",
    spreadsheet: file.name ?? "",
    ...Object.fromEntries(
      TYPES.map((type) => [
        type,
        listed.filter((change) => change.type === type).map((change) => fieldsOf(change, file.webViewLink ?? "")),
      ]),
    ),
    added_or_changed: listed
      .filter(({ type }) => type !== "removed")
      .map((change) => withEarlierCells(change, file.webViewLink ?? "")),
    count: changes.length,
    more: listed.length < changes.length,
  };
}
