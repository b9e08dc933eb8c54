import { ActionError } from "../../common/errors.js";
import { instantOrNull } from "../../common/instant.js";
import { isObject, type Json } from "../../common/json.js";
import { withoutWholeText } from "../../common/long-text.js";
import { count } from "../../common/words.js";
import type { Said } from "../../model/turn.js";
import { send } from "../../store/messages/outbox.js";
import { resultKey } from "../../store/runs/agent-results.js";
import { entryAt } from "../../store/runs/journal.js";
import type { Run } from "../../store/runs/runs.js";
import { outlineOf, type StepNode } from "../../workflow/analysis/outline.js";
import type { Task } from "../../workflow/format/agent-task.js";
import { pathsIn, resolveValue, splitPath, TextBudget } from "../../workflow/values/values.js";
import type { Site } from "../passes/journal.js";
import { done } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import type { Briefing } from "./briefing.js";

const MAX_INPUT_LENGTH = 200_000;

/** The trigger of a run that carries on from an agent's result. Only that step runs. */
export type FollowUp = { type: "reply"; run: string; path: string; step: string; payload: string };

export function isFollowUp({ trigger, startKind }: Run): boolean {
  return startKind === "reply" || (isObject(trigger?.shown) && trigger.shown.type === "reply");
}

export function followUpOf(pass: Pass): FollowUp | undefined {
  return pass.trigger.type === "reply" ? (pass.trigger as FollowUp) : undefined;
}

function transcriptPath(path: string): string {
  return `${path}/conversation`;
}

async function earlierTurns(pass: Pass, { run, path }: FollowUp): Promise<Said[]> {
  const kept = (await pass.runtime.store.tx((tx) => entryAt(tx, run, transcriptPath(path))))?.output;
  if (!kept) throw new ActionError("refused", "That conversation is too old to carry on. Run the workflow again.");
  return pass.journal.read(kept) as Said[];
}

/** What the model has been told before its first turn in this run. */
export async function opening(pass: Pass, scope: Scope, task: Task, { agent, skills }: Briefing): Promise<Said[]> {
  const followUp = followUpOf(pass);
  if (followUp) return [...(await earlierTurns(pass, followUp)), { by: "owner", text: followUp.payload }];
  const input = withoutWholeText(resolveValue((task.input ?? null) as Json, scope.roots));
  if (new TextBudget().textOf(input).length > MAX_INPUT_LENGTH) {
    throw new ActionError("refused", `Its input is longer than ${count(MAX_INPUT_LENGTH, "character")}. Pass less.`);
  }
  const { name: owner, timezone } = (await pass.actor()).owner;
  const times = { now: instantOrNull(pass.run.startedAt), last_success_at: instantOrNull(pass.run.lastSuccessAt) };
  const { prompt, sources, max_steps } = task;
  const brief = { task: prompt, instructions: agent?.instructions, skills, sources, max_steps, owner, timezone };
  return [{ by: "owner", text: JSON.stringify({ ...brief, ...times, input }) }];
}

/** What the owner and the tools have said. An error is left out, since it may only echo the model's own words. */
export function heardIn(conversation: Said[]): string {
  return conversation
    .filter(({ by, text }) => by === "owner" || (by === "tool" && !text.startsWith('{"error":')))
    .map(({ text }) => text)
    .join("\n");
}

function isReadLater({ definition }: Pass, node: StepNode): boolean {
  const read = pathsIn(definition.steps as Json).map((path) => splitPath(path)[0]);
  const { byId } = outlineOf(definition);
  const isRead = (step: StepNode | undefined): boolean =>
    step !== undefined && (read.includes(step.id) || isRead(byId.get(step.loopId ?? "")));
  return isRead(node);
}

/** Sends the result to the owner, and keeps the conversation for a reply, unless a later step takes it. */
export function deliver(pass: Pass, node: StepNode, site: Site, conversation: Said[], text: string): void {
  const { run } = pass;
  if (run.dryRun || (isReadLater(pass, node) && !followUpOf(pass))) return;
  pass.journal.note({ ...site, path: transcriptPath(site.path), kind: "answer" }, done(conversation));
  const notice = { kind: "agent_result", runId: run.id, path: site.path, stepId: node.id, text } as const;
  pass.stage((tx) => send(tx, run, { notice, key: resultKey(run.id, site.path), to: run.replyTo }));
  pass.answered = true;
}
