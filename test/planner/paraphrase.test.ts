import { expect, test } from "vitest";
import { paraphrased } from "../../src/planner/grammar/paraphrase.js";
import { lexicon } from "./outline.js";
import { moment } from "./setup.js";

const put = (text, said, means, of = []) =>
  paraphrased(text, { ...lexicon, paraphrases: [{ said, means, of }] }, moment);

test("unknown words give way to known ones, and what `_` matched is kept", () => {
  expect(put("give mail from jo@example.com the boot", "give _ the boot", "archive {1}")).toBe(
    "archive mail from jo@example.com",
  );
});

test("the person's own message is never reworded", () => {
  const text = "every day at 9am remind me to give old drafts the boot";
  expect(put(text, "give _ the boot", "archive {1}")).toBe(text);
  expect(put(text, "old", "")).toBe(text);
});

test("it holds only for a chore that uses what declares it", () => {
  const text = "give mail from jo@example.com the boot";
  expect(put(text, "give _ the boot", "archive {1}", ["gmail.archive"])).not.toBe(text);
  expect(put(text, "give _ the boot", "archive {1}", ["gmail.trash"])).toBe(text);
});

test("words that would be quoted back are not put in the person's mouth", () => {
  const text = "when a PR in acme/api is frobbed tell me";
  expect(put(text, "frobbed", "zorked")).toBe(text);
});
