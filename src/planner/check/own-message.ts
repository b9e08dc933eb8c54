/** An unquoted message runs to the end of its sentence, so it can take in the reason for it, or more words for Errand. */

import { asText } from "../../common/json.js";
import { capitalize, quote } from "../../common/words.js";
import { find, isAt, says } from "../../language/patterns.js";
import { type Token, wordsOf } from "../../language/tokens.js";
import { trimmed } from "../../language/words.js";
import { type ItemKind, namesColleagues } from "../../workflow/catalog/wording.js";
import { LEAVE_OUT } from "../grammar/holes.js";
import type { Lexicon } from "../lexicon.js";
import { type Chore, type Do, nodesOf } from "../tree.js";
import { addressReaders } from "./addressing.js";
import { ask, type Checking, eitherOf } from "./asking.js";
import { placeOf } from "./place-of.js";
import { withOrigins } from "./sources.js";

const KEEP = "Keep it in the message";
const JOINT = '(<comma>|<bracket>|"-"|"—"|"–"|and|but|then) [and|but] [then|also|please|just|only]';
const THIRD = "he|she|they";

const SIGN_OFF = /, (thanks|thank you|cheers|please|(in|on|via) Slack)( (so|very) much| a lot)?[.!]*$/i;

const FORGETTING = "[do not, always|often|usually|never, will, keep, tend to] forget~|forgot|remember~";
const ABOUT_THEM = `(because|since|as|cos|otherwise|or|so, so that, ${JOINT}) (${THIRD}|people|everyone|nobody) (${FORGETTING}, always|never|keep|tend)`;
const STATING =
  "is|are|was|were|said|gets|get|keeps|needs|need|wants|want|requires|require|insists|expects|hates|complains|always|never|will";
const ABOUT_ME = `because|cos, [as|since] otherwise, or else, since|as|so i|we, since|as my|our|the|it|they .. is|are|has|have|get~|keep~, so that, (or, ${JOINT}) i (${FORGETTING}, always|never|keep|tend|hate|am), <comma> it is|keeps|gets, (<comma>|"-"|"—"|"–"|as|since) (the|my|our [<word>] <word>, it|they|he|she) ${STATING}`;

const CHASING = "remind~|nag~|nudge~|bug~|ping~|pester~|chase~|poke~|hound~|badger~|hassle~";
const PERSISTING = `${CHASING} me|him|her|again, keep (${CHASING}, going|trying, at|on it|me|him|her), repeat &($, it|this|that|if|until|every), [do] not|never (stop|quit, give|let up, let me), again &($, if|at|in|<number>), escalate &($, to|it|if), stop &($, once|when|after|if)`;
const CONTROLS = "(with, add|include, give me|him|her|them) .. button|checkbox|snooze";
const MANNER =
  "be [really|very] <word> [about it] $, be|sound [<word>] polite|nice|gentle|friendly|firm|kind|brief|persistent|annoying, (keep|make it) short|polite|friendly|light|brief|fun|funny|private, politely|nicely|gently|privately, vary|change the wording|message";
const PASSING_ON =
  "(copy|cc|loop|tag|mention) me|<person>, (tell|dm|ping|message <person>|<channel>, let <person>|<channel> know) (too, as well), set|mark|change (the row, its|their <name>), open|create|file|raise a|an <team> ticket, tell|notify|ping|dm|alert|warn|message <person>|<channel> ... if|when|unless, let me know, collect|gather|compile|summarize it|them|$a ... <channel>, add|put it to|in|on my calendar, follow up ... whoever|who, make|get someone|them|him|her [to] confirm, pin|delete the|that|this message|reminder|post &($, in|to|after), (include|attach|add|with) $a link &(to .. sheet|doc|spreadsheet)";
const NOT_YET =
  "[still|already] (has|have|do|does|did|am|is|are) [not] [already|yet] [done it|so|that] [already|yet|by ...] $";
const DEPENDING = `[only] when|once (i|${THIRD}|<person>) (${NOT_YET}, [do|does|has|have not] ignore~|confirm~|forget~|respond~|react~|acknowledge~), !even|as [only] if (i|${THIRD}|<person>|nobody|it|there, no one), only if|when|those|whoever|anyone, (skip|ignore, leave out) whoever|anyone|anybody|those, only the|to ones|those|people, unless|except, (at most, no more than) [<number>|two|three|four|five times] $, only $`;
const FOR_ERRAND = `${JOINT} (${PERSISTING}, ${MANNER}, ${PASSING_ON}), [${JOINT}] (${CONTROLS}, ${DEPENDING})`;
/** Nobody writes "me" as the one who is served in a note to themselves. */
const SERVING_ME = `${JOINT} (<word> [on|at|after|with|for] [at] me, i (want|need, would like) (you|it, to be), you)`;

/** Whoever is reminded is "you" in the message. */
const PRESSING_THEM = `${JOINT} <word> on|at|after [at] him|her|them $`;

/** Right before "until it's done", these say how to go on. */
const BEFORE_UNTIL = `${JOINT} (do not ..., not|never <word> [<word>], <word> back|again|on|going) $, but ... $`;

const HAPPENED = "it|they|one|this [$be|has|have|got] [just|now|all] [been] <word> [in|through|up] [<stop>] $";

/** After these, "if" means "whether". */
const WHETHER = "(check|see|ask|know, find out) [with] [<word>|<person>] $";

/** Where the clause begins that holds this token. */
function clauseStart(tokens: Token[], at: number): number {
  const joint = tokens.slice(0, at).findLastIndex((_token, index) => isAt(tokens, index, "<comma>|and|but|then"));
  const isOrder = isAt(tokens, joint, `${JOINT} <word> it|them|that|me|him|her|<person>`);
  return joint > 0 && isOrder && isAt(tokens, at, "if|when|once") ? joint : at;
}

function settle(node: Do, isStatement: boolean, checking: Checking): void {
  const { lexicon, notes } = checking;
  const isOwn = node.verb.startsWith("errand.");
  const text = (isOwn ? node.text?.replace(SIGN_OFF, "") : node.text) ?? "";
  node.text = text;
  const tokens = lexicon.read(text);
  const cut = (at: number): { head: string; tail: string } => ({
    head: text.slice(0, trimmed(tokens.slice(0, at)).at(-1)?.end ?? 0),
    tail: text.slice(trimmed(tokens.slice(at))[0]?.start),
  });
  const goesOn = lexicon.verb(node.verb)?.of?.waitsForPeople ? `, ${BEFORE_UNTIL}` : "";
  // Where words for Errand were crossed out, what follows them is no longer the message.
  const resumed = tokens.findIndex(
    ({ start }, at) => at > 0 && goesOn && text.slice(0, start).endsWith("    ") && isAt(tokens, at, JOINT),
  );
  const order =
    find(`${FOR_ERRAND}, ${isOwn ? SERVING_ME : PRESSING_THEM}${goesOn}`, tokens, {}, 1) ??
    (resumed > 0 ? { start: resumed } : undefined);
  // What follows "remind me that" is all news, unless it is about forgetting.
  const reason = find(isOwn && !isStatement ? `${ABOUT_ME}, ${ABOUT_THEM}` : ABOUT_THEM, tokens, {}, 1);
  const isWhether = order && isAt(tokens, order.start, "if") && says(tokens.slice(0, order.start), WHETHER);
  if (order && !isWhether) {
    const at = clauseStart(tokens, order.start);
    const { head, tail } = cut(Math.min(at, reason?.start ?? at));
    const question = `I can't act on ${quote(tail, 80)}. Should I leave it out, or is it part of the message?`;
    const read = (answer: string): boolean | undefined => {
      const said = lexicon.read(answer);
      if (says(said, "out|drop|skip|remove|without|ignore|not")) return false;
      return says(said, "keep|part|message|include, leave it in") || undefined;
    };
    const field = `own words ${node.spans[0]?.start}`;
    if (!ask(checking, { field, text: question, choices: [LEAVE_OUT, KEEP] }, read)) node.text = head;
  } else if (reason && !says(tokens.slice(reason.end), "<number>|<clock>|<link>")) {
    const { head, tail } = cut(reason.start);
    node.text = head;
    notes.push(`I took ${quote(tail, 60)} as your reason, and left it out of the message.`);
  }
}

/** "Ask @Bo to take a look" has to say at what. A tracker is open to the team, and anything else is theirs to share. */
function showSubject(node: Do, gives: ItemKind | undefined, checking: Checking): void {
  const whom = asText(node.params.person ?? node.params.people ?? node.params.channel);
  if (!gives || !whom || node.show || node.text?.includes("{{")) return;
  const isShared = namesColleagues(gives);
  const question = {
    field: "show item",
    text: `Should the message ${quote(node.text ?? "", 60)} also show which ${gives.noun} it is about?`,
    choices: ["Yes", "No"],
  };
  const read = eitherOf(checking, "no|not", "yes|show|sure|ok");
  const mayNeedIt = gives.openAt !== undefined || /\b(it|them|they|one)\b/i.test(node.text ?? "");
  if (isShared || (mayNeedIt && ask(checking, question, read))) node.show = ["@default"];
}

/** "They came" says nothing without the files that were saved, or the item. */
function showWhatHappened(node: Do, { steps }: Chore, gives: ItemKind | undefined, checking: Checking): void {
  const orders = nodesOf(steps, "do");
  const before = checking.lexicon.verb(orders[orders.indexOf(node) - 1]?.verb ?? "");
  if (before?.makes) node.show = ["@default"];
  else showSubject(node, gives, checking);
}

/** Of "the meeting notes", only the last word may have been taken for a field. */
function phraseEndingIn(name: string, text: string, lexicon: Lexicon): string {
  const end = (placeOf(name, text) ?? { end: 0 }).end;
  const tokens = lexicon.read(text).filter((token) => token.end <= end);
  const phrase = find("?(about|of|re) $a [<word>] [<word>] <word> $", tokens)?.tokens;
  return phrase ? wordsOf(text, phrase) : name;
}

export function settleOwnMessages(chore: Chore, checking: Checking): void {
  const [{ when, steps }, { lexicon, request }] = [chore, checking];
  const origins = new Map(withOrigins(chore, lexicon).map(({ node, origin }) => [node, origin]));
  const quoted = lexicon.read(request.text).filter(({ kind }) => kind === "quote");
  const isOfOccasions = nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.inputs?.birthdays);
  const hasItems = when.kind !== "schedule" || steps.some(({ kind }) => kind !== "do");
  for (const node of nodesOf(steps, "do")) {
    // With nothing that has fields, "the tax form" is what to be reminded of.
    if (!hasItems && steps.length === 1 && !node.text && node.show?.length === 1 && !node.show[0]?.startsWith("@")) {
      node.text = capitalize(phraseEndingIn(node.show.join(), request.text, lexicon));
      delete node.show;
    }
    const { text, written } = node;
    const { reaches, makes, of } = lexicon.verb(node.verb) ?? {};
    if (!text || written || !(reaches || makes || of?.waitsForPeople)) continue;
    // Quotation marks, a colon and "saying" make all the words the person's own.
    const start = request.text.toLowerCase().indexOf(text.slice(0, 12).split("  ")[0]?.toLowerCase() ?? "");
    const before = request.text.slice(0, Math.max(start, 0));
    const isDictated = /(:|\bsaying)\s*$/i.test(before);
    if (start < 0 || quoted.some((token) => token.start <= start && start < token.end)) continue;
    const { gives } = origins.get(node)?.source ?? {};
    if (when.kind === "event" && reaches && !node.show && isAt(lexicon.read(text), 0, HAPPENED))
      showWhatHappened(node, chore, gives, checking);
    if (isDictated) continue;
    // A bare greeting would not say whose day it is, which the usual message does.
    if (isOfOccasions && /^(an? )?happy [\w ]+$/i.test(text)) {
      delete node.text;
      continue;
    }
    if ((when.kind === "event" || gives?.openAt) && /\bto\s*$/i.test(before)) showSubject(node, gives, checking);
    settle(node, /\bthat\s*$/i.test(before), checking);
    addressReaders(node, before, hasItems, lexicon);
  }
}
