import type { Message } from "../../../store/messages/outbox.js";
import { findResult, lastResultIn } from "../../../store/runs/agent-results.js";
import { showForm } from "../../conversation/forms.js";
import type { Turn } from "../../conversation/turn.js";
import { replyToAgent } from "../reply-operations.js";

async function carryOn(turn: Turn, result: Message | undefined, text: string): Promise<void> {
  const input = { message: result?.id ?? "", text, in_thread: !turn.isLocal };
  turn.runIds.push((await turn.carryOut(replyToAgent, input)).run_id);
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
