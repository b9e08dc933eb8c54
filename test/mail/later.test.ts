import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { setUp } from "../google/setup.js";
import { planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";

test.each([
  ["March 15", "until 15 March 2027"],
  ["2 Jan at 9am", "until 2 January 2028 9am"],
  ["the 1st of next month", "until the 1st of the month"],
  ["the end of the month", "until the last day of the month"],
])("a snooze until %s names its day", async (said, shown) => {
  const { say } = await startOffice();
  expect((await say(`Hide mail from pat@example.org until ${said}`)).text).toContain(shown);
});

test.each([
  ["15 march 2027", "2027-03-15T08"],
  ["the 31st 9am", "2027-02-28T09"],
  ["the 10th", "2027-03-10T08"],
  ["the last day", "2027-02-28T08"],
  ["9 february 2027", false],
])("on 10 February, a snooze until %s ends at %s", async (until, end) => {
  const { box, run } = await setUp();
  const { threadId } = box.deliver({});
  const now = Date.parse("2027-02-10T06:00:00Z");
  const output = await run("snooze", { thread_id: threadId, until }, { now });
  expect(output.snoozed && String(output.until).slice(0, 13)).toBe(end);
});

test("“if it is still unread” is looked at after the wait", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  const sentence = "When mail from pat@example.org arrives, wait 3 days and archive it if it is still unread";
  await click(await say(sentence), "Turn on");
  await errand.pass(5 * MINUTE);
  const [read, unread] = [mailbox.deliver({}), mailbox.deliver({})];
  await errand.pass(DAY);
  read.labelIds.delete("UNREAD");
  await errand.pass(3 * DAY);
  expect([read, unread].map(({ labelIds }) => labelIds.has("INBOX"))).toEqual([true, false]);
});

test("what a mail is not on arrival is never tested then", async () => {
  const { questions } = await planned("When a newsletter arrives, wait 3 days and archive it if it is starred");
  expect(JSON.stringify(questions)).toContain("I can't combine");
});
