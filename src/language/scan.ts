import { find, type PatternMatch, type ValueReader } from "./patterns.js";
import type { Token } from "./tokens.js";
import { isGlue } from "./words.js";

/** Some words, out of which pieces are taken one by one, each once. */
export class Scan {
  readonly taken: Set<Token>;

  constructor(
    readonly tokens: Token[],
    taken: Iterable<Token> = [],
  ) {
    this.taken = new Set(taken);
  }

  find<Value = never>(source: string, read?: ValueReader<Value>, from = 0): PatternMatch<Value> | undefined {
    return find(source, this.tokens, { taken: this.taken, read }, from);
  }

  /** With a list, an earlier pattern wins wherever in the words it stands. */
  take<Value = never>(
    sources: string | string[] | undefined,
    read?: ValueReader<Value>,
  ): PatternMatch<Value> | undefined {
    for (const source of [sources ?? []].flat()) {
      const match = this.find(source, read);
      if (!match) continue;
      this.use(match.tokens);
      return match;
    }
    return undefined;
  }

  takeAll<Value = never>(source: string | undefined, read?: ValueReader<Value>): PatternMatch<Value>[] {
    const matches: PatternMatch<Value>[] = [];
    for (let match = source && this.find(source, read); match; match = this.find(source ?? "", read, match.start + 1)) {
      this.use(match.tokens);
      matches.push(match);
    }
    return matches;
  }

  use(tokens: Token[]): void {
    for (const token of tokens) this.taken.add(token);
  }

  /** Gives back what turned out to belong elsewhere. */
  release(tokens: Token[]): void {
    for (const token of tokens) this.taken.delete(token);
  }

  isFree(token: Token | undefined): token is Token {
    return token !== undefined && !this.taken.has(token);
  }

  rest(): Token[] {
    return this.tokens.filter((token) => !this.taken.has(token));
  }

  /** What is left and says something. */
  unread(): Token[] {
    return this.rest().filter((token) => !isGlue(token));
  }

  used(): Token[] {
    return this.tokens.filter((token) => this.taken.has(token));
  }
}
