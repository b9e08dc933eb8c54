import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readDocument } from "../../src/workflow/format/document.js";
import { workspaceJsonSchema } from "../../src/workflow/workspace-file/json-schema.js";
import { readWorkspace } from "../../src/workflow/workspace-file/read.js";
import type { Contents } from "../../src/workflow/workspace-file/schema.js";
import { writeWorkspace } from "../../src/workflow/workspace-file/write.js";
import { unpack } from "../../src/workflow/workspace-file/zip.js";
import { note, workflow } from "./support.js";

const contents = {
  workflows: [workflow("a"), workflow("b", { completion: { channel: "#ops" } })],
  skills: { tone: { instructions: "---\nBe brief.\n---\nÉcris." } },
  agents: { writer: { instructions: "Write.\n---\nMore.", skills: ["tone"] } },
  rules: [
    { preference_key: "a", field: "sender", value: "a@example.com", option: null, noun: "mail", explicit: false },
  ],
} as Contents;
const yaml = Buffer.from(writeWorkspace(contents, "yaml")).toString();
const zip = writeWorkspace(contents, "zip");
const read = (file: string | Uint8Array) => readWorkspace(Buffer.from(file as string)).contents;

test.each([
  ["YAML", Buffer.from(yaml.trimEnd())],
  ["YAML with CRLF", Buffer.from(yaml.trimEnd().replaceAll("\n", "\r\n"))],
  ["JSON", Buffer.from(JSON.stringify(contents, null, 1))],
  ["zip", zip],
])("%s cut at any byte is refused", (_form, bytes) => {
  expect(read(bytes)).toEqual(contents);
  for (let end = 0; end < bytes.length; end++) {
    expect(() => read(bytes.subarray(0, end)), `cut at ${end}`).toThrow(expect.objectContaining({ code: "invalid" }));
  }
});

test("any text and any key come back as they were written", () => {
  const pieces = [
    "\n",
    " ",
    "\t",
    "\r",
    "#",
    ": ",
    "- ",
    "---",
    "...",
    "<<",
    "no",
    "0o7",
    '"',
    "'",
    "\\",
    "é",
    "\u0085",
    "\u2028",
    "\uFEFF",
    "~",
    "a",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (key, value) => {
      const workflows = [workflow("a", { steps: [{ id: "a", params: { [key]: value, list: [value] } }] })];
      expect(read(writeWorkspace({ workflows } as Contents, "yaml")).workflows).toEqual(workflows);
    }),
    { numRuns: 500, seed: 7 },
  );
});

test("the order of entries and fields does not reach the bytes", () => {
  const workflows = contents.workflows?.map((each) => Object.fromEntries(Object.entries(each).reverse())).reverse();
  expect(writeWorkspace({ ...contents, workflows } as Contents, "zip")).toEqual(zip);
});

test("a byte-order mark, comments and any line ending give the clean result", () => {
  expect(read(`\uFEFF# Mine\n${yaml.replaceAll("status: active", "status: active # on")}`)).toEqual(contents);
  expect(readDocument("a: 1\rb: 2\r").value).toEqual({ a: 1, b: 2 });
});

test("anchors and merge keys are written out", () => {
  const text = `x-base: &base ${JSON.stringify(workflow("a"))}\nworkflows:\n  - *base\n  - <<: *base\n    workflow_id: b\n`;
  expect(read(text).workflows).toEqual([workflow("a"), workflow("a", { workflow_id: "b" })]);
});

test("a zip as Finder or Explorer makes it gives the clean result", () => {
  const chunks: Uint8Array[] = [];
  const streamed = new Zip((_error, chunk) => chunks.push(chunk));
  const files = [...unpack(zip)].flatMap(([name, bytes]) => [
    [`My team/${name}`, `\uFEFF${bytes.toString().replaceAll("\n", "\r\n")}`],
    [`__MACOSX/My team/._${name}`, "\0\u0005"],
  ]);
  for (const [name = "", text = ""] of [["My team/"], ["My team/.DS_Store", "\0"], ...files]) {
    const entry = new ZipDeflate(name);
    streamed.add(entry);
    entry.push(Buffer.from(text), true);
  }
  streamed.end();
  expect(read(Buffer.concat(chunks))).toEqual(contents);
});

const aliasBomb = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n");

test.each([
  [
    yaml.replace('"#ops"', "#ops"),
    /Line \d+, column \d+: workflows\[1\].completion.channel: YAML reads “#ops” as a comment/,
  ],
  ["", /empty/],
  [`\`\`\`yaml\n${yaml}\`\`\`\n`, /Take out the ``` lines/],
  [yaml.replace("exported: ", "exported:\u00A0"), /Line 2.*no-break space/],
  ["skills:\n\u00A0\u00A0tone: {}\n", /Line 2.*no-break space/],
  ["workflows:\n", /Write \[\] for none/],
  ["end: true\nskills: {}\n", /Move this to the end/],
  ["workflow: []\n", /no field called “workflow”/],
  [JSON.stringify(workflow("a")), /one workflow/],
  ["skills:\n  Tone: {instructions: a}\n  tone: {instructions: b}\n", /Line 3, column 3.*another skill/],
  [Buffer.from("\uFEFFskills: {}", "utf16le"), /Save it as UTF-8/],
  [`x-0: &a0 [a]\n${aliasBomb}`, /aliases written out/],
  [zipSync({ "workspace.yaml": Buffer.from(yaml), "skill/a.md": Buffer.from("A") }), /skill\/a.md” does not belong/],
  [
    zipSync({ "workspace.yaml": Buffer.from(yaml), "agents/a.md": Buffer.from("---\nskils: []\n---\nA") }),
    /agents\/a.md, line 2/,
  ],
])("a faulty file is refused with its cause (%#)", (file, cause) => {
  expect(() => read(file)).toThrow(cause);
});

test("a file of millions of tiny values is refused before it is parsed", () => {
  expect(() => read(`x-a: [${"1,".repeat(4_000_000)}]`)).toThrow(/200,000 fields/);
});

test("a zip bomb is refused, even when it lies about its size", () => {
  const bomb = Buffer.from(zipSync({ "workspace.yaml": new Uint8Array(11_000_000) }, { level: 1 }));
  expect(() => read(bomb)).toThrow(/10 MB/);
  bomb.writeUInt32LE(10, 22);
  bomb.writeUInt32LE(10, bomb.lastIndexOf("PK\u0001\u0002") + 24);
  expect(() => read(bomb)).toThrow(/10 MB/);
});

test("the published schema is current, and checks steps", () => {
  const schema = JSON.parse(readFileSync("docs/workspace.schema.json", "utf8"));
  expect(schema).toEqual(workspaceJsonSchema());
  const accepts = new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
  const branching = (then: object[]) => ({
    workflows: [workflow("a", { steps: [{ id: "b", if: { all: [{ left: 1, op: "empty" }] }, then }] })],
  });
  expect([parse(yaml), branching(note()), branching([{ id: "c", acton: "x" }])].map((file) => accepts(file))).toEqual([
    true,
    true,
    false,
  ]);
});
