import { pino } from "pino";
import { onTestFinished } from "vitest";
import { plainCard } from "../../src/assistant/messages/card.js";
import { createHearing } from "../../src/assistant/messages/hearing.js";
import type { ChatAssistant, SlackProfile, Venue } from "../../src/assistant/messages/ports.js";
import { createSlackApi } from "../../src/integrations/slack/api.js";
import { openStore } from "../../src/store/database/sqlite.js";
import type { SlackSettings } from "../../src/surfaces/slack/context.js";
import { createSlackSurface } from "../../src/surfaces/slack/surface.js";
import { createSlackTransport } from "../../src/surfaces/slack/transport.js";
import { startFakeSlack } from "../fakes/slack.js";
import { fakePerson } from "../support/call.js";

export async function slackWorld({ paced = false } = {}) {
  const clock = { now: Date.parse("2026-03-02T08:00:00Z") };
  const now = () => clock.now;
  const slack = await startFakeSlack({ now, paced });
  onTestFinished(() => slack.close());
  const api = createSlackApi({
    botToken: slack.botToken,
    apiUrl: slack.apiUrl,
    now,
    async sleep(ms) {
      clock.now += ms;
    },
  });
  const sam = slack.addUser("Sam Rivera", { tz: "Europe/Lisbon" });
  const owner = fakePerson({ slackId: sam.id });
  const to = (channel: string, thread: string | null = null) => ({ channel, thread, owner });
  return { clock, now, slack, api, sam, owner, to, transport: createSlackTransport(api) };
}

export async function surfaceWorld(mode: "socket" | "http", overrides: Partial<SlackSettings> = {}) {
  const world = await slackWorld();
  const { slack, now } = world;
  const store = openStore({ file: ":memory:", secretKey: "k".repeat(32), now });
  onTestFinished(() => store.close());

  const profiles: SlackProfile[] = [];
  const heard: ({ said: unknown } & Venue)[] = [];
  const observed: unknown[] = [];
  const assistant: ChatAssistant = {
    observe: async (event) => void observed.push(event),
    missed: async () => {},
    excuse: async () => {},
    async signIn(profile) {
      profiles.push(profile);
      return fakePerson({ slackId: profile.slackId });
    },
    converse: async (_person, place, said) => void heard.push({ said, ...place }),
    async command(_person, place, said) {
      heard.push({ said, ...place });
      return plainCard("Morning triage is on.", [{ label: "Turn off", press: { do: "off" } }]);
    },
    home: async () => plainCard("Home"),
    press: async (_person, place, said) => void heard.push({ said, ...place }),
  };

  const logged: string[] = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
  const secret = mode === "socket" ? { appToken: slack.appToken } : { signingSecret: slack.signingSecret };
  const settings = { botToken: slack.botToken, apiUrl: slack.apiUrl, command: "/errand", ...secret, ...overrides };

  async function boot() {
    const surface = createSlackSurface({
      api: createSlackApi({ ...settings, now }),
      assistant,
      hearing: createHearing({ store, now, log }),
      settings,
      now,
      log,
    });
    onTestFinished(() => surface.stop());
    if (mode === "http") slack.useHttp(surface.handleHttp);
    await surface.start();
    return surface;
  }

  const said = () => heard.map((entry) => entry.said);
  return { ...world, store, assistant, profiles, heard, observed, said, logged, boot, surface: await boot() };
}
