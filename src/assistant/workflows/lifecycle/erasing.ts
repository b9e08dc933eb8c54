import type { Json, JsonObject } from "../../../common/json.js";
import { idsIn } from "../../../store/ids.js";
import { noticeOf } from "../../../store/messages/outbox.js";
import type { Store, Tx } from "../../../store/store.js";
import {
  conversationsAfter,
  deleteMessage,
  eraseRecords,
  eraseRuns,
  finishErasure,
  idsOf,
  messagesAfter,
  nextToErase,
  rewriteConversation,
  rewriteMessage,
} from "../../../store/workflows/erasure.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { asNotice, plainCard } from "../../messages/card.js";

/** Tells, for any part of this value, whether it names the workflow or anything of it. */
async function mentionTest(tx: Tx, workflow: Workflow, whole: unknown): Promise<(part: unknown) => boolean> {
  const own = new Set(await idsOf(tx, workflow.id, idsIn(whole)));
  return (part) => idsIn(part).some((id) => own.has(id));
}

async function eraseMessages(tx: Tx, workflow: Workflow, after: string): Promise<string | undefined> {
  const messages = await messagesAfter(tx, workflow, after);
  const named = messages.map((message) => {
    const notice = noticeOf(tx.vault, message);
    // A reminder holds nothing but references, and lists other workflows' questions too.
    return notice.kind === "waiting" ? [] : idsIn(notice);
  });
  const isAbout = await mentionTest(tx, workflow, named);
  for (const [at, message] of messages.entries()) {
    if (!isAbout(named[at])) continue;
    // A card whose last edit has yet to go out would keep its buttons for ever.
    const awaitsEdit = message.postedTs !== null && message.dueAt !== null;
    if (awaitsEdit) await rewriteMessage(tx, message, asNotice(plainCard(`${workflow.name} was deleted.`)));
    else await deleteMessage(tx, message);
  }
  return messages.at(-1)?.id;
}

/** A conversation is a sealed list of exchanges, or else what it remembers. Either keeps its other subjects. */
async function eraseMentions(tx: Tx, workflow: Workflow, after: string): Promise<string | undefined> {
  const conversations = await conversationsAfter(tx, after);
  for (const conversation of conversations) {
    const { sealed } = conversation.state;
    const exchanges = typeof sealed === "string" ? tx.vault.open<Json[]>(sealed) : undefined;
    const isAbout = await mentionTest(tx, workflow, exchanges ?? conversation.state);
    if (!isAbout(exchanges ?? conversation.state)) continue;
    const others = (list: Json[]): Json[] => list.filter((entry) => !isAbout(entry));
    const remembered = Object.entries(conversation.state)
      .map(([name, value]) => [name, Array.isArray(value) ? others(value) : value])
      .filter(([, value]) => !isAbout(value));
    const state: JsonObject = exchanges ? { sealed: tx.vault.seal(others(exchanges)) } : Object.fromEntries(remembered);
    await rewriteConversation(tx, { ...conversation, state });
  }
  return conversations.at(-1)?.id;
}

/** Removes the content of one deleted workflow, in small transactions. Safe to repeat. False when none is due. */
export async function eraseDeleted(store: Store): Promise<boolean> {
  const workflow = await store.read(nextToErase);
  if (!workflow) return false;
  // Messages are found through the runs and questions that they name, so those go last.
  for (const sweep of [
    eraseMessages,
    eraseMentions,
    (tx: Tx, { id }: Workflow, from: string) => eraseRuns(tx, id, from),
  ]) {
    for (let after: string | undefined = ""; after !== undefined; ) {
      const from: string = after;
      after = await store.tx((tx) => sweep(tx, workflow, from));
    }
  }
  while (await store.tx((tx) => eraseRecords(tx, workflow.id)));
  await store.tx((tx) => finishErasure(tx, workflow));
  return true;
}
