/** Settles where in a webhook's body each named field is, from a sample. */

import { asText } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { plainText } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import type { FieldTest } from "../../workflow/catalog/wording.js";
import { verifyOf } from "../../workflow/format/definition.js";
import { pathsCalled, pathsOf } from "../../workflow/values/field-paths.js";
import { sampleIn } from "../sample.js";
import { ask, type Checking } from "./asking.js";
import type { Origin } from "./sources.js";

const MAX_CHOICES = 10;
const NO_SAMPLE = "Use the names as they are";
/** These senders nest all else, so that a bare name would find nothing. */
const OUTERMOST: Record<string, string[]> = {
  github: ["action", "ref", "number", "compare"],
  stripe: ["id", "type", "created", "livemode"],
  standard: ["type", "timestamp"],
};
const MONEY = /[$€£]|^(dollar|euro|pound|usd|eur|gbp|buck)/i;
const CENTS =
  "Stripe counts money in its smallest unit, so $50 is 5000. I show amounts as it sends them, and compare them so unless you write $, € or £.";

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

function signerOf({ node, params }: Origin): string {
  return asText(node.kind === "written" ? verifyOf(node)?.scheme : params.signer);
}

function isInCents(name: string, origin: Origin): boolean {
  return signerOf(origin) === "stripe" && /amount|total/i.test(name);
}

export function settleWebhookTest(test: FieldTest, origin: Origin, checking: Checking): void {
  const { text } = checking.request;
  test.field = settleWebhookField(test.field, origin, checking);
  const tokens = checking.lexicon.read(text);
  const isMoney = tokens.some((_, at) =>
    readerOf("number", text)(tokens, at).some(
      ({ value, end }) => value === test.value && tokens.slice(at, end).some(({ value: said }) => MONEY.test(said)),
    ),
  );
  if (isMoney && isInCents(test.field, origin)) test.value = Math.round(Number(test.value) * 100);
}

export function settleWebhookField(name: string, origin: Origin, checking: Checking): string {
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
