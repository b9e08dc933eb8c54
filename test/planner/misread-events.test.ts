import { expect, test } from "vitest";
import { context, planned } from "./setup.js";

async function whole(text: string, answers = {}, given = context) {
  const plan = await planned(text, answers, given);
  expect([...plan.questions, ...plan.notUnderstood]).toEqual([]);
  return plan;
}

test.each([
  ["I want a URL that our app can call; whatever's in the message field goes to #ops and #eng", "whatever's in"],
  ["It would be lovely if #news heard about it whenever we publish a release of acme/web.", "#news"],
])("words of one chore make no second draft: %s", async (text, words) => {
  const { questions, more } = await planned(text);
  expect(questions[0].text).toContain(`I can't tell how “${words}`);
  expect(more).toEqual([]);
});

test("two events that a word joins share their order", async () => {
  const { more } = await whole("When a PR is merged in acme/api or an ENG ticket is completed, post it in #eng");
  expect(more).toHaveLength(1);
});

test.each([
  ["When a card payment fails in Stripe, tell me", "charge.failed"],
  ["When the payment for an order fails in Stripe, tell me", "charge.failed"],
  ["When there is a refund on an order in Stripe, tell me", "charge.refunded"],
  ["When a dispute is opened on a charge in Stripe, tell me", "charge.dispute.created"],
])("a second noun for a payment is no second event: %s", async (text, right) => {
  expect((await whole(text)).workflow.trigger.filter).toMatchObject({ right });
});

test.each([
  'When a subscription is cancelled in Stripe, email the customer "Sorry to see you go"',
  'When a Stripe subscription is cancelled, tell me if customer_name is "Pat"',
])("an id is not offered for an address or a test: %s", async (text) => {
  expect((await planned(text)).questions[0]).toMatchObject({
    text: expect.stringContaining("whole chore"),
    choices: [],
  });
});

test("a Stripe amount fills one cell, whatever its header", async () => {
  const sheet = { ...context, columnsOf: async () => ["Customer name", "Amount paid"] };
  const text = "When Stripe says an invoice was paid, log the customer name and amount paid in the Receipts sheet";
  const { workflow } = await whole(text, {}, sheet);
  expect(Object.keys(workflow.steps[0].params.values)).toEqual(["Customer name", "Amount paid"]);
});

test.each(["goes urgent", "turns urgent", "moves to high priority"])(
  "a ticket that %s got a priority",
  async (said) => {
    expect((await whole(`When an OPS ticket ${said}, tell me`)).workflow.trigger.params.change).toBe("prioritized");
  },
);

test("the owner's own items are left out, or asked about", async () => {
  const { workflow } = await whole("Tell me about merged PRs in acme/api, other than my own", { github_login: "ana" });
  expect(workflow.trigger.filter).toMatchObject({ op: "is_not", right: "ana" });
  expect((await planned("Tell me about new ENG tickets, other than my own")).questions[0].text).toContain("my own");
});

test.each([", and to @Kim as well", " and also to @Kim"])("a condition after “%s” is for Kim alone", async (also) => {
  const { workflow } = await whole(`When a webhook comes in, post it in #ops${also} if amount is over 500`);
  expect(workflow.trigger.filter).toBeUndefined();
  expect(workflow.steps).toMatchObject([{ action: "slack.post_message" }, { if: { right: 500 } }]);
});

test.each(["is 40 or more", "is at least 40", "exceeds 40"])("a daily look at a value that %s asks", async (said) => {
  const { questions } = await planned(`Every day at 6am check https://example.com/a.json and tell me if wind ${said}`);
  expect(questions.map(({ field }) => field)).toEqual(["while past"]);
});

test("a question about a link is its condition", async () => {
  const { workflow } = await whole("https://example.com down? tell #eng, and when it's back");
  expect(workflow.steps[0].action).toBe("web.check_up");
});

test.each([
  "If https://example.com is down tell #ops, if it changes tell me",
  "Tell #ops if https://example.com is down, and tell me if it changes",
  "If https://example.com changes tell me, if it's down tell #ops",
])("an outage and a change each keep their own order: %s", async (text) => {
  const plan = await whole(text);
  const watches = [plan, ...plan.more].map(({ workflow }) => JSON.stringify(workflow.steps));
  const told = watches.map((steps) => [
    /check_\w+/.exec(steps)?.[0],
    steps.includes("#ops"),
    steps.includes("notify_owner"),
  ]);
  expect(told.sort()).toEqual([
    ["check_page", false, true],
    ["check_up", true, false],
  ]);
});
