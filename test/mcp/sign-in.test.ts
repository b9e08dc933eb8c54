import { expect, test } from "vitest";
import { parse } from "yaml";
import { consoleLink } from "../../src/assistant/people/console-link.js";
import { HOUR } from "../../src/common/duration.js";
import { toolServersIn } from "../../src/integrations/mcp/index.js";
import { createUser, FIRST_ADMIN_ID } from "../../src/store/people/users.js";
import { startMcp } from "../fakes/mcp.js";
import { startOAuthMcp } from "../fakes/mcp-oauth.js";
import { startErrand, using } from "../support/harness.js";
import { signedIn } from "../web/console/visitor.js";

const TOOLS = "/console/settings/tools";
const step = { id: "add", action: "mcp.call", auto: true, params: { server: "tracker", tool: "add_task" } };
const WORKFLOW = { workflow_id: "test", name: "Test", trigger: { type: "manual" }, steps: [step] };

/** Follows the page's link through the consent page, and gives what the browser comes back with. */
async function consent(page: string) {
  const link = /href="(http[^"]+authorize[^"]+)"/.exec(page)?.[1]?.replaceAll("&amp;", "&") ?? "";
  const back = new URL((await fetch(link, { redirect: "manual" })).headers.get("location") ?? "");
  return { path: back.pathname + back.search, answer: Object.fromEntries(back.searchParams) };
}

async function setUp(options = {}, { allowed = true } = {}) {
  const fake = await using(startOAuthMcp(options));
  const errand = await startErrand({ env: { ERRAND_ALLOW_HOSTS: allowed ? fake.signInHost : "" } });
  const admin = await signedIn(errand);
  const begun = await admin.submit(`${TOOLS}/hosted`, { name: "Tracker", url: fake.url, _back: TOOLS });
  const servers = async () => (await errand.get("/api/tool-servers")).items;
  const call = (id = FIRST_ADMIN_ID, workspaceId = "w") =>
    toolServersIn(errand.app.catalog).call(
      "tracker",
      { owner: { id }, workspaceId },
      "add_task",
      {},
      AbortSignal.any([]),
    );
  async function member() {
    const profile = { slackId: "U2", name: "Kim", email: null, timezone: "UTC", admin: false };
    const user = await errand.app.store.tx((tx) => createUser(tx, profile));
    return { id: user.id, ...(await signedIn(errand, await consoleLink(errand.app.context, user))) };
  }
  return { fake, errand, admin, begun, servers, call, member };
}

async function installed() {
  const scene = await setUp();
  await scene.admin.submit(`${TOOLS}/return`, (await consent(scene.begun)).answer);
  return scene;
}

test("a server that asks for a sign-in is installed only once that has worked, with its tokens encrypted", async () => {
  const { errand, admin, begun, servers, fake } = await setUp();
  const { path, answer } = await consent(begun);
  expect(await admin.read(path)).toContain("Finish signing in");
  expect(await servers()).toEqual([]);
  expect(await admin.submit(`${TOOLS}/return`, answer)).toContain("It has 1 tool: add_task.");
  expect(await servers()).toEqual([{ name: "tracker", tools: ["add_task"], signed_in: true }]);
  expect(await admin.submit(`${TOOLS}/return`, answer)).toContain("already used");
  const rows = await errand.app.store.tx(async (tx) => tx.db.select().from(tx.tables.connections));
  expect(rows).toHaveLength(1);
  for (const token of [...fake.access.keys(), ...fake.refresh.keys()])
    expect(JSON.stringify(rows)).not.toContain(token);
});

test("each person's calls use their own account, and nobody can finish another's sign-in", async () => {
  const { admin, fake, call, member } = await installed();
  const kim = await member();
  await expect(call(kim.id)).rejects.toMatchObject({ code: "connection_lost" });
  expect(await kim.read(TOOLS)).not.toContain("Try and install");
  fake.account = "kim";
  const { answer } = await consent(await kim.submit(`${TOOLS}/sign-in`, { name: "tracker" }));
  expect(await admin.submit(`${TOOLS}/return`, answer)).toContain("someone else");
  await kim.submit(`${TOOLS}/return`, answer);
  await call(kim.id);
  await call();
  expect(fake.calls).toEqual(["kim", "ana"]);
});

test("an expired or refused token is renewed once, however many calls want it", async () => {
  const { errand, fake, call } = await installed();
  const several = () => Promise.all(["a", "b", "c"].map((workspace) => call(FIRST_ADMIN_ID, workspace)));
  await errand.pass(HOUR);
  await several();
  expect(fake.renewals).toBe(1);
  fake.access.clear();
  await several();
  expect([fake.renewals, fake.calls.length]).toEqual([2, 6]);
});

test("an outage of the sign-in service keeps the sign-in", async () => {
  const { errand, fake, call } = await installed();
  await errand.pass(HOUR);
  fake.isDown = true;
  await expect(call()).rejects.toMatchObject({ code: "unavailable" });
  fake.isDown = false;
  await call();
  expect(fake.calls).toEqual(["ana"]);
});

test("an ended grant stops the workflow, and signing in starts it again", async () => {
  const { errand, admin, fake } = await installed();
  await errand.install(WORKFLOW);
  fake.access.clear();
  fake.refresh.clear();
  await errand.run();
  expect(await errand.get("/api/workflows/test")).toMatchObject({ status: "needs-attention" });
  const { answer } = await consent(await admin.submit(`${TOOLS}/sign-in`, { name: "tracker" }));
  expect(await admin.submit(`${TOOLS}/return`, answer)).toContain("Running again: Test.");
  expect(await admin.confirm(`${TOOLS}/sign-out`, { name: "tracker" })).toContain("That stops Test");
  expect(fake.refresh.size).toBe(0);
});

test("tokens never follow a name to another address, and go when the server is removed", async () => {
  const { errand, admin } = await installed();
  const other = await using(startMcp());
  const moved = await errand.request("PUT", "/api/tool-servers/tracker", { url: other.url, oauth: true });
  expect(JSON.stringify(moved.body)).toContain("asks for credentials");
  await admin.confirm(`${TOOLS}/remove`, { name: "tracker" });
  expect(await errand.app.store.tx(async (tx) => tx.db.select().from(tx.tables.connections))).toEqual([]);
});

test("a sign-in that is denied, or cannot start, says why and saves nothing", async () => {
  const { admin, begun, fake, servers } = await setUp();
  fake.account = "";
  expect(await admin.read((await consent(begun)).path)).toContain("Access was not allowed");
  expect(await servers()).toEqual([]);
  expect((await setUp({ registers: false })).begun).toContain("only apps that it already knows");
  expect((await setUp({ claims: `http://${fake.signInHost}` })).begun).toContain("which is not its address");
  const unlisted = await setUp({}, { allowed: false });
  expect(unlisted.begun).toContain("ERRAND_ALLOW_HOSTS");
  expect(unlisted.fake.clients.size).toBe(0);
});

test("a key or a program is tried first, and a refused form keeps all but its secrets", async () => {
  const [fake, errand] = [await using(startMcp()), await startErrand()];
  const admin = await signedIn(errand);
  const hosted = { name: "jira", url: fake.url, _back: TOOLS };
  const refused = await admin.submit(`${TOOLS}/hosted`, { ...hosted, key: "not-the-key" });
  expect(refused).toContain("turned down its credentials");
  expect(refused).toContain(`value="${fake.url}"`);
  expect(refused).not.toContain("not-the-key");
  expect(await admin.submit(`${TOOLS}/hosted`, hosted)).toContain("Install it with an API key instead.");
  expect(await admin.submit(`${TOOLS}/hosted`, { ...hosted, key: fake.token })).toContain("It has 4 tools");

  const program = { name: "own", command: process.execPath, args: "-e\nthrow new Error('no config')", _back: TOOLS };
  const failed = await admin.submit(`${TOOLS}/program`, { ...program, env: "KEY=hush-hush" });
  expect(failed).toContain("Error: no config");
  expect(failed).not.toContain("hush-hush");
});

test("a server that people sign in to moves with the workspace file, and no token does", async () => {
  const { fake, admin } = await installed();
  const file = await admin.read("/console/settings/file/export");
  for (const token of [...fake.access.keys(), ...fake.refresh.keys()]) expect(file).not.toContain(token);
  const target = await startErrand({ env: { ERRAND_ALLOW_HOSTS: fake.signInHost } });
  await target.post("/api/workspace/import", parse(file));
  expect((await target.get("/api/tool-servers")).items).toEqual([{ name: "tracker", tools: [], signed_in: false }]);
  const there = await signedIn(target);
  await there.submit(
    `${TOOLS}/return`,
    (await consent(await there.submit(`${TOOLS}/sign-in`, { name: "tracker" }))).answer,
  );
  expect((await target.get("/api/tool-servers")).items).toMatchObject([{ tools: ["add_task"], signed_in: true }]);
});
