import { expect, onTestFinished, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/common/duration.js";
import { applyRetention } from "../../src/engine/retention.js";
import { Worker } from "../../src/engine/worker.js";
import { countRows } from "../../src/store/queries.js";
import { flagWorkflow } from "../../src/store/workflows/stopped.js";
import { fireDueSchedules } from "../../src/triggers/scheduler.js";
import type { CatalogAction } from "../../src/workflow/catalog/index.js";
import { type Errand, startErrand } from "../support/harness.js";
import { approval, reread, runsOf, set } from "../support/steps.js";

const SLOW = { id: "slow", action: "errand.notify_owner", params: { text: "Hello" } };

async function hooked(errand: Errand, workflow_id: string, steps: object[]) {
  const { webhook } = await errand.install({ workflow_id, name: workflow_id, trigger: { type: "webhook" }, steps });
  const send = (headers = {}) =>
    errand.request("POST", webhook.url, { n: 1 }, { authorization: `Bearer ${webhook.token}`, ...headers });
  return { send, flood: (posts: number) => Promise.all(Array.from({ length: posts }, () => send())) };
}

/** A worker with eight places, for which the `SLOW` step hangs until `recover` is called. */
function slowed(errand: Errand) {
  const { context } = errand.app;
  const real = context.catalog.actions.get(SLOW.action) as CatalogAction;
  let open = () => {};
  const recovered = new Promise<void>((resolve) => (open = resolve));
  const run: CatalogAction["run"] = (input, call) => recovered.then(() => real.run(input, call));
  const actions = new Map([...context.catalog.actions, [SLOW.action, { ...real, run }]]);
  const runtime = { ...context, catalog: { ...context.catalog, actions } };
  const worker = new Worker(runtime, { leaseMs: DAY, concurrency: 8, onFree() {} });
  const recover = async () => {
    open();
    await worker.drain();
  };
  onTestFinished(recover);
  return { worker, recover };
}

const total = async (errand: Errand, filter: string) => (await errand.get(`/api/runs?${filter}`)).total;

test("a flood takes half of the places, and another workflow's schedule runs past its backlog", async () => {
  const errand = await startErrand();
  await errand.install({ trigger: { type: "cron", schedule: "* * * * *" }, steps: [set("a")] });
  await (await hooked(errand, "flood", [SLOW])).flood(30);
  const { worker, recover } = slowed(errand);
  errand.clock.advance(MINUTE);
  await fireDueSchedules(errand.app.store, 10);

  expect(await worker.poll()).toBe(5);
  const [scheduled] = (await errand.get("/api/runs?workflow_id=test")).items;
  await worker.follow(scheduled.id, MINUTE);
  expect((await reread(errand, scheduled)).status).toBe("success");
  expect(await total(errand, "status=queued")).toBe(26);
  const [queued] = (await errand.get("/api/runs?status=queued")).items;
  expect(await worker.take(queued.id)).toBe(0);
  await recover();
  expect(await total(errand, "status=success")).toBe(31);
});

test("an answer goes ahead of the backlog of its own workflow", async () => {
  const errand = await startErrand();
  const hook = await hooked(errand, "asks", [approval("ok")]);
  const { body } = await hook.send();
  await errand.drain();
  const [gate] = await errand.gates();
  errand.clock.advance(SECOND);
  await hook.flood(30);
  errand.clock.advance(SECOND);
  await errand.post(`/api/gates/${gate.id}/decision`, { option: "approve" });
  await slowed(errand).worker.follow(body.run_id, MINUTE);
  expect((await reread(errand, { id: body.run_id })).status).toBe("success");
});

test("a slow service that many workflows use leaves workers free, and waiting for it costs no attempt", async () => {
  const errand = await startErrand();
  const ids: string[] = [];
  for (let number = 0; number < 8; number += 1) {
    const hook = await hooked(errand, `slow-${number}`, [{ ...SLOW, retry: { attempts: 1 } }]);
    errand.clock.advance(1);
    ids.push((await hook.send()).body.run_id);
  }
  const { worker, recover } = slowed(errand);
  expect(await worker.poll()).toBe(8);
  const follows = ids.map((id) => worker.follow(id, MINUTE));
  await Promise.race(follows);

  const { body } = await (await hooked(errand, "quick", [set("a")])).send();
  await worker.follow(body.run_id, MINUTE);
  expect((await reread(errand, { id: body.run_id })).status).toBe("success");
  await recover();
  await Promise.all(follows);
  expect(await total(errand, "status=running")).toBe(4);
  await errand.pass(SECOND);
  for (const id of ids) {
    expect(await reread(errand, { id })).toMatchObject({ status: "success", steps: [{ attempts: 1 }] });
  }
});

test.each(["active", "held"])("a full inbox of %s runs stores no more, but still knows a repeat", async (state) => {
  const errand = await startErrand({ env: { ERRAND_INBOX_LIMIT: "3" } });
  const { store } = errand.app;
  const { send, flood } = await hooked(errand, "full", [set("a")]);
  if (state === "held") {
    await store.tx(async (tx) => {
      const [{ id }] = await tx.db.select().from(tx.tables.workflows);
      await flagWorkflow(tx, id, { code: "repeated_failure", message: "It kept failing." });
    });
  }
  const first = await send({ "idempotency-key": "one" });
  await flood(2);
  const refused = await send({ "idempotency-key": "two" });
  expect([refused.status, refused.body.error.message]).toEqual([429, expect.stringContaining("3 runs waiting")]);
  expect(await store.tx((tx) => countRows(tx, tx.tables.events, undefined))).toBe(3);
  expect(await send({ "idempotency-key": "one" })).toEqual({ status: 202, body: { ...first.body, outcome: "repeat" } });
  expect((await (await hooked(errand, "other", [set("a")])).send()).status).toBe(202);

  await errand.post(`/api/runs/${first.body.run_id}/cancel`);
  errand.clock.advance(SECOND);
  expect((await send({ "idempotency-key": "two" })).body.outcome).toBe("started");
});

test("retention deletes a hundred events at a time, and gets past any number that it keeps", async () => {
  const errand = await startErrand();
  const { store } = errand.app;
  const [kept, ended] = [await hooked(errand, "kept", [approval("ok")]), await hooked(errand, "ended", [set("a")])];
  await kept.flood(110);
  await ended.flood(250);
  await errand.drain();
  errand.clock.advance(31 * DAY);

  const left = [360];
  await applyRetention({
    ...store,
    async tx(work) {
      const result = await store.tx(work);
      left.push(await store.tx((tx) => countRows(tx, tx.tables.events, undefined)));
      return result;
    },
  });
  expect([...new Set(left)]).toEqual([360, 270, 170, 130]);
  expect(await runsOf(errand)).toHaveLength(360);
});
