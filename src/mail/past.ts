import { DAY, MINUTE } from "../common/duration.js";
import type { JsonObject } from "../common/json.js";
import { PAST, type PastItem, type PastReading, type ReadPast } from "../workflow/catalog/past.js";
import { itemSchema } from "../workflow/item.js";
import { mailItem } from "./mail-item.js";
import { firstPages, type Mailbox, type PastMail } from "./mailbox.js";
import { parseQuery, type Term, wantedTerms } from "./search/query.js";

const MAILS_A_STEP = 50;
const FILTERS_A_STEP = 25;
/** Of the owner's own mail, or of what one filter takes. */
const MAX_PAGES = 6;
const KEPT_FIELDS = [...Object.keys(itemSchema.shape), "sender_name", "on_behalf_of"];
const ERRANDS_OWN = /^(errand\/|\$errand)/i;

type At = Parameters<ReadPast<Mailbox>>[2];

/** Whether a search or a trigger picks mail only by when it came, and by its being in the inbox or unread. */
export function takesAllMail({ query = "", from, label }: JsonObject): boolean {
  const isBroad = ({ kind, value }: Term): boolean =>
    kind === "age" || kind === "date" || (["folder", "mark"].includes(kind) && /^(inbox|unread)$/i.test(value));
  return !from && !label && typeof query === "string" && wantedTerms(parseQuery(query)).every(isBroad);
}

async function threadsMatching(
  mailbox: Mailbox,
  search: string,
  period: { after: number; before?: number },
  at: At,
): Promise<string[]> {
  const found = await firstPages(mailbox.list({ query: parseQuery(search), ...period, ...at }), MAX_PAGES);
  return found.map(({ id }) => id);
}

async function begin(mailbox: Mailbox, at: At): Promise<PastReading> {
  const period = { after: at.now - PAST.days * DAY, before: at.now - PAST.settledDays * DAY };
  const left = await mailbox.listPast(period, PAST.mails, at.signal);
  const reading = { left, total: left.length, filters: null, filtered: [], answered: [], period, found: [] };
  if (left.length === 0) return reading;
  return {
    ...reading,
    filters: (await mailbox.filters?.(at.signal)) ?? null,
    answered: await threadsMatching(mailbox, "in:sent", { after: period.after }, at),
  };
}

/** The mailbox itself says what a filter takes, since only it knows every operator. */
async function tryFilters(mailbox: Mailbox, reading: PastReading, filters: string[], at: At): Promise<PastReading> {
  const filtered = new Set(reading.filtered);
  for (const search of filters.slice(0, FILTERS_A_STEP))
    for (const id of await threadsMatching(mailbox, search, reading.period, at)) filtered.add(id);
  return { ...reading, filters: filters.slice(FILTERS_A_STEP), filtered: [...filtered] };
}

async function pastItem({ id, headers, answered, ...state }: PastMail, ownAddress: string | null): Promise<PastItem> {
  const stored = { raw: headers, receivedAt: 0, outgoing: false, url: null };
  const whole = await mailItem({ id, revision: "" }, stored, ownAddress);
  const item = Object.fromEntries(Object.entries(whole).filter(([field]) => KEPT_FIELDS.includes(field)));
  return { ...state, answered, item: item as typeof whole };
}

/** Some providers hold one message in several places, and each tells a part of what was done with it. */
function merged(newer: PastItem, older: PastItem): PastItem {
  return {
    ...newer,
    inInbox: newer.inInbox || older.inInbox,
    read: newer.read || older.read,
    starred: newer.starred || older.starred,
    answered: newer.answered || older.answered,
    labels: [...new Set([...newer.labels, ...older.labels])],
  };
}

async function readSome(mailbox: Mailbox, reading: PastReading, { signal }: At): Promise<PastReading> {
  const ownAddress = await mailbox.address(signal);
  const keyOf = ({ item }: PastItem): string => JSON.stringify([item.id, item.sender]);
  const found = new Map(reading.found.map((each) => [keyOf(each), each]));
  for (const mail of await mailbox.readPast(reading.left.slice(0, MAILS_A_STEP), signal)) {
    if (mail.labels.some((label) => ERRANDS_OWN.test(label))) continue;
    const past = await pastItem({ ...mail, answered: mail.answered || reading.answered.includes(mail.id) }, ownAddress);
    if (past.item.forged === true || !past.item.sender || past.item.sender === ownAddress) continue;
    const newer = found.get(keyOf(past));
    found.set(keyOf(past), newer ? merged(newer, past) : past);
  }
  return { ...reading, left: reading.left.slice(MAILS_A_STEP), found: [...found.values()] };
}

/** Only a sender who recurs can get a rule, so only those are looked up. */
async function markCorrespondents(mailbox: Mailbox, { found }: PastReading, { signal }: At): Promise<void> {
  const senders = found.filter(({ inInbox, item }) => !inInbox && !item.list_id).map(({ item }) => item.sender);
  const timesOf = (sender: string): number => senders.filter((other) => other === sender).length;
  for (const sender of [...new Set(senders)].filter((each) => timesOf(each) >= PAST.fewestAlike)) {
    if (!(await mailbox.hasWrittenTo(sender, signal))) continue;
    for (const { item } of found) if (item.sender === sender) item.from_correspondent = true;
  }
}

/** One short step of reading what a mailbox's owner did with recent mail. It changes nothing there. */
export const readPast: ReadPast<Mailbox> = async (mailbox, earlier, at) => {
  if (!earlier) {
    const reading = await begin(mailbox, at);
    return { reading, pauseMs: reading.total > 0 ? 0 : null };
  }
  const { filters } = earlier;
  const reading = await (filters?.length ? tryFilters(mailbox, earlier, filters, at) : readSome(mailbox, earlier, at));
  if (reading.left.length === 0) await markCorrespondents(mailbox, reading, at);
  const pauseMs = Math.ceil((MINUTE * MAILS_A_STEP) / (mailbox.pastPerMinute ?? Number.POSITIVE_INFINITY));
  return { reading, pauseMs: reading.left.length > 0 ? pauseMs : null };
};
