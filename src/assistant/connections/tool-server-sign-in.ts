import { MINUTE } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { findGrant, forgetGrant, lockGrant, notSignedIn, saveGrant } from "../../integrations/mcp/grants.js";
import { toolServersIn } from "../../integrations/mcp/index.js";
import type { OpenSignIn } from "../../integrations/mcp/oauth.js";
import { findToolServer, type InstalledServer, putToolServer } from "../../store/connections/tool-servers.js";
import { audit } from "../../store/people/audit.js";
import { findTicket, issueTicket, spendTicket } from "../../store/people/tickets.js";
import type { User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import { newToken } from "../../store/vault.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { listBound, type Workflow } from "../../store/workflows/workflows.js";
import type { Context } from "../context.js";
import type { Caller } from "../people/access.js";
import { repairAll } from "./connections.js";
import { LINK_MINUTES } from "./sign-in.js";
import { assertFreeName, keepInstalled, nameFrom, nothingSaved, usesServer } from "./tool-servers.js";

/** Where a tool server's sign-in sends the browser back to. It is in the console, which knows whose browser that is. */
export const RETURN_PATH = "/console/settings/tools/return";
const PURPOSE = "tool server sign-in";
const SPENT = "That sign-in has expired or was already used. Start it again.";

interface Pending extends OpenSignIn {
  /** The workspace that the server is installed from once the sign-in has worked. */
  installsIn?: string | undefined;
  draft?: string | undefined;
}

async function signInServer(tx: Tx, name: string): Promise<InstalledServer & { url: string }> {
  const installed = await findToolServer(tx, name);
  if (!installed) throw new Refusal("not_found", `There is no tool server called ${quote(name)}.`);
  const { oauth, url } = installed.server;
  if (!oauth || !url) throw new Refusal("invalid", `The tool server ${quote(name)} needs no sign-in.`);
  return { ...installed, url };
}

async function workflowsOn(tx: Tx, { catalog }: Context, user: User, name: string): Promise<Workflow[]> {
  const bound = await listBound(tx, user.id);
  return bound.filter(({ definition }) => usesServer(catalog, definition, name)).map(({ workflow }) => workflow);
}

/** With a `url`, the server is not installed until this sign-in has shown that it works. */
export async function beginToolSignIn(
  context: Context,
  { user, workspaceId }: Caller,
  { name: written, url: newUrl, draft }: { name: string; url?: string; draft?: string | undefined },
): Promise<string> {
  const { store, catalog } = context;
  const name = nameFrom(written);
  if (newUrl) assertFreeName(catalog, name);
  const url = newUrl ?? (await store.tx((tx) => signInServer(tx, name))).url;
  const state = newToken();
  const begun = await toolServersIn(catalog)
    .oauth.begin({ name, url }, context.publicUrl() + RETURN_PATH, state)
    .catch(nothingSaved);
  const details: Pending = { ...begun.signIn, installsIn: newUrl && workspaceId, draft };
  const expiresAt = context.now() + LINK_MINUTES * MINUTE;
  await store.tx((tx) => issueTicket(tx, PURPOSE, state, { ownerId: user.id, details, expiresAt }));
  return begun.url;
}

/** Looking spends nothing. */
export async function pendingToolSignIn(tx: Tx, user: User, state: string): Promise<Pending> {
  const ticket = await findTicket<Pending>(tx, PURPOSE, state);
  if (!ticket) throw new Refusal("invalid", SPENT);
  if (ticket.ownerId !== user.id) throw new Refusal("forbidden", "That sign-in is someone else's. Start your own.");
  return ticket.details;
}

export async function finishToolSignIn(
  context: Context,
  user: User,
  { state, code }: { state: string; code: string },
): Promise<{ name: string; tools: string[]; repaired: string[]; draft: string | undefined }> {
  const { store } = context;
  const { installsIn, draft, ...signIn } = await store.tx(async (tx) => {
    const pending = await pendingToolSignIn(tx, user, state);
    if (pending.installsIn && !user.admin) throw new Refusal("forbidden", "Only an admin can install a tool server.");
    if (!(await spendTicket(tx, PURPOSE, state))) throw new Refusal("invalid", SPENT);
    return pending;
  });
  const { registration } = signIn;
  const { name, url } = registration;
  const servers = toolServersIn(context.catalog);
  const tokens = await servers.oauth.exchange(signIn, code).catch(nothingSaved);
  const withToken = { url, headers: { Authorization: `Bearer ${tokens.access_token}` } };
  const listed = await servers.inspect({ name, server: withToken, workspaceId: user.workspaceId }).catch(nothingSaved);
  const tools = listed.map((tool) => tool.name);
  const using = await store.tx(async (tx) => {
    if (installsIn) {
      await keepInstalled(tx, user, { name, server: { url, oauth: true }, workspaceId: installsIn, tools });
    } else {
      const { url: current, ...installed } = await signInServer(tx, name);
      if (current !== url) throw new Refusal("conflict", "An admin has changed that server's address. Sign in again.");
      // An imported server has no tools until someone has signed in to list them.
      if (installed.tools.length === 0) await putToolServer(tx, user.id, { ...installed, tools });
    }
    await lockGrant(tx, user.id, registration);
    await saveGrant(tx, user.id, { registration, tokens, issuedAt: tx.now });
    await audit(tx, user, user.workspaceId, "connection", `signed in to the tool server ${quote(name)}`);
    return workflowsOn(tx, context, user, name);
  });
  return { name, tools, draft, repaired: await repairAll(context, user, using) };
}

export async function signOutOfToolServer(
  context: Context,
  user: User,
  written: string,
): Promise<{ stopped: string[]; revoked: boolean }> {
  const name = nameFrom(written);
  const { grant, stopped } = await context.store.tx(async (tx) => {
    const grant = await lockGrant(tx, user.id, await signInServer(tx, name));
    if (!grant) throw new Refusal("not_found", `You aren't signed in to ${quote(name)}.`);
    await forgetGrant(tx, user.id, name);
    await audit(tx, user, user.workspaceId, "connection", `signed out of the tool server ${quote(name)}`);
    const stopped = await workflowsOn(tx, context, user, name);
    for (const { id } of stopped) await flagWorkflow(tx, id, { code: "connection_lost", message: notSignedIn(name) });
    return { grant, stopped };
  });
  const revoked = await toolServersIn(context.catalog).oauth.revoke(grant.registration, grant.tokens);
  return { stopped: stopped.map((workflow) => workflow.name), revoked };
}

/** Null for a server that needs no sign-in. */
export async function isSignedIn(tx: Tx, user: User, { name, server }: InstalledServer): Promise<boolean | null> {
  return server.oauth && server.url ? Boolean(await findGrant(tx, user.id, { name, url: server.url })) : null;
}
