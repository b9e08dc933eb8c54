import { DAY, HOUR, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";

const MAX_DEPTH = 10;
const TOKEN = /"[^"]*"|["(){}]|-(?=\S)|(?<!:)[a-z_]\w*:(?!\/\/)|[^\s"(){}]+/gi;
const AGE_UNITS: Record<string, number> = { h: HOUR, d: DAY, m: 30 * DAY, y: 365 * DAY };
const FOLDERS = ["inbox", "anywhere", "sent", "drafts", "spam", "trash", "snoozed", "chats"] as const;
const MARKS = ["read", "unread", "starred"] as const;
const SYNONYMS = new Map([
  ["all", "anywhere"],
  ["draft", "drafts"],
]);
const UNDERSTOOD =
  "It understands words, from:, to:, cc:, subject:, list:, filename:, has:attachment, is:unread, is:starred, label:, in:inbox, newer_than:2d, older_than:2d, after:2026/01/31 and before:2026/01/31.";

type Meaning =
  | { kind: "words" | "from" | "to" | "cc" | "subject" | "list" | "filename" | "label" | "attachment" }
  | { kind: "folder"; folder: (typeof FOLDERS)[number] }
  | { kind: "mark"; mark: (typeof MARKS)[number] }
  | { kind: "age"; side: "after" | "before"; ms: number }
  | { kind: "date"; side: "after" | "before"; at: number }
  /** Only a provider that reads the written search itself can know what it means. */
  | { kind: "unknown" };

/** `operator` is in lower case, and empty for bare words. `value` is as written, without quotation marks. */
export type Term = Meaning & { operator: string; value: string };

export type Condition =
  | Term
  | { kind: "all"; of: Condition[] }
  | { kind: "any"; of: Condition[] }
  | { kind: "not"; of: Condition }
  | { kind: "malformed"; reason: string };

export interface Query {
  /** For a provider whose own syntax this is. */
  written: string;
  /** What must all hold. */
  conditions: Condition[];
}

function stateNamed(value: string): Meaning | undefined {
  const folder = FOLDERS.find((name) => name === (SYNONYMS.get(value) ?? value));
  const mark = MARKS.find((name) => name === value);
  if (value === "errand/archived") return { kind: "label" };
  return folder ? { kind: "folder", folder } : mark && { kind: "mark", mark };
}

/** Seconds since 1970, or year/month/day in UTC. */
function instantOf(value: string): number {
  if (/^\d{9,11}$/.test(value)) return Number(value) * SECOND;
  const [, year, month = "", day = ""] = /^(\d{4})[/-](\d\d?)[/-](\d\d?)$/.exec(value) ?? [];
  const at = Date.parse(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}T00:00:00Z`);
  return new Date(at).getUTCDate() === Number(day) ? at : Number.NaN;
}

function meaningOf(operator: string, value: string): Meaning | undefined {
  switch (operator) {
    case "":
      return { kind: "words" };
    case "from":
    case "to":
    case "cc":
    case "subject":
    case "list":
    case "filename":
      return { kind: operator };
    case "in":
    case "is":
      return stateNamed(value);
    case "label":
      return stateNamed(value) ?? { kind: "label" };
    case "has":
      return value === "attachment" ? { kind: value } : undefined;
    case "newer_than":
    case "older_than": {
      const [, amount, unit = ""] = /^(\d{1,5})([hdmy])$/.exec(value) ?? [];
      const side = operator === "newer_than" ? "after" : "before";
      return amount ? { kind: "age", side, ms: Number(amount) * (AGE_UNITS[unit] ?? 0) } : undefined;
    }
    case "after":
    case "before": {
      const at = instantOf(value);
      return Number.isNaN(at) ? undefined : { kind: "date", side: operator, at };
    }
    default:
      return undefined;
  }
}

function group(kind: "all" | "any", of: Condition[]): Condition {
  return of.length === 1 && of[0] ? of[0] : { kind, of };
}

/** Reads the syntax of Gmail's search box, in which OR binds tighter than the space that means "and". */
export function parseQuery(written: string): Query {
  const tokens: string[] = written.replace(/[“”]/g, '"').match(TOKEN) ?? [];

  function fail(reason: string): never {
    throw new SyntaxError(reason);
  }

  function condition(operator: string, depth: number): Condition {
    if (depth > MAX_DEPTH) fail(`It nests more than ${MAX_DEPTH} deep.`);
    const token = tokens.shift() ?? fail("It ends too early.");
    if (/^[")}]$/.test(token)) fail(`A ${token} has no partner.`);
    if (token === "-") return { kind: "not", of: condition(operator, depth + 1) };
    if (token === "(") return group("all", sequence(operator, ")", depth + 1));
    if (token === "{") return group("any", sequence(operator, "}", depth + 1));
    if (!operator && /^[a-z_]\w*:$/i.test(token)) return condition(token.slice(0, -1).toLowerCase(), depth);
    const value = token.replaceAll('"', "");
    const meaning = token === "AROUND" ? undefined : meaningOf(operator, value.toLowerCase());
    return { ...(meaning ?? { kind: "unknown" }), operator, value };
  }

  function sequence(operator: string, closer: string | undefined, depth: number): Condition[] {
    const conditions: Condition[] = [];
    while (tokens[0] !== closer) {
      if (tokens[0] === "AND") tokens.shift();
      const alternatives = [condition(operator, depth)];
      while (tokens[0] === "OR" || tokens[0] === "|") {
        tokens.shift();
        alternatives.push(condition(operator, depth));
      }
      conditions.push(group("any", alternatives));
    }
    tokens.shift();
    return conditions;
  }

  try {
    return { written, conditions: sequence("", undefined, 0) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { written, conditions: [{ kind: "malformed", reason: error.message }] };
  }
}

/** The terms that a search asks for, without those that it rules out. */
export function wantedTerms({ conditions }: Query): Term[] {
  function within(condition: Condition, wanted: boolean): Term[] {
    if (condition.kind === "not") return within(condition.of, !wanted);
    if ("of" in condition) return condition.of.flatMap((each) => within(each, wanted));
    return wanted && condition.kind !== "malformed" ? [condition] : [];
  }
  return conditions.flatMap((each) => within(each, true));
}

export function writtenTerm({ operator, value }: Term): string {
  return operator ? `${operator}:${value}` : value;
}

/** What a provider throws for a part of a search that it cannot follow. `provider` starts a sentence. */
export function cannotSearch(provider: string, query: Query, part: Term | { reason: string }): ActionError {
  const reason = "reason" in part ? part.reason : `It does not know ${quote(writtenTerm(part))}. ${UNDERSTOOD}`;
  return new ActionError("refused", `${provider} cannot search for ${quote(query.written)}. ${reason}`);
}
