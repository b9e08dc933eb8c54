import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { messageItem } from "../../src/integrations/slack/messages.js";
import { BOT_USER_ID } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";
import { slackWorld } from "./harness.js";

const parts = (name: string) => JSON.parse(readFileSync(new URL(`slack-${name}.json`, import.meta.url), "utf8"));
const ALERT = parts("bot-blocks");
const text = (words: string) => ({ type: "text", text: words });
const line = (...elements: object[]) => ({ type: "rich_text_section", elements });
const rich = (...elements: object[]) => ({ type: "rich_text", elements });
const mrkdwn = (words: string) => ({ type: "mrkdwn", text: words });
const label = (words: string) => ({ type: "plain_text", text: words });
const SAID = { $template: "{{trigger.payload.author}}: {{trigger.payload.text}}" };
const TELL = [{ id: "tell", action: "errand.notify_owner", params: { text: SAID } }];
const RELAY = [{ id: "relay", action: "slack.post_message", params: { channel: "#ops", text: SAID } }];

it.each([
  [{ text: "See this", ...parts("forward") }, "See this\nForwarded from Cleo: Checkout is down for EU cards"],
  [{ ...ALERT, text: "New alert" }, "New alert\nDisk 97% full on db-2"],
  [{ ...ALERT, text: "*Disk 97% full*" }, "Disk 97% full on db-2"],
  [{ text: "1. a &lt; b", blocks: [rich({ type: "rich_text_list", elements: [line(text("a < b"))] })] }, "1. a < b"],
  [
    {
      blocks: [
        rich(
          line(text("<b> "), { type: "link", url: "https://example.com/1", text: "run" }, { type: "emoji", name: "x" }),
        ),
      ],
    },
    "<b> run (https://example.com/1):x:",
  ],
  [
    {
      blocks: [
        { type: "header", text: label("Deploy") },
        { type: "section", fields: [mrkdwn("Env: prod")], accessory: { type: "button", text: label("Mute") } },
        { type: "context", elements: [mrkdwn("by CI")] },
        { type: "actions", elements: [{ type: "button", text: label("Open"), url: "https://example.com/d" }] },
      ],
    },
    "Deploy\nEnv: prod\nby CI\nOpen (https://example.com/d)",
  ],
  [
    {
      attachments: [
        { fallback: "x", title: "CPU", title_link: "https://example.com/c", fields: [{ title: "Load", value: 9 }] },
      ],
    },
    "CPU (https://example.com/c)\nLoad: 9",
  ],
  [
    {
      attachments: [
        { blocks: [{ type: "table", rows: [[{ type: "raw_text", text: "Q1" }, rich(line(text("40")))]] }] },
      ],
    },
    "Q1 | 40",
  ],
  [
    { attachments: [{ fallback: "Only this" }, null], blocks: "odd", files: [{ name: "plan.pdf" }] },
    "Only this\n(shared plan.pdf)",
  ],
  [
    { files: [{ name: "Invoice 77", from: [{ address: "ap@acme.example" }], plain_text: "Pay <400> by Friday" }] },
    "(shared Invoice 77, from ap@acme.example)\nPay <400> by Friday",
  ],
  [{ text: "trace", files: [{ name: "log.txt", preview: "Out of memory" }] }, "trace\n(shared log.txt)\nOut of memory"],
  [
    { files: [{ name: "clip.webm", transcription: { preview: { content: "The van is", has_more: true } } }] },
    "(shared clip.webm)\nThe van is…",
  ],
  [
    { attachments: [{ is_share: true, fallback: "x", attachments: [{ title: "Cert expires", text: "in 2 days" }] }] },
    "Forwarded: Cert expires\nin 2 days",
  ],
  [
    {
      blocks: [
        { type: "section", accessory: { type: "checkboxes", options: [{ text: mrkdwn("Backup taken") }] } },
        { type: "section", accessory: { type: "static_select", options: [{ text: label("Hidden") }] } },
        { type: "video", title: label("Demo"), title_url: "https://example.com/v?a=1&amp;b=2" },
      ],
    },
    "Backup taken\nDemo (https://example.com/v?a=1&b=2)",
  ],
])("reads all that a message shows (%#)", async (message, expected) => {
  const { api } = await slackWorld();
  expect((await messageItem(api, { id: "C1", label: "#ops" }, { ts: "1.0", ...message })).text).toBe(expected);
});

async function watching(source: string, params: object, steps: object[]) {
  const office = await startOffice();
  const { slack, errand, ana, ben } = office;
  const ops = slack.addChannel("ops", { members: [ana, ben] });
  await office.command("list");
  await errand.install({ mcp_tools: ["slack"], trigger: { type: "event", source, params }, steps });
  const told = async () => {
    await errand.drain();
    return slack.messages(ana).map((message) => message.text);
  };
  return { ...office, ops, told };
}

it("watches apps' posts and forwards, by the words that they show", async () => {
  const { slack, ops, ben, told } = await watching("slack.message", { channel: "#ops", contains: "d" }, TELL);
  await slack.postParts(ops, ALERT);
  await slack.postParts(ops, { user: ben.id, ...parts("forward") });
  expect(await told()).toEqual([
    "Alerts: Disk 97% full on db-2",
    "Ben: Forwarded from Cleo: Checkout is down for EU cards",
  ]);
});

it("hears a mention in an app's blocks, but not an old one in a forward or one in a group DM", async () => {
  const { slack, ops, ana, ben, told } = await watching("slack.mention", {}, TELL);
  await slack.postParts(ops, {
    ...ALERT,
    blocks: [rich(line({ type: "user", user_id: ana.id }, text(" is on call")))],
  });
  await slack.postParts(ops, { user: ben.id, attachments: [{ is_share: true, text: `<@${ana.id}> hi` }] });
  await slack.inGroup(
    ben,
    slack.addChannel("mpdm", { group: true, private: true, members: [ana, ben] }),
    `<@${ana.id}>`,
  );
  expect(await told()).toEqual(["Alerts: @Ana is on call"]);
});

it("reads the newest of a busy channel in order, apps included, through rate limits", async () => {
  const { slack, errand, ana } = await startOffice();
  const ops = slack.addChannel("ops", { members: [ana] });
  for (let n = 0; n < 505; n++) slack.seed(ana, ops, `${n}`);
  slack.seed({ ...ana, id: BOT_USER_ID }, ops, "Mine", { bot_id: "B0ERRAND" });
  slack.seed(ana, ops, "", { ...ALERT, user: undefined });
  const steps = [
    { id: "read", action: "slack.read_channel", params: { channel: "#ops" } },
    {
      id: "tell",
      action: "errand.notify_owner",
      params: { text: { $template: "{{read.items.0.text}} to {{read.items.499.text}}" } },
    },
  ];
  await slack.command(ana, "list");
  await errand.install({ steps });
  slack.failNext("conversations.history", { status: 429, retryAfter: 30 }, 100);
  await errand.run();
  expect(slack.messages(ana).map((message) => message.text)).toContain("Ana: 6 to Alerts: Disk 97% full on db-2");
  expect(slack.callsTo("conversations.history").filter(({ cursor }) => !cursor)).toHaveLength(1);
});

it("reads a new reply in a thread that is a month old", async () => {
  const { slack, errand, clock, ana } = await startOffice();
  const ops = slack.addChannel("ops", { members: [ana] });
  const { ts } = slack.seed(ana, ops, "Renewal");
  clock.advance(30 * 86_400_000);
  slack.seed(ana, ops, "Signed", { thread_ts: ts });
  await errand.install({ steps: [{ id: "read", action: "slack.read_channel", params: { channel: "#ops" } }] });
  expect((await errand.run()).steps[0].output).toMatchObject({
    items: [{ text: "Ana: Renewal\nAna: Signed" }],
    more: false,
  });
});

it("says that it takes no orders from a message that is forwarded to it", async () => {
  const { slack, errand, ana } = await startOffice();
  await slack
    .unheard(async () => Object.assign(await slack.dm(ana, ""), parts("forward")))
    .then((message) => slack.event(message));
  await errand.drain();
  expect(slack.messages(ana).map((message) => message.text)).toEqual([
    expect.stringContaining("paste its words in quotes"),
  ]);
});

it("finishes a directory that meets a rate limit on every page", async () => {
  const { slack, api, clock } = await slackWorld();
  const people = Array.from({ length: 11 }, (_, n) => slack.addUser(`Person${n}`));
  for (let page = 0; page < 3; page++) slack.failNext("users.list", { status: 429, retryAfter: 60 }, 1);
  const start = clock.now;
  expect(await api.directory.membersNamed("person10")).toMatchObject([{ id: people[10].id }]);
  expect(clock.now - start).toBe(180_000);
});

it("cuts a loop with an app that answers each of its posts, and tells the owner", async () => {
  const { slack, errand, ops, told } = await watching("slack.message", { channel: "#ops" }, RELAY);
  async function echoUntilQuiet() {
    const start = slack.messages(ops).length;
    await slack.postParts(ops, ALERT);
    for (let answered = start, turn = 0; turn < 60; turn++) {
      await errand.drain();
      for (; answered < slack.messages(ops).length; answered++) await slack.postParts(ops, ALERT);
      await errand.drain();
      if (answered === slack.messages(ops).length) await errand.pass(20_000);
    }
    return slack.messages(ops).length - start;
  }
  expect(await echoUntilQuiet()).toBe(11);
  expect(await told()).toEqual([expect.stringContaining("setting each other off")]);
  expect(await echoUntilQuiet()).toBe(4);
});

it.each([
  ["a workflow that waits", [{ id: "pause", wait: "3m" }, ...RELAY], ["Filed"]],
  ["an app that answers twice", RELAY, ["Filed", "Assigned"]],
])("cuts a loop through %s, and lists the last posts in one message", async (_, steps, echoes) => {
  const { slack, errand, ops, told } = await watching("slack.message", { channel: "#ops" }, steps);
  await slack.postParts(ops, ALERT);
  for (let answered = 0, turn = 0; turn < 60; turn++) {
    for (await errand.drain(); answered < slack.messages(ops).length; answered++) {
      for (const words of echoes) {
        await slack.postParts(ops, { ...ALERT, blocks: [], text: words });
        await errand.app.drain();
      }
      expect(answered).toBeLessThan(25);
    }
    await errand.pass(60_000);
  }
  expect(await told()).toEqual([expect.stringContaining("setting each other off")]);
  for (const words of echoes) expect((await told())[0]).toContain(`• ${words}`);
});

it.each([
  ["in four minutes", [4], 1, 16],
  ["after uneven delays", [3, 25, 1, 8, 14], 1, 18],
  ["twice, in four minutes", [4], 2, 64],
])("cuts a loop with an app that answers %s", { timeout: 30_000 }, async (_, delays, copies, most) => {
  const { slack, errand, ops, told } = await watching("slack.message", { channel: "#ops" }, RELAY);
  const due = [0];
  for (let answered = 0, minute = 0; minute < 300; minute++) {
    for (const _post of due.filter((at) => at === minute)) await slack.postParts(ops, ALERT);
    for (await errand.drain(); answered < slack.messages(ops).length; answered++)
      due.push(...Array(copies).fill(minute + delays[answered % delays.length]));
    expect(answered).toBeLessThanOrEqual(most);
    await errand.pass(60_000);
  }
  expect((await told()).at(-1)).toContain("setting each other off");
});

it("holds one of a slow stream of alerts until the next comes, says so, and does not doubt it again", async () => {
  const { slack, errand, ops, told } = await watching("slack.message", { channel: "#ops" }, RELAY);
  const behind = [];
  for (let n = 1; n <= 50; n++) {
    await slack.postParts(ops, ALERT);
    await errand.drain();
    behind.push(n - slack.messages(ops).length);
    await errand.pass((n === 25 ? 600 : 10) * 60_000);
  }
  expect(behind.filter(Boolean)).toEqual([1]);
  expect(await told()).toEqual([expect.stringMatching(/holding this post for up to 2\d minutes.*Disk 97% full/s)]);
});

it.each([0, 20_000])("loses none of a stream of alerts that are %i ms apart", async (gap) => {
  const { slack, errand, ops, told } = await watching("slack.message", { channel: "#ops" }, RELAY);
  for (let n = 0; n < 45; n++) {
    await slack.postParts(ops, ALERT);
    if (gap) await errand.drain().then(() => errand.pass(gap));
  }
  expect(await told()).toEqual([]);
  expect(slack.messages(ops)).toHaveLength(45);
});

it("answers a mention in a group DM there, or in the person's own DM while the scope is missing", async () => {
  const { slack, errand, ana, ben } = await startOffice();
  const group = () => slack.addChannel("mpdm", { group: true, private: true, members: [ana, ben] });
  const [first, second] = [group(), group()];
  await slack.inGroup(ben, first, "help");
  await slack.inGroup(ana, first, `<@${BOT_USER_ID}> help`);
  await errand.drain();
  expect(slack.messages(first)).toHaveLength(1);
  slack.scopes.delete("mpim:read");
  await slack.inGroup(ana, second, `<@${BOT_USER_ID}> help`);
  await errand.drain();
  expect(slack.messages(ana)[0].text).toContain("lacks the mpim:read permission");
});
