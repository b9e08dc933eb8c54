/** Remarks that hold for a whole message, wherever they stand in it. */

import type { Lexicon } from "../../lexicon.js";
import { type Chore, nodesOf } from "../../tree.js";
import { SIGNED } from "../../webhook.js";

const UNSENT =
  "[<comma>|<bracket>] [but|and] (do not, never, without) [actually|auto|automatically] send~ [it|them|anything] [yet|out|automatically] (<comma>, [<stop>] <bracket>, &($, <stop>|and|but|just))";
const WITHHELD =
  "[<comma>] [but|and] (do not, never, without) show~|include~|share~|quote~|reveal~ ([the|its|their|any] [email|mail] content|body|detail [of the|it [email|mail]], what (it, the email|mail|message) say~) &($, <stop>|<comma>|and)";
const IF_NONE =
  "<comma>|<bracket>|<stop> [but|and] (nothing, no email|message, skip it) if|when there is|are (not any, none, nothing [new]) [<bracket>] &($, <stop>)";

const NO_REPEATS =
  "<comma>|<stop> [but|and] (do not, never, no need to) [keep] (repeat~ [it|yourself], tell~|ping~|alert~|spam~|nag~ me|us|them [again, every time|check|hour]) &($, <stop>), ?(me|us|<channel>|<person>) [just|only] once &($, <stop>)";

const NO_QUESTIONS =
  "<comma>|<stop> [but|and] [please] (no question [asked], (do not, never, no need to) ask me [[any] question, anything]) [<comma>] [please] &($, <stop>)";

const VERIFIED = `<stop> [and] [please] (${SIGNED}) &($, <stop>)`;

function keepQuiet(chores: Chore[]): boolean {
  const judges = chores.flatMap(({ steps }) => nodesOf(steps, "judge"));
  for (const judge of judges) judge.quiet = true;
  return judges.length > 0;
}

/** "Don't send it" turns each mail that would be sent into a draft. Says whether there is a draft for it to be about. */
function keepUnsent(chores: Chore[], lexicon: Lexicon): boolean {
  const orders = chores.flatMap(({ steps }) => nodesOf(steps, "do"));
  for (const order of orders) order.verb = lexicon.verb(order.verb)?.unsent ?? order.verb;
  return orders.some(({ verb }) => lexicon.verbs.some(({ unsent }) => unsent === verb));
}

/** "Don't show what it says" leaves a message with nothing of the item, so its words have to be given. */
function withhold(chores: Chore[], lexicon: Lexicon): boolean {
  const told = chores.flatMap(({ steps }) => nodesOf(steps, "do")).filter(({ verb }) => lexicon.verb(verb)?.reaches);
  for (const order of told) if (!order.show) order.text ??= "";
  return told.length > 0 && told.every(({ verb }) => lexicon.verb(verb)?.carries);
}

/** Each with what honours it, which says whether it could. */
export const PROVISOS: [string, (chores: Chore[], lexicon: Lexicon) => boolean][] = [
  [UNSENT, keepUnsent],
  [WITHHELD, withhold],
  [NO_QUESTIONS, keepQuiet],
  [VERIFIED, (chores) => chores.some(({ when }) => when.kind === "event" && when.source.startsWith("webhook."))],
  // A watch tells each turn once.
  [NO_REPEATS, (chores) => chores.some(({ steps }) => nodesOf(steps, "recipe").some(({ params }) => params.url))],
  // An empty list is never sent.
  [IF_NONE, (chores) => chores.some(({ steps }) => nodesOf(steps, "read").length > 0)],
];
