import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signedIn } from "./console/visitor.js";

const ECHO = { id: "echo", action: "data.set", params: { word: { $ref: "trigger.payload.word" } } };

async function withRun(steps: object[], payload: unknown) {
  const errand = await startErrand();
  await errand.install({ steps });
  const run = await errand.run(payload);
  return { errand, run, path: `/console/runs/${run.id}`, browser: await signedIn(errand) };
}

test("a waiting run is live, and can be decided in place or cancelled", async () => {
  const ask = { id: "ask", action: "approval", params: { message: "Go <b>on</b>?" } };
  const { errand, browser, path } = await withRun([ask, ECHO], { word: "hi" });
  const page = await browser.read(path);
  expect(page).toMatch(/data-live.*Go &lt;b&gt;on/s);
  const press = /name="press" value="([^"]+)"/.exec(page)?.[1]?.replaceAll("&quot;", '"') ?? "";
  await browser.submit("/console/press", { _back: path, press });
  await errand.drain();
  expect(await browser.read(path)).toMatch(/<div id="run" class="stack" data-part="">.*step-echo/s);

  const second = await errand.run({ word: "hi" });
  await browser.confirm(`/console/runs/${second.id}/cancel`);
  expect((await errand.get(`/api/runs/${second.id}`)).status).toBe("cancelled");
});

test("a run is retried, replayed, compared and exported, with its secrets hidden", async () => {
  const { errand, browser, path, run } = await withRun([ECHO], { password: "hunter2" });
  expect(await browser.read(path)).toMatch(/There is no value at.*Retry from this step/s);
  expect(await browser.submit(`${path}/retry`, { from: "echo" })).toContain("The earlier run");
  expect(await browser.read(path)).not.toContain("Retry from this step");
  expect(await browser.submit(`${path}/replay`)).toContain("happens again");
  expect((await errand.get("/api/runs")).total).toBe(2);
  await browser.confirm(`${path}/replay`);
  expect((await errand.get("/api/runs")).items[0].started_by.kind).toBe("replay");

  const other = await errand.run({ word: "plum" });
  expect(await browser.read(`${path}/compare`)).toContain(`compare/${other.id}`);
  expect(await browser.read(`${path}/compare/${other.id}`)).toMatch(/1 step differs.*plum/s);
  const exported = await browser.read(`${path}/export`);
  expect(JSON.parse(exported)).toEqual(await errand.get(`/api/runs/${run.id}/export`));
  expect(exported + (await browser.read(path))).not.toContain("hunter2");
});

test("a long loop is paged", async () => {
  const loop = { id: "each", for_each: "trigger.payload.rows", steps: [ECHO] };
  const { browser, path } = await withRun([loop], { word: "hi", rows: Array.from({ length: 60 }, (_, row) => row) });
  const first = await browser.read(path);
  expect(first).toContain("1 to 50 of 61");
  expect(first).not.toContain("item 60 ");
  expect(await browser.read(`${path}?from=50`)).toContain("item 60 ");
});

test("a member sees outlines, but no step data, and can change nothing", async () => {
  const { errand, ben, command } = await startOffice();
  const link = /http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0];
  const [owner, member] = [await signedIn(errand), await signedIn(errand, link)];
  await owner.submit("/console/settings/workspaces", { name: "Ops" });
  const flow = /\/console\/workflows\/\w{21}/.exec(await owner.submit("/console/workflows"))?.[0] ?? "";
  const ran = await owner.submit(`${flow}/test`, { payload: '{"word":"confidential"}' });
  const run = /\/console\/runs\/\w{21}/.exec(ran)?.[0] ?? "";
  expect(ran).toContain("confidential");
  for (const path of [flow, run]) expect((await member.send(path)).status).toBe(404);

  await errand.put(`/api/workspaces/ops/members/${ben.id}`, { role: "member" });
  for (const path of [flow, `${flow}/yaml`, `${flow}/versions`, `${flow}/runs`, run]) {
    const page = await member.read(path);
    expect(page, path).toContain("New workflow");
    expect(page, path).not.toMatch(/confidential|Save draft|Turn on|Export/);
  }
  for (const path of [`${flow}/test`, `${flow}/steps/start`, `${run}/export`, `${run}/compare`])
    expect((await member.send(path)).status, path).toBe(403);
  for (const path of [`${flow}/name`, `${flow}/yaml`, `${flow}/test`, `${run}/retry`, `${run}/replay`])
    expect(await member.submit(path, { base: "1", name: "Mine" }), path).toContain("Only this workflow");
});

test("a mail run lists its items with why, and its flow labels the risks", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  await click(
    await say("Every Monday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  mailbox.deliver({ from: "news@shop.example", subject: "<i>Sale</i>", headers: { "List-Id": "<news.shop.example>" } });
  mailbox.deliver({ from: "priya@harbour.example", subject: "Renewal terms" });
  await errand.pass(2 * HOUR);
  const browser = await signedIn(errand);
  const page = await browser.read(`/console/runs/${(await errand.get("/api/runs")).items[0].id}`);
  expect(page).toMatch(
    /Waiting for you.*Renewal terms.*Undo this run.*&lt;i&gt;Sale.*Archived.*No rule of yours covered it.*>Wrong</s,
  );
  const once = page.split("<form").find((form) => form.includes(">Just this once<")) ?? "";
  const press = /name="press" value="([^"]+)"/.exec(once)?.[1]?.replaceAll("&quot;", '"') ?? "";
  expect(await browser.submit("/console/press", { _back: "/console/rules", press })).toMatch(/id="replies".*>Archive/s);
  const flow = await browser.read(/\/console\/workflows\/\w{21}/.exec(page)?.[0] ?? "");
  expect(flow).toMatch(/Only reads.*Changes things outside.*Without asking.*Asks first/s);
});
