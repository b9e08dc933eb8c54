import type { z } from "zod";
import { MINUTE } from "../../common/duration.js";
import { type Json, type JsonObject, mapValues } from "../../common/json.js";
import type { Item } from "../item.js";
import type { Account, AccountProvider, AccountWording } from "./accounts.js";
import type { Action, ActionTraits, Actor, Call, Column, Columns, Finder, Kept, Match } from "./action.js";
import type { EventSource, EventTraits, Gap, Polled, SourceEvent, Watch } from "./event-source.js";
import { type BoundFinder, lookUp, lookupsIn } from "./finding.js";
import type { ReadPast } from "./past.js";
import type { BoundRereading, Rereading } from "./rereading.js";
import type { Reversal } from "./reversal.js";
import type { ItemKind, Limit } from "./wording.js";

export type Connection =
  /** `scopes` is left out where the service does not say, or has none, and `scopeFix` tells how to get more. `cannot` says why not, by action. */
  | {
      connected: true;
      account?: string;
      scopes?: string[];
      scopeFix?: string;
      cannot?: Record<string, string>;
      notes?: Record<string, string>;
    }
  /** `fix` is a whole sentence that tells the owner what to do. */
  | { connected: false; fix: string };

/** All the names that a field of a service's items can hold. An empty list means that they are not known. */
export interface FieldNames<Asking extends unknown[]> {
  noun: string;
  list(...asking: Asking): Promise<string[]>;
}

interface IntegrationTraits {
  /** As written in `mcp_tools`. */
  name: string;
  title: string;
  /** What of the owner's it reads that others cannot: "your mail". A preview says who gets to see it. */
  private?: string;
  /** The rules of a workflow that uses it stay with the owner, even in a shared workspace. */
  personalRules?: boolean;
  /** An agent that is given sources of this kind may read nothing else here. */
  heldTo?: "links" | "folders";
  /** It needs no entry in `mcp_tools`. */
  builtIn?: boolean;
  /** Its actions use a model if there is one. */
  usesModel?: boolean;
  /** Its actions hand items on to later comparisons, so they get all of a long item's text. */
  takesWholeText?: boolean;
  limits?: Limit[];
  /** Whose accounts serve it, where each person signs in for themselves. */
  providers?: AccountProvider[];
  accountWording?: AccountWording;
  /** What to ask this provider for, given its actions' `scopes`. Nothing, if the provider does not serve it. */
  scopesAt?(provider: string, scopes: string[]): string[];
  /** False for an account that signed in for other things, and may do nothing here. */
  permits?(provider: string, account: Account): boolean;
  /** How an admin connects it, where one key serves everyone. */
  setUp?: string;
  /** Reads settings and the store only, so a preview never waits for the network. */
  connection(actor: Actor, params?: JsonObject): Promise<Connection> | Connection;
  /** Asks the service itself whether the credentials still work, and throws an `ActionError` if not. */
  probe?: ((actor: Actor) => Promise<unknown>) | undefined;
  /** By field. Tests on these are checked when a workflow is turned on. */
  names?: Record<string, FieldNames<[Actor]>>;
  /** Reads what its owner did with earlier items, for habits to offer. */
  readPast?: ReadPast<Actor> | undefined;
}

/** It looks up the names in `params` itself, except those that `matches` has settled, by lookup key. */
export type BoundColumns<Each = string> = (
  params: JsonObject,
  actor: Actor,
  matches?: Record<string, Match>,
) => Promise<Each[]>;

/** An action joined to its service, so that callers need not know the service's type. */
export interface CatalogAction extends ActionTraits {
  integration: IntegrationTraits;
  finds: Record<string, BoundFinder>;
  columns?: BoundColumns | undefined;
  contents?: BoundColumns<Column> | undefined;
  rereads?: BoundRereading<Actor> | undefined;
  reversal?: Reversal<Actor> | undefined;
  run(input: z.output<z.ZodObject>, call: Call): Promise<JsonObject>;
  tidyUp?: ((input: z.output<z.ZodObject>, call: Call) => Promise<void>) | undefined;
  undo: ((input: JsonObject, output: JsonObject, actor: Actor) => Promise<Kept | undefined>) | undefined;
}

/** Whether it does more than read, or tell the owner. One that is unknown may. */
export function changesThings(action: CatalogAction | undefined): boolean {
  return action?.risk !== "read" && !action?.onlyTellsOwner;
}

/** Whether anyone but the owner may read what it writes. Only a `private` service is taken to keep a write to itself. */
export function reachesOthers({ risk, destinations, seenBy, integration }: CatalogAction): boolean {
  if (risk === "read") return false;
  return Boolean(destinations || seenBy) || (risk !== "local_write" && !integration.private);
}

/** An event source joined to its service. It takes params as they are written. */
export interface CatalogEvent extends EventTraits {
  integration: IntegrationTraits;
  finds: Record<string, BoundFinder>;
  columns?: BoundColumns | undefined;
  rereads?: BoundRereading<Actor> | undefined;
  poll: ((params: JsonObject, watch: Watch, cursor: Json | undefined) => Promise<Polled>) | undefined;
  listen: ((watch: Watch, arrived: () => void) => Promise<void>) | undefined;
  match: ((params: JsonObject, watch: Watch, sent: JsonObject) => Promise<SourceEvent | undefined>) | undefined;
  missed: ((params: JsonObject, watch: Watch, gap: Gap) => string | undefined) | undefined;
  sample: ((params: JsonObject, watch: Watch) => Promise<Item | undefined>) | undefined;
}

export interface Integration extends IntegrationTraits {
  actions: CatalogAction[];
  events: CatalogEvent[];
}

export interface IntegrationSpec<Service> extends Omit<IntegrationTraits, "probe" | "readPast" | "names"> {
  names?: Record<string, FieldNames<[Service, Actor]>>;
  actions: Action<Service>[];
  events?: EventSource<Service>[];
  probe?(service: Service): Promise<unknown>;
  readPast?: ReadPast<Service>;
  /** Called for every use, so it should be cheap. Load a heavy SDK here, not at import. */
  open(actor: Actor): Promise<Service> | Service;
}

export function defineIntegration<Service>(spec: IntegrationSpec<Service>): Integration {
  const { open, actions, events = [], probe, readPast, names = {}, ...traits } = spec;
  const integration: IntegrationTraits = {
    ...traits,
    names: mapValues(names, ({ noun, list }) => ({
      noun,
      list: async (actor: Actor) => list(await open(actor), actor),
    })),
    probe: probe && (async (actor) => probe(await open(actor))),
    readPast: readPast && (async (actor, earlier, at) => readPast(await open(actor), earlier, at)),
  };
  const bindFinders = (finds: Action<Service>["finds"] = {}): Record<string, BoundFinder> =>
    mapValues(finds as Record<string, Finder<Service>>, ({ create, ...finder }) => ({
      ...finder,
      search: async (name: string | undefined, actor: Actor) => finder.search(name, await open(actor), actor),
      create: create && (async (name: string, actor: Actor) => create(name, await open(actor), actor)),
    }));
  const bindColumns =
    <Each>(columns: Columns<Service, Each>, finds: Record<string, BoundFinder>): BoundColumns<Each> =>
    async (params, actor, matches = {}) => {
      const found = new Map<string, Match>();
      const lookups = lookupsIn(finds, params, true);
      if (lookups.length < Object.keys(finds).length) return [];
      for (const lookup of lookups) found.set(lookup.input, matches[lookup.key] ?? (await lookUp(lookup, actor)));
      const signal = AbortSignal.timeout(MINUTE);
      return columns(params, await open(actor), { ...actor, signal, found: (input) => found.get(input) as Match });
    };
  const bindRereading = (rereads: Rereading<Service, Actor["owner"]> | undefined): BoundRereading<Actor> | undefined =>
    rereads && { ...rereads, read: async (item, params, look) => rereads.read(item, params, await open(look), look) };
  const bindAction = ({
    run,
    tidyUp,
    undo,
    reversal,
    rereads,
    finds,
    columns,
    contents,
    ...action
  }: Action<Service>): CatalogAction => ({
    ...action,
    integration,
    finds: bindFinders(finds),
    columns: columns && bindColumns(columns, bindFinders(finds)),
    contents: contents && bindColumns(contents, bindFinders(finds)),
    rereads: bindRereading(rereads),
    reversal: reversal && {
      ...reversal,
      find: async (changes, actor, look) => reversal.find(changes, await open(actor), look),
    },
    run: async (input, call) => run(input, await open(call), call),
    tidyUp: tidyUp && (async (input, call) => tidyUp(input, await open(call), call)),
    undo:
      undo &&
      (async (input, output, actor) => (await undo(action.input.parse(input), output, await open(actor))) ?? undefined),
  });
  const bindEvent = ({
    poll,
    listen,
    match,
    missed,
    sample,
    rereads,
    finds,
    columns,
    ...event
  }: EventSource<Service>): CatalogEvent => ({
    ...event,
    integration,
    finds: bindFinders(finds),
    columns: columns && bindColumns(columns, bindFinders(finds)),
    rereads: bindRereading(rereads),
    poll: poll && (async (params, watch, cursor) => poll(event.input.parse(params), await open(watch), watch, cursor)),
    listen: listen && (async (watch, arrived) => listen(await open(watch), watch, arrived)),
    match: match && (async (params, watch, sent) => match(event.input.parse(params), await open(watch), watch, sent)),
    missed: missed && ((params, watch, gap) => missed(event.input.parse(params), watch, gap)),
    sample: sample && (async (params, watch) => sample(event.input.parse(params), await open(watch), watch)),
  });
  return { ...integration, actions: actions.map(bindAction), events: events.map(bindEvent) };
}

export interface Catalog {
  integrations: ReadonlyMap<string, Integration>;
  actions: ReadonlyMap<string, CatalogAction>;
  events: ReadonlyMap<string, CatalogEvent>;
  providers: ReadonlyMap<string, AccountProvider>;
  /** Each kind of item that something gives, by its noun. */
  itemKinds: ReadonlyMap<string, ItemKind>;
}

function kindsOf({ actions, events }: Integration): ItemKind[] {
  return [...actions, ...events].flatMap(({ wording = [] }) =>
    [wording].flat().flatMap((each) => ("gives" in each ? [each.gives] : [])),
  );
}

export function createCatalog(integrations: Integration[]): Catalog {
  const byName = <Named extends { name: string }>(list: Named[]): Map<string, Named> =>
    new Map(list.map((entry) => [entry.name, entry]));
  return {
    integrations: byName(integrations),
    actions: byName(integrations.flatMap(({ actions }) => actions)),
    events: byName(integrations.flatMap(({ events }) => events)),
    providers: byName(integrations.flatMap(({ providers = [] }) => providers)),
    itemKinds: new Map(integrations.flatMap(kindsOf).map((kind) => [kind.noun, kind])),
  };
}

/** An integration that is part of Errand: always there, with nothing to connect. */
export function builtInIntegration<Service>(
  spec: Pick<IntegrationSpec<Service>, "name" | "title" | "actions" | "usesModel" | "takesWholeText">,
  service: Service,
): Integration {
  return defineIntegration({ ...spec, builtIn: true, connection: () => ({ connected: true }), open: () => service });
}
