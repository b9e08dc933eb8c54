import { z } from "zod";
import { describeDuration, parseDuration } from "../../../common/duration.js";
import { asText } from "../../../common/json.js";
import { mailItemSchema } from "../../../mail/mail-item.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { takesAllMail } from "../../../mail/past.js";
import { collectThreads, describeCut, describeRest, leftFields, leftOutput } from "../../../mail/search/collect.js";
import { nextWindowStart, windowStart } from "../../../mail/search/cursor.js";
import { narrowedQuery } from "../../../mail/search/narrowing.js";
import { parseQuery } from "../../../mail/search/query.js";
import { describeMail } from "../../../mail/search/query-words.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Call, defineAction, textInput } from "../../../workflow/catalog/action.js";
import { isSince, windowOf } from "../../../workflow/catalog/look-back.js";
import { mailRereading } from "../rereading.js";

const SINCE_HELP = "Write a length of time such as 24h, a date such as 2027-01-31, or “cursor”.";

/** A bound inside an alternative bounds nothing. */
function startsSomewhere(query: string): boolean {
  return parseQuery(query).conditions.some(
    (each) => "operator" in each && ["newer_than", "after"].includes(each.operator),
  );
}

function isCursor(since: string | undefined): boolean {
  return since?.toLowerCase() === "cursor";
}

/** What the mailbox held at the first run. Whatever is put there later is new, however old its date. */
async function firstMark(mailbox: Mailbox, call: Call): Promise<number | undefined> {
  if (!mailbox.mark) return undefined;
  const kept = await call.recall("mark");
  const mark = typeof kept === "number" ? kept : await mailbox.mark();
  call.remember("mark", mark);
  return mark;
}

function windowWords(since: string): string {
  if (isCursor(since)) return " that is new since the last run, starting with the last 24 hours";
  const length = parseDuration(since);
  return length === undefined
    ? ` that arrived since ${since}`
    : ` from the last ${describeDuration(length).replace(/^1 /, "")}`;
}

export const searchThreads = defineAction({
  name: "gmail.search_threads",
  description: "Finds mail threads, newest first, leaving out those that this workflow has already taken.",
  wording: {
    gives: MAIL,
    window: "since",
    fixed: { query: "in:inbox", max_results: 200 },
    heading: "Mail:",
    implies: "sit~|wait~|miss~|remain~|stay~|left, who wrote|emailed",
    example: "Every Friday at 4pm list my starred mail",
    narrow(tests, negated, params) {
      const query = narrowedQuery(tests, negated, params);
      const names = (...fields: string[]): boolean => !negated && tests.some(({ field }) => fields.includes(field));
      if (query === undefined) return undefined;
      // Mail that a person has singled out is wanted wherever it lies, and starred, read or old mail whenever it came.
      return {
        query: names("label", "starred", "sender") ? query.replace(/^in:inbox /, "") : query,
        ...((names("starred", "age") || (negated && tests.some(({ field }) => field === "unread"))) && { since: null }),
      };
    },
  },
  input: z.object({
    query: textInput(2000).default("in:inbox").describe("what to search for, as in Gmail's search box"),
    max_results: z.int().min(1).max(5000).default(50).describe("the most threads to read in one run"),
    since: z
      .string()
      .trim()
      .max(100)
      .refine((since) => isCursor(since) || isSince(since), SINCE_HELP)
      .optional()
      .describe(
        "how far back to read: an instant, a length of time such as 24h, or “cursor” to start 24 hours back and then follow new mail",
      ),
  }),
  output: z.object({ items: z.array(mailItemSchema), count: z.int(), ...leftFields }),
  risk: "read",
  givesAll: takesAllMail,
  scopes: [MAIL_ACCESS.read],
  gives: "mail",
  rereads: mailRereading,
  cutShort: describeCut,
  backlog: {
    rest: describeRest,
    isBounded: ({ since, query }) => Boolean(since) || startsSomewhere(asText(query)),
    givesOnce: ({ since }) => isCursor(asText(since).trim()),
  },
  preview({ query = "in:inbox", max_results = "50", since }) {
    const mail = describeMail(query);
    const window = since ? windowWords(since) : "";
    return `Read ${query.includes("in:inbox") ? "the" : "your"} ${mail}${window} (up to ${max_results} a run)`;
  },
  async run({ query, max_results, since }, mailbox: Mailbox, call) {
    const { now, signal } = call;
    const cursor = isCursor(since) ? windowStart(await call.recall("cursor"), now) : undefined;
    const after = cursor ?? (since ? windowOf(since, call) : undefined);
    const limit = Math.min(max_results, mailbox.maxResults);
    const orPlacedAfter = cursor === undefined ? undefined : await firstMark(mailbox, call);
    const search = { query: parseQuery(query), after, orPlacedAfter, now, signal };
    const found = await collectThreads(mailbox, search, limit, call);
    // Saved even when it has not moved, or the first window would slide past mail that was left for later.
    if (cursor !== undefined) call.remember("cursor", nextWindowStart(cursor, found, now));
    return { items: found.items, count: found.items.length, ...leftOutput(found) };
  },
});
