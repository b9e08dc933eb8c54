import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { OPERATORS } from "../../src/workflow/format/steps.js";
import { startErrand } from "../support/harness.js";

const page = readFileSync("docs/format.md", "utf8");

test("the format reference's examples validate", async () => {
  const errand = await startErrand();
  const examples = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text = ""]) => parse(text));
  expect(examples).not.toHaveLength(0);
  for (const example of examples) expect((await errand.post("/api/validate", example)).errors).toEqual([]);
});

test("the format reference covers every operator", () => {
  expect(OPERATORS.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
