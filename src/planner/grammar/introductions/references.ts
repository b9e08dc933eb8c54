/**
 * People state a fact and then point back at it: "Our leads are @Ana and @Bo. Ask them…". What the statement names is put
 * in the place of the word that points at it, and the request is read alone.
 */

import { listOf, quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, withNames, wordsOf } from "../../../language/tokens.js";
import type { ScheduleContext } from "../../../language/when/index.js";
import { isGlue, splitAt } from "../../../language/words.js";
import { WEEKDAYS } from "../../../workflow/asking/canvass.js";
import { meaningOf, shows } from "../../check/unread.js";
import type { Lexicon } from "../../lexicon.js";
import { MAX_REREAD_TOKENS } from "../flaws.js";
import { kindIn } from "../items/evidence.js";
import { states } from "../message/commentary.js";
import { readingIn, type Wording } from "../paraphrase.js";
import type { Words } from "../words.js";
import { restOf, textOf } from "./opening.js";

const MAX_TRIES = 6;

interface Referent {
  /** The words that name it in the statement. */
  tokens: Token[];
  /** Each way to point at it, with the words that say it in full. */
  pointers: [string, string][];
  /** What is added to a request that has no word for it. */
  otherwise?: string;
  /** What the name of the chore's source starts with. */
  needs?: string;
}

const TELLING =
  "ask|tell|remind|ping|dm|message|nudge|notify|alert|warn|let|chase|nag|poke|poll|email|send|give|have|to|with|of|from";
const SOMEONE = `?(${TELLING}) him|her|them, ?(if|when|whenever|time) he|she|they`;
const ONE_OF_THEM = "?(if|when|whenever|of|for|before|from|about) (one|any|each [one, of them|those])";
const ALL_OF_THEM = "those &(that|which|where|with), anything|everything, the whole thing|lot";
const NAME = "<name>|<quote> [<name>] [[and] <name>] [<name>]";
const SHEET = `[the|my|our] (${NAME} sheet|spreadsheet, [a] sheet|spreadsheet called|named ${NAME} $)`;
/** These say more of the chore than what its parts are. */
const SAYS_MORE =
  "<number>|<clock>|<quote>|except|unless|turn|rotate~|alternate~|rota|rotation|order|duty, not|no ... <person>|<channel>|<address>|$weekday";

function peopleIn(statement: Token[], words: Words): Referent | undefined {
  const tokens = statement.filter((token) => isAt([token], 0, "<person>|<address>|<domain>"));
  const names = listOf(tokens.map((token) => textOf(words, [token])));
  const pointers: Referent["pointers"] = [
    ["both of us, us both", `me and ${names}`],
    ["?from there", names],
    ["their|his|her &(email|mail)", `the ${names}`],
    [SOMEONE, names],
  ];
  return tokens.length > 0 ? { tokens, pointers } : undefined;
}

function channelIn(statement: Token[], words: Words): Referent | undefined {
  const tokens = find("<channel>", statement)?.tokens;
  const name = tokens && textOf(words, tokens);
  const pointers: Referent["pointers"] = [
    [ONE_OF_THEM, `a message in ${name}`],
    ["there", `in ${name}`],
    ["?(tell|send|give|remind|warn) them", `${name}`],
  ];
  return tokens && { tokens, pointers };
}

/** The rows go by the statement's own word for them, which may be one that Errand knows: "birthdays". */
function sheetIn(statement: Token[], words: Words): Referent | undefined {
  const tokens = find(SHEET, statement)?.tokens;
  if (!tokens) return undefined;
  const name = tokens.filter((token) => !isAt([token], 0, "the|my|our|a|sheet|spreadsheet|called|named"));
  const sheet = `the ${textOf(words, name)} sheet`;
  const others = statement.filter((token) => !tokens.includes(token));
  const known = words.lexicon.sources.map(({ gives, daily }) => daily && find(gives.said, others)).find(Boolean);
  const header = find("?(a|an) <name> [<name>] &column", others)?.tokens;
  const rows = known ? wordsOf(words.text, known.tokens) : "rows";
  const pointers: Referent["pointers"] = [
    ["ones", `${rows} in ${sheet}`],
    [ALL_OF_THEM, `the ${rows} in ${sheet}`],
    [ONE_OF_THEM, `any of the ${rows} in ${sheet}`],
    ["there &($, <stop>|<comma>|and)", `to ${sheet}`],
  ];
  if (header)
    pointers.unshift(["anything|everything that|which", `the rows in ${sheet} where ${textOf(words, header)}`]);
  return { tokens, pointers, ...(!known && { otherwise: `from ${sheet}` }) };
}

function trackerIn(statement: Token[], words: Words): Referent | undefined {
  const places = new Scan(statement).takeAll("<repository>, ?(in|under|on|is) <team>, <team> &(ticket|team)");
  const tokens = places.flatMap((match) => match.tokens);
  if (tokens.length === 0) return undefined;
  const place = `in ${listOf(tokens.map((token) => textOf(words, [token])))}`;
  const label = find("?(the|a|an) <word> &label", statement)?.tokens ?? [];
  // "PRs labelled migration in acme/api" says which ones as well as where.
  const subject = statement.slice(0, statement.indexOf(tokens.at(-1) as Token) + 1);
  const isSubject = isAt(subject, 0, "<plural>|pull|open|new") && kindIn(subject.slice(0, 3), words.lexicon);
  const pointers: Referent["pointers"] =
    label.length > 0
      ? [["?get~ (it, that|this|the label)", `the label ${textOf(words, label)} ${place}`]]
      : [
          ...(isSubject ? [[ONE_OF_THEM, `one of the ${textOf(words, subject)}`] as [string, string]] : []),
          ["there, in both|either", place],
        ];
  return { tokens: [...label, ...tokens], pointers };
}

function valueIn(statement: Token[], words: Words): Referent | undefined {
  const link = find("<page>", statement)?.tokens;
  const field = find(
    "?(field|key|value called|named) <word>|<quote>|<domain>, ?(a|an) <word>|<domain> &(field|key|value)",
    statement,
  );
  if (!link || !field) return undefined;
  const value = `"${field.tokens[0]?.value}" at ${textOf(words, link)}`;
  return { tokens: [...link, ...field.tokens], pointers: [["?(if|when|whenever|once) it|that", value]] };
}

function feedIn(statement: Token[], words: Words): Referent | undefined {
  const tokens = find("<page>", statement)?.tokens;
  const posts = `new posts from ${tokens && textOf(words, tokens)}`;
  const pointers: Referent["pointers"] = [["new post|article|episode|story [from|on|at it|there]", posts]];
  if (says(statement, "<blog>|blog")) pointers.push(["anything|whatever [is] new [from|on|at it|there]", posts]);
  return tokens && pointers.some(([said]) => says(words.lexicon.read(words.text), said))
    ? { tokens, pointers, needs: "feed." }
    : undefined;
}

function dayIn(statement: Token[]): Referent | undefined {
  const tokens = find("?(on|every|each) $weekday !(and|or|to|<comma>) &($, <stop>|<word>)", statement)?.tokens;
  const day = WEEKDAYS.findIndex((name) => tokens?.[0]?.word.startsWith(name.slice(0, 3).toLowerCase()));
  if (!tokens || says(statement, "$weekday ... $weekday, other|first|last|month")) return undefined;
  const every = (days: number): string => `every ${WEEKDAYS[(day + days + 7) % 7]}`;
  const pointers: Referent["pointers"] = [
    ["[on] that day", every(0)],
    ["[on] the day before &(at|<comma>)", every(-1)],
    ["[on] the (day after, next day) &(at|<comma>)", every(1)],
  ];
  return { tokens, pointers };
}

/** Each way to say the request in full, the likeliest first. A referent that the request names itself needs none. */
function waysToSay(request: Token[], referents: Referent[], words: Words): string[] {
  const end = request.slice(0, find("<stop>", request)?.start).at(-1) as Token;
  let ways: [Token[], string][][] = [[]];
  for (const { tokens, pointers, otherwise } of referents) {
    if (tokens.every(({ value, nouns }) => request.some((own) => own.value === value || nouns.includes(own.word))))
      continue;
    const pointed = pointers.flatMap(([said, full]): [Token[], string][] => {
      const match = find(said, request);
      return match ? [[match.tokens, full]] : [];
    });
    const added: [Token[], string][] = otherwise ? [[[end], `${textOf(words, [end])} ${otherwise}`]] : [];
    ways = ways.flatMap((changes) =>
      [...pointed, ...added]
        .filter(([own]) => !changes.some(([other]) => other.some((token) => own.includes(token))))
        .map((change) => [...changes, change]),
    );
  }
  return ways.slice(0, MAX_TRIES).map((changes) => restOf(words, request[0]?.start ?? 0, changes));
}

/** The statement's words went unread, or were taken for something to judge or to say. */
function isMisread(statement: Token[], referents: Referent[], { flaws, chores, described, uses }: Wording): boolean {
  const meaning = meaningOf(chores);
  const named = referents.flatMap(({ tokens }) => tokens).filter((token) => !isAt([token], 0, "$weekday"));
  const isJudged = statement.some((token) => isAt([token], 0, "i|we") && shows(described, token));
  const lacksSource = referents.some(({ needs = "" }) => !uses.some((name) => name.startsWith(needs)));
  return (
    flaws > 0 ||
    lacksSource ||
    isJudged ||
    named.some(
      (token) => !isGlue(token) && !isAt([token], 0, "sheet|spreadsheet|called|named") && !shows(meaning, token),
    )
  );
}

export function withReferencesResolved(
  text: string,
  lexicon: Lexicon,
  context: ScheduleContext,
): { text: string; notes: string[] } {
  const [words, tokens] = [{ text, lexicon }, lexicon.read(text)];
  const [statement = [], next = []] = splitAt(tokens, ({ kind }) => kind === "stop");
  const unchanged = { text, notes: [] };
  if (
    next.length === 0 ||
    tokens.length > MAX_REREAD_TOKENS ||
    tokens[tokens.indexOf(next[0] as Token) - 1]?.value === "?"
  )
    return unchanged;
  const opensWithName = isAt(
    statement,
    0,
    "<person>|<link>|<channel>|<address>, <plural> in|labelled|post|ask, i like|love|read|follow",
  );
  if (says(statement, SAYS_MORE) || !(opensWithName || states(statement, words))) return unchanged;
  const referents = [peopleIn, channelIn, sheetIn, trackerIn, valueIn, feedIn, dayIn].flatMap(
    (one) => one(statement, words) ?? [],
  );
  if (referents.length === 0) return unchanged;
  const hasDay = referents.some((each) => says(each.tokens, "$weekday"));
  if (!hasDay && !isMisread(statement, referents, readingIn(text, lexicon, context))) return unchanged;
  const request = tokens.slice(tokens.indexOf(next[0] as Token));
  const whole = waysToSay(request, referents, words).find(
    (said) => !isMisread([], referents, readingIn(said, lexicon, context)),
  );
  if (!whole) return unchanged;
  const taken = listOf(referents.map((each) => quote(withNames(wordsOf(text, each.tokens)), 60)));
  return { text: whole, notes: [`From your first sentence I took only ${taken}.`] };
}
