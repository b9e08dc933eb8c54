/** Matches whole words in `plain` text. "…" stands for a few words of the same sentence. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`\\b(?:${patterns.join("|")})\\b`.replaceAll("…", String.raw`\b[^.!?]{0,50}?\b`));
}

/** In lower case and on one line, without accents. */
export function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").replace(/\s+/g, " ").toLowerCase();
}
