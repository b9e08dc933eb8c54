/**
 * People who are known only when the chore runs: whoever holds a role in a tracker. A mention stands in for them,
 * so every order that takes a person takes them too.
 */

import { asText } from "../../../../common/json.js";
import { find, says } from "../../../../language/patterns.js";
import { isWithin, wordsOf } from "../../../../language/tokens.js";
import { fieldCalled } from "../../../compile/scope.js";
import type { Lexicon } from "../../../lexicon.js";
import { type Chore, type Do, nodesOf, not, rewrite, type Test } from "../../../tree.js";
import { type PhraseReader, spanOver } from "../phrase.js";
import { ANSWERS } from "./asking/answers.js";
import { loopOver } from "./asking/steps.js";

export const STAND_IN = "@Xq";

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
