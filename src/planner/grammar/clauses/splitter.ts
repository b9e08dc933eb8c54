/** The state of cutting a request into clauses. */

import { isAt, matchAt } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import type { Lexicon } from "../../lexicon.js";
import { CONTROL_VERBS } from "../orders/controls.js";
import { isSeparator } from "./leads.js";

export interface Clause {
  /** A `reason` says why the person wants it, and an `otherwise` turns to the items that failed the last condition. */
  role: "condition" | "order" | "phrase" | "reason" | "otherwise";
  tokens: Token[];
  /** The words that only led into it: "could you please". */
  lead: Token[];
  sentence: number;
  /** The mark or the word before it that sets it off, such as "and". Empty when there is none. */
  joiner: string;
  /** A phrase that the next order is said of: "receipts" in "receipts get a star". */
  isSubject?: boolean;
  /** An order that says what not to do. */
  denied?: boolean;
  /** Where the person's own words for a message begin, and the tokens that introduce them. */
  text?: { at: number; cue: Token[] };
}

/** Makes the splitter go another way than it would by itself. */
export interface Steer {
  orders?: Token[];
  noOrder?: Token | undefined;
  /** The first word of a clause that is only background. */
  aside?: Token | undefined;
  /** Statements are read as orders: "it gets a star". */
  isFree?: boolean;
  /** No clause that may narrow the items is background. */
  keepsAll?: boolean;
}

export const WINDOW = 40;

/** The clauses so far, and what is known of the one that is being read. */
export class Splitter {
  readonly clauses: Clause[] = [];
  current!: Clause;
  sentence = 0;
  /** Where the present sentence began, so that it can be read again more freely if it turns out to give no order. */
  opened = { at: 0, clauses: 0, isFree: false };
  /** The last order's verb was not in the imperative, so one after "and" need not be either. */
  isInflected = false;
  isListing = false;
  private readonly fits = new Map<string, number>();
  /** The orders stand in a list under "Don't:". */
  isForbidding = false;
  /** The next order stands after "don't let". */
  deniesNext = false;

  constructor(
    readonly tokens: Token[],
    readonly lexicon: Lexicon,
    readonly isTimed: boolean,
    readonly steer: Steer,
  ) {
    this.opened.isFree = steer.isFree ?? false;
    this.open("phrase", [], "stop");
  }

  open(role: Clause["role"], lead: Token[], joiner: string): Clause {
    const last = this.clauses.at(-1);
    const empty =
      last?.role === "phrase" && last.sentence === this.sentence && last.tokens.every(isSeparator)
        ? this.clauses.pop()
        : undefined;
    this.current = { role, tokens: [], lead: [...(empty?.lead ?? []), ...lead], sentence: this.sentence, joiner };
    this.clauses.push(this.current);
    return this.current;
  }

  endSentence(at: number): number {
    const { opened, tokens } = this;
    const own = this.clauses.slice(opened.clauses);
    const leadsOn = tokens[at]?.value === "?" || own.at(-1)?.tokens.at(-1)?.kind === "colon";
    const isRetried =
      !opened.isFree &&
      !leadsOn &&
      !own.some(({ role }) => role === "order") &&
      own.some((clause) => clause.tokens.length > 2);
    if (isRetried) this.clauses.length = opened.clauses;
    else this.sentence += 1;
    this.opened = isRetried
      ? { ...opened, isFree: true }
      : { at: at + 1, clauses: this.clauses.length, isFree: this.steer.isFree ?? false };
    this.open("phrase", [], "stop");
    return this.opened.at;
  }

  /** How well an order that opens with these words, and goes on from this token, fits any wording. Zero if none does. */
  fit(opening: Token[], next: number): number {
    const word = opening[0]?.word ?? "";
    if (!this.lexicon.verbWords.has(word) && !CONTROL_VERBS.has(word)) return 0;
    const key = `${next} ${opening.map((token) => token.word).join(" ")}`;
    const known = this.fits.get(key);
    if (known !== undefined) return known;
    const ahead = this.tokens.slice(next, next + WINDOW);
    const end = ahead.findIndex(({ kind }) => kind === "stop");
    const clause = [...opening, ...ahead.slice(0, end < 0 ? undefined : end)];
    const patterns = [
      ...(CONTROL_VERBS.get(word) ?? []),
      ...[...this.lexicon.verbs, ...this.lexicon.limits].map(({ said }) => said),
    ];
    const best = Math.max(0, ...patterns.map((said) => matchAt(said, clause, 0)?.weight ?? 0));
    this.fits.set(key, best);
    return best;
  }

  /** The verb that a token is, or with `inflected` is a form of, if an order can open with it here. */
  verbAt(at: number, inflected = false): Token | undefined {
    const token = this.tokens[at];
    const isMidSentence =
      !isSeparator(this.tokens[at - 1]) && (token?.start ?? 0) - (this.tokens[at - 1]?.end ?? 0) < 3;
    if (
      token?.kind !== "word" ||
      (isMidSentence && /^\p{Lu}\p{Ll}/u.test(token.value) && !isAt(this.tokens, at - 1, "please|automatically"))
    )
      return undefined;
    return (inflected ? token.verbs : [token.word])
      .map((word) => asWord(token, word))
      .find((verb) => this.fit([verb], at + 1) > 0);
  }

  startOrder(opening: Token[], from: number, at: number, denied = false): void {
    const { tokens } = this;
    const before = tokens[from - 1];
    this.isInflected = opening[0]?.word !== tokens[at]?.word || (this.current.role === "phrase" && opening.length > 1);
    const order = this.open(
      "order",
      tokens.slice(from, at),
      isSeparator(before) ? before?.word || (before?.kind ?? "stop") : "",
    );
    Object.assign(order, { tokens: [...opening], denied: denied || this.isForbidding || this.deniesNext });
    this.deniesNext = false;
    this.isListing = isAt(tokens, at + 1, "<colon> <stop>");
  }
}
