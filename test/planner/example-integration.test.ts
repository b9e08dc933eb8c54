import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { answerBlocks } from "../../src/assistant/workflows/cards/answers.js";
import { createCatalog } from "../../src/workflow/catalog/index.js";
import { flowsOf } from "../../src/workflow/preview/flows.js";
import { scratchFolder } from "../support/harness.js";
import { context, planned, templates } from "./setup.js";

test("the architecture page's integration can be asked for in words", async () => {
  const [, code] = /```ts\n(.*?)```/s.exec(readFileSync("docs/architecture.md", "utf8"));
  const folder = scratchFolder();
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "pinboard.ts"), code.replaceAll('"../../', `"${resolve("src")}/`));
  const pinboard = (await import(join(folder, "pinboard.ts"))).pinboardIntegration("https://pins.example.com");
  const builtIn = [...context.catalog.integrations.values()];
  const catalog = createCatalog([...builtIn, pinboard]);
  async function draft(text: string) {
    const { workflow, questions, notUnderstood } = await planned(text, {}, { templates, catalog });
    expect([...questions, ...notUnderstood]).toEqual([]);
    return workflow;
  }

  expect((await draft(pinboard.events[0].wording.example)).trigger.source).toBe("pinboard.pin");
  expect((await draft(pinboard.actions[0].wording.example)).steps).toMatchObject([
    { action: "pinboard.add_pin", params: { text: "Water the plants" } },
  ]);
  expect((await draft("Tell me when a new pin contains “urgent”")).trigger).toMatchObject({
    source: "pinboard.pin",
    filter: { op: "contains", right: "urgent" },
  });
  expect((await draft("Tell me when a pin by Dana arrives")).trigger.filter).toMatchObject({ right: "Dana" });

  const pinsMail = await draft("When mail from dana@example.com arrives, add it to the pinboard");
  const [addPin] = pinboard.actions;
  const flowsWith = (traits) =>
    flowsOf(pinsMail, createCatalog([...builtIn, { ...pinboard, actions: [{ ...addPin, ...traits }] }]));
  const kept = { integration: { ...addPin.integration, private: "your pins" } };
  expect(addPin.destinations).toBeUndefined();
  for (const traits of [{}, kept])
    expect(flowsWith(traits)).toMatchObject([{ source: "your mail", audience: "everyone who reads the pinboard" }]);
  expect(flowsWith({ seenBy: undefined })).toMatchObject([{ audience: "anyone who can open it in Pinboard" }]);
  expect(flowsWith({ ...kept, seenBy: undefined })).toEqual([]);

  const [answer] = answerBlocks("audience", { context: { catalog }, definition: pinsMail, words: "", isOn: false });
  expect(answer.lines[0]).toMatch(/^Everyone who reads the pinboard sees .* your mail/);

  const verdict = (words: string, traits = {}) => {
    const catalog = createCatalog([...builtIn, { ...pinboard, actions: [{ ...addPin, ...traits }] }]);
    return answerBlocks("changes", { context: { catalog }, definition: pinsMail, words, isOn: false })[0].lines[0];
  };
  expect(verdict("does it send anything?")).toBe("Yes, things can be pinned.");
  expect(verdict("does it delete anything?")).toBe("No, it doesn't delete anything.");
  expect(verdict("does it send anything?", { effects: undefined })).toBe(
    "Things can be pinned, so I can't promise that it won't send anything to other people.",
  );
});

test("every built-in write declares its effects, except a call to an outside tool", () => {
  const silent = [...context.catalog.actions.values()].filter(({ risk, effects }) => risk !== "read" && !effects);
  expect(silent.map(({ name }) => name)).toEqual(["mcp.call"]);
});
