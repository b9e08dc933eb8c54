import { join } from "node:path";
import { expect, test } from "vitest";
import {
  holderOfAdminToken,
  issueSignInTicket,
  redeemSignInTicket,
  userOfSession,
} from "../../src/assistant/people/credentials.js";
import { backUp } from "../../src/commands/backup.js";
import { hold } from "../../src/commands/hold.js";
import { restore } from "../../src/commands/restore.js";
import { loadConfig } from "../../src/config.js";
import { DAY, HOUR, MANAGER, triaging } from "../story/setup.js";
import { type Errand, SECRET_KEY, scratchFolder, startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";

const ON_SQLITE = { DATABASE_URL: "" };
const terminal = { print: () => undefined };
const configOf = ({ dataDir }: Errand, env = {}) =>
  loadConfig({ ERRAND_DATA_DIR: dataDir, ERRAND_SECRET_KEY: SECRET_KEY, ...env }, dataDir);
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Backs up now, and gives the way back to that backup. */
function checkpoint(errand: Errand) {
  const file = join(scratchFolder(), "backup.db");
  backUp(configOf(errand), terminal, file);
  return async () => {
    await errand.app.stop();
    errand.clock.advance(HOUR);
    await restore(configOf(errand), terminal, file);
    await errand.restart();
    await errand.drain();
  };
}

test.each([0, 1])(
  "triage that ran %i times before the backup repeats no draft, and misses no later mail",
  async (runs) => {
    const { errand, mailbox, morning, lastTo, ana } = await triaging(ON_SQLITE);
    if (runs) await morning();
    const goBack = checkpoint(errand);
    await morning(MANAGER);
    await goBack();
    expect(lastTo(ana).text).toContain("it goes on from the restore");

    await errand.pass(HOUR);
    mailbox.deliver({ ...MANAGER, subject: "While it was off" });
    if (runs) await errand.pass(3 * DAY);
    await errand.post("/api/workflows/inbox-triage/activate");
    await errand.run(undefined, "inbox-triage");
    expect([mailbox.drafts.length, new Set(mailbox.drafts.map(({ threadId }) => threadId)).size]).toEqual([2, 2]);
    expect(await errand.gates()).toEqual([]);
  },
);

test("a search with no cursor asks before it writes again for mail from before the restore", async () => {
  const { errand, mailbox, morning } = await triaging(ON_SQLITE);
  const { definition } = await errand.get("/api/workflows/inbox-triage");
  await errand.install(JSON.parse(JSON.stringify(definition).replace('"since":"cursor"', '"since":"7d"')));
  const goBack = checkpoint(errand);
  await morning(MANAGER);
  await goBack();
  await errand.post("/api/workflows/inbox-triage/activate");
  await morning({ ...MANAGER, subject: "New" });
  expect(mailbox.drafts).toHaveLength(2);
  const gates = await errand.gates();
  expect(gates).toMatchObject([{ kind: "unknown_outcome", message: expect.stringContaining("restored") }]);
  await errand.decide(gates[0], "mark_done");
  await morning();
  expect([mailbox.drafts.length, await errand.gates()]).toEqual([2, []]);
});

test("watched words that came since the backup are not news again, and the last success is the restore", async () => {
  const { errand } = await startOffice(ON_SQLITE);
  await errand.install({
    steps: [
      {
        id: "look",
        action: "data.watch_words",
        params: { text: { $ref: "trigger.payload" }, words: ["in stock"], until: "present" },
      },
      { id: "since", action: "data.set", params: { since: { $ref: "run.last_success_at" } } },
    ],
  });
  const look = async (text: string) => JSON.stringify(await errand.run(text));
  await look("sold out");
  const goBack = checkpoint(errand);
  expect(await look("in stock")).toContain("now says");
  const restoredAt = new Date(errand.clock.now() + HOUR).toISOString();
  await goBack();
  await errand.post("/api/workflows/test/activate");
  const after = await look("in stock");
  expect(after).toContain('"news":""');
  expect(after).toContain(`"since":"${restoredAt}"`);
  await look("sold out");
  expect(await look("in stock")).toContain("now says");
});

test("a hold ends API tokens, webhook tokens, sign-in links and sessions, and the admin's token gets new ones", async () => {
  const errand = await startErrand();
  const { token } = await errand.post("/api/tokens", { name: "laptop" });
  const { webhook } = await errand.install({
    trigger: { type: "webhook" },
    steps: [{ id: "set", action: "data.set", params: { a: 1 } }],
  });
  const { context } = errand.app;
  const link = async () => issueSignInTicket(context, await holderOfAdminToken(context));
  const [unused, { session }] = [await link(), await redeemSignInTicket(context, await link())];

  await hold(configOf(errand, errand.database), terminal);
  expect((await errand.request("GET", "/api/workflows", undefined, bearer(token))).status).toBe(401);
  expect(await userOfSession(context, session)).toBeUndefined();
  await expect(redeemSignInTicket(context, unused)).rejects.toThrow("has expired");
  const renewed = (await errand.post("/api/workflows/test/activate")).webhook;
  const post = async (given: string) => (await errand.request("POST", webhook.url, {}, bearer(given))).status;
  expect([await post(webhook.token), await post(renewed.token)]).toEqual([401, 202]);
  expect(JSON.stringify(await errand.get("/api/messages"))).toMatch(/webhook gets a new token.*API tokens no longer/);
});

test("snoozed mail comes back, also what was snoozed after the backup", async () => {
  const { errand, mailbox, say, click } = await startOffice(ON_SQLITE);
  await click(await say("Snooze mail from pat@example.org for 2 days"), "Turn on");
  await errand.pass(HOUR);
  mailbox.deliver({ subject: "Before" });
  await errand.pass(HOUR);
  const goBack = checkpoint(errand);
  mailbox.deliver({ subject: "After" });
  await errand.pass(HOUR);
  expect(mailbox.inbox()).toEqual([]);
  await goBack();
  expect([mailbox.inbox(), mailbox.labelled("Errand/Snoozed")]).toEqual([["Before", "After"], []]);
});

test("someone whose snooze the backup never knew is told where their mail is", async () => {
  const { errand, mailbox, say, click, lastTo, ana } = await startOffice(ON_SQLITE);
  await say("help");
  const goBack = checkpoint(errand);
  await click(await say("Snooze mail from pat@example.org for 2 days"), "Turn on");
  await errand.pass(HOUR);
  mailbox.deliver({ subject: "After" });
  await errand.pass(HOUR);
  await goBack();
  expect(JSON.stringify(lastTo(ana))).toMatch(/restored from a backup.*look for that under Errand\/Snoozed/);
});
