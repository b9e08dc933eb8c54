import { expect, it } from "vitest";
import { send } from "../../src/store/messages/outbox.js";
import type { Address } from "../../src/workflow/runs/notices.js";
import { APPROVE } from "../durability/setting.js";
import { startOffice } from "../support/office.js";

const numbered = (length: number, from = 0) => Array.from({ length }, (_, index) => `Alert ${from + index}.`);
const alertsIn = (messages: { text: string }[]) => messages.flatMap(({ text }) => text.match(/Alert \d+\./g) ?? []);
const LONG = numbered(300).map((line) => `${line} ${"word ".repeat(20)}`);

async function startDesk(steps: object[] = [APPROVE]) {
  const office = await startOffice();
  const { errand, slack, ana } = office;
  await office.command("list");
  const { webhook } = await errand.install({ trigger: { type: "webhook" }, steps });
  const hook = (payload: object) =>
    errand.request("POST", new URL(webhook.url).pathname, payload, { authorization: `Bearer ${webhook.token}` });
  const { store } = errand.app;
  const queue = (texts: string[], to?: Address) =>
    store.tx(async (tx) => {
      const [{ id: workflowId, ownerId, workspaceId }] = await tx.db.select().from(tx.tables.workflows);
      for (const text of texts) {
        await send(tx, { ownerId, workspaceId }, { notice: { kind: "text", workflowId, text }, to });
      }
    });
  return { ...office, queue, hook, store, dm: () => slack.messages(ana) };
}

it("folds a flood for one person into one card, which pages through all of it in order", async () => {
  const { queue, errand, dm, click, ben, lastPrivate } = await startDesk();
  await queue(numbered(25));
  await errand.drain();
  await queue(numbered(3, 25));
  await errand.drain();
  expect(dm()).toHaveLength(1);
  const [card] = dm();
  expect(card.text).toContain("28 messages from Test");
  await click(card, "Next", { user: ben });
  expect(lastPrivate(ben).text).toContain("no longer works");
  const read = alertsIn([card]);
  while (card.labels.includes("Next")) {
    await click(card, "Next");
    read.push(...alertsIn([card]));
  }
  expect(read).toEqual(numbered(28));

  await errand.pass(120_000);
  await queue(["After the storm"]);
  await errand.drain();
  expect(dm().map(({ text }) => text)[1]).toBe("After the storm");
});

it("leaves waiting messages untouched while their channel drains in order", async () => {
  const { queue, errand, slack, store } = await startDesk();
  const ops = slack.addChannel("ops");
  const last = async () =>
    (await store.tx((tx) => tx.db.select().from(tx.tables.outbox).orderBy(tx.tables.outbox.id))).at(-1);
  await queue(numbered(24), { target: "slack", channel: ops.id });
  await errand.drain();
  const parked = await last();
  slack.failNext("chat.postMessage", { status: 429, retryAfter: 2 });
  for (let turn = 0; turn < 3; turn++) await errand.drain();
  expect(await last()).toEqual(parked);
  await queue(numbered(2, 24), { target: "slack", channel: ops.id });
  for (let turn = 0; turn < 6; turn++) await errand.drain();
  expect(alertsIn(slack.messages(ops))).toEqual(numbered(26));
});

it("stops making a card for each approval once three are unanswered", async () => {
  const ask = { ...APPROVE, params: { message: { $template: "Alert {{trigger.payload.n}}." } } };
  const { errand, dm, click, hook } = await startDesk([ask]);
  for (let n = 0; n < 9; n++) {
    await hook({ n });
    await errand.pass(120_000);
  }
  expect(dm()).toHaveLength(3);
  expect(alertsIn(dm())).toEqual(numbered(9));
  await click(dm()[2], "Approve", { nth: 1 });
  expect(await errand.gates()).toHaveLength(8);
});

it.each([
  ["its text", undefined],
  ["twice its JSON", (blocks: unknown) => JSON.stringify(blocks).length * 2],
  ["refusing all blocks", (blocks: unknown) => ((blocks as unknown[]).length > 0 ? Infinity : 0)],
])("delivers all of a long message when Slack measures it by %s", async (_how, sizeOf) => {
  const { queue, errand, slack, dm } = await startDesk();
  if (sizeOf) slack.measureBlocksBy(sizeOf);
  await queue([LONG.join("\n"), "Alert 300."]);
  await errand.drain();
  await errand.drain();
  expect(alertsIn(dm())).toEqual(numbered(301));
});

it.each(["drop", { status: 429 }] as const)("posts each part once after %j in the middle", async (failure) => {
  const { queue, errand, slack, dm } = await startDesk();
  slack.failNext("chat.postMessage", failure, 1);
  await queue([LONG.join("\n"), "Alert 300."]);
  await errand.drain();
  await errand.drain();
  expect(alertsIn(dm())).toEqual(numbered(301));
});

it("keeps every button of a long card, and takes back the parts that it no longer needs", async () => {
  const each = {
    id: "tell",
    action: "slack.post_message",
    params: { channel: { $ref: "item.to" }, text: { $ref: "item.text" } },
  };
  const { errand, slack, dm, click } = await startDesk([
    { id: "all", for_each: { $ref: "trigger.payload.rows" }, steps: [each] },
  ]);
  slack.addChannel("ops");
  await errand.run({ rows: numbered(8).map((text) => ({ to: "#ops", text: `${text} ${"word ".repeat(480)}` })) });
  const open = () => dm().flatMap(({ labels }) => labels.filter((label) => label === "Reject"));
  expect(dm().length).toBeGreaterThan(1);
  expect(open()).toHaveLength(8);
  while (open().length > 0) await click(dm().filter(({ labels }) => labels.includes("Reject"))[0], "Reject");
  expect(dm().filter(({ text }) => text.includes("chose Reject"))).toHaveLength(1);
});

it("brings a refused message to its owner's DM, and from there to the console", async () => {
  const { queue, errand, slack, dm } = await startDesk();
  slack.failNext("chat.postMessage", { error: "restricted_action" });
  await queue(["Alert 1."], { target: "slack", channel: slack.addChannel("news").id });
  await errand.drain();
  expect(dm().map(({ text }) => text)).toEqual([expect.stringMatching(/#news is restricted.*Alert 1\./s)]);

  slack.failNext("chat.postMessage", { error: "messages_tab_disabled" });
  await queue(["Alert 2."]);
  await errand.drain();
  expect(JSON.stringify(await errand.chat("list"))).toMatch(/messages_tab_disabled.*Alert 2\./);
});

it("posts a deleted card again when it gains a question", async () => {
  const { errand, slack, dm, hook } = await startDesk();
  for (let n = 0; n < 4; n++) {
    if (n === 3) slack.remove(dm()[2]);
    await hook({ n });
    await errand.drain();
  }
  expect(dm()[2].labels.filter((label) => label === "Approve")).toHaveLength(2);
});
