import { expect, test } from "vitest";
import { aiIntegration } from "../../src/integrations/ai/index.js";
import { runAction } from "../support/call.js";
import { startOffice } from "../support/office.js";
import { ref } from "../support/steps.js";

const dated = (amount: number) =>
  Array.from({ length: amount }, (_, n) => ({ text: `m${n}`, received_at: new Date(n * 60_000).toISOString() }));
const linesOf = async (items: object[]) =>
  String((await runAction(aiIntegration({ model: undefined }), "ai.summarize", { items } as never)).text).split("\n");

test("a long list in order of time keeps its newest, whichever way it runs", async () => {
  const rest = "…and 420 more. Shown here: the 30 newest.";
  const [up, down] = [await linesOf(dated(450)), await linesOf(dated(450).reverse())];
  expect([up[0], ...up.slice(-2)]).toEqual(["• m420", "• m449", rest]);
  expect([down[0], ...down.slice(-2)]).toEqual(["• m449", "• m420", rest]);
});

test("a list in another order keeps its first", async () => {
  const lines = await linesOf([...dated(50).slice(5), ...dated(5)]);
  expect([lines[0], lines.at(-1)]).toEqual(["• m5", "…and 20 more"]);
});

test("a channel's digest keeps old messages that people responded to", async () => {
  const { slack, errand, ana } = await startOffice();
  const ops = slack.addChannel("ops", { members: [ana] });
  slack.seed(ana, ops, "Liked", { reactions: [{ name: "tada", users: [ana.id], count: 1 }] });
  slack.seed(ana, ops, "Agreed", { thread_ts: slack.seed(ana, ops, "Discussed").ts });
  for (let n = 0; n < 40; n++) slack.seed(ana, ops, `m${n}.`);
  await slack.command(ana, "list");
  await errand.install({
    steps: [
      { id: "read", action: "slack.read_channel", params: { channel: "#ops" } },
      { id: "sum", action: "ai.summarize", params: { items: ref("read.items") } },
      { id: "tell", action: "errand.notify_owner", params: { text: ref("sum.text") } },
    ],
  });
  await errand.run();
  const said = slack.messages(ana).map(({ text }) => text);
  expect(said.join("\n")).toMatch(/Liked.*Discussed.*m12\..*m39\..*the 2 with replies or reactions, and the newest/s);
  expect(said.join("\n")).not.toContain("m11.");
});
