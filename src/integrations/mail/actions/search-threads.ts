import { z } from "zod";
import { describeDuration, parseDuration, SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { asText, type JsonObject } from "../../../common/json.js";
import { count } from "../../../common/words.js";
import { stillUnanswered } from "../../../mail/answering.js";
import { mailItemSchema } from "../../../mail/mail-item.js";
import type { Mailbox, Search } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { takesAllMail } from "../../../mail/past.js";
import {
  type Collected,
  collectThreads,
  describeCut,
  describeRest,
  leftFields,
  leftOutput,
} from "../../../mail/search/collect.js";
import { nextWindowStart, windowStart } from "../../../mail/search/cursor.js";
import { narrowedQuery } from "../../../mail/search/narrowing.js";
import { parseQuery } from "../../../mail/search/query.js";
import { describeMail } from "../../../mail/search/query-words.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Call, defineAction, textInput } from "../../../workflow/catalog/action.js";
import { isSince, windowOf } from "../../../workflow/catalog/look-back.js";
import { mailRereading } from "../rereading.js";

const SINCE_HELP = "Write a length of time such as 24h, a date such as 2027-01-31, or “cursor”.";
const ANY_TIME = "any time";
const UNANSWERED_HELP = "Write a length of time such as 2 days, or “any time”.";

/** `checked` is given if older mail was left unread. */
type Checked = Collected & { checked?: number };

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

/** Most mail needs no answer, so it reads as much as the mailbox allows. */
async function collectUnanswered(
  mailbox: Mailbox,
  search: Search,
  limit: number,
  call: Call,
  waitedMs: number | undefined,
): Promise<Checked> {
  const before = waitedMs ? (Math.floor((call.now - waitedMs) / SECOND) + 1) * SECOND : undefined;
  if (before !== undefined && search.after !== undefined && search.after >= before - SECOND) {
    const fix = "Look further back than that, or shorten the wait.";
    throw new ActionError(
      "refused",
      `No mail of the period that I read can have waited that long for an answer. ${fix}`,
    );
  }
  const found = await collectThreads(mailbox, { ...search, before }, mailbox.maxResults, call);
  const items = await stillUnanswered(found.items, mailbox, call);
  if (items.length > limit) return { ...found, items: items.slice(0, limit), left: items.length - limit };
  return { ...found, items, ...(found.left > 0 && { checked: found.items.length }) };
}

function describeUnchecked({ checked }: JsonObject): string {
  return `I checked only the newest ${count(Number(checked), "mail")} for an answer. Archive what needs none, or narrow the search.`;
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
    unanswered_for: z
      .string()
      .trim()
      .max(100)
      .refine((length) => length === ANY_TIME || parseDuration(length) !== undefined, UNANSWERED_HELP)
      .optional()
      .describe("keeps only mail that has waited this long for your answer: a length of time, or “any time”"),
  }),
  output: z.object({
    items: z.array(mailItemSchema),
    count: z.int(),
    ...leftFields,
    checked: z.int().optional().describe("with `unanswered_for` and `more`, how many threads it had room to check"),
  }),
  risk: "read",
  givesAll: takesAllMail,
  scopes: [MAIL_ACCESS.read],
  gives: "mail",
  rereads: mailRereading,
  cutShort: (output) => (output.checked ? describeUnchecked : describeCut)(output),
  backlog: {
    rest: describeRest,
    isBounded: ({ since, query }) => Boolean(since) || startsSomewhere(asText(query)),
    givesOnce: ({ since }) => isCursor(asText(since).trim()),
  },
  preview({ query = "in:inbox", max_results = "50", since, unanswered_for }) {
    const mail = describeMail(query);
    const window = since ? windowWords(since) : "";
    const waited = unanswered_for === ANY_TIME ? "" : ` for ${unanswered_for}`;
    const unanswered = unanswered_for ? ` that you have not answered${waited}` : "";
    return `Read ${query.includes("in:inbox") ? "the" : "your"} ${mail}${window}${unanswered} (up to ${max_results} a run)`;
  },
  async run({ query, max_results, since, unanswered_for }, mailbox: Mailbox, call) {
    const { now, signal } = call;
    // A cursor would move past mail that has not yet waited long enough.
    if (unanswered_for && isCursor(since))
      throw new ActionError("refused", "To find unanswered mail, give “since” as a length of time, such as 14 days.");
    const cursor = isCursor(since) ? windowStart(await call.recall("cursor"), now) : undefined;
    const after = cursor ?? (since ? windowOf(since, call) : undefined);
    const limit = Math.min(max_results, mailbox.maxResults);
    const orPlacedAfter = cursor === undefined ? undefined : await firstMark(mailbox, call);
    const search = { query: parseQuery(query), after, orPlacedAfter, now, signal };
    const found: Checked = unanswered_for
      ? await collectUnanswered(mailbox, search, limit, call, parseDuration(unanswered_for))
      : await collectThreads(mailbox, search, limit, call);
    // Saved even when it has not moved, or the first window would slide past mail that was left for later.
    if (cursor !== undefined) call.remember("cursor", nextWindowStart(cursor, found, now));
    return {
      items: found.items,
      count: found.items.length,
      ...leftOutput(found),
      ...(found.checked && { checked: found.checked }),
    };
  },
});
