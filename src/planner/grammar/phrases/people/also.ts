/** "…, and me too", "Also post it in #team": whoever is named last gets what was just ordered. */

import { find, isAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import type { Lexicon } from "../../../lexicon.js";
import { allNodes, type Chore, type Do, type Node, nodesOf, rewrite } from "../../../tree.js";
import { deliver, reaching } from "../../orders/delivery.js";
import type { Recipient } from "../../orders/recipients.js";
import type { PhraseReader } from "../phrase.js";

const WHOM = "me|<person>|<channel>";
const TELLING = `tell|dm|ping|message|notify ${WHOM}, let ${WHOM} know, post|share|send|put it|that in|to|with ${WHOM}, ${WHOM} (should, needs to) (know, get|see it|that)`;
const ALSO = `([<comma>] and (${WHOM}, in|to ${WHOM}) (too, as well), (<stop>, [<comma>] and) (${TELLING}) (too, as well), ?(tell|dm|ping|message|notify <person>) [<comma>] plus ${WHOM}, [<comma>] and so does|should ${WHOM}, <comma> plus me|<person>, <comma> posted|shared to|in <channel>, (<stop>, [<comma>] and) also (${TELLING})) &([<stop>] $)`;
const IN_SLACK = ["me", "person", "channel"] as const;

/** The last order, or each part of a brief. None, where the words could be about one branch of several. */
function messagesIn({ steps }: Chore, lexicon: Lexicon): Do[] {
  const orders = nodesOf(steps, "do");
  const last = orders.at(-1);
  const isMessage = IN_SLACK.some((who) => reaching(who, lexicon)?.name === last?.verb);
  if (!last || !isMessage || (last.text !== undefined && !last.show) || nodesOf(steps, "judge").length > 0) return [];
  if (nodesOf(steps, "recipe").length > 0) return [];
  const place = ({ verb, params }: Do): string => JSON.stringify([verb, params]);
  return nodesOf(steps, "read").length > 1 ? orders.filter((order) => place(order) === place(last)) : [last];
}

/** Gives the chore's message to one more recipient, or to them alone where no word said whom it is for. */
export function copyTo(named: Token, spans: Token[], chore: Chore, lexicon: Lexicon): boolean {
  const recipient: Recipient =
    named.kind === "person" || named.kind === "channel"
      ? { who: named.kind, name: named.value }
      : { who: "me", name: "" };
  const way = { lexicon, kind: undefined, byMail: false, passesOn: false };
  const messages = messagesIn(chore, lexicon);
  for (const message of messages) {
    const copy = deliver({ ...message, params: {}, spans }, [recipient], way);
    const isAssumed =
      message.verb === reaching("me", lexicon)?.name &&
      !message.spans.some((span) => /^(me|i|us)$/.test((span as Token).word));
    // A role stands for several people, and the copy goes out once.
    const role = allNodes(chore.steps).find(
      (node) => node.kind === "each" && node.over && node.steps.includes(message),
    );
    const kept = isAssumed && !says(spans, "and|plus|too|also|well") ? [] : [role ?? message];
    if (kept.length === 0) chore.spans.push(...message.spans);
    rewrite(chore.steps, (node): Node[] => (node === (role ?? message) ? [...kept, ...copy] : [node]));
  }
  return messages.length > 0;
}

export const readAlso: PhraseReader = (tokens, { lexicon }) => {
  const also = find(ALSO, tokens);
  const named = also && find(WHOM, also.tokens)?.tokens[0];
  if (!also || !named || isAt(tokens, also.start - 1, "<person>|<channel> and (me, <person>|<channel>)"))
    return undefined;
  return {
    spans: also.tokens,
    repeats: true,
    complete: ([chore, another]) => chore !== undefined && !another && copyTo(named, also.tokens, chore, lexicon),
  };
};
