import { MINUTE } from "../../common/duration.js";
import { findTicket, issueTicket, spendTicket } from "../../store/people/tickets.js";
import type { User } from "../../store/people/users.js";
import type { Context } from "../context.js";

const HELD_MS = 30 * MINUTE;

/** Something that is kept, encrypted, while its sender reads what it would do. A newer one takes its place. */
export interface Holder<Value> {
  hold(context: Context, user: User, value: Value): Promise<string>;
  read(context: Context, user: User, id: string): Promise<Value | undefined>;
  /** Only one caller gets it. */
  take(context: Context, user: User, id: string): Promise<Value | undefined>;
}

export function holderOf<Value>(kind: string): Holder<Value> {
  const keyOf = (user: User): string => `${kind}/${user.id}`;
  const find =
    (spends: boolean): Holder<Value>["read"] =>
    ({ store }, user, id) =>
      store.tx(async (tx) => {
        await tx.lock(keyOf(user));
        const kept = (await findTicket<{ id: string; value: Value }>(tx, kind, keyOf(user)))?.details;
        if (kept?.id !== id) return undefined;
        if (spends) await spendTicket(tx, kind, keyOf(user));
        return kept.value;
      });
  return {
    hold: ({ store }, user, value) =>
      store.tx(async (tx) => {
        const details = { id: tx.newId(), value };
        await tx.lock(keyOf(user));
        await spendTicket(tx, kind, keyOf(user));
        await issueTicket(tx, kind, keyOf(user), { ownerId: user.id, details, expiresAt: tx.now + HELD_MS });
        return details.id;
      }),
    read: find(false),
    take: find(true),
  };
}
