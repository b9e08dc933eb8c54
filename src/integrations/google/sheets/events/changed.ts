import { z } from "zod";
import type { SourceEvent, Watch } from "../../../../workflow/catalog/event-source.js";
import { defineEventSource } from "../../../../workflow/catalog/event-source.js";
import type { GoogleAccount } from "../../accounts.js";
import { EXAMPLE_FILE } from "../../drive/changes.js";
import { EDITED } from "../../drive/file-kind.js";
import { spreadsheetFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import { type Book, chosenTab, describePlace, listTabs, openBook, openTab, placeInputs } from "../api.js";
import { madeByErrand } from "../authorship.js";
import { changeItem, changeItemSchema, inParts } from "../change-item.js";
import { columnsIn } from "../columns.js";
import { type Write, writesTo } from "../own-writes.js";
import { rowRereading } from "../rereading.js";
import { ROW, SHEET, SHEET_CHANGE, sheetInputs } from "../row-kind.js";
import { changesBetween, lastAdded, type Snapshot, type TabChange, takeSnapshot } from "../snapshot.js";

/** `noted` holds the keys of the writes that the snapshot already shows. */
type Cursor = Snapshot & { noted: string[] };

const EXAMPLE: TabChange = {
  type: "changed",
  row: 4,
  before: ["Venue", "Open"],
  after: ["Venue", "Booked"],
  tab: { id: 0, title: "Tasks" },
  table: { headerRow: 1, headers: ["Task", "Status"] },
};

async function eventsFor(
  book: Book,
  before: Snapshot,
  after: Snapshot,
  writes: Write[],
  watch: Watch,
): Promise<SourceEvent[]> {
  const changes = changesBetween(before, after);
  const written = await madeByErrand(book, after.tabs, changes, writes);
  const others = changes.filter((change) => !written.has(change));
  if (others.length === 0) return [];
  return inParts(others, watch.reads ?? (() => true)).map((part) => {
    const item = changeItem(book.file, part, after.tabs.length > 1);
    return { key: item.id, item };
  });
}

const WATCHED = sheetInputs("Which spreadsheet should I watch?");

export const changed = defineEventSource({
  name: "sheets.changed",
  description: "Rows are added, changed or removed, in up to 50 tabs and 250,000 cells. Sorting is not a change.",
  wording: [
    {
      gives: SHEET_CHANGE,
      implies: `${EDITED}|make~|${SHEET}|row|cell|value|data|activity, mess~ with`,
      inputs: WATCHED,
      example: "Tell me when the Budget spreadsheet changes",
    },
    {
      alias: "sheets.row_added",
      gives: ROW,
      said: "new|add~|append~|insert~|enter~|log~|appear~|land~|create~, show~ up, come~ in|into, go~ on|into, fill~ in|out",
      entries: "added",
      implies: SHEET,
      inputs: WATCHED,
      example: "When a row with Amount over 500 is added to the Expenses sheet, tell @Kim",
    },
    {
      // A new row can be past a limit just as an edited one can.
      alias: "sheets.row_added_or_changed",
      gives: ROW,
      said: "?(drop~|fall~|dip~|sink~|exceed~|rise~|climb~, (pass~|hit~|reach~|cross~|top~|over|under|above|below, get~ to, more|less|fewer than) <number>, run~|get~|is|are low, is|are|go~|get~ (over|under|above|below|past|more|less|greater|higher|lower, <number> or))",
      unless: `${EDITED}|become~|marked, set|move~|flip~|switch~|go~|turn~ to`,
      entries: "added_or_changed",
      implies: SHEET,
      inputs: WATCHED,
    },
    {
      alias: "sheets.row_changed",
      gives: ROW,
      said: `?(${EDITED}|set|move~|flip~|switch~|go~|turn~ to, become~|marked|drop~|fall~|exceed~|rise~|go~, where|whose, is|are (over|under|above|below|more|less|greater|higher|lower, <number> or))`,
      entries: "changed",
      implies: `${EDITED}|${SHEET}`,
      inputs: WATCHED,
    },
  ],
  input: z.object({
    ...placeInputs,
    tab: placeInputs.tab.describe("the tab, if not the one in the link or else all of them"),
  }),
  output: changeItemSchema,
  scopes: [SCOPES.readSheets, SCOPES.listDrive],
  finds: { spreadsheet: spreadsheetFinder },
  columns: columnsIn((tabs) => tabs),
  gives: "change",
  givesOnce: true,
  rereads: { ...rowRereading, entries: ["added", "changed"] },
  preview: (shown) => `Whenever rows change in ${describePlace(shown)}`,
  example: changeItem({ ...EXAMPLE_FILE, name: "Offsite plan", version: "1" }, [EXAMPLE], false),
  async poll(place, account: GoogleAccount, watch, stored) {
    const cursor = stored as Cursor | undefined;
    const book = await openBook(account, watch);
    if (cursor && cursor.version === book.file.version && cursor.tabs.every(({ meanings }) => meanings))
      return { events: [], cursor };
    const known = await writesTo(watch, book.id);
    const noted = known.map(({ key }) => key);
    const tabs = await listTabs(book);
    // A named tab is followed through a rename.
    const followed = place.tab ? tabs.find(({ id }) => id === cursor?.tabs[0]?.id) : undefined;
    const tab = followed ?? chosenTab(book, tabs, place);
    const snapshot = await takeSnapshot(book, tab ? [tab] : tabs);
    const passed = new Set(cursor?.noted);
    const writes = known.filter(({ key }) => !passed.has(key));
    return {
      events: cursor ? await eventsFor(book, cursor, snapshot, writes, watch) : [],
      cursor: { ...snapshot, noted },
    };
  },
  async sample(place, account, watch) {
    const { book, tab } = await openTab(account, watch, place);
    const [last] = (await takeSnapshot(book, [tab])).tabs.map(lastAdded);
    return last && changeItem(book.file, [last], false);
  },
});
