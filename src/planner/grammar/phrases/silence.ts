/** Chores about what has not happened: no answer in a channel, no post from someone, no reply to a mail. */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import type { Json } from "../../../common/json.js";
import { capitalize } from "../../../common/words.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { allNodes, type Node, nodesOf } from "../../tree.js";
import { peopleAt } from "./asking.js";
import { objection, type PhraseReader, PING, replaceOrder, spanOver } from "./phrase.js";

const NOBODY = "(nobody|noone|no-one, no one)";
const RESPONSE = "reply|answer|response";
const RESPOND = "answer~|reply~|respond~";
const POST = "(a|an|any|the [<word>] message|question|post|request|thread, something|anything, question|message|post)";
const PLACE = "in|on|to [the] <channel> [channel]";
const IGNORED = `(go~|is|are|sit~|stay~|remain~|has [been|gone|sat] [still|left] unanswered, [has|have] [had|got|get~|receive~] no ${RESPONSE}, has|have|does|do|is not [been] (${RESPOND} [to], get~|had|receive~ a|an|any ${RESPONSE}))`;
const WITHIN = "within|in|for|after|since [more than, over] _";
const SILENCE = `${NOBODY} [has] (${RESPOND} [to], pick~ [it] up, get~|got|gotten back) [it], [that|which|but] ${IGNORED}, [there is|are] [still] [with] no ${RESPONSE}, without [a|an|any] ${RESPONSE}, unanswered|ignored, get~|hear~ (nothing [back], no ${RESPONSE}), is|has not [been] picked up`;
/** The parts of "when a question in #help sits for an hour with no reply", which come in any order. */
const PIECE = `${SILENCE}, ${POST} [posted|asked], ${PLACE}, ${WITHIN}, ($someone|somebody|<person>|i) post~|ask~|write~, [has|have|is] [been] (sit~|sat|wait~|go~|gone|left|stay~|remain~) &(for|unanswered|with|without|more|over|<number>|a|an), and|but &(${SILENCE})`;

function findUnanswered(tokens: Token[], text: string): Pick<PatternMatch<Json>, "tokens" | "values"> | undefined {
  const read = readerOf("minutes", text);
  for (const start of tokens.keys()) {
    const isOpened = isAt(tokens, start, "if|when|whenever|about|should");
    if (!isOpened && (start > 0 || !isAt(tokens, 0, `${NOBODY}, no ${RESPONSE}, unanswered`))) continue;
    const values: Json[] = [];
    let end = start + Number(isOpened);
    const next = (): PatternMatch<Json> | undefined =>
      matchAt(`${PIECE}, !(in|for|within|after) _ &(with|without)`, tokens, end, { read });
    for (let piece = next(); piece; piece = next()) {
      values.push(...piece.values);
      end = piece.end;
    }
    const own = tokens.slice(start, end);
    if (says(own, SILENCE) && says(own, "<channel>")) return { tokens: own, values };
  }
  return undefined;
}

function channelIn({ tokens }: { tokens: Token[] }): string {
  return tokens.find(({ kind }) => kind === "channel")?.value ?? "";
}

/** "If nobody answers in #support within an hour, ping @Lee." */
export const readUnanswered: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "<channel>") || !lexicon.catalog.actions.has("slack.check_answered")) return undefined;
  const match = findUnanswered(tokens, text);
  if (!match) return undefined;
  const span = spanOver(match.tokens);
  const length = describeDuration(Number(match.values[0] ?? 60) * MINUTE);
  const author = match.tokens.find(({ kind }) => kind === "person");
  const poster = says(match.tokens, "i post~|ask~|write~") ? "i" : "someone";
  const words = `if ${author ? text.slice(author.start, author.end) : poster} posts in #c`;
  if (words.length > span.end - span.start) return undefined;
  return {
    spans: [span],
    standIn: { at: span.start, words },
    complete(chores): boolean {
      const chore = chores.find(({ when }) => when.kind === "event" && when.params.channel === "#c");
      if (chore?.when.kind !== "event") return false;
      chore.when.params.channel = channelIn(match);
      chore.spans.push(span);
      for (const order of nodesOf(chore.steps, "do")) {
        if (!lexicon.verb(order.verb)?.reaches || order.verb === "slack.reply_in_thread") continue;
        order.text ??= `Nobody has answered this in ${length}:`;
        order.show ??= ["@default"];
      }
      const test = { written: { left: { $ref: "answers.unanswered" }, op: "eq", right: true } } as const;
      chore.steps = [
        { kind: "wait", length, spans: [] },
        { kind: "opaque", written: { id: "answers", action: "slack.check_answered" }, spans: [] },
        { kind: "where", test, steps: chore.steps, otherwise: [], spans: [] },
      ];
      chore.settings.name = `Unanswered in ${channelIn(match).replace(/^<.*/, "Slack")}`;
      if (match.values.length === 0) chore.notes.push("You didn't say how long to wait, so I wait 1 hour.");
      const counted = "An answer is another person's reply in the thread, or their message that mentions the author.";
      chore.notes.push(
        says(match.tokens, "question|request") ? `I watch every message, question or not. ${counted}` : counted,
      );
      return true;
    },
  };
};

const WHOEVER =
  "(whoever, [the] any|anyone|anybody|everyone|everybody|those|people|members|folks [in <channel>] who|that)";
const SILENT =
  "[still] has|have|did not [yet] post~|write~|written|share~|update~ [yet] [anything, a|an|their [weekly|daily|status] update|standup|status]";
const PERIODS = { today: "today, this morning", "this week": "this|that week", "this month": "this|that month" };

/** "Remind whoever hasn't posted in #updates", and "tell me who hasn't". */
export const readSilent: PhraseReader = (all, { text, lexicon }) => {
  const named = find("[out] of|among &(<person> <comma>|and|<person>)", all);
  const list = named && peopleAt(all, named.end);
  const listed = named && list ? all.slice(named.start, list.end) : [];
  const tokens = all.filter((token) => !listed.includes(token));
  const reminding = find(`remind|nudge|ping|dm|message|chase|nag|poke ${WHOEVER} ${SILENT} [${PLACE}, there]`, tokens);
  const match = reminding ?? find(`[a list of] (who, ${WHOEVER}) ${SILENT} [${PLACE}, there]`, tokens);
  if (!match || !lexicon.verb("slack.remind_silent") || (!reminding && !channelIn(match))) return undefined;
  const rest = new Scan(tokens.slice(match.end));
  rest.take("^ yet");
  const said = Object.entries(PERIODS).find(([, words]) => rest.take(`(${words}) [yet]`))?.[0];
  const isWeekly = says(tokens, "weekly|week|$weekday") && !says(tokens, "$weekday and|to|through|<comma> $weekday");
  const period = said ?? (says(tokens, "month|monthly") ? "this month" : isWeekly ? "this week" : "today");
  const params = { channel: channelIn(match), period, ...(list && { people: list.names.join(", ") }) };
  const span = spanOver(match.tokens);
  const own = reminding ? ownWords(rest, text) : undefined;
  const spans = [span, ...rest.used(), ...listed];
  return {
    spans,
    standIn: { at: span.start, words: reminding ? PING : "“x”" },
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
      chore.settings.name = `${reminding ? "Remind whoever" : "Who"} hasn't posted`;
      if (!said) chore.notes.push(`You didn't say since when, so I count posts from ${period}.`);
      return true;
    },
  };
};

function ownWords(rest: Scan, text: string): string | undefined {
  const quoted = rest.take("[saying|with|<colon>] <quote>")?.tokens.at(-1)?.value;
  const order =
    quoted ??
    (isAt(rest.rest(), 0, "to") && !says(rest.rest(), "every|each|at|<comma>|and|<channel>") ? rest.rest() : undefined);
  if (typeof order !== "object") return order;
  rest.use(order);
  return capitalize(wordsOf(text, order.slice(1)));
}

const OUTSIDER = "customer|client|prospect|lead|vendor|supplier|candidate";
const MY_MAIL = "(my|an|a|the|any email|mail|message [[that] i send~|sent], me|us)";
const NO_REPLY = [
  `if|when|whenever i [have] (email~|mail~|write~|contact~ [to], send~ [an|a] email|mail [to]) [a|an|the|any ${OUTSIDER}, $someone|somebody] and|but [i|they|he|she] (hear~|heard|get~ nothing [back], [has|have|does|do|did] not|never (hear~|heard|get~|write~ back, ${RESPOND}), ${SILENCE}) [${WITHIN}]`,
  `if|when|whenever [a|an|the|any ${OUTSIDER}, $someone|somebody, they|people] has|have|does|do|did not (${RESPOND}, get~|got|gotten|write~|written back) [to ${MY_MAIL}, ${MY_MAIL}] [${WITHIN}]`,
  `if|when|whenever (${NOBODY} [has] ${RESPOND} [to] ${MY_MAIL}, i have|do not hear~|heard back [from a|an|the ${OUTSIDER}, from $someone]) [${WITHIN}]`,
  `[if|when|whenever|where|for|to] [an|a|any|every|my] (email|mail|message ([that] i [have] send~|sent, of mine), sent email|mail) [to the <word>] [<colon>|<comma>] [if] (${SILENCE}) [${WITHIN}]`,
];
const FOLLOW_UP =
  "(draft|prepare [me] [a|an] [polite|short|quick|gentle|friendly|courteous|brief|kind|nice] (follow-up|followup|nudge|reminder|chaser, follow up) [email|mail|draft], write|create|make [me] [a|an] [polite|short|quick|gentle|friendly] (follow-up|followup, follow up) draft) [to|for them|me]";

/** "If a customer hasn't replied in five days, draft a follow-up." */
export const readFollowUp: PhraseReader = (tokens, { text, lexicon }) => {
  const scan = new Scan(tokens);
  const order = scan.take(FOLLOW_UP);
  if (!order || says(tokens, "<channel>")) return undefined;
  const to = scan
    .take("[to|from|at] [<bracket>] <address>|<domain> [<bracket>]")
    ?.tokens.find(({ kind }) => kind === "address" || kind === "domain")?.value;
  const subject = scan
    .take("with|about <quote> in [the] subject [line], with [the] subject <quote>, whose subject $holds|is <quote>")
    ?.tokens.find(({ kind }) => kind === "quote")?.value;
  const working = scan.take("within|in|for|after _ business|working|work days", readerOf("number", text))?.values[0];
  // What narrows it down may stand in the middle of the condition.
  const rest = new Scan(scan.rest());
  const silence = rest.take(NO_REPLY, readerOf("days", text));
  scan.use(rest.used());
  if (!silence || !lexicon.verb("follow-up-drafts")) return undefined;
  const body = scan.take("saying|with|<colon> <quote>, that says <quote>")?.tokens.at(-1)?.value;
  scan.take("and|then (tell|notify|ping me, let me know)");
  const outsider = find(OUTSIDER, silence.tokens)?.tokens[0] as Token | undefined;
  const days = working ? Math.ceil((Number(working) * 7) / 5) : silence.values[0];
  const params = {
    ...(days && { days }),
    ...(body && { body }),
    ...(outsider && !to && { outside_only: true }),
    ...(to && { to }),
    ...(subject && { subject }),
  };
  const span = spanOver(order.tokens);
  const spans = [span, ...scan.used()];
  return {
    spans,
    standIn: { at: span.start, words: PING },
    complete(chores): boolean {
      const chore = replaceOrder(
        chores,
        span.start,
        [{ kind: "recipe", name: "follow-up-drafts", params, steps: [], spans }],
        text,
      );
      const others = chore?.steps.filter(({ kind }) => kind !== "recipe" && kind !== "hole") ?? [];
      const more = allNodes(others).flatMap((node) => node.spans);
      if (more.length > 0)
        chore?.steps.push(
          objection(more, "I draft the follow-up and tell you, and can't do more with it. What should stand there?"),
        );
      if (working) chore?.notes.push(`I count weekends too, so I wait ${days} days.`);
      if (outsider && !to)
        chore?.notes.push(
          `I can't tell who is a ${outsider.nouns.at(-1)}, so I count everyone outside your own mail domain.`,
        );
      return chore?.when.kind === "schedule";
    },
  };
};
