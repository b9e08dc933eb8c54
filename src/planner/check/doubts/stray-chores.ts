/** Some words of one chore can be misread as a second, on an event that nobody asked for. */

import { quote } from "../../../common/words.js";
import { isAt, says } from "../../../language/patterns.js";
import { type Token, withNames, wordsOf } from "../../../language/tokens.js";
import { CONDITIONS, trimmed } from "../../../language/words.js";
import { wholeRequestHole } from "../../grammar/holes.js";
import { WATCH } from "../../grammar/introductions/opening.js";
import type { Words } from "../../grammar/words.js";
import { type Chore, type Do, nodesOf } from "../../tree.js";
import { heldBy } from "../unread.js";

const JOINING = 'and|or|plus|also|likewise|same, as well as, "/"|"&"|"+"';
const PLACING = `in|on|from|of|to|and|or|${WATCH}`;

function eventWords({ when }: Chore, tokens: Token[]): Token[] {
  return tokens.filter(heldBy(when.spans)).filter(({ word }) => !CONDITIONS.has(word));
}

/** A channel says where something happens, and by itself not that anything does. */
function lacksEvent(chore: Chore, tokens: Token[]): boolean {
  const [only, another] = eventWords(chore, tokens);
  if (only?.kind !== "channel" || another) return false;
  const at = tokens.indexOf(only);
  return isAt(tokens, at + 1, "<word>") && !says(tokens.slice(0, at), `(${PLACING}) $`);
}

/** Two events share an order only where some word joins them. */
function borrowsOrders(chore: Chore, other: Chore, tokens: Token[], end: number): boolean {
  const isTheirs = heldBy(nodesOf(other.steps, "do").flatMap(({ spans }) => spans));
  const isBorrowed = ({ spans }: Do): boolean => tokens.filter(heldBy(spans)).every(isTheirs);
  const [own, theirs] = [eventWords(chore, tokens)[0], eventWords(other, tokens)[0]];
  if (!own || !theirs || own.start <= theirs.start) return false;
  const between = tokens.slice(tokens.indexOf(theirs), end);
  return nodesOf(chore.steps, "do").every(isBorrowed) && !says(between, JOINING);
}

/** Gives the chores, or one with a question where another has no words of its own for its event or its orders. */
export function withoutStrayChores(chores: Chore[], { text, lexicon }: Words): Chore[] {
  if (chores.some(({ steps, byModel }) => byModel || nodesOf(steps, "hole").length > 0)) return chores;
  const tokens = lexicon.read(text);
  const nounOf = ({ when }: Chore): string | undefined =>
    when.kind === "event" ? lexicon.source(when.source)?.gives.noun : undefined;
  const events = chores.filter(nounOf);
  // "A, B or C" has its joining word before the last.
  const end = Math.max(...events.map((chore) => tokens.indexOf(eventWords(chore, tokens)[0] as Token))) + 1;
  for (const chore of events) {
    const other = chores.find(
      (each) =>
        nounOf(each) !== nounOf(chore) &&
        (lacksEvent(chore, tokens) || (nounOf(each) && borrowsOrders(chore, each, tokens, end))),
    );
    if (!other) continue;
    const words = quote(withNames(wordsOf(text, trimmed(eventWords(chore, tokens)))), 80);
    const question = `I can't tell how ${words} fits in. How should the whole chore go? Say what starts it, and then what I should do.`;
    return [{ ...other, steps: [wholeRequestHole(question, text), ...other.steps] }];
  }
  return chores;
}
