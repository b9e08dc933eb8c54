import { findConversation, saveConversation } from "../../../store/messages/conversations.js";
import { listLocal, noticeOf } from "../../../store/messages/outbox.js";
import type { User } from "../../../store/people/users.js";
import { listGates } from "../../../store/questions/gates.js";
import { listOpenOffers } from "../../../store/rules/rule-offers.js";
import type { Tx } from "../../../store/store.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import type { Context } from "../../context.js";
import { renderNotice } from "../../messages/notices.js";
import type { Caller } from "../../people/access.js";
import { inboxOf } from "../local-chat.js";

export const ARRIVALS_SHOWN = 20;
/** These are counted until they are answered, read or not. */
const COUNTED_APART: Notice["kind"][] = ["questions", "rule_offer"];

/** What the console tells a person on every page. */
export interface News {
  waiting: number;
  offers: number;
  /** The messages in Chat that they have not seen, newest first. */
  unread: { id: string; summary: string }[];
}

const markKey = ({ id }: User): string => `${id}/console:read`;

async function readUpTo(tx: Tx, user: User): Promise<string> {
  return String((await findConversation(tx, markKey(user)))?.state.upTo ?? "");
}

export async function viewNews(context: Context, { user }: Caller): Promise<News> {
  const { store } = context;
  const { arrivals, upTo, ...counts } = await store.read(async (tx) => ({
    waiting: (await listGates(tx, user, { status: "pending", limit: 1 })).total,
    offers: (await listOpenOffers(tx, user.id, { limit: 1 })).total,
    arrivals: await listLocal(tx, inboxOf(context, user), ARRIVALS_SHOWN),
    upTo: await readUpTo(tx, user),
  }));
  const unread: News["unread"] = [];
  for (const message of arrivals.filter(({ id, seenRevision }) => id > upTo && seenRevision === 0)) {
    const notice = noticeOf(store.vault, message);
    const card = COUNTED_APART.includes(notice.kind) ? undefined : await renderNotice(context, user, notice);
    if (card) unread.push({ id: message.id, summary: card.summary });
  }
  return { ...counts, unread };
}

/** Only as far as a message that they were shown, since another may have come meanwhile. */
export function markRead(context: Context, { user }: Caller, upTo: string): Promise<void> {
  return context.store.tx(async (tx) => {
    await tx.lock(markKey(user));
    const arrivals = await listLocal(tx, inboxOf(context, user), ARRIVALS_SHOWN);
    if (!arrivals.some(({ id }) => id === upTo) || upTo <= (await readUpTo(tx, user))) return;
    await saveConversation(tx, markKey(user), { ownerId: user.id, workspaceId: user.workspaceId }, { upTo });
  });
}
