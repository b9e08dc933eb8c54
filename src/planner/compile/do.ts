/** Compiles an action, with the list that it needs first. */

import { asText, type JsonObject } from "../../common/json.js";
import type { Do } from "../tree.js";
import { DEFAULT, labelOf, paramsOf } from "./calls.js";
import { itemsFrom, listRef } from "./reads.js";
import { pathWithin, type Scope, withPaths } from "./scope.js";

export function callOf(node: Do, scope: Scope): JsonObject {
  const verb = scope.lexicon.verb(node.verb);
  const params = node.written || !verb ? (withPaths(node.params, scope) as JsonObject) : paramsOf(node, verb, scope);
  const isOrdered = !node.written && verb?.of?.risk === "external_write" && !node.asks && !scope.isOneOff;
  const isForOthers = scope.isOneOff && verb?.of?.risk === "local_write" && verb.reaches?.who !== "me";
  return {
    ...node.written,
    action: verb?.uses ?? node.verb,
    ...(isOrdered && { auto: true }),
    ...(isForOthers && { approval: "always" }),
    ...(Object.keys(params).length > 0 && { params }),
  };
}

export function compileDo(node: Do, scope: Scope): JsonObject[] {
  const { lexicon, items, result } = scope;
  const verb = lexicon.verb(node.verb);
  const before: JsonObject[] = [];
  // A mail's sender is not told of what was made from it, unless the words say so.
  let own = result?.verb?.makes && verb?.takes?.described && !node.show ? { ...scope, result: undefined } : scope;
  const fields = node.show?.filter((name) => name !== DEFAULT) ?? [];
  const takesList = verb?.of !== undefined && "items" in verb.of.input.shape;
  if (
    !node.written &&
    items?.many &&
    !result &&
    (fields.length > 0 || items.kind.listed || !takesList) &&
    (node.text === undefined || node.show || verb?.reaches?.who === "me")
  ) {
    const id = scope.newId("list");
    const isWhole = fields.length === 0;
    const names = isWhole
      ? (takesList ? [] : items.kind.openAt ? [] : ["title"]).concat(items.kind.listed ?? (takesList ? [] : ["text"]))
      : fields;
    const listed = names.map((name) => ({
      label: isWhole || names.length === 1 ? "" : labelOf(name),
      path: pathWithin(name, items.kind),
    }));
    before.push({ id, action: "data.list", params: { items: listRef(items), fields: listed } });
    own =
      isWhole && takesList
        ? { ...scope, items: { ...items, path: id } }
        : { ...scope, result: { id, verb: undefined } };
  }
  const base = verb?.reaches ? (items || node.given ? "tell" : "remind") : node.verb.replace(/^.*\./, "");
  const step = { id: asText(node.written?.id) || scope.newId(base), ...callOf(node, own) };
  if (verb?.makes || node.verb === "mcp.call") scope.result = { id: step.id, verb };
  // What is known of a hand-written read lets words that are added later speak of its items.
  const source = node.written && lexicon.source(node.verb);
  if (source) Object.assign(scope, { items: itemsFrom([source], step.id, [], [node.params]), result: undefined });
  else if (node.written && verb?.derives && (verb.rank ?? 0) >= 0) scope.result = { id: step.id, verb };
  else if (node.written && node.verb === "data.merge_lists" && items) scope.items = { ...items, path: step.id };
  return [...before, step];
}
