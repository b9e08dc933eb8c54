import { and, eq, inArray, sql } from "drizzle-orm";
import type { Definition } from "../../workflow/format/definition.js";
import type { ToolServer } from "../../workflow/format/tool-server.js";
import type { Tx } from "../store.js";

/** The `service` of people's sign-ins to tool servers, whose `account` is the server's name. */
export const SIGNED_IN = "tool server";

export interface InstalledServer {
  name: string;
  server: ToolServer;
  /** Where its secrets are kept. */
  workspaceId: string;
  /** The tools that it had when it was installed. */
  tools: string[];
}

export async function toolServerNames(tx: Tx): Promise<string[]> {
  const { toolServers } = tx.tables;
  const rows = await tx.db.select({ name: toolServers.name }).from(toolServers).orderBy(toolServers.name);
  return rows.map(({ name }) => name);
}

export async function listToolServers(tx: Tx): Promise<InstalledServer[]> {
  const { toolServers } = tx.tables;
  const rows = await tx.db.select().from(toolServers).orderBy(toolServers.name);
  return rows.map(({ settings }) => tx.vault.open<InstalledServer>(settings));
}

export async function findToolServer(tx: Tx, name: string): Promise<InstalledServer | undefined> {
  const { toolServers } = tx.tables;
  const [row] = await tx.db.select().from(toolServers).where(eq(toolServers.name, name));
  return row && tx.vault.open<InstalledServer>(row.settings);
}

export async function putToolServer(tx: Tx, ownerId: string, installed: InstalledServer): Promise<void> {
  const { toolServers } = tx.tables;
  const set = { ownerId, settings: tx.vault.seal(installed), createdAt: tx.now };
  await tx.db
    .insert(toolServers)
    .values({ ...set, name: installed.name })
    .onConflictDoUpdate({ target: toolServers.name, set });
}

/** Everyone's sign-ins to it go too. */
export async function deleteToolServer(tx: Tx, name: string): Promise<boolean> {
  const { toolServers, connections } = tx.tables;
  await tx.db.delete(connections).where(and(eq(connections.service, SIGNED_IN), eq(connections.account, name)));
  const gone = await tx.db.delete(toolServers).where(eq(toolServers.name, name)).returning({ name: toolServers.name });
  return gone.length > 0;
}

/** Workflows that are on, in any workspace, whose definition may hold this name as a value. */
export async function liveMentioning(tx: Tx, name: string): Promise<{ workspaceId: string; definition: Definition }[]> {
  const { workflows, versions } = tx.tables;
  const mentions = sql`cast(${versions.definition} as text) like ${`%"${name}"%`}`;
  return tx.db
    .select({ workspaceId: workflows.workspaceId, definition: versions.definition })
    .from(workflows)
    .innerJoin(versions, and(eq(versions.workflowId, workflows.id), eq(versions.number, workflows.liveVersion)))
    .where(and(inArray(workflows.status, ["active", "needs-attention"]), mentions));
}
