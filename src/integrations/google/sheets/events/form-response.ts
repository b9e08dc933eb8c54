import { z } from "zod";
import { defineEventSource } from "../../../../workflow/catalog/event-source.js";
import type { Item } from "../../../../workflow/item.js";
import type { GoogleAccount } from "../../accounts.js";
import { spreadsheetFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import {
  type Book,
  chosenTab,
  describePlace,
  listTabs,
  openBook,
  placeInputs,
  type SheetRef,
  type Tab,
  tabUrl,
} from "../api.js";
import { columnsIn } from "../columns.js";
import { meantIn } from "../meanings.js";
import { rowMark } from "../own-writes.js";
import { rowRereading } from "../rereading.js";
import { changedColumns } from "../row-changes.js";
import { ROW, SHEET, sheetInputs } from "../row-kind.js";
import { changesBetween, lastAdded, type Snapshot, type TabChange, takeSnapshot } from "../snapshot.js";
import { byHeader, byHeaderSchema, type Row, rowItem, rowItemSchema, type Table } from "../table.js";

function responseTabs(tabs: Tab[]): Tab[] {
  const named = tabs.find(({ title }) => /^form responses/i.test(title));
  return named ? [named] : tabs.slice(0, 1);
}

async function snapshotOf(book: Book, place: SheetRef, earlier?: Tab): Promise<Snapshot> {
  const tabs = await listTabs(book);
  const tab = tabs.find(({ id }) => id === earlier?.id) ?? chosenTab(book, tabs, place);
  return takeSnapshot(book, tab ? [tab] : responseTabs(tabs));
}

function responseItem(name: string, url: string, table: Table, row: number, cells: Row): Item {
  const address = cells[table.headers.findIndex((header) => /^e-?mail( address)?$/i.test(header))];
  return {
    ...rowItem(table, { row, cells }, url, row),
    title: `New response in ${name}`,
    sender: address?.trim().toLowerCase() ?? "",
    kind: "form response",
    answers: byHeader(table, cells),
  };
}

function responseIn(book: Book, { tab, table, row, after, meanings }: TabChange): Item {
  return {
    ...responseItem(book.file.name ?? "", tabUrl(book, tab), table, row, after),
    ...meantIn(table, meanings?.after),
  };
}

/** The first cell is the time. A like row with another time is another response, unless only the time's format changed. */
function isResponse(change: TabChange): boolean {
  if (change.row <= change.table.headerRow || change.type === "removed") return false;
  const columns = changedColumns(change);
  return change.type === "added" || (columns[0] === 0 && columns.length > 1);
}

export const formResponse = defineEventSource({
  name: "sheets.form_response",
  description: "A form adds a row to its sheet of up to 250,000 cells. Each new row is one event.",
  wording: {
    unless: "webhook|json, response|submission deadline|due",
    gives: {
      ...ROW,
      noun: "form response",
      plural: "form responses",
      line: "{{title}}\n{{text}}\n{{link}}",
      fields: {
        ...ROW.fields,
        title: { type: "text" },
        respondent: { type: "who", paths: ["sender"], called: "respondent|submitter" },
      },
    },
    said: "[google] form|survey response|submission|entry|answer, response|submission, fill~|submit~|complete~|answer~ [in|out] ... ?(form|survey), ?(form|survey)",
    standsAlone: true,
    implies: `[google] form|survey|${SHEET}, fill~|submit~|complete~`,
    inputs: sheetInputs("Which sheet collects the form's responses?", `([form] ${SHEET}, form|survey)`),
    example: "When a form response is added to the Leads sheet, post the name and company in #sales",
  },
  input: z.object({
    spreadsheet: placeInputs.spreadsheet.describe("the Google Sheet that collects the form's responses"),
    tab: placeInputs.tab.describe("the tab, if not the one in the link, Form Responses or else the first"),
  }),
  output: rowItemSchema.extend({ answers: byHeaderSchema.describe("by question") }),
  scopes: [SCOPES.readSheets, SCOPES.listDrive],
  finds: { spreadsheet: spreadsheetFinder },
  columns: columnsIn(responseTabs),
  gives: "response",
  rereads: { ...rowRereading, fields: ["text", "url", "row", "values", "meant", "answers"] },
  preview: (shown) => `Whenever a form response arrives in ${describePlace(shown)}`,
  example: responseItem(
    "Feedback",
    "https://docs.example.com/spreadsheets/d/example#gid=0",
    { headerRow: 1, headers: ["Timestamp", "Email Address", "How was it?"] },
    2,
    ["3/2/2026 9:00:00", "pat@example.com", "Very useful"],
  ),
  async poll(place, account: GoogleAccount, watch, stored) {
    const before = stored as Snapshot | undefined;
    const book = await openBook(account, watch);
    if (before && before.version === book.file.version) return { events: [], cursor: before };
    const cursor = await snapshotOf(book, place, before?.tabs[0]);
    const responses = (before ? changesBetween(before, cursor) : []).filter(isResponse);
    const events = responses.map((response) => {
      const item = responseIn(book, response);
      return { key: `${item.id}/${cursor.version}`, item, mark: rowMark(book.id, response.after) };
    });
    return { events, cursor };
  },
  async sample(place, account, watch) {
    const book = await openBook(account, watch);
    const [last] = (await snapshotOf(book, place)).tabs.map(lastAdded);
    return last && responseIn(book, last);
  },
});
