import { expect, it } from "vitest";
import { readSchedule } from "../../src/language/when/index.js";
import { describeTiming } from "../../src/schedule/wording.js";
import { planned } from "../planner/setup.js";

// A Wednesday, at 10:20 AM.
const context = { timezone: "America/New_York", now: Date.parse("2027-03-10T15:20Z") };

function outcome(text: string): string {
  const reading = readSchedule(text, context);
  return reading.kind === "found" ? describeTiming(reading.timing) : reading.kind;
}

it.each([
  ["an event", "ping me at 4pm once Priya has signed to book the kickoff"],
  ["an event in the message", "remind me at 9am to order the parts as soon as the PO clears"],
  ["an event in the background", "the day my visa comes through, remind me at 9am to book flights"],
  ["a day that only the person knows", "remind me at 8am on gym days to pack shoes"],
  ["an hour that only the person knows", "remind me at closing time every day to set the alarm"],
  ["an unknown word beside the verb", "remind me overmorrow at 9am to check the cure"],
  ["an alternative", "remind me to call the plumber at 2pm or 3pm tomorrow"],
  ["a hedge", "most weekdays at 4pm remind me to tidy up"],
  ["an end in an afterthought", "tuesdays at 4pm remind me about the workshop, there are 3 sessions left"],
  ["an end in the frame", "remind me every monday at 9am up to the launch to check the countdown"],
  ["a rhythm in an afterthought", "remind me at 4:30pm to count the cash, this is an everyday thing"],
  ["hours that may be the quiet ones", "remind me every hour to move, quiet between 10pm and 7am"],
  ["hours in the message", "remind me hourly to hydrate during the day"],
  ["a time that may start or end an interval", "remind me every 20 minutes at 1pm to stir"],
  ["a zone in an afterthought", "remind me on mondays at 9am to call Kofi, Ghana time"],
  ["one time on two clocks", "remind me at 8am Eastern (5am for me) on fridays to check the release"],
  ["a day that may be the topic's", "remind me at 3pm about the vendor meeting on friday"],
  ["two times inside the message", "remind me to eat with breakfast at 8am and with dinner at 7pm every day"],
  ["a moved run", "remind me to pay on the 30th each month at 9am (28th in Feb)"],
  ["a day in the past", "remind me last tuesday at 9am to send it"],
  ["a step of nothing", "remind me at 9am every 0 minutes to blink"],
  ["one weekend or all", "remind me to call mum at 3pm at the weekend"],
])("asks about %s", (_kind, text) => {
  expect(outcome(text)).toBe("unclear");
});

it.each([
  ["remind me at 7pm to watch Saturday Night Live", "Once on Wed 10 Mar 2027 at 7:00 PM"],
  ["remind me friday 9am book the sunday flight to Rome", "Once on Fri 12 Mar 2027 at 9:00 AM"],
  ["remind me to move the standup to tuesday, at 4pm today", "Once on Wed 10 Mar 2027 at 4:00 PM"],
  ["remind me friday at 1pm to submit the grant. deadline is 5pm", "Once on Fri 12 Mar 2027 at 1:00 PM"],
  ["remind me tmrw at 7am: gym, then dentist at 11", "Once on Thu 11 Mar 2027 at 7:00 AM"],
  ["Our cleaner comes Tuesdays. Remind me Mondays at 8pm to tidy up", "Every Monday at 8:00 PM"],
  ["every sunday 6pm remind me to fill the pill box for the next 7 days", "Every Sunday at 6:00 PM"],
  ["each friday at 3pm remind me to plan for next week", "Every Friday at 3:00 PM"],
])("leaves the other times in %j alone", (text, expected) => {
  expect(outcome(text)).toBe(expected);
});

it.each([
  ["every day at 6pm including weekends", "every day at 6pm"],
  ["every day at 6pm, weekends can be skipped", "weekdays at 6pm"],
  ["8 in the morning and 8 in the evening daily", "daily at 8am and 8pm"],
  ["daily at 9am and then 4 hours later", "daily at 9am and 1pm"],
  ["9am on weekdays, 11am otherwise", "weekdays at 9am and weekends at 11am"],
  ["6 in the morning and 10 at night on weekdays", "weekdays at 6am and 10pm"],
  ["mondays: 8am, fridays: 1pm", "mondays at 8am and fridays at 1pm"],
  ["every night at 10:45, weekends too", "daily at 10:45pm"],
  ["daily at 9am, not between 20 and 25 March", "daily at 9am except march 20 to march 25"],
  ["daily at 9am but not at weekends during July", "daily at 9am except Saturdays and Sundays in July"],
  ["work mornings at 7:10", "weekdays at 7:10am"],
  ["recurring reminder: thursday 5pm", "thursdays at 5pm"],
  ["every 45 mins, nothing past 6pm and nothing before 9am", "every 45 minutes from 9am to 6pm"],
  ["every 2 hours, 8am being the first and 2pm being the last", "every 2 hours from 8am to 2pm"],
  ["every hour and a half", "every 90 minutes"],
  ["between now and friday, every day at 3pm", "daily at 3pm until friday"],
  ["three more fridays at 4pm", "fridays at 4pm, 3 times"],
  ["every 2nd evening at 6 from friday", "every 2 days at 6pm starting friday"],
  ["in 20 minutes and in 40 minutes", "today at 10:40am and 11am"],
  ["same time tomorrow", "tomorrow at 10:20am"],
  ["tomorrow lunchtime, 12:30", "tomorrow at 12:30pm"],
  ["tomorrow at 3pm Central European Time", "tomorrow at 3pm CET"],
])("reads %j as %j", (text, plain) => {
  const [reading, expected] = [text, plain].map((words) => readSchedule(words, context));
  expect(expected?.kind).toBe("found");
  expect(reading).toMatchObject({ timing: expected?.kind === "found" && expected.timing });
});

it("keeps the words that it asked about out of the message", async () => {
  const request = "remind me at 9am on payday to move money";
  expect((await planned(request)).questions).toMatchObject([{ text: expect.stringContaining("“on payday”") }]);
  const { workflow } = await planned(request, { schedule: "the 25th of every month" });
  expect(workflow).toMatchObject({ trigger: { schedule: "0 9 25 * *" }, steps: [{ params: { text: "Move money" } }] });
});

it.each([
  [
    "on the first 3 business days of the month",
    "1st business day, 2nd business day and 3rd business day of every month",
  ],
  ["on each of the first two days of every month", "1st and 2nd of every month"],
  [
    "every day for the last 2 days of the quarter",
    "2nd to last day and last day of March, June, September and December",
  ],
  [
    "on the first 2 days of next month",
    "1st and 2nd of every month at 9:00 AM, starting Thu 1 Apr 2027, until Fri 30 Apr",
  ],
])("runs on every one of the days in “%s”", async (when, days) => {
  const { workflow, questions } = await planned(`Remind me to close the books ${when} at 9am`);
  expect([questions, workflow?.steps]).toMatchObject([[], [{ params: { text: "Close the books" } }]]);
  expect(describeTiming(workflow?.trigger as Parameters<typeof describeTiming>[0])).toContain(days);
});

it.each(["around the middle of the month", "after every class", "each shift"])("never takes “%s” for once", (words) => {
  expect(outcome(`remind me at 9am to tidy up ${words}`)).toBe("unclear");
});
