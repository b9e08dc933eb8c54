/** The params of one call: what the person said, and the rest from the nearest items or result. */

import { asText, canonical, isEmpty, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { capitalize, humanize, oneLine } from "../../common/words.js";
import type { Item } from "../../workflow/item.js";
import { templateOf } from "../../workflow/values/values.js";
import type { Verb } from "../lexicon.js";
import { STRIPE } from "../stripe.js";
import type { Do } from "../tree.js";
import { isToItem } from "../tree.js";
import { listRef } from "./reads.js";
import { asValue, type Items, pathWithin, resolved, type Scope, under, withPaths } from "./scope.js";

export const DEFAULT = "@default";

export function isTitled({ carries }: Verb): boolean {
  return carries === "title" || carries === "name";
}

export function labelOf(name: string): string {
  // A path is told by its last two keys, less those that only wrap.
  if (/^\w+(\.\w+)+$/.test(name)) {
    const keys = name
      .split(".")
      .filter((key, at, all) => at === all.length - 1 || !/^(data|object|payload|\d+)$/.test(key));
    return capitalize(keys.slice(-2).map(humanize).join(" "));
  }
  return /^[a-z_]+$/.test(name) ? capitalize(humanize(name)) : name.replace(/^@result\.fields\./, "");
}

function lineOf(scope: Scope): string {
  const { items } = scope;
  return items
    ? resolved(items.kind.line.replace(/\{\{(\w+)\}\}/g, "{{@item.$1}}"), scope).replace(
        "{{@summary}}",
        "{{trigger.summary}}",
      )
    : "";
}

function resultLine({ result, items }: Scope): string {
  const { id, verb, label, fields } = result ?? {};
  if (fields) return fields.map((name) => `${capitalize(name)}: {{${id}.fields.${name}}}`).join("\n");
  if (!verb?.makes)
    return result ? `${label ?? (items?.many && items.heading ? `${items.heading}\n` : "")}{{${id}.text}}` : "";
  const output = (verb.of?.output as { shape?: JsonObject } | undefined)?.shape ?? {};
  if (!("url" in output)) return `Saved to {{${id}.folder}}:`;
  const name = ["identifier", "title", "name", "time"]
    .filter((field) => field in output)
    .map((field) => `{{${id}.${field}}}`);
  return `New ${verb.makes}: ${name.join(" ")}\n{{${id}.url}}`;
}

/** What a message says when the person gave no words: the last result, or else the item. */
function defaultText({ given }: Do, scope: Scope): string {
  if (given?.text && !scope.result?.verb?.makes) return templateOf(given.text) ?? asText(given.text);
  const { result, items } = scope;
  if (items?.many && !result) return items.heading ?? `${capitalize(items.kind.plural)}:`;
  const isSummary = result && !result.verb?.makes && items && !items.many && "link" in items.kind.fields;
  return isSummary
    ? resolved(`{{${items.path}.title}}\n${resultLine(scope)}\n{{@item.link}}`, scope)
    : resultLine(scope) || lineOf(scope);
}

function shownLines(node: Do, scope: Scope, bare: boolean): string[] {
  const whole = node.show?.includes(DEFAULT) ? defaultText(node, scope) : "";
  // Nobody needs a field twice, or their own address under a letter to them.
  const isSaid = (name: string): boolean =>
    !name.startsWith("@") &&
    (whole.includes(resolved(`{{@item.${name}}}`, scope)) ||
      (node.text !== undefined && node.params.to === `{{@address.${name}}}`));
  const show = (node.show ?? []).filter((name) => !isSaid(name));
  return show.map((name) => {
    if (name === DEFAULT) return defaultText(node, scope);
    if (name === "@result") return resultLine(scope);
    const value = resolved(name.startsWith("@") ? `{{${name}}}` : `{{@item.${name}}}`, scope);
    return bare || (show.length === 1 && (name === "link" || name === "text")) ? value : `${labelOf(name)}: ${value}`;
  });
}

function textOf(node: Do, verb: Verb, scope: Scope): string {
  const { items, result } = scope;
  const own = node.text === undefined ? [] : [resolved(node.text, scope)];
  // A list's fields are in the step that lists them.
  const shown =
    items?.many && !result?.verb?.makes
      ? node.show
        ? [defaultText(node, scope)]
        : []
      : shownLines(node, scope, isTitled(verb));
  // A bare link says nothing about what it leads to.
  const isBareLink =
    own.length === 0 && shown.length === 1 && /^\{\{[^{}]*(url|link)\}\}$/.test(shown.join().replace(/^\w+: /, ""));
  if (isBareLink && items && !items.many && !isTitled(verb) && !result) own.push(`{{${under(items.path, "title")}}}`);
  if (own.length + shown.length === 0) return isTitled(verb) && !node.given?.text ? "" : defaultText(node, scope);
  // Among other tasks, "Pay it" does not say what.
  const isVague =
    isTitled(verb) &&
    shown.length === 0 &&
    /^[^{]*\b(it|them)\b[^{]*$/i.test(own.join()) &&
    !node.spans.some((span) => "kind" in span && span.kind === "quote");
  if (isVague && items && !items.many && items.kind.openAt !== "")
    return `${own.join()}: {{${under(items.path, "title")}}}`;
  // A note to oneself is of little use without what it is about.
  const isNote =
    verb.reaches?.who === "me" && shown.length === 0 && !own.join().includes("{{") && (items || result || node.given);
  return [...own, ...shown, ...(isNote ? [defaultText(node, scope)] : [])].join(isTitled(verb) ? " " : "\n");
}

/** Lets an action say what it would take from an item, by handing it one whose fields hold their own paths. */
function fromItem(verb: Verb, { kind, path }: Items): JsonObject {
  const at = (field: string): string => `{{${under(path, field)}}}`;
  const isBare = kind.openAt === "";
  const standIn = isBare
    ? { title: at("title"), text: "{{trigger.summary}}", url: null, sender: "" }
    : {
        title: at("title"),
        text: at("text"),
        url: at("url"),
        sender: Object.values(kind.fields).some(({ type }) => type === "who") && !kind.openAt ? at("sender") : "",
        ...Object.fromEntries((kind.carries ?? []).map((field) => [field, at(field)])),
        ...(kind.fields.received && { received_at: at("received_at") }),
      };
  const item = { id: at("id"), revision: "", list_id: null, kind: kind.noun, ...standIn } as Item;
  const converted = (value: Json): Json => {
    if (isBare && value === at("title")) return { $ref: under(path, "title"), default: { $ref: "trigger.summary" } };
    if (value === at("on_behalf_of"))
      return { $ref: under(path, "on_behalf_of"), default: { $ref: under(path, "sender") } };
    return typeof value === "string" ? asValue(value) : isObject(value) ? mapValues(value, converted) : value;
  };
  const taken = Object.entries(verb.of?.fromItem ?? {}).map(([input, take]) => [
    input,
    converted(take?.(item) ?? null),
  ]);
  const pointed = Object.entries(verb.inputs ?? {}).flatMap(([input, { fromKind }]) =>
    fromKind?.includes(kind.noun) ? [[input, converted(at("id"))]] : [],
  );
  return Object.fromEntries([...taken, ...pointed].filter(([, value]) => !isEmpty(value as Json)));
}

function titleFor(node: Do, scope: Scope): Json {
  const { items } = scope;
  if (items?.kind === STRIPE.gives) return asValue(lineOf(scope));
  // A row's title holds other cells, which are not for the person whom it names.
  if (items?.kind.openAt && isToItem(node) && node.text)
    return oneLine(node.text.split(/[{\n]|(?<=[.!?]) /)[0] || "A note", 80);
  if (items && !items.many) return items.kind.openAt === "" ? "From a webhook" : { $ref: under(items.path, "title") };
  const heading = node.text?.includes("{{") ? undefined : node.text;
  return oneLine((items?.heading ?? heading ?? "From Errand").replace(/:$/, "").replace(/<[^<>]*>/g, "Slack"), 80);
}

function listFor(node: Do, { items, result }: Scope): Json | undefined {
  const { verb, id } = result ?? {};
  if (verb?.makes === "saved files") return { $ref: `${id}.files` };
  if (node.given?.items) return node.given.items;
  return items?.many && !result ? listRef(items) : undefined;
}

export function paramsOf(node: Do, verb: Verb, scope: Scope): JsonObject {
  const { items, inRule } = scope;
  const { carries, details, cells, inputs = {} } = verb;
  const params = withPaths(node.params, scope) as JsonObject;
  // The person's words for a forward go above the mail.
  if (!carries && inputs.note && node.text) params.note ??= asValue(resolved(node.text, scope));
  const shape = verb.of?.input.shape ?? {};
  const isPlainReply = verb.takes && node.text === undefined && !node.show && !scope.result;
  if (carries && isEmpty(params[carries]) && !isPlainReply) {
    const isDetailed = details && node.show && (node.text !== undefined || node.show.length > 1);
    // Of "the name and details", the name is the title.
    const titling = node.text === undefined && node.show?.at(-1) === DEFAULT ? node.show.slice(0, 1) : [];
    const text = textOf(isDetailed ? { ...node, show: titling } : node, verb, scope);
    if (text) params[carries] = asValue(text);
    if (isDetailed) params[details] = asValue(shownLines(node, scope, false).join("\n"));
    const lists = node.text === undefined || verb.reaches?.who === "me" || node.show?.includes(DEFAULT);
    const list = "items" in shape && lists ? listFor(node, scope) : undefined;
    if (list) params.items = list;
  }
  const holdsMore = items && !items.many && !items.kind.described;
  if (details && holdsMore && params[details] === undefined)
    params[details] = {
      $ref: items.kind.openAt === "" ? "trigger.summary" : under(items.path, pathWithin("text", items.kind)),
    };
  const named = (cells && params[cells]) || {};
  if (cells && node.show && isObject(named))
    params[cells] = {
      ...Object.fromEntries(
        node.show
          .map((name) => [labelOf(name), asValue(shownLines({ ...node, show: [name] }, scope, true).join())] as const)
          .filter(([, value]) => !Object.values(named).some((placed) => canonical(placed) === canonical(value))),
      ),
      ...named,
    };
  // A watch has no item to log, only what it found.
  const found = node.given?.cell ?? node.given?.text;
  if (cells && !params[cells] && !items && found) params[cells] = { Date: { $ref: "run.today" }, Value: found };
  for (const [name, { title }] of Object.entries(inputs))
    if (title && isEmpty(params[name]) && (items || !verb.of?.input.shape[name]?.safeParse(undefined).data))
      params[name] = titleFor(node, scope);
  const taken = items && !items.many ? fromItem(verb, items) : {};
  for (const [name, value] of Object.entries(taken)) {
    const isOwn = inputs[name]?.fromKind !== undefined;
    const isDestination = verb.reaches && "input" in verb.reaches && verb.reaches.input === name;
    if (params[name] === undefined && (!inRule || isOwn) && !isDestination && !(name === carries && isPlainReply))
      params[name] = value;
  }
  return Object.fromEntries(Object.entries(params).filter(([, value]) => value !== null && value !== ""));
}
