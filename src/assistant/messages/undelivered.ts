import { DAY } from "../../common/duration.js";
import { ActionError, Refusal } from "../../common/errors.js";
import { slackCode } from "../../integrations/slack/failures.js";
import { isEdit, settleMessage } from "../../store/messages/lanes.js";
import { type Message, noticeOf, send, seriesOf } from "../../store/messages/outbox.js";
import { moveParts, partsOf } from "../../store/messages/run-messages.js";
import { countOpenOnCard } from "../../store/questions/gate-groups.js";
import { findRun } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import type { Address, Notice } from "../../workflow/runs/notices.js";

const UNPOSTED = { postedChannel: null, postedTs: null, laterParts: null };

/** Most edits only mirror an outcome. These bring something that the reader has not seen. */
async function bringsNews(tx: Tx, notice: Notice, error: ActionError): Promise<boolean> {
  if (notice.kind === "questions") return (await countOpenOnCard(tx, notice.batch)) > 0;
  return notice.kind === "folded" || (notice.kind === "digest" && slackCode(error) !== "message_not_found");
}

async function stopForLostDigest(tx: Tx, runId: string, reason: string): Promise<void> {
  const run = await findRun(tx, runId);
  if (!run || (await getWorkflow(tx, run.workflowId)).liveVersion !== run.version) return;
  await flagWorkflow(tx, run.workflowId, { code: "resource_gone", message: `I couldn't post its report. ${reason}` });
}

/** From a channel or another person to the owner's DM, and from there to their console and terminal. */
async function reroute(tx: Tx, message: Message, notice: Notice, reason: string): Promise<void> {
  const to: Address = { target: message.target === "owner" ? "local" : "owner" };
  await moveParts(tx, message, to.target);
  const detour = { channel: message.channel, reason };
  await settleMessage(tx, message, {
    ...UNPOSTED,
    ...to,
    channel: null,
    thread: null,
    notice: tx.vault.seal({ ...notice, detour } satisfies Notice),
    series: seriesOf(message.ownerId, to, notice),
    dueAt: tx.now,
  });
}

/** A card that cannot be drawn has nowhere else to go, so its owner is told, once a day. */
async function reportFault(tx: Tx, message: Message): Promise<void> {
  const reason = "Something went wrong on my side. Type “pending” or “runs” to see what you may have missed.";
  const key = `undelivered/${message.ownerId}/${Math.floor(tx.now / DAY)}`;
  await send(tx, message, { notice: { kind: "undelivered", channel: message.channel ?? "you", reason }, key });
}

/** For a message that trying again will not deliver. */
export async function giveUp(tx: Tx, message: Message, error: unknown): Promise<void> {
  const notice = noticeOf(tx.vault, message);
  if (!(error instanceof ActionError)) {
    await settleMessage(tx, message, { doubtful: message.doubtful });
    const isMoot = error instanceof Refusal || isEdit(message) || notice.kind === "undelivered";
    return isMoot ? undefined : reportFault(tx, message);
  }
  if (isEdit(message)) {
    let isNews = false;
    for (const part of [message, ...(await partsOf(tx, message))])
      isNews ||= await bringsNews(tx, noticeOf(tx.vault, part), error);
    return settleMessage(tx, message, isNews ? { ...UNPOSTED, dueAt: tx.now } : {});
  }
  await reroute(tx, message, notice, error.message);
  if (error.code === "resource_gone" && notice.kind === "digest" && message.target !== "owner") {
    await stopForLostDigest(tx, notice.runId, error.message);
  }
}
