/** Puts together what an order says: its own words, a title, a link, or fields to show. */

import { isAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { isManner } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { isTitled } from "../../compile/calls.js";
import type { Verb } from "../../lexicon.js";
import type { Do } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { takeBareText } from "./bare-text.js";
import { dictated, takeLink, takeQuote, takeTitle, withPlaceholders } from "./content.js";
import type { Setting } from "./order.js";
import type { Recipient } from "./recipients.js";
import { takeShown } from "./shown.js";

/** Words about what a reply should do, and not its text: "politely declining", "in a formal tone". */
function guidanceIn(scan: Scan): { start: number } | undefined {
  const { tokens } = scan;
  const start = tokens.findIndex((token) => scan.isFree(token) && !isManner(token));
  const isDoing =
    tokens[start]?.word.endsWith("ing") &&
    isAt(tokens, start - 1, "reply|response|respond|answer|back|<word>") &&
    !isAt(tokens, start - 1, "to|for") &&
    !isAt(tokens, start, "anything|everything|something");
  return isDoing || isAt(tokens, start, "based on, that|which <word>")
    ? { start }
    : scan.find("in $a .. tone|style|voice|manner $");
}

/** In a title, "build it" has to say what. */
function namingItem(title: string, { fields }: ItemKind): string {
  const [name] =
    Object.entries(fields).find(([key, { paths = [key] }]) => key === "subject" || paths.includes("title")) ?? [];
  return name ? title.replace(/(?<= )(?:it(?= |$)|(?:this|that)(?: one)?$)/, `“{{@item.${name}}}”`) : title;
}

export function readContent(
  scan: Scan,
  clause: Clause,
  verb: Verb,
  recipients: Recipient[],
  setting: Setting,
): Pick<Do, "text" | "show"> & { unknown?: string[] } {
  const { kind, text, made } = setting;
  const isNeeded = verb.takes !== undefined && verb.carries !== undefined;
  const quoted = clause.text || !(verb.carries || verb.reaches) ? undefined : takeQuote(scan, isNeeded);
  const called =
    quoted === undefined && verb.makes && isTitled(verb) && !clause.text
      ? takeTitle(scan, text, setting.isTimed && !says(scan.rest(), "sheet|each|every|mail|email"))
      : undefined;
  const said = dictated(clause, text, kind !== undefined);
  const own =
    (said && kind && !setting.isTimed && isTitled(verb) && !says(clause.tokens.slice(clause.text?.at), "<quote>")
      ? namingItem(said, kind)
      : said) ??
    called ??
    (quoted === undefined ? undefined : withPlaceholders(quoted, kind !== undefined));
  const isNamed = Object.values(verb.inputs ?? {}).some(({ title }) => title);
  const isForOthers =
    isNeeded ||
    recipients.some(({ who }) => who === "field") ||
    (own === undefined && isAt(scan.rest(), 0, "[the|this] [link] <link> $") && !says(scan.tokens, "summary"));
  const link = verb.carries && (isForOthers || own) ? takeLink(scan) : undefined;
  // "The total" and "each person" are to be worked out, and are no fields to show.
  const isSumming =
    !setting.derived &&
    (setting.isTimed || says(scan.tokens, "total|sum|average ... column")) &&
    setting.lexicon.verbs.some(({ derives }) => derives && scan.find(derives));
  const shown =
    kind && (verb.carries || verb.cells || verb.reaches || isNamed)
      ? takeShown(scan, kind, text, { made, isOfOne: !setting.isTimed, mayLead: !isSumming })
      : undefined;
  if (shown?.unknown.length && isNeeded) return { text: "" };
  const bare =
    own === undefined && !link && !shown && verb.carries ? takeBareText(scan, verb, recipients, setting) : undefined;
  const described =
    (own === undefined || /^\S+:\/\/\S+$/.test(own)) && bare === undefined && !link && !shown && isNeeded
      ? (scan.find("with $a ... $") ?? guidanceIn(scan))
      : undefined;
  if (described) scan.use(scan.tokens.slice(described.start));
  const words = [own ?? bare ?? (described && ""), link].filter((part) => part !== undefined);
  // "Announce arrivals" names what the items are, so the words can only head the item itself.
  const isHeading = bare && kind && !setting.isTimed && isAt(scan.tokens, 0, "announce|shout");
  return {
    ...(isHeading && { show: ["@default"] }),
    ...(words.length > 0 && { text: words.join(" ") }),
    ...(shown && { show: shown.show, unknown: shown.unknown }),
  };
}
