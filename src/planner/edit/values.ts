/** One value in the place of another, wherever the workflow holds it: "Overdue instead of Unpaid", "make it over 900". */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { isLong } from "../../common/long-numbers.js";
import { isWorkingDays } from "../../language/compounds.js";
import { isAt } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { plainText, type Token, tokenize, withNames, wordsOf } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { isCapitalized } from "../../language/words.js";
import type { Operator } from "../../workflow/format/steps.js";
import { ask } from "../check/asking.js";
import { eventOrigin } from "../check/sources.js";
import { nodesOf } from "../tree.js";
import { fieldOf, writtenTests } from "./conditions.js";
import { EDIT_WORDS, type Editing, type Editor, isSame, retitle } from "./editing.js";

/** A value that was written out, under the name of its input or field. */
interface Slot {
  name: string;
  value: string | number;
  set(value: string | number, op?: Operator): void;
}

const LEAVING = "(instead of, rather than, not|replace|swap|change|switch|raise|lower) [it] [in|from|to] [the]";
const CORRECTING = "wrong|meant|instead|should|change|switch|set|make|use|call|name|rename|raise|lower";
const FRAMING = `${EDIT_WORDS}, replace|swap|call|name|rename|raise|lower|watch|ask|its|not`;
const PLACES = "sheet|spreadsheet|folder|doc|label|team|repo|repository|space";
const SORTS = `${PLACES}|sender|address|emoji|reaction|threshold|limit`;
const BOUNDS: [Operator, string][] = [
  ["gte", "at least"],
  ["lte", "at most, up to"],
  ["gt", "over|above, more|greater|higher than"],
  ["lt", "under|below, less|fewer|lower than"],
];
const MAX_WORDS = 4;

/** The senders and labels in a search for mail. */
function termsIn(params: JsonObject): Slot[] {
  return [...asText(params.query).matchAll(/(from|label):([^\s"(){}]+)/g)].map(([term, name = "", value = ""]) => ({
    name,
    value,
    set(next) {
      params.query = asText(params.query).replace(term, () => `${name}:${/\s/.test(`${next}`) ? `"${next}"` : next}`);
    },
  }));
}

function slotsIn(holder: JsonObject, names = Object.keys(holder)): Slot[] {
  return names.flatMap((name) => {
    const held = holder[name];
    if (name === "query") return termsIn(holder);
    const isJoined = typeof held === "string" && /^\S+(, \S+)+$/.test(held);
    const values: Json[] = isJoined ? held.split(", ") : [held ?? []].flat();
    return values.flatMap((value, at): Slot[] => {
      const set = (next: Json): void => {
        values[at] = next;
        holder[name] = isJoined ? values.join(", ") : Array.isArray(held) ? values : next;
      };
      return typeof value === "string" ? [{ name, value, set }] : [];
    });
  });
}

function slotsOf({ chore, lexicon }: Editing): Slot[] {
  const tested = writtenTests(chore).flatMap((test): Slot[] => {
    const set: Slot["set"] = (right, op = test.op) => void Object.assign(test, { right, op });
    const { right: value } = test;
    return typeof value === "string" || typeof value === "number"
      ? [{ name: fieldOf(test).toLowerCase(), value, set }]
      : [];
  });
  const given = nodesOf(chore.steps, "do").flatMap(({ verb, params }) =>
    verb === "data.crossed" ? [] : slotsIn(params).filter(({ name }) => name !== lexicon.verb(verb)?.carries),
  );
  const asked = nodesOf(chore.steps, "opaque").flatMap(({ written }) => slotsIn(written, ["approvers", "channel"]));
  const limits = nodesOf(chore.steps, "do").flatMap(({ verb, params }): Slot[] => {
    const set: Slot["set"] = (limit, op) => void Object.assign(params, { limit }, op && { op });
    return verb === "data.crossed" && typeof params.limit === "number"
      ? [{ name: "limit", value: params.limit, set }]
      : [];
  });
  return [...limits, ...slotsIn(eventOrigin(chore, lexicon)?.params ?? {}), ...tested, ...given, ...asked];
}

function saidValue(tokens: Token[], text: string): string | number {
  const [only, more] = tokens;
  if (!only || more) return wordsOf(text, tokens);
  return only.kind === "number" && !isLong(only.word)
    ? Number(readerOf("number", text)(tokens, 0)[0]?.value)
    : only.value;
}

/** Values of one sort can stand in for each other. */
function sortOf(value: string | number): string {
  if (typeof value === "number") return "number";
  const [{ kind } = { kind: "word" }, more] = tokenize(value);
  if (more || !["channel", "person", "address", "domain", "emoji", "link"].includes(kind)) return "words";
  return kind;
}

/** Takes "instead of X" and "not X", where the workflow holds X. */
function takeOld(trial: Scan, slots: Slot[], text: string): Slot[] {
  const held = (tokens: Token[], at: number): { value: Slot[]; end: number }[] =>
    Array.from({ length: Math.min(MAX_WORDS, tokens.length - at) }, (_, more) => {
      const said = saidValue(tokens.slice(at, at + more + 1), text);
      return { value: slots.filter(({ value }) => isSame(value, said)), end: at + more + 1 };
    })
      .filter(({ value }) => value.length > 0)
      .reverse();
  return trial.take(`${LEAVING} [${SORTS}] _`, held)?.values[0] ?? [];
}

function isNamePart(token: Token, at: number): boolean {
  return isCapitalized(token) || (at > 0 && token.kind === "number");
}

function swap(editing: Editing, mayGuess: boolean): void {
  const { chore, scan, text, lexicon, adds } = editing;
  const trial = new Scan(scan.tokens, scan.taken);
  const slots = slotsOf(editing);
  const old = takeOld(trial, slots, text);
  if (adds || (old.length === 0 && (!scan.find(CORRECTING) || scan.find("not")))) return;
  const [op] = BOUNDS.find(([, said]) => trial.take(`(${said}) &<number>`)) ?? [];
  const naming = trial
    .rest()
    .filter(({ word }) => slots.some(({ name }) => name === word) && word !== "from" && word !== "to");
  const named = slots.filter(({ name }) => naming.some(({ word }) => word === name));
  // In "label it Bills" the word is an order, and in "the label" it names the input.
  const isNoun = (token: Token): boolean => isAt(scan.tokens, scan.tokens.indexOf(token) - 1, "the|its|wrong|that");
  if (old.length === 0 && !naming.every(isNoun)) return;
  trial.use(naming);
  for (const said of [FRAMING, SORTS]) trial.takeAll(said);
  // An emoji is only decoration, unless nothing else is said.
  const run = trial.unread().length > 0 ? trial.unread() : trial.rest().filter(({ kind }) => kind === "emoji");
  const [first] = run;
  if (!first) return;
  const isRun = run.every((token, at) => scan.tokens[scan.tokens.indexOf(first) + at] === token);
  const isOrder = first.kind === "word" && !isCapitalized(first) && lexicon.verbWords.has(first.word);
  if (!isRun || isOrder || run.length > MAX_WORDS || (run.length > 1 && !run.every(isNamePart))) return;
  const next = saidValue(run, text);
  const canGuess = sortOf(next) !== "words" && (op !== undefined || mayGuess) && !scan.find(PLACES);
  const pool = old.length > 0 ? old : named.length > 0 ? named : canGuess ? slots : [];
  const meant = pool.filter(({ value }) => sortOf(value) === sortOf(next));
  const choices = [...new Set(meant.map(({ value }) => withNames(asText(value))))];
  if (choices.length === 0 || (choices.length > 1 && !(mayGuess && scan.find("wrong")))) return;
  scan.use([...trial.used(), ...run]);
  const slotsWith = (said: string): Slot[] | undefined => {
    const found = meant.filter(({ value }) => isSame(plainText(asText(value)), plainText(said)));
    return found.length > 0 ? found : undefined;
  };
  const question = { field: "replaced", text: `Which one should ${withNames(asText(next))} replace?`, choices };
  const chosen = (choices.length > 1 ? ask(editing, question, slotsWith) : meant) ?? [];
  for (const slot of chosen) slot.set(next, op);
  if (chosen[0]) retitle(chore, asText(chosen[0].value), asText(next));
}

const THE_TIME = "The time";
const WATCH_LIMITS = ["below", "above", "at_most", "at_least", "reaches"];
const LAST_HOUR = 24;

/** "Make it 700": beside a limit, a bare number is the new limit, unless it could as well be an hour. */
export const swapLimit: Editor = (editing) => {
  const { chore, scan, text } = editing;
  const trial = new Scan(scan.tokens, scan.taken);
  trial.takeAll(FRAMING);
  const [number, more] = trial.unread();
  if (number?.kind !== "number" || more || editing.adds || scan.find("at|time|every|each")) return;
  const next = saidValue([number], text);
  const watched = nodesOf(chore.steps, "do").flatMap(({ params }) =>
    WATCH_LIMITS.flatMap((name): Slot[] => {
      const value = params[name];
      return typeof value === "number"
        ? [{ name, value, set: (limit) => void Object.assign(params, { [name]: limit }) }]
        : [];
    }),
  );
  const limits = [...watched, ...slotsOf(editing)].filter(({ value }) => typeof value === "number" && value !== 0);
  if (typeof next !== "number" || limits.length === 0) return;
  const isTimed = chore.when.kind === "written" && "timezone" in chore.when.trigger;
  const mayBeHour = isTimed && /^\d+$/.test(number.value) && next <= LAST_HOUR;
  const nameOf = ({ value }: Slot): string => `The limit of ${value}`;
  const choices = [...new Set(limits.map(nameOf)), ...(mayBeHour ? [THE_TIME] : [])];
  const read = (answer: string): string | undefined => {
    const [only, another] = choices.filter((choice) =>
      ` ${choice} `.toLowerCase().includes(` ${answer.trim().toLowerCase()} `),
    );
    return another ? undefined : only;
  };
  const question = { field: "replaced", text: `What should become ${number.value}?`, choices };
  const chosen = choices.length > 1 ? ask(editing, question, read) : choices[0];
  if (chosen === THE_TIME) return;
  scan.use([...trial.used(), number]);
  for (const slot of limits.filter((each) => nameOf(each) === chosen)) {
    slot.set(next);
    retitle(chore, asText(slot.value), asText(next));
  }
};

/** For an edit that says which value goes. */
export const swapNamed: Editor = (editing) => swap(editing, false);

/** "Wrong address, it's …": the workflow holds just one value of that sort. */
export const swapOnly: Editor = (editing) => swap(editing, true);

/** "Make it 14 days", where the workflow looks a number of days ahead and has no other length of time. */
export const swapDaysAhead: Editor = ({ chore, scan, text, adds }) => {
  const [test, another] = writtenTests(chore).filter(({ op }) => op === "days_away" || op === "working_days_away");
  const [from, to] = Array.isArray(test?.right) ? test.right : [];
  if (!test || another || adds || from !== 0 || typeof to !== "number" || to < 1) return;
  if (nodesOf(chore.steps, "wait").length > 0 || scan.find("every|each|after|later|again")) return;
  const trial = new Scan(scan.tokens, scan.taken);
  const [days] = trial.take("_ [before|ahead|notice|warning]", readerOf("days", text))?.values ?? [];
  trial.takeAll(FRAMING);
  if (!Number.isInteger(days) || trial.unread().length > 0) return;
  scan.use(trial.used());
  test.right = [0, Number(days)];
  if (scan.tokens.some(isWorkingDays)) test.op = "working_days_away";
  retitle(chore, asText(to), asText(days));
};
