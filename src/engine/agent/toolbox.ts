import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { contentHash, type JsonObject } from "../../common/json.js";
import { clip } from "../../common/words.js";
import { toolServersIn } from "../../integrations/mcp/index.js";
import type { ToolSpec } from "../../model/turn.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { covers, type Grant, grantOf, type Task } from "../../workflow/format/agent-task.js";
import type { Pass } from "../passes/pass.js";

/** Model servers take 128, and one is the tool that stops. */
const MAX_TOOLS = 127;

export interface Tool extends ToolSpec {
  /** As `tools` would name it alone. */
  id: string;
  action: CatalogAction;
  /** The tool server and its tool, which the model's arguments cannot change. */
  target?: { server: string; tool: string };
}

export const STOP_TOOL: ToolSpec = {
  name: "stop_for_owner",
  description: "Stops this chore until its owner supplies something that it cannot do without.",
  schema: {
    type: "object",
    properties: { reason: { type: "string", description: "what is missing, and how the owner can supply it" } },
    required: ["reason"],
  },
};

/** Model servers take up to 64 letters, digits, - and _. */
function toolName(id: string): string {
  const name = id.replace(".", "__");
  return /^[\w-]{1,64}$/.test(name) ? name : `${name.replace(/\W/g, "_").slice(0, 55)}_${contentHash(id).slice(0, 8)}`;
}

async function serverTools(pass: Pass, { actions, server }: Grant): Promise<Tool[]> {
  const [action] = actions;
  if (!action || !server) return [];
  const actor = await pass.actor();
  const live = await pass.watch((signal) => toolServersIn(pass.runtime.catalog).tools(server.name, actor, signal));
  return live
    .filter(({ name }) => !server.tool || name === server.tool)
    .map(({ name, description = "", inputSchema }) => ({
      id: `${server.name}.${name}`,
      name: toolName(`${server.name}.${name}`),
      description: clip(description, 1000),
      schema: inputSchema as JsonObject,
      action,
      target: { server: server.name, tool: name },
    }));
}

/** An action that this connection cannot do, or has no permission for, is left out, so that the model plans without it. */
async function actionTools(pass: Pass, { actions }: Grant): Promise<Tool[]> {
  const connection = await actions[0]?.integration.connection(await pass.actor());
  if (connection?.connected === false) throw new ActionError("connection_lost", connection.fix);
  return actions
    .filter(({ name }) => !connection?.cannot?.[name])
    .filter(({ scopes = [] }) => scopes.every((scope) => connection?.scopes?.includes(scope) ?? true))
    .map((action) => ({
      id: action.name,
      name: toolName(action.name),
      description: action.description,
      schema: z.toJSONSchema(action.input, { io: "input", unrepresentable: "any" }) as JsonObject,
      action,
    }));
}

/** The step's own tools, by the names that the model sees. An agent's list can only take some away. */
export async function openToolbox(pass: Pass, task: Task, agentTools = task.tools): Promise<Map<string, Tool>> {
  const tools = new Map<string, Tool>();
  for (const name of task.tools) {
    const grant = grantOf(name, pass.runtime.catalog);
    for (const tool of await (grant.server ? serverTools : actionTools)(pass, grant)) {
      if (covers(agentTools, tool.id)) tools.set(tool.name, tool);
    }
  }
  if (tools.size <= MAX_TOOLS) return tools;
  throw new ActionError("refused", `It has ${tools.size} tools, and a model takes ${MAX_TOOLS}. List fewer in tools.`);
}
