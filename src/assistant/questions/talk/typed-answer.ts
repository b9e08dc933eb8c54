import type { OfferedOption } from "../../../workflow/asking/question.js";

/** An answer as typed, before it is matched with a card's questions. */
export interface TypedAnswer {
  /** Every option that it names. */
  options: OfferedOption[];
  numbers: number[];
  all: boolean;
  /** What is left, which may describe an item. */
  words: string[];
  remember: boolean | undefined;
  reason: string | undefined;
  /** It has a "not", a "but" or a question mark, so naming an option is not choosing it. */
  hedged: boolean;
}

const FILLERS = new Set(
  "a an and about for from it item items mail mails number of on one ones please thanks that the them these this those to with".split(
    " ",
  ),
);
const HEDGES = /\?| (not|no|dont|don t|doesn t|never|nothing|none|except|but|unless|if|maybe|or|other|others|rest) /;
const ALL = ["all", "everything", "both"];
const SAME_AS = new Map([
  ["yes", "approve"],
  ["ok", "approve"],
  ["okay", "approve"],
  ["approved", "approve"],
  ["no", "reject"],
  ["rejected", "reject"],
]);
const REJECTION = /^([^:]*?\breject(?:ed)?\b[^:]*?)(?::|\bbecause\b)(.*)$/is;

/** Lower-cased, without punctuation, and with a space at each end, so that whole words can be searched for. */
export function wordsOnly(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}

export function readAnswer(message: string, offered: OfferedOption[]): TypedAnswer {
  const text = message.replace(/<(?:mailto|https?):[^<>|]*\|([^<>]*)>/g, "$1");
  const [, head = text, reason] = REJECTION.exec(text) ?? [];
  let rest = wordsOnly(head);
  const take = (phrase: string): boolean => {
    const before = rest;
    if (phrase.trim()) rest = rest.replace(phrase, " ");
    return rest !== before;
  };
  const alias = SAME_AS.get(rest.replace(/\d/g, "").trim());
  if (offered.some(({ id }) => id === alias)) rest = rest.replace(/[a-z]+/, alias ?? "");
  const once = [" just this once ", " just once ", " this once ", " once "].some(take);
  const allows = offered.some(({ id }) => id === "approve") && rest.includes(" always allow ");
  if (allows) rest = rest.replace(" always allow ", " approve ");
  // The longest label goes first, so that "Archive later" is not also read as "Archive".
  const options = offered
    .toSorted((a, b) => b.label.length - a.label.length)
    .filter(({ id, label }) => [label, label.replace(" ", " a "), id].map(wordsOnly).some(take));
  const left = rest.split(" ").filter((word) => word && !FILLERS.has(word));
  return {
    options,
    numbers: [...new Set(left.filter((word) => /^\d+$/.test(word)).map(Number))],
    all: left.some((word) => ALL.includes(word)),
    words: left.filter((word) => !/^\d+$/.test(word) && !ALL.includes(word)),
    remember: once ? false : allows || undefined,
    reason: reason?.trim() || undefined,
    hedged: HEDGES.test(rest) || /\?|\d\s*(-|–|to)\s*\d/.test(head),
  };
}
