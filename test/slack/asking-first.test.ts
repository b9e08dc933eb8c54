import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import type { FakeMessage } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";

const asked = ({ buttons }: FakeMessage) =>
  Object.fromEntries(buttons.flatMap(({ label, asks }) => (asks ? [[label, asks]] : [])));

test("Discard asks only when the whole workflow would go, and a long name fits the dialog", async () => {
  const { say, click } = await startOffice();
  await say("Remind me every Friday at 4pm to water the ferns");
  const card = await say(`rename it to ${"Ferns & <palms> ".repeat(6)}`);
  expect(asked(card)).toEqual({ Discard: expect.stringMatching(/^Discard .*Ferns & <palms>.*… It was never turned/) });
  await click(card, "Turn on");
  const edit = await say("make it 5pm");
  expect([edit.labels, asked(edit)]).toEqual([expect.arrayContaining(["Discard"]), {}]);
});

test("Forget asks on an answered question and in the list, also in a shared workspace", async () => {
  const { errand, mailbox, say, click, command, slack, ana } = await startOffice();
  await command("workspace create Ops");
  mailbox.deliver({ from: "rep@vendor.example", subject: "Offer" });
  const chore = "Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure";
  await click(await say(chore), "Turn on");
  await errand.pass(HOUR);
  const question = slack.messages(ana).findLast(({ labels }) => labels.includes("Archive")) as FakeMessage;
  await click(question, "Archive");
  const words = expect.stringMatching(/^Forget the rule to archive .*rep@vendor.example.* stays done/);
  expect(asked(question)).toEqual({ "Forget this rule": words });
  expect(asked(await command("rules"))).toEqual({ Forget: words });
});

test("Revoke asks, and a yes is the last word", async () => {
  const { errand, command, click } = await startOffice();
  await command("token create laptop");
  const list = await command("token");
  expect(asked(list)).toEqual({ Revoke: "Revoke the token “laptop”? Whatever uses it stops working at once." });
  await click(list, "Revoke");
  expect((await errand.get("/api/tokens")).items).toEqual([]);
});
