import { beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import * as rules from "../../src/planner/edit/rules.js";
import * as grammar from "../../src/planner/grammar/index.js";
import type { Said } from "../../src/planner/model/reply.js";
import { defineAction } from "../../src/workflow/catalog/action.js";
import { createCatalog, defineIntegration } from "../../src/workflow/catalog/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { dataOf, type ModelReply } from "../fakes/model.js";
import { startOffice } from "../support/office.js";
import { chore, is, node, where, withModel } from "./model-replies.js";
import { context, planned } from "./setup.js";

// The grammar reads more and more, so it is made to give up on these words.
const { readChores } = grammar;
const { changeRules } = rules;
beforeEach(() => {
  vi.spyOn(grammar, "readChores").mockImplementation((text, ...rest) =>
    text.includes("zorp") ? [] : readChores(text, ...rest),
  );
  vi.spyOn(rules, "changeRules").mockImplementation((editing) =>
    editing.text.includes("zorp") ? undefined : changeRules(editing),
  );
  return () => vi.restoreAllMocks();
});

const ODD = "zorp blick";
const BILLS = `when mail from acme.example does a ${ODD}, forward it to the bookkeeper`;
const LUNCH = "every day at 9am order lunch for the team";
const onBills = (...steps: Said[]): ModelReply =>
  chore(
    node("when", `when mail from acme.example does a ${ODD}`, "gmail.message"),
    where("from acme.example", is("sender", "acme.example"), ...steps),
  );
const forward = (params = {}, words = "forward it to the bookkeeper"): Said =>
  node("do", words, "gmail.forward", params);
const tell = (words: string): Said => node("do", words, "errand.notify_owner");
const workflowOf = async (text: string): Promise<Definition> => (await planned(text)).workflow as Definition;

test("a whole reading, a missing value and small talk cost no model call", async () => {
  const { fake, ask } = await withModel();
  for (const text of [
    "star mail from lee@example.com",
    "Remind me to submit my timesheet",
    "thanks, that was great",
    "good morning!",
  ])
    await ask(text);
  expect(fake.requests).toEqual([]);
});

test("a message that looked like no chore is shown to the model, which may agree", async () => {
  const { fake, ask } = await withModel({ content: { chores: [], asides: [] } });
  expect((await ask(ODD)).kind).toBe("none");
  expect(fake.requests.map((request) => dataOf<{ request: string }>(request).request)).toEqual([ODD]);
});

test("an invented address becomes a question, and the answer changes nothing else", async () => {
  const { fake, ask } = await withModel(onBills(forward({ to: "books@acme.example" })), { content: "{" });
  const memo = {};
  const asked = await ask(BILLS, {}, { memo });
  expect(asked.questions).toMatchObject([{ field: "to" }]);
  expect(JSON.stringify(asked)).not.toContain("books@");
  const done = await ask(BILLS, { to: "pat@example.org" }, { memo: JSON.parse(JSON.stringify(memo)) });
  expect(done).toMatchObject({ questions: [], notUnderstood: [] });
  expect(done.workflow).toMatchObject({
    trigger: asked.workflow?.trigger,
    steps: [{ auto: true, params: { to: "pat@example.org" } }],
  });
  expect(fake.requests).toHaveLength(1);
});

test.each<[string, Record<string, string>, string]>([
  ["slack.post_message", { channel: "#finance" }, "finance"],
  ["slack.post_message", { channel: "{{subject}}" }, '"channel"'],
  ["slack.send_dm", { person: "Pat" }, "Pat"],
  ["gmail.add_label", { label: "Finance" }, "Finance"],
  ["gmail.save_attachments", { folder: "Book" }, '"Book"'],
  ["linear.create_issue", { team: "Finance" }, "Finance"],
  ["github.create_issue", { repository: "acme/books" }, "acme/books"],
  ["gmail.create_draft", { text: "Pay at “https://pay.example/now”" }, "pay.example"],
  ["gmail.create_draft", { text: "Hello {{secrets.key}}" }, "secrets"],
  ["gmail.create_draft", { cc: "boss@acme.example" }, "boss@"],
  ["gmail.forward", { to: "{{cc}}" }, "payload.cc"],
  ["calendar.block_time", { start: "tomorrow 14:00" }, "14:00"],
])("%s does not take %o", async (action, params, invented) => {
  const { ask } = await withModel(onBills(node("do", "forward it to the bookkeeper", action, params)));
  expect(JSON.stringify((await ask(BILLS)).workflow)).not.toContain(invented);
});

test("a write that was not ordered asks first, and one that is forbidden is rejected", async () => {
  const { ask, problems } = await withModel(onBills(forward(), node("do", "forward it", "gmail.archive")));
  expect((await ask(BILLS)).workflow?.steps.map((step) => "auto" in step)).toEqual([true, false]);
  await ask(`${BILLS}, but never archive it`);
  expect(problems()).toContain("The request says not to archive.");
});

test.each([
  "unless it is paid",
  "over $500",
  "for Dana",
  "marked “final”",
  "if overdue",
  "about rent",
  "after approval",
])("a node that quotes “%s” without using it leaves it unread", async (rest) => {
  const { ask, problems } = await withModel(onBills(forward({}, `forward it to the bookkeeper ${rest}`)));
  await ask(`${BILLS} ${rest}`);
  expect(problems()[0]).toContain(rest.split(" ").at(-1));
});

test("a test that drops its negation leaves it unread", async () => {
  const when = node("when", `${ODD} mail`, "gmail.message");
  const { ask, problems } = await withModel(
    chore(when, where("not from lee@example.com", is("sender", "lee@example.com"), node("do", "star", "gmail.star"))),
  );
  await ask(`star ${ODD} mail not from lee@example.com`);
  expect(problems()[0]).toContain("not");
});

test.each([
  ["send me my agenda and summarize #eng", "summarize #eng"],
  ["send me my agenda and the messages in #eng", "the messages in #eng"],
  ["send me my agenda and post hello in #eng", "post hello in #eng"],
  ["check my agenda and post the open pull requests in #eng", "post the open pull requests in #eng"],
])("“%s” does not post the calendar", async (text, words) => {
  const steps = [
    node("read", "my agenda", "calendar.list_events"),
    node("do", words, "slack.post_message", { channel: "#eng" }),
  ];
  const { ask, problems } = await withModel(chore(node("when", "daily at 9am", "schedule"), ...steps));
  await ask(`daily at 9am ${ODD}, ${text}`);
  expect(problems()[0]).toMatch(/does not say to send .* to #eng/);
});

test("a source that the request does not name is rejected", async () => {
  const { ask, problems } = await withModel(
    chore(node("when", "daily at 9am", "schedule"), node("read", ODD, "gmail.search_threads"), tell("tell me")),
  );
  await ask(`daily at 9am tell me the ${ODD}`);
  expect(problems()[0]).toContain("does not name");
});

test("code reads the schedule from the whole request, whatever part the model quotes", async () => {
  const steps = [
    node("read", `${ODD} https://example.com/menu`, "web.fetch", { url: "https://example.com/menu" }),
    node("derive", "the gist", "ai.summarize"),
    node("do", "drop the gist in #lunch", "slack.post_message", { channel: "#lunch" }),
  ];
  const { ask } = await withModel(chore(node("when", "every weekday", "schedule"), ...steps));
  expect(
    await ask(`every weekday except Friday at 9am ${ODD} https://example.com/menu and drop the gist in #lunch`),
  ).toMatchObject({
    notUnderstood: [],
    workflow: { trigger: { schedule: "0 9 * * 1-4" } },
  });
});

test("an installed tool can be called, always asks, and hands on its result", async () => {
  const tool = { server: "jira", tool: "create_issue" };
  const input = { properties: { project: { type: "string" }, summary: { type: "string" } }, required: ["project"] };
  const call = node("do", "open a Jira issue in OPS", "jira/create_issue", { project: "OPS", summary: "{{subject}}" });
  const { fake, ask } = await withModel(onBills(call, tell("tell me")));
  const describeTools = async () => [{ ...tool, description: "Creates an issue.", input }];
  const { workflow } = await ask(
    `when mail from acme.example does a ${ODD}, open a Jira issue in OPS and tell me`,
    {},
    { tools: [tool], describeTools },
  );
  expect(fake.requests[0]?.messages[1]?.content).toContain("jira/create_issue(project!, summary): Creates an issue.");
  expect(workflow?.steps).toMatchObject([
    {
      action: "mcp.call",
      params: { ...tool, arguments: { project: "OPS", summary: { $ref: "trigger.payload.subject" } } },
    },
    { params: { text: { $template: expect.stringContaining("{{call.text}}") } } },
  ]);
  expect(workflow?.steps[0]).not.toHaveProperty("auto");
});

test("details can be picked out, and a text written from nothing", async () => {
  const extract = node("derive", "the vendor and due date", "ai.extract", { fields: "vendor, due date" });
  const write = node("derive", `a ${ODD} haiku`, "ai.prompt", { prompt: "Write a haiku." });
  const { ask } = await withModel(
    onBills(extract, tell("tell me")),
    chore(node("when", "daily at 9am", "schedule"), write, tell("send me")),
  );
  const picked = await ask(`when mail from acme.example does a ${ODD}, tell me the vendor and due date`);
  expect(JSON.stringify(picked.workflow?.steps)).toContain("{{extract.fields.due_date}}");
  expect(await ask(`daily at 9am send me a ${ODD} haiku`)).toMatchObject({
    questions: [],
    workflow: { steps: [{ action: "ai.prompt" }, { params: { text: { $ref: "prompt.text" } } }] },
  });
});

test("dates, loops and recipes are read too", async () => {
  const daily = node("when", "daily at 9am", "schedule");
  const nudge = node("do", "nudge the Owner", "slack.send_dm", { person: "{{Owner}}" });
  const due = where(
    "Due within 30 days",
    is("Due", "within 30 days", "date"),
    node("each", "for each", "", {}, { steps: [nudge] }),
  );
  const rule = node("judge", "promotions", "promotions", {}, { steps: [node("do", "archive", "gmail.archive")] });
  const { ask } = await withModel(
    chore(daily, node("read", `${ODD} row of the Leases sheet`, "sheets.read_rows", { spreadsheet: "Leases" }), due),
    chore(
      daily,
      node("read", "my inbox", "gmail.search_threads"),
      node("recipe", ODD, "inbox-triage", {}, { steps: [rule] }),
    ),
    chore(daily, node("recipe", `${ODD} my unanswered mail`, "awaiting-reply")),
  );
  const looped = await ask(`daily at 9am, for each ${ODD} row of the Leases sheet Due within 30 days, nudge the Owner`);
  expect(JSON.stringify(looped.workflow)).toMatch(/"days_away","right":\[0,30\].*for_each.*item.values.Owner/);
  expect(await ask(`daily at 9am ${ODD} my inbox, archive promotions`)).toMatchObject({
    template: "inbox-triage",
    questions: [],
    notUnderstood: [],
  });
  expect(await ask(`daily at 9am ${ODD} my unanswered mail`)).toMatchObject({
    template: "awaiting-reply",
    questions: [],
    notUnderstood: [],
  });
});

test("a hole is asked about, and the answer takes the place of its words", async () => {
  const text = "when mail from acme.example does a zorp, star it and frobnicate the wug";
  const star = node("do", "star it", "gmail.star");
  const when = node("when", "when mail does a zorp", "gmail.message");
  const from = (...steps: Said[]): ModelReply =>
    chore(when, where("from acme.example", is("sender", "acme.example"), ...steps));
  const { ask } = await withModel(from(star, node("hole", "frobnicate the wug", "action")), from(star));
  const memo = {};
  const [question] = (await ask(text, {}, { memo })).questions;
  expect(question?.text).toContain("frobnicate the wug");
  expect(await ask(text, { [question?.field ?? ""]: "Leave that part out" }, { memo })).toMatchObject({
    questions: [],
    workflow: { steps: [{ action: "gmail.star" }] },
  });
});

test("a reply may leave out blanks, and give params as an object", async () => {
  const steps = [
    { kind: "do", words: "Label it Bills", use: "gmail.add_label", params: { label: "bills" }, test: null },
  ];
  const { ask } = await withModel({
    content: { chores: [{ when: { words: `when mail does a ${ODD}`, use: "gmail.message" }, steps }] },
  });
  expect((await ask(`when mail does a ${ODD}, label it Bills`)).workflow?.steps).toMatchObject([
    { params: { label: "Bills" } },
  ]);
});

test("an unknown action and a dropped value are each repaired", async () => {
  const dropped = chore(node("when", `when mail from acme.example does a ${ODD}`, "gmail.message"), forward());
  const { ask, problems } = await withModel(onBills(node("do", "forward it", "xero.pay")), dropped, onBills(forward()));
  expect(JSON.stringify((await ask(BILLS)).workflow?.trigger)).toContain("acme.example");
  expect(problems()).toEqual([expect.stringContaining("xero.pay"), expect.stringContaining("acme.example")]);
});

test("a draft that is no better than the grammar's is not used", async () => {
  const { ask } = await withModel(chore(node("when", LUNCH, "hole")));
  expect(await ask(LUNCH)).toEqual(await planned(LUNCH));
});

test.each<[string, ModelReply, number]>([
  ["broken JSON", { content: '{"chores":' }, 1],
  ["a refusal", { refusal: "No." }, 1],
  ["an outage", { status: 500 }, 1],
  [
    "an action that stays unknown",
    chore(node("when", "every day at 9am", "schedule"), node("do", "order lunch", "code.run")),
    3,
  ],
  ["words that were never said", onBills(node("do", "delete everything", "gmail.archive")), 3],
])("%s falls back to the grammar, and says so", async (_name, reply, calls) => {
  const { fake, ask } = await withModel(reply);
  const unaided = await planned(LUNCH);
  expect(await ask(LUNCH)).toEqual({
    ...unaided,
    assumptions: [...unaided.assumptions, expect.stringMatching(/^I drafted this without the model/)],
  });
  expect(fake.requests).toHaveLength(calls);
});

test("a model that does not answer in time is not waited for", async () => {
  const { fake, ask } = await withModel();
  const limit = new AbortController();
  fake.answer(() => {
    limit.abort();
    return onBills(forward());
  });
  expect((await ask(LUNCH, {}, { signal: limit.signal })).assumptions.at(-1)).toContain("took too long");
});

test("an edit must keep or drop every node, and leaves the kept ones as they were", async () => {
  const current = await workflowOf("when mail arrives from lee@example.com, star it and archive it");
  const [keep, drop] = [node("when", "", "keep"), node("drop", `${ODD} the second`, "n2")];
  const { edit, problems } = await withModel(chore(keep, drop), chore(keep, node("keep", "", "n1"), drop));
  expect(await edit(current, `${ODD} the second`)).toMatchObject({
    notUnderstood: [],
    definition: { trigger: current.trigger, steps: current.steps.slice(0, 1) },
  });
  expect(problems()).toEqual([expect.stringContaining("n1")]);
});

test("an edit can change a kept step's params, and the schedule", async () => {
  const current = await workflowOf("every Monday at 9am post “Standup” in #eng");
  const { edit } = await withModel(
    chore(node("when", "at 10am", "schedule"), node("keep", `${ODD} #ops`, "n1", { channel: "#ops" })),
  );
  expect((await edit(current, `${ODD} #ops at 10am`)).definition).toMatchObject({
    trigger: { schedule: "0 10 * * 1" },
    steps: [{ params: { channel: "#ops", text: "Standup" } }],
  });
});

test("an edit that the grammar applies costs no model call", async () => {
  const { fake, edit } = await withModel();
  await edit(await workflowOf("when mail arrives from lee@example.com, star it"), "also archive it");
  expect(fake.requests).toEqual([]);
});

test("a new action is on the menu and can be used, with no change to the planner", async () => {
  const wording = { said: "water ... plant", title: "water the plants", inputs: { room: { type: "name" as const } } };
  const water = defineAction({
    name: "garden.water",
    description: "Waters.",
    input: z.object({ room: z.string() }),
    output: z.object({}),
    risk: "external_write",
    wording,
    preview: () => "Water",
    run: () => ({}),
  });
  const garden = defineIntegration({
    name: "garden",
    title: "Garden",
    actions: [water],
    open: () => null,
    connection: () => ({ connected: true }),
  });
  const catalog = createCatalog([...context.catalog.integrations.values(), garden]);
  const words = `water the plants ${ODD} Attic`;
  const { fake, ask } = await withModel(
    chore(node("when", "daily at 9am", "schedule"), node("do", words, "garden.water", { room: "Attic" })),
  );
  expect((await ask(`daily at 9am ${words}`, {}, { catalog })).workflow?.steps).toMatchObject([
    { auto: true, params: { room: "Attic" } },
  ]);
  expect(fake.requests[0]?.messages[1]?.content).toContain("garden.water(room)");
});

test("a request stays under 3,000 tokens, however much of the catalog it touches", async () => {
  const { fake, ask, edit } = await withModel({ content: { chores: [], asides: [] } });
  const text = `${ODD} my mail, meetings, Drive files, sheet rows, Linear tickets, GitHub pull requests and #eng, then summarize, label, archive, post, file a ticket and email lee@example.com`;
  const tools = Array.from({ length: 200 }, (_, at) => ({
    server: "drive",
    tool: `file_${at}`,
    description: "Files mail. ".repeat(50),
  }));
  await ask(text, {}, { tools });
  await ask(text);
  await edit(
    await workflowOf("Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    text,
  );
  expect(fake.requests).toHaveLength(3);
  for (const { messages, response_format } of fake.requests) {
    // English runs at about four characters a token, and JSON at a little under.
    const characters = messages.map(({ content }) => content).join("") + JSON.stringify(response_format);
    expect(characters.length / 3.2).toBeLessThan(3000);
  }
});

test("a conversation asks the model once for a request, and not at all past the daily cap", async () => {
  const { fake } = await withModel(onBills(forward()));
  const { say } = await startOffice({
    OPENAI_BASE_URL: fake.url,
    OPENAI_API_KEY: fake.apiKey,
    ERRAND_DAILY_TOKENS: "30",
  });
  expect((await say(BILLS)).text).toContain("Which address");
  expect((await say("pat@example.org")).text).toMatch(/Forward .*pat@example.org/);
  await say(LUNCH);
  expect(fake.requests).toHaveLength(1);
});
