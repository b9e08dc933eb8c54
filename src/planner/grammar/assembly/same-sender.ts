/** In "unsubscribe me from Lee and trash what he sends", the second order is about Lee's mail too, and nobody else's. */

import { quote } from "../../../common/words.js";
import { says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { allOf, fieldTestsIn, type Hole, nodesOf, partsOf, type Test } from "../../tree.js";
import type { Words } from "../words.js";
import type { Branch } from "./branches.js";
import type { Rule } from "./rules.js";

const SENDING = "send~|write~|email~|mail~|forward~";
const WHAT = "what|whatever|anything|everything|all|any|stuff|things|rest|ones|email|mail|message";

const ALL_MAIL = "all|every|each [of] [my|the] [new|incoming|other] email|mail|message, inbox";
const THEIR_MAIL = `${WHAT} [else] [that] they|he|she|it .. ${SENDING}, ${WHAT} [else] [that] they|he|she <word>, they|he|she .. (${SENDING}) .. again|more|else, from|by (them|him|her, that|this|those|these [same] sender|address|person|people|company|list, the same sender|address), ^ [all|any] [of] their|his|her`;

export function senderIn(test: Test | undefined): Test | undefined {
  return partsOf(test).find((each) => !("not" in each) && fieldTestsIn(each).every(({ field }) => field === "sender"));
}

function picksSome({ test, about, category }: Branch): boolean {
  return Boolean(test ?? about ?? category);
}

function getsRid({ steps }: Branch): boolean {
  return nodesOf(steps, "do").some(({ verb }) => /\.(trash|mark_spam|unsubscribe)$/.test(verb));
}

/** Narrows `branch` to the sender of the rule before. Words that might mean that mail or all mail are asked about. */
export function keepToSender(branch: Branch, before: Branch, rule: Rule, tokens: Token[], { text }: Words): Hole[] {
  if (!picksSome(before) || senderIn(branch.test)) return [];
  const isTheirs = says(tokens, THEIR_MAIL);
  const sender = senderIn(before.test);
  const leavesNone = branch.rest && sender === before.test && !before.about;
  if (isTheirs && sender && !leavesNone) {
    branch.test = allOf(sender, branch.test);
    return [];
  }
  // Nobody gets rid of one sender's mail in order to throw away everyone else's.
  const isRestOfUnwanted = branch.rest && sender && [before, branch].every(getsRid);
  const isLoose = branch.rest ? isRestOfUnwanted : rule.conditions.length === 0 && rule.naming;
  if (!isTheirs && (!isLoose || picksSome(branch) || says(tokens, ALL_MAIL))) return [];
  const question = `Does ${quote(wordsOf(text, tokens), 60)} mean the same mail as before it, or all of your mail?`;
  const all = branch.rest ? "all other mail" : "all mail";
  const fixes = { "The same mail": rule.naming ? "it" : "", "All mail": rule.naming ? all : `for ${all}` };
  return [{ kind: "hole", role: "condition", question, fixes, spans: tokens }];
}
