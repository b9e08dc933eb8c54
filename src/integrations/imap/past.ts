import type { FetchMessageObject, SearchObject } from "imapflow";
import { SECOND } from "../../common/duration.js";
import type { PastMail } from "../../mail/mailbox.js";
import { has, lowered } from "./filing/filing.js";
import { allMailOf, refOf } from "./filing/gmail-filing.js";
import { type Folder, Folders } from "./folders.js";
import type { Link } from "./link.js";
import { around, type Span } from "./search/spans.js";
import { receivedAtOf, stampOf } from "./stamp.js";

type Place = [path: string, validity: string, uid: number];

const HOLDS_INCOMING = ["inbox", "archive", "label"];
/** What mail programs and servers note for themselves. */
const PROGRAM_FLAG = /^(\\|\$(?!errand)|(non|not)?junk$)/i;

async function foldersOf(link: Link): Promise<Folder[]> {
  const folders = await Folders.of(link, "recent");
  return link.can("X-GM-EXT-1")
    ? [allMailOf(folders)]
    : folders.real.filter(({ role }) => HOLDS_INCOMING.includes(role));
}

function incomingIn(link: Link, period: Span): SearchObject {
  if (!link.can("X-GM-EXT-1")) return { ...around(period), deleted: false, draft: false };
  const [after, before] = [Math.floor(period.after / SECOND) - 1, Math.ceil(period.before / SECOND) + 1];
  return { gmraw: `after:${after} before:${before} -in:sent -in:drafts` };
}

export async function listPast(link: Link, period: Span, most: number): Promise<string[]> {
  const found: { place: Place; at: number }[] = [];
  for (const { path } of await foldersOf(link)) {
    const { uidValidity } = await link.select(path);
    const uids = await link.search(incomingIn(link, period));
    // Twice as many, since the search also finds a day's mail that is too new.
    for (const row of await link.fetch(uids.sort((a, b) => b - a).slice(0, 2 * most), { internalDate: true }))
      found.push({ place: [path, `${uidValidity}`, row.uid], at: receivedAtOf(row) });
  }
  return found
    .filter(({ at }) => at >= period.after && at < period.before)
    .sort((a, b) => b.at - a.at)
    .slice(0, most)
    .map(({ place }) => JSON.stringify(place));
}

function pastMail(row: FetchMessageObject, folder: Folder): PastMail {
  const marks = { flags: lowered(row.flags) };
  const isGmail = folder.role === "all";
  const keywords = [...(row.flags ?? [])].map((flag) => flag.replaceAll("_", " "));
  return {
    id: (isGmail ? refOf(row) : stampOf(row, "")).id,
    headers: row.headers ?? Buffer.alloc(0),
    inInbox: isGmail ? row.labels?.has("\\Inbox") === true : folder.role === "inbox",
    read: has(marks, "\\Seen"),
    starred: has(marks, "\\Flagged"),
    answered: has(marks, "\\Answered"),
    labels: [
      ...(folder.role === "label" ? [folder.name] : []),
      ...[...(row.labels ?? []), ...keywords].filter((name) => !PROGRAM_FLAG.test(name)),
    ],
  };
}

export async function readPast(link: Link, handles: string[]): Promise<PastMail[]> {
  const places = handles.map((handle): Place => JSON.parse(handle));
  const query = { headers: true, flags: true, ...(link.can("X-GM-EXT-1") && { labels: true, threadId: true }) };
  const found = new Map<string, PastMail>();
  for (const folder of await foldersOf(link)) {
    const here = places.filter(([path]) => path === folder.path);
    if (here.length === 0) continue;
    const validity = `${(await link.select(folder.path)).uidValidity}`;
    const uids = here.flatMap(([, then, uid]) => (then === validity ? uid : []));
    for (const row of await link.fetch(uids, query))
      found.set(JSON.stringify([folder.path, validity, row.uid]), pastMail(row, folder));
  }
  return handles.flatMap((handle) => found.get(handle) ?? []);
}
