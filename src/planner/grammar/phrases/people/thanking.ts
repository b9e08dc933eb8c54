/** "Thank the author": an order that opens like a courtesy, and brings its own words. */

import { find } from "../../../../language/patterns.js";
import { nodesOf } from "../../../tree.js";
import { type PhraseReader, spanOver } from "../phrase.js";

const THANK =
  "(thank, say|send (thanks, [a] thank-you, [a] thank you) [by|via|in [a] dm|slack] to) &(the|its|their|each author|assignee|reviewer|creator|contributor|reporter)";

export const readThanking: PhraseReader = (tokens) => {
  const match = find(THANK, tokens);
  if (!match) return undefined;
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: "ping" },
    complete(chores): boolean {
      const all = chores.flatMap(({ steps }) => nodesOf(steps, "do"));
      const orders = all.filter(({ spans }) => spans.some(({ start }) => start === span.start));
      for (const order of orders) {
        order.spans.push(span);
        // In a channel, the text so far only mentions them.
        if (order.text !== undefined && !/^<@[^ ]+>$/.test(order.text)) continue;
        order.text = `${order.text ?? ""} Thank you!`.trim();
        order.show ??= ["@default"];
      }
      return orders.length > 0;
    },
  };
};
