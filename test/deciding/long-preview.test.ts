import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";

test.each([
  ["a mail", 30, (text: string) => `Every Monday at 9am email pat@vendor.example saying "${text}"`],
  ["a post", 120, (text: string) => `Every Monday at 9am post "${text}" in #ops`],
])("a preview quotes all the words of %s", async (_what, length, sentence) => {
  const { errand, slack, ana } = await startOffice();
  slack.addChannel("ops", { members: [ana] });
  const text = Array.from({ length }, (_, index) => `word${index}`).join(" ");
  const { reply } = await errand.chat(sentence(text));
  expect(reply.split(`“${text}”`)).toHaveLength(2);
  expect(reply).not.toContain(`titled “${text}”`);
});
