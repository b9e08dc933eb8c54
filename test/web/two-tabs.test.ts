import { expect, test } from "vitest";
import { mergeEdits } from "../../src/workflow/editing/merge.js";
import { insertStep, moveStep, removeStep, replaceStep } from "../../src/workflow/editing/tree.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import type { Step } from "../../src/workflow/format/steps.js";
import { startErrand } from "../support/harness.js";
import { ref } from "../support/steps.js";
import { signedIn } from "./console/visitor.js";

const note = (id: string, params: object = { word: id }) => ({ id, action: "data.set", params }) as Step;
const branch = { id: "branch", if: { left: 1, op: "eq", right: 1 }, then: [note("inner")] };
const BASE = { name: "Base", steps: [note("a"), note("b"), note("c"), branch] } as unknown as Definition;

type Edit = (definition: Definition) => Definition;
const set = (id: string, params: object) => (from: Definition) => replaceStep(from, id, note(id, params));
const add = (id: string, place: string) => (from: Definition) => insertStep(from, place, note(id));
const move = (id: string, place: string) => (from: Definition) => moveStep(from, id, place);
const remove = (id: string) => (from: Definition) => removeStep(from, id);
const rename = (name: string) => (from: Definition) => ({ ...from, name });

test.each<[string, Edit, Edit]>([
  ["two steps", set("a", { word: 1 }), set("inner", { word: 2 })],
  ["a name and a step", rename("New"), set("b", { word: 1 })],
  ["a step that the other moved into a branch", set("a", { word: 1 }), move("a", "else:branch")],
  ["a move and a new step", move("c", "start"), add("new", "after:a")],
  ["two new steps", add("one", "after:b"), add("two", "after:b")],
  ["two removals", remove("a"), remove("b")],
  ["the same change twice", rename("New"), rename("New")],
])("edits to %s are both kept", (_name, mine, theirs) => {
  expect(mergeEdits(BASE, mine(BASE), theirs(BASE))).toEqual({ definition: theirs(mine(BASE)), clashes: [] });
});

test.each<[string, Edit, Edit]>([
  ["the name", rename("One"), rename("Two")],
  ["the step “a”", set("a", { word: 1 }), set("a", { word: 2 })],
  ["the step “a”", set("a", { word: ref("b.word") }), set("a", { word: { $template: "x" } })],
  ["the step “inner”", set("inner", { word: 1 }), remove("branch")],
  ["the order of the steps", add("new", "then:branch"), remove("branch")],
  ["the order of the steps", move("a", "then:branch"), move("a", "else:branch")],
  ["the order of the steps", move("a", "then:branch"), remove("a")],
  ["the order of the steps", move("c", "start"), move("b", "start")],
])("edits clash over %s, whichever came first", (what, one, other) => {
  expect(mergeEdits(BASE, one(BASE), other(BASE)).clashes).toEqual([what]);
  expect(mergeEdits(BASE, other(BASE), one(BASE)).clashes).toEqual([what]);
});

async function tabs() {
  const errand = await startErrand();
  await errand.install({ name: "Équipe du matin", steps: [note("a", { word: "a", more: "a" }), note("b")] });
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0] ?? "";
  const newest = async () => (await errand.get("/api/workflows/test/versions")).items[0];
  const edit = (part: string, typed = {}) => browser.submit(`${path}/${part}`, { _back: path, base: "1", ...typed });
  return { errand, browser, newest, edit };
}

test("tabs opened on one version all save, and saving over a clash keeps the other changes", async () => {
  const { edit, newest } = await tabs();
  await edit("steps/a", { "params.word": "first" });
  await edit("steps/a", { "params.more": "second" });
  await edit("name", { name: "Mine" });
  await edit("name", { name: "Mine" });
  expect(await edit("name", { name: "Other" })).toMatch(/Both edits change the name.*value="Other"/s);
  expect(await edit("steps/a", { "params.word": "late" })).toContain("Both edits change the step “a”");
  expect((await newest()).version).toBe(4);
  await edit("steps/a", { "params.word": "late", over: "4" });
  const steps = [note("a", { word: "late", more: "second" }), note("b")];
  expect((await newest()).definition).toMatchObject({ name: "Mine", steps });
});

test("an edit that reads a step which another tab removed is refused", async () => {
  const { edit, newest } = await tabs();
  await edit("steps/a/remove");
  expect(await edit("steps/b", { "params.word": "{{a.word}}" })).toContain("changed to version 2");
  expect((await newest()).version).toBe(2);
});

test("the Library's search ignores case and accents, and pages", async () => {
  const { errand, browser } = await tabs();
  for (const q of ["Équipe", "equipe", "ÉQUIPE", "E\u0301quipe", "mâtin"])
    expect(await browser.read(`/console/workflows?q=${q}`), q).toContain("Équipe du matin");
  expect(await browser.read("/console/workflows?q=%25")).toContain("No workflow matches");
  await errand.install({ workflow_id: "third", name: "Mail from Łukasz", steps: [note("a")] });
  expect(await browser.read("/console/workflows?q=lukasz")).toContain("Mail from Łukasz");
  await errand.install({ workflow_id: "second", name: "Equipe du soir", steps: [note("a")] });
  const first = await errand.get("/api/workflows?q=équipe&limit=1");
  const second = await errand.get(`/api/workflows?q=équipe&limit=1&cursor=${first.next_cursor}`);
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(["Équipe du matin", "Equipe du soir"]);
});
