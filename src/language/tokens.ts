import { plainWords, singularsOf, stemsOf } from "./spelling.js";

export type TokenKind =
  | "word"
  | "number"
  | "clock"
  | "quote"
  | "channel"
  | "person"
  /** <!here> and user groups. */
  | "group"
  | "address"
  | "domain"
  | "link"
  | "emoji"
  | "arrow"
  | "colon"
  | "comma"
  | "bracket"
  /** The end of a sentence, a line or a list entry. */
  | "stop";

/** A stretch of the text as it arrived. */
export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  kind: TokenKind;
  /** Without quotation marks or needless markup: "#ops", an address, a URL, a word as typed. */
  value: string;
  /** For matching: lower case, with no apostrophes or shorthand. Empty unless it is a word or a number. */
  word: string;
  /** The word, and what it may be the plural of. */
  nouns: string[];
  /** Those, and what it may be the past or the -ing form of. */
  verbs: string[];
  /** A word of time that is here part of a name, and so of no schedule. */
  isTimeless?: true;
}

export type Piece = Omit<Token, "word" | "nouns" | "verbs">;

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const MARKUP = /<(?:[#@!]|mailto:|https?:\/\/)[^<>\n]{1,2000}>/gu;
const HOST = String.raw`(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\p{L}\d])`;
const ADDRESS = String.raw`[\w.+'-]{1,64}@${HOST}`;
const ENDED = String.raw`(?![\p{L}\d])`;

/** Tried in this order at each place. Repeats that can fail are bounded or stop at their own opener, to stay linear. */
const SHAPES: [TokenKind | "markup" | "skipped", string][] = [
  ["markup", MARKUP.source],
  ["word", String.raw`\b[a-z]{1,2}\d{1,5}:[a-z]{1,2}\d{0,5}\b`],
  ["word", String.raw`\{ ?"[^{}\n]{1,2000}\}`],
  ["comma", String.raw`(?<=\s)\((?:[a-h]|\d|i{1,3})\)(?= )`],
  ["quote", String.raw`["“„][^"“”„]+["”“]|\x60[^\x60]+\x60|\[[^[\]\n]{1,80}\]`],
  ["quote", String.raw`(?<![\p{L}\d])['‘](?:[^'‘’\n]|(?<=\p{L})['’](?=\p{L}))+['’]${ENDED}`],
  ["link", String.raw`https?:\/\/[^\s<>]*[^\s<>.,;:!?)"”]`],
  ["bracket", `(?:<|&lt;)(?=<mailto:|${ADDRESS})|(?<=[a-z>])(?:>|&gt;)(?![ =]*[$€£]?\\d)|[()]`],
  ["address", ADDRESS],
  ["link", String.raw`${HOST}\/[^\s<>]*[^\s<>.,;:!?)"”]`],
  ["clock", String.raw`\d\d?(?:[:.]\d\d)? ?[ap]\.?m${ENDED}(?:(?<=\.m)\.)?|\d\d?[:h]\d\d${ENDED}`],
  [
    "word",
    String.raw`(?:e\.g|i\.e|etc|vs)\b\.?|\b(?:mrs?|ms|dr)\.(?= )|(?<=^|\s)-(?=[a-z_]+:)|(?<=\s)\*?\.[a-z]{2,6}${ENDED}`,
  ],
  // No host has an underscore or a digit in its last part, so this is a key or an event's type: "invoice.payment_failed".
  [
    "word",
    String.raw`(?=[\w.]{1,80}(?:_|\.[a-z]{1,40}\d\w{0,40}(?![\w-]|\.\w)))[a-z]\w{0,40}(?:\.[a-z]\w{0,40}){1,6}${ENDED}`,
  ],
  ["domain", String.raw`(?:\*?@)?${HOST}`],
  ["channel", String.raw`#(?!\d+\b)[\p{L}\d][\p{L}\d_-]*`],
  ["person", String.raw`(?<![\p{L}\d])@(?!mention)\p{L}[\p{L}\d_-]*`],
  ["arrow", "(?:--?|=)(?:>|&gt;)|[→⇒]"],
  ["emoji", String.raw`(?<![\p{L}\d]):[\w+-]{1,40}:`],
  ["stop", String.raw`(?<=^|\n) {0,8}(?:\d{1,2}[.)]|[-*–])(?= )|[.?;\n•]|!(?!=)`],
  ["comma", String.raw`,|(?<=\s)[-–](?=\s)|—`],
  ["number", String.raw`(?:(?<=[a-z=>] )-)?[$€£]?\d{1,15}(?:[.,]\d{1,3}){0,5}[k%€]?(?![\p{L}\d]|[/:-]\d|-\p{L})`],
  ["word", String.raw`(?:[<>!=]|&[lg]t;)=|&(?:amp|lt|gt);|[&+<>=≠≤≥]|tl;dr|w\/o?(?=\s)`],
  [
    "word",
    String.raw`[\p{L}\d]+(?:(?:&amp;|['’/_&-]|(?<=\d)[.:,#](?=\d)|#(?=\d)|(?<=\/[\w-]{1,40})\.(?=[a-z]))[\p{L}\d]+)*`,
  ],
  ["colon", ":"],
];
const TOKEN = new RegExp(SHAPES.map(([, shape]) => `(${shape})`).join("|"), "giu");

function decode(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}

function readMarkup(markup: string): { kind: TokenKind; value: string; shown: string } {
  const [target = "", label = ""] = decode(markup.slice(1, -1)).split(/\|(.*)/);
  const named = label ? `#${label}` : `<${target}>`;
  if (target.startsWith("#")) return { kind: "channel", value: named, shown: named };
  if (target.startsWith("@")) return { kind: "person", value: markup, shown: markup };
  if (target.startsWith("!")) return { kind: "group", value: markup, shown: markup };
  const bare = target.replace(/^mailto:|^https?:\/\//i, "");
  if (/^mailto:/i.test(target)) return { kind: "address", value: bare.toLowerCase(), shown: bare };
  // Slack turns a bare domain into a link that is labelled with itself.
  if (label === bare && !bare.includes("/")) return { kind: "domain", value: bare.toLowerCase(), shown: bare };
  return { kind: "link", value: target, shown: ["", bare, target].includes(label) ? target : `${label} (${target})` };
}

/** The words as the person saw them while typing. Mentions keep their markup, which is what makes them work. */
export function plainText(text: string): string {
  return text.replace(new RegExp(`${MARKUP.source}|&(?:amp|lt|gt);`, "gu"), (found) =>
    found.startsWith("<") ? readMarkup(found).shown : decode(found),
  );
}

function plainValue(kind: TokenKind, text: string): string {
  if (kind === "quote") return plainText(text.startsWith("[") ? text : text.slice(1, -1));
  if (kind === "domain") return text.replace(/^\*?@/, "").toLowerCase();
  if (kind === "address" || kind === "channel") return text.toLowerCase();
  return kind === "link" && !/^https?:/i.test(text) ? `https://${decode(text)}` : decode(text);
}

/** The same token, read as another word. */
export function asWord(token: Piece, word: string): Token {
  const nouns = word ? [word, ...singularsOf(word)] : [];
  return { ...token, word, nouns, verbs: word ? [...nouns, ...stemsOf(word)] : [] };
}

/** The tokens before their words are read, which is most of the work. */
export function piecesOf(text: string): Piece[] {
  return [...text.matchAll(TOKEN)].flatMap((match) => {
    const [typed] = match;
    const [shape = "skipped"] = SHAPES[match.indexOf(typed, 1) - 1] ?? [];
    if (shape === "skipped") return [];
    // Nobody writes a host as "rates.EUR" or "data.totalCount", so that is a key.
    if (
      shape === "domain" &&
      /^[a-z][\w.]*\.(?!COM$|ORG$|NET$)[a-z]*[A-Z][A-Za-z]+$/.test(typed) &&
      !/\.[A-Z][a-z]+$/.test(typed)
    )
      return { kind: "word", value: typed, start: match.index, end: match.index + typed.length };
    const { kind, value } = shape === "markup" ? readMarkup(typed) : { kind: shape, value: plainValue(shape, typed) };
    return { kind, value, start: match.index, end: match.index + typed.length };
  });
}

export function tokenize(text: string): Token[] {
  return piecesOf(text).flatMap((piece) => {
    const typed = text.slice(piece.start, piece.end);
    const words = piece.kind === "word" ? plainWords(typed) : [piece.kind === "number" ? typed.toLowerCase() : ""];
    const tokens = words.map((word) => asWord(piece, word));
    // A full stop inside the quotation marks may end the sentence too.
    const endsSentence =
      piece.kind === "quote" &&
      /[.!?]$/.test(piece.value) &&
      /^ +\p{Lu}\p{Ll}/u.test(text.slice(piece.end, piece.end + 8));
    return endsSentence
      ? [...tokens, asWord({ kind: "stop", value: ".", start: piece.end, end: piece.end }, "")]
      : tokens;
  });
}

export function isPunctuation({ kind }: Token): boolean {
  return kind === "stop" || kind === "comma" || kind === "colon" || kind === "arrow" || kind === "bracket";
}

export function isWithin(token: Span, spans: Span[]): boolean {
  return spans.some(({ start, end }) => token.start >= start && token.end <= end);
}

/** The person's own words, from the first of these tokens to the last. Words that were taken out between them stay out. */
export function wordsOf(text: string, tokens: Span[]): string {
  const pieces = tokens.map(({ start, end }, index) => {
    const last = tokens[index - 1];
    if (last && start < last.end) return start < last.start ? `, ${text.slice(start, end)}` : "";
    const between = last ? text.slice(last.end, start) : "";
    return (/[\p{L}\d]/u.test(between) ? " " : between) + text.slice(start, end);
  });
  return plainText(pieces.join("")).trim();
}

/** Slack's mentions as a person reads them. The result is plain text, so it notifies nobody. */
export function withNames(text: string): string {
  return text.replace(/<([@#])[A-Z\d]+\|([^<>]+)>/g, "$1$2");
}
