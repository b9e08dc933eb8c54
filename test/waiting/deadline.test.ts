import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { team } from "./team.js";

const late = ({ text }: { text: string }) => /still (hasn't|haven't) marked/.test(text);

test("the owner hears once at the deadline, across a restart and a snooze, and the reminders go on", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Remind @Ben and @Cy tomorrow at 10 to test the alarm until they've done it, and tell me if it's still not done by 4pm",
  );
  expect(preview).toMatch(/If it isn't done by 4:00.PM, tell you once/);
  await o.until("00:00");
  await o.until("10:00");
  // Ben's clock is an hour behind.
  expect(o.lastTo(o.ben).text).toMatch(/If it isn't done by .*3:00.PM, I'll tell Ana\./);
  await o.click(o.lastTo(o.cy), "Done", { user: o.cy });
  await o.click(o.lastTo(o.ben), "Tomorrow", { user: o.ben });
  await o.errand.restart();
  await o.slack.connected();
  await o.until("15:59");
  expect(o.slack.messages(o.ana).filter(late)).toEqual([]);
  await o.until("16:00");
  expect(o.lastTo(o.ana).text).toBe("Ben still hasn't marked “Test the alarm” as done. The reminders go on.");
  expect(o.lastTo(o.ben).text).not.toContain("I'll tell");
  await o.errand.pass(DAY);
  await o.errand.pass(DAY);
  expect(o.slack.messages(o.ana).filter(late)).toHaveLength(1);
  expect(o.slack.messages(o.ben)).toHaveLength(3);
});

test("someone else hears of the owner's own task, and only when it is left undone", async () => {
  const o = await team();
  await o.turnOn("Every day at 6pm remind me to sign the log, and if I haven't by 8 tell @Ben");
  await o.until("18:00");
  expect(o.lastTo(o.ana).text).toMatch(/8:00.PM, I'll tell @?Ben/);
  await o.click(o.lastTo(o.ana), "Done");
  await o.until("20:00");
  expect(o.slack.messages(o.ben)).toEqual([]);
  await o.until("18:00");
  await o.until("20:00");
  expect(o.lastTo(o.ben).text).toContain("Ana still hasn't marked “Sign the log” as done. Ana asked me to say so.");
});

test("a deadline outlives the reminders that take over, for those who have not pressed Done since", async () => {
  const o = await team();
  await o.turnOn(
    "Every day at 3pm remind @Ben and @Cy to back up, and keep at it until it's done. Escalate to #team after two days",
  );
  await o.until("15:00");
  await o.click(o.lastTo(o.cy), "Done", { user: o.cy });
  await o.until("15:00");
  expect(o.slack.messages(o.channel)).toEqual([]);
  await o.until("15:00");
  expect(o.slack.messages(o.channel).map(({ text }) => text.split(" marked")[0])).toEqual(["Ben still hasn't"]);
});

test("a deadline on a day of the month waits for that day", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Tomorrow at 9am remind @Ben to send the invoices until it's done. If he still hasn't by the 28th, tell me",
  );
  expect(preview).toMatch(/by 5:00.PM on the 28th/);
  await o.until("00:00");
  await o.until("09:00");
  for (let days = 0; days < 32 && !o.slack.messages(o.ana).some(late); days += 1) await o.until("17:00");
  expect(new Date(o.clock.now()).getUTCDate()).toBe(28);
});

test("a deadline with no time is asked for", async () => {
  const o = await team();
  const asked = await o.say(`Mondays at 10 remind <@${o.ben.id}> to back up until it's done, and tell me if he hasn't`);
  expect(asked.labels).not.toContain("Turn on");
  await o.click(asked, "After a day");
  expect(o.lastTo(o.ana).text).toContain("If it isn't done after 1 day, tell you once");
});

test("an evening reminder comes back that evening, and then daily at its own hour", async () => {
  const o = await team();
  const preview = await o.turnOn("Tomorrow at 7pm remind me to put the bins out until I say it's done");
  expect(preview).toContain("again every hour that day and then every day");
  await o.until("00:00");
  await o.until("19:00");
  const sent = () => o.slack.messages(o.ana).filter(({ text }) => text.startsWith("Put the bins out")).length;
  for (let hour = 0; hour < 23; hour += 1) await o.errand.pass(HOUR);
  expect(sent()).toBe(3);
  await o.errand.pass(HOUR);
  await o.errand.pass(HOUR);
  expect(sent()).toBe(4);
});

test("the preview says that whoever is told sees the mail that a reminder is about", async () => {
  const o = await team();
  const { text } = await o.say(
    `When an email comes from tax@gov.example remind me to reply until it's done, and tell <@${o.ben.id}> if I haven't after 2 days`,
  );
  expect(text).toMatch(/Who sees it.*Ben/);
});

test("each of two deadlines is reported once, to its own person, unless Done comes first", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Every day at 11am remind @Ben to lock up until it's done. If not by noon tell me, and if still not by 5 tell @Dee",
  );
  expect(preview).toMatch(/by 12:00.PM, tell you once\. If it still isn't done by 5:00.PM, tell @?Dee once/);
  const reports = () => [o.ana, o.dee].map((told) => o.slack.messages(told).filter(late).length);
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toMatch(/11:00.AM, I'll tell Ana\..*4:00.PM, I'll tell @?Dee\./);
  await o.until("12:00");
  await o.until("16:59");
  expect(reports()).toEqual([1, 0]);
  await o.errand.restart();
  await o.slack.connected();
  await o.until("17:00");
  expect(reports()).toEqual([1, 1]);
  await o.until("11:00");
  await o.until("12:00");
  await o.click(o.lastTo(o.ben), "Done", { user: o.ben });
  await o.until("17:00");
  expect(reports()).toEqual([2, 1]);
});

test("a second deadline outlives the reminders that take over, and a third is asked about", async () => {
  const o = await team();
  const chore = "Every day at 3pm remind me to back up until it's done. Tell me if I haven't after 2 hours";
  await o.turnOn(`${chore}, and #team after two days`);
  for (const time of ["15:00", "17:00", "15:00", "17:00"]) await o.until(time);
  expect(o.slack.messages(o.ana).filter(late)).toHaveLength(2);
  expect(o.slack.messages(o.channel)).toEqual([]);
  await o.until("15:00");
  expect(o.slack.messages(o.channel).filter(late)).toHaveLength(1);
  const third = await o.say(`${chore}, and <@${o.ben.id}> after a day, and <@${o.cy.id}> after two days`);
  expect(third.text).toContain("A reminder can have two deadlines.");
  expect(third.labels).not.toContain("Turn on");
});
