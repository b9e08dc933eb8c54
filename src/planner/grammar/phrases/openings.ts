/** Openings that only say where to look: "Use the People sheet to …", "I want the desk at https://…, so …". */

import { find, says } from "../../../language/patterns.js";
import { trimmed } from "../../../language/words.js";
import { nodesOf } from "../../tree.js";
import { type PhraseReader, spanOver } from "./phrase.js";
import { SHEET } from "./rows/row-date-words.js";

const LOOKING = "use|using|check|read|from|in, look at|in, go through, based on";

/** Named first, a sheet would be watched for changes. It is read as if it stood last, beside what is looked up in it. */
export const readSheetUsed: PhraseReader = (tokens, { text, lexicon }) => {
  const sheet = `($a [<word>] [<word>] [<word>] ${SHEET}, <spreadsheet>)`;
  const match = find(`(${LOOKING}) ${sheet} (to|and, <comma> [and]) &<word>`, tokens);
  const order = match ? trimmed(tokens.slice(match.end)) : [];
  const lookup = lexicon.sources.find(
    ({ daily, inputs, gives }) => daily && inputs?.spreadsheet && says(order, gives.said),
  );
  if (!match || !lookup || says(order, `${SHEET}|<stop>`) || says(tokens.slice(0, match.start), lookup.gives.said))
    return undefined;
  const span = spanOver(match.tokens);
  const name = spanOver(find(sheet, match.tokens)?.tokens ?? []);
  return {
    spans: [span],
    standIn: {
      at: tokens.findLast(({ kind }) => kind !== "stop")?.end ?? 0,
      words: ` from ${text.slice(name.start, name.end)}`,
    },
    complete(chores): boolean {
      const steps = chores.flatMap((chore) => chore.steps);
      const read = nodesOf(steps, "read").find(({ source, params }) => source === lookup.name && params.spreadsheet);
      read?.spans.push(span);
      return read !== undefined && nodesOf(steps, "hole").length === 0;
    },
  };
};

const WANTING =
  "^ i [really|would] (want|like|love|need|fancy [to buy|get|order|book], am after|eyeing, am thinking of|about buying|getting, have my eye on) the|this|that|these|those|a|an <word> [<word>] [<word>] at|on|from &<page>";
const REGRET = "^ [<comma>] but ... &(<comma>|<stop>|so)";

export const readWantedThing: PhraseReader = (tokens) => {
  const wish = find(WANTING, tokens);
  if (!wish || says(wish.tokens, "price|value|number|rate|alert|message|dm|notification|update")) return undefined;
  const after = tokens.slice(wish.end + 1);
  const regret = find(REGRET, after.slice(0, (find("<comma>|<stop>|so", after, {}, 1)?.start ?? 0) + 1));
  const remark = after.slice(0, regret?.end ?? 0);
  if (says(remark, "<number>|<quote>|if|when|unless|me")) return undefined;
  const spans = [...wish.tokens, ...remark];
  return {
    spans,
    standIn: { at: spanOver(wish.tokens).start, words: "watch" },
    complete(chores): boolean {
      chores[0]?.spans.push(...spans);
      return chores.some(({ steps }) => nodesOf(steps, "recipe").some(({ params }) => params.url));
    },
  };
};
