import { HOUR } from "../../common/duration.js";
import { touch } from "../../store/messages/outbox.js";
import { sendForRun } from "../../store/messages/run-messages.js";
import { getUser } from "../../store/people/users.js";
import { batchNewGates } from "../../store/questions/gate-cards.js";
import { holdExpiries, planEscalation, takeDueEscalation, widenCard } from "../../store/questions/waiting.js";
import { getRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { unpackRoute } from "../../workflow/asking/audience.js";
import type { Address } from "../../workflow/runs/notices.js";
import { isSwitchedOff } from "../switched-off.js";
import { remindLater } from "./reminding.js";

function sendCard(
  tx: Tx,
  run: Pick<Run, "id" | "workspaceId" | "ownerId">,
  batch: string,
  channel?: string,
): Promise<void> {
  const to: Address | undefined = channel ? { target: "slack", channel } : undefined;
  return sendForRun(tx, run, {
    notice: { kind: "questions", batch },
    subject: batch,
    key: `questions/${batch}/${channel ?? ""}`,
    to,
  });
}

/** Sends a run's new questions to those who may answer, and starts their clocks. Returns whether there were any. */
export async function announceQuestions(tx: Tx, run: Run): Promise<boolean> {
  const batches = await batchNewGates(tx, run);
  for (const { id: batch, approvers, route, isNew } of batches) {
    const { channel, escalation } = unpackRoute(route);
    const places = channel ? [channel, ...approvers] : approvers;
    if (!isNew) await touch(tx, batch);
    else for (const place of places.length > 0 ? places : [undefined]) await sendCard(tx, run, batch, place);
    if (escalation) await planEscalation(tx, batch, tx.now + escalation.afterMs);
    await holdExpiries(tx, batch);
    await remindLater(tx, await getUser(tx, run.ownerId), approvers);
  }
  return batches.length > 0;
}

/** Escalates one card, however many questions it holds. Returns whether one was due. */
export async function escalateDue(tx: Tx): Promise<boolean> {
  const due = await takeDueEscalation(tx);
  if (!due?.open) return due !== undefined;
  const { batch, open } = due;
  if (await isSwitchedOff(tx, await getRun(tx, open.runId))) {
    await planEscalation(tx, batch, tx.now + HOUR);
    return true;
  }
  const people = unpackRoute(open.route).escalation?.to.map(({ id }) => id) ?? [];
  await widenCard(tx, batch, [...open.approvers, ...people]);
  await touch(tx, batch);
  for (const person of people) await sendCard(tx, { ...open, id: open.runId }, batch, person);
  await holdExpiries(tx, batch);
  await remindLater(tx, await getUser(tx, open.ownerId), people);
  return true;
}
