import { expect, test } from "vitest";
import { flagWorkflow } from "../../../src/store/workflows/stopped.js";
import { startErrand } from "../../support/harness.js";
import { signedIn } from "./visitor.js";

const STEPS = [{ id: "note", action: "data.set", params: { word: "hi" } }];

/** The press of the last button with this label. */
function pressOf(page: string, label: string) {
  const form = page.split("<form").findLast((part) => part.includes(`>${label}</button>`)) ?? "";
  return { press: /name="press" value="([^"]+)"/.exec(form)?.[1]?.replaceAll("&quot;", '"') ?? "" };
}

test("the transcript survives a restart, its cards keep up, and a private link is shown only once", async () => {
  const errand = await startErrand();
  const browser = await signedIn(errand);
  const draft = await browser.submit("/console/chat", { message: "Remind me every Friday at 4pm to <b>rest</b>" });
  await browser.submit("/console/chat/press", pressOf(draft, "Turn on"));
  expect(await browser.submit("/console/chat", { message: "console" })).toContain("ticket=");
  await errand.restart();
  const page = await browser.read("/console/chat");
  expect(page).toContain("to &lt;b&gt;rest&lt;/b&gt;");
  expect(page).toContain("Turned on.");
  expect(page).not.toMatch(/ticket=|<b>|>Discard</);
});

test("the library filters, turns off, and deletes only after asking", async () => {
  const errand = await startErrand();
  await errand.install({ name: "Payroll", steps: STEPS });
  const browser = await signedIn(errand);
  const _back = "/console/workflows";
  const list = await browser.read(`${_back}?q=PAY&status=active`);
  expect(await browser.read(`${_back}?status=paused`)).toContain("No workflow matches");
  expect(await browser.submit("/console/press", { _back, ...pressOf(list, "Run now") })).toContain("See the run");
  expect(await browser.submit("/console/press", { _back, ...pressOf(list, "Turn off") })).toContain("Payroll is off.");

  const { workflow } = JSON.parse(pressOf(list, "Turn off").press);
  const press = JSON.stringify({ do: "delete", workflow });
  expect(await browser.submit("/console/press", { _back, press })).toContain("Delete Payroll?");
  expect((await errand.get("/api/workflows")).total).toBe(1);
  expect(await browser.confirm("/console/press", { _back, press })).toContain("No workflows yet");
});

test("each blank workflow is a draft of its own, in the workspace that its form was drawn for", async () => {
  const errand = await startErrand();
  const browser = await signedIn(errand);
  expect(await browser.submit("/console/settings/workspaces", { name: "Support" })).toContain("You are now in Support");
  for (const _ of [1, 2]) await browser.submit("/console/workflows", { _workspace: "personal" });
  expect(await browser.read("/console/workflows")).toContain("No workflows yet");
  await browser.submit("/console/workspace", { to: "personal" });
  expect(await browser.read("/console/workflows?status=draft")).toContain("2 workflows found");
});

test("a refused form keeps what was typed, except a secret's value", async () => {
  const browser = await signedIn(await startErrand());
  const _back = "/console/settings/secrets";
  const refused = await browser.submit(_back, { _back, name: "my key", value: "hunter2" });
  expect(refused).toMatch(/role="alert".*letters, digits.*value="my key"/s);
  const saved = await browser.submit(_back, { _back, name: " key ", value: "hunter2" });
  expect(saved).toContain("<strong>key</strong>");
  expect(refused + saved).not.toContain("hunter2");
});

test("the weekly note is turned off and on in the settings", async () => {
  const browser = await signedIn(await startErrand());
  const path = "/console/settings/notifications";
  expect(await browser.submit(path, { turn: "off" })).toContain("Your weekly note is off.");
  expect(await browser.submit(path, { turn: "on" })).toContain("Your weekly note is on.");
});

test("a token is shown once, and is in the audit log", async () => {
  const browser = await signedIn(await startErrand());
  expect(await browser.submit("/console/settings/tokens", { name: "laptop" })).toMatch(/<code>errand_/);
  expect(await browser.read("/console/settings/tokens")).not.toMatch(/<code>errand_/);
  expect(await browser.read("/console/settings/audit")).toContain("created the API token “laptop”");
});

test("a webhook's token is replaced, and its workflow is moved, from the workflow's page", async () => {
  const errand = await startErrand();
  const { webhook } = await errand.install({ name: "Alerts", trigger: { type: "webhook" }, steps: STEPS });
  const browser = await signedIn(errand);
  const hook = new URL(webhook.url).pathname;
  const path = hook.replace("/hooks", "/console/workflows");
  const call = async (token?: string) =>
    (await errand.request("POST", hook, { word: "hi" }, { authorization: `Bearer ${token}` })).status;
  const token = /Bearer ([\w-]{20,})/.exec(await browser.confirm(`${path}/webhook`))?.[1];
  expect([await call(webhook.token), await call(token)]).toEqual([401, 202]);
  expect(await browser.read(path)).toContain(webhook.url);
  expect(await browser.read(path)).not.toContain(token);

  await errand.post("/api/workspaces", { name: "Ops" });
  expect(await browser.confirm(`${path}/handover`, { workspace: "ops" })).toContain("Here is Alerts, as a draft.");
  expect((await errand.get("/api/workflows?workspace=ops")).items).toMatchObject([{ status: "draft" }]);
});

test("a file with a fault is refused with its cause, and an import without its plan changes nothing", async () => {
  const errand = await startErrand();
  await errand.install({ name: "Payroll", steps: STEPS });
  const browser = await signedIn(errand);
  const _back = "/console/settings/file";
  const form = new FormData();
  form.set("_csrf", await browser.csrf());
  form.set("file", new File(["workflows: [\n"], "cut.yaml"));
  await browser.send(`${_back}/plan`, form);
  expect(await browser.read(_back)).toMatch(/role="alert".*line \d/is);

  const exported = await browser.read(`${_back}/export`);
  form.set("file", new File([exported.replace("Payroll", "Wages")], "team.yaml"));
  const upload = (await browser.send(`${_back}/plan`, form)).headers.get("location")?.split("=")[1] ?? "";
  expect(await browser.submit(`${_back}/apply`, { _back, upload })).toContain("Nothing was imported");
  expect((await errand.get("/api/workflows/test")).name).toBe("Payroll");
});

test("a stopped workflow is on the overview, with its fix", async () => {
  const errand = await startErrand();
  await errand.install({ name: "Payroll", steps: STEPS });
  const browser = await signedIn(errand);
  const { workflow } = JSON.parse(pressOf(await browser.read("/console/workflows"), "Turn off").press);
  await errand.app.store.tx((tx) => flagWorkflow(tx, workflow, { code: "source_stalled", message: "Mail is down." }));
  const stopped = await browser.read("/console");
  expect(stopped).toMatch(/Needs attention.*Payroll.*Mail is down/s);
  expect(await browser.submit("/console/press", pressOf(stopped, "Recheck"))).not.toContain("Needs attention");
});

test.each(["/console/press", "/console/chat/press"])("a card's refused form opens again as typed: %s", async (path) => {
  const browser = await signedIn(await startErrand());
  const opened = await browser.submit(path, { _back: "/console/chat", press: '{"do":"paste_address"}' });
  const _outline = /name="_outline" value="([^"]+)"/.exec(opened)?.[1]?.replaceAll("&quot;", '"') ?? "";
  const _back = path === "/console/press" ? "/console" : "/console/chat";
  const typed = { _back, _outline, ...pressOf(opened, "Connect"), "value.address": "not an address" };
  expect(await browser.submit(path, typed)).toMatch(/role="alert".*Finish connecting.*value="not an address"/s);
});

test("a token is revoked by the button that its row shows, and a new workspace is switched to", async () => {
  const errand = await startErrand();
  await errand.post("/api/tokens", { name: "laptop" });
  const browser = await signedIn(errand);
  const page = await browser.read("/console/settings/tokens");
  const row = page.split("<form").find((part) => part.includes("tokens/revoke")) ?? "";
  const fields = Object.fromEntries([...row.matchAll(/name="(\w+)" value="([^"]*)"/g)].map((found) => found.slice(1)));
  expect(await browser.confirm("/console/settings/tokens/revoke", fields)).toMatch(
    /Revoked the token “laptop”.*No tokens/s,
  );
  expect(await browser.submit("/console/settings/workspaces", { name: "Ops" })).toMatch(/now in Ops.*Save member/s);
});
