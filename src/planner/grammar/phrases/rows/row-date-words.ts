/** Finds the words that say which date of a sheet's rows matters, and how far from today. They may stand far apart. */

import { isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { isFunctionWord } from "../../../../language/words.js";
import { type Days, DISTANCES, MORE, periodIn, SOON } from "./distances.js";

export interface RowDate {
  field: string;
  days: Days;
  /** It is a moment to act on, and not a list to show. */
  isMoment: boolean;
  tokens: Token[];
  /** The words that open "My Plants sheet has a Last watered column", and those that end it. */
  introduction?: { opening: Token[]; rest: Token[] };
  /** "Has been in", before a status. */
  staying?: Token[];
  /** The columns that "today's dinner" names. */
  shown: string[];
  notes: string[];
}

export const SHEET = "sheet|spreadsheet|<spreadsheet>";
const MAX_NAME = 4;
const LINK = "[that|which] [is|are|has|have|will] [be]";
const EVENT =
  "need~ [a|an] <word>, due [back, for <word>], expire~|renew~|start~|end|ends|ending|begin~|lapse~|scheduled|planned|mature~|close|closes, run~ out";
const EVENT_NOUN = "deadline|expiry|expiration|renewal, due|end|start|expiry|expiration|renewal date";
const WHOLE_ROW = "row|entry|line|schedule|plan|menu|agenda|rota|lineup|data|info|list|person";

/** "Cancel by date", "Borrowed on": a capital opens a column's name, and small words may be part of it. */
function columnAt(scan: Scan, at: number): Token[] {
  const { tokens } = scan;
  if (!scan.isFree(tokens[at]) || isAt(tokens, at, "$weekday|i|$a|if|when")) return [];
  if (isAt(tokens, at, "<quote>")) return tokens.slice(at, at + 1 + Number(isAt(tokens, at + 1, "date|column")));
  if (!/^\p{Lu}/u.test(tokens[at].value) || tokens[at].kind !== "word") return [];
  let end = at + 1;
  const goesOn = (token: Token | undefined): boolean =>
    scan.isFree(token) &&
    token.kind === "word" &&
    !isAt(tokens, end - 1, "date|column") &&
    (!isFunctionWord(token) || isAt(tokens, end, "by|on|until|at &(date|column|in|is|<comma>|<stop>, $)"));
  while (end < at + MAX_NAME && goesOn(tokens[end])) end += 1;
  return tokens.slice(at, end);
}

function namesIn(list: string): string[] {
  return list.split(/\s*(?:,\s*(?:and\s)?|\sand\s)\s*/);
}

const isPlain = (scan: Scan, token: Token | undefined): token is Token =>
  scan.isFree(token) && token.kind === "word" && !isFunctionWord(token) && token.value === token.value.toLowerCase();

/** Takes "any lease" before the sheet's name. A second word could narrow the rows, unless the name has it too. */
function takeRowNoun(scan: Scan, end: number, name: Token[]): void {
  const { tokens } = scan;
  const isEcho = (token: Token | undefined): boolean =>
    isPlain(scan, token) && name.some(({ word }) => word.slice(0, 4) === token.word.slice(0, 4));
  let start = end;
  if (isPlain(scan, tokens[start - 1])) start -= 1;
  if (start < end && isAt(tokens, start - 1, "or") && isPlain(scan, tokens[start - 2])) start -= 2;
  if (start < end && (isEcho(tokens[start - 1]) || isAt(tokens, start, "period") || isAt(tokens, start - 1, "new")))
    start -= 1;
  if (isAt(tokens, start - 2, "to each|every")) return;
  if (isAt(tokens, start - 1, "$a|whose|which") || !scan.isFree(tokens[start - 1])) scan.use(tokens.slice(start, end));
  if (isAt(tokens, start - 1, "a|an|any|each|every|the|whose|which")) scan.use(tokens.slice(start - 1, start));
}

/** `others` are the words about other things that are read, whose dates are their own. */
export function rowDateIn(tokens: Token[], others: Token[], text: string): RowDate | undefined {
  const sheet = new Scan(tokens).find(SHEET);
  if (!sheet) return undefined;
  let first = sheet.start;
  while (first > 0 && isAt(tokens, first - 1, '<name>|<quote>|"&"') && !isAt(tokens, first - 1, "$a")) first -= 1;
  const name = tokens.slice(first, sheet.end);
  const article = first - Number(isAt(tokens, first - 1, "$a"));
  const place = article - Number(isAt(tokens, article - 1, "in|on|from|of"));
  const scan = new Scan(tokens, [...name, ...others]);
  const count = readerOf("days", text);
  const found: Pick<RowDate, "shown" | "notes" | "introduction" | "staying"> = { shown: [], notes: [] };
  const take = (start: number, column: Token[]): Token[] => {
    if (column.length > 0) scan.use(tokens.slice(start, tokens.indexOf(column.at(-1) as Token) + 1));
    return column;
  };

  let column = isAt(tokens, sheet.end, "has|have a|an") ? take(sheet.end, columnAt(scan, sheet.end + 2)) : [];
  const stop = tokens.indexOf(column.at(-1) as Token) + 1;
  if (column.length > 0 && article < first && isAt(tokens, stop, "<stop>|<comma>"))
    found.introduction = { opening: tokens.slice(article, first), rest: tokens.slice(sheet.end, stop + 1) };

  const included = scan.take("<stop> include|show|mention [the|their|its] &(<word> [<word>] (and|<comma>|<stop>, $))");
  if (included) {
    const list = tokens.slice(included.end).filter(({ kind }) => kind !== "stop");
    const isList = list.every(
      (token) => isAt([token], 0, "and|<comma>") || (token.kind === "word" && !isFunctionWord(token)),
    );
    if (!isList) return undefined;
    scan.use(list);
    found.shown = namesIn(wordsOf(text, list));
  }

  const result = (field: string, days: Days, isMoment: boolean): RowDate => {
    if (place < article) takeRowNoun(scan, place, name);
    const own = scan.used().filter((token) => !name.includes(token) && !others.includes(token));
    return { ...found, field, days, isMoment, tokens: own };
  };
  const idle = scan.take(
    `[that|who] [i|we] (has|have not [been|had] [a|an], has|have had no) <word> (in|for) [${MORE}] _`,
    count,
  );
  if (idle) {
    const [what] = idle.tokens.filter((_, at) => isAt(idle.tokens, at, "<word> in|for"));
    return result(what?.word ?? "", [null, -Number(idle.values[0]) - Number(says(idle.tokens, MORE))], false);
  }
  const stay = scan.find(
    "(has|have been [stuck|sitting], is|are stuck, stay~|sit~|remain~) [in|at|on|as] &<name>|<quote>",
  );
  const length = stay && scan.find(`for [${MORE}] _`, count, stay.end);
  if (stay && length) {
    scan.use(length.tokens);
    found.staying = stay.tokens;
    return result("since when", [null, -Number(length.values[0]) - Number(says(length.tokens, MORE))], false);
  }

  const lasting = scan.find(`still [in] <name>|<quote> [<name>] after [${MORE}] _`, count);
  if (lasting) {
    scan.use(lasting.tokens.slice(lasting.tokens.findIndex(({ word }) => word === "after")));
    return result("date", [null, -Number(lasting.values[0]) - Number(says(lasting.tokens, MORE))], false);
  }
  const onDay = scan.find("on the|its|their|each &<name>");
  const dayColumn = onDay && column.length === 0 ? columnAt(scan, onDay.end) : [];
  if (onDay && says(dayColumn, "date $") && !says(tokens, "$unit before|after, based|going on"))
    return result(wordsOf(text, take(onDay.start, dayColumn)), [0, 0], true);

  const way = DISTANCES.find(({ said }) => scan.find(said, count));
  const match = way && scan.find(`${LINK} (${way.said})`, count);
  const distance = way && match ? { tokens: match.tokens, days: way.days(Number(match.values[0])) } : periodIn(scan);
  if (!distance || distance.days.some(Number.isNaN)) return undefined;
  scan.use(distance.tokens);
  const start = tokens.indexOf(distance.tokens[0] as Token);
  const end = start + distance.tokens.length;

  const isOwning = /['’]s$/.test(distance.tokens.at(-1)?.value ?? "");
  if (isOwning && end < place) {
    const what = tokens.slice(end, place);
    // "Today's meetings and the Tasks sheet" are two things, and "today's urgent orders" are not all of them.
    const isNarrowed = what.length === 2 && /[^s]s$/.test(what[1]?.value ?? "");
    if (place === article || isNarrowed) return undefined;
    if (what.every((token) => isAt([token], 0, "and|<comma>") || (token.kind === "word" && !isFunctionWord(token)))) {
      const parts = namesIn(wordsOf(text, what));
      const isWhole =
        parts.length === 1 && (what.length === 1 ? isAt(what, 0, WHOLE_ROW) || /s$/.test(parts[0] ?? "") : false);
      if (parts.length > 1 || what.length < 3) scan.use(what);
      if (!isWhole) found.shown.push(...parts);
    }
  }
  if (column.length === 0) column = take(end, columnAt(scan, end + Number(isAt(tokens, end, "$a"))));
  // Else the column is what the distance is said of: "when the Due date [in the X sheet] passes".
  const subjectEnd = start === sheet.end ? place : start;
  for (let at = Math.max(0, subjectEnd - MAX_NAME); column.length === 0 && at < subjectEnd; at += 1) {
    const words = isAt(tokens, at - 1, "the|a|an|any|whose|its|their|when|if|where|and") ? columnAt(scan, at) : [];
    if (words.length > 0 && at + words.length === subjectEnd)
      column = take(at - Number(isAt(tokens, at - 1, "$a")), words);
  }
  const event =
    column.length > 0
      ? undefined
      : scan.take([
          `${LINK} [come~] up for renewal`,
          `[with|whose] [a|an|the|its|their|any] (${EVENT_NOUN})`,
          `[it|they] ${LINK} (${EVENT})`,
        ]);
  // "Check the X sheet and tell me when a passport is…" has its noun away from the sheet's name.
  const own = scan.find("?(when|whenever|if) a|an|any <word> [or <word>]");
  if (
    own &&
    (own.end === start || own.end === event?.start) &&
    own.tokens.slice(1).every((token) => token.word === "or" || isPlain(scan, token))
  )
    scan.use(own.tokens);
  if (event && isAt(tokens, event.start - 2, "whose") && isPlain(scan, tokens[event.start - 1]))
    scan.use(tokens.slice(event.start - 2, event.start));
  // "Before anything expires", "before their membership expires".
  const owner = event && event.start > end ? tokens.slice(end, event.start) : [];
  if (isAt(owner, 0, owner.length === 1 ? "anything|something|one" : "their|its <word>") && owner.length <= 2)
    scan.use(owner);
  // "Before someone's last day" names the column in small letters.
  const theirs = isAt(tokens, end, "someone|anyone|their, each person")
    ? tokens.slice(end + 1 + Number(isAt(tokens, end, "each")), place)
    : [];
  if (
    way?.isMoment &&
    !event &&
    column.length === 0 &&
    theirs.length <= MAX_NAME &&
    theirs.every((token) => scan.isFree(token) && token.kind === "word")
  )
    column = take(end, theirs);
  const doing = start - 1 - Number(isAt(tokens, start - 1, "in|out|up|back|off"));
  const isDoing = isAt(tokens, doing - 2, "who|what is|are") && /ing$|^on-call$/.test(tokens[doing]?.word ?? "");
  const isHappening = isDoing || isAt(tokens, start - 2, "on duty|call|shift");
  if (isHappening) scan.take("who|what is|are (on duty|call|shift, <word> [in|out|up|back|off])");
  const deed = isDoing && doing < start - 1 ? wordsOf(text, tokens.slice(doing, start)).replace("ing ", " ") : "date";
  if (way?.needsEvent && !event && column.length === 0) return undefined;
  // "Send me the sheet tomorrow" only says when to run.
  const isOfRows = way?.isMoment
    ? end < place && place - end <= 2
    : isOwning ||
      isHappening ||
      (end === place && isAt(tokens, start - 1, "<plural>")) ||
      says(distance.tokens, "for|old|been|away, is|are .. out, come~ up");
  if (!event && column.length === 0 && !isOfRows) return undefined;
  if (way?.isMoment) scan.take("each|every one, each &($, <stop>)");
  if (
    says(distance.tokens, "about|soon|close|near|nearing|approaching") ||
    (way?.needsEvent && says(distance.tokens, "up $"))
  )
    found.notes.push(`I take that to mean within ${SOON} days.`);

  const named = column.filter((token) => !isAt([token], 0, "column"));
  const hint = (
    event?.tokens.find(({ word }) => word === "due") ?? event?.tokens.findLast((token) => !isAt([token], 0, "date|out"))
  )?.word
    .replace(/^(scheduled|planned)$/, "date")
    .replace(/^run.*/, "expires")
    .replace(/^ending$/, "end");
  const field = named[0]?.kind === "quote" ? named[0].value : named.length > 0 ? wordsOf(text, named) : (hint ?? deed);
  // What is still so after some days is also so later on.
  const lasts = says(distance.tokens, "after") && says(tokens, "if|when|whenever ... still|empty|blank|not");
  return result(field, lasts ? [null, distance.days[1]] : distance.days, Boolean(way?.isMoment));
}
