import type { CalendarHome } from "./caldav/collections.js";
import type { Reader } from "./format/index.js";
import type { Kept } from "./kept.js";
import type { Login, Send } from "./requests.js";

export const READ_ONLY_LINK =
  "A calendar link can only be read, so I can't block time on it. Connect the calendar through CalDAV or Google instead.";
export const READ_ONLY_SERVER =
  "That calendar can only be read, so I can't block time on it. Connect one that you can change.";

/** What is stored of a connection, encrypted. */
export interface Details {
  url: string;
  login?: Login | undefined;
  /** Left out for a link. */
  caldav?: (CalendarHome & { isWritable: boolean }) | undefined;
  /** What it goes by until its owner gives it a nickname. */
  called?: string | undefined;
  /** Under which the person is invited, in lower case. */
  addresses: string[];
}

/** What reading one person's calendar needs. */
export interface Opening {
  send: Send;
  kept: Kept;
  /** Differs for every person and sign-in, so that nobody is served what another fetched. */
  key: string;
  reader: Reader;
  now(): number;
}
