import { toWall } from "../../common/wall-clock.js";
import { dayOf } from "../../schedule/calendar.js";
import type { Span } from "../tokens.js";
import { type AskedTimes, gather } from "./asked-times.js";
import { Cursor } from "./cursor.js";
import type { Facts, ScheduleContext } from "./facts.js";
import { leftoverDoubt } from "./guard/leftovers.js";
import { findProviso } from "./guard/provisos.js";
import { movedRunDoubt, restatedTimeDoubt } from "./guard/second-times.js";
import { findStray } from "./guard/strays.js";
import { findRuns, type Phrase } from "./phrases.js";
import { placeRuns } from "./places.js";
import { selectPhrases } from "./selection.js";
import { scheduleTokens, type Token } from "./tokens.js";

const MAX_PHRASES = 60;

export interface Sentence {
  /** Empty when the text says nothing about a schedule. */
  askedTimes: AskedTimes;
  spans: Span[];
  words: Set<string>;
}

function spansOf(phrases: Phrase[], runs: Phrase[][], tokens: Token[]): Span[] {
  const used = new Set(phrases.map(({ first }) => first));
  return runs.flatMap((run) => {
    const kept = run.filter(({ first }) => used.has(first));
    const [first, next = 0] = [kept[0]?.first, kept.at(-1)?.next];
    if (first === undefined) return [];
    const brackets = tokens.slice(first, next).filter(({ word }) => word === "(" || word === ")");
    const last = brackets.at(-1)?.word === "(" && tokens[next]?.word === ")" ? next : next - 1;
    return [{ start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 }];
  });
}

/** In a reply, every phrase is about the schedule; in a request, some belong to the message. */
export function parseSentence(text: string, { now, timezone }: ScheduleContext, isReply = false): Sentence {
  const tokens = scheduleTokens(text);
  const runs = findRuns(new Cursor(tokens, dayOf(toWall(now, timezone)), timezone), isReply);
  const chosen = isReply ? placeRuns(runs, tokens).runs.flatMap((run) => run.phrases) : selectPhrases(runs, tokens);
  const proviso = isReply ? undefined : findProviso(text, tokens, chosen);
  const phrases = chosen.filter(({ first }) => {
    const start = tokens[first]?.start ?? 0;
    return !proviso || start < proviso.start || start >= proviso.end;
  });
  const words = new Set(tokens.map(({ word }) => word));
  const said: Facts[] = phrases.slice(0, MAX_PHRASES).map(({ facts }) => facts);
  const half = isReply && said.length === 0 && (["am", "pm"] as const).find((word) => tokens.at(-1)?.word === word);
  if (half) said.push({ half });
  if (new Set(said.flatMap(({ zone }) => zone ?? [])).size > 1 && !said.some(({ link }) => link === "corrects")) {
    said.push({ timeDoubt: { question: "I see two time zones. At what time, and in which one?", answers: [] } });
  }
  if (said.every((facts) => Object.keys(facts).join() === "repeats")) return { askedTimes: [], spans: [], words };
  const tooLong = { question: "That is more than one schedule can hold. What is the main one?", answers: [] };
  const stray = isReply || phrases.length > MAX_PHRASES ? undefined : findStray(text, tokens, phrases);
  const spans = [...spansOf(phrases, runs, tokens), ...(stray?.spans ?? [])];
  const limitDoubt =
    phrases.length > MAX_PHRASES
      ? tooLong
      : (leftoverDoubt(text, tokens, phrases, runs) ??
        proviso?.doubt ??
        movedRunDoubt(tokens, phrases) ??
        restatedTimeDoubt(tokens, phrases) ??
        stray?.doubt);
  return { askedTimes: gather(limitDoubt ? [...said, { limitDoubt }] : said), spans, words };
}
