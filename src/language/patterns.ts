/** Matches tokens against patterns. notation.ts says how those are written. */

import { type Openers, type Part, pattern, SHORT_GAP } from "./notation.js";
import { hasForm, shapeOf } from "./shapes.js";
import { isPunctuation, type Token } from "./tokens.js";
import { isAfterthought, isCapitalized, JOINERS, PREPOSITIONS } from "./words.js";

/** Each way to read a value that starts at a token, the likeliest first. */
export type ValueReader<Value> = (tokens: Token[], at: number, name?: string) => { value: Value; end: number }[];

export interface PatternMatch<Value = never> {
  start: number;
  end: number;
  /** Without those in a gap, or behind a `?`. */
  tokens: Token[];
  /** How many tokens it vouches for, read or not. */
  weight: number;
  values: Value[];
}

function isKind(token: Token, kind: string): boolean {
  if (hasForm(token, kind)) return true;
  return token.kind === kind || (kind === "name" ? isCapitalized(token) : shapeOf(token) === kind);
}

function opens(token: Token | undefined, { words, verbs, kinds }: Openers): boolean {
  if (!token) return false;
  for (const word of token.nouns) if (words.has(word)) return true;
  if (verbs.size > 0) for (const word of token.verbs) if (verbs.has(word)) return true;
  if (kinds.size === 0) return false;
  if (token.kind !== "word" || kinds.has("plural")) for (const kind of kinds) if (hasForm(token, kind)) return true;
  return kinds.has(token.kind) || (kinds.has("name") && isCapitalized(token)) || kinds.has(shapeOf(token) ?? "");
}

export interface Matching<Value> {
  /** Tokens that something else has read, which only a gap or a `?` may cover. */
  taken?: ReadonlySet<Token> | undefined;
  read?: ValueReader<Value> | undefined;
}

type Next = (at: number) => void;

/** Tries every way through a pattern from one token, and keeps the one that vouches for the most tokens. */
class Walk<Value> {
  best: PatternMatch<Value> | undefined;
  private readonly used: Token[] = [];
  private readonly values: Value[] = [];
  private weight = 0;
  private peeking = 0;

  constructor(
    root: Part,
    private readonly tokens: Token[],
    start: number,
    private readonly matching: Matching<Value>,
  ) {
    this.walk(root, start, (end) => {
      const { weight, used, values } = this;
      if (weight > (this.best?.weight ?? 0)) this.best = { start, end, tokens: [...used], weight, values: [...values] };
    });
  }

  private isTaken(token: Token): boolean {
    return this.matching.taken?.has(token) === true;
  }

  private consume(from: number, to: number, next: Next): void {
    const { tokens, used } = this;
    const size = used.length;
    let at = from;
    for (; !this.peeking && at < to && !this.isTaken(tokens[at] as Token); at += 1) used.push(tokens[at] as Token);
    this.weight += to - from;
    if (this.peeking || at >= to) next(to);
    this.weight -= to - from;
    while (used.length > size) used.pop();
  }

  private row(parts: Part[], index: number, at: number, next: Next): void {
    const part = parts[index];
    if (part) this.walk(part, at, (after) => this.row(parts, index + 1, after, next));
    else next(at);
  }

  private peek(part: Part, at: number, next: Next): void {
    this.peeking += 1;
    this.walk(part, at, (after) => {
      this.peeking -= 1;
      next(after);
      this.peeking += 1;
    });
    this.peeking -= 1;
  }

  private gap(most: number, at: number, next: Next): void {
    for (let end = at; end <= Math.min(at + most, this.tokens.length); end += 1) {
      next(end);
      const passed = this.tokens[end];
      if (
        most === SHORT_GAP &&
        passed &&
        (isPunctuation(passed) || PREPOSITIONS.has(passed.word) || JOINERS.has(passed.word))
      )
        break;
    }
  }

  private value(name: string, at: number, next: Next): void {
    const token = this.tokens[at];
    for (const { value, end } of (token && !this.isTaken(token) && this.matching.read?.(this.tokens, at, name)) || []) {
      this.values.push(value);
      this.consume(at, end, next);
      this.values.pop();
    }
  }

  /** Whether a part that reads nothing holds here. */
  private holds(part: Part, at: number): boolean {
    const { tokens } = this;
    if ("part" in part) {
      let isThere = false;
      this.peek(part.part, part.is === "next" ? at : at - 1, () => {
        isThere = true;
      });
      return isThere === (part.is === "next");
    }
    const step = part.is === "start" ? -1 : 1;
    for (let index = step < 0 ? at - 1 : at; tokens[index]; index += step) {
      const token = tokens[index] as Token;
      if (!this.isTaken(token) && !(step > 0 && (isPunctuation(token) || isAfterthought(token)))) return false;
    }
    return true;
  }

  private walk(part: Part, at: number, next: Next): void {
    const token = this.tokens[at];
    if (part.is === "word" || part.is === "kind" || part.is === "mark" || (part.is === "choice" && part.flat)) {
      if (token && fits(token, part)) this.consume(at, at + 1, next);
    } else if (part.is === "choice") for (const each of part.parts) this.walk(each, at, next);
    else if (part.is === "row") this.row(part.parts, 0, at, next);
    else if (part.is === "unread") this.peek(part.part, at, next);
    else if (part.is === "gap") this.gap(part.most, at, next);
    else if (part.is === "value") this.value(part.name, at, next);
    else if (this.holds(part, at)) next(at);
  }
}

function fits(token: Token, part: Part): boolean {
  if (part.is === "word") return token[part.anyForm ? "verbs" : "nouns"].includes(part.word);
  if (part.is === "kind") return isKind(token, part.kind);
  return part.is === "mark" ? token.value === part.mark : part.is === "choice" && opens(token, part.flat as Openers);
}

/** The match at this token that vouches for the most tokens. */
export function matchAt<Value = never>(
  source: string,
  tokens: Token[],
  start: number,
  matching: Matching<Value> = {},
): PatternMatch<Value> | undefined {
  const { root, openers } = pattern(source);
  return openers && !opens(tokens[start], openers) ? undefined : new Walk(root, tokens, start, matching).best;
}

/** The leftmost match from this token on. */
export function find<Value = never>(
  source: string,
  tokens: Token[],
  matching: Matching<Value> = {},
  from = 0,
): PatternMatch<Value> | undefined {
  const { root, openers } = pattern(source);
  for (let start = from; start < tokens.length; start += 1) {
    const match = openers && !opens(tokens[start], openers) ? undefined : new Walk(root, tokens, start, matching).best;
    if (match) return match;
  }
  return undefined;
}

export function says(tokens: Token[], source: string): boolean {
  return find(source, tokens) !== undefined;
}

export function isAt(tokens: Token[], at: number, source: string): boolean {
  const { root, openers, isFlat: flat } = pattern(source);
  if (openers && !opens(tokens[at], openers)) return false;
  return flat || new Walk(root, tokens, at, {}).best !== undefined;
}
