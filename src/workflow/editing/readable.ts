import type { z } from "zod";
import { isObject, type Json } from "../../common/json.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { itemSchema, itemsSchema } from "../item.js";
import { RUN_FIELDS } from "../values/run-values.js";
import { propertiesOf } from "./fields.js";

export interface Readable {
  label: string;
  paths: string[];
}

const MAX_NAMES = 40;

function namesIn(schema: z.ZodType | undefined): string[] {
  return schema ? propertiesOf(schema, "output").map(([name]) => name) : [];
}

function keysIn(value: Json | undefined): string[] {
  return Object.keys(isObject(value) ? value : {}).filter((key) => /^[\w-]+$/.test(key));
}

function outputsOf(node: StepNode, catalog: Catalog): string[] {
  if (node.kind === "filter") return namesIn(itemsSchema);
  if (node.kind !== "action") return [];
  const action = catalog.actions.get(node.action);
  return action?.pure === "copies" ? keysIn(node.params) : namesIn(action?.output);
}

function group(label: string, root: string, names: string[]): Readable {
  return { label, paths: [...[...new Set(names)].slice(0, MAX_NAMES).map((name) => `${root}.${name}`), root] };
}

/** What a step can refer to. A webhook declares no fields, so those of a `sample` stand in. */
export function readableBy(node: StepNode, definition: Definition, catalog: Catalog, sample?: Json): Readable[] {
  const { trigger } = definition;
  const source = trigger.type === "event" ? catalog.events.get(trigger.source) : undefined;
  const earlier = outlineOf(definition).all.filter(({ id }) => node.earlier.includes(id));
  const hasItem = node.loopId !== undefined || node.kind === "filter";
  return [
    ...(hasItem ? [group("The current item", "item", namesIn(itemSchema))] : []),
    ...earlier
      .filter(({ kind }) => kind !== "wait" && kind !== "condition")
      .map((step) => group(`Step ${step.id}`, step.id, outputsOf(step, catalog))),
    group("The trigger", "trigger.payload", source ? namesIn(source.output) : keysIn(sample)),
    { label: "This run", paths: RUN_FIELDS.map((field) => `run.${field}`) },
  ];
}
