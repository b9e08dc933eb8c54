import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import type { FollowUp } from "../../engine/agent/conversation.js";
import { findMessage } from "../../store/messages/folds.js";
import { type Message, noticeOf } from "../../store/messages/outbox.js";
import { openRuns } from "../../store/runs/queue.js";
import { createRun } from "../../store/runs/runs.js";
import type { Address } from "../../workflow/runs/notices.js";
import { operation } from "../operation.js";
import { runFor, workflowFor } from "../people/access.js";
import { anyone } from "../people/who.js";
import { startedSchema } from "./operations.js";

const TOO_OLD = "That conversation is too old to carry on. Run the workflow again.";

function threadOf({ postedChannel: channel, postedTs, thread }: Message): Address | undefined {
  return channel && postedTs ? { target: "slack", channel, thread: thread ?? postedTs } : undefined;
}

export const replyToAgent = operation({
  name: "reply_to_agent",
  summary: "Replies to an agent's result, in a child run on the same version: with the same tools, bounds and consent.",
  input: z.object({
    message: z.string().describe("The result's id in the outbox."),
    text: z.string(),
    in_thread: z.boolean(),
  }),
  result: startedSchema,
  who: anyone,
  run: ({ context, caller: { user }, input: { message, text, in_thread }, replyTo }) =>
    context.store.tx(async (tx) => {
      const result = await findMessage(tx, message);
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
      const trigger: FollowUp = {
        type: "reply",
        run: parent.id,
        path: notice.path,
        step: notice.stepId,
        payload: text,
      };
      const child = await createRun(tx, workflow, {
        version: parent.version,
        startKind: "reply",
        startedBy: user.id,
        parentRunId: parent.id,
        replyTo: (in_thread && threadOf(result)) || replyTo,
        trigger,
      });
      return { run_id: child.id };
    }),
});
