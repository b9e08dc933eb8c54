import { describe, expect, test } from "vitest";
import { GoogleError } from "../fakes/google/index.js";
import { MINUTE, startWatching } from "../google/watching.js";
import { scratchFolder } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { connectAccount, HOUR, HOURLY, READS_MAIL, startUnconnected } from "./setup.js";

const ARCHIVES_MAIL = [
  ...READS_MAIL,
  { id: "sort", action: "llm_classify", input_from: "mail", categories: ["newsletter", "ambiguous"] },
  { id: "act", rules: [{ category: "newsletter", action: "gmail.archive", auto: true }] },
];
const NEWSLETTER = { from: "news@shop.example", subject: "Sale", headers: { "List-Id": "<news.shop.example>" } };
const slowDown = () => new GoogleError(429, "rateLimitExceeded", "Slow down", { "retry-after": "300" });

describe("a missing permission", () => {
  test("blocks turning on, and is named", async () => {
    const office = await startUnconnected();
    const { errand } = office;
    await connectAccount(office);
    const steps = [{ id: "task", action: "tasks.create_task", params: { title: "Pay" } }];
    await expect(errand.install({ steps })).rejects.toThrow(/without the permission tasks.*errand connect/);
  });

  test("met in a run stops the workflow, with one message", async () => {
    const { errand, google, slack, ana } = await startOffice();
    await errand.install({ trigger: HOURLY, steps: READS_MAIL });
    google.failNext("gmail.messages.list", new GoogleError(403, "insufficientPermissions"));
    await errand.pass(HOUR);
    await errand.pass(HOUR);
    expect((await errand.get("/api/workflows/test")).issue.code).toBe("scope_missing");
    expect(slack.messages(ana)).toMatchObject([
      { text: expect.stringContaining("lacks permission"), labels: expect.arrayContaining(["Recheck"]) },
    ]);
  });
});

test("“why did it fail?” gives the reason of the last run", async () => {
  const { errand, google, say } = await startOffice();
  await errand.install({ steps: READS_MAIL });
  google.failNext("gmail.messages.list", new GoogleError(400, "badRequest", "Bad query"));
  await errand.run();
  expect((await say("why did it fail?")).text).toContain("Bad query");
});

test.each([
  ["gmail.send", { to: "kim@example.org", subject: "Hi", body: "Hi" }, "cannot send mail"],
  ["gmail.find_unanswered", {}, "holds no sent mail"],
])("the mail folder blocks turning on %s", async (action, params, reason) => {
  const { errand } = await startUnconnected({ ERRAND_MAIL_DIR: scratchFolder() });
  await expect(errand.install({ steps: [...READS_MAIL, { id: "act", action, params }] })).rejects.toThrow(reason);
});

describe("a dead token sends one message for each workflow", () => {
  test("when several meet it at once", async () => {
    const { errand, google, watch, messages } = await startWatching();
    await watch("gmail.message", {}, { id: "watcher" });
    for (const id of ["first", "second"]) {
      await errand.install({ workflow_id: id, name: id, trigger: HOURLY, steps: READS_MAIL });
    }
    google.revoke("you@example.com");
    for (let hour = 0; hour < 3; hour += 1) await errand.pass(HOUR);
    expect(
      messages()
        .map((text) => /(\w+) has stopped/.exec(text)?.[1])
        .sort(),
    ).toEqual(["first", "second", "watcher"]);
  });

  test("when many items of one run meet it, and those items are not lost", async () => {
    const { errand, google, mailbox, messages } = await startWatching();
    for (let mail = 0; mail < 20; mail += 1) mailbox.deliver({ ...NEWSLETTER, subject: `Sale ${mail}` });
    await errand.install({ trigger: HOURLY, steps: ARCHIVES_MAIL, completion: { notify: "slack" } });
    google.failNext("gmail.threads.modify", () => google.revoke("you@example.com"));
    await errand.pass(HOUR);
    expect(messages()).toEqual([expect.stringContaining("has stopped")]);
    await errand.restart(google.env());
    await errand.post("/api/workflows/test/recheck");
    await errand.pass(HOUR);
    expect(mailbox.inbox()).toEqual([]);
  });

  test("when many runs meet it, and their events are not lost", async () => {
    const { errand, google, mailbox, messages } = await startWatching();
    const steps = [
      { id: "act", action: "gmail.archive", auto: true, params: { thread_id: { $ref: "trigger.payload.id" } } },
    ];
    await errand.install({ trigger: { type: "event", source: "gmail.message" }, steps });
    for (let mail = 0; mail < 20; mail += 1) mailbox.deliver({ subject: `Mail ${mail}` });
    google.failNext("gmail.threads.modify", () => google.revoke("you@example.com"));
    await errand.pass(MINUTE);
    expect(messages()).toEqual([expect.stringContaining("has stopped")]);
    await errand.restart(google.env());
    await errand.post("/api/workflows/test/recheck");
    await errand.pass(HOUR);
    expect(mailbox.inbox()).toEqual([]);
  });
});

describe("a rate limit delays work and never loses it", () => {
  test("in a poll", async () => {
    const { errand, google, mailbox, watch, messages } = await startWatching();
    await watch("gmail.message");
    mailbox.deliver({ subject: "New" });
    google.failNext("gmail.messages.get", slowDown());
    await errand.pass(MINUTE);
    await errand.pass(4 * MINUTE);
    expect(messages()).toEqual([]);
    await errand.pass(MINUTE);
    expect(messages()).toEqual(["Saw New"]);
  });

  test("in a poll, and one that lasts over an hour is reported", async () => {
    const { errand, google, mailbox, watch, messages, seen } = await startWatching();
    await watch("gmail.message");
    mailbox.deliver({ subject: "New" });
    for (let poll = 0; poll < 5; poll += 1) {
      google.failNext("gmail.messages.list", slowDown());
      await errand.pass(HOUR / 4);
    }
    expect(messages()).toEqual([expect.stringMatching(/has stopped.*over 1 hour.*slow down.*Recheck/)]);
    await errand.post("/api/workflows/test/recheck");
    await errand.drain();
    expect(seen()).toEqual(["New"]);
  });

  test("in an action, past the usual three attempts", async () => {
    const { errand, google, mailbox, messages } = await startWatching();
    mailbox.deliver(NEWSLETTER);
    await errand.install({ steps: ARCHIVES_MAIL });
    for (let attempt = 0; attempt < 5; attempt += 1) google.failNext("gmail.threads.modify", slowDown());
    const { id } = await errand.run();
    for (let wait = 0; wait < 4; wait += 1) await errand.pass(5 * MINUTE);
    expect(mailbox.inbox()).toHaveLength(1);
    await errand.pass(5 * MINUTE);
    expect([mailbox.inbox(), messages()]).toEqual([[], []]);
    expect((await errand.get(`/api/runs/${id}`)).status).toBe("success");
  });
});
