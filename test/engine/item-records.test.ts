import { expect, test } from "vitest";
import { DAY } from "../../src/common/duration.js";
import { applyRetention } from "../../src/engine/retention.js";
import { startFakeLinear } from "../fakes/linear.js";
import { startErrand, using } from "../support/harness.js";
import { again, ref, runsOf, set } from "../support/steps.js";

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
    async recordsAfter(days: number) {
      await errand.pass(days * DAY);
      await applyRetention(errand.app.store);
      return errand.app.store.tx(async ({ db, tables: { claims, memos } }) => ({
        claims: (await db.select().from(claims)).length,
        results: (await db.select().from(memos)).filter(({ name }) => name.startsWith("once/")).length,
      }));
    },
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
