import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { context, planned } from "./setup.js";

test.each(["open urgent ENG tickets", "open high priority ENG issues"])("%j in a list is read", (tickets) => {
  const tree = outline(`Weekdays at 8:45 put together one message for me with today's meetings and ${tickets}`);
  expect(tree).toMatch(/calendar\.list_events.*linear\.list_issues/);
  expect(tree).not.toMatch(/gmail|create_issue/);
});

test("meetings are never looked for in mail that nobody named", async () => {
  const { questions } = await planned("Weekdays at 8:45 put together one message with today's meetings for me");
  expect(questions.map(({ text }) => text).join()).toContain("where to look for");
});

test.each([
  ["find my unread mail and send me an email digest", "gmail.search_threads"],
  ["find my starred messages and email me a summary", "gmail.search_threads"],
  ["find my open ENG tickets and email me a digest", "linear.list_issues"],
])("%j reads once and sends a mail", (words, source) => {
  const tree = outline(`Every day at 8am ${words}`);
  expect(tree.match(/(?<= read )[\w.]+/g)).toEqual([source]);
  expect(tree).toContain("[ai.summarize; gmail.send(to: me)]");
});

test("the draft names the column that an answer goes in", async () => {
  const using = { ...context, columnsOf: async () => ["Date", "Mood"] };
  const plan = await planned("Every night at 9 ask me how my day went and log it in the Diary sheet", {}, using);
  expect(plan.questions).toEqual([]);
  expect(JSON.stringify(plan)).toContain("The answer goes in the “Mood” column.");
});

test("an answer's column is asked for when several could be meant", async () => {
  const sentence = "Every night at 9 ask me how my day went from 1 to 5 and log it in the Diary sheet";
  const using = { ...context, columnsOf: async () => ["Date", "Notes", "Score"] };
  expect((await planned(sentence, {}, using)).questions).toMatchObject([{ choices: ["Notes", "Score"] }]);
  const { workflow } = await planned(sentence, { "column of answers": "Score" }, using);
  expect(JSON.stringify(workflow?.steps)).toContain('"Score":{"$ref":"item.text"}');
});

test.each(["apart from the one", "though not the one", "other than mail", "save for the one"])(
  "an exception is no lot of its own: %s",
  (words) => {
    expect(outline(`Archive newsletters, ${words} from news@example.com`)).toBe(
      "gmail.message: if (newsletter is true and not sender is news@example.com) [gmail.archive]",
    );
  },
);

test.each([
  ["Tell me when Crates in the Pantry sheet is under 5", "sheets.row_added_or_changed"],
  ["When a DES ticket changes to In Review, tell me", "linear.issue.moved"],
  ["When I send a mail with Quote in the subject and get no reply in six days, draft a follow-up", "subject: Quote"],
  ["Every day ask @Lee whether the install is finished, partly done or blocked", "Partly done"],
  ["Every Monday ask @Kim which day suits, and post the answers in #family that evening at 6", "post_at: 18:00"],
  ["Every Monday ask @Kim whether she wants meat or fish, and post the orders in #food", "channel: #food"],
  ["Compare refunds week over week from the Sales sheet and DM me each Monday", "sheets.compare_periods"],
])("%s", (text, part) => {
  expect(outline(text)).toContain(part);
});
