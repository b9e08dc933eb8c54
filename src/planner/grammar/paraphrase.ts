/** Puts a message into words that the grammar knows, wherever that reads at least as well. */

import { remembered } from "../../common/remembered.js";
import { find, isAt, type ValueReader } from "../../language/patterns.js";
import type { Span, Token } from "../../language/tokens.js";
import type { ScheduleContext } from "../../language/when/index.js";
import { CONDITIONS, isManner, JOINERS, PREPOSITIONS } from "../../language/words.js";
import type { Lexicon, Paraphrase } from "../lexicon.js";
import { allNodes, type Chore } from "../tree.js";
import { flawsInWhole, MAX_REREAD_TOKENS } from "./flaws.js";
import { readChores } from "./index.js";
import { withConditionJoined } from "./introductions/condition.js";
import { withTypeJoined } from "./introductions/event-type.js";
import { withLinkJoined } from "./introductions/link.js";
import { withSenderJoined } from "./introductions/sender.js";
import { readComparison } from "./message/comparison.js";

const MAX_TRIES = 12;
const MAX_KEPT_TOKENS = 12;
const MAX_REMEMBERED = 64;

export interface Wording {
  text: string;
  chores: Chore[];
  flaws: number;
  doubted: Token[];
  /** The sources, actions and recipes of its chores. */
  uses: string[];
  /** What it would repeat to a person, in a message or a question. */
  spoken: string;
  /** What it would leave to a model or a person to judge. */
  described: string;
}

/** Several passes over one request try the same words. */
function oncePerRequest<Result>(
  compute: (text: string, lexicon: Lexicon, context: ScheduleContext) => Result,
): typeof compute {
  let last: { lexicon: Lexicon; context: ScheduleContext; of: (text: string) => Result } | undefined;
  return (text, lexicon, context) => {
    if (last?.lexicon !== lexicon || last.context !== context)
      last = { lexicon, context, of: remembered((said) => compute(said, lexicon, context), MAX_REMEMBERED) };
    return last.of(text);
  };
}

/** Its chores are shared, and so only to be looked at. */
export const wordingOf = oncePerRequest((text, lexicon, context): Wording => {
  const chores = readChores(text, lexicon, context);
  const { count, doubted } = flawsInWhole(chores, lexicon.read(text), lexicon);
  const nodes = chores.flatMap(({ when, steps }) => [when, ...allNodes(steps)]);
  const spoken = nodes.flatMap((node) =>
    node.kind === "do" || node.kind === "recipe"
      ? ["text" in node && node.text, node.params.text, node.params.question]
      : [],
  );
  const described = nodes.flatMap((node) =>
    node.kind === "judge" ? node.categories.map((one) => one.description) : [],
  );
  return {
    text,
    chores,
    // Details that have to be picked out make a reading less likely, but words that ask for them no worse.
    flaws: count - nodes.filter((node) => node.kind === "derive" && node.verb === "ai.extract").length,
    doubted,
    uses: nodes.flatMap((node) =>
      "source" in node ? node.source : "verb" in node ? node.verb : "name" in node ? node.name : [],
    ),
    spoken: spoken.filter(Boolean).join("\n").toLowerCase(),
    described: described.join("\n").toLowerCase(),
  };
});

function endsName(token: Token): boolean {
  return (
    token.kind !== "word" || isManner(token) || [JOINERS, PREPOSITIONS, CONDITIONS].some((set) => set.has(token.word))
  );
}

/** `_` keeps a run of words from one sentence, `_phrase` from one clause, `_words` a few that nothing joins, and `_one` a single token. */
function keeping(text: string): ValueReader<string> {
  return (tokens, at, name) => {
    const run = tokens.slice(at, at + (name === "one" ? 1 : MAX_KEPT_TOKENS));
    const stop = run.findIndex((token) =>
      name === "words" ? endsName(token) : isAt([token], 0, name === "phrase" ? "<stop>|<comma>|and" : "<stop>"),
    );
    return run
      .slice(0, stop < 0 ? undefined : stop)
      .map(({ end }, index) => ({ value: text.slice(run[0]?.start, end), end: at + index + 1 }));
  };
}

interface Change extends Span {
  text: string;
  /** The person's words that went, and Errand's that came, in lower case. */
  taken: string[];
  added: string[];
}

/** `means` stands where the first of the matched words stood, and the others go. */
function change(text: string, { said, means }: Paraphrase, lexicon: Lexicon): Change | undefined {
  const tokens = lexicon.read(text);
  const match = find(said, tokens, { read: keeping(text) });
  const [first] = match?.tokens ?? [];
  if (!match || !first) return undefined;
  const letters = text.split("");
  for (const token of match.tokens) {
    const before = tokens[tokens.indexOf(token) - 1];
    letters.fill(
      "",
      before && match.tokens.includes(before) ? Math.min(before.end, token.start) : token.start,
      token.end,
    );
  }
  const words = means.replace(/\{(\d)\}/g, (_all, place) => match.values[place - 1] ?? "");
  const isGlued = /^[\p{L}\d<]/u.test(words) && /\S/.test(text[first.start - 1] ?? "");
  letters[first.start] = isGlued ? ` ${words}` : words;
  return {
    text: letters.join(""),
    start: first.start,
    end: first.start + (letters[first.start]?.length ?? 0),
    taken: match.tokens.map(({ start, end }) => text.slice(start, end).toLowerCase()),
    added: means.split(/\{\d\}/).map((part) => part.trim().toLowerCase()),
  };
}

function gainOf(before: Wording, after: Wording): number {
  return before.flaws - after.flaws || before.doubted.length - after.doubted.length;
}

/** Never at the cost of the person's own words, and never so that Errand's are quoted back as theirs. */
function isBetter(before: Wording, after: Wording, made: Change, { of }: Paraphrase): boolean {
  const uses = (wording: Wording): boolean => of.length === 0 || of.some((name) => wording.uses.includes(name));
  const gain = gainOf(before, after);
  const echoes = ({ spoken, described }: Wording, words: string): number =>
    `${spoken}\n${described}`.split(words).length;
  const isQuoted =
    after.doubted.some(({ start }) => start >= made.start && start < made.end) ||
    made.added.some((words) => words.length > 3 && echoes(after, words) > echoes(before, words));
  const wasSpoken = made.taken.every((word) => !/\p{L}/u.test(word) || before.spoken.includes(word));
  return uses(after) && !isQuoted && (gain > 0 || (gain === 0 && (!wasSpoken || !uses(before))));
}

function inKnownWords(text: string, lexicon: Lexicon, context: ScheduleContext): string {
  let best: Wording | undefined;
  let tries = 0;
  for (let waiting = lexicon.paraphrases, size = -1; waiting.length !== size; ) {
    size = waiting.length;
    waiting = waiting.filter((paraphrase) => {
      const made = change(best?.text ?? text, paraphrase, lexicon);
      if (!made || tries === MAX_TRIES) return true;
      tries += 1;
      best ??= wordingOf(text, lexicon, context);
      const after = wordingOf(made.text, lexicon, context);
      if (!isBetter(best, after, made, paraphrase)) return true;
      best = after;
      return false;
    });
  }
  return best?.text ?? text;
}

export const paraphrased = oncePerRequest((text, lexicon, context): string => {
  const tokens = lexicon.read(text);
  if (tokens.length > MAX_REREAD_TOKENS || readComparison(tokens, { text, lexicon }, context)) return text;
  const plain = inKnownWords(text, lexicon, context);
  const words = { text, lexicon };
  const joinings = [
    withSenderJoined(tokens, words) ?? withTypeJoined(tokens, words) ?? withLinkJoined(tokens, words),
    withConditionJoined(tokens, words),
  ];
  for (const joined of joinings) {
    if (!joined) continue;
    const before = wordingOf(plain, lexicon, context);
    const after = wordingOf(inKnownWords(joined.text, lexicon, context), lexicon, context);
    const fits = ({ uses }: Wording): boolean => uses.length > 1 && uses.some((name) => joined.of.test(name));
    const gain = gainOf(before, after);
    if (fits(after) && (gain > 0 || ((joined.isSure || !fits(before)) && before.flaws >= after.flaws)))
      return after.text;
  }
  return plain;
});

/** How the message reads, once it is in words that the grammar knows. */
export function readingIn(text: string, lexicon: Lexicon, context: ScheduleContext): Wording {
  return wordingOf(paraphrased(text, lexicon, context), lexicon, context);
}
