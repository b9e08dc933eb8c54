import { asText, type Json, type JsonObject } from "../common/json.js";
import type { Field, InputWording, SourceWording } from "../workflow/catalog/wording.js";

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
  said: "[[with] [event] type [is]] !where|if|and|its|when|with &<domain>|<path> _ ?($, event|webhook|<colon>|<comma>|<stop>|come~|arrive~|fire~|from|in|with|for|where)",
};

/** What checking a signature does by itself. */
export const SIGNED =
  "check~|verify~|validate~ [the|its] signature, signature checked|verified, reject|refuse|drop ... (not signed, unsigned)";

/** In "where status is signed", the word is only a value. */
const IS_SIGNED =
  '(!is|to|equal~|"=" signed|verified, webhook|hook|payload|body|request|call|it|that|which|one|and is signed|verified)';

const NAMES =
  "webhook|payload|curl|hook, web hook, http|web post|request|call, url|endpoint ?(that|i|we|which), call~|ping~|hit~ a|an url|link, post~|send~ json";

/** Stands for every type of event. */
export const ANY_TYPE = "any";

/** A webhook is a trigger of the format itself, so no integration speaks for it. */
export const WEBHOOK: SourceWording = {
  said: NAMES,
  standsAlone: true,
  unless: "about|mention~|contain~ [$a] (webhook|payload|curl|hook)",
  implies: `fire~|hit~|call~|trigger~|post~|send~|report~|ping~|request|event|data|json|body|field|http|url|endpoint|tool|script|service|system|app|inbound|accept~|receive~|sign~|verify~|signature|secret|address, (can not [set|send], without|no) [a|any] [custom] header, use~, [auth] provider|vendor|platform, ${SIGNED}`,
  paraphrases: {
    "?(webhook|url|endpoint ... the <word> [<comma>|and] [<word>] [and <word>]) [that] it|they send~|post~|carry~|provide~ &(to|in|into|$be|go~|drop~|fall~|rise~|exceed~|equal~, $)":
      "",
    "?(me|us|<channel>|<person>) about|of [the] one|those|any|<plural> where|whose": "if",
    "?(standard|stripe|github webhook) with signature checking|check|verification|validation": "",
    "?webhook says|reports [that] &([the|its] <word> is|are)": "comes in and",
    "of|from|for each|every delivery|call &(in|to <channel>)": "",
    "for amount|payment &(over|above|under|below <number>)": "if the amount is",
    "?(above|below|under|over|than|exceed~ <number>) $measure": "",
    "?(standard|svix|stripe|github ...) verify|validate|authenticate|check it|them [first] and|<comma> [then]": "",
  },
  inputs: {
    signer: {
      cases: {
        "standard [webhook], svix": "standard",
        [sentBy("stripe")]: "stripe",
        [sentBy("github")]: "github",
        [`?(${IS_SIGNED}, verify|signature, secret $named, secret <quote>, the secret)`]: "",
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
    said: NAMES,
    openAt: "",
    line: "{{@summary}}",
    fields: {},
  },
};

export const STANDARD: SourceWording = {
  ...WEBHOOK,
  said: "standard ?webhook, svix",
  standsAlone: true,
  fixed: { signer: "standard" },
  inputs: { secret: SECRET, event: { ...TYPE_NAMED, many: "list" } },
  example: "When a Standard Webhooks user.created event comes in, post it in #signups",
};

const GITHUB_EVENTS = {
  "push~, commit~": "push",
  "[$someone] star~|starred": "star.created",
  "[$someone] fork~": "fork",
  "deployment ?event": "deployment",
  "deployment|deploy [status]": "deployment_status",
  "dependabot [alert]": "dependabot_alert.created",
  "workflow run": "workflow_run",
  "[new|publish~] release [[$be] publish~]": "release.published",
  "new|opened (pr, pull request), (pr, pull request) [$be] opened": "pull_request.opened",
  "(pr, pull request) ?(event|webhook)": "pull_request",
  "new|opened issue, issue [$be] opened": "issues.opened",
  "issue ?(event|webhook)": "issues",
  "check run": "check_run",
};

export const GITHUB: SourceWording = {
  ...WEBHOOK,
  said: "github ?(.. webhook|hook), ?(webhook|hook ..) from|by github",
  standsAlone: true,
  fixed: { signer: "github" },
  implies: `${WEBHOOK.implies}, say~`,
  inputs: {
    secret: SECRET,
    repository: { type: "repository", said: "&<repository> _" },
    event: { type: "key", said: "&<key> _ ?(webhook|hook|event)", cases: GITHUB_EVENTS, many: "list" },
  },
  // Its payloads run to pages, so a message that names no field says who did what.
  gives: { ...WEBHOOK.gives, line: "{{@item.sender.login}} on GitHub: {{github_event}}" },
  example: "When a GitHub push webhook comes in, post the commit message and pusher in #commits",
};

/** Where GitHub's webhooks hold what people most often ask for. */
export const GITHUB_FACTS: Record<string, Field> = {
  "head_commit.message": { type: "text", called: "commit message" },
  "release.tag_name": { type: "text", called: "[release] tag [name]" },
  "sender.login": { type: "text", called: "[their] username|login|pusher|sender|stargazer|who" },
  "repository.full_name": { type: "text", called: "repo|repository [name]" },
};

function is(path: string, right: Json): JsonObject {
  return { left: { $ref: `trigger.payload.${path}` }, op: "eq", right };
}

function joined(how: "all" | "any", tests: JsonObject[]): JsonObject[] {
  return tests.length > 1 ? [{ [how]: tests }] : tests;
}

function isOfType(type: string, signer: Json): JsonObject[] {
  if (signer !== "github") return [is("type", type)];
  const [name = "", action] = type.split(".");
  return joined("all", [is("github_event", name), ...(action ? [is("action", action)] : [])]);
}

/** GitHub and Stripe can send no token, so naming one of them asks for its signature. */
export function webhookTrigger({ signer, secret, event, repository }: JsonObject): JsonObject {
  if (!signer) return { type: "webhook" };
  const name =
    asText(secret)
      .replace(/[^\w.-]+/g, "-")
      .slice(0, 100) || `${asText(signer)}-webhook`;
  const types = [event ?? []].flat().flatMap((type) => (type === ANY_TYPE ? [] : isOfType(asText(type), signer)));
  const [filter] = joined("all", [
    ...joined("any", types),
    ...(repository ? [is("repository.full_name", repository)] : []),
  ]);
  return { type: "webhook", verify: { scheme: signer, secret: name }, ...(filter && { filter }) };
}
