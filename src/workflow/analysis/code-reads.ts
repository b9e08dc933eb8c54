/** Finds the fields that a script reads, and follows them back to its `input` where that is certain. */

import { createRequire } from "node:module";
import type { AnyNode, CallExpression, MemberExpression, Node, Property } from "acorn";
import { remembered } from "../../common/remembered.js";

/** The keys from `input` to a value, with "0" for any entry of a list. Undefined where that is not certain. */
type Route = string[] | undefined;
type Source = () => Route;

export interface CodeRead {
  name: string;
  /** What the field is read from. A quoted name that stands by itself has none. */
  holder: Route;
  start: number;
  end: number;
  /** What stands from `start` to `end` to read another name. */
  spell(name: string): string;
}

const MAX_CACHED = 20;
const MAX_HOPS = 50;
const IDENTIFIER = /^[A-Za-z]\w*$/;
const GIVES_LIST = /^(filter|slice|sort|toSorted|reverse|toReversed)$/;
const GIVES_ENTRY = /^(find|findLast|at)$/;
const UNCERTAIN: Source = () => undefined;

function entryParams(method: string): number[] {
  if (/^(sort|toSorted)$/.test(method)) return [0, 1];
  if (/^reduce(Right)?$/.test(method)) return [1];
  return /^(map|flatMap|forEach|filter|some|every|find(Last)?(Index)?)$/.test(method) ? [0] : [];
}

/** Outer nodes come first. */
function nodesIn(code: string): AnyNode[] {
  const { parse }: typeof import("acorn") = createRequire(import.meta.url)("acorn");
  const options = { ecmaVersion: "latest", allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true } as const;
  const nodes: AnyNode[] = [parse(code, options)];
  for (const node of nodes)
    for (const child of Object.values(node).flat()) if (typeof child?.type === "string") nodes.push(child);
  return nodes;
}

function nameOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Literal") return typeof key.value === "string" ? key.value : undefined;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function into(source: Source, key = "0"): Source {
  return () => source()?.concat(key);
}

function methodOf({ callee }: CallExpression): [string, AnyNode] {
  return callee.type === "MemberExpression"
    ? [nameOf(callee.property, callee.computed) ?? "", callee.object]
    : ["", callee];
}

function inMember(code: string, { property, computed, optional }: MemberExpression): Omit<CodeRead, "name" | "holder"> {
  const { start, end } = property;
  if (computed) return { start, end, spell: (name) => JSON.stringify(name) };
  const spell = (name: string): string => (IDENTIFIER.test(name) ? `.${name}` : `${optional ? "." : ""}["${name}"]`);
  return { start: code.lastIndexOf(".", start), end, spell };
}

function inPattern(
  { key, shorthand }: Pick<Property, "key" | "shorthand">,
  was: string,
): Omit<CodeRead, "name" | "holder"> {
  const spell = (name: string): string =>
    (IDENTIFIER.test(name) && key.type === "Identifier" ? name : `"${name}"`) + (shorthand ? `: ${was}` : "");
  return { start: key.start, end: key.end, spell };
}

/** Scopes are not told apart: a variable is followed only if everything of its name stands for the same. */
function readsAmong(nodes: AnyNode[], code: string): CodeRead[] {
  const bindings = new Map<string, Source[]>([["input", [() => []]]]);
  const routes = new Map<string, Route>();
  const given = new Map<Node, Source>();
  const reads = new Map<Node, Omit<CodeRead, "holder"> & { source: Source }>();

  const variable = (name: string): Route => {
    if (routes.has(name)) return routes.get(name);
    routes.set(name, undefined);
    const [first, ...others] = (bindings.get(name) ?? []).map((source) => source());
    if (others.every((route) => JSON.stringify(route) === JSON.stringify(first))) routes.set(name, first);
    return routes.get(name);
  };
  const routeOf = (node: AnyNode | null | undefined, hops = 0): Route => {
    if (!node || hops > MAX_HOPS) return undefined;
    if (node.type === "Identifier") return variable(node.name);
    if (node.type === "ChainExpression") return routeOf(node.expression, hops + 1);
    if (node.type === "MemberExpression")
      return routeOf(node.object, hops + 1)?.concat(nameOf(node.property, node.computed) ?? "0");
    if (node.type !== "CallExpression") return undefined;
    const [method, list] = methodOf(node);
    if (GIVES_ENTRY.test(method)) return routeOf(list, hops + 1)?.concat("0");
    return GIVES_LIST.test(method) ? routeOf(list, hops + 1) : undefined;
  };
  const bind = (target: AnyNode | null | undefined, source: Source): void => {
    if (target?.type === "Identifier")
      (bindings.get(target.name) ?? bindings.set(target.name, []).get(target.name))?.push(source);
    if (target?.type === "AssignmentPattern") bind(target.left, UNCERTAIN);
    if (target?.type === "RestElement") bind(target.argument, UNCERTAIN);
    if (target?.type === "ArrayPattern") for (const element of target.elements) bind(element, into(source));
    for (const part of target?.type === "ObjectPattern" ? target.properties : []) {
      const name = part.type === "Property" ? nameOf(part.key, part.computed) : undefined;
      if (part.type === "Property" && name) reads.set(part.key, { name, source, ...inPattern(part, name) });
      bind(part.type === "Property" ? part.value : part, name ? into(source, name) : UNCERTAIN);
    }
  };

  for (const node of nodes) {
    if (node.type === "CallExpression") {
      const [[method, list], [callback]] = [methodOf(node), node.arguments];
      const params = callback && "params" in callback ? callback.params : [];
      for (const param of entryParams(method).flatMap((at) => params[at] ?? []))
        given.set(
          param,
          into(() => routeOf(list)),
        );
    } else if (node.type === "ForOfStatement" && node.left.type === "VariableDeclaration") {
      for (const { id } of node.left.declarations)
        given.set(
          id,
          into(() => routeOf(node.right)),
        );
    } else if (node.type === "VariableDeclarator") bind(node.id, given.get(node.id) ?? (() => routeOf(node.init)));
    else if ("params" in node) for (const param of node.params) bind(param, given.get(param) ?? UNCERTAIN);
    else if (node.type === "CatchClause") bind(node.param, UNCERTAIN);
    else if (/^(AssignmentExpression|For(In|Of)Statement)$/.test(node.type) && "left" in node)
      bind(node.left, UNCERTAIN);
    else if (node.type === "MemberExpression") {
      const name = nameOf(node.property, node.computed);
      if (name) reads.set(node.property, { name, source: () => routeOf(node.object), ...inMember(code, node) });
    } else if (node.type === "Literal" && typeof node.value === "string" && !reads.has(node)) {
      const { value: name, start, end } = node;
      reads.set(node, { name, source: UNCERTAIN, start, end, spell: JSON.stringify });
    }
  }
  return [...reads.values()]
    .map(({ source, ...read }) => ({ ...read, holder: source() }))
    .sort((a, b) => a.start - b.start);
}

/** In the order written. Code that cannot be parsed reads nothing, since it never runs. */
export const codeReads = remembered((code: string): CodeRead[] => {
  try {
    return readsAmong(nodesIn(code), code);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
}, MAX_CACHED);
