import { expect, test } from "vitest";
import { DAY } from "../../src/common/duration.js";
import { team } from "./team.js";

test("my own rating goes into a sheet, under whatever its column is called", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Mood", [["Day", "Mood", "Notes"]]);
  await o.turnOn("Every night at 10 ask me how my day went from 1 to 5 and log it in the Mood sheet");
  await o.until("22:00");
  expect(o.lastTo(o.ana).text).toContain("How did your day go");
  await o.click(o.lastTo(o.ana), "4");
  expect(o.lastTo(o.ana).text).toMatch(/You answered:\s4/);
  expect(
    o.google.files
      .rows(sheet)
      .slice(1)
      .map((row) => row.slice(0, 2)),
  ).toEqual([[expect.stringMatching(/ 22:00$/), "4"]]);
});

test("each answer becomes a row, and those asked are told that it is passed on", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Forecast", [["Who", "Deals"]]);
  await o.turnOn(
    "Every day at 11am ask @Ben and @Cy for their forecast and add the answers to the Forecast sheet at 3pm",
  );
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toContain("passed on outside Slack");
  await o.reply(o.ben, o.lastTo(o.ben), "=SUM(A1)");
  await o.until("15:00");
  expect(o.google.files.rows(sheet).slice(1)).toEqual([["Ben", "=SUM(A1)"]]);
  expect(o.lastTo(o.ana).text).toContain("No answer yet from Cy");
});

test("the answers can be mailed", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben what he shipped and send the answers to boss@example.com");
  await o.until("11:00");
  await o.reply(o.ben, o.lastTo(o.ben), "Search");
  expect(JSON.stringify(o.mailbox.sent)).toMatch(/boss@example.com.*Ben: Search/s);
});

test("the post can wait for another day", async () => {
  const o = await team();
  await o.turnOn("Every Wednesday at 2pm get agenda items from @Ben and drop them in #team on Friday at 4");
  while (o.slack.messages(o.ben).length === 0) await o.until("14:00");
  await o.reply(o.ben, o.lastTo(o.ben), "Hiring");
  await o.errand.pass(2 * DAY);
  expect(o.slack.messages(o.channel)).toEqual([]);
  await o.until("16:00");
  expect(o.lastTo(o.channel).text).toContain("Hiring");
});

test.each([
  ["Every day at 11 get the churn figure from @Ben and DM it to me", "Please share the churn figure."],
  [
    "Every day at 11 have @Ben tell me the top complaint, with one reminder if he forgets",
    "Please share the top complaint.",
  ],
  ["Every day at 11 ask @Ben @Cy if they have a question. Only I should see the replies", "Do you have a question?"],
  ["Every day at 11 ask @Ben what he's proud of, just for me", "What are you proud of?"],
  ["Every day at 11 check which days @Ben can drive and DM me his answer", "Which days can you drive?"],
])("the question is put directly: %s", async (text, question) => {
  const o = await team();
  await o.turnOn(text);
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toContain(question);
});

test("a rhythm straight after “ask me” still repeats", async () => {
  const o = await team();
  await o.turnOn("Ask me every day at 11am what went well and post it in #team");
  await o.until("11:00");
  await o.until("10:00");
  const before = o.slack.messages(o.ana).length;
  await o.until("11:00");
  expect(
    o.slack
      .messages(o.ana)
      .slice(before)
      .map(({ text }) => text)
      .join(),
  ).toContain("What went well?");
});

test("each question of a form fills the column that it names", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Standups", [["Name", "Blockers", "Shipped"]]);
  await o.turnOn(
    "Every day at 11am ask @Ben what he shipped and what is blocking him, and add the answers to the Standups sheet",
  );
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "Answer", { user: o.ben });
  await o.slack.submit(o.ben, { answer_1: "Search", answer_2: "Reviews" });
  await o.errand.drain();
  expect(o.google.files.rows(sheet).slice(1)).toEqual([["Ben", "Reviews", "Search"]]);
});

test("a sheet is known by its name alone", async () => {
  const o = await team();
  o.google.files.addSpreadsheet("Plot Fees", [
    ["Name", "Due date"],
    ["Row 4", "2026-12-01"],
    ["Row 9", "2027-12-01"],
  ]);
  await o.turnOn("Every day at 9am send me whatever is overdue in Plot Fees");
  await o.until("09:00");
  expect(o.lastTo(o.ana).text.match(/Row \d/g)).toEqual(["Row 4"]);
});
