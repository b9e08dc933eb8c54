import { LRUCache } from "lru-cache";
import { readJson } from "../../common/long-numbers.js";
import type { Definition } from "../../workflow/format/definition.js";

const MAX_CACHED_CHARACTERS = 2_000_000;

const parsed = new LRUCache<string, Definition>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: (_definition, text) => text.length,
  memoMethod: (text) => readJson(text),
});

/** Equal text gives the same object, so every run of a version shares one outline. Never change the result. */
export function parseDefinition(text: string): Definition {
  return parsed.memo(text);
}
