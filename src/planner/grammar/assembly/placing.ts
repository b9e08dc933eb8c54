/** Which lot a rule belongs to, and whether it narrows the rule before it. */

import { canonical } from "../../../common/json.js";
import { isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { fieldTestsIn, type Hole, type Node, nodesOf } from "../../tree.js";
import { conditionHoles, limitIn, vagueHole } from "../holes.js";
import { readSubject } from "../items/index.js";
import type { Subject } from "../items/subject.js";
import { WATCHING } from "../orders/controls.js";
import type { Branch } from "./branches.js";
import { ANOTHER } from "./expecting.js";
import { type Assembly, emptyLot, type Lot } from "./lots.js";
import { beyondPronouns, type Rule } from "./rules.js";
import { keepToSender, senderIn } from "./same-sender.js";
import { stepsOf, tellMe } from "./steps.js";

function lotFor(assembly: Assembly, subject: Subject, rule: Rule, isSeveral: boolean): Lot {
  const { source, params, test } = subject;
  const acts =
    rule.orders.length === 0 ||
    rule.orders.some(({ verb, control, clause }) => verb?.takes || control || clause.denied);
  // Only a search can tell a label or a star, and one search serves one rule.
  const needsSearch = fieldTestsIn(test).some(({ field }) => source.gives.fields[field]?.paths?.length === 0);
  const isAlone = (lot: Lot): boolean =>
    lot.branches.some((branch) =>
      fieldTestsIn(branch.test).some(({ field }) => source.gives.fields[field]?.paths?.length === 0),
    );
  const known = assembly.lots.findLast((lot) => {
    const isSame =
      lot.source === source && (canonical(lot.params) === canonical(params) || Object.keys(params).length === 0);
    const isOpen = lot.branches.every(({ steps }) => steps.length === 0) || (!needsSearch && !isAlone(lot));
    return (
      isSame &&
      isOpen &&
      (source.role === "event" ||
        acts ||
        isSeveral ||
        lot.branches.every(({ steps }) => steps.length === 0) ||
        !subject.named ||
        lot.sorts ||
        lot.branches.length === 0)
    );
  });
  if (known) return known;
  const earlier = assembly.lots.findLast((lot) => lot.source === source && source.role === "event");
  const alike = assembly.lots.findLast(
    (lot) => lot.source?.role === "event" && lot.source.gives.noun === source.gives.noun,
  );
  const places = Object.entries(source.role === "event" ? (alike?.params ?? {}) : {}).filter(
    ([name]) => source.inputs?.[name]?.ask,
  );
  assembly.lots.push(emptyLot(source, { ...Object.fromEntries(places), ...earlier?.params, ...params }));
  return assembly.lots.at(-1) as Lot;
}

export function addSubject(
  assembly: Assembly,
  rule: Rule,
  subject: Subject,
  tokens: Token[],
  steps: Node[],
  isSeveral: boolean,
): void {
  const before = assembly.last;
  const { test, about, category, read, named } = subject;
  const rest = subject.rest || rule.otherwise === true;
  const branch: Branch = { test, about, category, rest, spans: read, steps, within: [] };
  const sharesField =
    fieldTestsIn(test).some(({ field }) => fieldTestsIn(before?.branch.test).some((other) => other.field === field)) ||
    Boolean(about && before?.branch.about);
  const isSameItems =
    before?.lot.source?.gives.noun === subject.source.gives.noun &&
    (before.lot.source === subject.source || (!named && !subject.source.standsAlone && !isAt(tokens, 0, ANOTHER)));
  const pointsBack =
    isSameItems &&
    !isSeveral &&
    (!named || says(tokens.slice(0, 3), "it|its|they|the|that")) &&
    Object.keys(subject.params).length === 0;
  const wasIf = isAt(before?.rule.conditions.at(-1)?.tokens ?? [], 0, "if") && before?.rule.conditions.length === 1;
  // In "label mail from Lee and star the ones with attachments", those are among Lee's.
  const isAmong =
    before?.lot.branches.length === 1 &&
    (isAt(tokens, 0, "$a|any|all of them|those|these") ||
      (isAt(tokens, 0, "[only|just] (the ones, those, any that|which|with)") && !sharesField));
  const narrowsByCondition =
    rule.conditions.length > 0 &&
    !rule.naming &&
    (rule.limits ||
      (!sharesField &&
        !says(tokens.slice(0, 3), "any|every") &&
        !wasIf &&
        before?.siblings === before?.lot.branches &&
        isAt(rule.conditions[0]?.tokens ?? [], 0, "[only] if|unless|when|for") &&
        (rule.sentence === before?.rule.sentence || before?.lot.branches.length === 1)));
  const narrows = pointsBack && !rest && !rule.isBeside && (isAmong || narrowsByCondition);
  const lot = pointsBack && before ? before.lot : lotFor(assembly, subject, rule, isSeveral);
  const siblings =
    narrows && before
      ? before.branch.within
      : pointsBack && before && (rule.conditions.length > 0 || rest)
        ? before.siblings
        : lot.branches;
  if (before?.lot === lot && !narrows && steps.length > 0 && subject.source.gives.described)
    lot.holes.push(...keepToSender(branch, before.branch, rule, tokens, assembly.words));
  lot.spans.push(...read);
  lot.notes.push(...subject.notes);
  const isLookedUp = subject.source.role === "read" && subject.source.window && !subject.source.gives.shown;
  // A source that has to be asked for by name, such as unanswered mail, knows its own limits.
  const { said: asked, role, gives } = subject.source;
  const kind = asked && (role === "read" || gives.described) ? undefined : gives;
  // A service that Errand can't read can still send a webhook.
  const isLimited = gives.openAt !== "" && (subject.unread.length > 0 || isLookedUp);
  const limit = limitIn(tokens, assembly.words, isLimited ? tokens : [], kind);
  // With no word for it, "reply to it" must not come to mean all mail.
  // And "a message" may as well be one in Slack.
  const isNamed =
    named &&
    !says(tokens, "those|these|such email|mail|message") &&
    (says(tokens, "email|mail|gmail|inbox|mailbox|thread") || rule.orders.some(({ verb }) => verb?.takes));
  const isVague =
    subject.source.gives.described &&
    !isNamed &&
    !test &&
    !about &&
    !(rest && lot.bans.length > 0) &&
    Object.keys(subject.params).length === 0 &&
    !before &&
    (rest ||
      !says(
        tokens,
        "everything|anything|all|something, $someone .. send~|write~|email~|contact~|reach~|get~|message~",
      ));
  if (
    isVague &&
    !limit &&
    subject.unread.length === 0 &&
    steps.length > 0 &&
    !says(rule.orders[0]?.read ?? [], "attachment|pdf")
  )
    lot.holes.push(vagueHole(tokens, subject.source.gives));
  const leavesRest = rest && rule.orders.every(({ control }) => control === "leave");
  const isAsked = nodesOf(steps, "hole").some(({ question }) => question === limit?.question);
  if (!isAsked)
    lot.holes.push(...(limit ? [limit] : leavesRest ? [] : conditionHoles(subject, tokens, assembly.words)));
  if (leavesRest) lot.spans.push(...tokens);
  lot.waits ||=
    rule.conditions.some((clause) => isAt(clause.tokens, 0, "when|whenever|if|once, every|each|any time")) ||
    says(tokens, "as they|it");
  lot.watches ||=
    rule.conditions.some((clause) => isAt(clause.tokens, 0, WATCHING)) || says(tokens, "notification|alert");
  lot.each ||= says(tokens.slice(0, 3), "for|about|on each|every") && steps.every((node) => node.kind !== "derive");
  const bans = rule.orders.filter(({ clause, control }) => clause.denied || control === "leave");
  const isBanOnly = bans.length > 0 && steps.length === 0;
  if (isBanOnly && rest) leaveRest(lot);
  else if (isBanOnly && gives.openAt && !test && subject.unread.length === 0 && bans[0]?.control === "leave") {
    // In "skip refunds", the noun says which rows, and a ban on them all would undo the chore.
    const unread = [...bans[0].read, ...tokens];
    lot.holes.push(...conditionHoles({ ...subject, read: [], unread }, unread, assembly.words));
  } else if (isBanOnly) lot.bans.push({ ...branch, verbs: bans.flatMap(({ verb }) => verb?.name ?? []) });
  else if (
    rest &&
    rule.orders.some(({ control }) => control === "askRest" || control === "approval") &&
    !steps.some(({ kind }) => kind === "do")
  )
    lot.sorts = true;
  else siblings.push(branch);
  if (!isBanOnly) assembly.last = { lot, branch, siblings, rule, subject };
}

export function addOrders(assembly: Assembly, rule: Rule, steps: Node[]): void {
  const { last } = assembly;
  const isOwn =
    steps.some((node) => node.kind === "do" && node.text !== undefined) && assembly.isTimed && !rule.otherwise;
  if (last && rule.otherwise) {
    // After "archive mail from Lee unless it is urgent", the others are the rest of Lee's mail.
    const { naming, conditions } = last.rule;
    const named = naming && conditions.length > 0 ? naming.parts[0]?.tokens : undefined;
    const test =
      named &&
      readSubject(named, assembly.words, { role: "event", source: last.lot.source, kind: last.lot.source?.gives })
        ?.test;
    // Other senders' mail is never swept in by an "otherwise".
    const sender = last.branch.test && "all" in last.branch.test ? senderIn(last.branch.test) : undefined;
    const branch: Branch = { rest: true, test: test ?? sender, spans: [], steps, within: [] };
    last.siblings.push(branch);
    assembly.last = { ...last, branch };
  } else if (last && !isOwn) last.branch.steps.push(...steps);
  else if (steps.length > 0) {
    const branch: Branch = { spans: [], steps, within: [] };
    const lot = { ...emptyLot(), branches: [branch] };
    assembly.lots.push(lot);
    assembly.last = { lot, branch, siblings: lot.branches, rule };
  }
}

/** A triage stays one, with its digest and its rules, and only stops asking. */
function leaveRest(lot: Lot): void {
  if (lot.sorts) lot.quiet = true;
  else lot.sorts = false;
}

/** Takes "triage my inbox", "ask me about the rest" and "report in #mail" out of a rule. They are about its whole lot. */
export function addSorting(assembly: Assembly, rule: Rule): void {
  const { lexicon } = assembly.words;
  const mailLot = (): Lot | undefined =>
    assembly.lots.findLast(({ source }) => source?.gives.shown) ?? assembly.lots.at(-1);
  for (const order of rule.orders) {
    const lot = mailLot();
    if (!lot) continue;
    const isHushed =
      lot.sorts && order.clause.denied && says(order.clause.tokens, "ask [me] [anything, [any] question] $");
    if (isHushed || (order.control === "askRest" && order.clause.denied)) leaveRest(lot);
    else if (order.control === "askRest") lot.sorts = true;
    if (
      order.control === "report" &&
      (lot.sorts ||
        lot.branches.some(({ steps }) => nodesOf(steps, "do").some(({ verb }) => lexicon.verb(verb)?.takes)))
    ) {
      lot.report = { channel: order.recipients[0]?.name };
    } else if (order.control === "report") {
      const [channel] = order.recipients;
      const verb = lexicon.verbs.find(({ reaches }) => reaches?.who === "channel");
      assembly.last?.branch.steps.push(
        ...(channel && verb
          ? [{ kind: "do" as const, verb: verb.name, params: { channel: channel.name }, spans: [] }]
          : tellMe(assembly)),
      );
    }
    if (
      order.clause.denied &&
      order !== rule.naming &&
      order.verb &&
      beyondPronouns(
        order.parts.flatMap(({ tokens }) => tokens),
        assembly.mail,
      ).length === 0
    )
      lot.bans.push({ spans: [], steps: [], within: [], verbs: [order.verb.name] });
  }
}

export function addFailure(assembly: Assembly, rule: Rule, hole: Hole): void {
  const steps = stepsOf(assembly, rule, undefined, undefined);
  const branch: Branch = { spans: [], steps, within: [] };
  const lot = { ...emptyLot(), holes: [hole], branches: [branch], waits: hole.role === "trigger" };
  assembly.lots.push(lot);
  assembly.last = { lot, branch, siblings: lot.branches, rule };
}
