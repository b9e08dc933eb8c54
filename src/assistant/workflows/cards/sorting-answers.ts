import { humanize, listOf, quote, uncapitalize } from "../../../common/words.js";
import { signalFor } from "../../../engine/items/sorting.js";
import { withNames } from "../../../planner/index.js";
import { optionsOf } from "../../../workflow/analysis/options.js";
import { type NodeOf, outlineOf } from "../../../workflow/analysis/outline.js";
import { categoriesOf, handlersFor, handlersOf, meansUnsure, unsureGate } from "../../../workflow/analysis/routing.js";
import { type Definition, learns } from "../../../workflow/format/definition.js";
import type { Category } from "../../../workflow/format/steps.js";
import { describeComparison } from "../../../workflow/preview/comparisons.js";
import type { Context } from "../../context.js";
import type { Block } from "../../messages/card.js";

interface Facts {
  context: Context;
  definition: Definition;
}

function sortersOf(definition: Definition): NodeOf<"classify">[] {
  return outlineOf(definition).all.filter((node) => node.kind === "classify");
}

function explain({ name, when, description }: Category, { definition, context }: Facts): string {
  const signal = signalFor(name);
  const isJudged = !when || description !== undefined;
  const meaning = description ? ` (${uncapitalize(description).replace(/\.$/, "")})` : "";
  const ways = [
    ...(when ? [`when ${describeComparison(when, { definition, catalog: context.catalog })}`] : []),
    ...(signal ? [`when ${uncapitalize(signal).replace(/\.$/, "")}`] : []),
    ...(isJudged && context.model ? ["when the model is confident of it"] : []),
  ];
  const called = quote(humanize(name)) + meaning;
  if (ways.length === 0) return `With no model I can't tell what is ${called}, so I treat such items as unsure.`;
  return withNames(`Something counts as ${called} ${listOf(ways, "or")}.`);
}

/** How items get into the category that the words name, or else into each. */
export function aboutCategories(source: Facts, words: string): Block[] | undefined {
  const all = sortersOf(source.definition)
    .flatMap(categoriesOf)
    .filter(({ name }) => !meansUnsure(name));
  if (all.length === 0) return undefined;
  const named = all.filter(({ name }) =>
    humanize(name)
      .toLowerCase()
      .split(" ")
      .some((word) => word.length > 3 && words.includes(word.replace(/s$/, ""))),
  );
  return [{ lines: (named.length > 0 ? named : all).map((category) => explain(category, source)) }];
}

/** What becomes of items that no rule takes. */
export function aboutTheRest(definition: Definition): Block[] | undefined {
  const lines = sortersOf(definition).flatMap((sorter) => {
    const handlers = handlersOf(sorter.id, definition);
    if (handlers.length === 0) return [];
    const gate = unsureGate(handlers);
    const left = categoriesOf(sorter).filter(
      ({ name }) => !meansUnsure(name) && handlersFor(name, handlers).length === 0,
    );
    const alone =
      left.length > 0
        ? [
            `I leave alone what is sorted as ${listOf(
              left.map(({ name }) => humanize(name)),
              "or",
            )}.`,
          ]
        : [];
    if (!gate || gate.ask === false) return ["Whatever fits no rule, or I'm unsure of, is left alone.", ...alone];
    const whom = gate.approvers?.length ? withNames(listOf(gate.approvers, "or")) : "you";
    const options = listOf(
      optionsOf(gate).map(({ label }) => label),
      "or",
    );
    const learning = learns(definition) ? " I learn from your answers, so I ask less over time." : "";
    return [
      `When something fits no rule, or I'm unsure, I ask ${whom} to choose ${options}. Until then it stays as it is.${learning}`,
      ...alone,
    ];
  });
  return lines.length > 0 ? [{ lines }] : undefined;
}
