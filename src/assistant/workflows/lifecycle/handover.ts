import { Refusal } from "../../../common/errors.js";
import { canonical } from "../../../common/json.js";
import { send } from "../../../store/messages/outbox.js";
import { audit } from "../../../store/people/audit.js";
import type { User } from "../../../store/people/users.js";
import { workspaceIssue } from "../../../store/people/workspaces.js";
import type { Tx } from "../../../store/store.js";
import { addDraft, type Version } from "../../../store/workflows/versions.js";
import { createWorkflow, getWorkflow, updateWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import type { Context } from "../../context.js";
import { sendUnaskedDraft } from "../../conversation/memory.js";
import { asNotice, plainCard } from "../../messages/card.js";
import { callerIn } from "../../people/access.js";
import { personNamed } from "../../people/people.js";
import { assertMay, type Person } from "../../people/rights.js";
import { asUnused, definitionAsSeenBy, versionOf } from "../drafting/drafts.js";
import { carryLeftOut } from "../drafting/left-out.js";
import { switchOff } from "./activation.js";

export interface Handover {
  /** A Slack id, mention or address. Its present owner, unless given. */
  to?: string | undefined;
  /** Where it is now, unless given. A personal workflow goes to its new owner's personal workspace. */
  workspace?: string | undefined;
}

/** The live version and then the draft, where it has them. */
async function currentVersions(tx: Tx, workflow: Workflow): Promise<Version[]> {
  const versions: Version[] = [];
  for (const number of [workflow.liveVersion, workflow.draftVersion])
    if (number !== null) versions.push(await versionOf(tx, workflow, number));
  return versions;
}

/**
 * The heir gets a new workflow made from the definition alone. Bindings, cursors, samples, the webhook token, runs
 * and questions all hang on the old one's id, so none of them can carry over.
 */
export async function transfer(tx: Tx, by: User, old: Workflow, heir: User, workspaceId: string): Promise<Workflow> {
  const isSameOwner = heir.id === old.ownerId;
  const versions = await currentVersions(tx, old);
  const [first, second] = versions.map((version) => definitionAsSeenBy(heir, version));
  if (!first || old.deletedAt !== null) throw new Refusal("not_found", "That workflow no longer exists.");
  await updateWorkflow(tx, await switchOff(tx, old), { deletedAt: tx.now, webhookTokenHash: null });
  const definition = await asUnused(tx, workspaceId, first);
  let workflow = await addDraft(
    tx,
    await createWorkflow(tx, { workspaceId, ownerId: heir.id }, definition),
    definition,
  );
  if (second) workflow = await addDraft(tx, workflow, { ...second, workflow_id: workflow.slug });

  const what = isSameOwner ? `moved ${old.name} to another workspace` : `handed ${old.name} over to ${heir.name}`;
  for (const home of new Set([old.workspaceId, workspaceId])) await audit(tx, by, home, "handover", what);
  if (by.id !== heir.id) {
    const text = `${by.name} handed ${workflow.name} over to you. It is off. If you turn it on, it runs with your accounts.`;
    await send(tx, workflow, { notice: asNotice(plainCard(text)) });
  }
  const { id: workflowId, lastVersion: version } = workflow;
  const isWhole = versions.every((kept) => canonical(kept.definition) === canonical(definitionAsSeenBy(heir, kept)));
  const assumptions = isWhole
    ? []
    : ["A credential that was typed into it was left out. Put in your own before you turn it on."];
  const notUnderstood = await carryLeftOut(tx, old, workflow);
  await sendUnaskedDraft(tx, workflow, { kind: "draft", workflowId, version, assumptions, notUnderstood });
  return workflow;
}

/** Gives a workflow to another person, moves it to another workspace, or both. It arrives as a draft. */
export async function handOver(context: Context, by: Person, target: Workflow, request: Handover): Promise<Workflow> {
  await context.store.tx((tx) => assertMay(tx, by, "manage", target));
  const named = request.workspace ? callerIn(by, request.workspace).workspaceId : target.workspaceId;
  const heir = await personNamed(context, by, request.to || target.ownerId);
  const workspaceId = named === by.workspaceId ? heir.workspaceId : named;
  return context.store.tx(async (tx) => {
    await tx.lock(`handover/${target.id}`);
    const old = await getWorkflow(tx, target.id);
    await assertMay(tx, by, "manage", old);
    if (heir.id === old.ownerId && workspaceId === old.workspaceId)
      throw new Refusal(
        "conflict",
        `${heir.name} already owns ${old.name} in that workspace. Name another person or workspace.`,
      );
    const issue = await workspaceIssue(tx, { workspaceId, ownerId: heir.id });
    if (issue?.code === "owner_left")
      throw new Refusal("blocked", `${heir.name} is not a member of that workspace. Add them first.`);
    if (issue) throw new Refusal("blocked", "That workspace is archived. Restore it first.");
    if (by.id !== old.ownerId && heir.id !== old.ownerId && !(await workspaceIssue(tx, old))) {
      const text = `${by.name} handed ${old.name} over to ${heir.name}. Its past runs and open questions stay with you.`;
      await send(tx, old, { notice: asNotice(plainCard(text)) });
    }
    return transfer(tx, by, old, heir, workspaceId);
  });
}
