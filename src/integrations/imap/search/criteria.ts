import type { SearchObject } from "imapflow";
import type { Condition, Term } from "../../../mail/search/query.js";
import type { Span } from "./spans.js";

/** More would make a command longer than some servers take. */
const MAX_ALTERNATIVES = 20;

export function termsIn(condition: Condition): Term[] {
  if (condition.kind === "not") return termsIn(condition.of);
  if ("of" in condition) return condition.of.flatMap(termsIn);
  return condition.kind === "malformed" ? [] : [condition];
}

/** A phrase may be split by a line end or a tag, and some servers match only whole words. */
function surestWord(text: string): string {
  const words = text.split(/\s+/).sort((a, b) => b.length - a.length);
  return words.find((word) => /^[a-z0-9]{3,}$/i.test(word)) ?? words[0] ?? "";
}

function criteriaOf(condition: Condition, ownAddress: string): SearchObject {
  const isNegated = condition.kind === "not";
  const term = condition.kind === "not" ? condition.of : condition;
  if (term.kind === "mark")
    return term.mark === "starred" ? { flagged: !isNegated } : { seen: (term.mark === "read") !== isNegated };
  if (isNegated) return {};
  if (term.kind === "all") return narrowing(term.of, ownAddress);
  if (term.kind === "any") {
    const or = term.of.map((each) => criteriaOf(each, ownAddress));
    const isUsable = or.length <= MAX_ALTERNATIVES && or.every((each) => Object.keys(each).length > 0);
    return isUsable ? { or } : {};
  }
  const word = "value" in term && surestWord(term.value);
  if (!word || /\p{Cc}/u.test(word)) return {};
  const person = word.toLowerCase() === "me" ? ownAddress : word;
  switch (term.kind) {
    case "from":
      // A group puts its own address in From.
      return {
        or: [{ from: person }, { header: { "x-original-from": person } }, { header: { "x-original-sender": person } }],
      };
    case "to":
    case "cc":
      return { [term.kind]: person };
    case "subject":
      return { subject: word };
    case "words":
      return { text: word };
    case "list":
      return { header: { "list-id": word.replace("@", ".") } };
    default:
      return {};
  }
}

/** A SEARCH that finds at least what matches. Servers differ in what more they find, so the last word is Errand's. */
export function narrowing(conditions: Condition[], ownAddress: string): SearchObject {
  return Object.assign({}, ...conditions.map((each) => criteriaOf(each, ownAddress)));
}

/** Within `span`, the times that these conditions allow. */
export function spanOf(conditions: Condition[], span: Span, now: number): Span {
  return conditions.reduce((within, each) => {
    if (each.kind === "all") return spanOf(each.of, within, now);
    if (each.kind !== "age" && each.kind !== "date") return within;
    const at = each.kind === "age" ? now - each.ms : each.at;
    const { after, before } = within;
    return each.side === "after" ? { after: Math.max(after, at), before } : { after, before: Math.min(before, at) };
  }, span);
}
