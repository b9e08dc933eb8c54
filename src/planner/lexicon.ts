import { withCompounds } from "../language/compounds.js";
import { openersOf, vocabularyOf } from "../language/notation.js";
import { slipsOf } from "../language/spelling.js";
import { asWord, type Token, tokenize } from "../language/tokens.js";
import { isFunctionWord } from "../language/words.js";
import type { Catalog, CatalogAction, CatalogEvent } from "../workflow/catalog/index.js";
import type { ActionWording, InputWording, ItemKind, Limit, SourceWording } from "../workflow/catalog/wording.js";
import { GENERAL_PARAPHRASES } from "./grammar/general-paraphrases.js";
import type { Template, Way } from "./recipes/template.js";
import { STRIPE } from "./stripe.js";
import { GITHUB, STANDARD, WEBHOOK } from "./webhook.js";

interface Entry {
  /** What the tree calls it. */
  name: string;
  /** The action, event source or template behind it. */
  uses: string;
  recipe?: Way;
}

export type Source = SourceWording & Entry & { role: "event" | "read"; of?: CatalogAction | CatalogEvent };
export type Verb = ActionWording & Entry & { of?: CatalogAction };

/** Words that say which of the person's accounts is meant. */
export interface Mention {
  integration: string;
  /** An account's name, a nickname or a kind. */
  accountWord: string;
  /** The words, as one token that the grammar knows. */
  token: Token;
}

export interface Paraphrase {
  said: string;
  means: string;
  /** The sources, actions and recipes that declare it. With none, it holds for any chore. */
  of: string[];
}

/** All that can be spoken of, gathered from the catalog and the templates. */
export interface Lexicon {
  catalog: Catalog;
  templates: Template[];
  sources: Source[];
  verbs: Verb[];
  kinds: ItemKind[];
  limits: Limit[];
  paraphrases: Paraphrase[];
  source(name: string): Source | undefined;
  verb(name: string): Verb | undefined;
  /** The words that an order can open with. */
  verbWords: Set<string>;
  /** The text's tokens, with slips of the keyboard read as the words that were meant. */
  read(text: string): Token[];
  /** Only a lexicon that was made for one person has it. */
  mentions?(text: string): Mention[];
}

function patternsOfInputs(inputs: Record<string, InputWording> = {}): string[] {
  return Object.values(inputs).flatMap(({ said = [], cases = {} }) => [said, ...Object.keys(cases)].flat());
}

/** Every pattern that an entry declares, those of its items included. */
export function patternsOf(entry: Source | Verb): string[] {
  const kind = "gives" in entry ? entry.gives : undefined;
  const fields = Object.values(kind?.fields ?? {}).flatMap(({ called, cues = [] }) => [
    called,
    ...cues.map(({ said }) => said),
  ]);
  const own = [entry.said, entry.implies, "derives" in entry ? entry.derives : undefined, kind?.said, kind?.hints];
  return [...own, ...fields, ...patternsOfInputs(entry.inputs)].filter((source) => source !== undefined);
}

function gather(catalog: Catalog, templates: Template[]): { sources: Source[]; verbs: Verb[] } {
  const [sources, verbs] = [[] as Source[], [] as Verb[]];
  for (const of of catalog.events.values()) {
    for (const wording of [of.wording ?? []].flat())
      sources.push({ ...wording, name: wording.alias ?? of.name, uses: of.name, role: "event", of });
  }
  for (const wording of [WEBHOOK, STRIPE, GITHUB, STANDARD]) {
    const name = wording.fixed ? `webhook.${wording.fixed.signer}` : "webhook";
    sources.push({ ...wording, name, uses: "webhook", role: "event" });
  }
  for (const of of catalog.actions.values()) {
    for (const wording of [of.wording ?? []].flat()) {
      const entry = { name: wording.alias ?? of.name, uses: of.name, of };
      if ("gives" in wording) sources.push({ ...wording, ...entry, role: "read" });
      else verbs.push({ ...wording, ...entry });
    }
  }
  const kindCalled = (noun: string | undefined): ItemKind | undefined =>
    sources.find(({ gives }) => gives.noun === noun)?.gives;
  for (const { name, title, ways } of templates) {
    for (const [index, recipe] of ways.entries()) {
      const { said, implies, paraphrases, inputs, derives, gives, takes, unless } = recipe;
      const entry = { name: index ? `${name}/${index}` : name, uses: name, recipe, said, implies, paraphrases, inputs };
      if (gives)
        sources.push({
          unless,
          ...entry,
          said: said || undefined,
          role: "read",
          gives: { ...gives, hints: gives.hints ?? "", plural: gives.noun, line: "", fields: {} },
        });
      else verbs.push({ ...entry, title: title.toLowerCase(), derives, takes: kindCalled(takes) } as Verb);
    }
  }
  return { sources, verbs };
}

function paraphrasesOf(entries: (Source | Verb)[]): Paraphrase[] {
  const all = Object.entries(GENERAL_PARAPHRASES).map(([said, means]): Paraphrase => ({ said, means, of: [] }));
  for (const entry of entries) {
    for (const [said, means] of Object.entries({
      ...("gives" in entry && entry.gives.paraphrases),
      ...entry.paraphrases,
    })) {
      const known = all.find((each) => each.said === said && each.means === means);
      if (known) known.of.push(entry.name);
      else all.push({ said, means, of: [entry.name] });
    }
  }
  return all;
}

function speller(patterns: string[]): Lexicon["read"] {
  const known = new Set(patterns.flatMap(vocabularyOf));
  const meant = new Map(
    [...known].flatMap((word) =>
      [word, `${word}s`].flatMap((form) => slipsOf(form).map((slip) => [slip, form] as const)),
    ),
  );
  let last: { text: string; tokens: Token[] } | undefined;
  const read = (text: string): Token[] =>
    withCompounds(tokenize(text)).map((token) => {
      const word = meant.get(token.word);
      return word && !isFunctionWord(token) && !token.verbs.some((form) => known.has(form))
        ? asWord(token, word)
        : token;
    });
  // Each check of each chore reads the request again.
  return (text) => {
    if (last?.text !== text) last = { text, tokens: read(text) };
    return [...last.tokens];
  };
}

const LEXICONS = new WeakMap<Catalog, Lexicon>();

export function lexiconOf(catalog: Catalog, templates: Template[]): Lexicon {
  const cached = LEXICONS.get(catalog);
  if (cached?.templates === templates) return cached;
  const { sources, verbs } = gather(catalog, templates);
  const limits = [...catalog.integrations.values()].flatMap((integration) => integration.limits ?? []);
  const orders = [
    ...verbs.map(({ said }) => said),
    ...limits.map(({ said }) => said).filter((said) => said.startsWith("^")),
  ];
  const lexicon: Lexicon = {
    catalog,
    templates,
    sources,
    verbs,
    limits,
    paraphrases: paraphrasesOf([...sources, ...verbs]),
    kinds: [...new Set(sources.map(({ gives }) => gives))],
    source: (name) => sources.find((source) => source.name === name),
    verb: (name) => verbs.find((verb) => verb.name === name),
    verbWords: new Set(orders.flatMap((said) => [...openersOf(said)])),
    read: speller([...[...sources, ...verbs].flatMap(patternsOf), "whenever|otherwise|everything|anything"]),
  };
  LEXICONS.set(catalog, lexicon);
  return lexicon;
}

/** The source that reads a sheet's rows, if Sheets is there. */
export function rowReaderOf({ sources }: Lexicon): Source | undefined {
  return sources.find(({ role, gives }) => role === "read" && gives.openAt);
}
