import { expect, test } from "vitest";
import { textFields } from "../../src/common/long-text.js";
import { resolveValue } from "../../src/workflow/values/values.js";
import { stepAt } from "../support/steps.js";
import { setUp } from "./setup.js";
import { MINUTE, startWatching } from "./watching.js";

const LONG = `${"News of the week. ".repeat(2000)}Quokka`;
const has = (path: string) => ({ left: { $ref: path }, op: "contains", right: "quokka" });

test("a trigger's condition sees the end of a long mail, which is shown nowhere", async () => {
  const { errand, mailbox, messages, ana } = await startWatching();
  const text = { $template: "Saw {{trigger.payload}}" };
  await errand.install({
    trigger: { type: "event", source: "gmail.message", filter: has("trigger.payload.text") },
    steps: [{ id: "tell", action: "slack.post_message", params: { channel: ana.id, text } }],
  });
  await errand.drain();
  mailbox.deliver({ subject: "Match", text: LONG });
  mailbox.deliver({ subject: "Other", text: LONG.slice(0, -6) });
  await errand.pass(MINUTE);
  const { items } = await errand.get("/api/runs");
  expect(items).toHaveLength(1);
  const shown = JSON.stringify([messages(), await errand.get(`/api/runs/${items[0].id}`)]);
  expect(messages().join()).toContain("Match");
  expect(shown).not.toMatch(/Quokka|text_for_tests/);
});

test("a filter over a search sees it too, and a reference stays short", async () => {
  const { errand, mailbox } = await startWatching();
  mailbox.deliver({ subject: "Match", text: LONG });
  mailbox.deliver({ subject: "Other", text: LONG.slice(0, -6) });
  await errand.install({
    steps: [
      { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox" } },
      { id: "kept", filter: "mail.items", where: has("item.text") },
    ],
  });
  const { output } = stepAt(await errand.run(), "kept") ?? {};
  expect(output).toMatchObject({ items: [{ title: "Match" }] });
  expect(resolveValue({ $ref: "item.text" }, () => textFields(LONG))).toHaveLength(4000);
});

test.each([["When a mail arrives, reply with “Thanks”"], ["Every day at 9am reply to unread mail with “Thanks”"]])(
  "“%s” answers the visitor behind a contact form",
  async (words) => {
    const { errand, mailbox, say } = await startWatching();
    expect((await say(words)).text).toContain("a mail to the mail's sender saying");
    const [{ id, workflow_id }] = (await errand.get("/api/workflows")).items;
    await errand.post(`/api/workflows/${workflow_id ?? id}/activate`);
    await errand.drain();
    mailbox.deliver({ from: "you@example.com", headers: { "Reply-To": "noor@visitor.example" } });
    mailbox.deliver({ from: "dana@example.org" });
    await errand.pass(3 * 60 * MINUTE);
    const asked = JSON.stringify(await errand.gates());
    expect(asked.match(/(?<="to":")[^"]+/g)?.toSorted()).toEqual(["dana@example.org", "noor@visitor.example"]);
  },
);

test("a search brings no more of a long mail than it shows, unless the workflow tests its text", async () => {
  const { box, search } = await setUp();
  box.deliver({ text: LONG });
  expect(JSON.stringify(await search({ query: "in:inbox" }))).not.toContain("Quokka");
});

test("a search that has read too much long mail stops, and says that more is left", async () => {
  const { box, run } = await setUp();
  for (let made = 0; made < 64; made += 1) box.deliver({ text: "語".repeat(200_000) });
  const found = await run("search_threads", { query: "in:inbox", max_results: 100 }, { testsText: true });
  expect(found.more).toBe(true);
  expect(Number(found.count) + Number(found.left)).toBe(64);
});
