/** Several reads that one order sends to one place become one message, which no single source can hold up. */

import { asText, canonical, type Json, type JsonObject } from "../../common/json.js";
import { capitalize } from "../../common/words.js";
import type { Do, Node, Read } from "../tree.js";
import { DEFAULT } from "./calls.js";
import type { Scope } from "./scope.js";

/** About half a minute, after which the rest is worth more than the wait. */
const ATTEMPTS = 5;
const MAX_PARTS = 12;

/** What is read, what is done to it, and the messages that tell of it. */
interface Part {
  reads: Read[];
  body: Node[];
  tells: Do[];
}

export interface Compilers {
  reads(reads: Read[], scope: Scope): JsonObject[];
  /** Narrows and works on the items, and leaves them, or the result, in the scope. */
  work(node: Node, scope: Scope): JsonObject[];
  list(scope: Scope): JsonObject;
  steps(nodes: Node[], scope: Scope): JsonObject[];
}

function partAt(nodes: Node[], at: number, { lexicon }: Scope): (Part & { end: number }) | undefined {
  const indexFrom = (from: number, isEnd: (node: Node) => boolean): number => {
    const found = nodes.findIndex((node, index) => index >= from && isEnd(node));
    return found < 0 ? nodes.length : found;
  };
  const start = indexFrom(at, ({ kind }) => kind !== "read");
  const end = indexFrom(start, ({ kind }) => kind === "read");
  const [only, another] = nodes.slice(start, end);
  const isFilter = only?.kind === "where" && !another && only.otherwise.length === 0;
  if (isFilter && JSON.stringify(only.test).includes('"count":')) return undefined;
  const rest = isFilter ? only.steps : nodes.slice(start, end);
  const derives = rest.filter((node) => node.kind === "derive" && node.verb !== "ai.extract");
  const tells = rest.slice(derives.length);
  const isTelling = (node: Node): node is Do => {
    const verb = node.kind === "do" ? lexicon.verb(node.verb) : undefined;
    const isBare = node.kind === "do" && node.text === undefined && (node.show ?? []).every((name) => name === DEFAULT);
    return isBare && verb?.reaches !== undefined && !verb.takes && !JSON.stringify(node.params).includes("{{");
  };
  if (start === at || tells.length === 0 || !tells.every(isTelling) || [only, ...rest].some((node) => node?.written))
    return undefined;
  return { reads: nodes.slice(at, start) as Read[], body: [...(isFilter ? [only] : []), ...derives], tells, end };
}

function orderOf({ tells }: Part): string {
  return canonical(tells.map(({ verb, params, spans }) => [verb, params, spans[0]?.start ?? null]));
}

function sectionOf({ reads, body }: Part, outer: Scope, compilers: Compilers): { steps: JsonObject[]; section: Json } {
  const scope = { ...outer };
  const compiled = compilers.reads(reads, scope);
  const patient = (step: JsonObject): JsonObject => ({ ...step, on_error: "continue", retry: { attempts: ATTEMPTS } });
  const reading = compiled.slice(0, reads.length).map(patient);
  const then = compiled.slice(reads.length);
  const orNull = (path: string): Json => ({ $ref: path, default: null });
  const sources = reads.map(({ source, params }) =>
    URL.canParse(asText(params.url))
      ? new URL(asText(params.url)).host.slice(0, 100)
      : (scope.lexicon.source(source)?.of?.integration.title ?? ""),
  );
  const source = [...new Set(sources)].join(" or ");
  const [first] = reading.map(({ id }) => asText(id));
  if (!scope.items?.many) {
    const heading = { $ref: `${first}.title`, default: `${capitalize(scope.items?.kind.noun ?? "")}:` };
    for (const node of body) then.push(...compilers.work(node, scope).map(patient));
    const held = scope.newId("read");
    then.push({ id: held, action: "data.set", params: { count: 1 } });
    const check = { id: scope.newId("if_read"), if: { left: { $ref: `${first}.text` }, op: "not_empty" }, then };
    const text = orNull(`${scope.result?.id ?? first}.text`);
    return { steps: [...reading, check], section: { heading, source, count: orNull(`${held}.count`), text } };
  }
  const worded: JsonObject[] = [];
  for (const node of body) {
    const steps = compilers.work(node, scope);
    // Nothing is summarized of nothing, but a total of nothing is still a figure.
    (scope.result && !scope.result.label ? worded : then).push(
      ...(node.kind === "derive" ? steps.map(patient) : steps),
    );
  }
  const { items, result } = scope;
  const list = result ? undefined : compilers.list(scope);
  const some = { left: { $ref: `${items.path}.count` }, op: "gt", right: 0 };
  then.push(...(list ? [list] : worded.length > 0 ? [{ id: scope.newId("any"), if: some, then: worded }] : []));
  const all = reading.map(({ id }) => ({ left: { $ref: `${asText(id)}.count` }, op: "not_empty" }));
  return {
    steps: [...reading, { id: scope.newId("if_read"), if: all.length > 1 ? { all } : (all[0] as Json), then }],
    section: {
      heading: result?.label?.trim() ?? items.heading ?? `${capitalize(items.kind.plural)}:`,
      source,
      count: orNull(`${items.path}.count`),
      text: orNull(`${result?.id ?? asText(list?.id)}.text`),
      more: orNull(`${first}.more`),
    },
  };
}

/** Undefined unless a brief starts at this node. */
export function compileBrief(
  nodes: Node[],
  at: number,
  scope: Scope,
  compilers: Compilers,
): { steps: JsonObject[]; length: number } | undefined {
  const parts: (Part & { end: number })[] = [];
  for (let part = partAt(nodes, at, scope); part && parts.length < MAX_PARTS; part = partAt(nodes, part.end, scope)) {
    if (parts[0] && orderOf(parts[0]) !== orderOf(part)) break;
    parts.push(part);
  }
  const last = parts.at(-1);
  if (!last || parts.length < 2) return undefined;
  const compiled = parts.map((part) => sectionOf(part, scope, compilers));
  const id = scope.newId("brief");
  const join = { id, action: "data.brief", params: { sections: compiled.map(({ section }) => section) } };
  const tell = compilers.steps(last.tells, { ...scope, items: undefined, result: { id, verb: undefined } });
  const some = { left: { $ref: `${id}.has_news` }, op: "eq", right: true };
  return {
    steps: [
      ...compiled.flatMap(({ steps }) => steps),
      join,
      ...(scope.isOneOff ? tell : [{ id: scope.newId("any"), if: some, then: tell }]),
    ],
    length: last.end - at,
  };
}
