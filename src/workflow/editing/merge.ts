import { canonical, isObject } from "../../common/json.js";
import { humanize, quote } from "../../common/words.js";
import type { Definition } from "../format/definition.js";

type Fields = Record<string, unknown>;
type Sides<Value> = [base: Value, mine: Value, theirs: Value];

/** Steps by id, apart from their places, so that one edit can move a step that another changed. */
interface Flat {
  settings: Fields;
  steps: Map<string, Fields>;
  /** The ids in each list, by its step's id and its name. The top list has no step. */
  lists: Map<string, string[]>;
}

export interface Merged {
  /** Where the edits clash it has mine. It is missing if their steps make no one flow. */
  definition: Fields | undefined;
  /** What both edits changed, in words. */
  clashes: string[];
}

const ORDER = "the order of the steps";

function listNames(step: Fields): string[] {
  if ("if" in step) return ["then", "else"];
  return "for_each" in step ? ["steps"] : [];
}

function flatten({ steps: top, ...settings }: Definition): Flat {
  const flat: Flat = { settings, steps: new Map(), lists: new Map() };
  const add = (place: string, list: Fields[] = []): void => {
    flat.lists.set(
      place,
      list.map(({ id }) => String(id)),
    );
    for (const step of list) {
      const names = listNames(step);
      flat.steps.set(String(step.id), Object.fromEntries(Object.entries(step).filter(([key]) => !names.includes(key))));
      for (const name of names) add(`${step.id}:${name}`, step[name] as Fields[] | undefined);
    }
  };
  add("", top as unknown as Fields[]);
  return flat;
}

function each<From, To>(sides: Sides<From>, take: (side: From) => To): Sides<To> {
  return sides.map(take) as Sides<To>;
}

function pick<Value>(sides: Sides<Value>, onClash: () => void): Value {
  const [base, mine, theirs] = each(sides, canonical);
  if (mine === base) return sides[2];
  if (theirs !== base && theirs !== mine) onClash();
  return sides[1];
}

function byKey(sides: Sides<Fields>, merge: (values: Sides<unknown>, key: string) => unknown): Fields {
  const keys = [...new Set([...Object.keys(sides[1]), ...Object.keys(sides[2]), ...Object.keys(sides[0])])];
  const valuesAt = (key: string): Sides<unknown> => each(sides, (side) => side[key]);
  const entries = keys.map((key) => [key, merge(valuesAt(key), key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** It stops at a step's inputs: half of one condition with half of another is what nobody wrote. */
function mergeStep(sides: Sides<Fields | undefined>, onClash: () => void): Fields | undefined {
  if (!sides.every((step) => step && step.action === sides[0]?.action)) return pick(sides, onClash);
  return byKey(sides as Sides<Fields>, (values, key) =>
    key === "params" && values.every(isObject)
      ? byKey(values as Sides<Fields>, (inputs) => pick(inputs, onClash))
      : pick(values, onClash),
  );
}

function mergeOrder(sides: Sides<string[]>, onClash: () => void): string[] {
  const [base, mine, theirs] = sides;
  const stayed = each(sides, (ids) => ids.filter((id) => sides.every((side) => side.includes(id))));
  const order = [...pick(stayed, onClash)];
  for (const side of [mine, theirs]) {
    for (const [index, id] of side.entries()) {
      if (base.includes(id) || order.includes(id)) continue;
      const before = side.slice(0, index).findLast((other) => order.includes(other));
      order.splice(before === undefined ? 0 : order.indexOf(before) + 1, 0, id);
    }
  }
  return order;
}

/** Joins two edits of one version. The result still has to be validated. */
export function mergeEdits(...versions: Sides<Definition>): Merged {
  const sides = each(versions, flatten);
  const clashes = new Set<string>();
  const clash = (what: string) => (): void => void clashes.add(what);
  const settings = byKey(
    each(sides, (side) => side.settings),
    (values, key) => pick(values, clash(`the ${humanize(key).toLowerCase()}`)),
  );
  const unplaced = new Map<string, Fields>();
  for (const id of new Set(sides.flatMap(({ steps }) => [...steps.keys()]))) {
    const written = each(sides, ({ steps }) => steps.get(id));
    const step = mergeStep(written, clash(`the step ${quote(id)}`));
    if (step) unplaced.set(id, step);
  }

  let isTorn = false;
  const build = (place: string): Fields[] => {
    const listed = each(sides, ({ lists }) => lists.get(place) ?? []);
    return mergeOrder(listed, clash(ORDER)).flatMap((id) => {
      const step = unplaced.get(id);
      isTorn ||= !unplaced.delete(id);
      if (!step) return [];
      const inner = listNames(step).map((name) => [name, build(`${id}:${name}`)] as const);
      return [{ ...step, ...Object.fromEntries(inner.filter(([name, list]) => name !== "else" || list.length > 0)) }];
    });
  };
  const steps = build("");
  if (!isTorn && unplaced.size === 0) return { definition: { ...settings, steps }, clashes: [...clashes] };
  return { definition: undefined, clashes: clashes.size > 0 ? [...clashes] : [ORDER] };
}
