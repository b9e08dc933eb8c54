/** Tells a mail that only closes a conversation, as "Thanks!" does, from one that waits for an answer. */

import { wordSet } from "../../language/words.js";

const MAX_SCANNED = 2000;
/** Where what is quoted begins, or a signature that a program added. */
const NOT_NEW =
  /^(?:>|-- ?$|_{5,}|-{2,} ?original message|on\s[^\n]{0,200}(?:\n[^\n]{0,200})?\swrote:\s*$|[^\n]*:\s*\n\s*>|from:[^\n]*\n(?:sent|date|to):|sent from my\b|get outlook\b)/im;
const GREETING = /^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))\b(?: [\p{L}.]+){0,2} *[,!\n]/iu;
const SIGN_OFF =
  /^(?:(?:all the |very )?best(?: wishes)?|(?:(?:kind|best|warm|many) )?regards|sincerely|yours|warmly)[,.!]?$/i;
const THANKS =
  /\b(?:thanks?|thx|ty|cheers|appreciated?|grateful|got it|noted|will do|sounds (?:good|great)|perfect|no (?:problem|worries)|welcome|my pleasure|danke|merci|gracias|bedankt)\b|[👍🙏]/iu;
/** All that a closing may be made of. Any other word may be a request, which must not be lost. */
const COURTESY = wordSet(`
  thanks thank thx ty cheers appreciate appreciated grateful noted danke merci gracias bedankt no problem worries welcome pleasure
  a an the it its this that thats these all you your youre i im ive we me my us is was and so very really much many lot lots again too
  for of to as always ever million ton bunch both everyone ok okay oh ah got will do sounds looks works worked good great perfect
  perfectly excellent brilliant awesome wonderful lovely fantastic super nice cool clear understood received helpful helps kind
  exactly what just needed makes sense quick prompt fast speedy help reply response answer update info information time heads up
  letting know getting back sending sharing confirming confirmation clarifying explaining sorting fixing checking out over
  have day evening week weekend see talk soon then take care`);
/** Made of those words, and still a request. */
const ASKING = /\?|\b(?:is (?:it|this|that)|do you|will you|have you|(?:reply|answer|update|help) (?:me|us|soon))\b/i;
const MAX_INTRODUCTION_LINES = 3;
const MAX_SIGNATURE_LINES = 6;
const REQUEST = /\?|\b(?:please|p\.?s|let me know|can|could|would|need|send)\b/i;

function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The lines above a sign-off or the writer's name, unless what follows says more than a signature does. */
function aboveSignature(lines: string[], isName: (word: string) => boolean): string[] {
  const signs = (line: string): boolean => {
    const words = wordsOf(line);
    return SIGN_OFF.test(line) || (words.length > 0 && words.every(isName));
  };
  const at = lines.findIndex((line, index) => index > 0 && signs(line));
  const below = lines.slice(at + 1);
  const isProse = (line: string): boolean => REQUEST.test(line) || (line.match(/ \p{Ll}+\b/gu)?.length ?? 0) > 2;
  return at < 0 || below.length > MAX_SIGNATURE_LINES || below.some(isProse) ? lines : lines.slice(0, at);
}

/** Answers may stand between the lines of a quote, or below it. `rest` starts where the words above it end. */
function amidQuote(rest: string): string[] {
  const lines = rest.split("\n").filter((line) => line.trim());
  const first = lines.slice(0, MAX_INTRODUCTION_LINES + 1).findIndex((line) => line.startsWith(">"));
  const own = first < 0 ? [] : lines.slice(first).filter((line) => !line.startsWith(">"));
  const signature = own.findIndex((line) => /^(?:-- ?$|sent from my\b)/i.test(line));
  return own.slice(0, signature < 0 ? MAX_SCANNED : Math.min(signature, MAX_SCANNED));
}

/** `people` holds the names and addresses of the writer and the readers. */
export function isClosing(body: string, people: string): boolean {
  const start = body.slice(0, MAX_SCANNED).replaceAll("\r", "");
  const end = start.search(NOT_NEW);
  if (end < 0 && body.length > MAX_SCANNED) return false;
  const names = new Set(wordsOf(people));
  const lines = (end < 0 ? start : start.slice(0, end)).trim().replace(GREETING, "").split("\n");
  if (end >= 0) lines.push(...amidQuote(body.replaceAll("\r", "").slice(end)));
  const written = lines.map((line) => line.trim()).filter(Boolean);
  const text = aboveSignature(written, (word) => names.has(word)).join("\n");
  if (text.length > MAX_SCANNED || !THANKS.test(text) || ASKING.test(text)) return false;
  // People go by names that no header has, as in "Thanks, Bob!".
  const words = wordsOf(text.replace(/(?<=\b(?:[Tt]hanks|[Tt]hank you|[Cc]heers),? )\p{Lu}\p{Ll}+(?=[!.,]|$)/gmu, ""));
  return words.every((word) => COURTESY.has(word) || names.has(word));
}
