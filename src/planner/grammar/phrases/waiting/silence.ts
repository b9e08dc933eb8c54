/** Chores about what has not happened: no answer in a channel, and no post from someone. */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { capitalize } from "../../../../common/words.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { shortName } from "../../../compile/name.js";
import { type Node, nodesOf } from "../../../tree.js";
import { CLOCK } from "../people/asking/answers.js";
import { peopleAt } from "../people/asking/order.js";
import { type PhraseReader, PING, replaceOrder, spanOver } from "../phrase.js";

export const NOBODY = "(nobody|noone|no-one, no one) [else, from|on|in the|our team]";
const RESPONSE = "reply|answer|response";
export const RESPOND = "answer~|reply~|respond~";
const POST =
  "(a|an|any|the|my [<word>] message|question|post|request|thread, $someone|anyones|someones [is] ?message|question|post|request, something|anything, question|message|post)";
const PLACE = "in|on|to|from [the] <channel> [channel]";
const IGNORED = `(go~|is|are|sit~|stay~|remain~|has [been|gone|sat] [still|left] unanswered, [has|have] [had|got|get~|receive~] no ${RESPONSE}, has|have|does|do|is not [been] (${RESPOND} [to], get~|had|receive~ a|an|any ${RESPONSE}))`;
export const WITHIN = "within|in|for|after|since [more than, over] _";
export const SILENCE = `[that|which] ${NOBODY} [has] (${RESPOND} [to], pick~ [it] up, get~|got|gotten back [to them|me]) [it], [that|which|but] [should|must not|never] ${IGNORED}, [there is|are] [still] [with] no ${RESPONSE}, without|for [a|an|any] ${RESPONSE}, unanswered|ignored, get~|hear~ (nothing [back], no ${RESPONSE}), is|has not [been] picked up`;
const PASSING = "flag|escalate|forward|report";
const NEXT_DAY = "by [the] (next day|morning, day after)";
/** The parts of "when a question in #help sits for an hour with no reply", which come in any order. */
const PIECE = `${SILENCE}, one|any [of them|those] &(go~|sit~|has|is|are|get~|stay~|remain~|wait~), <comma>|<colon> &after, ${POST} [posted|asked], that|which [is] &(go~|sit~|has|is|get~|stay~|been|wait~), ${PLACE}, ${WITHIN}, ${NEXT_DAY}, there &(for|unanswered|with|without), !(in|on) <person> &in, ($someone|somebody|<person>|i, a customer|client|user) post~|ask~|write~ [for help], [has|have|is] [been] (sit~|sat|wait~|go~|gone|left|stay~|remain~) &(there|in|for|unanswered|with|without|more|over|<number>|a|an), and|but &(${SILENCE})`;

function findUnanswered(
  tokens: Token[],
  text: string,
): { tokens: Token[]; values: Json[]; apart?: Token[] } | undefined {
  const read = readerOf("minutes", text);
  for (const start of tokens.keys()) {
    const isOpened = isAt(tokens, start, `if|when|whenever|about|should|to|of|let|${PASSING}`);
    if (!isOpened && (start > 0 || !isAt(tokens, 0, `${NOBODY}, no ${RESPONSE}, unanswered, ${POST}`))) continue;
    const values: Json[] = [];
    let end = start + Number(isOpened);
    const next = (): PatternMatch<Json> | undefined =>
      matchAt(`${PIECE}, !(in|for|within|after) [more than, over] _ &(with|without|for)`, tokens, end, { read });
    for (let piece = next(); piece; piece = next()) {
      values.push(...piece.values);
      end = piece.end;
    }
    const own = tokens.slice(start === 2 && isAt(tokens, 0, "do not let") ? 0 : start, end);
    if (!says(own, SILENCE)) continue;
    if (says(own, "<channel>"))
      return {
        tokens: own,
        values,
        apart: find("if|when (one|it|that|any does|do|is|happens) $", tokens, {}, end)?.tokens ?? [],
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
      says(remark, "should|must|keep|are|is|get~|need~|deserve~") &&
      !says(remark, "if|when|whenever|every|<person>")
    )
      return {
        tokens: tokens.slice(0, end),
        values: [...values, ...(find("within|for|after|than|over _", remark, { read })?.values ?? [])],
      };
  }
  return undefined;
}

function channelIn({ tokens }: { tokens: Token[] }): string {
  return tokens.find(({ kind }) => kind === "channel")?.value ?? "";
}

export function unansweredFor(length: string): string {
  return `Nobody has answered this in ${length}:`;
}

export function ifUnansweredAfter(length: string, id: string, steps: Node[]): Node[] {
  const test = { written: { left: { $ref: `${id}.unanswered` }, op: "eq", right: true } } as const;
  return [
    { kind: "wait", length, spans: [] },
    { kind: "opaque", written: { id, action: "slack.check_answered" }, spans: [] },
    { kind: "where", test, steps, otherwise: [], spans: [] },
  ];
}

/** "If nobody answers in #support within an hour, ping @Lee." */
export const readUnanswered: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "<channel>") || !lexicon.catalog.actions.has("slack.check_answered")) return undefined;
  const match = findUnanswered(tokens, text);
  if (!match) return undefined;
  const stop = tokens[tokens.indexOf(match.tokens.at(-1) as Token) + 1];
  // A rule that is stated by itself leads into the sentence after it.
  const span = spanOver([...match.tokens, ...(stop?.kind === "stop" && match.tokens[0] === tokens[0] ? [stop] : [])]);
  const later = new Scan(tokens.filter((token) => !match.tokens.includes(token)));
  const waited =
    match.values[0] ??
    (says(match.tokens, NEXT_DAY) ? 24 * 60 : later.take("after|within _", readerOf("minutes", text))?.values[0]);
  const isPassedOn =
    later.take("^ should|must go|be [sent|posted|escalated|forwarded] &to|in") ?? isAt(match.tokens, 0, PASSING);
  const spans = [span, ...(match.apart ?? []), ...later.used()];
  const channel = channelIn({ tokens: [...match.tokens, ...(match.apart ?? [])] });
  const length = describeDuration(Number(waited ?? 60) * MINUTE);
  const author = match.tokens.find(({ kind }) => kind === "person");
  const poster = says(match.tokens, "i post~|ask~|write~, my") ? "i post" : "someone posts";
  // "Flag any post that … to @Dana" has the silence inside its order.
  const order = isPassedOn ? ", send it" : "";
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
      chore.steps = ifUnansweredAfter(length, "answers", chore.steps);
      chore.settings.name = `Unanswered in ${channel.replace(/^<.*/, "Slack")}`;
      if (says(match.tokens, "customer|client|team"))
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

const WHOEVER =
  "(whoever [in <channel>], [the] any|anyone|anybody|everyone|everybody|those|people|members|folks [in|of <channel>] who|that)";
const SILENT =
  "([still] has|have|did not [yet] (post~|write~|written|share~|update~|put|said|drop~|submit~|done|given|sent, check~ in) [yet] [anything, a|an|their|his|her [weekly|daily|status] update|standup|status|report|check-in], is|are [still] missing &from)";
const CHASE =
  "(remind|nudge|ping|dm|message|chase|nag|poke|prod|bug, chase up, follow up with, give|send a [gentle|friendly|quick] poke|nudge|reminder|dm to)";
const PERIODS = {
  today: "today, this|that morning, that day, by then",
  "this week": "this|that week",
  "this month": "this|that month",
};

/** The post that is due is named first: "remind @Kim to post in #goals if she hasn't", "everyone in #goals should post". */
export const readDuePost: PhraseReader = (tokens, { text, lexicon }) => {
  const posting = "post|write|share|put [a|an|their|his|her [weekly|daily|status] update|standup|status]";
  const not = "[still] has|have not [already|yet|posted, done so|it] [yet]";
  const told = find(`to ${posting} ${PLACE}`, tokens);
  const order = told && find(`${CHASE} &<person>`, tokens.slice(0, told.start));
  const rule = find(
    `^ everyone|everybody|people [${PLACE}] (should|must, needs|has|have to, is|are supposed|meant to) ${posting} [${PLACE}] [by]`,
    tokens,
  );
  const ending = find(
    rule
      ? `<stop>|<comma> [so] ${CHASE} (${WHOEVER}, the ones who) ${not} $`
      : `[<comma>] [but] [only] (if he|she|they ${not}, unless he|she|they [already] has|have|did [already] [posted, done so|it]) $`,
    tokens,
  );
  const due = rule ?? told;
  if (!ending || !due || !channelIn(due) || !(rule || order) || !lexicon.verb("slack.remind_silent")) return undefined;
  const list = order && peopleAt(tokens, order.end);
  const head = spanOver(rule?.tokens ?? tokens.slice(order?.start, list?.end));
  const period = periodIn(tokens);
  const params = { channel: channelIn(due), period, ...(list && { people: list.names.join(", ") }) };
  const spans = [head, ...due.tokens, ...ending.tokens];
  return {
    spans,
    standIn: { at: head.start, words: says(due.tokens, "by") ? `${PING} at` : PING },
    complete(chores): boolean {
      const chore = replaceOrder(
        chores,
        head.start,
        [{ kind: "do", verb: "slack.remind_silent", params, spans }],
        text,
      );
      if (!chore) return false;
      chore.settings.name = nameForSilent("Remind whoever", params.channel);
      chore.notes.push(`You didn't say since when, so I count posts from ${period}.`);
      return true;
    },
  };
};

/** The stretch that the chore's own rhythm suggests. */
function periodIn(tokens: Token[]): string {
  const isWeekly = says(tokens, "weekly|week|$weekday") && !says(tokens, "$weekday and|to|through|<comma> $weekday");
  return says(tokens, "month|monthly") ? "this month" : isWeekly ? "this week" : "today";
}

/** "Remind whoever hasn't posted in #updates", and "tell me who hasn't". */
export const readSilent: PhraseReader = (all, { text, lexicon }) => {
  const named = find(
    `[out] of|among &(<person> <comma>|and|<person>), ?${CHASE} &(<person> ... if they|he|she ${SILENT}), ?if &(<person> ... ${SILENT})`,
    all,
  );
  const list = named && peopleAt(all, named.end, "and|or");
  const listed = named && list ? all.slice(named.tokens.length > 0 ? named.start : named.end, list.end) : [];
  const unlisted = all.filter((token) => !listed.includes(token));
  // The order and its condition may have the time between them.
  const timed = list && find(`?${CHASE} &(at|on|every|each|daily ... if they|he|she)`, unlisted);
  const time = timed ? unlisted.slice(timed.end, find("if", unlisted, {}, timed.end)?.start) : [];
  const tokens = unlisted.filter((token) => !time.includes(token));
  // The order may come last: "see who hasn't posted, and nudge them".
  const chasing = find(
    `[<comma>|<stop>] [and] [then] (${CHASE} him|her|them, give|send him|her|them a [gentle|friendly|quick] poke|nudge|reminder|dm)`,
    tokens,
  );
  const opening = `${CHASE} (${WHOEVER}${list ? ", if they|he|she" : ""})${chasing ? `, (check|see|find [out], look at) who [in <channel>], if ${list ? "[any]" : "someone|anyone|anybody|somebody [in <channel>]"}` : ""}`;
  const reminding = find(`(${opening}) ${SILENT} [${PLACE}, there]`, tokens);
  const match =
    reminding ??
    find(`[a list of, the names of] (who [in <channel>], which, ${WHOEVER}) ${SILENT} [${PLACE}, there]`, tokens);
  if (!match || !lexicon.verb("slack.remind_silent") || (!reminding && !channelIn(match))) return undefined;
  const rest = new Scan(tokens.slice(match.end));
  rest.take("^ yet");
  if (reminding && chasing) rest.use(chasing.tokens);
  const said = Object.entries(PERIODS).find(([, words]) => rest.take(`(${words}) [yet]`))?.[0];
  const period = said ?? periodIn(tokens);
  const params = { channel: channelIn(match), period, ...(list && { people: list.names.join(", ") }) };
  const span = spanOver(match.tokens);
  const own = reminding ? ownWords(rest, text) : undefined;
  const spans = [...(time.length > 0 ? match.tokens : [span]), ...rest.used(), ...listed];
  // "Hasn't posted by 11" says when to look.
  const by = isAt(rest.rest(), 0, `by ${CLOCK}`) ? rest.rest()[0] : undefined;
  const words = reminding ? PING : "“x”";
  return {
    spans,
    standIn: { at: span.start, words: by ? `${words.padEnd(by.start - span.start)}at` : words },
    complete(chores): boolean {
      const chore = reminding
        ? replaceOrder(
            chores,
            span.start,
            [{ kind: "do", verb: "slack.remind_silent", params: { ...params, ...(own && { text: own }) }, spans }],
            text,
          )
        : chores.find(({ steps }) => nodesOf(steps, "do").some((order) => order.text === "x"));
      if (!chore) return false;
      if (!reminding) {
        for (const order of nodesOf(chore.steps, "do")) if (order.text === "x") order.text = "{{silent.text}}";
        const read: Node = { kind: "opaque", written: { id: "silent", action: "slack.find_silent", params }, spans };
        chore.steps.unshift(read);
      }
      chore.settings.name = nameForSilent(reminding ? "Remind whoever" : "Who", params.channel);
      if (!said) chore.notes.push(`You didn't say since when, so I count posts from ${period}.`);
      return true;
    },
  };
};

function ownWords(rest: Scan, text: string): string | undefined {
  const quoted = rest.take("[saying|with|<colon>] <quote>")?.tokens.at(-1)?.value;
  if (!quoted) rest.take("^ and ask|tell|remind them &to");
  const order =
    quoted ??
    (isAt(rest.rest(), 0, "to") && !says(rest.rest(), "every|each|at|<comma>|and|<channel>") ? rest.rest() : undefined);
  if (typeof order !== "object") return order;
  rest.use(order);
  return capitalize(wordsOf(text, order.slice(1)));
}

function nameForSilent(who: string, channel = ""): string {
  return shortName(`${who} hasn't posted in ${channel}`).replace(/ in$/, "");
}
