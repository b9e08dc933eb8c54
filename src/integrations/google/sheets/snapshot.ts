import { ActionError } from "../../../common/errors.js";
import { count, quote } from "../../../common/words.js";
import { type Book, readTabs, type Tab } from "./api.js";
import { type Meaning, type Meant, meaningsOf, meantIn } from "./meanings.js";
import { type RowChange, rowChanges } from "./row-changes.js";
import { type Row, type Table, tableOf } from "./table.js";

const MAX_CELLS = 250_000;
const MAX_TABS = 50;

export type TabSnapshot = Tab & { rows: Row[] };
export type Snapshot = { version: string; tabs: TabSnapshot[] };
export type TabChange = RowChange & Meant & { tab: Tab; table: Table };

export async function takeSnapshot(book: Book, tabs: Tab[]): Promise<Snapshot> {
  const tooLarge = (limit: string): ActionError =>
    new ActionError(
      "refused",
      `${quote(book.file.name ?? "")} has over ${limit}, too many to watch. Choose one smaller tab.`,
    );
  if (tabs.length > MAX_TABS) throw tooLarge(count(MAX_TABS, "tab"));
  const grids = await readTabs(book, tabs);
  if (grids.flat().reduce((sum, row) => sum + row.length, 0) > MAX_CELLS) throw tooLarge(count(MAX_CELLS, "cell"));
  return { version: book.file.version ?? "", tabs: tabs.map((tab, index) => ({ ...tab, rows: grids[index] ?? [] })) };
}

/** Puts old cells where their columns now stand, so that an inserted or moved column does not change every row. */
function realigned(old: Row[], table: Table): Row[] {
  const earlier = tableOf(old);
  const places = new Map(table.headers.map((header, column) => [header, column]));
  const labels = old[earlier.headerRow - 1] ?? [];
  const moved = earlier.headers.some((header, column) => labels[column] && (places.get(header) ?? column) !== column);
  if (!moved) return old;
  const sources = new Map(earlier.headers.map((header, column) => [header, column]));
  const kept = earlier.headers.flatMap((header, column) => (places.has(header) ? [] : [column]));
  // A deleted column goes to the far right, where its cells show as emptied.
  const order = [...table.headers.map((header) => sources.get(header) ?? -1), ...kept];
  return old.map((row, index) => (index + 1 < earlier.headerRow ? row : order.map((column) => row[column] ?? "")));
}

/** Adds what the formatted cells of each new or changed row stand for. */
export async function withMeanings(book: Book, { tabs }: Snapshot, changes: TabChange[]): Promise<TabChange[]> {
  const touched = new Set(changes.filter(({ type }) => type !== "removed").map(({ tab }) => tab.id));
  const meanings = new Map<number, Meaning[][]>();
  for (const tab of tabs) if (touched.has(tab.id)) meanings.set(tab.id, await meaningsOf(book, tab, tab.rows));
  return changes.map((change) => {
    const { type, table, tab, row } = change;
    return type === "removed" ? change : { ...change, ...meantIn(table, meanings.get(tab.id)?.[row - 1]) };
  });
}

export function changesBetween(before: Snapshot, after: Snapshot): TabChange[] {
  const deleted = before.tabs.filter(({ id }) => !after.tabs.some((tab) => tab.id === id));
  return [...after.tabs, ...deleted.map((tab) => ({ ...tab, rows: [] }))].flatMap(({ rows, ...tab }) => {
    const old = before.tabs.find(({ id }) => id === tab.id)?.rows ?? [];
    const table = tableOf(rows.length > 0 ? rows : old);
    return rowChanges(realigned(old, table), rows).map((change) => ({ ...change, tab, table }));
  });
}
