import type { Issue } from "../../common/errors.js";
import { suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import { optionsOf } from "../analysis/options.js";
import { type Outline, outlineOf, type StepNode } from "../analysis/outline.js";
import { categoriesOf, meansUnsure } from "../analysis/routing.js";
import { type Definition, firstIdOf, MAX_STEP_DEPTH } from "../format/definition.js";
import { ALWAYS_READABLE, ITEM_NAMES } from "./references.js";

function repeats(names: string[], at: string): Issue[] {
  return names.flatMap((name, index) =>
    names.indexOf(name) < index ? [{ path: `${at}[${index}]`, message: `${quote(name)} is listed twice.` }] : [],
  );
}

function checkCategory(category: string, path: string, node: StepNode, outline: Outline): Issue[] {
  const sorter = outline.byId.get(node.sorterId ?? "");
  if (sorter?.kind !== "classify") return [{ path, message: "A category needs a classify step before this one." }];
  const names = categoriesOf(sorter).map(({ name }) => name);
  if (names.includes(category)) return [];
  return [{ path, message: `Step ${sorter.id} has no category ${quote(category)}.${suggest(category, names)}` }];
}

function checkLists(node: StepNode, outline: Outline): Issue[] {
  if (node.kind === "classify") {
    const names = categoriesOf(node).map(({ name }) => name);
    return repeats(names, `${node.at}.categories`);
  }
  if (node.kind === "rules") {
    return node.rules.flatMap(({ category }, index) =>
      checkCategory(category, `${node.at}.rules[${index}].category`, node, outline),
    );
  }
  if (node.kind !== "gate") return [];
  const ids = optionsOf(node).map(({ id }) => id);
  const { category } = node;
  return [
    ...repeats(ids, `${node.at}.options`),
    ...(category && !meansUnsure(category) ? checkCategory(category, `${node.at}.category`, node, outline) : []),
  ];
}

export function checkStructure(node: StepNode, definition: Definition): Issue[] {
  const outline = outlineOf(definition);
  const issues = checkLists(node, outline);
  const first = firstIdOf(definition, node.id);
  const heir = outline.all.find(({ id }) => id !== node.id && id !== first && firstIdOf(definition, id) === first);
  if ([...ALWAYS_READABLE, ...ITEM_NAMES].includes(node.id)) {
    issues.push({ path: `${node.at}.id`, message: `${quote(node.id)} is reserved for references. Pick another id.` });
  } else if (outline.all.find(({ id }) => id === node.id) !== node) {
    issues.push({ path: `${node.at}.id`, message: `Another step already has the id ${quote(node.id)}.` });
  } else if (heir) {
    const message = `Step ${heir.id} was first called ${quote(first)}, and keeps its history under that. Pick another id.`;
    issues.push({ path: `${node.at}.id`, message });
  }
  if (node.depth === MAX_STEP_DEPTH + 1) {
    issues.push({ path: node.at, message: `Steps can nest ${MAX_STEP_DEPTH} deep.` });
  }
  return issues;
}
