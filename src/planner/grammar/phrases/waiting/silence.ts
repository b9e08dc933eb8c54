/** Chores about what has not happened: no answer in a channel. */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import type { Token } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { type Node, nodesOf } from "../../../tree.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";

export const UNCLEAR_STAGE = "I can't tell what comes later. Say it like “and after 2 hours ping @Kim”.";
export const CHECK = "slack.check_answered";
export const NOBODY = "(nobody|nobodys|noone|no-one, no one|ones, none of us|them) [else, from|on|in the|our team]";
const RESPONSE = "reply|answer|response|taker";
export const RESPOND = "answer~|reply~|respond~|acknowledge~";
const POST =
  "(a|an|any|the|my [<word>|<channel>] message|question|post|request|thread, a|an|any [<word>] <word> &([posted] in <channel>), $someone|anyones|someones [is] ?message|question|post|request, something|anything, nothing &(in <channel> should|must|may), question|message|post|request)";
export const PLACE = "in|on|to|from [the] <channel> [channel]";
const IGNORED = `(go~|is|are|sit~|stay~|remain~|has [been|gone|sat] [still|left] unanswered|ignored|hanging, [has|have|is] [had|got|get~|receive~] no ${RESPONSE}, has|have|does|do|is not [been] (${RESPOND} [to], get~|had|receive~ a|an|any ${RESPONSE}))`;
export const WITHIN = "within|inside|in|for|after|since [more than, over] _";
export const SILENCE = `[that|which] ${NOBODY} [has|is] (${RESPOND} [to], deal~|dealt with, take~|claim~ &it, get~|got to, pick~ [it] up, get~|got|gotten back [to [them|me]]) [it], [that|which|but] [should|must not|never] ${IGNORED}, should|must not|never wait, [there is|are|has [been]] [still] [with] no [thread] ${RESPONSE}|word [to &(a|an|any .. in <channel>)], without|for [a|an|any] ${RESPONSE}, [still] unanswered|ignored, nothing [has|is] [been] said|posted|written in reply|response [to], get~|hear~ (nothing [back], no ${RESPONSE}), is|has not [been] picked up, there is not one, [there is] [radio] silence, [has|have|get~] zero ${RESPONSE}, we has|have|do not ${RESPOND} [it|them], [is] still without [a|an|any] ${RESPONSE}`;
const PINGED = "[both|all|each] (get~ a ping|dm|message|nudge, (should|must be, get~) pinged|told|notified|alerted)";
const PASSING = "flag|escalate|forward|report";
export const NEXT_DAY = "by [the] (next day|morning, day after)";
const FRAME = `should|must [not|never] &(sit~|wait~|stay~), [and] _ (pass~, go~ by), <comma> _ &<comma>, [for] (longer|more than) _, sit~|wait~ &(longer|more|for), [a|an] <word> post~|ask~|write~ [something, a question] &(in <channel>), <stop> &(if|when ${NOBODY})`;
/** The parts of "when a question in #help sits for an hour with no reply", which come in any order. */
const PIECE = `${SILENCE}, one|any [of them|those] &(go~|sit~|has|is|are|get~|stay~|remain~|wait~), <comma>|<colon> &after, ${POST} [[is|gets] posted|asked], _ later, that|which [is] &(go~|sit~|has|is|get~|stay~|been|wait~), ${PLACE}, ${WITHIN}, ${NEXT_DAY}, there &(for|unanswered|with|without), !(in|on) <person> &in, ($someone|somebody|<person>|i, a|an <word>) post~|ask~|write~ [for help], [has|have|is] [been] (sit~|sat|wait~|go~|gone|left|stay~|remain~) &(there|in|for|unanswered|with|without|more|over|<number>|a|an|half|two|three), [been] go~|sit~|wait~ [more than, over] _ &(with|without|unanswered|for), means &<word>|<person>, <word> &(get~ no|nothing), should|must &(wait|sit|stay, go unanswered|ignored|without|more|over|longer|for|a|an|<number>), and|but &(${SILENCE}), ${FRAME}`;

function findUnanswered(
  tokens: Token[],
  text: string,
): { tokens: Token[]; values: Json[]; apart?: Token[] } | undefined {
  const read = readerOf("minutes", text);
  for (const start of tokens.keys()) {
    const isOpened = isAt(tokens, start, `if|when|whenever|where|about|on|should|to|of|let|want|${PASSING}`);
    if (
      !isOpened &&
      ((start > 0 && !isAt(tokens, start - 1, "<stop>") && !isAt(tokens, start - 3, `${PASSING} to me|<person>`)) ||
        !isAt(
          tokens,
          start,
          `${NOBODY}, no ${RESPONSE}, unanswered, after, ${POST}, nothing in, <plural> [post|ask|write] in <channel>`,
        ))
    )
      continue;
    const values: Json[] = [];
    let end = start + Number(isOpened);
    const next = (): PatternMatch<Json> | undefined =>
      matchAt(`${PIECE}, !(in|for|within|after) [more than, over] _ &(with|without|for|unanswered)`, tokens, end, {
        read,
      });
    for (let piece = next(); piece; piece = next()) {
      values.push(...piece.values);
      end = piece.end;
    }
    const isRule = matchAt("do not let, i do not want", tokens, 0)?.end === start + 1;
    const own = tokens.slice(isRule ? 0 : start, end);
    if (!says(own, SILENCE)) continue;
    if (says(own, "<channel>"))
      return {
        tokens: own,
        values,
        apart: find("if|when (one|it|that|any does|do|is|happens) &($, <comma>|<stop>)", tokens, {}, end)?.tokens ?? [],
      };
    const watched = find(
      "(watch|monitor, keep an eye on) [the] <channel> [channel] [<comma>|<stop>] [and]",
      tokens.slice(0, start),
    );
    if (watched) return { tokens: own, values, apart: watched.tokens };
    // The channel may be named in a remark that gives the reason: "Customers in #vip shouldn't wait. If nobody…"
    const remark = tokens.slice(0, start);
    const isReason =
      isAt(remark, 0, "... <channel> ... <stop> $") &&
      remark.filter(({ kind }) => kind === "stop" || kind === "channel").length === 2;
    if (
      isReason &&
      says(remark, "should|must|keep|are|is|get~|need~|deserve~|ask~|go~|come~") &&
      !says(remark, "if|when|whenever|every|<person>")
    )
      return {
        tokens: tokens.slice(0, end),
        values: [...values, ...(find("_", remark, { read })?.values ?? [])],
      };
  }
  return undefined;
}

export function channelIn({ tokens }: { tokens: Token[] }): string {
  return tokens.find(({ kind }) => kind === "channel")?.value ?? "";
}

export function unansweredFor(length: string): string {
  return `Nobody has answered this in ${length}:`;
}

export function ifUnansweredAfter(
  length: string,
  id: string,
  steps: Node[],
  [action, field] = [CHECK, "unanswered"],
): Node[] {
  const test = { written: { left: { $ref: `${id}.${field}` }, op: "eq", right: true } } as const;
  return [
    { kind: "wait", length, spans: [] },
    { kind: "opaque", written: { id, action }, spans: [] },
    { kind: "where", test, steps, otherwise: [], spans: [] },
  ];
}

/** "If nobody answers in #support within an hour, ping @Lee." */
export const readUnanswered: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "<channel>") || !lexicon.catalog.actions.has(CHECK)) return undefined;
  const match = findUnanswered(tokens, text);
  if (!match) return undefined;
  const stop = tokens[tokens.indexOf(match.tokens.at(-1) as Token) + 1];
  // A rule that is stated by itself leads into the sentence after it.
  const span = spanOver([...match.tokens, ...(stop?.kind === "stop" && match.tokens[0] === tokens[0] ? [stop] : [])]);
  const later = new Scan(tokens.filter((token) => !match.tokens.includes(token)));
  const waited =
    match.values[0] ??
    (says(match.tokens, NEXT_DAY) ? 24 * 60 : later.take("after|within _", readerOf("minutes", text))?.values[0]);
  // "…means @Kim gets a ping" names who hears, with no order.
  const isPinged = says(match.tokens, "means $") && later.take(PINGED);
  const isPassedOn =
    later.take(
      "^ (should|must, needs|has to) go|be|get [sent|posted|escalated|forwarded|flagged|raised|reported|passed] &to|in|with",
    ) ?? isAt(match.tokens, 0, PASSING);
  const spans = [span, ...(match.apart ?? []), ...later.used()];
  const channel = channelIn({ tokens: [...match.tokens, ...(match.apart ?? [])] });
  const length = describeDuration(Number(waited ?? 60) * MINUTE);
  const author = match.tokens.find(({ kind }) => kind === "person");
  const poster = says(match.tokens, "i post~|ask~|write~, my") ? "i post" : "someone posts";
  // "Flag any post that … to @Dana" has the silence inside its order.
  const order = isPassedOn ? ", send it" : isPinged ? ", ping" : "";
  const words = `if ${author ? `${text.slice(author.start, author.end)} posts` : poster} in #c${order}`;
  if (words.length > span.end - span.start) return undefined;
  return {
    spans,
    standIn: { at: span.start, words },
    complete(chores): boolean {
      const chore = chores.find(({ when }) => when.kind === "event" && when.params.channel === "#c");
      if (chore?.when.kind !== "event") return false;
      chore.when.params.channel = channel;
      chore.spans.push(...spans);
      for (const order of nodesOf(chore.steps, "do")) {
        if (!lexicon.verb(order.verb)?.reaches || order.verb === "slack.reply_in_thread") continue;
        order.text ??= unansweredFor(length);
        order.show ??= ["@default"];
      }
      const thread = find("in the thread $", tokens)?.tokens;
      if (thread && !nodesOf(chore.steps, "do").some(({ verb }) => verb === "slack.reply_in_thread"))
        chore.steps.push(
          objection(thread, "I can message them, but can't mention them in the thread. Is that all right?", {
            "Message them": "",
          }),
        );
      // A later step would be taken whether or not an answer came meanwhile.
      const pause = nodesOf(chore.steps, "wait")[0]?.spans;
      if (pause?.length) chore.steps.push(objection(pause, UNCLEAR_STAGE, {}));
      chore.steps = ifUnansweredAfter(length, "answers", chore.steps);
      chore.settings.name = `Unanswered in ${channel.replace(/^<.*/, "Slack")}`;
      if (says(match.tokens, "customer|client|team|we, a|an <word> ask~|write~|writes"))
        chore.notes.push("I can't tell your team from others there, so I count everyone alike.");
      if (waited === undefined) chore.notes.push("You didn't say how long to wait, so I wait 1 hour.");
      const counted = "An answer is another person's reply in the thread, or their message that mentions the author.";
      chore.notes.push(
        says(match.tokens, "question|request") ? `I watch every message, question or not. ${counted}` : counted,
      );
      return true;
    },
  };
};
