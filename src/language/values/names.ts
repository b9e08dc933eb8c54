/** Reads names that have no quotation marks around them. */

import { isAt, matchAt } from "../patterns.js";
import { shapeOf } from "../shapes.js";
import { type Token, wordsOf } from "../tokens.js";
import { isCapitalized, isFunctionWord, isManner, wordSet } from "../words.js";
import type { Reader } from "./reader.js";

export const MAX_NAME_WORDS = 6;
/** They stand beside a name, and are no part of it. */
const AROUND_NAMES = wordSet(`
  google drive gmail slack linear github new shared called named titled same specific certain particular given instead
  whole entire appropriate relevant accordingly`);
const SERVICE_AS_NAME = "as|label|tag|labelled|tagged|it|them|under <name> &($, and|then|<comma>|<stop>)";
const SERVICE_AS_SENDER =
  "email|mail|notification from github|linear|google|slack &($, and|or|as|unless|that|with|about|<comma>|<stop>)";
/** A clause that follows a name opens with one of these. */
const HAPPENING =
  "arrive~|come~|land~|appear~|change~|get~|send~, show~ up, goes|go|ends|finishes|starts|begins|wraps|contains|includes|mentions|moves|means|closes|merges|fails|becomes|reaches|enters";

function isNameWord(token: Token | undefined): token is Token {
  if (!token || !["word", "number", "domain"].includes(token.kind)) return false;
  if (AROUND_NAMES.has(token.word) && !(token.word === "new" && isCapitalized(token))) return false;
  if (/^(daily|weekly|hourly)$/.test(token.word)) return isCapitalized(token);
  return isCapitalized(token) || !(isFunctionWord(token) || isManner(token));
}

/** A name with capitals is all of its capitalized words and no others. One without is any few plain words. */
export function bareName(text: string): Reader {
  return (tokens, at) => {
    const first = tokens[at];
    const before = tokens[at - 1];
    const opensSentence = !before || before.kind === "stop" || first?.start === 0 || before.start === before.end;
    // A service's own name is a label or a sender where nothing follows it: "label it GitHub".
    if (
      first &&
      AROUND_NAMES.has(first.word) &&
      isCapitalized(first) &&
      (isAt(tokens, at - 1, SERVICE_AS_NAME) || isAt(tokens, at - 2, SERVICE_AS_SENDER))
    )
      return [{ value: first.value, end: at + 1 }];
    if (
      !isNameWord(first) ||
      (isAt(tokens, at, "all|any|the|my|each|every|do|please") &&
        (isAt(tokens, at - 1, "tell|notify|alert|send") || !isAt(tokens, at + 1, "<name>"))) ||
      (opensSentence && isFunctionWord(first)) ||
      isAt(tokens, at - 1, "google chat|sheet|doc|calendar|form|task") ||
      isAt(tokens, at, "if|when|someone")
    )
      return [];
    const proper = isCapitalized(first) || (first.kind === "number" && isAt(tokens, at + 1, "<name>"));
    const continues = (index: number): boolean => {
      const token = tokens[index];
      const links =
        token?.word === "of" ||
        token?.value === "&" ||
        (isAt(tokens, at - 2, "label|tag it|them") && isAt(tokens, index, "to|for <name> $"));
      // "The Amount of Unpaid rows" names a column, and then which rows.
      if (proper && links)
        return isAt(tokens, index + 1, "<name>") && !isAt(tokens, index, "of <name> row|ones|item|entry");
      if (!isNameWord(token) || isAt(tokens, at, "<extension>")) return false;
      return proper
        ? isCapitalized(token) || token.kind !== "word"
        : !isCapitalized(token) && !isAt(tokens, index, HAPPENING);
    };
    let end = at + 1;
    while (end - at < MAX_NAME_WORDS && continues(end)) end += 1;
    // After "called", a name may go on in small letters: "called Rate review".
    while (
      isAt(tokens, at - 1, "$named") &&
      end - at < MAX_NAME_WORDS &&
      isNameWord(tokens[end]) &&
      !isAt(tokens, end, `${HAPPENING}, due|today|tomorrow|every|end~|start~|receive~|folder|sheet|doc`)
    )
      end += 1;
    return Array.from({ length: end - at }, (_, less) => ({
      value: wordsOf(text, tokens.slice(at, end - less)).replace(/['’]s$/, ""),
      end: end - less,
    }));
  };
}

/** "Dana (dana@example.com)" and "my boss, dana@example.com" are the address. */
export const namedAddress: Reader = (tokens, at) => {
  const name = "(my|our|the <word> [<word>], <name> [<name>] [<name>])";
  const match = matchAt(
    `${name} [<bracket>|<comma>|at] <address>|<domain> [<bracket>], <word> <bracket> <address> <bracket>`,
    tokens,
    at,
  );
  const address = match?.tokens.find(({ kind }) => kind === "address" || kind === "domain");
  const isName = match?.tokens.slice(1).every((token) => !isFunctionWord(token) || token.word === "at");
  return match && address && isName ? [{ value: address.value, end: match.end }] : [];
};

export const repository: Reader = (tokens, at) => {
  const token = tokens[at];
  const name = token && /^(?:https?:\/\/[^/]+\/)?([a-z][\w.-]*\/[\w.-]+)(?:\/pulls|['’]s)?\/?$/i.exec(token.value)?.[1];
  return name && (token.kind !== "link" || shapeOf(token) === "repository") ? [{ value: name, end: at + 1 }] : [];
};
