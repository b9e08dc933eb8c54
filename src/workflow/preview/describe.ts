import { asText, isNested, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { oneLine } from "../../common/words.js";
import type { ActionTraits } from "../catalog/action.js";
import { isBlank } from "../validation/params.js";
import { isLiteral, splitPath } from "../values/values.js";
import { asMention } from "./mentions.js";
import { partOf } from "./names.js";
import type { Scope } from "./origin.js";
import { describeValue } from "./values.js";

export { OPERATOR_WORDS } from "./idioms.js";
export { describeValue };

/** Inputs that name people or channels, and so may hold Slack's ids. */
const PEOPLE_AND_PLACES = ["person", "people", "from", "channel", "assignee"];

const STAND_IN = "\uE000";
const STAND_INS = /(?:\b(titled|named|saying|Doc|sheet|page) )?“?\uE000(\d+)\uE000”?/g;

/** A word that leads up to quoted text needs another before a phrase: "titled with the mail's subject". */
const LEADS: Record<string, string> = {
  titled: "titled with",
  named: "named after",
  saying: "with",
  Doc: "Doc at",
  sheet: "sheet at",
  page: "page at",
};

/** Whether an input that a `preview` was given is only known when the workflow runs. */
export function isFilledIn(shown: string | undefined): boolean {
  return shown?.startsWith(STAND_IN) ?? false;
}

function shown(params: JsonObject, show: (value: Json) => string): Record<string, string> {
  const given = Object.fromEntries(Object.entries(params).filter(([, value]) => !isBlank(value)));
  const marked = (value: Json): Json =>
    Array.isArray(value) ? value.map(marked) : typeof value === "string" ? asMention(value) : value;
  return mapValues(given, (value, name) => show(PEOPLE_AND_PLACES.includes(name) ? marked(value) : value));
}

export function shownParams(params: JsonObject, scope: Scope): Record<string, string> {
  return shown(params, (value) => describeValue(value, scope));
}

/** Puts back the end of a text whose opening is in quotes. */
function uncut(said: string, text: string, inputs: string[]): string {
  const whole = `“${oneLine(text, Infinity)}`;
  for (const { index } of said.matchAll(/“/g)) {
    const end = said.indexOf("…”", index);
    // A subject may be the opening of its body, with an ellipsis of its own.
    if (inputs.includes(said.slice(index + 1, end + 1))) continue;
    if (end > index + 1 && whole.startsWith(said.slice(index, end)))
      return `${said.slice(0, index)}${whole}${said.slice(end + 1)}`;
  }
  return said;
}

/** A read's chosen fields go by their labels. */
export function withFieldNames(value: Json): Json {
  if (Array.isArray(value)) return value.map(withFieldNames);
  if (!isObject(value) || typeof value.path !== "string" || !("label" in value)) return value;
  return asText(value.label) || partOf(splitPath(value.path), "");
}

/**
 * What a call will do, from its params as written. A `preview` quotes and shortens text, which must not happen to a
 * phrase such as "the mail's subject", so it is given a stand-in that is replaced afterwards. Words that it will send
 * are quoted whole, since turning it on approves them.
 */
export function describeCall(
  action: Pick<ActionTraits, "preview"> & Partial<Pick<ActionTraits, "risk">>,
  params: JsonObject = {},
  scope?: Scope,
): string {
  const phrases: string[] = [];
  const writes = (action.risk ?? "read") !== "read";
  const inputs = shown(writes ? params : mapValues(params, withFieldNames), (value) => {
    const said = describeValue(value, scope).replaceAll(STAND_IN, "");
    return isLiteral(value) && !isObject(value) ? said : `${STAND_IN}${phrases.push(said) - 1}${STAND_IN}`;
  });
  const sent = writes ? Object.values(inputs) : [];
  const said = sent.reduce((words, text) => uncut(words, text, Object.values(inputs)), action.preview(inputs));
  return said.replace(STAND_INS, (_whole, lead: string | undefined, at: string) => {
    const phrase = phrases[Number(at)] ?? "";
    return lead ? `${phrase.startsWith("“") ? lead : LEADS[lead]} ${phrase}` : phrase;
  });
}

/** What a call does with this resolved input, which is data even where it looks like a reference. */
export function describeInput(action: ActionTraits, input: JsonObject): string {
  const show = (value: Json): string => {
    const isPlainList = Array.isArray(value) && value.every((entry) => entry !== null && !isNested(entry));
    return (isPlainList ? value.join(", ") : asText(value)).replaceAll(STAND_IN, "");
  };
  return action.preview(shown(input, show));
}
