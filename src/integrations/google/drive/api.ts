import type { drive_v3 } from "googleapis/build/src/apis/drive/index.js";
import type { GoogleAccount } from "../accounts.js";
import type { GoogleApi, RequestOptions } from "../session.js";

export type DriveFile = drive_v3.Schema$File;
export type Drive = <Data>(
  send: (api: drive_v3.Drive, options: RequestOptions) => Promise<{ data: Data }>,
) => Promise<Data>;

const DRIVE: GoogleApi = { title: "Google Drive", unitsPerMinute: 6000 };

export const PAGE_SIZE = 1000;
/** Without these, Drive quietly leaves out whatever is in a shared drive. */
export const ALL_DRIVES = { supportsAllDrives: true, includeItemsFromAllDrives: true };
export const FILE_FIELDS =
  "id,driveId,name,mimeType,parents,trashed,webViewLink,createdTime,modifiedTime,version,lastModifyingUser(displayName,emailAddress,me)";

export const TYPES = {
  folder: "application/vnd.google-apps.folder",
  document: "application/vnd.google-apps.document",
  spreadsheet: "application/vnd.google-apps.spreadsheet",
  presentation: "application/vnd.google-apps.presentation",
  pdf: "application/pdf",
} as const;

export function driveOf({ session }: GoogleAccount, signal?: AbortSignal): Drive {
  return async (send) => {
    const { drive } = await import("googleapis/build/src/apis/drive/index.js");
    return session.request(DRIVE, 1, signal, (options) => send(drive("v3"), options));
  };
}

/** Text as a value in a Drive query. */
export function literal(text: string): string {
  return `'${text.replace(/['\\]/g, "\\$&")}'`;
}

export function getFile(drive: Drive, fileId: string): Promise<DriveFile> {
  return drive((api, options) => api.files.get({ fileId, fields: FILE_FIELDS, supportsAllDrives: true }, options));
}

/** The files outside the bin that meet every term, last changed first. A page may be short, or empty. */
export async function listFiles(
  drive: Drive,
  terms: string[],
  limit: number,
): Promise<{ files: DriveFile[]; more: boolean }> {
  const query = {
    ...ALL_DRIVES,
    q: [...terms, "trashed = false"].join(" and "),
    corpora: "allDrives",
    // Drive refuses to sort a search of contents.
    ...(!terms.some((term) => term.startsWith("fullText")) && { orderBy: "modifiedTime desc" }),
    pageSize: Math.min(limit + 1, PAGE_SIZE),
    fields: `nextPageToken,files(${FILE_FIELDS})`,
  };
  const files: DriveFile[] = [];
  let pageToken: string | null | undefined;
  do {
    const params = { ...query, ...(pageToken && { pageToken }) };
    const page = await drive((api, options) => api.files.list(params, options));
    files.push(...(page.files ?? []));
    pageToken = page.nextPageToken;
  } while (pageToken && files.length <= limit);
  return { files: files.slice(0, limit), more: files.length > limit };
}

/** What a write reports as `produced`, and an event as its `mark`. */
export function fileMark(id: unknown): string {
  return `drive:${id}`;
}

export function probeDrive(account: GoogleAccount): Promise<void> {
  return account.session.probe(DRIVE.title, () => getFile(driveOf(account), "root"));
}
