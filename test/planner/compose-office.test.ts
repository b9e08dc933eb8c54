import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { startOffice } from "../support/office.js";

async function running(sentence: string) {
  const office = await startOffice();
  const support = office.slack.addChannel("support", { members: [office.ana, office.ben] });
  const draft = await office.say(sentence);
  await office.click(draft, "Turn on");
  return { ...office, support };
}

test("a reaction becomes a ticket, and its link is sent on", async () => {
  const { slack, errand, linear, ana, ben, support } = await running(
    "When someone reacts with :ticket: in #support, create a Linear ticket and ping me",
  );
  await slack.react(ana, await slack.post(ben, support, "The export fails"), "ticket");
  await errand.drain();
  expect(linear.issues).toMatchObject([{ title: "The export fails" }]);
  expect(
    slack
      .messages(ana)
      .map(({ text }) => text)
      .join("\n"),
  ).toContain(linear.issues[0]?.url);
});

test("a described category is asked about, and the answer is acted on and learned", async () => {
  const { errand, mailbox, ana, click, lastTo } = await running("forward receipts to books@example.org");
  await errand.pass(5 * MINUTE);
  mailbox.deliver({ from: "till@shop.example", subject: "Your receipt" });
  await errand.pass(5 * MINUTE);
  expect(mailbox.sent).toEqual([]);
  await click(lastTo(ana), "Forward");
  expect(mailbox.sent).toMatchObject([
    { mail: { to: [{ address: "books@example.org" }], subject: "Fwd: Your receipt" } },
  ]);
});

test("focus time is on the calendar before it starts", async () => {
  const { errand, google } = await running("block 2 hours for deep work every day at 2pm");
  await errand.pass(DAY);
  expect(google.calendar().events).toMatchObject([
    { summary: "deep work", start: { dateTime: expect.stringContaining("T13:00") } },
  ]);
});

test("whoever joins gets the link, unasked", async () => {
  const { slack, errand, support, lastTo } = await running(
    "whoever joins #support gets a DM with https://example.com/start",
  );
  const kim = slack.addUser("Kim");
  await slack.join(kim, support);
  await errand.drain();
  expect(lastTo(kim).text).toContain("https://example.com/start");
});

test("a reminder “at 5 to” do something comes once a day, and not five minutes before each hour", async () => {
  const { errand, slack, ana } = await running("Remind me every day at 5 to stretch");
  for (let hour = 0; hour < 24; hour += 1) await errand.pass(60 * MINUTE);
  expect(slack.messages(ana).filter(({ text }) => text === "Stretch")).toHaveLength(1);
});

test.each([
  ["When an ENG ticket moves to Aproved, tell me", "Linear has no status called “Aproved”. Did you mean “Approved”?"],
  ["Every day at 9am send me the ENG tickets in the Gemini project", "no project called “Gemini”. It has Apollo."],
  ["When an ENG ticket moves to Approved, tell me", undefined],
  ["Every day at 9am send me the ENG tickets in the Apollo project", undefined],
])("a status or project is looked up at Turn on: %s", async (sentence, fault) => {
  const { linear, say, click, slack, ana } = await startOffice();
  Object.assign(linear.names, { workflowStates: ["Todo", "Approved"], projects: ["Apollo"] });
  await click(await say(sentence), "Turn on");
  const told = JSON.stringify([slack.messages(ana), slack.ephemerals(ana)]);
  if (fault) expect(told).toContain(fault);
  else expect(told).toContain("Turned on.");
});

test.each([
  ["Size M in blue. Tell me when https://shop.example.com/coat is back in stock", "can't pick out “Size M in blue”"],
  ["When a webhook arrives and result is failed, tell me", "the result is “failed”"],
  ["Send me python jobs from https://example.com/jobs.rss", "didn't understand “python”"],
  ["When a webhook arrives, create a ticket in ENG with the name and details", "titled with the name"],
  ["Every Monday at 9am remind the owner of each row in the Tasks sheet", "message the Owner column"],
  ["Every Monday at 9am, for each row in the Tasks sheet ask @Ben whether it is done", "more than 50 at once"],
  ['Every Monday at 9am ask @Ben "Can you come?" with yes, no or maybe', "“Can you come?” (Yes, No or Maybe)"],
])("no part is lost: %s", async (sentence, part) => {
  const { say } = await startOffice();
  expect(JSON.stringify(await say(sentence)).toLowerCase()).toContain(part.toLowerCase());
});

test("items that are named twice are read once", async () => {
  const { say } = await startOffice();
  const { text } = await say("If I have meetings, send me my agenda at 8am every day");
  expect(text?.match(/Read your calendar/g)).toHaveLength(1);
});
