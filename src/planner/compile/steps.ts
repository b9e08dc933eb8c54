/** Compiles a list of nodes to steps, and the nodes that hold other nodes. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { listSource, refOf } from "../../workflow/values/values.js";
import { expand } from "../recipes/index.js";
import { allOf, type Each, type Node, nodesOf, not, ONLY_NEW, partsOf, type Read, type Where } from "../tree.js";
import { compileAsk } from "./ask.js";
import { type Compilers, compileBrief } from "./brief.js";
import { isTitled } from "./calls.js";
import { compileDerive } from "./derive.js";
import { callOf, compileDo } from "./do.js";
import { afterFiles, filesLast, wantsFiles } from "./files.js";
import { compileJudge } from "./judge.js";
import { compileReads, cutShort, listRef, OWNER } from "./reads.js";
import { ANY_ITEM, fieldCalled, type Items, pathWithin, type Scope } from "./scope.js";
import { comparisonOf, sparing } from "./tests.js";

/** Whether it is done for each item of a list, and not once for them all. */
function isPerItem(node: Node | undefined, scope: Scope): boolean {
  const { lexicon, result } = scope;
  if (node?.kind === "each") return node.over !== undefined;
  if (wantsFiles(node, scope)) return true;
  if (node?.kind === "derive") return node.verb === "ai.extract";
  if (node?.kind === "ask") return node.offers !== undefined;
  if (node?.kind !== "do" || node.written) return false;
  const verb = lexicon.verb(node.verb);
  if (/\{\{@(item|slack|address)\./.test(JSON.stringify([node.params, node.text]))) return true;
  const pointsAtItem = Object.entries(verb?.inputs ?? {}).some(
    ([name, { fromKind }]) => fromKind && !node.params[name],
  );
  return (
    verb !== undefined &&
    (verb.takes !== undefined ||
      pointsAtItem ||
      (!result && (verb.cells !== undefined || isTitled(verb) || !verb.carries)))
  );
}

function compileEach({ over, steps, written }: Each, scope: Scope): JsonObject[] {
  const { items } = scope;
  if (over && items) {
    const held =
      items.path === "item"
        ? [{ id: scope.newId("held"), action: "data.set", params: { item: { $ref: "item" } } }]
        : [];
    const path = held[0] ? `${held[0].id}.item` : items.path;
    const entryOf = fieldCalled(over, items.kind) ?? over;
    const inner = { ...scope, items: { ...items, path }, entryOf };
    return [
      ...held,
      {
        id: scope.newId("each"),
        for_each: `${path}.${items.kind.fields[entryOf]?.contactPath ?? pathWithin(over, items.kind, "address")}`,
        steps: compileSteps(steps, inner),
      },
    ];
  }
  if (!written && !items?.many) return compileSteps(steps, scope);
  const listed = refOf(listSource(written?.for_each ?? null)) ?? "";
  const kind =
    scope.lexicon.sources.find(({ entries }) => entries && listed === `trigger.payload.${entries}`)?.gives ??
    items?.kind ??
    ANY_ITEM;
  const id = asText(written?.id) || scope.newId("each");
  const inner = compileSteps(steps, { ...scope, items: { kind, path: "item", many: false }, result: undefined });
  return inner.length > 0
    ? [{ id, for_each: refOf(listRef(items ?? { kind, path: "", many: true })) ?? "", ...written, steps: inner }]
    : [];
}

function compileWhere({ test: said, steps, otherwise, written, id: own }: Where, scope: Scope): JsonObject[] {
  const items = scope.items ?? { kind: ANY_ITEM, path: "trigger.payload", many: false };
  const test = sparing(said, steps, items, scope.lexicon);
  const parts = partsOf(test);
  const [counts, each] = [
    allOf(...parts.filter((part) => "count" in part)),
    allOf(...parts.filter((part) => !("count" in part))),
  ];
  if (items.many && !written && each) {
    const keep = (kept: typeof test, nodes: Node[]): JsonObject[] => {
      const id = (nodes !== otherwise && own) || scope.newId("matching");
      const filter = {
        id,
        filter: refOf(listRef(items)) ?? "",
        where: comparisonOf(kept, { ...items, path: "item" }) as Json,
      };
      return [filter, ...compileSteps(nodes, { ...scope, items: { ...items, path: id } })];
    };
    return [
      ...keep(each, counts ? [{ kind: "where", test: counts, steps, otherwise: [], spans: [] }] : steps),
      ...(otherwise.length > 0 ? keep(not(each), otherwise) : []),
    ];
  }
  const id = asText(written?.id) || scope.newId("check");
  const inner = { ...scope, isCounted: counts !== undefined || written !== undefined };
  const [then, other] = [compileSteps(steps, { ...inner }), compileSteps(otherwise, { ...inner })];
  if ("count" in test && test.once && test.count !== "is" && scope.result && other.length === 0) {
    const round = { $ref: "run.last_success_at", default: "" };
    const params = { value: { $ref: `${scope.result.id}.value` }, op: test.count, limit: test.value, round };
    const watch = { id: scope.newId("limit"), action: "data.crossed", params };
    return [watch, { id, if: { left: { $ref: `${watch.id}.crossed` }, op: "eq", right: true }, then }];
  }
  const tested = "ofResult" in test && scope.result ? { ...items, path: scope.result.id } : items;
  return [{ id, ...written, if: comparisonOf(test, tested) as Json, then, ...(other.length > 0 && { else: other }) }];
}

/** Says nothing of an empty list, and tells the owner when a read was cut short. */
function guarded(nodes: Node[], scope: Scope, items: Items): JsonObject[] {
  const then = compileSteps(nodes, { ...scope, isCounted: true });
  const nothing = [
    {
      id: scope.isOneOff ? scope.newId("nothing") : "",
      action: OWNER,
      params: { text: `I found no ${items.kind.plural}.` },
    },
  ];
  const some = { left: { $ref: `${items.path}.count` }, op: "gt", right: 0 };
  return [{ id: scope.newId("any"), if: some, then, ...(scope.isOneOff && { else: nothing }) }];
}

function runFrom(nodes: Node[], at: number, belongs: (node: Node, index: number) => boolean): Node[] {
  const end = nodes.findIndex((node, index) => index > at && !belongs(node, index));
  return nodes.slice(at, end < 0 ? undefined : end);
}

const BRIEFING: Compilers = {
  reads: compileReads,
  steps: compileSteps,
  work(node, scope) {
    if (node.kind === "derive") return compileDerive(node, scope);
    if (node.kind !== "where" || !scope.items) return [];
    const steps = compileWhere({ ...node, steps: [] }, scope);
    scope.items = { ...scope.items, path: asText(steps[0]?.id) };
    return steps;
  },
  list({ items, newId }) {
    const { kind } = items as Items;
    const names = kind.listed ? ["title", ...kind.listed] : kind.openAt ? ["text"] : [];
    const fields = names.map((name) => ({ label: "", path: pathWithin(name, kind) }));
    const params = { items: listRef(items as Items), ...(fields.length > 0 && { fields }) };
    return { id: newId("list"), action: "data.list", params };
  },
};

function isSimple({ written, kind }: Node): boolean {
  return !written && (kind === "do" || kind === "ask" || kind === "wait");
}

/** Some nodes in a row that were compiled together. */
interface Run {
  length: number;
  steps: JsonObject[];
}

/** What is done to each item of a list shares one loop, with the waits and approvals before it. */
function loopAt(nodes: Node[], at: number, scope: Scope): Run | undefined {
  const node = nodes[at] as Node;
  const acting = nodes.slice(at).find((each) => each.kind !== "wait" && !(each.kind === "ask" && !each.offers));
  if (!scope.items?.many || node.written || !acting || !(node === acting || isSimple(node))) return undefined;
  if (!isPerItem(acting, scope)) return undefined;
  const makes = acting.kind === "derive" || nodesOf([acting], "do").some(({ verb }) => scope.lexicon.verb(verb)?.makes);
  const run = runFrom(
    nodes,
    at,
    (each, index) => isPerItem(each, scope) || (isSimple(each) && (makes || index <= nodes.indexOf(acting))),
  );
  return { length: run.length, steps: compileEach({ kind: "each", steps: run, spans: [] }, scope) };
}

/** What speaks of a whole list is skipped when the list is empty. */
function guardAt(nodes: Node[], at: number, scope: Scope): Run | undefined {
  const { items, result, isCounted } = scope;
  const node = nodes[at] as Node;
  const needsItems = (each: Node): boolean => isSimple(each) || (each.kind === "derive" && !each.params.as);
  if (!items?.many || items.path.includes(".") || isCounted || result?.label) return undefined;
  const runsAnyway = node.kind === "do" ? node.given?.text : node.kind === "derive" && node.verb === ONLY_NEW;
  if (node.written || runsAnyway || !needsItems(node)) return undefined;
  const run = runFrom(nodes, at, needsItems);
  return { length: run.length, steps: guarded(run, scope, items) };
}

/** An item's files are read once, for all that follows. */
function filesAt(nodes: Node[], at: number, scope: Scope): Run | undefined {
  const { items } = scope;
  if (!items || items.many || !wantsFiles(nodes[at] as Node, scope)) return undefined;
  const run = runFrom(nodes, at, ({ kind }) => kind !== "read");
  return { length: run.length, steps: afterFiles(items, scope, (inner) => compileSteps(run, inner)) };
}

function compileNode(node: Node, scope: Scope, next: Node[]): JsonObject[] {
  switch (node.kind) {
    case "do":
      return compileDo(node, scope);
    case "derive":
      return compileDerive(node, scope);
    case "ask":
      return compileAsk(node, scope, next);
    case "wait":
      return [{ id: asText(node.written?.id) || scope.newId("pause"), ...node.written, wait: node.length }];
    case "each":
      return compileEach(node, scope);
    case "where":
      return compileWhere(node, scope);
    case "judge":
      return compileJudge(node, scope, { call: callOf, steps: compileSteps });
    case "opaque":
      if ("filter" in node.written && scope.items) scope.items = { ...scope.items, path: asText(node.written.id) };
      return [node.written];
    default:
      return [];
  }
}

export function compileSteps(given: Node[], scope: Scope): JsonObject[] {
  const nodes = given.flatMap((node) =>
    node.kind === "hole" ? [] : node.kind === "recipe" ? expand(node, scope.lexicon) : [node],
  );
  const steps: JsonObject[] = [];
  let hasRead = false;
  for (let at = 0; at < nodes.length; ) {
    const node = filesLast(nodes[at] as Node, scope);
    nodes[at] = node;
    if (node.kind === "read") {
      const brief = compileBrief(nodes, at, scope, BRIEFING);
      const reads = runFrom(nodes, at, ({ kind }) => kind === "read") as Read[];
      steps.push(...(hasRead ? cutShort(scope) : []), ...(brief?.steps ?? compileReads(reads, scope)));
      hasRead = !brief && !nodes.slice(at).some((each) => each.kind === "judge" && each.offers);
      at += (brief ?? reads).length;
    } else {
      const run = loopAt(nodes, at, scope) ?? guardAt(nodes, at, scope) ?? filesAt(nodes, at, scope);
      steps.push(...(run?.steps ?? compileNode(node, scope, nodes.slice(at + 1))));
      at += run?.length ?? 1;
    }
  }
  return [...steps, ...(hasRead ? cutShort(scope) : [])];
}
