import { ActionError } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { labelKey } from "../../../mail/thread-input.js";

/** A keyword has no spaces, and mail programs write an underscore for one. */
export function sameKeyword(flag: string, label: string): boolean {
  return labelKey(flag.replaceAll("_", " ")) === labelKey(label.replaceAll("_", " "));
}

export function keywordFor(label: string): string {
  if (/^[a-z0-9][\w .&+/-]*$/i.test(label)) return label.replaceAll(" ", "_");
  const message = `Labels in this mailbox are keywords, and ${quote(label)} cannot be one. Use only A to Z, digits and spaces.`;
  throw new ActionError("refused", message);
}
