import type { Logger } from "pino";
import { SECOND } from "../common/duration.js";
import { ActionError } from "../common/errors.js";
import { contentHash, type JsonObject } from "../common/json.js";
import { getUser } from "../store/people/users.js";
import type { Bindings } from "../store/schema.js";
import type { Store, Tx } from "../store/store.js";
import { ownOutputTime } from "../store/workflows/memos.js";
import { getVersion, type Version } from "../store/workflows/versions.js";
import { deleteWatcher, findWatcher, putWatcher, type Watcher } from "../store/workflows/watchers.js";
import { findLive, type LiveWorkflow } from "../store/workflows/workflows.js";
import { needsCorrespondents } from "../workflow/analysis/correspondents.js";
import type { Actor, Match } from "../workflow/catalog/action.js";
import type { SourceEvent, Watch } from "../workflow/catalog/event-source.js";
import { lookUp, lookupsIn } from "../workflow/catalog/finding.js";
import type { Catalog, CatalogEvent } from "../workflow/catalog/index.js";
import { isBlank } from "../workflow/validation/params.js";
import { accept, signalOf } from "./inbox.js";
import { keepsBack } from "./past.js";

export interface TriggerRuntime {
  store: Store;
  catalog: Catalog;
  log: Logger;
  now(): number;
}

/** An event trigger, ready to be asked. */
export interface Watched {
  source: CatalogEvent;
  params: JsonObject;
  actor: Actor;
  bindings: Bindings | null;
  needsCorrespondents: boolean;
}

/** Our clock and the service's may differ by this much. */
const OWN_OUTPUT_SLACK_MS = 2 * SECOND;

function sourceOf(
  catalog: Catalog,
  definition: Version["definition"],
): Omit<Watched, "actor" | "bindings"> | undefined {
  const { trigger } = definition;
  if (trigger.type !== "event") return undefined;
  const source = catalog.events.get(trigger.source);
  const params = Object.fromEntries(Object.entries(trigger.params ?? {}).filter(([, value]) => !isBlank(value)));
  return source && { source, params, needsCorrespondents: needsCorrespondents(definition) };
}

/** Starts or stops watching for the version that has just gone live. The same target keeps its cursor. */
export async function updateWatch(tx: Tx, catalog: Catalog, live: LiveWorkflow, bindings: Bindings): Promise<void> {
  const { id: workflowId, workspaceId, ownerId } = live.workflow;
  const { source, params } = sourceOf(catalog, live.definition) ?? {};
  if (!source || !params) return deleteWatcher(tx, workflowId);
  const targets = lookupsIn(source.finds, params, true).map(({ key }) => bindings.matches[key]?.id ?? null);
  const fingerprint = contentHash([source.name, params, targets, bindings.accounts[source.integration.name] ?? null]);
  const earlier = await findWatcher(tx, workflowId);
  const { cursor, createdAt } = earlier?.fingerprint === fingerprint ? earlier : { cursor: null, createdAt: tx.now };
  const health = { dueAt: source.poll ? tx.now : null, failures: 0, lastSuccessAt: tx.now };
  await putWatcher(tx, {
    workflowId,
    workspaceId,
    ownerId,
    source: source.name,
    fingerprint,
    cursor,
    createdAt,
    ...health,
  });
}

export async function watchedBy(
  tx: Tx,
  catalog: Catalog,
  version: Version,
  ownerId: string,
): Promise<Watched | undefined> {
  const { definition, bindings, workspaceId } = version;
  const found = sourceOf(catalog, definition);
  return (
    found && {
      ...found,
      bindings,
      actor: { owner: await getUser(tx, ownerId), workspaceId, accounts: bindings?.accounts ?? {} },
    }
  );
}

export async function liveWatch(
  tx: Tx,
  catalog: Catalog,
  { workflowId }: Pick<Watcher, "workflowId">,
): Promise<(Watched & LiveWorkflow) | undefined> {
  const live = await findLive(tx, workflowId);
  if (!live) return undefined;
  const { liveVersion, ownerId } = live.workflow;
  const watched = await watchedBy(tx, catalog, await getVersion(tx, workflowId, liveVersion ?? 0), ownerId);
  return watched && { ...watched, ...live };
}

/** By name, or by taking the whole item. */
export function readsFromEvent(definition: Version["definition"], field: string): boolean {
  const named = [...JSON.stringify(definition).matchAll(/\btrigger\.payload(?:\.(\w+))?/g)];
  return named.some(([, name]) => name === undefined || name.toLowerCase() === field);
}

export async function openWatch(
  watched: Watched,
  times: Pick<Watch, "now" | "since" | "signal"> & Partial<Pick<Watch, "ownMarks" | "reads">>,
): Promise<Watch> {
  const { source, params, actor, bindings } = watched;
  const connection = await source.integration.connection(actor, params);
  if (!connection.connected) throw new ActionError("connection_lost", connection.fix);
  const matches = new Map<string, Match>();
  for (const lookup of lookupsIn(source.finds, params, true)) {
    matches.set(lookup.input, bindings?.matches[lookup.key] ?? (await lookUp(lookup, actor)));
  }
  const found = (param: string): Match => {
    const match = matches.get(param);
    if (!match) throw new ActionError("refused", `${source.name} needs a value for ${param}.`);
    return match;
  };
  return { ...actor, ownMarks: async () => [], ...times, found, needsCorrespondents: watched.needsCorrespondents };
}

async function isOwnOutput(tx: Tx, workflowId: string, { mark, at }: SourceEvent): Promise<boolean> {
  const madeAt = mark === undefined ? undefined : await ownOutputTime(tx, workflowId, mark);
  return madeAt !== undefined && (at === undefined || at <= madeAt + OWN_OUTPUT_SLACK_MS);
}

export async function acceptEvents(tx: Tx, live: LiveWorkflow, source: string, events: SourceEvent[]): Promise<void> {
  for (const event of events) {
    if (await isOwnOutput(tx, live.workflow.id, event)) continue;
    const signal = signalOf(source, event);
    if (event.dueAt !== undefined && (await keepsBack(tx, live, signal.key, event.dueAt))) continue;
    await accept(tx, live, signal);
  }
}
