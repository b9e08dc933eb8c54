import { ActionError } from "../../../common/errors.js";
import { keyAmong } from "../../../common/keys.js";
import { listOf, quote } from "../../../common/words.js";
import type { Item } from "../../../workflow/item.js";
import type { GoogleAccount } from "../accounts.js";
import { type Context, openTab, readTabs, type SheetRef, tabUrl } from "./api.js";
import type { DateOrder } from "./date-order.js";
import { meaningsOf, meantIn } from "./meanings.js";
import { dataRows, rowItem, tableOf } from "./table.js";

export type RowItem = Item & { row: number; values: Record<string, string>; meant?: Record<string, number | string> };

export interface Rows {
  headers: string[];
  items: RowItem[];
  more: boolean;
  url: string;
}

/** The rows of a tab as they are shown, each with what its dates and numbers stand for. */
export async function rowsOf(
  account: GoogleAccount,
  context: Context,
  place: SheetRef & { header_row?: number | undefined; date_order?: DateOrder | undefined },
  most = Infinity,
): Promise<Rows> {
  const { book, tab } = await openTab(account, context, place);
  const [grid = []] = await readTabs(book, [tab]);
  const [meanings = []] = await meaningsOf(book, [{ ...tab, rows: grid }], place.date_order);
  const table = tableOf(grid, place.header_row);
  const rows = dataRows(grid, table);
  const url = tabUrl(book, tab);
  const twins = new Map<string, number>();
  const items = rows.slice(0, most).map((entry) => {
    const content = JSON.stringify(entry.cells);
    const twin = twins.get(content) ?? 0;
    twins.set(content, twin + 1);
    return { ...rowItem(table, entry, url, twin), ...meantIn(table, meanings[entry.row - 1]) };
  });
  return { headers: table.headers, items: items as RowItem[], more: rows.length > items.length, url };
}

export function headerCalled(name: string, headers: string[]): string {
  const header = keyAmong(headers, name);
  if (header !== undefined) return header;
  throw new ActionError(
    "refused",
    `The sheet has no column ${quote(name)}. Its columns are ${listOf(headers.slice(0, 30))}.`,
  );
}

export function cellIn({ values, meant }: RowItem, header: string): number | string {
  return meant?.[header] ?? values[header]?.trim() ?? "";
}

const MAX_NAMED = 5;

/** Names the cells that were left out, with how to mend them. */
export function describeUnread(cells: { item: RowItem; header: string }[], fix: string): string[] {
  if (cells.length === 0) return [];
  const named = cells
    .slice(0, MAX_NAMED)
    .map(({ item, header }) => `${quote(item.values[header] ?? "", 40)} (${header}, row ${item.row})`);
  const rest = cells.length > MAX_NAMED ? [`${cells.length - MAX_NAMED} more`] : [];
  return [`I can't read ${listOf([...named, ...rest])}, so I left that out. ${fix}`];
}
