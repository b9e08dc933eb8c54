/** Groups clauses into rules: each is some items, and the orders that are about them. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Clause } from "../clauses/index.js";
import { EVERYTHING, remarksIn } from "../clauses/remarks.js";
import { kindIn } from "../items/evidence.js";
import { WATCHING } from "../orders/controls.js";
import { readOrder } from "../orders/index.js";
import { kindMeant, kindOfObject, kindTakenBy } from "../orders/kinds.js";
import type { Order } from "../orders/order.js";
import type { Words } from "../words.js";

export interface Rule {
  /** The clauses that say which items, or on what occasion. */
  conditions: Clause[];
  orders: Order[];
  /** The order whose object names the items. */
  naming?: Order | undefined;
  /** It is for the items that failed the rule before. */
  otherwise?: boolean;
  /** Its condition came after an order of the rule before, and limits only that one. */
  limits?: boolean;
  /** It is another case of the items that the rule before is one case of. */
  isBeside?: boolean;
  sentence: number;
}

const APPROVING = `[but] [only] [if|once|when|after, provided [that], as long as] ([it is] approved [by <person>|<name>],
  i|they|he|she|<person>|<name> [has|have|need|must|should] [to] [first] (approve~|agree~|confirm~|ok|okay~|sign~, say~ yes|ok) [it|them|off] [first], he|she|they has|have|does|do), if yes`;
const POINTERS =
  "it|them|this|that|these|those|one|each|both|all|original|same|copy|detail|info|content|result, [the] record of, inside &$, change|update &($, to|in), what|whatever [was|is|it] send~|receive~, [the] data|payload, their answer, on arrival, as they|it come|arrive|land [in], each|every time $, doing this, what changed|happened, what it|they say~|wrote";
const RESULTS =
  "the|that|this [same|full|whole] list|summary|digest|recap|number|total|figure|count|sum|average|answer|report";

/** The words of an object that say more than "it", "the mail" or "that list". */
export function beyondPronouns(tokens: Token[], kind: ItemKind | undefined): Token[] {
  const noun =
    kind &&
    `, the|that|this|each|those|these|their|his|her [new|original|whole|full|same] (${kind.said}, ${kind.noun.split(" ").at(-1)}) &($, and|to|in|as|with|for|<comma>)`;
  const pointing = `${POINTERS}, ${RESULTS} &($, to|in|and|<comma>)${noun ?? ""}`;
  const pointers = new Set(tokens.flatMap((_token, at) => matchAt(pointing, tokens, at)?.tokens ?? []));
  return tokens.filter((token) => !isGlue(token) && !pointers.has(token));
}

function hasOwnItems(order: Order, rule: Rule, kind: ItemKind | undefined, words: Words): boolean {
  const tokens = order.parts.flatMap((part) => part.tokens);
  const isBegun = rule.conditions.length > 0 || rule.naming !== undefined;
  const beyond = beyondPronouns(tokens, isBegun ? (order.verb?.takes ?? kind) : undefined);
  if (order.control && order.control !== "leave") return false;
  if (beyond.length === 0)
    return (
      says(tokens, EVERYTHING) ||
      (!isBegun && order.verb?.takes !== undefined && says(tokens, "all") && rule.orders.length === 0)
    );
  if (
    (isBegun && isAt(tokens, 0, "[<comma>] except|but|only|excluding, not ?(the ones|from|if|those)")) ||
    says(tokens.slice(0, 2), "it|them")
  )
    return false;
  const hasText = order.nodes.some((node) => node.kind === "do" && node.text !== undefined);
  if (
    (hasText || (order.recipients.length > 0 && isBegun)) &&
    !order.verb?.takes &&
    beyond.length === 1 &&
    isAt(beyond, 0, "email|mail|message") &&
    beyond[0]?.nouns.length === 1
  )
    return false;
  if (kindIn(tokens, words.lexicon) || says(tokens, EVERYTHING)) return true;
  if (kind && isAt(tokens, 0, `[$a] [new] (${kind.said}) that|which|whose|mentioning|containing`)) return true;
  if (!isBegun && order.verb && !order.verb.makes && !hasText && rule.orders.every(({ control }) => control))
    return true;
  if (
    !rule.naming &&
    isAt(
      tokens,
      0,
      "[about] which|whatever|whichever|those|any|who, where|wherever, anyone|anybody|everyone|everybody|people who|whose|that|with, the ones, for each|every ... where|whose",
    )
  )
    return true;
  const takesItems =
    order.verb?.takes !== undefined ||
    order.control === "leave" ||
    order.clause.denied === true ||
    isAt(tokens, 0, "for");
  return (
    takesItems && (rule.conditions.length === 0 || order.clause.sentence !== rule.sentence || rule.naming !== undefined)
  );
}

/** The kind of item that an order is about, as far as can be told before it is read. */
function guessKind(
  clauses: Clause[],
  index: number,
  rule: Rule,
  known: ItemKind | undefined,
  words: Words,
  isTimed: boolean,
): ItemKind | undefined {
  const clause = clauses[index] as Clause;
  const later = clauses
    .slice(index + 1, index + 5)
    .filter(({ sentence, role }) => sentence === clause.sentence && role === "condition");
  const [before, after] = [rule.conditions, later].map((each) =>
    kindMeant(
      each.flatMap(({ tokens }) => tokens),
      words,
      isTimed,
    ),
  );
  const own = kindOfObject(clause, words, isTimed);
  const given = before ?? (rule.naming ? known : undefined);
  const readsOwn = (isTimed || !before) && own && !says(clause.tokens, "it|them|its|their|link");
  const taken = kindTakenBy(clause, words);
  if (isAt(clause.tokens, 0, "welcome|greet")) return words.lexicon.kinds.find(({ isPerson }) => isPerson);
  return (readsOwn && rule.naming && !taken ? own : undefined) ?? given ?? after ?? taken ?? own ?? known;
}

/**
 * Takes the last order out of a rule, for the condition that follows it. In "tell @Bo if A, and tell @Cy if B", the order
 * before has a condition of its own, which does not hold for this one.
 */
function limitedBy({ tokens }: Clause, { orders, conditions, naming }: Rule): Partial<Rule> {
  const own = orders.splice(-1);
  const startOf = (clause: Clause | undefined): number => clause?.tokens.at(-1)?.start ?? 0;
  const last = conditions.at(-1);
  const isBeside =
    orders.length === 1 &&
    isAt(last?.tokens ?? [], 0, "[only] if") &&
    startOf(last) > startOf(orders[0]?.clause) &&
    own[0] !== naming &&
    !says(tokens, "also|too|still");
  if (!isBeside) return { limits: true, orders: own };
  const named = (naming?.parts ?? []).map(
    (part): Clause => ({ ...(last as Clause), role: "phrase", tokens: part.tokens }),
  );
  return { isBeside, orders: own, conditions: [...named, ...conditions.slice(0, -1)] };
}

/** Gives the rules, and the words that need none. `known` is the kind that the request is already about. */
export function rulesOf(
  all: Clause[],
  words: Words,
  isTimed: boolean,
  known?: ItemKind,
  remarks = remarksIn(all, words),
): { rules: Rule[]; passed: Token[] } {
  const clauses = all.filter((clause) => !remarks.includes(clause) || clause.role === "otherwise");
  const passed = [...all.flatMap(({ lead }) => lead), ...remarks.flatMap(({ tokens }) => tokens)];
  const rules: Rule[] = [];
  const start = (sentence: number, more: Partial<Rule> = {}): Rule => {
    rules.push({ conditions: [], orders: [], sentence, ...more });
    return rules.at(-1) as Rule;
  };
  let kind = known;
  for (const [index, clause] of clauses.entries()) {
    const [before, next] = [clauses[index - 1], clauses[index + 1]];
    const { role, sentence, tokens } = clause;
    const isLast = next?.sentence !== sentence;
    let rule = rules.at(-1) ?? start(sentence);
    const isAsked = rules.some(({ orders }) => orders.some(({ control }) => control === "approval"));
    if (role === "otherwise") {
      passed.push(...tokens);
      start(sentence, { otherwise: true });
    } else if (
      role !== "order" &&
      matchAt(APPROVING, tokens, 0)?.end === tokens.length &&
      (isAsked || !says(tokens, "has|have|does|do $"))
    ) {
      passed.push(...tokens);
      const who = tokens
        .filter(
          (token, at) =>
            isAt(tokens, at, "<person>|<name>") &&
            !isAt(tokens, at, "ok|okay|if|once|when|after|only|provided|yes") &&
            !isGlue(token),
        )
        .map(({ value }) => value);
      if (!isAsked)
        rule.orders.push({
          clause,
          control: "approval",
          nodes: [{ kind: "ask", who, spans: tokens }],
          parts: [],
          recipients: [],
          read: tokens,
        });
    } else if (role !== "order") {
      const opens = before?.sentence !== sentence;
      const leadsOn =
        !isLast &&
        (next?.role === "order"
          ? next.joiner !== "and" || isAt(tokens, 0, WATCHING)
          : before?.role !== "order" || role === "phrase");
      const isFronted = opens
        ? !isLast ||
          (next?.role === "order" && next.sentence === sentence + 1 && !isAt(tokens, 0, "only|but|except|not"))
        : clause.joiner !== "" && leadsOn;
      if (isFronted && rule.orders.length > 0) rule = start(sentence);
      else if (
        !isFronted &&
        !opens &&
        rule.orders.length > 1 &&
        (rule.conditions.length > 0 || rule.naming) &&
        (isAt(tokens, 0, "[only] if|unless") ||
          (rule.conditions.length > 0 && isAt(tokens, 0, "[only] when|whenever") && !kindIn(tokens, words.lexicon))) &&
        (!isAt(tokens, 0, "unless") || rule.orders.at(-2)?.clause.sentence !== sentence)
      )
        rule = start(sentence, limitedBy(clause, rule));
      // After "but skip drafts", "only those from Lee" narrows what is done, and not what is skipped.
      const isSkipping = rule.orders.length > 0 && rule.orders.every(({ control }) => control === "leave");
      ((isSkipping && opens && isAt(tokens, 0, "only") && rules.at(-2)) || rule).conditions.push(clause);
    } else {
      kind = guessKind(clauses, index, rule, kind, words, isTimed);
      const made = rule.orders.some(({ verb }) => verb?.makes);
      const derived = rules.some(
        ({ orders, conditions }) =>
          orders.some(({ parts }) => parts.some(({ derives }) => derives.length > 0)) ||
          conditions.some((each) => says(each.tokens, "how many|much, count|total")),
      );
      const place = clauses
        .slice(0, index)
        .flatMap((each) => each.tokens)
        .findLast((token) => token.kind === "channel");
      const there = place && { who: "channel" as const, name: place.value };
      const order = readOrder(clause, { ...words, kind, made, derived, there, isTimed });
      if (hasOwnItems(order, rule, kind, words)) {
        const hasDone = rule.orders.some(
          (each) =>
            each.control || !each.verb || each.nodes.some((node) => node.kind === "do" && node.text !== undefined),
        );
        if (rule.naming || (rule.orders.length > 0 && (rule.conditions.length > 0 || hasDone))) rule = start(sentence);
        rule.naming = order;
      }
      rule.orders.push(order);
    }
  }
  return { rules: rules.filter(({ conditions, orders }) => conditions.length + orders.length > 0), passed };
}
