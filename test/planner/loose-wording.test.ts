import { expect, test } from "vitest";
import { revise } from "../../src/planner/edit/index.js";
import { outline } from "./outline.js";
import { context, moment, planned } from "./setup.js";

const withColumns = (...columns: string[]) => ({ ...context, columnsOf: async () => columns });
const stepsOf = async (text: string, ...columns: string[]) => {
  const { workflow, questions, notUnderstood } = await planned(text, {}, withColumns(...columns));
  expect([...questions, ...notUnderstood]).toEqual([]);
  return JSON.stringify(workflow?.steps);
};

test.each([
  [
    "Use the Staff sheet to wish people a happy birthday in #all on the day.",
    "sheets.find_occasions(spreadsheet: Staff",
  ],
  ["Check the Staff sheet and post birthdays in #all", "sheets.find_occasions(spreadsheet: Staff"],
  ["On Mondays at 9am wish everyone a good week in #all", "“Wishing everyone a good week”"],
  [
    "On Mondays ask @Bo and @Cy for their plans, chase whoever is slow, and send me the answers",
    "Please share your plans.)",
  ],
  ["On Mondays ask @Bo what he plans, remind anyone who is abroad, and send me the answers", "you plan?); ?action"],
  ["@Bo and @Cy take turns being on call. Announce it in #ops on Mondays", "duty: on call"],
  ["@Bo and @Cy take turns running standup. Announce whose turn it is in #ops on Mondays", "duty: running standup"],
  ["I keep forgetting about my pills. Remind me daily at 8pm until I confirm", "“My pills”"],
  ["On Fridays remind @Kim to file it, and chase daily until Kim marks it done", "remind_until_done(people: @Kim"],
  ["On Fridays remind @Kim to file it, and chase daily until Sam marks it done", "?action"],
  ["Posts in #help get lost. If one goes unanswered for 3 hours, tell @Bo", "wait 3 hours"],
  ["Fridays at 4pm, if @Bo or @Cy haven't posted in #notes, nudge them", "people: @Bo, @Cy"],
  ["On Mondays find ENG tickets that are In Progress, and ask each assignee for an ETA", "“Please give an ETA.”"],
  ["On Mondays post visits from the Stats sheet in #web, compared with the previous week", "figures: visits"],
  ["tell me if stock in the Shop sheet drops below 5", "if stock lt 5"],
  ["If I email bo@example.org and hear nothing for 3 days, write a nudge and save it as a draft", "follow-up-drafts("],
  [
    "I like the desk at https://example.com/desk but it's too dear, so tell me when it's under $90",
    "schedule: value-watch(",
  ],
])("%s", (text, part) => {
  expect(outline(text)).toContain(part);
});

test("words on both sides of a channel are not joined into one message", async () => {
  const { workflow, notUnderstood } = await planned("On Mondays at 9am say good morning in #all with feeling");
  expect(workflow?.steps[0]).toMatchObject({ params: { text: "Good morning" } });
  expect(notUnderstood.join()).toContain("feeling");
});

test("a bare weekday is once for a reminder, and asked about for other work", async () => {
  expect((await planned("Monday at 9am remind me to call Bo")).questions).toEqual([]);
  expect((await planned("Next Monday at 9am summarize #eng for me")).questions).toEqual([]);
  const text = "Monday at 9am summarize #eng for me";
  expect((await planned(text)).questions).toMatchObject([{ choices: ["Every week", "Just once"] }]);
  expect((await planned(text, { repeats: "Every week" })).workflow?.trigger).toMatchObject({ schedule: "0 9 * * 1" });
  expect((await planned(text, { repeats: "Just once" })).workflow?.trigger.type).toBe("schedule");
});

test.each([
  "Every day at 9am send me the rows in the Bills sheet where Amount is over 500",
  "Every day at 9am check https://example.com/desk and tell me when the price is below 500",
])("a bare number is the new limit, unless it could be an hour: %s", async (chore) => {
  const { workflow } = await planned(chore);
  const edit = (text: string, answers = {}) => revise(workflow as never, { text, answers, ...moment }, context);
  const { definition } = await edit("Make it 700");
  expect(definition.trigger).toEqual(workflow?.trigger);
  expect(JSON.stringify(definition.steps)).toBe(JSON.stringify(workflow?.steps).replace(/:500\b/, ":700"));
  expect((await edit("make it 8")).questions).toMatchObject([{ choices: ["The limit of 500", "The time"] }]);
  expect((await edit("make it 8", { replaced: "The time" })).definition.trigger).toMatchObject({
    schedule: "0 8 * * *",
  });
});

test("each field fills one column, under the sheet's own header", async () => {
  const form = "When a webhook is called, add each submission's name and email to the Leads sheet";
  expect(await stepsOf(form, "Full name", "Email")).not.toMatch(/"Name"|submission/);
  const bill = "When a mail from bills@example.com arrives, log the supplier and total in the Costs sheet";
  const steps = await stepsOf(bill, "Supplier", "Total");
  expect(steps).toContain('"Total":');
  expect(steps).not.toMatch(/"amount":\{/i);
});

test("a task about “it” names the item", async () => {
  const text = "Two days before a bill in my Bills sheet is due, add a task to pay it";
  expect(await stepsOf(text, "Bill", "Due date")).toContain("Pay it: {{item.title}}");
});

test("a brief reads the calendar once, with its clashes", () => {
  const tree = outline("Every day at 7am: my calendar, any double bookings and my tasks, in one message");
  expect(tree.match(/list_events/g)).toHaveLength(1);
});
