/** Reads which items some words mean: their source, its inputs, the tests on them, and what is left to a judge. */

import type { JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { isCapitalized, isGlue, isLight } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Source } from "../../lexicon.js";
import { allOf, fieldTestsIn, type Test } from "../../tree.js";
import { takeInputs } from "../inputs.js";
import type { Words } from "../words.js";
import { ARRIVING, OPENING } from "./arrival.js";
import { agesIn, withDescription } from "./description.js";
import { evidenceFor, namedAt } from "./evidence.js";
import { echoesOf, idleWords, nameForSender, ownWords, takeGiven } from "./leftovers.js";
import { verdictIn, writerIn } from "./sender-remarks.js";
import type { Expecting, Subject } from "./subject.js";
import { takeTests } from "./tests.js";
import { takeWindowInput } from "./window.js";

const ONCE =
  "[but] [each] only|just once [each, (per, for each) <word>], once (each|only, (per, for each) <word>), each [<word>] once, newly, (become~|go~|turn~|fall~) &(overdue|due, past due)";
export const LEAVING_OUT = "$except|without|not|no, not count~|include~";
const IN_PASSING =
  "!it|that|this update~|change~, figure|number|latest|last|recent|current|list|copy|detail|info|information|content|full|whole|entire|actual|original|notification|popup|alert|news, who is the person, who it is|was";
const REST =
  "the rest [of], everything|anything else, [all] other, [all] !<name> remaining, others, unsure|uncertain|unclear|ambiguous, in doubt, not sure [about], you can not tell|decide, you do not know";

/** No edit announces that a date has come, so "when an invoice is overdue" means a daily look at the sheet. */
function waitsForDate(tokens: Token[], test: Test | undefined): boolean {
  return (
    says(tokens, "when|whenever|if|once|whose|where|before|after|ahead") &&
    fieldTestsIn(test).some(({ op }) => op === "days") &&
    !says(tokens, "add~|change~|edit~|update~|enter~|submit~|appear~|arrive~|create~|set|move~, come~ in") &&
    // "New Hires" is only a name.
    !tokens.some(({ value }) => value === "new")
  );
}

/** One address sends what it sends, whatever its headers say. */
function trustingAddress(test: Test | undefined, { fields }: ItemKind): Test | undefined {
  const parts = test && "all" in test ? test.all : [];
  return parts.some((each) => "field" in each && each.field === "sender" && /.@/.test(String(each.value)))
    ? allOf(...parts.filter((each) => !("field" in each && fields[each.field]?.category)))
    : test;
}

/** "More than five" is a test on how many were read. */
function takeCount(scan: Scan, text: string): Test | undefined {
  const size = scan.take(
    "(more than, over, at least, fewer|less than) &<number> _ (?(<word>), &($))",
    readerOf("number", text),
  );
  if (!size) return undefined;
  const { tokens } = scan;
  const count = isAt(tokens, size.start, "at") ? "gte" : isAt(tokens, size.start, "fewer|less") ? "lt" : "gt";
  return { count, value: Number(size.values[0]) };
}

/** Takes the person's own noun for items that can be called anything. */
function takeOwnNoun(scan: Scan, params: JsonObject): void {
  const { tokens } = scan;
  const isNoun = (token: Token): boolean =>
    token.kind === "word" &&
    !says(tokens.slice(0, tokens.indexOf(token)), `(${LEAVING_OUT}) [$a] $`) &&
    (token.nouns.length > 1 ||
      token.word === "people" ||
      /(?<!\b(?:what|who|that|it))['’]s$/i.test(tokens[tokens.indexOf(token) - 1]?.value ?? "") ||
      token === tokens[0] ||
      isAt(tokens, tokens.indexOf(token) - 1, "a|an|any|each|every|new|when"));
  // "Invoice" names a row of the Invoices sheet wherever it stands.
  const isNamesake = ({ nouns }: Token): boolean =>
    Object.values(params).some((name) => nouns.some((noun) => String(name).toLowerCase() === `${noun}s`));
  const namesakes = scan.unread().filter(isNamesake);
  scan.use(namesakes.length > 0 ? namesakes : scan.unread().filter(isNoun).slice(-1));
}

/** Takes all that is left, if none of it adds to the test. */
function takeFiller(scan: Scan, test: Test | undefined, gives: ItemKind): void {
  const { tokens } = scan;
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
}

/** `weight` says how much of the words is particular to this source. */
function readAs(
  source: Source,
  tokens: Token[],
  words: Words,
  expecting: Expecting,
): { subject: Subject; weight: number } {
  const { text } = words;
  const { gives, said, implies } = source;
  const isRead = source.role === "read";
  const scan = new Scan(tokens);
  const params = takeInputs(scan, source.inputs, text);
  const given = Object.keys(params).length;
  if (source.standsAlone || source.recipe) scan.takeAll(said);
  Object.assign(params, takeWindowInput(scan, source, text));
  const isSheet = isRead && Boolean(gives.openAt);
  const saysOnce = isSheet && scan.takeAll(ONCE).length > 0;
  const rest = !says(tokens, "other than, the rest of $a $unit") && scan.take(REST) !== undefined;
  const untested = scan.rest();
  const verdict = gives.described ? verdictIn(tokens, text) : [];
  if (gives.described) scan.use([...verdict, ...writerIn(tokens)]);
  const tests = takeTests(scan, gives, text, [ARRIVING, implies].filter(Boolean).join(", "));
  const tested = untested.filter((token) => !scan.isFree(token));
  const awaitsDate = isSheet && expecting.role === "event" && waitsForDate(tokens, tests.test);
  const ofFields = trustingAddress(tests.test, gives);
  // Nothing that is only read has just changed, so there "set to Done" is a plain state.
  for (const each of isRead ? fieldTestsIn(ofFields) : []) if (each.op === "becomes") each.op = "is";
  for (const pattern of [said, gives.said, implies]) scan.takeAll(pattern);
  const specific = scan.used().filter((token) => !isGlue(token)).length;

  scan.takeAll(!isRead || source.window || source.recipe ? ARRIVING : "there $be, get~|find~");
  scan.takeAll(OPENING);
  if (expecting.telling) scan.takeAll(IN_PASSING);
  // A sheet keeps its old rows, so "the latest" are only some of them.
  if (isSheet && !ofFields)
    scan.release(scan.used().filter((token) => says([token], "latest|recent") && !isCapitalized(token)));
  const count = isRead && !source.recipe ? takeCount(scan, text) : undefined;
  const test = count ? allOf(ofFields, count) : ofFields;
  const own = ownWords(scan, gives, test);
  if (gives.anyNoun) takeOwnNoun(scan, params);
  takeFiller(scan, test, gives);
  if (!gives.described) scan.use(takeGiven(scan, source, params, text).concat(idleWords(scan, gives)));
  scan.use(echoesOf(scan, test));
  const naming = nameForSender(scan, test);
  scan.use(naming);
  const notes = [...tests.notes];
  if (naming.length > 0) notes.push(`I take all mail from that address to be ${quote(wordsOf(text, naming), 40)}.`);
  if (verdict.length > 0) notes.push(`I took ${quote(wordsOf(text, verdict), 60)} as a remark, with nothing to check.`);

  const unread = [...new Set([...own, ...scan.unread()])];
  const subject = {
    source,
    params,
    test,
    about: undefined,
    category: test && "field" in test && unread.length === 0 ? gives.fields[test.field]?.category : undefined,
    named: namedAt(tokens, gives) !== undefined,
    rest,
    once: saysOnce || awaitsDate,
    read: scan.used(),
    unread,
    notes,
  };
  return {
    subject: withDescription(subject, scan, { tested, exceptingAt: tests.exceptingAt }, words),
    weight: specific + given / 10 + 2 * Number(awaitsDate),
  };
}

/** Reads the words as each source that they could mean, and keeps the reading that accounts for most of them. */
export function readSubject(tokens: Token[], words: Words, expecting: Expecting): Subject | undefined {
  let best: { subject: Subject; score: number } | undefined;
  for (const source of words.lexicon.sources) {
    const evidence = evidenceFor(source, tokens, expecting);
    if (evidence === undefined) continue;
    const { subject, weight } = readAs(source, tokens, words, expecting);
    const isTooNew =
      source.role === "event" &&
      (agesIn(subject.test, source.gives).length > 0 ||
        (Boolean(source.gives.openAt) && waitsForDate(tokens, subject.test)));
    const score = evidence + weight - 3 * Number(isTooNew);
    if (!best || score > best.score) best = { subject, score };
  }
  return best?.subject;
}
