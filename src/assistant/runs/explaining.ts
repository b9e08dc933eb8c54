import { asText, type JsonObject } from "../../common/json.js";
import { searchable } from "../../common/searchable.js";
import { describeInstant } from "../../schedule/wording.js";
import type { Page, PageRequest } from "../../store/queries.js";
import type { Gate } from "../../store/questions/gates.js";
import { type ItemOutcome, type OutcomeSearch, searchOutcomes } from "../../store/runs/outcomes.js";
import type { Tx } from "../../store/store.js";
import { currentDefinitions } from "../../store/workflows/workflows.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { categoriesOf } from "../../workflow/analysis/routing.js";
import type { Caller } from "../people/access.js";
import { openQuestions } from "../rules/rules.js";
import { readWhy, type Why, wordsIn } from "./why-question.js";

export interface Meant {
  handled: Page<ItemOutcome>;
  /** Nothing was done or sorted as the question supposes, so these only fit the rest of it. */
  differs: boolean;
  waiting: Gate[];
}

/** The caller's items that hold every word. */
export function findItems(
  tx: Tx,
  { user, workspaceId }: Caller,
  q: string,
  page: PageRequest,
): Promise<Page<ItemOutcome>> {
  const terms = wordsIn(q);
  const search = { ...page, terms: terms.length > 0 || !q.trim() ? terms : [q.trim()] };
  return searchOutcomes(tx, { workspaceId, ownerId: user.id }, search);
}

async function categoryNames(tx: Tx, ownerId: string): Promise<string[]> {
  return (await currentDefinitions(tx, ownerId))
    .flatMap((definition) => outlineOf(definition).all)
    .flatMap((node) => (node.kind === "classify" ? categoriesOf(node) : []))
    .map(({ name }) => name);
}

function claimOf({ done, asked, negated }: Why): Partial<OutcomeSearch> {
  if (done) return negated ? { notDone: done } : { done };
  return asked ? { asked: !negated } : {};
}

async function stillWaiting(tx: Tx, { user, workspaceId }: Caller, terms: string[]): Promise<Gate[]> {
  return (await openQuestions(tx, user)).filter((gate) => {
    const item: JsonObject = gate.question.item ?? {};
    const words = searchable(
      [item.title, item.sender, item.sender_name, item.list_id].map((field) => asText(field ?? "")).join(" "),
    );
    return gate.workspaceId === workspaceId && terms.every((term) => words.includes(term));
  });
}

/** What "archive the newsletter from Acme" means: the newsletters that were archived, or else anything from Acme. */
export async function itemsMeant(
  tx: Tx,
  caller: Caller,
  { phrase, negated }: { phrase: string; negated: boolean },
  page: PageRequest,
): Promise<Meant> {
  const why = readWhy(phrase, negated, await categoryNames(tx, caller.user.id));
  const { terms, kinds, done, asked } = why;
  const search = (wanted: string[], claim: Partial<OutcomeSearch> = {}): Promise<Page<ItemOutcome>> =>
    searchOutcomes(
      tx,
      { workspaceId: caller.workspaceId, ownerId: caller.user.id },
      { ...page, ...claim, terms: wanted },
    );

  const exact = await search([...terms, ...kinds], claimOf(why));
  const isAnswered = exact.total > 0 && !why.negated && (done !== undefined || kinds.length > 0);
  const isAboutWaiting = !isAnswered && (terms.length > 0 || (asked && kinds.length === 0));
  const waiting = isAboutWaiting ? await stillWaiting(tx, caller, terms) : [];
  const rest = terms.length > 0 ? terms : kinds;
  if (exact.total > 0 || rest.length === 0) return { handled: exact, differs: false, waiting };
  const handled = await search(rest);
  return { handled, differs: handled.total > 0 && !why.negated, waiting };
}

/** Why an item ended as it did, from the record alone. */
export function explain({ reason, basis }: ItemOutcome, timezone: string, now: number): string {
  const { by, rule, confidence = 0 } = basis;
  if (by === "model") return `${reason} The model was ${Math.round(confidence * 100)}% sure.`.trim();
  if (by === "signal") return `${reason} No rule of yours covered it, so I went by that.`;
  if (!rule) return reason;
  const when = describeInstant(rule.at, timezone, now);
  const { isOwn, fromAnswer, source = fromAnswer ? "answer" : "statement" } = rule;
  const [author, whose] = isOwn ? ["you", "your"] : [rule.author, `${rule.author}'s`];
  const origins = {
    answer: `Learned from ${whose} answer`,
    statement: `Set by ${author}`,
    offer: `Suggested by me, and accepted by ${author}`,
    conduct: `Learned from what ${author} had done with such items,`,
  };
  return `${reason} ${origins[source]} on ${when}.`;
}
