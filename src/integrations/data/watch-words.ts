import { z } from "zod";
import { contentHash } from "../../common/json.js";
import { phrasesIn } from "../../common/phrases.js";
import { clip, listOf, quote } from "../../common/words.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { restoredAtIn } from "../../workflow/runs/restored.js";
import { sampleSchema } from "./sample.js";

const MAX_SAMPLE_LENGTH = 1500;

const input = z.object({
  text: textInput(1_000_000).describe("the text to look in"),
  words: z.array(z.string().trim().min(1).max(200)).min(1).max(20).describe("the phrases to look for, in any case"),
  until: z.enum(["present", "gone"]).describe("whether to wait for one to be present, or for all to be gone"),
});

function quoted(phrases: string[]): string {
  return listOf(
    phrases.map((phrase) => quote(phrase)),
    "or",
  );
}

export const watchWords = defineAction<undefined, typeof input>({
  name: "data.watch_words",
  description: "Tells when a phrase has appeared in a text, or has gone from it, once each time that it happens.",
  risk: "read",
  input,
  output: z.object({
    news: z.string().describe("what has just become true, such as “now says …”; otherwise empty"),
    sample: sampleSchema,
  }),
  preview: ({ words = "the words", until }) =>
    until === "gone" ? `See whether it no longer says any of “${words}”` : `See whether it now says any of “${words}”`,
  async run({ text, words, until }, _service, call) {
    const present = phrasesIn(text, words);
    const memo = `words/${contentHash([words, until])}`;
    const saved = await call.recall(memo);
    const before = restoredAtIn(saved) === undefined ? z.array(z.string()).safeParse(saved).data : present;
    call.remember(memo, present);

    const state = present.length > 0 ? `says ${quoted(present.slice(0, 1))}` : `does not say ${quoted(words)}`;
    const isMet = (found: string[]): boolean => found.length > 0 === (until === "present");
    const change = until === "present" ? `now ${state}` : `no longer says ${quoted(before ?? [])}`;
    const news = isMet(present) && !(before && isMet(before)) ? (before ? change : state) : "";
    return {
      news,
      sample: { heading: `The text I watch ${state} at the moment`, text: clip(text, MAX_SAMPLE_LENGTH) },
    };
  },
});
