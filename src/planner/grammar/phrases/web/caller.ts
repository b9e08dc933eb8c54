/** What people say about what a webhook or a new row holds. */

import { quote } from "../../../../common/words.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { wordsOf } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import { nodesOf } from "../../../tree.js";
import type { PhraseReader } from "../phrase.js";

/** "Pays for my ebook": Stripe's events don't name the product, so the words can narrow nothing. */
export const readProduct: PhraseReader = (tokens, { text }) => {
  const product = find("?(for my|our) <word> [<word>] &(through|via|on|in|with stripe)", tokens);
  if (!product) return undefined;
  return {
    spans: [],
    complete(chores): boolean {
      const note = `I can't tell what was bought, so this runs for everything in your Stripe account, and not only for ${quote(wordsOf(text, product.tokens))}.`;
      for (const { when, notes } of chores)
        if (when.kind === "event" && when.source === "webhook.stripe") notes.push(note);
      return true;
    },
  };
};

const FIELDS_LAST =
  "(<comma> with the|its|their, (<comma> including|showing, <stop>|and include) [the|its|their]) &(<word> [<word>] (and|<comma>, [<stop>] $))";

/** ", with the company and amount" names the columns or fields to show, wherever the order stood. */
export const readColumnsLast: PhraseReader = (tokens, { text, lexicon }) => {
  const tail = says(tokens, "row ... sheet|spreadsheet, stripe|webhook") ? find(FIELDS_LAST, tokens) : undefined;
  const spans = tail ? tokens.slice(tail.start) : [];
  const names = splitAt(spans.slice(tail?.tokens.length), (token) => says([token], "and|the|their|<comma>|<stop>"));
  if (!tail || !names.every((name) => isAt(name, 0, "<word> [<word>] $")) || says(spans, "link|url|row|column|is"))
    return undefined;
  return {
    spans,
    complete(chores): boolean {
      const orders = chores.flatMap(({ steps }) => nodesOf(steps, "do"));
      const tells = orders.every(({ verb }) => lexicon.verb(verb)?.reaches);
      if (orders.length === 0 || orders.some(({ show }) => show)) return false;
      // An order that makes something reads the fields beside it by itself.
      const isBeside = orders.some((order) => order.spans.some(({ end }) => end >= (spans[0]?.start ?? 0) - 1));
      if (!tells && (isBeside || orders.length > 1 || says(tokens, "row"))) return false;
      for (const order of orders)
        Object.assign(order, { show: names.map((name) => wordsOf(text, name)), spans: [...order.spans, ...spans] });
      return chores.every(
        ({ when }) => when.kind === "event" && lexicon.source(when.source)?.gives.openAt !== undefined,
      );
    },
  };
};
