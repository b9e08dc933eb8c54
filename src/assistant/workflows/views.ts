import type { Json } from "../../common/json.js";
import { getUser } from "../../store/people/users.js";
import type { Page } from "../../store/queries.js";
import { recentRuns } from "../../store/runs/listing.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import type { InboxEvent } from "../../store/workflows/events.js";
import { listWorkflows } from "../../store/workflows/listing.js";
import { listVersions } from "../../store/workflows/versions.js";
import { isOn, type Workflow } from "../../store/workflows/workflows.js";
import { type Surroundings, sampleFor } from "../../workflow/editing/readable.js";
import type { Definition, Trigger } from "../../workflow/format/definition.js";
import { verifyOf } from "../../workflow/format/definition.js";
import { describeChange } from "../../workflow/preview/diff.js";
import type { WorkflowStatus } from "../../workflow/runs/run.js";
import type { Finding } from "../../workflow/validation/findings.js";
import type { Context } from "../context.js";
import type { Block, Button, Card } from "../messages/card.js";
import { type Caller, workflowFor } from "../people/access.js";
import { may, type Person, type Right, runAsSeenBy, workflowAsSeenBy } from "../people/rights.js";
import { type Standing, standingOf } from "../runs/summaries.js";
import { setUpButtons } from "../setup/lacking.js";
import { changesBetween } from "./cards/changes.js";
import { describeIssue, issueButtons } from "./cards/issue.js";
import { previewBlocks } from "./cards/preview.js";
import { definitionAsSeenBy, stateOf, type VersionState, versionOf } from "./drafting/drafts.js";
import { workingVersion } from "./drafting/editing.js";
import { leftOutOf } from "./drafting/left-out.js";
import { samplesFor } from "./drafting/trials.js";
import { newZoneCard } from "./lifecycle/timezones.js";
import { webhookUrl } from "./lifecycle/webhook.js";
import { glanceAtColumns, missingColumns } from "./readiness/columns.js";
import { findingsShown } from "./readiness/readiness.js";
import { typedSampleOf } from "./readiness/samples.js";
import { type TemplateOffer, templateOffers } from "./readiness/template-offers.js";
import { isIdleVersion, nextRunShown, type WorkflowState, workflowState } from "./state.js";

const WORKFLOWS_LISTED = 50;
const VERSIONS_LISTED = 10;

/** A workflow as one person may see it, and what they may do with it. */
export interface WorkflowView extends Workflow {
  state: WorkflowState;
  isOn: boolean;
  owns: boolean;
  manages: boolean;
  /** Why it stopped. Only its owner gets the fix. */
  stoppage: Block | undefined;
}

export interface VersionView {
  workflow: WorkflowView;
  number: number;
  definition: Definition;
  accounts: Record<string, string>;
}

export interface ListedWorkflow {
  workflow: WorkflowView;
  last: (Run & Standing) | undefined;
  next: number | null;
  /** What it is waiting for, while it is on and has no schedule. */
  awaits: Trigger["type"] | undefined;
}

async function workflowView(tx: Tx, user: Person, stored: Workflow): Promise<WorkflowView> {
  const [workflow, owns] = [workflowAsSeenBy(user, stored), may(user, "own", stored)];
  const { issue } = workflow;
  const stoppage =
    issue &&
    (owns ? { lines: [describeIssue(issue)], buttons: issueButtons(workflow, issue) } : { lines: [issue.message] });
  return {
    ...workflow,
    state: await workflowState(tx, stored),
    isOn: isOn(workflow),
    owns,
    manages: may(user, "manage", stored),
    stoppage: stoppage ?? undefined,
  };
}

export function viewWorkflows(
  { store }: Context,
  { user, workspaceId }: Caller,
  filter: { q?: string; status?: WorkflowStatus | undefined; cursor?: string; limit?: number },
): Promise<Page<ListedWorkflow>> {
  return store.tx(async (tx) => {
    const found = await listWorkflows(tx, workspaceId, { limit: WORKFLOWS_LISTED, anyOrder: true, ...filter });
    const items: ListedWorkflow[] = [];
    for (const workflow of found.items) {
      const [last] = await recentRuns(tx, workflow.id, 1);
      const seen = last && runAsSeenBy(user, last);
      const view = await workflowView(tx, user, workflow);
      const live = view.state === "active" && view.nextRunAt === null ? view.liveVersion : null;
      items.push({
        workflow: view,
        next: await nextRunShown(tx, workflow),
        awaits: live === null ? undefined : (await versionOf(tx, workflow, live)).definition.trigger.type,
        last: seen && { ...seen, ...(await standingOf(tx, seen)) },
      });
    }
    return { ...found, items };
  });
}

function versionFor(
  right: Right,
): (context: Context, caller: Caller, id: string, number?: number) => Promise<VersionView> {
  return ({ store }, { user }, id, number) =>
    store.tx(async (tx) => {
      const workflow = await workflowFor(tx, user, id, right);
      const found = await versionOf(tx, workflow, number ?? workingVersion(workflow));
      return {
        workflow: await workflowView(tx, user, workflow),
        number: found.number,
        definition: definitionAsSeenBy(user, found),
        accounts: found.ownerId === user.id ? (found.bindings?.accounts ?? {}) : {},
      };
    });
}

/** Without a number, the version that an edit would start from. */
export const viewVersion = versionFor("see");
export const versionToEdit = versionFor("own");

/** What stands against a saved definition. It is checked with the viewer's accounts, so only the owner learns it. */
export async function viewFindings(
  context: Context,
  { user }: Caller,
  { workflow, number, definition, accounts }: VersionView,
): Promise<Finding[]> {
  const actor = { owner: user, workspaceId: workflow.workspaceId, accounts };
  if (!workflow.owns) return [];
  return [
    ...(await findingsShown(context, definition, actor, isIdleVersion(workflow, number))),
    ...missingColumns(definition, context.catalog, await glanceAtColumns(context, definition, actor)),
  ];
}

export interface PreviewView {
  blocks: Block[];
  /** It leaves out words of its request. */
  partial: boolean;
  canTurnOn: boolean;
  /** They lead to the connections that a draft lacks. */
  setUp: Button[];
  /** How a draft differs from the version that is live. */
  changes: string[] | undefined;
  webhookUrl: string | undefined;
}

export async function viewPreview(context: Context, caller: Caller, version: VersionView): Promise<PreviewView> {
  const { workflow, definition, number, accounts } = version;
  const { id, workspaceId, liveVersion, owns } = workflow;
  const state = stateOf(workflow, number);
  const notUnderstood = owns ? await context.store.tx((tx) => leftOutOf(tx, workflow, number)) : [];
  const live =
    state === "draft" && liveVersion !== null ? await viewVersion(context, caller, id, liveVersion) : undefined;
  const hasWebhook = verifyOf(definition) || (workflow.webhookTokenHash && definition.trigger.type === "webhook");
  return {
    blocks: await previewBlocks(
      context,
      definition,
      { owner: caller.user, workspaceId, accounts },
      { notUnderstood, isIdle: isIdleVersion(workflow, number) },
    ),
    partial: notUnderstood.length > 0,
    canTurnOn: state === "draft" || (state === "active" && !workflow.isOn),
    setUp: owns && state === "draft" ? await setUpButtons(context, caller.user, workflow, definition) : [],
    changes: live && (await changesBetween(context, live.definition, definition, caller.user)).map(describeChange),
    webhookUrl: hasWebhook ? webhookUrl(context, workflow) : undefined,
  };
}

interface ListedVersion {
  number: number;
  state: VersionState;
  createdAt: number;
  /** From the version before it, if there is one. */
  changes: string[] | undefined;
}

export async function viewHistory(
  context: Context,
  { user }: Caller,
  workflow: WorkflowView,
  cursor: string,
): Promise<Omit<Page<ListedVersion>, "total">> {
  const before = Math.trunc(Math.min(Math.abs(Number(cursor)) || Infinity, workflow.lastVersion + 1));
  const versions = await context.store.tx((tx) => listVersions(tx, workflow.id, before, VERSIONS_LISTED + 1));
  const items = await Promise.all(
    versions.slice(0, VERSIONS_LISTED).map(async (version, index) => {
      const [{ number, createdAt }, older] = [version, versions[index + 1]];
      const changes =
        older &&
        (await changesBetween(context, definitionAsSeenBy(user, older), definitionAsSeenBy(user, version), user));
      return { number, createdAt, state: stateOf(workflow, number), changes: changes?.map(describeChange) };
    }),
  );
  return { items, nextCursor: versions.length > VERSIONS_LISTED ? String(items.at(-1)?.number) : null };
}

export function viewSamples({ store }: Context, { user }: Caller, workflow: Workflow): Promise<InboxEvent[]> {
  return store.tx((tx) => samplesFor(tx, user, workflow));
}

export function viewTypedSample({ store }: Context, { user }: Caller, workflow: Workflow): Promise<Json | undefined> {
  return store.tx((tx) => typedSampleOf(tx, user, workflow));
}

/** What the forms take a trigger's fields from: its latest event, or else what was written for a test. */
async function sampleOf(
  context: Context,
  caller: Caller,
  workflow: Workflow,
  trigger: Trigger,
): Promise<Json | undefined> {
  const received = sampleFor(trigger, await viewSamples(context, caller, workflow));
  if (received !== undefined || (trigger.type !== "webhook" && trigger.type !== "manual")) return received;
  return viewTypedSample(context, caller, workflow);
}

/** What the forms know of a definition that is being edited, which may not be saved yet. */
export async function viewSurroundings(
  context: Context,
  caller: Caller,
  { workflow, accounts }: VersionView,
  definition: Definition,
): Promise<Surroundings> {
  const sample = await sampleOf(context, caller, workflow, definition.trigger);
  const actor = { owner: caller.user, workspaceId: workflow.workspaceId, accounts };
  return { definition, catalog: context.catalog, sample, columns: await glanceAtColumns(context, definition, actor) };
}

/** What works with nothing more connected comes first. */
export async function viewTemplates(context: Context, caller: Caller): Promise<TemplateOffer[]> {
  const offers = await templateOffers(context, caller);
  return offers.sort((one, other) => one.missing.length - other.missing.length);
}

/** Asks whether the caller's schedules should follow them to the zone that they have just chosen. */
export function viewZoneOffer({ store }: Context, { user }: Caller): Promise<Card | undefined> {
  return store.tx(async (tx) => newZoneCard(tx, await getUser(tx, user.id), user.timezone));
}
