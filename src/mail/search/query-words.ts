import { count, listOf, quote } from "../../common/words.js";
import { isFilledIn } from "../../workflow/preview/describe.js";
import { type Condition, parseQuery, type Term, writtenTerm } from "./query.js";

const ADJECTIVES = ["unread", "starred", "important"];
const UNITS: Record<string, string> = { h: "hour", d: "day", m: "month", y: "year" };
const FOLDERS: Record<string, string> = {
  inbox: "in your inbox",
  sent: "sent by you",
  drafts: "in your drafts",
  spam: "in spam",
  trash: "in the trash",
  anywhere: "in any folder",
};

/** A term as words that follow "mail". */
function termWords(term: Term): string | undefined {
  const { operator, value } = term;
  const person = value === "me" ? "you" : value.replace(/^@/, "");
  switch (term.kind) {
    case "words":
      return `mentioning ${quote(value)}`;
    case "from":
    case "to":
      return `${term.kind} ${person}`;
    case "cc":
      return `copied to ${person}`;
    case "list":
      return `from the list ${value}`;
    case "subject":
      return `with ${quote(value)} in the subject`;
    case "label":
      return `labelled ${quote(value)}`;
    case "filename":
      return /^\w{2,4}$/.test(value) ? `with a ${value.toUpperCase()} file` : `with a file named ${quote(value)}`;
    case "attachment":
      return "with an attachment";
    case "mark":
      return `marked ${term.mark}`;
    case "folder":
      return FOLDERS[term.folder];
    case "age": {
      const age = count(Number.parseInt(value, 10), UNITS[value.slice(-1).toLowerCase()] ?? "");
      return `${term.side === "after" ? "newer" : "older"} than ${age}`;
    }
    default:
      if (operator === "after" || operator === "before") return `sent ${operator} ${value}`;
      if (operator === "category") return `in the ${value} tab`;
      return writtenTerm(term) === "is:important" ? "marked important" : undefined;
  }
}

function alternatives(condition: Condition): string[] {
  return condition.kind === "any" ? condition.of.flatMap(alternatives) : [wordsFor(condition)];
}

function negated(condition: Condition): string {
  if (condition.kind === "not") return wordsFor(condition.of);
  if (condition.kind === "any") return `neither ${alternatives(condition).join(" nor ")}`;
  const words = wordsFor(condition);
  return words.startsWith("with ") ? words.replace("with", "without") : `not ${words}`;
}

function wordsFor(condition: Condition): string {
  if (condition.kind === "malformed") return "";
  if (condition.kind === "not") return negated(condition.of);
  if (!("of" in condition)) return termWords(condition) ?? `matching ${quote(writtenTerm(condition), 2000)}`;
  if (condition.of.length === 0) return "matching empty brackets";
  if (condition.kind === "any") return listOf(alternatives(condition), "or");
  return `both ${condition.of.map(wordsFor).join(" and ")}`;
}

/** A search as the mail that it finds, with no article: "unread mail in your inbox from Dana". */
export function describeMail(query: string, noun = "mail"): string {
  const { conditions } = parseQuery(query);
  if (isFilledIn(query) || conditions[0]?.kind === "malformed") return `${noun} matching ${quote(query, 2000)}`;
  const clauses = conditions.map(wordsFor);
  const adjectives = ADJECTIVES.filter((word) => clauses.includes(`marked ${word}`));
  const rest = clauses.filter((clause) => !adjectives.some((word) => clause === `marked ${word}`));
  // Commas show how far an "or" or a "not" reaches.
  const needsCommas = rest.some((clause) => /^not | n?or /.test(clause));
  const joined = rest.map((clause, at) =>
    rest[at - 1]?.startsWith("with ") ? clause.replace(/^with /, "and ") : clause,
  );
  return [...adjectives, noun, joined.join(needsCommas ? ", " : " ")].filter(Boolean).join(" ");
}
