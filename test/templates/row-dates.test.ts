import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";
import { toldWithin } from "./told.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const ROWS = [
  ["Name", "Start date", "Expires", "Date", "Dinner", "Status", "Guests"],
  ["Acme", "2026-12-28", "2027-02-18", "2027-01-04", "Soup", "Pending", "1"],
  ["Bolt", "2026-12-01", "2027-01-07", "2026-12-30", "Stew", "Pending", "30"],
  ["Cole", "2027-01-11", "2027-06-01", "2026-12-22", "Rice", "Won", "20"],
  ["Dune", "2026-11-01", "2027-01-12", "2027-01-05", "Tart", "Won", "2"],
];

async function toldAfter(chore: string) {
  const office = await startOffice();
  const { ana } = office;
  office.google.files.addSpreadsheet("Friends & Family", ROWS);
  await office.say(chore.replace("SHEET", "Friends & Family sheet"));
  const draft = office.lastTo(ana);
  expect(draft.text).not.toMatch(/Not understood|Before it can run/);
  await office.click(draft, "Turn on");
  return toldWithin(office);
}

test.each([
  ["A week after the Start date in the SHEET, tell me", ["Acme"]],
  ["My SHEET has an Expires column. Warn me 3 days ahead", ["Bolt"]],
  ["Tell me when a pass in the SHEET is 10 days from expiring", ["Bolt", "Dune"]],
  ["In my SHEET, if Status is still Pending 10 days after the Start date, tell me", ["Bolt"]],
  ["Every Monday at 9am tell me which permits in the SHEET expire next week", ["Dune"]],
  ["Keep an eye on the SHEET and warn me 45 days before anything expires", ["Acme", "Bolt", "Dune"]],
  ["Tell me a week before a new hire in the SHEET starts", ["Cole"]],
  ["Every Monday at 9am send me the pending rows in the SHEET", ["Acme", "Bolt"]],
  ["Tell me 10 days before anything in the SHEET expires, unless it's already won", ["Bolt"]],
  ["Every Monday at 9am send me the rows in the SHEET over 25", ["Bolt"]],
])("a row is told of by how far off its date is: %s", async (chore, names) => {
  expect([...new Set((await toldAfter(chore)).match(/Acme|Bolt|Cole|Dune/g))]).toEqual(names);
});

test("today's dinner is one cell of the row that is dated today", async () => {
  const told = await toldAfter("Send me today's dinner from the SHEET at 9am each day");
  expect(told.match(/Soup|Stew|Rice|Tart|Pending/g)).toEqual(["Soup"]);
});

test("a comparison can be asked for as an afterthought", async () => {
  const told = await toldAfter("Every Monday at 9am send me Guests from the SHEET with the change vs the prior week");
  expect(told).toContain("Guests: 30, up 50% from 20");
});

test("a draft to a row's address asks for its words, and does not hand over the row", async () => {
  const office = await startOffice();
  office.google.files.addSpreadsheet("Billing", [
    ["Client", "Email", "Due", "Notes"],
    ["Acme", "a@acme.example", "2026-12-01", "slow payer"],
  ]);
  await office.say(
    "When an invoice in the Billing sheet is 14 days late, draft a polite reminder to the client's email",
  );
  expect(office.lastTo(office.ana).text).toContain("What should it say?");
  await office.say("Could you settle the invoice this week?");
  expect(office.lastTo(office.ana).text).toMatch(/draft a mail to the Email column.*Could you settle the invoice/);
});
