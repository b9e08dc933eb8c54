/** Categories and rules apply in order, which their sentences in a preview do not show. */

import { copyOf } from "../../common/long-numbers.js";
import { humanize, quote } from "../../common/words.js";
import { outlineOf } from "../analysis/outline.js";
import { stepIn } from "../editing/tree.js";
import type { Definition } from "../format/definition.js";
import type { StepShapes } from "../format/steps.js";

type Entry = StepShapes["classify"]["categories"][number] | StepShapes["rules"]["rules"][number];

interface Reordering {
  part: string;
  before: string;
  after: string;
}

function nameOf(entry: Entry): string {
  if (typeof entry === "string") return quote(entry);
  if ("name" in entry) return quote(entry.name);
  return `${humanize(entry.action.slice(entry.action.indexOf(".") + 1))} for ${quote(entry.category)}`;
}

function listIn(definition: Definition, id: string): Entry[] {
  const step = stepIn(definition, id);
  return "categories" in step ? step.categories : "rules" in step ? step.rules : [];
}

/** What changed order, and the earlier version in the new order, so that the rest can be compared entry by entry. */
export function reorderedLike(earlier: Definition, after: Definition): [Reordering[], Definition] {
  const [aligned, { byId }] = [copyOf(earlier), outlineOf(after)];
  const changes = outlineOf(earlier).all.flatMap(({ id, kind }) => {
    if (byId.get(id)?.kind !== kind) return [];
    const [entries, wanted] = [listIn(aligned, id), listIn(after, id).map(nameOf)];
    const held = entries.map(nameOf);
    const shared = (names: string[], others: string[]): string =>
      [...new Set(names)].filter((name) => others.includes(name)).join(", then ");
    const order = { before: shared(held, wanted), after: shared(wanted, held) };
    if (order.before === order.after) return [];
    entries.sort((one, other) => wanted.indexOf(nameOf(one)) - wanted.indexOf(nameOf(other)));
    return [{ part: `Order of ${kind === "rules" ? "rules" : "categories"}`, ...order }];
  });
  return [changes, aligned];
}
