/** "Remind me to pay rent, and keep at it until I say it's done." */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import { asText } from "../../../../common/json.js";
import { capitalize } from "../../../../common/words.js";
import { find, isAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { type Do, nodesOf, rewrite } from "../../../tree.js";
import { giveToRole } from "../people/roles.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";

const WHO =
  "(i|he|she|they|<person>|<name>, each|both|all|everyone|everybody [of them, one], they [have] all|both|each)";
const NAG = "remind~|nag~|nudge~|bug~|ping~|ask~|chase~|pester~|poke~|hassle~|badger~|bother~";
const FINISHED =
  "done|finished|complete|completed|paid|sorted|handled|submitted|sent|filed|booked|signed|fixed|resolved|approved|confirmed|taken|posted|updated|in|out";
const UNTIL = `[<comma>] until|till|til (
  ${WHO} [has|have] (say~|said|mark~|press~|click~|hit~|confirm~|reply~|tick~|check~|cross~, tell~ you) [that] [it|that|i|he|she|they] [is|am|are|have|has|as] ${FINISHED}|<quote>|stop|so|off [it],
  ${WHO} [has|have|actually] (confirm~|acknowledge~|do|does|did|done|finish~|have|has|pay~|paid) [it|so|that],
  ${WHO} [has|have] (say~|said) [that] [its, it|that is|has been] <word>,
  ${WHO} (say~|said, tell~ you) [that] i|he|she|they have|has|did,
  ${WHO} [actually|finally] (send~|submit~|file~|book~|sign~|finish~|complete~|fix~|approve~|post~|update~|take~|call~|sort~|handle~) it|them|him|her,
  ${WHO} say~|said [that] i|he|she|they has|have <word> [it|them|him|her],
  ${WHO} has|have dealt|taken [care] with|of it|that,
  [its, [it|that|this|i|he|she|they] is|am|are|gets] [marked] [as] ${FINISHED}) &($, <stop>|<comma>|and|then|every|starting|please|<bracket>)`;
/** The end names the task: "until I've sent the update", "until the report is filed". */
const UNTIL_TASK = `[<comma>] until|till|til (${WHO} has|have [actually|finally] &<word>, &(the|my|his|her|their .. is|are ${FINISHED} $))`;
/** The same as a condition: "If I haven't done it, remind me again every hour". */
const UNDONE = `if (${WHO} [still] do|does|has|have not [mark~|press~|click~|hit~|tick~ [it] [as] done|off, confirm~|respond~|reply~|answer~, do|done it], it is [still] not [marked] ${FINISHED}, ${WHO} ignore~ it)`;
const IF_NOT = `[<comma>|<stop>] [and|but] ${UNDONE} [<comma>] [then] (keep ${NAG}, ${NAG}) [me|him|her|them] [again] &(every|daily|hourly|until, $)`;
const PARTICIPLE = new RegExp(`^(\\w+ed|${FINISHED}|written|made|bought|read|put|run|given|been|gone|spoken|told)$`);
const TIME =
  "<comma>|<stop>|<colon>|<clock>, [on|at|by|every|each] [the] ($weekday, weekday|daily|weekly|monthly), every|each, at|by <number>|noon, on|by the";
const TELL = "tell|message|dm|notify|send|alert &me|<person>|<name>|<channel>";
const KEEP = `[<comma>|<stop>] [and|but] [then] (stay on my|his|her|their case|back, keep ([on] at|on|after it|me|him|her|them, going, [on] ${NAG} [me|him|her|them]) [about it], do not (stop [${NAG} [me|him|her|them]], let up, give up), repeat~ [it|that], continue [to do so, doing so, ${NAG} [me|him|her|them]], carry on, insist|persist, that|which (repeat~, come~ back), stay on it), (<comma>|<stop>|and) [and] [then] ${NAG} [me|him|her|them] [again] &(until|till|every|daily|hourly), [<comma>] and follow up [with me|him|her|them], [<comma>] [and] again`;
const SNOOZE =
  "[<comma>|<stop>] (with, [and] (give me, add|include, let me, i (want, would like, should|need|must) [to] [be able to], allow me to, with the option to)) [a] [done and] snooze [it] [button|option] [please] [if (i|it) ... &($, <stop>)]";
const NAMED_GAPS: Record<string, string> = {
  "hourly, every|each hour, once an hour": "1 hour",
  "daily, every|each day, once a day": "1 day",
};
/** What is said in the simple present happens again and again: "the cleaner comes Friday". */
const HABIT =
  "<word> (go|goes|come|comes|get|gets|happens|runs|meets, is|are collected|picked|emptied|delivered), always|usually|normally";
const EVERY = " every ";
const PERSISTENT = { me: "errand.remind_until_done", person: "slack.remind_until_done" };

function takeGap(scan: Scan, text: string): string | undefined {
  const counted = scan.take("[<comma>] every _", readerOf("minutes", text));
  if (counted) return describeDuration(Number(counted.values[0]) * MINUTE);
  return Object.entries(NAMED_GAPS).find(([said]) => scan.take(`[<comma>] (${said})`))?.[1];
}

type Ending = Pick<PatternMatch, "start" | "end" | "tokens"> & { task?: string; isAfterthought?: boolean };

/** Where the reminders end. One that can be snoozed ends when it is done, too. */
function endingIn(tokens: Token[], text: string): Ending | undefined {
  const [until, ifNot] = [
    find(UNTIL, tokens) ??
      find(`!(me|<person>) ${UNDONE} $`, says(tokens, `${NAG} me|him|her|them again|every|daily|hourly`) ? tokens : []),
    find(IF_NOT, tokens),
  ];
  if (ifNot) return { ...ifNot, tokens: [...ifNot.tokens, ...(until?.tokens ?? [])], isAfterthought: true };
  if (until || !says(tokens, `${NAG}|forget`)) return until;
  const named = find(UNTIL_TASK, tokens);
  const isDeed = named && says(named.tokens, "has|have");
  if (named && (!isDeed || PARTICIPLE.test(tokens[named.end]?.word ?? ""))) {
    const end = find(`${TIME}, and|starting`, tokens, {}, named.end)?.start ?? tokens.length;
    const said = wordsOf(text, tokens.slice(named.end, end)).replace(/\b(my|his|her|their)\b/g, "your");
    const task = isDeed ? `Have you ${said}?` : capitalize(said.replace(/^(.+) (is|are) (\w+)$/, "$2 $1 $3?"));
    return { start: named.start, end, tokens: tokens.slice(named.start, end), task };
  }
  const snooze = find(SNOOZE, tokens);
  return snooze && { ...snooze, tokens: tokens.slice(snooze.start, snooze.end) };
}

/** A task that is stated before any order: "Call Mum, Sundays at 5", "I need to water the plants on Saturdays". */
function statedTask(tokens: Token[], order: number): { all: Token[]; own: Token[] } | undefined {
  const need = find(
    "i (need|have|ought|want to, must|should, (keep [on] forgetting, always|often|usually|constantly forget, tend to forget, never remember) [to|about]), make sure [that] i",
    tokens.slice(0, order),
  );
  const start = need?.end ?? 0;
  const end = Math.min(find(TIME, tokens, {}, start)?.start ?? order, order);
  if (end <= start || says(tokens.slice(0, end), "if|when|whenever, <person>|<channel>")) return undefined;
  return { all: tokens.slice(need?.start ?? 0, end), own: tokens.slice(start, end) };
}

export const readUntilDone: PhraseReader = (tokens, { text, lexicon }) => {
  const until = endingIn(tokens, text);
  if (!until) return undefined;
  const keep = new Scan(tokens.slice(0, until.isAfterthought ? until.start : until.end))
    .takeAll(KEEP)
    .findLast(({ end }) => until.start - end <= 4);
  const isOnlyOrder = keep && !says(tokens.slice(0, keep.start), `${NAG}|remember, ${TELL}, me forget`);
  // "Keep reminding me" may be the only order, and then "remind" stands in for it.
  const leading = find(`keep [on] (${NAG}, on|at|after &me), do not stop ${NAG}`, tokens.slice(0, until.start));
  const opener = keep && !isOnlyOrder ? undefined : leading && spanOver(leading.tokens);
  const kept: Token[] = keep && !isOnlyOrder ? keep.tokens : (leading?.tokens ?? []);
  // Beside "keep at it", an earlier rhythm says when it starts. Alone, a short one says how often to remind.
  const beside = new Scan(
    tokens.slice(keep && !isOnlyOrder ? keep.end : until.isAfterthought ? until.end : Math.max(until.start - 4, 0)),
  );
  const anywhere = new Scan(
    (keep && !isOnlyOrder) || until.isAfterthought
      ? []
      : tokens.slice(isAt(tokens, 0, "every|each day, daily") ? 2 : 0),
  );
  const every = takeGap(beside, text) ?? takeGap(anywhere, text);
  if (every && says(tokens, "of the|each|every month")) anywhere.take("starting|beginning &on|the");
  const snooze = find(SNOOZE, tokens)?.tokens ?? [];
  const order = leading && isOnlyOrder ? leading : find(`${NAG}|remember, ${TELL}, me forget`, tokens);
  const hasOwnWords = says(
    tokens.slice(order?.start),
    "to|about|that|of|<quote>|<colon> &<word>|<number>, <quote>, me forget",
  );
  const stated = order && !hasOwnWords ? statedTask(tokens, opener && keep ? keep.start : order.start) : undefined;
  // "Chase @Ben for his receipts."
  const owed = find(
    `?(${NAG} <person> [and <person>] [every|each|on|at ...]) for &his|her|their|the|a|an`,
    tokens.slice(0, until.start),
  );
  const thing = owed
    ? tokens.slice(owed.end - 1, Math.min(until.start, find(TIME, tokens, {}, owed.end)?.start ?? until.start))
    : [];
  const request = owed && `Please send ${wordsOf(text, thing.slice(1)).replace(/^(his|her|their) /, "your ")}`;
  const task = stated ? capitalize(wordsOf(text, stated.own)) : (request ?? until.task);
  const spans = [
    ...(stated?.all ?? []),
    ...snooze,
    ...thing,
    ...kept,
    ...until.tokens,
    ...beside.used(),
    ...anywhere.used(),
  ];
  const start = until.tokens[0]?.start ?? 0;
  const reach = ({ verb }: Do): string | undefined => lexicon.verb(verb)?.reaches?.who;
  const isBefore = (node: Do): boolean => node.spans.some((span) => span.start < start);
  return {
    spans,
    ...(opener && {
      standIn: {
        at: opener.start,
        words: says(tokens.slice(leading?.end), "^ me|<person>|him|her|them") ? "remind" : "remind me",
      },
    }),
    complete(chores): boolean {
      const chore = chores.findLast(({ steps }) => nodesOf(steps, "do").some(isBefore));
      const orders = nodesOf(chore?.steps ?? [], "do").filter(isBefore);
      const opening = (node: Do): number => Math.min(...node.spans.map((span) => span.start));
      const last = orders.filter((node) => opening(node) === Math.max(...orders.map(opening)));
      const [first, ...others] = last;
      const isList = nodesOf(chore?.steps ?? [], "read").length > 0;
      if (!chore || !first || !last.every(reach)) return false;
      const people = last.map((node) =>
        reach(node) === "me" ? "me" : asText(node.params.person ?? node.params.channel),
      );
      const isOwn = people.every((name) => name === "me");
      const isForOwnerToSay = !people.includes("me") && says(until.tokens, "until|till|til|if i");
      if (isOwn && says(tokens, "<person>") && says(until.tokens, "he|she|they") && !says(tokens, "me|myself")) {
        const question =
          "I can't tell whom to remind. Say it like “at 5pm remind @Ana to …, until she says it's done”.";
        chore.steps.push(objection(spans, question, {}));
        return true;
      }
      const role = others.length === 0 ? /^\{\{@slack\.(\w+)\}\}$/.exec(people.join())?.[1] : undefined;
      const isRole = role !== undefined && !isForOwnerToSay && giveToRole(chore, first, role, lexicon);
      const [sayer] = find("until|till|til|if <person>|<name>", until.tokens)?.tokens.slice(-1) ?? [];
      const isForOtherToSay =
        sayer !== undefined &&
        !isAt([sayer], 0, "i") &&
        !people.some((name) => name.toLowerCase().includes(sayer.value.toLowerCase()));
      const why = isList
        ? "I can keep reminding about one thing, but not about a list."
        : (!isRole && people.some((name) => !name || name.includes("{{"))) || first.text?.includes("<@{{")
          ? "I can keep reminding only in Slack, and only people whom you name, who are on a rota, or who have a role in a ticket or pull request."
          : (isForOwnerToSay || isForOtherToSay) &&
            "Those whom I remind say when it's done, so write “until they say it's done”.";
      if (why) {
        chore.steps.push(objection(spans, `${why} What should stand there?`));
        return true;
      }
      // What is left of the task's sentence, such as "by 5", belongs after it.
      if (stated) first.text = [task, first.text?.replace(/^./, (letter) => letter.toLowerCase())].join(" ").trim();
      else if (task) first.text ??= task;
      if (isOwn && chore.when.kind === "event") first.show ??= ["@default"];
      first.verb = isOwn ? PERSISTENT.me : PERSISTENT.person;
      first.params = {
        ...(!isOwn && { people: (isRole && first.params.people) || people.join(", ") }),
        ...(every && { every }),
      };
      first.spans = [...last.flatMap((node) => node.spans), ...spans];
      rewrite(chore.steps, (node) => (others.includes(node as Do) ? [] : [node]));
      if (!every) chore.notes.push("You didn't say how often to remind, so I do it once a day.");
      const day = stated && says(stated.own, HABIT) ? find("$weekday", tokens)?.tokens[0] : undefined;
      if (
        day &&
        chore.when.kind === "schedule" &&
        !says(tokens, "this|next|coming|tomorrow, every|each $weekday|other")
      ) {
        // The task's own words, which are crossed out, leave room for it.
        const { text: time } = chore.when;
        chore.when.text = `${time.slice(0, day.start - EVERY.length)}${EVERY}${time.slice(day.start)}`;
        chore.notes.push(`I take “${day.value}” to mean every week.`);
      }
      if (chore.when.kind === "schedule") chore.template = "until-done";
      return true;
    },
  };
};
