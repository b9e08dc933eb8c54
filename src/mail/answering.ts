/** Which incoming mail still waits for an answer from the owner. */

import { SECOND } from "../common/duration.js";
import { ActionError } from "../common/errors.js";
import { asText } from "../common/json.js";
import { count } from "../common/words.js";
import type { Item, ItemRef } from "../workflow/item.js";
import { type Mailbox, refuseIfUnable, type Search } from "./mailbox.js";
import { parseQuery } from "./search/query.js";

const MAX_MESSAGES = 100_000;

type Period = Pick<Search, "after" | "now" | "signal">;

/** Every message of a period that matches, newest first. Listing is far cheaper than opening each one. */
export async function listAll(mailbox: Mailbox, query: string, period: Period): Promise<ItemRef[]> {
  const listed: ItemRef[] = [];
  for await (const page of mailbox.list({ ...period, query: parseQuery(query) })) {
    if (listed.push(...page) > MAX_MESSAGES)
      throw new ActionError("refused", `That period holds over ${count(MAX_MESSAGES, "mail")}. Choose fewer days.`);
  }
  return listed;
}

/** The revisions of the messages after which the owner wrote in the same thread, whatever came later still. */
async function answeredIn(mailbox: Mailbox, period: Period): Promise<Set<string>> {
  const sent = new Set((await listAll(mailbox, "in:sent", period)).map(({ revision }) => revision));
  const [threads, answered] = [new Set<string>(), new Set<string>()];
  for (const { id, revision } of sent.size > 0 ? await listAll(mailbox, "-in:draft", period) : []) {
    if (threads.has(id)) answered.add(revision);
    if (sent.has(revision)) threads.add(id);
  }
  return answered;
}

/** A list's or a program's headers excuse nobody from answering a reply, a group's mail or someone they write to. */
function expectsAnswer({ closing, bulk, automated, stands_out }: Item): boolean {
  const isRoutine = !stands_out || stands_out === "notice";
  return closing !== true && !(automated ? stands_out !== "reply" && stands_out !== "group" : bulk && isRoutine);
}

export async function stillUnanswered(
  items: Item[],
  mailbox: Mailbox,
  { now, signal }: Omit<Period, "after">,
): Promise<Item[]> {
  refuseIfUnable(mailbox, "gmail.check_answered");
  const expecting = items.filter(expectsAnswer);
  if (expecting.length === 0) return [];
  const after = Math.min(...expecting.map((item) => Date.parse(asText(item.received_at)))) - SECOND;
  const answered = await answeredIn(mailbox, { after, now, signal });
  const open = expecting.filter(({ revision }) => !answered.has(revision));
  // A thread's state also knows of an answer that left no copy in Sent.
  const states = await mailbox.threadState([...new Set(open.map(({ id }) => id))], signal);
  const settled = new Set(states.flatMap(({ id, answered, gone }) => (answered || gone ? id : [])));
  return open.filter(({ id }) => !settled.has(id));
}
