import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { applyRetention } from "../../src/engine/retention.js";
import { writeMemo } from "../../src/store/workflows/memos.js";
import { startFakeLinear } from "../fakes/linear.js";
import { startSkewed } from "../outages/skewed.js";
import { type Errand, startErrand, using } from "../support/harness.js";
import { again, ref, reread, runsOf, set } from "../support/steps.js";

async function recordsIn(errand: Errand, days: number) {
  await errand.pass(days * DAY);
  await applyRetention(errand.app.store);
  return errand.app.store.tx(async ({ db, tables: { claims, memos } }) => ({
    claims: (await db.select().from(claims)).length,
    results: (await db.select().from(memos)).filter(({ name }) => name.startsWith("once/")).length,
  }));
}

/** Each alert gets a ticket. The run then fails unless the delivery has a `last`. */
async function alerts() {
  const linear = await using(startFakeLinear());
  const errand = await startErrand({ env: { LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url } });
  const when = { left: ref("item.title"), op: "not_empty" };
  const file = { action: "linear.create_issue", params: { title: ref("item.title") }, auto: true };
  const steps = [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload.alerts", categories: [{ name: "bad", when }] },
    { id: "act", rules: [{ category: "bad", ...file }] },
    set("end", { last: ref("trigger.payload.last") }),
  ];
  const { webhook } = await errand.install({ trigger: { type: "webhook" }, steps });
  return {
    errand,
    tickets: () => linear.issues.map(({ title }) => title),
    async deliver(payload: object) {
      await errand.request("POST", webhook.url, payload, { authorization: `Bearer ${webhook.token}` });
      await errand.drain();
      return (await runsOf(errand))[0];
    },
    recordsAfter: (days: number) => recordsIn(errand, days),
  };
}

test("what is noted about a delivery's items goes with its run's data", async () => {
  const { deliver, recordsAfter, tickets } = await alerts();
  const payload = { alerts: [{ id: "disk", title: "Disk full" }], last: true };
  await deliver(payload);
  expect(await recordsAfter(20)).toEqual({ claims: 1, results: 1 });
  await deliver(payload);
  expect(await recordsAfter(1)).toEqual({ claims: 2, results: 2 });
  expect(await recordsAfter(10)).toEqual({ claims: 1, results: 1 });
  expect(await recordsAfter(20)).toEqual({ claims: 0, results: 0 });
  expect(tickets()).toEqual(["Disk full", "Disk full"]);
});

test("it stays while any retry of that run can be retried", async () => {
  const { errand, deliver, recordsAfter, tickets } = await alerts();
  const first = await deliver({ alerts: [{ id: "disk", title: "Disk full" }] });
  await recordsAfter(20);
  const retry = await again(errand, first, "retry");
  expect(await recordsAfter(20)).toEqual({ claims: 1, results: 1 });
  expect(await again(errand, retry, "retry", { from_step: "sort" })).toMatchObject({ status: "failed" });
  expect(tickets()).toEqual(["Disk full"]);
  expect(await recordsAfter(31)).toEqual({ claims: 0, results: 0 });
});

test("an item that can come again is remembered for as long as its workflow exists", async () => {
  const { deliver, recordsAfter, tickets } = await alerts();
  const { id } = await deliver({ alerts: [], last: true });
  // The second looks like one that Errand gave, as it would if another workflow had passed the item on.
  const revisions = ["7", `sent:abc:${id}`];
  const payload = { alerts: revisions.map((revision) => ({ id: "disk", revision, title: revision })), last: true };
  await deliver(payload);
  expect(await recordsAfter(500)).toEqual({ claims: 2, results: 2 });
  await deliver(payload);
  expect(tickets().sort()).toEqual(revisions);
});

test("a ticket's title is forgotten with its run's data, and the ticket is still not filed twice", async () => {
  const { errand, deliver, recordsAfter, tickets } = await alerts();
  const stored = () =>
    errand.app.store.tx(async ({ db, tables: { claims, memos } }) =>
      JSON.stringify([await db.select().from(claims), await db.select().from(memos)]),
    );
  const alert = { id: "case", revision: "1", title: "Lawsuit" };
  await deliver({ alerts: [alert], last: true });
  await errand.app.store.tx(async (tx) => {
    const [result] = (await tx.db.select().from(tx.tables.memos)).filter(({ name }) => name.startsWith("once/"));
    const { workflowId, name, value } = result ?? expect.fail();
    const shown = value.shown as { url: string };
    await writeMemo(tx, workflowId, name, { ...shown, url: `${shown.url}/lawsuit` });
  });
  await recordsAfter(20);
  await deliver({ alerts: [{ ...alert, id: "other", title: "Merger" }], last: true });
  await recordsAfter(11);
  expect(await stored()).not.toMatch(/lawsuit/i);
  expect(await stored()).toMatch(/Merger/);

  await errand.app.store.tx(async (tx) => tx.db.delete(tx.tables.claims));
  const run = await reread(errand, await deliver({ alerts: [alert], last: true }));
  expect(run.steps.map(({ output }) => output)).toContainEqual(
    expect.objectContaining({ already_done: true, title: "Lawsuit", url: expect.stringMatching(/\/ENG-1$/) }),
  );
  expect(tickets()).toEqual(["Lawsuit", "Merger"]);
});

test.each([
  ["google_chat.message", 0],
  ["gmail.message", 1],
])("of an item from %s, %i records outlast its run's data", async (source, left) => {
  const { errand, google, filed } = await startSkewed();
  const space = google.chat.addSpace("Launch");
  const when = { left: ref("item.title"), op: "not_empty" };
  await errand.install({
    trigger: { type: "event", source, params: left ? {} : { space: "Launch" } },
    steps: [
      { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: [{ name: "bad", when }] },
      { id: "act", rules: [{ category: "bad", action: "linear.create_issue", auto: true }] },
    ],
  });
  await errand.pass(MINUTE);
  google.chat.post(space, "Broken");
  google.mailbox().deliver({ subject: "Broken" });
  await errand.pass(MINUTE);
  expect(await recordsIn(errand, 1)).toEqual({ claims: 1, results: 1 });
  expect(await recordsIn(errand, 31)).toEqual({ claims: left, results: left });
  await errand.pass(DAY);
  expect(filed()).toEqual(["Broken"]);
});
