import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readDocument } from "../../src/workflow/format/document.js";

test("JSON gives the same value with tabs, CRLF and a byte-order mark", () => {
  const value = JSON.parse(readFileSync("fixtures/workflows/triage.json", "utf8"));
  const saved = `\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  expect(readDocument(saved)).toMatchObject({ value, errors: [], warnings: [] });
  expect(readDocument(JSON.stringify(value)).value).toEqual(value);
});

test("YAML keeps times, dates and “no” as text, and follows aliases", () => {
  const { value } = readDocument("a: &a {at: 8:30, on: 2026-03-02, say: no}\r\nb:\r\n  <<: *a\r\n  say: yes\r\n");
  const a = { at: "8:30", on: "2026-03-02", say: "no" };
  expect(value).toEqual({ a, b: { ...a, say: "yes" } });
});

test("an issue is placed at its field, or at the nearest one that exists", () => {
  const { place } = readDocument("name: x\nsteps:\n  - id: a\n  - id: b\n    params:\n      text: hi\n");
  expect(place({ path: "steps[1].params.text", message: "" })).toMatchObject({ line: 6, column: 7 });
  expect(place({ path: "steps[1].action", message: "" })).toMatchObject({ line: 4, column: 5 });
  expect(place({ path: "trigger", message: "" })).toMatchObject({ line: 1, column: 1 });
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");

test.each([
  ["a channel without quotes", "x: 1\nchannel: #ops\ny: 2", /“#ops” as a comment/, 2],
  ["the same at the end", "x: 1\r\nchannel: #ops\r\n", /“#ops” as a comment/, 2],
  ["the same in a list", "to:\n  - #ops\n", /“#ops” as a comment/, 2],
  ["the same in braces", "params: { channel: #ops }\n", /“#ops” as a comment/, 1],
  ["a repeated field", '{"a": 1,\n"a": 2}', /appears twice/, 2],
  ["a cron line without quotes", "a: 1\nschedule: */5 * * * *", /put it in quotes/, 2],
  ["a template without quotes", "text: {{trigger.payload}}", /put it in quotes/, 1],
  ["a missing comma", '{"a": "b"\n"c": 2}', /not valid JSON or YAML/, 2],
  ["two documents", "a: 1\n---\nb: 2", /second document/, 2],
  ["an alias bomb", `a0: &a0 x\n${bomb}`, /aliases written out/, 1],
  ["an alias inside itself", "&a [*a]", /aliases written out/, 1],
  ["deep nesting", `${"[".repeat(5000)}${"]".repeat(5000)}`, /nest 64 deep/, 1],
  ["deep lists", `a: 1\nb:\n  ${"- ".repeat(5000)}x`, /nest 64 deep/, 3],
  ["over 1 MiB", `a: ${"é".repeat(600_000)}`, /up to 1 MiB/, 1],
])("%s is refused with its cause", (_name, text, cause, line) => {
  const { value, errors } = readDocument(text);
  expect(value).toBeUndefined();
  expect(errors).toContainEqual(expect.objectContaining({ line, message: expect.stringMatching(cause) }));
});

test("a number that loses characters is a warning, and an amount is not", () => {
  const { warnings } = readDocument("zip: 01234\nphone: +31612345678\nid: 12345678901234567890\nprice: 0.70\nn: 0");
  expect(warnings.map(({ path }) => path)).toEqual(["zip", "phone"]);
  expect(warnings[0]?.message).toBe("“01234” is read as the number 1234. To keep it as written, put it in quotes.");
});

test("text cut short by a # is a warning, and real comments are not", () => {
  expect(readDocument("text: Post in #ops today").warnings).toMatchObject([{ path: "text", line: 1 }]);
  const commented = readDocument('a: # later\nb: #section\n  c: 5 #five\n  d: "#ops" #team\n  e: x # why\n#end');
  expect(commented).toMatchObject({ errors: [], warnings: [] });
});
