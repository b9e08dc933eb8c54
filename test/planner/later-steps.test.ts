import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

test("a date is waited for in every row, whatever the sheet is called", () => {
  expect(outline("Give me two weeks' notice before anybody's End date in the New Hires sheet")).toMatch(
    /^schedule: read sheets\.read_rows\(spreadsheet: New Hires\); if End( date)? days 14,14 /i,
  );
});

test("the asker's own word for the answers is no part of the question", () => {
  expect(outline("On Mondays at 9 ask @Kim and @Lee what they shipped and share the highlights with #product")).toBe(
    "schedule: slack.ask_people(people: @Kim, @Lee, question: What did you ship?, channel: #product)",
  );
});

test("a post of something else after a question is asked about", async () => {
  const { questions } = await planned("On Mondays at 9 ask @Kim what she shipped and post my agenda in #product");
  expect(questions.map(({ text }) => text).join()).toContain("post my agenda in #product");
});

test.each([
  ["remind me to call them and set the Status column to Contacted", "“Call them”", "value: Contacted, column: Status"],
  ["add a task to call them and put Yes in the Reminded column", "“Call them”", "value: Yes, column: Reminded"],
])("a change to the row is no part of the words before it: %s", (orders, words, change) => {
  const tree = outline(`When a row is added to the Leads sheet, ${orders}`);
  expect(tree).toContain(words);
  expect(tree).toContain(change);
});

test("a message about a GitHub webhook that names no field says who did what", async () => {
  const { workflow } = await planned("Accept GitHub's star webhook, and say who starred us in #oss");
  expect(workflow?.steps[0].params.text.$template).toBe(
    "{{trigger.payload.sender.login}} on GitHub: {{trigger.payload.github_event}}",
  );
});
