import { expect, test } from "vitest";
import { COLLEAGUE, STRANGER, triaging } from "./setup.js";

const strangers = (amount: number) =>
  Array.from({ length: amount }, (_, index) => ({ from: `s${index}@vendor.example`, subject: `Offer ${index}` }));

test("promise 4, an answer teaches the narrowest rule, which one click removes", async () => {
  const { errand, ana, morning, click, lastPrivate } = await triaging();
  const [first] = await morning(STRANGER);
  await click(first, "Archive");
  expect((await errand.get("/api/rules")).items).toMatchObject([{ match: { field: "sender", value: STRANGER.from } }]);

  await morning(STRANGER, { from: "sam@vendor.example" });
  expect(await errand.gates()).toMatchObject([{ item: { sender: "sam@vendor.example" } }]);

  await click(first, "Forget this rule");
  expect(lastPrivate(ana).text).toBe("Forgotten. I'll no longer archive mail from pat@vendor.example without asking.");
  expect(first.labels).toEqual([]);
  const [again] = await morning(STRANGER);
  expect(again.text).toContain("From pat@vendor.example");
});

test("a colleague's mail is never archived on a signal, and by a rule only after “Always”", async () => {
  const { errand, mailbox, morning, click } = await triaging();
  await morning({ from: "kim@example.com", headers: { "List-Id": "<all.example.com>" } });
  expect(mailbox.messages[0].labelIds).toContain("INBOX");

  const [questions] = await morning(COLLEAGUE);
  await click(questions, "Archive");
  expect(questions.text).toContain("Just this once.");
  expect((await errand.get("/api/rules")).total).toBe(0);
  await click(questions, "Always archive");
  expect(questions.text).toContain("Next time I'll archive mail from lee@example.com.");
  expect(await morning(COLLEAGUE)).toEqual([]);
  expect(mailbox.messages.at(-1)?.labelIds).not.toContain("INBOX");
});

test("Skip changes nothing, and teaches only on request", async () => {
  const { errand, mailbox, morning, click } = await triaging();
  const [questions] = await morning(STRANGER);
  await click(questions, "Skip");
  expect([...mailbox.messages[0].labelIds]).toEqual(["INBOX", "UNREAD"]);
  expect((await errand.get("/api/rules")).total).toBe(0);
  expect(await morning()).toEqual([]);
  await click(questions, "Always skip");
  expect(await morning(STRANGER)).toEqual([]);
});

test("other people's clicks get a private refusal", async () => {
  const { errand, ben, draft, morning, click, lastPrivate } = await triaging();
  const [questions] = await morning(STRANGER);
  await click(questions, "Archive", { user: ben });
  expect(lastPrivate(ben).text).toBe("Only the workflow's owner can answer this. Nothing was changed.");
  expect(await errand.gates()).toHaveLength(1);
  await click(questions, "Archive");
  await click(questions, "Forget this rule", { user: ben });
  expect(lastPrivate(ben).text).toBe("Only this rule's owner can remove it.");
  expect(draft.labels).toEqual([]);
});

test("two clicks give one effect, also after a restart", async () => {
  const { errand, slack, linear, ana, morning, lastPrivate } = await triaging();
  const [questions] = await morning(COLLEAGUE);
  await errand.restart();
  await slack.connected();
  await Promise.all([slack.click(ana, questions, "File ticket"), slack.click(ana, questions, "File ticket")]);
  await errand.drain();
  expect(linear.issues).toHaveLength(1);
  expect(questions.text).toContain("Ana chose File ticket.");
  expect(lastPrivate(ana).text).toBe("That one is already settled. You chose File ticket.");
});

test("many questions are one message, turned page by page", async () => {
  const { morning, click } = await triaging();
  const [questions, ...others] = await morning(...strangers(12));
  expect(others).toEqual([]);
  await click(questions, "Next");
  expect(questions.text).toContain("Showing 11 to 12 of 12.");
});

test("in the pending list an answered question keeps its place, so no other moves under the pointer", async () => {
  const { ana, morning, click, command, lastPrivate } = await triaging();
  await morning(...strangers(11));
  const order = () => lastPrivate(ana).text.match(/Offer \d+/g);
  await command("pending");
  const shown = order();
  expect(shown).toHaveLength(10);
  for (const nth of [1, 0]) {
    await click(lastPrivate(ana), "Archive", { nth });
    expect(order()).toEqual(shown);
  }
  expect(lastPrivate(ana).text.match(/You chose Archive/g)).toHaveLength(2);
  await click(lastPrivate(ana), "Show more");
  expect(order()).toHaveLength(9);
});

test("in Slack a typed option does not answer one of several questions", async () => {
  const { errand, morning, say } = await triaging();
  await morning(...strangers(2));
  await say("pending");
  await say("archive");
  expect(await errand.gates()).toHaveLength(2);
});
