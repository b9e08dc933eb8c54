/** The words for single tests. */

import { asText, type Json } from "../../common/json.js";
import { count, humanize, listOf, quote } from "../../common/words.js";
import { optionsOf } from "../analysis/options.js";
import { categoriesOf } from "../analysis/routing.js";
import type { Category, Comparison, Operator, Option, Test } from "../format/steps.js";
import { describeHours, parseHours } from "../values/hours.js";
import { isPeriodEnd, periodOf } from "../values/period-ends.js";
import { refOf, splitPath } from "../values/values.js";
import { categoryClause } from "./categories.js";
import { entriesAt, nounOf } from "./names.js";
import { originOf, type Scope, stepOf } from "./origin.js";

const EARLIER_CELL = "item.before.values";

export const OPERATOR_WORDS: Record<Operator, string> = {
  eq: "is",
  ne: "is not",
  is: "is",
  is_not: "is not",
  contains: "contains",
  not_contains: "does not contain",
  starts_with: "starts with",
  not_starts_with: "does not start with",
  ends_with: "ends with",
  not_ends_with: "does not end with",
  has_word: "has",
  not_has_word: "doesn't have",
  mentions: "has the word",
  not_mentions: "doesn't have the word",
  at_domain: "is from",
  not_at_domain: "is not from",
  days_away: "is this many days away",
  not_days_away: "is not this many days away",
  working_days_away: "is this many working days away",
  not_working_days_away: "is not this many working days away",
  lasted_working_days: "spans at least this many working days:",
  not_lasted_working_days: "spans fewer working days than",
  during: "is during",
  not_during: "is not during",
  matches: "matches",
  gt: "is over",
  gte: "is at least",
  lt: "is under",
  lte: "is at most",
  empty: "is empty",
  not_empty: "is not empty",
};

export const CUT_SHORT = "there was too much to read";

/** How long a tracker's item has been so, which it holds in both days and hours. */
const LASTING = new Map([
  ["age_time", "it is _ old"],
  ["waiting_time", "it has been up for review for _"],
  ["idle_time", "it has been idle for _"],
  ["time_in_progress", "it has been in progress for _"],
  ["time_in_state", "it has had its status for _"],
]);

/** Their `person` is whoever made them. */
const BY_SOMEONE = ["pull request", "issue", "change", "failed check"];

/** What it means when a flag is set, and when it is not. */
const FLAGS = new Map([
  ["bulk", ["it came through a mailing list", "it did not come through a mailing list"]],
  ["automated", ["a program sent it", "a person sent it"]],
  ["from_colleague", ["it is from a colleague", "it is not from a colleague"]],
  ["forged", ["its sender may be forged", "its sender does not look forged"]],
  ["unreadable", ["it can't be read", "it can be read"]],
  ["readable", ["it can be read", "it can't be read"]],
  ["external", ["someone from outside is coming", "nobody from outside is coming"]],
  ["all_day", ["it lasts all day", "it does not last all day"]],
  ["draft", ["it is a draft", "it is not a draft"]],
  ["awaits_review", ["it waits for a review", "it does not wait for a review"]],
  ["checks_failing", ["it has a failing check", "it has no failing check"]],
  ["needs_me", ["it waits for your review", "it does not wait for your review"]],
  ["reply_owed", ["you have not answered", "you have answered"]],
  ["unanswered", ["nobody has answered", "someone has answered"]],
  ["first_look", ["this is the first look", "this is not the first look"]],
  ["has_news", ["there is anything to tell", "there is nothing to tell"]],
  ["in_current_cycle", ["it is in the current cycle", "it is not in the current cycle"]],
  ["from_outsider", ["its author is no member or collaborator", "its author is a member or collaborator"]],
  ["from_newcomer", ["its author has not contributed before", "its author has contributed before"]],
  ["is_open", ["it is still open", "it is closed"]],
  ["unassigned", ["it is unassigned", "it is assigned"]],
  ["up", ["it is up", "it is down"]],
  ["crossed", ["it has just passed that limit", "it has not just passed that limit"]],
  ["more", [CUT_SHORT, "everything was read"]],
]);

/** What it means when a field holds something, and when it is empty. */
const PRESENCE = new Map<string, readonly string[]>([
  ...["added", "changed", "added or changed", "removed"].map(
    (how) => [how.replaceAll(" ", "_"), [`rows were ${how}`, `no rows were ${how}`]] as const,
  ),
  ["attachments", ["it has an attachment", "it has no attachment"]],
  ["list_id", FLAGS.get("bulk") ?? []],
  [
    "stands_out",
    [
      "it may be a reply, a notice or from someone you write to",
      "it is not a reply, a billing or security notice, or from someone you write to",
    ],
  ],
  ["news", ["there is news", "there is no news"]],
]);

/** A range with an end that goes by the calendar. */
function periodWords([from = null, to = null]: Json[], day: (away: number) => string): string {
  const [first, last] = [from, to].map((end) => (isPeriodEnd(end) ? periodOf(end) : undefined));
  if (first?.side === "start" && (to === null || (last?.side === "end" && last.period === first.period)))
    return `is in ${first.period}${to === null ? " or later" : ""}`;
  if (last?.side === "end" && (from === null || from === 0))
    return from === 0 ? `is in the rest of ${last.period}` : `is in ${last.period} or earlier`;
  const [one, other] = [first, last].map((end, at) =>
    end ? `the ${end.side} of ${end.period}` : day(Number(at ? to : from)),
  );
  return from === null
    ? `is ${other} or earlier`
    : to === null
      ? `is ${one} or later`
      : `is between ${one} and ${other}`;
}

export function daysAway(range: Json | undefined, isWorking = false): string | undefined {
  if (!Array.isArray(range)) return undefined;
  const unit = isWorking ? "working day" : "day";
  const near = isWorking ? ["", "today"] : ["yesterday", "today", "tomorrow"];
  const day = (away: number): string => near[away + 1] || `${count(Math.abs(away), unit)} ${away < 0 ? "ago" : "away"}`;
  if (range.some(isPeriodEnd)) return periodWords(range, day);
  if (!range.every((end) => end === null || typeof end === "number")) return undefined;
  const [from = null, to = null] = range;
  if (from === null)
    return to === null ? "is a date" : to === -1 && !isWorking ? "has passed" : `is ${day(to)} or earlier`;
  if (to === null) return from === 1 ? "is still to come" : `is ${day(from)} or later`;
  if (from === to) return `is ${day(from)}`;
  if (from === 0) return to === 1 && !isWorking ? "is today or tomorrow" : `is within the next ${count(to, unit)}`;
  return to === 0 ? `is within the last ${count(-from, unit)}` : `is between ${day(from)} and ${day(to)}`;
}

/** The entries whose presence a test asks for, when it only guards against an empty list. */
export function guardedBy(comparison: Comparison, scope: Scope): string | undefined {
  if (!("op" in comparison)) return undefined;
  const { left, op, right } = comparison;
  const path = refOf(left) ?? "";
  const isAny = /^[\w-]+\.count$/.test(path) && ((op === "gt" && right === 0) || (op === "gte" && right === 1));
  const isOfStep = stepOf(splitPath(path)[0], scope) !== undefined;
  return isOfStep && (isAny || (op === "not_empty" && /\.items$/.test(path))) ? entriesAt(path, scope) : undefined;
}

export function asksIfRead(comparison: Comparison, scope: Scope): boolean {
  if ("all" in comparison) return comparison.all.every((part) => asksIfRead(part, scope));
  if (!("op" in comparison) || comparison.op !== "not_empty") return false;
  const [root, ...keys] = splitPath(refOf(comparison.left) ?? "");
  return keys.join() === "count" && stepOf(root, scope)?.kind === "action";
}

/** The category or the gate's option that a test looks for, and its place among the others. */
function verdictOf(test: Comparison, scope: Scope): { category?: Category; option?: Option; at: number } | undefined {
  if (!("op" in test)) return undefined;
  const [root, ...keys] = splitPath(refOf(test.left) ?? "");
  const step = stepOf(root, scope);
  const isChosen = test.op === "contains" && keys[0] === "chosen";
  if (test.op !== "eq" && !isChosen) return undefined;
  if (step?.kind === "gate" && (isChosen || keys.at(-1) === "option")) {
    const at = optionsOf(step).findIndex(({ id }) => id === (isChosen ? keys[1] : test.right));
    const option = optionsOf(step)[at];
    return option && { option, at };
  }
  const sorter = step?.kind === "rules" ? stepOf(step.sorterId, scope) : step;
  if (sorter?.kind !== "classify" || keys.at(-1) !== "category") return undefined;
  const at = categoriesOf(sorter).findIndex(({ name }) => name === test.right);
  const category = categoriesOf(sorter)[at];
  return category && { category, at };
}

/** A category is the same whether the model or a person chose it, so it is said once. */
export function withoutEchoes(parts: Comparison[], scope: Scope): Comparison[] {
  // A row that was just added had no value before, which goes without saying.
  const [first, ...others] = parts;
  if (
    first &&
    "op" in first &&
    first.op === "empty" &&
    refOf(first.left)?.startsWith(EARLIER_CELL) &&
    others.length > 0
  )
    return others;
  const verdicts = parts.map((part) => verdictOf(part, scope));
  return parts.filter((_part, index) => {
    const { option, at } = verdicts[index] ?? {};
    const names = [option?.id, option?.label].map((name = "") => humanize(name).toLowerCase());
    return !(
      option &&
      verdicts.some(
        (other) => other?.category && (other.at === at || names.includes(other.category.name.toLowerCase())),
      )
    );
  });
}

/** The tests that people have their own words for. */
export function idiomFor(test: Test, scope: Scope): string | undefined {
  const { left, op, right } = test;
  const { category, option } = verdictOf(test, scope) ?? {};
  if (category) return categoryClause(category);
  if (option) return `the answer is ${quote(option.label)}`;
  const entries = guardedBy(test, scope);
  if (entries) return `there are any ${entries}`;
  const path = refOf(left);
  if (path === undefined) return undefined;
  const hours = path === "run.now" && op.endsWith("during") ? parseHours(asText(right ?? "")) : undefined;
  if (hours) return `it is ${op === "during" ? "" : "not "}${describeHours(hours)}`;
  const origin = originOf(path, scope);
  // A webhook's own fields may share a name with ours, and mean something else.
  const field = origin.from === "step" || nounOf(origin, scope) ? (origin.keys.at(-1) ?? "") : "";
  if (field === "count" && op === "not_empty") return `the ${entriesAt(path, scope)} could be read`;
  if (field === "count" && op === "eq" && right === 0) return `there are no ${entriesAt(path, scope)}`;
  const limit = typeof right === "number" ? right : refOf(right)?.startsWith(EARLIER_CELL) ? "that" : undefined;
  if (path.startsWith(EARLIER_CELL) && limit !== undefined)
    return `before the edit it ${OPERATOR_WORDS[op].replace(/^is/, "was")} ${limit}`;
  if (path === "item.columns" && op === "is" && typeof right === "string") return `${quote(right)} has just changed`;
  const lasting = LASTING.get(field.replace(/days|hours/, "time"));
  if (lasting && typeof right === "number" && op.endsWith("lasted_working_days"))
    return lasting.replace("_", `${op.startsWith("not") ? "under" : "at least"} ${count(right, "working day")}`);
  if (lasting && typeof right === "number" && /^[gl]te?$/.test(op)) {
    const length = count(right, field.includes("days") ? "day" : "hour");
    return lasting.replace("_", `${OPERATOR_WORDS[op].replace("is ", "")} ${length}`);
  }
  if (field === "attachments" && op.endsWith("ends_with") && /^\.\w+$/.test(asText(right)))
    return `it has ${op === "ends_with" ? "a" : "no"} ${right === ".pdf" ? "PDF" : `${asText(right)} file`} attached`;
  if (field === "change" && op === "eq" && nounOf(origin, scope) === "page change")
    return `${asText(right)} has changed`;
  if (field === "change" && op === "is" && /^[a-z]+ed$/.test(asText(right))) return `it was ${asText(right)}`;
  if (field === "person" && op.endsWith("has_word") && BY_SOMEONE.includes(nounOf(origin, scope))) {
    const names = [right ?? []].flat().map((name) => quote(asText(name)));
    return `it is ${op === "has_word" ? "" : "not "}by ${listOf(names, "or")}`;
  }
  if (path === "item.id" && op === "not_empty") return "there is one";
  if (op === "empty" || op === "not_empty") return PRESENCE.get(field)?.[Number(op === "empty")];
  if (typeof right !== "boolean" || (op !== "eq" && op !== "ne")) return undefined;
  return FLAGS.get(field)?.[Number(right !== (op === "eq"))];
}
