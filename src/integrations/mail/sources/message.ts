import { z } from "zod";
import type { JsonObject } from "../../../common/json.js";
import { count, quote } from "../../../common/words.js";
import { withCorrespondent } from "../../../mail/judging/correspondents.js";
import { mailItemSchema } from "../../../mail/mail-item.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { firstPages, MAIL_ACCESS } from "../../../mail/mailbox.js";
import { takesAllMail } from "../../../mail/past.js";
import { isSearchedSender, narrowedQuery, term } from "../../../mail/search/narrowing.js";
import { parseQuery, type Query } from "../../../mail/search/query.js";
import { describeMail } from "../../../mail/search/query-words.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Finder, textInput } from "../../../workflow/catalog/action.js";
import { defineEventSource, type Watch } from "../../../workflow/catalog/event-source.js";
import { mailRereading } from "../rereading.js";
import { withinLabels } from "../within-labels.js";
import { MAX_LISTED, pollMail, readIncoming } from "./new-mail.js";

const MAX_SAMPLE_READS = 10;

const input = z.object({
  query: textInput(2000).optional().describe("what the mail must match, as in Gmail's search box"),
  from: textInput(1000).optional().describe("who the mail is from: addresses, domains or names, separated by commas"),
  label: textInput(225).optional().describe("the label that the mail has or is given, or “starred”"),
});

const labelFinder: Finder<Mailbox> = {
  noun: "label",
  source: "labels",
  narrow: withinLabels,
  async search(written, mailbox) {
    const name = await mailbox.labelNamed((written ?? "").trim());
    return name ? [{ id: name, label: name }] : [];
  },
};

function searchFor({ query, from, label }: z.output<typeof input>, watch: Watch): Query {
  const senders = (from ?? "")
    .split(/[,;\n]|\s(?:or|and)\s/i)
    .filter((sender) => sender.trim())
    .map((sender) => term("from", /<([^<>]+)>/.exec(sender)?.[1] ?? sender));
  const name = label && watch.found("label").id;
  const labelled = name && (/^starred$/i.test(name) ? "is:starred" : term("label", name));
  return parseQuery([labelled, senders.join(" OR "), query?.trim()].filter(Boolean).join(" ") || "in:inbox");
}

export const message = defineEventSource({
  name: "gmail.message",
  description: `A matching mail arrives, or an older one is given the label or star (among the newest ${count(MAX_LISTED, "match", "matches")}). Your own mail never counts.`,
  wording: {
    gives: MAIL,
    implies: "arrive~ in, [send~] me, gmail",
    inputs: {
      query: { type: "quote", said: "match~ [the|my] [gmail] [search|query|filter] &<search> _, [the] search|query _" },
    },
    example: "Tell me when mail from dana@example.com arrives",
    narrow(tests, negated, params): JsonObject | undefined {
      const [{ field, value } = { field: "" }, another] = tests;
      if (!negated && !params.from && tests.every(isSearchedSender))
        return { from: tests.map((test) => test.value).join(", ") };
      if (!negated && !another && !params.label && (field === "label" || field === "starred"))
        return { label: field === "label" ? String(value) : field };
      const query = field === "sender" || field === "age" ? undefined : narrowedQuery(tests, negated, params);
      return query === undefined ? undefined : { query };
    },
  },
  input,
  output: mailItemSchema,
  givesAll: takesAllMail,
  scopes: [MAIL_ACCESS.read],
  finds: { label: labelFinder },
  gives: "mail",
  rereads: mailRereading,
  preview({ query, from, label }) {
    const words = describeMail(query ?? "", from ? `mail from ${from}` : "mail");
    const mail = `${/^[aeiou]/.test(words) ? "an" : "a"} ${words}`;
    if (label) return `Whenever ${mail} is ${/^starred$/i.test(label) ? "starred" : `labelled ${quote(label)}`}`;
    return `Whenever ${mail} arrives${from || query ? "" : " in your inbox"}`;
  },
  example: {
    id: "example",
    revision: "example",
    kind: "mail",
    title: "Invoice for March",
    subject: "Invoice for March",
    text: "The invoice for March is attached.",
    email_summary: "The invoice for March is attached.",
    sender: "dana@example.org",
    sender_name: "Dana Lee",
    to: "you@example.com",
    cc: "",
    attachments: ["invoice.pdf"],
    unsubscribe_at: "",
    list_id: null,
    url: null,
  },
  poll: (params, mailbox: Mailbox, watch, cursor) => pollMail(mailbox, searchFor(params, watch), watch, cursor),
  listen: (mailbox, { signal }, arrived) => mailbox.onArrival?.(arrived, signal),
  async sample(params, mailbox, watch) {
    const { now, signal } = watch;
    const listed = await firstPages(
      mailbox.list({ query: searchFor(params, watch), after: undefined, now, signal }),
      1,
    );
    for (const candidate of listed.slice(0, MAX_SAMPLE_READS)) {
      const item = await readIncoming(mailbox, candidate, signal);
      if (item) return withCorrespondent(item, mailbox, watch);
    }
    return undefined;
  },
});
