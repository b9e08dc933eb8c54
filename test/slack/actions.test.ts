import { expect, it } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import type { JsonObject } from "../../src/common/json.js";
import { errandIntegration } from "../../src/integrations/errand/index.js";
import { slackIntegration } from "../../src/integrations/slack/index.js";
import type { Call } from "../../src/workflow/catalog/action.js";
import { type Item, toItem } from "../../src/workflow/item.js";
import { resolveValue } from "../../src/workflow/values/values.js";
import { actionOf, fakeCall, runAction } from "../support/call.js";
import { slackWorld } from "./harness.js";

async function setUp() {
  const world = await slackWorld();
  const { slack, sam, owner, now } = world;
  const integration = slackIntegration({ api: world.api });
  const run = (name: string, input: JsonObject, call: Partial<Call> = {}) =>
    runAction(integration, `slack.${name}`, input, { owner, now: now(), ...call });
  const read = async () => (await run("read_channel", { channel: "ops" })).items as Item[];
  const ops = slack.addChannel("ops", { members: [sam], bot: false });
  return { ...world, integration, run, read, ops, dana: slack.addUser("Dana Lee") };
}

it("lists items as links with one line each, which stay text", async () => {
  const { slack, dana, run } = await setUp();
  const items: JsonObject[] = [
    { title: "Fix <!channel>", url: "https://example.com/1?a=b&c=|", text: "Waiting\non you" },
    { subject: "No link", url: "javascript:void(0)", body: "No linking here" },
    ...Array.from({ length: 51 }, (_, index) => ({ text: `Entry ${index}` })),
  ];
  await run("send_dm", { person: "dana lee", text: "To review:", items });
  const [message] = slack.messages(dana);
  const lines = message?.rawText.split("\n");
  expect(lines?.slice(0, 4)).toEqual([
    "To review:",
    "• <https://example.com/1?a=b&amp;c=%7C|Fix &lt;!channel&gt;> — Waiting on you",
    "• No link — No linking here",
    "• Entry 0",
  ]);
  expect([lines?.at(-1), message?.unfurls]).toEqual(["…and 3 more, in the thread", false]);
  await expect(run("send_dm", { person: "#ops", text: "Hi" })).rejects.toThrow("is a channel");
});

it("hands the owner's list to the outbox", async () => {
  const told: unknown[] = [];
  const input = { text: "New:", items: [{ title: "Plan", url: "https://example.com/p", text: "Due Friday" }] };
  await runAction(errandIntegration(), "errand.notify_owner", input, { tellOwner: (...given) => told.push(...given) });
  expect(told).toEqual([
    "New:",
    { entries: [{ title: "Plan", url: "https://example.com/p", detail: "Due Friday" }], more: 0 },
  ]);
});

it("leaves an address in referenced text whole, for Slack to link", async () => {
  const { slack, ops, run, integration } = await setUp();
  const text = resolveValue({ $ref: "summary" }, () => "See https://example.com/a_b?x=1&y=2#top now", {
    escape: actionOf(integration, "slack.post_message").escapes?.text,
  });
  await run("post_message", { channel: "ops", text });
  expect(slack.messages(ops)[0]?.rawText).toBe("See https://example.com/a_b?x=1&amp;y=2#top now");
  expect(slack.callsTo("chat.postMessage")[0]?.parse).toBeUndefined();
});

it("reads people's and apps' messages with their threads, and an old thread that has a new reply", async () => {
  const { slack, clock, sam, dana, ops, read } = await setUp();
  const old = slack.seed(dana, ops, "Who owns billing?");
  slack.seed(dana, ops, "Old news");
  clock.now += 2 * DAY;
  slack.seed(sam, ops, "I do", { thread_ts: old.ts });
  await slack.join(dana, ops);
  slack.seed(slack.addUser("Builds", { bot: true }), ops, "Build passed");
  const asked = slack.seed(dana, ops, `<@${sam.id}> see <https://example.com/x|this> &amp; <#${ops.id}|>`);
  slack.seed(sam, ops, "On it", { thread_ts: asked.ts, subtype: "thread_broadcast" });
  clock.now += HOUR;
  const items = await read();
  expect(items.map(({ text }) => text)).toEqual([
    "Dana Lee: Who owns billing?\nSam Rivera: I do",
    "Builds: Build passed",
    "Dana Lee: @Sam Rivera see this (https://example.com/x) & #ops\nSam Rivera: On it",
  ]);
  expect(items[2]?.url).toBe(`https://example.slack.com/archives/${ops.id}/p${asked.ts.replace(".", "")}`);
});

it("reads no DM, and no private channel that the owner is not in", async () => {
  const { slack, dana, run } = await setUp();
  slack.addChannel("board", { private: true, members: [dana] });
  await expect(run("read_channel", { channel: "board" })).rejects.toThrow("I can't find #board");
  const { channel = "" } = await run("send_dm", { person: "dana", text: "Hi" });
  for (const dm of ["@dana", channel]) await expect(run("read_channel", { channel: dm })).rejects.toThrow("direct");
});

it("replies to a message that it read or is linked to, but not to an imitation", async () => {
  const { slack, dana, ops, run, read } = await setUp();
  const { ts } = slack.seed(dana, ops, "Help");
  const [item] = await read();
  await run("reply_in_thread", { text: "By item" }, { item });
  await run("reply_in_thread", { text: "By link", thread: item?.url ?? "" });
  await run("reply_in_thread", { text: "By ts", channel: "#ops", thread: ts });
  expect(slack.messages(ops).map(({ thread }) => thread)).toEqual([ts, ts, ts]);
  const moved = toItem({ ...item, channel: slack.addChannel("general").id });
  await expect(run("reply_in_thread", { text: "Hi" }, { item: moved })).rejects.toThrow("not about a Slack message");
});

it("reacts once however often it is repeated, and takes it back", async () => {
  const { slack, dana, ops, run, read, integration } = await setUp();
  const message = slack.seed(dana, ops, "Help");
  const [item] = await read();
  await run("add_reaction", { emoji: "👍🏽" }, { item });
  const output = await run("add_reaction", { emoji: ":ThumbsUp:" }, { item });
  expect(slack.reactionsTo(message)).toEqual(["+1"]);
  await actionOf(integration, "slack.add_reaction").undo?.({ emoji: "+1" }, output, fakeCall());
  expect(slack.reactionsTo(message)).toEqual([]);
});

it("probes the token, and then knows its scopes", async () => {
  const { slack, integration } = await setUp();
  await integration.probe?.(fakeCall());
  expect(await integration.connection(fakeCall())).toMatchObject({ connected: true, scopes: [...slack.scopes] });
  slack.failNext("auth.test", { error: "token_revoked" });
  await expect(integration.probe?.(fakeCall())).rejects.toMatchObject({ code: "connection_lost" });
});
