/** Settles where in a webhook's body each named field is, from a sample. */

import { asText } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import { plainText } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import type { Field, FieldTest } from "../../workflow/catalog/wording.js";
import { verifyOf } from "../../workflow/format/definition.js";
import { pathsCalled, pathsOf } from "../../workflow/values/field-paths.js";
import { fieldCalled } from "../compile/scope.js";
import { wholeRequestHole } from "../grammar/holes.js";
import { sampleIn } from "../sample.js";
import { STRIPE_FACTS } from "../stripe.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf, REFERENCE } from "../tree.js";
import { GITHUB_FACTS } from "../webhook.js";
import { ask, type Checking } from "./asking.js";
import { type Origin, withOrigins } from "./sources.js";

const MAX_CHOICES = 10;
const NO_SAMPLE = "Use the names as they are";
/** These senders nest all else, so that a bare name would find nothing. */
const OUTERMOST: Record<string, string[]> = {
  github: ["action", "ref", "number", "compare"],
  stripe: ["id", "type", "created", "livemode", "summary", "amount_value"],
  standard: ["type", "timestamp"],
};
const FACTS: Record<string, Record<string, Field>> = { stripe: STRIPE_FACTS, github: GITHUB_FACTS };
const MONEY = /[$€£]|^(dollar|euro|pound|usd|eur|gbp|buck)/i;
const CENTS =
  "Stripe counts money in its smallest unit, so $50 is 5000. I show this amount as it sends it, and compare it so unless you write $, € or £.";
/** The events in which Stripe says no more of a customer than this, with the words that offer it. */
const NAMELESS = [
  { event: /payout/, fact: "amount", choice: "Use the amount" },
  { event: /fraud_warning/, fact: "charge_id", choice: "Use the charge id" },
  { event: /customer\.subscription/, fact: "customer", choice: "Use the customer's id" },
];
const ANY_NUMBER = /^(reading|value|measurement|figure|number|level|result)$/i;
const PERSONAL = ["customer_name", "customer_email"];
const NO_NAME = "Stripe sends no customer name or mail address with this event";

function samplePaths(name: string, signer: string, checking: Checking): string[] {
  const read = (answer: string): string[] | undefined => {
    const found = sampleIn(answer);
    return found ? pathsOf(found.sample) : answer.toLowerCase() === NO_SAMPLE.toLowerCase() ? [] : undefined;
  };
  const isNested = OUTERMOST[signer]?.includes(name.toLowerCase()) === false && !name.includes(".");
  if (!isNested) return read(checking.request.answers?.[`sample${checking.suffix}`] ?? "") ?? [];
  const text = `Paste a sample of the webhook's JSON, so that I can find ${quote(name)} in it. A part will do, if it keeps its nesting.`;
  return ask(checking, { field: "sample", text, choices: [NO_SAMPLE] }, read) ?? [];
}

function signerOf({ node, params, source }: Origin): string {
  return asText(node.kind === "written" ? verifyOf(node)?.scheme : (params.signer ?? source.fixed?.signer));
}

/** A field that needs no sample, since its sender always has it in one place. */
export function factCalled(name: string, origin: Origin): string | undefined {
  return fieldCalled(name, { ...origin.source.gives, fields: FACTS[signerOf(origin)] ?? {} });
}

function sentInstead(name: string, origin: Origin): (typeof NAMELESS)[number] | undefined {
  const isPersonal = PERSONAL.includes(factCalled(name, origin) ?? name);
  return isPersonal ? NAMELESS.find(({ event }) => event.test(asText(origin.params.event))) : undefined;
}

/** An id can stand for a name in a message, but not in a test or as an address. */
export function unsentFacts(chore: Chore, { lexicon, request }: Checking): Hole[] {
  const isNeeded = withOrigins(chore, lexicon).some(({ node, origin }) => {
    const tested = node.kind === "where" ? fieldTestsIn(node.test).map(({ field }) => field) : [];
    const references = node.kind === "do" ? [...JSON.stringify(node.params).matchAll(REFERENCE)] : [];
    const addressed = references.flatMap(([, root, name = ""]) => (root === "address" || root === "slack" ? name : []));
    return origin && !node.written && [...tested, ...addressed].some((name) => sentInstead(name, origin));
  });
  const question = `${NO_NAME}, so I can't go by one or write to one. How should the whole chore go?`;
  return isNeeded ? [wholeRequestHole(question, request.text)] : [];
}

function isInCents(name: string, origin: Origin): boolean {
  return signerOf(origin) === "stripe" && /amount|total/i.test(name) && name !== "amount_value";
}

export function settleWebhookTest(test: FieldTest, origin: Origin, checking: Checking): void {
  const { text } = checking.request;
  test.field = settleWebhookField(test.field, origin, checking);
  if (test.field === "amount" && signerOf(origin) === "stripe") test.field = "amount_value";
  const tokens = checking.lexicon.read(text);
  const isMoney = tokens.some((_, at) =>
    readerOf("number", text)(tokens, at).some(
      ({ value, end }) => value === test.value && tokens.slice(at, end).some(({ value: said }) => MONEY.test(said)),
    ),
  );
  if (isMoney && isInCents(test.field, origin)) test.value = Math.round(Number(test.value) * 100);
}

/** After "if temperature is over 6", "the reading" may be that temperature, or a field of its own. */
export function fieldMeant(name: string, { steps }: Chore, checking: Checking): string {
  if (!ANY_NUMBER.test(name) || checking.request.text.includes(`{${name}}`)) return name;
  const tests = nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test));
  const measured = [
    ...new Set(tests.flatMap(({ open, field, value }) => (open && typeof value === "number" ? field : []))),
  ];
  if (measured.length === 0 || tests.some(({ field }) => pathsCalled(name, [field]).length > 0)) return name;
  const choices = [...measured, name];
  const text = `Is “the ${name}” the ${listOf(measured, "or")}, or does the webhook send a field called ${quote(name)}?`;
  const read = (answer: string): string | undefined =>
    pathsCalled(plainText(answer).replace(/^the |\.$/gi, ""), choices)[0];
  return ask(checking, { field: `meaning of ${name}`, text, choices }, read) ?? name;
}

export function settleWebhookField(name: string, origin: Origin, checking: Checking): string {
  const fact = factCalled(name, origin);
  const sent = sentInstead(name, origin);
  if (sent) {
    const text = `${NO_NAME}, so that would be blank. What should I use instead?`;
    const read = (answer: string): string | undefined => {
      const said = plainText(answer).replace(/^(use )?(the )?|\.$/gi, "");
      if (sent.choice.toLowerCase().endsWith(` ${said.toLowerCase()}`)) return sent.fact;
      return sentInstead(said, origin) ? undefined : factCalled(said, origin);
    };
    return ask(checking, { field: "instead of a name", text, choices: [sent.choice] }, read) ?? sent.fact;
  }
  if (fact) return fact;
  if (isInCents(name, origin) && !checking.notes.includes(CENTS)) checking.notes.push(CENTS);
  const paths = samplePaths(name, signerOf(origin), checking);
  if (paths.length === 0) return name;
  const fitting = pathsCalled(name, paths);
  if (fitting.length === 1) return fitting[0] ?? name;
  const text = `The sample has ${fitting.length > 0 ? "more than one" : "no"} ${quote(name)}. Which field do you mean?`;
  const choices = (fitting.length > 0 ? fitting : paths).slice(0, MAX_CHOICES);
  const read = (answer: string): string | undefined => {
    const [only, other] = pathsCalled(plainText(answer), paths);
    return other ? undefined : only;
  };
  return ask(checking, { field: `field ${name}`, text, choices }, read) ?? name;
}
