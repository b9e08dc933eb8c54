import { humanize, uncapitalize } from "../../common/words.js";
import type { NodeOf } from "../analysis/outline.js";
import { categoriesOf } from "../analysis/routing.js";
import type { Category } from "../format/steps.js";

export const CATCH_ALL = "something else";

const OWN_SUBJECT =
  /^(?:it|someone|somebody|anyone|they|there|people|(?:an?|the|my) \w+(?: \w+)? (?:is|has|asks|wants|needs|sends|reports|emails|writes))\b/i;
const ITEM_ITSELF =
  /^(?:an? |any |all )?(?:e-?mails?|mails?|messages?|anything|everything) (?:arrives |comes in )?(?:(?=about |from |asking |regarding )|(?:that|which) (?=\w+s )|(?=with |mentions |says |asks |contains ))/i;
const VERB =
  /^(?:is|has|asks|says|mentions|needs|wants|looks|sounds|seems|contains|concerns|describes|complains|(?:reports|requests|offers) an?)\b/i;

/** A step with a catch-all judges whether an item fits a description. Others sort into named piles. */
export function judges(sorter: NodeOf<"classify">): boolean {
  return categoriesOf(sorter).some(({ name }) => name === CATCH_ALL);
}

/** A category as what is true of an item in it: "it is about travel", "it asks for a refund". */
export function categoryClause({ name, description }: Category): string {
  const words = (description ?? humanize(name)).trim().replace(/\.$/, "");
  const said = /^(?:An?|The|It|About|Mail|Someone|Asks|From) /.test(words) ? uncapitalize(words) : words;
  if (OWN_SUBJECT.test(said)) return said;
  const [itself = ""] = ITEM_ITSELF.exec(said) ?? [];
  const own = said.slice(itself.length).replace(/^with /, itself ? "has " : "$&");
  return `it ${VERB.test(own) || /(?:that|which) $/i.test(itself) ? "" : "is "}${own}`;
}
