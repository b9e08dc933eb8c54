import { expect, test } from "vitest";
import { applyRetention } from "../../src/engine/retention.js";
import { DAY, triaging } from "../story/setup.js";
import { sorting } from "./setup.js";

const at = (domain: string, names = "abc") => [...names].map((name) => `${name}@${domain}`);

test("in Slack, three answers bring one offer, and yes settles what is open", async () => {
  const { errand, slack, ana, mailbox, morning, click } = await triaging();
  await morning(...at("acme.example", "abcde").map((from) => ({ from, subject: `Note of ${from[0]}` })));
  const gates = await errand.gates();
  for (const [index, option] of ["file_ticket", "archive", "archive", "archive"].entries())
    await errand.decide(gates[index], option);
  const offers = slack
    .messages(ana)
    .filter(({ text }) => text.includes("Shall I always archive mail from anyone at acme.example?"));
  expect(offers).toHaveLength(1);
  expect(offers[0].text).toContain("It would have chosen Archive for 4 recent items");
  expect(offers[0].text).toMatch(/It goes against 1 answer[\s\S]*You chose File ticket/);
  expect(await errand.gates()).toHaveLength(1);

  await click(offers[0], "Make it a rule");
  expect(offers[0].labels).not.toContain("Make it a rule");
  expect(await errand.gates()).toEqual([]);
  expect(mailbox.messages.filter(({ labelIds }) => labelIds.has("INBOX"))).toHaveLength(1);
});

test("in the terminal, answers count after their runs are gone, and a typed yes saves the rule", async () => {
  const { errand, answer, say, feed, waiting } = await sorting({}, { limits: { retain_days: 1 } });
  for (const sender of at("acme.example", "ab")) await answer(sender, "later");
  await errand.pass(3 * DAY);
  await applyRetention(errand.app.store);
  expect((await errand.get("/api/gates")).total).toBe(0);
  await feed("c@acme.example");
  await say("pending");
  expect(await say("Later")).toContain("Shall I always choose “Later” for mail from anyone at acme.example?");
  expect(await say("yes")).toContain("Saved.");
  await feed("z@acme.example", "z@sub.acme.example");
  expect(await waiting()).toEqual(["z@sub.acme.example"]);
});

test("over HTTP, a no saves nothing and is remembered", async () => {
  const { errand, answer, offers, rules } = await sorting();
  for (const sender of at("acme.example")) await answer(sender, "later");
  const path = `/api/rule-offers/${(await offers())[0].id}/decision`;
  expect(await errand.post(path, { accept: false })).toEqual({ rule: null });
  expect((await errand.request("POST", path, { accept: true })).status).toBe(409);
  await answer("d@acme.example", "later");
  expect(await offers()).toEqual([]);
  expect(await rules()).toHaveLength(4);
});

test("no offer for a public domain, one sender, differing answers, forged mail or answers that taught nothing", async () => {
  const { answer, offers } = await sorting();
  for (const sender of at("gmail.com")) await answer(sender, "later");
  for (const list_id of ["x", "y", "z"]) await answer({ sender: "a@one.example", list_id }, "later");
  for (const sender of at("mixed.example")) await answer(sender, sender < "b" ? "act" : "later");
  for (const sender of at("forged.example")) await answer({ sender, forged: true }, "later");
  for (const sender of at("skipped.example")) await answer(sender, "skip");
  expect(await offers()).toEqual([]);
});
