import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

async function stepsOf(sentence: string) {
  const { workflow, questions, notUnderstood } = await planned(sentence);
  expect([...questions, ...notUnderstood]).toEqual([]);
  return workflow.steps;
}

test.each([
  ["with the message field as the title", "message"],
  ["with the summary as the title", "summary"],
  ["titled with the text field", "text"],
  ["with the alert field as the title and the body field as the description", "alert"],
  ["using the alert field as the title and the body field as the description", "alert"],
])("a webhook's field is the title: %s", async (words, field) => {
  const [{ params }] = await stepsOf(`When a webhook arrives, create a SUP ticket ${words}`);
  expect(params.title).toEqual({ $ref: `trigger.payload.${field}` });
});

test.each([
  ["Trash promotions after 14 days, checking daily at 5am", "promotions"],
  ["Turn emails to bugs@acme.example into ENG tickets, except auto-replies", "anything except auto-replies"],
])("a category holds no words of a test or the schedule: %s", async (sentence, name) => {
  expect(JSON.stringify(await stepsOf(sentence))).toContain(JSON.stringify({ name, description: name }));
});

test.each([
  ["Trash promotions after 14 days, sweeping daily at 5am", "“sweeping”"],
  ["When mail from bank@example.com arrives, let @Kim know that it came in", "also show which mail"],
  ["Every Monday at 9 ask #team what they are working on, wrapped up at 11", "wrapped up at 11"],
])("%j is asked about", async (sentence, words) => {
  expect((await planned(sentence)).questions[0].text).toContain(words);
});

test.each([
  [
    "On Wednesdays at 3pm let @Dana and @Lee vote between Booth A, Booth B and Remote for next week's session",
    { choices: "Booth A\nBooth B\nRemote" },
  ],
  [
    "Run a check-in for #mixing on Tuesdays at 9:15 asking what's on their desk today, posted at 10",
    { question: "What's on your desk today?", channel: "#mixing", post_at: "10:00" },
  ],
  ["Every Friday at 9 remind @Sam about the meeting notes", { text: "The meeting notes" }],
])("each word goes to its own input: %s", async (sentence, params) => {
  expect(await stepsOf(sentence)).toMatchObject([{ params }]);
});

test("word that a ticket was filed is a message, and no title", () => {
  expect(
    outline("When a mail from bo@example.com arrives, create an ENG ticket and tell me that it's filed"),
  ).toContain("linear.create_issue(team: ENG); errand.notify_owner");
});

test("draft PRs are pull requests, and mine are those that I opened", () => {
  expect(outline("Every Monday at 9 send me my draft PRs in acme/web")).toContain("author is me and draft is true");
  expect(outline("Every Monday at 9 send me my very old open draft PRs in acme/web")).not.toContain("gmail");
});
