import { expect, test } from "vitest";
import { DAY } from "../../src/common/duration.js";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const ROWS = [
  ["Client", "Fee", "Due date", "Status", "Start date", "Notified"],
  ["Acme", "900", "2027-01-08", "Open", "2020-01-04", ""],
  ["Bolt", "300", "2026-12-10", "Open", "2021-06-01", ""],
  ["Cole", "700", "2026-12-01", "Paid", "2022-01-05", ""],
  ["Dune", "200", "2026-12-30", "Won", "2023-09-09", ""],
];

async function start(name = "Plot Fees", rows = ROWS) {
  const office = await startOffice();
  const sheet = office.google.files.addSpreadsheet(name, rows);
  async function turnOn(chore: string) {
    const preview = await office.say(chore);
    expect(preview.text).not.toMatch(/Not understood|Before it can run/);
    await office.click(preview, "Turn on");
  }
  const told = (ms?: number) => toldWithin(office, ms);
  const names = async (ms?: number) => (await told(ms)).match(/Acme|Bolt|Cole|Dune/g) ?? [];
  return { ...office, sheet, turnOn, told, names };
}

test.each([
  ["My Plots", "Five days before anything in My Plots is due, tell me", ["Acme"]],
  ["Plot Fees", "Every day at 9am send me the Plot Fees rows where Status is Paid", ["Cole"]],
  ["Plot Fees", "Every day at 9am send me any Plot Fees that are overdue", ["Bolt", "Dune"]],
  ["Plot Fees", "Mondays at 9am send me one message with my calendar and the overdue Plot Fees rows", ["Bolt", "Dune"]],
  [
    "Plot Fees",
    "Which rows in Plot Fees are past their Due date and not marked Paid? Tell me Mondays at 9.",
    ["Bolt", "Dune"],
  ],
  ["Sheds and Plots", "Every day at 9am send me the rows in the Sheds and Plots sheet where Fee is 900", ["Acme"]],
])("%s is found by its name: %s", async (name, chore, expected) => {
  const { turnOn, names } = await start(name);
  await turnOn(chore);
  expect(await names()).toEqual(expected);
});

test.each([
  ["remind me to look in Plot Fees", /ook in Plot Fees$/],
  ["tell me that Plot Fees needs updating", /Plot Fees needs updating$/],
])("a sheet's name in a message stays the person's own words: %s", async (order, message) => {
  const { turnOn, told } = await start();
  await turnOn(`Every day at 9am ${order}`);
  expect(await told()).toMatch(message);
});

test.each([
  [
    "Which clients are more than 14 days late paying? Look in the Plot Fees sheet on Mondays at 9 and tell me.",
    ["Bolt"],
  ],
  ["Every day at 9am send me the overdue rows in the Plot Fees sheet, except Won ones", ["Bolt"]],
  ["Every day at 9am send me the unpaid overdue rows in the Plot Fees sheet", ["Bolt", "Dune"]],
  ["Every day at 9am send me the rows in the Plot Fees sheet, except Won or Lost ones", ["Acme", "Bolt", "Cole"]],
  ["Every day at 9am send me the rows in the Plot Fees sheet that are due inside 10 days", ["Acme"]],
  ["Work anniversaries! Use the Start date in the Plot Fees sheet and tell me at 9am on the day.", ["Acme"]],
  ["Tell me of work anniversaries at 9am based on Start date in the Plot Fees sheet", ["Acme"]],
])("the right rows come up: %s", async (chore, expected) => {
  const { turnOn, names } = await start();
  await turnOn(chore);
  expect(await names()).toEqual(expected);
});

test("mail that has a sheet's name is still mail", async () => {
  const { say } = await start();
  expect((await say("Forward Plot Fees to books@example.com")).text).toContain("Whenever a mail arrives");
});

test("a question that says which rows are wanted is not passed over", async () => {
  const { say } = await start();
  const reply = await say("Which clients owe over 500? Look in the Plot Fees sheet on Mondays at 9 and tell me.");
  expect(reply.text).toContain("Which column tells me “owe”?");
});

test.each([
  ["When a row in the Plot Fees sheet is due within a week, tell me. Check daily at 9am.", []],
  ["Every day at 9am send me the rows in the Plot Fees sheet that are due within a week", ["Acme"]],
])("a warning comes once, and a list every day: %s", async (chore, again) => {
  const { turnOn, names } = await start();
  await turnOn(chore);
  expect(await names()).toEqual(["Acme"]);
  expect(await names(DAY)).toEqual(again);
});

test.each([
  ["mark Notified as yes", 5, "yes"],
  ["change the status to Follow up", 3, "Follow up"],
])("a row that comes up is updated: %s", async (order, column, value) => {
  const { turnOn, names, sheet } = await start();
  await turnOn(`When a row in the Plot Fees sheet is due within a week, tell me and ${order}`);
  expect(await names()).toEqual(["Acme"]);
  expect(sheet.sheets?.[0]?.rows[1]?.[column]).toBe(value);
});

test("a month that is typed as text is its first day, but no birthday", async () => {
  const { turnOn, told, names } = await start("Permits", [
    ["Client", "Expires", "Birthday"],
    ["Acme", "February 2027", "1990-06-01"],
    ["Bolt", "Mar 2027", "February 1990"],
  ]);
  await turnOn("Every day at 9am send me the rows in the Permits sheet that expire within 30 days");
  expect(await names()).toEqual(["Acme"]);
  await turnOn("Every day at 8am tell me of the birthdays in the next 40 days from the Permits sheet");
  const message = await told(DAY);
  expect(message).toContain("I can't read “February 1990”");
  expect(message).not.toContain("Bolt's birthday");
});

test("a birthday's notice may stand apart from its sheet", async () => {
  const { turnOn, told } = await start("Friends", [
    ["Name", "Birthday"],
    ["Jo", "1990-01-05"],
  ]);
  await turnOn("Tell me the day before, at 9am, about birthdays in the Friends sheet");
  expect(await told()).toContain("Jo's birthday is on Tue 5 Jan");
});

test("a comparison can be asked for in the person's own words", async () => {
  const { turnOn, told } = await start("Running Log", [
    ["Date", "Km"],
    ["2026-12-22", "10"],
    ["2026-12-29", "15"],
  ]);
  await turnOn("Mondays at 9am tell me how many km I ran this week against last week from my Running Log sheet");
  expect(await told()).toContain("Km: 15, up 50% from 10");
});

test.each([
  ["Every Monday at 9am", "from the last day"],
  ["Every weekday at 9am", "since the last run"],
])("“the last day” is one day unless it runs daily: %s", async (when, window) => {
  const { say } = await start();
  expect((await say(`${when} send me my mail from the last day`)).text).toContain(window);
});
