import { asText, type Json, type JsonObject } from "../../common/json.js";
import { capitalize, listOf, oneLine } from "../../common/words.js";
import { tokenize, withNames } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Comparison } from "../../workflow/format/steps.js";
import { refOf } from "../../workflow/values/values.js";
import { nameOf } from "../grammar/assembly/branches.js";
import type { Lexicon } from "../lexicon.js";
import { fill } from "../recipes/fill.js";
import type { Template } from "../recipes/template.js";
import { type Chore, fieldTestsIn, nodesOf, type Test } from "../tree.js";
import { titleOf } from "./judge.js";

const MAX_NAME_LENGTH = 60;
const MAX_SITE_LENGTH = 36;
const MAX_SLUG_WORDS = 4;

export function slugOf(name: string): string {
  const words = tokenize(name).filter((token) => !isGlue(token));
  const parts = words.flatMap(
    ({ value }) =>
      value
        .toLowerCase()
        .normalize("NFD")
        .replace(/[\p{M}'’]/gu, "")
        .match(/[a-z\d]+/g) ?? [],
  );
  return parts.slice(0, MAX_SLUG_WORDS).join("-").slice(0, 40) || "chore";
}

/** A name has no markup, and one that is too long ends at a word. */
export function shortName(words: string): string {
  const name = capitalize(oneLine(withNames(words).replace(/<[^<>]*>|\{\{[^{}]*\}\}|[*_~]/g, ""), 200)).replace(
    /[:\s]+$/,
    "",
  );
  return name.length <= MAX_NAME_LENGTH
    ? name
    : `${name.slice(0, MAX_NAME_LENGTH - 1).replace(/(?: (?:in|to|and|the|a))* \S*$/, "")}…`;
}

/** The sender that a test asks for. One that it rules out would give a name that says the opposite. */
function wantedSender(test: Test): Json | undefined {
  if ("all" in test || "any" in test) return ("all" in test ? test.all : test.any).map(wantedSender).find(Boolean);
  return "field" in test && test.field === "sender" ? test.value : undefined;
}

/** A link as a name shows it: its site, and its path if that is short and plain. */
export function siteOf(link: string): string {
  const [, host, path = ""] = /^https?:\/\/(?:[^/@]*@)?(?:www\.)?([^/?#]+)([^?#]*)/i.exec(link) ?? [];
  const page = `${host}${path.replace(/\/(?:feed|rss|[^/]*\.(?:xml|rss|atom))?\/?$/, "")}`;
  return host === undefined ? link : page.length <= MAX_SITE_LENGTH && !/[*_~%]/.test(page) ? page : host;
}

/** Where a source looks, unless only a link or an id says so. */
function placeIn({ channel, spreadsheet, folder, repository, team }: JsonObject): string {
  return asText(channel ?? spreadsheet ?? folder ?? repository ?? team).replace(/^(?:https?:|<#[^|]*$).*/, "");
}

/** The items by what tells them from others of their kind: "new at example.com", "Due date in Invoices". */
function itemsIn(params: JsonObject, plural: string, column: string | undefined): string {
  const { url, figures, label } = params;
  if (typeof url === "string") return `new at ${siteOf(url)}`;
  const place = placeIn(params);
  const own = listOf([figures ?? column ?? []].flat().map(asText));
  return `${(place && own) || plural}${label && place ? ` labelled ${asText(label)}` : ""}${place && ` in ${place}`}`;
}

/** What the items are and what is done with them: "Mail from dana@example.com: star". */
function describe({ when, steps }: Chore, lexicon: Lexicon): string {
  const [origin] = [...(when.kind === "event" ? [when] : []), ...nodesOf(steps, "read")];
  const kind = lexicon.source(origin?.source ?? "")?.gives;
  const { plural = "", described } = kind ?? {};
  const [category, another] = nodesOf(steps, "judge").flatMap(({ categories }) =>
    categories.filter((each) => each.steps.length > 0),
  );
  if (another || (described && nodesOf(steps, "where").length > 2)) return `${plural} rules`;
  const actions = [...new Set(nodesOf(steps, "do").map((node) => titleOf(node, lexicon)))];
  const params = origin?.params ?? {};
  const [where] = nodesOf(steps, "where");
  const sender =
    params.from ?? (where?.steps.length && where.otherwise.length === 0 ? wantedSender(where.test) : undefined);
  // A date or an amount says more than a status.
  const [column] = fieldTestsIn(where?.test)
    .toSorted((a, b) => Number(/^is/.test(a.op)) - Number(/^is/.test(b.op)))
    .flatMap(({ field }) => (kind?.openAt && !(field in kind.fields) ? field : []));
  const isTested = kind?.described && !sender && where && where.otherwise.length === 0 && "field" in where.test;
  const items =
    category?.name ??
    (isTested ? nameOf(where.test, kind) : undefined) ??
    (sender ? `${plural} from ${asText(sender).split(",")[0]}` : plural && itemsIn(params, plural, column));
  const whole = `${items}: ${listOf(actions)}`;
  const isLong = actions.length > 2 || (actions.length > 1 && withNames(whole).length > MAX_NAME_LENGTH);
  const hasNoRoom = withNames(`${items}: ${actions[0]}`).length > MAX_NAME_LENGTH;
  if (items && hasNoRoom && !sender) return items;
  if (items) return isLong ? `${items}: ${actions[0]} and more` : whole;
  const [first] = nodesOf(steps, "do");
  const prompt = nodesOf(steps, "opaque").map(({ written }) =>
    asText((written.params as JsonObject | undefined)?.prompt),
  );
  return first ? [actions[0], first.text ?? asText(first.params.title)].filter(Boolean).join(": ") : (prompt[0] ?? "");
}

function sendersIn(comparison: Comparison | undefined): string[] {
  if (!comparison) return [];
  if (!("op" in comparison)) return ("all" in comparison ? comparison.all : comparison.any).flatMap(sendersIn);
  const { left, op, right } = comparison;
  const isWanted = /\.sender(_name)?$/.test(refOf(left) ?? "") && !/^not_|_not$|^ne$/.test(op);
  return isWanted ? [right ?? []].flat().map(asText) : [];
}

/** The senders that a whole workflow is limited to. */
function sendersFor({ trigger, steps }: Definition): string[] {
  const queries = steps.map((step) => ("params" in step ? asText((step.params as JsonObject | undefined)?.query) : ""));
  return [
    ...(trigger.type === "event" ? asText(trigger.params?.from).split(/, */) : []),
    ...[...queries.join(" ").matchAll(/(?<![-\w])from:[("]?([^\s(){}"]+)/g)].map(([, sender = ""]) => sender),
    ...sendersIn(trigger.filter),
    ...steps.flatMap((step) => ("where" in step ? sendersIn(step.where) : [])),
  ].filter(Boolean);
}

/** A name that says whose mail it is about follows an edit of the senders. */
export function nameAfter(before: Definition, after: Definition): string {
  const { name } = after;
  const senders = sendersFor(after);
  const old = sendersFor(before).find((sender) => name.includes(` from ${sender}:`));
  if (name.split(":")[0] !== before.name.split(":")[0] || !old || senders.includes(old)) return name;
  return shortName(name.replace(` from ${old}:`, () => (senders[0] ? ` from ${senders[0]}:` : ":")));
}

function withSubject(title: string, subject: string): string {
  const name = shortName(`${title} (${subject})`);
  return /[^(]\)$/.test(name) ? name : title;
}

/** What tells one use of a template from the next: what it watches, or else where it writes. */
function subjectOf({ when, steps }: Chore): string {
  const nodes = [...(when.kind === "event" ? [when] : []), ...nodesOf(steps, "read"), ...nodesOf(steps, "recipe")];
  const watched = nodes.map(({ params }) => (params.url ? siteOf(asText(params.url)) : placeIn(params)));
  const written = when.kind === "event" ? nodesOf(steps, "do").map(({ params }) => placeIn(params)) : [];
  return [...watched, ...written].find((place) => place && !place.includes("{")) ?? "";
}

/** "Brief (meetings, mail and tickets)" */
export function briefName({ steps }: Chore, lexicon: Lexicon): string {
  const parts = nodesOf(steps, "read").flatMap(({ source }) => lexicon.source(source)?.gives.plural ?? []);
  return withSubject("Brief", listOf([...new Set(parts)]));
}

export function nameFor(chore: Chore, template: Template | undefined, lexicon: Lexicon): string {
  if (!template) return shortName(describe(chore, lexicon)) || "New chore";
  if (!template.naming) return withSubject(template.title, subjectOf(chore));
  const { steps } = chore;
  const [first] = nodesOf(steps, "do");
  const values: JsonObject = { text: (first?.text ?? asText(first?.params.question)).split("\n")[0] ?? "" };
  for (const { params } of [...nodesOf(steps, "read"), ...nodesOf(steps, "recipe")]) {
    for (const [name, value] of Object.entries(params))
      values[name] = [asText(values[name]), capitalize(asText(value))].filter(Boolean).join(", ");
  }
  const name = shortName(asText(fill(template.naming, values)));
  return / of$/.test(name) ? template.title : name;
}
