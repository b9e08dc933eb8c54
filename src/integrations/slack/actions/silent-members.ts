import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { toInstant, toWall } from "../../../common/wall-clock.js";
import { listOf, quote } from "../../../common/words.js";
import { type Call, defineAction, type Match, textInput } from "../../../workflow/catalog/action.js";
import type { InputWording } from "../../../workflow/catalog/wording.js";
import type { SlackApi } from "../api.js";
import { channelOnly, joiningFinder, nameInput } from "../finders.js";
import { READ_SCOPES } from "../messages.js";
import { describePeople, membersOf, peopleFinder, peopleInput, peopleOn } from "../people-list.js";
import { speakersSince } from "./read-channel.js";

type Named = { id: string; name: string };

/** In the order of `getUTCDay`. */
const SINCE = [
  "since Sunday",
  "since Monday",
  "since Tuesday",
  "since Wednesday",
  "since Thursday",
  "since Friday",
  "since Saturday",
] as const;
const PERIODS = ["today", "this week", "this month", "since yesterday", "in the last 7 days", ...SINCE] as const;

const where = z.object({
  channel: nameInput.describe("the channel that people should post in"),
  people: peopleInput.optional().describe("those who should post, if not everyone in the channel"),
  except: peopleInput.optional().describe("those who need not post"),
  period: z
    .enum(PERIODS)
    .default("today")
    .describe("when they should have posted; a week starts on Monday, and “since” a day counts that day"),
});

const inputs: Record<string, InputWording> = {
  channel: { type: "channel", ask: "Which channel should they post in?" },
};

function startOf(period: (typeof PERIODS)[number], { now, firstTriedAt = now, owner }: Call): number {
  const wall = toWall(Math.min(now, firstTriedAt), owner.timezone);
  if (period === "in the last 7 days") return toInstant(wall - 7 * DAY, owner.timezone);
  const today = new Date(Math.floor(wall / DAY) * DAY);
  const known: Partial<Record<typeof period, number>> = {
    today: 0,
    "since yesterday": 1,
    "this week": (today.getUTCDay() + 6) % 7,
    "this month": today.getUTCDate() - 1,
  };
  // On a Friday, "since Friday" is the one before.
  const daysBack = known[period] ?? ((today.getUTCDay() + 6 - (SINCE as readonly string[]).indexOf(period)) % 7) + 1;
  return toInstant(today.getTime() - daysBack * DAY, owner.timezone);
}

/** Someone who is excused may have left since, which is no fault. */
async function idsOn(api: SlackApi, list: Match, { owner }: Call): Promise<string[]> {
  const ids: string[] = [];
  for (const id of list.id.split(","))
    ids.push(
      ...(/^[CG]/.test(id)
        ? (await membersOf(api, await channelOnly(api, id, owner))).map((member) => member.id)
        : [id]),
    );
  return ids;
}

function sparing(except: string | undefined): string {
  return except ? `, except ${describePeople(except)}` : "";
}

async function silentIn(
  api: SlackApi,
  { period, people, except }: z.output<typeof where>,
  call: Call,
): Promise<{ channel: Match; silent: Named[] }> {
  const found = call.found("channel");
  const channel = await channelOnly(api, found.id, call.owner, found.label);
  const members: Named[] = people
    ? (await peopleOn(api, call.found("people"), call)).people
    : await membersOf(api, channel);
  const { speakers, more } = await speakersSince(api, channel, startOf(period, call));
  const excused = except ? await idsOn(api, call.found("except"), call) : [];
  const silent = members.filter(({ id }) => !speakers.has(id) && !excused.includes(id));
  if (more && silent.length > 0)
    throw new ActionError(
      "refused",
      `${channel.label} was too busy ${period} to tell who hasn't posted. Try a shorter period.`,
    );
  return { channel, silent };
}

const output = z.object({ names: z.array(z.string()), count: z.int() });

function resultFor(silent: Named[]): z.output<typeof output> {
  return { names: silent.map(({ name }) => name), count: silent.length };
}

const remindInput = where.extend({ text: textInput(4000).optional().describe("what to add to the reminder") });

export const remindSilent = defineAction<SlackApi, typeof remindInput>({
  name: "slack.remind_silent",
  description:
    "Sends a private reminder to each person in a channel who has not posted there. A thread reply counts as a post.",
  wording: {
    said: "",
    title: "remind whoever hasn't posted",
    inputs,
    paraphrases: {
      "^ by &<clock>": "At",
      "give &<person> _ a [gentle|friendly|quick] nudge|poke|reminder &(if ... not)": "nudge {1}",
      "give &(whoever|anyone|anybody|everyone|those) _ a [gentle|friendly|quick] nudge|poke|reminder": "nudge {1}",
      "if there is [still] (nothing, no post|update|message|word) from &<person> _one": "if {1} has not posted",
    },
    example: "Every Friday at 3pm remind whoever hasn't posted in #updates this week",
  },
  input: remindInput,
  output,
  risk: "local_write",
  effects: ["sends"],
  safeToRepeat: true,
  editable: ["text"],
  scopes: [...READ_SCOPES, "chat:write"],
  destinations: ["channel", "people", "except"],
  finds: { channel: joiningFinder, people: peopleFinder, except: peopleFinder },
  seenBy: ({ channel = "the channel", people }) => (people ? describePeople(people) : `people in ${channel}`),
  preview: ({ channel = "a channel", period = "today", text, people, except }) =>
    `Send a private reminder${text ? `, with ${quote(text)},` : ""} to ${people ? `each of ${describePeople(people)} who hasn't posted in ${channel}` : `each person in ${channel} who hasn't posted there`} ${period}${sparing(except)}`,
  done: "followed up",
  async run(wanted, api, call) {
    const { channel, silent } = await silentIn(api, wanted, call);
    for (const { id } of silent) {
      const lead = id === call.owner.slackId ? "You" : `A reminder from ${call.owner.name}: you`;
      const reminder = `${lead} haven't posted in ${channel.label} ${wanted.period}${/^(today|this)/.test(wanted.period) ? " yet" : ""}.`;
      call.tellPerson(id, [reminder, wanted.text].filter(Boolean).join("\n"));
    }
    return resultFor(silent);
  },
});

export const findSilent = defineAction<SlackApi, typeof where>({
  name: "slack.find_silent",
  description: "Lists the people in a channel who have not posted there. A thread reply counts as a post.",
  input: where,
  output: output.extend({ text: z.string().describe("a sentence that names them") }),
  risk: "read",
  scopes: READ_SCOPES,
  finds: { channel: joiningFinder, people: peopleFinder, except: peopleFinder },
  gives: "roll call",
  preview: ({ channel = "a channel", period = "today", people, except }) =>
    (people
      ? `Find which of ${describePeople(people)} hasn't posted in ${channel} ${period}`
      : `Find who in ${channel} hasn't posted there ${period}`) + sparing(except),
  async run(wanted, api, call) {
    const { channel, silent } = await silentIn(api, wanted, call);
    const place = `${channel.label} ${wanted.period}`;
    const result = resultFor(silent);
    const text =
      silent.length > 0
        ? `Not posted in ${place}: ${listOf(result.names)}.`
        : `Everyone${wanted.except ? " who had to" : ""} has posted in ${place}.`;
    return { ...result, text };
  },
});
