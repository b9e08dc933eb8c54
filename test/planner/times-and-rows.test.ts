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
  ["On Fridays at 11am poll #band: hall or garage? Close it at 11:30 and post the result there", /"post_at":"11:30"/],
  ["Every day at 8pm send me my overlapping meetings tomorrow", /item.clash/],
  ["Every day at 9am file an OPS ticket for each row in the Invoices sheet whose Due date has passed", /data.only_new/],
  ["Every day at 9am wish happy birthday in #all to anyone in the Staff sheet whose birthday it is", /To celebrate/],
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

test("a reply to a mail's sender says nothing of the ticket that was made from it", async () => {
  const { workflow } = await planned("When mail from jo@example.com arrives, make an ENG ticket and draft a reply");
  expect(JSON.stringify(workflow.steps)).toContain("gmail.create_draft");
  expect(JSON.stringify(workflow.steps)).not.toContain("New Linear ticket");
});

test.each([
  ["Once", true],
  ["Every day", false],
])("a daily look far ahead asks whether a row is told once: %s", async (answer, isOnce) => {
  const text = "Every day at 9am tell me about rows in the Leases sheet where End date is within 30 days";
  const { questions } = await planned(text);
  expect(questions.map(({ field }) => field)).toEqual(["row once"]);
  const { workflow } = await planned(text, { "row once": answer });
  expect(JSON.stringify(workflow).includes("data.only_new")).toBe(isOnce);
});
