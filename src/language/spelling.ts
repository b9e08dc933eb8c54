/** Shorthand, slang and contractions, under the plain words that patterns are written in. */
const MEANINGS = {
  "tell me": "lmk hmu",
  "they have": "theyve",
  dmed: "dm'd",
  "older than": "older_than",
  "newer than": "newer_than",
  "follow up": "f/u follow-up followup follow-ups followups",
  "heads up": "heads-up",
  "do not": "dont",
  "does not": "doesnt",
  "did not": "didnt",
  "is not": "isnt",
  "are not": "arent",
  "was not": "wasnt",
  "were not": "werent",
  "has not": "hasnt",
  "have not": "havent",
  "should not": "shouldnt",
  "can not": "cant cannot",
  "will not": "wont",
  "it is": "it's",
  "that is": "thats",
  "there is": "theres",
  "what is": "whats",
  "who is": "whos",
  "how is": "hows",
  "when is": "whens",
  "they are": "theyre",
  "you are": "youre",
  "you have": "youve",
  "we are": "we're",
  "i am": "im",
  "i have": "ive",
  "i will": "i'll",
  "i would": "i'd",
  "want to": "wanna",
  "give me": "gimme",
  "not is": "!= ≠",
  "at least": ">= &gt;= ≥",
  "at most": "<= &lt;= ≤",
  over: "> &gt;",
  under: "< &lt;",
  is: "= ==",
  and: "& + &amp; n",
  or: "and/or",
  with: "w/ w",
  from: "frm",
  subject: "subj",
  something: "smth sth",
  them: "em",
  week: "wk",
  ticket: "tix",
  "in thread": "in-thread",
  automatically: "automatic",
  not: "-",
  without: "w/o",
  you: "u",
  your: "ur",
  email: "e-mail",
  emails: "e-mails",
  gmail: "g-mail",
  todo: "to-do",
  todos: "to-dos",
  popup: "pop-up",
  before: "b4",
  through: "thru",
  please: "pls plz plse",
  people: "ppl folks",
  someone: "somebody sb sm1 some1",
  anyone: "anybody",
  everyone: "everybody",
  nobody: "noone",
  every: "evry evey evrey eveyr",
  whenever: "everytime anytime",
  calendar: "cal gcal",
  drive: "gdrive",
  sheet: "gsheet",
  doc: "gdoc",
  github: "gh",
  message: "msg",
  messages: "msgs",
  meeting: "mtg",
  meetings: "mtgs",
  mention: "at-mention",
  put: "chuck plop bung",
  ping: "holler yell buzz",
  nag: "hassle pester badger bother harass",
  roundup: "rollup roll-up round-up",
  tldr: "tl;dr",
  summary: "write-up writeup",
  summarize: "summarise",
  summarized: "summarised",
  categorize: "categorise",
  organize: "organise",
  labelled: "labeled",
  labelling: "labeling",
  about: "abt",
  tomorrow: "tmrw tmr",
};
const PLAIN = new Map(
  Object.entries(MEANINGS).flatMap(([plain, typed]) => typed.split(" ").map((word) => [word, plain.split(" ")])),
);
const IRREGULAR = new Map(
  Object.entries({
    send: "sent",
    make: "made",
    write: "wrote written",
    tell: "told",
    get: "got gotten",
    come: "came",
    go: "goes went gone",
    say: "said",
    give: "gave given",
    keep: "kept",
    leave: "left",
    hear: "heard",
    become: "became",
    show: "shown",
    hide: "hidden",
    sell: "sold",
    spend: "spent",
    run: "ran",
  }).flatMap(([base, forms]) => forms.split(" ").map((form) => [form, base])),
);
const PREFIXES = new Map([
  ["auto", "automatically"],
  ["non", "not"],
]);

/** The plain words that a typed one stands for. A possessive is its noun. */
export function plainWords(typed: string): string[] {
  const lower = typed.toLowerCase().replaceAll("’", "'");
  const bare = lower.replaceAll("'", "");
  const known = PLAIN.get(lower) ?? PLAIN.get(bare);
  if (known) return known;
  const [, prefix = "", rest = ""] = /^(auto|non)-(.+)$/.exec(bare) ?? [];
  if (rest) return [PREFIXES.get(prefix) ?? prefix, ...(PLAIN.get(rest) ?? [rest])];
  const noun = lower.replace(/'s$/, "").replaceAll("'", "");
  return PLAIN.get(noun) ?? [noun];
}

/** What a word may be the plural or the third person of. */
export function singularsOf(word: string): string[] {
  if (word.length < 3 || !/[^su]s$/.test(word) || /^(news|its|has|was|his|this|does|yes)$/.test(word)) return [];
  return [word.slice(0, -1), word.replace(/ies$/, "y").replace(/(?<=[sxh]|go)es$/, "")];
}

/** What a word may be the past or the -ing form of. Some of these are no words, and match nothing. */
export function stemsOf(word: string): string[] {
  const irregular = IRREGULAR.get(word);
  if (irregular) return [irregular];
  const stem = /^(.{2,})(?:ed|ing)$/.exec(word)?.[1];
  return stem ? [stem, `${stem}e`, stem.replace(/(.)\1$/, "$1").replace(/i$/, "y")] : [];
}

/** Slips that hardly ever make another word: two letters swapped, one doubled, or an inner one dropped from a long word. */
export function slipsOf(word: string): string[] {
  if (word.length < 5) return [];
  return [...word].flatMap((letter, at) => {
    if (at === 0) return [];
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    // Without its e, "rea" is often another word: "crates", "trading".
    const isRisky = after === "es" || word.startsWith("rea", at - 1);
    const dropped = word.length > 6 && after.length > 1 && !isRisky ? [before + after] : [];
    return [before + after.slice(0, 1) + letter + after.slice(1), before + letter + letter + after, ...dropped];
  });
}
