import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const ROWS = [
  ["Order", "Client", "Amount", "Stage", "Ship date", "Pay date"],
  ["5001", "Acme", "4200", "Sample sent", "2027-01-06", "2027-03-01"],
  ["5002", "Bolt", "900", "Waiting on client", "2027-03-01", "2027-01-06"],
];

async function start(rows = ROWS) {
  const office = await startOffice();
  const sheet = office.google.files.addSpreadsheet("Trade Orders", structuredClone(rows));
  async function turnOn(chore: string) {
    const preview = await office.say(chore);
    expect(preview.text).not.toMatch(/Not understood|Before it can run/);
    await office.click(preview, "Turn on");
  }
  const told = () => toldWithin(office);
  const names = async () => (await told()).match(/Acme|Bolt/g) ?? [];
  return { ...office, sheet, turnOn, told, names };
}

test.each([
  ["the rows in the Trade Orders sheet where Stage is Sample sent and Amount is over 20", ["Acme"]],
  ["the rows in the Trade Orders sheet where Stage is Waiting on client", ["Bolt"]],
  ["the orders over 3000 in the Trade Orders sheet", ["Acme"]],
  ["the Ship date of rows in the Trade Orders sheet where Ship date is within 7 days", ["Acme"]],
])("the cells say what is tested: %s", async (rows, expected) => {
  const { turnOn, names } = await start();
  await turnOn(`Every day at 9am send me ${rows}`);
  expect(await names()).toEqual(expected);
});

test.each(["or", "and"])("two dates joined by “%s” are asked about, and the answer counts", async (joiner) => {
  const office = await start();
  const question = await office.say(`Warn me two weeks before Ship date ${joiner} Pay date in the Trade Orders sheet`);
  expect(question.text).toContain("only one of “Ship date” and “Pay date”");
  await office.click(await office.say("Pay date"), "Turn on");
  expect(await office.names()).toEqual(["Bolt"]);
});

test("a row that stays under a limit is told of once", async () => {
  const { turnOn, names, sheet, google } = await start();
  await turnOn("If Amount in the Trade Orders sheet is under 500, tell me, but only once per order");
  await names();
  for (const [amount, expected] of [
    ["400", "Bolt"],
    ["300", undefined],
  ]) {
    sheet.sheets?.[0]?.rows[2]?.splice(2, 1, amount ?? "");
    google.files.edit(sheet);
    expect((await names())[0]).toBe(expected);
  }
});

test.each([
  ["When a row is added to the Trade Orders sheet, tell me, only once per client", "once per client"],
  [
    "Every Monday at 9am post in #general: Trade Orders crates leaving in the next 30 days and the open ENG tickets",
    "“Trade Orders” is one of your sheets",
  ],
])("words that would be lost are asked about: %s", async (chore, question) => {
  const { say } = await start();
  expect((await say(chore)).text).toContain(question);
});

test("a sheet's name can be sent as it stands", async () => {
  const { say } = await start();
  await say("Every Monday at 9am post in #general: Trade Orders crates leaving and the open ENG tickets");
  const { text } = await say("Send the words as they are");
  expect(text).toContain("Trade Orders crates leaving and the open ENG tickets");
  expect(text).not.toContain("one of your sheets");
});

test("a sheet in a brief is read for the coming days", async () => {
  const { turnOn, names } = await start(ROWS.map((row) => row.slice(1, 5)));
  await turnOn("On Mondays at 9am send me the coming week's events together with Trade Orders for the next 7 days");
  expect(await names()).toEqual(["Acme"]);
});

test.each([
  ["more than 20%", /^$/],
  ["at least 20%", /up 20%/],
  ["more than 19%", /up 20%/],
])("a rise of exactly a fifth, against %s", async (limit, message) => {
  const { turnOn, told } = await start([
    ["Week", "Crates"],
    ["2026-12-21", "50"],
    ["2026-12-28", "60"],
  ]);
  await turnOn(`Tell me if Crates in Trade Orders went up ${limit} on the week before, checking Mondays at 9am`);
  expect(await told()).toMatch(message);
});

test("what is first on the calendar is one event", async () => {
  const { say } = await start();
  const { text } = await say("Every day at 6pm tell me what's first on my calendar tomorrow");
  expect(text).toMatch("Read the first timed event on your calendar for tomorrow");
});
