import { expect, test } from "vitest";
import { offersFor } from "../../src/workflow/editing/palette.js";
import { type Errand, startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signedIn } from "./console/visitor.js";

const NOTE = { id: "note", action: "data.set", params: { word: "hi" } };

async function editor(fields: object = {}, started?: Errand) {
  const errand = started ?? (await startErrand());
  await errand.install({ steps: [NOTE], ...fields });
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0] ?? "";
  const newest = async () => (await errand.get("/api/workflows/test/versions")).items[0];
  const edit = async (part: string, typed: Record<string, string> = {}) =>
    browser.submit(`${path}/${part}`, { _back: path, base: String((await newest()).version), ...typed });
  return { errand, browser, path, newest, edit };
}

function pressOf(page: string, label: string) {
  const form = page.split("<form").findLast((part) => part.includes(`>${label}</button>`)) ?? "";
  return /name="press" value="([^"]+)"/.exec(form)?.[1]?.replaceAll("&quot;", '"') ?? "";
}

test("steps are added, moved and removed inside branches and loops, and what is live stays", async () => {
  const { errand, edit, newest } = await editor();
  await edit("add?kind=condition&place=after:note", { "if.left": "", "pick.if.left": "note.word", "if.right": "hi" });
  await edit("add?kind=loop&place=else:branch", { for_each: "{{trigger.payload.rows}}" });
  await edit("add?kind=data.set&place=steps:loop", {
    _held: '{"id":"set","action":"data.set","params":{"line":""}}',
    "params.line": "Row {{item.name}}",
  });
  await edit("add?kind=wait&place=start", { wait: "2h" });
  await edit("steps/wait/move", { to: "then:branch" });
  await edit("steps/current/remove");
  const set = { id: "set", action: "data.set", params: { line: { $template: "Row {{item.name}}" } } };
  const { version, definition } = await newest();
  expect(definition.steps).toEqual([
    NOTE,
    {
      id: "branch",
      if: { left: { $ref: "note.word" }, op: "eq", right: "hi" },
      then: [{ id: "wait", wait: "2h" }],
      else: [{ id: "loop", for_each: "trigger.payload.rows", steps: [set] }],
    },
  ]);
  expect(await edit("steps/note/remove")).toMatch(/Step branch: .*reads a step that does not exist/);
  expect(await edit("steps/set/remove")).toContain("A loop needs at least one step");
  expect(await edit("steps/branch/move", { to: "steps:loop" })).toContain("move inside itself");
  expect(await errand.get("/api/workflows/test")).toMatchObject({ version, active_version: 1, status: "active" });
});

test("every step in the catalog and every trigger has a form", async () => {
  const { errand, browser, path } = await editor({}, (await startOffice()).errand);
  const { catalog } = errand.app.context;
  const pages = [
    ...offersFor(catalog, "").map(({ name }) => `add?kind=${name}&place=after:note`),
    ...["manual", "schedule", "webhook", ...catalog.events.keys()].map((kind) => `trigger?kind=${kind}`),
  ];
  for (const part of pages) expect(await browser.read(`${path}/${part}`), part).toContain("Save draft");
  const found = await browser.read(`${path}/catalog?q=GMAIL+archive`);
  expect(found).toContain("kind=gmail.archive");
  expect(found).not.toContain("kind=slack.post_message");
});

test("a refused step keeps what was typed, and a missing input shows beside its step", async () => {
  const { edit, newest } = await editor({ mcp_tools: ["web"] });
  const add = "add?kind=slack.post_message&place=after:note";
  const refused = await edit(add, { "params.channel": "#ops", "params.text": "<b>{{nope.word}}" });
  expect(refused).toMatch(/&lt;b&gt;\{\{nope.word\}\}<\/textarea>.*field-error">[^<]*does not exist/s);
  expect(await edit(add, { "params.text": "Hi" })).toMatch(/id="step-post_message".*field-error">Still missing/s);
  expect((await newest()).definition.mcp_tools).toEqual(["web", "slack"]);
});

test("a save over a newer draft is refused until it is asked for, and a version can be restored", async () => {
  const { browser, path, edit, newest } = await editor();
  await edit("steps/note", { "params.word": "first" });
  const stale = { base: "1", "params.word": "second" };
  expect(await edit("steps/note", stale)).toMatch(/changed to version 2.*value="second".*Save over version 2/s);
  expect((await newest()).definition.steps[0].params).toEqual({ word: "first" });
  await edit("steps/note", { ...stale, over: "2" });
  expect(await browser.read(`${path}/versions`)).toMatch(/second\. Before: first/);
  expect(await edit("restore", { version: "1", base: "2" })).toContain("changed to version 3");
  await edit("restore", { version: "1" });
  expect(await newest()).toMatchObject({ version: 4, state: "draft", definition: { steps: [NOTE] } });
});

test("YAML errors have a line and column", async () => {
  const { edit, newest } = await editor();
  const yaml = "workflow_id: test\nname: Mine\ntrigger: {type: manual}\nsteps:\n  - id: a\n    action: data.sett\n";
  expect(await edit("yaml", { yaml })).toMatch(/Line 6, column 5: There is no action.*name: Mine/s);
  const valid = yaml.replace("sett", "set");
  expect(await edit("yaml", { yaml: valid.replace("test", "other") })).toContain("Line 1, column 1: This can");
  expect(await edit("yaml", { yaml: "" })).toContain("A workflow is one object");
  await edit("yaml", { yaml: valid });
  expect(await newest()).toMatchObject({ version: 2, definition: { name: "Mine" } });
});

test("a schedule is read from words, and none of them is dropped", async () => {
  const { edit, newest } = await editor();
  const schedule = (words: string, more = {}) =>
    edit("trigger?kind=schedule", { words, timezone: "Europe/Paris", ...more });
  expect(await schedule("every Friday at 4pm", { check: "yes" })).toContain("Fri 8 Jan, 4:00 PM");
  expect(await schedule("every Friday at 4pm bananas")).toContain("did not understand “bananas”");
  expect(await schedule("every Friday at 4pm", { timezone: "Mars" })).toContain("is not a time zone");
  expect((await newest()).version).toBe(1);
  expect(await schedule("every Friday at 4pm")).toContain("Every Friday at 4:00 PM (Europe/Paris)");
});

test("Turn on means the version shown, its token shows once, and a kept event can be tested", async () => {
  const { errand, browser, path, edit } = await editor();
  const old = pressOf(await edit("trigger?kind=webhook"), "Turn on version 2");
  const current = pressOf(await edit("name", { name: "Hook" }), "Turn on version 3");
  expect(await browser.submit("/console/press", { _back: path, press: old })).toContain("nothing was turned on");
  const on = await browser.submit("/console/press", { _back: path, press: current });
  const token = /(?:Bearer |<code>)([\w-]{30,})/.exec(on)?.[1] ?? "none";
  expect(await browser.read(path)).not.toContain(token);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const url = `${errand.url}/hooks/${path.split("/").at(-1)}`;
  expect((await fetch(url, { method: "POST", headers, body: '{"city":"Oslo"}' })).ok).toBe(true);
  await errand.drain();
  expect(await browser.read(`${path}/steps/note`)).toContain("trigger.payload.city");
  const sample = /name="sample" value="([^"]+)"/.exec(await browser.read(`${path}/test`))?.[1] ?? "";
  expect(await edit("test", { sample })).toMatch(/Dry run, nothing changed.*Oslo/s);
  expect(await edit("test", { _back: `${path}/test`, version: "3", payload: "{oops" })).toMatch(/alert.*JSON.*\{oops/s);
});

test("an outside write asks unless the form says auto, and an event source has its own form", async () => {
  const { edit, newest } = await editor({}, (await startOffice()).errand);
  const ticket = { "params.title": "Hello" };
  expect(await edit("add?kind=linear.create_issue&place=start", ticket)).toContain("I ask first because");
  expect(await edit("steps/create_issue", { auto: "true" })).toContain(">Without asking<");
  await edit("trigger?kind=slack.message", { "params.channel": "#ops" });
  expect((await newest()).definition.trigger).toEqual({
    type: "event",
    source: "slack.message",
    params: { channel: "#ops" },
  });
});

test("a workflow's own options are saved, and a mistake shows beside its field", async () => {
  const { edit, newest } = await editor();
  expect(await edit("options")).toContain("Nothing changed.");
  const typed = { "completion.notify": "console", confidence_threshold: ".80", "limits.operations": "2,000" };
  const refused = await edit("options", { ...typed, "limits.retain_days": "forever", "memory.preference_key": "a #1" });
  expect(refused).toMatch(/value="a #1".*value="forever".*field-error">Write a whole number from 1 to 365/s);
  await edit("options", typed);
  expect((await newest()).definition).toMatchObject({
    steps: [NOTE],
    completion: { notify: "console" },
    confidence_threshold: 0.8,
    limits: { operations: 2000 },
  });
});

test("a schedule is tested with no sample, and the one that was typed before is kept", async () => {
  const { browser, path, edit, newest } = await editor();
  await edit("test", { version: "1", payload: '{"city":"Oslo"}' });
  await edit("trigger?kind=schedule", { words: "every Friday at 4pm", timezone: "UTC", missed: "skip" });
  expect((await newest()).definition.trigger).toMatchObject({ missed: "skip" });
  expect(await browser.read(`${path}/test`)).not.toMatch(/Sample event|Events it received/);
  expect(await edit("test", { version: "2" })).toContain("Dry run, nothing changed");
  expect(await browser.read(`${path}/test?version=1`)).toContain("Oslo");
});

test("a new order of categories or rules is named among the changes", async () => {
  const sort = { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["bills", "ads"] };
  const rules = ["bills", "ads"].map((category) => ({ category, action: "errand.notify_owner" }));
  const { edit } = await editor({ steps: [sort, { id: "act", rules }] });
  const holding = (step: object) => ({ _held: JSON.stringify(step) });
  await edit("steps/sort", holding({ ...sort, categories: ["ads", "bills"] }));
  const page = await edit("steps/act", holding({ id: "act", rules: rules.toReversed() }));
  expect(page).toContain("Order of categories: “ads”, then “bills”. Before: “bills”, then “ads”.");
  expect(page).toContain("Order of rules: notify owner for “ads”, then notify owner for “bills”.");
});
