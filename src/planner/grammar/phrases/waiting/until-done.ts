/** "Remind me to pay rent, and keep at it until I say it's done." */

import { DAY, describeDuration, MINUTE } from "../../../../common/duration.js";
import { asText, isObject } from "../../../../common/json.js";
import { capitalize } from "../../../../common/words.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { trimmed } from "../../../../language/words.js";
import { type Chore, type Do, type Node, nodesOf, ONLY_NEW, rewrite } from "../../../tree.js";
import { giveToEach, giveToRole } from "../people/roles.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { endingIn, KEEP, NAG, SNOOZE, TELL, TIME } from "./endings.js";
import { statedTask, subjectBefore } from "./stated-task.js";

const NAMED_GAPS: Record<string, string> = {
  "hourly, every|each hour, once an hour": "1 hour",
  "daily, every|each day, once a day": "1 day",
};
/** What is said in the simple present happens again and again: "the cleaner comes Friday". */
const HABIT =
  "<word> (go|goes|come|comes|get|gets|happens|runs|meets, is|are collected|picked|emptied|delivered), always|usually|normally|mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays";
const CAP =
  "(up to, at most, no more than, max|maximum [of]) <number>|two|three|four|five times|reminders, <number>|two|three|four|five times|reminders (at most, max|maximum|tops)";
export const PERSISTENT = { me: "errand.remind_until_done", person: "slack.remind_until_done" };

function takeGap(scan: Scan, text: string): string | undefined {
  const counted = scan.find("[<comma>] every _, and every _ (after [that], thereafter)", readerOf("minutes", text));
  const gap = Number(counted?.values[0]) * MINUTE;
  // "Every three months" is the schedule.
  if (counted && gap < (counted.tokens[0]?.start === 0 ? DAY : 28 * DAY)) {
    scan.use(counted.tokens);
    return describeDuration(gap);
  }
  return Object.entries(NAMED_GAPS).find(([said]) =>
    scan.take(`[<comma>] (${said}), and (${said}) (after [that], thereafter, from then on)`),
  )?.[1];
}

/** Each row or item has its own Done, unless the list is first made into one text. */
function forEachItem({ steps }: Chore, order: Do): void {
  const isLooped = nodesOf(steps, "each").some((each) => nodesOf(each.steps, "do").includes(order));
  if (isLooped || nodesOf(steps, "derive").some(({ verb }) => verb !== ONLY_NEW)) return;
  const loop: Node = { kind: "each", steps: [], spans: [] };
  rewrite(steps, (node) => [node === order ? loop : node]);
  loop.steps.push(order);
}

export const readUntilDone: PhraseReader = (tokens, { text, lexicon }) => {
  const until = endingIn(tokens, text);
  if (!until) return undefined;
  const keep = new Scan(tokens.slice(0, until.isAfterthought ? until.start : until.end))
    .takeAll(KEEP)
    .findLast(({ end }) => until.start - end <= 4);
  const isOnlyOrder = keep && !says(tokens.slice(0, keep.start), `${NAG}|remember|reminder, ${TELL}, me forget`);
  // "Keep reminding me" may be the only order, and then "remind" stands in for it.
  const leading =
    find(`keep [on] (${NAG}, on|at|after &me), do not stop ${NAG}`, tokens.slice(0, until.start)) ??
    (isOnlyOrder && says(until.tokens, "i") ? { ...keep, tokens: trimmed(keep.tokens) } : undefined);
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
  // After an event there is no schedule for "every morning" to be.
  const daily = isAt(tokens, 0, "when|whenever|if") && beside.take("every|each morning") ? "1 day" : undefined;
  const every = daily ?? takeGap(beside, text) ?? takeGap(anywhere, text);
  const snooze = find(SNOOZE, tokens)?.tokens ?? [];
  const cap = find(`[<comma>] [but] (${CAP})`, tokens)?.tokens ?? [];
  const order = leading && isOnlyOrder ? leading : find(`${NAG}|remember, ${TELL}, me forget`, tokens);
  const rest = new Scan(tokens.slice(order?.start));
  if (rest.take("of the|each|every month")) rest.take("starting|beginning &on|the|at");
  const starting = rest.used().filter((token) => isAt([token], 0, "starting|beginning"));
  rest.use([...until.tokens, ...beside.used(), ...anywhere.used()]);
  const pointer = rest.take(`about|of it|this|that|them &(${TIME}, $)`)?.tokens ?? [];
  const hasOwnWords = says(rest.rest(), "to|about|that|of|<quote>|<colon> &<word>|<number>, <quote>, me forget");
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
  const task = stated?.own.length ? capitalize(wordsOf(text, stated.own)) : (request ?? until.task);
  const spans = [
    ...(stated?.all ?? []),
    ...(stated?.own.length ? pointer : []),
    ...snooze,
    ...starting,
    ...cap,
    ...thing,
    ...kept,
    ...until.tokens,
    ...beside.used(),
    ...anywhere.used(),
  ];
  // An ending that opens the sentence is about all of it.
  const start = until.tokens[0]?.start || text.length;
  const reach = ({ verb }: Do): string | undefined => lexicon.verb(verb)?.reaches?.who;
  // A rota's message to the one whose turn it is has no words of its own.
  const isTurn = (node: Do): boolean => node.spans.length === 0 && isObject(node.params.person);
  const isBefore = (node: Do): boolean => isTurn(node) || node.spans.some((span) => span.start < start);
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
      if (!chore || !first || !last.every(reach) || (opener && first.text?.endsWith("remind me"))) return false;
      const people = last.map((node) =>
        reach(node) === "me" ? "me" : asText(node.params.person ?? node.params.channel),
      );
      const isOwn = people.every((name) => name === "me");
      const isForOwnerToSay = !people.includes("me") && says(until.tokens, "until|till|til|if i");
      if (isOwn && (says(until.tokens, "he|she|they") || says(tokens, "<person>")) && !says(tokens, "me|myself|i|my")) {
        const question =
          "I can't tell whom to remind. Say it like “at 5pm remind @Ana to …, until she says it's done”.";
        chore.steps.push(objection(spans, question, {}));
        return true;
      }
      if (isList) forEachItem(chore, first);
      const role = others.length === 0 ? /^\{\{@slack\.([^{}]+)\}\}$/.exec(people.join())?.[1] : undefined;
      const isRole =
        role !== undefined && !isForOwnerToSay && (isList ? giveToEach : giveToRole)(chore, first, role, lexicon);
      const [sayer] = find("until|till|til|if <person>|<name>", until.tokens)?.tokens.slice(-1) ?? [];
      const isForOtherToSay =
        sayer !== undefined &&
        !isAt([sayer], 0, "i") &&
        !people.some((name) => name.toLowerCase().includes(sayer.value.toLowerCase()));
      const why =
        (!isRole && !isTurn(first) && people.some((name) => !name || name.includes("{{"))) ||
        first.text?.includes("<@{{")
          ? "I can keep reminding only in Slack, and only people whom you name, who are on a rota, or who have a role in a ticket or pull request."
          : (isForOwnerToSay || isForOtherToSay) &&
            "Those whom I remind say when it's done, so write “until they say it's done”.";
      if (why) {
        chore.steps.push(objection(spans, `${why} What should stand there?`));
        return true;
      }
      if (cap.length > 0)
        chore.steps.push(
          objection(cap, "I go on until Done is pressed, and can't stop after a few times. What should I do?", {
            "Go on until it's done": "",
          }),
        );
      const question = find("ask~ me|<person> ... what|how|which|where|who|why", tokens.slice(0, until.start));
      if (question && first.text && says(until.tokens, "answer~|reply~|respond~"))
        chore.steps.push(
          objection(
            [spanOver(tokens.slice(keep && !isOnlyOrder ? keep.start : until.start, until.end))],
            "A reminder that repeats has only a Done button, and takes no answer. Which should this be?",
            { "Ask once, for an answer": "", "Remind until Done": ` until ${isOwn ? "I" : "they"} say it's done` },
          ),
        );
      // What is left of the task's sentence, such as "by 5", belongs after it.
      if (stated?.own.length)
        first.text = [task, first.text?.replace(/^./, (letter) => letter.toLowerCase())].join(" ").trim();
      else if (task) first.text ??= task;
      // "The log is a legal requirement. Remind her to sign it."
      const named = order && hasOwnWords && !isList ? subjectBefore(tokens, order.start) : [];
      if (first.text && named.length > 0) {
        const subject = wordsOf(text, named).replace(/^(The|My|Our)\b/, (word) => word.toLowerCase());
        first.text = first.text.replace(/^(\w+) (it|them)\b/, (_all, verb) => `${verb} ${subject}`);
      }
      if (isList || (isOwn && chore.when.kind === "event")) first.show ??= ["@default"];
      if (!isOwn && first.text) first.text = first.text.replace(/^(His|Her|Their) /, "Your ");
      first.verb = isOwn ? PERSISTENT.me : PERSISTENT.person;
      first.params = {
        ...(!isOwn && {
          people: (isRole && first.params.people) || (isTurn(first) && first.params.person) || people.join(", "),
        }),
        ...(every && { every }),
      };
      first.spans = [...last.flatMap((node) => node.spans), ...spans];
      rewrite(chore.steps, (node) => (others.includes(node as Do) ? [] : [node]));
      const day =
        stated && says(stated.own, HABIT)
          ? find(
              "$weekday",
              tokens.filter((token) => !stated.all.includes(token)),
            )?.tokens[0]
          : undefined;
      if (
        day &&
        chore.when.kind === "schedule" &&
        !says(tokens, "this|next|coming|tomorrow, every|each $weekday|other")
      ) {
        const { text: time } = chore.when;
        chore.when.text = `${time.slice(0, day.start).replace(/\bon $/i, "")}every ${time.slice(day.start)}`;
        chore.notes.push(`I take “${day.value}” to mean every week.`);
      }
      if (chore.when.kind === "schedule" && !isList) chore.template = "until-done";
      return true;
    },
  };
};
