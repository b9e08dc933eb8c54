/** Reads which items some words mean: their source, its inputs, the tests on them, and what is left to a judge. */

import type { JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values.js";
import { CONDITIONS, isGlue, isLight, NEGATIONS, splitAt, trimmed } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Lexicon, Source } from "../../lexicon.js";
import { allOf, fieldTestsIn, type Test } from "../../tree.js";
import { takeInputs } from "../inputs.js";
import { echoesOf, idleWords, nameForSender, takeGiven } from "./leftovers.js";
import { takeTests } from "./tests.js";

export interface Words {
  text: string;
  lexicon: Lexicon;
}

export interface Subject {
  source: Source;
  params: JsonObject;
  test: Test | undefined;
  /** A category that only a model or the person can recognise. */
  about: { name: string; description: string } | undefined;
  /** The name of a category that sorting knows by itself. */
  category: string | undefined;
  /** The words name the kind of item, and don't only lean on an earlier clause. */
  named: boolean;
  /** Each row is to come up once, however long it passes the test. */
  once?: boolean;
  /** "Everything else". */
  rest: boolean;
  read: Token[];
  unread: Token[];
  notes: string[];
}

export interface Expecting {
  role: "event" | "read";
  /** The kind that an order takes, or that earlier words were about. */
  kind?: ItemKind | undefined;
  /** The order works on nothing else. */
  isCertain?: boolean;
  /** The source that an earlier clause named. */
  source?: Source | undefined;
  /** The items are only to be told of, so "updates" and "alerts" name no kind of them. */
  telling?: boolean;
  /** The sources that a template reads for what is to be worked out. */
  likely?: string[];
  /** The words follow "watch" or "monitor". */
  watching?: boolean;
}

/** What says that an item came, whatever its kind. */
const ARRIVING =
  "arrive~|arrival|appear~|land~|receive~|get~|happen~|occur~|add~|find~|see~|hit~|reach~|enter~|deliver~|incoming|new|fresh|future, come~ [in|through], get~ in touch, show~|pop~|turn~ up, there $be, in real time, $someone";
const OPENING =
  "when|whenever|if|once|upon|case|provided|wherever, ^ should|where, upon|on receipt of, in the event, after ?(someone|something|i|we|$a), any|every|each time, as soon as, the moment";
const ONCE =
  "[but] [each] only|just once [each, (per, for each) <word>], once (each|only, (per, for each) <word>), each [<word>] once, newly, (become~|go~|turn~|fall~) &(overdue|due, past due)";
const IN_PASSING =
  "update~|change~|figure|number|latest|last|recent|current|list|copy|detail|info|information|content|full|whole|entire|actual|original|notification|popup|alert|news, who is the person, who it is|was";
const REST =
  "the rest [of], everything|anything else, [all] other|remaining, others, unsure|uncertain|unclear|ambiguous, in doubt, not sure [about], you can not tell|decide, you do not know";
const TOPIC =
  "about|regarding|concerning|re, relate~|relating to, ask~|request~|complain~|want~|look~|sound~|seem~|report~|mention~|need~|describe~|announce~|offer~|question|complaint|request|feedback";
/** No judge can tell these from the item itself. */
const BEYOND_JUDGING =
  "instead|apart|become|become~|should|must|<clock>|$weekday|weekend|overnight|tonight|twice|mb|kb, <number>|three|several times, <number>|a|an|two|three|few $unit, work~|office|business hours, i|we have|did|do|has not, i|we have|had [already|ever|never] replied|answered|responded|emailed|written|sent|contacted, emailed|written|contacted [me|to] before, nobody, my contacts, rather than, make sure, (^, <comma>) [please] do not, never, <size>";
/** Words about when, how many or what became of an item. Alone, they say nothing of what it is about. */
const CIRCUMSTANCE = "$unit|night|old|older|latest|last|duplicate|read|copied|more|less|fewer|<number>|not|marking";
const PERIODS: [string, string][] = [
  ["[from|in|of|for|over|during|since] [the] this|that|last|past|previous week", "7 days"],
  ["[from|in|of|for|over|during|since] [the] this|that|last|past|previous month", "30 days"],
  [
    "[from|in|of|for|over|during|since] (today|yesterday|overnight, [the] that|last|past|previous day|night|run|time|one|digest, the day [before], this morning)",
    "",
  ],
];

function takeWindow(scan: Scan, text: string): string | undefined {
  const counted = scan.take(
    "[from|in|of|for|over|during|within] [the] last|past|previous _",
    readerOf("minutes", text),
  );
  const minutes = Number(counted?.values[0]);
  if (minutes) return minutes % 1440 === 0 ? `${minutes / 1440} days` : `${minutes} minutes`;
  return PERIODS.find(([said]) => scan.take(said))?.[1];
}

/** The place of the first word that names this kind outside a topic, as "mail" and not "meetings" in "mail about meetings". */
function namedAt(tokens: Token[], { said }: ItemKind): number | undefined {
  const start = find(said, tokens)?.start;
  const topic = find("!tell|me|know|us|notified|alert|notification about|regarding|asks|asking", tokens)?.start;
  const isPlace = start !== undefined && tokens.slice(start).some(({ kind }) => kind === "channel" || kind === "link");
  return topic && start && start > topic && !isPlace ? undefined : start;
}

function evidenceFor(source: Source, tokens: Token[], expecting: Expecting): number | undefined {
  const { gives, said } = source;
  const isInherited = expecting.source === source;
  const isSaid = said !== undefined && (says(tokens, said) || (expecting.likely?.includes(source.name) ?? false));
  if (said !== undefined && !isSaid && !isInherited) return undefined;
  if (source.unless && says(tokens, source.unless)) return undefined;
  const at = namedAt(tokens, gives);
  const isHinted =
    gives.hints !== undefined && (!source.recipe || expecting.watching === true) && says(tokens, gives.hints);
  const isExpected = expecting.kind?.noun === gives.noun;
  // "Joins" and "reacts" name their source by themselves, where "changes" and "before" could be about anything.
  const speaksForItself = isSaid && source.standsAlone;
  if (at === undefined && !isHinted && !isExpected && !speaksForItself) return undefined;
  const naming = speaksForItself ? 3 : at === undefined ? 0 : 1.5 + 1 / (at + 2);
  return (
    naming +
    Number(isSaid) +
    Number(isHinted) +
    Number(expecting.likely?.includes(source.name) ?? false) +
    (expecting.isCertain && !says(tokens, "<channel>|sheet|folder") ? 6 : 3) * Number(isExpected) +
    Number(isInherited) +
    (expecting.role === "read" ? 2.5 : 1.4) *
      Number(
        source.recipe
          ? expecting.role === "event" || isSaid || expecting.watching === true
          : source.role === expecting.role && !(expecting.watching && source.single),
      )
  );
}

/** What is left describes a sort of item, and is no stray remark or order that was missed. */
function isDescription(scan: Scan, unread: Token[], { described, shown, said }: ItemKind, { lexicon }: Words): boolean {
  const { tokens } = scan;
  const [from, to] = [tokens.indexOf(unread[0] as Token), tokens.indexOf(unread.at(-1) as Token)];
  const hasTopic = (from > 1 && isAt(tokens, from - 1, "about")) || says(unread.slice(0, 2), TOPIC);
  const within = tokens.slice(from, to + 1);
  // A token with no width stands where two clauses were joined.
  const spansClauses =
    within.some(({ start, end, kind }) => start === end && kind === "comma") || says(within, "<colon>");
  const isOrder = (token: Token, at: number): boolean =>
    scan.isFree(token) &&
    token.verbs.some((word) => lexicon.verbWords.has(word)) &&
    isAt(tokens, at - 1, "be|is|are|get|got|were|then|and") &&
    isAt(tokens, at + 1, "to|in|into|as|out|<name>|<quote>");
  const [only, more] = unread;
  const isVerb =
    !more &&
    only?.nouns.length === 1 &&
    !only.word.endsWith("ing") &&
    only.verbs.some((word) => lexicon.verbWords.has(word)) &&
    !isAt(tokens, from - 1, "$a|about") &&
    !isAt(tokens, from + 1, "email|mail|message");
  // A negation right before a test may belong to that test.
  const turnsTest =
    says(unread.slice(-2), "not|different") &&
    tokens.slice(to + 1, to + 3).some((token) => !scan.isFree(token) && !isAt([token], 0, "email|mail|message"));
  // One word describes only where a description can stand: "about travel", "urgent mail", "a receipt", "is spam".
  const isStray =
    !more &&
    only?.nouns.length === 1 &&
    scan.used().some((token) => !isGlue(token) && !isAt([token], 0, `${said}, ${OPENING}, ${ARRIVING}`)) &&
    !says(
      tokens.slice(Math.max(from - 3, 0), from),
      `(${TOPIC}, $a|$be|$holds|from|for|in|on|like|of|or|and|any|contain~) ..  $`,
    ) &&
    !says(
      tokens.slice(from + 1, from + 4),
      `^ .. (${said}, anything|stuff|one|newsletter|notification|update|alert|from)`,
    );
  const isMissed =
    isStray ||
    unread.every((token) => isAt([token], 0, CIRCUMSTANCE)) ||
    (!hasTopic && says(unread, "subject|sender|recipient|label|domain|search")) ||
    turnsTest ||
    isVerb ||
    unread.every(({ word }) => CONDITIONS.has(word) || NEGATIONS.has(word)) ||
    (says(
      within,
      "in|into|to ... sheet|spreadsheet|folder, to have|skip, linear|github ticket|issue &($, in|for|<bracket>), ticket|task in|on <name>, draft ready",
    ) &&
      !hasTopic);
  return (
    !isMissed &&
    from >= 0 &&
    shown !== undefined &&
    (described === true || hasTopic) &&
    !spansClauses &&
    !tokens.some(isOrder)
  );
}

function describe(scan: Scan, unread: Token[], text: string): NonNullable<Subject["about"]> {
  const { tokens } = scan;
  const [from, to] = [tokens.indexOf(unread[0] as Token), tokens.indexOf(unread.at(-1) as Token)];
  const lead = isAt(tokens, from, "regarding|concerning|re, relate~|relating to")
    ? isAt(tokens, from + 1, "to")
      ? 2
      : 1
    : 0;
  const phrases = splitAt(tokens, ({ start, end, kind }) => start === end && kind === "comma").map((phrase) =>
    trimmed(
      phrase.slice(
        find(`^ [only] (${OPENING}) [i|we get|receive, there is]`, phrase)?.end ?? 0,
        find("arrive~ $, come~ in $", phrase)?.start || undefined,
      ),
    ),
  );
  const back = [2, 1].find(
    (count) => from >= count && matchAt("out of, need|want [a|an]", tokens, from - count)?.end === from,
  );
  const said = tokens.slice(
    Math.min(from + lead - (back ?? 0), to),
    to + 1 + Number(isAt(tokens, to + 1, "newsletter|notification|update|alert")),
  );
  // Examples in brackets stay in the description.
  const name = said.slice(0, find("<bracket>", said)?.start || undefined);
  const description = phrases.map((phrase) => wordsOf(text, phrase)).join(", ");
  // An exception alone would name the very items that are spared.
  return { name: CONDITIONS.has(name[0]?.word ?? "") ? description : wordsOf(text, name), description };
}

/** The tests of age that must hold. Only a search can tell these: no judge, and nothing that has just arrived. */
function agesIn(test: Test | undefined, { fields }: ItemKind): Test[] {
  const parts = test && "all" in test ? test.all : test ? [test] : [];
  return parts.filter(
    (part) => "field" in part && fields[part.field]?.type === "days" && fields[part.field]?.paths?.length === 0,
  );
}

function readAs(source: Source, tokens: Token[], words: Words, expecting: Expecting): Subject & { weight: number } {
  const { text } = words;
  const { gives, said, implies, window, windowIf } = source;
  const scan = new Scan(tokens);
  const params = takeInputs(scan, source.inputs, text);
  const given = Object.keys(params).length;
  if (source.standsAlone || source.recipe) scan.takeAll(said);
  const period = window && takeWindow(scan, text);
  if (window && (period || (windowIf && period === undefined && !says(tokens, windowIf))))
    params[window] = period || null;
  const isSheet = source.role === "read" && Boolean(gives.openAt);
  const saysOnce = isSheet && scan.takeAll(ONCE).length > 0;
  const happening = [ARRIVING, implies].filter(Boolean).join(", ");
  const rest = !says(tokens, "other than, the rest of $a $unit") && scan.take(REST) !== undefined;
  let { test, notes, exceptingAt } = takeTests(scan, gives, text, happening);
  // No edit announces that a date has come, so "when an invoice is overdue" means a daily look at the sheet.
  const awaitsDate =
    isSheet &&
    expecting.role === "event" &&
    says(tokens, "when|whenever|if|once") &&
    fieldTestsIn(test).some(({ op }) => op === "days") &&
    !says(tokens, "add~|new|change~|edit~|update~|enter~|submit~|appear~|arrive~|create~|set|move~, come~ in");
  const once = saysOnce || awaitsDate;
  // One address sends what it sends, whatever its headers say.
  const parts = test && "all" in test ? test.all : [];
  if (parts.some((each) => "field" in each && each.field === "sender" && /.@/.test(String(each.value))))
    test = allOf(...parts.filter((each) => !("field" in each && gives.fields[each.field]?.category)));
  // Nothing that is only read has just changed, so there "set to Done" is a plain state.
  for (const each of source.role === "read" ? fieldTestsIn(test) : []) if (each.op === "becomes") each.op = "is";
  for (const source of [said, gives.said, implies]) scan.takeAll(source);
  const specific = scan.used().filter((token) => !isGlue(token)).length;
  const takesNew = source.role === "event" || window || source.recipe;
  scan.takeAll(takesNew ? ARRIVING : "there $be, get~|find~");
  scan.takeAll(OPENING);
  if (expecting.telling) scan.takeAll(IN_PASSING);
  const size = scan.take(
    "(more than, over, at least, fewer|less than) &<number> _ ?(<word>)",
    readerOf("number", text),
  );
  if (size && source.role === "read") {
    const count = isAt(tokens, size.start, "at") ? "gte" : isAt(tokens, size.start, "fewer|less") ? "lt" : "gt";
    test = allOf(test, { count, value: Number(size.values[0]) });
  } else for (const token of size?.tokens ?? []) scan.taken.delete(token);
  if (gives.anyNoun) {
    const isNoun = (token: Token): boolean =>
      token.kind === "word" &&
      (token.nouns.length > 1 ||
        token.word === "people" ||
        /['’]s$/.test(tokens[tokens.indexOf(token) - 1]?.value ?? "") ||
        token === tokens[0] ||
        isAt(tokens, tokens.indexOf(token) - 1, "a|an|any|each|every|new|when"));
    // "Invoice" names a row of the Invoices sheet wherever it stands.
    const isNamesake = ({ nouns }: Token): boolean =>
      Object.values(params).some((name) => nouns.some((noun) => String(name).toLowerCase() === `${noun}s`));
    const namesakes = scan.unread().filter(isNamesake);
    scan.use(namesakes.length > 0 ? namesakes : scan.unread().filter(isNoun).slice(-1));
  }

  const left = scan.unread();
  // "From Google" names a sender, and "in Slack" only a place.
  const isMeant = (token: Token): boolean =>
    !(test && isAt(tokens, tokens.indexOf(token), "either &(of|<address>|<domain>|<name>|<quote>, ... or)")) &&
    (!isLight(token) || isAt(tokens, tokens.indexOf(token) - 1, "from|by|about <name>"));
  // "The sender is not from…" and "contains the subject…" say a tested field twice over.
  const tested = fieldTestsIn(test).flatMap(({ field }) => gives.fields[field]?.called ?? []);
  const isSpare = (token: Token): boolean =>
    test !== undefined && isAt([token], 0, `${[...tested, "sender"].join(", ")}, $holds|address|value|notice`);
  if (!left.some((token) => isMeant(token) && !isSpare(token))) scan.use(left);
  if (!gives.described) scan.use(takeGiven(scan, source, params, text).concat(idleWords(scan, gives)));
  scan.use(echoesOf(scan, test));
  const naming = nameForSender(scan, test);
  scan.use(naming);
  if (naming.length > 0)
    notes = [...notes, `I take all mail from that address to be ${quote(wordsOf(text, naming), 40)}.`];
  const unread = scan.unread();
  const named = namedAt(tokens, gives) !== undefined;
  const flags = fieldTestsIn(test).filter(({ field }) => gives.fields[field]?.category);
  const category = test && "field" in test && unread.length === 0 ? gives.fields[test.field]?.category : undefined;
  const subject = {
    source,
    params,
    test,
    about: undefined,
    category,
    named,
    rest,
    once,
    read: scan.used(),
    unread,
    notes,
    weight: specific + given / 10 + 2 * Number(awaitsDate),
  };
  const isJudged = !says(scan.rest(), `${BEYOND_JUDGING}, in the subject`) && isDescription(scan, unread, gives, words);
  if (unread.length === 0 || !isJudged || says(unread, "<channel>|<person>|<address>")) return subject;
  // Where tests and a description are alternatives, or share an exception, the judge is given all of the words.
  const last = tokens.indexOf(unread.at(-1) as Token);
  const bordersOnTest = (token: Token, at: number): boolean =>
    token.word === "or" && scan.isFree(token) && !(scan.isFree(tokens[at - 1]) && scan.isFree(tokens[at + 1]));
  const isPartName = unread.some(
    (token) =>
      [2, 3].some(
        (back) =>
          isAt(tokens, tokens.indexOf(token) - back, "from <word> [and|or] <word>") &&
          !scan.isFree(tokens[tokens.indexOf(token) - back + 1]),
      ) &&
      (token.nouns.length > 1 || isAt(tokens, tokens.indexOf(token) - 1, "and|or")) &&
      !isAt(tokens, tokens.indexOf(token) - 1, "$a|about|with|for"),
  );
  const isTangled =
    flags.length > 0 ||
    isPartName ||
    (exceptingAt !== undefined &&
      last > exceptingAt &&
      !says(tokens.slice(exceptingAt, tokens.indexOf(unread[0] as Token)), "<comma>")) ||
    tokens.some(bordersOnTest);
  return {
    ...subject,
    about: describe(scan, unread, text),
    test: isTangled ? allOf(...agesIn(test, gives)) : test,
    notes: isTangled ? [] : notes,
    read: tokens,
    unread: [],
  };
}

/** Reads the words as each source that they could mean, and keeps the reading that accounts for most of them. */
export function readSubject(tokens: Token[], words: Words, expecting: Expecting): Subject | undefined {
  let best: { subject: Subject; score: number } | undefined;
  for (const source of words.lexicon.sources) {
    const evidence = evidenceFor(source, tokens, expecting);
    if (evidence === undefined) continue;
    const subject = readAs(source, tokens, words, expecting);
    const isTooNew = source.role === "event" && agesIn(subject.test, source.gives).length > 0;
    const score = evidence + subject.weight - 3 * Number(isTooNew);
    if (!best || score > best.score) best = { subject, score };
  }
  return best?.subject;
}

/** The kind of item that words name or point to, without reading them. */
export function kindIn(tokens: Token[], { sources }: Lexicon): ItemKind | undefined {
  const scores = sources.map((source) => evidenceFor(source, tokens, { role: source.role }) ?? 0);
  const best = Math.max(...scores);
  return best > 0 ? sources[scores.indexOf(best)]?.gives : undefined;
}
