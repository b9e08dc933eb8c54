/** The server's part in the copies that a browser keeps of unsaved typing. */

import { MINUTE } from "../../common/duration.js";
import { findTicket, issueTicket, spendTicket } from "../../store/people/tickets.js";
import type { User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import type { Context } from "../context.js";
import { SESSION_MS } from "./credentials.js";

const RECEIPTS = "receipts";
const MAX_RECEIPTS = 40;
/** A form that has had no outcome by then was cut off, so its copy is offered again. */
const HANDLING_MS = 5 * MINUTE;

interface Receipt {
  id: string;
  state: "handling" | "taken";
  at: number;
}

export interface Typing {
  /** Encrypts this person's copies. It is the same in their next session, and no browser stores it. */
  key: string;
  /** The ids of copies that were sent, which a browser that left before the answer can't otherwise know about. */
  handling: string[];
  taken: string[];
}

const keyOf = (user: User): string => `${RECEIPTS}/${user.id}`;

async function receiptsOf(tx: Tx, user: User): Promise<Receipt[]> {
  return (await findTicket<Receipt[]>(tx, RECEIPTS, keyOf(user)))?.details ?? [];
}

function note({ store }: Context, user: User, id: string, state?: Receipt["state"]): Promise<void> {
  return store.tx(async (tx) => {
    await tx.lock(keyOf(user));
    const others = (await receiptsOf(tx, user)).filter((receipt) => receipt.id !== id);
    const details = (state ? [...others, { id, state, at: tx.now }] : others).slice(-MAX_RECEIPTS);
    await spendTicket(tx, RECEIPTS, keyOf(user));
    await issueTicket(tx, RECEIPTS, keyOf(user), { ownerId: user.id, details, expiresAt: tx.now + SESSION_MS });
  });
}

/** Records what becomes of the copy `id` while its form is handled. A form that has no copy has no id. */
export async function withReceipt<Outcome>(
  context: Context,
  user: User,
  id: string,
  handle: () => Promise<Outcome>,
  isTaken: (outcome: Outcome) => boolean,
): Promise<Outcome> {
  if (!/^\w{1,32}$/.test(id)) return handle();
  await note(context, user, id, "handling");
  let state: "taken" | undefined;
  try {
    const outcome = await handle();
    if (isTaken(outcome)) state = "taken";
    return outcome;
  } finally {
    // What the form did stands, whether or not this can be recorded.
    await note(context, user, id, state).catch((err: unknown) => context.log.warn({ err }, "A receipt was not saved"));
  }
}

export function viewTyping({ store }: Context, user: User): Promise<Typing> {
  return store.read(async (tx) => {
    const receipts = await receiptsOf(tx, user);
    return {
      key: tx.vault.keyFor(`typing/${user.id}`),
      handling: receipts.flatMap(({ id, state, at }) => (state === "handling" && tx.now < at + HANDLING_MS ? id : [])),
      taken: receipts.flatMap(({ id, state }) => (state === "taken" ? id : [])),
    };
  });
}
