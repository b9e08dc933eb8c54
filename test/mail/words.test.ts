import { expect, test } from "vitest";
import { MINUTE } from "../../src/common/duration.js";
import { planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";

test("a short keyword is a word of its own", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  await click(await say('Star mail that mentions "NDA"'), "Turn on");
  await errand.pass(5 * MINUTE);
  const mails = ["Monday's agenda", "Two NDAs", "Re: nda-17"].map((subject) => mailbox.deliver({ subject }));
  await errand.pass(5 * MINUTE);
  expect(mails.map(({ labelIds }) => labelIds.has("STARRED"))).toEqual([false, true, true]);
});

test("“delete newsletters” is a chore, even beside a workflow about newsletters", async () => {
  const { say, click } = await startOffice();
  await click(await say("Archive newsletters"), "Turn on");
  expect((await say("delete newsletters")).text).toContain("to the trash");
});

test.each([
  ["Every Friday email bob@example.org asking for his timesheet", "Could I please have your timesheet?"],
  ["Every Friday email bob@example.org to ask for the figures", "Could I please have the figures?"],
  ["When a receipt comes in as a PDF, log the merchant and total in my Expenses sheet", "gmail.read_pdfs"],
  ["When a PDF is added to Contracts, tell me", "drive.item_added"],
  ["Clean up my inbox on Sundays: delete promos older than 2 wks", "older_than:14d"],
  ["Mark mail from *.ru addresses as spam", '"right":".ru"'],
  ["On Sundays, trash social notifications that are unread after 48 hours", "older_than:2d"],
  ["Trash Jira notifications after 3 days if I haven't read them", "is:unread"],
  ["On Sundays trash everything labelled Alerts older than 90 days but leave starred ones", "-is:starred"],
  ["Put email attachments from scans@example.org in Drive under Scans", '"from":"scans@example.org"'],
])("“%s” has %s", async (sentence, part) => {
  expect(JSON.stringify((await planned(sentence)).workflow)).toContain(part);
});
