import { asText, isObject } from "../../../common/json.js";
import type { Rereading } from "../../../workflow/catalog/rereading.js";
import type { Item } from "../../../workflow/item.js";
import type { GoogleAccount } from "../accounts.js";
import { type RowItem, rowsOf } from "./rows.js";

const GONE = "its row has been deleted, or changed too much to be sure which it is";

/** The share of a row's filled cells that another has too. Nothing, unless the first of them is among those. */
function likeness(earlier: RowItem, { values }: RowItem, headers: string[]): number {
  const filled = headers.filter((header) => earlier.values[header]?.trim());
  const same = filled.filter((header) => values[header] === earlier.values[header]);
  return same.length > 0 && same[0] === filled[0] ? same.length / filled.length : 0;
}

/** A row has no id of its own, and sorting moves it. So it is known by its cells, and a doubt matches nothing. */
function successor(earlier: RowItem, now: RowItem[], headers: string[], listed?: Item[]): RowItem | undefined {
  const unchanged = now.find(({ id }) => id === earlier.id);
  if (unchanged) return unchanged;
  const [known, present] = [new Set(listed?.map(({ id }) => id)), new Set(now.map(({ id }) => id))];
  const score = (row: RowItem): number => likeness(earlier, row, headers);
  const alike = now.filter((row) => !known.has(row.id) && score(row) >= 0.5);
  const top = Math.max(...alike.map(score));
  const best = alike.filter((row) => score(row) === top);
  const match = best.length === 1 ? best[0] : best.find(({ row }) => row === earlier.row);
  if (!match || top === 1) return match;
  // With no record of the other rows, any that is much like it may have been there all along.
  if (!listed) return alike.length === 1 ? match : undefined;
  const rivals = (listed as RowItem[]).filter(({ id }) => id !== earlier.id && !present.has(id));
  const isClaimed = (rival: RowItem): boolean =>
    likeness(rival, match, headers) > top || (likeness(rival, match, headers) === top && match.row !== earlier.row);
  return rivals.some(isClaimed) ? undefined : match;
}

export const rowRereading: Rereading<GoogleAccount> = {
  fields: ["title", "text", "url", "row", "values", "meant"],
  narrows: () => false,
  async read(earlier, params, account, look) {
    if (!isObject(earlier.values)) return { unmet: [] };
    // The row's link names its tab, also after a rename.
    const link = asText(earlier.url).replace(/&range=.*/, "");
    const place = { ...params, spreadsheet: link, tab: undefined };
    const { items, headers } = await look.shared(link, () => rowsOf(account, look, place));
    const row = successor(earlier as RowItem, items, headers, look.listed);
    return row ? { item: { meant: {}, ...row, answers: row.values }, unmet: [] } : { unmet: [GONE] };
  },
};
