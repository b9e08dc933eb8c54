import { Refusal } from "../../../common/errors.js";
import { listOf, quote } from "../../../common/words.js";
import { readSchedule } from "../../../language/when/index.js";
import type { Timing } from "../../../schedule/timing.js";
import type { Tx } from "../../../store/store.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import type { Context } from "../../context.js";
import { type Caller, workflowFor } from "../../people/access.js";
import { zoneMeant } from "../../people/zone-names.js";
import { review } from "../readiness/readiness.js";
import { actorFor, type Saved, saveDraft, storeDraft, versionOf } from "./drafts.js";

const MAX_SCHEDULE_LENGTH = 500;
const FILLER = /^(run|it|please|and|on|at|in|the)$/i;

/** The workflow has changed since the edit began. */
export class Overtaken extends Refusal {
  constructor(readonly newest: number) {
    super("conflict", `Nothing was saved, because this workflow changed to version ${newest} while you were editing.`);
  }
}

/** The version that an edit starts from. */
export function workingVersion({ draftVersion, liveVersion, lastVersion }: Workflow): number {
  return draftVersion ?? liveVersion ?? lastVersion;
}

async function assertNewest(tx: Tx, { user }: Caller, { id }: Workflow, basedOn: number): Promise<void> {
  await tx.lock(`edit:${id}`);
  const newest = workingVersion(await workflowFor(tx, user, id));
  if (newest !== basedOn) throw new Overtaken(newest);
}

/** Saves a draft of this workflow, unless another has been saved since the version that it is `basedOn`. */
export async function saveEdit(
  context: Context,
  { user }: Caller,
  workflow: Workflow,
  basedOn: number,
  raw: unknown,
): Promise<Workflow> {
  const caller = { user, workspaceId: workflow.workspaceId };
  const { definition, errors } = await review(context, raw, actorFor(caller));
  if (!definition) throw new Refusal("invalid", "Nothing was saved.", errors);
  if (definition.workflow_id !== workflow.slug) {
    const message = `This can't change here. Set it back to ${quote(workflow.slug)}.`;
    throw new Refusal("invalid", "Nothing was saved.", [{ path: "workflow_id", message }]);
  }
  return context.store.tx(async (tx) => {
    await assertNewest(tx, caller, workflow, basedOn);
    return storeDraft(tx, caller, definition);
  });
}

/** Brings an earlier version back as a new draft. What is live changes only when that draft is turned on. */
export async function restoreVersion(
  context: Context,
  { user }: Caller,
  workflow: Workflow,
  number: number,
  basedOn?: number,
): Promise<Saved> {
  const caller = { user, workspaceId: workflow.workspaceId };
  const { definition } = await context.store.tx((tx) => versionOf(tx, workflow, number));
  const guard = async (tx: Tx): Promise<void> => {
    if (basedOn !== undefined) await assertNewest(tx, caller, workflow, basedOn);
  };
  return saveDraft(context, caller, { ...definition, workflow_id: workflow.slug }, { guard });
}

function refuse(path: string, message: string): never {
  throw new Refusal("invalid", "Nothing was saved.", [{ path, message }]);
}

/** Reads a text that should be a schedule and nothing else, so words that are left over are refused. */
export function timingFromWords(
  { now }: Context,
  words: string,
  zone: { written: string; home: string },
): { timing: Timing; assumptions: string[] } {
  const timezone = zoneMeant(zone.written, zone.home);
  if (words.length > MAX_SCHEDULE_LENGTH) refuse("words", `Use up to ${MAX_SCHEDULE_LENGTH} characters.`);
  const reading = readSchedule(words, { timezone, now: now() });
  if (reading.kind === "none") refuse("words", "I found no schedule in that. Try “every weekday at 9am”.");
  if (reading.kind === "unclear") {
    const choices = reading.choices.map((choice) => quote(choice));
    refuse("words", `${reading.question}${choices.length > 0 ? ` Write ${listOf(choices, "or")}.` : ""}`);
  }
  const unread = [...words.matchAll(/[\p{L}\p{N}]+/gu)]
    .filter(({ 0: word, index }) => !FILLER.test(word) && !reading.spans.some((s) => index >= s.start && index < s.end))
    .map(([word]) => word);
  if (unread.length > 0) refuse("words", `I did not understand ${quote(unread.join(" "))}. Reword or remove it.`);
  return reading;
}
