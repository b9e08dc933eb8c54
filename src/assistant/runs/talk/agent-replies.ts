import { Refusal } from "../../../common/errors.js";
import type { FollowUp } from "../../../engine/agent/conversation.js";
import { type Message, noticeOf } from "../../../store/messages/outbox.js";
import { findResult, lastResultIn } from "../../../store/runs/agent-results.js";
import { createRun, openRuns } from "../../../store/runs/runs.js";
import type { Address } from "../../../workflow/runs/notices.js";
import { showForm } from "../../conversation/forms.js";
import type { Turn } from "../../conversation/turn.js";
import { runFor, workflowFor } from "../../people/access.js";

const TOO_OLD = "That conversation is too old to carry on. Run the workflow again.";

function threadOf({ postedChannel: channel, postedTs, thread }: Message): Address | undefined {
  return channel && postedTs ? { target: "slack", channel, thread: thread ?? postedTs } : undefined;
}

/** Starts a child run on the same version, so that it has the same tools, bounds and consent. */
async function carryOn(turn: Turn, result: Message | undefined, text: string): Promise<void> {
  const { user } = turn.caller;
  const child = await turn.context.store.tx(async (tx) => {
    const notice = result && noticeOf(tx.vault, result);
    if (!result || notice?.kind !== "agent_result") throw new Refusal("not_found", TOO_OLD);
    const parent = await runFor(tx, user, notice.runId);
    const workflow = await workflowFor(tx, user, parent.workflowId);
    if (parent.ownerId !== user.id) throw new Refusal("forbidden", "Only this workflow's owner can do that.");
    if (parent.trigger === null) throw new Refusal("conflict", TOO_OLD);
    if ((workflow.liveVersion ?? parent.version) !== parent.version) {
      throw new Refusal("conflict", `${workflow.name} has changed since then. Run it again, and reply to that.`);
    }
    if ((await openRuns(tx, workflow)).some(({ parentRunId }) => parentRunId === parent.id)) {
      throw new Refusal("conflict", "I'm still on your last message. Send this again once I've answered it.");
    }
    const trigger: FollowUp = { type: "reply", run: parent.id, path: notice.path, step: notice.stepId, payload: text };
    return createRun(tx, workflow, {
      version: parent.version,
      startKind: "reply",
      startedBy: user.id,
      parentRunId: parent.id,
      replyTo: (!turn.isLocal && threadOf(result)) || turn.privateAddress,
      trigger,
    });
  });
  turn.runIds.push(child.id);
}

/** Takes a message that the owner wrote in the thread of an agent's result. False for any other. */
export async function tryAgentReply(turn: Turn, text: string): Promise<boolean> {
  const { replyTo } = turn.place;
  if (replyTo.target !== "slack" || !replyTo.thread) return false;
  const { channel, thread } = replyTo;
  const result = await turn.context.store.tx((tx) => lastResultIn(tx, turn.caller.user.id, channel, thread));
  if (result) await carryOn(turn, result, text);
  return result !== undefined;
}

export async function pressReply(
  turn: Turn,
  { run, path, values }: { run: string; path: string; values?: { text: string } | undefined },
): Promise<void> {
  if (values) return carryOn(turn, await turn.context.store.tx((tx) => findResult(tx, run, path)), values.text);
  const fields = [{ name: "text", label: "Your reply", multiline: true }];
  showForm(turn, { title: "Reply", submit: "Send", fields, press: { do: "reply", run, path } });
}
