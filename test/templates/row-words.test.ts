import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const ROWS = [
  ["Client", "Tier", "Seats used", "Seat limit", "Valid until", "Signed", "Birthday"],
  ["Acme", "Gold", "12", "10", "2027-01-20", "Yes", "1980-01-05"],
  ["Bolt", "Silver", "3", "10", "2027-01-06", "No", "1991-06-01"],
  ["Cole", "Gold", "9", "20", "2026-12-22", "", "1975-01-04"],
];

async function start() {
  const office = await startOffice();
  const { ana } = office;
  const sheet = office.google.files.addSpreadsheet("Accounts", structuredClone(ROWS));
  async function turnOn(...said: string[]) {
    for (const words of said) await office.say(words);
    expect(office.lastTo(ana).text).not.toMatch(/Not understood|Before it can run/);
    await office.click(office.lastTo(ana), "Turn on");
  }
  const told = (ms?: number) => toldWithin(office, ms);
  return { ...office, sheet, turnOn, told };
}

const namesIn = (text: string) => text.match(/Acme|Bolt|Cole|Dune/g) ?? [];

test.each([
  ["Every day at 9am send me the gold clients in the Accounts sheet", ["Acme", "Cole"]],
  ["Every day at 9am send me the unsigned rows in the Accounts sheet", ["Bolt", "Cole"]],
  ["Every day at 9am send me the rows in the Accounts sheet where seats used is over the seat limit", ["Acme"]],
  ["Every day at 9am list the unsigned clients from the Accounts sheet", ["Bolt", "Cole"]],
  ["Every day at 9am send me the silver tier rows in the Accounts sheet", ["Bolt"]],
  ["Every day at 9am send me the rows in the Accounts sheet, leaving out gold clients", ["Bolt"]],
  ["Every day at 9am send me the rows in the Accounts sheet. Skip gold.", ["Bolt"]],
  ["I want 30 days' warning on each expiry in the Accounts sheet", ["Acme", "Bolt"]],
  ["Three days before a contract in the Accounts sheet is due, tell me, unless it's marked Gold", ["Bolt"]],
  ["When a client in the Accounts sheet has a birthday tomorrow, tell me", ["Acme"]],
])("the sheet explains the words: %s", async (chore, names) => {
  const { turnOn, told } = await start();
  await turnOn(chore);
  expect(namesIn(await told())).toEqual(names);
});

test("the biggest rows go by a column, which is asked for", async () => {
  const { turnOn, told } = await start();
  await turnOn("Every day at 9am send me the two biggest rows in the Accounts sheet", "Seats used");
  expect(namesIn(await told())).toEqual(["Acme", "Cole"]);
});

test("a word that the sheet lacks is settled by picking a column", async () => {
  const { say, turnOn, told } = await start();
  const asked = await say("Every day at 9am send me the committed rows in the Accounts sheet");
  expect(asked.text).toContain("Which column tells me “committed”?");
  await turnOn("Signed");
  expect(namesIn(await told())).toEqual(["Acme"]);
});

test("each notice is given once, also for a row that is added late", async () => {
  const { turnOn, told, google, sheet } = await start();
  await turnOn("Warn me 30 and 14 days before any Valid until date in the Accounts sheet");
  expect(namesIn(await told())).toEqual(["Acme", "Bolt"]);
  google.files.editRows(sheet, (rows) => rows.push(["Dune", "Gold", "1", "5", "2027-01-09"]));
  expect(namesIn(await told(DAY))).toEqual(["Dune"]);
  expect(namesIn(await told(DAY))).toEqual(["Acme"]);
  expect(namesIn(await told(DAY))).toEqual([]);
});

test("the length of a notice can be changed", async () => {
  const { turnOn, told } = await start();
  await turnOn("Warn me 30 days before any Valid until date in the Accounts sheet", "make it 7 days");
  expect(namesIn(await told())).toEqual(["Bolt"]);
});

test("a total with a limit and no time is watched", async () => {
  const { turnOn, told } = await start();
  await turnOn("Tell me when the total Seats used in the Accounts sheet goes past 20");
  expect((await told()).match(/: 24\b/g)).toHaveLength(1);
});

test.each([
  ["Tell me whenever a refund is added to the Till sheet", ["Acme"]],
  ["Tell me when anything in the Till sheet is running low", ["Bolt"]],
  ["Tell me if an item's stock in the Till sheet dips under 3", ["Bolt"]],
])("a new row is told of only if the words fit it: %s", async (chore, names) => {
  const { turnOn, told, google } = await start();
  const till = google.files.addSpreadsheet("Till", [
    ["Item", "Type", "Stock", "Minimum"],
    ["Old", "Refund", "9", "5"],
  ]);
  await turnOn(chore);
  await told(MINUTE);
  google.files.editRows(till, (rows) => rows.push(["Acme", "Refund", "9", "5"], ["Bolt", "Sale", "2", "5"]));
  expect(namesIn(await told(5 * MINUTE))).toEqual(names);
});

test("figures can be named in any case", async () => {
  const { turnOn, told, google } = await start();
  google.files.addSpreadsheet("Growth", [
    ["Week", "MRR", "Signups", "Churn"],
    ["2026-12-21", "100", "10", "1"],
    ["2026-12-28", "150", "5", "2"],
  ]);
  await turnOn("Every Monday at 9am tell me how MRR and signups moved week over week in the Growth sheet");
  expect((await told()).match(/• .*/g)).toEqual(["• MRR: 150, up 50% from 100", "• Signups: 5, down 50% from 10"]);
});

test("a row is told of as it crosses a limit, and not at each later edit", async () => {
  const { google, sheet, turnOn, told } = await start();
  await turnOn("Tell me when Seats used in the Accounts sheet goes over 10");
  await told(MINUTE);
  const edit = (row: number, column: number, cell: string) => {
    google.files.editRows(sheet, (rows) => rows[row].splice(column, 1, cell));
    return told(10 * MINUTE).then(namesIn);
  };
  expect(await edit(1, 1, "Silver")).toEqual([]);
  expect(await edit(3, 2, "11")).toEqual(["Cole"]);
  expect(await edit(3, 2, "14")).toEqual([]);
  expect(await edit(3, 2, "8")).toEqual([]);
  expect(await edit(3, 2, "1,200")).toEqual(["Cole"]);
  google.files.editRows(sheet, (rows) => rows.push(["Dune", "Gold", "30", "5"]));
  expect(namesIn(await told(10 * MINUTE))).toEqual(["Dune"]);
});

test.each([
  [
    ["when an Accounts sheet row has Tier gold, tell me and set Signed to yes", "Every day at 9am"],
    ["Acme", "Cole"],
  ],
  [["Every day at 9am tell me if Seats used in the Accounts sheet falls under 5"], ["Bolt"]],
])("what is awaited on a schedule is told once for each row: %s", async (said, names) => {
  const { google, sheet, turnOn, told } = await start();
  await turnOn(...said);
  expect(namesIn(await told())).toEqual(names);
  google.files.editRows(sheet, (rows) => rows.push(["Dune", "Gold", "1", "5"]));
  expect(namesIn(await told(DAY))).toEqual(["Dune"]);
});

test.each([
  ["Warn me if Seats used in the Accounts sheet falls more than 20% in a week", "a move such as “falls more than 20%”"],
  [
    "Every day at 9am show me tomorrow's meetings along with anything tomorrow in the School Dates sheet",
    "meetings” goes",
  ],
])("no column is offered where none would do: %s", async (chore, why) => {
  const { google, say } = await start();
  google.files.addSpreadsheet("School Dates", [
    ["Event", "Date"],
    ["Book day", "2027-01-05"],
  ]);
  const { text } = await say(chore);
  expect(text).toContain(why);
  expect(text).not.toContain("Which column");
});

test("a value of several words needs no “is” before it", async () => {
  const { google, sheet, turnOn, told } = await start();
  google.files.editRows(sheet, (rows) => rows.push(["Dune", "In review"]));
  await turnOn("Every day at 9am list the rows in the Accounts sheet with Tier In review");
  expect(namesIn(await told())).toEqual(["Dune"]);
});
