import { expect, test } from "vitest";
import { planned } from "./setup.js";

test.each([
  ["Every morning at 6:15 ask @Bo how many loaves are baked, and post it in #shop at 7:15", /"post_at":"07:15"/],
  ["On Mondays at noon ask #band “Hall or garage?” and post the result at 5pm", /"channel":"#band"/],
  ["The cleaner comes Friday, so remind me at 7pm on Thursdays until I tick it off", /"schedule":"0 19 \* \* 4"/],
  ["On Fridays at 5pm add up Amount in the Sales sheet for this week and tell me", /"period":"week".*"so_far":true/],
  ["On Mondays at 9am tell me if Amount in the latest row of the Sales sheet is over 5", /"last_row":true/],
  ["Check https://example.com/terms on Fridays at 9am and tell me what changed", /web.check_page/],
  [
    "Codes come from codes@example.com. They are useless after a day, so trash the ones older than that every day at 6am",
    /older_than:1d/,
  ],
])("keeps its time, period or place: %s", async (text, part) => {
  const { questions, workflow } = await planned(text);
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow)).toMatch(part);
});

test("an order after “so” is not passed over with the statement before it", async () => {
  const { questions } = await planned(
    "Ask @Bo and @Cy on Mondays at 9am what they need, and post it in #eng at 5pm. They are abroad, so use their language",
  );
  expect(questions).toHaveLength(1);
});
