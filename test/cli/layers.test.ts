import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./screen.js";

function check(files: Record<string, string>) {
  const root = scratchFolder();
  const compilerOptions = { module: "NodeNext", types: [], noLib: true };
  writeFileSync(join(root, "tsconfig.json"), JSON.stringify({ compilerOptions, exclude: ["src/engine/hidden.ts"] }));
  for (const [name, code] of Object.entries(files)) {
    mkdirSync(dirname(join(root, "src", name)), { recursive: true });
    writeFileSync(join(root, "src", name), code);
  }
  return spawnSync(process.execPath, ["scripts/check-layers.mjs", root], { encoding: "utf8" });
}

const ALLOWED = {
  "config.ts": 'import "./engine/run.js"; export const port = process.env.PORT;',
  "engine/run.ts": 'import "../mail/query.js"; export type Run = 1;',
  "mail/query.ts": 'import "../store/users.js";',
  "store/users.ts": "export type User = 1;",
  "surfaces/http/routes.ts": "export {};",
  "surfaces/web/page.ts": 'import "../http/routes.js";',
};

test("the layer check passes what is allowed, and counts what it saw", () => {
  expect(check(ALLOWED)).toMatchObject({ status: 0, stdout: "Layers hold: 6 modules, 4 imports, no cycles.\n" });
});

test("the layer check names each kind of breach, in types as in code", () => {
  const { status, stderr } = check({
    ...ALLOWED,
    "calendar/event.ts": 'export type Event = import("../engine/run.js").Run;',
    "engine/hidden.ts": "export {};",
    "engine/lost.ts": 'import { gone } from "./gone.js";',
    "helpers/misc.ts": "export {};",
    "net/client.ts": "export const proxy = process.env.PROXY;",
    "planner/plan.ts": 'export const load = () => import("../engine/run.js");',
    "store/a.ts": 'import type { B } from "./b.js"; export type A = B[];',
    "store/b.ts": 'export type { A } from "./a.js"; export type B = 1;',
    "surfaces/web/home.ts": "export const home = (context) => context.store.read(cards);",
    "surfaces/slack/inbox.ts": "export const save = ({ store }) => keep(store);",
    "surfaces/slack/people.ts": 'import type { User } from "../../store/users.js";',
    "surfaces/slack/surface.ts": 'import "../http/routes.js";',
    "workflow/item.ts": 'import type { User } from "../store/users.js";',
  });
  expect(status).toBe(1);
  expect(stderr.trim().split("\n").sort()).toEqual(
    [
      "The check did not see engine/hidden.ts",
      "The check saw none of the imports of engine/lost.ts",
      "There is a cycle: store/a.ts -> store/b.ts -> store/a.ts",
      "calendar/event.ts imports engine/run.ts",
      "helpers/misc.ts is in no row",
      "net/client.ts reads process.env",
      "planner/plan.ts imports engine/run.ts",
      "surfaces/slack/inbox.ts uses the store",
      "surfaces/slack/people.ts imports store/users.ts",
      "surfaces/slack/surface.ts imports surfaces/http/routes.ts",
      "surfaces/web/home.ts uses the store",
      "workflow/item.ts imports store/users.ts",
    ].map((words) => expect.stringContaining(words)),
  );
});

test("the layer check lets talk read, but write only through an operation", () => {
  const { status, stderr } = check({
    "store/rules.ts": [
      "export function findRule(tx) {\n  return tx.db.select(); // unlike deleteRule\n}",
      "export const deleteRule = prepared((tx) =>\n  tx.db\n    .delete(rules));",
    ].join("\n"),
    "assistant/rules/rules.ts": [
      'import { deleteRule as drop, findRule } from "../../store/rules.js";',
      "function tidy(tx) {\n  return drop(tx);\n}",
      "export const forget = (tx) => tidy(tx);",
      "export const describe = (tx) => findRule(tx);",
      "export const removeRule = operation({ run: forget });",
    ].join("\n"),
    "assistant/conversation/turn.ts": "export type Turn = 1;",
    "assistant/rules/talk/good.ts": 'import { describe, removeRule } from "../rules.js";',
    "assistant/rules/talk/direct.ts": 'import { deleteRule, findRule } from "../../../store/rules.js";',
    "assistant/rules/talk/raw.ts": "export const wipe = (tx) => tx.db.delete(rules);",
    "assistant/rules/typed.ts":
      'import type { Turn } from "../conversation/turn.js";\nimport { forget } from "./rules.js";',
  });
  expect(status).toBe(1);
  expect(stderr.trim().split("\n").sort()).toEqual(
    [
      "talk/direct.ts changes stored data with deleteRule",
      "talk/raw.ts changes stored data with SQL",
      "typed.ts changes stored data with forget",
    ].map((words) => expect.stringContaining(words)),
  );
});
