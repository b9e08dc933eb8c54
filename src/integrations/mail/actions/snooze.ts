import { DateTime } from "luxon";
import { z } from "zod";
import { momentIn } from "../../../calendar/moments.js";
import { DAY, parseDuration } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { instant } from "../../../common/instant.js";
import { asText } from "../../../common/json.js";
import { capitalize, quote } from "../../../common/words.js";
import { MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { term } from "../../../mail/search/narrowing.js";
import { parseQuery } from "../../../mail/search/query.js";
import { labelMark, SNOOZED_LABEL, threadInput, threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import { lastSeen } from "./last-seen.js";

const CUT_SHORT = "I'm bringing the mail that it had snoozed back to your inbox.";
const STRANDED = `I couldn't bring some snoozed mail back, and will try again each day. Look for it under ${SNOOZED_LABEL}.`;
const PUT_AWAY_AND_BACK =
  "hide|archive|park|hold _ [(when|as) they|it arrive~|come~ [in]] [<comma>] and|then [then] (bring|put|move it|them back, return|resurface|unhide it|them) [to|in my|the inbox]";
const MORNING = "8:00";
const MAX_DAYS = 366;

/** Spells out "the 15th", "the last day" and "15 march 2027" as dates. A day of the month is the next one after today. */
function withDate(until: string, now: number, zone: string): string {
  const today = DateTime.fromMillis(now, { zone });
  const nextDay = (day: number): string | undefined =>
    [today, today.plus({ months: 1 })]
      .map((month) => month.set({ day: Math.min(day, month.daysInMonth ?? day) }))
      .find((date) => date > today)
      ?.toISODate() ?? undefined;
  return until
    .replace(/^the (?:(\d\d?)\w\w|last day)/, (said, day = 31) => nextDay(Number(day)) ?? said)
    .replace(
      /^\d\d? [a-z]+ \d{4}/i,
      (said) => DateTime.fromFormat(said, "d MMMM y", { locale: "en" }).toISODate() ?? said,
    );
}

/** A day means its morning, and a time that has just gone by means the next such time. A date that is over gives none. */
function endOf(said: string, now: number, zone: string): number | undefined {
  const until = withDate(said, now, zone);
  const written = momentIn(until, now, zone).wholeDay ? `${until} ${MORNING}` : until;
  const end = [now, now + DAY].map((from) => momentIn(written, from, zone).at).find((at) => at > now);
  if (end === undefined && /^\d\d? [a-z]+ \d{4}/i.test(said)) return undefined;
  if (end !== undefined && end <= now + MAX_DAYS * DAY) return end;
  throw new ActionError("refused", `I can't snooze mail until ${quote(until)}. Choose a time within the next year.`);
}

function describeEnd(until: string): string {
  if (parseDuration(until) !== undefined) return `for ${until}`;
  if (/^\d\d? [a-z]+ \d{4}/.test(until)) return `until ${until.replace(/[a-z]+/, capitalize)}`;
  if (until.startsWith("the ")) return `until ${until.replace(/^the (last day|\w+)/, "$& of the month")}`;
  const time = /^[a-z]+(day|morrow)$/.test(until) ? `${until} ${MORNING}` : until;
  return `until ${time.replace(/^(?!to)[a-z]+day/, capitalize).replace(/(?<=day|morrow) (?=\d)/, " at ")}`;
}

/** False if it is no longer snoozed. The label goes last, so that a repeat finishes the job. */
async function bringBack(threadId: string, mailbox: Mailbox, signal: AbortSignal, asUnread: boolean): Promise<boolean> {
  const [state] = await mailbox.threadState([threadId], signal);
  if (state?.gone || !(await mailbox.hasLabel(threadId, SNOOZED_LABEL, signal))) return false;
  await mailbox.unarchive(threadId);
  if (asUnread) await mailbox.setLabel(threadId, "UNREAD", true, signal);
  return mailbox.setLabel(threadId, SNOOZED_LABEL, false, signal);
}

export const endSnooze = defineAction({
  name: "gmail.end_snooze",
  description: "Brings a thread that Errand snoozed back to the inbox, unread. A snooze calls it by itself.",
  input: z.object({ thread_id: threadInput.describe("the mail to bring back") }),
  output: z.object({ thread_id: z.string(), returned: z.boolean().describe("false if it was no longer snoozed") }),
  risk: "external_write",
  effects: [],
  scopes: [MAIL_ACCESS.modify],
  safeToRepeat: true,
  fromItem: { thread_id: threadOf },
  preview: () => "Bring the snoozed mail back to the inbox",
  done: "brought back",
  bringsBack: ({ thread_id }) => thread_id,
  didNothing: ({ returned }) => returned === false,
  produced: ({ thread_id }) => [labelMark(asText(thread_id), "UNREAD")],
  run: async ({ thread_id }, mailbox: Mailbox, { signal }) => ({
    thread_id,
    returned: await bringBack(thread_id, mailbox, signal, true),
  }),
});

export const endAllSnoozes = defineAction({
  name: "gmail.end_all_snoozes",
  description: `Brings every thread under ${SNOOZED_LABEL} back to the inbox, unread. Errand calls it by itself after a restore.`,
  input: z.object({}),
  output: z.object({ count: z.int().describe("how many came back") }),
  risk: "external_write",
  effects: [],
  scopes: [MAIL_ACCESS.modify],
  safeToRepeat: true,
  preview: () => "Bring all snoozed mail back to the inbox",
  done: "brought back",
  async run(_input, mailbox: Mailbox, { signal, now }) {
    const label = await mailbox.labelNamed(SNOOZED_LABEL);
    if (!label) return { count: 0 };
    const search = { query: parseQuery(term("label", label)), after: undefined, beyondInbox: true, now, signal };
    const threads = new Set<string>();
    for await (const page of mailbox.list(search)) for (const { id } of page) threads.add(id);
    let count = 0;
    for (const id of threads) count += Number(await bringBack(id, mailbox, signal, true));
    return { count };
  },
});

export const snooze = defineAction({
  name: "gmail.snooze",
  description: `Keeps a thread under the label ${SNOOZED_LABEL} for up to a year, and then brings it back to the inbox, unread.`,
  wording: {
    said: "snooze, hide|hold|park|defer|postpone [back] ... ?(until|till|til), keep ... (out of, away from) the|my inbox ?(until|till|til), hide ... ?(for <number>|a|an|two|three $unit)",
    title: "snooze",
    takes: MAIL,
    inputs: {
      until: {
        type: "until",
        said: [
          "until|till|til _",
          "for _",
          "to &(<clock>|$weekday|tomorrow|next, the <number>|<word> $) _",
          "^ [$it] _ $",
        ],
        ask: "Until when should I snooze it?",
        choices: ["tomorrow", "Monday", "3 days"],
      },
    },
    paraphrases: {
      "put|keep|take|move|tuck|set|get|push _ (out of sight, out of the|my way|inbox, aside|away, to one side, on hold) &(until|till|til)":
        "snooze {1}",
      [`${PUT_AWAY_AND_BACK} [on|at] &(<clock>|<number>|$weekday|tomorrow|next|the)`]: "snooze {1} until",
      [`${PUT_AWAY_AND_BACK} in|after`]: "snooze {1} for",
      "hold|keep it|them back &(until|till|til)": "snooze it",
    },
    example: "Snooze newsletters until Saturday morning",
  },
  input: z.object({
    thread_id: threadInput.describe("the mail to snooze"),
    until: textInput(100).describe("when it comes back, such as “2 hours”, “tomorrow” or “saturday 9:00”"),
  }),
  output: z.object({
    thread_id: z.string(),
    snoozed: z.boolean().describe("false if it was deleted, has newer mail, or the date is over"),
    until: z.string(),
    by_length: z.boolean().describe("whether a length of time was given, and not a day or an hour"),
  }),
  risk: "external_write",
  effects: ["archives", "labels"],
  scopes: [MAIL_ACCESS.modify],
  safeToRepeat: true,
  hidesItem: true,
  fromItem: { thread_id: threadOf },
  preview: ({ until }) => `Snooze the mail${until ? ` ${describeEnd(until)}` : ""}`,
  aside: () =>
    `it waits under ${SNOOZED_LABEL}, and comes back unread, sooner if this is turned off; any later step waits for that`,
  done: "snoozed",
  bringsBack: ({ thread_id }) => thread_id,
  didNothing: ({ snoozed }) => snoozed === false,
  later: {
    action: endSnooze.name,
    params: ({ thread_id }) => ({ thread_id }),
    due: ({ snoozed, until, by_length }) =>
      snoozed === true ? { at: Date.parse(asText(until)), keepsLength: by_length === true } : undefined,
    forAll: endAllSnoozes.name,
    ifStopped: CUT_SHORT,
    ifFailed: STRANDED,
  },
  async run({ thread_id, until }, mailbox: Mailbox, call) {
    const { signal, now, owner } = call;
    const end = endOf(until, now, owner.timezone);
    const snoozed =
      end !== undefined &&
      (await lastSeen(thread_id, mailbox, call)) !== undefined &&
      (await mailbox.setLabel(thread_id, SNOOZED_LABEL, true, signal)) &&
      (await mailbox.archive(thread_id, signal));
    return {
      thread_id,
      snoozed,
      until: instant(end ?? now),
      by_length: parseDuration(until.replace(/^in /i, "")) !== undefined,
    };
  },
  async undo({ thread_id }, _output, mailbox) {
    await bringBack(thread_id, mailbox, new AbortController().signal, false);
  },
});
