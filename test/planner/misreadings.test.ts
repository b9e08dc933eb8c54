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
