import type { Operator } from "../format/steps.js";

const PAIRS: [Operator, Operator][] = [
  ["eq", "ne"],
  ["is", "is_not"],
  ["contains", "not_contains"],
  ["starts_with", "not_starts_with"],
  ["ends_with", "not_ends_with"],
  ["at_domain", "not_at_domain"],
  ["days_away", "not_days_away"],
  ["during", "not_during"],
  ["has_word", "not_has_word"],
  ["mentions", "not_mentions"],
  ["empty", "not_empty"],
  ["gt", "lte"],
  ["lt", "gte"],
];

/** For an empty value, neither an ordering nor its opposite holds. `matches` has no opposite. */
export const OPPOSITES = new Map(PAIRS.flatMap(([one, other]) => [[one, other] as const, [other, one] as const]));
