/** One person across services. Slack is where they are reached, so every other name leads there. */

import type { JsonObject } from "../../common/json.js";
import type { Match, Person } from "./action.js";

export const TRACKERS = { github: "GitHub", linear: "Linear" } as const;

/** Someone as a tracker knows them. */
export interface Handle {
  service: keyof typeof TRACKERS;
  name: string;
}

export interface Colleague {
  /** Their Slack id, or else the `handleKey` that has to be asked about. */
  contact: string;
  /** Their name in Slack. */
  name: string | null;
  email: string | null;
}

/** `address` is called only if nobody has said who this is. */
export type Identify = (handle: Handle, address: () => Promise<string | null>, owner: Person) => Promise<Colleague>;

/** Someone from Slack, with what a tracker may know them by. */
export interface Assignee extends Match {
  email: string | null;
  /** The `handleKey`s that were said to be theirs. */
  handles: string[];
}

/** The people whom a name, a mention, an address or "me" may mean. */
export type Locate = (written: string, owner: Person) => Promise<Assignee[]>;

/** Without Slack, a person is their address. */
export const locateByAddress: Locate = async (written, owner) => {
  const email = written === "me" ? owner.email : written;
  return email && /.@./.test(email) ? [{ id: email, label: email, email, handles: [] }] : [];
};

/** Under which an answer about them is kept. */
export function handleKey({ service, name }: Handle): string {
  return `${service}:${name.toLowerCase()}`;
}

export function handleIn(key: string): Handle | undefined {
  const [, service, name] = /^(github|linear):(.+)$/.exec(key) ?? [];
  return name ? { service: service as Handle["service"], name } : undefined;
}

/** For an installation without Slack. */
export const identifyNobody: Identify = async (handle) => ({ contact: handleKey(handle), name: null, email: null });

/** The fields of a tracker's items that list contacts, each with what a preview calls one of them. */
const ROLE_NAMES = new Map([
  ["assignees_in_slack", "the assignee"],
  ["reviewers_in_slack", "each reviewer"],
  ["author_in_slack", "the author"],
]);

/** The tracker and the directory set these between them, so no text of an item can choose who is in one. */
export const ROLES = [...ROLE_NAMES.keys()];

export function roleAt(keys: string[]): string | undefined {
  return keys.map((key) => ROLE_NAMES.get(key)).find(Boolean);
}

function contactsOf(colleagues: Colleague[]): string[] {
  return [...new Set(colleagues.map(({ contact }) => contact))];
}

/** How an item says who holds a role, in Slack and by mail. */
export function inRole(role: "assignees" | "reviewers" | "author", colleagues: Colleague[]): JsonObject {
  const addresses = colleagues.flatMap(({ email }) => email ?? []).join(", ");
  return { [`${role}_in_slack`]: contactsOf(colleagues), [`${role}_address`]: addresses };
}
