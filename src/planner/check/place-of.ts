import { type Span, tokenize, withNames } from "../../language/tokens.js";

/** Where words that a node took stand in the request. There they may have Slack's markup, and no capital. */
export function placeOf(words: string, text: string): Span | undefined {
  const keysOf = (said: string) =>
    tokenize(said).map(({ start, end, value }) => ({ start, end, key: withNames(value).toLowerCase() }));
  const [own, all] = [keysOf(words), keysOf(text)];
  const at = all.findIndex((_token, from) => own.every(({ key }, index) => all[from + index]?.key === key));
  const [first, last] = [all[at], all[at + own.length - 1]];
  return first && last && own.length > 0 ? { start: first.start, end: last.end } : undefined;
}
