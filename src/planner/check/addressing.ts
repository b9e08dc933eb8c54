/** A request speaks of those who get a message, and the message speaks to them: "their timesheets" are "your timesheets". */

import { asText } from "../../common/json.js";
import { capitalize } from "../../common/words.js";
import { find, isAt, says } from "../../language/patterns.js";
import type { Lexicon } from "../lexicon.js";
import type { Do } from "../tree.js";
import { type Chore, nodesOf, partsOf, rewrite } from "../tree.js";
import type { Checking } from "./asking.js";

const CONTACTING = "call|phone|ring|ask|remind|thank|tell|contact|invite|greet|help|pay|chase|email";
const OUTSIDERS =
  "customer|client|patient|guest|visitor|student|pupil|parent|kid|children|tenant|supplier|vendor|candidate|applicant|donor|member|volunteer|people|everyone|anyone";
/** From here on, "their" may be someone else's: "call customers about their invoices". */
const SOMEONE_ELSE = `<person>, ${OUTSIDERS} &(for|about|to|on|of|with|if|that|who|and|their|his|her), ^ ${CONTACTING} [the|a|an|all|each|any] <word> !(their|his|her|me|us|in|up|out|off) &(.. their|his|her)`;
/** Elsewhere "they" may be things: "water the plants before they die". */
const THE_READERS =
  /^They(?= (?:should|must|need to|have to|can|may)\b)|(?<=\bbefore )they(?= (?:leave|forget|go home|(?:head|log|sign|clock) (?:off|out|home))\b)/g;

/** `before` is the request up to the message. Where the chore has items, "their" may be about one of those. */
export function addressReaders(node: Do, before: string, hasItems: boolean, lexicon: Lexicon): void {
  const { text = "", params } = node;
  const lead = /\b(to|that|about|of)\s*$/i.exec(before)?.[1]?.toLowerCase();
  const isForPerson = Boolean(params.person || params.people);
  if (lead === "that" && /^\{\{@/.test(asText(params.to ?? params.person)))
    node.text = text.replace(/^Their\b/, "Your");
  if (!lead || (hasItems ? !(isForPerson && lead === "to") : !(isForPerson || params.channel))) return;
  const tokens = lexicon.read(text);
  // News has a subject of its own: "that the cleaners do their round at 5".
  if (lead !== "to" && !isAt(tokens, 0, "their|his|her") && text.search(THE_READERS) !== 0) return;
  const name = tokens.find(({ value }, at) => at > 0 && /^\p{Lu}/u.test(value) && !isAt(tokens, at, "$weekday"));
  const end = Math.min(name?.start ?? text.length, find(SOMEONE_ELSE, tokens)?.tokens.at(-1)?.end ?? text.length);
  const possessive = isForPerson ? /\b(?:their|his|her(?= (?!(?:an?|the|to|about|back|up)\b)))\b/gi : /\btheir\b/gi;
  const own = text
    .slice(0, end)
    .replace(THE_READERS, "you")
    .replace(possessive, "your")
    .replace(/\bthemselves\b/g, "yourself");
  if (own !== text.slice(0, end)) node.text = capitalize(own) + text.slice(end);
}

/** In "when a review is requested from @Lee, DM him", the other reviewers are not told. */
export function tellOnlyTested({ steps }: Chore, { lexicon, request }: Checking): void {
  if (!says(lexicon.read(request.text), "<person> ... him|her")) return;
  for (const where of nodesOf(steps, "where"))
    rewrite(where.steps, (node) => {
      if (node.kind !== "each" || node.written) return [node];
      const test = partsOf(where.test).find((part) => "field" in part && part.field === node.over && part.op === "is");
      if (!test || !("op" in test) || !/^<?@/.test(asText(test.value))) return [node];
      for (const { params } of nodesOf(node.steps, "do")) if (params.person) params.person = test.value ?? null;
      return node.steps;
    });
}
