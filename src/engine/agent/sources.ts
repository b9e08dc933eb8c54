import { ActionError } from "../../common/errors.js";
import { asText, isObject, type Json, type JsonObject } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import type { Match } from "../../workflow/catalog/action.js";
import { lookUp, lookupsIn } from "../../workflow/catalog/finding.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { type NamedSource, namedSources, type Task } from "../../workflow/format/agent-task.js";
import { isBlank } from "../../workflow/validation/params.js";
import type { Pass } from "../passes/pass.js";

type Found = NamedSource & Match;

export interface Sources {
  named: Found[];
  links: string[];
  /** The ids and links of the files that were listed in a source folder. */
  files: Set<string>;
}

/** Each source must still be the very thing that it was when the workflow was turned on. */
export async function findSources(pass: Pass, task: Task): Promise<Sources> {
  const actor = await pass.actor();
  const named: Found[] = [];
  for (const source of namedSources(task, pass.runtime.catalog)) {
    const { finder, name } = source;
    for (const lookup of lookupsIn({ source: finder }, { source: name }, false)) {
      const bound = pass.bindings.matches[lookup.key];
      const findsBound = async (written: string): Promise<boolean> =>
        (await pass.watch(() => finder.search(written, actor))).some(({ id }) => id === bound?.id);
      if (bound && !(await findsBound(name)) && !(await findsBound(bound.id))) {
        const fix = "Bring it back, or change the workflow's sources.";
        throw new ActionError("resource_gone", `I can't find the ${finder.noun} ${quote(name)} any more. ${fix}`);
      }
      named.push({ ...source, ...(bound ?? (await pass.watch(() => lookUp(lookup, actor)))) });
    }
  }
  return { named, links: task.sources.links ?? [], files: new Set() };
}

function among(sources: Found[], value: Json | undefined): Found | undefined {
  const bare = (name: string): string => name.trim().toLowerCase().replace(/^#/, "");
  const text = asText(value);
  return sources.find(({ id, name, label }) => text === id || [name, label].map(bare).includes(bare(text)));
}

function outside(allowed: string[]): ActionError {
  return new ActionError("refused", `That is outside this task's sources. You may read only ${listOf(allowed)}.`);
}

function confineRead(action: CatalogAction, input: JsonObject, { named, links, files }: Sources): JsonObject {
  const { name: service, heldTo } = action.integration;
  const pointers = Object.keys(action.finds).map((field) => asText(input[field]));
  if (heldTo === "links" && links.length > 0 && !links.includes(asText(input.url))) throw outside(links);
  if (heldTo === "folders" && named.some(({ kind }) => kind === heldTo)) {
    if (pointers.some((pointer) => files.has(pointer) || links.includes(pointer))) return input;
    throw outside(["files that you have listed in a source folder, by their link", ...links]);
  }
  const places = named.filter(({ integration }) => integration.name === service);
  const narrowed = places[0]?.finder.narrow?.(action, input, places);
  if (narrowed && "allowed" in narrowed) throw outside([narrowed.allowed]);
  if (narrowed) return narrowed.input;
  const inside = Object.keys(action.finds).some((field) => isSource(action, input, field, places));
  if (places.length > 0 && !inside) throw outside(places.map(({ name }) => name));
  return input;
}

function isSource(action: CatalogAction, input: JsonObject, field: string, named: Found[]): boolean {
  return named.some(
    ({ kind, name, id }) => action.finds[field]?.source === kind && [name, id].includes(asText(input[field])),
  );
}

function namesDestination(value: Json | undefined, roleOf: (field: string) => string, links: string[]): boolean {
  if (Array.isArray(value)) return value.some((entry) => namesDestination(entry, roleOf, links));
  if (!isObject(value)) return false;
  return Object.entries(value).some(([field, child]) =>
    roleOf(field) === "destination" ? !links.includes(asText(child)) : namesDestination(child, roleOf, links),
  );
}

export interface Confined {
  input: JsonObject;
  /** The model chose where it goes. */
  untrusted: boolean;
  usesSource: boolean;
  /** What each input that names a source was bound to, whatever has its name by now. */
  found: Record<string, Match>;
}

/** Holds a tool call to the task's sources. Throws for a read outside them. */
export function confine(action: CatalogAction, given: JsonObject, sources: Sources): Confined {
  const { named, links } = sources;
  const found: Confined["found"] = {};
  const bound = { ...given };
  for (const [field, finder] of Object.entries(action.finds)) {
    const source = among(
      named.filter(({ kind }) => finder.source === kind),
      given[field],
    );
    if (!source) continue;
    bound[field] = source.name;
    found[field] = { id: source.id, label: source.label };
  }
  const input = action.risk === "read" ? confineRead(action, bound, sources) : bound;
  const listed = (field: string): boolean =>
    isSource(action, input, field, named) || links.includes(asText(input[field]));
  const { destinations = [], destinationsWithin } = action;
  const chosen = destinations.filter((field) => !isBlank(input[field]));
  // With every destination left out, the other arguments choose one, as a thread does for a reply.
  const untrusted = destinationsWithin
    ? chosen.some((field) => namesDestination(input[field], destinationsWithin, links))
    : destinations.length > 0 && (chosen.length === 0 || !chosen.every(listed));
  return { input, untrusted, found, usesSource: [...Object.keys(action.finds), ...destinations].some(listed) };
}

export function noteFiles({ named, files }: Sources, action: CatalogAction, output: Json): void {
  const listsFolders = named.some(
    ({ kind, integration }) => kind === "folders" && integration.name === action.integration.name,
  );
  if (!listsFolders || !isObject(output)) return;
  for (const file of Array.isArray(output.items) ? output.items.filter(isObject) : []) {
    for (const pointer of [file.id, file.url]) if (pointer) files.add(asText(pointer));
  }
}
