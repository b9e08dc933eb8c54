/** Details are picked from an item's files too, and a summary is of them when the chore asks for such files. */

import type { JsonObject } from "../../common/json.js";
import { allOf, fieldTestsIn, type Node, partsOf, type Test } from "../tree.js";
import { type Items, type Scope, under } from "./scope.js";

type Seen = Pick<Scope, "items" | "tests" | "result">;

/** "A PDF invoice" can be told from its mail, even if it is a scan. What a PDF says can not. */
const ABOUT_CONTENT = /\bpdfs?\b.*\b(say|mention|show|state|contain|include|list|look|about)(s|ing)?\b/i;

function asksForFiles({ items, tests = [] }: Seen): boolean {
  const wanted = items?.kind.files?.test;
  return tests.some(({ field, value }) => field === wanted?.field && value === wanted.value);
}

/** A field that the item only guesses at is looked for in its files too, once the chore speaks of those. */
function testsFiles(test: Test | undefined, scope: Seen): boolean {
  const { files, fields = {} } = scope.items?.kind ?? {};
  return fieldTestsIn(test).some(
    ({ field }) => files?.fields.includes(field) && (!fields[field]?.isGuess || asksForFiles(scope)),
  );
}

export function wantsFiles(node: Node | undefined, scope: Seen): boolean {
  const { items, result } = scope;
  if (!items?.kind.files || items.readBy) return false;
  if (node?.kind === "where") return testsFiles(node.test, scope);
  if (node?.kind === "judge")
    return node.categories.some(
      ({ test, description = "" }) => testsFiles(test, scope) || (!node.written && ABOUT_CONTENT.test(description)),
    );
  if (node?.kind !== "derive") return false;
  return (
    node.verb === "ai.extract" || (asksForFiles(scope) && !result && ["ai.summarize", "ai.prompt"].includes(node.verb))
  );
}

/** The tests that need no files come first, so that no other item's files are read. */
export function filesLast<Given extends Node>(node: Given, scope: Seen): Given {
  if (node.kind !== "where" || node.otherwise.length > 0 || !wantsFiles(node, scope)) return node;
  const parts = partsOf(node.test);
  const plain = allOf(...parts.filter((part) => !testsFiles(part, scope)));
  const inner = allOf(...parts.filter((part) => testsFiles(part, scope))) as Test;
  return plain ? { ...node, test: plain, steps: [{ ...node, test: inner }] } : node;
}

/** A file that can't be read ends the work on its own item, and on no other. */
export function afterFiles(items: Items, scope: Scope, rest: (scope: Scope) => JsonObject[]): JsonObject[] {
  const id = scope.newId("content");
  const params = { thread_id: { $ref: under(items.path, "id") }, revision: { $ref: under(items.path, "revision") } };
  return [
    { id, action: items.kind.files?.action ?? "", params },
    {
      id: scope.newId("readable"),
      if: { left: { $ref: `${id}.readable` }, op: "eq", right: true },
      then: rest({ ...scope, items: { ...items, readBy: id } }),
    },
  ];
}
