/** Chores about who has not posted in a channel. */

import { capitalize } from "../../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { shortName } from "../../../compile/name.js";
import { type Node, nodesOf, rewrite } from "../../../tree.js";
import { CLOCK } from "../later-times.js";
import { peopleAt } from "../people/asking/order.js";
import { type PhraseReader, PING, replaceOrder, spanOver } from "../phrase.js";

import { channelIn, PLACE } from "./silence.js";

const WHOEVER =
  "(whoever|whichever [in <channel>], [the] any|anyone|anybody|everyone|everybody|those|ones|people|members|folks [in|of <channel>] who|that)";
const SILENT =
  "(([still] has|have|did not [yet], is|are|has|have [still] yet to, forget~|forgot|fail~ to, still need~ to) (post~|write~|written|share~|update~|put|said|drop~|submit~|done|given|sent|left, check~ in) [yet] [anything|one, a|an|their|his|her [weekly|daily|status] update|standup|status|report|check-in|note|message, their|his|her <word> &(in|on|to <channel>)], is|are [still] missing &from)";
const CHASE =
  "(remind|nudge|ping|dm|message|chase|nag|poke|prod|bug, chase up, follow up with, give|send a [gentle|friendly|quick] poke|nudge|reminder|dm to)";
const OBLIGED = "(should|must, needs|has|have to, is|are supposed|meant|expected to)";
const REMINDED =
  "[should|must] (get~ a [gentle|friendly|quick] reminder|nudge|dm|ping|poke, be|get~ reminded|nudged|pinged|chased)";
const DAYS =
  "every|each|daily|nightly|weekly|monthly|weekday|workday|weekend|today|tomorrow|tonight|$weekday|$unit, on the";
const PERIODS = {
  today: "today, this|that morning, that day, by then",
  "this week": "this|that week",
  "this month": "this|that month, since the start|beginning of the month",
  "since yesterday": "since yesterday",
  "in the last 7 days": 'since last week, in|for|within|over|during (a week, the last|past (week, "7"|seven day))',
  ...Object.fromEntries(
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"].map((day) => [
      `since ${day}`,
      `since [last] ${day.toLowerCase()}`,
    ]),
  ),
};
const SPARING =
  "[<comma>|<bracket>|<stop>] [but] (except [for], apart from, other than, excluding, skip, leave out) &<person>|me";

/** The post that is due is named first: "remind @Kim to post in #goals if she hasn't", "everyone in #goals should post". */
export const readDuePost: PhraseReader = (tokens, { text, lexicon }) => {
  const posting = "post~|write~|written|share~|put [a|an|their|his|her [weekly|daily|status] <word>]";
  const not =
    "[still] has|have not [already|yet|posted, done so|it] [there] [yet] [today, this|that day|week|month, by then] [yet]";
  const told = find(`to ${posting} ${PLACE}`, tokens);
  const order = told && find(`${CHASE} &<person>`, tokens.slice(0, told.start));
  const first = tokens.findIndex(({ kind }) => kind === "person");
  const list = order ? peopleAt(tokens, order.end) : first >= 0 ? peopleAt(tokens, first) : undefined;
  const obliged = `[all|each|both] ${OBLIGED} [all|each|both] [have] ${posting} [${PLACE}] [by]`;
  const lead = find(
    "(check|see if|whether, update|report|note|plan|standup from) $",
    tokens.slice(0, Math.max(first, 0)),
  );
  const expected = lead ? `[all] has|have [all] ${posting} ${PLACE}, is|are due ${PLACE} [by]` : obliged;
  const named = !order && list && matchAt(expected, tokens, list.end);
  const rule = named
    ? { tokens: tokens.slice(lead?.start ?? first, named.end) }
    : find(`everyone|everybody|people [${PLACE}] ${obliged}`, order || list ? [] : tokens);
  const ending = find(
    rule
      ? `[<stop>|<comma>] [so|and] ${CHASE} ${WHOEVER} [of them] (${not}, is|are [still] missing) [then, at that point] $`
      : `[<comma>] [but] [only] (if he|she|they ${not}, ${WHOEVER} ${not}, (skip, leave out) ${WHOEVER} [has|have] already [has|have] posted [there] [today, this|that day|week], unless he|she|they [already] has|have|did [already] [posted, done so|it]) $`,
    tokens,
  );
  const due = rule ?? told;
  if (!ending || !due || !channelIn(due) || !(rule || order) || !lexicon.verb("slack.remind_silent")) return undefined;
  const head = spanOver(rule?.tokens ?? tokens.slice(order?.start, list?.end));
  const said = Object.entries(PERIODS).find(([, words]) => says(ending.tokens, words))?.[0];
  const period = said ?? periodIn(tokens);
  const params = { channel: channelIn(due), period, ...(list && { people: list.names.join(", ") }) };
  // A time may stand between the rule and the order: "…on Fridays. At 3pm that day, remind…"
  const between = new Scan(tokens.slice(tokens.indexOf(due.tokens.at(-1) as Token), ending.start));
  between.takeAll("that day, <stop> &at");
  const by = isAt(between.tokens, 1, "$weekday") ? "on" : "at";
  const spans = [head, ...due.tokens, ...between.used(), ...ending.tokens];
  return {
    spans,
    standIn: { at: head.start, words: says(due.tokens, "by") ? `${PING} ${by}` : PING },
    complete(chores): boolean {
      const chore = replaceOrder(
        chores,
        head.start,
        [{ kind: "do", verb: "slack.remind_silent", params, spans }],
        text,
      );
      if (!chore) return false;
      chore.settings.name = nameForSilent("Remind whoever", params.channel);
      if (!said) chore.notes.push(`You didn't say since when, so I count posts from ${period}.`);
      return true;
    },
  };
};

/** The stretch that the chore's own rhythm suggests. */
function periodIn(tokens: Token[]): string {
  const isWeekly =
    says(tokens, "weekly|week|$weekday") &&
    !says(tokens, "$weekday and|to|through|<comma> $weekday, every|each day|weekday|morning|evening, daily");
  return says(tokens, "month|monthly") ? "this month" : isWeekly ? "this week" : "today";
}

/** "Remind whoever hasn't posted in #updates", and "tell me who hasn't". */
export const readSilent: PhraseReader = (whole, { text, lexicon }) => {
  const { except, words: excusing } = excusedIn(whole);
  const all = whole.filter((token) => !excusing.includes(token));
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
    `[<comma>|<stop>] [and] [then] (${CHASE} him|her|them, ${REMINDED}, give|send him|her|them a [gentle|friendly|quick] poke|nudge|reminder|dm)`,
    tokens,
  );
  const opening = `${CHASE} (${WHOEVER}${list ? ", if they|he|she" : ""})${chasing ? `, ${WHOEVER}, (check|see|find [out], look at) who|which [in <channel>], if ${list ? "[any]" : "someone|anyone|anybody|somebody [in <channel>]"}` : ""}`;
  const reminding = find(`(${opening}) ${SILENT} [${PLACE}, there]`, tokens);
  // "If @Sam hasn't posted by 7, tell me" speaks up only then.
  const condition = !reminding && list ? find(`if ${SILENT} ${PLACE}`, tokens) : undefined;
  const match =
    reminding ??
    condition ??
    find(`[a list of, the names of] (who [in <channel>], which, ${WHOEVER}) ${SILENT} [${PLACE}, there]`, tokens);
  // "Check #log at 5 and chase those who haven't posted."
  const looked =
    match && !channelIn(match)
      ? find(
          "check|read|scan|review|watch, look at|in|through, go through",
          all.slice(0, all.indexOf(match.tokens[0] as Token)),
        )
      : undefined;
  const visit = looked && matchAt("<channel>", all, looked.end);
  const joiner = visit && find("[<comma>] and [then]", all, {}, visit.end);
  if (looked && visit) listed.push(...looked.tokens, ...visit.tokens, ...(joiner?.tokens ?? []));
  if (!match || !lexicon.verb("slack.remind_silent") || (!reminding && !channelIn(visit ?? match))) return undefined;
  const rest = new Scan(tokens.slice(match.end));
  rest.take("^ yet");
  if (reminding && chasing) rest.use(chasing.tokens);
  const said = Object.entries(PERIODS).find(([, words]) => rest.take(`(${words}) [yet]`))?.[0];
  const period = said ?? periodIn(tokens);
  // "Readings go in #pool. If @Lee hasn't posted there…"
  const remark =
    !channelIn(match) && find("^ ... go~|belong~|post~|write~|leave~|put~|share~ .. .. in|into <channel> <stop>", all);
  if (remark) listed.push(...all.slice(0, remark.end));
  const params = {
    channel: channelIn(remark || visit || match),
    period,
    ...(list && { people: list.names.join(", ") }),
    ...(except && { except }),
  };
  const span = spanOver(match.tokens);
  const own = reminding ? ownWords(rest, text) : undefined;
  const spans = [...(time.length > 0 ? match.tokens : [span]), ...rest.used(), ...listed, ...excusing];
  // "Hasn't posted by 11" says when to look.
  const by = isAt(rest.rest(), 0, `by (${CLOCK}, $weekday)`) ? rest.rest()[0] : undefined;
  const words = reminding ? PING : condition ? "" : "“x”";
  return {
    spans,
    standIn: {
      at: span.start,
      words: by ? `${words.padEnd(by.start - span.start)}${isAt(rest.rest(), 1, "$weekday") ? "on" : "at"}` : words,
    },
    complete(chores): boolean {
      const chore = reminding
        ? replaceOrder(
            chores,
            span.start,
            [{ kind: "do", verb: "slack.remind_silent", params: { ...params, ...(own && { text: own }) }, spans }],
            text,
          )
        : chores.find(({ steps }) => nodesOf(steps, "do").some((order) => condition || order.text === "x"));
      if (!chore) return false;
      if (!reminding) {
        // "List them and send it to me" is one message.
        const told = new Set<string>();
        rewrite(chore.steps, (node) => {
          const key = node.kind === "do" ? JSON.stringify([node.verb, node.params, node.text]) : undefined;
          if (key && told.has(key)) {
            chore.spans.push(...node.spans);
            return [];
          }
          if (key) told.add(key);
          return [node];
        });
        for (const order of nodesOf(chore.steps, "do"))
          if (order.text === (condition ? undefined : "x")) order.text = "{{silent.text}}";
        const test = { written: { left: { $ref: "silent.count" }, op: "gt", right: 0 } } as const;
        if (condition)
          chore.steps = [{ kind: "where", test, steps: chore.steps, otherwise: [], spans: [], written: { id: "any" } }];
        const read: Node = { kind: "opaque", written: { id: "silent", action: "slack.find_silent", params }, spans };
        chore.steps.unshift(read);
      }
      chore.settings.name = nameForSilent(reminding ? "Remind whoever" : "Who", params.channel);
      if (by && chore.when.kind === "schedule" && !says(all, DAYS)) {
        chore.when.text += " every day";
        chore.notes.push("You named no day, so I check every day.");
      }
      if (!said) chore.notes.push(`You didn't say since when, so I count posts from ${period}.`);
      return true;
    },
  };
};

/** "Except @Dana and me", wherever it stands. */
function excusedIn(tokens: Token[]): { except?: string; words: Token[] } {
  const lead = find(SPARING, tokens);
  const list = lead && peopleAt(tokens, lead.end, "and|or");
  if (!lead || !list) return { words: [] };
  const isClosed = isAt(tokens, list.end, "<bracket>, <comma> who|that");
  return { except: list.names.join(", "), words: tokens.slice(lead.start, list.end + Number(isClosed)) };
}

function ownWords(rest: Scan, text: string): string | undefined {
  const quoted = rest.take("[saying|with|<colon>] <quote>")?.tokens.at(-1)?.value;
  if (!quoted) rest.take("^ and ask|tell|remind them &to");
  const order =
    quoted ??
    (isAt(rest.rest(), 0, "to") && !says(rest.rest(), "every|each|at|<comma>|and|<channel>") ? rest.rest() : undefined);
  if (typeof order !== "object") return order;
  rest.use(order);
  // It is said to them, and a question mark belongs to the request.
  return capitalize(
    wordsOf(text, order.slice(1))
      .replace(/\?$/, "")
      .replace(/\b(what|how|where) they\b/gi, "$1 you"),
  );
}

function nameForSilent(who: string, channel = ""): string {
  return shortName(`${who} hasn't posted in ${channel}`).replace(/ in$/, "");
}
