import { describeDuration, parseDuration } from "../../common/duration.js";
import { asText, isObject, type Json } from "../../common/json.js";
import { humanize, listOf, quote } from "../../common/words.js";
import { roleAt } from "../catalog/people.js";
import { fillTemplate, pathsIn, refOf, templateOf } from "../values/values.js";
import { namesOf, sayNames } from "./names.js";
import { actionAt, originOf, type Scope } from "./origin.js";

const GAP = "\uE002";
/** A preview is approved as it reads, so its author's words are never cut. */
const WHOLE = Infinity;
/** Words that only join the parts of a message. */
const GLUE = ["from", "by", "with", "at", "in", "and", "url"];

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** "Happy birthday, ‹name›!" Whose part a blank is goes without saying, unless there are several owners. */
function withBlanksNamed(template: string, scope: Scope | undefined): string {
  const all = pathsIn({ $template: template }).flatMap((path) => namesOf(path, scope));
  const owners = new Set(all.flatMap((name) => ("owner" in name ? name.owner : [])));
  const blank = (path: string): string => {
    const names = namesOf(path, scope).map((name) =>
      "owner" in name && owners.size === 1 ? { phrase: name.part } : name,
    );
    return `‹${sayNames(names).replace(/^the (.+?)(?: column)?$/, "$1")}›`;
  };
  return fillTemplate(template, blank).replace(/<[@#]?(‹[^<>|]*›)(?:\|([^<>]*))?>/g, (_link, target, label) =>
    label ? `${label} ${target}` : target,
  );
}

/** The author's own words in quotes, with what is filled in. Without any, just what it contains. */
function describeTemplate(template: string, scope: Scope | undefined): string {
  const fills = sayNames(pathsIn({ $template: template }).flatMap((path) => namesOf(path, scope)));
  const own = fillTemplate(template.replaceAll(GAP, ""), () => GAP).replace(
    /<[@#]?\uE002(?:\|([^<>]*))?>/g,
    `$1${GAP}`,
  );
  if (!fills) return quote(own, WHOLE);
  const said = new Set([...GLUE, ...wordsIn(fills)]);
  if (wordsIn(own).every((word) => said.has(word))) return fills;
  const [, head = "", after = ""] = /^((?:\{\{[^{}]+\}\}\s*\n)+)(.+)$/s.exec(template) ?? [];
  if (head) return `${describeTemplate(head, scope)}, then ${describeTemplate(after, scope)}`;
  const joined = own.replace(/\uE002[\s\uE002]*\uE002/g, GAP).trim();
  const opening = joined.slice(0, joined.indexOf(GAP));
  const rest = joined.slice(opening.length);
  const standsAlone = /[:.?!]\s*$|\n$/.test(opening) && wordsIn(rest).every((word) => said.has(word));
  if (rest === GAP || standsAlone) return `${quote(opening, WHOLE)} followed by ${fills}`;
  return quote(withBlanksNamed(template, scope), WHOLE);
}

function roleOf(ref: string, scope: Scope): string | undefined {
  const origin = originOf(ref, scope);
  const own = origin.from === "step" ? actionAt(origin.step, scope)?.roles : undefined;
  return new Map(Object.entries(own ?? {})).get(origin.keys.join(".")) ?? roleAt(origin.keys);
}

/** A written value as a person reads it. Plain text comes back as it is, and anything else as a phrase. */
export function describeValue(value: Json, scope?: Scope): string {
  if (Array.isArray(value)) return value.map((entry) => describeValue(entry, scope)).join(", ");
  if (!isObject(value)) return asText(value);
  const [ref, template] = [refOf(value), templateOf(value)];
  if (ref === undefined && template === undefined) {
    const fields = Object.entries(value).map(([name, entry]) => {
      const [said, label] = [describeText(entry, scope), humanize(name)];
      if (said.toLowerCase() !== `the ${label.toLowerCase()}`) return `${said} as ${label}`;
      return /^.+[A-Z]/.test(label) ? `the ${label}` : said;
    });
    return listOf(fields);
  }
  const role = ref && scope && roleOf(ref, scope);
  if (role && !value.default) return role;
  const lookBack = ref === "run.last_success_at" ? parseDuration(asText(value.default)) : undefined;
  if (lookBack) return `the last run, going back ${describeDuration(lookBack)} the first time`;
  const said = ref === undefined ? describeTemplate(template ?? "", scope) : sayNames(namesOf(ref, scope));
  const fallback = value.default ? describeText(value.default, scope) : "";
  if (!fallback) return said;
  // To a person, whoever filled in a contact form is the sender.
  if (ref && refOf(value.default) === ref.replace(/\.on_behalf_of$/, ".sender")) return fallback;
  return ref === undefined ? `${said}, with ${fallback} for anything absent` : `${said} (or else ${fallback})`;
}

/** The same, with plain text in quotes. */
export function describeText(value: Json, scope?: Scope): string {
  return typeof value === "string" ? quote(value, WHOLE) : describeValue(value, scope);
}
