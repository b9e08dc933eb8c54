import { expect, test } from "vitest";
import { context, planned } from "./setup.js";

async function draft(text, answers = {}, using = context) {
  const { questions, notUnderstood, workflow, more = [] } = await planned(text, answers, using);
  expect([...notUnderstood, ...more]).toEqual([]);
  return [workflow.trigger, workflow.steps, questions.map((question) => question.text)];
}

test.each([
  ["Every Saturday at 10am send me my Monday meetings", "Every Saturday at 10am send me Monday's meetings"],
  ["Every Friday at 5pm send me my weekend events", "Every Friday at 5pm send me my events for the weekend"],
  ["Every day at 9pm tell me what's on tomorrow and flag clashes", "Every day at 9pm send me tomorrow's meetings"],
  [
    "Every day at 9am send me my open high priority Linear tickets",
    "Every day at 9am send me my high priority tickets",
  ],
  [
    "Every day at 7am send me today's calendar and the headlines from https://example.com/rss",
    "Every day at 7am send me today's calendar and new posts from https://example.com/rss",
  ],
  ["Every Friday at 2pm remind @Sam about logging his calls", 'Every Friday at 2pm tell @Sam "Logging his calls"'],
  [
    "Every Friday at 8am post a digest of https://example.com/blog in #news",
    "Every Friday at 8am post a summary of the new posts from https://example.com/blog in #news",
  ],
  [
    "When a mail from ads@example.com arrives, get off the mailing list and bin it",
    "When a mail from ads@example.com arrives, unsubscribe and bin it",
  ],
  ["Anything from a recruiter is noise, so archive it", "Anything from a recruiter: archive it"],
])("“%s” is “%s”", async (text, plain) => {
  expect(await draft(text)).toEqual(await draft(plain));
});

test.each([
  ["When a mail from dana@example.com arrives, send me my meetings with them", "can't narrow that to “with them”"],
  ["Every Monday at 9am send me upcoming rows in the Installs sheet", "which rows you mean by “upcoming”"],
  ["Every Friday at 2pm remind me about booking meetings", "something to do or a title"],
  ["Every Friday at 8am send me a digest of https://example.com/news", "new posts in that site's feed, or the page"],
  [
    "Over lunch at 1 I'd like any birthdays today from the Family sheet, and archive newsletters as they come",
    "When should I do this?",
  ],
])("“%s” is asked about", async (text, question) => {
  expect((await planned(text)).questions[0].text).toContain(question);
});

test.each([
  ["The new posts", "feed.new_entries"],
  ["The page", "web.fetch"],
])("a summary of a blog, answered with “%s”", async (answer, action) => {
  const text = "Every Friday at 8am summarize https://example.com/blog for me";
  expect((await planned(text, { "posts or page": answer })).workflow.steps[0].action).toBe(action);
});

test.each([
  "Every day at 9am tell me how many emails I got",
  "Every day at 9am tell me how many new unread emails I have",
  "Every day at 9am archive my unread mail and tell me how many there were",
])("“%s” still reads only what is new", async (text) => {
  expect((await planned(text)).workflow.steps[0].params.since.$ref).toBe("run.last_success_at");
});

test("a sheet that is listed beside a team's key is no team", async () => {
  const isSheet = ({ spreadsheet }) => spreadsheet === "Deposits";
  const using = {
    ...context,
    columnsOf: async (_name, params) => (isSheet(params) ? ["Due"] : []),
    contentsOf: async (_name, params) =>
      isSheet(params) ? [{ header: "Due", values: ["2027-01-01"], holds: "dates" }] : [],
  };
  const { workflow } = await planned(
    "Every Monday at 9am send me overdue Deposits and OPS tickets labelled late",
    {},
    using,
  );
  const places = workflow.steps.flatMap(({ params }) => params?.spreadsheet ?? params?.team ?? []);
  expect(places).toEqual(["Deposits", "OPS"]);
});

test("clashes are looked for on the day that was listed", async () => {
  const { workflow } = await planned("Each evening at 8 send me tomorrow's agenda and list the overlapping meetings");
  const reads = workflow.steps.filter(({ action }) => action === "calendar.list_events");
  expect(reads.map(({ params }) => params.day)).toEqual(["tomorrow", "tomorrow"]);
});

test("“my” holds across any words that describe the tickets", async () => {
  const { workflow } = await planned("Every day at 9am send me my open low priority overdue Linear tickets");
  expect(JSON.stringify(workflow.steps[1].where)).toContain("item.assignee");
});
