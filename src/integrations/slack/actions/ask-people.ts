import { z } from "zod";
import { DAY, MINUTE, parseDuration } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { toWall } from "../../../common/wall-clock.js";
import { clip, listOf, quote } from "../../../common/words.js";
import {
  canvassOutput,
  lengthInput,
  MAX_AUDIENCES,
  MAX_PEOPLE,
  MAX_QUESTIONS,
  type Survey,
  WEEKDAYS,
} from "../../../workflow/asking/canvass.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import type { ActionWording } from "../../../workflow/catalog/wording.js";
import { describeMessage } from "../../../workflow/preview/messages.js";
import type { SlackApi } from "../api.js";
import { audienceFinder, audiencesOn, describeDelivery, readersIn } from "../audiences.js";
import { nameInput } from "../finders.js";
import { describePeople, peopleFinder, peopleInput, peopleOn } from "../people-list.js";

const CLOCK = /^(?:today )?([01]?\d|2[0-3]):([0-5]\d)$/;
const MAX_ABOUT_LENGTH = 2000;
const MAX_CHOICES = 10;
const MAX_CHOICE_LENGTH = 75;
const MAX_QUESTION_LENGTH = 500;

function linesIn(text = ""): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function lines(most: number, length: number): z.ZodType<string> {
  const fits = (text: string): boolean =>
    linesIn(text).length <= most && linesIn(text).every((line) => line.length <= length);
  return textInput(most * (length + 1)).refine(fits, `Give up to ${most}, each of up to ${length} characters`);
}

const clock = z.string().regex(CLOCK, "Write a time like 09:30");

const input = z.object({
  people: peopleInput.describe("the people to ask, with commas between them; a channel stands for everyone in it"),
  question: lines(MAX_QUESTIONS, MAX_QUESTION_LENGTH).describe(
    "the question to ask; several, one to a line, make a form",
  ),
  about: textInput(40_000).optional().describe("what the question is about, shown with it and with the answers"),
  choices: lines(MAX_CHOICES, MAX_CHOICE_LENGTH).optional().describe("the answers to choose from, one to a line"),
  channel: nameInput
    .optional()
    .describe(
      `up to ${MAX_AUDIENCES} channels and people that get the answers, with commas between them; by default only you, who are \`me\``,
    ),
  post_at: clock.optional().describe("the time of day at which to post the answers"),
  post_on: z.enum(WEEKDAYS).optional().describe("the day for `post_at`, if not the first time that it comes round"),
  only_if: textInput(MAX_CHOICE_LENGTH)
    .optional()
    .describe(
      "one of the choices; the answers are posted only if someone picks it, and you hear if someone does not answer",
    ),
  or_silent: z.boolean().optional().describe("with `only_if`, whether they are also posted if someone does not answer"),
  passed_on: z
    .boolean()
    .default(false)
    .describe("whether to tell those asked that a later step takes the answers elsewhere"),
  wait: lengthInput(MINUTE, 14 * DAY)
    .default("2 hours")
    .describe("how long to wait for answers, without `post_at`"),
  own_time_zones: z.boolean().default(false).describe("whether each person is asked by their own clock"),
  ask_at: clock.optional().describe("the time on that clock; by default the time on yours when the step starts"),
  nudge: z.boolean().default(true).describe("whether someone who has not answered is reminded once"),
});

function minuteIn(time: string): number {
  const [, hour, minute] = CLOCK.exec(time) ?? [];
  return Number(hour) * 60 + Number(minute);
}

function sayClock(time: string): string {
  if (!CLOCK.test(time)) return time;
  const hour = Math.floor(minuteIn(time) / 60);
  return `${hour % 12 || 12}:${time.slice(-2)} ${hour < 12 ? "AM" : "PM"}`;
}

// The question is in the person's own words, so planner/grammar/phrases/ reads it.
const wording: ActionWording = {
  said: "",
  title: "ask people",
  inputs: { question: { type: "words", ask: "What should I ask them?" } },
  paraphrases: {
    "?(tell|send|dm|show|give me) [&(at|by <clock>|<number>) _one _one] who said|answered|chose|picked what|yes":
      "the answers {1} {2}",
    "(i want|need, i would|should like) _ [to be] asked|polled": "ask {1}",
    "(i want|need, i would like) that|this [question] put to, put that|this [question] to &<person>": "ask",
    "^ can|could _ be asked|polled": "ask {1}",
    "to confirm [that] &(he|she|they .. .. <word> $)": "whether",
    "to confirm|check [that] each|every _ sheet &(is|has)": "about each {1} sheet whether it",
    "^ &daily|weekly _one check-in|standup|stand-up with &(<person> ... <colon>)": "run a {1} check-in with",
    "take|run|do a [quick] pulse|temperature [check] from|with|of|on": "poll",
    "to fill in|out &(<word> <comma>|and)": "for",
    "get &<person> _ to answer &<quote>": "ask {1}",
    "get a yes or no from _ on whether _ &(<comma>|<stop>|and)": "ask {1} whether {2} (yes or no)",
  },
};

export const askPeople = defineAction<SlackApi, typeof input>({
  name: "slack.ask_people",
  description: `Asks up to ${MAX_PEOPLE} people in Slack, nudges them once, and posts their answers together. Late answers update the post.`,
  wording: [
    {
      ...wording,
      example:
        "Every weekday at 9am ask @Ben and @Chloe what they're working on, and post the answers in #standup at 10",
    },
    {
      ...wording,
      alias: "slack.ask_people_locally",
      fixed: { own_time_zones: true },
      inputs: { ...wording.inputs, ask_at: { takesClock: true } },
    },
    { ...wording, alias: "slack.ask_people_about", carries: "about" },
  ],
  input,
  output: canvassOutput,
  risk: "local_write",
  effects: ["sends", "posts"],
  safeToRepeat: true,
  waitsForPeople: true,
  scopes: ["chat:write"],
  destinations: ["people", "channel"],
  finds: { people: peopleFinder, channel: audienceFinder },
  seenBy: ({ people = "those asked", channel }) =>
    listOf([...new Set([describePeople(people), ...readersIn(channel)])]),
  preview({ people = "some people", question, choices, channel, post_at, wait = "2 hours", ...rest }) {
    const asked = listOf(linesIn(question).map((line) => quote(line, MAX_QUESTION_LENGTH))) || "a question";
    const among = choices ? ` (${listOf(linesIn(choices), "or")})` : "";
    const local =
      rest.own_time_zones === "true" ? ` at ${sayClock(rest.ask_at ?? "that time")} in their own time zone` : "";
    const nudge = rest.nudge === "false" ? "" : ", nudge once";
    const tell = describeDelivery(channel || undefined);
    const when = post_at
      ? `${rest.post_on ? `on ${rest.post_on} ` : ""}at ${sayClock(post_at)}`
      : `once all are in, or after ${wait}`;
    const silence =
      !channel || rest.or_silent === "true" ? " or does not answer" : ". If someone does not answer, tell only you";
    const only = rest.only_if ? `, but only if someone says ${quote(rest.only_if)}${silence}` : "";
    if (people === "me" && !channel)
      return `Ask you ${asked}${among}, and wait ${post_at ? `until ${sayClock(post_at)}` : `up to ${wait}`} for your answer`;
    return `Ask ${describePeople(people)} ${asked}${among}${rest.about ? ` about ${describeMessage({ text: rest.about })}` : ""}${local}${nudge}, and ${tell} ${when}${only}`;
  },
  done: "asked about",
  async run(wanted, api, call) {
    const { unreachable, ...who } = await peopleOn(api, call.found("people"), call);
    const questions = linesIn(wanted.question);
    const choices = [...new Set(linesIn(wanted.choices))];
    if (wanted.only_if && !choices.includes(wanted.only_if))
      throw new ActionError("refused", `${quote(wanted.only_if)} is not one of the choices, so nobody could say it.`);
    const ownClock = Math.floor((toWall(call.now, call.owner.timezone) % DAY) / MINUTE);
    const [audience = null, ...alsoTo] = wanted.channel
      ? await audiencesOn(api, call.found("channel"), call.owner)
      : [];
    const matter: Survey = {
      kind: "question",
      // One set of buttons answers one question.
      questions: choices.length > 0 ? [questions.join(" ")] : questions,
      choices,
      about: clip(wanted.about ?? "", MAX_ABOUT_LENGTH),
      audience,
      ...(alsoTo.length > 0 && { alsoTo }),
      askAt: wanted.own_time_zones ? (wanted.ask_at ? minuteIn(wanted.ask_at) : ownClock) : null,
      postAt: wanted.post_at ? minuteIn(wanted.post_at) : null,
      ...(wanted.post_on && { postOn: WEEKDAYS.indexOf(wanted.post_on) }),
      ...(wanted.only_if && { onlyIf: wanted.only_if }),
      ...(wanted.or_silent && { orSilent: true }),
      ...(wanted.passed_on && { passedOn: true }),
      waitMs: parseDuration(wanted.wait) ?? 0,
      nudges: wanted.nudge,
      unreachable,
    };
    return { terms: { ...who, matter }, text: "", missing: [] };
  },
});
