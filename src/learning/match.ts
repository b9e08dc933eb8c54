import { type Bucket, findRuleFor, findSubjectRules, type Rule } from "../store/rules/rules.js";
import type { Tx } from "../store/store.js";
import type { OfferedOption } from "../workflow/asking/question.js";
import { domainOf, type Item, whyGuarded } from "../workflow/item.js";
import { phrasesOf } from "./subject.js";
import { describeRule } from "./wording.js";

export type Origin = Pick<Rule, "field" | "value">;

export const ANYTHING = "anything";
export const WEBHOOK_ENTRIES = "webhook entries";

/** What an answer about this item teaches a rule for. */
export function originOf(item: Item): Origin | undefined {
  if (item.list_id && item.via_group !== true) return { field: "list", value: item.list_id };
  return item.sender ? { field: "sender", value: item.sender } : undefined;
}

/** What a rule calls items like this one. A webhook entry has no say in that. */
export function nounOf({ kind, via_webhook }: Item): string {
  if (via_webhook === true) return WEBHOOK_ENTRIES;
  return typeof kind === "string" && /^[\p{L} ]{1,30}$/u.test(kind) ? kind : ANYTHING;
}

/** A webhook's caller can name any sender, so its entries and a service's items do not share rules. */
export function isAbout({ noun }: Pick<Rule, "noun">, item: Item): boolean {
  return noun === ANYTHING || (noun === WEBHOOK_ENTRIES) === (item.via_webhook === true);
}

export function ruleKeyOf(bucket: string, origin: Origin): string {
  return JSON.stringify([bucket, origin.field, origin.value]);
}

/** Every rule that covers an item, most specific first: list, sender, the longest subject words, domain. */
export async function rulesCovering(tx: Tx, { workspaceId, bucket }: Bucket, item: Item): Promise<Rule[]> {
  const find = async (field: Rule["field"], value: string | null | undefined): Promise<Rule | undefined> =>
    value ? findRuleFor(tx, { workspaceId, bucket, field, value }) : undefined;
  const subjects = await findSubjectRules(tx, { workspaceId, bucket }, () => phrasesOf(item.title));
  return [
    await find("list", item.list_id),
    await find("sender", item.sender),
    ...subjects.sort((a, b) => b.value.length - a.value.length || (a.id < b.id ? 1 : -1)),
    await find("domain", domainOf(item.sender)),
  ].filter((rule): rule is Rule => rule !== undefined && isAbout(rule, item));
}

/** Whether this is a person's own "never" or "always ask", and stands in the way of an option. */
export function forbids(rule: Rule, option: string | null): boolean {
  return rule.explicit && rule.option === null && (rule.never === null || rule.never === option);
}

/** The most specific rule, unless a "never" or "always ask" forbids it. Only a later "always" is an exception to those. */
export async function matchRule(
  tx: Tx,
  bucket: Bucket,
  item: Item,
  options: OfferedOption[] = [],
): Promise<Rule | undefined> {
  const [first, ...wider] = await rulesCovering(tx, bucket, item);
  if (!first?.option) return first;
  const chosen = [first.option, ...(options.find(({ id }) => id === first.option)?.includes ?? [])];
  return (
    wider.find((rule) => chosen.some((option) => forbids(rule, option)) && !(first.explicit && first.id > rule.id)) ??
    first
  );
}

/** Why a matching rule may not act on this item, or undefined when it may. */
export function objectionTo(rule: Rule, item: Item, options: OfferedOption[]): string | undefined {
  if (rule.option === null) {
    return rule.explicit
      ? `Your rule: ${describeRule(rule)}.`
      : "Your answers for this sender have varied, so I always ask.";
  }
  if (!isAbout(rule, item)) return `Your rule is only about ${rule.noun}.`;
  if (item.forged === true) return "It failed its sender check, so it may not be from who it says.";
  if (item.unreadable === true) return "I couldn't read it.";
  const option = options.find(({ id }) => id === rule.option);
  if (!option) return `Your rule says “${rule.label}”, which this workflow doesn't offer.`;
  return option.hidesItem && !rule.explicit ? whyGuarded(item) : undefined;
}
