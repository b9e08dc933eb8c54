/** A webhook's type, given apart from it: "Only invoice.paid events", "the type is user.created". */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { Words } from "../words.js";
import { type Joined, partsOf, restOf, textOf } from "./opening.js";

const WANTED =
  "i|we [am|are] [only|just] (care about, want|need, interested in), listen|look|watch for, filter on|for|to, subscribe to, it $be|send~, use";
const LEAD = `[but] [${WANTED}] [only|just] [for|on|when|if] [$a] [event] [type] [i|we want|need] [is|are, must|should be] [called]`;
const TRAIL = "and|or|event|one|only|webhook|come~|in|arrive~|fire~|please";

export function typesIn(part: Token[]): Token[] {
  const given = part.slice(matchAt(LEAD, part, 0)?.end ?? 0);
  const isType = (token: Token): boolean =>
    isAt([token], 0, "<domain>|<path>") || (given.length === 2 && token === given[0] && isAt(given, 0, "<word> event"));
  return given.every((token) => isType(token) || isAt([token], 0, TRAIL)) ? given.filter(isType) : [];
}

export function withType(types: Token[], words: Words): string {
  return types.length > 0 ? ` ${types.map((type) => textOf(words, [type])).join(" or ")} event` : "";
}

export function withTypeJoined(tokens: Token[], words: Words): Joined | undefined {
  const hook = (find("?(standard|stripe|github) webhook|hook [event]", tokens) ?? find("webhook|hook [event]", tokens))
    ?.tokens;
  const typed = hook ? partsOf(tokens, words).filter((part) => typesIn(part).length > 0) : [];
  if (!hook || typed.length === 0 || !says(tokens, "stripe|github|svix, standard webhook")) return undefined;
  const named = textOf(words, hook.slice(0, 1)) + withType(typed.flatMap(typesIn), words);
  const gone = typed.map((part): [Token[], string] => [part, ""]);
  return { text: restOf(words, 0, [[hook, named], ...gone]), of: /^webhook\./ };
}
