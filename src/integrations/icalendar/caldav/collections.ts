import { ActionError } from "../../../common/errors.js";
import { oneLine } from "../../../common/words.js";
import type { Dav } from "./dav.js";
import { hrefsIn, type Resource, within } from "./multistatus.js";

const MAX_CALENDARS = 50;
const WANTED = [
  "d:resourcetype",
  "d:displayname",
  "d:owner",
  "d:current-user-privilege-set",
  "d:sync-token",
  "cs:getctag",
  "c:supported-calendar-component-set",
];

/** Where a person's calendars are. */
export interface CalendarHome {
  /** The folder of all of them, or the one calendar that the person named. */
  url: string;
  isOne: boolean;
  principal: string | undefined;
  /** The calendar that their server puts new events on. */
  usual: string | undefined;
}

/** One calendar on a server. */
export interface Collection {
  url: string;
  name: string;
  /** Changes whenever its events do. */
  version: string | undefined;
  isWritable: boolean;
  /** Someone else's, who has shared it. Their meetings are not this person's. */
  isShared: boolean;
}

export function folderAt(href: string, base: string): string {
  if (!URL.canParse(href, base))
    throw new ActionError("refused", `${new URL(base).host} points to an address that is not valid.`);
  const { origin, pathname } = new URL(href, base);
  return origin + pathname.replace(/\/?$/, "/");
}

/** Servers differ in which characters of a path they escape. */
function isSamePath(a: string, b: string): boolean {
  const plain = (url: string): string =>
    new URL(url).pathname.replace(/%[0-7][\da-f]/gi, (escaped) => decodeURIComponent(escaped)).toLowerCase();
  return plain(a) === plain(b);
}

export function isCalendar({ properties }: Resource): boolean {
  return within(properties.get("resourcetype"), "calendar").length > 0;
}

function holdsEvents({ properties }: Resource): boolean {
  const kinds = within(properties.get("supported-calendar-component-set"), "comp");
  const isDeleted = within(properties.get("resourcetype"), "deleted-calendar").length > 0;
  return (
    !isDeleted && (kinds.length === 0 || kinds.some(({ attributes }) => attributes.name?.toUpperCase() === "VEVENT"))
  );
}

/** Asked each time, so that a calendar made after connecting counts too. */
export async function collectionsAt(
  dav: Dav,
  { url, isOne, principal }: CalendarHome,
  signal?: AbortSignal,
): Promise<Collection[]> {
  const listing = await dav.properties(url, isOne ? 0 : 1, WANTED, signal);
  const collections = listing.resources
    .filter((resource) => isCalendar(resource) && holdsEvents(resource))
    .map((resource): Collection => {
      const { href, properties } = resource;
      const text = (name: string): string | undefined => properties.get(name)?.text.trim() || undefined;
      const privileges = properties.get("current-user-privilege-set");
      const [owner] = hrefsIn(resource, "owner");
      return {
        url: folderAt(href, listing.url),
        name: oneLine(text("displayname") ?? href.split("/").findLast(Boolean) ?? "", 60),
        version: text("getctag") ?? text("sync-token"),
        isWritable: !privileges || ["all", "write", "bind"].some((name) => within(privileges, name).length > 0),
        isShared: !isOne && Boolean(owner && principal && !isSamePath(folderAt(owner, listing.url), principal)),
      };
    })
    .sort((a, b) => (a.url < b.url ? -1 : 1));
  // Someone with no calendar of their own means the ones that they were given.
  if (collections.every(({ isShared }) => isShared)) for (const collection of collections) collection.isShared = false;
  if (collections.filter(({ isShared }) => !isShared).length <= MAX_CALENDARS) return collections;
  throw new ActionError(
    "refused",
    `You have over ${MAX_CALENDARS} calendars at ${dav.host}. Connect one by its own address.`,
  );
}

export function whereBlocksGo(
  collections: Collection[],
  { usual }: Pick<CalendarHome, "usual">,
): Collection | undefined {
  const writable = collections.filter(({ isWritable, isShared }) => isWritable && !isShared);
  const isUsual = ({ url }: Collection): boolean => usual !== undefined && isSamePath(url, usual);
  return (
    writable.find(isUsual) ??
    writable.find(({ url }) => /\/(default|personal|home|calendar)\/$/i.test(url)) ??
    writable[0]
  );
}
