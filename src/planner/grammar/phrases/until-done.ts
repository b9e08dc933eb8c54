/** "Remind me to pay rent, and keep at it until I say it's done." */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import { asText } from "../../../common/json.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { type Do, nodesOf, rewrite } from "../../tree.js";
import { objection, type PhraseReader, spanOver } from "./phrase.js";

const WHO = "(i|he|she|they|<person>, each|both|all|everyone|everybody [of them, one], they all|both|each)";
const FINISHED =
  "done|finished|complete|completed|paid|sorted|handled|submitted|sent|filed|booked|signed|fixed|resolved|approved|confirmed|taken|posted|updated|in|out";
const UNTIL = `[<comma>] until|till|til (
  ${WHO} [has|have] (say~|said|mark~|press~|click~|hit~|confirm~|reply~|tick~|check~|cross~, tell~ you) [that] [it|that|i|he|she|they] [is|am|are|have|has|as] ${FINISHED}|<quote>|stop|so|off [it],
  ${WHO} [has|have|actually] (confirm~|acknowledge~|do|does|did|done|finish~|have|has|pay~|paid) [it|so|that],
  ${WHO} [has|have] (say~|said) [that] [its, it|that is|has been] <word>,
  ${WHO} has|have dealt|taken [care] with|of it|that,
  [its, [it|that|this|i|he|she|they] is|am|are|gets] [marked] [as] ${FINISHED}) &($, <stop>|<comma>|and|then|every|starting|please|<bracket>)`;
const NAG = "remind~|nag~|nudge~|bug~|ping~|ask~|chase~|pester~|poke~";
const KEEP = `[<comma>|<stop>] [and|but] [then] (stay on my|his|her|their case|back, keep (at|on|after it|me|him|her|them, going, [on] ${NAG} [me|him|her|them]) [about it], do not (stop, let up, give up), repeat [it|that], continue [to do so, doing so, ${NAG} [me|him|her|them]], carry on, insist|persist, that|which (repeat~, come~ back), stay on it), (<comma>|<stop>|and) [and] [then] ${NAG} [me|him|her|them] [again] &(until|till|every|daily|hourly), [<comma>] [and] again`;
const SNOOZE =
  "[<comma>|<stop>] (with, [and] (give me, add|include, let me)) [a] [done and] snooze [it] [button|option] [please]";
const NAMED_GAPS: Record<string, string> = {
  "hourly, every|each hour, once an hour": "1 hour",
  "daily, every|each day, once a day": "1 day",
};
const PERSISTENT = { me: "errand.remind_until_done", person: "slack.remind_until_done" };

function takeGap(scan: Scan, text: string): string | undefined {
  const counted = scan.take("[<comma>] every _", readerOf("minutes", text));
  if (counted) return describeDuration(Number(counted.values[0]) * MINUTE);
  return Object.entries(NAMED_GAPS).find(([said]) => scan.take(`[<comma>] (${said})`))?.[1];
}

export const readUntilDone: PhraseReader = (tokens, { text, lexicon }) => {
  const until = find(UNTIL, tokens);
  if (!until) return undefined;
  const keep = new Scan(tokens.slice(0, until.end)).takeAll(KEEP).findLast(({ end }) => until.start - end <= 4);
  const isOnlyOrder = keep && !says(tokens.slice(0, keep.start), `${NAG}|remember|tell|message|dm|notify|send|alert`);
  // "Keep reminding me" may be the only order, and then "remind" stands in for it.
  const leading = find(`keep [on] ${NAG}`, tokens.slice(0, until.start));
  const opener = keep && !isOnlyOrder ? undefined : leading && spanOver(leading.tokens);
  const kept: Token[] = keep && !isOnlyOrder ? keep.tokens : (leading?.tokens ?? []);
  // Beside "keep at it", an earlier rhythm says when it starts. Alone, a short one says how often to remind.
  const beside = new Scan(tokens.slice(keep && !isOnlyOrder ? keep.end : Math.max(until.start - 4, 0)));
  const anywhere = new Scan(keep && !isOnlyOrder ? [] : tokens.slice(isAt(tokens, 0, "every|each day, daily") ? 2 : 0));
  const every = takeGap(beside, text) ?? takeGap(anywhere, text);
  const snooze = find(SNOOZE, tokens)?.tokens ?? [];
  const spans = [...snooze, ...kept, ...until.tokens, ...beside.used(), ...anywhere.used()];
  const start = until.tokens[0]?.start ?? 0;
  const reach = ({ verb }: Do): string | undefined => lexicon.verb(verb)?.reaches?.who;
  const isBefore = (node: Do): boolean => node.spans.some((span) => span.start < start);
  return {
    spans,
    ...(opener && { standIn: { at: opener.start, words: "remind" } }),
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
      const isForOwnerToSay = !people.includes("me") && says(until.tokens, "until|till|til i");
      const why = isList
        ? "I can keep reminding about one thing, but not about a list."
        : people.some((name) => !name || name.includes("{{")) || first.text?.includes("<@{{")
          ? "I can keep reminding only in Slack, and only people whom you name."
          : isForOwnerToSay && "Those whom I remind say when it's done, so write “until they say it's done”.";
      if (why) {
        chore.steps.push(objection(spans, `${why} What should stand there?`));
        return true;
      }
      if (isOwn && chore.when.kind === "event") first.show ??= ["@default"];
      first.verb = isOwn ? PERSISTENT.me : PERSISTENT.person;
      first.params = { ...(!isOwn && { people: people.join(", ") }), ...(every && { every }) };
      first.spans = [...last.flatMap((node) => node.spans), ...spans];
      rewrite(chore.steps, (node) => (others.includes(node as Do) ? [] : [node]));
      if (!every) chore.notes.push("You didn't say how often to remind, so I do it once a day.");
      if (chore.when.kind === "schedule") chore.template = "until-done";
      return true;
    },
  };
};
