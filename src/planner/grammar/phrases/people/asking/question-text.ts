/** From a question as it is reported ("what they're working on") to the question as it is put. */

import { capitalize } from "../../../../../common/words.js";
import { inverted } from "./inversion.js";

const OPENER = "what|how|which|where|when|who|why|whether|if";
/** In "too light, about right or too heavy" the comma parts choices. */
const NEXT_QUESTION = new RegExp(
  `(?:, (?!(?:about|for) [^,]* or )(?:and )?| and )(?=(?:${OPENER}|any|about|for)(?: |['’]s ))`,
  "i",
);
const SHORT_FORMS: Record<string, string> = { re: "are", s: "are", ve: "have", ll: "will", d: "would" };
const WITH_YOU: Record<string, string> = { is: "are", was: "were", has: "have", does: "do" };
const AS_YOU: [RegExp, string | ((whole: string, part: string) => string)][] = [
  [/^(is|was|has|does|did|can|could|will) s?he\b/i, (_whole, verb) => `${WITH_YOU[verb.toLowerCase()] ?? verb} you`],
  [
    /(?<=^(?:what|which|how|where|when|why|whether|if)\b[^,]*)\bwe['’](re|ve|ll)\b/gi,
    (_whole, form) => `we ${SHORT_FORMS[form.toLowerCase()]}`,
  ],
  [/\bthey['’]?(re|ve)\b/gi, (_whole, form) => `you ${SHORT_FORMS[form.toLowerCase()]}`],
  [
    /\b(?:he|she)['’]s(?= (?:\w+ed|done|sent|paid|had|got|taken|written|put) (?:the|a|an|his|her|it|them)\b)/gi,
    "you have",
  ],
  [/\b(?:they|he|she)['’](s|ll|d)\b/gi, (_whole, form) => `you ${SHORT_FORMS[form.toLowerCase()]}`],
  [/\b(?:he|she) is\b/gi, "you are"],
  [/\b(?:he|she) was\b/gi, "you were"],
  [/\b(?:he|she) has\b/gi, "you have"],
  [/\b(?:he|she) (do|go|\w+(?:ss|sh|ch))es\b/gi, "you $1"],
  [/\b(?:he|she) (\w+[^s\W])s\b/gi, "you $1"],
  [/(?<=^(?:if|whether|how \w+|how|when|why|where) (?:it|there|anything|everything))['’]s\b/gi, " is"],
  [/\b(?:they|them|he|she|him)\b|\bher$/gi, "you"],
  [/\b(?:their|his|her)\b/gi, "your"],
];

/** Set apart, or "how did your day go from 1 to 5" would ask about a change. */
const SCALE = /(?<=^How .*\w)(?<!scale of|from),? (?:from )?(\d+ to \d+\?)$/;

export interface Put {
  questions: string[];
  /** It can be answered with yes or no. */
  isClosed: boolean;
}

/** In "how Mum ate and whether she slept", she is not the one who is asked. */
const SOMEONE_ELSE =
  /\b(?:how|whether|if|what|when|where|why) (?!I\b|\w+day\b)\p{Lu}\p{Ll}+ .*\b(?:he|she|his|her|him)\b/u;

/** The things in a list that are each asked for. It has no "and" where its last entry became a question of its own. */
function fieldsIn(said: string): string[] | undefined {
  const isList =
    /^(for|about) ([^/]+( \/ [^/]+)+|\w+(, \w+)+,? and \w+)$/i.test(said) ||
    /^for (?!.* (and|or) )[\w -]+(, [\w -]+)+$/i.test(said);
  return isList ? said.replace(/^\w+ /, "").split(/ \/ |,? and (?=\w+$)|, (?!.* \/ )/) : undefined;
}

function put(reported: string, forms = AS_YOU): string {
  const said = forms.reduce((text, [form, you]) => text.replace(form, you as string), reported);
  if (/^on [^,]+(, [^,]+)* or [^,]+$/i.test(said) && !/^on (what|wh|how|the|your)/i.test(said))
    return `${capitalize(said.slice(3))}?`;
  if (/^(is|are|was|were|has|have|do|does|did|can|will|would|any)\b/i.test(said)) return `${capitalize(said)}?`;
  if (/^(what|how|which|where|when|who|why)(['’]s| (is|are|was|were|do|did|does|will|would|can|should)) /i.test(said))
    return `${capitalize(said)}?`;
  // "How happy are you" is put directly already.
  if (/^(how|what|which) \w+ (are|were|do|did|would|will|can) you\b/i.test(said)) return `${capitalize(said)}?`;
  if (/^(where|when|how|(what|which)( \w+)?) to /i.test(said)) return `${capitalize(said)}?`;
  if (/^(rate|rank|score|vote|pick|choose|name|mark) /i.test(said)) return `Please ${said}.`;
  if (/^to /i.test(said)) return `Please ${said.slice(3)}.`;
  const fields = fieldsIn(said);
  if (fields) return fields.map((field) => `${capitalize(field)}?`).join("\n");
  if (/^for /i.test(said)) return `Please share ${said.slice(4)}.`;
  if (/^(about|on) (your|today's|tomorrow's) /i.test(said)) return `Please share ${said.replace(/^\w+ /, "")}.`;
  if (/^(about|on) (what|how|whether|where|which|when)\b/i.test(said)) return put(said.replace(/^\w+ /, ""));
  if (/^about any/i.test(said)) return put(said.slice(6));
  if (/^(about|on) /i.test(said)) return `What do you say about ${said.replace(/^\w+ /, "")}?`;
  if (!new RegExp(`^(${OPENER})`, "i").test(said)) return `${capitalize(said)}?`;
  const direct = inverted(said.replace(/^\w+/, (opener) => opener.toLowerCase()));
  return direct ? `${capitalize(direct)}?` : `Please tell me ${said.replace(/^if /i, "whether ")}.`;
}

export function putDirectly(said: string, isOwn: boolean): Put {
  const reported = said.replace(/^that /i, "whether ");
  const turned = isOwn
    ? reported
        .replace(/\bmyself\b/gi, "yourself")
        .replace(/\bmy\b/gi, "their")
        .replace(/\bI(?: am|['’]m)\b/gi, "they are")
        .replace(/\bI was\b/gi, "they were")
        .replace(/\b(I|me)\b/gi, "they")
    : reported;
  const parts = turned
    .replace(/[?.\s]+$/, "")
    .split(NEXT_QUESTION)
    .filter(Boolean);
  // "Whether anything is in the way" asks for more than a yes, and "tea or coffee" for neither.
  const isClosed =
    parts.length === 1 &&
    /^(if|whether|is|are|was|were|do|does|did|has|have|can|will) /i.test(reported) &&
    !/\b(or|any\w*|need\w*|(?:have|has) an?)\b/i.test(reported);
  const forms = SOMEONE_ELSE.test(reported) ? AS_YOU.filter(([form]) => !/she|her/.test(form.source)) : AS_YOU;
  const questions = parts.map((part) => put(part, forms).replace(SCALE, ", from $1"));
  return { questions, isClosed };
}
