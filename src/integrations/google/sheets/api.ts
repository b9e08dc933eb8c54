import type { sheets_v4 } from "googleapis/build/src/apis/sheets/index.js";
import { z } from "zod";
import { ActionError } from "../../../common/errors.js";
import { listOf, quote } from "../../../common/words.js";
import type { Call } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { type DriveFile, driveOf, probeDrive } from "../drive/api.js";
import { presentFile } from "../drive/changes.js";
import { nameOrLink } from "../drive/file-item.js";
import type { GoogleApi, RequestOptions } from "../session.js";
import type { Row } from "./table.js";

/** Google gives one person 60 reads and 60 writes a minute. */
const QUOTAS = {
  read: { title: "Google Sheets", unitsPerMinute: 57 },
  write: { title: "Google Sheets", unitsPerMinute: 57 },
} satisfies Record<string, GoogleApi>;
const MAX_REPLY_BYTES = 16 * 2 ** 20;

export type Tab = { id: number; title: string };
export type SheetRef = { spreadsheet: string; tab?: string | undefined };
export type Context = Pick<Call, "found" | "signal">;

export interface Book {
  id: string;
  file: DriveFile;
  ask<Data>(
    quota: keyof typeof QUOTAS,
    send: (api: sheets_v4.Resource$Spreadsheets, options: RequestOptions) => Promise<{ data: Data }>,
  ): Promise<Data>;
}

export const placeInputs = {
  spreadsheet: nameOrLink.describe("the Google Sheet"),
  tab: z.coerce.string().trim().max(100).optional().describe("the tab, if not the one in the link or else the first"),
};

export function describePlace({ spreadsheet, tab }: Partial<Record<keyof SheetRef, string>>): string {
  return tab ? `the ${tab} tab of ${spreadsheet}` : `the sheet ${spreadsheet}`;
}

export async function openBook(account: GoogleAccount, { found, signal }: Context): Promise<Book> {
  const match = found("spreadsheet");
  return {
    id: match.id,
    file: await presentFile(driveOf(account, signal), match),
    async ask(quota, send) {
      const { sheets } = await import("googleapis/build/src/apis/sheets/index.js");
      return account.session.request(QUOTAS[quota], 1, signal, (options) => send(sheets("v4").spreadsheets, options));
    },
  };
}

export async function listTabs({ id, ask }: Book): Promise<Tab[]> {
  const params = { spreadsheetId: id, fields: "sheets(properties(sheetId,title,sheetType))" };
  const { sheets = [] } = await ask("read", (api, options) => api.get(params, options));
  return sheets.flatMap(({ properties: tab }) =>
    tab?.sheetType === "GRID" ? [{ id: tab.sheetId ?? 0, title: tab.title ?? "" }] : [],
  );
}

/** The tab that was named or linked to. Undefined when the person chose none. */
export function chosenTab(book: Book, tabs: Tab[], { spreadsheet, tab }: SheetRef): Tab | undefined {
  const gid = /[#?&]gid=(\d+)/.exec(spreadsheet)?.[1];
  if (!tab && !gid) return undefined;
  const chosen = tabs.find(({ id, title }) =>
    tab ? title.trim().toLowerCase() === tab.toLowerCase() : id === Number(gid),
  );
  if (chosen) return chosen;
  const missing = tab ? `has no tab ${quote(tab)}` : "no longer has the tab in that link";
  const titles = listOf(
    tabs.slice(0, 20).map(({ title }) => title),
    "or",
  );
  throw new ActionError("resource_gone", `${quote(book.file.name ?? "")} ${missing}. Choose ${titles}.`);
}

export async function openTab(
  account: GoogleAccount,
  context: Context,
  place: SheetRef,
): Promise<{ book: Book; tab: Tab }> {
  const book = await openBook(account, context);
  const tabs = await listTabs(book);
  const tab = chosenTab(book, tabs, place) ?? tabs[0];
  if (!tab) throw new ActionError("refused", `${quote(book.file.name ?? "")} has no tab with cells.`);
  return { book, tab };
}

export function rangeIn({ title }: Tab, cells?: string): string {
  return `'${title.replaceAll("'", "''")}'${cells ? `!${cells}` : ""}`;
}

export function tabUrl({ file }: Book, tab: Tab): string {
  return `${file.webViewLink}#gid=${tab.id}`;
}

export async function readTabs(
  { id, ask }: Book,
  tabs: Tab[],
  as: "FORMATTED_VALUE" | "FORMULA" = "FORMATTED_VALUE",
): Promise<Row[][]> {
  const params = { spreadsheetId: id, ranges: tabs.map((tab) => rangeIn(tab)), valueRenderOption: as };
  const { valueRanges = [] } = await ask("read", (api, options) =>
    api.values.batchGet(params, { ...options, maxContentLength: MAX_REPLY_BYTES }),
  );
  return valueRanges.map(({ values }) => (values ?? []).map((row) => row.map(String)));
}

/** What the cells hold, whatever their format. */
export async function readHeld(
  { id, ask }: Book,
  tabs: Tab[],
  dateTimeRenderOption: "SERIAL_NUMBER" | "FORMATTED_STRING",
): Promise<unknown[][][]> {
  const params = {
    spreadsheetId: id,
    ranges: tabs.map((tab) => rangeIn(tab)),
    valueRenderOption: "UNFORMATTED_VALUE",
    dateTimeRenderOption,
  };
  const { valueRanges = [] } = await ask("read", (api, options) =>
    api.values.batchGet(params, { ...options, maxContentLength: MAX_REPLY_BYTES }),
  );
  return valueRanges.map(({ values }) => values ?? []);
}

export async function localeOf({ id, ask }: Book): Promise<string> {
  const params = { spreadsheetId: id, fields: "properties(locale)" };
  const { properties } = await ask("read", (api, options) => api.get(params, options));
  return properties?.locale ?? "en_US";
}

/** Sheets has nothing to list, so it is asked for a spreadsheet that does not exist. */
export async function probeSheets(account: GoogleAccount): Promise<void> {
  await probeDrive(account);
  await account.session.probe(QUOTAS.read.title, async () => {
    const { sheets } = await import("googleapis/build/src/apis/sheets/index.js");
    return account.session.request(QUOTAS.read, 1, undefined, (options) =>
      sheets("v4").spreadsheets.get({ spreadsheetId: "none" }, options),
    );
  });
}
