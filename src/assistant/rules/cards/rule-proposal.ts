import { isPublicMailDomain } from "../../../common/public-mail.js";
import { count, listOf, quote } from "../../../common/words.js";
import { ownBucket } from "../../../learning/home.js";
import { ANYTHING } from "../../../learning/match.js";
import { wordsOf } from "../../../learning/subject.js";
import { MAX_DECISIONS_WEIGHED, standing } from "../../../learning/widen.js";
import { describeRule } from "../../../learning/wording.js";
import { listDecisions, listPastItems, type PastItem } from "../../../store/questions/decisions.js";
import { findRuleFor, type NewRule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { domainOf } from "../../../workflow/item.js";
import { type Block, type Button, bullets, type Card } from "../../messages/card.js";
import type { RuleBook } from "../rule-books.js";

const MAX_PAST_ITEMS = 2000;
const MAX_LISTED = 5;

function covers({ field, value }: NewRule, past: Pick<PastItem, "sender" | "title"> & { origin?: string }): boolean {
  if (field === "subject") return ` ${wordsOf(past.title).join(" ")} `.includes(` ${value} `);
  if (field === "list") return past.origin === value;
  return (field === "domain" ? domainOf(past.sender) : past.sender) === value;
}

function shortened(entries: string[]): string[] {
  const rest = entries.length - MAX_LISTED;
  return rest > 0 ? [...entries.slice(0, MAX_LISTED), `and ${count(rest, "other")}`] : entries;
}

/** What a rule would have covered, and the answers that it goes against. */
export async function lookBack(tx: Tx, rule: NewRule, book: RuleBook | undefined): Promise<Block[]> {
  const { field, value } = rule;
  const senderHolds = field === "subject" ? undefined : value;
  const ids = book?.workflows.map(({ id }) => id) ?? [];
  const domain = field === "domain" ? value : domainOf(field === "sender" ? value : "");
  const own = await ownBucket(tx, rule.ownerId, rule.bucket);
  const answers = (await listDecisions(tx, own, { domain, limit: MAX_DECISIONS_WEIGHED })).filter(
    (answer) => covers(rule, answer) && (rule.noun === ANYTHING || answer.noun === rule.noun),
  );
  const handled = await listPastItems(tx, ids, { senderHolds, limit: MAX_PAST_ITEMS });
  const past = handled.filter((item) => covers(rule, item));
  // Answers outlive the runs that asked, so they stand in when no run is left.
  const items = past.length > 0 ? past : answers.map((answer) => ({ ...answer, done: `you chose ${answer.label}` }));
  const against = standing(answers).filter(({ option }) => rule.option !== null && option !== rule.option);
  const stay = field === "domain" || field === "subject" ? ". A sender's own rule still comes first" : "";
  const effect = rule.option === null ? "asked you about" : `chosen ${rule.label} for`;
  return [
    ...bullets(
      `It would have ${effect} ${count(items.length, "recent item")}`,
      shortened(
        items.map(({ title, sender, done }) => `${quote(title, 60)} from ${sender || "nobody named"} (${done})`),
      ),
    ),
    ...bullets(
      `It goes against ${count(against.length, "answer")}${stay}`,
      shortened(against.map(({ label, title, sender }) => `You chose ${label} for ${quote(title, 60)} from ${sender}`)),
    ),
  ];
}

/** A rule read back, before it is saved. */
export async function readBackCard(tx: Tx, rule: NewRule, book: RuleBook, buttons: Button[]): Promise<Card> {
  const earlier = await findRuleFor(tx, rule);
  const summary = `In ${listOf(book.workflows.map(({ name }) => name))} I'll ${describeRule(rule)}.`;
  const warnings = [
    earlier && `That replaces your rule to ${describeRule(earlier)}.`,
    rule.field === "domain" && isPublicMailDomain(rule.value) && `Anyone can get an address at ${rule.value}.`,
  ].filter((line) => typeof line === "string");
  return {
    summary,
    blocks: [
      { lines: [[{ strong: summary }], ...warnings] },
      ...(await lookBack(tx, rule, book)),
      { lines: ["Save this rule?"], buttons },
    ],
  };
}
