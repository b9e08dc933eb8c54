import type { Operator } from "../format/steps.js";

const PAIRS: [Operator, Operator][] = [
  ["eq", "ne"],
  ["is", "is_not"],
  ["contains", "not_contains"],
  ["starts_with", "not_starts_with"],
  ["ends_with", "not_ends_with"],
  ["at_domain", "not_at_domain"],
  ["days_away", "not_days_away"],
  ["working_days_away", "not_working_days_away"],
  ["lasted_working_days", "not_lasted_working_days"],
  ["during", "not_during"],
  ["has_word", "not_has_word"],
  ["mentions", "not_mentions"],
  ["empty", "not_empty"],
  ["gt", "lte"],
  ["lt", "gte"],
];

/** For an empty value, neither an ordering nor its opposite holds. `matches` has no opposite. */
export const OPPOSITES = new Map(PAIRS.flatMap(([one, other]) => [[one, other] as const, [other, one] as const]));
