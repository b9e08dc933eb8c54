import type { Item } from "../item.js";

/** How far back a reading goes. What is newer than `settledDays` may not have been dealt with yet. */
export const PAST = { mails: 1000, days: 90, settledDays: 2, fewestAlike: 3 };

/** A conversation's newest mail from one sender, without its text, and what its owner did with it. */
export interface PastItem {
  item: Item;
  inInbox: boolean;
  /** Null where the mailbox does not know. */
  read: boolean | null;
  starred: boolean;
  /** The owner wrote in the conversation. */
  answered: boolean;
  labels: string[];
}

/** A reading so far. It is plain data, so that it can be stored between its steps. */
export interface PastReading {
  /** Where the mails are that are still to be read, newest first. */
  left: string[];
  total: number;
  /** The searches of the filters that are still to be tried. Null where the mailbox does not show its filters. */
  filters: string[] | null;
  /** The ids of the conversations that a filter takes, and of those that the owner wrote in. */
  filtered: string[];
  answered: string[];
  period: { after: number; before: number };
  found: PastItem[];
}

export interface PastStep {
  reading: PastReading;
  /** How long to wait before the next step. Null after the last. */
  pauseMs: number | null;
}

export type ReadPast<Through> = (
  through: Through,
  earlier: PastReading | undefined,
  at: { now: number; signal: AbortSignal },
) => Promise<PastStep>;
