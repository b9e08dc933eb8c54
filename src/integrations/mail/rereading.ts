import { HOUR, SECOND } from "../../common/duration.js";
import { asText, type JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { firstPages, type Mailbox } from "../../mail/mailbox.js";
import { term } from "../../mail/search/narrowing.js";
import { type Condition, parseQuery } from "../../mail/search/query.js";
import { MAX_PAGES_PER_POLL } from "../../workflow/catalog/event-source.js";
import type { Rereading } from "../../workflow/catalog/rereading.js";

/** Where a mail lies and how it is marked. Its sender and words stay, and its age was bound to change. */
const CHANGEABLE = ["is", "in", "label", "category"];

function canChange(condition: Condition): boolean {
  if ("of" in condition) return [condition.of].flat().some(canChange);
  return "operator" in condition && CHANGEABLE.includes(condition.operator);
}

function written(condition: Condition, isInner = false): string {
  if (condition.kind === "malformed") return "";
  if (condition.kind === "not") return `-${written(condition.of, true)}`;
  if (!("of" in condition))
    return condition.operator ? term(condition.operator, condition.value) : `"${condition.value}"`;
  const parts = condition.of.map((part) => written(part, true)).join(condition.kind === "any" ? " OR " : " ");
  return isInner ? `(${parts})` : parts;
}

function describeUnmet(condition: Condition): string {
  const [part, how] = condition.kind === "not" ? [condition.of, "now"] : [condition, "no longer"];
  if (part.kind === "mark") return `it is ${how} ${part.mark}`;
  if (part.kind === "label") return `it is ${how} labelled ${quote(part.value)}`;
  if (part.kind === "folder") return `it is ${how} in your ${part.folder}`;
  return `it no longer matches ${quote(written(condition))}`;
}

function changeableIn({ query, label }: JsonObject): Condition[] {
  const labelled = label ? term("label", asText(label)) : "";
  return parseQuery(`${labelled} ${asText(query)}`).conditions.filter(canChange);
}

/** Searches for each condition by itself, around the time that the mail arrived, so each means what it meant at first. */
export const mailRereading: Rereading<Mailbox> = {
  fields: [],
  narrows: (params) => changeableIn(params).length > 0,
  async read(item, params, mailbox, { now, signal }) {
    const at = Math.floor(Date.parse(asText(item.received_at)) / SECOND) * SECOND;
    const around = at > HOUR ? { after: at - HOUR, before: at + HOUR } : { after: undefined };
    const name = asText(params.label).trim();
    const isStar = /^starred$/i.test(name);
    const label = name && !isStar ? ((await mailbox.labelNamed(name)) ?? name) : null;
    const unmet: string[] = [];
    for (const condition of changeableIn({ label, query: `${isStar ? "is:starred" : ""} ${asText(params.query)}` })) {
      const search = { query: parseQuery(written(condition)), ...around, now, signal };
      const listed = await firstPages(mailbox.list(search), MAX_PAGES_PER_POLL);
      if (!listed.some(({ id, revision }) => (mailbox.datesArrivals ? revision === item.revision : id === item.id)))
        unmet.push(describeUnmet(condition));
    }
    return { unmet };
  },
};
