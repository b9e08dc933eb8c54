/** Finds the one number that is meant, on a page or in JSON. Where several could be, it says so and picks none. */

import { DomUtils } from "htmlparser2";
import { ActionError } from "../../common/errors.js";
import { asText, isNested, isObject, type Json, type JsonObject } from "../../common/json.js";
import { listOf, oneLine, quote } from "../../common/words.js";
import { pathsCalled, pathsOf } from "../../workflow/values/field-paths.js";
import { readWithin } from "../../workflow/values/values.js";
import { parseHtml } from "./html.js";

const MAX_LISTED = 5;
const MAX_LINE_LENGTH = 2000;
const MAX_DEPTH = 12;
const CURRENCY = "[$€£¥₹]|\\b(?:USD|EUR|GBP|CHF|CAD|AUD|kr|zł)(?!\\p{L})";
const DIGITS = "\\d{1,3}(?:[ '’]\\d{3}(?!\\d))+(?:[.,]\\d+)?|\\d+(?:[.,]\\d+)*";
const PRICE = new RegExp(`(?:${CURRENCY}) ?(?:${DIGITS})|(?:${DIGITS}) ?(?:${CURRENCY})(?! ?\\d)`, "gu");
const NUMBER = new RegExp(`(?:(?<!\\w)[-−])?(?:(?:${CURRENCY}) ?)?(?:${DIGITS})(?: ?(?:%|${CURRENCY}))?`, "u");

export type Reading = { value: number; shown: string };

/** Reads 1,299.00 and 1.299,00 alike. Three digits after a lone dot are thousands only beside euros or crowns. */
function readingOf(shown: string): Reading {
  const digits = /\d(?:[\d.,'’ ]*\d)?/.exec(shown)?.[0].replace(/['’ ]/g, "") ?? "";
  const grouped = /€|EUR|kr|zł/.test(shown)
    ? /^[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*$/
    : /^[1-9]\d{0,2}((,\d{2,3})*,\d{3}|(\.\d{3}){2,})$/;
  const plain = grouped.test(digits)
    ? digits.replace(/\D/g, "")
    : digits.replace(/[.,](?=.*[.,])/g, "").replace(",", ".");
  return { value: Number(plain) * (/^[-−]/.test(shown) ? -1 : 1), shown };
}

function some(names: string[]): string {
  const more = names.length > MAX_LISTED ? [`${names.length - MAX_LISTED} more`] : [];
  return listOf([...names.slice(0, MAX_LISTED).map((name) => oneLine(name, 60)), ...more]);
}

function numberAt(value: Json | undefined): Reading | undefined {
  const shown = asText(value).trim();
  if (/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(shown)) return { value: Number(shown), shown };
  return typeof value === "string" && NUMBER.exec(shown)?.[0] === shown ? readingOf(shown) : undefined;
}

function wordsAt(value: Json | undefined): Reading | undefined {
  return value === undefined || isNested(value) ? undefined : { value: 0, shown: oneLine(String(value), 200) };
}

export function valueInJson(data: Json, field: string | undefined, host: string, isText = false): Reading {
  const read = (path: string): Reading | undefined =>
    (isText ? wordsAt : numberAt)(path ? readWithin(data, path) : data);
  const exact = read(field ?? "");
  if (exact) return exact;
  const paths = pathsOf(data);
  const numbers = paths.filter(read);
  const fitting = field || numbers.length > 1 ? pathsCalled(field ?? "price", paths) : numbers;
  const [only, other] = fitting;
  const found = only !== undefined && other === undefined ? read(only) : undefined;
  if (found) return found;
  const cause = other ? "several values" : isText ? "no value" : "no number";
  const choices = other ? fitting : numbers;
  const fix = choices.length > 0 ? `Name the one to watch: it has ${some(choices)}.` : "Check the link.";
  throw new ActionError("refused", `${host} sent ${cause} for ${quote(field ?? "price")}. ${fix}`);
}

/** Only the page's own product counts, and not those in a list of others. */
function offersIn(data: Json | undefined, depth = 0): JsonObject[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(data)) return data.flatMap((entry) => offersIn(entry, depth + 1));
  if (!isObject(data)) return [];
  if ((data.price ?? data.lowPrice) !== undefined) return [data];
  return offersIn(data.offers ?? data.priceSpecification ?? data["@graph"] ?? data.mainEntity, depth + 1);
}

function declared(amount: Json | undefined, currency: Json | undefined): Reading[] {
  const reading = numberAt(amount);
  // Shops declare zero for what is not on sale.
  return reading?.value ? [{ ...reading, shown: `${reading.shown} ${oneLine(asText(currency), 5)}`.trim() }] : [];
}

/** What a shop tells search engines, which leaves out old prices, postage and other products. */
export function declaredPrices(html: string): Reading[] {
  const elements = DomUtils.findAll(({ name, attribs }) => name === "script" || "content" in attribs, parseHtml(html));
  const offers = elements
    .filter(({ attribs }) => attribs.type === "application/ld+json")
    .flatMap((script) => {
      try {
        return offersIn(JSON.parse(DomUtils.textContent(script)));
      } catch {
        return [];
      }
    })
    .flatMap(({ price, lowPrice, priceCurrency }) => declared(price ?? lowPrice, priceCurrency));
  const contents = (name: RegExp): (string | undefined)[] =>
    elements
      .filter(({ attribs }) => name.test(attribs.property ?? attribs.itemprop ?? ""))
      .map(({ attribs }) => attribs.content);
  const [currency] = contents(/^((og|product):price:currency|priceCurrency)$/);
  return offers.length > 0
    ? offers
    : contents(/^((og|product):price:amount|price)$/).flatMap((amount) => declared(amount, currency));
}

export function shownPrices(text: string): Reading[] {
  return text
    .split("\n")
    .flatMap((line) => line.slice(0, MAX_LINE_LENGTH).match(PRICE) ?? [])
    .map(readingOf);
}

/** The number that follows a label, on its line or else at the start of the next. */
export function numbersAfter(label: string, text: string): Reading[] {
  const named = new RegExp(`(?<![\\p{L}\\d])${label.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?![\\p{L}\\d])`, "iu");
  const lines = text.split("\n").map((line) => line.slice(0, MAX_LINE_LENGTH));
  return lines.flatMap((line, at) => {
    const match = named.exec(line);
    if (!match) return [];
    const rest = line.slice(match.index + match[0].length);
    const next = NUMBER.exec(lines[at + 1] ?? "");
    const shown = rest.match(PRICE)?.[0] ?? NUMBER.exec(rest)?.[0] ?? (next?.index === 0 ? next[0] : undefined);
    return shown ? [readingOf(shown)] : [];
  });
}

export function isPrice({ shown }: Reading): boolean {
  return shown.match(PRICE) !== null;
}

export function onlyOne(readings: Reading[], field: string | undefined, host: string): Reading {
  const [only, ...others] = new Map(readings.map((reading) => [reading.value, reading])).values();
  if (only && others.length === 0) return only;
  const what = field ? `number after ${quote(field)}` : "price";
  const cause = only ? `more than one ${what}: ${some([only, ...others].map(({ shown }) => shown))}` : `no ${what}`;
  throw new ActionError(
    "refused",
    `The page at ${host} shows ${cause}. Name the words just before the one to watch, in quotes.`,
  );
}
