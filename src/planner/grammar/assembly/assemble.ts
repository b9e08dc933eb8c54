/** Finds the items that a rule is about, and adds it to the lots. */

import { capitalize } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { inert, type Node, nodesOf, onlyNew } from "../../tree.js";
import { choreHole, conditionHoles, triggerHole } from "../holes.js";
import { kindIn } from "../items/evidence.js";
import { readSubject } from "../items/index.js";
import type { Subject } from "../items/subject.js";
import { WATCHING } from "../orders/controls.js";
import type { Order } from "../orders/order.js";
import { nodesOfLot } from "./chores.js";
import { expecting } from "./expecting.js";
import { type ItemWords, itemWordsOf, joined, namesItems, openingLength } from "./item-words.js";
import { Assembly, emptyLot, type Lot } from "./lots.js";
import { addFailure, addOrders, addSorting, addSubject } from "./placing.js";
import type { Rule } from "./rules.js";
import { stepsOf } from "./steps.js";
import { askAboutStrayChannel } from "./stray-channels.js";
import { takeTestOfTotal, withTestOfTotal, withWholeRead } from "./totals.js";

/** What follows is the thing to be reminded of. */
const OWED =
  "^ i|we [always|often|usually|keep|really] (forget~|need|have|(am|are supposed)) to &<word>, ^ i|we must|should &<word>";

export function assemble(assembly: Assembly, rule: Rule): void {
  const triage = rule.orders.find(({ verb }) => verb?.recipe?.sorts);
  if (!triage) {
    addRule(assembly, rule);
    addSorting(assembly, rule);
    return;
  }
  addTriage(assembly, rule, triage);
  const orders = rule.orders.filter((order) => order !== triage);
  if (orders.length > 0)
    assemble(assembly, { ...rule, orders, naming: rule.naming === triage ? undefined : rule.naming });
}

/** "Sort my inbox" opens a lot of mail, which the rules after it go on with. */
function addTriage(assembly: Assembly, rule: Rule, { parts, read, recipients: [reportTo] }: Order): void {
  const { words } = assembly;
  const tokens = parts.flatMap((part) => part.tokens);
  const subject = readSubject(tokens, words, { role: "read", kind: assembly.mail, telling: true });
  const source = words.lexicon.sources.find(
    ({ gives, role }) => gives === assembly.mail && role === (assembly.isTimed ? "read" : "event"),
  );
  if (!subject || !source) return;
  const lot: Lot = {
    ...emptyLot(source),
    sorts: true,
    spans: [...read, ...subject.read],
    holes: conditionHoles(subject, tokens, words),
    base: subject.test,
  };
  if (reportTo?.who === "channel") lot.report = { channel: reportTo.name };
  assembly.lots.push(lot);
  assembly.last = {
    lot,
    branch: { spans: [], steps: [], within: [] },
    siblings: lot.branches,
    rule: { ...rule, conditions: [] },
  };
}

/** "When mail arrives, if it is from Lee…": the first clause gives the items, and the second is one of their rules. */
function addAsNested(assembly: Assembly, rule: Rule): boolean {
  const { naming, conditions, orders } = rule;
  const leading = conditions.slice(0, openingLength(conditions));
  const [opening, second] = [conditions[0], conditions[leading.length]];
  const isNested =
    opening &&
    second &&
    conditions.every(({ tokens }) => (tokens[0]?.start ?? 0) < (orders[0]?.clause.tokens[0]?.start ?? 0)) &&
    isAt(second.tokens, 0, "if|for|unless") &&
    !isAt(opening.tokens, 0, "if|unless") &&
    kindIn(opening.tokens, assembly.words.lexicon);
  if (!isNested) return false;
  addRule(assembly, { ...rule, conditions: leading, orders: [], naming: undefined });
  if (assembly.last) assembly.last.rule = { ...rule, conditions: leading };
  addRule(assembly, { ...rule, conditions: conditions.slice(leading.length), limits: !naming });
  return true;
}

/** "Before each meeting, pull the open PRs and list them": the orders are about what is read then. */
function addAsOccasion(assembly: Assembly, rule: Rule): boolean {
  const { conditions } = rule;
  const fetched = conditions.findIndex((clause, at) => at > 0 && isAt(clause.tokens, 0, WATCHING));
  const [occasion, material] = [conditions[0], conditions[fetched]].map(
    (clause) => clause && kindIn(clause.tokens, assembly.words.lexicon),
  );
  if (!occasion || !material || occasion.noun === material.noun || assembly.isTimed) return false;
  addRule(assembly, { ...rule, conditions: conditions.slice(0, fetched), orders: [], naming: undefined });
  assembly.last?.branch.steps.push(
    ...readsWithin(assembly, { ...rule, conditions: conditions.slice(fetched) }, occasion),
  );
  return true;
}

/** Words that no source reads are a reminder's text, what a schedule left behind, or something to ask about. */
function addWithoutItems(assembly: Assembly, rule: Rule, tokens: Token[], condition: Token[]): void {
  const { words } = assembly;
  const { naming, conditions, orders } = rule;
  const isOrder =
    conditions.length === 0 || !says(condition.slice(0, 3), "when|whenever|if|once|time|soon|after|upon|should|moment");
  const reminder = orders.find(
    ({ clause, nodes }) =>
      isAt(clause.tokens, 0, "remind|nudge|ping|nag") &&
      nodes.every((node) => node.kind === "do" && node.text === undefined),
  );
  if (reminder && isOrder && !naming) {
    // In "rent is due, so remind me of that", the statement is the message.
    for (const node of nodesOf(reminder.nodes, "do"))
      Object.assign(node, {
        text: inert(capitalize(wordsOf(words.text, tokens.slice(find(OWED, tokens)?.end)))),
        spans: [...node.spans, ...tokens],
      });
    addOrders(assembly, rule, stepsOf(assembly, rule, undefined, undefined));
  } else if (assembly.isTimed && tokens.length === 1 && isAt(tokens, 0, "if|when")) {
    assembly.spans.push(...tokens);
    addOrders(assembly, rule, stepsOf(assembly, rule, undefined, undefined));
  } else if (orders.length > 0 || assembly.lots.length === 0)
    addFailure(assembly, rule, isOrder ? choreHole(tokens, words, false) : triggerHole(condition, words));
}

/** "Whenever someone joins it", of a channel that the order names. */
function borrowChannel({ source, params }: Subject, { orders }: Rule, tokens: Token[]): void {
  const there = orders.flatMap(({ recipients }) => recipients).find(({ who }) => who === "channel");
  if (there && source.inputs?.channel && (says(tokens, "it|there $") || source.gives.isPerson))
    params.channel ??= there.name;
}

function addRule(assembly: Assembly, rule: Rule): void {
  if (addAsNested(assembly, rule) || addAsOccasion(assembly, rule)) return;
  const said = itemWordsOf(assembly, rule);
  if (namesItems(assembly, rule, said)) addItems(assembly, rule, said);
  else addOrders(assembly, rule, stepsOf(assembly, rule, undefined, assembly.last?.lot.source?.gives));
}

function addItems(assembly: Assembly, rule: Rule, { condition, parts, exceptions, isApart, waits }: ItemWords): void {
  const { words } = assembly;
  const subjects = parts.map((part) => {
    const tokens = joined([part.tokens, ...exceptions]);
    const expected = expecting(assembly, isApart ? { ...rule, orders: [] } : rule, tokens, part);
    return { part, tokens, subject: readSubject(tokens, words, expected) };
  });
  const isShared = subjects.every(
    ({ subject }) => subject?.source.window && !subject.source.gives.shown && !subject.test,
  );
  for (const [index, { part, tokens, subject }] of subjects.entries()) {
    if (!subject) addWithoutItems(assembly, rule, tokens, condition);
    else if (isShared && index > 0) {
      assembly.last?.lot.with.push({
        ...emptyLot(subject.source, subject.params),
        spans: [...subject.read, ...part.derives.flatMap(({ spans }) => spans)],
      });
      assembly.last?.lot.holes.push(...conditionHoles(subject, tokens, words));
    } else {
      borrowChannel(subject, rule, tokens);
      const ofTotal = takeTestOfTotal(subject, part, tokens);
      const own = isApart
        ? readsWithin(assembly, { ...rule, conditions: [] }, subject.source.gives)
        : stepsOf(assembly, rule, rule.naming ? part : undefined, subject.source.gives);
      const steps = [
        ...(subject.once ? [onlyNew()] : []),
        ...waits,
        ...(rule.naming ? [] : part.derives),
        ...withWholeRead(own, subject, words),
      ];
      const tested = ofTotal ? withTestOfTotal(steps, ofTotal, assembly) : steps;
      addSubject(assembly, rule, subject, tokens, tested, subjects.length > 1);
    }
  }
}

/** "When a row is added, send me my agenda": the order reads items of its own. */
function readsWithin(assembly: Assembly, rule: Rule, kind: ItemKind): Node[] {
  const inner = new Assembly(assembly.words, true);
  assemble(inner, rule);
  assembly.spans.push(...inner.spans);
  for (const lot of inner.lots) askAboutStrayChannel(lot, assembly.words);
  return inner.lots.length > 0
    ? inner.lots.flatMap((lot) => nodesOfLot(inner, lot))
    : stepsOf(assembly, rule, undefined, kind);
}
