/** A mark is enough to know an entry again after it is edited or moved, and holds none of its words. */

import { asText, contentHash, isObject, type Json, type JsonObject } from "../../common/json.js";
import { toItem } from "../../workflow/item.js";
import { meaningIn } from "./entries.js";

const MAX_COLUMNS = 20;
const SERIAL_HEADER = /(\b(id|no|nr|number|ref|reference)\.?|#)$/i;
const SERIAL = /^([A-Z]{1,5}[-#/]?|#)\d[\d/-]*$/;
const [IS_SERIAL, IS_WORDS, IS_FIGURE] = ["S", "W", "F"];

function cellsOf(entry: Json): JsonObject | undefined {
  return isObject(entry) && isObject(entry.values) ? entry.values : undefined;
}

/** Known columns keep their places, so that inserting one changes no mark. */
export function columnsOf(entries: Json[], known: string[]): string[] {
  return [...new Set([...known, ...Object.keys(cellsOf(entries[0] ?? null) ?? {})])].slice(0, MAX_COLUMNS);
}

function cellMark(header: string, text: string): string {
  if (!text) return "";
  const isSerial = SERIAL_HEADER.test(header) || SERIAL.test(text);
  return (/\d/.test(text) ? (isSerial ? IS_SERIAL : IS_FIGURE) : IS_WORDS) + contentHash(text).slice(0, 4);
}

/** A row is named by its first cell, so that neither sorting nor a new note makes it another. */
export function markOf(entry: Json, by: string[], columns: string[]): string {
  const cells = cellsOf(entry);
  const first = cells ? (Object.values(cells)[0] ?? null) : toItem(entry).id;
  const name = contentHash([first, ...by.map((path) => meaningIn(entry, path))]);
  return `${name}-${columns.map((header) => cellMark(header, asText(cells?.[header] ?? "").trim())).join(".")}`;
}

function nameIn(mark: string): string {
  return mark.slice(0, mark.lastIndexOf("-"));
}

/** Another serial number makes it another row, and so does typing over half of it. Figures alone may be formulas. */
function isReplaced(was: string, now: string): boolean {
  const [old = [], cells = []] = [was, now].map((mark) => mark.slice(nameIn(mark).length + 1).split("."));
  const filled = old.filter((cell, at) => cell && cells[at]);
  const overwritten = old.filter((cell, at) => cell && cells[at] && cell !== cells[at]);
  const includes = (kind: string): boolean => overwritten.some((cell) => cell.startsWith(kind));
  return includes(IS_SERIAL) || (includes(IS_WORDS) && overwritten.length >= Math.max(2, filled.length / 2));
}

/** The places of the marks that no earlier one accounts for. Among rows of one name, the unchanged ones are paired first. */
export function newAmong(latest: string[], before: string[]): Set<number> {
  const unpaired = new Map<string, string[]>(before.map((mark) => [nameIn(mark), []]));
  for (const mark of before) unpaired.get(nameIn(mark))?.push(mark);
  const fresh = new Set(latest.keys());
  const pair = (isSame: (was: string, now: string) => boolean): void => {
    for (const at of fresh) {
      const now = latest[at] ?? "";
      const namesakes = unpaired.get(nameIn(now)) ?? [];
      const place = namesakes.findIndex((was) => isSame(was, now));
      if (place < 0) continue;
      namesakes.splice(place, 1);
      fresh.delete(at);
    }
  };
  pair((was, now) => was === now);
  pair((was, now) => !isReplaced(was, now));
  return fresh;
}
