import type { Token } from "./tokens.js";

const LINKS = Object.entries({
  folder: /\/folders\//,
  spreadsheet: /\/spreadsheets\/(?!d\/e\/)/,
  document: /\/document\/|^https?:\/\/docs\.[^/]+\/d\//,
  ticket: /^https?:\/\/linear\.[^/]+\/(?:.+\/)?issue\/\w/,
  issue: /^https?:\/\/(?:www\.)?git(?:hub)?\.[^/]+\/.+\/(?:issues|pull)\/\d/,
  repository: /^https?:\/\/(?:www\.)?git(?:hub)?\.[^/]+\/[\w-]+\/[\w.-]+(?:\/pulls)?\/?$/,
});
const WORDS = Object.entries({
  extension: /^\*?\.[a-z\d]{2,6}$/,
  path: /^[a-z]\w*(?:\.\w+)+$/i,
  key: /^[a-z]+(?:_[a-z\d]+)+$/i,
  size: /^\d+[kmg]b$/i,
  owner: /^\p{L}\p{Ll}+['’]s$/u,
  folder: /^g?drive\/./i,
  ticket: /^[A-Z]{2,6}-\d+$/,
  issue: /^[\w.-]+\/[\w.-]+#\d+$/,
  repository:
    /^(?!(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\/(?:mon|tue|wed|thu|fri|sat|sun))[a-z][a-z\d-]+\/[a-z][\w.-]+(?:['’]s)?$/,
  range: /^[A-Z]{1,2}\d{1,5}(?::[A-Z]{1,2}\d{0,5})?$/,
});

/** What a token may be besides: a page can be a feed, and a number money. */
const FORMS: Record<string, [Token["kind"], RegExp]> = {
  feed: [
    "link",
    /^https?:\/\/(?:feeds?|rss)\.|[/.=](?:feeds?|rss2?|atom)(?:\.\w+)?\/?(?:[?&]|$)|\/(?:feeds?|rss)\/|(?<!sitemap)\.xml(?:\?|$)/i,
  ],
  blog: ["link", /[/.](?:blogs?|podcasts?|substack|posts|articles)(?:[/.]|$)/i],
  site: ["link", /^https?:\/\/[^/]+\/?$/],
  json: ["link", /\.json(?:\?|$)|[/.]api[/.]/i],
  plural: ["word", /^\p{L}{2,}[^siu'’]s$/iu],
  percent: ["number", /%$/],
  money: ["number", /[$€£]/],
};

export function hasForm({ kind, value }: Token, form: string): boolean {
  return FORMS[form]?.[0] === kind && FORMS[form][1].test(value);
}

const SEARCH = /(?:^|[ (-])(?:from|to|cc|subject|is|has|label|in|list|filename|category):\S/i;

/** What a link leads to, or what a word such as "example-org/web" stands for, going by its form. */
export function shapeOf({ kind, value }: Token): string | undefined {
  if (kind === "link") return LINKS.find(([, shape]) => shape.test(value))?.[0] ?? "page";
  if (kind === "quote" && SEARCH.test(value)) return "search";
  // A team's key, as in "ENG-12".
  if (kind === "word" && /^(?!PRS?$)[A-Z]{2,6}$/.test(value)) return "team";
  return kind === "word" && /[/._\d'’]/.test(value) ? WORDS.find(([, shape]) => shape.test(value))?.[0] : undefined;
}
