import { z } from "zod";
import { withoutTimes } from "../../common/stamps.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { type Item, itemSchema, itemsSchema } from "../../workflow/item.js";
import { sampleSchema } from "./sample.js";

const MAX_ORIGIN_LENGTH = 300;
const NUMBER = /\d+(?:[.,]\d+)*/g;
const MONEY = /\p{Sc}|\b(?:usd|eur|gbp|chf|cad|aud|kr|prices?|costs?)\b/iu;

const input = z.object({
  check: z
    .object({ items: z.array(itemSchema), text: z.string(), first_look: z.boolean() })
    .describe("the output of a web.check_page step"),
});

/** The wording of the lines that changed, when nothing moved in them but numbers that are not prices. */
function steadyWording(change: string): string | undefined {
  const lines = change.replace(NUMBER, "#").split("\n");
  const side = (label: string): string[] =>
    lines.flatMap((line) => (line.startsWith(label) ? line.slice(label.length) : []));
  const [added, removed] = [side("Added: "), side("Removed: ")];
  const isWhole = added.length + removed.length === lines.length && !change.includes("…");
  // A number on a line of its own could be any number on the page.
  const isLabelled = added.every((line) => /\p{L}{2}/u.test(line));
  const isSteady = isWhole && isLabelled && !MONEY.test(change) && added.join("\n") === removed.join("\n");
  return isSteady ? [...new Set(added)].join(" / ") : undefined;
}

/** A rule is learned for an item's sender. Naming the lines there keeps it from covering the rest of the site. */
function weigh(item: Item): Item {
  const wording = steadyWording(item.text) ?? steadyWording(withoutTimes(item.text).replaceAll("\0", "#"));
  const sender = `${item.url} in “${wording}”`;
  if (wording === undefined || sender.length > MAX_ORIGIN_LENGTH) return { ...item, change: "wording or a price" };
  return { ...item, change: "another number", kind: "a new number", sender };
}

export const weighChanges = defineAction<undefined, typeof input>({
  name: "data.weigh_changes",
  description:
    "Sets each page change's `change` to “wording or a price” or “another number”. A rule learned from the second kind covers just those lines of that page.",
  risk: "read",
  pure: "computes",
  input,
  output: itemsSchema.extend({ sample: sampleSchema.nullable() }),
  preview: () => "Check whether it is wording or a price that changed, or another number, such as a counter",
  run({ check: { items, text, first_look } }) {
    const sample = first_look ? { heading: "The text I will watch", text } : null;
    return { items: items.map((item) => weigh(item as Item)), count: items.length, sample };
  },
});
