import type { Issue } from "../../../common/errors.js";
import type { JsonObject } from "../../../common/json.js";
import { listOf, quote } from "../../../common/words.js";
import { readBriefing } from "../../../engine/agent/briefing.js";
import type { Tx } from "../../../store/store.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import type { Catalog, CatalogAction } from "../../../workflow/catalog/index.js";
import { covers, grantOf, namedSources, type Task, taskOf } from "../../../workflow/format/agent-task.js";
import type { Definition } from "../../../workflow/format/definition.js";

interface AgentNeed {
  at: string;
  of: Pick<CatalogAction, "integration" | "scopes" | "finds" | "serverInput">;
  params: JsonObject;
}

export function tasksOf(definition: Definition): { at: string; task: Task }[] {
  return callsOf(definition).flatMap((call) => {
    const task = taskOf(call);
    return task ? [{ at: call.at, task }] : [];
  });
}

/** The services behind agent steps. A whole integration needs only its permission to read. */
export function agentNeeds(definition: Definition, catalog: Catalog): AgentNeed[] {
  return tasksOf(definition).flatMap(({ at, task }) => [
    ...task.tools.flatMap((name): AgentNeed[] => {
      const { actions, server } = grantOf(name, catalog);
      const action = actions.find(({ risk }) => risk === "read") ?? actions[0];
      if (!action) return [];
      if (server) return [{ at, of: action, params: { server: server.name, tool: server.tool ?? null } }];
      return [{ at, of: { ...action, finds: {} }, params: {} }];
    }),
    ...namedSources(task, catalog).map(({ integration, finder, name }) => ({
      at,
      of: { integration, finds: { sources: finder } },
      params: { sources: name },
    })),
  ]);
}

/** A step lists its own tools, so that the preview shows them and no change to an agent can add one. */
export async function briefingProblems(tx: Tx, workspaceId: string, definition: Definition): Promise<Issue[]> {
  const problems: Issue[] = [];
  for (const { at, task } of tasksOf(definition)) {
    const { agent, missing } = await readBriefing(tx, workspaceId, task);
    problems.push(...missing.map((message) => ({ path: `${at}.params`, message })));
    const allowed = agent?.tools;
    if (!allowed) continue;
    const [path, name] = [`${at}.params.tools`, quote(task.agent ?? "")];
    const beyond = task.tools.filter((tool) => !covers(allowed, tool));
    if (beyond.length > 0) {
      problems.push({
        path,
        message: `The agent ${name} may not use ${listOf(beyond, "or")}. Change it, or this step.`,
      });
    } else if (task.tools.length === 0 && allowed.length > 0) {
      problems.push({ path, message: `List in tools what the agent ${name} may use here. It has ${listOf(allowed)}.` });
    }
  }
  return problems;
}
