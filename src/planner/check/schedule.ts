/** Settles when a chore runs, and how far back its reads look. */

import { DAY, describeDuration } from "../../common/duration.js";
import { isEmpty, type Json } from "../../common/json.js";
import { toWall } from "../../common/wall-clock.js";
import { quote } from "../../common/words.js";
import { says } from "../../language/patterns.js";
import { isWithin, plainText } from "../../language/tokens.js";
import { answerSchedule, readSchedule } from "../../language/when/index.js";
import { dayOf, mondayOf, partsOf } from "../../schedule/calendar.js";
import { nextFires } from "../../schedule/next-fire.js";
import type { Timing } from "../../schedule/timing.js";
import { ONE_DAY } from "../grammar/items/window.js";
import type { Template } from "../recipes/template.js";
import { type Chore, type Node, nodesOf, type Read, tellsOnce } from "../tree.js";
import type { Checking } from "./asking.js";
import { onceOrAgain, turnRhythm, watchesDates, withRhythm } from "./rhythm.js";
import { rotaIn } from "./rotas.js";
import { onStatedDay } from "./stated-day.js";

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

const DAILY = { default: "every day at 9am", note: "You gave no time, so I check every day at 9:00 AM." };

const HOURLY = { default: "every hour", note: "You gave no time, so I add it up every hour." };

function watchesTotal({ steps }: Chore): boolean {
  return nodesOf(steps, "where").some(({ test }) => "count" in test && test.ofResult && test.once);
}

/** An hour that opens the message is never replaced by a default, even where the words around it were passed over. */
function opensWithHour({ lexicon, request }: Checking): boolean {
  return says(
    lexicon.read(request.text),
    "^ <word> [<word>] [<word>] at <clock>|<number> &(<comma>|i|send|tell|give|post)",
  );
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
  if (read.kind === "none" && "default" in fallback && answer === undefined && !opensWithHour(checking)) {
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

export function checkSchedule(chore: Chore, template: Template | undefined, checking: Checking): void {
  const { when } = chore;
  const { request, lexicon, suffix } = checking;
  if (when.kind === "schedule" && when.timing) return;
  if (when.kind === "schedule" && says(lexicon.read(request.answers?.[`schedule${suffix}`] ?? ""), BY_HAND)) {
    chore.when = { kind: "request", spans: when.spans };
  } else if (when.kind === "schedule" && !nodesOf(chore.steps, "hole").some(({ role }) => role === "trigger")) {
    const isEarly = startsDay(chore, checking);
    const timing = timingFor(
      when.text,
      when.polls
        ? POLLING
        : (template?.schedule ??
            (watchesDates(chore, checking) || tellsOnce(chore.steps) ? DAILY : watchesTotal(chore) ? HOURLY : ASKING)),
      checking,
      isEarly,
    );
    if (timing?.type === "schedule" && !timing.repeat && rotaIn(chore, lexicon))
      when.timing = turnRhythm(chore, checking);
    else if (timing) {
      // An hour that was taken for the morning must be found again when its words are read a second time.
      const early = { ...checking, request: { ...request, isEarly } };
      const settled = onStatedDay(chore, timing, early) ?? onceOrAgain(chore, withRhythm(chore, timing, early), early);
      when.timing = lendClock(chore, settled, checking);
    }
  }
}

function opens(period: Json | undefined, at: number, zone = "UTC"): boolean {
  const day = dayOf(toWall(at, zone));
  return period === "week" ? mondayOf(day) === day : partsOf(day).date === 1;
}

const STANDING = "unread|unopened|have|sit~|wait~|left, in [my|the] inbox";
const ARRIVED = `new|get~|had|were|arrive~|receive~|come~|land~|since, ${ONE_DAY}`;

/** "How many unread mails I have" is about all that are there, where they are only counted. */
function countsAll(read: Read, steps: Node[], { lexicon, request }: Checking): boolean {
  const [next, ...rest] = steps.includes(read) ? steps.slice(steps.indexOf(read) + 1) : [];
  const end = rest.findIndex(({ kind }) => kind === "read");
  if (!next || read.written || !lexicon.source(read.source)?.gives.described) return false;
  const isCounted =
    (next.kind === "derive" && next.params.as === "count") || (next.kind === "where" && "count" in next.test);
  const isActedOn = nodesOf([next, ...rest.slice(0, end < 0 ? undefined : end)], "do").some(
    ({ verb }) => lexicon.verb(verb)?.takes,
  );
  const own = lexicon.read(request.text).filter((token) => isWithin(token, [...read.spans, ...next.spans]));
  return isCounted && !isActedOn && says(own, STANDING) && !says(own, ARRIVED);
}

/** A read covers the time since the last run, and at first one turn of the schedule. */
export function setWindows({ when, steps }: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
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
  for (const read of nodesOf(steps, "read")) {
    const { source, params, spans } = read;
    const { window, daily } = lexicon.source(source) ?? {};
    if (window && params[window] === undefined && countsAll(read, steps, checking)) params[window] = null;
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
    const isSlow = Number.isFinite(gap) && gap > 1.5 * DAY;
    const own = window && isSlow ? lexicon.read(request.text).filter((token) => isWithin(token, spans)) : [];
    if (window && params[window] === undefined && says(own, ONE_DAY)) params[window] = "1 day";
    if (window && params[window] === undefined)
      params[window] = when.kind === "now" ? first : { $ref: "run.last_success_at", default: first };
  }
}
