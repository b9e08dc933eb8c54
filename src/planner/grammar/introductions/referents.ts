/** What a statement can name, and the words with which a request points at each. */

import { listOf } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { WEEKDAYS } from "../../../workflow/asking/canvass.js";
import { kindIn } from "../items/evidence.js";
import { weekdayIn } from "../phrases/later-times.js";
import type { Words } from "../words.js";
import { textOf } from "./opening.js";

/** A pattern, and what stands in the place of its words. In that, `{}` is those very words. */
type Pointer = [said: string, full: string];

export interface Referent {
  /** The words that name it in the statement. */
  tokens: Token[];
  /** The likeliest first. */
  pointers: Pointer[];
}

const TELLING =
  "ask|tell|remind|ping|dm|message|nudge|notify|alert|warn|let|chase|nag|poke|poll|email|send|give|have|to|with|of|from";
const ONE_OF_THEM = "?(if|when|whenever|of|for|before|from|about) (one|any|each [one, of them|those])";
const ALL_OF_THEM = "those &(that|which|where|with|past|due), anything|everything, the whole thing|lot";
const LAST_WORD = "<word>|<number>|<clock>|<channel>|<person>|<quote> &($, <stop>)";
const NAME = "<name>|<quote> [<name>] [[and] <name>] [<name>]";
const SHEET = `?(the|my|our|in) ${NAME} &(sheet|spreadsheet), ?(sheet|spreadsheet [is] called|named, sheet is) ${NAME} $`;
const FIELD =
  "?(field|key|value called|named, exposed|shown|reported as) <word>|<quote>|<domain>, ?(a|an|the) <word>|<domain> &(field|key|value)";

function namesOf(tokens: Token[], words: Words): string {
  return listOf(tokens.map((token) => textOf(words, [token])));
}

function people(statement: Token[], words: Words): Referent {
  const tokens = statement.filter((token) => isAt([token], 0, "<person>|<address>|<domain>"));
  const names = namesOf(tokens, words);
  return {
    tokens,
    pointers: [
      ["both of us, us both", `me and ${names}`],
      ["?from there", names],
      [`?(${TELLING}) him|her|them, ?(if|when|whenever|time) he|she|they`, names],
      ["anyone|anybody|everyone|(the ones) &(who has|have not)", `any of ${names}`],
    ],
  };
}

function channel(statement: Token[], words: Words): Referent {
  const tokens = find("<channel>", statement)?.tokens ?? [];
  const name = namesOf(tokens, words);
  const pointers: Pointer[] = [
    [ONE_OF_THEM, `a message in ${name}`],
    ["there", `in ${name}`],
    ["?(tell|send|give|remind|warn) them", name],
  ];
  if (says(statement, "channel is")) pointers.push([LAST_WORD, `{} in ${name}`]);
  return { tokens, pointers };
}

/** The rows go by the statement's own word for them, where that is one that Errand knows: "birthdays". */
function sheet(statement: Token[], words: Words): Referent {
  const tokens = find(SHEET, statement)?.tokens ?? [];
  const name = `the ${textOf(words, tokens)} sheet`;
  const others = statement.filter((token) => !tokens.includes(token));
  const known = words.lexicon.sources.map(({ gives, daily }) => daily && find(gives.said, others)).find(Boolean);
  const rows = `${known ? wordsOf(words.text, known.tokens) : "rows"} in ${name}`;
  const pointers: Pointer[] = [
    ["ones", rows],
    [ALL_OF_THEM, `the ${rows}`],
    [ONE_OF_THEM, `any of the ${rows}`],
    ["?(before|after|when) they", `the ${rows}`],
    ["there &($, <stop>|<comma>|and)", `to ${name}`],
  ];
  const column = find("?(a|an) <name> [<name>] &column", others)?.tokens;
  if (column) pointers.unshift(["anything|everything that|which", `the ${rows} where ${textOf(words, column)}`]);
  return { tokens, pointers: known ? pointers : [...pointers, [LAST_WORD, `{} in ${name}`]] };
}

function tracker(statement: Token[], words: Words): Referent {
  const tokens = new Scan(statement)
    .takeAll("<repository>, ?(in|under|on|is) <team>, <team> &(ticket|team)")
    .flatMap((match) => match.tokens);
  const place = `in ${namesOf(tokens, words)}`;
  const label = tokens.length > 0 && find("?(the|a|an) <word> &label", statement)?.tokens;
  if (label)
    return {
      tokens: [...label, ...tokens],
      pointers: [["?get~ (it, that|this|the label)", `the label ${textOf(words, label)} ${place}`]],
    };
  const pointers: Pointer[] = [
    ["there, in both|either", place],
    ["pr|issue|ticket|release|check, pull request", `{} ${place}`],
  ];
  // "PRs labelled migration in acme/api" says which ones as well as where.
  const subject = statement.slice(0, statement.indexOf(tokens.at(-1) as Token) + 1);
  if (isAt(subject, 0, "<plural>|pull|open|new") && kindIn(subject.slice(0, 3), words.lexicon))
    pointers.unshift([ONE_OF_THEM, `one of the ${textOf(words, subject)}`]);
  return { tokens, pointers };
}

function page(statement: Token[], words: Words): Referent {
  const tokens = find("<page>", statement)?.tokens ?? [];
  const link = textOf(words, tokens);
  const field = tokens.length > 0 && find(FIELD, statement)?.tokens;
  const subject = "?(if|when|whenever|once) it|that";
  if (field) return { tokens: [...tokens, ...field], pointers: [[subject, `"${field[0]?.value}" at ${link}`]] };
  const pointers: Pointer[] = [[`${subject}, ?(if|when|whenever|once) my|our <word> [site|page]`, link]];
  // Of a page with a feed's news, the words that name it may say which entries are wanted.
  if (says(statement, "<blog>|blog"))
    pointers.push(["anything|whatever [is] new [from|on|at it|there]", `new posts from ${link}`]);
  pointers.push(["new post|article|episode|story [from|on|at it|there]", `new posts from ${link}`]);
  return { tokens, pointers };
}

function weekday(statement: Token[]): Referent {
  const isOne = !says(statement, "$weekday ... $weekday, other|first|last|month");
  const tokens = (isOne && find("?(on|every|each) $weekday", statement)?.tokens) || [];
  const day = WEEKDAYS.indexOf(weekdayIn(tokens) ?? "Sunday");
  const every = (days: number): string => `every ${WEEKDAYS[(day + days + 7) % 7]}`;
  return {
    tokens,
    pointers: [
      ["[on] that day", every(0)],
      ["[on] the day before &(at|<comma>)", every(-1)],
      ["[on] the (day after, next day) &(at|<comma>)", every(1)],
    ],
  };
}

export function referentsIn(statement: Token[], words: Words): Referent[] {
  return [people, channel, sheet, tracker, page, weekday]
    .map((read) => read(statement, words))
    .filter(({ tokens }) => tokens.length > 0);
}
