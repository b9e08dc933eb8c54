import { Refusal } from "../../../common/errors.js";
import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { noSuchTool } from "../../../integrations/mcp/servers.js";
import type { Bindings } from "../../../store/schema.js";
import type { Tx } from "../../../store/store.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { upcomingRuns } from "../../../workflow/preview/index.js";
import type { WorkflowIssue } from "../../../workflow/runs/run.js";
import { refuseFile } from "../../../workflow/workspace-file/contents.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { briefingProblems } from "../../workflows/readiness/agent-needs.js";
import { bind } from "../../workflows/readiness/binding.js";
import { needsOf } from "../../workflows/readiness/needs.js";
import { Blocked, type Fault, scheduleProblems } from "../../workflows/readiness/readiness.js";
import { applyLibrary, type LibraryPlan } from "./library.js";
import type { ServersPlan } from "./servers.js";
import type { WorkflowEdit } from "./workflows.js";

/** What turning a workflow on comes to. */
export type Outcome = { bindings: Bindings } | { issue: WorkflowIssue };

interface Plans {
  edits: WorkflowEdit[];
  library: LibraryPlan;
  servers: ServersPlan;
}

class Rehearsed extends Error {}

/** Checks agent steps against the file's skills and agents, in a transaction that is then undone. */
async function briefingFaults(
  { store }: Context,
  workspaceId: string,
  edits: WorkflowEdit[],
  library: LibraryPlan,
): Promise<Fault[][]> {
  const faults: Fault[][] = [];
  const rehearse = async (tx: Tx): Promise<never> => {
    await applyLibrary(tx, workspaceId, library);
    for (const { definition } of edits) faults.push(await briefingProblems(tx, workspaceId, definition));
    throw new Rehearsed();
  };
  await store.tx(rehearse).catch((error: unknown) => {
    if (!(error instanceof Rehearsed)) throw error;
  });
  return faults;
}

function serverFaults(context: Context, definition: Definition, { after }: ServersPlan): Fault[] {
  return needsOf(context, definition).flatMap(({ at: path, of, params }): Fault[] => {
    if (!of.serverInput) return [];
    const [name, { tool }] = [asText(params[of.serverInput]), params];
    const server = after.find((each) => each.name === name);
    const fault = (message: string): Fault[] => [{ path, message, code: "connection_lost" }];
    if (!server) return fault(`The tool server ${quote(name)} isn't installed. An admin can add it.`);
    if ("problem" in server && server.problem) return fault(server.problem);
    const lacksTool = tool && typeof tool === "string" && server.tools && !server.tools.includes(tool);
    return lacksTool ? fault(noSuchTool(name, tool, server.tools ?? [])) : [];
  });
}

/** A later recheck does not look at the schedule, so one that is too frequent is refused now. */
function assertSchedulable(context: Context, { definition, place }: WorkflowEdit): void {
  const tooOften = upcomingRuns(definition, context.now(), 1).length > 0 ? scheduleProblems(context, definition) : [];
  if (tooOften.length > 0) refuseFile(tooOften.map(place), "blocked");
}

/** One that is running now is never swapped for one that cannot. Any other waits as "needs attention". */
function outcomeOf(error: unknown, { held, place, definition }: WorkflowEdit): Outcome {
  if (!(error instanceof Refusal)) throw error;
  const faults: Fault[] =
    error instanceof Blocked ? error.faults : (error.issues ?? [{ path: "", message: error.message }]);
  if (held?.workflow.status === "active") {
    const stop = `${definition.name} is on, and this would stop it.`;
    refuseFile(
      faults.map(({ path, message }) => place({ path, message: `${stop} ${message}` })),
      "blocked",
    );
  }
  const message = [...new Set(faults.map((fault) => fault.message))].join(" ");
  return { issue: { code: faults.find(({ code }) => code)?.code ?? "not_ready", message } };
}

/** Makes the checks of any other activation, network included, as if the rest of the file were stored already. */
export async function tryTurningOn(
  context: Context,
  caller: Caller,
  plans: Plans,
): Promise<Map<WorkflowEdit, Outcome>> {
  const { user: owner, workspaceId } = caller;
  const edits = plans.edits.filter(({ status }) => status === "active");
  const briefings = await briefingFaults(context, workspaceId, edits, plans.library);
  const toolServers = plans.servers.after.map(({ name }) => name);
  const outcomes = new Map<WorkflowEdit, Outcome>();
  for (const [index, edit] of edits.entries()) {
    const { definition, same, held } = edit;
    assertSchedulable(context, edit);
    const upcoming = {
      toolServers,
      faults: [...(briefings[index] ?? []), ...serverFaults(context, definition, plans.servers)],
    };
    const earlier = same?.bindings ?? held?.current.bindings ?? null;
    try {
      outcomes.set(edit, { bindings: await bind(context, definition, { owner, workspaceId }, { earlier, upcoming }) });
    } catch (error) {
      outcomes.set(edit, outcomeOf(error, edit));
    }
  }
  return outcomes;
}
