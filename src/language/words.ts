import { isPunctuation, type Token } from "./tokens.js";

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const DETERMINERS = wordSet("a an the this that these those my our your their its his her each every any all some");
export const PREPOSITIONS = wordSet(`
  to of in into on onto at for from with by as about under over via without within before after than between through
  regarding per like using`);
export const JOINERS = wordSet("and or but then also so plus nor");
const AUXILIARIES = wordSet(`
  is are was were be been being am do does did has have had can could would will should shall may might must`);
const PRONOUNS = wordSet(`
  it them they i me we us you he she him myself someone anyone everyone anything something everything one ones there
  which who what whatever whichever whoever whose where`);
/** These turn a request around or narrow it, so they are never passed over. */
export const NEGATIONS = wordSet("no not never neither nor nothing nobody none without stop avoid");
export const CONDITIONS = wordSet("if unless except excluding until when whenever while");

const POLITENESS = wordSet(`
  please kindly haha thanks thank thx ta ty tia cheers hi hello hey yo sorry lol ok okay errand uh um umm erm hm hmm oh`);
const ADVERBS = wordSet(`
  just anywhere somewhere omg tho though pretty too always ever even still again right straight away now asap up out off over back along ahead here soon well auto
  first next afterwards yet already very quite maybe sure forward only else anyway too both whatsoever fresh`);
const VAGUE = wordSet(
  "stuff thing things get gets got go goes want need like let able possible way own going kind sort",
);
const LIGHT = wordSet(`
  send write put look see tell say show give take bring make come sit stay list find let know receive use try include
  inside together many lot few couple bunch whole entire each single individual particular specific certain
  matching relevant following respective corresponding said existing own other another second third time moment case
  slack google gmail channel account app folder item result rule exception filter mean copy`);
/** Words in -ly that say when, or that are no adverbs. */
const NOT_ADVERBS =
  /^(?:(?:bi-?)?(?:dai|week|month|hour|night|quarter|year|fortnight)|annual|ear|(?:auto)?rep|app|supp|fami|assemb|anoma|ju|ita|rare|f)ly$/;

/** A word that names nothing. */
export function isFunctionWord({ word }: Token): boolean {
  return [DETERMINERS, PREPOSITIONS, JOINERS, AUXILIARIES, PRONOUNS, NEGATIONS, CONDITIONS].some((set) =>
    set.has(word),
  );
}

export function isCapitalized({ kind, value }: Token): boolean {
  return kind === "word" && /^\p{Ll}?\p{Lu}/u.test(value) && !/^(?:I$|(?:I|He|She|We|They|You|It)['’])/.test(value);
}

/** An adverb or a politeness. It changes nothing, wherever it stands. */
export function isManner(token: Token): boolean {
  const { word } = token;
  return POLITENESS.has(word) || ADVERBS.has(word) || (/..ly$/.test(word) && !NOT_ADVERBS.test(word));
}

/** It can trail a clause without being part of it: "please", "straight away". */
export function isAfterthought(token: Token): boolean {
  return POLITENESS.has(token.word) || /^(straight|right|away|too|automatically|immediately|asap)$/.test(token.word);
}

/** It can go unread with no loss. Negations, conditions, numbers, names and quoted text never can. */
export function isGlue(token: Token): boolean {
  const { word } = token;
  if (NEGATIONS.has(word) || CONDITIONS.has(word) || word === "before" || word === "after") return false;
  return isPunctuation(token) || token.kind === "emoji" || isFunctionWord(token) || isManner(token) || VAGUE.has(word);
}

/** It carries or frames an item, and never tells one item from another. */
export function isLight({ kind, verbs }: Token): boolean {
  return kind === "word" && verbs.some((word) => LIGHT.has(word));
}

/** Drops what only joins or softens from both ends. */
export function trimmed(tokens: Token[]): Token[] {
  // In "status is not ok", the word is a value.
  const isValue = (at: number): boolean => /^(is|not) ok(ay)?$/.test(`${tokens[at - 1]?.word} ${tokens[at]?.word}`);
  const counts = (token: Token, at: number): boolean =>
    isValue(at) || (!isPunctuation(token) && !JOINERS.has(token.word) && !POLITENESS.has(token.word));
  return tokens.slice(Math.max(tokens.findIndex(counts), 0), tokens.findLastIndex(counts) + 1);
}

/** The runs of tokens that lie between separators. */
export function splitAt(tokens: Token[], separates: (token: Token, index: number) => boolean): Token[][] {
  const runs: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    if (separates(token, index)) runs.push([]);
    else runs.at(-1)?.push(token);
  }
  return runs.filter((run) => run.length > 0);
}
