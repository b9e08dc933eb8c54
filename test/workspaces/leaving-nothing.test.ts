import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { toolServersIn } from "../../src/integrations/mcp/index.js";
import { noticeOf } from "../../src/store/messages/outbox.js";
import { MCP_PROGRAM } from "../fakes/mcp-program.js";
import type { Errand } from "../support/harness.js";
import { ref } from "../support/steps.js";
import { HOOKED, OPS, startTeam } from "./team.js";

/** Every stored message and conversation, opened. */
const stored = (errand: Errand) =>
  errand.app.store.tx(async ({ db, tables, vault }) => {
    const notices = (await db.select().from(tables.outbox)).map((message) => noticeOf(vault, message));
    const states = (await db.select().from(tables.conversations)).map(({ state }) =>
      typeof state.sealed === "string" ? vault.open(state.sealed) : state,
    );
    return JSON.stringify([notices, states]);
  });

test("a deleted workflow's content goes from other people's messages and conversations too", async () => {
  const { errand, ben, cleo, dev, say, command, post } = await startTeam();
  const params = { people: "@Dev", question: "How are the quinces?", about: ref("trigger.payload.text") };
  const { webhook } = await ben.install({ ...HOOKED, steps: [{ id: "ask", action: "slack.ask_people", params }] });
  await post(webhook, { text: "the medlars" });
  await errand.drain();
  expect((await say("mostly damsons", dev.user)).labels).toContain("Send it");
  await command("workspace use ops team", cleo.user);
  expect((await say("show Alerts", cleo.user)).text).toContain("quinces");
  expect((await say("runs", cleo.user)).text).toContain("Alerts");
  const help = (await say("help", cleo.user)).text.slice(0, 12);
  expect(await stored(errand)).toContain("damsons");

  await ben.ok("DELETE", `/api/workflows/alerts${OPS}`);
  await errand.drain();
  const left = await stored(errand);
  expect(left.match(/quinces|medlars|damsons|Recent runs/g)).toBeNull();
  expect(left).toContain(help);
});

test("what a tool server's program kept for a person goes once they have left", async () => {
  const { errand, ben, cleo, deactivate } = await startTeam();
  await errand.put("/api/tool-servers/own", MCP_PROGRAM);
  const steps = [{ id: "call", action: "mcp.call", auto: true, params: { server: "own", tool: "about" } }];
  const homes: string[] = [];
  for (const { install, ok } of [ben, cleo]) {
    await install({ ...HOOKED, trigger: { type: "manual" }, steps }, "");
    const { run_id } = await ok("POST", "/api/workflows/alerts/run", { confirm: true });
    await errand.drain();
    homes.push((await ok("GET", `/api/runs/${run_id}`)).steps[0].output.structured.home);
  }
  await deactivate(cleo.user);
  await toolServersIn(errand.app.catalog).clearAfterLeavers();
  expect(homes.map((home) => existsSync(home))).toEqual([true, false]);
});

test("the items that Errand was asked to explain go with their workflow", async () => {
  const { errand, ben, say, post } = await startTeam();
  const sort = { id: "sort", action: "llm_classify", input_from: "trigger.payload.rows", categories: ["a"] };
  const steps = [sort, { id: "ask", action: "interrupt", options: ["skip"] }];
  const { webhook } = await ben.install({ ...HOOKED, steps }, "");
  await post(webhook, { rows: [{ id: 1, title: "Quinces", sender: "pat@example.org" }] });
  await errand.drain();
  const [gate] = (await ben.ok("GET", "/api/gates?status=pending")).items;
  await ben.ok("POST", `/api/gates/${gate.id}/decision`, { option: "skip" });
  await errand.drain();
  expect((await say("why did you skip the one from pat@example.org?", ben.user)).text).toContain("Quinces");
  await ben.ok("DELETE", "/api/workflows/alerts");
  await errand.drain();
  expect(await stored(errand)).not.toContain("Quinces");
});
