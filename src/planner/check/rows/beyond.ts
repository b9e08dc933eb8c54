/** Requests about a sheet that no choice of a column could put right, so the question is about the whole chore. */

import { quote } from "../../../common/words.js";
import { find, says } from "../../../language/patterns.js";
import { isWithin, wordsOf } from "../../../language/tokens.js";
import { wholeRequestHole } from "../../grammar/holes.js";
import { kindIn } from "../../grammar/items/evidence.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf } from "../../tree.js";
import type { Checking } from "../asking.js";

const MOVING = "fall~|fell|drop~|dip~|sink~|decline~|decrease~|shrink~|rise~|climb~|jump~|grow~|increase~|up|down";
const BEYOND = "(more than, at least, over)";
const SHARE = "(<percent>, <number> percent)";
/** "Rises over 80%" is left out, as it is a limit on a column of percentages. */
const MOVE = `${MOVING}|change~|move~ by [${BEYOND}] (${SHARE}, <number>),
  ${MOVING}|changes|moves (more than, at least) ${SHARE},
  fall~|drop~|dip~|down|up over ${SHARE},
  ${SHARE} (lower|higher|up|down|drop|fall|rise|jump|increase|decrease, more|less than, above|below|over|under last|the)`;
const JOINER = "(along|together with, as well as, plus)";
const ITEMS = "my|today|tomorrow [<word>] <word>";
const BESIDE = `${ITEMS} &(${JOINER} !its|their ... sheet|spreadsheet), ${JOINER} ${ITEMS} &(<stop>, $)`;

/** "Falls more than 20%" is no limit of 20. */
function moveAsLimit({ steps }: Chore, { lexicon, request: { text } }: Checking): string | undefined {
  const move = find(MOVE, lexicon.read(text))?.tokens ?? [];
  const figure = move.find(({ kind }) => kind === "number");
  const size = Number(figure?.value.replace(/[^\d.]/g, ""));
  const tests = nodesOf(steps, "where").flatMap(({ test, written }) => (written ? [] : fieldTestsIn(test)));
  // A column may hold the move itself: "Price drop over 20%".
  const isLimit = tests.some(
    ({ field, open, value }) => open && value === size && !says(lexicon.read(field), `${MOVING}|change`),
  );
  if (!figure || !(isLimit || nodesOf(steps, "hole").some(({ spans }) => isWithin(figure, spans)))) return undefined;
  return `I can't test a sheet for a move such as ${quote(wordsOf(text, move))}. I can watch for a fixed limit, or report week over week.`;
}

/** In "tomorrow's meetings along with what is on in the Events sheet", the meetings are no rows. */
function otherItemsAsRows(own: string, { lexicon, request: { text } }: Checking): string | undefined {
  const named = find(BESIDE, lexicon.read(text));
  const kind = named && kindIn(named.tokens, lexicon);
  if (!named || !kind || kind.noun === own) return undefined;
  return `I can't tell how ${quote(wordsOf(text, named.tokens))} goes with the sheet. Name each thing to read, as in “my meetings, and rows in the Tasks sheet where Status is Open”.`;
}

export function beyondRows(chore: Chore, checking: Checking): Hole | undefined {
  const [origin, another] = [...(chore.when.kind === "event" ? [chore.when] : []), ...nodesOf(chore.steps, "read")];
  const source = origin && checking.lexicon.source(origin.source);
  if (!source?.gives.openAt || another || origin?.written || chore.byModel) return undefined;
  const why = moveAsLimit(chore, checking) ?? otherItemsAsRows(source.gives.noun, checking);
  return why ? wholeRequestHole(`${why} How should the whole chore go instead?`, checking.request.text) : undefined;
}
