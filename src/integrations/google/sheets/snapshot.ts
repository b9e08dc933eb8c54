import { ActionError } from "../../../common/errors.js";
import { count, quote } from "../../../common/words.js";
import { type Book, readTabs, type Tab } from "./api.js";
import { type Meaning, meaningsOf } from "./meanings.js";
import { type RowChange, rowChanges } from "./row-changes.js";
import { dataRows, type Row, type Table, tableOf } from "./table.js";

const MAX_CELLS = 250_000;
const MAX_TABS = 50;

/** The meanings are kept, since the sheet cannot be asked about a cell that has gone. */
export type TabSnapshot = Tab & { rows: Row[]; meanings?: Meaning[][] | undefined };
export type Snapshot = { version: string; tabs: TabSnapshot[] };
export type TabChange = RowChange & { tab: Tab; table: Table; meanings?: Record<"before" | "after", Meaning[]> };

export async function takeSnapshot(book: Book, tabs: Tab[]): Promise<Snapshot> {
  const tooLarge = (limit: string): ActionError =>
    new ActionError(
      "refused",
      `${quote(book.file.name ?? "")} has over ${limit}, too many to watch. Choose one smaller tab.`,
    );
  if (tabs.length > MAX_TABS) throw tooLarge(count(MAX_TABS, "tab"));
  const grids = await readTabs(book, tabs);
  if (grids.flat().reduce((sum, row) => sum + row.length, 0) > MAX_CELLS) throw tooLarge(count(MAX_CELLS, "cell"));
  const shown = tabs.map((tab, index) => ({ ...tab, rows: grids[index] ?? [] }));
  const meanings = await meaningsOf(book, shown);
  return { version: book.file.version ?? "", tabs: shown.map((tab, index) => ({ ...tab, meanings: meanings[index] })) };
}

/** Puts old cells where their columns now stand, so that an inserted or moved column does not change every row. */
function realigned<Cell>(grid: Cell[][], blank: Cell, old: Row[], table: Table): Cell[][] {
  const earlier = tableOf(old);
  const places = new Map(table.headers.map((header, column) => [header, column]));
  const labels = old[earlier.headerRow - 1] ?? [];
  const moved = earlier.headers.some((header, column) => labels[column] && (places.get(header) ?? column) !== column);
  if (!moved) return grid;
  const sources = new Map(earlier.headers.map((header, column) => [header, column]));
  const kept = earlier.headers.flatMap((header, column) => (places.has(header) ? [] : [column]));
  // A deleted column goes to the far right, where its cells show as emptied.
  const order = [...table.headers.map((header) => sources.get(header) ?? -1), ...kept];
  return grid.map((row, index) => (index + 1 < earlier.headerRow ? row : order.map((column) => row[column] ?? blank)));
}

export function changesBetween(before: Snapshot, after: Snapshot): TabChange[] {
  const deleted = before.tabs.filter(({ id }) => !after.tabs.some((tab) => tab.id === id));
  return [...after.tabs, ...deleted.map((tab) => ({ ...tab, rows: [] }))].flatMap(({ rows, meanings = [], ...tab }) => {
    const { rows: old = [], meanings: held = [] } = before.tabs.find(({ id }) => id === tab.id) ?? {};
    const table = tableOf(rows.length > 0 ? rows : old);
    const earlier = realigned(held, null, old, table);
    return rowChanges(realigned(old, "", old, table), rows).map((change) => {
      const { row, oldRow = 0, type } = change;
      const present = type === "removed" ? undefined : meanings[row - 1];
      return { ...change, tab, table, meanings: { before: earlier[oldRow - 1] ?? [], after: present ?? [] } };
    });
  });
}

/** The last row of a tab, as if it had just been added. */
export function lastAdded({ rows, meanings, ...tab }: TabSnapshot): TabChange | undefined {
  const table = tableOf(rows);
  const last = dataRows(rows, table).at(-1);
  if (!last) return undefined;
  const { row, cells } = last;
  return {
    type: "added",
    row,
    before: [],
    after: cells,
    tab,
    table,
    meanings: { before: [], after: meanings?.[row - 1] ?? [] },
  };
}
