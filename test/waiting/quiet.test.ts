import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import type { Office } from "../support/office.js";
import { approval, at, office, reminders, triage } from "./setup.js";

const cron = (schedule: string) => ({ trigger: { type: "cron", schedule, timezone: "Europe/Amsterdam" } });
const stranger = (name: string) => ({ from: `${name}@${name}.example`, subject: `Offer from ${name}` });

async function triaging() {
  const o = await office();
  await o.click(
    await o.say("Every weekday at 8am triage my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  return o;
}

/** Lives through a day, counted from Monday 4 January, and gives the new messages. */
async function live(o: Office, day: number, user = o.ana) {
  const { length } = o.slack.messages(user);
  for (const hour of [7, 8, 12, 17, 18])
    await at(o, new Date(Date.UTC(2027, 0, 4) + day * DAY + hour * HOUR).toISOString());
  return o.slack.messages(user).slice(length);
}

test("a week of unanswered weekday triage is one message a run, and none at the weekend", async () => {
  const o = await triaging();
  const week = [];
  for (let day = 0; day < 7; day += 1) {
    for (let nth = 0; nth < (day === 3 ? 0 : day === 2 ? 12 : 2); nth += 1)
      o.mailbox.deliver(stranger(`s${day}x${nth}`));
    week.push(await live(o, day));
  }
  expect(week.map(({ length }) => length)).toEqual([1, 1, 1, 1, 1, 0, 0]);
  const [monday, tuesday, , thursday] = week.flat();
  expect(tuesday.text).toMatch(/has 2 questions for you[\s\S]*2 waiting for an answer[\s\S]*2 older questions/);
  expect(thursday.text).toContain("Reminder: 16 questions waiting");

  await o.click(monday, "Archive");
  expect(monday.text).toContain("1 decided by you");
  expect(tuesday.text).toContain("1 older question is");
  await o.click(tuesday, "Show what is open");
  expect([o.lastTo(o.ana), o.lastPrivate(o.ana)].map((one) => one?.text).join()).toContain("17 questions waiting");
});

test("an offer joins the message whose answers led to it", async () => {
  const o = await triaging();
  for (const name of ["a", "b", "c"]) o.mailbox.deliver({ from: `${name}@vendor.example`, subject: `Deal ${name}` });
  const [message] = await live(o, 0);
  for (let nth = 0; nth < 3; nth += 1) await o.click(message, "Archive");
  expect(o.lastTo(o.ana)).toBe(message);
  await o.click(message, "Keep asking");
  expect(message.labels).not.toContain("Keep asking");
  expect((await o.errand.get("/api/rule-offers")).items).toEqual([]);
});

test("an evening run carries the reminder, and an early one with nothing to say leaves it until 9:00", async () => {
  for (const [schedule, hour] of [
    ["0 18 * * *", 17],
    ["0 8 * * *", 8],
  ] as const) {
    const o = await office();
    o.mailbox.deliver(stranger("pat"));
    await o.errand.install({ ...triage(), ...cron(schedule) });
    await live(o, 0);
    const news = await live(o, 1);
    expect(news.map(({ ts }) => new Date(Number(ts) * 1000).getUTCHours())).toEqual([hour]);
    expect(news[0].text).toContain("Reminder: 1 question waiting");
  }
});

test("a question that would expire before any run reminds of it gets one last call", async () => {
  const o = await office();
  await o.errand.install({ ...approval({ expires_after: "4 days" }), ...cron("0 8 * * 1") });
  const days = [];
  for (let day = 0; day < 6; day += 1) days.push((await live(o, day)).length);
  expect(days).toEqual([1, 0, 0, 1, 1, 0]);
  expect(o.lastTo(o.ana).text).toMatch(/expired|nobody answered|no answer/i);
});

test("an approver is still reminded daily, and the owner is not", async () => {
  const o = await office();
  await o.errand.install({ ...approval({ approvers: ["@Ben"] }), ...cron("0 8 * * 1") });
  for (let day = 0; day < 3; day += 1) await live(o, day);
  expect([reminders(o, o.ben).length, reminders(o, o.ana).length]).toEqual([2, 0]);
});

test("a note of what was left out is said once, in a message that can still be paged and answered in its thread", async () => {
  const o = await office();
  for (let nth = 0; nth < 14; nth += 1) o.mailbox.deliver(stranger(`s${nth}`));
  const workflow = triage();
  Object.assign(workflow.steps[0].params ?? {}, { max_results: 12 });
  await o.errand.install({ ...workflow, ...cron("0 8 * * *"), completion: { notify: "slack" } });
  const [message, ...rest] = await live(o, 0);
  expect(rest).toEqual([]);
  expect(message.text).toMatch(/^.* has 12 questions for you/);
  expect(message.text.match(/for the next run|Narrow what I read|Check by hand/g)).toHaveLength(1);
  await o.click(message, "Next");
  await o.slack.dm(o.ana, "keep 11", message.ts);
  await o.errand.drain();
  expect(await o.errand.gates()).toHaveLength(11);
  expect(message.text).toContain("1 decided by you");
});

test("mails that each start a run share a card, and have one reminder a day", async () => {
  const o = await office();
  await o.click(await o.say("Triage my inbox"), "Turn on");
  await o.errand.pass(HOUR);
  const { length } = o.slack.messages(o.ana);
  for (const name of ["a", "b", "c"]) {
    o.mailbox.deliver(stranger(name));
    await o.errand.pass(HOUR / 6);
  }
  expect(o.slack.messages(o.ana).slice(length)).toMatchObject([{ text: expect.stringContaining("3 questions") }]);
  expect(await live(o, 1)).toMatchObject([{ text: expect.stringContaining("Reminder: 3 questions") }]);
});
