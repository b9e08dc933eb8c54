import { expect, it, onTestFinished, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { BOT_USER_ID } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";
import { surfaceWorld } from "./harness.js";

const post = (text: string) => [
  { id: "post", action: "slack.post_message", params: { channel: "#log", text: { $template: text } } },
];

async function office() {
  const world = await startOffice();
  const { slack, errand, clock, ana, ben } = world;
  const [help, log] = ["help", "log"].map((name) => slack.addChannel(name, { members: [ana, ben] }));
  await world.command("list");
  async function reconnect() {
    const before = slack.callsTo("users.conversations").length;
    await errand.restart();
    await vi.waitFor(() => expect(slack.callsTo("users.conversations").length).toBeGreaterThan(before), 10_000);
    await errand.drain();
    await errand.drain();
  }
  return {
    ...world,
    help,
    log,
    reconnect,
    texts: (place: Parameters<typeof slack.messages>[0]) => slack.messages(place).map(({ text }) => text),
    watch: (source: string, params: object, text: string) =>
      errand.install({ trigger: { type: "event", source, params }, steps: post(text) }),
    async down(ms: number, meanwhile: () => Promise<unknown>) {
      clock.advance(MINUTE);
      await slack.unheard(meanwhile);
      clock.advance(ms);
      await reconnect();
    },
  };
}

it("answers the DMs and mentions that it missed, in order and once, DMs first", async () => {
  const { slack, ana, ben, help, down, reconnect, texts } = await office();
  const group = slack.addChannel("mpdm", { group: true, private: true, members: [ana, ben] });
  await down(3 * HOUR, async () => {
    await slack.mention(ben, help, "help");
    await slack.post(ben, help, "help");
    await slack.inGroup(ana, group, `<@${BOT_USER_ID}> list`);
    Object.assign(await slack.dm(ben, "every friday at 4pm remind me to water the ferns"), { edited: {} });
    await slack.dm(ben, "make it 5pm");
  });
  expect(texts(ben)[0]).toBe(
    "I couldn't hear Slack when you wrote on Mon 4 Jan, 6:01 AM. I'm answering now, so words like “tomorrow” count from now.",
  );
  expect(texts(ben).at(-1)).toContain("5:00 PM");
  expect(slack.callsTo("conversations.history")[0]?.channel).toMatch(/^D/);
  const counts = () => [ben, help, group].map((place) => texts(place).length);
  expect(counts()).toEqual([3, 2, 2]);
  await reconnect();
  expect(counts()).toEqual([3, 2, 2]);
});

it.each(["yes", "on Reminder: Stretch"])(
  "takes a missed “%s” as no consent to a draft that nobody had seen",
  async (words) => {
    const { slack, errand, ana, say, down, texts } = await office();
    const statuses = async () =>
      (await errand.get("/api/workflows")).items.map(({ status }: { status: string }) => status);
    await down(HOUR, async () => {
      await slack.dm(ana, "remind me every monday at 9am to stretch");
      await slack.dm(ana, words);
    });
    expect(texts(ana).at(-1)).toContain("You wrote that before you could see my reply");
    expect(await statuses()).toEqual(["draft"]);
    await say("yes");
    expect(await statuses()).toEqual(["active"]);
  },
);

it("takes a missed yes to a draft that was shown before the gap", async () => {
  const { slack, ana, say, down, texts } = await office();
  await say("remind me every monday at 9am to stretch");
  await down(HOUR, () => slack.dm(ana, "yes"));
  expect(texts(ana).at(-1)).toContain("“Reminder: Stretch” is on.");
});

it("does not act on a missed DM once a later one has been heard, and says so", async () => {
  const { slack, errand, clock, ana, say, reconnect, texts } = await office();
  await errand.install({ steps: post("Hi") });
  await slack.unheard(() => slack.dm(ana, "turn off Test"));
  clock.advance(HOUR);
  await say("list");
  await reconnect();
  expect(texts(ana).at(-1)).toContain("You have written since, so I haven't acted on it.");
  expect((await errand.get("/api/workflows/test")).status).toBe("active");
});

it("finds the DMs of people it knows without the scope to list them, past one that Slack refuses", async () => {
  const { slack, ana, ben, say, down, texts } = await office();
  await say("list", ben);
  slack.scopes.delete("im:read");
  slack.failNext("conversations.history", { error: "access_denied" });
  await down(HOUR, () => Promise.all([slack.dm(ana, "list"), slack.dm(ben, "list")]));
  expect([...texts(ana), ...texts(ben)].filter((text) => text.includes("I'm answering now"))).toHaveLength(1);
});

it("takes missed reactions once, none from before it was on, and says what it cannot know", async () => {
  const { slack, errand, clock, ana, ben, help, log, watch, down, texts } = await office();
  await slack.react(ben, await slack.post(ben, help, "before"), "bug");
  await errand.pass(MINUTE);
  await watch("slack.reaction", { emoji: "bug" }, "{{trigger.payload.reacted_by}}: {{trigger.payload.text}}");
  await slack.react(ben, await slack.post(ben, help, "heard"), "bug");
  const earlier = await slack.post(ben, help, "earlier");
  const reply = await slack.post(ben, help, "reply", earlier.ts);
  await errand.drain();
  await down(2 * HOUR, async () => {
    await slack.react(ana, earlier, "eyes");
    await slack.react(slack.addUser("Builds", { bot: true }), earlier, "bug");
    await slack.react(ana, earlier, "bug");
    await slack.react(ben, reply, "bug");
    const joinedLater = slack.addChannel("later");
    await slack.react(ben, slack.seed(ben, joinedLater, "not for Errand"), "bug");
    clock.advance(MINUTE);
    await slack.join({ ...ben, id: BOT_USER_ID }, joinedLater);
  });
  expect(texts(log).toSorted()).toEqual(["Ana: earlier", "Ben: heard", "Ben: reply"]);
  expect(texts(ana)).toEqual([expect.stringMatching(/^Test: I couldn't hear Slack from .* reactions to older ones/)]);
});

it("welcomes each newcomer once, whether heard, missed or resent", async () => {
  const { slack, errand, clock, ana, help, log, watch, down, texts } = await office();
  await watch("slack.member_joined", { channel: "#help" }, "Welcome, {{trigger.payload.name}}");
  await slack.join(slack.addUser("Cy"), help);
  await errand.drain();
  const di = slack.addUser("Di");
  const event_ts = `${(clock.now() + MINUTE) / 1000 + 1}.000001`;
  await down(HOUR, () => slack.join(di, help));
  await slack.event({ type: "member_joined_channel", user: di.id, channel: help.id, event_ts });
  await errand.drain();
  expect(texts(log)).toEqual(["Welcome, Cy", "Welcome, Di"]);
  expect(texts(ana)).toEqual([]);
});

it.each([
  ["slack.member_joined", {}, HOUR, "Slack can be set to hide them"],
  ["slack.message", { include_replies: true }, HOUR, "replies in old threads"],
  ["slack.mention", {}, HOUR, "replies in old threads"],
  ["slack.message", {}, 9 * DAY, "I caught up only from Wed 6 Jan"],
  ["slack.message", {}, HOUR, undefined],
  ["slack.reaction", { emoji: "bug" }, MINUTE, undefined],
])("says what a gap left in doubt for %s %j after %i ms", async (source, params, ms, doubt) => {
  const { slack, errand, ana, ben, help, watch, down, texts } = await office();
  for (let n = 0; n < 15; n++) slack.seed(ben, help, `Old ${n}`);
  await errand.pass(10 * MINUTE);
  await down(0, async () => {});
  await watch(source, { channel: "#help", ...params }, "Seen");
  await down(ms, async () => {});
  expect(texts(ana)).toEqual(doubt ? [expect.stringContaining(doubt)] : []);
});

it("finds a missed reply in a thread that is weeks old", async () => {
  const { slack, clock, ben, help, log, watch, down, reconnect, texts } = await office();
  const { ts } = slack.seed(ben, help, "Long ago");
  clock.advance(20 * DAY);
  await reconnect();
  await watch("slack.message", { channel: "#help", include_replies: true }, "{{trigger.payload.text}}");
  await down(HOUR, () => slack.post(ben, help, "It is back", ts));
  expect(texts(log)).toEqual(["It is back"]);
});

it("stops a workflow whose channel it was removed from meanwhile", async () => {
  const { slack, ana, watch, down, texts } = await office();
  const board = slack.addChannel("board", { private: true, members: [ana] });
  await watch("slack.message", { channel: "#board" }, "Seen");
  await down(HOUR, () => slack.removeBot(board));
  expect(texts(ana)).toEqual([expect.stringContaining("I was removed from #board")]);
});

it.each([
  ["socket", "its machine slept", 1, HOUR],
  ["http", "a proxy dropped its events", 16, 4 * MINUTE],
] as const)("catches up over %s when %s and no connection closed", async (mode, _, ticks, ms) => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { slack, sam, clock, surface, said } = await surfaceWorld(mode);
  await expect.poll(() => surface.healthy(), { timeout: 10_000 }).toBe(true);
  await surface.drain();
  await slack.unheard(() => slack.dm(sam, "list"));
  for (let tick = 0; tick < ticks; tick++) {
    clock.now += ms;
    vi.advanceTimersByTime(MINUTE);
    await surface.drain();
  }
  expect(said()).toEqual(["list"]);
});
