import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { team } from "./team.js";

test("a reminder comes back until it is done, and can be snoozed", async () => {
  const o = await team();
  expect((await o.say("Remind me to pay rent, and keep at it until I say it's done")).text).toContain(
    "When should I start",
  );
  await o.turnOn("Tomorrow at 9am");
  const reminders = () => o.slack.messages(o.ana).filter(({ text }) => /^Pay rent/.test(text));
  await o.until("00:00");
  await o.until("09:00");
  await o.click(o.lastTo(o.ana), "Snooze");
  expect(o.lastTo(o.ana).text).toMatch(/Snoozed until .*10:00/);
  await o.errand.restart();
  await o.slack.connected();
  await o.errand.pass(HOUR);
  await o.errand.pass(DAY);
  expect(reminders().map(({ labels }) => labels)).toEqual([[], [], ["Done", "Snooze", "Tomorrow"]]);
  expect((await o.say("done")).text).toContain("“Pay rent” is done");
  await o.errand.pass(3 * DAY);
  expect(reminders().map(({ labels }) => labels)).toEqual([[], [], []]);
});

test("a short gap is how often to remind, and leaves the night alone", async () => {
  const o = await team();
  await o.turnOn("Every day at 8pm remind me to take the pills, every hour until I confirm");
  await o.until("20:00");
  const before = o.slack.messages(o.ana).length;
  for (let hour = 0; hour < 11; hour += 1) await o.errand.pass(HOUR);
  expect(o.slack.messages(o.ana)).toHaveLength(before + 1);
  await o.errand.pass(HOUR);
  await o.reply(o.ana, o.lastTo(o.ana), "snooze 20 minutes");
  await o.errand.pass(20 * MINUTE);
  expect(o.slack.messages(o.ana)).toHaveLength(before + 4);

  await o.until("20:00");
  expect(o.slack.messages(o.ana).filter(({ labels }) => labels.includes("Done"))).toHaveLength(1);
});

test("each of several people is reminded until they are through, and the owner hears of it", async () => {
  const o = await team();
  await o.turnOn("Tomorrow at 3pm remind @Ben and @Cy to sign the form, and keep at it until they say it's done");
  await o.until("00:00");
  await o.until("15:00");
  expect(o.lastTo(o.ben).text).toContain("From Ana: Sign the form");
  await o.click(o.lastTo(o.ben), "Done", { user: o.ben });
  expect(o.lastTo(o.ana).text).toContain("Ben marked “Sign the form” as done.");
  await o.errand.pass(DAY);
  expect([o.ben, o.cy].map((person) => o.slack.messages(person).length)).toEqual([1, 2]);
});

test("each row of a list has its own Done, and the next run takes over from those that are left", async () => {
  const o = await team();
  const rows = [
    ["Name", "Due date"],
    ["Lease", "2026-12-01"],
    ["Permit", "2026-12-02"],
    ["Visa", "2027-06-01"],
  ];
  o.google.files.addSpreadsheet("Papers", rows);
  await o.turnOn("Every Monday at 9am remind me about the overdue rows in the Papers sheet until I mark them done");
  await o.until("09:00");
  const open = () => o.slack.messages(o.ana).filter(({ labels }) => labels.includes("Done"));
  const names = () => open().map(({ text }) => /Lease|Permit|Visa/.exec(text)?.[0]);
  expect(names().sort()).toEqual(["Lease", "Permit"]);
  await o.click(open()[names().indexOf("Lease")], "Done");
  await o.errand.pass(DAY);
  expect(names()).toEqual(["Permit"]);
  for (let day = 0; day < 6; day += 1) await o.errand.pass(DAY);
  expect(names().sort()).toEqual(["Lease", "Permit"]);
});

test("a daily check does not raise a late row again once it is done", async () => {
  const o = await team();
  o.google.files.addSpreadsheet("Papers", [
    ["Name", "Due date"],
    ["Lease", "2026-12-01"],
    ["Permit", "2026-12-02"],
  ]);
  await o.turnOn("Every day at 9am remind me about the overdue rows in the Papers sheet until I mark them done");
  await o.until("09:00");
  const about = (name: string) => o.slack.messages(o.ana).filter(({ text }) => text.includes(`Name: ${name}`));
  await o.click(about("Lease")[0], "Done");
  for (let day = 0; day < 2; day += 1) await o.errand.pass(DAY);
  expect([about("Lease").length, about("Permit").length]).toEqual([1, 3]);
});

test("a reminder keeps away on its days off, and comes back after them", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Every Friday at 3pm remind me to file the report until I say it's done, except on weekends",
  );
  expect(preview).toContain("every day except on Saturdays and Sundays");
  const count = () => o.slack.messages(o.ana).filter(({ text }) => /^File the report/.test(text)).length;
  const counts = [];
  await o.until("16:00");
  for (let day = 0; day < 8; day += 1) {
    await o.errand.pass(DAY);
    counts.push(count());
  }
  expect(counts).toEqual([0, 0, 0, 1, 1, 1, 2, 3]);
});
