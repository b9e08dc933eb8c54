/** How much of a reading would have to be asked about or quoted back. It is how readings are compared. */

import { isEmpty, type JsonObject } from "../../common/json.js";
import { isAt } from "../../language/patterns.js";
import { isWithin, type Token } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import type { InputWording } from "../../workflow/catalog/wording.js";
import { heldBy, spansOf } from "../check/unread.js";
import type { Lexicon } from "../lexicon.js";
import { allNodes, type Chore, type Node, nodesOf } from "../tree.js";
import { isSkipped } from "./inputs.js";

/** A longer message is not read again in other words, or without some of its own. */
export const MAX_REREAD_TOKENS = 120;

function missingIn(params: JsonObject, inputs: Record<string, InputWording> = {}): number {
  return Object.entries(inputs).filter(
    ([name, input]) =>
      input.ask &&
      input.type &&
      !(input.optional || input.lasting || input.fromKind || input.title || input.takesClock) &&
      isEmpty(params[name]) &&
      params[input.unless ?? ""] === undefined &&
      !isSkipped(input, params),
  ).length;
}

function flawsOf(node: Node, hasItems: boolean, lexicon: Lexicon): number {
  if (node.kind === "read") return missingIn(node.params, lexicon.source(node.source)?.inputs);
  if (node.kind !== "do") return Number(node.kind === "hole" || (node.kind === "derive" && node.verb === "ai.extract"));
  const { reaches, takes, carries, inputs } = lexicon.verb(node.verb) ?? {};
  const lacksRecipient = reaches && "input" in reaches && !node.params[reaches.input];
  // With no words of its own, it was only filled in.
  if (node.spans.length === 0 && reaches) return 0.5;
  const lacksItems = !hasItems && (takes || ((carries || reaches) && node.text === undefined));
  return Number(Boolean(lacksRecipient)) + Number(Boolean(lacksItems)) + missingIn(node.params, inputs);
}

/** Verbs in a described category that look more like an order that was missed. */
function ordersInCategories(chores: Chore[], tokens: Token[], { verbWords }: Lexicon): Token[] {
  const names = chores
    .flatMap(({ steps }) => nodesOf(steps, "judge").flatMap(({ categories }) => categories))
    .flatMap(({ name, description }) => (description ? name.split(" ") : []));
  return tokens.filter(
    ({ verbs, value }, at) =>
      names.includes(value) &&
      verbs.some((word) => verbWords.has(word)) &&
      !isAt(tokens, at - 1, "$a|$someone|to|i|we|you|who|that|which|not|can|will|about|of|for|with|or") &&
      (isAt(tokens, at + 1, "it|them|<quote>|<name>|and, in|to|into|under [$a] <name>|<quote>|label|folder") ||
        isAt(tokens, at, "label|tag|star|archive|forward|reply|save|keep")),
  );
}

/** It acts on every mail that arrives, which words that were passed over may have been meant to prevent. */
export function actsOnAll(chores: Chore[], lexicon: Lexicon): boolean {
  return chores.some(
    ({ when, steps }) =>
      when.kind === "event" &&
      lexicon.source(when.source)?.gives.described &&
      (steps[0]?.kind === "do" ||
        !steps.some((node) => node.kind === "judge" || (node.kind === "where" && !("not" in node.test)))),
  );
}

export function flawsIn(chores: Chore[], tokens: Token[], lexicon: Lexicon): { count: number; doubted: Token[] } {
  const held = new Set(chores.flatMap(spansOf).map(({ start }) => start));
  const unread = tokens.filter((token) => !isGlue(token) && !held.has(token.start));
  const holes = chores.flatMap(({ steps }) => nodesOf(steps, "hole").flatMap(({ spans }) => spans));
  const hidden = ordersInCategories(chores, tokens, lexicon);
  const counts = chores.map(({ when, steps }) => {
    const hasItems = when.kind === "event" || nodesOf(steps, "read").length + nodesOf(steps, "recipe").length > 0;
    const own = when.kind === "event" ? missingIn(when.params, lexicon.source(when.source)?.inputs) : 0;
    const isIdle = steps.length > 0 && steps.every(({ kind }) => kind === "read");
    return allNodes(steps).reduce((sum, node) => sum + flawsOf(node, hasItems, lexicon), own + Number(isIdle));
  });
  return {
    count: counts.reduce((sum, count) => sum + count, Number(unread.length > 0 || chores.length === 0) + hidden.length),
    doubted: tokens.filter(
      (token) => hidden.includes(token) || unread.includes(token) || (!isGlue(token) && isWithin(token, holes)),
    ),
  };
}

/** For a whole message, in which a set phrase may hold its words as one span. */
export function flawsInWhole(chores: Chore[], tokens: Token[], lexicon: Lexicon): ReturnType<typeof flawsIn> {
  const held = tokens.filter(heldBy(chores.flatMap(spansOf)));
  return flawsIn(
    chores.map((chore) => ({ ...chore, spans: held })),
    tokens,
    lexicon,
  );
}
