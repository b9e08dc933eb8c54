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
import { type Chore, nodesOf, type Test } from "../tree.js";
import { titleOf } from "./judge.js";

const MAX_NAME_LENGTH = 60;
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
  return name.length <= MAX_NAME_LENGTH ? name : `${name.slice(0, MAX_NAME_LENGTH - 1).replace(/ \S*$/, "")}…`;
}

/** The sender that a test asks for. One that it rules out would give a name that says the opposite. */
function wantedSender(test: Test): Json | undefined {
  if ("all" in test || "any" in test) return ("all" in test ? test.all : test.any).map(wantedSender).find(Boolean);
  return "field" in test && test.field === "sender" ? test.value : undefined;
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
  const { from, channel, spreadsheet, folder, repository } = origin?.params ?? {};
  const [where] = nodesOf(steps, "where");
  const sender = from ?? (where?.steps.length && where.otherwise.length === 0 ? wantedSender(where.test) : undefined);
  const place = asText(channel ?? spreadsheet ?? folder ?? repository).replace(/^(?:https?:|<#).*/, "");
  const isTested = kind?.described && !sender && where && where.otherwise.length === 0 && "field" in where.test;
  const items =
    category?.name ??
    (isTested ? nameOf(where.test, kind) : undefined) ??
    `${plural}${sender ? ` from ${asText(sender).split(",")[0]}` : place && ` in ${place}`}`;
  if (items) return `${items}: ${actions.length > 2 ? `${actions[0]} and more` : listOf(actions)}`;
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

export function nameFor(chore: Chore, template: Template | undefined, lexicon: Lexicon): string {
  if (!template) return shortName(describe(chore, lexicon)) || "New chore";
  const { steps } = chore;
  const [first] = nodesOf(steps, "do");
  const values: JsonObject = { text: (first?.text ?? asText(first?.params.question)).split("\n")[0] ?? "" };
  for (const { params } of [...nodesOf(steps, "read"), ...nodesOf(steps, "recipe")]) {
    for (const [name, value] of Object.entries(params))
      values[name] = [asText(values[name]), capitalize(asText(value))].filter(Boolean).join(", ");
  }
  const name = shortName(asText(fill(template.naming ?? template.title, values)));
  return / of$/.test(name) ? template.title : name;
}
