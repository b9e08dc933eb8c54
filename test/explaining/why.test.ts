import { expect, it } from "vitest";
import { explain } from "../../src/assistant/runs/explaining.js";
import type { ItemOutcome } from "../../src/store/runs/outcomes.js";
import { NEWS, startTriage } from "./setup.js";

it("says which rule acted, from whose answer and when, even once the rule is gone", async () => {
  const { errand, mailbox, details, press, items } = await startTriage();
  mailbox.deliver({ from: "lee@shop.example", subject: "First" });
  await errand.run();
  await errand.decide((await errand.gates())[0], "archive");
  mailbox.deliver({ from: "lee@shop.example", subject: "Second" });
  mailbox.deliver(NEWS);
  const run = await errand.run();

  const card = await details();
  expect(card.text).toMatch(
    /Archived\. Your rule: archive mail from lee@shop\.example\. Learned from your answer on .*Jan/,
  );
  expect(card.text).toContain("Archived. It came through a mailing list.");
  await press(card, "Forget rule");
  const later = await details();
  expect(later.text).toMatch(/Learned from your answer .* That rule has since been changed or forgotten/);
  expect(later.labels).not.toContain("Forget rule");
  expect(await items("SECOND")).toMatchObject([{ decided_by: "rule", why: expect.stringContaining("your answer") }]);
  expect(await items("%")).toEqual([]);

  const first = await errand.get(`/api/runs/${run.id}/items?limit=1`);
  const second = await errand.get(`/api/runs/${run.id}/items?limit=1&cursor=${first.next_cursor}`);
  expect([...first.items, ...second.items].map(({ title }) => title)).toEqual(["Winter sale", "Second"]);
});

it("answers “why” in many wordings, for the asker's own items and never in a channel", async () => {
  const { errand, slack, mailbox, say, ana, ben, lastTo } = await startTriage();
  mailbox.deliver(NEWS);
  mailbox.deliver({ from: "hi@other.example", subject: "Digest", headers: { "List-Id": "<other.example>" } });
  await errand.run();
  for (const question of [
    "Why did you archive the mail from Acme?",
    "why was Acme's email archived",
    "what happened to the winter sale mail?",
    "Why did you archive <mailto:news@acme.example|news@acme.example>?",
    "what did you do with the mail from <http://acme.example|acme.example>",
    "where did the message from acme cafe go?",
    "why is “Winter sale” archived?",
  ]) {
    const { text } = await say(question);
    expect(text, question).toMatch(/Winter sale.*\nArchived\. It came through a mailing list/);
    expect(text, question).not.toContain("Digest");
  }
  mailbox.deliver({ from: "lee@acme.example", subject: "Contract" });
  mailbox.deliver({ from: "sam@acme.example", subject: "Lunch" });
  await errand.run();
  await errand.decide((await errand.gates())[0], "skip");
  const [waiting] = (await errand.gates()).map(({ item }) => item.title);
  const skipped = waiting === "Lunch" ? "Contract" : "Lunch";
  for (const [question, titles, differs] of [
    ["why did you archive the newsletters?", ["Winter sale", "Digest"]],
    ["what happened to the newsletter from Acme?", ["Winter sale"]],
    ["why did you skip the mail from Acme?", [skipped]],
    ["why didn't you archive the mail from Acme?", [skipped, waiting]],
    ["why did you ask me about Acme?", [skipped, waiting]],
    ["why didn't you ask me before archiving the mail from Acme?", ["Winter sale", waiting]],
    ["why did you file a ticket for the winter sale?", ["Winter sale"], true],
    [`why did you think ${skipped} was a newsletter?`, [skipped], true],
  ] as [string, string[], boolean?][]) {
    const { text } = await say(question);
    expect(new Set(text.match(/Winter sale|Digest|Contract|Lunch/g)), question).toEqual(new Set(titles));
    expect(text.includes("not what my record shows"), question).toBe(differs ?? false);
  }
  expect((await say("why did you archive the mail from Zed?")).text).toContain("no record");
  expect((await say("why did you archive the mail from Acme?", ben)).text).toContain("no record");

  const channel = slack.addChannel("team", { members: [ana, ben] });
  await slack.mention(ana, channel, "why did you archive the digest?");
  await errand.drain();
  expect(slack.messages(channel).map(({ text }) => text)).toEqual(["I've sent you the answer directly."]);
  expect(lastTo(ana).text).toContain("hi@other.example");
});

it("gives the model's reason with its confidence", () => {
  const outcome = { reason: "It reads like a receipt.", basis: { by: "model", confidence: 0.86 } } as ItemOutcome;
  expect(explain(outcome, "UTC", 0)).toBe("It reads like a receipt. The model was 86% sure.");
});
