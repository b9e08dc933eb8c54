/** Chores about what has not happened: no answer in a channel, no post from someone, no reply to a mail. */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import { capitalize } from "../../../common/words.js";
import { find, isAt, type PatternMatch, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { allNodes, type Node, nodesOf } from "../../tree.js";
import { objection, type PhraseReader, PING, replaceOrder, spanOver } from "./phrase.js";

const NOBODY = "(nobody|noone|no-one, no one)";
const RESPONSE = "reply|answer|response";
const RESPOND = "answer~|reply~|respond~";
const POST = "(a|an|any|the [new] message|question|post|request|thread, something|anything, question|message|post)";
const PLACE = "in|on|to [the] <channel> [channel]";
const IGNORED = `(go~|is|are|sit~|stay~|remain~|has [been|gone] [still|left] unanswered, [has|have] [had|got|get~|receive~] no ${RESPONSE}, has|have|does|do|is not [been] (${RESPOND} [to], get~|had|receive~ a|an|any ${RESPONSE}))`;
const WITHIN = "within|in|for|after [more than, over] _";
const UNANSWERED = [
  `if|when|whenever ${NOBODY} [has] ${RESPOND} [[to] ${POST}] ${PLACE} [${WITHIN}]`,
  `if|when|whenever ${NOBODY} [has] ${RESPOND} [[to] ${POST}] ${WITHIN} ${PLACE}`,
  `(if|when|whenever|about ${POST}) [posted] ${PLACE} [that] ${IGNORED} [${WITHIN}]`,
  `if|when|whenever ${POST} ${IGNORED} ${PLACE} [${WITHIN}]`,
  `if|when|whenever $someone post~|ask~|write~ [${POST}] ${PLACE} and ${NOBODY} [has] ${RESPOND} [${WITHIN}]`,
];

function channelIn({ tokens }: PatternMatch<unknown>): string {
  return tokens.find(({ kind }) => kind === "channel")?.value ?? "";
}

/** "If nobody answers in #support within an hour, ping @Lee." */
export const readUnanswered: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "<channel>") || !lexicon.catalog.actions.has("slack.check_answered")) return undefined;
  const match = new Scan(tokens).take(UNANSWERED, readerOf("minutes", text));
  if (!match) return undefined;
  const span = spanOver(match.tokens);
  const length = describeDuration(Number(match.values[0] ?? 60) * MINUTE);
  return {
    spans: [span],
    standIn: { at: span.start, words: "if someone posts in #c" },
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

const WHOEVER = "(whoever, [the] anyone|anybody|everyone|everybody|those|people|members|folks [in <channel>] who|that)";
const SILENT =
  "has|have|did not [yet] post~|write~|written|share~|update~ [yet] [anything, a|an|their [weekly|daily|status] update|standup|status]";
const PERIODS = { today: "today, this morning", "this week": "this|that week", "this month": "this|that month" };

/** "Remind whoever hasn't posted in #updates", and "tell me who hasn't". */
export const readSilent: PhraseReader = (tokens, { text, lexicon }) => {
  const reminding = find(`remind|nudge|ping|dm|message|chase|nag|poke ${WHOEVER} ${SILENT} [${PLACE}, there]`, tokens);
  const match = reminding ?? find(`[a list of] (who, ${WHOEVER}) ${SILENT} [${PLACE}, there]`, tokens);
  if (!match || !lexicon.verb("slack.remind_silent") || (!reminding && !channelIn(match))) return undefined;
  const rest = new Scan(tokens.slice(match.end));
  rest.take("^ yet");
  const said = Object.entries(PERIODS).find(([, words]) => rest.take(`(${words}) [yet]`))?.[0];
  const isWeekly = says(tokens, "weekly|week|$weekday") && !says(tokens, "$weekday and|to|through|<comma> $weekday");
  const period = said ?? (says(tokens, "month|monthly") ? "this month" : isWeekly ? "this week" : "today");
  const params = { channel: channelIn(match), period };
  const span = spanOver(match.tokens);
  const own = reminding ? ownWords(rest, text) : undefined;
  const spans = [span, ...rest.used()];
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
  `if|when|whenever (a|an|the|any ${OUTSIDER}, $someone, they|people) has|have|does|do|did not (${RESPOND}, get~|got|gotten|write~|written back) [to ${MY_MAIL}, ${MY_MAIL}] [${WITHIN}]`,
  `if|when|whenever (${NOBODY} [has] ${RESPOND} [to] ${MY_MAIL}, i have|do not hear~|heard back [from a|an|the ${OUTSIDER}, from $someone]) [${WITHIN}]`,
  `if|when|whenever|for|to [an|a|any|every] email|mail [that] i [have] send~|sent [that|which] ${IGNORED} [${WITHIN}]`,
];
const FOLLOW_UP =
  "(draft|prepare [me] [a|an] [polite|short|quick|gentle|friendly] (follow-up|followup|nudge|reminder|chaser, follow up) [email|mail|draft], write|create|make [me] [a|an] [polite|short|quick|gentle|friendly] (follow-up|followup, follow up) draft) [to|for them|me]";

/** "If a customer hasn't replied in five days, draft a follow-up." */
export const readFollowUp: PhraseReader = (tokens, { text, lexicon }) => {
  const scan = new Scan(tokens);
  const order = scan.take(FOLLOW_UP);
  const silence = order && scan.take(NO_REPLY, readerOf("days", text));
  if (!order || !silence || !lexicon.verb("follow-up-drafts")) return undefined;
  const body = scan.take("saying|with|<colon> <quote>, that says <quote>")?.tokens.at(-1)?.value;
  scan.take("and|then (tell|notify|ping me, let me know)");
  const outsider = find(OUTSIDER, silence.tokens)?.tokens[0] as Token | undefined;
  const [days] = silence.values;
  const params = { ...(days && { days }), ...(body && { body }), ...(outsider && { outside_only: true }) };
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
      if (outsider)
        chore?.notes.push(
          `I can't tell who is a ${outsider.nouns.at(-1)}, so I count everyone outside your own mail domain.`,
        );
      return chore?.when.kind === "schedule";
    },
  };
};
