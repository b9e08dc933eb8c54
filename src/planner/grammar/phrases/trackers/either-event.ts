/** "When an issue is reopened or closed": two events with the same steps are a chore each. */

import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import { meaningOf } from "../../../check/unread.js";
import type { Source } from "../../../lexicon.js";
import { type Chore, fieldTestsIn, nodesOf } from "../../../tree.js";
import { without } from "../../message/talk.js";
import type { PhraseReader } from "../phrase.js";

function isNamedBy({ role, said, unless }: Source, ...words: Token[]): boolean {
  return role === "event" && said !== undefined && says(words, said) && !(unless && says(words, unless));
}

const HELPER = "$be|get~|has";
const OPENING = "$be|get~|moves|goes|enters|leaves|becomes, changes &(priority|status|state|to)";
/** The words after these belong to that event alone: "moved to Todo", "labelled bug". */
const COMPLETED = "move~|go~|enter~|leave~|become~|label~|labelled|tag~|mark~|assign~|reassign~|set|change~|gets";
const EVENT_END =
  "<comma>|<stop>|<colon>|<arrow>|by|then|please, in|on [the] <repository>|<team>|linear|github, !to|as <word> me|us|it|them|<person>|<channel>, tell|let|ping|dm|post|notify|message|send|remind|nudge|ask";
const STATUS = "(<name> [<name>], done, in review|progress, todo|backlog|duplicate|canceled|cancelled)";
const MAX_EVENT_WORDS = 8;

/** The words of the event before the "or" at `or`, and of the one after it. */
function eventsAround(tokens: Token[], or: number, sources: Source[]): [Token[], Token[]] | undefined {
  const start = tokens.findLastIndex((_token, at) => at < or - 1 && isAt(tokens, at, OPENING));
  const first = tokens.slice(start, or);
  if (start < 0 || first.length > MAX_EVENT_WORDS || says(first, "<comma>|<stop>")) return undefined;
  const verb = matchAt(`[${HELPER}] (change requested, <word>)`, tokens, or + 1);
  if (!verb || !says(tokens.slice(0, start), "when|whenever|if|time")) return undefined;
  const isCompleted = says(verb.tokens, COMPLETED) && !says(verb.tokens, "requested");
  const stop = tokens.findIndex((_token, at) => at >= verb.end && (!isCompleted || isAt(tokens, at, EVENT_END)));
  const second = tokens.slice(or + 1, stop < 0 ? undefined : stop);
  const isValue =
    isAt(second, 0, "<name>") ||
    (says(first, "label~|labelled|tag~ <word>|<quote>") &&
      isAt(second, 0, "<word> $") &&
      !says(second, "closed|reopened|merged"));
  const isNamed = (words: Token[]): boolean => sources.some((source) => isNamedBy(source, ...words));
  const spansBoth = (said: string | undefined): boolean =>
    said !== undefined && (matchAt(said, tokens, or - 1)?.end ?? 0) >= verb.end;
  const isOneEvent = ({ role, said, inputs = {} }: Source): boolean =>
    role === "event" &&
    [said, ...Object.values(inputs).flatMap(({ cases = {} }) => Object.keys(cases))].some(spansBoth);
  return !isValue && isNamed(first) && isNamed(second) && !sources.some(isOneEvent) ? [first, second] : undefined;
}

/** "Moved to Done or Duplicate": the first is a completion and the second is not, so one event can't bring both. */
function statusesAround(tokens: Token[], or: number): [Token[], Token[]] | undefined {
  const start = tokens.findLastIndex((_token, at) => at < or && isAt(tokens, at - 2, "move~|go~ to|into"));
  const first = matchAt(`${STATUS} &or`, tokens, start);
  const second = matchAt(STATUS, tokens, or + 1);
  return first?.end === or && second && says([...first.tokens, ...second.tokens], "done")
    ? [first.tokens, second.tokens]
    : undefined;
}

/** The message is read once with each event, so what is said of only one binds only that one. */
export const readEitherEvent: PhraseReader = (tokens, { text, lexicon }) => {
  const pairs = tokens.map(({ word }, at) =>
    word === "or" ? (statusesAround(tokens, at) ?? eventsAround(tokens, at, lexicon.sources)) : undefined,
  );
  const at = pairs.findLastIndex(Boolean);
  const [first, second] = pairs[at] ?? [];
  const or = tokens[at];
  if (!first || !second || !or) return undefined;
  const sharesHelper = isAt(first, 0, HELPER) && !isAt(second, 0, `${HELPER}, ${OPENING}`);
  const kindOf = ({ when }: Chore): unknown => when.kind === "event" && lexicon.source(when.source)?.gives.noun;
  return {
    spans: [or, ...second],
    repeats: true,
    complete(chores, read) {
      const [other, another] = read(without(text, [...first.slice(Number(sharesHelper)), or]));
      if (!other || another || !kindOf(other) || chores.length === 0) return false;
      const isApart = (chore: Chore): boolean =>
        kindOf(chore) === kindOf(other) && meaningOf([chore]) !== meaningOf([other]);
      if (!chores.every(isApart)) return false;
      other.spans.push(or);
      chores.push(other);
      return true;
    },
  };
};

const TRACKED = "(issue|pr, pull request)";

/** "New issues and pull requests": the same change to either is a chore each. */
export const readEitherKind: PhraseReader = (tokens, { lexicon }) => {
  const spans = find(`?${TRACKED} and|or [a|an|any|new] ${TRACKED}`, tokens)?.tokens;
  if (!spans) return undefined;
  return {
    spans,
    complete(chores) {
      const copies = chores.flatMap((chore) => {
        const { when, steps } = chore;
        const own = when.kind === "event" ? lexicon.source(when.source) : undefined;
        const tested = nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test));
        const other = lexicon.sources.find(
          ({ role, gives, fixed, uses }) =>
            role === "event" &&
            uses !== own?.uses &&
            uses.split(".")[0] === own?.uses.split(".")[0] &&
            fixed?.change === own?.fixed?.change &&
            says(spans, `${gives.noun}, ${gives.said}`) &&
            tested.every(({ field }) => gives.fields[field]),
        );
        chore.spans.push(...spans);
        return other ? [structuredClone({ ...chore, when: { ...when, source: other.name } })] : [];
      });
      if (copies.length === 0 || copies.length < chores.length) return false;
      chores.push(...copies);
      return true;
    },
  };
};
