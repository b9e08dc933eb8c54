/** Finds the items that a rule is about, and adds it to the lots. */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import { capitalize } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { asWord, type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values.js";
import { isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { allOf, inert, type Node, nodesOf, ONLY_NEW, type Test } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { choreHole, conditionHoles, limitIn, triggerHole } from "../holes.js";
import { type Expecting, kindIn, readSubject, type Subject } from "../items/subject.js";
import { WATCHING } from "../orders/controls.js";
import { kindTakenBy } from "../orders/kinds.js";
import { type Part, partOf, splitObject } from "../orders/objects.js";
import { nodesOfLot } from "./chores.js";
import { Assembly, emptyLot, type Lot } from "./lots.js";
import { addFailure, addOrders, addSorting, addSubject } from "./placing.js";
import type { Rule } from "./rules.js";
import { stepsOf, tellMe } from "./steps.js";

/** Said of a person who writes, these point to mail although they don't name it. */
const RECEIVED =
  "i|we get|receive, ($someone|customer|client|recruiter|vendor|investor|sender|who .., a|an|my|our <word> [<word>] &([is|are] ask~|request~|write~|pitch~|complain~|enquire~|inquire~|cancel~) [is|are]) enquire~|inquire~|ask~|want|request~|send|write~|reach|contact|pitch~|complain~|offer|reply|invite|cancel~|report|share|mention, <name>|<person>|<domain> write~|email~|reply~, emailing, send~|write~ [to] me, !i|we arrive~, come~ in, it is|has|looks|contains|mentions, is about";

/** Several pieces as one phrase, in which no pattern reaches from one into the next. */
function joined(pieces: Token[][]): Token[] {
  return pieces
    .filter((piece) => piece.length > 0)
    .flatMap((piece, at) =>
      at > 0
        ? [{ ...asWord(piece[0] as Token, ""), kind: "comma" as const, end: piece[0]?.start ?? 0 }, ...piece]
        : piece,
    );
}

function withoutWatching({ tokens }: Clause): Token[] {
  return tokens.slice(find(`^ (${WATCHING})`, tokens)?.end ?? 0);
}

function expecting(assembly: Assembly, rule: Rule, tokens: Token[], part?: Part): Expecting {
  const { orders, conditions } = rule;
  const waits = conditions.some(
    ({ tokens: own }) =>
      isAt(own, 0, "when|whenever|once|upon|on|should|where, any|every|each time, as soon as") ||
      (isAt(own, 0, "if") && !part?.derives.length),
  );
  const lists = Boolean(part?.derives.length) && !says(tokens, "each|every|new|incoming");
  const role = assembly.isTimed || (!waits && lists) ? "read" : "event";
  const taken = orders.map(({ clause }) => kindTakenBy(clause, assembly.words)).find(Boolean);
  const before = assembly.last?.lot.source ?? assembly.given;
  const own = kindIn(tokens, assembly.words.lexicon);
  const isAlike =
    own?.noun === before?.gives.noun ||
    (own?.described &&
      !says(tokens, "mail|email") &&
      says(tokens, before?.gives.said ?? "") &&
      !says(tokens, own?.hints ?? ""));
  const leans = before !== undefined && (!own || isAlike) && (!taken || taken.noun === before.gives.noun);
  const mailsIt = orders.some(
    ({ verb, recipients, clause }) =>
      verb?.takes?.described ||
      (recipients[0]?.who === "address" && isAt(clause.tokens, 0, "send") && !assembly.isTimed),
  );
  const isHeading =
    conditions.length === 1 &&
    conditions[0]?.role === "phrase" &&
    orders.length > 0 &&
    [tokens[0], tokens.at(-1)].some((token) => (token?.nouns.length ?? 0) > 1);
  // "Demo requests" names a sort of meeting, and no occasion that one has.
  const isTopic =
    isHeading &&
    own?.shown !== undefined &&
    says(tokens, "request|invite|invitation|inquiry|enquiry|confirmation|reminder $") &&
    !says(tokens, "<channel>|pull|merge|sheet|folder");
  // In "add every receipt to the Expenses sheet", only mail can bring a thing that has to be recognised.
  const isFiled =
    conditions.length === 0 &&
    isAt(tokens, 0, "each|every|any|new|incoming") &&
    orders.some(({ verb }) => verb?.cells || verb?.makes);
  const isMail =
    (!own || isTopic) &&
    !leans &&
    !assembly.isTimed &&
    (mailsIt || isFiled || ((isHeading || says(tokens, RECEIVED)) && !limitIn(tokens, assembly.words)));
  const kind = taken ?? (leans ? before?.gives : isMail ? assembly.mail : undefined);
  return {
    role,
    kind,
    isCertain: taken !== undefined || (isMail && isTopic),
    source: leans ? before : undefined,
    likely: says(tokens, "pr|pull")
      ? []
      : assembly.words.lexicon.templates.flatMap(({ shape }) =>
          part?.derives.some((node) => node.kind === "derive" && shape?.does.includes(node.verb))
            ? (shape?.from ?? [])
            : [],
        ),
    telling: orders.every(({ verb }) => !verb?.takes),
    watching: conditions.some((clause) => isAt(clause.tokens, 0, "watch|monitor|track|keep")),
  };
}

export function assemble(assembly: Assembly, rule: Rule): void {
  const { words } = assembly;
  const sorting = rule.orders.find(({ verb }) => verb?.recipe?.sorts);
  if (sorting) {
    const others = rule.orders.filter((order) => order !== sorting);
    const tokens = sorting.parts.flatMap((part) => part.tokens);
    const subject = readSubject(tokens, words, { role: "read", kind: assembly.mail, telling: true });
    const source = words.lexicon.sources.find(
      ({ gives, role }) => gives === assembly.mail && role === (assembly.isTimed ? "read" : "event"),
    );
    if (subject && source) {
      assembly.lots.push({
        ...emptyLot(source),
        sorts: true,
        spans: [...sorting.read, ...subject.read],
        params: {},
        holes: conditionHoles(subject, tokens, words),
      });
      const lot = assembly.lots.at(-1) as Lot;
      Object.assign(lot, { base: subject.test });
      if (sorting.recipients[0]?.who === "channel") lot.report = { channel: sorting.recipients[0].name };
      assembly.last = {
        lot,
        branch: { spans: [], steps: [], within: [] },
        siblings: lot.branches,
        rule: { ...rule, conditions: [] },
      };
    }
    if (others.length > 0)
      assemble(assembly, { ...rule, orders: others, naming: rule.naming === sorting ? undefined : rule.naming });
    return;
  }
  addRule(assembly, rule);
  addSorting(assembly, rule);
}

function addRule(assembly: Assembly, rule: Rule): void {
  const { words } = assembly;
  const { naming, conditions, orders } = rule;
  // "When mail arrives, if it is from Lee…": the first clause gives the items, and the second is one of their rules.
  const isTitled =
    conditions[0]?.role === "phrase" && isAt(conditions[1]?.tokens ?? [], 0, "for|when|whenever, if ... there");
  const leading = conditions.slice(0, isTitled ? 2 : 1);
  const [opening, second] = [conditions[0], conditions[leading.length]];
  if (
    opening &&
    second &&
    conditions.every(({ tokens }) => (tokens[0]?.start ?? 0) < (orders[0]?.clause.tokens[0]?.start ?? 0)) &&
    isAt(second.tokens, 0, "if|for|unless") &&
    !isAt(opening.tokens, 0, "if|unless") &&
    kindIn(opening.tokens, words.lexicon)
  ) {
    addRule(assembly, { ...rule, conditions: leading, orders: [], naming: undefined });
    if (assembly.last) assembly.last.rule = { ...rule, conditions: leading };
    addRule(assembly, { ...rule, conditions: conditions.slice(leading.length), limits: !naming });
    return;
  }
  const fetched = conditions.findIndex((clause, at) => at > 0 && isAt(clause.tokens, 0, WATCHING));
  const [occasion, material] = [opening, conditions[fetched]].map(
    (clause) => clause && kindIn(clause.tokens, words.lexicon),
  );
  if (occasion && material && occasion.noun !== material.noun && !assembly.isTimed) {
    // "Before each meeting, pull the open PRs and list them": the orders are about what is read then.
    addRule(assembly, { ...rule, conditions: conditions.slice(0, fetched), orders: [], naming: undefined });
    assembly.last?.branch.steps.push(
      ...readsWithin(assembly, { ...rule, conditions: conditions.slice(fetched) }, occasion),
    );
    return;
  }
  const said = conditions.map(withoutWatching);
  assembly.spans.push(
    ...conditions.flatMap((clause, at) => clause.tokens.slice(0, clause.tokens.length - (said[at]?.length ?? 0))),
  );
  const [delay] =
    isAt(said[0] ?? [], 0, "<number>|a|an|half|one|two|three|ten [an] $unit after") &&
    !kindIn(joined(said), words.lexicon)?.fields.attendees
      ? readerOf("minutes", words.text)(said[0] ?? [], 0)
      : [];
  const waits: Node[] = delay
    ? [
        {
          kind: "wait",
          length: describeDuration(Number(delay.value) * MINUTE),
          spans: said[0]?.splice(0, delay.end + 1) ?? [],
        },
      ]
    : [];
  const condition = joined(said);
  const conditionKind = kindIn(condition, words.lexicon);
  const objects = naming?.parts ?? [];
  const objectKind = kindIn(
    objects.flatMap(({ tokens }) => tokens),
    words.lexicon,
  );
  const isApart =
    conditions.length > 0 &&
    objectKind &&
    objectKind.noun !== conditionKind?.noun &&
    !(naming?.verb?.takes && isAt(condition, 0, "[only] if|unless")) &&
    (conditionKind !== undefined
      ? readsWell(assembly, objects) && !isAt(objects[0]?.tokens ?? [], 0, "a|an")
      : isAt(condition, 0, "when|whenever") &&
        !says(condition, "it|they|there|its") &&
        !isOneWhole(assembly, joined([...objects.map(({ tokens }) => tokens), condition])));
  const parts: Part[] =
    naming && !isApart
      ? objects.map((part) => ({ ...part, tokens: joined([part.tokens, condition]) }))
      : (!isAt(second?.tokens ?? [], 0, "when|whenever") &&
        (says(condition, "or|<comma>") ||
          conditions[0]?.role === "phrase" ||
          isAt(conditions[0]?.tokens ?? [], 0, WATCHING))
          ? splitObject(condition, words, conditionKind?.described ? conditionKind : undefined)
          : [condition]
        ).map((tokens) =>
          (isAt(tokens, 0, "when|whenever|if|where") &&
            !(assembly.isTimed && isAt(tokens, 1, "the total|sum|average [of] [the] <name>"))) ||
          (!assembly.isTimed && says(tokens, "before|after|ahead"))
            ? { tokens, derives: [] }
            : partOf(tokens, words, undefined),
        );
  const extra = orders
    .filter((order) => order !== naming && order.verb && !order.clause.denied)
    .flatMap((order) => order.parts.map(({ tokens }) => tokens))
    .filter((tokens) => isAt(tokens, 0, "[<comma>] [it|them, for each] [all] [<comma>] except|but|only|excluding|not"));
  if (
    parts.every(({ tokens }) => tokens.every(isGlue)) &&
    // "Save attachments to Drive" is about each mail that has some.
    !(
      assembly.lots.length === 0 &&
      !assembly.isTimed &&
      orders[0]?.verb?.takes &&
      says(orders[0].read, "attachment|pdf")
    ) &&
    !says(joined(parts.map(({ tokens }) => tokens)), "everything|anything")
  ) {
    addOrders(assembly, rule, stepsOf(assembly, rule, undefined, assembly.last?.lot.source?.gives));
    return;
  }

  const subjects = parts.map((part) => {
    const tokens = joined([part.tokens, ...extra]);
    return {
      part,
      tokens,
      subject: readSubject(tokens, words, expecting(assembly, isApart ? { ...rule, orders: [] } : rule, tokens, part)),
    };
  });
  const isShared =
    subjects.length > 1 &&
    subjects.every(({ subject }) => subject?.source.window && !subject.source.gives.shown && !subject.test);
  for (const [index, { part, tokens, subject }] of subjects.entries()) {
    const isOrder =
      conditions.length === 0 ||
      !says(condition.slice(0, 3), "when|whenever|if|once|time|soon|after|upon|should|moment");
    const reminder = orders.find(
      ({ clause, nodes }) =>
        isAt(clause.tokens, 0, "remind|nudge|ping|nag") &&
        nodes.every((node) => node.kind === "do" && node.text === undefined),
    );
    if (!subject && reminder && isOrder && !naming) {
      // In "rent is due, so remind me of that", the statement is the message.
      for (const node of nodesOf(reminder.nodes, "do"))
        Object.assign(node, {
          text: inert(capitalize(wordsOf(words.text, tokens))),
          spans: [...node.spans, ...tokens],
        });
      addOrders(assembly, rule, stepsOf(assembly, rule, undefined, undefined));
      continue;
    }
    if (!subject) {
      // All that followed the "if" was a schedule.
      if (assembly.isTimed && tokens.length === 1 && isAt(tokens, 0, "if|when")) {
        assembly.spans.push(...tokens);
        addOrders(assembly, rule, stepsOf(assembly, rule, undefined, undefined));
      } else if (orders.length > 0 || assembly.lots.length === 0)
        addFailure(assembly, rule, isOrder ? choreHole(tokens, words, false) : triggerHole(condition, words));
      continue;
    }
    if (isShared && index > 0) {
      assembly.last?.lot.with.push({
        ...emptyLot(subject.source, subject.params),
        spans: [...subject.read, ...part.derives.flatMap(({ spans }) => spans)],
      });
      assembly.last?.lot.holes.push(...conditionHoles(subject, tokens, words));
      continue;
    }
    // "Whenever someone joins it", of a channel that the order names.
    const there = orders.flatMap(({ recipients }) => recipients).find(({ who }) => who === "channel");
    if (there && subject.source.inputs?.channel && (says(tokens, "it|there $") || subject.source.gives.isPerson))
      subject.params.channel ??= there.name;
    const ofTotal = takeTestOfTotal(subject, part, tokens);
    const kind = subject.source.gives;
    const own = isApart
      ? readsWithin(assembly, { ...rule, conditions: [] }, kind)
      : stepsOf(assembly, rule, naming ? part : undefined, kind);
    const derives = naming ? [] : part.derives;
    // One new row can't be added up, so a total is of the whole sheet.
    const summed = own.findIndex((node) => node.kind === "derive" && (words.lexicon.verb(node.verb)?.rank ?? 3) < 3);
    const whole = words.lexicon.sources.find(({ role, gives }) => role === "read" && gives.noun === kind.noun);
    if (summed >= 0 && whole && subject.source.entries)
      own.splice(summed, 0, { kind: "read", source: whole.name, params: { ...subject.params }, spans: [] });
    const round = { $ref: "run.last_success_at", default: "" };
    const once: Node[] = subject.once ? [{ kind: "derive", verb: ONLY_NEW, params: { round }, spans: [] }] : [];
    const steps = [...once, ...waits, ...derives, ...own];
    if (ofTotal) {
      const told = steps.splice(steps.findLastIndex(({ kind: type }) => type === "derive") + 1);
      steps.push({
        kind: "where",
        test: ofTotal,
        steps: told.length > 0 ? told : tellMe(assembly),
        otherwise: [],
        spans: [],
      });
    }
    addSubject(assembly, rule, subject, tokens, steps, subjects.length > 1);
  }
}

/** "If the total is over 900" is no test on each row. */
function takeTestOfTotal(subject: Subject, { derives }: Part, tokens: Token[]): Test | undefined {
  const isTotal = derives.some((node) => "as" in node.params && node.params.as !== "count");
  const parts = subject.test && "all" in subject.test ? subject.test.all : [subject.test];
  const own = parts.find((test) => test && "guessed" in test && typeof test.value === "number");
  if (!isTotal || !says(tokens, "if|when") || !own || !("op" in own)) return undefined;
  subject.test = allOf(...parts.filter((test) => test !== own));
  return { count: own.op as "gt", value: Number(own.value), ofResult: true };
}

/** "New rows in the Costs sheet when Cost is over 500": the condition is a test on those very items. */
function isOneWhole(assembly: Assembly, tokens: Token[]): boolean {
  const event = readSubject(tokens, assembly.words, { role: "event", telling: true });
  const isTested = event?.test !== undefined && event.unread.length === 0 && !event.about;
  return isTested || readsWell(assembly, [{ tokens, derives: [] }]);
}

function readsWell(assembly: Assembly, objects: Part[]): boolean {
  return objects.every(({ tokens }) => {
    const subject = readSubject(tokens, assembly.words, { role: "read", telling: true });
    return (
      subject?.source.role === "read" &&
      subject.named &&
      subject.unread.length === 0 &&
      !subject.about &&
      (subject.test !== undefined || Object.keys(subject.params).length > 0 || says(tokens, "my"))
    );
  });
}

/** "When a row is added, send me my agenda": the order reads items of its own. */
function readsWithin(assembly: Assembly, rule: Rule, kind: ItemKind): Node[] {
  const inner = new Assembly(assembly.words, true);
  assemble(inner, rule);
  assembly.spans.push(...inner.spans);
  return inner.lots.length > 0
    ? inner.lots.flatMap((lot) => nodesOfLot(inner, lot))
    : stepsOf(assembly, rule, undefined, kind);
}
