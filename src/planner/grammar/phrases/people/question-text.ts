/** From a question as it is reported ("what they're working on") to the question as it is put. */

import { capitalize } from "../../../../common/words.js";

const OPENER = "what|how|which|where|when|who|why|whether|if";
const NEXT_QUESTION = new RegExp(`(?:, (?:and )?| and )(?=(?:${OPENER}|any|about|for) )`, "i");
const SHORT_FORMS: Record<string, string> = { re: "are", s: "are", ve: "have", ll: "will", d: "would" };
const AS_YOU: [RegExp, string | ((whole: string, part: string) => string)][] = [
  [/\b(?:they|he|she)['’]?(re|ve)\b/gi, (_whole, form) => `you ${SHORT_FORMS[form.toLowerCase()]}`],
  [/\b(?:they|he|she)['’](s|ll|d)\b/gi, (_whole, form) => `you ${SHORT_FORMS[form.toLowerCase()]}`],
  [/\b(?:he|she) is\b/gi, "you are"],
  [/\b(?:he|she) was\b/gi, "you were"],
  [/\b(?:he|she) has\b/gi, "you have"],
  [/\b(?:he|she) (need|want|think|plan|feel|prefer)s\b/gi, "you $1"],
  [/\b(?:they|them|he|she|him)\b|\bher$/gi, "you"],
  [/\b(?:their|his|her)\b/gi, "your"],
];

export interface Put {
  questions: string[];
  /** It can be answered with yes or no. */
  isClosed: boolean;
}

function put(reported: string): string {
  const said = AS_YOU.reduce((text, [form, you]) => text.replace(form, you as string), reported);
  if (/^(is|are|do|does|did|can|will|would|any)\b/i.test(said)) return `${capitalize(said)}?`;
  if (/^(what|how|which|where|when|who|why) (is|are|was|were|do|did|does|will|would|can|should) /i.test(said))
    return `${capitalize(said)}?`;
  if (/^(what|where|which|when|how) to /i.test(said)) return `${capitalize(said)}?`;
  if (/^(rate|rank|score|vote) /i.test(said)) return `Please ${said}.`;
  const [, having] = /^(?:if|whether) you (?=(?:need|want|plan|have (?:an?|any\w*|time)) )(.+)/i.exec(said) ?? [];
  if (having) return `Do you ${having}?`;
  if (/^to /i.test(said)) return `Please ${said.slice(3)}.`;
  if (/^for [^/]+( \/ [^/]+)+$/i.test(said))
    return said
      .slice(4)
      .split(" / ")
      .map((part) => `${capitalize(part)}?`)
      .join("\n");
  if (/^for /i.test(said)) return `Please share ${said.slice(4)}.`;
  if (/^(about|on) your /i.test(said)) return `Please share ${said.replace(/^\w+ /, "")}.`;
  if (/^(about|on) (what|how|whether|where|which|when)\b/i.test(said)) return put(said.replace(/^\w+ /, ""));
  if (/^about any/i.test(said)) return put(said.slice(6));
  if (/^(about|on) /i.test(said)) return `What do you say about ${said.replace(/^\w+ /, "")}?`;
  if (!new RegExp(`^(${OPENER})`, "i").test(said)) return `${capitalize(said)}?`;
  const [, opener = "", helper, rest = ""] =
    /^((?:\S+ ){1,3}?)you (are|were|will|would|can|could|should|have(?= been| got| \w+ed\b))\b(.*)$/i.exec(said) ?? [];
  if (helper) return `${capitalize(`${opener.replace(/^(if|whether) $/i, "")}${helper} you${rest}`)}?`;
  return `Tell us ${said.replace(/^if /i, "whether ")}.`;
}

export function putDirectly(said: string, isOwn: boolean): Put {
  const reported = said.replace(/^that /i, "whether ");
  const turned = isOwn
    ? reported
        .replace(/\bmy\b/gi, "their")
        .replace(/\bI(?: am|['’]m)\b/gi, "they are")
        .replace(/\bI was\b/gi, "they were")
        .replace(/\b(I|me)\b/gi, "they")
    : reported;
  const parts = turned.replace(/[?.\s]+$/, "").split(NEXT_QUESTION);
  // "Whether anything is in the way" asks for more than a yes, and "tea or coffee" for neither.
  const isClosed =
    parts.length === 1 &&
    /^(if|whether) /i.test(reported) &&
    !/\b(or|any\w*|need\w*|(?:have|has) an?)\b/i.test(reported);
  return { questions: parts.map((part) => (isOwn ? put(part).replace(/^Tell us/, "Tell me") : put(part))), isClosed };
}
