import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { namerFor } from "../../src/assistant/messages/slack-names.js";
import { loadConfig } from "../../src/config.js";
import type { Directory } from "../../src/integrations/slack/directory.js";
import { describeMail } from "../../src/mail/search/query-words.js";
import { loadTemplates, plan } from "../../src/planner/index.js";
import type { Store } from "../../src/store/store.js";
import { createServices } from "../../src/wiring/services.js";
import { type Definition, definitionSchema } from "../../src/workflow/format/definition.js";
import { describeChange, diffDefinitions } from "../../src/workflow/preview/diff.js";
import { flowsOf } from "../../src/workflow/preview/flows.js";
import { previewOf } from "../../src/workflow/preview/index.js";

const { catalog } = createServices(loadConfig({}, tmpdir()), {} as Store, { now: () => 0 });
const INTERNALS =
  /[[\]{}\\$\uE000-\uE002]|<[@#]|\b[UWC]\d[A-Z\d]{4,}|[a-z]_[a-z]|\b(?:trigger|item)\.\w|\b(?:in|is|has|from|to):\S/;
const MAIL = { type: "event", source: "gmail.message" };

const ref = ($ref: string): object => ({ $ref });
const is = (path: string, op: string, right?: unknown): object => ({ left: ref(path), op, right });
const post = (id: string, text: unknown, channel = "#ops"): object => ({
  id,
  action: "slack.post_message",
  params: { channel, text },
});

function written(trigger: object, steps: object[], rest: object = {}): Definition {
  return definitionSchema.parse(JSON.parse(JSON.stringify({ workflow_id: "w", name: "W", trigger, steps, ...rest })));
}

function linesOf(definition: Definition): string[] {
  return Object.values(previewOf(definition, catalog)).flat().filter(Boolean);
}

test("no template's example shows brackets, ids, paths or patterns", async () => {
  const templates = loadTemplates();
  for (const text of templates.flatMap(({ examples }) => examples)) {
    const { workflow } = await plan({ text, answers: {}, timezone: "UTC", now: 0 }, { templates, catalog });
    const shown = workflow ? linesOf(workflow).join("\n") : "";
    expect.soft(shown.replace(/https:\S+|America\/\w+/g, ""), text).not.toMatch(INTERNALS);
  }
});

test.each([
  [is("trigger.payload.sender", "matches", "[@.]x\\.example$"), "it is from x.example"],
  [is("trigger.payload.sender", "not_at_domain", "x.example"), "it is not from x.example"],
  [is("trigger.payload.title", "matches", "(?i)^(re|fwd):"), "the mail's subject matches “(?i)^(re|fwd):”"],
  [is("trigger.payload.title", "matches", "(?i)^Invoice"), "the mail's subject starts with “Invoice”"],
  [is("trigger.payload.bulk", "eq", true), "it came through a mailing list"],
  [is("trigger.payload.received_at", "days_away", [null, -1]), "the mail's time of arrival has passed"],
  [is("trigger.payload.attachments", "ends_with", ".pdf"), "it has a PDF attached"],
  [is("trigger.payload.attachments", "contains", "tax"), "the mail's attachments contain “tax”"],
  [is("trigger.payload.to", "is_not", "a@x.example"), "the mail's recipients don't include “a@x.example”"],
  [
    { all: ["A", "B", "C"].map((one) => is("trigger.payload.title", "is_not", one)) },
    "the mail's subject is not “A”, “B” or “C”",
  ],
  [
    { all: ["A", "B"].map((one) => is("trigger.payload.title", "contains", one)) },
    "the mail's subject contains “A” and contains “B”",
  ],
  [
    { any: ["A", "B"].map((one) => is("trigger.payload.title", "is_not", one)) },
    "the mail's subject is not “A” or is not “B”",
  ],
])("a filter reads as words: %j", (filter, words) => {
  expect(previewOf(written({ ...MAIL, filter }, [post("a", "Hi")]), catalog).when).toContain(`only if ${words}`);
});

test.each([
  ["in:inbox is:unread", "unread mail in your inbox"],
  ["from:a@x.example OR from:lee -subject:draft", "mail from a@x.example or from lee, without “draft” in the subject"],
  ["-from:(a OR b) filename:pdf", "mail neither from a nor from b, with a PDF file"],
  ["older_than:3d larger:5M", "mail older than 3 days matching “larger:5M”"],
])("the search %s reads as words", (query, words) => {
  expect(describeMail(query)).toBe(words);
});

test.each([
  [
    "Tell me if https://example.com is down",
    ["If https://example.com has gone down, or is back: send you what I found."],
  ],
  [
    "Every Monday at 9am post the rows of the Leads sheet in #ops",
    ["Read the rows of the sheet Leads.", expect.stringMatching(/^Post in #ops: /)],
  ],
  [
    "Every Monday at 9am post whose turn it is for support in #help, rotating through Ana, Ben and Chloe",
    [expect.stringMatching(/^Take turns/), "Post in #help: “Support: it's your turn, ‹whose turn it is›.”"],
  ],
])("the preview of “%s” says only what was asked for", async (text, lines) => {
  const { workflow } = await plan(
    { text, answers: {}, timezone: "UTC", now: 0 },
    { templates: loadTemplates(), catalog },
  );
  const { reads, automatic } = previewOf(workflow as Definition, catalog);
  expect([...reads, ...automatic]).toEqual(lines);
});

test.each([
  ["Tell me if https://www.example.com/ is down", "Site watch (example.com)", "site-watch"],
  ["Tell me when https://example.com/p/12?key=abc changes", "Page watch (example.com/p/12)", "page-watch"],
  ["When https://example.com/feed.xml has a new entry, post it in #news", "New at example.com: post in #news"],
  ["Every day at 9am send me the rows of the Stock sheet where Left is under 5", "Left in Stock: tell me"],
  ["Every day at 3pm remind whoever hasn't posted in #handover", "Remind whoever hasn't posted in #handover"],
])("“%s” gets a name that tells it from others of its kind", async (text, name, id = expect.any(String)) => {
  const { workflow } = await plan(
    { text, answers: {}, timezone: "UTC", now: 0 },
    { templates: loadTemplates(), catalog },
  );
  expect(workflow).toMatchObject({ name, workflow_id: id });
});

test("a note that a read was cut short is shown when it goes to anyone but the owner", () => {
  const read = { id: "r", action: "sheets.read_rows", params: { spreadsheet: "Leads" } };
  const definition = written({ type: "manual" }, [
    read,
    { id: "c", if: is("r.more", "eq", true), then: [post("p", "Cut")] },
  ]);
  expect(previewOf(definition, catalog).automatic).toEqual(["If there was too much to read: post “Cut” in #ops."]);
});

test("the owner's own address reads as “you”", () => {
  const definition = written({ type: "manual" }, [
    { id: "r", action: "linear.list_issues" },
    { id: "f", filter: "r", where: is("item.assignee_email", "is", "ana@x.example") },
  ]);
  const kept = (owner: string): unknown => previewOf(definition, catalog, { owner: [owner] }).reads.at(-1);
  expect(kept("ana@x.example")).toBe("Keep only the tickets where the assignee is you.");
  expect(kept("ben@x.example")).toContain("“ana@x.example”");
});

test("rows are filtered, listed, totalled and looped over in words", () => {
  const due = 'item.values["Due date"]';
  const definition = written({ type: "manual" }, [
    { id: "r", action: "sheets.read_rows", params: { spreadsheet: "Invoices" } },
    { id: "f", filter: "r", where: { all: [is(due, "days_away", [0, 30]), is("item.values.Status", "is", "Unpaid")] } },
    {
      id: "l",
      action: "data.list",
      params: { items: ref("f.items"), fields: [{ label: "Name", path: "values.Name" }] },
    },
    { id: "t", action: "data.total", params: { items: ref("f.items"), field: "values.Amount", as: "sum" } },
    { id: "g", if: is("f.count", "gt", 0), then: [post("p", { $template: "{{l.text}}\n{{t.text}}" })] },
    { id: "e", for_each: "f", steps: [post("q", { $template: `Due: {{item.values.Name}} {{${due}}}` }, "#b")] },
  ]);
  expect(linesOf(definition)).toMatchInlineSnapshot(`
    [
      "Only when you run it",
      "Read the rows of the sheet Invoices.",
      "Keep only the rows where the Due date column is within the next 30 days and the Status column is “Unpaid”.",
      "List those rows, showing Name.",
      "Add up the Amount in those rows.",
      "Post in #ops: the list and the total. Stay quiet when there are no rows.",
      "For each of those rows: post in #b: the Name and Due date columns.",
      "Everyone in #ops sees the details and a total of your spreadsheet.",
      "Everyone in #b sees the Name and Due date columns of your spreadsheet.",
    ]
  `);
});

test("a described category is said once, whoever decides it", () => {
  const label = { action: "gmail.add_label", params: { label: "Travel" } };
  const forward = { action: "gmail.forward", params: { to: "me@home.example" } };
  const chosen = [is("act.items.0.category", "eq", "refund"), is("ask.items.0.option", "eq", "refund")];
  const categories = [
    { name: "travel", description: "about travel" },
    { name: "refund", description: "asks for a refund" },
    { name: "something else" },
  ];
  const rules = [
    ...[label, forward].map((call) => ({ category: "travel", auto: true, ...call })),
    { category: "refund", action: "data.set", params: { fits: true } },
  ];
  const options = [
    { id: "travel", label: "Travel", ...label, then: [forward] },
    { id: "refund", label: "Refund" },
    { id: "other", label: "Neither" },
  ];
  const ticket = { team: "ENG", title: ref("trigger.payload.title") };
  const then = [{ id: "t", action: "linear.create_issue", auto: true, params: ticket }, post("p", ref("t.url"))];
  const definition = written(MAIL, [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories },
    { id: "act", rules },
    { id: "ask", action: "interrupt", options },
    { id: "c", if: { any: chosen }, then },
  ]);
  expect(linesOf(definition)).toMatchInlineSnapshot(`
    [
      "Whenever a mail arrives in your inbox",
      "If it is about travel: label the mail “Travel”; then forward the mail and its attachments to me@home.example.",
      "If it asks for a refund: file a Linear ticket in ENG titled with the mail's subject; then post in #ops: the ticket's link.",
      "Anything else: leave it alone.",
      "Anything I'm unsure of: ask you to choose Travel, Refund or Neither. I learn from your answers, so I ask less over time.",
      "“Travel” means: label the mail “Travel”; then forward the mail and its attachments to me@home.example.",
      "me@home.example sees the full text and attachments of your mail.",
      "Everyone with access to ENG in Linear sees the subject of your mail.",
    ]
  `);
});

test("the audience of private mail is named, and listed when it changes", () => {
  const text = { $template: "{{trigger.payload.sender}}: {{trigger.payload.title}}" };
  const [mine, shared] = [written(MAIL, [post("p", text, "me")]), written(MAIL, [post("p", text)])];
  expect(flowsOf(mine, catalog)).toEqual([]);
  expect(flowsOf(written(MAIL, [post("p", "Mail came")]), catalog)).toEqual([]);
  expect(flowsOf(shared, catalog)).toMatchObject([{ source: "your mail", audience: "everyone in #ops", stepId: "p" }]);
  expect(diffDefinitions(mine, shared, catalog).map(describeChange)).toContain(
    "Added to “Who sees it”: Everyone in #ops sees the sender and subject of your mail.",
  );
});

test("private data is traced through scripts, copies, questions and digests", () => {
  const definition = written(
    { type: "manual" },
    [
      { id: "day", action: "calendar.list_events" },
      { id: "code", action: "code.run", params: { code: "return input", input: ref("day.items") } },
      { id: "copy", action: "data.set", params: { text: { $template: "Today: {{code.result}}" } } },
      post("p", ref("copy.text")),
      { id: "sort", action: "llm_classify", input_from: "day", categories: ["a"] },
      { id: "ask", action: "interrupt", options: ["skip"], approvers: ["@Kim"] },
    ],
    { completion: { channel: "#log", show_titles: true } },
  );
  expect(flowsOf(definition, catalog).map(({ audience }) => audience)).toEqual([
    "everyone in #ops",
    "@Kim",
    "everyone in #log",
  ]);
});

test("a private channel counts only when its messages leave it", () => {
  const trigger = { type: "event", source: "slack.message", params: { channel: "#hr" } };
  const text = ref("trigger.payload.text");
  const definition = written(trigger, [post("back", text, "#hr"), post("out", text)]);
  expect(previewOf(definition, catalog).shares).toEqual([]);
  expect(previewOf(definition, catalog, { privateChannels: ["#hr"] }).shares).toEqual([
    "Everyone in #ops sees the text of the messages in #hr.",
  ]);
});

test("Slack names ids, except a private channel's to an outsider", async () => {
  const directory = {
    member: async (id: string) => (id === "U00000069" ? { name: "Ben" } : undefined),
    channel: async (id: string) => (id === "C1" ? { name: "hr", private: true } : undefined),
    isInChannel: async () => false,
  } as unknown as Directory;
  const text = "U00000069, <@U00000069>, <@U2>, <#C1>, order C12345678";
  const name = await namerFor({ directory }, text, { slackId: "U1", email: null });
  expect(name(text)).toBe("@Ben, @Ben, someone, a channel, order C12345678");
});
