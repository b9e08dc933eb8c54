/** "…, and me too": someone who is named last gets the message that was just ordered. */

import { find, isAt } from "../../../../language/patterns.js";
import { allNodes, type Node, nodesOf, rewrite } from "../../../tree.js";
import { deliver, reaching } from "../../orders/delivery.js";
import type { Recipient } from "../../orders/recipients.js";
import type { PhraseReader } from "../phrase.js";

const WHOM = "me|<person>|<channel>";
const ALSO = `[<comma>] and (${WHOM}, in|to ${WHOM}, tell|dm|ping|message|notify ${WHOM}, let ${WHOM} know) (too, as well) &([<stop>] $)`;
const IN_SLACK = ["me", "person", "channel"] as const;

export const readAlso: PhraseReader = (tokens, { lexicon }) => {
  const also = find(ALSO, tokens);
  const named = also && find(WHOM, also.tokens)?.tokens[0];
  if (!also || !named || isAt(tokens, also.start - 1, "<person>|<channel> and")) return undefined;
  const recipient: Recipient =
    named.kind === "person" || named.kind === "channel"
      ? { who: named.kind, name: named.value }
      : { who: "me", name: "" };
  return {
    spans: also.tokens,
    complete([chore, another]): boolean {
      const last = nodesOf(chore?.steps ?? [], "do").at(-1);
      const isMessage = IN_SLACK.some((who) => reaching(who, lexicon)?.name === last?.verb);
      const branches = nodesOf(chore?.steps ?? [], "judge").length + nodesOf(chore?.steps ?? [], "recipe").length;
      if (!chore || another || !last || !isMessage || last.text !== undefined || branches > 0) return false;
      const way = { lexicon, kind: undefined, byMail: false, passesOn: false };
      const copy = deliver({ ...last, params: {}, spans: also.tokens }, [recipient], way);
      // A role stands for several people, and the copy goes out once.
      const role = allNodes(chore.steps).find((node) => node.kind === "each" && node.over && node.steps.includes(last));
      rewrite(chore.steps, (node): Node[] => (node === (role ?? last) ? [node, ...copy] : [node]));
      return true;
    },
  };
};
