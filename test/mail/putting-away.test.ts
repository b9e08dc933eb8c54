import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { GoogleError } from "../fakes/google/service.js";
import { planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";

async function running(sentence: string) {
  const office = await startOffice();
  const preview = await office.say(sentence);
  const { text } = preview;
  await office.click(preview, "Turn on");
  await office.errand.pass(5 * MINUTE);
  return { ...office, preview: text };
}

test.each([
  [
    "Delete mail from pat@example.org",
    "TRASH",
    /Move the mail to the trash \(I never delete for good/,
    "moved to the trash",
  ],
  ["Mark mail from pat@example.org as spam", "SPAM", /Mark the mail as spam/, "marked as spam"],
  [
    "Snooze mail from pat@example.org until Saturday",
    "Errand/Snoozed",
    /Snooze the mail until Saturday at 8:00/,
    "snoozed",
  ],
  [
    "Snooze mail from pat@example.org until Saturday at 3",
    "Errand/Snoozed",
    /until Saturday at (15:00|3:00.PM)/,
    "snoozed",
  ],
  ["Block pat@example.org", "SPAM", /Mark the mail as spam/, "marked as spam"],
  ["Archive mail from pat@example.org", "Errand/Archived", /Archive the mail/, "archived"],
])("“%s” is previewed, done and undone", async (sentence, label, promise, done) => {
  const { errand, mailbox, preview, say, click, lastTo, ana } = await running(sentence);
  expect(preview).toMatch(promise);
  mailbox.deliver({ subject: "Offer" });
  mailbox.deliver({ subject: "Lunch", from: "kim@example.org" });
  await errand.pass(5 * MINUTE);
  expect([mailbox.inbox(), mailbox.labelled(label)]).toEqual([["Lunch"], ["Offer"]]);
  await click(await say("undo the last run"), "Undo 1 item");
  expect(lastTo(ana).text).toBe(`I undid 1 item: 1 ${done}.`);
  expect([mailbox.inbox(), mailbox.labelled(label)]).toEqual([["Offer", "Lunch"], []]);
});

test("old mail is trashed, but not your own reply, newer mail, or a thread that has gone on", async () => {
  const { errand, mailbox, clock, lastTo, ana } = await running("Every day at 9am delete mail older than 30 days");
  const receivedAt = clock.now() - 40 * DAY;
  const { threadId } = mailbox.deliver({ subject: "Old", receivedAt });
  mailbox.write({ subject: "My reply", threadId, receivedAt: receivedAt + DAY });
  mailbox.deliver({ subject: "Archived since", threadId, labels: [] });
  mailbox.deliver({ subject: "Re: Plan", threadId: mailbox.deliver({ subject: "Plan", receivedAt }).threadId });
  mailbox.deliver({ subject: "New" });
  await errand.pass(DAY);
  expect(mailbox.labelled("TRASH")).toEqual(["Old"]);
  expect(lastTo(ana).text).toContain("I left “Plan” in your inbox, because a newer message has arrived");
});

test.each(["Snooze newsletters for 2 days", "Snooze mail from pat@example.org for 2 days"])(
  "“%s” brings it back unread after a restart, once, unless it was deleted",
  async (sentence) => {
    const { errand, mailbox } = await running(sentence);
    const mail = { headers: { "List-Id": "<news.example.org>" }, labels: ["INBOX"] };
    mailbox.deliver({ ...mail, subject: "Kept" });
    const { threadId } = mailbox.deliver({ ...mail, subject: "Deleted" });
    await errand.pass(5 * MINUTE);
    mailbox.remove(threadId);
    await errand.restart();
    await errand.pass(47 * HOUR);
    expect(mailbox.inbox()).toEqual([]);
    await errand.pass(HOUR);
    await errand.pass(HOUR);
    expect(["INBOX", "UNREAD", "Errand/Snoozed"].map((label) => mailbox.labelled(label))).toEqual([
      ["Kept"],
      ["Kept"],
      [],
    ]);
  },
);

test.each([
  ["POST", "/pause"],
  ["DELETE", ""],
])("snoozed mail comes back after %s %s, though Google is down just then", async (method, path) => {
  const { errand, mailbox, google, slack, ana } = await running("Snooze mail from pat@example.org for 2 days");
  for (const subject of ["One", "Two"]) mailbox.deliver({ subject });
  await errand.pass(5 * MINUTE);
  const [{ workflow_id }] = (await errand.get("/api/workflows")).items;
  google.setDown(true);
  await errand.request(method, `/api/workflows/${workflow_id}${path}`);
  await errand.pass(HOUR);
  await errand.restart();
  google.setDown(false);
  await errand.pass(HOUR);
  expect(["INBOX", "Errand/Snoozed"].map((label) => mailbox.labelled(label))).toEqual([["One", "Two"], []]);
  expect(slack.messages(ana).filter(({ text }) => text.includes("back to your inbox"))).toHaveLength(1);
});

test("the owner is told where snoozed mail is while it cannot be brought back", async () => {
  const { errand, mailbox, google, slack, ana } = await running("Snooze mail from pat@example.org for 2 days");
  for (const subject of ["One", "Two"]) mailbox.deliver({ subject });
  await errand.pass(5 * MINUTE);
  const [{ workflow_id }] = (await errand.get("/api/workflows")).items;
  google.setDown(true);
  await errand.post(`/api/workflows/${workflow_id}/pause`);
  await errand.pass(8 * DAY);
  await errand.pass(2 * DAY);
  expect(slack.messages(ana).filter(({ text }) => text.includes("under Errand/Snoozed."))).toHaveLength(1);
  google.setDown(false);
  await errand.pass(DAY);
  expect(mailbox.inbox()).toEqual(["One", "Two"]);
});

const MODIFY = "gmail.threads.modify";

test.each(["cancel", "pause"])("mail comes back after a %s during the call that hides it", async (how) => {
  const { errand, mailbox, google } = await running("Snooze mail from pat@example.org for 2 days");
  const [{ workflow_id }] = (await errand.get("/api/workflows")).items;
  mailbox.deliver({ subject: "One" });
  google.failNext(MODIFY, () => undefined);
  google.failNext(MODIFY, async () => {
    const [{ id }] = (await errand.get("/api/runs")).items;
    await errand.post(how === "cancel" ? `/api/runs/${id}/cancel` : `/api/workflows/${workflow_id}/pause`);
  });
  await errand.pass(MINUTE);
  await expect.poll(() => mailbox.inbox()).toEqual([]);
  await errand.pass(5 * MINUTE);
  expect(["INBOX", "Errand/Snoozed"].map((label) => mailbox.labelled(label))).toEqual([["One"], []]);
});

test("mail comes back when Gmail hid it, but the snooze failed", async () => {
  const { errand, mailbox, google } = await running("Snooze mail from pat@example.org for 2 days");
  mailbox.deliver({ subject: "One" });
  for (const fault of [() => undefined, "drop-reply" as const, new GoogleError(400, "failedPrecondition")])
    google.failNext(MODIFY, fault);
  await errand.pass(MINUTE);
  expect(mailbox.inbox()).toEqual([]);
  for (const _ of [1, 2]) await errand.pass(5 * MINUTE);
  expect(["INBOX", "Errand/Snoozed"].map((label) => mailbox.labelled(label))).toEqual([["One"], []]);
});

test("mail comes back though the end of its snooze was refused", async () => {
  const { errand, mailbox, google } = await running("Snooze mail from pat@example.org for 2 days");
  mailbox.deliver({ subject: "One" });
  await errand.pass(5 * MINUTE);
  google.failNext(MODIFY, new GoogleError(400, "failedPrecondition"));
  await errand.pass(2 * DAY);
  await errand.pass(5 * MINUTE);
  expect(["INBOX", "Errand/Snoozed"].map((label) => mailbox.labelled(label))).toEqual([["One"], []]);
});

test.each([
  ["until Monday at 9am", "monday 9am"],
  ["till tomorrow evening", "tomorrow 18:00"],
  ["until 5pm", "5pm"],
  ["until next week", "monday"],
  ["for a week", "1 week"],
])("a snooze %s is no schedule", async (words, until) => {
  const { workflow, questions, notUnderstood } = await planned(`Snooze mail from a@example.org ${words}`);
  expect([workflow?.trigger.type, ...questions, ...notUnderstood]).toEqual(["event"]);
  expect(workflow?.steps).toMatchObject([{ action: "gmail.snooze", params: { until } }]);
});

test("a notice with a newsletter's headers is not trashed as one", async () => {
  const { errand, mailbox } = await running("Delete newsletters");
  const headers = { "List-Id": "<news.example.org>" };
  mailbox.deliver({ subject: "This week", headers });
  mailbox.deliver({ subject: "Re: your order", headers });
  await errand.pass(5 * MINUTE);
  expect(mailbox.labelled("TRASH")).toEqual(["This week"]);
});

test.each([
  ["Permanently delete mail from a@example.org", "never delete anything for good"],
  ["Every Friday delete the mail in my spam folder", "never delete anything for good"],
  ["Delete the attachments from mail from a@example.org", "only whole mails"],
  ["Every night delete Drive files older than a year", "only whole mails"],
  ["Delete mail older than 30 days", "When should I do this?"],
])("“%s” is a question", async (sentence, question) => {
  expect(JSON.stringify((await planned(sentence)).questions)).toContain(question);
});

test("an age beside a description is searched for, and not left to a judge", async () => {
  const { workflow } = await planned("Bin shipping notifications once they're 3 days old");
  expect(workflow?.steps[0]).toMatchObject({ params: { query: "in:inbox older_than:3d" } });
});

test("mail that is still unopened after a time is searched for, and not trashed after a wait", async () => {
  const { workflow } = await planned("Delete newsletters I haven't opened in a month");
  expect(JSON.stringify(workflow?.steps[0])).toMatch(/(?=.*is:unread)(?=.*older_than:30d)/);
});

test("an order to delete mail is not taken for one to delete a workflow", async () => {
  const { say } = await running("Star mail from a@example.org");
  expect((await say("delete mail from b@example.org")).text).toContain("Move the mail to the trash");
  expect((await say("delete Mail from a@example.org: star")).text).toContain("It stops for good");
});
