import { Refusal } from "../../../common/errors.js";
import { canonical } from "../../../common/json.js";
import { listOf, quote } from "../../../common/words.js";
import { readSchedule } from "../../../language/when/index.js";
import type { Timing } from "../../../schedule/timing.js";
import type { Tx } from "../../../store/store.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { mergeEdits } from "../../../workflow/editing/merge.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { type Caller, workflowFor } from "../../people/access.js";
import { zoneMeant } from "../../people/zone-names.js";
import { review } from "../readiness/readiness.js";
import { actorFor, definitionAsSeenBy, type Saved, saveDraft, storeDraft, versionOf } from "./drafts.js";

const MAX_SCHEDULE_LENGTH = 500;
const MAX_CLASHES_NAMED = 5;
const FILLER = /^(run|it|please|and|on|at|in|the)$/i;

/** The workflow has changed since the edit began. */
export class Overtaken extends Refusal {
  constructor(
    readonly newest: number,
    clashes: string[] = [],
  ) {
    const what = clashes.length > 0 ? ` Both edits change ${listOf(clashes.slice(0, MAX_CLASHES_NAMED))}.` : "";
    super(
      "conflict",
      `Nothing was saved, because this workflow changed to version ${newest} while you were editing.${what}`,
    );
  }
}

export interface Edit {
  raw: unknown;
  basedOn: number;
  /** A newer version that the person was told of. Where the two clash, their edit wins. */
  over?: number | undefined;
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

/** The edit together with what was saved since it began. Nothing, if the draft has it all already. */
async function caughtUp(
  context: Context,
  caller: Caller,
  workflow: Workflow,
  mine: Definition,
  { basedOn, over }: Edit,
): Promise<Definition | undefined> {
  const newest = workingVersion(workflow);
  if (newest === basedOn) return mine;
  const read = async (number: number): Promise<Definition> =>
    definitionAsSeenBy(caller.user, await context.store.tx((tx) => versionOf(tx, workflow, number)));
  const theirs = await read(newest);
  const { definition: joined, clashes } = mergeEdits(await read(basedOn), mine, theirs);
  const valid = joined && (await review(context, joined, actorFor(caller))).definition;
  if (over !== newest && (!valid || clashes.length > 0)) throw new Overtaken(newest, clashes);
  return newest === workflow.draftVersion && canonical(valid) === canonical(theirs) ? undefined : (valid ?? mine);
}

/** Saves a draft of this workflow. It keeps what others saved meanwhile, and is refused only if the two clash. */
export async function saveEdit(context: Context, { user }: Caller, workflow: Workflow, edit: Edit): Promise<Workflow> {
  const caller = { user, workspaceId: workflow.workspaceId };
  const { definition, errors } = await review(context, edit.raw, actorFor(caller));
  if (!definition) throw new Refusal("invalid", "Nothing was saved.", errors);
  if (definition.workflow_id !== workflow.slug) {
    const message = `This can't change here. Set it back to ${quote(workflow.slug)}.`;
    throw new Refusal("invalid", "Nothing was saved.", [{ path: "workflow_id", message }]);
  }
  const joined = await caughtUp(context, caller, workflow, definition, edit);
  if (!joined) return workflow;
  return context.store.tx(async (tx) => {
    await assertNewest(tx, caller, workflow, workingVersion(workflow));
    return storeDraft(tx, caller, joined);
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
