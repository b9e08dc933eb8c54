import type { CalendarSignIn } from "../../calendar/sign-in.js";
import { ActionError } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import type { Attempted } from "../../workflow/catalog/accounts.js";
import type { Details, Opening } from "./account.js";
import { type CalendarHome, collectionsAt, whereBlocksGo } from "./caldav/collections.js";
import { type Dav, davAt } from "./caldav/dav.js";
import { discover } from "./caldav/discovery.js";
import { guestsIn, NotACalendar } from "./format/index.js";
import { download } from "./link.js";
import { type Login, NothingThere, TurnedDown } from "./requests.js";
import { serviceAt } from "./services.js";

const WEBCAL = /^webcals?:\/\//i;
const MAX_NAMED = 10;

export type Open = (details: Details, needsEncryption?: boolean) => Opening;
type Tried = Attempted & { details: Details };

interface Given {
  url: URL;
  login: Login | undefined;
  addresses: string[];
  /** The name of the one calendar that is wanted. */
  only: string | undefined;
  isLink: boolean;
  /** It says neither http nor https. */
  isOpen: boolean;
}

const refusal = (message: string): ActionError => new ActionError("refused", message);
const addressesAmong = (...texts: (string | undefined)[]): string[] =>
  texts.flatMap((text) => (text && /^[^\s@]+@[^\s@]+$/.test(text) ? text.toLowerCase() : []));

function namesOf(collections: { name: string }[]): string {
  const rest = collections.length > MAX_NAMED ? [`${collections.length - MAX_NAMED} more`] : [];
  return listOf([...collections.slice(0, MAX_NAMED).map(({ name }) => quote(name)), ...rest]);
}

function decoded(text: string): string {
  return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";
}

function readGiven(input: CalendarSignIn): Given {
  const written = input.url.trim().replace(/^<(.*)>$/, "$1");
  const isLink = WEBCAL.test(written);
  const isOpen = isLink || !written.includes("://");
  const full = isOpen ? `https://${written.replace(WEBCAL, "")}` : written;
  if (!/^https?:/i.test(full) || !URL.canParse(full))
    throw refusal("That is not the address of a calendar. It starts with https:// or webcal://.");
  let url = new URL(full);
  const [username, password] = [
    input.username?.trim() || decoded(url.username),
    input.password || decoded(url.password),
  ];
  if (password && !username) throw refusal("Give the user name that goes with that password.");
  Object.assign(url, { username: "", password: "", hash: "" });
  if (url.pathname === "/") url = new URL(serviceAt(url)?.caldav ?? url);
  const login = password ? { username, password } : undefined;
  return {
    url,
    login,
    addresses: addressesAmong(input.address, username),
    only: input.calendar?.trim() || undefined,
    isLink,
    isOpen,
  };
}

async function asLink({ url, login, addresses, isOpen }: Given, open: Open): Promise<Tried> {
  const opening = open({ url: url.href, login, addresses }, isOpen || undefined);
  const files = await download(url.href, opening);
  const name = files[0]?.name ?? "";
  // Google names a person's main calendar after their address.
  const details = { url: url.href, login, addresses: [...addresses, ...addressesAmong(name)] };
  const guests = {
    none: "It names no guests, so only events with a video call count as meetings.",
    others:
      "I can't tell which guest is you, so events that you declined will show. To mend that, connect it again with your address.",
    reader: "",
  }[guestsIn(files, open(details).reader)];
  const note = `A link can only be read, so I can't block time on this calendar. ${guests}`.trim();
  return { account: `${name || "Calendar"} at ${url.host}`, details, note };
}

async function homeOf(name: string, dav: Dav, all: CalendarHome): Promise<CalendarHome> {
  const collections = await collectionsAt(dav, all);
  const [named, namesake] = collections.filter((each) => each.name.toLowerCase() === name.toLowerCase());
  if (namesake)
    throw refusal(`Several calendars there are called ${quote(name)}. Give the address of the one that you mean.`);
  if (named) return { ...all, url: named.url, isOne: true };
  throw refusal(
    `No calendar there is called ${quote(name)}.${collections.length > 0 ? ` I found ${namesOf(collections)}.` : ""}`,
  );
}

async function asCalDav({ url, login, addresses, only }: Given, open: Open): Promise<Tried | undefined> {
  const dav = davAt(url.href, open({ url: url.href, login, addresses }, true).send);
  const found = await discover(dav, url);
  if (!found) return undefined;
  const home = only ? await homeOf(only, dav, found.home) : found.home;
  const collections = await collectionsAt(dav, home);
  const own = collections.filter(({ isShared }) => !isShared);
  const shared = collections.filter(({ isShared }) => isShared);
  if (own.length === 0)
    throw refusal(`I signed in at ${url.host}, but found no calendar for events there. Make one first.`);
  const target = whereBlocksGo(own, home);
  const notes = [
    own.length > 1 && `I read ${namesOf(own)} as one. To use one alone, connect again with its name.`,
    !target && "I can only read there, so I can't block time.",
    target && own.length > 1 && `Blocked time goes on ${quote(target.name)}.`,
    shared.length > 0 && `I leave out what others share with you: ${namesOf(shared)}.`,
  ];
  const who = [login?.username, url.host].filter(Boolean).join(" at ");
  // With no name, all of them together could be taken for "my work calendar".
  const called = home.isOne ? own[0]?.name.toLowerCase() : own.length > 1 ? "all" : undefined;
  const caldav = { ...home, usual: target?.url, isWritable: target !== undefined };
  return {
    account: home.isOne ? `${own[0]?.name} (${who})` : who,
    details: { url: url.href, login, caldav, called, addresses: [...addresses, ...found.addresses] },
    note: notes.filter(Boolean).join(" ") || undefined,
  };
}

/** With a password it is most likely CalDAV, and without one a link. A password that is turned down is sent once. */
async function asEither(given: Given, open: Open): Promise<Tried> {
  const { url, login, isLink } = given;
  const server = login && !isLink ? await asCalDav(given, open) : undefined;
  if (server) return server;
  try {
    return await asLink(given, open);
  } catch (error) {
    if (!(error instanceof NothingThere || error instanceof NotACalendar)) throw error;
    if (login && !isLink)
      throw new NothingThere(`I found neither a CalDAV server nor a calendar file at that address on ${url.host}.`);
    const cause =
      error instanceof NothingThere ? error.message : `What ${url.host} gives at that link is not a calendar file.`;
    throw new NothingThere(`${cause} Copy the calendar's ICS link, or for CalDAV add a user name and password.`);
  }
}

/** Finds out what is at the address, and reads it once. */
export async function tryCalendar(input: CalendarSignIn, open: Open): Promise<Tried> {
  const given = readGiven(input);
  try {
    return await asEither(given, open);
  } catch (error) {
    const advice = (error instanceof TurnedDown || error instanceof NothingThere) && serviceAt(given.url)?.advice;
    if (advice) throw refusal(`${error.message} ${advice}`);
    if (!given.isOpen || !(error instanceof ActionError) || !/does not speak HTTPS/.test(error.message)) throw error;
    // Only a server on a private network is then asked without encryption.
    return asEither({ ...given, url: new URL(given.url.href.replace(/^https/, "http")) }, open);
  }
}
