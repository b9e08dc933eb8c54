/** What is said of a ticket, an issue or a pull request in words that the clause reader would take for something else. */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { splitAt } from "../../../../language/words.js";
import { fieldTestsIn, type Node, nodesOf } from "../../../tree.js";
import { takeTests } from "../../items/tests.js";
import { timeWordsIn } from "../../message/time-words.js";
import { type PhraseReader, spanOver } from "../phrase.js";

const TRACKED = "ticket|issue|pr|<repository>, pull request";
const WORDS = "<word> <word> [<word>] [<word>]";
const LABELLED = `?($be|get~ labelled|labeled|tagged [as]) ${WORDS} &($, <comma>|<stop>, in|on <repository>|<team>), ?(get~|has|have|with|given|add~ the|a) ${WORDS} &(label|tag)`;
const NO_LABEL =
  "and|or|by|as|with|on|the|a|an|me|it|them|is|then|again|today|please|label|tag|ticket|issue|pr|no|any, in <name>|linear|github";
const PLACEHOLDER = "xyz";

/** A label of several words may hold anything: "the do not merge label", "labelled breaking change". */
export const readLongLabel: PhraseReader = (tokens, { text }) => {
  const match = says(tokens, TRACKED) && find(LABELLED, tokens);
  if (!match || says(match.tokens, NO_LABEL)) return undefined;
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: PLACEHOLDER },
    complete(chores): boolean {
      const own = chores
        .flatMap(({ steps }) => nodesOf(steps, "where"))
        .flatMap((where) => fieldTestsIn(where.test).map((test) => ({ where, test })))
        .filter(({ test }) => test.field === "label" && test.value === PLACEHOLDER);
      for (const { where, test } of own) {
        test.value = wordsOf(text, match.tokens);
        where.spans.push(span);
      }
      return own.length > 0;
    },
  };
};

/** "Stale tickets: ping the assignee of each SUP ticket that…": the heading names no team, and the rest says which are meant. */
export const readHeading: PhraseReader = (tokens, { text, lexicon }) => {
  const heading = matchAt("<word> [<word>] ticket|issue <colon>", tokens, 0);
  if (!heading || says(heading.tokens, "<team>") || !says(tokens.slice(heading.end), "ticket|issue")) return undefined;
  return {
    spans: heading.tokens,
    complete(chores): boolean {
      return (
        chores.length > 0 &&
        chores.every((chore) => {
          const origin = chore.when.kind === "event" ? chore.when : nodesOf(chore.steps, "read")[0];
          const kind = origin && lexicon.source(origin.source)?.gives;
          if (!kind || !says(heading.tokens, kind.said)) return false;
          const scan = new Scan(heading.tokens.slice(0, -2));
          const { test, notes } = takeTests(scan, kind, text, "created");
          // Any other word may well be the team, if none is named.
          if (scan.unread().length > 0 && !origin.params.team) return false;
          const tested = nodesOf(chore.steps, "where").flatMap((where) => fieldTestsIn(where.test));
          if (test && !fieldTestsIn(test).every(({ field }) => tested.some((other) => other.field === field))) {
            const steps = chore.steps.splice(chore.steps.findLastIndex(({ kind }) => kind === "read") + 1);
            chore.steps.push({ kind: "where", test, steps, otherwise: [], spans: heading.tokens });
            chore.notes.push(...notes);
          }
          chore.spans.push(...heading.tokens);
          return true;
        })
      );
    },
  };
};

const STAYS = "[has been] is|remains|stays|sits|goes|been [still|left]";
const IS_NOT = "[still] is|has [still] not [yet] [been]";
/** Each flag of a new item, with the words that say that it has not changed. */
const UNCHANGED = {
  unassigned: `${STAYS} unassigned|unclaimed, [still] has [still] no assignee|owner, ${IS_NOT} (assigned|claimed, picked up)`,
  open: `is still open|unresolved, remains|stays open|unresolved, ${IS_NOT} closed|resolved|fixed|solved|done|finished|completed|merged`,
};

/** "Still unassigned after two hours": each new one is looked at again when that time is up. */
export const readUnchanged: PhraseReader = (tokens, { text, lexicon }) => {
  const [field, said] = Object.entries(UNCHANGED).find(([, each]) => says(tokens, each)) ?? [];
  if (!field || !says(tokens, "if|when|whenever") || timeWordsIn(tokens).rhythm.length > 0) return undefined;
  const match = new Scan(tokens).find(`(${said}) after|for|within|in [over, more than] _`, readerOf("minutes", text));
  if (!match) return undefined;
  const span = spanOver(match.tokens);
  return {
    spans: [span],
    standIn: { at: span.start, words: "is opened" },
    complete(chores): boolean {
      const length = describeDuration(Number(match.values[0]) * MINUTE);
      for (const chore of chores) {
        if (chore.when.kind !== "event" || !lexicon.source(chore.when.source)?.gives.fields[field]) return false;
        const [first, second] = chore.steps;
        const holder = first?.kind === "where" && !second ? first : chore;
        const test = { field, op: "is", value: true } as const;
        const later: Node = { kind: "where", test, steps: holder.steps, otherwise: [], spans: [span] };
        holder.steps = [{ kind: "wait", length, spans: [span] }, later];
      }
      return chores.length > 0;
    },
  };
};

/** "Tell #qa when …, with the title and assignee": the fields are for the message, although they stand after the event. */
export const readFieldsLast: PhraseReader = (tokens, { lexicon }) => {
  const tail = says(tokens, TRACKED) && find("<comma> with|including|showing the|its|their &<word>", tokens);
  if (!tail) return undefined;
  const spans = tokens.slice(tail.start);
  const names = splitAt(spans.slice(3), (token) => says([token], "and|the|its|their|a|<comma>|<stop>"));
  return {
    spans,
    complete(chores): boolean {
      for (const { when, steps } of chores) {
        const fields = Object.entries((when.kind === "event" && lexicon.source(when.source)?.gives.fields) || {});
        const show = names.flatMap(
          (name) => fields.find(([, { called }]) => called && isAt(name, 0, `(${called}) $`))?.[0] ?? [],
        );
        const [order, another] = nodesOf(steps, "do");
        const isBare = order && !another && !order.show && order.text === undefined;
        if (!isBare || !lexicon.verb(order.verb)?.reaches || show.length < Math.max(names.length, 1)) return false;
        Object.assign(order, { show, spans: [...order.spans, ...spans] });
      }
      return chores.length > 0;
    },
  };
};
