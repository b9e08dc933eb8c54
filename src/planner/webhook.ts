import { asText, type JsonObject } from "../common/json.js";
import type { InputWording, SourceWording } from "../workflow/catalog/wording.js";

/** In "where source is GitHub", the name is only a value. */
function sentBy(name: string): string {
  return `${name} ?(.. webhook|hook|signature|secret|sign~), !not from|by|for ${name}`;
}

export const SECRET: InputWording = {
  type: "name",
  said: ["secret $named _", "secret &(<quote>|<word>) _ ?($, come~|arrive~|and|<comma>|<stop>)"],
};

/** An event's type as its sender spells it: "invoice.paid". */
export const TYPE_NAMED: InputWording = {
  type: "key",
  said: "[[with] [event] type [is]] !where|if|and|its|when|with _ ?($, event|webhook|<colon>|<comma>|<stop>|come~|arrive~|fire~|from|in|with|for|where)",
};

/** A webhook is a trigger of the format itself, so no integration speaks for it. */
export const WEBHOOK: SourceWording = {
  implies:
    "fire~|hit~|call~|trigger~|post~|send~|report~|ping~|request|event|data|json|body|field|http|url|endpoint|tool|script|service|system|app|inbound|accept~|receive~|sign~|verify~|signature|secret|address, (can not set|send, without|no) [a|any] [custom] header",
  inputs: {
    signer: {
      cases: {
        "standard [webhook], svix": "standard",
        [sentBy("stripe")]: "stripe",
        [sentBy("github")]: "github",
        "?(signed|verified|verify|signature, secret $named, secret <quote>, the secret)": "",
      },
      optional: true,
      ask: "Which signature should I check: GitHub's, Stripe's or that of Standard Webhooks?",
      choices: ["GitHub", "Stripe", "Standard Webhooks"],
    },
    secret: SECRET,
  },
  example: "When a webhook comes in with amount over 500, ask @Kim to approve and then post it in #payments",
  gives: {
    noun: "webhook",
    plural: "webhooks",
    said: "webhook|payload|curl|hook, web hook, http|web post|request|call, url|endpoint ?(that|i|we|which)",
    hints: "github webhook",
    openAt: "",
    line: "{{@summary}}",
    fields: {},
  },
};

/** GitHub and Stripe can send no token, so naming one of them asks for its signature. */
export function webhookTrigger({ signer, secret, event }: JsonObject): JsonObject {
  if (!signer) return { type: "webhook" };
  const name =
    asText(secret)
      .replace(/[^\w.-]+/g, "-")
      .slice(0, 100) || `${asText(signer)}-webhook`;
  const tests = [event ?? []].flat().map((right) => ({ left: { $ref: "trigger.payload.type" }, op: "eq", right }));
  const filter = tests.length > 1 ? { any: tests } : tests[0];
  return { type: "webhook", verify: { scheme: signer, secret: name }, ...(filter && { filter }) };
}
