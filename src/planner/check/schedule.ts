/** Settles when a chore runs, and how far back its reads look. */

import { DAY, describeDuration } from "../../common/duration.js";
import { isEmpty, type Json } from "../../common/json.js";
import { toWall } from "../../common/wall-clock.js";
import { quote } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { plainText } from "../../language/tokens.js";
import { answerSchedule, readSchedule } from "../../language/when/index.js";
import { dayOf, mondayOf, partsOf } from "../../schedule/calendar.js";
import { nextFires } from "../../schedule/next-fire.js";
import type { Timing } from "../../schedule/timing.js";
import type { Template } from "../recipes/template.js";
import { type Chore, fieldTestsIn, type Node, nodesOf } from "../tree.js";
import { ask, type Checking } from "./asking.js";

const FIRES_COMPARED = 4;
const BY_HAND = "manual|manually, when i ask|say|start|run, by hand, on demand|request, no schedule";
const ASKING = {
  question: "When should I do this?",
  choices: ["Every weekday at 9am", "Every Monday at 9am", "Only when I ask"],
};
const POLLING = {
  default: "every 15 minutes",
  note: "Nothing tells me of this the moment it happens, so I check every 15 minutes.",
};

const CLOCK = /\b(?:at \d\d?(?:[:.]\d\d)?(?: ?[ap]m)?|\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|(?:at )?noon)\b|,/gi;
const BESIDE_TIMES =
  "at|on|by|from|and|again|then|in|the|around|morning|afternoon|evening|night|oclock|<colon>|<comma>|<stop>";
const ONCE = "now|one-off, just|only|this once, one time";
const TODAY = "today|tonight, this morning|afternoon|evening";
const DAY_OF_MONTH = /^(?:\d\d?(?:st|nd|rd|th)|first)$/i;

const DAILY = { default: "every day at 9am", note: "You gave no time, so I check every day at 9:00 AM." };

const HOURLY = { default: "every hour", note: "You gave no time, so I add it up every hour." };

function timeWordsOf(text: string, request: Checking["request"]): string {
  const said = readSchedule(text, request);
  return (said.kind === "found" ? said.spans : []).map(({ start, end }) => text.slice(start, end)).join(" ");
}

/** How often these words would come round, unless they name one date. */
function unitOf(words: string, { lexicon }: Checking): "day" | "week" | "month" | undefined {
  const [day, another] = lexicon.read(words.replace(CLOCK, " ")).filter((token) => !isAt([token], 0, BESIDE_TIMES));
  if (!words || another) return undefined;
  return !day ? "day" : isAt([day], 0, "$weekday") ? "week" : DAY_OF_MONTH.test(day.value) ? "month" : undefined;
}

function watchesTotal({ steps }: Chore): boolean {
  return nodesOf(steps, "where").some(({ test }) => "count" in test && test.ofResult && test.once);
}

function watchesDates({ steps }: Chore, { lexicon }: Checking): boolean {
  const isDaily = nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.daily);
  return isDaily || nodesOf(steps, "where").some(({ test }) => fieldTestsIn(test).some(({ op }) => op === "days"));
}

function startsDay(chore: Chore, checking: Checking): boolean {
  const [{ when, steps }, { lexicon, request }] = [chore, checking];
  const tokens = lexicon.read(request.text);
  // What falls due is looked up in the morning, where the hour leaves that open.
  const isOpen =
    when.kind === "schedule" && watchesDates(chore, checking) && readSchedule(when.text, request).kind === "unclear";
  if (isOpen && !says(tokens, "tomorrow|tonight")) return true;
  return nodesOf(steps, "read").some(({ source }) => {
    const unless = lexicon.source(source)?.morningUnless;
    return unless !== undefined && !says(tokens, unless);
  });
}

/** The schedule reader quotes the text that it was given, in which other words were crossed out. */
function unmasked(question: string, masked: string, original: string): string {
  return question.replace(/“([^”]*xx[^”]*?)…?”/g, (quoted, words: string) => {
    const at = masked.indexOf(words);
    return at < 0 ? quoted.replace(/\s*\bx{2,}\b/g, "") : quote(plainText(original.slice(at, at + words.length)), 60);
  });
}

function timingFor(
  text: string,
  fallback: NonNullable<Template["schedule"]>,
  checking: Checking,
  isEarly: boolean,
): Timing | undefined {
  const { questions, notes, suffix } = checking;
  const request = { ...checking.request, isEarly };
  const field = `schedule${suffix}`;
  const original = readSchedule(text, request);
  const answer = request.answers?.[field]?.trim();
  const answered =
    answer && original.kind !== "found" ? answerSchedule(text, answer, request, request.earlier?.[field]) : undefined;
  let read = answered && answered.kind !== "none" ? answered : original;
  if (read.kind === "none" && "default" in fallback && answer === undefined) {
    notes.push(fallback.note);
    read = readSchedule(fallback.default, request);
  }
  if (read.kind === "found") {
    notes.push(...read.assumptions);
    return read.timing;
  }
  const { question, choices } = read.kind === "unclear" ? read : "question" in fallback ? fallback : ASKING;
  const helped = answer && answerSchedule("", answer, request).kind !== "none";
  const why = answer && !helped ? `I couldn't get a schedule from ${quote(plainText(answer), 60)}. ` : "";
  questions.push({ field, text: why + unmasked(question, text, request.text), choices });
  return undefined;
}

/** "Block focus time every day at 2pm" has to be on the calendar before then, so it runs as the day begins. */
function lendClock(chore: Chore, timing: Timing, { lexicon }: Checking): Timing {
  const wanting = nodesOf(chore.steps, "do").flatMap(({ verb, params }) =>
    Object.entries(lexicon.verb(verb)?.inputs ?? {}).flatMap(([name, { takesClock }]) =>
      takesClock && isEmpty(params[name]) ? [{ params, name }] : [],
    ),
  );
  const [, minute = "", hour = "", days] = (timing.type === "cron" && /^(\d+) (\d+) (.*)$/.exec(timing.schedule)) || [];
  if (wanting.length === 0 || timing.type !== "cron" || !days) return timing;
  for (const { params, name } of wanting) params[name] = `today ${hour}:${minute.padStart(2, "0")}`;
  return nodesOf(chore.steps, "do").length === wanting.length ? { ...timing, schedule: `0 0 ${days}` } : timing;
}

/** "On the 1st" is one day for a reminder, but a report comes every month, and a watch on dates every day. */
function withRhythm(chore: Chore, timing: Timing, checking: Checking): Timing {
  const { request, lexicon, notes } = checking;
  const { when, steps } = chore;
  if (timing.type !== "schedule" || timing.repeat || when.kind !== "schedule" || nodesOf(steps, "read").length === 0)
    return timing;
  const words = when.spans.map(({ start, end }) => when.text.slice(start, end)).join(" ");
  const unit = /\b(starting|beginning)\b/i.test(words) ? "day" : unitOf(words, checking);
  const isImplied = unit === "month" || (unit === "day" && watchesDates(chore, checking));
  if (!isImplied || says(lexicon.read(request.text), "once|one-off, one time")) return timing;
  const read = readSchedule(`every ${unit} ${words}`, { ...request, isEarly: true });
  if (read.kind !== "found") return timing;
  notes.push(`I take ${quote(words, 40)} to mean every ${unit}.`);
  return read.timing;
}

/**
 * "At 9", "Monday at 9" and "on the 25th" are one moment for a plain reminder. For other work they may as well come round, and
 * so may two times of day.
 */
function onceOrAgain({ when, steps }: Chore, timing: Timing, checking: Checking): Timing {
  const { request, lexicon } = checking;
  if (timing.type !== "schedule" || timing.repeat || when.kind !== "schedule") return timing;
  if (nodesOf(steps, "hole").length > 0 || says(lexicon.read(request.text), ONCE)) return timing;
  const words = timeWordsOf(when.text, request);
  const unit = unitOf(words, checking);
  if (unit === "day" && says(lexicon.read(request.text), TODAY)) return timing;
  const isPlain = (node: Node): boolean =>
    node.kind === "do" && node.text !== undefined && (unit === "day" || !lexicon.verb(node.verb)?.of?.waitsForPeople);
  if (!unit || (steps.every(isPlain) && (unit !== "day" || nextFires(timing, request.now, 2).length === 1)))
    return timing;
  const read = (answer: string): Timing | undefined => {
    const tokens = lexicon.read(answer);
    if (says(tokens, "not|no")) return undefined;
    const rhythm = unit === "day" && says(tokens, "weekday|workday") ? "weekday" : unit;
    const again = readSchedule(`every ${rhythm} ${words}`, { ...request, isEarly: true });
    if (says(tokens, `every|each|daily|weekly|monthly|weekday|workday|always|repeat~, a ${unit}`))
      return again.kind === "found" ? again.timing : undefined;
    return says(tokens, "once|one|this|next|today") ? timing : undefined;
  };
  if (!read("always")) return timing;
  const text = `Is ${quote(words, 60)} just once, or every ${unit}?`;
  const choices = [`Every ${unit}`, ...(unit === "day" ? ["Every weekday"] : []), "Just once"];
  return ask(checking, { field: "repeats", text, choices }, read) ?? timing;
}

/** Turns that are announced only once would never change. */
function isLoneTurn({ steps }: Chore, timing: Timing, { lexicon }: Checking): boolean {
  const isRota = nodesOf(steps, "recipe").some(({ name }) => lexicon.verb(name)?.inputs?.lasts);
  return isRota && timing.type === "schedule" && !timing.repeat;
}

function turnRhythm({ when }: Chore, checking: Checking): Timing | undefined {
  const { request, lexicon } = checking;
  const words = timeWordsOf(when.kind === "schedule" ? when.text : "", request);
  const clock = (words.match(CLOCK) ?? []).join(" ");
  const read = (answer: string): Timing | undefined =>
    [`${answer} ${clock}`, answer]
      .flatMap((each) => {
        const found = readSchedule(each, request);
        return found.kind === "found" ? found.timing : [];
      })
      .find((timing) => timing.type !== "schedule" || timing.repeat);
  const unit = unitOf(words, checking);
  if (unit === "week" || unit === "month") return read(`every ${unit} ${words.replace(CLOCK, " ").trim()}`);
  if (unit && says(lexicon.read(request.text), "a|one day|night each, whose|whoevers day")) return read("every day");
  const choices = ["Every day", "Every weekday", "Every Monday"];
  return ask(checking, { field: "turns", text: "On which days should I say whose turn it is?", choices }, read);
}

export function checkSchedule(chore: Chore, template: Template | undefined, checking: Checking): void {
  const { when } = chore;
  const { request, lexicon, suffix } = checking;
  if (when.kind === "schedule" && when.timing) return;
  if (when.kind === "schedule" && says(lexicon.read(request.answers?.[`schedule${suffix}`] ?? ""), BY_HAND)) {
    chore.when = { kind: "request", spans: when.spans };
  } else if (when.kind === "schedule" && !nodesOf(chore.steps, "hole").some(({ role }) => role === "trigger")) {
    const timing = timingFor(
      when.text,
      when.polls
        ? POLLING
        : (template?.schedule ?? (watchesDates(chore, checking) ? DAILY : watchesTotal(chore) ? HOURLY : ASKING)),
      checking,
      startsDay(chore, checking),
    );
    if (timing && isLoneTurn(chore, timing, checking)) when.timing = turnRhythm(chore, checking);
    else if (timing)
      when.timing = [withRhythm, onceOrAgain, lendClock].reduce((own, settle) => settle(chore, own, checking), timing);
  }
}

function opens(period: Json | undefined, at: number, zone = "UTC"): boolean {
  const day = dayOf(toWall(at, zone));
  return period === "week" ? mondayOf(day) === day : partsOf(day).date === 1;
}

/** A read covers the time since the last run, and at first one turn of the schedule. */
export function setWindows({ when, steps }: Chore, { lexicon, request }: Checking): void {
  const timing =
    when.kind === "schedule"
      ? when.timing
      : when.kind === "written" && "timezone" in when.trigger
        ? (when.trigger as Timing)
        : undefined;
  const fires = timing ? nextFires(timing, request.now, FIRES_COMPARED) : [];
  const gaps = fires.slice(1).map((at, index) => at - (fires[index] ?? at));
  const gap = Math.min(...gaps);
  const isMonthly = gap > 27 * DAY && gap < 32 * DAY;
  const polls = when.kind === "schedule" && when.polls;
  const first = describeDuration(
    polls && gap < DAY ? gap : Math.max(Math.round((Number.isFinite(gap) ? gap : 0) / DAY), 1) * DAY,
  );
  for (const { source, params } of nodesOf(steps, "read")) {
    const { window, daily } = lexicon.source(source) ?? {};
    // What goes by the date looks ahead as far as the next run.
    if (daily && params.period === undefined && Number.isFinite(gap) && gap > 6 * DAY)
      params.within_days ??= Math.min(Math.round(Math.max(...gaps) / DAY) - 1, 364);
    // As a period begins, "this week" is the one that has just ended.
    if (params.so_far && fires.length > 1 && fires.every((at) => opens(params.period, at, timing?.timezone)))
      delete params.so_far;
    // Months differ in length, so on a monthly schedule a fixed window would leave gaps.
    if (
      window &&
      params[window] === "30 days" &&
      isMonthly &&
      !says(lexicon.read(request.text), "last|past|previous <number>")
    )
      params[window] = { $ref: "run.last_success_at", default: "30 days" };
    if (window && params[window] === undefined)
      params[window] = when.kind === "now" ? first : { $ref: "run.last_success_at", default: first };
  }
}
