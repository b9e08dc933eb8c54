/** Turns an order to tell someone into a message for each of them. */

import { isAt, type PatternMatch, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import type { Verb } from "../../lexicon.js";
import type { Do, Node } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import type { Addressing } from "./addressing.js";
import { deliver } from "./delivery.js";
import type { Part } from "./objects.js";
import type { Setting } from "./order.js";
import type { Recipient } from "./recipients.js";

/** An order for an action, once its words are taken. */
export interface TakenOrder extends Addressing {
  clause: Clause;
  verb: Verb;
  /** The words that name the action. */
  match: PatternMatch;
  scan: Scan;
  content: Pick<Do, "text" | "show">;
  parts: Part[];
}

/** Whether the item itself is sent, and not a word about it. */
function passesItemOn(order: TakenOrder, { kind, made, isTimed }: Setting): boolean {
  const { verb, match, scan, content, parts, recipients, namesMessage } = order;
  const { tokens } = scan;
  if (verb.takes) return true;
  // "Email me my unread mail" asks for a list of it.
  if (isTimed && recipients.every(({ who }) => who === "me")) return false;
  if (
    isAt(tokens, 0, "tell|notify|alert|let|inform|warn|ping|remind|report|get") ||
    isAt(scan.rest(), 0, "about|when|if, a list") ||
    namesMessage ||
    parts.some(({ derives }) => derives.length > 0)
  )
    return false;
  if (kind?.described && recipients[0]?.who === "address" && says(tokens, "with $a note ([saying] <quote>, $)"))
    return true;
  return (
    content.text === undefined &&
    !content.show &&
    (!made || isAt(tokens, 0, "forward|fwd")) &&
    !says(match.tokens, "a|an")
  );
}

/** An order that names nobody is for the owner, unless it is plainly for someone else. */
function unnamedRecipient({ clause, match, scan: { tokens }, content, byMail, bySlack }: TakenOrder): Recipient {
  const isForOther = byMail
    ? !says([...clause.lead, ...tokens.slice(0, 1)], "get|receive|be|want|like") && !says(match.tokens, "my")
    : content.text !== undefined &&
      !bySlack &&
      isAt(tokens, 0, "post|announce|say|tell|send|dm|message") &&
      !isAt(tokens, 0, "send .. reminder");
  return { who: isForOther ? "unknown" : "me", name: "" };
}

/** In "remind the designers to vote in #design", the channel is where they are, and no part of the text. */
function moveChannelOutOfText(message: Do, recipients: Recipient[]): void {
  if (recipients.length === 0 || recipients.some(({ who }) => who !== "unknown")) return;
  const [, channel] = /\sin (#[\p{L}\d_-]+)$/u.exec(message.text ?? "") ?? [];
  if (!channel) return;
  message.text = message.text?.slice(0, -` in ${channel}`.length) ?? "";
  recipients.push({ who: "channel", name: channel });
}

/** The nodes that bring an order's message to everyone it is for. */
export function messagesOf(message: Do, order: TakenOrder, setting: Setting): Node[] {
  const { lexicon, kind, isTimed } = setting;
  const { verb, scan, recipients, byMail, bySlack } = order;
  moveChannelOutOfText(message, recipients);
  const audience = recipients.length > 0 ? recipients : [unnamedRecipient(order)];
  // What is passed to an address is taken for mail, until the check knows the items.
  const isMail = !isTimed && audience.every(({ who }) => who === "address");
  return deliver(message, withMentions(message, audience, scan.tokens), {
    lexicon,
    kind: isMail ? lexicon.kinds.find(({ described }) => described) : (kind ?? verb.takes),
    byMail: byMail && !(verb.takes && (bySlack || (kind && !kind.described))),
    passesOn: passesItemOn(order, setting),
  });
}

/** "Ping @Lee in #ops" is one message there, which mentions Lee. */
function withMentions(node: Do, recipients: Recipient[], tokens: Token[]): Recipient[] {
  const isThere =
    says(tokens, "in <channel>") &&
    !says(tokens, "and [in] <channel>, <channel> and") &&
    recipients.some(({ who }) => who === "channel");
  if (!isThere) return recipients;
  if (isAt(tokens, 0, "welcome|greet") && node.text === undefined) node.text = "Welcome!";
  return recipients.flatMap((recipient): Recipient[] => {
    if (recipient.who === "field") return [{ who: "group", name: `<@{{@slack.${recipient.name}}}>` }];
    return recipient.who === "me" ? [] : [recipient.who === "person" ? { ...recipient, who: "group" } : recipient];
  });
}
