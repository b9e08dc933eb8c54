/** Finds words for Errand that ended up in a question for people, or in a value to look for. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find } from "../../../language/patterns.js";
import { withNames, wordsOf } from "../../../language/tokens.js";
import { LEAVE_OUT } from "../../grammar/holes.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf } from "../../tree.js";
import { placeOf } from "../place-of.js";

const NEXT_STEP =
  "and|then <word> (it|them|that|those, the|their|my answer|reply|response|result) [all] in|into|to|on (<channel>, $a .. sheet|spreadsheet|doc), and|then post|share|send|put .. in|to|with <channel>|me, <comma> [and|with] [a|one] (reminder|nudge, nudge|remind|chase ..) ... $, <comma> (so i|we, it|that|this helps) ... $";
/** A message that opens like this has taken in whom it is for. */
const ROLE = "^ the|each|its|their reviewer|assignee|author of|on ... <word> $";
/** A label that holds a verb has run on into the sentence. */
const RUN_ON = "?<word> means|goes|gets|is|are ... $";
const PLACE = "<word> [<word>] column|sheet|spreadsheet $";
/** It asks nothing, has taken in an hour, or goes on past its own quotation marks. */
const NO_QUESTION =
  '?(^ <quote>) <word> ... $, ?"?" <word> [<word>] at|by <clock> &([<stop>] $), ?(^ please share) each|it|them|all|that $, ^ ask at|on|every ... $, <comma> and [<word>] $, <comma> <word> [<word>] at|by <clock>|<number>|noon &([<stop>] $)';

export function swallowed({ steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const asked = nodesOf(steps, "do").flatMap(({ params, text: own, written }) =>
    written ? [] : [asText(params.question), own?.endsWith("?") ? own : ""],
  );
  const told = nodesOf(steps, "do").flatMap(({ text: own, written }) => (own && !written ? own : []));
  const values = nodesOf(steps, "where").flatMap(({ test, written }) =>
    written ? [] : fieldTestsIn(test).flatMap(({ open, value }) => (open ? asText(value) : [])),
  );
  const labels = nodesOf(steps, "where").flatMap(({ test, written }) =>
    written ? [] : fieldTestsIn(test).flatMap(({ field, value }) => (field === "label" ? asText(value) : [])),
  );
  const holesIn = (own: string, said: string, why: string): Hole[] => {
    const match = find(said, lexicon.read(own));
    if (!match) return [];
    const words = own.slice(match.tokens[0]?.start, match.tokens.at(-1)?.end);
    const span = placeOf(words, text);
    if (!span) return [];
    const [spans, { start }] = [[span], span];
    // Quotation marks make the words the person's own.
    const isQuoted = lexicon
      .read(text)
      .some((token) => token.kind === "quote" && token.start < start && start < token.end);
    if (isQuoted) return [];
    const question = `${why.replace("{words}", quote(withNames(wordsOf(text, spans)), 80))} What should stand there?`;
    return [{ kind: "hole", role: "action", question, fixes: { [LEAVE_OUT]: "" }, spans }];
  };
  return [
    ...asked.filter(Boolean).flatMap((own) => holesIn(own, NEXT_STEP, "I can't do {words} with the answers.")),
    ...asked.flatMap((own) => holesIn(own, NO_QUESTION, "I can't fit {words} into the question.")),
    ...told.flatMap((own) => holesIn(own, ROLE, "I can't tell who is meant by {words}. Name the repository or team.")),
    ...labels.flatMap((own) => holesIn(own, RUN_ON, "I can't tell whether {words} is part of the label.")),
    ...values.flatMap((own) => holesIn(own, PLACE, "I can't tell what to check in {words}.")),
  ];
}
