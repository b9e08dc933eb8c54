/** Finds the nodes that can't work on the items that they would get. */

import { quote } from "../../common/words.js";
import { withNames, wordsOf } from "../../language/tokens.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { LEAVE_OUT, wholeRequestHole } from "../grammar/holes.js";
import { reaching } from "../grammar/orders/delivery.js";
import type { Lexicon } from "../lexicon.js";
import { recipeNamed } from "../recipes/index.js";
import { type Chore, fieldTestsIn, type Hole, type Node, nodesOf, partsOf, type Wait, type Where } from "../tree.js";
import { withOrigins } from "./sources.js";

/** A recipe may need its items from one event, as notes need the meeting to be over. */
export function followRecipes({ when, steps }: Chore, lexicon: Lexicon): void {
  for (const { name } of nodesOf(steps, "recipe")) {
    const needed = lexicon.source(recipeNamed(name, lexicon)?.recipe?.from ?? "");
    const own = when.kind === "event" ? lexicon.source(when.source) : undefined;
    if (
      when.kind !== "event" ||
      !needed ||
      own?.gives.noun !== needed.gives.noun ||
      (own.uses === needed.uses && Object.keys(when.params).length > 0)
    )
      continue;
    when.source = needed.name;
    for (const input of Object.keys(own.inputs ?? {})) if (!needed.inputs?.[input]) delete when.params[input];
  }
}

/** "A standup digest" of what? The template that does this work knows where it can come from. */
function choiceOfSources(node: Node, lexicon: Lexicon, text: string): Partial<Hole> {
  const uses = node.kind === "derive" ? lexicon.verb(node.verb)?.uses : undefined;
  const [template, another] = lexicon.templates.filter(({ shape }) => uses && shape?.does.includes(uses));
  const services = (template?.shape?.from ?? []).flatMap((name) => lexicon.source(name)?.of?.integration.title ?? []);
  if (another || services.length < 2) return {};
  const said = wordsOf(
    text,
    node.spans.toSorted((a, b) => a.start - b.start),
  );
  const fixes = [...services.map((name) => [name, name]), ["Both", services.join(" and ")]];
  return {
    question: `Where should the ${said} come from?`,
    fixes: Object.fromEntries(fixes.map(([label, from]) => [label, `${said} from ${from}`])),
  };
}

/** Only mail can be forwarded. Anything else that goes to an address is sent in a new mail. */
export function followItems(chore: Chore, lexicon: Lexicon): void {
  const inRecipe = new Set(nodesOf(chore.steps, "recipe").flatMap(({ steps }) => nodesOf(steps, "do")));
  for (const { node, origin } of withOrigins(chore, lexicon)) {
    const { takes, reaches } = (node.kind === "do" && !node.written && lexicon.verb(node.verb)) || {};
    if (
      node.kind === "do" &&
      (origin || inRecipe.has(node)) &&
      takes &&
      reaches &&
      !("only" in reaches) &&
      takes.noun !== origin?.source.gives.noun
    )
      node.verb = reaching(reaches.who, lexicon)?.name ?? node.verb;
  }
}

/** Nobody has starred a mail that has just arrived, so "unless I starred it" would spare none from what follows a wait. */
function isTooEarly({ test, steps }: Where, { fields }: ItemKind): boolean {
  const denied = partsOf(test).flatMap((part) => ("not" in part ? fieldTestsIn(part) : []));
  return (
    steps[0]?.kind === "wait" &&
    denied.some(({ field }) => fields[field]?.type === "flag" && fields[field].paths?.length === 0)
  );
}

export function earlyTests(chore: Chore, lexicon: Lexicon): Hole[] {
  return withOrigins(chore, lexicon).flatMap(({ node, origin }): Hole[] => {
    if (node.kind !== "where" || origin?.source.role !== "event" || !isTooEarly(node, origin.source.gives)) return [];
    const { length, spans } = node.steps[0] as Wait;
    const question = `Should I go by how each one stands once it is ${length} old?`;
    const fixes = { Yes: `once they are ${length} old` };
    return spans.length > 0 ? [{ kind: "hole", role: "condition", question, fixes, spans }] : [];
  });
}

export function misfits(chore: Chore, lexicon: Lexicon, text: string): Hole[] {
  const hole = (role: Hole["role"], { spans }: Node, why: string): Hole => {
    if (wordsOf(text, spans).trim() === "")
      return wholeRequestHole("I can't tell how the last part fits in. How should the whole chore go?", text);
    const said = spans.toSorted((a, b) => a.start - b.start);
    const question = `${why.replace("{words}", quote(withNames(wordsOf(text, said)), 80))} What should stand there?`;
    return { kind: "hole", role, question, fixes: { [LEAVE_OUT]: "" }, spans: said };
  };
  const inRecipe = new Set<Node>(nodesOf(chore.steps, "recipe").flatMap(({ steps }) => steps));
  return withOrigins(chore, lexicon).flatMap(({ node, origin }): Hole[] => {
    const kind = origin?.source.gives;
    if (node.written) return [];
    const verb =
      node.kind === "do" || node.kind === "derive"
        ? lexicon.verb(node.verb)
        : node.kind === "recipe"
          ? lexicon.verb(node.name)
          : undefined;
    if (verb?.takes && verb.takes.noun !== kind?.noun) {
      const why = kind
        ? `{words} works on ${verb.takes.plural}, and this chore is about ${kind.plural}.`
        : `{words} needs to know which ${verb.takes.plural}, as in “${verb.example ?? verb.title}”.`;
      return [hole("action", node, why)];
    }
    if (verb?.recipe?.from && chore.when.kind !== "event")
      return [hole("action", node, "{words} goes with each meeting, and not with a schedule.")];
    const needsItems =
      (node.kind === "derive" && node.verb !== "ai.prompt") ||
      node.kind === "where" ||
      node.kind === "judge" ||
      (verb?.cells && node.kind === "do" && !node.params[verb.cells]);
    if (needsItems && !kind && !inRecipe.has(node))
      return [
        { ...hole("source", node, "I can't tell what {words} is about."), ...choiceOfSources(node, lexicon, text) },
      ];
    if (node.kind === "derive" && (verb?.rank ?? 3) < 3 && (origin?.source.role === "event" || origin?.source.single))
      return [hole("action", node, `{words} needs a list, and this chore gets one ${kind?.noun} at a time.`)];
    const tests =
      node.kind === "where" ? [node.test] : node.kind === "judge" ? node.categories.map(({ test }) => test) : [];
    const needsSearch = tests
      .flatMap(fieldTestsIn)
      .find(({ field, open }) => !open && kind?.fields[field]?.paths?.length === 0);
    return needsSearch
      ? [
          hole(
            "condition",
            node,
            `I can't combine {words} like that. I can go by a mail's ${needsSearch.field} only when all of the chore is about such mail.`,
          ),
        ]
      : [];
  });
}
