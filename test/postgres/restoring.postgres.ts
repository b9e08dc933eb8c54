import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { hold } from "../../src/commands/hold.js";
import { loadConfig } from "../../src/config.js";
import { live } from "../outages/setup.js";
import { startSkewed } from "../outages/skewed.js";
import { DAY, HOUR, MANAGER, triaging } from "../story/setup.js";
import { type Errand, SECRET_KEY, scratchFolder } from "../support/harness.js";
import { scratchDatabase } from "../support/postgres.js";
import { program } from "../support/postgres-server.js";
import { ref, ticket } from "../support/steps.js";

const call = (name: string, ...args: string[]) => promisify(execFile)(program(name), args);

/** Dumps now, and gives the way back by the steps in the manual. */
async function dumped(errand: Errand) {
  const file = join(scratchFolder(), "dump");
  await call("pg_dump", "-Fc", "-f", file, errand.database.DATABASE_URL ?? "");
  return async () => {
    await errand.app.stop();
    errand.clock.advance(HOUR);
    const { DATABASE_URL = "" } = await scratchDatabase("template0");
    await call("pg_restore", "-d", DATABASE_URL, file);
    const settings = { DATABASE_URL, ERRAND_DATA_DIR: errand.dataDir, ERRAND_SECRET_KEY: SECRET_KEY };
    const clock = vi.spyOn(Date, "now").mockImplementation(errand.clock.now);
    await hold(loadConfig(settings, errand.dataDir), { print() {} }).finally(() => clock.mockRestore());
    await errand.restart({ DATABASE_URL });
    await errand.drain();
  };
}

test("a dump that is put back and held revives no revoked token, and repeats no draft", async () => {
  const { errand, mailbox, morning } = await triaging();
  const { id, token } = await errand.post("/api/tokens", { name: "laptop" });
  const status = async () =>
    (await errand.request("GET", "/api/workflows", undefined, { authorization: `Bearer ${token}` })).status;
  await morning();
  const goBack = await dumped(errand);
  expect(await status()).toBe(200);
  await errand.request("DELETE", `/api/tokens/${id}`);
  await morning(MANAGER);
  await goBack();
  expect(await status()).toBe(401);

  await errand.pass(HOUR);
  mailbox.deliver({ ...MANAGER, subject: "After the restore" });
  await errand.post("/api/workflows/inbox-triage/activate");
  await errand.run(undefined, "inbox-triage");
  expect([mailbox.drafts.length, new Set(mailbox.drafts.map(({ threadId }) => threadId)).size]).toEqual([2, 2]);
});

test("a slot that a fast clock set off before the dump does not run again", async () => {
  const { errand, blip, filed } = await startSkewed({ steady: true });
  const steps = [ticket("t", ref("trigger.scheduled_for"))];
  await errand.install({ trigger: { type: "cron", schedule: "0 14 * * *" }, steps });
  await blip(9 * HOUR);
  await errand.pass(HOUR);
  await (await dumped(errand))();
  await errand.post("/api/workflows/test/activate");
  await live(errand, 8 * HOUR, HOUR);
  await errand.pass(DAY);
  expect(filed()).toEqual(["2027-01-04T14:00:00.000Z", "2027-01-05T14:00:00.000Z"]);
});
