/** Asks about orders that read well, and may well mean something else. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { wordsOf } from "../../../language/tokens.js";
import { wholeRequestHole } from "../../grammar/holes.js";
import { NOBODY, RESPOND } from "../../grammar/phrases/waiting/silence.js";
import type { Lexicon } from "../../lexicon.js";
import { allNodes, type Chore, type Do, type Hole, nodesOf } from "../../tree.js";
import { heldBy } from "../unread.js";

const NOTICE =
  "[about|around] [<number>|a|an|the|one|two|three|four|five] [few, couple [of]] [working|business] $unit|night (before|beforehand|ahead|prior|early, in advance), (on|before|by|near) the|its [due|renewal|expiry] date|deadline, when|before it is due";

function otherPlace({ verb, params, spans }: Do, lexicon: Lexicon, text: string): Hole[] {
  const { doubt } = lexicon.verb(verb) ?? {};
  const value = doubt ? asText(params[doubt.input]) : "";
  const start = value ? text.slice(0, Math.max(0, ...spans.map(({ end }) => end))).lastIndexOf(value) : -1;
  if (!doubt || start < 0) return [];
  const tokens = lexicon.read(text);
  const first = tokens.findIndex(({ end }) => end > start);
  const last = tokens.findLastIndex((token) => token.start < start + value.length);
  const before = tokens.slice(tokens.slice(0, first).findLastIndex(({ kind }) => kind === "stop") + 1, first);
  if (!says(before, doubt.said) || says([...before, ...tokens.slice(last + 1, last + 4)], doubt.unless)) return [];
  const filled = (words: string): string => words.replace("{value}", () => value);
  const fixes = Object.fromEntries(Object.entries(doubt.fixes).map(([label, words]) => [label, filled(words)]));
  const place = tokens.slice(first, last + 1 + Number(isAt(tokens, last + 1, "folder")));
  return [{ kind: "hole", role: "action", question: filled(doubt.question), fixes, spans: place }];
}

/** In "remind me 3 days before it's due", the words say when, and are no message. */
function noticeOfMail({ when }: Chore, lexicon: Lexicon, text: string): Hole[] {
  if (when.kind !== "event" || !lexicon.source(when.source)?.gives.described) return [];
  const tokens = lexicon.read(text);
  const order = find(`(me|us|<person>|<channel> [know] [about|of it|them], reminder) &(${NOTICE})`, tokens);
  if (!order) return [];
  const rest = tokens.slice(order.end);
  const spans = rest.slice(0, find("<comma>|<stop>|and|saying|whenever|if, when $a|i|<address>", rest)?.start);
  const question = `I can't wait until ${quote(wordsOf(text, spans), 60)}: I count back from a date in a sheet or a calendar, and not from one in a mail. What should I do instead?`;
  return [{ kind: "hole", role: "action", question, fixes: { "Do it when the mail comes": "" }, spans }];
}

/** A channel's messages show who has posted, so reading them is no way to find who has not. */
function absenceUnread({ steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const readsChannel =
    [...nodesOf(steps, "read"), ...nodesOf(steps, "do")].some(
      ({ params }) => params.channel && !params.period && !params.people,
    ) && nodesOf(steps, "opaque").length === 0;
  const said = "who|whoever|that [still] has|have|did not [yet] ($, <stop>|because|post~|write~|written)";
  const match = readsChannel && nodesOf(steps, "hole").length === 0 && find(said, lexicon.read(text));
  const question = "I can't tell who should have posted. Say it like “at 10 remind whoever hasn't posted in #updates”.";
  return match ? [wholeRequestHole(question, text)] : [];
}

/** Whether anyone will answer can't be told from a message as it comes. */
function silenceUnread({ steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const tokens = lexicon.read(text);
  const isWaiting = nodesOf(steps, "opaque").length > 0 || nodesOf(steps, "do").some(({ params }) => params.people);
  const isSaid = says(
    tokens,
    `<channel> ... ${NOBODY} [has|is] ${RESPOND}, ${NOBODY} [has|is] ${RESPOND} ... in <channel>`,
  );
  if (!isSaid || isWaiting || says(tokens, "email|mail") || nodesOf(steps, "hole").length > 0) return [];
  const question =
    "I can't tell how long to wait. Say it like “if nobody answers in #support within an hour, tell me”.";
  return [wholeRequestHole(question, text)];
}

const AGAINST_EARLIER =
  "(than|vs|versus|against, compare~ ... to|with) [it was|did] [in] [the] ($unit before, previous|prior|last $unit), week|month over|on week|month";

/** A comparison that is put as a question can pass for talk, and then the rows would be sent as they are. */
function comparisonPassedOver(chore: Chore, lexicon: Lexicon, text: string): Hole[] {
  const tokens = lexicon.read(text);
  const against = find(AGAINST_EARLIER, tokens);
  const [read, another] = nodesOf(chore.steps, "read");
  const isHeld = heldBy([chore.when, ...allNodes(chore.steps)].flatMap(({ spans }) => spans));
  if (!against || !read?.params.spreadsheet || another || lexicon.source(read.source)?.inputs?.figures) return [];
  if (against.tokens.some(isHeld) || !against.tokens.every(heldBy(chore.spans))) return [];
  const question = `I can compare a column with the week or month before. Say it like “Every Monday, send me last week's Amount from the ${read.params.spreadsheet} sheet against the week before”.`;
  return [wholeRequestHole(question, text)];
}

/** "Label them as they arrive, and show them to me on Friday" has two times, and a schedule would keep only one. */
function arrivalUnderSchedule({ when, steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const orders = nodesOf(steps, "do");
  const isLate =
    when.kind === "schedule" && when.spans.length > 0 && orders.some(({ verb }) => lexicon.verb(verb)?.takes);
  const question =
    "I can do that as each mail arrives or at a set time, but not both in one chore. How should the whole chore go?";
  return isLate && says(lexicon.read(text), "when|as they|it arrive~|come~ [in] [<comma>] and|then")
    ? [wholeRequestHole(question, text)]
    : [];
}

/** Only a snooze brings mail back. */
function returnUnmade({ steps }: Chore, lexicon: Lexicon, text: string): Hole[] {
  const verbs = nodesOf(steps, "do").flatMap(({ verb }) => lexicon.verb(verb) ?? []);
  const isGone = verbs.some(({ of }) => of?.hidesItem) && !verbs.some(({ inputs }) => inputs?.until);
  const question = "To have mail come back, say it like “snooze mail from example.com until Saturday at 10am”.";
  return isGone && says(lexicon.read(text), "and|then|but .. it|them back") ? [wholeRequestHole(question, text)] : [];
}

export function doubtfulOrders(chore: Chore, lexicon: Lexicon, text: string): Hole[] {
  const orders = nodesOf(chore.steps, "do").filter(({ written }) => !written);
  if (orders.length === 0) return [];
  return [
    ...orders.flatMap((node) => otherPlace(node, lexicon, text)),
    ...arrivalUnderSchedule(chore, lexicon, text),
    ...returnUnmade(chore, lexicon, text),
    ...absenceUnread(chore, lexicon, text),
    ...silenceUnread(chore, lexicon, text),
    ...noticeOfMail(chore, lexicon, text),
    ...comparisonPassedOver(chore, lexicon, text),
  ];
}
