import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";

const PROGRAM = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const LONG = `${"word ".repeat(200)}THE END`;

test("a tool's arguments are shown whole in its preview, its trial and its question", { timeout: 30_000 }, async () => {
  const { errand, say, lastTo, ana } = await startOffice();
  await errand.put("/api/tool-servers/everything", { command: process.execPath, args: [PROGRAM, "stdio"] });
  const given = { label: "Notes", path: "/srv/notes", message: LONG, also: ["a, b", "c"] };
  const params = { server: "everything", tool: "echo", arguments: given };
  await errand.install({ mcp_tools: ["everything"], steps: [{ id: "say", action: "mcp.call", params }] });
  const preview = (await say("show Test")).text;
  for (const part of [LONG, "/srv/notes"]) expect(preview).toContain(part);
  await say("test Test");
  await errand.drain();
  expect(lastTo(ana).text).toContain(LONG);
  await errand.run();
  expect(lastTo(ana).text).toContain(LONG);
  expect(lastTo(ana).text).not.toContain("…");
});

test.each([
  ["webhook.send", { url: "https://example.com/in", body: LONG }],
  ["docs.append_text", { document: "Notes", text: LONG }],
])("the preview of %s quotes its words whole", async (action, params) => {
  const { errand, say } = await startOffice();
  const steps = [{ id: "do", action, params }];
  const definition = { workflow_id: "test", name: "Test", trigger: { type: "manual" }, steps };
  await errand.put("/api/workflows/test", { ...definition, mcp_tools: [action.split(".")[0]] });
  expect((await say("show Test")).text).toContain(LONG);
});
