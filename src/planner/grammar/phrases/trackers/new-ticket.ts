/** "File a ticket in ENG, label it bug and assign it to @Sam": these are no orders of their own, but part of the filing. */

import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { splitAt } from "../../../../language/words.js";
import type { Verb } from "../../../lexicon.js";
import { type Do, type Hole, nodesOf } from "../../../tree.js";
import { LEAVE_OUT } from "../../holes.js";
import { objection, type PhraseReader } from "../phrase.js";

const FILING = "$make|cut|$turn ... a|an .. [<word>] ticket|issue|bug";
const IT = "(it|them, the|that [new] ticket|issue)";
const LEVEL = "urgent|high|medium|low";
const JOINED = "(<comma>|<stop> [and] [then], and [then], then)";
/** How each detail opens: as an order, and as a description straight after the ticket. */
const DETAILS = {
  assignee: [`assign [${IT}] to, give ${IT} to, assign &(me|<person>)`, "assigned to"],
  labels: [
    `label|tag ${IT} [as|with] [the|a] [label], (give ${IT}, add) the label, (give ${IT}, add) the|a &(<word>|<quote> label)`,
    "labelled|labeled|tagged [as|with], with [the] label, with the|a &(<word>|<quote> label)",
  ],
  priority: [
    `(mark|make|set|flag ${IT} [as|to], give ${IT} [a], set [its|the] priority to|as) &(${LEVEL}|high-priority|low-priority)`,
    `marked [as] &(${LEVEL})`,
  ],
  status: [`move ${IT} to|into, set [its|the] status to`, "with [the] status"],
} as const;
type Input = keyof typeof DETAILS;

/** What may stand between the ticket and a description of it. */
const OWN_WORDS = `(in|on|for|to|under [the] [linear|github] <team>|<repository>|<name>|linear|github [team|repo], for it, [titled|called|named] <quote>, with|at ${LEVEL} priority)`;
const VALUE_END =
  "<stop>|<colon>|then|when|whenever|if|every|each|unless|but|so|with|for|from|in|on|at|titled|called|named|assigned|labelled|tagged, <comma> [and] <word> <word>|<person>|<channel>, and <word> <word>|<person>|<channel>|<quote>, <comma> and";
const MAX_LABEL_WORDS = 3;

interface Detail {
  input: Input;
  isOrder: boolean;
  tokens: Token[];
  value: Token[];
}

function detailAt(tokens: Token[], at: number, isAdjacent: boolean): Detail | undefined {
  for (const [input, [order, description]] of Object.entries(DETAILS)) {
    // Only where the chore starts from another ticket could the wrong one be moved. A row has a status of its own.
    if (input === "status" && !says(tokens, `ticket ... (${FILING})`)) continue;
    const ordered = matchAt(`${JOINED} (${order})`, tokens, at);
    const opening = ordered ?? (isAdjacent ? matchAt(`[<comma>] [and] (${description})`, tokens, at) : undefined);
    if (!opening) continue;
    const stop = tokens.findIndex((_token, index) => index > opening.end && isAt(tokens, index, VALUE_END));
    const value = tokens.slice(opening.end, stop < 0 ? undefined : stop);
    const own = tokens.slice(at, opening.end + value.length);
    return value.length > 0 ? { input: input as Input, isOrder: Boolean(ordered), tokens: own, value } : undefined;
  }
  return undefined;
}

function detailsFrom(tokens: Token[], start: number): Detail[] {
  const details: Detail[] = [];
  for (let at = start, isAdjacent = true; at < tokens.length && !isAt(tokens, at, FILING); ) {
    const detail = detailAt(tokens, at, isAdjacent);
    const length = detail?.tokens.length ?? matchAt(OWN_WORDS, tokens, at)?.tokens.length;
    if (detail) details.push(detail);
    isAdjacent &&= length !== undefined;
    at += length ?? 1;
  }
  return details;
}

/** Gives a question instead, where the words are no value for that input. */
function apply({ input, tokens, value }: Detail, { params }: Do, verb: Verb, text: string): Hole | undefined {
  if (input === "status")
    return objection(tokens, `I can't choose the status of a new ${verb.makes}. Should I leave that out?`);
  if (input === "assignee") {
    const question = "I can assign it to you, to one person whom you name, or to whoever is on call. Who should it be?";
    if (!isAt(value, 0, "(me|myself|<person>|<address>, <name> [<name>]) $"))
      return objection(value, question, { Me: "me" });
    params.assignee = says(value, "me|myself") ? "me" : value.map((token) => token.value).join(" ");
  } else if (input === "labels") {
    const names = splitAt(value, (token) => isAt([token], 0, "and|<comma>|label"));
    if (names.some((name) => name.length > MAX_LABEL_WORDS || says(name, "or|by|according|the|its|their")))
      return objection(value, "Which label should it get? Put the name in quotation marks.", {});
    params.labels = names.map((name) => (name[0]?.kind === "quote" ? name[0].value : wordsOf(text, name)));
  } else {
    const level = value[0]?.value.toLowerCase().replace(/-priority$/, "") ?? "";
    const fixes = { "Label it instead": ` and label it ${level}`, [LEAVE_OUT]: "" };
    if (!verb.inputs?.priority)
      return objection(tokens, `A ${verb.makes} has no priority. Should it get a label?`, fixes);
    if (!isAt(value, 0, "<word> [priority] $"))
      return objection(value, "Which priority: urgent, high, medium or low?", {});
    params.priority = level;
  }
  return undefined;
}

export const readNewTicket: PhraseReader = (tokens, { text, lexicon }) => {
  const filing = find(FILING, tokens);
  const details = filing ? detailsFrom(tokens, filing.end) : [];
  const [first, another] = details;
  if (!first) return undefined;
  const spans = details.flatMap((detail) => detail.tokens);
  // A mail can be labelled too, and with nothing else to go by, "it" is the mail.
  const mayBeOfItem = !another && first.input === "labels" && first.isOrder && !says(first.tokens, "ticket|issue");
  return {
    spans,
    repeats: true,
    complete(chores): boolean {
      const filings = chores.flatMap((chore) =>
        nodesOf(chore.steps, "do").flatMap((order) => {
          const verb = lexicon.verb(order.verb);
          const start = Math.min(...order.spans.map((span) => span.start));
          return verb?.inputs?.assignee && start < (spans[0]?.start ?? 0) ? { chore, order, verb, start } : [];
        }),
      );
      const nearest = filings.filter(({ start }) => start === Math.max(...filings.map((each) => each.start)));
      const isOfMail = ({ chore: { when, steps } }: (typeof nearest)[number]): boolean =>
        [when, ...nodesOf(steps, "read")].some(
          (node) => "source" in node && lexicon.source(node.source)?.gives.described,
        );
      if (mayBeOfItem && nearest.some(isOfMail)) return false;
      for (const { chore, order, verb } of nearest) {
        chore.steps.push(...details.flatMap((detail) => apply(detail, order, verb, text) ?? []));
        order.spans.push(...spans);
      }
      return nearest.length > 0;
    },
  };
};
