import { asText } from "../../common/json.js";
import { domainOf, type Item } from "../../workflow/item.js";

export const SLOTS = 2 ** 14;
const MAX_TITLE_READ = 300;
const MAX_TEXT_READ = 2000;
const FLAGS = ["bulk", "automated", "from_colleague", "via_group", "stands_out"];
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
/** Scripts without spaces are read two characters at a time, which is far quicker than finding their words. */
const WORD = new RegExp(String.raw`[${UNSPACED}]{1,2}|\p{L}[\p{L}\p{M}]{1,23}|[$€£%!]`, "gu");

export interface Feature {
  slot: number;
  /** Half of them count backwards, so that two in one slot do not pass for each other. */
  sign: 1 | -1;
  /** The item's own word, where it is one. */
  word?: string | undefined;
}

/** FNV-1a. Stored weights depend on it. */
function hashOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

function wordsIn(text: string, max: number): string[] {
  return text.slice(0, max).normalize("NFKC").toLowerCase().match(WORD) ?? [];
}

/** What an item says and where it is from. Its recipients and date say little about what it is. */
export function featuresOf(item: Item): Feature[] {
  const features = new Map<number, Feature>();
  const add = (name: string, word?: string): void => {
    const hash = hashOf(name);
    const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    if (!features.has(slot)) features.set(slot, { slot, sign: hash >>> 31 ? 1 : -1, word });
  };
  for (const word of wordsIn(item.title, MAX_TITLE_READ)) {
    add(word, word);
    add(`title ${word}`, word);
  }
  for (const word of wordsIn(item.text, MAX_TEXT_READ)) add(word, word);
  for (const word of wordsIn(`${asText(item.sender_name)} ${item.sender}`, MAX_TITLE_READ)) add(`from ${word}`);
  if (item.sender) add(`at ${domainOf(item.sender) ?? item.sender}`);
  if (item.list_id) add(`list ${item.list_id}`);
  for (const flag of FLAGS) if (item[flag]) add(`${flag} ${asText(item[flag])}`);
  return [...features.values()];
}

/** All that a reading of the past shows of an item. */
export function headerFeaturesOf(item: Item): Feature[] {
  return featuresOf({ ...item, text: "" });
}
