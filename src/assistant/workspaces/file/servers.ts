import { ActionError, type RefusalCode } from "../../../common/errors.js";
import { canonical } from "../../../common/json.js";
import { HIDDEN } from "../../../common/redact.js";
import { listOf, quote } from "../../../common/words.js";
import { toolServersIn } from "../../../integrations/mcp/index.js";
import { readSecret } from "../../../store/connections/secrets.js";
import type { InstalledServer } from "../../../store/connections/tool-servers.js";
import type { Tx } from "../../../store/store.js";
import type { ToolServer } from "../../../workflow/format/tool-server.js";
import { refuseFile } from "../../../workflow/workspace-file/contents.js";
import { serverRestored, serverWithheld } from "../../../workflow/workspace-file/credentials.js";
import type { WorkspaceFile } from "../../../workflow/workspace-file/read.js";
import { assertFreeName, assertServerUnused } from "../../connections/tool-servers.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { change, type PlannedChange } from "./report.js";

interface ServerEdit extends Omit<InstalledServer, "tools"> {
  /** Unknown until it has been contacted. */
  tools?: string[];
  problem?: string | undefined;
  /** It works now, so it may not be replaced by something that does not. */
  wasWorking: boolean;
}

export interface ServersPlan {
  put: ServerEdit[];
  removed: string[];
  /** Every server that there will be. */
  after: (InstalledServer | ServerEdit)[];
  shown: PlannedChange[];
}

function detailsOf(name: string, server: ToolServer): string[] {
  const { command, args = [], url, env, headers } = serverWithheld(name, server);
  const settings = Object.keys({ ...env, ...headers });
  return [
    url ? `Connects to ${url}` : `Runs on this machine: ${[command, ...args].join(" ")}`,
    ...(settings.length > 0 ? [`Is given ${listOf(settings)}.`] : []),
  ];
}

async function lacking(tx: Tx, workspaceId: string, name: string, server: ToolServer): Promise<string | undefined> {
  const title = `The tool server ${quote(name)}`;
  if ([server.url, ...(server.args ?? [])].join().includes(HIDDEN))
    return `${title} has a credential that was left out. Fill it in, and import again.`;
  const missing: string[] = [];
  for (const setting of Object.values({ ...server.env, ...server.headers })) {
    if (typeof setting === "string" || (await readSecret(tx, workspaceId, setting.secret)) !== undefined) continue;
    missing.push(`the secret ${quote(setting.secret)}`);
  }
  return missing.length > 0 ? `${title} needs ${listOf(missing)}. Add what is missing, and import again.` : undefined;
}

/** Servers serve the whole installation, so a file governs only those that were installed from its workspace. */
export async function planServers(
  context: Context,
  caller: Caller,
  file: WorkspaceFile,
  stored: InstalledServer[],
): Promise<ServersPlan> {
  const { user, workspaceId } = caller;
  const written = file.contents.tool_servers;
  const plan: ServersPlan = { put: [], removed: [], after: stored, shown: [] };
  if (!written) return plan;
  for (const [name, typed] of Object.entries(written)) {
    const refuse = (message: string, code: RefusalCode): never =>
      refuseFile([file.place({ path: `tool_servers.${name}`, message })], code);
    if (!user.admin) refuse("Only an admin can import a tool server. Take this section out.", "forbidden");
    assertFreeName(context.catalog, name);
    const old = stored.find((each) => each.name === name);
    const server = serverRestored(name, typed, old?.server);
    const [isSame, wasWorking] = [canonical(server) === canonical(old?.server), Boolean(old?.tools.length)];
    const isForeign = old !== undefined && old.workspaceId !== workspaceId;
    if (isSame && (wasWorking || isForeign)) continue;
    if (isForeign) refuse("Another workspace installed this server. Change it there, or use another name.", "conflict");
    const problem = await context.store.tx((tx) => lacking(tx, workspaceId, name, server));
    if (problem && wasWorking) refuse(problem, "blocked");
    plan.put.push({ name, server, workspaceId, wasWorking, problem });
    plan.shown.push(change("tool_server", old ? "update" : "create", name, detailsOf(name, server)));
  }
  const own = stored.filter((server) => user.admin && server.workspaceId === workspaceId);
  plan.removed = own.map(({ name }) => name).filter((name) => !Object.hasOwn(written, name));
  for (const name of plan.removed) {
    await context.store.tx((tx) => assertServerUnused(tx, context.catalog, caller, name, { elsewhere: true }));
  }
  plan.shown.push(
    ...plan.removed.map((name) => change("tool_server", "remove", name, ["No workspace can use it after this."])),
  );
  const replaced = [...plan.removed, ...plan.put.map(({ name }) => name)];
  return { ...plan, after: [...stored.filter(({ name }) => !replaced.includes(name)), ...plan.put] };
}

/** This starts programs that the file names, so it never happens for a dry run. */
export async function contactServers(
  { catalog }: Context,
  { user }: Caller,
  { place }: WorkspaceFile,
  { put }: ServersPlan,
): Promise<void> {
  for (const edit of put.filter(({ problem }) => !problem)) {
    try {
      edit.tools = (await toolServersIn(catalog).inspect(edit, user.id)).map(({ name }) => name);
    } catch (error) {
      if (!(error instanceof ActionError)) throw error;
      if (edit.wasWorking)
        refuseFile([place({ path: `tool_servers.${edit.name}`, message: error.message })], "blocked");
      edit.problem = `${error.message} Import again once it works.`;
    }
  }
}
