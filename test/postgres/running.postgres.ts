import { EventEmitter, once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { diagnose } from "../../src/commands/doctor/index.js";
import { openPostgresStore } from "../../src/store/database/postgres.js";
import { leaseRun } from "../../src/store/runs/leases.js";
import { createClock, SECRET_KEY, scratchFolder, startErrand } from "../support/harness.js";
import { scratchDatabase } from "../support/postgres.js";
import { reread, runsOf, set } from "../support/steps.js";
import { cutOff, PATIENCE, startReplicas, startWorking } from "./replicas.js";

const statuses = async (errand: Parameters<typeof runsOf>[0]) => (await runsOf(errand)).map(({ status }) => status);

test("replicas that start together on an empty database share one admin and one API token", async () => {
  const env = await scratchDatabase("template0");
  const apps = await Promise.all([1, 2, 3].map(() => startWorking(env)));
  expect(new Set(apps.map(({ apiToken }) => apiToken)).size).toBe(1);
  expect(await apps[0].store.tx(async ({ db, tables }) => db.select().from(tables.users))).toHaveLength(1);
});

test("a missing or different key is refused by name", async () => {
  const env = await scratchDatabase();
  await expect(startWorking({ ...env, ERRAND_SECRET_KEY: "" })).rejects.toThrow("set ERRAND_SECRET_KEY too");
  await startWorking(env);
  await expect(startWorking({ ...env, ERRAND_SECRET_KEY: "x".repeat(32) })).rejects.toThrow("another key");
});

test("an outage gives 503 everywhere, and another replica takes the runs before and after it", async () => {
  const clock = createClock(Date.now() - 60_000);
  const env = await scratchDatabase();
  const errand = await startErrand({ clock, env });
  await startWorking(env, clock.now);
  const { webhook } = await errand.install({ trigger: { type: "webhook" }, steps: [set("one")] });
  const hook = () =>
    errand.request("POST", new URL(webhook.url).pathname, { n: 1 }, { authorization: `Bearer ${webhook.token}` });
  await hook();
  await expect.poll(() => statuses(errand), PATIENCE).toEqual(["success"]);

  const restore = await cutOff(env.DATABASE_URL);
  const signIn = { method: "POST", headers: { origin: errand.url }, body: new URLSearchParams({ ticket: "any" }) };
  const answers = [
    await hook(),
    await errand.request("GET", "/healthz"),
    await errand.request("GET", "/api/runs"),
    await errand.app.fetch(new Request(`${errand.url}/console/sign-in`, signIn)),
  ];
  expect(answers.map(({ status }) => status)).toEqual([503, 503, 503, 503]);

  await restore();
  expect((await hook()).status).toBe(202);
  await expect.poll(() => statuses(errand), PATIENCE).toEqual(["success", "success"]);
});

test("the queue comes back after an outage that began in the middle of a job", async () => {
  const { DATABASE_URL: url = "" } = await scratchDatabase();
  const store = await openPostgresStore({ url, secretKey: SECRET_KEY, leaseMs: 30_000 });
  onTestFinished(() => store.close());
  const taken = new EventEmitter();
  const stop = await store.handOutRuns?.(async (runId) => taken.emit(runId, runId === "first" && (await cutOff(url))));
  onTestFinished(() => stop?.());
  const handOut = async (runId: string) =>
    (await Promise.all([once(taken, runId), store.tx((tx) => tx.wake({ runId, at: tx.now, urgent: true }))]))[0];
  const [restore] = await handOut("first");
  await expect(store.tx(async () => undefined)).rejects.toThrow("The database is unavailable");
  await restore();
  expect(await handOut("second")).toEqual([false]);
});

test("following a run waits for the replica that holds it", async () => {
  const { replicas, first, clock } = await startReplicas();
  await first.install({ steps: [set("one")] });
  const { run_id: id } = await first.post("/api/workflows/test/run", {});
  await first.app.store.tx((tx) => leaseRun(tx, id, 1000));
  const followed = replicas[1].app.context.follow(id).then(() => reread(first, { id }));
  await replicas[1].drain();
  await replicas[2].drain();
  await replicas[2].pass(1000);
  expect(await followed).toMatchObject({ status: "success", finished_at: new Date(clock.now()).toISOString() });
});

test("the doctor checks the database, and never shows its password", async () => {
  const url = new URL((await scratchDatabase()).DATABASE_URL ?? "");
  url.password = "hunter2";
  const examine = (DATABASE_URL = url.href) =>
    diagnose({ DATABASE_URL, ERRAND_SECRET_KEY: SECRET_KEY }, scratchFolder());
  const [well, mistyped] = [await examine(), await examine(url.href.replace("postgres:", "mysql:"))];
  await cutOff(url.href);
  const down = await examine();
  expect(well[1]).toMatchObject({ status: "ok", message: expect.stringContaining(`PostgreSQL at ${url.host}`) });
  expect(mistyped[0]).toMatchObject({ status: "fault", message: expect.stringContaining("postgres://") });
  expect(down[1]).toMatchObject({ status: "fault", message: expect.stringContaining("Check DATABASE_URL") });
  expect(JSON.stringify([well, mistyped, down])).not.toContain("hunter2");
});
