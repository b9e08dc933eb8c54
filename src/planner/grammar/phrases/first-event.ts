/** "My first meeting" is one event, and not the day's. */

import { find, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { nodesOf } from "../../tree.js";
import { objection, type PhraseReader } from "./phrase.js";

const IN_CALENDAR = "on|in my|our|the|today|tomorrow [<word>] calendar|agenda|schedule|diary";
const ORDINAL = `?(my|the|today|tomorrow) first|earliest|last|final &([<word> !$unit|$weekday|few|two|three] meeting|call|appointment|event),
  ?(what|whatever [i] is|have|come~) [the] [up] first|earliest|last [thing|item|up] &([today|tomorrow] ${IN_CALENDAR}),
  ?(my|the) first|earliest|last thing|item|entry &(${IN_CALENDAR})`;

export const readFirstEvent: PhraseReader = (tokens, { lexicon }) => {
  const spans = find(ORDINAL, tokens)?.tokens;
  if (!spans) return undefined;
  const canPickOne = (source: string): boolean => "only" in (lexicon.source(source)?.of?.input.shape ?? {});
  const named = tokens.slice(tokens.indexOf(spans.at(-1) as Token) + 1).slice(0, 2);
  const givesNamed = (source: string): boolean => says(named, lexicon.source(source)?.gives.said ?? "");
  return {
    spans,
    complete([chore, another]): boolean {
      if (!chore || another) return false;
      const read = nodesOf(chore.steps, "read").find(({ source }) => canPickOne(source));
      const only = says(spans, "first|earliest") ? "first" : "last";
      const isEach = chore.when.kind === "event" && givesNamed(chore.when.source) && only === "first";
      if (!read && !isEach) return false;
      if (read && nodesOf(chore.steps, "where").length === 0) {
        read.params.only = only;
        read.spans.push(...spans);
      } else {
        const question = `I can pick the ${only} event only from a whole day's list, as in “every day at 7am send me my ${only} meeting”. Should I take every one instead?`;
        chore.steps.unshift(objection(spans, question, { "Take every one": "" }));
      }
      return true;
    },
  };
};
