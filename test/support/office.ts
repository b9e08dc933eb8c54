import { startFakeGoogle } from "../fakes/google/index.js";
import { startFakeLinear } from "../fakes/linear.js";
import { type FakeMessage, type FakeUser, startFakeSlack } from "../fakes/slack.js";
import { createClock, startErrand, using } from "./harness.js";

export type Office = Awaited<ReturnType<typeof startOffice>>;

/** Errand over Socket Mode, with Slack, Google and Linear. Ana is the first admin, and the mailbox is hers. */
export async function startOffice(
  env: Record<string, string> = {},
  clock = createClock(),
  { paced = false, overrides = {} } = {},
) {
  const slack = await using(startFakeSlack({ now: clock.now, paced }));
  const google = await using(startFakeGoogle({ now: clock.now }));
  const linear = await using(startFakeLinear({ now: clock.now }));
  const ana = slack.addUser("Ana", { tz: "Europe/Amsterdam", email: "you@example.com" });
  const ben = slack.addUser("Ben");
  const errand = await startErrand({
    clock,
    overrides: () => overrides,
    env: {
      ...slack.env.socket,
      ...google.env(),
      LINEAR_API_KEY: linear.apiKey,
      LINEAR_API_URL: linear.url,
      ERRAND_ADMINS: ana.id,
      ...env,
    },
  });
  await slack.connected();

  const lastTo = (place: Parameters<typeof slack.messages>[0]) => slack.messages(place).at(-1) as FakeMessage;
  return {
    errand,
    clock,
    slack,
    google,
    linear,
    ana,
    ben,
    mailbox: google.mailbox(),
    lastTo,
    lastPrivate: (user: FakeUser) => slack.ephemerals(user).at(-1) as FakeMessage,

    /** Sends a DM, and gives the last reply. */
    async say(text: string, user = ana) {
      await slack.dm(user, text);
      await errand.drain();
      return lastTo(user);
    },
    async click(message: FakeMessage, label: string, { user = ana, nth = 0 } = {}) {
      await slack.click(user, message, label, nth);
      await errand.drain();
    },
    async command(text: string, user = ana) {
      await slack.command(user, text);
      await errand.drain();
      return slack.ephemerals(user).at(-1) as FakeMessage;
    },
  };
}
