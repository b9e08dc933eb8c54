import { Refusal } from "../../../common/errors.js";
import { instant } from "../../../common/instant.js";
import { called, quote } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { DELETION } from "../../conversation/cautions.js";
import { pauseEnd } from "../../conversation/periods.js";
import type { Turn } from "../../conversation/turn.js";
import { deleteWorkflow, pauseWorkflowUntil } from "../operations/workflows.js";
import { describeStopped, turnOff } from "./actions.js";

export async function pauseUntil(turn: Turn, workflow: Workflow, when: string | undefined): Promise<void> {
  if (!when || workflow.liveVersion === null) return turnOff(turn, workflow);
  const { context, timezone } = turn;
  const now = context.now();
  const resumeAt = pauseEnd(when, { now, timezone });
  if (resumeAt === undefined) {
    const advice = "Name a day within a year, as in “pause it until Monday” or “pause it for 2 weeks”.";
    throw new Refusal("invalid", `Nothing changed, because I can't tell when ${quote(when, 60)} ends. ${advice}`);
  }
  const stopped = await describeStopped(turn, workflow);
  await turn.carryOutOn(workflow, pauseWorkflowUntil, { until: instant(resumeAt) });
  turn.say(
    `${called(workflow.name)} is paused.${stopped} It turns back on by itself on ${describeInstant(resumeAt, timezone, now)}.`,
    [{ label: "Resume now", press: { do: "activate", workflow: workflow.id, version: workflow.liveVersion } }],
  );
}

export function askToDelete(turn: Turn, { id, name }: Workflow): void {
  turn.say(`Delete ${called(name)}? ${DELETION}`, [
    { label: "Delete", press: { do: "delete", workflow: id, confirm: true }, style: "danger" },
    { label: "Keep it", press: { do: "keep" } },
  ]);
}

export async function deleteNow(turn: Turn, workflow: Workflow): Promise<void> {
  await turn.carryOutOn(workflow, deleteWorkflow, {});
  turn.say(`Deleted ${called(workflow.name)}.`);
}
