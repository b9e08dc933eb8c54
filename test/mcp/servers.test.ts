import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { JsonObject } from "../../src/common/json.js";
import { createToolServers, type ToolServerSettings } from "../../src/integrations/mcp/servers.js";
import { putToolServer } from "../../src/store/connections/tool-servers.js";
import { openStore } from "../../src/store/database/sqlite.js";
import type { ToolServer } from "../../src/workflow/format/tool-server.js";
import { BROWSE, startMcp } from "../fakes/mcp.js";
import { MCP_PROGRAM } from "../fakes/mcp-program.js";
import { SECRET_KEY, scratchFolder, using } from "../support/harness.js";

const ANA = { owner: { id: "ana" }, workspaceId: "anas" };
const BEN = { owner: { id: "ben" }, workspaceId: "bens" };
const CHLOE = { owner: { id: "chloe" }, workspaceId: "chloes" };

async function setUp(settings: Partial<ToolServerSettings> = {}) {
  const fake = await using(startMcp());
  const store = openStore({ file: ":memory:", secretKey: SECRET_KEY });
  const folder = scratchFolder();
  const servers = createToolServers({ store, folder, blockHosts: [], ...settings });
  onTestFinished(() => servers.close().then(store.close));
  const install = (server: ToolServer) =>
    store.tx((tx) => putToolServer(tx, "admin", { name: "jira", server, workspaceId: "w", tools: [] }));
  await install({ url: fake.url, headers: { Authorization: `Bearer ${fake.token}` } });
  const call = (tool = "search", input: JsonObject = {}, who = ANA, signal = new AbortController().signal) =>
    servers.call("jira", who, tool, input, signal);
  return { fake, folder, servers, install, call };
}

test("calls at the same time share one connection, and find a tool on the last page", async () => {
  const { fake, call } = await setUp();
  const outputs = await Promise.all([call("create_task", { title: "A" }), call()]);
  expect(outputs[0]).toMatchObject({ text: "Created T-1", structured: { id: "T-1" }, truncated: false });
  expect(fake.greetings).toBe(1);
});

test.each<[string, JsonObject, string]>([
  ["create_tsk", {}, "create_task"],
  ["create_task", {}, "arguments.title is missing"],
  ["plot", { point: ["x"] }, "arguments.point.0 must be number"],
  ["plot_old", { point: ["x"] }, "arguments.point.0 must be number"],
])("%s with %j is refused before the call", async (tool, input, words) => {
  const { fake, call } = await setUp();
  await expect(call(tool, input)).rejects.toMatchObject({ code: "refused", message: expect.stringContaining(words) });
  expect(fake.calls).toEqual([]);
});

test("checks the schema as it is now", async () => {
  const { fake, call } = await setUp();
  await call();
  fake.tools = [{ name: "search", inputSchema: { type: "object", required: ["query"] } }];
  await expect(call()).rejects.toThrow("arguments.query is missing");
});

test.each<[string, number | "drop", string]>([
  ["initialize", 500, "unavailable"],
  ["tools/list", "drop", "unavailable"],
  ["tools/call", "drop", "uncertain"],
  ["tools/call", 500, "uncertain"],
  ["tools/call", 429, "rate_limited"],
  ["tools/call", 401, "refused"],
])("%s answered with %s is %s, and the next call works", async (method, fault, code) => {
  const { fake, call } = await setUp();
  fake.faults.set(method, fault);
  await expect(call()).rejects.toMatchObject({ code, message: expect.not.stringContaining(fake.token) });
  await call();
  expect(fake.calls).toHaveLength(1);
});

test("greets again after a lost session or a changed setting", async () => {
  const { fake, call, install } = await setUp();
  await call();
  fake.sessions.clear();
  await call();
  fake.faults.set("tools/call", 404);
  await call();
  fake.token = "tracker-token-2";
  await install({ url: fake.url, headers: { Authorization: `Bearer ${fake.token}` } });
  await call();
  expect([fake.greetings, fake.calls.length]).toEqual([4, 4]);
});

test("a session that is lost with 400 is opened again, and a call that is refused with 400 keeps it", async () => {
  const { fake, call } = await setUp();
  fake.lostSessionStatus = 400;
  await call();
  fake.sessions.clear();
  await call();
  fake.faults.set("tools/call", 400);
  await expect(call()).rejects.toMatchObject({ code: "refused" });
  await call();
  expect([fake.greetings, fake.calls.length]).toEqual([2, 3]);
});

test("each person has a session of their own in each workspace, and removing the server ends them all", async () => {
  const { fake, call, servers } = await setUp();
  fake.tools.push(BROWSE);
  await call("browse", { open: "payslip" });
  const viewers = [ANA, BEN, { ...ANA, workspaceId: "team" }, { ...BEN, workspaceId: ANA.workspaceId }];
  const pages = await Promise.all(viewers.map(async (who) => (await call("browse", {}, who)).text));
  expect(pages).toEqual(["payslip", "about:blank", "about:blank", "about:blank"]);
  await servers.disconnect("jira");
  expect(fake.sessions.size).toBe(0);
});

test("at the limit, the session that has rested longest makes way", async () => {
  const { fake, call } = await setUp({ sessions: { most: 2, keptMs: 0 } });
  fake.tools.push(BROWSE);
  await call("browse", { open: "payslip" });
  await call("browse", { open: "calendar" }, BEN);
  await call("browse");
  expect((await call("browse", {}, CHLOE)).text).toBe("about:blank");
  expect([fake.sessions.size, (await call("browse")).text]).toEqual([2, "payslip"]);
});

test("at the limit, a call waits for one that is under way, and gives up with nothing called", async () => {
  const { fake, call } = await setUp({ sessions: { most: 1, keptMs: 0 } });
  const { reply } = fake;
  let finish = () => {};
  let first: Promise<unknown> | undefined;
  await new Promise<void>((started) => {
    fake.reply = () =>
      new Promise((resolve) => {
        finish = () => resolve(reply());
        started();
      });
    first = call();
  });
  fake.reply = reply;
  const second = call("search", {}, BEN);
  await expect(call("search", {}, CHLOE, AbortSignal.abort())).rejects.toMatchObject({ code: "unavailable" });
  expect(fake.greetings).toBe(1);
  finish();
  await Promise.all([first, second]);
  expect([fake.calls.length, fake.sessions.size]).toEqual([2, 1]);
});

test("a tool's error is a failure with its text, and no answer leaves doubt", async () => {
  const { fake, call } = await setUp();
  fake.reply = () => ({ isError: true, content: [{ type: "text", text: "Project is archived" }] });
  await expect(call()).rejects.toMatchObject({ code: "refused", message: expect.stringContaining("is archived") });
  const impatient = await setUp({ callTimeoutMs: 1 });
  impatient.fake.reply = () => new Promise(() => {});
  await expect(impatient.call()).rejects.toMatchObject({ code: "uncertain" });
});

test("cuts a large reply, and says so", async () => {
  const { fake, call } = await setUp();
  const text = "x".repeat(300_000);
  fake.reply = () => ({ content: [{ type: "text", text }], structuredContent: { text } });
  expect(await call()).toEqual({ text: `${text.slice(0, 255_999)}…`, structured: null, content: [], truncated: true });
});

test("ends an idle session", async () => {
  const { fake, call } = await setUp({ sessions: { idleMs: 0 } });
  const goodbye = new Promise<void>((resolve) => {
    fake.onGoodbye = resolve;
  });
  await call();
  await goodbye;
  expect(fake.sessions.size).toBe(0);
});

test.each(["127.0.0.1", "localhost"])("a blocked address is not reached as %s", async (host) => {
  const { fake, call, install } = await setUp({ blockHosts: ["127.0.0.0/8"] });
  await install({ url: fake.url.replace("127.0.0.1", host), headers: { Authorization: `Bearer ${fake.token}` } });
  await expect(call()).rejects.toMatchObject({
    code: "refused",
    message: expect.stringContaining("ERRAND_BLOCK_HOSTS"),
  });
  expect(fake.greetings).toBe(0);
});

test("a program runs apart for each person, gets only its own settings, restarts after a crash, and ends with Errand", async () => {
  const { call, install, servers, folder } = await setUp();
  await install(MCP_PROGRAM);
  const about = async () => (await call("about")).structured as { pid: number; cwd: string; variables: string[] };
  const first = await about();
  expect(first.variables.filter((name) => !/^(HOME|LOGNAME|PATH|SHELL|TERM|USER|__CF.*)$/.test(name))).toEqual(["KEY"]);
  expect(dirname(first.cwd)).toBe(realpathSync(folder));
  const bens = (await call("about", {}, BEN)).structured as typeof first;
  expect([bens.pid === first.pid, bens.cwd === first.cwd]).toEqual([false, false]);
  await expect(call("crash")).rejects.toMatchObject({
    code: "uncertain",
    message: "The tool server “jira” stopped. It said: Error: lost [hidden]",
  });
  const { pid } = await about();
  expect(pid).not.toBe(first.pid);
  await servers.close();
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a program has a home for each person, unless its settings name one", async () => {
  const { call, install, folder } = await setUp();
  const homes = async () =>
    [await call("about"), await call("about", {}, BEN)].map(({ structured }) => (structured as { home: string }).home);
  await install(MCP_PROGRAM);
  const own = await homes();
  expect(own.map((home) => dirname(home))).toEqual([folder, folder]);
  expect(own[0]).not.toBe(own[1]);
  await install({ ...MCP_PROGRAM, env: { HOME: folder } });
  expect(await homes()).toEqual([folder, folder]);
});
