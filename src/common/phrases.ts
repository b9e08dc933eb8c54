function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/[\s-]+/g, " ");
}

/** Those of the phrases that the text has, whatever their case, spacing and hyphens. */
export function phrasesIn(text: string, phrases: string[]): string[] {
  const searched = phrases.length > 0 ? plain(text) : "";
  return phrases.filter((phrase) => searched.includes(plain(phrase)));
}
