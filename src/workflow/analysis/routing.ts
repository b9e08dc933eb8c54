import type { Definition } from "../format/definition.js";
import type { Category } from "../format/steps.js";
import { type NodeOf, outlineOf } from "./outline.js";

export type Handler = NodeOf<"rules"> | NodeOf<"gate">;

const UNSURE_NAMES = ["ambiguous", "unsure", "unclear", "unknown"];

export function meansUnsure(category: string): boolean {
  return UNSURE_NAMES.includes(category.toLowerCase());
}

export function categoriesOf(sorter: NodeOf<"classify">): Category[] {
  return sorter.categories.map((category) => (typeof category === "string" ? { name: category } : category));
}

/** The rules steps and gates that act on what a classify step sorts. */
export function handlersOf(sorterId: string | undefined, definition: Definition): Handler[] {
  return outlineOf(definition).all.filter(
    (node): node is Handler =>
      (node.kind === "rules" || node.kind === "gate") && sorterId !== undefined && node.sorterId === sorterId,
  );
}

export function gatesAmong(handlers: Handler[]): NodeOf<"gate">[] {
  return handlers.filter((handler) => handler.kind === "gate");
}

/** The gate that unsure items go to. */
export function unsureGate(handlers: Handler[]): NodeOf<"gate"> | undefined {
  const gates = gatesAmong(handlers);
  return gates.find(({ category }) => category === undefined || meansUnsure(category)) ?? gates.at(-1);
}

/** Every category that an item can leave a classify step with. One that is unsure takes its gate's. */
export function verdictsOf(sorter: NodeOf<"classify">, definition: Definition): string[] {
  const gates = gatesAmong(handlersOf(sorter.id, definition));
  return [...categoriesOf(sorter).map(({ name }) => name), ...(gates.length > 0 ? gates : [undefined]).map(categoryAt)];
}

export function categoryAt(gate: NodeOf<"gate"> | undefined): string {
  return gate?.category ?? "ambiguous";
}

export function handlersFor(category: string, handlers: Handler[]): Handler[] {
  return handlers.filter((handler) =>
    handler.kind === "gate" ? handler.category === category : handler.rules.some((rule) => rule.category === category),
  );
}
