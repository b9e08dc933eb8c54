/** Each workflow has its own address, so who calls it, when and how narrows nothing. Only a signature and an event's type do. */

import { find, isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { CONDITION, leadAt } from "../clauses/leads.js";
import type { Words } from "../words.js";
import { typesIn, withType } from "./event-type.js";
import { isTimed, type Joined, ordersAt, partsOf, RECIPIENT, restOf, textOf } from "./opening.js";

const HOOK =
  "webhook|hook|endpoint|callback|svix, web hook|address|request, http post|request|call, secret|private url|link|address";
const CALLS =
  "call~|curl~|hit~|ping~|trigger~|fire~|request~|open~|notify~|contact~, (post~|send~|push~|report~|submit~|talk~) ... to";
const USES_STRIPE = "(use~|through|via|with|on|in) stripe [for <word>] $";
const SENDS = `&<word> <word> ... (${HOOK}, (${CALLS}) a|an|any [<word>] url|link|address, post~|send~|push~ .. json, ${USES_STRIPE}, ask~ for a|an url, post~ to you|errand)`;
const WANTS =
  "give|make|create|generate|get|need|want|like|have|add|accept|receive|listen|expose|open|verify|take, set [me|us] up";
const ASKS_FOR_ONE = `^ [a] secret|private url|link|address for, (${WANTS}) [for] [me|us] [a|an] [<word>] [<word>] (${HOOK}, url|link|address|somewhere|place (for|that|which|where|to|i|we|my|our) ... (${CALLS}, to send|post its|their))`;
const ASIDE = `(${WANTS}) [me|us] ([a <word>] one, it|that|this, a|an address|url) [up] [for it|that|me|us] $, set one|it|that|this up, header|token|auth,
  verify|check|validate (it|them|those, [the|its|their] signature) [first] $, sign~ (it|them|with|using), (it|they) $be signed`;
const CARRIES =
  "(it|they, each [one|call], the body|payload|json) [will|can] send~|post~|carry~|include~|contain~|has|have";
const SIGNERS = {
  Stripe: "stripe",
  GitHub: "github",
  "Standard Webhooks": "standard webhook, svix",
  signed: "!not|do|is|no|without|e sign~|signature|verify~",
};
/** With one of these, a part says more than who sends it. */
const MEANT = `${RECIPIENT}, <link>|<quote>|<repository>, secret $named, sheet|spreadsheet, <team>|linear ticket, mail|email|dm|tell|message|notify|alert me|us`;
const NARROWS = "only|except|unless|where|ignore|skip, not for|about|the|those|if|when";

/** With no word for a kind of event, as there is in "Stripe's refund webhooks". */
const PLAINLY_NAMED = `(^, $a|signed|verified|get|use|accept|receive|up|verify|take) stripe|github [can|will] [send~|call~|fire~|has] [me|us] [a] webhook|hook,
  ^ i|we|my|our ... ${USES_STRIPE}`;

const OUTCOME = "failure|error|success|problem|warning|fail~|cancellation|refund|rejection|outage";
const ARRIVES =
  "fire~|arrive~|happen~|trigger~|ring~|do~, (call~|hit~|ping~|post~|send~) [it|one|in|us|you], come~|get~ in|through, go~ off, $be called|hit|triggered|used|pinged|submitted|received|sent";
const ONE = "[new|single] <word>";
const EACH_CALL = `(when|whenever|if|once, each|every|any time, as soon as) ((it|that|this|one|they|something|anything, the url|link|webhook|hook|address, a|an ${ONE}) (${ARRIVES}), $someone (submit~|fill~|use~|call~|hit~) [in|out] (it, the form) [in|out], you get one),
  (for|on|with|after) each|every ${ONE} [it|they send~|post~], each|every time`;
const EACH_ONE = `?(send|post|put|add|log|forward|share|drop|dm|message|save [me|us]) each|every ${ONE} &(to|in|into, $)`;

/** "If a response has a score under 3" and "if it sends status failed" test a field of the call. */
const HOLDING = /^if (?:it|an? \w+) (?:has|sends|reports) (?:an? )?(\w+)(?= (?:under|over|below|above|\w+ed)\b)/i;

function isHeld(part: Token[], types: Token[]): boolean {
  return (
    !says(part, MEANT) && (types.length > 0 || (!isTimed(part) && (!says(part, NARROWS) || says(part, "can only"))))
  );
}

/** "Each failure" is only some of the calls, and so is "each order" of a sender of "orders and refunds". */
function picksSome(each: Token[], opening: Token[]): boolean {
  const isListed = (token: Token, at: number): boolean =>
    token.nouns.some((noun) => each.at(-1)?.nouns.includes(noun)) &&
    (isAt(opening, at + 1, "and|or") || isAt(opening, at - 1, "and|or"));
  return says(each, `${OUTCOME}, $unit|$weekday|morning|evening|night`) || opening.some(isListed);
}

/** Gives "When a webhook comes in, …" for a request that opens with its sender, or with a wish for an address. */
export function withSenderJoined(tokens: Token[], words: Words): Joined | undefined {
  if (!says(tokens, `${HOOK}, url|link|address|json|stripe|somewhere, post~ to you|errand`)) return undefined;
  const parts = partsOf(tokens, words);
  const isCondition = (part: Token[]): boolean => isAt(part, leadAt(part, 0).end, `${CONDITION}, for|on each|every`);
  const describes = (part: Token[] = []): boolean =>
    !isCondition(part) && !ordersAt(part, 0, words) && says(part, SENDS);
  const asks = (part: Token[]): boolean => !isCondition(part) && says(part, ASKS_FOR_ONE) && !says(part, "<number>|if");
  const first = parts.findIndex((part) => describes(part) || asks(part));
  const stop = tokens.find(({ kind, start }) => kind === "stop" && start > (parts[first]?.[0]?.start ?? 0));
  // In a later sentence, "Big orders, …" says which calls are meant.
  const isBackground = (part: Token[]): boolean =>
    !ordersAt(part, 0, words) &&
    (describes(part) ||
      (!says(part, "<number>|<arrow>") &&
        ((part[0]?.start ?? 0) < (stop?.start ?? Infinity) || isAt(part, 0, CARRIES))));
  const isSetUp = (part: Token[], at: number): boolean =>
    isHeld(part, typesIn(part)) &&
    (asks(part) ||
      typesIn(part).length > 0 ||
      // "When a build ends, our CI calls a webhook."
      (isCondition(part) ? describes(parts[at + 1]) : says(part, ASIDE) || isBackground(part)));
  const count = parts.findIndex((part, at) => !isSetUp(part, at));
  const [opening, rest] = [parts.slice(0, Math.max(count, 0)), parts.slice(count)];
  if (first < 0 || first >= count) return undefined;

  const said = opening.flat();
  const [signer = ""] = Object.entries(SIGNERS).find(([, named]) => says(said, named)) ?? [];
  const isTyped = signer !== "" && signer !== "signed";
  const typed = isTyped ? rest.filter((part) => typesIn(part).length > 0) : [];
  const types = [...opening, ...typed].flatMap((part) => {
    const named = part.filter((_token, at) => isAt(part, at, "<path>, !at|on|from|use <domain> event|webhook"));
    return typesIn(part).length > 0 ? typesIn(part) : named;
  });
  if (!isTyped && types.length > 0) return undefined;

  const from = rest[0]?.[0]?.start ?? 0;
  const changes = typed.map((part): [Token[], string] => [part, ""]);
  const after = rest.flat();
  const each = find(EACH_CALL, after);
  const endsPart = each && rest.some((part) => part.at(-1) === each.tokens.at(-1));
  const isEach = each && (endsPart || ordersAt(after, each.end, words)) && !picksSome(each.tokens, said);
  // These two send many kinds of event to one address, so what is said of the occasion counts.
  const isChoosy = /Stripe|GitHub/.test(signer) && types.length === 0;
  const occasion = isChoosy
    ? opening.flatMap((part) =>
        part.slice(find("?(webhook|hook ..) (when|whenever|for|on|about, each|every time)", part)?.end ?? part.length),
      )
    : [];
  if (isEach && !(isChoosy && occasion.length === 0)) changes.push([each.tokens, ""]);
  const object = !isChoosy && find(EACH_ONE, after)?.tokens;
  if (object && !isEach && !picksSome(object, said)) changes.push([object, "it"]);
  // "It sends a weight field. Put it in the sheet."
  const field = find("?(a|an) <word> &(field|value)", said)?.tokens;
  const pointer = field && find("?(put|add|log|record|save) it", after)?.tokens;
  if (pointer) changes.push([pointer, `the ${textOf(words, field)}`]);
  const request = restOf(words, from, changes);
  const of = isChoosy ? /^webhook\./ : /^webhook/;
  if (isChoosy) {
    if (!says(said, PLAINLY_NAMED)) return undefined;
    const own = request.replace(/^(?:when(?:ever)?|if|for|on)\b/i, "");
    const later = request.replace(/(?<!^)\b(?:when(?:ever)?|(?:each|every) time)\b/i, `when a ${signer} webhook says`);
    if (own !== request && occasion.length > 0) return undefined;
    if (own !== request) return { text: `When a ${signer} webhook says${own}`, of };
    if (later !== request && occasion.length === 0) return { text: later, of };
    if (!says(said, HOOK)) return undefined;
    return {
      text: `When a ${signer} webhook ${occasion.length > 0 ? `says ${textOf(words, occasion)}` : "comes in"}, ${request}`,
      of,
    };
  }
  const name = `${signer.replace(" Webhooks", "")} webhook${withType(types, words)}`.trim();
  return {
    text: `When a ${name} comes in, ${request.replace(/^when(?:ever)?\b/i, "if").replace(HOLDING, "if $1 is")}`,
    of,
    isSure: !says(said, "with|containing"),
  };
}
