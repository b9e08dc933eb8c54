import { NothingThere } from "../requests.js";
import { type CalendarHome, folderAt, isCalendar } from "./collections.js";
import { type Dav, Elsewhere } from "./dav.js";
import { hrefsIn, type Resource } from "./multistatus.js";

const MAX_ADDRESSES = 50;

export interface Discovered {
  home: CalendarHome;
  /** Under which the person is invited, in lower case. */
  addresses: string[];
}

function unlessAbsent(error: unknown): undefined {
  if (!(error instanceof NothingThere)) throw error;
}

async function describe(
  dav: Dav,
  url: string,
  names: string[],
): Promise<{ url: string; resource: Resource | undefined; folder(name: string): string | undefined }> {
  const listing = await dav.properties(url, 0, names);
  const [resource] = listing.resources;
  const folder = (name: string): string | undefined =>
    hrefsIn(resource, name).map((href) => folderAt(href, listing.url))[0];
  return { url: listing.url, resource, folder };
}

async function discoverAt(dav: Dav, start: string): Promise<Discovered | undefined> {
  const first = await describe(dav, start, ["d:resourcetype", "d:current-user-principal"]);
  const principal = first.folder("current-user-principal");
  const isOne = first.resource !== undefined && isCalendar(first.resource);
  const asking = describe(dav, principal ?? first.url, [
    "c:calendar-home-set",
    "c:calendar-user-address-set",
    "c:schedule-inbox-URL",
    "c:schedule-default-calendar-URL",
  ]);
  const person = await (isOne ? asking.catch(unlessAbsent) : asking);
  const url = isOne ? folderAt(first.url, first.url) : person?.folder("calendar-home-set");
  if (!url) return undefined;

  const inboxAt = isOne ? undefined : person?.folder("schedule-inbox-URL");
  const inbox = inboxAt
    ? await describe(dav, inboxAt, ["c:schedule-default-calendar-URL"]).catch(unlessAbsent)
    : undefined;
  const usual = inbox?.folder("schedule-default-calendar-URL") ?? person?.folder("schedule-default-calendar-URL");
  const addresses = hrefsIn(person?.resource, "calendar-user-address-set").slice(0, MAX_ADDRESSES);
  return {
    home: { url, isOne, principal, usual },
    addresses: addresses.map((address) => address.toLowerCase().replace(/^mailto:/, "")),
  };
}

/** Finds a person's calendars from any address on their server, as RFC 6764 has it. Nothing means it is not CalDAV. */
export async function discover(dav: Dav, given: URL): Promise<Discovered | undefined> {
  const wellKnown = new URL("/.well-known/caldav", given).href;
  // Nextcloud cannot answer at the well-known address when it is in a folder, and its pages are not where its calendars are.
  const nextcloud = `${given.origin}${given.pathname.replace(/\/(index\.php|apps)(\/.*)?$|\/$/, "")}/remote.php/dav/`;
  // A deep address names one calendar. If it is wrong, all of them are not what was meant.
  const isShallow = given.pathname.split("/").filter(Boolean).length < 2;
  const starts =
    given.pathname === "/"
      ? [wellKnown, given.href, nextcloud]
      : [given.href, nextcloud, ...(isShallow ? [wellKnown] : [])];
  let elsewhere: Elsewhere | undefined;
  for (const start of starts) {
    const found = await discoverAt(dav, start).catch((error: unknown) => {
      if (error instanceof Elsewhere) elsewhere ??= error;
      return unlessAbsent(error);
    });
    if (found) return found;
  }
  if (elsewhere) throw elsewhere;
  return undefined;
}
