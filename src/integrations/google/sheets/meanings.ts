/** A sheet shows 03.04.27 or 1.200,50 € and holds a date or a number. This finds what each cell stands for. */

import { DATES } from "../../../common/dates.js";
import { DAY, SECOND } from "../../../common/duration.js";
import { type Book, localeOf, readHeld, type Tab } from "./api.js";
import { type DateOrder, habitOf, monthIn } from "./date-order.js";
import type { Row, Table } from "./table.js";

/** A number, or a date in ISO form. Null where the cell means just what it shows. */
export type Meaning = number | string | null;
export type Meant = { meant?: Record<string, number | string> };

const SERIAL_ZERO = Date.UTC(1899, 11, 30);
const LAST_SERIAL = 2_958_465;
const PLAIN = /^(-?\d+|\d{4}-\d\d-\d\d)$/;
const SEPARATED = /^[$£€]?\s?(-?\d[\d.,'’\s]*\d)\s?[$£€]?$/;
const MAX_LENGTH = 40;

/** Undefined for a time of day or a length of time, which the sheet also holds as a number of days. */
function dateAt(serial: number, shown: string): string | undefined {
  if (serial < 1 || serial > LAST_SERIAL || /^\d+:[\d:.]+$/.test(shown)) return undefined;
  const wall = SERIAL_ZERO + Math.round((serial * DAY) / SECOND) * SECOND;
  return new Date(wall).toISOString().slice(0, wall % DAY === 0 ? 10 : 19);
}

/** Reads an amount that was pasted in as text, if it is written just as the locale writes numbers. */
function amountReader(locale: string): (text: string) => number | undefined {
  const parts = new Intl.NumberFormat(locale.replaceAll("_", "-")).formatToParts(1_234_567.5);
  const mark = (type: string): string => parts.find((part) => part.type === type)?.value ?? "";
  const group = /\s/.test(mark("group")) ? String.raw`\s` : mark("group").replace(/['’]/, "'’");
  const shape = new RegExp(String.raw`^(-?(?:\d+|[1-9]\d{0,2}(?:[${group}]\d{3})+))(?:[${mark("decimal")}](\d+))?$`);
  return (text) => {
    const [, whole, fraction = ""] = shape.exec(SEPARATED.exec(text)?.[1] ?? "") ?? [];
    const digits = whole?.replace(/[^\d-]/g, "");
    return digits && digits.length + fraction.length <= 15 ? Number(`${digits}.${fraction}0`) : undefined;
  };
}

function settleDates(grid: Row[], meanings: Meaning[][], column: number, order: DateOrder | undefined): void {
  const texts = grid.map((row, at) => ((meanings[at]?.[column] ?? null) === null ? (row[column] ?? "") : ""));
  const habit = texts.some((text) => /\d[/-]\d/.test(text)) ? habitOf(texts, order) : undefined;
  if (habit === undefined) return;
  for (const [at, text] of texts.entries()) {
    const readings = DATES.read(text);
    const [wall, row] = [readings?.[habit], meanings[at]];
    if (row && wall !== undefined && readings?.[0] !== readings?.[1])
      row[column] = dateAt((wall - SERIAL_ZERO) / DAY, "") ?? null;
  }
}

/** One row's meanings by column header, as an item holds them. */
export function meantIn({ headers }: Table, meanings: Meaning[] = []): Meant {
  const meant = meanings.flatMap((meaning, column) => (meaning === null ? [] : [[headers[column], meaning]]));
  return meant.length > 0 ? { meant: Object.fromEntries(meant) } : {};
}

function isOpen(cell: string): boolean {
  return cell.length <= MAX_LENGTH && /\d/.test(cell) && !PLAIN.test(cell);
}

type Held = { serials: unknown[][]; dated: unknown[][]; amountIn: ReturnType<typeof amountReader> | undefined };

function meaningsIn(grid: Row[], { serials, dated, amountIn }: Held, order: DateOrder | undefined): Meaning[][] {
  const meanings = grid.map((row, at): Meaning[] => {
    const [held = [], second = []] = [serials[at], dated[at]];
    // Rows that moved between the reads are taken as they were shown.
    if (
      [held, second].some((cells) =>
        cells.some((cell, column) => typeof cell === "string" && cell !== (row[column] ?? "")),
      )
    )
      return [];
    return row.map((shown, column) => {
      const cell = held[column];
      if (!isOpen(shown)) return null;
      if (typeof cell !== "number") return amountIn?.(shown) ?? monthIn(shown) ?? null;
      if (typeof second[column] === "string") return dateAt(cell, shown) ?? null;
      // People compare 40% with 40.
      return shown.includes("%") ? Number((cell * 100).toPrecision(15)) : cell;
    });
  });
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  for (let column = 0; column < width; column += 1) settleDates(grid, meanings, column, order);
  return meanings;
}

/** A grid for each tab, in three reads at most. */
export async function meaningsOf(
  book: Book,
  tabs: (Tab & { rows: Row[] })[],
  order?: DateOrder,
): Promise<Meaning[][][]> {
  const open = tabs.filter(({ rows }) => rows.some((row) => row.some(isOpen)));
  if (open.length === 0) return tabs.map(() => []);
  // A date is the one kind of cell that is a number in the first of these and text in the second.
  const serials = await readHeld(book, open, "SERIAL_NUMBER");
  const has = (fits: (cell: unknown) => boolean): boolean => serials.some((grid) => grid.some((row) => row.some(fits)));
  const dated = has((cell) => typeof cell === "number") ? await readHeld(book, open, "FORMATTED_STRING") : serials;
  const isPasted = (cell: unknown): boolean => typeof cell === "string" && isOpen(cell) && SEPARATED.test(cell);
  const amountIn = has(isPasted) ? amountReader(await localeOf(book)) : undefined;
  return tabs.map((tab) => {
    const at = open.indexOf(tab);
    return at < 0 ? [] : meaningsIn(tab.rows, { serials: serials[at] ?? [], dated: dated[at] ?? [], amountIn }, order);
  });
}
