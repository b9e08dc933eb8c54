/** Trees that account for every word, in a shape that nobody asks for. Some words were misread, so they are asked about. */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { type Span, type Token, withNames, wordsOf } from "../../../language/tokens.js";
import { LEAVE_OUT, wholeRequestHole } from "../../grammar/holes.js";
import type { Words } from "../../grammar/words.js";
import { allNodes, type Chore, type Do, type Hole, type Node, nodesOf } from "../../tree.js";
import { heldBy, meaningOf } from "../unread.js";

const THE_OWNER = "me|us|myself|i, my dm";
const APPROVAL =
  "approve~|approval|permission|ask~|confirm~|confirmation|ok|okay|agree~|review~|sign~|sign-off|go-ahead|first|yes, !$unit before, check~ with|in, run~ it|them|that";
const ASKING_TIME = "<stop>|<comma> ask at|on|every";
const DATED =
  "overdue|birthday|anniversary, past due, upcoming &(row|<name>), [this|last|next] &<owner> today|tomorrow|week|month &([the] row|<name>)";
const PICKING = "?(email|mail|message|anything) with|containing|mentioning|about [a|an|the] <word>";
const EACH_THEIR_OWN =
  "send|give|dm|message|remind|ping|nudge|tell [to] (each|every <word> ... their|his|her, everyone|everybody|anyone|anybody with|who|whose|their, whoever, each|every reviewer|assignee|author|owner), send|dm|forward|give ... to him|her, owner|assignee|reviewer of ... should|must|get";

function misread(spans: Span[], { text }: Words): Hole {
  const question = `I can't tell what you mean by ${quote(withNames(wordsOf(text, spans)), 80)}. What should stand there?`;
  return { kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans };
}

function wordsHeldBy(nodes: { spans: Span[] }[], { text, lexicon }: Words): Token[] {
  return lexicon.read(text).filter(heldBy(nodes.flatMap(({ spans }) => spans)));
}

/** Beside other items, mail is read only where it is named. */
function unnamedMail({ when, steps }: Chore, words: Words): Hole[] {
  const reads = nodesOf(steps, "read").filter(({ written }) => !written);
  const mail = reads.find(({ source }) => words.lexicon.source(source)?.gives.described);
  const { said = "", hints = "" } = words.lexicon.source(mail?.source ?? "")?.gives ?? {};
  const hasOthers = when.kind === "event" || reads.some(({ source }) => source !== mail?.source);
  if (!mail || !hasOthers || says(words.lexicon.read(words.text), `${said}, ${hints}`)) return [];
  const own = wordsHeldBy(steps.slice(steps.indexOf(mail)), words);
  return own.length > 0 ? [misread(own, words)] : [];
}

/** "A week ahead of each one" fits a meeting as well as anything, so a meeting has to be named. */
function unnamedEvent({ when }: Chore, { text, lexicon }: Words): Hole[] {
  const { gives } = (when.kind === "event" && lexicon.source(when.source)) || {};
  if (
    !gives?.fields.attendees ||
    says(
      lexicon.read(text).filter(({ word }) => word !== "ahead"),
      `${gives.said}, <number>|a|an|half minute|min|hour`,
    )
  )
    return [];
  return [
    wholeRequestHole(
      "I can't tell whether that is about your calendar or a sheet. How should the whole chore go?",
      text,
    ),
  ];
}

/** Nobody wants their own mail forwarded to them as it comes. */
function forwardedBack({ when, steps }: Chore, words: Words): Hole[] {
  const isBack = ({ verb, params, written }: Do): boolean =>
    !written && params.to === "me" && words.lexicon.verb(verb)?.takes?.described === true;
  const back =
    when.kind === "event" && !says(words.lexicon.read(words.text), "forward~|fwd") && nodesOf(steps, "do").find(isBack);
  return back ? [misread(wordsHeldBy([back], words), words)] : [];
}

/** After an event, "a ticket" is one to make and "into the sheet" is where it goes. Neither is something to read. */
function readsInsteadOfWriting({ when, steps }: Chore, words: Words): Hole[] {
  if (when.kind !== "event") return [];
  const tokens = words.lexicon.read(words.text);
  return nodesOf(steps, "read").flatMap((read) => {
    const own = read.written ? [] : wordsHeldBy([read], words);
    const noun = own.find((token) => isAt([token], 0, "ticket|issue") && token.nouns.length === 1);
    const before = noun ? tokens.slice(0, tokens.indexOf(noun)) : [];
    const isTarget = read.params.spreadsheet && says(tokens, "to|into $a [<word>] [<word>] [<word>] sheet|spreadsheet");
    const isOne =
      says(before, "a|an [<word>] [<word>] $") ||
      (says(before, "and [<word>] [<word>] [<word>] $") && !says(before.slice(-4), "each|every|any|my|the"));
    return isOne || (isTarget && own.length > 0) ? [misread(own, words)] : [];
  });
}

function ownerForEveryone({ steps }: Chore, { text, lexicon }: Words): Hole[] {
  const orders = nodesOf(steps, "do");
  const isOwners =
    orders.length > 0 && orders.every(({ verb, written }) => !written && lexicon.verb(verb)?.reaches?.who === "me");
  const tokens = lexicon.read(text);
  if (!isOwners || says(tokens, "me|i") || !says(tokens, EACH_THEIR_OWN)) return [];
  return [
    wholeRequestHole("I can't tell who should get it. Say it like “DM the assignee of each open ENG ticket”.", text),
  ];
}

/** The owner is told, or asked to approve, only where some word says so. */
function unaskedPart({ steps }: Chore, words: Words): Hole[] {
  const { lexicon, text } = words;
  const tokens = lexicon.read(text);
  const own = allNodes(steps).filter(({ written, spans }) => !written && spans.length > 0);
  const reach = (node: Node): string | undefined =>
    node.kind === "do" ? lexicon.verb(node.verb)?.reaches?.who : undefined;
  const isForOthers = own.some((node) => reach(node) && reach(node) !== "me") && !says(tokens, THE_OWNER);
  const stray = own.find((node) =>
    node.kind === "ask"
      ? !node.offers && (!says(tokens, APPROVAL) || says(tokens, ASKING_TIME))
      : isForOthers && reach(node) === "me",
  );
  return stray ? [misread(wordsHeldBy([stray], words), words)] : [];
}

/** A model picks out details, and a word after "still" is a state. */
function statesAsDetails({ steps }: Chore, words: Words): Hole[] {
  const details = nodesOf(steps, "derive").flatMap(({ params, written }) => (written ? [] : (params.fields ?? [])));
  const tokens = words.lexicon.read(words.text);
  const states = tokens.filter(
    ({ value }, at) =>
      details.includes(value) && (isAt(tokens, at - 1, "still|is|are|not") || isAt(tokens, at, "open|overdue|pending")),
  );
  return states.length > 0 ? [misread(states, words)] : [];
}

/** Rows are read, and nothing tests the date that the words speak of. */
function dateUntested({ steps }: Chore, words: Words): Hole[] {
  const readsRows = nodesOf(steps, "read").some(
    ({ source, written }) => !written && words.lexicon.source(source)?.gives.openAt,
  );
  const asked = JSON.stringify(
    allNodes(steps).map((node) => ("test" in node ? node.test : "params" in node && node.params)),
  );
  const said =
    readsRows && !/"days"|"period"|due|birthday|anniversar/i.test(asked) && find(DATED, words.lexicon.read(words.text));
  if (!said) return [];
  const question = `I can't tell which rows you mean by ${quote(wordsOf(words.text, said.tokens))}. Say it like “every day at 9 send me the overdue rows in the Invoices sheet”, or “the birthdays in the Team sheet”.`;
  return [wholeRequestHole(question, words.text)];
}

/** Words that pick out some mail were passed over, and all of it would be put away. */
function allMailTaken(chore: Chore, words: Words): Hole[] {
  const isUnpicked =
    chore.when.kind === "event" &&
    Object.keys(chore.when.params).length === 0 &&
    chore.steps.every(({ kind }) => kind === "do");
  const takes = nodesOf(chore.steps, "do").some(
    ({ verb, written }) => !written && words.lexicon.verb(verb)?.takes?.described,
  );
  const picking = isUnpicked && takes && find(PICKING, words.lexicon.read(words.text));
  const unused =
    picking &&
    !meaningOf([chore])
      .toLowerCase()
      .includes(picking.tokens.at(-1)?.word ?? "");
  return unused && !says(picking.tokens, "attachment|pdf|file") ? [misread(picking.tokens, words)] : [];
}

/** A triage with no rules asks about everything, whatever the words said to do. */
function ruleUnmade({ steps }: Chore, words: Words): Hole[] {
  const tokens = words.lexicon.read(words.text);
  const isBare = nodesOf(steps, "judge").some(
    ({ categories, offers, written }) => !written && offers && categories.length === 0,
  );
  const order =
    isBare && !says(tokens, "not|never|no|without") && find("trash~|archive~|delete~|snooze~ ... $", tokens);
  return order ? [misread(tokens.slice(order.start), words)] : [];
}

/** The person wants to choose, and every item would be put away unasked. */
function choiceUnasked({ steps }: Chore, words: Words): Hole[] {
  const choosing = find("ask [me] which|what|whether", words.lexicon.read(words.text));
  const isUnasked = nodesOf(steps, "do").some(({ verb, written }) => {
    const { of } = words.lexicon.verb(verb) ?? {};
    return !written && of?.hidesItem && !of.asksOncePer;
  });
  const asks = allNodes(steps).some((node) => node.kind === "ask" || (node.kind === "judge" && node.offers));
  const question =
    "I can't tell what to ask you about. Say it like “every day at 9, offer to archive each unread mail”.";
  return choosing && isUnasked && !asks ? [wholeRequestHole(question, words.text)] : [];
}

function summaryUnsent({ steps }: Chore, words: Words): Hole[] {
  const summary = nodesOf(steps, "derive").find(({ verb, written }) => verb === "ai.summarize" && !written);
  const orders = nodesOf(steps, "do");
  const isUnsent = orders.length > 0 && orders.every(({ show }) => show?.every((name) => !name.startsWith("@")));
  return summary && isUnsent && summary.spans.length > 0 ? [misread(summary.spans, words)] : [];
}

function nothingDone({ steps }: Chore, { text }: Words): Hole[] {
  const isIdle = ({ kind, written }: Node): boolean => !written && /^(read|where|each)$/.test(kind);
  const question = "I can tell what to look at, but not what to do with it. How should the whole chore go?";
  return steps.length > 0 && allNodes(steps).every(isIdle) ? [wholeRequestHole(question, text)] : [];
}

export function implausibleParts(chore: Chore, words: Words): Hole[] {
  return [
    unnamedMail,
    unnamedEvent,
    forwardedBack,
    readsInsteadOfWriting,
    ownerForEveryone,
    unaskedPart,
    statesAsDetails,
    dateUntested,
    allMailTaken,
    choiceUnasked,
    ruleUnmade,
    summaryUnsent,
    nothingDone,
  ].flatMap((holesIn) => holesIn(chore, words));
}
