/** A form notes a renamed category's earlier name under `was`, so that what names it can follow when it is saved. */

import { asText, isObject, type Json, type JsonObject } from "../../common/json.js";
import { copyOf } from "../../common/long-numbers.js";
import { type Outline, outlineOf, type StepNode } from "../analysis/outline.js";
import type { Definition } from "../format/definition.js";
import type { Step } from "../format/steps.js";
import { listAt } from "../preview/origin.js";
import { testsIn } from "../values/comparison.js";
import { refOf, splitPath } from "../values/values.js";
import { listIn, objectIn, without } from "./form.js";
import { stepIn } from "./tree.js";

/** The classify step whose items a path reads. `holder` is the step that supplies `item` there. */
function sorterBehind(
  path: string,
  reader: StepNode,
  holder: StepNode | undefined,
  outline: Outline,
): string | undefined {
  const [root = ""] = splitPath(path);
  const source = root === "item" ? holder : reader.earlier.includes(root) ? outline.byId.get(root) : undefined;
  if (!source || source.kind === "classify") return source?.id;
  if (source.kind === "rules" || source.kind === "gate") return source.sorterId;
  return sorterBehind(refOf(listAt(source)) ?? "", source, outline.byId.get(source.loopId ?? ""), outline);
}

function following(saved: Definition, sorterId: string, names: Map<Json | undefined, string>): Definition {
  const [definition, outline] = [copyOf(saved), outlineOf(saved)];
  for (const node of outline.all) {
    const step = stepIn(definition, node.id);
    const handlers = node.sorterId !== sorterId ? [] : "rules" in step ? step.rules : "options" in step ? [step] : [];
    for (const handler of handlers)
      if (handler.category) handler.category = names.get(handler.category) ?? handler.category;
    const comparison = "if" in step ? step.if : "where" in step ? step.where : undefined;
    const holder = node.kind === "filter" ? node : outline.byId.get(node.loopId ?? "");
    for (const { test } of comparison ? testsIn(comparison, "") : []) {
      const [path, name] = [refOf(test.left) ?? "", names.get(test.right)];
      if (name && path.endsWith(".category") && sorterBehind(path, node, holder, outline) === sorterId)
        test.right = name;
    }
  }
  return definition;
}

/** The step without those notes, and the definition that it goes into with the new names in its other steps. */
export function withCategoriesRenamed(definition: Definition, id: string, held: JsonObject): [Definition, Step] {
  const categories = listIn(held.categories);
  const nameOf = (category: Json): string => asText(isObject(category) ? category.name : category);
  const renamed = categories.filter((category) => objectIn(category).was !== undefined);
  if (renamed.length === 0) return [definition, held as Step];
  const kept = categories.filter((category) => !renamed.includes(category)).map(nameOf);
  const pairs = renamed.map((category) => [asText(objectIn(category).was), nameOf(category)] as const);
  const names = new Map<Json | undefined, string>(pairs.filter(([was]) => !kept.includes(was)));
  const plain = categories.map((category) => {
    if (!renamed.includes(category)) return category;
    const rest = without(objectIn(category), "was");
    return Object.keys(rest).length > 1 ? rest : nameOf(category);
  });
  return [following(definition, id, names), { ...held, categories: plain } as Step];
}
