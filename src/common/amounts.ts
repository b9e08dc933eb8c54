import { compareNumber } from "lossless-json";
import { isNumeric, type Json } from "./json.js";
import type { Readings, Scale } from "./readings.js";

const NUMBER = /^[+-]?\d+(\.\d+)?$/;
const UNIT = /(?<=^-?)[$£€] ?| ?[$£€%]$/;
const AMOUNT = /^-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d\d?)?$/;
const ONE_GROUP = /^-?[1-9]\d{0,2}([,.])\d{3}$/;

/** Forms and spreadsheets deliver numbers as text. Undefined unless there is just one way to read it. */
export function digitsOf(value: Json): string | undefined {
  if (isNumeric(value)) return String(value);
  if (typeof value !== "string") return undefined;
  const text = value.trim();
  if (NUMBER.test(text)) return text.replace(/^\+/, "");
  const amount = text.replace(UNIT, "");
  // Without a currency sign, the comma in "1,200" may be a decimal one.
  const isClear = AMOUNT.test(amount) && (/[$£€]/.test(text) || !/^-?\d+,\d+$/.test(amount));
  return isClear ? amount.replaceAll(",", "") : undefined;
}

/** The nearest number that JavaScript has. */
export function asNumber(value: Json): number | undefined {
  if (typeof value === "number") return value;
  const digits = digitsOf(value);
  return digits === undefined ? undefined : Number(digits);
}

/** Orders two amounts by every digit. Undefined unless each has just one reading. */
export function compareAmounts(left: Json, right: Json): number | undefined {
  if (typeof left === "number" && typeof right === "number") return left - right;
  const [a, b] = [digitsOf(left), digitsOf(right)];
  return a === undefined || b === undefined ? undefined : Number(a) - Number(b) || compareNumber(a, b);
}

function read(value: Json): Readings | undefined {
  const clear = asNumber(value);
  if (typeof value !== "string") return clear === undefined ? undefined : [clear, clear];
  // A number that a program wrote, such as 0.5, says nothing about the habits of whoever wrote the other side.
  if (clear !== undefined) return [clear, value.includes(",") || /\.\d\d$/.test(value) ? undefined : clear];
  const amount = value.trim().replace(UNIT, "");
  const mark = ONE_GROUP.exec(amount)?.[1];
  if (!mark) return undefined;
  const [grouped, decimal] = [Number(amount.replace(mark, "")), Number(amount.replace(mark, "."))];
  return mark === "," ? [grouped, decimal] : [decimal, grouped];
}

export const AMOUNTS: Scale = {
  read,
  fix: "Write it with no separator, as in 1200, or with decimals, as in 1,200.00.",
};

/** What stands around the digits of a formatted number: "€", "CHF", "%". */
export function unitOf(shown: string): string {
  return shown.replace(/[\d\s.,'’()+\-−]/g, "");
}
