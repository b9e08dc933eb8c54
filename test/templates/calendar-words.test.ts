import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const BILLS = [
  ["Name", "Due", "Monthly fee", "Till", "Units"],
  ["Acme", "2026-12-20", "80", "5", "100"],
  ["Bolt", "2026-12-30", "20", "5", "99"],
  ["Cole", "2026-12-31", "20", "500", "1"],
  ["Dune", "2027-01-10", "20", "5", "1"],
  ["Echo", "2027-01-11", "20", "5", "1"],
  ["Fern", "2027-01-17", "20", "5", "1"],
  ["Gale", "2027-01-18", "20", "5", "1"],
  ["Hill", "2027-02-28", "20", "5", "1"],
];
const SALES = [
  ["Date", "Amount"],
  ["2026-12-22", "1"],
  ["2026-12-29", "20"],
  ["2027-01-05", "30"],
  ["2027-01-12", "400"],
];

async function drafted(chore: string) {
  const office = await startOffice();
  office.google.files.addSpreadsheet("Bills", BILLS);
  office.google.files.addSpreadsheet("Daily Sales", SALES);
  await office.say(chore);
  return office;
}

async function firstRun(office: Awaited<ReturnType<typeof drafted>>, daysAway: number) {
  const draft = office.lastTo(office.ana);
  await office.click(draft, "Turn on");
  return { preview: draft.text, told: await toldWithin(office, daysAway * DAY + 2 * HOUR) };
}

test.each([
  ["Monday", 0, "that are 3 working days overdue", "3 working days ago or earlier", "Acme Bolt"],
  ["Thursday", 3, "due within 2 business days", "within the next 2 working days", "Dune Echo"],
  ["Thursday", 3, "due this week", "the rest of this week", "Dune"],
  ["Sunday", 6, "due this week", "the week ahead", "Dune Echo Fern"],
  ["Thursday", 3, "due next week", "is in next week", "Echo Fern"],
  ["Monday", 0, "due next month", "is in next month", "Hill"],
  ["Monday", 0, "that are 15+ days late", "15 days ago or earlier", "Acme"],
  ["Monday", 0, "with 100+ units", "at least 100", "Acme"],
  ["Monday", 0, "where Monthly fee is over 50", "Every Monday at 9", "Acme"],
  ["Monday", 0, "where the till is over 50", "Every Monday at 9", "Cole"],
])("on a %s (day %i), rows %s", async (day, daysAway, which, words, names) => {
  const office = await drafted(`Every ${day} at 9am send me the rows in the Bills sheet ${which}`);
  const { preview, told } = await firstRun(office, daysAway);
  expect(preview).toContain(words);
  expect([...new Set(told.match(/Acme|Bolt|Cole|Dune|Echo|Fern|Gale|Hill/g))].join(" ")).toBe(names);
});

test.each([
  ["The week that is ending", "2027-01-05", "2027-01-12"],
  ["The week ahead", "2027-01-12", "2027-01-05"],
])("on a Sunday, a plain date this week is asked about: %s", async (answer, shown, left) => {
  const office = await drafted("Every Sunday at 9am send me rows in the daily sales sheet whose Date is this week");
  await office.click(office.lastTo(office.ana), answer);
  const { told } = await firstRun(office, 6);
  expect(told).toContain(shown);
  expect(told).not.toContain(left);
});

test.each([
  ["Friday", 4, "the Daily Sales sheet versus last week", /4 Jan.*8 Jan, against.*28 Dec.*1 Jan.*30, up 50% from 20/s],
  ["Friday", 4, "my calendar and this week versus last week from the Daily Sales sheet", /30, up 50% from 20/],
  ["Friday", 4, "last week's figures from the Daily Sales sheet against the week before", /Amount: 20, up/],
  ["Monday", 0, "the Daily Sales sheet versus last week", /Amount: 20, up/],
])("a comparison on a %s (day %i): %s", async (day, daysAway, what, figures) => {
  const { told } = await firstRun(await drafted(`Every ${day} at 9am send me ${what}`), daysAway);
  expect(told).toMatch(figures);
});

test("what can only count calendar days asks how many", async () => {
  const office = await drafted("Every day at 9am archive mail older than 5 business days");
  expect(office.lastTo(office.ana).text).toContain("I can't skip weekends for “5 business days”");
  await office.click(office.lastTo(office.ana), "7 days");
  expect(office.lastTo(office.ana).text).toMatch(/older than (7 days|1 week|a week)/);
});

test("a number of reactions is no emoji", async () => {
  const office = await startOffice();
  office.slack.addChannel("help", { members: [office.ana] });
  const { text, buttons } = await office.say("When a message in #help gets 5+ reactions, tell me");
  expect(text).not.toMatch(/:5\+?:/);
  expect(buttons.map(({ label }) => label)).not.toContain("Turn on");
});

test("an edit to working days is not taken for calendar days", async () => {
  const office = await drafted("Every Monday at 9am send me the rows in the Bills sheet due within 3 days");
  await office.say("make it 5 working days");
  const { preview, told } = await firstRun(office, 0);
  expect(preview).toContain("within the next 5 working days");
  expect(told).toContain("Echo");
});
