import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { compile } from "../../src/planner/compile/index.js";
import { lift } from "../../src/planner/compile/lift.js";
import { revise } from "../../src/planner/edit/index.js";
import { loadTemplates } from "../../src/planner/index.js";
import { lexiconOf } from "../../src/planner/lexicon.js";
import { type Definition, definitionSchema } from "../../src/workflow/format/definition.js";
import { describeChange, diffDefinitions } from "../../src/workflow/preview/diff.js";
import { START, scratchFolder, startErrand } from "../support/harness.js";

const templates = loadTemplates();
const request = { now: START, timezone: "UTC" };

function filesIn(folder: string, ending: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

function handWritten(): Definition[] {
  const blocks = filesIn("docs", ".md").flatMap((page) => [...page.matchAll(/```yaml\n(.*?)```/gs)]);
  const examples = [...filesIn("fixtures/workflows", ".json"), ...blocks.map(([, text = ""]) => text)];
  return examples.flatMap((text) => definitionSchema.safeParse(parse(text)).data ?? []);
}

function released(): Definition[] {
  const file = join(scratchFolder(), "errand.db");
  copyFileSync("fixtures/database/0.1.0.db", file);
  const database = new Database(file);
  const rows = database.prepare("select definition from versions").pluck().all() as string[];
  database.close();
  return rows.map((row) => definitionSchema.parse(JSON.parse(row)));
}

test.each([
  ["written by hand", handWritten],
  ["stored by 0.1.0", released],
])("a workflow %s compiles back to itself, and an edit changes only what it says", async (_source, load) => {
  const { catalog } = (await startErrand()).app;
  const definitions = load();
  expect(definitions.length).toBeGreaterThan(1);
  for (const definition of definitions) {
    const { name, trigger } = definition;
    const edit = async (text: string): Promise<Definition> =>
      (await revise(definition, { ...request, text }, { catalog, templates })).definition;
    expect.soft(compile(lift(definition), lexiconOf(catalog, templates)), name).toEqual(definition);
    expect.soft(await edit("call it Other"), name).toEqual({ ...definition, name: "Other" });
    if (trigger.type !== "cron") continue;
    const schedule = expect.stringMatching(/^45 6 /);
    expect
      .soft(await edit("make it every day at 6:45am"), name)
      .toEqual({ ...definition, trigger: { ...trigger, schedule } });
  }
});

test("workflows written by hand take new conditions, steps and recipients", async () => {
  const { catalog } = (await startErrand()).app;
  const [triage, hook] = ["triage", "hook5"].map((name) =>
    definitionSchema.parse(JSON.parse(readFileSync(`fixtures/workflows/${name}.json`, "utf8"))),
  ) as [Definition, Definition];
  const cases = [
    [triage, "also star mail from lee@example.com", /Added.*lee@example.com.*star/],
    [triage, "stop archiving newsletters", /Newsletters: leave it alone. Before/],
    [triage, "report in #ops instead", /Reports: In #ops/],
    [hook, "only when the amount is over 500", /^When.*amount.*500/],
    [hook, "also post it in #ops", /Added.*#ops/],
  ] as const;
  for (const [before, text, expected] of cases) {
    const { definition, notUnderstood, questions } = await revise(before, { ...request, text }, { catalog, templates });
    expect.soft([...notUnderstood, ...questions], text).toEqual([]);
    expect.soft(diffDefinitions(before, definition, catalog).map(describeChange).join("\n"), text).toMatch(expected);
  }
});
