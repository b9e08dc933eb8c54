/** A judge becomes a classify step, the rules that act on its categories, and a gate for what is unsure. */

import { asText, canonical, contentHash, isObject, type JsonObject } from "../../common/json.js";
import { capitalize, clip, humanize, listOf } from "../../common/words.js";
import { withNames } from "../../language/tokens.js";
import { optionsOf } from "../../workflow/analysis/options.js";
import { meansUnsure } from "../../workflow/analysis/routing.js";
import type { Lexicon } from "../lexicon.js";
import { type Category, type Choice, type Do, type Judge, type Node, nodesOf } from "../tree.js";
import { ANY_ITEM, type Items, type Scope } from "./scope.js";
import { comparisonOf, sparing } from "./tests.js";

const OTHER = "something else";
const UNSURE = "ambiguous";
const MAX_OPTIONS = 10;

export interface Compiling {
  call(node: Do, scope: Scope): JsonObject;
  steps(nodes: Node[], scope: Scope): JsonObject[];
}

export function titleOf({ verb, params }: Do, lexicon: Lexicon): string {
  const { title = humanize(verb.replace(/^.*\./, "")), reaches } = lexicon.verb(verb) ?? {};
  const person = verb === "slack.send_dm" && typeof params.person === "string" ? withNames(params.person) : "";
  if (/^@[^,]+$/.test(person)) return `message ${person}`;
  const place = reaches?.who === "channel" ? asText(params[reaches.input]) : "";
  return (
    title.replace(/ ?\{(\w+)\}/, (_whole, name: string) => (params[name] ? ` “${asText(params[name])}”` : "")) +
    (place.startsWith("#") ? ` in ${place}` : "")
  );
}

/** Rules and options make calls one after the other, and none of them can see another's result. */
function isPlain(steps: Node[], { lexicon, items }: Scope): boolean {
  const feedsNext = (node: Node, at: number): boolean =>
    node.kind === "do" &&
    !node.written &&
    lexicon.verb(node.verb)?.makes !== undefined &&
    steps
      .slice(at + 1)
      .some((next) => next.kind === "do" && lexicon.verb(next.verb)?.carries && !lexicon.verb(next.verb)?.makes);
  const wantsList =
    items?.many &&
    steps.some(
      (node) =>
        node.kind === "do" &&
        !node.written &&
        !node.given &&
        lexicon.verb(node.verb)?.carries &&
        !lexicon.verb(node.verb)?.takes &&
        !lexicon.verb(node.verb)?.makes,
    );
  // A rule's item is not on record, and so can't be undone, until all of its calls have ended.
  const isPrompt = (node: Node): boolean =>
    node.kind === "do" && (node.written !== undefined || !lexicon.verb(node.verb)?.of?.later);
  return steps.every(isPrompt) && !steps.some(feedsNext) && !(wantsList && steps.length === 1);
}

/** Learned rules point at an option's id, so it stands for the same thing in every draft. */
function idFor(name: string): string {
  return `${name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_")
    .replace(/^_|_$/g, "")
    .slice(0, 30)}_${contentHash(name.toLowerCase()).slice(0, 4)}`;
}

function builtInFor(steps: Node[]): string | undefined {
  const [only, another] = steps;
  if (
    only?.kind !== "do" ||
    another ||
    only.text !== undefined ||
    Object.keys(only.params).some((name) => name !== "body")
  )
    return undefined;
  return optionsOf({ options: ["archive", "draft_reply", "file_ticket"] }).find(({ action }) => action === only.verb)
    ?.id;
}

function choicesOf(judge: Judge, categories: Category[], { lexicon }: Scope): (Choice | string)[] {
  const { offers = [], written } = judge;
  const isNew = ({ steps }: Category): boolean => steps.some((node) => !node.written);
  const sorts = offers.length > 0 && !offers.some((offer) => typeof offer !== "string" && offer.id === "other");
  const wanted = categories.filter(
    (category) =>
      (sorts || !category.test) && (!written || isNew(category)) && (category.steps.length > 0 || category.description),
  );
  const made = wanted.flatMap((category): (Choice | string)[] => {
    const { name, steps, description } = category;
    const builtIn = sorts ? builtInFor(steps) : undefined;
    const actions = listOf(nodesOf(steps, "do").map((node) => titleOf(node, lexicon))) || "leave it";
    if (builtIn || (sorts && steps.length === 0)) return builtIn ? [builtIn] : [];
    const needsName = (description || !sorts) && (sorts || wanted.length > 1 || steps.length === 0);
    const label = needsName ? `${clip(capitalize(humanize(name)), 36)}: ${actions}` : capitalize(actions);
    return [{ id: idFor(description || !sorts ? name : actions), label: clip(label, 75), steps }];
  });
  const none: Choice = { id: "other", label: wanted.length > 1 ? "None of these" : "No, leave it", steps: [] };
  const last = offers.filter((offer) => offer === "skip" || (typeof offer !== "string" && offer.id === "other"));
  const all = [...offers.filter((offer) => !last.includes(offer)), ...made];
  const idOf = (choice: Choice | string): string => (typeof choice === "string" ? choice : choice.id);
  const distinct = all.filter((choice, at) => all.findIndex((other) => idOf(other) === idOf(choice)) === at);
  const ending = written && judge.offers ? last : sorts ? ["skip"] : [none];
  return [...distinct.slice(0, MAX_OPTIONS - ending.length), ...ending];
}

export function compileJudge(judge: Judge, scope: Scope, compiling: Compiling): JsonObject[] {
  const { written, offers, quiet } = judge;
  const { sort = {}, act = {}, ask = {} } = (written ?? {}) as Record<string, JsonObject>;
  const sorted = asText(sort.input_from) || "trigger.payload";
  const items: Items = scope.items ?? { kind: ANY_ITEM, path: sorted, many: sorted !== "trigger.payload" };
  const item: Items = { kind: items.kind, path: "item", many: false, ...(items.readBy && { readBy: items.readBy }) };
  const own = items.path === "trigger.payload" && !isObject(written) ? items : item;
  const inRule: Scope = { ...scope, items: own, result: undefined, inRule: true };
  const extra = (name: string): Category[] =>
    judge.categories.some((category) => category.name === name || (name === UNSURE && meansUnsure(category.name)))
      ? []
      : [{ name, steps: [] }];
  const isDescribed = judge.categories.some(({ description, test }) => description && !test);
  // A gate that no longer asks stays, because learned rules act through it.
  const asks = offers !== undefined || (isDescribed && !quiet);
  const leavesRest =
    !offers?.some((offer) => typeof offer === "string") && !judge.categories.some(({ name }) => name === "the rest");
  const categories = written
    ? judge.categories
    : [...judge.categories, ...(leavesRest ? extra(OTHER) : []), ...(asks ? extra(UNSURE) : [])];
  const later = categories.filter(({ steps }) => !isPlain(steps, scope));
  const callsOf = (steps: Node[]): JsonObject[] =>
    isPlain(steps, scope) ? nodesOf(steps, "do").map((node) => compiling.call(node, inRule)) : [];

  const sortId = asText(sort.id) || scope.newId("sort");
  const classify = {
    id: sortId,
    action: "llm_classify",
    input_from: items.path,
    ...(items.readBy && isDescribed && !written && { attached: { $ref: `${items.readBy}.pdf_text` } }),
    ...sort,
    categories: categories.map(({ name, description, test, steps }) =>
      description || test
        ? {
            name,
            ...(description && { description }),
            ...(test && { when: comparisonOf(sparing(test, steps, item, scope.lexicon), item) }),
          }
        : name,
    ),
  };
  const rules = categories.flatMap((category) =>
    (later.includes(category) ? [{ action: "data.set", params: { matches: true } }] : callsOf(category.steps)).map(
      (call) => ({ category: category.name, ...call }),
    ),
  );
  const acting = rules.length > 0 ? { id: asText(act.id) || scope.newId("act"), ...act, rules } : undefined;
  const choices = asks ? choicesOf(judge, categories, scope) : [];
  const options = choices.map((choice) => {
    if (typeof choice === "string") return choice;
    const [first, ...then] = callsOf(choice.steps).map(({ action = "", params }) => ({
      action,
      ...(params && { params }),
    }));
    return { id: choice.id, label: choice.label, ...first, ...(then.length > 0 && { then }) };
  });
  const present = [
    ...(items.kind.shown ?? []),
    ...(offers?.length ? ["suggested_action", "confidence", "reasoning"] : []),
  ];
  const gate: JsonObject | undefined =
    asks && options.length > 0
      ? ({
          ...(ask.id ? ask : { id: scope.newId("ask"), action: "interrupt", category: UNSURE, present }),
          options,
          ...(quiet && { ask: false }),
        } as JsonObject)
      : undefined;

  const following = later.flatMap(({ name, steps }): JsonObject[] => {
    const option = choices.find(
      (choice) => typeof choice !== "string" && canonical(choice.steps) === canonical(steps),
    ) as Choice | undefined;
    if (!items.many) {
      const chosen =
        gate && option ? [{ left: { $ref: `${gate.id}.items.0.option` }, op: "eq", right: option.id }] : [];
      const any = [{ left: { $ref: `${acting?.id}.items.0.category` }, op: "eq", right: name }, ...chosen];
      return [{ id: scope.newId("matches"), if: { any }, then: compiling.steps(steps, { ...scope }) }];
    }
    const chosen =
      gate && option
        ? [{ left: { $ref: `${gate.id}.chosen.${option.id}` }, op: "contains", right: { $ref: "item.id" } }]
        : [];
    const id = scope.newId("matching");
    const where = { any: [{ left: { $ref: "item.category" }, op: "eq", right: name }, ...chosen] };
    return [
      { id, filter: `${sortId}.items`, where },
      ...compiling.steps(steps, { ...scope, items: { ...items, path: id } }),
    ];
  });
  return [classify, ...(acting ? [acting] : []), ...(gate ? [gate] : []), ...following] as JsonObject[];
}
