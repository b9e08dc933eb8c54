/** The params and tests of a node, from what the model said of them. */

import type { Json, JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { Scan } from "../../language/scan.js";
import type { FieldOperator, InputWording, ValueType } from "../../workflow/catalog/wording.js";
import { fieldCalled } from "../compile/scope.js";
import { comparisonAt } from "../grammar/items/comparing.js";
import type { Source, Verb } from "../lexicon.js";
import { allOf, anyOf, not, type Test } from "../tree.js";
import type { Tool } from "../types.js";
import type { Part } from "./excerpts.js";
import { type AtHand, FIELD, fieldFor, found, grounded, groundedText, personIn } from "./grounding.js";
import { paramOf, reject, type Said, type SaidTest } from "./reply.js";

/** The inputs that the model may set. What a message carries is its `text`, and not among them. */
export function inputsOf(entry: Source | Verb): Record<string, InputWording> {
  const { reaches, window } = entry as Partial<Source & Verb>;
  const own = Object.entries(entry.inputs ?? {}).filter(([, { type, cases }]) => type ?? cases);
  return {
    ...(reaches && "input" in reaches && { [reaches.input]: { type: reaches.who, many: "each", ask: "Who?" } }),
    ...(window && { [window]: { type: "days" } }),
    ...Object.fromEntries(own),
  };
}

function valueFor(value: string, input: InputWording, hand: AtHand, part: Part): Json | undefined {
  const { type, cases = {}, isField, title } = input;
  const chosen = Object.values(cases).find((each) => [each].flat().join(", ") === value.toLowerCase());
  if (chosen !== undefined || !type) return found(value, part) && chosen;
  const field = new RegExp(`^${FIELD.source}$`).exec(value)?.[1];
  if (isField) return `{{@path.${fieldFor(field ?? value, { kind: hand.kind }, part)}}}`;
  if (field && (type === "address" || type === "person"))
    return personIn(field, type === "person" ? "slack" : "address", hand, part);
  if (title || type === "words" || type === "quote") return groundedText(value, hand, part);
  return type === "address" && value === "me" ? value : grounded(value, type, part);
}

/** One set of params for each use. A needed value that the person never gave is left out, so that they are asked. */
export function paramsFor(said: Said, entry: Source | Verb, hand: AtHand, part: Part): JsonObject[] {
  const inputs = inputsOf(entry);
  const { carries, cells, window } = entry as Partial<Source & Verb>;
  let uses: JsonObject[] = [{}];
  for (const name of new Set(said.params.map((param) => param.name))) {
    const [given, input] = [paramOf(said, name), Object.hasOwn(inputs, name) ? inputs[name] : undefined];
    if (!given || (!input && ["text", "show", carries].includes(name)) || (given === "false" && input?.cases)) continue;
    if (!input && cells && found(name, part).length > 0) {
      const value = groundedText(given, hand, part);
      uses = uses.map((use) => ({ ...use, [cells]: { ...(use[cells] as JsonObject), [name]: value } }));
      continue;
    }
    if (!input) reject(`${entry.name} has no param ${quote(name)}. It has: ${Object.keys(inputs).join(", ")}.`);
    const isOneCase = Object.values(input.cases ?? {}).some((each) => [each].flat().join(", ") === given);
    const values = (input.many && !isOneCase ? given.split(/\s*,\s*/) : [given]).flatMap((value) => {
      const isKept = part.calls.some(({ verb, params }) => verb === entry.uses && params[name] === value);
      const read = valueFor(value, input, hand, part) ?? (isKept ? value : undefined);
      return read ?? (input.ask ? [] : reject(`The request does not give ${quote(value)} for ${name}.`));
    });
    const [first] = values;
    const whole =
      input.many === "list" ? values : input.many ? values.join(", ") : name === window ? `${first}d` : first;
    const each = input.many === "each" ? values : [whole as Json];
    if (first !== undefined) uses = uses.flatMap((use) => each.map((value) => ({ ...use, [name]: value })));
  }
  return uses;
}

/** A tool's argument may say where things go, so a single word in it is a name like any other. */
export function argumentsFor(said: Said, { tool, input }: Tool, hand: AtHand, part: Part): JsonObject {
  const known = input?.properties as Record<string, JsonObject> | undefined;
  const entries = said.params.map(({ name, value }): [string, Json] => {
    if (known && !Object.hasOwn(known, name)) reject(`${tool} has no param ${quote(name)}.`);
    const { type, enum: listed } = known?.[name] ?? {};
    if (type === "boolean") return [name, value === "true"];
    if ([listed].flat().includes(value)) return found(value, part) && [name, value];
    const isText = /\s|\{\{/.test(value) && type !== "number" && type !== "integer";
    const read = isText
      ? groundedText(value, hand, part)
      : grounded(value, type === "number" || type === "integer" ? "number" : "name", part);
    if (read === undefined) reject(`The request does not give ${quote(value)} for ${name}.`);
    return [name, type === "array" ? [read] : read];
  });
  return Object.fromEntries(entries);
}

export function testFor({ op, field: name, value, of }: SaidTest, hand: AtHand, part: Part): Test {
  if (op === "all" || op === "any" || op === "not") {
    const parts = of.map((each) => testFor(each, hand, part));
    const joined = (op === "all" ? allOf : anyOf)(...parts) ?? reject(`The test ${quote(op)} needs tests in "of".`);
    return op === "not" ? not(joined) : joined;
  }
  const said = (type: ValueType): Json =>
    grounded(value, type, part) ?? reject(`The request does not give ${quote(value)} for ${name}.`);
  const kind = hand.kind ?? reject("A test needs a when or a read that gives items.");
  const isOrdering = /^[gl]te?$/.test(op);
  if (name === "count" && (isOrdering || op === "is"))
    return { count: op as "is", value: value === "0" ? 0 : Number(said("number")) };
  const isOpen = kind.openAt !== undefined && !Object.hasOwn(kind.fields, name) && /^[\p{L}\d][^"{}]*$/u.test(name);
  const field = isOpen ? name : (fieldCalled(name, kind) ?? fieldFor(name, { kind }, part));
  const isGuess = found(name, part).length === 0 && isOpen;
  const base = { field, ...(isOpen && { open: true as const }), ...(isGuess && { guessed: true as const }) };
  const type = isOpen ? undefined : kind.fields[field]?.type;
  if (op === "empty") return { ...base, op };
  if (type === "flag")
    return (/^(false|no)$/i.test(value) ? not : (test: Test) => test)({ ...base, op: "is", value: true });
  if (op === "date" || type === "date") {
    const words = found(value, part);
    const read = words.map((_word, at) => comparisonAt(new Scan(words), at, "date", part.request.text)).find(Boolean);
    if (!read) reject(`I can't read ${quote(value)} as dates. Quote words such as "within 30 days", or use a hole.`);
    const dated: Test = { ...base, op: read.op, value: read.values[0] ?? null };
    return read.negated ? not(dated) : dated;
  }
  const as = type === "days" ? type : type === "number" || isOrdering ? "number" : "name";
  return { ...base, op: op as FieldOperator, value: said(as) };
}
