import { MINUTE, SECOND } from "../common/duration.js";
import { asText } from "../common/json.js";
import { quote } from "../common/words.js";
import type { Change, Fate, Look, Reversal } from "../workflow/catalog/reversal.js";
import type { ItemRef } from "../workflow/item.js";
import { firstPages, type Mailbox } from "./mailbox.js";
import { term } from "./search/narrowing.js";
import { parseQuery } from "./search/query.js";
import { labelKey } from "./thread-input.js";

const MAX_PAGES = 4;
/** One look opens at most this part of the threads that a search may read. */
const OPENED_SHARE = 1 / 25;
/** A label that this many mails have lost, and none has kept, was cleared as a whole. */
const CLEARED_FROM = 3;

function listSince(mailbox: Mailbox, query: string, changes: Change[], look: Look): Promise<ItemRef[]> {
  const after = Math.min(...changes.map(({ receivedAt }) => receivedAt)) - SECOND;
  return firstPages(mailbox.list({ query: parseQuery(query), after: Math.max(after, 0), ...look }), MAX_PAGES);
}

/** The very message must be back, and be its thread's newest there. Otherwise a reply brought the thread back. */
export const movedBack: Reversal<Mailbox> = {
  itemOf: ({ thread_id }) => asText(thread_id),
  said: (title) => `moved ${title} back to your inbox`,
  withheld: ({ id }) => ({ thread_id: id, archived: false }),
  async find(changes, mailbox, look) {
    const inbox = await listSince(mailbox, "in:inbox", changes, look);
    const newest = new Map(inbox.toReversed().map(({ id, revision }) => [id, revision]));
    const back = changes.filter(({ item }) => newest.has(item.id));
    return new Map(
      back.map((change) => [change, newest.get(change.item.id) === change.item.revision ? "reversed" : "moot"]),
    );
  },
};

async function fatesUnder(label: string, changes: Change[], mailbox: Mailbox, look: Look): Promise<[Change, Fate][]> {
  const name = await mailbox.labelNamed(label);
  if (!name) return changes.map((change) => [change, "moot"]);
  const holders = new Set((await listSince(mailbox, term("label", name), changes, look)).map(({ id }) => id));
  const lost: string[] = [];
  const unlisted = new Set(changes.map(({ item }) => item.id).filter((id) => !holders.has(id)));
  for (const id of [...unlisted].slice(0, mailbox.maxResults * OPENED_SHARE)) {
    if (await mailbox.hasLabel(id, name, look.signal)) holders.add(id);
    else lost.push(id);
  }
  if (lost.length === 0) return [];
  const gone = new Set((await mailbox.threadState(lost, look.signal)).flatMap((state) => (state.gone ? state.id : [])));

  const kept = changes.filter(({ item }) => holders.has(item.id));
  const isLoneLoss = holders.size === 0 && unlisted.size - gone.size < CLEARED_FROM;
  // Labelling brings a deleted or renamed label back. Only mail that had it before shows that this is the same one.
  const isSameLabel = ({ stoodAt }: Change): boolean =>
    isLoneLoss || kept.some(({ madeAt }) => madeAt <= stoodAt + MINUTE);
  return changes.flatMap((change): [Change, Fate][] => {
    const { id } = change.item;
    if (holders.has(id)) return [];
    if (gone.has(id) || !isSameLabel(change)) return [[change, "moot"]];
    return lost.includes(id) ? [[change, "reversed"]] : [];
  });
}

export const labelRemoved: Reversal<Mailbox> = {
  itemOf: ({ thread_id }) => asText(thread_id),
  said: (title, { label }) => `took the label ${quote(asText(label))} off ${title}`,
  async find(changes, mailbox, look) {
    const fates: [Change, Fate][] = [];
    const labels = changes.map(({ output }) => asText(output.label));
    for (const [key, label] of new Map(labels.map((each) => [labelKey(each), each]))) {
      const under = changes.filter(({ output }) => labelKey(asText(output.label)) === key);
      fates.push(...(await fatesUnder(label, under, mailbox, look)));
    }
    return new Map(fates);
  },
};
