/** The one way from a tree to a definition. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { type Definition, definitionSchema } from "../../workflow/format/definition.js";
import type { Comparison } from "../../workflow/format/steps.js";
import type { Lexicon, Source } from "../lexicon.js";
import { additions, expand, templateOf } from "../recipes/index.js";
import { allNodes, type Chore, fieldTestsIn, type Node, nodesOf } from "../tree.js";
import { webhookTrigger } from "../webhook.js";
import { filesLast, wantsFiles } from "./files.js";
import { briefName, nameFor, slugOf } from "./name.js";
import { sourceParams } from "./reads.js";
import type { Items, Scope } from "./scope.js";
import { compileSteps } from "./steps.js";
import { bothOf, comparisonOf, sparing } from "./tests.js";

/** The source that starts a chore, also one that was lifted. */
export function eventOf({ when }: Chore, lexicon: Lexicon): Source | undefined {
  if (when.kind !== "written") return when.kind === "event" ? lexicon.source(when.source) : undefined;
  const { trigger } = when;
  return lexicon.source(trigger.type === "event" ? trigger.source : trigger.type);
}

function triggerOf({ when }: Chore, source: Source | undefined): JsonObject {
  if (when.kind === "written") return when.trigger as JsonObject;
  if (when.kind === "schedule" && when.timing) return when.timing as JsonObject;
  if (when.kind !== "event" || !source) return { type: "manual" };
  const filter = source.entries && { filter: { left: { $ref: `trigger.payload.${source.entries}` }, op: "not_empty" } };
  return source.of
    ? { type: "event", source: source.uses, params: sourceParams(source, when.params), ...filter }
    : webhookTrigger(sourceParams(source, when.params));
}

function idMaker(nodes: Node[], lexicon: Lexicon): Scope["newId"] {
  const all = [...nodes, ...nodesOf(nodes, "recipe").flatMap((recipe) => expand(recipe, lexicon))];
  const written = allNodes(all).flatMap((node) =>
    [...JSON.stringify(node.written ?? {}).matchAll(/"id":"([\w-]+)"/g)].map(([, id]) => id),
  );
  const used = new Set([...written, "trigger", "run", "item", "index"]);
  return (base) => {
    const plain = base.replace(/\W+/g, "_");
    let id = plain;
    for (let copy = 2; used.has(id); copy += 1) id = `${plain}_${copy}`;
    used.add(id);
    return id;
  };
}

/** The integrations that a definition uses. */
export function toolsOf(definition: Definition, catalog: Catalog): string[] {
  const { trigger, completion } = definition;
  const used = callsOf(definition).flatMap(({ action, params }) => {
    const { integration, serverInput } = catalog.actions.get(action) ?? {};
    if (Array.isArray(params?.tools)) return params.tools.map(asText);
    return serverInput
      ? [asText(params?.[serverInput])]
      : integration && !integration.builtIn
        ? [integration.name]
        : [];
  });
  const source = trigger.type === "event" ? catalog.events.get(trigger.source)?.integration.name : undefined;
  return [...new Set([...used, source ?? [], completion?.channel ? "slack" : []].flat())];
}

/** Undefined when the tree has nothing to do, or is more than a workflow can hold. */
export function compile(chore: Chore, lexicon: Lexicon): Definition | undefined {
  const source = eventOf(chore, lexicon);
  const template = chore.when.kind === "written" ? undefined : templateOf(chore, lexicon);
  const trigger = { ...triggerOf(chore, source) };
  const items: Items | undefined = source && {
    kind: source.gives,
    path: `trigger.payload${source.entries ? `.${source.entries}` : ""}`,
    many: source.entries !== undefined,
  };
  let nodes = [
    ...chore.steps.filter(({ kind }) => kind !== "hole"),
    ...(template ? additions(chore, template, lexicon) : []),
  ];
  const tests = nodesOf(chore.steps, "where").flatMap(({ test }) => fieldTestsIn(test));
  // A test that the whole chore hangs on starts no run when it fails.
  for (
    let [only] = nodes;
    items &&
    !items.many &&
    nodes.length === 1 &&
    only?.kind === "where" &&
    !only.written &&
    only.otherwise.length === 0;
    [only] = nodes
  ) {
    only = filesLast(only, { items, tests });
    if (wantsFiles(only, { items, tests })) break;
    trigger.filter = bothOf(
      trigger.filter as Comparison | undefined,
      comparisonOf(sparing(only.test, only.steps, items, lexicon), items),
    ) as Json;
    nodes = only.steps;
  }
  const steps = compileSteps(nodes, {
    lexicon,
    items,
    newId: idMaker(nodes, lexicon),
    tests,
    isOneOff: chore.when.kind === "now",
  });
  const isBrief = !template && steps.some(({ action }) => action === "data.brief");
  const name = asText(chore.settings.name) || (isBrief ? briefName(chore, lexicon) : nameFor(chore, template, lexicon));
  // What follows the name of its kind would only make an id long.
  const isOfKind = !chore.settings.name && (isBrief || (template && !template.naming));
  const draft = definitionSchema.safeParse({
    workflow_id: slugOf(isOfKind ? name.replace(/ \(.*/, "") : name),
    name,
    trigger,
    ...template?.settings,
    ...chore.settings,
    steps,
  }).data;
  if (!draft) return undefined;
  const tools = toolsOf(draft, lexicon.catalog);
  // With no list, a workflow may use anything, and one that was written so stays so.
  const listed = chore.when.kind === "written" ? draft.mcp_tools : tools;
  return listed?.length ? { ...draft, mcp_tools: [...new Set([...listed, ...tools])] } : draft;
}
