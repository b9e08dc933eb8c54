import { ActionError, Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { listConnections, removeConnection, type StoredConnection } from "../../store/connections/connections.js";
import { touchDrafts } from "../../store/messages/outbox.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { listBound, type Workflow } from "../../store/workflows/workflows.js";
import type { AccountProvider, Revocation } from "../../workflow/catalog/accounts.js";
import type { Catalog, Connection, Integration } from "../../workflow/catalog/index.js";
import type { Context } from "../context.js";
import { inTime } from "../setup/trying.js";
import { recheck } from "../workflows/lifecycle/activation.js";
import { needsOf } from "../workflows/readiness/needs.js";
import { scopesAt, servedBy } from "./accounts.js";

export interface ConnectionEntry {
  service: string;
  title: string;
  connected: boolean;
  account: string | null;
  nickname?: string | undefined;
  /** Null where the service does not say. */
  scopes: string[] | null;
  /** Only an account that the person connected can be disconnected. The rest come from the settings. */
  removable: boolean;
  fix: string | null;
}

const MAX_NAMED = 20;

/** Disconnecting would stop workflows, and the person has not agreed to that yet. */
export class WouldStop extends Refusal {
  constructor(
    account: string,
    readonly names: string,
  ) {
    super("conflict", `Disconnecting ${account} stops ${names}. Add ?confirm=true to go ahead.`);
  }
}

function entryOf({ name, title }: Pick<Integration, "name" | "title">, connection: Connection): ConnectionEntry {
  const { connected } = connection;
  const account = (connected && connection.account) || null;
  return {
    service: name,
    title,
    connected,
    account,
    scopes: null,
    removable: false,
    fix: connected ? null : connection.fix,
  };
}

async function connectionOf(integration: Integration, owner: User): Promise<Connection> {
  return integration.connection({ owner, workspaceId: owner.workspaceId, accounts: {} });
}

async function entriesOf(catalog: Catalog, provider: AccountProvider, owner: User): Promise<ConnectionEntry[]> {
  const accounts = await provider.list(owner.id);
  if (accounts.length > 0) {
    return accounts.map(({ name, nickname, scopes = null, setting, problem }) => ({
      ...entryOf(provider, problem ? { connected: false, fix: problem } : { connected: true }),
      account: name,
      ...(nickname && { nickname }),
      scopes,
      removable: !setting,
    }));
  }
  // With no account, an integration's own answer tells whether something stands in.
  for (const integration of servedBy(catalog, provider)) {
    const standIns = (integration.providers ?? []).flatMap(({ standIn }) => standIn ?? []);
    if (standIns.length === 0 || integration.providers?.[0]?.name !== provider.name) continue;
    const connection = await connectionOf(integration, owner);
    if (!connection.connected) return [entryOf(provider, connection)];
    if (standIns.includes(connection.account ?? "")) return [entryOf(integration, connection)];
  }
  return [entryOf(provider, { connected: false, fix: provider.missing(undefined) })];
}

export async function accountsOf({ catalog }: Context, owner: User): Promise<ConnectionEntry[]> {
  const entries: ConnectionEntry[] = [];
  for (const provider of catalog.providers.values())
    if (!provider.standIn) entries.push(...(await entriesOf(catalog, provider, owner)));
  return entries;
}

/** Asks a service that has one key for everyone. An outage says nothing about the key. */
export async function tryConnection(integration: Integration, owner: User): Promise<Connection> {
  const connection = await connectionOf(integration, owner);
  if (!connection.connected || !integration.probe) return connection;
  const asking = integration.probe({ owner, workspaceId: owner.workspaceId, accounts: {} });
  return inTime(integration.title, asking).then(
    () => connection,
    (error: unknown) =>
      error instanceof ActionError && error.code === "connection_lost"
        ? { connected: false, fix: error.message }
        : connection,
  );
}

export async function connectionsOf(context: Context, owner: User): Promise<ConnectionEntry[]> {
  const shared = [...context.catalog.integrations.values()].filter(({ setUp }) => setUp);
  const tried = await Promise.all(shared.map(async (each) => entryOf(each, await tryConnection(each, owner))));
  return [...(await accountsOf(context, owner)), ...tried];
}

export function namesOf(workflows: Workflow[]): string {
  const rest = workflows.length > MAX_NAMED ? [`${workflows.length - MAX_NAMED} more`] : [];
  return listOf([...workflows.slice(0, MAX_NAMED).map(({ name }) => name), ...rest]);
}

export async function workflowsUsing(tx: Tx, user: User, served: Integration[], account: string): Promise<Workflow[]> {
  return (await listBound(tx, user.id))
    .filter(({ bindings }) => served.some(({ name }) => bindings?.accounts[name] === account))
    .map(({ workflow }) => workflow);
}

/** The scopes that the running workflows bound to this account need. */
export async function scopesBoundTo(
  context: Context,
  user: User,
  provider: AccountProvider,
  account: string,
): Promise<string[]> {
  const scopes = (await context.store.tx((tx) => listBound(tx, user.id))).flatMap(({ definition, bindings }) =>
    needsOf(context, definition).flatMap(({ of }) =>
      bindings?.accounts[of.integration.name] === account ? scopesAt(provider, of) : [],
    ),
  );
  return [...new Set(scopes)];
}

/** Rechecks the workflows that stopped for want of this very account, and names those that run again. */
export async function repairWorkflowsOf(
  context: Context,
  user: User,
  provider: AccountProvider,
  account: string,
): Promise<string[]> {
  const served = servedBy(context.catalog, provider);
  return repairAll(context, user, await context.store.tx((tx) => workflowsUsing(tx, user, served, account)));
}

/** Rechecks those that stopped for want of a connection, and brings the cards of the person's drafts up to date. */
export async function repairAll(context: Context, user: User, workflows: Workflow[]): Promise<string[]> {
  await context.store.tx((tx) => touchDrafts(tx, user.id));
  const repaired: string[] = [];
  for (const workflow of workflows) {
    if (workflow.issue?.code !== "connection_lost" && workflow.issue?.code !== "scope_missing") continue;
    try {
      repaired.push((await recheck(context, workflow, user)).workflow.name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return repaired;
}

export interface Connected extends StoredConnection {
  provider: AccountProvider;
}

/** The accounts that this person has connected themselves, at every provider. */
export async function connectedBy(tx: Tx, { providers }: Catalog, user: User): Promise<Connected[]> {
  const connected: Connected[] = [];
  for (const provider of providers.values())
    for (const stored of await listConnections(tx, user.id, provider.name)) connected.push({ ...stored, provider });
  return connected;
}

/** Asks the provider, once, to end its grant for an account that Errand has already forgotten. */
export async function revoke({ log }: Context, { provider, ...forgotten }: Connected): Promise<Revocation> {
  const revocation = (await provider.revoke?.(forgotten)) ?? { revoked: false, note: "I deleted its sign-in." };
  if (provider.revoke && !revocation.revoked)
    log.warn(`${provider.title} did not confirm that a disconnected account's access has ended`);
  return revocation;
}

export interface Disconnection {
  account: string;
  /** Needed only where accounts at two providers have one name. */
  provider?: string | undefined;
  confirm: boolean;
}

export async function connectionNamed(
  tx: Tx,
  catalog: Catalog,
  user: User,
  { account: written, provider: at }: Omit<Disconnection, "confirm">,
  missing = `You haven't connected ${quote(written)}.`,
): Promise<Connected> {
  const connection = (await connectedBy(tx, catalog, user)).find(
    ({ account, provider }) => account.toLowerCase() === written.trim().toLowerCase() && (!at || at === provider.name),
  );
  if (!connection) throw new Refusal("not_found", missing);
  return connection;
}

/** Forgets an account's secret, stops the workflows that use it, and revokes it at its provider. */
export async function disconnectAccount(
  context: Context,
  user: User,
  { confirm, ...named }: Disconnection,
): Promise<{ stopped: Workflow[]; revocation: Revocation }> {
  const { store, catalog } = context;
  const { stopped, connection } = await store.tx(async (tx) => {
    const connection = await connectionNamed(tx, catalog, user, named);
    const { account, provider } = connection;
    const affected = await workflowsUsing(tx, user, servedBy(catalog, provider), account);
    if (affected.length > 0 && !confirm) throw new WouldStop(account, namesOf(affected));
    await removeConnection(tx, { userId: user.id, service: provider.name, account });
    await audit(tx, user, user.workspaceId, "connection", `disconnected the ${provider.title} account ${account}`);
    const message = provider.missing(account);
    for (const { id } of affected) await flagWorkflow(tx, id, { code: "connection_lost", message });
    return { stopped: affected, connection };
  });
  return { stopped, revocation: await revoke(context, connection) };
}
