/** How people speak of what happens in Stripe, which tells of it by webhook. */

import type { Field, SourceWording } from "../workflow/catalog/wording.js";
import { ANY_TYPE, SECRET, SIGNED, TYPE_NAMED } from "./webhook.js";

const PAYMENT = "payment|charge|transaction|purchase|sale|donation|order";
/** One payment, however many nouns it takes: "a card payment", "the charge for an order". */
const ONE_PAYMENT = `[${PAYMENT}|card] ${PAYMENT}|card|pay [for|on|of [$a] ${PAYMENT}|card]`;
const ON_PAYMENT = `[for|on|of|against] [$a] ${ONE_PAYMENT}`;
const PLAN = "subscription|subscriber|membership";
const THINGS = `${PAYMENT}|${PLAN}|card|fraud|bought|invoice|renewal|refund~|dispute~|chargeback|payout|checkout|trial|customer|pay~|paid|cancel~|cancellation|churn~|subscribe~|buy~|sell~|sold`;
const FAILS = "fail~|failure|decline~|unsuccessful|bounce~|reject~, not (go~ through, succeed~)";
const WORKS = "succeed~|successful|successfully|success|complete~|receive~|paid|clear~|made, go~ through";
const NEW = "new|create~|start~|add~|open~|begin~, sign~ up";
const ENDS = "cancel~|cancelled|cancellation|end~|delete~|churn~";

/** A thing and what becomes of it, in either order. */
function happens(thing: string, state: string): string {
  return `(${thing}) ... (${state}), (${state}) .. (${thing})`;
}

/** Each takes its words, so the narrower comes first. Words that none takes become a question. */
const EVENTS = {
  [happens("trial", "end~|expire~, about to end|expire, run~ out")]: "customer.subscription.trial_will_end",
  [happens(`invoice|renewal|subscription [${PAYMENT}]`, FAILS)]: "invoice.payment_failed",
  [happens("invoice|renewal [payment]", `${WORKS}, pay~`)]: "invoice.paid",
  [happens("invoice", "overdue, past due, go~ unpaid")]: "invoice.overdue",
  "[early] fraud warning": "radar.early_fraud_warning.created",
  [happens("payout", FAILS)]: "payout.failed",
  "payout [.. paid|arrive~|land~|sent], pay~|paid [us|me] out": "payout.paid",
  [happens("dispute|chargeback", "close~|resolve~")]: "charge.dispute.closed",
  [`[${NEW}, file~|raise~] [$a] [${ONE_PAYMENT} ..] (dispute~|chargeback) [${ON_PAYMENT}] [.. (${NEW}, file~|raise~) [${ON_PAYMENT}]]`]:
    "charge.dispute.created",
  [`[issue~] [$a] [${ONE_PAYMENT} ..] refund~ [${ON_PAYMENT}] [.. issue~|process~|made [${ON_PAYMENT}]]`]:
    "charge.refunded",
  [happens(PLAN, "update~|change~")]: "customer.subscription.updated",
  [`${happens(`${PLAN}|plan`, ENDS)}, cancellation|churn~, ?(customer|someone|user|anyone) cancel~`]:
    "customer.subscription.deleted",
  [`new ${PLAN} .. (${NEW}), ${happens(`[customer] ${PLAN}`, NEW)}, [new] [customer] subscribe~`]:
    "customer.subscription.created",
  [`${happens("checkout [session]", `${WORKS}, finish~`)}, checkout`]: "checkout.session.completed",
  [happens(ONE_PAYMENT, FAILS)]: "charge.failed",
  [`${happens(PAYMENT, WORKS)}, ${PAYMENT}|pay~|paid|buy~|bought|sell~|sold|donate~`]: "charge.succeeded",
  "(new, create~ $a) .. customer, customer .. (create~|add~, sign~ up)": "customer.created",
  "?(webhook|hook|anything|everything|event)": ANY_TYPE,
};

/** What triggers/stripe-event.ts adds to each event. */
export const STRIPE_FACTS: Record<string, Field> = {
  amount: {
    type: "text",
    called: "[payment|charge|refund|payout|invoice|dispute] amount|total|sum [due|paid], how much",
  },
  date: { type: "text", called: "[payment|refund] date|day" },
  currency: { type: "text", called: "currency" },
  customer_email: { type: "text", called: "[customer|their|buyer|payer|donor|client] email [address]" },
  customer_name: { type: "text", called: "[customer|their|buyer|payer|donor|client] name" },
  customer_id: { type: "text", called: "customer id" },
  customer: { type: "text", called: "customer|buyer|payer|donor|client|subscriber|member|who" },
  plan: { type: "text", called: "[their] plan|tier [name]" },
  description: { type: "text", called: "[payment|charge|invoice] description" },
  charge_id: { type: "text", called: "charge id" },
  invoice_number: { type: "text", called: "invoice number" },
  receipt_link: { type: "text", called: "receipt|invoice link|url, link to the receipt|invoice" },
  reason: { type: "text", called: "[failure|decline|dispute|cancellation] reason, failure|decline|error message, why" },
};

export const STRIPE: SourceWording = {
  said: `stripe ... (${THINGS}|<domain>|<path>|webhook), ${THINGS}|webhook ... in|on|from|via|through|with stripe`,
  unless:
    "mail|inbox|sender|subject|except|excluding|sheet|<channel>|<address>, !customer email, other than, i|we get|receive .. invoice|receipt|bill",
  standsAlone: true,
  fixed: { signer: "stripe" },
  implies: `stripe|webhook|hook|event|send~|say~|report~|fire~|tell~|notify~|<owner>|sign~|verify~|signature|happen~|get~|make~|open~, for my|our <word> [<word>] &(through|via|on|in|with stripe), [$a] customer|someone|user|client, with|including [the] amount|customer|reason [and [the] amount|customer|reason] $, ${SIGNED}`,
  inputs: {
    secret: SECRET,
    event: {
      ...TYPE_NAMED,
      cases: EVENTS,
      many: "list",
      ask: "Which Stripe event should start it? Say it in words, or give its type.",
      choices: ["A payment succeeds", "A payment fails", "An invoice is paid", "A new subscription", "A cancellation"],
    },
  },
  example: "When a payment fails in Stripe, post the customer's email and the amount in #billing",
  gives: {
    noun: "webhook",
    plural: "Stripe events",
    said: "stripe",
    openAt: "",
    line: "{{summary}}",
    fields: {},
    answers: {
      "who [it $be [from], paid]": "customer",
      "how much [it $be [for], they paid]": "amount",
      "why [it fail~]": "reason",
    },
  },
};
