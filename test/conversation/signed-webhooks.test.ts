import { createHmac, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { withPlainFacts } from "../../src/triggers/stripe-event.js";
import { planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";

const EVENT = JSON.stringify({
  id: "evt_1",
  type: "charge.succeeded",
  data: { object: { amount: 4900, amount_refunded: 0, customer_details: { email: "pat@example.org" } } },
});

test("a Stripe webhook goes from a sentence, a sample and a secret to a message", async () => {
  const { errand, slack, ana, clock, say, click, lastTo } = await startOffice();
  const asked = await say("When a Stripe webhook comes in, DM me the amount refunded and customer email");
  expect(asked.text).toContain("Paste a sample");
  await click(await say(`\`\`\`${EVENT}\`\`\``), "Turn on");
  const path = /\/hooks\/[\w-]+/.exec(lastTo(ana).text)?.[0];
  await click(lastTo(ana), "Add secret");
  await slack.submit(ana, { secret: "whsec_abc" });
  await errand.drain();
  expect(JSON.stringify(lastTo(ana))).toContain("have Stripe send its webhooks to");

  const at = Math.floor(clock.now() / 1000);
  const signature = createHmac("sha256", "whsec_abc").update(`${at}.${EVENT}`).digest("hex");
  const headers = { "content-type": "application/json", "stripe-signature": `t=${at},v1=${signature}` };
  await fetch(`${errand.url}${path}`, { method: "POST", headers, body: EVENT });
  await errand.drain();
  expect(lastTo(ana).text).toMatch(/^Amount refunded: 0\nCustomer email: .*pat@example.org/);
});

test("a sample may end the request, and a name that it lacks is a question", async () => {
  const found = await planned(`When a webhook comes in with amount over 500, tell me. Here's a sample: ${EVENT}`);
  expect(found).toMatchObject({ questions: [], notUnderstood: [] });
  expect(found.workflow?.trigger.filter).toMatchObject({ left: { $ref: "trigger.payload.data.object.amount" } });
  const lacking = await planned(`When a webhook comes in with total over 500, tell me\n${EVENT}`);
  expect(lacking.questions[0]?.text).toBe("The sample has no “total”. Which field do you mean?");
});

test("a signature of no named kind is a question", async () => {
  const text = "When a signed webhook comes in, tell me";
  expect((await planned(text, { signer: "Shopify" })).questions).toHaveLength(1);
  expect((await planned(text, { signer: "Standard Webhooks" })).workflow?.trigger).toMatchObject({
    verify: { scheme: "standard" },
  });
});

test.each([
  ["Give me a Stripe webhook that posts in #sales", { scheme: "stripe", secret: "stripe-webhook" }],
  [
    "Give me a GitHub webhook signed with the secret gh-hook and post it in #eng",
    { scheme: "github", secret: "gh-hook" },
  ],
  ["When a webhook from Typeform arrives, tell me", undefined],
  ["When a webhook comes in, create a GitHub issue in acme/api", undefined],
])("“%s” checks %j", async (text, verify) => {
  const { workflow, questions } = await planned(text);
  expect([workflow?.trigger, questions]).toEqual([{ type: "webhook", verify }, []]);
});

test.each([
  ["$500", 500],
  ["19.99 euros", 19.99],
  ["500", 500],
])("a Stripe amount over %s is compared with %d", async (amount, right) => {
  const { workflow } = await planned(`When a Stripe webhook comes in with amount over ${amount}, tell me`, {
    sample: EVENT,
  });
  expect(workflow?.trigger.filter).toMatchObject({ left: { $ref: "trigger.payload.amount_value" }, right });
});

async function stripeOffice(sentence: string) {
  const { errand, slack, ana, clock, say, click, lastTo } = await startOffice();
  await click(await say(sentence), "Turn on");
  const path = /\/hooks\/[\w-]+/.exec(lastTo(ana).text)?.[0];
  await click(lastTo(ana), "Add secret");
  await slack.submit(ana, { secret: "whsec_abc" });
  await errand.drain();
  return async (type: string, object: object, previous_attributes = {}) => {
    const { length } = slack.messages(ana);
    const body = JSON.stringify({ id: `evt_${randomUUID()}`, type, data: { object, previous_attributes } });
    const at = Math.floor(clock.now() / 1000);
    const signature = createHmac("sha256", "whsec_abc").update(`${at}.${body}`).digest("hex");
    const headers = { "content-type": "application/json", "stripe-signature": `t=${at},v1=${signature}` };
    await fetch(`${errand.url}${path}`, { method: "POST", headers, body });
    await errand.drain();
    return slack
      .messages(ana)
      .slice(length)
      .map(({ text }) => text)
      .join("|");
  };
}

test("only the Stripe event that was named is told, with its amount as money", async () => {
  const send = await stripeOffice(
    "When Stripe sends a webhook for a failed payment, DM me the customer's email and the amount",
  );
  const charge = { amount: 4900, currency: "usd", billing_details: { email: "pat@example.org" } };
  expect(await send("charge.succeeded", charge)).toBe("");
  expect(await send("charge.failed", charge)).toMatch(/^Customer email: .*pat@example.org.*\nAmount: \$49.00$/);
  expect(await send("charge.failed", { ...charge, currency: "jpy" })).toContain("Amount: ¥4,900");
});

test("a refund is told with its own amount, and not the sum of the charge's refunds", async () => {
  const send = await stripeOffice("Tell me about Stripe refunds over 20 euros");
  const charge = { amount: 9000, amount_refunded: 4000, currency: "eur", billing_details: { name: "Pat Lee" } };
  expect(await send("charge.refunded", charge, { amount_refunded: 3000 })).toBe("");
  expect(await send("charge.refunded", charge, { amount_refunded: 1000 })).toBe("Refund in Stripe: €30.00, Pat Lee");
});

test("a subscription's plan is found with no sample", async () => {
  const send = await stripeOffice("When a subscription is cancelled in Stripe, DM me the customer and plan");
  const subscription = { customer: "cus_1", items: { data: [{ price: { id: "price_1", nickname: "Pro" } }] } };
  expect(await send("customer.subscription.deleted", subscription)).toContain("Plan: Pro");
});

const seats = (unit_amount: number | null, quantity?: number, transform_quantity: object | null = null) => ({
  price: { unit_amount, transform_quantity },
  quantity,
});

test.each([
  ["one price", [seats(1000, 3)], "$30.00"],
  ["two prices", [seats(1000, 3), seats(550, 1)], "$35.50"],
  ["a price for each five", [seats(1000, 6, { divide_by: 5, round: "up" })], "$20.00"],
  ["a tiered price", [seats(1000, 3), seats(null, 2)], ""],
  ["a metered price", [seats(1000)], ""],
])("a subscription with %s has its amount from its items", (_what, data, amount) => {
  const object = { object: "subscription", currency: "usd", items: { data, has_more: false } };
  const event = JSON.stringify({ type: "customer.subscription.created", data: { object } });
  expect(withPlainFacts(JSON.parse(event))).toMatchObject({ amount });
});

test("a fraud warning says what kind of fraud", async () => {
  const send = await stripeOffice("When an early fraud warning comes in from Stripe, tell me");
  const warning = { object: "radar.early_fraud_warning", charge: "ch_1", fraud_type: "made_with_stolen_card" };
  expect(await send("radar.early_fraud_warning.created", warning)).toContain("made with stolen card");
});

test.each([
  ["DM me when a subscription is cancelled in Stripe", ["customer.subscription.deleted"]],
  ["Stripe invoice.payment_failed: tell #billing", ["invoice.payment_failed"]],
  ["When a Stripe payment fails or a dispute is opened, tell me", ["charge.dispute.created", "charge.failed"]],
  ["When a GitHub webhook says someone starred acme/web, tell me", ["star", "created", "acme/web"]],
  ["When a GitHub deployment_status webhook comes in, tell me", ["deployment_status"]],
  ["When a Standard Webhooks user.created event comes in, tell me", ["user.created"]],
])("“%s” lets through %j", async (text, values) => {
  const { workflow, questions } = await planned(text);
  const compared = [...JSON.stringify(workflow?.trigger.filter).matchAll(/"right":"(.*?)"/g)].map(([, value]) => value);
  expect([compared, questions]).toEqual([values, []]);
});

test.each(["When a Stripe refund fails, tell me", "When a webhook comes in for a failed build, tell me"])(
  "“%s” names an event that is not known, and is a question",
  async (text) => expect((await planned(text)).questions).toHaveLength(1),
);

test("a name that Stripe does not send is a question, with a button for what it does send", async () => {
  const { ana, say, click, lastTo } = await startOffice();
  const asked = await say("When a Stripe subscription is cancelled, DM me the customer name");
  expect(asked.text).toContain("Stripe sends no customer name or mail address with this event");
  await click(asked, "Use the customer's id");
  expect(lastTo(ana).text).toMatch(/Send you the customer\b(?! name)/);
});
