/** How strongly some words point to each source, before they are read. */

import { find, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Lexicon, Source } from "../../lexicon.js";
import type { Expecting } from "./subject.js";

/** The place of the first word that names this kind outside a topic, as "mail" and not "meetings" in "mail about meetings". */
export function namedAt(tokens: Token[], { said }: ItemKind): number | undefined {
  const start = find(said, tokens)?.start;
  const topic = find(
    "!tell|me|know|us|away|immediately|assignee|assignees|owners|authors|reviewers|creators|notified|alert|notification about|regarding|asks|asking",
    tokens,
  )?.start;
  const isPlace = start !== undefined && tokens.slice(start).some(({ kind }) => kind === "channel" || kind === "link");
  return topic && start && start > topic && !isPlace ? undefined : start;
}

/** In "when it moves to Done, but only if it is labelled bug", the label is a test, and no part of what happens. */
function occasionIn(tokens: Token[]): Token[] {
  const opening = find("when|whenever|once|if|moment|soon|time", tokens);
  const proviso = opening && find("<comma> [but] (only, if|unless|except)", tokens, {}, opening.end + 1);
  return tokens.slice(0, proviso?.start);
}

export function evidenceFor(source: Source, tokens: Token[], expecting: Expecting): number | undefined {
  const { gives, said } = source;
  const isInherited = expecting.source === source;
  const happening = source.fixed?.change ? occasionIn(tokens) : tokens;
  const isSaid = said !== undefined && (says(happening, said) || (expecting.likely?.includes(source.name) ?? false));
  if (said !== undefined && !isSaid && !isInherited) return undefined;
  if (source.unless && says(happening, source.unless)) return undefined;
  const at = namedAt(tokens, gives);
  const isHinted =
    gives.hints !== undefined && (!source.recipe || expecting.watching === true) && says(tokens, gives.hints);
  const isExpected = expecting.kind?.noun === gives.noun;
  // "Joins" and "reacts" name their source by themselves, where "changes" and "before" could be about anything.
  const speaksForItself = isSaid && source.standsAlone;
  if (at === undefined && !isHinted && !isExpected && !speaksForItself) return undefined;
  const naming = speaksForItself ? 3 : at === undefined ? 0 : 1.5 + 1 / (at + 2);
  return (
    naming +
    Number(isSaid) +
    Number(isHinted) +
    // Whatever they are called, "calls for papers from editor@example.com" come by mail.
    1.5 * Number(gives.described === true && at === undefined && says(tokens, "from <address>")) +
    Number(expecting.likely?.includes(source.name) ?? false) +
    (expecting.isCertain && !says(tokens, "<channel>|sheet|folder") ? 6 : 3) * Number(isExpected) +
    Number(isInherited) +
    (expecting.role === "read" ? 2.5 : 1.4) *
      Number(
        source.recipe
          ? expecting.role === "event" || isSaid || expecting.watching === true
          : source.role === expecting.role && !(expecting.watching && source.single),
      )
  );
}

/** The kind of item that words name or point to, without reading them. */
export function kindIn(tokens: Token[], { sources }: Lexicon): ItemKind | undefined {
  const scores = sources.map((source) => evidenceFor(source, tokens, { role: source.role }) ?? 0);
  const best = Math.max(...scores);
  return best > 0 ? sources[scores.indexOf(best)]?.gives : undefined;
}
