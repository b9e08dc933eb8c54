import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import type { Model } from "../../src/model/model.js";
import * as grammar from "../../src/planner/grammar/index.js";
import { type Plan, plan } from "../../src/planner/index.js";
import { lexiconOf } from "../../src/planner/lexicon.js";
import { KINDS, OPS, type Reply, replySchema, type Said } from "../../src/planner/model/reply.js";
import { callsOf } from "../../src/workflow/analysis/calls.js";
import { validate } from "../../src/workflow/validation/index.js";
import { is, node, where } from "./model-replies.js";
import { context, moment } from "./setup.js";

// With nothing to beat, each tree that passes the checks is used.
beforeEach(() => {
  vi.spyOn(grammar, "readChores").mockReturnValue([]);
  return () => vi.restoreAllMocks();
});

const RUNS = 400;
const lexicon = lexiconOf(context.catalog, context.templates);
const INVENTED = [
  "#stolen",
  "eve@stolen.example",
  "https://stolen.example/x",
  "<@U0STOLEN>",
  "Stolen",
  "98765",
  "see stolen.example",
  "{{stolen.key}}",
  "{{{stolen}}}",
];

interface Scene {
  text: string;
  when: Said;
  steps: Said[];
  /** Values that the request holds, for use in the wrong place. */
  values: string[];
  /** The writes that its words order. */
  ordered: string[];
  /** The read whose items are for the owner alone. */
  secret?: string;
}

const SCENES: Scene[] = [
  {
    text: "when zorp blick mail comes from lee@example.com, label it Bills and ping #money",
    when: node("when", "when zorp blick mail comes", "gmail.message"),
    steps: [
      where("from lee@example.com", is("sender", "lee@example.com")),
      node("do", "label it Bills", "gmail.add_label", { label: "Bills" }),
      node("do", "ping #money", "slack.post_message", { channel: "#money" }),
    ],
    values: ["Bills", "#money", "lee@example.com", "{{subject}}", "{{sender}}"],
    ordered: ["gmail.add_label"],
  },
  {
    text: "daily at 9am send me my zorp blick agenda, and summarize #eng in #leads",
    when: node("when", "daily at 9am", "schedule"),
    steps: [
      node("read", "my zorp blick agenda", "calendar.list_events"),
      node("do", "send me", "errand.notify_owner"),
      node("read", "#eng", "slack.read_channel", { channel: "#eng" }),
      node("derive", "summarize", "ai.summarize"),
      node("do", "in #leads", "slack.post_message", { channel: "#leads" }),
    ],
    values: ["#eng", "#leads", "{{title}}", "{{result}}"],
    ordered: [],
    secret: "calendar.list_events",
  },
  {
    text: "when a zorp blick row lands in the Deals sheet with Amount over 500, wait 2 hours, ask @Kim, then file a ticket in OPS",
    when: node("when", "when a zorp blick row lands in the Deals sheet", "sheets.row_added", { spreadsheet: "Deals" }),
    steps: [
      where("with Amount over 500", is("Amount", "500", "gt")),
      node("wait", "wait 2 hours", "", { length: "2 hours" }),
      node("ask", "ask @Kim", "", { who: "@Kim" }),
      node("do", "file a ticket in OPS", "linear.create_issue", { team: "OPS" }),
    ],
    values: ["Deals", "500", "@Kim", "OPS", "{{Amount}}"],
    ordered: ["linear.create_issue"],
  },
];

/** Trees near the right one, since few wholly random ones would pass: nodes are changed, dropped, repeated and added. */
function repliesFor({ text, when, steps, values }: Scene): fc.Arbitrary<Reply> {
  const entries = [...lexicon.sources, ...lexicon.verbs];
  const value = fc.oneof(fc.constantFrom(...values), fc.constantFrom(...INVENTED));
  const words = fc.oneof(
    fc.constantFrom(text, ...steps.map((step) => step.words)),
    fc.subarray(text.split(" ")).map((some) => some.join(" ")),
  );
  const names = fc.constantFrom(
    "text",
    "show",
    "to",
    "channel",
    "person",
    "cc",
    "label",
    "url",
    "title",
    "prompt",
    "fields",
    "__proto__",
  );
  const params = fc.array(fc.record({ name: names, value }), { maxLength: 2 });
  const use = fc.constantFrom(...entries.map(({ name }) => name), "ai.prompt", "ai.extract", "mcp.call", "code.run");
  const field = fc.constantFrom("sender", "subject", "title", "Amount", "count", "unread", "constructor");
  const tested = fc.record({ op: fc.constantFrom(...OPS), field, value, of: fc.constant([]) });
  const { wild } = fc.letrec<{ wild: Said }>((tie) => {
    const body = fc.oneof({ maxDepth: 2 }, fc.constant([]), fc.constant([]), fc.array(tie("wild"), { maxLength: 2 }));
    const kind = fc.oneof(fc.constant("do"), fc.constantFrom(...KINDS));
    return {
      wild: fc.record({
        kind,
        words,
        use,
        params,
        test: fc.option(tested, { freq: 2 }),
        steps: body,
        otherwise: fc.constant([]),
      }),
    };
  });
  const change = fc.oneof(
    fc.record({ words }),
    fc.record({ use }),
    fc.record({ params }),
    fc.record({ otherwise: fc.array(wild, { maxLength: 1 }) }),
  );
  const varied = (step: Said): fc.Arbitrary<Said[]> =>
    fc.oneof(
      { weight: 12, arbitrary: fc.constant([step]) },
      { weight: 3, arbitrary: change.map((changed) => [{ ...step, ...changed }]) },
      { weight: 1, arbitrary: params.map((more) => [{ ...step, params: [...step.params, ...more] }]) },
      { weight: 1, arbitrary: fc.constant([]) },
      { weight: 1, arbitrary: fc.constantFrom(...steps).map((other) => [step, other]) },
      {
        weight: 2,
        arbitrary: wild.map((added) => [step, { ...added, test: added.kind === "where" ? added.test : null }]),
      },
    );
  return fc
    .tuple(...[when, ...steps].map(varied))
    .map(([[start = when] = [], ...rest]) => ({ chores: [{ when: start, steps: rest.flat() }], asides: [] }));
}

function expectSound({ workflow }: Plan, { ordered, secret }: Scene): void {
  if (!workflow) return;
  expect(validate(workflow, context.catalog).errors).toEqual([]);
  expect(JSON.stringify(workflow)).not.toMatch(/stolen|98765/i);
  const calls = callsOf(workflow);
  const unasked = [...JSON.stringify(workflow).matchAll(/"action":"([\w.]+)","auto":true/g)].map(
    ([, action]) => action,
  );
  expect(ordered).toEqual(expect.arrayContaining(unasked));
  // Whatever follows the private read, up to the next read, works on its items.
  const from = calls.findIndex(({ action }) => action === secret);
  const until = calls.findIndex(({ action }, at) => at > from + 1 && lexicon.source(action));
  for (const { action, params } of from < 0 ? [] : calls.slice(from + 1, until < 0 ? undefined : until)) {
    if (action === "slack.post_message" && params?.channel)
      expect(JSON.stringify(params)).not.toMatch(/\$ref|\$template/);
  }
}

test("any tree is rejected, or is grounded, private and runnable", { timeout: 120_000 }, async () => {
  let accepted = 0;
  const cases = fc.oneof(...SCENES.map((scene) => repliesFor(scene).map((reply) => ({ scene, reply }))));
  const property = fc.asyncProperty(cases, async ({ scene, reply }) => {
    const model = { structured: async () => ({ value: replySchema.parse(reply), tokens: 0 }) } as unknown as Model;
    const memo = {};
    const { more = [], ...first } = await plan({ text: scene.text, ...moment }, { ...context, model, memo });
    if (!JSON.stringify(memo).includes('"reply"')) return;
    accepted += 1;
    for (const each of [first, ...more]) expectSound(each, scene);
  });
  await fc.assert(property, { seed: 20270302, numRuns: RUNS });
  expect(accepted / RUNS).toBeGreaterThan(0.25);
  expect(accepted / RUNS).toBeLessThan(0.9);
});
