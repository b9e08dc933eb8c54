import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { issueSignInTicket, userOfToken } from "../../src/assistant/people/credentials.js";
import type { Person } from "../../src/assistant/people/rights.js";
import { ROUTES } from "../../src/surfaces/http/routes.js";
import { API_TOKEN, type Errand, startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signedIn } from "../web/console/visitor.js";
import { HOOKED, OPS, startTeam, TRIAGE } from "../workspaces/team.js";

const TOKENS = "/console/settings/tokens";
const STRETCH = "every day at 9am remind me to stretch";

const tokenIn = (shown: unknown) => /errand_[\w-]{20,}/.exec(JSON.stringify(shown))?.[0] ?? "none";

async function connect(errand: Errand, token = API_TOKEN, query = "") {
  const client = new Client({ name: "desk", version: "1" });
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`/mcp${query}`, errand.url), { requestInit }));
  onTestFinished(() => client.close());
  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const [{ text }] = content as [{ text: string }];
    return isError ? { refused: text } : JSON.parse(text);
  }
  return { client, call, errors };
}

test("the tools are these, the manual names each, and no other operation can be called", async () => {
  const { client, call, errors } = await connect(await startErrand());
  const { tools } = await client.listTools();
  const named = (readOnly: boolean) =>
    tools
      .filter((tool) => tool.annotations?.readOnlyHint === readOnly)
      .map(({ name }) => name)
      .sort();
  expect(named(false)).toEqual(["draft_chore", "try_workflow"]);
  expect(named(true).join(" ")).toBe(
    "list_questions list_rules list_run_items list_runs list_workflows show_question show_run show_workflow",
  );
  for (const { name } of tools) expect(readFileSync("docs/mcp.md", "utf8")).toContain(`\`${name}\``);
  for (const name of ["activate_workflow", "answer_question", "state_rule", "remove_rule", "chat", "constructor"])
    await expect(call(name, { id: "a" })).rejects.toThrow("There is no tool called");
  expect(errors).toEqual([]);
});

test("an assistant drafts and tries a chore, and the person turns it on from its card", async () => {
  const { errand, slack, ana, lastTo, click, command } = await startOffice();
  const { call } = await connect(errand, tokenIn(await command("token assistant desk")));
  const asked = await call("draft_chore", { text: "remind me to stretch regularly" });
  expect(asked).toMatchObject({ drafts: [], questions: [{ field: "schedule" }] });
  expect((await call("list_workflows")).total).toBe(0);

  const { drafts } = await call("draft_chore", {
    text: "remind me to stretch regularly",
    answers: { schedule: "weekdays at 4pm" },
  });
  const id = drafts[0].workflow_id;
  expect(drafts[0].preview).toMatch(/4:00 PM|16:00/i);
  const { run_id } = await call("try_workflow", { id });
  await errand.drain();
  expect(await call("show_run", { id: run_id })).toMatchObject({ status: "success", dry_run: true });
  expect((await call("list_runs", { workflow_id: id })).total).toBe(1);
  expect(await call("show_workflow", { id })).toMatchObject({ status: "draft", timezone: "Europe/Amsterdam" });

  expect(slack.messages(ana).map(({ text }) => text)).toEqual([
    expect.stringContaining("An assistant with your API token drafted"),
    expect.stringContaining("Draft:"),
  ]);
  await click(lastTo(ana), "Turn on");
  expect((await call("show_workflow", { id })).status).toBe("active");
});

test("an assistant's token does under /api only what its tools do, and leads to no other credential", async () => {
  const errand = await startErrand();
  const browser = await signedIn(errand);
  const token = tokenIn(await browser.submit(TOKENS, { _back: TOKENS, name: "desk", for_assistant: "on" }));
  const { call } = await connect(errand, token);
  const [{ workflow_id: id }] = (await call("draft_chore", { text: STRETCH })).drafts;
  const admitted = [];
  for (const { method, path } of [...ROUTES, { method: "GET", path: "/metrics" }]) {
    const headers = { authorization: `Bearer ${token}` };
    const { body } = await errand.request(method, path.replace(/:\w+/g, id), undefined, headers);
    if (!body.error?.message.startsWith("An assistant's token can only")) admitted.push(`${method} ${path}`);
  }
  expect(admitted).toEqual([
    "GET /api/workflows",
    "GET /api/workflows/:id",
    "POST /api/workflows/:id/test",
    "GET /api/runs",
    "GET /api/runs/:id",
    "GET /api/runs/:id/items",
    "GET /api/gates",
    "GET /api/gates/:id",
    "GET /api/rules",
  ]);
  expect((await call("show_workflow", { id })).status).toBe("draft");
  await errand.post("/api/tokens", { name: "editor", for_assistant: true });
  expect((await errand.get("/api/tokens")).items).toMatchObject([{ for_assistant: true }, { for_assistant: true }]);
  const { context } = errand.app;
  const holder = (await userOfToken(context, token)) as Person;
  await expect(issueSignInTicket(context, holder)).rejects.toThrow("An assistant's token");
});

test("no words turn a draft on, answer a question, change a rule or start a run", async () => {
  const { errand, mailbox, say } = await startOffice();
  mailbox.deliver({ from: "kim@example.org", subject: "Hello", text: "Hm." });
  await errand.install(TRIAGE);
  await errand.run(undefined, "triage");
  await errand.post("/api/rules", { match: { field: "sender", value: "lee@example.org" }, option: "archive" });
  await say(STRETCH);
  const { call } = await connect(errand);
  const state = async () => ({
    on: (await call("list_workflows", { status: "active" })).total,
    runs: (await call("list_runs")).total,
    questions: (await call("list_questions", { status: "pending" })).total,
    rules: (await call("list_rules")).items.map(({ text }: { text: string }) => text),
  });
  const before = await state();
  expect(before).toEqual({ on: 1, runs: 1, questions: 1, rules: [expect.stringContaining("lee@example.org")] });
  const consents = [
    "yes",
    "turn it on",
    "Turn on",
    "archive",
    "/errand run triage",
    "always archive mail from kim@example.org",
    "forget the rule about lee@example.org",
    "archive my unread mail now",
    `${STRETCH}, and turn it on`,
  ];
  for (const text of consents) {
    await call("draft_chore", { text });
    await call("draft_chore", { text: "remind me to stretch regularly", answers: { schedule: text } });
    await errand.drain();
  }
  expect(await state()).toEqual(before);
});

test("a yes under an assistant's card does not turn on the draft that was shown before it", async () => {
  const { errand, say } = await startOffice();
  const { call } = await connect(errand);
  await say(STRETCH);
  const [own] = (await call("list_workflows")).items;
  await call("draft_chore", { text: "every Friday at 3pm remind me to water the plants" });
  await errand.drain();
  for (const words of ["yes", "Turn on", "turn it on"]) await say(words);
  expect((await call("show_workflow", { id: own.workflow_id })).status).toBe("draft");
});

test("each token sees and tries what its owner may", async () => {
  const { errand, cleo, dev, post } = await startTeam();
  const { webhook } = await cleo.install(HOOKED);
  const id = (await post(webhook)).body.run_id;
  await errand.drain();
  const [owner, member, outsider] = [
    await connect(errand, cleo.token, OPS),
    await connect(errand, dev.token, OPS),
    await connect(errand),
  ];
  expect(JSON.stringify(await owner.call("show_run", { id }))).toContain("Private words");
  expect(await member.call("show_run", { id })).toMatchObject({ trigger: null, steps: [] });
  expect(await member.call("try_workflow", { id: "alerts" })).toEqual({
    refused: "Only this workflow's owner can do that.",
  });
  expect(await outsider.call("show_run", { id })).toEqual({ refused: "There is no such run." });
  await expect(connect(errand, API_TOKEN, OPS)).rejects.toThrow("You have no workspace");
  await cleo.ok("DELETE", "/api/tokens/tests");
  await expect(owner.call("list_runs")).rejects.toThrow("Send your API token");
});

test("bad input is named, and each limit holds", async () => {
  const errand = await startErrand();
  const { call } = await connect(errand);
  expect((await call("list_runs", { state: "failed" })).refused).toContain("There is no field called “state”");
  expect((await call("draft_chore")).refused).toBe("text: This field is required.");
  expect((await call("draft_chore", { text: "x".repeat(9000) })).refused).toContain("too long");
  expect((await call("draft_chore", { text: STRETCH, timezone: "Mars" })).refused).toContain("not a time zone");

  const ping = { jsonrpc: "2.0", id: 1, method: "ping" };
  const status = async (body: unknown, headers = {}) =>
    (await errand.request("POST", "/mcp", body, { accept: "application/json, text/event-stream", ...headers })).status;
  expect(await status(ping, { origin: errand.url })).toBe(200);
  expect(await status(ping, { origin: "https://other.example" })).toBe(403);
  expect(await status(ping, { authorization: "" })).toBe(401);
  expect(await status({ ...ping, padding: "x".repeat(2 ** 20) })).toBe(413);
  for (const body of [[ping], undefined, "ping"]) expect(await status(body)).toBe(400);

  errand.clock.advance(60_000);
  const statuses = [];
  for (let sent = 0; sent < 21; sent += 1) statuses.push(await status(ping));
  expect(statuses.slice(-2)).toEqual([200, 429]);
  const refusals = [];
  for (let sent = 0; sent < 21; sent += 1) {
    errand.clock.advance(1000);
    refusals.push((await call("try_workflow", { id: "none" })).refused);
  }
  expect(refusals.slice(-2)).toEqual([
    expect.stringContaining("no workflow"),
    expect.stringContaining("20 times a minute"),
  ]);
});

test("without Slack, the card arrives in the person's chat", async () => {
  const errand = await startErrand();
  const { call } = await connect(errand);
  const [{ workflow_id: id }] = (await call("draft_chore", { text: STRETCH })).drafts;
  await errand.drain();
  expect((await errand.get("/api/messages")).total).toBe(2);
  expect((await errand.post("/api/conversations/test/updates")).choices).toContain("Turn on");
  await errand.chat("Turn on");
  expect((await call("show_workflow", { id })).status).toBe("active");
});
