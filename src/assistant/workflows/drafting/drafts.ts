import { Refusal } from "../../../common/errors.js";
import { canonical, type Json } from "../../../common/json.js";
import { describeIssues } from "../../../common/schema-issues.js";
import type { Tx } from "../../../store/store.js";
import { writeDraftNotes } from "../../../store/workflows/draft-notes.js";
import { addDraft, findVersion, type Version } from "../../../store/workflows/versions.js";
import {
  createWorkflow,
  findWorkflow,
  lockWorkflow,
  updateWorkflow,
  type Workflow,
} from "../../../store/workflows/workflows.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Warning } from "../../../workflow/validation/findings.js";
import { withoutCredentials } from "../../../workflow/workspace-file/credentials.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { assertMay, assertOpen } from "../../people/rights.js";
import { review } from "../readiness/readiness.js";
import { carryLeftOut } from "./left-out.js";

export interface Saved {
  workflow: Workflow;
  definition: Definition;
  warnings: Warning[];
}

export type VersionState = "draft" | "active" | "archived";

export function actorFor({ user, workspaceId }: Caller): Actor {
  return { owner: user, workspaceId, accounts: {} };
}

export function stateOf(workflow: Workflow, version: number): VersionState {
  if (version === workflow.liveVersion) return "active";
  return version === workflow.draftVersion ? "draft" : "archived";
}

export async function versionOf(tx: Tx, workflow: Workflow, number: number | null): Promise<Version> {
  const version = await findVersion(tx, workflow.id, number ?? 0);
  if (!version) throw new Refusal("not_found", `${workflow.name} has no version ${number}.`);
  return version;
}

/** A credential that was typed into a definition is for its owner's eyes only. */
export function definitionAsSeenBy(user: { id: string }, { ownerId, definition }: Version): Definition {
  return ownerId === user.id ? definition : (withoutCredentials(definition as Json) as Definition);
}

/** A second workflow of one kind is numbered, in its name too, so that a list can tell them apart. */
export async function asUnused(tx: Tx, workspaceId: string, definition: Definition): Promise<Definition> {
  const { workflow_id: wanted, name } = definition;
  for (let copy = 1; ; copy += 1) {
    const slug = copy === 1 ? wanted : `${wanted.slice(0, 56)}-${copy}`;
    if (await findWorkflow(tx, workspaceId, slug)) continue;
    return copy === 1 ? definition : { ...definition, workflow_id: slug, name: `${name} (${copy})` };
  }
}

/** The workflow that a save under this id would revise, if there is one. */
export async function revisable(tx: Tx, { user, workspaceId }: Caller, id: string): Promise<Workflow | undefined> {
  const existing = await findWorkflow(tx, workspaceId, id);
  await assertOpen(tx, user, workspaceId);
  if (existing) await assertMay(tx, user, "own", existing);
  return existing;
}

/** The one way a validated definition gets stored. */
export async function storeDraft(tx: Tx, { user, workspaceId }: Caller, definition: Definition): Promise<Workflow> {
  const existing = await revisable(tx, { user, workspaceId }, definition.workflow_id);
  const workflow = existing ?? (await createWorkflow(tx, { workspaceId, ownerId: user.id }, definition));
  const before = await findVersion(tx, workflow.id, workflow.draftVersion ?? 0);
  const saved = await addDraft(tx, workflow, definition);
  if (before && canonical(before.definition.steps) === canonical(definition.steps))
    await carryLeftOut(tx, workflow, saved);
  return saved;
}

/** Validates and stores. `asNew` gives it an unused id, instead of revising the one it names. `guard` may refuse. */
export async function saveDraft(
  context: Context,
  caller: Caller,
  raw: unknown,
  { asNew = false, guard }: { asNew?: boolean; guard?(tx: Tx): Promise<void> } = {},
): Promise<Saved> {
  const { definition: valid, errors, warnings } = await review(context, raw, actorFor(caller));
  if (!valid) throw new Refusal("invalid", `Nothing was saved. ${describeIssues(errors.slice(0, 5))}`, errors);
  return context.store.tx(async (tx) => {
    await guard?.(tx);
    const definition = asNew ? await asUnused(tx, caller.workspaceId, valid) : valid;
    return { workflow: await storeDraft(tx, caller, definition), definition, warnings };
  });
}

/** Saves what the planner made as a new workflow, with the words that it leaves out. */
export async function savePlanned(
  context: Context,
  caller: Caller,
  planned: unknown,
  leftOut: string[],
): Promise<Saved> {
  const saved = await saveDraft(context, caller, planned, { asNew: true });
  const { id, lastVersion } = saved.workflow;
  await context.store.tx((tx) => writeDraftNotes(tx, id, lastVersion, { leftOut, previous: null }));
  return saved;
}

/** Drops a draft, and with it a workflow that never had anything else. */
export async function discardDraft(tx: Tx, target: Workflow, number: number): Promise<void> {
  const workflow = await lockWorkflow(tx, target);
  if (workflow.draftVersion !== number) {
    const state =
      stateOf(workflow, number) === "active" ? "has already been turned on" : "is no longer the current one";
    throw new Refusal("conflict", `That draft ${state}, so nothing was discarded.`);
  }
  await updateWorkflow(tx, workflow, { draftVersion: null, deletedAt: workflow.liveVersion === null ? tx.now : null });
}
