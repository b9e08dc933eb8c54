import { expect, test } from "vitest";
import { dataOf, startFakeModel } from "../fakes/model.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import {
  COLLEAGUE,
  DAY,
  drafted,
  HOUR,
  labelsOf,
  MANAGER,
  NEWSLETTER,
  STRANGER,
  triageFixture,
  triaging,
} from "./setup.js";

test("promise 8, it works with no model key: the whole story over Socket Mode", async () => {
  const office = await drafted();
  const { errand, mailbox, linear, slack, ana, channel, draft, click, lastTo } = office;
  const [newsletter, manager] = [NEWSLETTER, MANAGER, STRANGER, COLLEAGUE].map((mail) => mailbox.deliver(mail));

  await click(draft, "Try it");
  expect(lastTo(ana).text).toMatch(/Sale .*\nWould be archived/);
  expect(lastTo(ana).text).toMatch(/Offer .*\nI would ask you/);
  expect(labelsOf(office, newsletter)).toEqual(["INBOX", "UNREAD"]);
  expect([mailbox.drafts, await errand.gates(), slack.messages(channel)]).toEqual([[], [], []]);

  await click(draft, "Turn on");
  expect(lastTo(ana).text).toBe("Inbox triage is on. Its next run is Mon 4 Jan, 8:00 AM.");
  const before = slack.messages(ana).length;
  await errand.pass(HOUR);
  expect(labelsOf(office, newsletter)).toContain("Errand/Archived");
  expect(labelsOf(office, newsletter)).not.toContain("INBOX");
  expect(mailbox.drafts.map(({ threadId }) => threadId)).toEqual([manager.threadId]);
  expect(slack.messages(ana)).toHaveLength(before + 1);
  const [questions, digest] = [lastTo(ana), lastTo(channel)];
  expect(questions.text).toContain("Inbox triage has 2 questions for you.");
  expect(digest.text).toContain("2 handled alone. 2 waiting for an answer.");

  await click(questions, "File ticket", {
    nth: questions.text.indexOf("Offer") < questions.text.indexOf("login") ? 1 : 0,
  });
  expect(linear.issues).toMatchObject([
    { title: COLLEAGUE.subject, description: expect.stringContaining("https://mail.google.com/") },
  ]);
  expect(digest.text).toContain("1 decided by Ana. 1 waiting for an answer.");
  await click(questions, "Archive");
  expect(questions.text).toContain("Ana chose Archive.\nNext time I'll archive mail from pat@vendor.example.");
  expect(digest.text).toContain("2 handled alone, 2 decided by Ana.");
  expect(digest.text).not.toMatch(/Sale|Budget|Offer|login|@/);
  expect(slack.messages(channel)).toEqual([digest]);

  const next = mailbox.deliver({ ...STRANGER, subject: "Another offer" });
  await errand.pass(DAY);
  expect(labelsOf(office, next)).toContain("Errand/Archived");
  expect(lastTo(ana)).toBe(questions);
  expect(lastTo(channel).text).toContain("1 handled by Ana's rules.");
  expect(errand.logs.filter(({ level }) => level >= 40)).toEqual([]);
});

test("the example workflow file runs unchanged", async () => {
  const { errand, slack, mailbox, ana, click, lastTo } = await startOffice();
  const channel = slack.addChannel("daily-triage", { members: [ana] });
  for (const mail of [NEWSLETTER, MANAGER, STRANGER]) mailbox.deliver(mail);
  await errand.install(triageFixture());
  await errand.pass(HOUR / 2);
  await click(lastTo(ana), "Archive");
  expect(lastTo(channel).text).toContain("2 handled alone, 0 by your rules, 1 decided by you.");
  expect((await errand.get("/api/runs")).items).toMatchObject([{ status: "success" }]);
});

test("9,000 old unread mails are left alone", async () => {
  const { mailbox, clock, morning, errand } = await triaging();
  for (let age = 0; age < 9000; age++) mailbox.deliver({ ...NEWSLETTER, receivedAt: clock.now() - DAY - age * 60_000 });
  await morning(NEWSLETTER);
  expect(mailbox.messages.filter(({ labelIds }) => !labelIds.has("INBOX"))).toEqual([mailbox.messages.at(-1)]);
  expect(await errand.gates()).toEqual([]);
});

test("no mail is skipped between runs, and none is handled or asked about twice", async () => {
  const { mailbox, errand, morning, command } = await triaging();
  await morning(MANAGER, STRANGER);
  await command("off inbox-triage");
  mailbox.deliver({ ...MANAGER, subject: "Just after the run" });
  await errand.pass(3 * DAY);
  await command("on inbox-triage");
  expect(await morning()).toEqual([]);
  expect(await morning()).toEqual([]);
  expect(mailbox.drafts.map(({ mail }) => mail.subject)).toEqual(["Re: Budget", "Re: Just after the run"]);
  expect(await errand.gates()).toHaveLength(1);
});

test("a new reply in a thread is sorted again, but never gets a second ticket", async () => {
  const { mailbox, linear, errand, morning, click } = await triaging();
  const { threadId } = mailbox.deliver(COLLEAGUE);
  const [questions] = await morning();
  await click(questions, "File ticket");
  expect(await morning({ ...COLLEAGUE, subject: "Re: Can you fix login?", threadId })).toEqual([]);
  expect((await errand.get("/api/runs")).items[0]).toMatchObject({ status: "success", counts: { memory: 1 } });
  expect(linear.issues).toHaveLength(1);
});

test("a run with nothing to report posts nothing", async () => {
  const { slack, channel, errand, morning } = await triaging();
  expect(await morning()).toEqual([]);
  expect((await errand.get("/api/runs")).items).toMatchObject([{ status: "success" }]);
  expect(slack.messages(channel)).toEqual([]);
});

test("a digest's details go to the owner alone", async () => {
  const { channel, ana, ben, morning, click, lastTo, lastPrivate } = await triaging();
  await morning(NEWSLETTER);
  await click(lastTo(channel), "Details", { user: ben });
  expect(lastPrivate(ben).text).toBe("Only this workflow's owner can see that.");
  await click(lastTo(channel), "Details");
  expect(lastPrivate(ana).text).toMatch(/Sale .*\nArchived\./);
});

test("a subject cannot ping a channel or unfurl a link", async () => {
  const { morning, command } = await triaging();
  const subject = "<!channel> <@U0ERRAND> <https://bait.example|Pay>";
  const [questions] = await morning({ ...STRANGER, subject, text: "<!here> https://bait.example/x" });
  for (const message of [questions, await command("pending")]) {
    expect(message.text).toContain("<!channel>");
    expect(message.markup + message.rawText).not.toMatch(/<[!@]|https:\/\/bait/);
  }
});

test("one unreadable mail does not fail the run", async () => {
  const office = await triaging();
  const newsletter = office.mailbox.deliver(NEWSLETTER);
  await office.morning({ raw: Buffer.from([0xff, 0, 0xfe, 1]) });
  expect(labelsOf(office, newsletter)).toContain("Errand/Archived");
  expect((await office.errand.get("/api/runs")).items[0].status).toMatch(/success|waiting/);
});

test("with a model, a clear request is filed, and a doubtful one is still asked about", async () => {
  const model = await using(startFakeModel());
  model.answer((request) => ({
    content: {
      verdicts: dataOf<{ items: { item: number; title: string }[] }>(request).items.map(({ item, title }) => ({
        item,
        reasoning: "It asks for work.",
        category: "Requests from teammates",
        confidence: title === COLLEAGUE.subject ? 0.95 : 0.4,
        suggestion: "file_ticket",
      })),
    },
  }));
  const { morning, linear, errand } = await triaging({ OPENAI_API_KEY: model.apiKey, OPENAI_BASE_URL: model.url });
  await morning(COLLEAGUE, STRANGER, NEWSLETTER);
  expect(linear.issues.map(({ title }) => title)).toEqual([COLLEAGUE.subject]);
  expect(await errand.gates()).toMatchObject([{ item: { title: "Offer" } }]);
  expect(JSON.stringify(model.requests)).not.toContain(NEWSLETTER.from);
});
