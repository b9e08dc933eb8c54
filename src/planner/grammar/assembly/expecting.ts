/** What a rule's orders, and the rules before it, suggest about its items. */

import { isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { limitIn } from "../holes.js";
import { kindIn } from "../items/evidence.js";
import type { Expecting } from "../items/subject.js";
import { NAMED } from "../message/talk.js";
import { kindTakenBy } from "../orders/kinds.js";
import type { Part } from "../orders/objects.js";
import type { Assembly } from "./lots.js";
import type { Rule } from "./rules.js";

/** Said of a person who writes, these point to mail although they don't name it. */
const RECEIVED =
  "i|we get|receive, ($someone|customer|client|recruiter|vendor|investor|sender|who .., a|an|my|our <word> [<word>] &([is|are] ask~|request~|write~|pitch~|complain~|enquire~|inquire~|cancel~) [is|are]) enquire~|inquire~|ask~|want|request~|send|write~|reach|contact|pitch~|complain~|offer|reply|invite|cancel~|report|share|mention, <name>|<person>|<domain> write~|email~|reply~, emailing, send~|write~ [to] me, !i|we arrive~, come~ in, it is|has|looks|contains|mentions, is about";

/** Another thing happens to an item of the same kind. */
export const ANOTHER = "when|whenever one|another, when|whenever a new one";

export function expecting(assembly: Assembly, rule: Rule, tokens: Token[], part?: Part): Expecting {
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
  // A webhook's fields can be called anything, such as "event" or "file name".
  const isOfBody = before?.gives.openAt === "" && isAt(tokens, 0, "if|unless") && !says(tokens, `${NAMED}, my|mail`);
  const isAlike =
    isOfBody ||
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
    (assembly.isTimed
      ? orders.some(({ clause }) => isAt(clause.tokens, 0, "forward") && !isAt(clause.tokens, 1, "me"))
      : mailsIt || isFiled || ((isHeading || says(tokens, RECEIVED)) && !limitIn(tokens, assembly.words)));
  const kind = taken ?? (leans ? before?.gives : isMail ? assembly.mail : undefined);
  return {
    role,
    kind,
    isCertain: taken !== undefined || isOfBody || (isMail && isTopic),
    source: leans && !isAt(tokens, 0, ANOTHER) ? before : undefined,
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
