/** Finds words that were taken for a message of the person's own, and are none. */

import { quote } from "../../../common/words.js";
import { isAt, says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { splitAt } from "../../../language/words.js";
import { LEAVE_OUT, wholeRequestHole } from "../../grammar/holes.js";
import { kindIn } from "../../grammar/items/evidence.js";
import { WATCHING } from "../../grammar/orders/controls.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, type Do, type Hole, nodesOf } from "../../tree.js";
import { placeOf } from "../place-of.js";

/** An order that says nothing to anyone would lose the words that were taken for its message. */
function unspoken(steps: Chore["steps"], lexicon: Lexicon, text: string): Hole[] {
  return nodesOf(steps, "do").flatMap(({ verb, text: own, written }): Hole[] => {
    const { carries, reaches, takes } = lexicon.verb(verb) ?? {};
    const span = own && takes && !(written || carries || reaches) ? placeOf(own, text) : undefined;
    if (!span) return [];
    const spans = [span];
    const question = `I can't tell what you mean by ${quote(wordsOf(text, spans), 80)}. What should stand there?`;
    return [{ kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans }];
  });
}

/** In "one DM at 8: meetings, reviews and my tickets", the list is of things to read, and no message. */
function unreadList({ when, steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const [only, another] = steps;
  const own = when.kind === "schedule" && only?.kind === "do" && !another && !only.written ? only.text : undefined;
  const span = own ? placeOf(own, text) : undefined;
  if (!own || !span || !/:\s*$/.test(text.slice(0, span.start))) return [];
  if (says(lexicon.read(text.slice(0, span.start)), "remind~|reminder|nudge|say~|checklist|text")) return [];
  const entries = splitAt(lexicon.read(own), (token) => isAt([token], 0, "<comma>|and|plus"));
  const isChore = (entry: Token[]): boolean =>
    isAt(entry, 0, `<word> $a, (${WATCHING}, answer|read|clear|do|update) <word>`);
  const kinds = entries.map((entry) => (isChore(entry) ? undefined : kindIn(entry, lexicon)));
  if (new Set(kinds.filter(Boolean)).size < 2 || kinds[0] === undefined) return [];
  const spans = [span];
  const said = wordsOf(text, spans);
  const question = `I can't read all of ${quote(said, 100)}. List each thing another way, as in “my calendar, unread mail and my open tickets”.`;
  return [{ kind: "hole", role: "source", question, fixes: { "Send just those words": `“${said}”` }, spans }];
}

/** "Three weeks before each MOT" says when to tell, and no edit to a sheet is that moment. */
function noticeAsMessage({ when, steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const isNotice = ({ text: own = "", written }: Do): boolean =>
    !written &&
    isAt(lexicon.read(own), 0, "<number>|<word> $unit before|after|ahead|prior") &&
    !says(lexicon.read(text), "<quote>");
  if (when.kind !== "event" || !when.params.spreadsheet || !nodesOf(steps, "do").some(isNotice)) return [];
  const question =
    "I can't tell which date to count from. Say it like “remind me 2 weeks before the Expiry date in the Permits sheet”.";
  return [wholeRequestHole(question, text)];
}

export function falseMessages(chore: Chore, lexicon: Lexicon, text: string): Hole[] {
  return [
    ...unreadList(chore, lexicon, text),
    ...unspoken(chore.steps, lexicon, text),
    ...noticeAsMessage(chore, lexicon, text),
  ];
}
