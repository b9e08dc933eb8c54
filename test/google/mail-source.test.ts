import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Json } from "../../src/common/json.js";
import { MAX_LISTED, pollMail } from "../../src/integrations/mail/sources/new-mail.js";
import { type Mailbox, PAGE_SIZE, type Search } from "../../src/mail/mailbox.js";
import { parseQuery } from "../../src/mail/search/query.js";
import { saveConnection } from "../../src/store/connections/connections.js";
import { FIRST_ADMIN_ID } from "../../src/store/people/users.js";
import type { ItemRef } from "../../src/workflow/item.js";
import { formatMail } from "../fakes/google/mailbox.js";
import { fakeCall } from "../support/call.js";
import { createClock, scratchFolder } from "../support/harness.js";
import { START, setUp, titles } from "./setup.js";
import { MINUTE, startWatching } from "./watching.js";

test("new mail fires once, also across a restart, and old or own mail never does", async () => {
  const { errand, mailbox, watch, seen } = await startWatching();
  mailbox.deliver({ subject: "Old" });
  await watch("gmail.message");
  mailbox.deliver({ subject: "New" });
  mailbox.write({ subject: "Note to self", labels: ["SENT", "INBOX"] });
  mailbox.write({ subject: "Draft", labels: ["DRAFT"] });
  await errand.pass(MINUTE);
  await errand.restart();
  await errand.pass(MINUTE);
  await errand.pass(120 * MINUTE);
  expect(seen()).toEqual(["New"]);
});

test("workflows that watch one account read each mail once between them, and link to that account", async () => {
  const { errand, google, mailbox, watch, seen } = await startWatching();
  for (const id of ["one", "two", "three"]) await watch("gmail.message", {}, { id, field: "url" });
  mailbox.deliver();
  await errand.pass(MINUTE);
  expect(seen()).toEqual(Array(3).fill(expect.stringContaining("authuser=you%40example.com")));
  expect(google.calls.filter((name) => name === "gmail.messages.get")).toHaveLength(1);
});

test("new mail that another workflow has already archived still fires, once", async () => {
  const { errand, mailbox, watch, seen } = await startWatching();
  await watch("gmail.message");
  mailbox.deliver({ subject: "Archived by a rule", labels: ["Errand/Archived"] });
  mailbox.deliver({ subject: "Never in the inbox", labels: ["Lists"] });
  await errand.pass(MINUTE);
  await errand.pass(MINUTE);
  expect(seen()).toEqual(["Archived by a rule"]);
});

test("so does a file that has just been moved to the folder's archive", async () => {
  const dir = scratchFolder();
  // The file system says when a file was moved, so the clock starts at its time.
  const clock = createClock(Date.now());
  const { errand, watch, seen } = await startWatching({ ERRAND_MAIL_DIR: dir, GOOGLE_REFRESH_TOKEN: "" }, clock);
  mkdirSync(join(dir, "archive"));
  writeFileSync(join(dir, "archive/a.eml"), formatMail({ subject: "Old" }));
  await watch("gmail.message");
  writeFileSync(join(dir, "archive/b.eml"), formatMail({ subject: "Archived by a rule" }));
  writeFileSync(join(dir, "c.eml"), formatMail({ subject: "Archived later" }));
  await errand.pass(MINUTE);
  renameSync(join(dir, "c.eml"), join(dir, "archive/c.eml"));
  await errand.pass(MINUTE);
  expect(seen().sort()).toEqual(["Archived by a rule", "Archived later"]);
});

test("a label put on an old thread fires once", async () => {
  const { errand, mailbox, watch, seen } = await startWatching();
  mailbox.deliver({ subject: "Filed", labels: ["To do"] });
  const { threadId } = mailbox.deliver({ subject: "Old", receivedAt: 1e12 });
  mailbox.deliver({ subject: "Re: Old", threadId, receivedAt: 1.1e12 });
  await watch("gmail.message", { label: "to DO" });
  mailbox.label(threadId, "To do");
  await errand.pass(MINUTE);
  await errand.pass(MINUTE);
  expect(seen()).toEqual(["Re: Old"]);
});

test("a dead token sends one DM, leaves another mailbox running, and resumes from the old cursor", async () => {
  const { errand, google, mailbox, watch, seen, messages } = await startWatching();
  await watch("gmail.message", {}, { id: "first" });
  const address = "work@example.com";
  const connect = () =>
    errand.app.store.tx((tx) =>
      saveConnection(tx, {
        userId: FIRST_ADMIN_ID,
        service: "google",
        account: address,
        now: errand.app.context.now(),
        scopes: ["https://www.googleapis.com/auth/gmail.modify"],
        secret: google.issueRefreshToken(address),
      }),
    );
  await connect();
  await watch("gmail.message", {}, { id: "second", account: address });
  google.revoke(address);
  google.mailbox(address).deliver({ subject: "While broken" });
  mailbox.deliver({ subject: "Healthy" });
  for (let poll = 0; poll < 3; poll++) await errand.pass(60 * MINUTE);
  expect(seen()).toEqual(["Healthy"]);
  expect(messages().filter((text) => text.includes("no longer accepts"))).toHaveLength(1);
  expect(JSON.stringify(await errand.get("/api/workflows/second"))).toContain("needs-attention");
  expect((await errand.request("POST", "/api/workflows/second/recheck")).status).toBe(422);
  await connect();
  await errand.post("/api/workflows/second/recheck");
  await errand.pass(MINUTE);
  expect(seen()).toEqual(["Healthy", "While broken"]);
});

test("a file put in the mail folder fires once", async () => {
  const dir = scratchFolder();
  const { errand, watch, seen } = await startWatching({ ERRAND_MAIL_DIR: dir, GOOGLE_REFRESH_TOKEN: "" });
  writeFileSync(join(dir, "a.eml"), formatMail({ subject: "Old" }));
  await watch("gmail.message", { from: "Pat@example.org; lee@example.org" });
  writeFileSync(join(dir, "b.eml"), formatMail({ subject: "New" }));
  writeFileSync(join(dir, "c.eml"), formatMail({ subject: "Other", from: "kim@example.org" }));
  await errand.pass(MINUTE);
  await errand.pass(MINUTE);
  expect(seen()).toEqual(["New"]);
});

test("mails that share a timestamp and span several polls each fire once", async () => {
  const { box, clock, poll, sample } = await setUp();
  let polled = await poll({}, undefined);
  clock.at += MINUTE;
  const subjects = Array.from({ length: 130 }, (_, index) => `Mail ${index}`);
  for (const subject of subjects) box.deliver({ subject, receivedAt: START + 5000 });
  const fired = [];
  for (let turn = 0; turn < 3; turn++) {
    polled = await poll({}, polled.cursor);
    expect(polled.more ?? false).toBe(turn === 0);
    fired.push(...polled.events.map(({ item }) => item));
  }
  expect(titles(fired)).toEqual(subjects);
  expect(await sample({})).toMatchObject({ title: "Mail 129" });
});

test("a backlog larger than one poll can list is worked through to its oldest mail", async () => {
  const times = Array.from({ length: MAX_LISTED + 50 }, (_, index) => START + 5000 + index * 400).reverse();
  const read = new Set<string>();
  const mailbox = {
    datesArrivals: true,
    async *list({ after = 0, before = Infinity }: Search) {
      const found = times.filter((at) => at >= after && at < before).map((at) => ({ id: `${at}`, revision: `${at}` }));
      while (found.length > 0) yield found.splice(0, PAGE_SIZE);
    },
    async read({ id }: ItemRef) {
      read.add(id);
      return { receivedAt: Number(id), outgoing: true };
    },
  } as unknown as Mailbox;
  const watch = { ...fakeCall({ now: START + 600 * MINUTE }), since: START };
  let polled = await pollMail(mailbox, parseQuery("in:inbox"), watch, undefined);
  do polled = await pollMail(mailbox, parseQuery("in:inbox"), watch, polled.cursor);
  while (polled.more);
  expect(read.size).toBe(times.length);
});

test("a workflow is not set off by the mail that it sends, drafts or labels", async () => {
  const { errand, mailbox, watch, seen } = await startWatching();
  mailbox.deliver({ subject: "Old", labels: ["Seen"] });
  const letter = { to: "you@example.com", subject: "Echo", body: "Got one" };
  const steps = [
    { id: "send", action: "gmail.send", auto: true, params: letter },
    { id: "draft", action: "gmail.create_draft", auto: true, params: letter },
    {
      id: "label",
      action: "gmail.add_label",
      auto: true,
      params: { label: "Seen", thread_id: { $ref: "trigger.payload.id" } },
    },
  ];
  await watch("gmail.message", {}, { steps });
  mailbox.deliver({ subject: "New" });
  for (let poll = 0; poll < 3; poll++) await errand.pass(MINUTE);
  expect(seen()).toEqual(["New"]);
  expect((await errand.get("/api/runs")).items).toMatchObject([{ status: "success" }]);
});

test("a label on more mail than can be listed is reported once", async () => {
  let total = MAX_LISTED - 1;
  const mailbox = {
    datesArrivals: true,
    async *list() {
      const found = Array.from({ length: total }, (_, at) => ({ id: `${at}`, revision: `${at}` }));
      while (found.length > 0) yield found.splice(0, PAGE_SIZE);
    },
    read: async () => ({ receivedAt: START, outgoing: true }),
  } as unknown as Mailbox;
  const poll = (cursor?: Json) => pollMail(mailbox, parseQuery("label:Bills"), { ...fakeCall(), since: START }, cursor);
  const under = await poll();
  expect(under.skipped).toBeUndefined();
  total += 2;
  const over = await poll(under.cursor);
  expect(over.skipped).toMatch(/^Over 5,000 mails match, so I watch only the newest/);
  expect((await poll(over.cursor)).skipped).toBeUndefined();
  expect((await poll()).skipped).toBe(over.skipped);
});
