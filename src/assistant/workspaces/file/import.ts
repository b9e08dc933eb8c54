import { createHash } from "node:crypto";
import { Refusal } from "../../../common/errors.js";
import { instant } from "../../../common/instant.js";
import { contentHash } from "../../../common/json.js";
import { count, humanize, listOf, quote } from "../../../common/words.js";
import { toolServersIn } from "../../../integrations/mcp/index.js";
import { deleteToolServer, putToolServer } from "../../../store/connections/tool-servers.js";
import { audit } from "../../../store/people/audit.js";
import type { Tx } from "../../../store/store.js";
import { describeFileIssue } from "../../../workflow/workspace-file/contents.js";
import { readWorkspace, type WorkspaceFile } from "../../../workflow/workspace-file/read.js";
import { assertServerUnused } from "../../connections/tool-servers.js";
import type { Context } from "../../context.js";
import { namerFor } from "../../messages/slack-names.js";
import type { Caller } from "../../people/access.js";
import { assertOpen, roleIn, withMemberships, workflowAsSeenBy } from "../../people/rights.js";
import { followersElsewhere } from "../../rules/rule-books.js";
import { assertComplete } from "../../workflows/drafting/left-out.js";
import type { Activated } from "../../workflows/lifecycle/activation.js";
import { applyWorkflows } from "./apply-workflows.js";
import { holdingsOf, stateOf } from "./holdings.js";
import { applyLibrary, checkLibraryUse, type LibraryPlan, planLibrary } from "./library.js";
import type { ImportReport, PlannedChange } from "./report.js";
import { applyRules, assertShareable, labelRules, planRules, type RulesPlan } from "./rules.js";
import { contactServers, planServers, type ServersPlan } from "./servers.js";
import { type Outcome, tryTurningOn } from "./turning-on.js";
import { planWorkflows, showWorkflows, type WorkflowEdit, type WorkflowsPlan } from "./workflows.js";

const MAX_NAMED = 5;
const STALE = "The file or the workspace has changed since the plan was made. Nothing was imported. Try again.";

export interface ImportRequest {
  /** Gives the plan, and changes nothing. */
  dryRun?: boolean | undefined;
  /** The person has agreed to removals. */
  confirm?: boolean | undefined;
  /** From the dry run that the person saw. */
  plan?: string | undefined;
}

interface Plan {
  file: WorkspaceFile;
  state: string;
  servers: ServersPlan;
  library: LibraryPlan;
  workflows: WorkflowsPlan;
  rules: RulesPlan;
  changes: PlannedChange[];
}

type Outcomes = Map<WorkflowEdit, Outcome>;

export async function assertMayImport(tx: Tx, { user, workspaceId }: Caller): Promise<void> {
  if (roleIn(await withMemberships(tx, user), workspaceId) !== "owner") {
    throw new Refusal("forbidden", "Only an owner of the workspace can import a file.");
  }
  await assertOpen(tx, user, workspaceId);
}

async function planFor(context: Context, caller: Caller, file: WorkspaceFile): Promise<Plan> {
  const held = await context.store.tx((tx) => holdingsOf(tx, caller.workspaceId, file.contents.rules !== undefined));
  const servers = await planServers(context, caller, file, held.servers);
  const workflows = planWorkflows(
    context,
    file,
    held.workflows,
    servers.after.map(({ name }) => name),
    caller.user.id,
  );
  const library = planLibrary(file, held);
  checkLibraryUse(file, held, library, workflows, caller.user.id);
  const definitions = [...workflows.edits, ...workflows.untouched.map(({ current }) => current)].map(
    ({ definition }) => definition,
  );
  const elsewhere = file.contents.rules
    ? await context.store.tx((tx) => followersElsewhere(tx, context.catalog, caller))
    : [];
  const written = file.contents.rules && labelRules(file.contents.rules, [...definitions, ...elsewhere], held.rules);
  assertShareable(caller, written ?? [], definitions, context.catalog);
  const rules = planRules(written, held.rules);
  const changes = [
    ...showWorkflows(context, workflows),
    ...library.map(({ shown }) => shown),
    ...servers.shown,
    ...rules.shown,
  ];
  return { file, state: contentHash(stateOf(held)), servers, library, workflows, rules, changes };
}

function assertMayRemove({ changes, file }: Plan, { dryRun, confirm }: ImportRequest): void {
  const gone = changes.filter(({ action }) => action === "remove");
  if (gone.length === 0) return;
  const named = gone.slice(0, MAX_NAMED).map(({ kind, name }) => `the ${humanize(kind)} ${quote(name)}`);
  const removes = `This would remove ${listOf(gone.length > MAX_NAMED ? [...named, `${gone.length - MAX_NAMED} more`] : named)}`;
  if (!file.whole) {
    const fix = "If it is whole, add “end: true” as its last line.";
    throw new Refusal("invalid", `${removes}, and the file may have been cut short. Nothing was imported. ${fix}`);
  }
  if (!dryRun && !confirm)
    throw new Refusal("conflict", `${removes}. Nothing was imported. Send confirm=true to go ahead.`);
}

/** Only trying shows which workflows cannot be turned on, and the plan must not promise that they will be. */
function changesGiven(context: Context, { workflows, changes }: Plan, outcomes: Outcomes): PlannedChange[] {
  const blocked = [...outcomes].flatMap(([edit, outcome]) => ("issue" in outcome ? [edit] : []));
  if (blocked.length === 0) return changes;
  return [...showWorkflows(context, workflows, blocked), ...changes.filter(({ kind }) => kind !== "workflow")];
}

async function withSlackNames(context: Context, { user }: Caller, changes: PlannedChange[]): Promise<PlannedChange[]> {
  const named = await namerFor(
    context,
    changes.flatMap((each) => [...each.details, ...each.without_asking]).join("\n"),
    user,
  );
  return changes.map((each) => ({
    ...each,
    details: each.details.map(named),
    without_asking: each.without_asking.map(named),
  }));
}

function attentionIn({ user }: Caller, { servers, workflows }: Plan, outcomes: Outcomes): string[] {
  const stopped = (name: string, reason: string): string => `${name} is not running, and needs attention. ${reason}`;
  return [
    ...servers.put.flatMap(({ problem }) => problem ?? []),
    ...[...outcomes].flatMap(([{ definition }, outcome]) =>
      "issue" in outcome ? stopped(definition.name, outcome.issue.message) : [],
    ),
    ...workflows.untouched.flatMap(({ workflow }) => {
      const { name, issue } = workflowAsSeenBy(user, workflow);
      return issue ? stopped(name, issue.message) : [];
    }),
  ];
}

async function apply(context: Context, tx: Tx, caller: Caller, plan: Plan, outcomes: Outcomes): Promise<Activated[]> {
  const { user, workspaceId } = caller;
  await tx.lock(`import/${workspaceId}`);
  await assertMayImport(tx, caller);
  const now = await holdingsOf(tx, workspaceId, plan.file.contents.rules !== undefined);
  if (contentHash(stateOf(now)) !== plan.state) throw new Refusal("conflict", STALE);
  for (const { name, server, tools = [] } of plan.servers.put)
    await putToolServer(tx, user.id, { name, server, tools, workspaceId });
  await applyLibrary(tx, workspaceId, plan.library);
  const activated = await applyWorkflows(context, tx, caller, plan.workflows, outcomes);
  for (const name of plan.servers.removed) {
    await assertServerUnused(tx, context.catalog, caller, name);
    await deleteToolServer(tx, name);
  }
  await applyRules(tx, caller, plan.rules);
  const tally = (["create", "update", "remove"] as const).map((action) =>
    count(
      plan.changes.filter((each) => each.action === action).length,
      { create: "addition", update: "change", remove: "removal" }[action],
    ),
  );
  await audit(tx, user, workspaceId, "import", `imported a workspace file, with ${listOf(tally)}`);
  return activated;
}

/** Makes the workspace what the file says, all or nothing. Call it with `dryRun` first, and show that plan. */
export async function importWorkspace(
  context: Context,
  caller: Caller,
  bytes: Uint8Array,
  request: ImportRequest,
): Promise<ImportReport> {
  await context.store.tx((tx) => assertMayImport(tx, caller));
  const plan = await planFor(context, caller, readWorkspace(bytes));
  const { file, servers, library, workflows } = plan;
  const id = createHash("sha256").update(plan.state).update(bytes).digest("hex").slice(0, 32);
  if (request.plan !== undefined && request.plan !== id) throw new Refusal("conflict", STALE);
  assertMayRemove(plan, request);
  for (const { held, same, status } of workflows.edits) {
    if (held && same && status !== "draft")
      await context.store.tx((tx) => assertComplete(tx, held.workflow, same.number));
  }
  if (!request.dryRun) await contactServers(context, caller, file, servers);
  const outcomes = await tryTurningOn(context, caller, { edits: workflows.edits, library, servers });
  const changes = await withSlackNames(context, caller, changesGiven(context, plan, outcomes));
  const warnings = file.warnings.map(describeFileIssue);
  const report = { plan: id, changes, warnings, attention: attentionIn(caller, plan, outcomes) };
  if (request.dryRun || changes.length === 0)
    return { ...report, applied: !request.dryRun, webhooks: [], next_runs: [] };

  const activated = await context.store.tx((tx) => apply(context, tx, caller, plan, outcomes));
  // The import is on disk, and its webhook tokens must reach the person whatever happens here.
  await Promise.allSettled([
    ...[...servers.removed, ...servers.put.map(({ name }) => name)].map((name) =>
      toolServersIn(context.catalog).disconnect(name),
    ),
    ...activated
      .filter(({ definition }) => definition.trigger.type === "event")
      .map(({ workflow }) => context.pollNow(workflow.id)),
  ]);
  return {
    ...report,
    applied: true,
    webhooks: activated.flatMap(({ workflow: { name }, webhook }) => (webhook ? { name, ...webhook } : [])),
    next_runs: activated.flatMap(({ workflow: { name, nextRunAt } }) =>
      nextRunAt === null ? [] : { name, at: instant(nextRunAt) },
    ),
  };
}
