/** What the shape of a mail's text shows, in any language. */

import type { Mail } from "../parse.js";
import { anyOf, plain } from "./phrases.js";

const MAX_SCANNED = 200_000;
const MAX_HEADLINE_LENGTH = 300;
const MAX_LINK_LENGTH = 2000;
/** A notice says one thing, and needs fewer characters than this for it. */
const ARTICLE_LENGTH = 3000;
/** A footer's links are shorter, or fewer. */
const HEADLINE_WORDS = 3;
const HEADLINES = 5;

const ADDRESS = /https?:\/\/\S+/g;
const SMALL_PRINT =
  /unsubscri|confidential|privileged|intended recipient|rights reserved|privacy|registered (?:in|office)|regulated by|liabilit|terms (?:of|and|&)|©/i;
/** The links that firms put under every mail speak of the reader, or of the firm. */
const HOUSEKEEPING = anyOf("you|your|us|our|support|help|account|settings|preferences|browser|app store|google play");

export function isArticle({ body }: Mail): boolean {
  if (body.length < ARTICLE_LENGTH) return false;
  const paragraphs = body
    .slice(0, MAX_SCANNED)
    .replace(ADDRESS, "")
    .split(/\n\r?\n/);
  return paragraphs.filter((paragraph) => !SMALL_PRINT.test(paragraph)).join("").length >= ARTICLE_LENGTH;
}

/** In plain text, a link is named on its own line or on the one above. */
function linkNames({ html, body }: Mail): string[] {
  if (html) {
    const [, ...links] = html.slice(0, MAX_SCANNED).split(/<a\s/i);
    const inside = (link: string): string => `<${link.slice(0, MAX_LINK_LENGTH).split(/<\/a/i, 1)[0]}`;
    return links.map((link) => inside(link).replace(/<[^<>]*>?|&#?\w+;/g, " "));
  }
  const lines = body.slice(0, MAX_SCANNED).split("\n");
  return lines.flatMap((line, at) => {
    const name = line.replace(ADDRESS, "");
    return name === line ? [] : [name.trim() || (lines[at - 1] ?? "").replace(ADDRESS, "")];
  });
}

/** Whether it links to many different things by their titles. */
export function isCollection(mail: Mail): boolean {
  const names = new Set(linkNames(mail).map((name) => plain(name.trim().slice(0, MAX_HEADLINE_LENGTH))));
  const isHeadline = (name: string): boolean =>
    (name.match(/\p{L}+/gu) ?? []).length >= HEADLINE_WORDS && !HOUSEKEEPING.test(name) && !SMALL_PRINT.test(name);
  return [...names].filter(isHeadline).length >= HEADLINES;
}
