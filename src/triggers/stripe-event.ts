/** Stripe keeps the same facts in other places for each kind of event, and counts money in its smallest unit. */

import { isObject, type Json, type JsonObject } from "../common/json.js";
import { capitalize } from "../common/words.js";
import { readWithin } from "../workflow/values/values.js";

const WHOLE = /^(bif|clp|djf|gnf|jpy|kmf|krw|mga|pyg|rwf|vnd|vuv|xaf|xof|xpf)$/i;
const THOUSANDTHS = /^(bhd|jod|kwd|omr|tnd)$/i;
const PLACES = {
  email:
    "customer_email customer_details.email billing_details.email receipt_email email last_payment_error.payment_method.billing_details.email evidence.customer_email_address",
  name: "customer_name customer_details.name billing_details.name evidence.customer_name",
  // An event names a price by its nickname or lookup key, if it has one, and its product only by id.
  plan: "items.data.0.price.nickname items.data.0.price.lookup_key lines.data.0.description items.data.0.price.id",
  reason:
    "failure_message last_payment_error.message reason fraud_type cancellation_details.feedback cancellation_details.reason refunds.data.0.reason",
};
const HEADLINES: Record<string, string> = {
  "charge.succeeded": "Payment received",
  "charge.failed": "Payment failed",
  "charge.refunded": "Refund",
  "charge.dispute.created": "Dispute opened",
  "checkout.session.completed": "Checkout completed",
  "customer.subscription.deleted": "Subscription ended",
};

/** Before discounts and tax. A tiered or metered price has no fixed amount, and then nor has the whole. */
function priceOfItems(items: Json | undefined): number | undefined {
  if (!isObject(items) || !Array.isArray(items.data) || items.data.length === 0 || items.has_more) return undefined;
  let sum = 0;
  for (const item of items.data) {
    const [each, quantity] = [readWithin(item, "price.unit_amount"), readWithin(item, "quantity")];
    if (typeof each !== "number" || typeof quantity !== "number") return undefined;
    const packaging = readWithin(item, "price.transform_quantity");
    const { divide_by = 1, round = "up" } = isObject(packaging) ? packaging : {};
    sum += each * (round === "up" ? Math.ceil : Math.floor)(quantity / Number(divide_by));
  }
  return sum;
}

function minorUnitsOf(type: string, object: JsonObject, before: Json | undefined): Json | undefined {
  // A charge holds the sum of all its refunds so far.
  if (type === "charge.refunded") return Number(object.amount_refunded) - Number(before ?? 0);
  if (/^invoice\.(paid|payment_succeeded)$/.test(type)) return object.amount_paid;
  if (type.startsWith("customer.subscription.")) return priceOfItems(object.items);
  return object.amount ?? object.amount_due ?? object.amount_total;
}

function moneyOf(units: Json | undefined, currency: string): JsonObject {
  if (typeof units !== "number" || Number.isNaN(units)) return { amount: "", amount_value: null };
  const digits = WHOLE.test(currency) ? 0 : THOUSANDTHS.test(currency) ? 3 : 2;
  const value = units / 10 ** digits;
  const style = /^[a-z]{3}$/i.test(currency) ? ({ style: "currency", currency } as const) : {};
  return { amount: value.toLocaleString("en-US", { ...style, minimumFractionDigits: digits }), amount_value: value };
}

function dayOf(seconds: Json | undefined): string {
  return (typeof seconds === "number" && new Date(seconds * 1000).toJSON()?.slice(0, 10)) || "";
}

/** The event as it was sent, with those facts beside its own keys. */
export function withPlainFacts(event: Json): Json {
  const object = readWithin(event, "data.object");
  if (!isObject(event) || !isObject(object)) return event;
  const first = (paths: string): string =>
    paths
      .split(" ")
      .map((path) => readWithin(object, path))
      .find((value): value is string => typeof value === "string" && value !== "") ?? "";
  const type = String(event.type);
  const isCustomer = object.object === "customer";
  const currency = first("currency").toUpperCase();
  const money = moneyOf(
    minorUnitsOf(type, object, readWithin(event, "data.previous_attributes.amount_refunded")),
    currency,
  );
  const [email, name, id] = [
    first(PLACES.email),
    first(isCustomer ? "name" : PLACES.name),
    first(isCustomer ? "id" : "customer"),
  ];
  const customer = name && email ? `${name} (${email})` : name || email || id;
  const reason = first(PLACES.reason).replaceAll("_", " ");
  const headline =
    (Object.hasOwn(HEADLINES, type) && HEADLINES[type]) ||
    capitalize(type.replace(/^customer\.(?=\w+\.)/, "").replace(/[._]/g, " "));
  const details = [money.amount, customer, reason].filter(Boolean).join(", ");
  return {
    summary: `${headline} in Stripe${details && `: ${details}`}`,
    ...money,
    currency,
    date: dayOf(event.created),
    customer,
    customer_email: email,
    customer_name: name,
    customer_id: id,
    charge_id: first(object.object === "charge" ? "id" : "charge latest_charge"),
    invoice_number: first("number"),
    receipt_link: first("receipt_url hosted_invoice_url"),
    plan: first(PLACES.plan),
    description: first("description"),
    reason,
    ...event,
  };
}
