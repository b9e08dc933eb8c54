/**
 * People who are known only when the chore runs: whoever is on a rota, or holds a role in a tracker. A mention stands in
 * for them, so every order that takes a person takes them too.
 */

import { asText } from "../../../../common/json.js";
import { find, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { isWithin, type Token, wordsOf } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import { asValue, fieldCalled } from "../../../compile/scope.js";
import type { Lexicon } from "../../../lexicon.js";
import { type Chore, type Do, type Node, nodesOf, not, rewrite, type Test } from "../../../tree.js";
import { takeInputs } from "../../inputs.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { ANSWERS } from "./asking/answers.js";
import { loopOver } from "./asking/steps.js";

const STAND_IN = "@Xq";
const ADDRESSING =
  "ask~|ping~|dm|tell|message|notify|remind~|page|alert|nudge|tag|nag|chase|poke|bug|let|give|send|warn|inform|to|with|and";
const ONE = "(whoever [is|s], whoevers, the person|one|engineer [who is|has])";
const ROTA = "rota|rotation|roster";
const ON_DUTY = `${ONE} [currently] (on-call|oncall, on call|duty, on [the|our] [<word>] [<word>] ${ROTA}|duty, on support|triage) [this week, today, now], (the [current|next], this|next week|weeks [s]) (on-call|oncall, on call, duty) person|engineer, the [current] on-call|oncall &($, <comma>|<stop>|to|and|about|if|when|know|what|how)`;
const ON_THIS_ROTA = `${ON_DUTY}, ${ONE} up, (whoever, the person|one) ([who] has it, whose turn it is)`;
const TURNS = `rotate~|alternate~|${ROTA}|turn|round-robin, go~ round|around`;
const PERIODS = {
  day: "daily|weekday|weekdays|workday, a|one|each|every day|morning|evening|night",
  week: "weekly, a|one|each|every week",
  month: "monthly, a|one|each|every month",
  other: "fortnight|fortnightly|quarter|quarterly|other, <number>|two|three weeks|days|months",
};

/** Puts the person at `path` where the mention stood in. Gives nothing if an order can't take them. */
function fill(chore: Chore, path: string): Do[] {
  const holds = ({ params, text }: Do): boolean => JSON.stringify([params, text]).includes(STAND_IN);
  const orders = nodesOf(chore.steps, "do").filter(holds);
  for (const { params } of orders)
    for (const input of ["person", "people", "channel"]) {
      const named = asText(params[input]);
      if (named.includes(STAND_IN)) params[input] = asValue(named.replace(STAND_IN, `{{${path}}}`));
    }
  return orders.some(holds) ? [] : orders;
}

function periodIn(tokens: Token[]): string | undefined {
  return Object.entries(PERIODS).findLast(([, said]) => says(tokens, said))?.[0];
}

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
    (says(tokens, "<person> <person>, <person>|<name>|me [<comma>] <comma>|and|then <person>|<name>|me") &&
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
      const filled = chores.flatMap((chore) => {
        const orders = fill(chore, `on_duty.${says(match.tokens, "next") ? "next" : "turn"}`);
        const written = { id: "on_duty", action: "data.on_duty", ...(rota && { params: { rota } }) };
        const lookUp: Node = { kind: "opaque", written, spans: [span] };
        const [first, ...others] = orders;
        // As late as can be, since the turn may move on during a wait.
        if (others.length > 0) chore.steps.unshift(lookUp);
        else rewrite(chore.steps, (node) => (node === first ? [lookUp, node] : [node]));
        return orders;
      });
      const question = "I can message, ask or remind whoever is on duty, but not that. Who should it be instead?";
      if (filled.length === 0) chores[0]?.steps.unshift(objection([span], question, {}));
      for (const hole of chores.flatMap(({ steps }) => nodesOf(steps, "hole")))
        hole.question = hole.question.replace(STAND_IN, () => wordsOf(text, match.tokens));
      return chores.length > 0;
    },
  };
};

/** Has an order wait on all who hold a role in the event's item. With nobody in it, what follows is skipped too. */
export function giveToRole(chore: Chore, order: Do, role: string, lexicon: Lexicon): boolean {
  const kind = chore.when.kind === "event" ? lexicon.source(chore.when.source)?.gives : undefined;
  const contacts = kind?.fields[fieldCalled(role, kind) ?? ""]?.contactPath;
  if (!contacts || nodesOf(chore.steps, "read").length > 0) return false;
  const people = { $ref: `trigger.payload.${contacts}` };
  order.params.people = people;
  order.show ??= ["@default"];
  rewrite(chore.steps, (node) => (node.kind === "each" && node.steps.includes(order) ? node.steps : [node]));
  const bodies = [chore.steps, ...nodesOf(chore.steps, "where").flatMap(({ steps, otherwise }) => [steps, otherwise])];
  const body = bodies.find((each) => each.includes(order));
  if (!body) return false;
  const steps = body.splice(body.indexOf(order), order.params.passed_on ? body.length : 1);
  const test = { written: { left: people, op: "not_empty" } } as const;
  body.push({ kind: "where", test, steps, otherwise: [], spans: [] });
  return true;
}

/** Has a question about each item of a list go to those whom the item names, in a role or in a column. */
export function giveToEach(chore: Chore, order: Do, role: string, lexicon: Lexicon): boolean {
  const kind = lexicon.source(nodesOf(chore.steps, "read")[0]?.source ?? "")?.gives;
  const contacts = kind?.fields[fieldCalled(role, kind) ?? ""]?.contactPath;
  const loop = contacts || kind?.openAt ? loopOver(chore, order) : undefined;
  if (!loop?.steps.includes(order)) return false;
  order.params.people = contacts ? { $ref: `item.${contacts}` } : `{{@slack.${role}}}`;
  const test: Test = contacts
    ? { written: { left: { $ref: `item.${contacts}` }, op: "not_empty" } }
    : not({ field: role, op: "empty", open: true });
  loop.steps.push({
    kind: "where",
    test,
    steps: loop.steps.splice(loop.steps.indexOf(order)),
    otherwise: [],
    spans: [],
  });
  return true;
}

/** "When a ticket is reopened, ask the assignee what went wrong, and tell me." */
export const readAskedRole: PhraseReader = (tokens, { text, lexicon }) => {
  const match = find(
    "?(ask|poll, check [in] with) (the|its|their|each <word>, whoever opened|created|filed it)",
    tokens,
  );
  if (!match) return undefined;
  const role = says(match.tokens, "whoever") ? "author" : wordsOf(text, match.tokens.slice(-1));
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: STAND_IN },
    complete: (chores) =>
      chores.some((chore) => {
        const order = nodesOf(chore.steps, "do").find(({ params }) => asText(params.people) === STAND_IN);
        if (!order?.verb.match(/^slack\.ask_people(_about)?$/)) return false;
        order.verb = "slack.ask_people_about";
        order.spans.push(span);
        // With no word about the answers, "ask each assignee for an update" is a nudge.
        const isNudge = asText(order.params.question).startsWith("Please ") && !says(tokens, `${ANSWERS}|sheet`);
        return giveToRole(chore, order, role, lexicon) || (!isNudge && giveToEach(chore, order, role, lexicon));
      }),
  };
};

/** In "when someone is assigned an issue, DM them", they are the assignee, and not whoever did the assigning. */
export const readAssigned: PhraseReader = (tokens) => {
  const match = find("$someone|somebody is|gets|was assigned, assigned to $someone|somebody", tokens);
  const pronoun = match && find("them|him|her, that person", tokens, {}, match.end)?.tokens[0];
  if (!pronoun) return undefined;
  return {
    spans: [],
    complete(chores): boolean {
      for (const { steps } of chores)
        rewrite(steps, (node) => {
          if (node.kind !== "do" || node.params.person !== "{{@slack.actor}}" || !isWithin(pronoun, node.spans))
            return [node];
          node.params.person = "{{@slack.assignee}}";
          return [{ kind: "each", over: "assignee", steps: [node], spans: [] }];
        });
      return true;
    },
  };
};
