/** Orders that are put as what someone gets: "@Ana is to be reminded", "everyone with a review gets a DM". */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { nodesOf } from "../../tree.js";
import { objection, type Phrase, type PhraseReader, spanOver } from "./phrase.js";

const ORDERS: Record<string, string> = {
  remind: "reminded|nudged|nagged|chased",
  ask: "asked|polled",
  ping: "pinged|messaged|notified|alerted|dmed",
  tell: "told|informed",
};
const MUST = "should|must|will|shall, is|are|need~|has|have|ought to";
const MESSAGE =
  "a|an|one [gentle|friendly|polite|quick|short] [slack|direct|private] dm|message|ping|nudge|reminder|notification|heads-up";
const GETS = `[${MUST}] (get|gets|receive|receives, be sent) ${MESSAGE}`;
const HEARS = `(${MUST}) (hear|know, be told|reminded|nudged|pinged|notified) [about|of it|them|that] [from you]`;
const DONE_TO = `(${MUST}) be|get ${Object.values(ORDERS).join("|")}, gets|get ${Object.values(ORDERS).join("|")}`;
const SUBJECT =
  "<person> [[<comma>] [and] <person>] [[<comma>] [and] <person>] [[<comma>] [and] <person>] [[<comma>] [and] <person>], the|its|each|every assignee|author|reviewer|creator|reporter, (whoever [is|s], whoevers, the person) (on-call, on call|duty, on the [<word>] rota)";
const HOLDING =
  "everyone|everybody|anyone|anybody|whoever|people [who|that] (with|holding|has|have|owe~) [a|an|any] &(<word>|<name>|<number>)";
const REVIEW = "[pending|open|outstanding|waiting|requested] [pr|code] review [request|pending|waiting|outstanding]";

function reworded(tokens: Token[], words: string, note?: string): Phrase | undefined {
  const span = spanOver(tokens);
  if (words.length > span.end - span.start) return undefined;
  return {
    spans: [span],
    standIn: { at: span.start, words },
    complete(chores): boolean {
      const chore = chores.find(({ steps }) =>
        nodesOf(steps, "do").some(({ spans }) => spans.some(({ start }) => start >= span.start && start < span.end)),
      );
      chore?.spans.push(span);
      if (note) chore?.notes.push(note);
      return chore !== undefined;
    },
  };
}

export const readPassive: PhraseReader = (tokens, { text }) => {
  const verb = find(`${DONE_TO}, ${GETS}`, tokens);
  if (!verb) return undefined;
  const before = tokens.slice(0, verb.start);
  const subject = find(`(${SUBJECT}) $`, before);
  // After "when", it is what happens and not what to do.
  if (
    !subject ||
    (subject.start > 0 && !isAt(before, subject.start - 1, "<comma>|<stop>|<colon>|then|<clock>|<number>"))
  )
    return undefined;
  if (isAt(before, subject.start - 2, "<person>")) return undefined;
  const said = Object.keys(ORDERS).find((order) => says(verb.tokens, ORDERS[order] ?? ""));
  const order = said ?? (says(verb.tokens, "reminder") ? "remind" : "dm");
  const { start, end } = spanOver(subject.tokens);
  return reworded([...subject.tokens, ...verb.tokens], `${order} ${text.slice(start, end)}`);
};

/** Each way to name the people of some items, and their role. */
const ROLE_OF: [string, string][] = [
  ["(whoever, the person|people who) (own~, is|are assigned [to]), [the] owner of", "owner"],
  ...["assignee", "author", "reviewer"].map((role): [string, string] => [`[the] ${role} of`, role]),
];

/** "Whoever owns an overdue ticket should hear about it", "can the author of each PR get a DM?" */
export const readRoleTold: PhraseReader = (tokens, { text }) => {
  const gets = find(`${GETS}, ${HEARS}`, tokens);
  const before = tokens.slice(0, gets?.start ?? 0);
  for (const [said, role] of ROLE_OF) {
    const who = find(`(^, ?<comma>|<stop>|<colon>|<clock>|<number>) [can|could] (${said})`, before);
    const held = who ? before.slice(who.end) : [];
    if (!gets || !who || !says(held, "ticket|issue|pr, pull request") || says(held, "<stop>|<comma>")) continue;
    return reworded([...who.tokens, ...held, ...gets.tokens], `dm the ${role} of ${wordsOf(text, held)}`);
  }
  return undefined;
};

/** People who are named by what they hold. */
export const readOwing: PhraseReader = (tokens, { text }) => {
  const who = find(`[dm|message|ping|nudge|remind] ${HOLDING}`, tokens);
  if (!who) return undefined;
  const isOrder = isAt(who.tokens, 0, "dm|message|ping|nudge|remind");
  const gets = isOrder ? undefined : find(`${GETS}, ${DONE_TO}`, tokens, {}, who.end);
  const review = matchAt(`${REVIEW} [in|on <repository>]`, tokens, who.end);
  const held = gets ? tokens.slice(who.end, gets.start) : isOrder ? review?.tokens : undefined;
  if (!held || !(review || says(held, "ticket|issue|pr, pull request"))) return undefined;
  const end = gets?.end ?? who.end + held.length;
  const listed = matchAt(
    "with|listing (them, their list, the|their prs|tickets|issues [waiting on|for them])",
    tokens,
    end,
  );
  if (isOrder && !listed) return undefined;
  const own = tokens.slice(who.start, listed?.end ?? end);
  const place = wordsOf(text, held.slice(matchAt(REVIEW, held, 0)?.end));
  const words = review ? `dm reviewers of PRs ${place}` : `send people their ${wordsOf(text, held)}`;
  const phrase = reworded(own, words, "Each gets a message for every one of theirs.");
  const count = find("(more|fewer|less than, at least, over) <number>|<word> &(<word>|<name>)", held.slice(0, 4));
  if (!phrase || !count) return phrase;
  const question = "I can't count how many each person has. Write to everyone who has any?";
  return {
    ...phrase,
    complete: (chores, read) =>
      phrase.complete(chores, read) && Boolean(chores[0]?.steps.push(objection(count.tokens, question))),
  };
};
