import { z } from "zod";
import { DAY, SECOND } from "../../../common/duration.js";
import { asText } from "../../../common/json.js";
import { isPublicMailDomain } from "../../../common/public-mail.js";
import { quote } from "../../../common/words.js";
import { listAll } from "../../../mail/answering.js";
import { mailItemSchema } from "../../../mail/mail-item.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS, refuseIfUnable } from "../../../mail/mailbox.js";
import { collectThreads, describeCut, describeRest, leftFields, leftOutput } from "../../../mail/search/collect.js";
import { parseQuery } from "../../../mail/search/query.js";
import { workingDaysBefore } from "../../../schedule/working-days.js";
import { defineAction } from "../../../workflow/catalog/action.js";
import type { Item, ItemRef } from "../../../workflow/item.js";

const LOOK_BACK_DAYS = 30;

/** The two newest messages of every thread, newest first. */
function lastMessages(listed: ItemRef[]): Map<string, string[]> {
  const last = new Map<string, string[]>();
  for (const { id, revision } of listed) last.set(id, [...(last.get(id) ?? []), revision].slice(0, 2));
  return last;
}

function term(operator: string, value: string | undefined): string {
  return value ? `${operator}:"${value.replace(/^\*?@|"/g, " ").trim()}"` : "";
}

function staysInside(to: string, ownAddress: string | null | undefined): boolean {
  const domain = ownAddress?.split("@")[1]?.toLowerCase() ?? "";
  return !isPublicMailDomain(domain) && to.split(", ").every((address) => address.endsWith(`@${domain}`));
}

export const findUnanswered = defineAction({
  name: "gmail.find_unanswered",
  description: `Finds threads in which you wrote last and have waited that many days for an answer, or up to ${LOOK_BACK_DAYS} days longer. A closing “Thanks!” waits for none.`,
  input: z.object({
    days: z.int().min(1).max(365).default(3).describe("how many days to wait for an answer"),
    working_days: z.boolean().default(false).describe("whether to skip Saturdays and Sundays in counting them"),
    outside_only: z.boolean().default(false).describe("whether to leave out mail that went only to your own domain"),
    to: z.string().max(320).optional().describe("the address or domain that the mail went to"),
    subject: z.string().max(200).optional().describe("words in its subject"),
    max_results: z.int().min(1).max(500).default(50).describe("the most threads to read in one run"),
  }),
  output: z.object({
    items: z.array(mailItemSchema.extend({ days_waiting: z.int() })),
    count: z.int(),
    ...leftFields,
  }),
  risk: "read",
  scopes: [MAIL_ACCESS.read],
  gives: "mail",
  cutShort: describeCut,
  backlog: { rest: describeRest, isBounded: () => false, givesOnce: () => false },
  preview: ({ days = "3", working_days, outside_only, to, subject }) =>
    `Find mail you sent ${to ? `to ${to} ` : ""}${subject ? `with ${quote(subject)} in the subject ` : ""}${outside_only === "true" ? "outside your domain " : ""}that has had no answer for ${days} ${working_days === "true" ? "working " : ""}${days === "1" ? "day" : "days"}`,
  async run({ days, working_days, outside_only, max_results, to, subject }, mailbox: Mailbox, call) {
    refuseIfUnable(mailbox, "gmail.find_unanswered");
    const { now, signal } = call;
    const since = working_days ? workingDaysBefore(now, days, call.owner.timezone) : now - days * DAY;
    const window = { after: since - LOOK_BACK_DAYS * DAY, now, signal };
    const last = lastMessages(await listAll(mailbox, "-in:draft", window));
    const before = (Math.floor(since / SECOND) + 1) * SECOND;
    // Thanks that follow the owner's own mail leave that one unanswered.
    const awaitsAnswer = async ({ id, closing }: Item): Promise<boolean> => {
      const revision = last.get(id)?.[1];
      if (closing !== true) return true;
      return revision !== undefined && (await mailbox.read({ id, revision }, signal))?.outgoing === true;
    };
    const found = await collectThreads(
      mailbox,
      { ...window, before, query: parseQuery(["in:sent", term("to", to), term("subject", subject)].join(" ").trim()) },
      max_results,
      call,
      ({ id, revision }) => last.get(id)?.[0] === revision,
      awaitsAnswer,
    );
    const ownAddress = await mailbox.address(signal);
    const items = found.items
      .filter(
        (item) =>
          item.to !== ownAddress && !item.automated && !(outside_only && staysInside(asText(item.to), ownAddress)),
      )
      .map((item) => ({ ...item, days_waiting: Math.round((now - Date.parse(asText(item.received_at))) / DAY) }));
    return { items, count: items.length, ...leftOutput(found) };
  },
});
