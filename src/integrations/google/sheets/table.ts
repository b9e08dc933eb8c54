import { z } from "zod";
import { contentHash } from "../../../common/json.js";
import { oneLine } from "../../../common/words.js";
import { annotated, idOf } from "../../../workflow/catalog/annotations.js";
import { type Item, itemSchema } from "../../../workflow/item.js";
import { columnName } from "./cells.js";

export type Row = string[];

export interface Table {
  /** Counted from 1, as people do. 0 in an empty tab. */
  headerRow: number;
  /** One for each column, all different. */
  headers: string[];
}

const HEADER_WITHIN = 10;

export const byHeaderSchema = annotated(z.record(z.string(), z.string()), { byColumn: true });

export const rowItemSchema = itemSchema.extend({
  id: idOf("row"),
  row: z.int().describe("its row number"),
  values: byHeaderSchema.describe("its cells, by column header"),
  meant: z.record(z.string(), z.json()).optional().describe("the dates and numbers that formatted cells stand for"),
});

export function filled(row: Row): number {
  return row.filter((cell) => cell.trim()).length;
}

function distinctHeaders(row: Row, width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, column) => {
    let name = oneLine(row[column] ?? "", 500) || `Column ${columnName(column)}`;
    while (taken.has(name.toLowerCase())) name = `${name} (${columnName(column)})`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** A title or note above the header fills one cell, or under half as many as the rows below it. */
export function tableOf(rows: Row[], headerRow?: number): Table {
  const top = rows.filter((row) => filled(row) > 0).slice(0, HEADER_WITHIN);
  const widest = Math.max(0, ...top.map(filled));
  const header = top.find((row) => filled(row) >= Math.max(Math.min(2, widest), widest / 2));
  const at = headerRow ?? (header ? rows.indexOf(header) + 1 : 0);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  return { headerRow: at, headers: distinctHeaders(rows[at - 1] ?? [], width) };
}

export function dataRows(rows: Row[], { headerRow }: Table): { row: number; cells: Row }[] {
  return rows
    .map((cells, index) => ({ row: index + 1, cells }))
    .filter(({ row, cells }) => row > headerRow && filled(cells) > 0);
}

export function byHeader({ headers }: Table, cells: Row): Record<string, string> {
  return Object.fromEntries(headers.map((header, column) => [header, cells[column] ?? ""]));
}

export function labelledCells({ headers }: Table, cells: Row): string[] {
  return cells.flatMap((cell, column) =>
    cell.trim() ? [`${headers[column] ?? `Column ${columnName(column)}`}: ${cell}`] : [],
  );
}

/** Its id comes from its content, so that sorting the sheet does not make every row look new. */
export function rowItem(table: Table, { row, cells }: { row: number; cells: Row }, tabUrl: string, twin = 0): Item {
  const hash = contentHash(cells);
  return {
    id: `${contentHash([tabUrl, hash])}-${twin}`,
    revision: hash,
    title: oneLine(
      cells
        .filter((cell) => cell.trim())
        .slice(0, 3)
        .join(" · "),
      120,
    ),
    text: labelledCells(table, cells).join("\n"),
    sender: "",
    list_id: null,
    url: `${tabUrl}&range=A${row}`,
    kind: "row",
    row,
    values: byHeader(table, cells),
  };
}
