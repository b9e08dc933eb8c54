import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

test.each([
  [
    "When a row is added to the Leads sheet, tell @Bo if Region is EU, @Di if Region is UK and @Cy if Region is US",
    "sheets.row_added(spreadsheet: Leads): each [if Region is EU [slack.send_dm(person: @Bo)]; if Region is UK [slack.send_dm(person: @Di)]; if Region is US [slack.send_dm(person: @Cy)]]",
  ],
  [
    "When lee@x.example emails, star it if it has an attachment and archive it if the subject has fyi",
    "gmail.message: if (sender is lee@x.example and not attachment empty) [gmail.star]; if (sender is lee@x.example and subject contains fyi) [gmail.archive]",
  ],
  [
    "Label mail from acme.com as Clients and star the ones with attachments",
    "gmail.message: if sender is acme.com [gmail.add_label(label: Clients); if not attachment empty [gmail.star]]",
  ],
  [
    "Go through the Investors sheet on Fridays and show me anyone whose Stage is Won",
    "schedule: read sheets.read_rows(spreadsheet: Investors); if Stage is Won [errand.notify_owner]",
  ],
  [
    "Flag any row in the Stock sheet where Quantity is under 5",
    "sheets.row_added_or_changed(spreadsheet: Stock): each [if Quantity lt 5 [errand.notify_owner]]",
  ],
  [
    "When someone mentions me in #sales, make a task and remind me about it the next day",
    "slack.mention(channel: #sales): tasks.create_task; wait 1 day; errand.notify_owner",
  ],
  [
    "Every Friday send my agenda to me and the open ENG tickets to #eng",
    "schedule: read calendar.list_events; errand.notify_owner; read linear.list_issues(team: ENG); slack.post_message(channel: #eng)",
  ],
  [
    "When a PR is merged in acme/api tell #eng and when one is opened tell me",
    "github.pull_request.merged(repository: acme/api): slack.post_message(channel: #eng)\ngithub.pull_request(repository: acme/api): errand.notify_owner",
  ],
  [
    "Every Monday remind @Bo to send the report and @Cy to book the room",
    "schedule: slack.send_dm(person: @Bo) “Send the report”\nschedule: slack.send_dm(person: @Cy) “Book the room”",
  ],
  ["Remind me on Friday to invite @Bo and @Cy to lunch", "schedule: errand.notify_owner “Invite @Bo and @Cy to lunch”"],
  [
    "When the retro finishes, remind me to send notes",
    "calendar.meeting_ended: if title contains retro [errand.notify_owner “Send notes”]",
  ],
  [
    "Friday 5pm give me everything that was merged this week in acme/api and acme/web",
    "schedule: read github.list_changes(repository: acme/api, since: 7 days); read github.list_changes(repository: acme/web, since: 7 days); if change is merged [errand.notify_owner]",
  ],
])("each order gets its own items and conditions: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  ["Remind me every day at 5 to stretch", ["0 17 * * *"]],
  ["Remind me to stretch every hour at 5 to", ["55 * * * *"]],
  ["Every weekday remind me at 9 to check the queue and at 5 to log my hours", ["0 9 * * 1-5", "0 17 * * 1-5"]],
  ["Remind me every Monday at 10 to plan the week and every Friday to review it", ["0 10 * * 1", "0 10 * * 5"]],
  ["Every month remind me on the 1st to pay rent and on the 15th to pay the card", ["0 9 1 * *", "0 9 15 * *"]],
  ["Remind @Bo to send the report on Fridays and @Cy to review it on Mondays", ["0 9 * * 5", "0 9 * * 1"]],
  ["Every morning send me my agenda, and on Mondays also the open ENG tickets", ["0 9 * * *", "0 9 * * 1"]],
  ["Before standup, weekdays at 9:15, send me my unread mail", ["15 9 * * 1-5"]],
  ["Send me a roundup on Friday afternoons of the new posts on https://blog.example/rss", ["0 14 * * 5"]],
])("each order gets its own time: %s", async (text, schedules) => {
  const first = await planned(text);
  const plans = [first, ...(first.more ?? [])];
  expect(plans.map(({ workflow }) => workflow?.trigger)).toMatchObject(schedules.map((schedule) => ({ schedule })));
  expect(plans.flatMap(({ questions, notUnderstood }) => [...questions, ...notUnderstood])).toEqual([]);
});

test.each([
  ["When a PR is merged in acme/api, tell #eng, but only during a full moon", "full moon"],
  ["Every Monday remind me about the card bill, and let me juggle it", "juggle"],
  ["We are big on Linear. When a row is added to the Bugs sheet, tell @Bo", "Linear"],
  ["Every Friday ask @Bo what he shipped and engrave it in the Stone doc", "engrave"],
])("words that are not honoured are shown: %s", async (text, words) => {
  const { questions, notUnderstood } = await planned(text);
  expect([...questions.map((question) => question.text), ...notUnderstood].join()).toContain(words);
});

test("a star that is to spare a mail is looked for after the wait, and not as it arrives", async () => {
  const text = "Archive newsletters after 3 days unless I starred them";
  const [question] = (await planned(text)).questions;
  const { workflow, questions } = await planned(text, { [question?.field ?? ""]: "Yes" });
  expect(questions).toEqual([]);
  expect(workflow?.trigger.type).toBe("cron");
  expect(JSON.stringify(workflow?.steps)).toContain("-is:starred");
});

test("the owner is not dropped from a list of people who take turns", async () => {
  const text = "We take turns on the support inbox: me, @Ben and @Chloe. Say whose week it is in #team every Monday";
  const [question] = (await planned(text)).questions;
  const { workflow, questions } = await planned(text, { [question?.field ?? ""]: "@Ana" });
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow?.steps)).toMatch(/Ana.*Ben.*Chloe/);
});
