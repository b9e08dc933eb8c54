import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { startFakeGitHub } from "../fakes/github.js";
import { serve } from "../fakes/loopback.js";
import { createClock, using } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { ref, reread, runsOf, set, stepAt } from "../support/steps.js";
import { live } from "./setup.js";

/** An office in which only Errand's clock goes wrong. It is Monday, 7:00 in Amsterdam. */
async function skewedOffice(env = {}, clock = createClock(), atStart = 0) {
  let skew = atStart;
  const office = await startOffice(env, clock, { overrides: { now: () => clock.now() + skew, steady: clock.now } });
  const { errand, slack, ana, ben } = office;
  const team = slack.addChannel("team", { members: [ana, ben] });
  await errand.drain();
  const jump = async (ms: number) => {
    skew = ms;
    await errand.drain();
  };
  return {
    ...office,
    team,
    jump,
    texts: (place: Parameters<typeof slack.messages>[0]) => slack.messages(place).map(({ text }) => text),
    turnOn: async (sentence: string) => office.click(await office.say(sentence), "Turn on"),
    async blip(ms: number, meanwhile: () => unknown = () => {}) {
      await jump(ms);
      await meanwhile();
      await live(errand, 2 * MINUTE, MINUTE);
      await jump(0);
    },
  };
}

describe.each([20 * HOUR, -DAY])("a clock that is wrong by %i ms", (skew) => {
  test("neither closes a poll early nor hurries anyone", async () => {
    const { errand, ana, ben, turnOn, blip, texts, click, lastTo } = await skewedOffice();
    await turnOn(`Every Monday at 8am poll <@${ben.id}> “Lunch?” (pizza or sushi) and send me the results`);
    await live(errand, HOUR, HOUR);
    const before = texts(ana).length;
    await blip(skew);
    await live(errand, 10 * MINUTE);
    expect([texts(ben).length, texts(ana).slice(before)]).toEqual([1, []]);
    await click(lastTo(ben), "Sushi", { user: ben });
    expect(lastTo(ana).text).toMatch(/Sushi\W+1/);
  });

  test.each(["before", "meanwhile"])("leaves a reminder that was snoozed %s its hour", async (when) => {
    const { errand, ben, turnOn, blip, texts, click, lastTo } = await skewedOffice();
    await turnOn(`Every Monday at 8am remind <@${ben.id}> to send the report until it's done`);
    await live(errand, HOUR, HOUR);
    const snooze = () => click(lastTo(ben), "Snooze", { user: ben });
    if (when === "before") await snooze();
    await blip(skew, () => when === "meanwhile" && snooze());
    await live(errand, 50 * MINUTE);
    expect(texts(ben)).toHaveLength(1);
    await live(errand, 15 * MINUTE);
    expect(texts(ben)).toHaveLength(2);
  });

  test.each(["before", "meanwhile"])("leaves a mail that was snoozed %s its two hours", async (when) => {
    const { errand, mailbox, turnOn, blip } = await skewedOffice();
    await turnOn("Snooze mail from pat@example.org for 2 hours");
    const arrive = async () => {
      mailbox.deliver({ subject: "Later" });
      await errand.pass(MINUTE);
    };
    if (when === "before") await arrive();
    await blip(skew, () => when === "meanwhile" && arrive());
    await live(errand, 110 * MINUTE, 10 * MINUTE);
    expect(mailbox.inbox()).toEqual([]);
    await errand.pass(10 * MINUTE);
    expect(mailbox.inbox()).toEqual(["Later"]);
  });

  test("for two hours loses and repeats nothing from a feed or a tracker", async () => {
    const [clock, entries] = [createClock(), [] as string[]];
    const github = await using(startFakeGitHub({ users: ["lee"] }));
    const site = await using(
      serve(() => new Response(`<rss version="2.0"><channel>${entries.join("")}</channel></rss>`)),
    );
    const env = {
      GITHUB_TOKEN: github.token,
      GITHUB_API_URL: github.url,
      ERRAND_ALLOW_HOSTS: `127.0.0.1:${site.port}`,
    };
    const { errand, team, turnOn, jump, texts } = await skewedOffice(env, clock);
    const happen = async (title: string) => {
      const at = new Date(clock.now());
      github.addIssue({ title, createdAt: at.toISOString() });
      entries.unshift(
        `<item><guid>${title}</guid><title>${title}</title><pubDate>${at.toUTCString()}</pubDate></item>`,
      );
      await live(errand, HOUR, 20 * MINUTE);
    };
    await happen("Old");
    await turnOn("When an issue is opened in acme/api, post it in #team");
    await turnOn(`When the feed ${site.url}/rss has a new entry, post it in #team`);
    await happen("First");
    await jump(skew);
    await happen("Second");
    await happen("Third");
    await jump(0);
    await happen("Fourth");
    const titles = texts(team).map((text) => /Old|First|Second|Third|Fourth/.exec(text)?.[0]);
    expect(titles).toEqual(["First", "Second", "Third", "Fourth"].flatMap((title) => [title, title]));
  });
});

test("catching up on Slack under a slow clock takes what is new, and nothing from a time off", async () => {
  const { errand, slack, ben, team, jump } = await skewedOffice();
  await errand.install({
    trigger: { type: "event", source: "slack.message", params: { channel: "#team" } },
    steps: [set("a", { text: ref("trigger.payload.text") })],
  });
  await errand.post("/api/workflows/test/pause");
  await errand.pass(HOUR);
  await slack.seed(ben, team, "While off");
  await errand.pass(HOUR);
  await errand.post("/api/workflows/test/activate");
  await jump(-9 * HOUR);
  await live(errand, 20 * MINUTE);
  await slack.seed(ben, team, "Missed");
  await errand.restart();
  await slack.connected();
  await live(errand, 10 * MINUTE);
  const runs = await Promise.all((await runsOf(errand)).map((run) => reread(errand, run)));
  expect(runs.map((run) => stepAt(run, "a")?.output)).toEqual([{ text: "Missed" }]);
});

test.each([0, 9 * HOUR])("a channel is heard when turned on under a fast clock (%i ms at start)", async (atStart) => {
  const { errand, slack, ben, team, jump } = await skewedOffice({}, createClock(), atStart);
  await jump(9 * HOUR);
  await errand.install({
    trigger: { type: "event", source: "slack.message", params: { channel: "#team" } },
    steps: [set("a", { n: 1 })],
  });
  await errand.pass(MINUTE);
  await slack.post(ben, team, "Now");
  await errand.drain();
  expect(await runsOf(errand)).toHaveLength(1);
});

test("a gap that was read from too late under a fast clock is told of once the clock is put right", async () => {
  const { errand, slack, ana, ben, team, jump, texts, clock } = await skewedOffice({}, createClock(), 9 * HOUR);
  await errand.install({
    trigger: { type: "event", source: "slack.message", params: { channel: "#team" } },
    steps: [set("a", { n: 1 })],
  });
  await errand.app.stop();
  clock.advance(HOUR);
  await slack.seed(ben, team, "Missed");
  clock.advance(HOUR);
  await errand.restart();
  await slack.connected();
  await live(errand, 10 * MINUTE);
  await jump(0);
  await live(errand, 10 * MINUTE);
  expect(texts(ana).join()).toMatch(/passed over .* 6:00 AM to .*8:0\d AM/);
});
