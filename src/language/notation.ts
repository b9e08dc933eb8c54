/**
 * The one notation for wording.
 *
 *   a b, c      “a b” or “c”               a|b, (a b, c)   a choice at one place     [a]   optional
 *   word        it or its plural           word~           any form of the verb      $name a shared list, below
 *   <channel>   a token of that kind       _               a value, read by the caller
 *   ..          a few words in between     ...             many words in between     ^ and $  the start and the end
 *   ?x          x, which is left unread    &x              x comes next              !x    the token before is not x
 *   "-"         that very mark             _name           a value, whose reader is told the name
 */

import { remembered } from "../common/remembered.js";

const SHARED: Record<string, string> = {
  a: "a|an|the|my|our|your|their|its|this|that|these|those|each|every|any|all|some|one",
  be: "is|are|was|were|be|been|being|am|gets|get|got",
  it: "it|them|this|that|these|those",
  someone: "someone|anyone|people|they|person|user",
  named: "called|named|titled|entitled, [and] call|name|title it",
  make: "create|make|add|open|file|raise|log|start|generate, set|write|create up, put in, set ?me",
  turn: "turn|convert|pop|stick|throw|jot|make|add|file|log|save|put|send|push|copy|create|track|move|record|raise",
  send: "send|post|give|dm|message|tell|show|share|ping|slack|put|drop|get",
  holds: "contain~|include~|mention~|say~|has|have|having|with|match~|feature~|use~|carry~",
  except: "except|exclude~|skip~|ignore~|minus, leave~ out, other than, apart|aside from",
  unit: "minute|min|hour|hr|day|week|month|year|quarter|fortnight",
  measure:
    "degree|celsius|fahrenheit|percent|ms|metre|meter|cm|mm|feet|ft|inch|km|mile|mph|kph|knot|kg|kilo|lb|ton|litre|liter|ppm|kwh|kw|volt|gb|mb|point|unit",
  weekday: "monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun",
};
const PREFIXES: Record<string, "unread" | "next" | "not after"> = { "?": "unread", "&": "next", "!": "not after" };
export const SHORT_GAP = 3;
const LONG_GAP = 40;

export type Part =
  | { is: "word"; word: string; anyForm: boolean }
  | { is: "kind"; kind: string }
  | { is: "mark"; mark: string }
  | { is: "row"; parts: Part[] }
  | { is: "choice"; parts: Part[]; flat?: Openers }
  | { is: "unread" | "next" | "not after"; part: Part }
  | { is: "gap"; most: number }
  | { is: "value"; name: string }
  | { is: "start" | "end" };

export interface Pattern {
  root: Part;
  /** What it can open with, unless that can be anything. Most tries end here. */
  openers: Openers | undefined;
  /** It is a choice of single tokens, so its openers say all. */
  isFlat: boolean;
}

export interface Openers {
  words: Set<string>;
  /** Those that count in any form of the verb. */
  verbs: Set<string>;
  kinds: Set<string>;
}

function parse(source: string): Part {
  const symbols: string[] = source.match(/\.\.\.?|<\w+>|"\S"|_[a-z]+|[$.]?[\p{L}\d][\p{L}\d@:/'-]*~?|\S/gu) ?? [];
  const list = (kind: "row" | "choice", parts: Part[]): Part =>
    parts.length === 1 && parts[0] ? parts[0] : { is: kind, parts };
  const separated = (separator: string, read: () => Part): Part => {
    const parts = [read()];
    while (symbols[0] === separator && symbols.shift()) parts.push(read());
    const part = list("choice", parts);
    if (part.is !== "choice" || !isFlat(part)) return part;
    const flat = noOpeners();
    gatherOpeners(part, flat);
    return { ...part, flat };
  };
  const atom = (): Part => {
    const symbol = symbols.shift() ?? "";
    if (symbol === "(" || symbol === "[") {
      const inner = alternatives();
      if (symbols.shift() !== (symbol === "(" ? ")" : "]")) throw new Error(`A bracket is not closed in “${source}”.`);
      return symbol === "(" ? inner : list("choice", [inner, list("row", [])]);
    }
    if (symbol.startsWith("..")) return { is: "gap", most: symbol === ".." ? SHORT_GAP : LONG_GAP };
    if (symbol === "^" || symbol === "$") return { is: symbol === "^" ? "start" : "end" };
    if (symbol.startsWith("_")) return { is: "value", name: symbol.slice(1) };
    if (/^".+"$/.test(symbol)) return { is: "mark", mark: symbol.slice(1, -1) };
    if (symbol.startsWith("<")) return { is: "kind", kind: symbol.slice(1, -1) };
    const shared = SHARED[symbol.slice(1)];
    if (symbol.startsWith("$") && shared) return pattern(shared).root;
    if (!/^\.?[\p{L}\d]/u.test(symbol)) throw new Error(`“${symbol}” has no meaning in “${source}”.`);
    return { is: "word", word: symbol.replace("~", ""), anyForm: symbol.endsWith("~") };
  };
  const place = (): Part => {
    const is = PREFIXES[symbols[0] ?? ""];
    if (is) symbols.shift();
    const part = separated("|", atom);
    return is ? { is, part } : part;
  };
  const alternatives = (): Part =>
    separated(",", () => {
      const parts: Part[] = [];
      while (symbols[0] && !",)]".includes(symbols[0])) parts.push(place());
      return list("row", parts);
    });
  const root = alternatives();
  if (symbols.length > 0) throw new Error(`A bracket is not opened in “${source}”.`);
  return root;
}

/** Adds the words that a part can open with. Says whether it always opens with one, may be empty, or is open. */
function gatherOpeners(part: Part, openers: Openers): "word" | "empty" | "open" {
  switch (part.is) {
    case "word":
      openers[part.anyForm ? "verbs" : "words"].add(part.word);
      return "word";
    case "kind":
      openers.kinds.add(part.kind);
      return "word";
    case "unread":
    case "next":
      return gatherOpeners(part.part, openers);
    case "row":
      for (const each of part.parts) {
        const result = gatherOpeners(each, openers);
        if (result !== "empty") return result;
      }
      return "empty";
    case "choice": {
      const results = part.parts.map((each) => gatherOpeners(each, openers));
      return results.includes("open") ? "open" : results.includes("empty") ? "empty" : "word";
    }
    case "start":
    case "not after":
      return "empty";
    default:
      return "open";
  }
}

function noOpeners(): Openers {
  return { words: new Set(), verbs: new Set(), kinds: new Set() };
}

function isFlat(part: Part): boolean {
  return part.is === "choice" ? part.parts.every(isFlat) : part.is === "word" || part.is === "kind";
}

export const pattern: (source: string) => Pattern = remembered((source: string): Pattern => {
  const root = parse(source);
  const openers = noOpeners();
  return { root, openers: gatherOpeners(root, openers) === "word" ? openers : undefined, isFlat: isFlat(root) };
});

export function openersOf(source: string): Set<string> {
  const openers = noOpeners();
  gatherOpeners(pattern(source).root, openers);
  return new Set([...openers.words, ...openers.verbs]);
}

/** Every word that a pattern knows. */
export function vocabularyOf(source: string): string[] {
  const within = (part: Part): string[] => {
    if ("parts" in part) return part.parts.flatMap(within);
    return "part" in part ? within(part.part) : part.is === "word" ? [part.word] : [];
  };
  return within(pattern(source).root);
}

/** Every phrase that a pattern of words and marks allows, for a reader that looks phrases up in a table. */
export function phrasesOf(source: string): string[][] {
  const within = (part: Part): string[][] => {
    if (part.is === "mark") return [[part.mark]];
    if (part.is === "word" && !part.anyForm) return [[part.word]];
    if (part.is === "choice") return part.parts.flatMap(within);
    if (part.is !== "row") throw new Error(`The phrases of “${source}” cannot be listed.`);
    return part.parts
      .map(within)
      .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => [...head, ...tail])), [[]]);
  };
  return within(pattern(source).root);
}
