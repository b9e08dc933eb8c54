import { z } from "zod";
import { instant } from "../../common/instant.js";
import { contentHash, type Json } from "../../common/json.js";
import { withoutStamps } from "../../common/stamps.js";
import { clip } from "../../common/words.js";
import type { GuardedClient } from "../../net/client.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import { compare, describeChanges, describeEntries, type Version } from "./changes.js";
import { type Entry, type Feed, MAX_ENTRIES, readFeed } from "./feed.js";
import { assertFits, PAGE_LIMITS, type Page, pageAddress, readPage, urlInput } from "./page.js";
import { tellUnseen } from "./unseen.js";

const MAX_SAMPLE_LENGTH = 2000;

const input = z.object({
  url: urlInput.describe("the address of the page to watch"),
  watch_dates: z
    .boolean()
    .default(false)
    .describe("whether a line counts as changed when only a past date, a time or an age moved"),
});

/** Counting the changes gives each its own revision, even when a page goes back to what it was. */
const baselineSchema = z.object({
  changes: z.int(),
  text: z.string(),
  places: z.array(z.tuple([z.int(), z.int()])).optional(),
  atFirst: z.string().optional(),
  /** A feed's entries so far, those that have left it included, so that one that comes back is not new. */
  seen: z.array(z.string()).optional(),
});
type Baseline = z.infer<typeof baselineSchema>;
type Look = { text: string; kept: Omit<Baseline, "changes"> };

async function lookAtFeed(entries: Entry[], address: URL, baseline: Baseline | undefined): Promise<Look> {
  // Version 0.1.0 kept a feed as its source.
  const earlier = async (): Promise<Feed | undefined> => readFeed(baseline?.text ?? "", address).catch(() => undefined);
  const seen = new Set(baseline?.seen ?? (await earlier())?.entries.map(({ key }) => key));
  const keys = new Set([...entries.map(({ key }) => key), ...seen]);
  const text = describeEntries(entries.filter(({ key }) => !seen.has(key)));
  return { text, kept: { text: "", seen: [...keys].slice(0, MAX_ENTRIES) } };
}

async function lookAtPage(page: Page, keyOf: (line: string) => string, baseline: Baseline | undefined): Promise<Look> {
  assertFits(page);
  const told = async (before: Version, after: Version): Promise<string> =>
    describeChanges(await compare(before, after, keyOf));
  let text = baseline ? await told(baseline, page) : "";
  // Text that was taken to fade in may be a notice that the site switches on and off.
  if (baseline && !text && (baseline.atFirst ?? page.atFirst) !== undefined) {
    text = await told({ text: baseline.atFirst ?? baseline.text }, { text: page.atFirst ?? page.text });
  }
  // A feed's address may show a notice for a while, and its entries are not new when they are back.
  const kept = {
    text: page.text,
    ...(page.places && { places: page.places }),
    ...(page.atFirst !== undefined && { atFirst: page.atFirst }),
    ...(baseline?.seen && { seen: baseline.seen }),
  };
  return { text, kept };
}

export const checkPage = defineAction<GuardedClient, typeof input>({
  name: "web.check_page",
  description: `Says which lines of a public web page changed since the last check, or which entries of a feed are new, for pages up to ${PAGE_LIMITS}.`,
  input,
  output: itemsSchema.extend({
    text: z.string().describe("what changed; on the first look, the start of the text that will be watched"),
    first_look: z.boolean(),
    title: z.string(),
    url: z.string(),
  }),
  risk: "read",
  destinations: ["url"],
  gives: "page change",
  preview: ({ url = "the page", watch_dates = "" }) =>
    `Check ${url} for changes to its text${/^(true|yes)$/i.test(watch_dates) ? "" : ", ignoring stamps such as “updated today”"}`,
  async run({ url: written, watch_dates }, client, call) {
    const address = pageAddress(written);
    const page = await readPage(address, client, call);
    const [{ title, entries }, url] = [page, address.href];
    await tellUnseen(page, call, url);
    const memo = `page/${contentHash(url)}`;
    const baseline = baselineSchema.safeParse(await call.recall(memo)).data;
    const { text, kept } = await (entries
      ? lookAtFeed(entries, address, baseline)
      : lookAtPage(page, watch_dates ? String : (line) => withoutStamps(line, call.now), baseline));
    const unchanged = { items: [], count: 0, text: "", first_look: false, title, url };
    if (!baseline) {
      call.remember(memo, { ...kept, changes: 0 } as Json);
      return { ...unchanged, text: clip(page.text, MAX_SAMPLE_LENGTH), first_look: true };
    }

    if (!text) return unchanged;
    const changes = baseline.changes + 1;
    call.remember(memo, { ...kept, changes } as Json);
    const revision = contentHash([url, changes, page.text]);
    // Each change is an item of its own: it can be asked about, or get a ticket, while an earlier one still waits.
    const item: Item = {
      id: revision,
      revision,
      kind: "page change",
      title: entries ? `News from ${title}` : `${title} changed`,
      text,
      sender: address.host,
      list_id: null,
      url,
      received_at: instant(call.now),
    };
    return { ...unchanged, items: [item], count: 1, text };
  },
});
