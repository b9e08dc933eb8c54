import { quote } from "../../common/words.js";
import { isFilledIn } from "./describe.js";

/** A message with an optional list under it, for the `preview` of an action that sends one. */
export function describeMessage({ text, items }: { text?: string; items?: string }): string {
  const list = isFilledIn(items) ? `, with a list of ${items}` : " with a list";
  return `${text ? quote(text, 500) : "a message"}${items ? list : ""}`;
}
