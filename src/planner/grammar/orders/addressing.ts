/** Takes the words that say who a message is for and how it travels. */

import { isAt } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Verb } from "../../lexicon.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import type { Setting } from "./order.js";
import { type Recipient, takeRecipients } from "./recipients.js";

const A_MESSAGE = `[a|an] [quick|short|little|brief|friendly|private|direct|slack|popup|push|gentle|welcome|new|daily|weekly] [direct|slack] (${MESSAGE_NOUNS}) [pop up]`;

/** How an order says that its message is to travel. */
export interface Addressing {
  recipients: Recipient[];
  /** It names the message itself, as in "send me a note". */
  namesMessage: boolean;
  bySlack: boolean;
  byMail: boolean;
}

const BY_SLACK =
  "(on|in|via|through|over|to|using|by|as [a]) [my] [slack] slack|dm|phone [message|channel] &($, to|that|with|when|for|about|saying|if|and|<channel>|<comma>|<quote>)";
const BY_MAIL = "by|via|through|as [an] email|mail|gmail, to my email|mail|inbox";

export function tellsSomeone({ reaches, derives, recipe }: Verb): boolean {
  return reaches !== undefined || derives !== undefined || recipe?.tells === true;
}

/** Takes "a quick note" where it is the message to send, and no item to read. */
function takeMessageNoun(scan: Scan): boolean {
  const { tokens } = scan;
  const noun = scan.find(`!of|from|about|for|every|any|each|new|all|the|that ${A_MESSAGE}`);
  if (!noun) return false;
  const isOwn =
    (isAt(tokens, noun.start, "a|an|slack") ||
      isAt(tokens, noun.start - 1, "me message") ||
      !isAt(tokens, noun.end - 1, "message|question|note|text|announcement")) &&
    (tokens[noun.end - 1]?.nouns.length === 1 || isAt(tokens, noun.end, "for|of|about|when|to") || !tokens[noun.end]) &&
    !isAt(tokens, noun.end, "from|containing|arrives");
  if (isOwn) scan.use(noun.tokens);
  return isOwn;
}

export function takeAddressing(scan: Scan, verb: Verb, { kind, text, there }: Setting): Addressing {
  const tells = tellsSomeone(verb);
  const namesMessage = Boolean(tells || verb.carries) && takeMessageNoun(scan);
  if (!tells) return { recipients: [], namesMessage, bySlack: false, byMail: false };
  const named = takeRecipients(scan, kind, text, verb.derives !== undefined);
  const recipients =
    named.length === 0 && there && scan.take("there, in|to (the same, that|this|the) channel") ? [there] : named;
  // In "any new messages on Slack", that is where they are, and not how to tell of them.
  const bySlack = !scan.find("message|post on|in slack") && scan.take(BY_SLACK) !== undefined;
  const byMail =
    verb.reaches?.who === "address" ||
    (recipients[0]?.who === "field" && scan.take("a|an email|mail") !== undefined) ||
    scan.take(BY_MAIL) !== undefined;
  return { recipients, namesMessage, bySlack, byMail };
}
