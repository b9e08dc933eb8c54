import { expect, test } from "vitest";
import { planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

async function answered(text: string, answer: string) {
  const [question, another] = (await planned(text)).questions;
  expect(question?.choices).toContain(answer);
  expect(another).toBeUndefined();
  const { questions, workflow } = await planned(text, { [question.field]: answer });
  expect(questions).toEqual([]);
  return JSON.stringify(workflow);
}

const BINS = "The bins go out on Tuesday nights, so bug me at 7pm until I've done it";
const HOURS = "Every Thursday at 5pm ask me how many hours I worked, and remind me until I answer";

test.each([
  [BINS, "Every Tuesday", '"0 19 * * 2"'],
  [BINS, "Every day", '"0 19 * * *"'],
  [BINS, "Just once", '"2027-03-02T19:00"'],
  ["Payroll closes on the 25th, so at 9am remind @Kim until it's done", "On the 25th of every month", '"0 9 25 * *"'],
  ["Saturdays are busy, so at 7:45 that morning send me my calendar and unread mail", "Every Saturday", '"45 7 * * 6"'],
  ["Mon 7:45 today's calendar + urgent OPS tickets", "Every week", '"45 7 * * 1"'],
  [HOURS, "Ask once, for an answer", "slack.ask_people"],
  [HOURS, "Remind until Done", "errand.remind_until_done"],
])("what is left open is asked: %s → %s", async (text, answer, part) => {
  expect(await answered(text, answer)).toContain(part);
});

test.each([
  ["Remind me at 5pm to book a table for Friday", /"2027-03-02T17:00"/],
  ["Rotate QC among @Bo and @Cy on Mondays at 9am, and tell both the person and #qc", /#qc.*slack.send_dm/],
  ["Rotate QC among @Bo and @Cy on Mondays at 9am, and let both the person and me know", /notify_owner.*slack.send_dm/],
  ["Mondays at 9am have @Bo and @Cy vote on the demo day, Thursday or Friday", /"choices":"Thursday\\nFriday"/],
  ["Mondays at 9am ask @Bo which bug users reported most", /"Please tell me which bug users reported most\."/],
])("needs no question: %s", async (text, part) => {
  const { questions, workflow } = await planned(text);
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow)).toMatch(part);
});

// The clock starts on Monday 4 January 2027.
async function start() {
  const office = await startOffice();
  office.google.files.addSpreadsheet("Fleet", [
    ["Van", "MOT", "Miles", "Insured"],
    ["Transit", "2027-01-20", "900", "No"],
    ["Vivaro", "2027-09-10", "5000", "No"],
  ]);
  office.google.files.addSpreadsheet("Weddings", [
    ["Who", "Date", "Birthday"],
    ["Jo", "1980-01-14", "1955-01-04"],
    ["Al", "2015-06-20", "1990-01-05"],
  ]);
  return office;
}

test.each([
  ["From the Fleet sheet, remind me three weeks before each van's MOT", ["Transit"]],
  ["Daily at 9am send me the rows in the Fleet sheet with Insured set to No and Miles of at least 1000", ["Vivaro"]],
  ["Daily at 9am send me the rows in the Fleet sheet where Insured is No and Van starts with Tr", ["Transit"]],
])("the right rows come up: %s", async (text, vans) => {
  const office = await start();
  await office.click(await office.say(text), "Turn on");
  expect((await toldWithin(office)).match(/Transit|Vivaro/g)).toEqual(vans);
});

test("dates that all lie years back can come round every year", async () => {
  const office = await start();
  const asked = await office.say("Ten days before the Date in the Weddings sheet, remind me to buy a card");
  expect(asked.text).toContain("Do they come round every year?");
  await office.click(await office.say("Every year"), "Turn on");
  expect(await toldWithin(office)).toMatch(/Buy a card.*Jo's anniversary \(47 years\) is on Thu 14 Jan$/s);
});

test.each(["and tell @Ben the day before", "but warn me a week ahead"])(
  "“%s” is for one order alone",
  async (notice) => {
    const office = await start();
    const asked = await office.say(`Send me birthdays from the Weddings sheet at 9am, ${notice}`);
    expect(asked.text).toContain("One chore tells of a date on one day only");
    await office.click(await office.say("Leave that part out"), "Turn on");
    expect(await toldWithin(office)).toBe("To celebrate:\n• Jo's birthday is today");
  },
);
