import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { startFakeGitHub } from "../fakes/github.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

// The clock starts on Monday 4 January 2027, at 7:00 in Ana's zone.
const date = (iso: string, shows: string) => ({ shows, holds: Date.parse(iso) / DAY + 25_569, isDate: true });
const euros = (holds: number) => ({ shows: `${holds.toLocaleString("de-DE", { minimumFractionDigits: 2 })} €`, holds });

async function start() {
  const github = await using(startFakeGitHub({ repositories: ["acme/api"], users: ["ana-k", "lee"] }));
  const office = await startOffice({ GITHUB_TOKEN: github.token, GITHUB_API_URL: github.url });
  const { slack, ana, errand } = office;
  const team = slack.addChannel("team", { members: [ana, office.ben] });
  async function turnOn(...said: string[]) {
    for (const words of said) await office.say(words);
    const draft = office.lastTo(ana);
    const preview = draft.text;
    expect(preview).not.toMatch(/Not understood|Before it can run/);
    await office.click(draft, "Turn on");
    return preview;
  }
  /** The messages of the next while, without their links. */
  async function after(ms: number, place: Parameters<typeof slack.messages>[0] = ana) {
    const before = slack.messages(place).length;
    await errand.pass(ms === DAY ? DAY - 6 * MINUTE : ms);
    for (let step = 0; step < 6; step += 1) await errand.pass(MINUTE);
    return slack
      .messages(place)
      .slice(before)
      .map(({ text }) => text.replace(/<http[^|>]*\|([^>]*)>/g, "$1").replace(/\s[<(]?http\S+/g, ""));
  }
  return { ...office, github, team, turnOn, after, files: office.google.files };
}

test("overdue invoices go by what a German sheet's cells hold, without the paid ones, and a bad cell costs one row", async () => {
  const { files, turnOn, after } = await start();
  const sheet = files.addSpreadsheet("Invoices", [
    ["Rechnungen 2027"],
    [],
    ["Client", "Amount", "Due", "Status"],
    ["Acme", euros(1200.5), date("2027-01-02", "02/01/27"), "Open"],
    [],
    ["Bolt", euros(900), date("2026-12-01", "1. Dez."), "Paid"],
    ["Cole", "2.400", date("2026-12-03", "3. Dez."), ""],
    ["Dune", euros(700), date("2027-02-01", "01/02/27"), "Open"],
    ["Fig", euros(40), date("2026-12-03", "3. Dez."), "Open"],
  ]);
  sheet.locale = "de_DE";
  await turnOn("Every Monday at 9am send me the overdue invoices in the Invoices sheet where Amount is over 500");
  files.editRows(sheet, (rows) => rows.push(["Echo", euros(800), "2/1/2027", "Open"]));
  const [list, complaint] = await after(2 * HOUR);
  expect(list?.match(/• \w+/g)).toEqual(["• Acme", "• Cole"]);
  expect(list).toContain("1.200,50 €");
  expect(complaint).toMatch(/row 10, “Echo.*“2\/1\/2027” can be read two ways/);
});

test.each([
  "When a row with Amount over 500 is added to the Costs sheet, tell me the Client",
  "When a form response with Amount over 500 is added to the Costs sheet, tell me the Client",
])("a row that has just come goes by what its cells hold: %s", async (chore) => {
  const { files, turnOn, after } = await start();
  const sheet = files.addSpreadsheet("Costs", [
    ["Client", "Amount"],
    ["Old", euros(900)],
  ]);
  sheet.locale = "de_DE";
  await turnOn(chore);
  await after(HOUR / 30);
  files.editRows(sheet, (rows) => rows.push(["Acme", euros(1200.5)], ["Bolt", euros(40)], ["Cole", "2.400"]));
  expect(
    (await after(HOUR / 30))
      .join()
      .match(/Acme|Bolt|Cole/g)
      ?.sort(),
  ).toEqual(["Acme", "Cole"]);
});

test("a date with two readings is a question", async () => {
  const { files, say, turnOn, after } = await start();
  files.addSpreadsheet("Invoices", [
    ["Client", "Due", "Paid?"],
    ["Acme", "2/1/2027", "FALSE"],
    ["Bolt", "1/2/2027", ""],
    ["Cole", "2/1/2027", "TRUE"],
  ]);
  const asked = await say("Tell me when an invoice in the Invoices sheet becomes overdue");
  expect(asked.text).toContain("Some dates under “Due” can be read two ways");
  expect(await turnOn("the day")).toContain("(3/4 is 3 April)");
  expect((await after(2 * HOUR)).join().match(/• \w+/g)).toEqual(["• Acme"]);
});

test("a sheet that only says where the birthdays are is not posted", async () => {
  const { files, turnOn, after, team } = await start();
  files.addSpreadsheet("People", [
    ["Name", "Birthday", "Salary"],
    ["Bo", "4 Jan", "90000"],
  ]);
  await turnOn("Every day at 9am check the People sheet and post in #team whose birthday it is");
  expect(await after(2 * HOUR, team)).toEqual(["To celebrate:\n• Bo's birthday is today"]);
});

test.each([
  ["Unpaid", "Total: 2,400"],
  ["unpaid", "Total: 2,780"],
])("a state is the sheet's own value where it has its capital: %s", async (state, total) => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Bills", [
    ["Account", "Total", "Status"],
    ["Crown", "2400", "Unpaid"],
    ["Lion", "380", "Disputed"],
    ["Swan", "900", "Paid"],
  ]);
  await turnOn(`Every day at 9am send me the sum of Total for ${state} rows in the Bills sheet`);
  expect(await after(2 * HOUR)).toEqual([total]);
});

test("a total adds up what the cells hold, and refuses to mix currencies", async () => {
  const { files, turnOn, after } = await start();
  const sheet = files.addSpreadsheet("Costs", [
    ["Item", "Amount"],
    ["Desk", euros(1200.5)],
    ["Lamp", euros(30)],
  ]);
  await turnOn("Every day at 9am tell me the total Amount in the Costs sheet");
  expect(await after(2 * HOUR)).toEqual(["Total Amount: €1,230.50"]);
  files.editRows(sheet, (rows) => rows.push(["Pen", { shows: "CHF 5.00", holds: 5 }]));
  expect((await after(DAY)).join()).toContain("mix € and CHF");
});

test("a row is announced once, through sorting, notes and a failed post, and again for a new date", async () => {
  const { files, turnOn, after, team, slack } = await start();
  const sheet = files.addSpreadsheet("Contracts", [
    ["Vendor", "Renewal date", "Notes"],
    ["Acme", "20/1/2027", ""],
    ["Bolt", "5/2/2027", ""],
  ]);
  await turnOn("When a contract in the Contracts sheet renews within 30 days, post it in #team");
  const told = async (ms: number) => (await after(ms, team)).join().match(/• \w+/g);
  expect(await told(2 * HOUR)).toEqual(["• Acme"]);
  files.editRows(sheet, (rows) => rows.splice(1, 2, rows[2], ["Acme", "20/1/2027", "Called them"]));
  expect(await told(DAY)).toBeNull();
  slack.failNext("chat.postMessage", { error: "msg_too_long" });
  expect(await told(DAY)).toBeNull();
  expect(await told(DAY)).toEqual(["• Bolt"]);
  files.editRows(sheet, (rows) => rows.splice(2, 1, ["Acme", "25/1/2027", ""]));
  expect(await told(DAY)).toEqual(["• Acme"]);
});

test("a row is updated where it now is, and never over a formula or someone's change", async () => {
  const { files, turnOn, after, errand } = await start();
  const sheet = files.addSpreadsheet("Invoices", [
    ["Client", "Due", "Status"],
    ["Acme", "2027-01-01", "Open"],
    ["Bolt", "2027-03-01", "Open"],
    ["Cole", "2027-01-02", "Open"],
    ["Dune", "2027-01-02", "=ROWS()"],
  ]);
  await turnOn("Every day at 9am, for each row in the Invoices sheet where Due has passed, set Status to Late");
  expect((await after(2 * HOUR)).join()).toContain("is a formula, so I left it");
  expect(files.rows(sheet, "").map((row) => row[2])).toEqual(["Status", "Late", "Open", "Late", "=ROWS()"]);

  const set = (id: string, Client: string, Status: string) => ({
    id,
    action: "sheets.update_row",
    auto: true,
    on_error: "continue",
    params: { spreadsheet: "Invoices", row: { Client, Due: "2027-03-01", Status }, column: "Status", value: id },
  });
  const steps = [set("Moved", "Bolt", "Open"), set("Stale", "Bolt", "Open")];
  await errand.install({ workflow_id: "late", name: "Late", trigger: { type: "cron", schedule: "0 12 * * *" }, steps });
  files.editRows(sheet, (rows) => rows.splice(1, 0, ["New", "2027-03-01", "Open"]));
  await after(5 * HOUR);
  expect(files.rows(sheet, "").map((row) => row[2])).toEqual(["Status", "Open", "Late", "Moved", "Late", "=ROWS()"]);
});

test("birthdays and anniversaries come round each year, with no age, and an unclear date is raised once", async () => {
  const { files, turnOn, after, team, slack, ana } = await start();
  const sheet = files.addSpreadsheet("People", [
    ["First name", "Last name", "Date of birth", "Start date", "Salary"],
    ["Bo", "Berg", date("1990-01-04", "04/01/1990"), "2027-01-04", "90000"],
    ["Cy", "Cole", "5 Jan", "2024-01-04", "80000"],
  ]);
  await turnOn("Every day at 9am post today's birthdays and work anniversaries from the People sheet in #team");
  files.editRows(sheet, (rows) => rows.push(["Di", "Dunn", "4/1", "", ""]));
  expect(await after(2 * HOUR, team)).toEqual([
    "To celebrate:\n• Bo Berg's birthday is today\n• Cy Cole's work anniversary (3 years) is today",
  ]);
  expect(await after(DAY, team)).toEqual(["To celebrate:\n• Cy Cole's birthday is today"]);
  expect(await after(DAY, team)).toEqual([]);
  expect(slack.messages(ana).filter(({ text }) => text.includes("“4/1” (Date of birth, row 4)"))).toHaveLength(1);
});

test("last week's figures stand against those of the week before", async () => {
  const { files, turnOn, after, team } = await start();
  const rate = (holds: number) => ({ shows: `${holds * 100}%`, holds });
  files.addSpreadsheet("Metrics", [
    ["Day", "Revenue", "Signups", "Churn", "Notes"],
    ["2026-12-20", euros(5000), 99, rate(0.5), ""],
    ["2026-12-21", euros(1000), 10, rate(0.02), "Launch"],
    ["2026-12-28", euros(700), 8, rate(0.03), ""],
    ["2027-01-03", euros(550.5), "n/a", "", ""],
    ["2027-01-04", euros(9000), 99, "", ""],
    ["Total", euros(16_250.5), 216, "", ""],
  ]);
  await turnOn("Every Monday at 9am post last week's figures from the Metrics sheet against the week before in #team");
  expect((await after(2 * HOUR, team)).join().split("\n")).toEqual([
    "Metrics, Mon 28 Dec – Sun 3 Jan, against Mon 21 Dec – Sun 27 Dec:",
    "• Revenue: €1,250.50, up 25.1% from €1,000",
    "• Signups: 8, down 20% from 10",
    "• Churn: 3%, up 1 point from 2%",
    "From 2 rows, against 1 row.",
    "I can't read “n/a” (Signups, row 5), so I left that out. Write it as a number.",
  ]);
});

test("one brief marks clashes, and names a source that is down or signed out while the rest arrives", async () => {
  const { google, github, mailbox, turnOn, after } = await start();
  const calendar = google.calendar();
  calendar.add({ title: "Standup", start: "2027-01-04T09:00:00Z" });
  calendar.add({ title: "Dentist", start: "2027-01-04T09:15:00Z", minutes: 45 });
  calendar.add({ title: "Lunch", start: "2027-01-04T10:00:00Z" });
  mailbox.label(mailbox.deliver({ from: "dana@example.org", subject: "Budget" }).threadId, "IMPORTANT");
  mailbox.deliver({ from: "shop@example.org", subject: "Sale" });
  github.addPull({ repository: "acme/api", title: "Fix login", author: "lee", reviewers: ["ana-k"] });
  const preview = await turnOn("Every morning, send me my calendar, the mail that matters and my reviews", "ana-k");
  const [brief, another] = await after(2 * HOUR);
  expect(preview).toContain("If a source is down, name it and go on with the rest.");
  expect(another).toBeUndefined();
  expect(brief).toMatch(
    /Standup.*Clashes with “Dentist”\n• Dentist.*Clashes with “Standup”\n• Lunch[^⚠]*Budget.*\n\n.*\n.*Fix login/,
  );
  expect(brief).not.toContain("Sale");

  mailbox.label(mailbox.deliver({ from: "lee@example.org", subject: "Offer" }).threadId, "IMPORTANT");
  google.setDown(true);
  const down = await after(DAY);
  expect(down.join()).toMatch(/I couldn't read .*Calendar.*I couldn't read .*Fix login/s);
  google.setDown(false);
  expect((await after(DAY)).join()).toMatch(/calendar:\nNothing.\n\nMail:\n• Offer[^\n]*\n\n/);
  google.revoke("you@example.com");
  for (const _day of [1, 2]) expect((await after(DAY)).join()).toMatch(/I couldn't read .*Fix login/s);
});

test("a weekend's birthday is not lost to a weekday schedule, and a weekly one looks ahead", async () => {
  const { files, turnOn, after, team } = await start();
  files.addSpreadsheet("People", [
    ["Name", "Birthday"],
    ["Bo", "9 January"],
  ]);
  await turnOn("Every weekday at 9am post today's birthdays from the People sheet in #team");
  await turnOn("Every Monday at 9am send me the birthdays from the People sheet");
  expect(await after(2 * HOUR)).toEqual(["To celebrate:\n• Bo's birthday is on Sat 9 Jan"]);
  const told = [];
  for (let day = 0; day < 8; day += 1) told.push(...(await after(DAY, team)));
  expect(told).toEqual(["To celebrate:\n• Bo's birthday was on Sat 9 Jan"]);
});

test("this week so far stands against the same days of the last, and unlike periods are a question", async () => {
  const { files, turnOn, after, say } = await start();
  files.addSpreadsheet("Metrics", [
    ["Date", "Signups"],
    ["2026-12-28", 4],
    ["2026-12-29", 50],
    ["2027-01-04", 6],
  ]);
  await turnOn("Every day at 9am send me this week's Signups from the Metrics sheet against last week");
  expect((await after(2 * HOUR)).join()).toContain("• Signups: 6, up 50% from 4");
  const unlike = await say(
    "Every Monday at 9am send me last week's Signups from the Metrics sheet against the month before",
  );
  expect(unlike.text).toContain("“month before”");
});

test("a morning briefing comes every day, with the open tasks that are due", async () => {
  const { google, turnOn, after } = await start();
  const task = (title: string, day: string) => ({ id: title, list: "My Tasks", title, due: `${day}T00:00:00.000Z` });
  google
    .tasks()
    .items.push(
      task("Send the deck", "2027-01-04"),
      ...Array.from({ length: 1000 }, (_, at) => task(`Someday ${at}`, "2028-01-01")),
      { ...task("Pay the rent", "2027-01-01"), assigned: true },
      task("Book flights", "2027-01-05"),
      { ...task("Call the bank", "2027-01-04"), status: "completed" },
    );
  await turnOn("Morning briefing at 8 with my meetings, unread mail and tasks due today");
  const [brief, another] = await after(HOUR);
  expect(another).toBeUndefined();
  expect(brief).toMatch(/Pay the rent.*was due.*\n.*Send the deck.*due today/);
  expect(brief).not.toMatch(/Book flights|Call the bank/);
  expect((await after(DAY)).join()).toContain("Book flights");
});

test("one cell is compared with another by what both hold", async () => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Budget", [
    ["Team", "Spent so far", "Allocated"],
    ["Design", euros(1200.5), euros(900)],
    ["Sales", euros(950), euros(1000)],
  ]).locale = "de_DE";
  const preview = await turnOn(
    "Every day at 8am send me the rows of the Budget sheet where Spent is more than Allocated",
  );
  expect(preview).not.toContain("{{");
  expect((await after(HOUR)).join().match(/• \w+/g)).toEqual(["• Design"]);
});

test("notice of a date is given though the sheet is named apart from it", async () => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Permits", [
    ["Site", "Expiry"],
    ["Dock", "2027-01-14"],
    ["Yard", "2027-01-20"],
  ]);
  await turnOn("Permits sheet. 10 days before Expiry. Tell me.");
  expect((await after(2 * HOUR)).join().match(/• \w+/g)).toEqual(["• Dock"]);
});

test.each([
  ["Each evening at 6 warn me if any of tomorrow's meetings overlap", /6:00 PM/],
  ["At 7:30 on workdays give me one message with today's meetings and unread mail", /7:30 AM/],
  ["Remind me every other Tuesday at 7pm to put the recycling out", /I start on .*(5 Jan|Jan\w* 5)/],
])("needs no question: %s", async (chore, shown) => {
  const { turnOn } = await start();
  const preview = await turnOn(chore);
  expect(preview).toMatch(shown);
});

test("a list in a message is written with commas", async () => {
  const { github, errand, turnOn, after } = await start();
  await turnOn("When a pull request is opened in acme/api, DM me the title and labels");
  await after(10 * MINUTE);
  github.addPull({
    title: "Fix login",
    labels: ["bug", "urgent"],
    createdAt: new Date(errand.clock.now()).toISOString(),
  });
  expect((await after(10 * MINUTE)).join()).toContain("bug, urgent");
});

const SIGNUPS = [
  ["Date", "Signups"],
  ["2026-12-22", 40],
  ["2026-12-28", 4],
  ["2026-12-29", 46],
  ["2027-01-04", 6],
];

test.each([
  ["Every Monday at 9am send me this week's Signups from the Metrics sheet against last week", /50, up 25% from 40/],
  ["Every Monday at 9am tell me if Signups in the Metrics sheet are up 20% on last week", /up 25%/],
  ["Every Monday at 9am tell me if Signups in the Metrics sheet are up 30% on last week", /^$/],
  ["Every Monday at 9am tell me if Signups in the Metrics sheet are down 20% on last week", /^$/],
  ["Every day at 9am send me last month's average Signups from the Metrics sheet", /\b30\b/],
  ["Every day at 9am tell me if this month's total Signups in the Metrics sheet goes past 5", /\b6\b/],
  ["Every day at 9am tell me if this month's total Signups in the Metrics sheet goes past 7", /^$/],
])("a period's figures: %s", async (words, told) => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Metrics", SIGNUPS);
  await turnOn(words);
  expect((await after(2 * HOUR)).join()).toMatch(told);
});

test.each([
  ["Every day at 9am tell me who is off today according to the Leave sheet", ["• Bo"]],
  ["Warn me 30 and 7 days before any End Date in the Leave sheet", ["• Di", "• Bo", "• Cy"]],
])("rows are picked by their days: %s", async (words, names) => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Leave", [
    ["Name", "Start Date", "End Date"],
    ["Al", "2026-12-28", "2027-01-03"],
    ["Bo", "2027-01-02", "2027-01-04"],
    ["Cy", "2027-01-05", "2027-01-11"],
    ["Di", "2027-02-01", "2027-02-03"],
  ]);
  await turnOn(words);
  expect((await after(2 * HOUR)).join().match(/• \w+/g)).toEqual(names);
});

test("“merged by” goes by who merged, and not by who wrote", async () => {
  const { github, turnOn, after } = await start();
  const mergedAt = "2027-01-04T05:00:00Z";
  github.addPull({ title: "Theirs", author: "ana-k", mergedAt, mergedBy: "lee" });
  github.addPull({ title: "Other", author: "lee", mergedAt, mergedBy: "ana-k" });
  await turnOn("Every day at 9am list the PRs in acme/api merged by lee");
  expect((await after(2 * HOUR)).join().match(/Theirs|Other/g)).toEqual(["Theirs"]);
});

test("a message's time is shown in the owner's zone, and “it” in a title is named", async () => {
  const { google, turnOn, after } = await start();
  await turnOn("When mail from bo@example.com arrives, send me the subject and date");
  await turnOn("When mail from bo@example.com arrives, create a task to answer it");
  google.mailbox().deliver({ from: "bo@example.com", subject: "Budget" });
  expect((await after(10 * MINUTE)).join()).toMatch(/Mon 4 Jan 2027, 7:0\d AM/);
  expect(google.tasks().items.map(({ title }) => title)).toEqual(["Answer “Budget”"]);
});

test("a total that goes past a limit is told once", async () => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Metrics", SIGNUPS);
  const preview = await turnOn(
    "Every day at 9am tell me if this month's total Signups in the Metrics sheet goes past 5",
  );
  expect(preview).toContain("If the total has gone over 5 (once each time)");
  expect((await after(2 * HOUR)).join()).toMatch(/\b6\b/);
  expect(await after(DAY)).toEqual([]);
});

test("this month is the calendar's month", async () => {
  const { files, turnOn, after } = await start();
  files.addSpreadsheet("Contracts", [
    ["Name", "Renewal"],
    ["Al", "2026-12-31"],
    ["Bo", "2027-01-01"],
    ["Cy", "2027-01-31"],
    ["Di", "2027-02-01"],
  ]);
  const preview = await turnOn("Every day at 9am send me the rows in the Contracts sheet where Renewal is this month");
  expect(preview).toContain("is in this month");
  expect((await after(2 * HOUR)).join().match(/• \w+/g)).toEqual(["• Bo", "• Cy"]);
});

test("the limit of a watched total can be changed", async () => {
  const { files, turnOn } = await start();
  files.addSpreadsheet("Metrics", SIGNUPS);
  const words = "Every day at 9am tell me if this month's total Signups in the Metrics sheet goes past 5";
  expect(await turnOn(words, "make it over 900")).toContain("has gone over 900");
});
