import type { JsonObject } from "../../common/json.js";
import { conversationsOf, findConversation, saveConversation } from "../../store/messages/conversations.js";
import { send } from "../../store/messages/outbox.js";
import type { Tx } from "../../store/store.js";
import type { Owned } from "../../store/workflows/workflows.js";
import type { Notice } from "../../workflow/runs/notices.js";
import type { Context } from "../context.js";
import type { Button } from "../messages/card.js";
import type { Venue } from "../messages/ports.js";
import type { Caller } from "../people/access.js";
import { type Memory, Turn } from "./turn.js";
import { yesNoIn } from "./yes-no.js";

const MAX_REMEMBERED_BUTTONS = 60;

/** Several people can talk in one channel thread, and each has their own conversation there. */
function keyOf({ user }: Caller, { conversationId }: Venue): string {
  return `${user.id}/${conversationId}`;
}

export async function beginTurn(context: Context, caller: Caller, place: Venue, missedAt = Infinity): Promise<Turn> {
  const stored = await context.store.read((tx) => findConversation(tx, keyOf(caller, place)));
  const turn = new Turn(context, caller, place, (stored?.state ?? {}) as Memory);
  turn.predatesReply = stored !== undefined && missedAt < stored.updatedAt;
  return turn;
}

/** Gives buttons that share a label the longer labels that tell them apart. */
export function asChoices(buttons: Button[]): Button[] {
  // Beside the next question's options, a button about the last answer has to say whom it means.
  const asking = buttons.some(({ press }) => press.do === "decide");
  const labelled = buttons.map((button) => {
    const unclear = asking || buttons.some((other) => other !== button && other.label === button.label);
    return unclear && button.about ? { ...button, label: `${button.label} (${button.about})` } : button;
  });
  return labelled.filter(({ label }, index) => labelled.findIndex((other) => other.label === label) === index);
}

function replaces({ label, press }: Button, old: Button): boolean {
  const isOtherVersion = press.do === "activate" && old.press.do === "activate" && press.version !== old.press.version;
  return label === old.label || (isOtherVersion && press.workflow === old.press.workflow);
}

/** `asking` leaves out the buttons on news that came in between, which a yes or no cannot be about. */
export function saveTurn(tx: Tx, turn: Turn, offered: Button[], asking = offered): Promise<void> {
  const { caller, place, memory } = turn;
  const older = (memory.buttons ?? []).filter((old) => !offered.some((button) => replaces(button, old)));
  // The result of a trial offers the same draft again, and leaves the question about it open.
  const isStillOpen = asking.every(
    ({ press }) => press.do === "details" || (press.version && press.version === memory.yesNo?.yes.version),
  );
  const yesNo = turn.yesNo ?? yesNoIn(asking) ?? (isStillOpen ? memory.yesNo : undefined);
  const state: Memory = { ...memory, yesNo, buttons: [...offered, ...older].slice(0, MAX_REMEMBERED_BUTTONS) };
  const owned = { ownerId: caller.user.id, workspaceId: caller.workspaceId };
  return saveConversation(tx, keyOf(caller, place), owned, state as JsonObject);
}

/** A draft that nobody asked for in chat. “Yes” or “turn it on” typed under its card must not reach an earlier one. */
export async function sendUnaskedDraft(tx: Tx, to: Owned, notice: Notice & { kind: "draft" }): Promise<void> {
  await send(tx, to, { notice, subject: notice.workflowId });
  for (const { id, workspaceId, ownerId, state } of await conversationsOf(tx, to.ownerId)) {
    const { yesNo, subject, fresh, buttons = [], ...rest } = state as Memory;
    const kept = buttons.filter(({ press }) => !press.workflow && !press.drafts);
    const memory: Memory = { ...rest, buttons: kept };
    if (yesNo || subject || fresh || kept.length < buttons.length)
      await saveConversation(tx, id, { workspaceId, ownerId }, memory as JsonObject);
  }
}
