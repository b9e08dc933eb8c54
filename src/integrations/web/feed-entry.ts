import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { contentHash } from "../../common/json.js";
import type { GuardedClient } from "../../net/client.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { defineEventSource } from "../../workflow/catalog/event-source.js";
import type { ItemKind, SourceWording } from "../../workflow/catalog/wording.js";
import { itemSchema, itemsSchema, toItem } from "../../workflow/item.js";
import { restoredAtIn } from "../../workflow/runs/restored.js";
import { newestEntry, pollFeed } from "./following.js";
import { urlInput } from "./page.js";

const FIRST_DAYS = 7;
const SITE = "<page>|<domain>";
const BLOG = "<blog>|<feed>|blog|podcast|feed";
const PIECE = "post|article|entry|item|episode|story|headline";
const VISIT =
  "(check|read|follow|watch|visit|monitor, look at, keep an eye on) [the blog|feed at] &(<blog>|<feed>) _one";
const FIND_FEED = "find|use|get its|the|their [rss] feed [if it|they|there has|have|is one] $";
const FOR_POSTS = `for [new] ${PIECE}`;
const NEW_ONES = `(new one|${PIECE}, what|anything [is] new) [[that] they|it publish~|post~] &($, to|in|into)`;
const ANY_ENTRY = `anything|everything|${PIECE}`;
const SAYING = "(saying|mentioning|containing, that say~|mention~|contain~)";
/** What feeds are made of. Anywhere but before the address, these narrow the entries: "posts about jobs". */
const SORT =
  "!about|on|for|of|mention~|with|are|is|and|or incident|advisory|review|release|update|job|listing|video|announcement|notice|alert|paper|comic|issue|recipe|deal|bulletin|change ?([posted|published|listed] from|on|in|at|to [$a] [rss|feed] <page>)";
/** A run lists what is new since the last. */
const LATELY =
  "new|latest|recent, what is new, [from|in|of|over|during] [the] this|last|past|that week|month|day, the week|day|month, today|yesterday, since [the] last time|run|digest|one";

const TERM = "&<word> _one !(and|or|but|every|each|on|in|at|to|from|for|only|it|them|me|please|daily|weekly)";
const SPARING = `?(<feed> ... except|skip~|ignore~|exclude~|not) [for] [the|any] [${PIECE}|ones|those|anything] about`;
/** Up to three words that are looked for together, as if they were in quotes. */
const PHRASES = Object.fromEntries(
  ["{1}", "{1} {2}", "{1} {2} {3}"].flatMap((words, more) => {
    const terms = `${TERM} `.repeat(more + 1);
    return [
      [`?(<feed> ...) ${ANY_ENTRY} ${SAYING} ${terms}&(and|<comma>|<stop>, $)`, `entries that mention “${words}”`],
      [`${SPARING} ${terms}&($, <stop>)`, `those that mention “${words}”`],
    ];
  }),
);

const ENTRY: ItemKind = {
  noun: "feed entry",
  plural: "feed entries",
  said: `[rss|atom|json|news|podcast] feed, rss|atom, [blog] ${PIECE}`,
  line: "{{feed}}: {{title}}\n{{link}}",
  shown: ["title", "text"],
  fields: {
    text: { type: "text", paths: ["text", "title"], called: "text|content|description|body", isDefault: true },
    title: { type: "text", called: "title|headline" },
    link: { type: "text", paths: ["url"], called: "link|url" },
    date: { type: "date", paths: ["received_at"], called: "[publication|published] date" },
    author: { type: "text", called: "author", cues: [{ said: "[written] by _", type: "proper", op: "contains" }] },
    feed: { type: "text", called: "feed|site|blog name" },
  },
};

const WORDING: SourceWording = {
  gives: ENTRY,
  unless: "$be|go~ down|offline|unreachable",
  implies: `${SORT}, (competitor|rival|team|company) &(publish~|has|have), changelog, publish~|post~|release~|follow~|subscribe~|update~|change~|blog|podcast|site|website|news|out|own|drop~|upload~|<bracket>, go~ live|up`,
  paraphrases: {
    [`?new one &(... (${BLOG}))`]: "posts",
    [`${VISIT} [${FOR_POSTS}] and _ ${NEW_ONES}`]: "{2} new posts from {1}",
    [`${VISIT} [${FOR_POSTS}] &(every|each|on|at|daily|weekly|once) _ [${FOR_POSTS}] and _ ${NEW_ONES}`]:
      "{2} {3} new posts from {1}",
    "(anything|everything|whatever|what) [is] new &(from <page>, on|at <blog>)": "new posts",
    "?new &(<plural> from <page>) _one": "posts",
    "the [<word>] [<word>] <plural> <comma>|<bracket> &<feed> _one <comma>|<bracket>": "new posts from {1}",
    "?(<feed> ... <channel>) as [and when] they are published|posted|released": "",
    ...PHRASES,
    "?follow &(<page> and ... (they|it publish~|post~, each new <word>, new post|article|story)) _one": "the feed {1}",
    "?(<feed> has) anything|something about &(the|<name>) [the]": "an entry that mentions",
    [`?follow &(<page> ... ${ANY_ENTRY} that|mentioning|about) _one`]: "the feed {1}",
    "?(mention~) a|an &(<word> [<word>] ($, or|<comma>|<stop>))": "",
    "?(mention~ .. or) a|an &(<word> [<word>] ($, <comma>|<stop>))": "",
    "?(<feed> ... but|<comma>) not &<word> _one ones": "not those that mention “{1}”",
    "?(<feed> for) job|listing|review|release|advisory|notice|paper &(with|that|mentioning)": "entries",
    [`?(new ${PIECE}|notice from|on) [the] <word> [<word>] page|site|website &<page>`]: "the feed",
    "keep &(me|us|<channel>|<person>) _one (up to date, posted|updated|informed) with|on|about &<feed>|<blog>":
      "send {1} new posts from",
    "?(watch|monitor|follow|scan <feed>) for &<name>|<quote> _ &(and|<comma>|<stop>)": "for entries that mention {1}",
    "?mention~ the &<name>": "",
    "?(new post|article|story from|on|at) &<page> _one": "the feed {1}",
    "follow|watch $a [<word>] [<word>] blog at|on &<page> _one and _ [its|their|the|any] new post|article":
      "{2} new posts from {1}",
    "?(<page> ...) in one|a [single] message|dm|list|digest &(on|every|each|at)": "",
    "?(summarize ... <page> ...) for &(<channel> $)": "and post it in",
    "?(publish~|post~|new|out) overnight": "",
    [`&<page> _one _ <stop>|<comma> [and] ${FIND_FEED}`]: "the feed {1} {2}",
    "[any|every|each|all] mention of _ on|in|at|from &(<feed>, $a feed)": "any entry that mentions {1} from",
  },
  inputs: {
    url: { type: "link", said: "_", many: "each", ask: "Which feed should I follow? Paste its link, or its site's." },
  },
};

/** Beside a link, the words can mean nothing else. */
function wordings(alias: string, example: string): SourceWording[] {
  return [
    {
      ...WORDING,
      said: "rss|atom, $a|podcast|json|news feed, blog|podcast .. publish~|episode",
    },
    {
      ...WORDING,
      alias,
      standsAlone: true,
      example,
      said: `?<feed>, ?(<blog> ... each|every post), ?(publish~|post~ on|at|to <blog>), ?(<blog> publish~|post~), ?(post|article|episode|entry on|from|at <page>), ?(blog|podcast ... <page> ... publish~|article|episode), ?(<page> ... new .. post|article|episode|entry), rss|atom|feed ?(.. ${SITE}), &(${SITE} .. (rss|atom|feed|publish~, new .. ${PIECE})) ?${SITE}, new ?(.. ${PIECE} ... on|at|from|in <page>), new ?(.. post|article|episode on <domain>)`,
    },
  ];
}

const input = z.object({ url: urlInput.describe("the address of the feed, or of a page that names one") });

export const feedEntry = defineEventSource<GuardedClient, typeof input>({
  name: "feed.entry",
  description: "An RSS, Atom or JSON feed has a new entry.",
  wording: wordings("feed.entry_at", "When the feed https://example.com/blog has a new entry, post it in #news"),
  input,
  output: itemSchema.extend({ author: z.string(), feed: z.string().describe("the feed's title") }),
  gives: "feed entry",
  preview: ({ url = "a site" }) => `Whenever the feed of ${url} has a new entry`,
  example: toItem({
    title: "Spring release",
    text: "What is new this spring.",
    url: "https://example.com/blog/spring",
    author: "Dana",
    feed: "Example blog",
  }),
  poll: ({ url }, client, watch, cursor) => pollFeed(url, client, watch, cursor),
  sample: ({ url }, client, watch) => newestEntry(url, client, watch),
});

export const newEntries = defineAction<GuardedClient, typeof input>({
  name: "feed.new_entries",
  description: `Lists a feed's entries that are new since the last run, or at first those of the last ${FIRST_DAYS} days.`,
  wording: wordings(
    "feed.new_entries_at",
    "Every Monday at 9am send me the new posts from https://example.com/blog",
  ).map((wording) => ({ ...wording, implies: `${wording.implies}, ${LATELY}`, heading: "New at {url}" })),
  input,
  output: itemsSchema.extend({ more: z.boolean().describe("whether the rest wait for the next run") }),
  risk: "read",
  destinations: ["url"],
  gives: "feed entry",
  preview: ({ url = "a site" }) => `Read what is new in the feed of ${url}, at first from the last ${FIRST_DAYS} days`,
  async run({ url }, client, call) {
    const { now, signal } = call;
    const memo = `feed/${contentHash(url)}`;
    const saved = await call.recall(memo);
    const since = restoredAtIn(saved) ?? now - FIRST_DAYS * DAY;
    const { events, cursor, more = false } = await pollFeed(url, client, { now, signal, since }, saved);
    call.remember(memo, cursor);
    return { items: events.map(({ item }) => item), count: events.length, more };
  },
});
