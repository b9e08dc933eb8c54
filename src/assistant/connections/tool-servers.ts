import { ActionError, Refusal } from "../../common/errors.js";
import { check, describeIssues } from "../../common/schema-issues.js";
import { count, listOf, quote } from "../../common/words.js";
import { titleOf, Unauthorized } from "../../integrations/mcp/failures.js";
import { toolServersIn } from "../../integrations/mcp/index.js";
import type { Tool } from "../../integrations/mcp/session.js";
import {
  deleteToolServer,
  type InstalledServer,
  liveMentioning,
  putToolServer,
} from "../../store/connections/tool-servers.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Definition } from "../../workflow/format/definition.js";
import { type ToolServer, toolServerNameSchema } from "../../workflow/format/tool-server.js";
import type { Context } from "../context.js";
import type { Caller } from "../people/access.js";

const MAX_NAMED = 10;

/** The server wants credentials, and was given none. */
export class WantsSignIn extends Refusal {}

export function nothingSaved(error: unknown): never {
  throw error instanceof ActionError ? new Refusal("blocked", `${error.message} Nothing was saved.`) : error;
}

export function nameFrom(written: string): string {
  const name = check(toolServerNameSchema, written);
  if (name.issues) throw new Refusal("invalid", describeIssues(name.issues));
  return name.value;
}

export function assertFreeName(catalog: Catalog, name: string): void {
  if (catalog.integrations.has(name) || name === "code_interpreter") {
    throw new Refusal("conflict", `${quote(name)} is part of Errand. Pick another name, such as ${name}-mcp.`);
  }
}

export async function keepInstalled(tx: Tx, admin: User, installed: InstalledServer): Promise<void> {
  await putToolServer(tx, admin.id, installed);
  await audit(tx, admin, installed.workspaceId, "connection", `installed the tool server ${quote(installed.name)}`);
}

/** Nothing is saved unless the server answers, so a bad change leaves the working settings in place. */
export async function installToolServer(
  { store, catalog }: Context,
  caller: Caller,
  written: string,
  server: ToolServer,
): Promise<{ name: string; tools: Tool[] }> {
  const name = nameFrom(written);
  assertFreeName(catalog, name);
  const servers = toolServersIn(catalog);
  const candidate = { name, server, workspaceId: caller.workspaceId };
  const tools = await servers.inspect(candidate, caller.user.id).catch((error: unknown) => {
    const isAskedFor = error instanceof Unauthorized && !server.headers;
    if (!isAskedFor && !(error instanceof ActionError && error.code === "connection_lost")) nothingSaved(error);
    const fix = "Give it a key in a header, or install it in the console to sign in. Nothing was saved.";
    throw new WantsSignIn("blocked", `${titleOf(name)} asks for credentials. ${fix}`);
  });
  await store.tx((tx) => keepInstalled(tx, caller.user, { ...candidate, tools: tools.map((tool) => tool.name) }));
  await servers.disconnect(name);
  return { name, tools };
}

export function usesServer(catalog: Catalog, definition: Definition, name: string): boolean {
  const named = callsOf(definition).map(
    ({ action, params }) => params?.[catalog.actions.get(action)?.serverInput ?? ""],
  );
  return [...named, ...(definition.mcp_tools ?? [])].includes(name);
}

/** `elsewhere` looks only at other workspaces than the caller's. */
export async function assertServerUnused(
  tx: Tx,
  catalog: Catalog,
  caller: Caller,
  name: string,
  { elsewhere = false } = {},
): Promise<void> {
  const users = (await liveMentioning(tx, name)).filter(
    ({ definition, workspaceId }) =>
      usesServer(catalog, definition, name) && !(elsewhere && workspaceId === caller.workspaceId),
  );
  if (users.length === 0) return;
  // Other people's workflows are private, so they are only counted.
  const own = users.filter(({ workspaceId }) => workspaceId === caller.workspaceId).slice(0, MAX_NAMED);
  const others = users.length > own.length ? [count(users.length - own.length, "other workflow")] : [];
  const names = listOf([...own.map(({ definition }) => definition.name), ...others]);
  const fix = `Turn ${users.length > 1 ? "those" : "that"} off first.`;
  throw new Refusal("conflict", `The tool server ${quote(name)} is used by ${names}. ${fix}`);
}

export async function removeToolServer({ store, catalog }: Context, caller: Caller, written: string): Promise<void> {
  const name = nameFrom(written);
  await store.tx(async (tx) => {
    if (!(await deleteToolServer(tx, name))) {
      throw new Refusal("not_found", `There is no tool server called ${quote(name)}.`);
    }
    await assertServerUnused(tx, catalog, caller, name);
    await audit(tx, caller.user, caller.workspaceId, "connection", `removed the tool server ${quote(name)}`);
  });
  await toolServersIn(catalog).disconnect(name);
}
