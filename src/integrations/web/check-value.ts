import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { contentHash, type Json } from "../../common/json.js";
import { readJson } from "../../common/long-numbers.js";
import type { GuardedClient } from "../../net/client.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";
import { assertFits, pageAddress, pageIn, requestPage, sourceOf, urlInput } from "./page.js";
import { tellUnseen } from "./unseen.js";
import type { Reading } from "./values.js";

const BOUNDS = {
  below: { words: "below", holds: (value: number, limit: number) => value < limit },
  above: { words: "above", holds: (value: number, limit: number) => value > limit },
  at_most: { words: "at or below", holds: (value: number, limit: number) => value <= limit },
  at_least: { words: "at or above", holds: (value: number, limit: number) => value >= limit },
};
const BOUND_NAMES = Object.keys(BOUNDS) as (keyof typeof BOUNDS)[];

const input = z.object({
  url: urlInput.describe("the address of a page, or of JSON"),
  field: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("a JSON value's name or path, or the words before a number on a page; otherwise the price"),
  below: z.number().optional().describe("tell when it is less than this"),
  above: z.number().optional().describe("tell when it is more than this"),
  at_most: z.number().optional().describe("tell when it is this or less"),
  at_least: z.number().optional().describe("tell when it is this or more"),
  reaches: z.number().optional().describe("tell when it comes to this, or past it, from either side"),
  drops: z.boolean().optional().describe("with no threshold, tell each time that it goes down"),
  rises: z.boolean().optional().describe("with no threshold, tell each time that it goes up"),
  drops_by: z
    .number()
    .positive()
    .max(100)
    .optional()
    .describe("tell when it is this many percent below its highest since it was last told"),
  is: z.coerce.string().max(200).optional().describe("tell when a JSON value becomes this text"),
  is_not: z.coerce.string().max(200).optional().describe("tell when a JSON value stops being this text"),
  money: z
    .boolean()
    .optional()
    .describe("on a page, only a price counts: the one after `field`, or else the page's own"),
  changes: z.boolean().optional().describe("also tell any other change"),
  back: z.boolean().optional().describe("also tell when it is no longer past the threshold"),
  while_past: z
    .boolean()
    .optional()
    .describe("tell at every check while it is past the threshold, or fits `is` or `is_not`"),
  always: z.boolean().optional().describe("tell the value at every check"),
});

const lastSchema = z.object({ value: z.number(), shown: z.string(), peak: z.number().optional() });

function parsed(source: string, host: string): Json {
  try {
    return readJson<Json>(source);
  } catch {
    throw new ActionError("unavailable", `${host} sent JSON that is damaged or cut short.`);
  }
}

function nameOf(field: string | undefined, isMoney: boolean | undefined, the: string): string {
  if (!field || field.toLowerCase() === "price") return `${the} price`;
  return isMoney && !/price|cost|rate|total|amount|balance|fee|raised|[._]/i.test(field)
    ? `${the} price of ${field}`
    : field;
}

type Wanted = { field: string | undefined; money: boolean | undefined; isText: boolean; isAny: boolean };

async function read(
  address: URL,
  { field, money, isText, isAny }: Wanted,
  client: GuardedClient,
  call: Call,
): Promise<Reading> {
  const { host } = address;
  const { declaredPrices, isPrice, numbersAfter, onlyOne, shownPrices, valueInJson } = await import("./values.js");
  const reply = await requestPage(address, client, call.signal);
  const source = reply.status < 300 ? await sourceOf(reply) : "";
  if (/^\s*([{[]|-?[\d.]+\s*$)/.test(source)) return valueInJson(parsed(source, host), field, host, isText || isAny);
  const label = field?.toLowerCase() === "price" ? undefined : field;
  // A shop that scripts build may still declare its price.
  const declared = label && !money ? [] : declaredPrices(source);
  if (!label && declared.length > 0) return onlyOne(declared, label, host);
  const page = await pageIn(reply, address, call.now, { client, signal: call.signal });
  if (isText) throw new ActionError("refused", `${host} sent a page, and no JSON. Check the link.`);
  assertFits(page);
  await tellUnseen(page, call, address.href, label ? [label] : []);
  // On a product's own page, its name also stands before the prices of others: "More binoculars from £99".
  const isOwnPage = label && money && page.title.toLowerCase().includes(label.toLowerCase());
  if (isOwnPage && declared.length === 1) return onlyOne(declared, undefined, host);
  const labelled = label ? numbersAfter(label, page.text).filter((reading) => !money || isPrice(reading)) : [];
  if (label && (!money || labelled.length > 0)) return onlyOne(labelled, label, host);
  // "The laptop" names what the page is about, and stands before no price.
  return onlyOne(declared.length > 0 ? declared : shownPrices(page.text), undefined, host);
}

export const checkValue = defineAction<GuardedClient, typeof input>({
  name: "web.check_value",
  description: "Says when a price, a number on a page or a JSON value crosses a threshold, once for each crossing.",
  input,
  output: z.object({
    news: z.string().describe("the crossing that has just happened, as a message; otherwise empty"),
    value: z.number(),
    shown: z.string().describe("the value as it was written"),
    sample: z.object({ heading: z.string(), text: z.string() }).describe("what was read, for a dry run to show"),
  }),
  risk: "read",
  destinations: ["url"],
  preview({ url = "the page", changes, is, is_not, reaches, drops, back, while_past, always, ...limits }) {
    const isSet = (flag: string | undefined): boolean => /^(true|yes)$/i.test(flag ?? "");
    const field = nameOf(limits.field, isSet(limits.money), "the");
    if (isSet(always)) return `Read ${field} at ${url}`;
    const repeats = isSet(while_past) && (is ?? is_not ?? BOUND_NAMES.some((name) => limits[name]));
    const often = repeats ? "told at every check while it is" : "once each time";
    if (is ?? is_not)
      return `See whether ${field} at ${url} has ${is ? "become" : "stopped being"} “${is ?? is_not}” (${often})`;
    const bounds = BOUND_NAMES.flatMap((name) => (limits[name] ? `${BOUNDS[name].words} ${limits[name]}` : []));
    if (bounds.length === 0) bounds.push(...(isSet(drops) ? ["down"] : []), ...(isSet(limits.rises) ? ["up"] : []));
    if (limits.drops_by) bounds.push(`down by ${limits.drops_by}% or more from its highest since I last told you`);
    if (reaches) bounds.push(`to ${reaches} or past it`);
    if (bounds.length === 0 && isSet(changes)) return `See whether ${field} at ${url} has changed`;
    return `See whether ${field} at ${url} has gone ${bounds.join(" or ") || "past a threshold"} (${often})${isSet(back) ? ", or has come back" : ""}${isSet(changes) ? ", or has changed at all" : ""}`;
  },
  async run(
    { url, field, changes, money, is, is_not, reaches, drops, back, while_past, always, ...limits },
    client,
    call,
  ) {
    const isText = (is ?? is_not) !== undefined;
    const bounds = BOUND_NAMES.flatMap((name) => {
      const limit = limits[name];
      return limit === undefined ? [] : { ...BOUNDS[name], limit };
    });
    const isAny =
      bounds.length === 0 && !isText && !drops && !limits.rises && !limits.drops_by && reaches === undefined;
    if (isAny && !changes && !always) throw new ActionError("refused", "Give a threshold, such as “below 300”.");
    const address = pageAddress(url);
    const { value, shown } = await read(address, { field, money, isText, isAny }, client, call);
    const watched = isText ? [is ?? null, is_not ?? null] : bounds.map(({ words, limit }) => [words, limit]);
    const memo = `value/${contentHash([address.href, field ?? null, watched])}`;
    const last = lastSchema.safeParse(await call.recall(memo)).data;
    const peak = Math.max(last?.peak ?? value, value);
    const fall = peak > 0 ? Number((((peak - value) / peak) * 100).toFixed(6)) : 0;
    const hasFallen = limits.drops_by !== undefined && fall >= limits.drops_by;
    call.remember(memo, { value, shown, peak: hasFallen ? value : peak });

    const crossed = bounds.find(
      ({ holds, limit }) => holds(value, limit) && (while_past || !(last && holds(last.value, limit))),
    );
    const left = back && last && bounds.find(({ holds, limit }) => holds(last.value, limit) && !holds(value, limit));
    const fits = (text: string): boolean =>
      (text.toLowerCase() === (is ?? is_not)?.toLowerCase()) === (is !== undefined);
    const hasTurned = isText && fits(shown) && (while_past || !(last && fits(last.shown)));
    const sideOf = (each: number): number => Math.sign(each - Number(reaches));
    const hasReached =
      reaches !== undefined &&
      (last ? last.value !== reaches && sideOf(last.value) !== sideOf(value) : value === reaches);
    const isExact = !isText && !isAny && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    const hasMoved = last && (isExact ? last.value !== value : last.shown !== shown);
    const state = `${nameOf(field, money, "The")} is ${hasMoved ? "now " : last ? "still " : ""}${shown}`;
    const before = hasMoved ? ` It was ${last.shown}.` : "";
    const side = crossed
      ? `, which is ${crossed.words} ${crossed.limit}`
      : hasReached
        ? `, so it has reached ${reaches}`
        : left
          ? `, which is no longer ${left.words} ${left.limit}`
          : hasFallen
            ? `, which is ${Math.floor(fall)}% below its high of ${peak}`
            : "";
    const news =
      always ||
      left ||
      crossed ||
      (bounds.length === 0 && last && value !== last.value && (value < last.value ? drops : limits.rises)) ||
      hasReached ||
      hasFallen ||
      hasTurned ||
      (changes && hasMoved)
        ? `${state}${side}.${before}\n${url}`
        : "";
    return { news, value, shown, sample: { heading: "At the moment", text: `${state}.` } };
  },
});
