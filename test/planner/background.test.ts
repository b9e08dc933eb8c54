import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

test.each([
  ["Our suppliers are slow. When a ticket is created in OPS, post it in #ops", "Our suppliers are slow"],
  ["The kettle at https://shop.example/k is far too dear, ping me when it drops below $30", "The kettle at"],
  ["Since we're all remote, tell me when a PR is merged in acme/api", "Since we're all remote"],
])("background is passed over: %s", async (text, background) => {
  const { questions, notUnderstood, workflow } = await planned(text);
  expect([...questions, ...notUnderstood]).toEqual([]);
  expect(JSON.stringify(workflow.steps)).not.toContain(background);
});

test("a statement about ourselves is no test on a column", () => {
  expect(outline("Late parts are killing us. When a row is added to the Orders sheet, post it in #ops")).toBe(
    outline("When a row is added to the Orders sheet, post it in #ops"),
  );
});

test("a statement that names a place is confirmed first, and the place stays", async () => {
  const text = "My niece keeps her project at acme/web, and I'd love to hear whenever a release is published.";
  const [{ field, choices, text: asked }] = (await planned(text)).questions;
  expect(asked).toContain("My niece keeps her project");
  const { questions, workflow } = await planned(text, { [field]: choices[0] });
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow.trigger)).toContain("acme/web");
});

test("a question that states the condition is never background", async () => {
  const { questions, workflow } = await planned("Frobbed for a full day in #help? Email jo@example.com the message.");
  expect(questions.length > 0 || !workflow).toBe(true);
});

test("stray words in two places make one question, which one press settles", async () => {
  const text = "when a zorpy PR is merged in acme/api by a wug, tell me";
  const { questions } = await planned(text);
  expect(questions).toMatchObject([{ text: expect.stringMatching(/zorpy.*wug/) }]);
  expect((await planned(text, { [questions[0].field]: questions[0].choices[0] })).questions).toEqual([]);
});

test("a stray word can be looked for instead", async () => {
  const text = "when a zorpy PR is merged in acme/api, tell me";
  const [{ field, choices }] = (await planned(text)).questions;
  expect(choices).toEqual(["Leave that part out", "Look for those words"]);
  expect(JSON.stringify((await planned(text, { [field]: choices[1] })).workflow)).toContain('"zorpy"');
});

test("a time in words is a schedule, and not what mail is about", () => {
  expect(outline("Over breakfast, at half past seven, send me any unread mail")).toMatch(/^schedule: read /);
});

test("the day's agenda at 5:15 is asked about", async () => {
  expect((await planned("send me my agenda every day at 5:15")).questions[0].text).toBe("Is that 5:15 AM or 5:15 PM?");
});

test.each([
  ["remind me to take my pills every morning and evening at 8", "0 8,20 * * *"],
  ["remind me to take my pills at 7:30 morning and night", "30 7,19 * * *"],
  ["at close of play on Fridays send me my agenda", "0 17 * * 5"],
  ["on weekday lunchtimes send me unread mail", "0 12 * * 1-5"],
  ["every Monday morning, say around 9, send me my agenda", "0 9 * * 1"],
])("a time as it is spoken: %s", async (text, schedule) => {
  expect((await planned(text)).workflow.trigger.schedule).toBe(schedule);
});

test.each([
  ["Because the auditors ask for them, star mail from books@example.com", "star mail from books@example.com"],
  ["If it's no trouble, star mail from books@example.com", "star mail from books@example.com"],
  [
    "Good morning! Tell me when a PR is merged in acme/api, as I cover for Jo.",
    "Tell me when a PR is merged in acme/api",
  ],
  [
    "So that nobody is left out of the newsletter, on Thursdays at 2pm remind those who haven't posted in #notes",
    "on Thursdays at 2pm remind those who haven't posted in #notes",
  ],
])("a reason or a courtesy changes nothing: %s", (text, plain) => {
  expect(outline(text)).toBe(outline(plain));
});

test("“one 10am digest” comes at ten", async () => {
  const { workflow } = await planned("give me one 10am digest of my calendar and unread mail every day");
  expect(workflow.trigger.schedule).toBe("0 10 * * *");
});

test("a stray “not” is asked about with what it denies", async () => {
  const [{ text }] = (await planned("when a PR is merged in acme/api that frobs not with the link, tell me")).questions;
  expect(text).toContain("not with the link");
});

test("a guard holds when Slack marks up the channel", async () => {
  const { questions } = await planned(
    "every Wednesday at 6pm ask <@U1|Ben> whether he wants fish, and post the tickets in <#C1|supper> at 9pm",
  );
  expect(questions[0].text).toContain("post the tickets in #supper");
});

test("a comparison that is put as a question is not passed over", async () => {
  const { questions } = await planned(
    "Did I spend more than the week before? Email me on Mondays, using the Food sheet.",
  );
  expect(questions[0].text).toContain("I can compare a column");
});

test("a stray word is asked about with the words that rule it out", async () => {
  const { questions } = await planned(
    "every day at 9am send me the rows in the Tax sheet, leaving out anything already Zorped",
  );
  expect(questions[0].text).toContain("leaving out anything already Zorped");
});

test("an approval is never taken for what the items are about", async () => {
  const text =
    "for each response in the Trips sheet, first ask to me for approve, after that email it to hr@example.com";
  expect((await planned(text)).questions[0].text).toContain("you approve each one first");
});

test("with no model, the preview says what a rule for newsletters leaves alone", async () => {
  expect((await planned("archive newsletters as they arrive")).assumptions.join()).toContain("short or personal mail");
});
