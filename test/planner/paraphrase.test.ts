import { expect, test } from "vitest";
import { paraphrased } from "../../src/planner/grammar/paraphrase.js";
import { lexicon, outline } from "./outline.js";
import { moment, planned } from "./setup.js";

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

test.each([
  ["When a row is added to the Orders sheet, tell me who and how much", "each [errand.notify_owner]"],
  ["Tell me if the wind_speed number at https://example.com/a.json slips below 5", "field: wind_speed)"],
  ["If jo@example.com hasn't replied in a week, write a draft follow-up", "follow-up-drafts(days: 7, to: jo@"],
  ["Message me 3 days before each one in the Family Birthdays sheet", "sheets.find_occasions"],
  ["Make me do my expenses: remind me on the 3rd of each month until I press Done", "“Do my expenses”"],
  ["Every Friday at noon push @Sam to file his hours until he says done", "remind_until_done(people: @Sam)"],
  ["Ten minutes with no reply in #leads and @Bo gets pinged", "wait 10 minutes"],
  ["Every Monday how did signups change vs the previous week? It's in the Growth sheet", "spreadsheet: Growth"],
  ["Give me a GitHub webhook with signature checking, and post the sender of each delivery in #git", "channel: #git"],
])("another way to put it: %s", (text, reading) => {
  expect(outline(text)).toContain(reading);
});

test.each([
  ["when a row in the Deals sheet is overdue, set its Status to Needs a call", "value: Needs a call"],
  ["when a row in the Deals sheet is overdue, set its Status to Late please", "value: Late,"],
  ["on Mondays at 9am list the OPS tickets that are In Progress", "state is In Progress"],
  ["on Mondays at 9am list the OPS tickets that are in progress", "stage is started"],
  ["ping me when somebody asks for my review on acme/web", "reviewers is me"],
  ["on Mondays at 9am ask @Sam and @Lee if they are in, and tell me at 1pm who said what", "post_at: 13:00"],
  ["I always forget birthdays. They're in the Friends sheet, warn me 5 days ahead", "days_ahead: 5"],
])("%s", (text, part) => {
  expect(outline(text)).toContain(part);
});

test("a deadline on a weekday may be every week's", async () => {
  const { questions } = await planned("remind whoever hasn't posted in #wins by Friday 3pm");
  expect(questions[0].choices).toEqual(["Every week", "Just once"]);
});
