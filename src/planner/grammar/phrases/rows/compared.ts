/** "Post MRR from the Metrics sheet, and say how that compares to the week before": the comparison comes as an afterthought. */

import { find, isAt, says } from "../../../../language/patterns.js";
import { wordsOf } from "../../../../language/tokens.js";
import { isFunctionWord } from "../../../../language/words.js";
import { nodesOf } from "../../../tree.js";
import { type PhraseReader, spanOver } from "../phrase.js";
import { namesIn } from "./row-date-words.js";

const UNIT = "day|week|month|quarter";
const EARLIER = `[the] (${UNIT} before [that], previous|prior|last ${UNIT})`;
const ASKING = "[<comma>] and|plus [(say|show|note, tell me|us)]";
const HOW =
  "[by] how [much|far] it|that|they|this|each [has|have] (compare~ to|with|against, (change~|move~|shift~|differ~|grew|grown) from|since|on|over|vs|against)";
const AFTERTHOUGHT = `([<comma>] [along] with|including|showing ${HOW}, <comma> (compared to|with|against, vs|versus), ${ASKING} (${HOW}, whether|if it|they is|are|went up or down on|from|vs|since), [<comma>] with|including|and the|its|their [percent|percentage] change|difference|growth vs|versus|from|since|on|over|against) ${EARLIER}`;
const MAX_WORDS = 10;

export const readCompared: PhraseReader = (tokens, { text, lexicon }) => {
  const against =
    find(AFTERTHOUGHT, tokens) ??
    (says(tokens, "compare") ? find(`?(sheet|spreadsheet) with|to|against ${EARLIER}`, tokens) : undefined);
  const sheet = against && find("from|in $a ... sheet|spreadsheet", tokens.slice(0, against.start + 1));
  const verb =
    sheet &&
    find("(take|pull|grab|post|share|report|compare, send|give|dm|tell|show me|us|<person>) [the|our|my]", tokens);
  if (!against || !sheet || !verb || verb.end >= sheet.start || sheet.start - verb.end > MAX_WORDS) return undefined;
  const isOrder = isAt(tokens, verb.start, "compare");
  const period = UNIT.split("|").find((unit) => says(against.tokens.slice(-3), unit)) ?? "week";
  const words = tokens.slice(verb.end, sheet.start);
  const names = words.slice(
    isAt(words, 0, `last|this ${period}`) ? 2 : Number(period === "day" && isAt(words, 0, "yesterday")),
  );
  const isName = names.every(
    (token) => isAt([token], 0, "and|<comma>") || (token.kind === "word" && !isFunctionWord(token)),
  );
  if (names.length === 0 || !isName || says(names, `${UNIT}|yesterday|today`)) return undefined;
  const replaced = isOrder ? [...verb.tokens, ...words] : words;
  if (says(against.tokens, `last ${UNIT}`) && isAt(words, 0, "last")) return undefined;
  return {
    spans: [...replaced, ...against.tokens],
    standIn: {
      at: spanOver(replaced).start,
      words: isOrder ? "take rows" : "rows".slice(0, wordsOf(text, words).length),
    },
    complete(chores) {
      const steps = chores.flatMap((chore) => chore.steps);
      const [read, another] = nodesOf(steps, "read");
      const source = lexicon.sources.find(({ inputs }) => inputs?.figures);
      if (!read?.params.spreadsheet || another || !source || steps.some((node) => node !== read && node.kind !== "do"))
        return false;
      const figures = namesIn(wordsOf(text, names));
      read.source = source.name;
      read.params = { ...read.params, figures, period, ...(isAt(words, 0, "this") && { so_far: true }) };
      read.spans.push(...replaced, ...against.tokens);
      return true;
    },
  };
};

/** A name ends with its capitals, but a column's goes on: "Active users". */
export const readLongFigure: PhraseReader = (tokens, { text }) => {
  if (!says(tokens, `compare~|vs|versus|against|change~, ${UNIT}|yesterday`)) return undefined;
  const at = tokens.findIndex(
    (token, index) =>
      isAt(tokens, index - 1, "<name> <word> (from|in $a ... sheet|spreadsheet)") &&
      /^\p{Ll}/u.test(token.value) &&
      !isFunctionWord(token) &&
      !isAt(tokens, index, "figure|number|total|change~|compare~|did|moved|went"),
  );
  const [first, last] = [tokens[at - 1], tokens[at]];
  if (!first || !last) return undefined;
  return {
    spans: [last],
    complete(chores) {
      const reads = chores.flatMap(({ steps }) => nodesOf(steps, "read"));
      const read = reads.find(({ params }) => [params.figures].flat().at(-1) === first.value);
      if (!read) return false;
      read.params.figures = [...[read.params.figures ?? []].flat().slice(0, -1), wordsOf(text, [first, last])];
      read.spans.push(last);
      return true;
    },
  };
};
