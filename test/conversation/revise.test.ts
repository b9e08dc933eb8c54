import { expect, test } from "vitest";
import { withHere } from "../../src/assistant/conversation/here.js";
import { pauseEnd } from "../../src/assistant/conversation/periods.js";
import { editCue } from "../../src/planner/edit/cues.js";
import { revise } from "../../src/planner/edit/index.js";
import { loadTemplates } from "../../src/planner/index.js";
import { definitionSchema } from "../../src/workflow/format/definition.js";
import { describeChange, diffDefinitions } from "../../src/workflow/preview/diff.js";
import { START, scratchFolder, startErrand } from "../support/harness.js";
import { daily, note } from "./desk.js";

const context = { now: START, timezone: "UTC" };
const templates = loadTemplates();
const written = (fields: object) =>
  definitionSchema.parse({ workflow_id: "w", name: "W", trigger: daily(), ...fields });
const post = (channel: string, id = "post") => ({ id, action: "slack.post_message", params: { channel, text: "Hi" } });
const poster = written({ steps: [post("#team")] });
const watcher = written({ steps: [{ id: "get", action: "web.fetch", params: { url: "https://example.com/a" } }] });
const watching = (source: string, params: object) =>
  written({ trigger: { type: "event", source, params }, steps: [post("#team")] });
const filer = watching("drive.item_added", { folder: "Inbox" });
const sheet = watching("sheets.changed", { spreadsheet: "Budget" });
const saver = watching("gmail.message", { from: "a@example.com" });
const brief = watching("calendar.meeting", { minutes_before: 15 });
const rota = written({
  steps: [{ id: "whose", action: "data.rotate", params: { people: ["<@U1>", "<@U2>", "<@U3>"], round: "first" } }],
});
const pulls = written({
  steps: [{ id: "prs", action: "github.list_pull_requests", params: { repository: "example-org/web" } }],
});
const sorter = written({
  steps: [
    { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox" } },
    { id: "sort", action: "llm_classify", input_from: "mail", categories: ["newsletters", "ambiguous"] },
    { id: "do", rules: [{ category: "newsletters", action: "gmail.archive", auto: true }] },
  ],
  completion: { notify: "slack", channel: "#triage" },
});

test("each edit makes its change, and leaves no words over", async () => {
  const { catalog } = (await startErrand()).app;
  const cases = [
    [poster, "make it 9", /^When: Every weekday at 9(:00)? ?am/i],
    [poster, "actually 9:30", /^When: .*9:30/],
    [poster, "can you move it to 2pm please?", /^When: .* 2(:00)? ?pm/i],
    [poster, "how about 10am", /^When: .* 10/],
    [poster, "change the time to 7:15am", /^When: .*7:15/],
    [poster, "skip Fridays", /^When: .*(Thursday|except.*Friday).*Before/],
    [poster, "not on Mondays", /^When: .*(Tuesday|except.*Monday).*Before/],
    [poster, "not on Mondays anymore", /^When: .*(Tuesday|except.*Monday).*Before/],
    [poster, "stop sending it on Fridays", /^When: .*(Thursday|except.*Friday).*Before/],
    [poster, "ping #ops too", /^Added.*#ops.*$/],
    [watcher, "wrong link, it's https://example.com/b", /example.com\/b.*Before.*example.com\/a/],
    [saver, "only from b@example.com", /from b@example.com arrives.*Before/],
    [saver, "also from example.org", /a@example.com.* or .*example.org.*Before/],
    [brief, "make it 30 minutes before", /^When: 30 minutes before/],
    [brief, "only external ones", /from outside.*Before/],
    [rota, "add <@U4>", /<@U3>, <@U4>.*Before/],
    [rota, "take <@U2> off the rota", /order: <@U1>, <@U3>.*Before/],
    [sorter, "don't archive newsletters after all", /Before.*archive|^Removed.*archive/],
    [poster, "also on Saturdays", /^When: .*(Saturday|Sunday).*Before/],
    [poster, "post it in #ops instead", /#ops.*Before.*#team/],
    [poster, "use <#C1|ops> instead of #team", /#ops.*Before.*#team/],
    [poster, "move it from #team to #ops", /#ops.*Before.*#team/],
    [poster, "also post it in #ops", /^Added.*#ops.*$/],
    [poster, "send it to #ops too", /^Added.*#ops.*$/],
    [filer, "use the Receipts folder instead", /Receipts.*Before.*Inbox/],
    [filer, "watch the folder called Tax 2027 instead", /Tax 2027.*Before.*Inbox/],
    [sheet, "switch to the Forecast sheet", /Forecast.*Before.*Budget/],
    [pulls, "use example-org/api instead", /example-org\/api.*Before.*example-org\/web/],
    [poster, "send it to me instead", /you.*Before.*#team/],
    [poster, "make it 9 and post it in #ops", /^When.*\n.*#ops/],
    [poster, "say 'Lunch at 12 in #food' instead", /^Does.*Lunch at 12 in #food.*$/],
    [poster, "change the message to stand up at 10!", /^Does.*Stand up at 10!.*$/],
    [poster, "rename it to Friday 5pm roundup", /^Name: Friday 5pm roundup. Before: W.$/],
    [poster, 'call it "Hello" and make it 9', /^Name: Hello.*\nWhen/],
    [watcher, "watch <https://example.org/b> instead", /example.org\/b.*Before.*example.com\/a/],
    [sorter, "stop archiving newsletters", /^Removed.*Newsletters: archive/],
    [sorter, "don't archive newsletters anymore", /^Removed.*Newsletters: archive/],
    [sorter, "star newsletters instead", /star.*Before.*archive/],
    [sorter, "also star mail from lee@example.com", /^Added.*lee@example.com.*star.*$/],
    [sorter, "never archive mail from dana@example.com", /^Added.*sender is not “dana@example.com”.$/],
    [sorter, "report in #ops instead", /^Reports: In #ops.*$/],
  ] as const;
  for (const [before, text, expected] of cases) {
    const { definition, notUnderstood, questions } = await revise(before, { ...context, text }, { catalog, templates });
    expect.soft(editCue(text, context), text).toBeDefined();
    expect.soft([...notUnderstood, ...questions], text).toEqual([]);
    expect.soft(diffDefinitions(before, definition, catalog).map(describeChange).join("\n"), text).toMatch(expected);
  }
  for (const text of [
    "don't post it in #ops",
    "also watch #ops",
    "use the Receipts folder instead",
    "make it purple",
    "watch https://example.org instead",
  ]) {
    const { definition, notUnderstood } = await revise(poster, { ...context, text }, { catalog, templates });
    expect.soft(definition, text).toEqual(poster);
    expect.soft(notUnderstood, text).not.toEqual([]);
  }
  const partly = await revise(poster, { ...context, text: "also post it in #ops on Fridays" }, { catalog, templates });
  expect(partly.notUnderstood.join()).toContain("Fridays");
  const twice = written({ steps: [post("#a"), post("#b", "again")] });
  const request = { ...context, text: "post it in #ops instead" };
  expect((await revise(twice, request, { catalog, templates })).questions).toMatchObject([{ choices: ["#a", "#b"] }]);
  expect(
    (await revise(twice, { ...request, answers: { channel: "#b" } }, { catalog, templates })).definition.steps,
  ).toEqual([post("#a"), post("#ops", "again")]);
});

test.each([
  "also remind me on Friday at 3pm to water the plants",
  "remind me every day at 9 to take the stairs instead",
  "remind me to drink water instead of coffee",
  "remind me to stretch",
  "every day at 8 archive newsletters",
  "also, every Monday post 'hi' in #ops",
  "actually, post 'hi' in #ops every Monday at 9",
  "say 'hi' in #ops every Monday at 9",
  "make a digest of #ops every Friday",
  "when a webhook arrives, post it in #ops",
  "good morning",
  "thanks, see you tomorrow",
  "does it skip Fridays?",
  "why is it at 9?",
])("“%s” is no edit", (text) => expect(editCue(text, context)).toBeUndefined());

test("a diff is empty only for equal definitions, even where the previews agree", async () => {
  const { catalog } = (await startErrand()).app;
  const long = "word ".repeat(200);
  const base = written({ steps: note(`${long}one`) });
  const diff = (fields: object) =>
    diffDefinitions(base, written({ ...base, ...fields }), catalog)
      .map(describeChange)
      .join();
  expect(diff({})).toBe("");
  expect(diff({ steps: note(`${long}two`) })).toMatch(/two.*Before.*one/);
  expect(diff({ limits: { retain_days: 3 } })).toContain("retain days");
  expect(diff({ trigger: { ...daily(), missed: "skip" } })).toContain("skip");
  expect(diff({ steps: [{ ...base.steps[0], on_error: "continue" }] })).toContain("continue");
  expect(diff({ limits: {} })).not.toBe("");
});

test.each([
  ["until Monday", "2027-01-11T00:00"],
  ["until Thursday", "2027-01-07T00:00"],
  ["through Thursday", "2027-01-08T00:00"],
  ["until tomorrow", "2027-01-05T00:00"],
  ["until Friday at 2pm", "2027-01-08T14:00"],
  ["until March 3", "2027-03-03T00:00"],
  ["until the 20th", "2027-01-20T00:00"],
  ["for 2 weeks", "2027-01-18T00:00"],
  ["for a week", "2027-01-11T00:00"],
  ["for 3 hours", "2027-01-04T09:00"],
  ["until I am back", undefined],
])("a pause %s", (when, end) => expect(pauseEnd(when, context)).toBe(end && Date.parse(`${end}Z`)));

test.each([
  ["post 'come here' here daily", "#ops", "post 'come here' in #ops daily"],
  ["summarise this channel every day", "#ops", "summarise #ops every day"],
  ["post it here instead", undefined, "post it to me instead"],
  [
    "ask #all how they like it here, and send me the answers",
    "#ops",
    "ask #all how they like it here, and send me the answers",
  ],
  ["remind me to come here", "#ops", "remind me to come here"],
  ["here", undefined, "me"],
])("“here” in “%s”", (text, channel, expected) => expect(withHere(text, channel)).toBe(expected));

test.each(["no tickets after all", "skip the tickets"])(
  "“%s” takes away their button, and the need for Linear",
  async (edit) => {
    const errand = await startErrand({ env: { ERRAND_MAIL_DIR: scratchFolder() } });
    await errand.chat(
      "Triage my inbox daily at 8am. Requests from teammates become Linear tickets, archive newsletters",
    );
    expect((await errand.chat(edit)).reply).toContain("choose Archive, Draft reply or Skip");
    expect((await errand.chat("Turn on")).reply).toContain("is on");
  },
);

test("ruling a deed out never drops the trigger's service, or empties the list of services", async () => {
  const { catalog } = (await startErrand()).app;
  const steps = [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["newsletters"] },
    { id: "do", rules: [{ category: "newsletters", action: "gmail.archive", auto: true }] },
  ];
  for (const fields of [
    { trigger: { type: "event", source: "gmail.message", params: {} }, mcp_tools: ["gmail", "slack"] },
    { trigger: { type: "webhook" }, mcp_tools: ["gmail"] },
  ]) {
    const { definition } = await revise(
      written({ ...fields, steps }),
      { ...context, text: "never archive anything" },
      { catalog, templates },
    );
    expect(JSON.stringify(definition.steps)).not.toContain("gmail.archive");
    expect.soft(definition.mcp_tools).toEqual(fields.mcp_tools);
  }
});
