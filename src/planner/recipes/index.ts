import { asText, isEmpty, type JsonObject } from "../../common/json.js";
import { capitalize } from "../../common/words.js";
import type { Step } from "../../workflow/format/steps.js";
import { liftSteps } from "../compile/lift.js";
import type { Lexicon } from "../lexicon.js";
import { allNodes, type Chore, type Node, nodesOf, type Recipe, rewrite } from "../tree.js";
import { fill } from "./fill.js";
import type { Template } from "./template.js";

const THEN = "$then";

export function recipeNamed(
  name: string,
  lexicon: Lexicon,
): NonNullable<ReturnType<Lexicon["verb"] | Lexicon["source"]>> | undefined {
  return lexicon.verb(name) ?? lexicon.source(name);
}

function stepsFrom(steps: JsonObject[], values: JsonObject): Node[] {
  return liftSteps(fill(steps, values) as Step[]);
}

/** A recipe's own steps, with the rest of the chore where it has a result. */
export function expand({ name, params, steps }: Recipe, lexicon: Lexicon): Node[] {
  const [first] = nodesOf(steps, "do");
  const label = capitalize(lexicon.verb(first?.verb ?? "")?.title ?? "").replace(/ an? /, " ");
  const mentions = Object.values(params).some(
    (value) => Array.isArray(value) && value.every((entry) => asText(entry).startsWith("<@")),
  );
  const nodes = stepsFrom(recipeNamed(name, lexicon)?.recipe?.steps ?? [], {
    ...params,
    label,
    mentions: mentions || null,
    only_tells: nodesOf(steps, "do").every(({ verb }) => lexicon.verb(verb)?.reaches) || null,
  });
  rewrite(nodes, (node) => {
    if (node.kind !== "do" || node.verb !== THEN) return [node];
    const following = structuredClone(steps);
    for (const each of nodesOf(following, "do")) each.given = node.params;
    // A rule makes plain calls for one item. Anything more goes through the items by itself.
    const isPerItem =
      /\{\{item\./.test(JSON.stringify(node.params)) && following.length + Number(following[0]?.kind !== "do") > 1;
    return isPerItem ? [{ kind: "each", steps: following, spans: [] }] : following;
  });
  return nodes;
}

/** The template that is a chore's core: a recipe in it, or else the one whose shape it has. */
export function templateOf({ when, steps, template }: Chore, lexicon: Lexicon): Template | undefined {
  const [recipe] = nodesOf(steps, "recipe");
  const named = template ?? (recipe && recipeNamed(recipe.name, lexicon)?.uses);
  if (named) return lexicon.templates.find(({ name }) => name === named);
  if (
    allNodes(steps).some(
      (node) => ["hole", "judge", "opaque", "wait"].includes(node.kind) || (node.kind === "ask" && !node.offers),
    )
  )
    return undefined;
  const sources = [...(when.kind === "event" ? [when] : []), ...nodesOf(steps, "read")].map(
    ({ source }) => lexicon.source(source)?.uses ?? "",
  );
  const verbs = [...nodesOf(steps, "do"), ...nodesOf(steps, "derive")].map(({ verb }) => lexicon.verb(verb));
  const work = verbs.flatMap((verb) => (verb?.reaches && verb.reaches.who !== "address" ? [] : (verb?.uses ?? "")));
  return lexicon.templates.find(({ shape }) => {
    if (
      !shape ||
      sources.length > 0 !== shape.from.length > 0 ||
      !sources.every((source) => shape.from.includes(source))
    )
      return false;
    const doesItsWork = shape.does.length === 0 || work.some((verb) => shape.does.includes(verb));
    return doesItsWork && work.every((verb) => shape.does.includes(verb) || shape.may.includes(verb));
  });
}

/** What a template adds to a chore of its shape. */
export function additions({ steps }: Chore, { adds }: Template, lexicon: Lexicon): Node[] {
  const [read, another] = nodesOf(steps, "read");
  const isPrivate = nodesOf(steps, "do").every(({ verb }) => lexicon.verb(verb)?.reaches?.who === "me");
  return adds && read && !another && isPrivate && adds.needs.every((name) => !isEmpty(read.params[name]))
    ? stepsFrom(adds.steps, read.params)
    : [];
}
