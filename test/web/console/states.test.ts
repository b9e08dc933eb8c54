import { expect, test } from "vitest";
import { userOf } from "../../../src/assistant/people/people.js";
import { needsOf, unconnected } from "../../../src/assistant/workflows/readiness/needs.js";
import { DAY, HOUR } from "../../../src/common/duration.js";
import { FIRST_ADMIN_ID } from "../../../src/store/people/users.js";
import { purgeRunData } from "../../../src/store/runs/retention.js";
import { flagWorkflow } from "../../../src/store/workflows/stopped.js";
import { startFakeModel } from "../../fakes/model.js";
import { type Errand, startErrand, using } from "../../support/harness.js";
import { startOffice } from "../../support/office.js";
import { signedIn } from "./visitor.js";

const NOTE = { id: "note", action: "data.set", params: { word: "hi" } };
const DAILY = { type: "cron", schedule: "0 9 * * *" };
const LIBRARY = "/console/workflows";

const badges = (page: string) =>
  [...page.matchAll(/class="badge (\w+)">([^<]+)/g)].map(([, tone, label]) => `${label} (${tone})`);

async function open(errand: Errand, link?: string) {
  const browser = await signedIn(errand, link);
  const path = async () => /\/console\/workflows\/\w{21}/.exec(await browser.read(LIBRARY))?.[0] ?? "";
  return { ...browser, tab: async (tab = "") => browser.read((await path()) + tab) };
}

test("a workflow's row, page and trigger agree in each state, and only one that will run shows next runs", async () => {
  const errand = await startErrand();
  const browser = await open(errand);
  async function shown() {
    const [row, page] = [await browser.read(LIBRARY), await browser.tab()];
    expect(badges(page)[0]).toBe(badges(row)[0]);
    expect(page).not.toContain("already passed");
    return [badges(row)[0], page.includes("Next: "), (await browser.tab("/trigger")).includes("<h2>Next runs")];
  }
  await errand.put("/api/workflows/test", { workflow_id: "test", name: "Test", trigger: DAILY, steps: [NOTE] });
  expect(await shown()).toEqual(["Draft (info)", true, false]);
  await errand.post("/api/workflows/test/activate");
  expect(await shown()).toEqual(["On (good)", true, true]);
  const id = /workflows\/(\w{21})/.exec(await browser.read(LIBRARY))?.[1] ?? "";
  await errand.app.store.tx((tx) => flagWorkflow(tx, id, { code: "source_stalled", message: "Mail is down." }));
  expect(await shown()).toEqual(["Needs attention (bad)", false, false]);
  await errand.post("/api/workflows/test/pause");
  expect(await shown()).toEqual(["Off (plain)", false, false]);
  await errand.post("/api/workflows/test/activate");
  await errand.post("/api/workflows/test/pause-until", { until: "2027-02-01T09:00:00Z" });
  expect(await shown()).toEqual(["Paused (plain)", false, false]);
  expect(await browser.read(LIBRARY)).toMatch(/Paused until <time[^>]*>Mon 1 Feb/);
  await errand.install({ trigger: { type: "schedule", once: ["2027-01-04T09:00"] }, steps: [NOTE] });
  expect(await browser.tab("?version=1")).not.toContain("Next: ");
  await errand.pass(3 * HOUR);
  expect(await shown()).toEqual(["No more runs (plain)", false, true]);
});

test.each([
  [{ type: "webhook" }, "When its webhook is called"],
  [{ type: "event", source: "gmail.message" }, "When something new arrives"],
  [{ type: "manual" }, "When it is run by hand"],
])("a row with no schedule says what it waits for, while it is on: %o", async (trigger, awaited) => {
  const { errand } = await startOffice();
  const browser = await open(errand);
  await errand.install({ trigger, steps: [NOTE] });
  expect(await browser.read(LIBRARY)).toContain(awaited);
  await errand.post("/api/workflows/test/pause");
  expect(await browser.read(LIBRARY)).toContain("None planned");
});

test("the Library finds words in any order, and a deleted workflow's run has no link to it", async () => {
  const errand = await startErrand();
  const browser = await open(errand);
  await errand.install({ name: "Water the café plants", steps: [NOTE] });
  expect(await browser.read(`${LIBRARY}?q=plants+cafe`)).toContain("1 workflow found");
  expect(await browser.read(`${LIBRARY}?q=plants+office`)).toContain("0 workflows found");
  const path = `/console/runs/${(await errand.run()).id}`;
  expect(await browser.read(path)).toMatch(/href="\/console\/workflows\/.*<dd>You</s);
  await errand.request("DELETE", "/api/workflows/test");
  expect(await browser.read(path)).toContain("since deleted");
  expect(await browser.read(path)).not.toContain(`href="${LIBRARY}/`);
});

test("a delivered reminder's card finds no fault, and a draft whose time has gone still does", async () => {
  const errand = await startErrand();
  const browser = await open(errand);
  await browser.submit("/console/chat", { message: "Remind me in 2 hours to stretch" });
  await browser.submit("/console/chat", { message: "turn it on" });
  await errand.pass(2 * HOUR);
  const page = await browser.read("/console/chat");
  expect(page).toContain("It has no more runs planned.");
  expect(page).not.toContain("already passed");
  await browser.submit("/console/chat", { message: "Remind me in 2 hours to drink" });
  await errand.pass(DAY);
  expect(await browser.read("/console/chat")).toContain("already passed");
});

test("a run has one state on every page", async () => {
  const errand = await startErrand();
  const browser = await open(errand);
  async function shown(id: string) {
    const [label] = badges(await browser.read(`/console/runs/${id}`));
    expect([badges(await browser.read("/console"))[0], badges(await browser.tab("/runs"))[1]]).toEqual([label, label]);
    expect(await browser.read(LIBRARY)).toContain(`${id}">${label?.split(" (")[0]}<`);
    return label;
  }
  await errand.install({ steps: [{ id: "ask", action: "approval", params: { message: "Go on?" } }, NOTE] });
  for (const [option, label] of Object.entries({ approve: "Done (good)", reject: "Rejected (plain)" })) {
    const { id } = await errand.run();
    expect(await shown(id)).toBe("Waiting (warn)");
    await errand.decide((await errand.gates())[0], option);
    expect(await shown(id)).toBe(label);
    expect(await browser.read(`/console/runs/${id}`)).not.toMatch(/Failed|badge bad|field-error/);
  }
  expect((await errand.chat("what failed today?")).reply).toContain("Nothing failed");
  const { id: cancelled } = await errand.run();
  await errand.post(`/api/runs/${cancelled}/cancel`);
  expect(await shown(cancelled)).toBe("Cancelled (plain)");
  const broken = { id: "break", action: "code.run", params: { code: "throw new Error('no')" } };
  await errand.install({ steps: [broken] });
  expect(await shown((await errand.run()).id)).toBe("Failed (bad)");
  await errand.install({ steps: [{ ...broken, on_error: "continue" }] });
  expect(await shown((await errand.run()).id)).toBe("Partly done (warn)");
});

test("a run's heading follows its undoing, and a member is told whose answer it was", async () => {
  const { errand, mailbox, ben, say, click, command } = await startOffice();
  await command("workspace create Ops");
  await command(`workspace add <@${ben.id}>`);
  await command("workspace use Ops", ben);
  await click(await say("Every day at 8am go through my inbox, archive newsletters and ask me when unsure"), "Turn on");
  const deliver = () => ["a@one.example", "b@two.example"].map((from) => mailbox.deliver({ from, subject: from }));
  deliver();
  await errand.pass(HOUR);
  const gates = await errand.gates();
  for (const gate of gates) await errand.decide(gate, "archive");
  const path = `/console/runs/${gates[0].run_id}`;
  const link = /http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0];
  const [own, member] = [await open(errand), await open(errand, link)];
  expect(await own.read(path)).toContain("2 decided by you");
  expect(await own.read(path)).toContain("You chose “Archive”.");
  for (const page of [await member.read(path), await member.read("/console"), await member.tab("/runs")])
    expect(page).toContain("2 decided by Ana");

  deliver();
  await errand.pass(DAY);
  const [{ id }] = (await errand.get("/api/runs?workspace=ops")).items;
  const [rule] = (await errand.get("/api/rules?workspace=ops")).items;
  for (const [undo, heading] of [
    [`rules/${rule.id}`, /Partly undone.*1 item was put back/s],
    [`runs/${id}`, />Undone<.*Undone: 2 items were put back/s],
  ] as const) {
    await errand.post(`/api/${undo}/undo?workspace=ops`, { confirm: true });
    await errand.drain();
    expect(await own.read(`/console/runs/${id}`)).toMatch(heading);
  }

  errand.clock.advance(400 * DAY);
  await errand.app.store.tx((tx) => purgeRunData(tx, 100));
  expect((await errand.get("/api/items?workspace=ops")).items).toEqual([]);
  expect((await errand.get(`/api/runs/${id}?workspace=ops`)).state).toBe("undone");
});

test("a refused key is not called connected", async () => {
  const { errand, ben, command } = await startOffice();
  const link = /http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0];
  const [admin, member] = [await open(errand), await open(errand, link)];
  expect(await member.read("/console/settings")).toMatch(/Slack<\/strong> <span[^>]*>Available/);
  const gallery = async () => badges(await admin.read("/console/chat/templates"));
  expect((await gallery()).join()).not.toMatch(/Slack|Linear/);
  await errand.restart({ SLACK_BOT_TOKEN: "xoxb-wrong", LINEAR_API_KEY: "wrong" });
  expect(await gallery()).toContain("Needs Slack and Linear (plain)");
  expect((await errand.chat("templates")).reply).toContain("Needs Slack and Linear connected.");
  for (const browser of [admin, member])
    expect(await browser.read("/console/settings")).toMatch(/Slack<\/strong> <span[^>]*>Not .*rejected the bot token/s);
  const { items } = await errand.get("/api/connections");
  expect(items.filter(({ fix }: { fix: string | null }) => fix?.includes("rejected"))).toMatchObject([
    { service: "slack", connected: false },
    { service: "linear", connected: false },
  ]);
});

test("a template is not ready while a key or a sign-in is refused, and looking again costs no second call", async () => {
  const model = await using(startFakeModel());
  model.answer(() => ({ content: { ok: true } }));
  const { errand } = await startOffice({ OPENAI_API_KEY: model.apiKey, OPENAI_BASE_URL: model.url });
  const browser = await open(errand);
  for (const _ of [1, 2]) expect(await browser.read("/console/chat/templates")).not.toContain("a model</span>");
  expect(model.requests).toHaveLength(1);
  await errand.restart({ OPENAI_API_KEY: "wrong" });
  expect(await browser.read("/console/chat/templates")).toContain("Needs a model</span>");
  await errand.restart({ GOOGLE_REFRESH_TOKEN: "revoked" });
  expect(badges(await browser.read("/console/chat/templates"))).toEqual(
    expect.arrayContaining(["Needs Mail (plain)", "Needs Calendar (plain)", "Needs Google Sheets (plain)"]),
  );
});

test("a template names every service that its sentence uses, so it is never called ready too soon", async () => {
  const errand = await startErrand();
  const { context } = errand.app;
  const owner = await userOf(context, FIRST_ADMIN_ID);
  const actor = { owner, workspaceId: owner.workspaceId, accounts: {} };
  for (const { name, needs, examples } of context.templates()) {
    const { workflow } = await errand.post("/api/plan", { text: examples[0] });
    const used = needsOf(context, workflow).flatMap(({ of: { integration, needsModel } }) => [
      ...(integration.builtIn ? [] : [integration.name]),
      ...(needsModel ? ["model"] : []),
    ]);
    const missing = await unconnected(context, used, actor);
    expect.soft(await unconnected(context, needs, actor), name).toEqual(expect.arrayContaining(missing));
  }
});

test("the list of changes has those that the preview has no words for, beside those that it has", async () => {
  const errand = await startErrand();
  const tell = (text: string, more = {}) => ({ id: "tell", action: "errand.notify_owner", params: { text }, ...more });
  await errand.install({ trigger: DAILY, steps: [tell("Stretch")] });
  const trigger = { ...DAILY, schedule: "0 10 * * *", missed: "skip" };
  await errand.install({ trigger, steps: [tell("Drink", { retry: { attempts: 7 } }), NOTE] });
  const lines = [...(await (await open(errand)).tab("/versions")).matchAll(/<li class="line">([^<]+)/g)].map(
    ([, line]) => line,
  );
  expect(lines).toEqual([
    expect.stringMatching(/10:00 AM.*Before.*9:00 AM/),
    expect.stringMatching(/missed.*skip/),
    expect.stringMatching(/Drink.*Before.*Stretch/),
    expect.stringMatching(/retry.*7/),
    "Added to “Steps”: “note”.",
    "The first version.",
  ]);
});
