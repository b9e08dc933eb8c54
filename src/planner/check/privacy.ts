/** Private things stay private: items go to someone else only when the person said so about that very source. */

import { asText } from "../../common/json.js";
import { find, isAt, says } from "../../language/patterns.js";
import { isWithin, type Span, type Token, withNames } from "../../language/tokens.js";
import { isFunctionWord, splitAt } from "../../language/words.js";
import { clausesOf } from "../grammar/clauses/index.js";
import { kindIn } from "../grammar/items/evidence.js";
import { readOrder } from "../grammar/orders/index.js";
import type { Lexicon, Source } from "../lexicon.js";
import type { Chore, Do } from "../tree.js";
import { type Origin, withOrigins } from "./sources.js";
import { spansOf } from "./unread.js";

/** In characters. */
const NEAR = 200;

export interface Exposure {
  node: Do;
  /** "your calendar to #eng" */
  what: string;
}

/** "Ping @Lee, then @Kim after an hour" names a second recipient. */
const NEXT_IN_LINE = "then|<comma> <person> (after, ... later), plus <person>";

function holds(tokens: Token[], spans: Span[]): boolean {
  return tokens.some((token) => isWithin(token, spans));
}

/** Each message to others whose items the words send somewhere else, or whose recipient they name only as a source. */
export function exposures(chore: Chore, lexicon: Lexicon, text: string): Exposure[] {
  const setting = { text, lexicon, kind: undefined, made: false, isTimed: chore.when.kind !== "event" };
  const sent = withOrigins(chore, lexicon).flatMap(({ node, origin }) => {
    const { reaches } = (node.kind === "do" && !node.written && lexicon.verb(node.verb)) || {};
    return node.kind === "do" && origin && reaches && "input" in reaches
      ? [{ node, origin, to: asText(node.params[reaches.input]) }]
      : [];
  });
  if (sent.length === 0) return [];
  // Only the words around this chore, so that a long list of chores is not read once for each.
  const starts = spansOf({ ...chore, spans: [] }).map(({ start }) => start);
  const [from, to] = [Math.min(...starts) - NEAR, Math.max(...starts) + NEAR];
  const tokens = lexicon.read(text).filter(({ start }) => starts.length === 0 || (start >= from && start <= to));
  const orders = clausesOf(tokens, lexicon, setting.isTimed).flatMap((clause) =>
    clause.role === "order" ? [readOrder(clause, setting)] : [],
  );
  return sent.flatMap(({ node, origin, to }) => {
    if (!to || to === "me" || to.includes("{{") || !text.toLowerCase().includes(to.replace(/^#|>$/g, "").toLowerCase()))
      return [];
    const { gives, of, inputs } = origin.source;
    // A comparison is read by its parts, among which a channel can only be a recipient.
    if (inputs?.figures) return [];
    const naming = orders.filter(({ recipients }) =>
      recipients.some(({ name }) => name.toLowerCase() === to.toLowerCase()),
    );
    const objectOf = ({ parts }: (typeof orders)[number]): Token[] => parts.flatMap(({ tokens }) => tokens);
    const isAboutOthers = (order: (typeof orders)[number]): boolean => {
      const kinds = order.parts.flatMap(({ tokens }) => kindIn(tokens, lexicon)?.noun ?? []);
      return (
        origin.source.role === "read" &&
        kinds.length > 0 &&
        !kinds.includes(gives.noun) &&
        !holds(objectOf(order), origin.node.spans)
      );
    };
    const isOnlyRead =
      naming.length === 0 &&
      !tokens.some((token, at) => token.value === to && isAt(tokens, at - 1, NEXT_IN_LINE)) &&
      orders.some((order) =>
        objectOf(order).some((token, at, all) => token.value === to && (at === 0 || isAt(all, at - 1, "of|from"))),
      );
    const isUnasked = isOnlyRead || (naming.length > 0 && naming.every(isAboutOthers));
    return isUnasked ? [{ node, what: `${of?.integration.private ?? `the ${gives.plural}`} to ${withNames(to)}` }] : [];
  });
}

const POINTS_BACK = "it|them|that|this|those|these|also|too|same|copy|summary|result|both|each|one";

/** The words that name a source: its own, its kind's, or else a test of who it is from or an order that only it takes. */
export function namingOf({ gives, said }: Source, tokens: Token[], { verbs }: Lexicon): Token[] {
  const anyWord = { read: (_tokens: Token[], at: number) => [{ value: null, end: at + 1 }] };
  const first = (patterns: (string | undefined)[]): Token[] =>
    patterns.flatMap((each) => (each && find(each, tokens, anyWord)?.tokens) || []);
  const own = first([gives.said, gives.hints, said]);
  if (own.length > 0 || !gives.described) return own;
  const [sender] = Object.values(gives.fields).find(({ type }) => type === "who")?.cues ?? [];
  const orders = verbs.filter(({ takes }) => takes?.noun === gives.noun).map((verb) => verb.said);
  return first([sender?.said, "<address>", ...orders]);
}

/** Whether the words around `at` send this source's items, and not something else. */
function isAbout({ source, params, node }: Origin, at: Token, tokens: Token[], lexicon: Lexicon): boolean {
  const quoted = tokens.filter((token) => isWithin(token, node.spans));
  const values = Object.values(params).map((value) => asText(value).toLowerCase());
  const named = [
    ...namingOf(source, quoted, lexicon),
    ...quoted.filter(({ value }) => values.includes(value.toLowerCase())),
  ];
  const mine = named.length > 0 ? named : namingOf(source, tokens, lexicon);
  const parts = splitAt(
    tokens,
    (token, index) => token !== at && isAt(tokens, index, "<stop>|<comma>|and|then|but|plus"),
  );
  const here = parts.findIndex((part) => part.includes(at));
  const homes = parts.flatMap((part, index) => (holds(part, mine) ? index : []));
  const home = homes.findLast((index) => index <= here) ?? homes[0];
  if (home === undefined || home === here) return home === here;
  const between = parts.slice(Math.min(home, here), Math.max(home, here) + 1);
  const part = parts[here] ?? [];
  if (source.role === "event")
    return !between.some(
      (each) =>
        each !== parts[home] &&
        says(each, "^ when|whenever, every $unit|$weekday|weekday|morning") &&
        !says(each, "when|whenever it|they|done"),
    );
  const object = part.slice(1).filter((token) => !isFunctionWord(token) && token.kind === "word");
  const things = object.filter((_token, index) => !isAt(object, index, "message|post|channel|slack"));
  // The "ticket" of "file a ticket" is what is made, so only a message's object can be another source.
  const other = isAt([at], 0, "<channel>|<person>|<address>") ? kindIn(things, lexicon) : undefined;
  const readsOther = (each: Token[]): boolean =>
    source.gives.fields.channel === undefined && says(each, "summarize|recap|read|list|check|of|from [the] <channel>");
  if (
    (between.some(readsOther) && !says(part, "both|them|all|everything")) ||
    (other && other.noun !== source.gives.noun && !says(part, POINTS_BACK))
  )
    return false;
  const isDelivered = between.some((each) => each !== part && says(each, "me|myself"));
  return !isDelivered || says(part, POINTS_BACK) || (object.length === 0 && !says(part, "<quote>"));
}

/**
 * The stricter test for a tree that a model wrote, which may join any source to any step. Each step that takes items
 * out of the owner's sight needs words that name its recipient as one, and that speak of those very items.
 */
export function strays(chore: Chore, lexicon: Lexicon, text: string): Exposure[] {
  const tokens = lexicon.read(text);
  const placed = withOrigins(chore, lexicon);
  const isRecipient = (token: Token): boolean => {
    const at = tokens.indexOf(token) - Number(isAt(tokens, tokens.indexOf(token) - 1, "the|our"));
    const opening = tokens.slice(0, at).findLastIndex((_each, index) => isAt(tokens, index, "<stop>|<comma>|and|then"));
    // In "send me the messages in #eng", the message has its recipient already.
    const isTaken = isAt(tokens, at - 1, "in|on") && says(tokens.slice(opening + 1, Math.max(at - 2, 0)), "me");
    const isRead =
      isAt(tokens, at - 1, "of|from|about") ||
      lexicon.verbs.some(({ derives, said }) => derives && said && isAt(tokens, at - 1, said));
    return !isTaken && !isRead;
  };
  return placed.flatMap(({ node, origin }) => {
    const verb = node.kind === "do" ? lexicon.verb(node.verb) : undefined;
    if (node.kind !== "do" || !origin || (node.written && node.spans.length === 0)) return [];
    const { reaches, takes } = verb ?? {};
    if (reaches?.who === "me" || (takes && !reaches && !node.params.cc) || (!verb && node.written)) return [];
    const to = [reaches && node.params[reaches.input], node.params.cc].flatMap((value) =>
      asText(value).toLowerCase().split(", "),
    );
    const own = tokens.filter((token) => isWithin(token, node.spans));
    const mentions = (name: string): Token[] =>
      own.filter(({ value }) => name.replace(/^#/, "").split(" ")[0] === value.toLowerCase().replace(/^#/, ""));
    const names = to.filter((name) => name !== "me" && mentions(name).length > 0);
    if (to[0] === "me" && names.length === 0) return [];
    // Reads side by side are merged, so each of them is sent.
    const last = placed.findIndex((each) => each.node === origin.node);
    const first = placed.findLastIndex((each, index) => index < last && each.node.kind !== "read") + 1;
    const origins =
      origin.node.kind === "read" ? placed.slice(first, last + 1).flatMap((each) => each.origin ?? []) : [origin];
    const isOwnWords =
      node.text !== undefined && !node.text.includes("{{") && !node.show && verb?.of?.risk === "local_write";
    return origins.flatMap((each) => {
      const isOld = each.node.kind === "written" || each.node.written !== undefined;
      const isSaid = (token: Token): boolean => isOld || isOwnWords || isAbout(each, token, tokens, lexicon);
      const isBack = (name: string): boolean =>
        Object.values(each.params).includes(name) && says(own, "there|same|back");
      const unsaid = names.find(
        (name) => !isBack(name) && !mentions(name).some((token) => isRecipient(token) && isSaid(token)),
      );
      const what = each.source.of?.integration.private ?? `the ${each.source.gives.plural}`;
      if (unsaid) return [{ node, what: `${what} to ${withNames(unsaid)}` }];
      return names.length > 0 || isOld || own.some(isSaid) ? [] : [{ node, what: `${what} to ${node.verb}` }];
    });
  });
}
