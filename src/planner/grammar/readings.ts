/**
 * Many words are an order in one sentence and a plain noun in the next. Where the likeliest reading leaves flaws, the
 * others are tried, and one is kept only if it accounts for every word.
 */

import { isAt, says } from "../../language/patterns.js";
import type { Token } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import { allNodes, type Chore, type Node } from "../tree.js";
import { assemble } from "./assembly/assemble.js";
import { choresOf } from "./assembly/chores.js";
import { Assembly } from "./assembly/lots.js";
import { rulesOf } from "./assembly/rules.js";
import { askAboutStrayChannel } from "./assembly/stray-channels.js";
import { type Clause, clausesOf, type Steer } from "./clauses/index.js";
import { isAside, mayNarrow, remarksIn } from "./clauses/remarks.js";
import { isParticiple } from "./clauses/voice.js";
import { actsOnAll, flawsIn } from "./flaws.js";
import { wholeRecipe } from "./whole-recipe.js";
import type { Words } from "./words.js";

export interface Reading {
  chores: Chore[];
  clauses: Clause[];
  /** The words of clauses that were passed over as background. */
  remarks: Token[];
  /** How much would have to be asked or quoted back. */
  flaws: number;
  /** The words that those flaws are about. */
  doubted: Token[];
  /** Every word has its place, and every step its words. */
  isPlain: boolean;
}

const MAX_TOKENS = 70;
const MAX_STEERS = 5;

export function readingOf(tokens: Token[], words: Words, isTimed: boolean, steer: Steer = {}): Reading {
  const { lexicon, text } = words;
  const whole = wholeRecipe(tokens, words);
  if (whole) return { chores: [whole], clauses: [], remarks: [], flaws: 0, doubted: [], isPlain: true };
  const clauses = clausesOf(tokens, lexicon, isTimed, steer);
  const aside = clauses.filter((clause) => steer.aside && clause.tokens.includes(steer.aside));
  const remarks = [...remarksIn(clauses, words), ...aside].filter((clause) => !steer.keepsAll || !mayNarrow(clause));
  const { rules, passed } = rulesOf(clauses, words, isTimed, undefined, remarks);
  const assembly = new Assembly(words, isTimed);
  assembly.spans.push(...passed);
  for (const rule of rules) assemble(assembly, rule);
  if (assembly.lots.some(({ source }) => source && !source.inputs?.channel))
    for (const lot of assembly.lots.flatMap((each) => [each, ...each.with])) askAboutStrayChannel(lot, words);
  const chores = choresOf(assembly, text);

  if (
    !steer.keepsAll &&
    remarks.some(mayNarrow) &&
    (actsOnAll(chores, lexicon) || (!isTimed && chores.every(({ when }) => when.kind === "schedule")))
  )
    return readingOf(tokens, words, isTimed, { ...steer, keepsAll: true });
  const { count, doubted } = flawsIn(chores, tokens, lexicon);
  const isUntimed = !isTimed && chores.some(({ when }) => when.kind === "schedule" && !when.polls);
  const isFilledIn = (node: Node): boolean => node.kind === "hole" || (node.kind === "do" && node.spans.length === 0);
  const isPlain =
    doubted.length === 0 &&
    chores.length > 0 &&
    chores.every(({ when, steps }) => when.kind === "event" && !allNodes(steps).some(isFilledIn));
  const passedOver = remarks.flatMap((clause) => clause.tokens);
  return { chores, clauses, remarks: passedOver, flaws: count + Number(isUntimed), doubted, isPlain };
}

function steersFrom({ clauses, doubted }: Reading, tokens: Token[], { lexicon }: Words): Steer[] {
  const orders = clauses.filter(({ role }) => role === "order");
  const dictated = orders.flatMap(({ tokens: own, text }) => (text ? own.slice(text.at) : []));
  const mayOrder = tokens.filter(
    (token, at) =>
      token.verbs.some((word) => lexicon.verbWords.has(word)) &&
      !dictated.includes(token) &&
      at > 0 &&
      !says(tokens.slice(Math.max(at - 3, 0), at), "i|we have|had") &&
      // Beside a plain order, "sent to" describes the items.
      !(isParticiple(token) && orders.some(({ tokens: own }) => own[0] && own[0].start > token.start)) &&
      !(isAt(tokens, at - 1, "is|are|been") && !isAt(tokens, at - 2, "it|they")) &&
      !orders.some(({ tokens: own }) => own[0]?.start === token.start) &&
      !(token.nouns.length > 1 && !isAt(tokens, at + 1, "$a|it|them|me|<person>|<channel>|<quote>")) &&
      !isAt(tokens, at - 1, "$a|$someone|i|who|which|of|with|from|new|google|<name>") &&
      !isAt(tokens, at - 2, "when|whenever|if <address>|<domain>|<person>") &&
      !isAt(tokens, at + 1, "is|are") &&
      !isAt(tokens, at, "get|have|see|know|be, mail|email|message with|from|about|that"),
  );
  // An order that names whom it is for, or what to say, is one.
  const mayBeNoOrder = orders.filter(
    ({ tokens: own }, at) =>
      at === 0 && orders.length > 1 && !isAt(own, 1, "it|them|me") && !says(own, "<quote>|<address>|<person>"),
  );
  return [
    ...clauses
      .filter((clause) => isAside(clause, clauses) && clause.tokens.some((token) => doubted.includes(token)))
      .map(({ tokens: own }) => ({ aside: own[0] })),
    ...mayOrder
      .toSorted((a, b) => Number(doubted.includes(b)) - Number(doubted.includes(a)))
      .map((order) => ({ orders: [order] })),
    ...mayBeNoOrder.map(({ tokens: own }) => ({ noOrder: own[0] })),
    { isFree: true },
  ];
}

/** A word that was taken for an order must not vanish into a description, a message or a remark. */
function hides({ chores, remarks }: Reading, first: Reading, { noOrder, aside }: Steer): boolean {
  const nodes = chores.flatMap(({ steps }) => allNodes(steps));
  const loose = nodes.flatMap((node) =>
    node.kind === "judge" ? node.categories.map(({ name }) => name) : node.kind === "do" ? (node.text ?? []) : [],
  );
  const dropsMore = remarks.some(
    (token) => !isGlue(token) && !first.remarks.some(({ start }) => start === token.start),
  );
  return (!aside && dropsMore) || (noOrder !== undefined && loose.join(" ").toLowerCase().includes(noOrder.word));
}

/** Mail takes any words as a category, so it fits whatever is left of a misread request about something else. */
function turnsToMail(reading: Reading, first: Reading, { lexicon }: Words): boolean {
  const kinds = ({ chores }: Reading): (boolean | undefined)[] =>
    chores.flatMap(({ when }) => (when.kind === "event" ? [lexicon.source(when.source)?.gives.described] : []));
  return (
    kinds(first).length > 0 &&
    !kinds(first).includes(true) &&
    kinds(reading).length > 0 &&
    kinds(reading).every(Boolean)
  );
}

export function bestReading(tokens: Token[], words: Words, isTimed: boolean): Reading {
  const first = readingOf(tokens, words, isTimed);
  // A value that is merely missing is asked for, and is no reason to read the words another way.
  if (first.isPlain) return first;
  let [best, steered] = [first, {} as Steer];
  for (let round = 0; round < 2 && best.flaws > 0 && tokens.length <= MAX_TOKENS; round += 1) {
    const [from, base] = [best, steered];
    for (const more of steersFrom(from, tokens, words).slice(0, MAX_STEERS)) {
      const steer = { ...base, ...more, orders: [...(base.orders ?? []), ...(more.orders ?? [])] };
      const reading = readingOf(tokens, words, isTimed, steer);
      // "Mail labelled Bug" must not become all mail, and a label for it.
      const widens = steer.orders.some(isParticiple) && actsOnAll(reading.chores, words.lexicon);
      if (reading.flaws < best.flaws && !widens && !hides(reading, first, steer) && !turnsToMail(reading, first, words))
        [best, steered] = [reading, steer];
      if (best.flaws === 0) return best;
    }
    if (best === from) break;
  }
  return first;
}
