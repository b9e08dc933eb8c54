/** Whoever is on a rota, be it one that the message sets up or one that another workflow keeps. */

import { asText } from "../../../../common/json.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Span, type Token, wordsOf } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import { asValue } from "../../../compile/scope.js";
import { type Chore, type Do, type Node, nodesOf, type Recipe, rewrite } from "../../../tree.js";
import { takeInputs } from "../../inputs.js";
import { objection, type PhraseReader, spanOver, withStandIn } from "../phrase.js";
import { STAND_IN } from "./roles.js";

const ADDRESSING =
  "ask~|ping~|dm|tell|message|notify|remind~|page|alert|nudge|tag|nag|chase|poke|bug|let|give|send|warn|inform|to|with|and";
const ONE = "(whoever [is|s], whoevers, the person|one|engineer [who is|has])";
const ROTA = "rota|rotation|roster";
const ON_DUTY = `${ONE} [currently] (on-call|oncall, on call|duty, on [the|our] [<word>] [<word>] ${ROTA}|duty, on support|triage) [this week, today, now], (the [current|next], this|next week|weeks [s]) (on-call|oncall, on call, duty) person|engineer, the [current] on-call|oncall &($, <comma>|<stop>|to|and|about|if|when|know|what|how)`;
const ON_THIS_ROTA = `${ON_DUTY}, ${ONE} up, (whoever, the person|one) ([who] has it, whose turn it is)`;
const TURNS = `rotate~|alternate~|${ROTA}|turn|round-robin, go~ round|around`;
const LIST = "(<person>|me [<comma>] [and|then|to] [then] <person>, <person> [<comma>] and|then me|i)";
const FIRST_DAYS: Record<string, string> = { week: "every Monday", month: "the 1st of every month" };
const PERIODS = {
  day: "daily|weekday|weekdays|workday, a|one|each|every day|morning|evening|night",
  week: "weekly, alternate~ week, a|one|each|every|that|this week",
  month: "monthly, a|one|each|every|that|this month",
  other: "fortnight|fortnightly|quarter|quarterly|other, <number>|two|three weeks|days|months",
};

/** Puts the person at `path` where the mention stood in. Gives nothing if an order can't take them. */
function fill(chore: Chore, path: string): Do[] {
  const holds = ({ params, text }: Do): boolean => JSON.stringify([params, text]).includes(STAND_IN);
  const orders = nodesOf(chore.steps, "do").filter(holds);
  for (const { params } of orders)
    for (const input of ["person", "people", "channel", "assignee"]) {
      const named = asText(params[input]);
      if (named.includes(STAND_IN)) params[input] = asValue(named.replace(STAND_IN, `{{${path}}}`));
    }
  return orders.some(holds) ? [] : orders;
}

/** Has the chore look at a rota that another workflow keeps. Gives the orders that go to its person. */
function lookUp(chore: Chore, rota: string | undefined, turn: "turn" | "next", span: Span): Do[] {
  const orders = fill(chore, `on_duty.${turn}`);
  const written = { id: "on_duty", action: "data.on_duty", ...(rota && { params: { rota } }) };
  const look: Node = { kind: "opaque", written, spans: [span] };
  const [first, ...others] = orders;
  // As late as can be, since the turn may move on during a wait.
  if (others.length > 0) chore.steps.unshift(look);
  else rewrite(chore.steps, (node) => (node === first ? [look, node] : [node]));
  return orders;
}

function periodIn(tokens: Token[]): string | undefined {
  return Object.entries(PERIODS).findLast(([, said]) => says(tokens, said))?.[0];
}

/** The words that set up a rota beside the order from `start` to `end`: other sentences, or the part of its own with the list. */
function rotaBeside(tokens: Token[], start: number, end: number): Token[] {
  const list = find(LIST, tokens);
  if (!list) return [];
  if (list.start >= end) return tokens.slice(end);
  const cut = ["<stop>", "<comma> &(and|when|whenever|if)", "and"]
    .map((said) => tokens.findLastIndex((_token, at) => at >= list.end && at < start && isAt(tokens, at, said)))
    .find((at) => at > 0);
  return cut ? tokens.slice(0, cut + 1) : [];
}

/** A rota that is only there to be used needs no name, day or channel. */
function settleRota(rota: Chore, recipe: Recipe, told: Token[], turn: string | undefined, duty: string): void {
  recipe.params.duty ??= duty;
  if (recipe.steps.every((step) => step.kind === "do" && step.verb === "slack.post_message" && !step.params.channel))
    recipe.steps = [{ kind: "do", verb: "slack.send_dm", params: { person: { $ref: "whose.turn" } }, spans: [] }];
  const isDated = says(told, "$weekday|<clock>|<number>|first|last");
  const day = turn && FIRST_DAYS[turn];
  if (rota.when.kind === "schedule" && !isDated && day) {
    rota.when.text = day;
    rota.notes.push(`You didn't say when the turn changes, so I chose ${day}.`);
  }
}

/** "Support goes @Ana, @Bo, a week each. When a ticket comes in, ping whoever is on": the rota, and a chore that uses it. */
export const readRotaInUse: PhraseReader = (tokens, { text }) => {
  const matches = new Scan(tokens).takeAll(
    `?(${ADDRESSING}) (${ON_THIS_ROTA}, ${ONE} on, (the|that|this day|week|days|weeks [s], today|todays [s]) person, whoever has &(that|this day|week|month)) [that|this day|week|month]`,
  );
  const match = matches.at(-1);
  const told = match && !says(match.tokens, "next") ? rotaBeside(tokens, match.start, match.end) : [];
  if (!match || told.length === 0) return undefined;
  const span = spanOver(match.tokens);
  const use = tokens.filter((token) => !told.includes(token));
  const isChoice = isAt(told, 0, `[<comma>] (out of, of|from|among|between) ${LIST}`);
  return {
    spans: [span, spanOver(told)],
    standIn: { at: span.start, words: STAND_IN },
    complete(chores, read): boolean {
      if (chores.length === 0 || chores.some(({ when }) => when.kind !== "event")) return false;
      const standIn = { at: span.start, words: isChoice ? "rotate" : "" };
      const [rota, another] = read(withStandIn(text, { spans: [spanOver(use)], standIn }));
      const [recipe] = nodesOf(rota?.steps ?? [], "recipe");
      if (!rota || another || recipe?.name !== "rotation") return false;
      const place = find("<channel>|<repository>|<team>", use)?.tokens[0]?.value.replace(/^#/, "");
      const duty = place && !says(match.tokens, "on-call|oncall|call") ? `${place} duty` : "on-call";
      settleRota(rota, recipe, told, periodIn([...match.tokens, ...told]), duty);
      const orders = chores.flatMap((chore) => lookUp(chore, asText(recipe.params.duty), "turn", span));
      chores[0]?.notes.push("Turn on the rota first. Until its first turn begins, this comes to you.");
      chores.unshift(rota);
      return orders.length > 0;
    },
  };
};

/** "Support rotates among @Ana and @Bo. On Mondays remind the one on duty to clear the queue." */
export const readOwnRota: PhraseReader = (tokens, { text, lexicon }) => {
  const rotation = lexicon.verb("rotation");
  const match = rotation && says(tokens, TURNS) && find(`?(${ADDRESSING}) (${ON_THIS_ROTA})`, tokens);
  if (!rotation || !match || says(match.tokens, "next")) return undefined;
  const sentences = splitAt(tokens, ({ kind }) => kind === "stop");
  const told = sentences.find(
    (each) => says(each, TURNS) && says(each, "<person>|me|i ... <person>, <person> and me|i"),
  );
  if (!told || told.includes(match.tokens[0] as Token)) return undefined;
  const params = takeInputs(new Scan(told), rotation.inputs, text);
  const rest = tokens.filter((token) => !told.includes(token));
  // A channel beside the person on duty is told too, which the rota does by itself.
  if (says(rest, "plus|and|also [in|to] <channel>")) return undefined;
  const runs = periodIn(rest) ?? (says(rest, "$weekday") ? "week" : undefined);
  const kept = runs ? [] : (find("weekdays", told) ?? find("daily|weekly|monthly", told))?.tokens;
  const isOften = says(rest, "$weekday and|to|through|<comma> $weekday");
  const turn = periodIn(told);
  const differs = runs && turn && (turn !== runs || runs === "other" || isOften);
  const isLonger = differs && (turn === "month" || (turn === "week" && runs !== "month")) && runs !== "other";
  if (isLonger) params.lasts = turn;
  const isOutOfStep = differs && !isLonger;
  const span = spanOver(match.tokens);
  const spans = [span, ...told.filter((token) => !kept?.includes(token))];
  const stop = tokens[tokens.indexOf(told.at(-1) as Token) + 1];
  return {
    spans: stop && !kept?.length ? [...spans, stop] : spans,
    standIn: { at: span.start, words: STAND_IN },
    complete([chore, another]): boolean {
      if (!chore || another || chore.when.kind !== "schedule") return false;
      const orders = fill(chore, "whose.turn");
      for (const order of orders) if (order.text === "") delete order.text;
      chore.steps = [{ kind: "recipe", name: rotation.name, params, steps: chore.steps, spans }];
      delete chore.template;
      if (!params.lasts) chore.notes.push("The turn moves on each time this runs.");
      const question =
        "The turn would move on each time this runs. Start the rota in a message of its own, then ask for this again with “whoever is on duty”.";
      if (isOutOfStep || says(told, "<channel>")) chore.steps.push(objection(told, question, {}));
      return orders.length > 0;
    },
  };
};

/** "Ping whoever is on call", of a rota that another workflow keeps. */
export const readOnDuty: PhraseReader = (tokens, { text }) => {
  const match = find(
    `?(${ADDRESSING}) (${ON_DUTY}, ${ONE} on $, whoever|whoevers [is] turn it is) [next week]`,
    tokens,
  );
  if (
    !match ||
    (says(tokens, "<person> <person>, <person>|<name>|me [<comma>] <comma>|and|then <person>|<name>|me|i") &&
      says(tokens, `${TURNS}|order`))
  )
    return undefined;
  const named = find(`?(on [the|our]) !the|our <word> [<word>] &(${ROTA}|duty), support|triage`, match.tokens)?.tokens;
  const duty = named?.filter((token) => !says([token], "the|our"));
  const rota = says(match.tokens, "on-call|oncall|call") ? "on-call" : duty && wordsOf(text, duty);
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: STAND_IN },
    complete(chores): boolean {
      const filled = chores.flatMap((chore) => lookUp(chore, rota, says(match.tokens, "next") ? "next" : "turn", span));
      const question =
        "I can message, ask, remind or assign a new ticket to whoever is on duty, but not that. Who should it be instead?";
      if (filled.length === 0) chores[0]?.steps.unshift(objection([span], question, {}));
      for (const hole of chores.flatMap(({ steps }) => nodesOf(steps, "hole")))
        hole.question = hole.question.replace(STAND_IN, () => wordsOf(text, match.tokens));
      return chores.length > 0;
    },
  };
};
