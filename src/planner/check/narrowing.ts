/** Hands a source the tests that its service can search for, so that less is read. */

import type { FieldTest } from "../../workflow/catalog/wording.js";
import type { Lexicon } from "../lexicon.js";
import { allOf, bodiesOf, type Chore, type Node, type Test } from "../tree.js";
import { eventOrigin, type Origin, readOrigin } from "./sources.js";

/** What is left of a test once these origins have taken what they can. */
export function narrowed(test: Test, origins: Origin[]): Test | undefined {
  const parts =
    "all" in test
      ? test.all
      : "not" in test && "any" in test.not
        ? test.not.any.map((part) => ({ not: part }))
        : [test];
  const left = parts.filter((part) => {
    const inner = "not" in part ? part.not : part;
    const tests = "any" in inner ? inner.any : [inner];
    if (!tests.every((each): each is FieldTest => "field" in each)) return true;
    const changes = origins.map(({ source, params }) =>
      source.narrow?.(tests, "not" in part, { ...source.fixed, ...params }),
    );
    if (changes.length === 0 || changes.includes(undefined)) return true;
    return changes
      .map(({ keep, ...change } = {}, at) => Object.assign(origins[at]?.params ?? {}, change) && keep)
      .some(Boolean);
  });
  return allOf(...left);
}

function narrowIn(nodes: Node[], first: Origin[], lexicon: Lexicon): void {
  let origins = first;
  for (let at = 0; at < nodes.length; at += 1) {
    const node = nodes[at] as Node;
    if (node.kind === "hole") continue;
    const origin = node.kind === "read" ? readOrigin(node, lexicon) : undefined;
    const isOnly = nodes[at + 1] === undefined || nodes[at + 1]?.kind === "read";
    if (node.kind === "where" && !node.written && node.otherwise.length === 0 && isOnly && origins.length > 0) {
      const left = narrowed(node.test, origins);
      if (left) node.test = left;
      else {
        for (const each of origins) each.node.spans.push(...node.spans);
        nodes.splice(at, 1, ...node.steps);
        at -= 1;
        continue;
      }
    }
    origins = origin ? [...(nodes[at - 1]?.kind === "read" ? origins : []), origin] : [];
    for (const body of bodiesOf(node)) narrowIn(body, [], lexicon);
  }
}

/** "Wait, and archive it if it is still unread": the source takes the test, since a wait looks again at what chose its item. */
function narrowAcrossWaits(nodes: Node[], event: Origin, hasWaited = false): void {
  const last = nodes.at(-1);
  const before = nodes.slice(0, -1);
  if (!last || last.written || before.some(({ kind }) => kind !== "wait")) return;
  const waits = hasWaited || before.length > 0;
  if (last.kind === "where" && last.otherwise.length === 0 && waits) {
    const flag = "not" in last.test ? last.test.not : last.test;
    const isStill = "field" in flag && event.source.gives.fields[flag.field]?.onArrival === (flag === last.test);
    if (isStill && !narrowed(last.test, [event])) {
      event.node.spans.push(...last.spans);
      nodes.splice(-1, 1, ...last.steps);
      return;
    }
  }
  const [only, another] = bodiesOf(last).filter((body) => body.length > 0);
  if (only && !another && only !== (last.kind === "where" && last.otherwise)) narrowAcrossWaits(only, event, waits);
}

export function narrowSources(chore: Chore, lexicon: Lexicon): void {
  const event = eventOrigin(chore, lexicon);
  narrowIn(chore.steps, event ? [event] : [], lexicon);
  if (event) narrowAcrossWaits(chore.steps, event);
}
