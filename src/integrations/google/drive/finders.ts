import { ActionError } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import type { Actor, Finder, Match } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { unlessGone } from "../errors.js";
import { type Drive, type DriveFile, driveOf, getFile, listFiles, literal, TYPES } from "./api.js";
import { createOnce } from "./upload.js";

const MAX_MATCHES = 25;
const MAX_PATH_DEPTH = 12;
const ID = /^[\w-]{19,100}$/;
const MY_DRIVE = /^(my drive|root)$/i;
/** "Drive/Duty" starts at the top too, unless a folder has that name. */
const DRIVE = /^(google |g)?drive$/i;

/** Only a link's shape is read. It is never fetched, so its host does not matter. */
function idInLink(text: string): string | undefined {
  if (!/^<?(https?:\/\/|[\w.-]+\.google\.com\/)/i.test(text)) return undefined;
  return /(?:\/d\/|\/folders\/|[?&]id=)([\w-]{10,100})/.exec(text)?.[1];
}

async function named(drive: Drive, name: string, terms: string[]): Promise<DriveFile[]> {
  const { files, more } = await listFiles(drive, [`name = ${literal(name)}`, ...terms], MAX_MATCHES);
  if (more)
    throw new ActionError(
      "refused",
      `Over ${MAX_MATCHES} things in Drive are called ${quote(name)}. Paste a link instead.`,
    );
  if (files.length > 0) return files;
  // `contains` is documented to ignore letter case, and `=` is not.
  const alike = await listFiles(drive, [`name contains ${literal(name)}`, ...terms], 500);
  return alike.files.filter((file) => file.name?.trim().toLowerCase() === name.toLowerCase()).slice(0, MAX_MATCHES);
}

async function atPath(drive: Drive, path: string[], terms: string[]): Promise<DriveFile[]> {
  const name = path.at(-1) ?? "";
  if (path.length === 1) {
    const found = MY_DRIVE.test(name) ? [] : await named(drive, name, terms);
    return found.length === 0 && (MY_DRIVE.test(name) || DRIVE.test(name)) ? [await getFile(drive, "root")] : found;
  }
  const parents = await atPath(drive, path.slice(0, -1), [`mimeType = ${literal(TYPES.folder)}`]);
  if (parents.length === 0) return [];
  return named(drive, name, [...terms, `(${parents.map(({ id }) => `${literal(id ?? "")} in parents`).join(" or ")})`]);
}

async function candidates(drive: Drive, text: string, terms: string[]): Promise<DriveFile[]> {
  const linked = idInLink(text);
  const id = linked ?? (ID.test(text) ? text : undefined);
  const file = id === undefined ? undefined : await unlessGone(getFile(drive, id));
  if (file || linked) return file ? [file] : [];
  // A name may itself hold a slash, as in "Budget 2026/27".
  const whole = await atPath(drive, [text], terms);
  const path = text
    .split("/")
    .map((part) => part.trim())
    .filter(Boolean);
  const isPath = text.includes("/") && path.length > 0 && path.length <= MAX_PATH_DEPTH;
  return whole.length === 0 && isPath ? atPath(drive, path, terms) : whole;
}

async function labelled(drive: Drive, files: DriveFile[]): Promise<Match[]> {
  if (files.length < 2) return files.map(({ id, name }) => ({ id: id ?? "", label: name ?? "" }));
  const places = await Promise.all(
    files.map(async ({ name, parents }) => {
      const parent = parents?.[0] ? await unlessGone(getFile(drive, parents[0])) : undefined;
      return `${parent?.name ?? "Shared with me"}/${name}`;
    }),
  );
  return files.map(({ id, webViewLink }, index) => {
    const place = places[index] ?? "";
    return {
      id: id ?? "",
      label: places.indexOf(place) === places.lastIndexOf(place) ? place : `${place} (${webViewLink})`,
    };
  });
}

function finder(noun: string, mimeType?: string): Finder<GoogleAccount> {
  const term = mimeType ? `mimeType = ${literal(mimeType)}` : `mimeType != ${literal(TYPES.folder)}`;
  const fits = (file: DriveFile): boolean => (mimeType ? file.mimeType === mimeType : file.mimeType !== TYPES.folder);
  return {
    noun,
    async search(name, account) {
      const drive = driveOf(account);
      const files = (await candidates(drive, name?.trim() || "root", [term])).filter(({ trashed }) => !trashed);
      const other = files.find((file) => !fits(file));
      if (other) throw new ActionError("refused", `${quote(other.name ?? "")} is not a ${noun}.`);
      return labelled(drive, files);
    },
  };
}

/** Each takes a name, a path such as "Accounts/Receipts", an id or a pasted link. */
export const driveFolderFinder: Finder<GoogleAccount> = { ...finder("Drive folder", TYPES.folder), source: "folders" };
/** For a folder that things are saved in. A path's last part is made in the folder before it, if there is one such. */
export const savingFolderFinder = {
  ...driveFolderFinder,
  async create(path: string, account: GoogleAccount, actor: Actor): Promise<Match> {
    const [, above, last = ""] = /^(.+)\/([^/]+)$/.exec(path) ?? [];
    const [parent, another] = above ? await driveFolderFinder.search(above, account, actor) : [];
    const place = parent && !another ? { folderId: parent.id, name: last.trim() } : { folderId: "root", name: path };
    const key = `subfolder/${place.name}`;
    const { id, name } = await createOnce(driveOf(account), { ...place, mimeType: TYPES.folder, key });
    return { id, label: name };
  },
};
export const driveFileFinder = finder("Drive file");
export const documentFinder = finder("Google Doc", TYPES.document);
export const spreadsheetFinder = finder("Google Sheet", TYPES.spreadsheet);
