import { expect, test } from "vitest";
import { context, planned } from "./setup.js";

async function draft(text, using = context) {
  const { questions, notUnderstood, workflow } = await planned(text, {}, using);
  expect([...questions, ...notUnderstood]).toEqual([]);
  return [workflow.trigger, workflow.steps];
}

test.each([
  [
    "Tickets go stale. Every Monday at 9am send me the open ENG tickets",
    "Every Monday at 9am send me the open ENG tickets",
  ],
  [
    "We lose leads over the weekend, so when a row is added to the Leads sheet, post it in #sales",
    "When a row is added to the Leads sheet, post it in #sales",
  ],
  ["Post merged PRs in acme/api in #eng so that nobody is surprised", "Post merged PRs in acme/api in #eng"],
])("saying why changes nothing: %s", async (text, plain) => {
  expect(await draft(text)).toEqual(await draft(plain));
});

test.each([
  [
    "acme/web issue labelled bug -> create ENG ticket",
    "When an issue in acme/web is labelled bug, create an ENG ticket",
  ],
  [
    "stripe dispute created, DM me + open urgent SUP ticket",
    "When a Stripe dispute is created, DM me and open an urgent SUP ticket",
  ],
  ["ENG ticket gets label bug -> ping #qa", "When an ENG ticket is labelled bug, ping #qa"],
  ["Mondays at 9am list the open ENG tickets, posted to #eng", "Mondays at 9am post the open ENG tickets in #eng"],
  [
    "When a row is added to the Jobs sheet, remind whoever's in the Lead column",
    "When a row is added to the Jobs sheet, remind the person in the Lead column",
  ],
])("a clipped request reads as the full one: %s", async (text, full) => {
  expect(await draft(text)).toEqual(await draft(full));
});

test.each(["temperature", "reading"])("“the reading” may be the tested number or a field: %s", async (answer) => {
  const text = "When a webhook comes in, if temperature is over 6, DM me the reading";
  const [{ field, choices }] = (await planned(text)).questions;
  expect(choices).toEqual(["temperature", "reading"]);
  const { questions, workflow } = await planned(text, { [field]: answer });
  expect(questions).toEqual([]);
  expect(workflow.steps[0].params.text.$template).toContain(`{{trigger.payload.${answer}}}`);
});

test.each([
  ["I only care about the ones from Dana. Every day at 9am send me the open PRs in acme/api", "I couldn't apply"],
  ["Every Friday at 3pm remind @Ben to send the report unless he already sent it", "I can't act on"],
  ["When a check fails in acme/api, an ENG ticket", "What should I do"],
])("a part that would be lost is asked about: %s", async (text, question) => {
  expect((await planned(text)).questions[0].text).toContain(question);
});

test.each([
  ["At 9am post the open ENG tickets in #eng", "Every weekday", "0 9 * * 1-5"],
  ["At 9:30 post the open ENG tickets in #eng", "Every day", "30 9 * * *"],
  ["Monday at 9am post the open ENG tickets in #eng", "Every week", "0 9 * * 1"],
  ["Saturday 8am: today's calendar and my starred emails", "Every week", "0 8 * * 6"],
  ["At 9am and 3pm remind me to stretch", "Every day", "0 9,15 * * *"],
])("a lone time may come round: %s", async (text, answer, schedule) => {
  const [{ field, choices }] = (await planned(text)).questions;
  expect(choices).toEqual(expect.arrayContaining([answer, "Just once"]));
  expect((await planned(text, { [field]: answer })).workflow.trigger).toMatchObject({ type: "cron", schedule });
  expect((await planned(text, { [field]: "Just once" })).workflow.trigger.type).toBe("schedule");
});

test.each([
  ["At 9am remind me to stretch", { type: "schedule" }],
  ["Today at 4pm post the open ENG tickets in #eng", { type: "schedule" }],
  ["On the 1st at 9am post the open ENG tickets in #eng", { schedule: "0 9 1 * *" }],
  ["At 9:30 wish people in the Staff sheet a happy birthday in #team", { schedule: "30 9 * * *" }],
])("a lone time that is plain needs no question: %s", async (text, trigger) => {
  expect((await draft(text))[0]).toMatchObject(trigger);
});

test.each([
  [
    "Mondays at 9am, from the Metrics sheet, revenue and signups vs the week before, in #growth",
    "revenue,signups",
    "week",
  ],
  [
    "How did churn move against the previous month? Tell me on the 1st of each month at 9am, from the Metrics sheet",
    "churn",
    "month",
  ],
])("the parts of a comparison come in any order: %s", async (text, figures, period) => {
  const [, [{ action, params }]] = await draft(text);
  expect([action, String(params.figures), params.period]).toEqual(["sheets.compare_periods", figures, period]);
});

test("the owner's place in a rota is not its message", async () => {
  const { workflow } = await planned(
    "Me, @Sam and @Chloe take turns watering the plants. Remind whoever's next on Fridays at 9am until they've done it",
  );
  expect(JSON.stringify(workflow.steps)).toContain("Watering the plants");
});

test("a person who is reminded is spoken to", async () => {
  expect(JSON.stringify(await draft("Every Friday at 3pm remind @Ben to send his timesheet"))).toContain(
    "Send your timesheet",
  );
});

test.each([
  [
    "Hi! Quick one. Nursery fees, 28th of every month, 9am. Nag me until paid. Thanks so much",
    "Nursery fees, 28th of every month, 9am. Nag me until paid",
  ],
  ["Mail from example.org can wait, snooze it for 3 days", "Snooze mail from example.org for 3 days"],
  ["Trash the newsletters example.org sends", "Trash newsletters from example.org"],
  ["Post merged PRs in acme/api in #eng. Can you do that?", "Post merged PRs in acme/api in #eng"],
  [
    "When an ENG ticket is created, post it in #eng, and me too",
    "When an ENG ticket is created, post it in #eng and tell me",
  ],
  [
    "Every day at 8am send me my calendar and the open ENG tickets. Also post it in #eng.",
    "Every day at 8am send me and #eng my calendar and the open ENG tickets",
  ],
  [
    "Our limit in #help is 45 minutes. If nobody has replied by then, ping @Dana.",
    "If nobody answers in #help within 45 minutes, ping @Dana",
  ],
  [
    "Every day at 9am send me the open PRs in acme/api, but skip drafts. Leave out anything labelled wip.",
    "Every day at 9am send me the open PRs in acme/api, except drafts and anything labelled wip",
  ],
])("other words give the same chore: %s", async (text, plain) => {
  expect(await draft(text)).toEqual(await draft(plain));
});

test("a second recipient gets the same fields", async () => {
  const [, [first, second]] = await draft("When a webhook comes in, post the name and city in #leads, and DM @Kim too");
  expect(second.params).toEqual({ person: "@Kim", text: first.params.text });
});

test.each([
  "When a row is added to the Sellers sheet, open an OPS ticket to vet them and set the row's Status to Held",
  "When a DES ticket with the label copy means work for me, DM me its title",
  "Every day at 9am tell #ops what's due in the next 3 days in the Plan sheet, unless it's already Published",
  "Which invoices are overdue? Tell me every Tuesday at 9 from the Invoices sheet",
  "Watch https://example.com/news.atom, and for entries that say critical open an ENG ticket and post in #ops",
])("words that would be misread are asked about: %s", async (text) => {
  const { questions, notUnderstood } = await planned(text);
  expect([...questions, ...notUnderstood]).not.toEqual([]);
});

test.each([
  ["Tell me when an ENG ticket with the label deal-blocker moves to Done", '"right":"deal-blocker"'],
  ["When a PDF comes from a@example.com, add the date and amount to the Costs sheet", '"fields":["date","amount"]'],
  ["Mondays at 7am, one summary: my calendar and the open ENG tickets", '"schedule":"0 7 * * 1"'],
  ["Follow https://example.com/news and share new posts in #news", '"source":"feed.entry"'],
  ["Fridays at 4pm ask @Sam whether he's cleaned the stairs", "Have you cleaned the stairs?"],
  [
    "Fridays at 4pm ask @Sam three things: pallets left, damaged units and what needs ordering. Send it to me at 5",
    "Pallets left?\\nDamaged units?",
  ],
  [
    "Tuesdays at 5pm remind @Kim to share her work in #art, but skip anyone who already posted there",
    "slack.remind_silent",
  ],
])("%s", async (text, part) => {
  expect(JSON.stringify(await draft(text))).toContain(part);
});

test("two orders that say the same send one message", async () => {
  const [, steps] = await draft("Does https://example.com/news have a feed? Tell me whenever they post something");
  expect(steps).toHaveLength(1);
});

test.each([
  [
    "@Ben and @Dana take turns visiting Dad. Post who is on in #family every Monday at 9am",
    "Visiting Dad: it's your turn",
  ],
  ["When an issue in acme/api gets the label good first issue, tell me", '"label":"good first issue"'],
  ["Our to-dos are in Linear under OPS. Every day at 9am nudge the assignee of each open ticket", '"team":"OPS"'],
  ["Check https://example.com/a.json every hour and tell me if top_score slips below 90", '"field":"top_score"'],
])("a name keeps to its own words: %s", async (text, part) => {
  expect(JSON.stringify(await draft(text))).toContain(part);
});

test("mail is not all put away because the word that picks it was passed over", async () => {
  const { questions } = await planned("Hide mail with unfortunately until Saturday 10am");
  expect(questions[0].text).toContain("with unfortunately");
  const { workflow } = await planned("Hide mail with unfortunately in it until Saturday 10am");
  expect(JSON.stringify(workflow.trigger)).toContain('"right":"unfortunately"');
});

test("“unpaid invoices” are rows in a state, and no column", async () => {
  const using = { ...context, columnsOf: async () => ["Invoice", "Due date", "Status"] };
  const steps = JSON.stringify(
    await draft("Every day at 9am send me unpaid invoices past due in the Fleet sheet", using),
  );
  expect(steps).toMatch(/Due date.*"op":"is_not","right":"Paid"/);
});

test.each([
  ["When a webhook comes in, post the service and summary in #ops", "Summary: {{trigger.payload.summary}}"],
  ["Each weekday at 10, send me the open PRs in acme/api older than 2 days, but leave out drafts", '"0 10 * * 1-5"'],
])("a word with two meanings is read by its neighbours: %s", async (text, part) => {
  expect(JSON.stringify(await draft(text))).toContain(part);
});

test.each([
  ["Look at https://example.com/a.json hourly and tell me when queue_depth climbs past 500", '"field":"queue_depth"'],
  ["Keep an eye on the blog at https://example.com/blog and share anything new they publish in #news", "feed.entry"],
])("a watch is on what was named: %s", async (text, part) => {
  expect(JSON.stringify(await draft(text))).toContain(part);
});

test("a login is asked for once, though two chores need it", async () => {
  const text = "DM me when someone asks for my review on acme/web or acme/api";
  const [{ field }] = (await planned(text)).questions;
  const { questions, more } = await planned(text, { [field]: "ana" });
  expect([questions, ...more.map((each) => each.questions)]).toEqual([[], []]);
});
