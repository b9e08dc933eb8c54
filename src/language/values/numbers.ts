/** Reads a number, in digits or in words. */

import { isLong } from "../../common/long-numbers.js";
import { isAt } from "../patterns.js";
import type { Reader } from "./reader.js";

const NUMBER_WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve"
    .split(" ")
    .map((word, at) => [word, at] as const),
  ...Object.entries({
    fifteen: 15,
    twenty: 20,
    thirty: 30,
    forty: 40,
    "forty-five": 45,
    fifty: 50,
    sixty: 60,
    ninety: 90,
  }),
]);

export const number: Reader = (tokens, at) => {
  const { kind, word = "" } = tokens[at] ?? {};
  const digits = word.replace(/[$€£%]|,(?=\d{3})/g, "");
  const value =
    kind === "number"
      ? Number(digits.replace("k", "")) * (digits.endsWith("k") ? 1000 : 1)
      : Number(NUMBER_WORDS.get(word));
  const unit = isAt(tokens, at + 1, "dollar|euro|pound|usd|eur|gbp|bucks|percent");
  return Number.isNaN(value) ? [] : [{ value: isLong(digits) ? digits : value, end: at + (unit ? 2 : 1) }];
};
