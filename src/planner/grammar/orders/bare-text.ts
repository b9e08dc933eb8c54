/** Tells a message that nothing introduces from words that name items. */

import { capitalize } from "../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { wordsOf } from "../../../language/tokens.js";
import { isGlue, trimmed } from "../../../language/words.js";
import type { Verb } from "../../lexicon.js";
import { inert } from "../../tree.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import { kindIn } from "../items/evidence.js";
import { readSubject } from "../items/index.js";
import { timeWordsIn } from "../message/time-words.js";
import { partOf } from "./objects.js";
import type { Setting } from "./order.js";
import type { Recipient } from "./recipients.js";

/** These pick out items, or limit the order. */
const NO_MESSAGE = `before|after|what|which|who|how|whether|it|them|whatever|whichever|anything|everything|any|those, the ones,
  [to|for] (whoever, anyone|anybody|everyone|everybody|people|those who|whose|that|with), [only|just] if|unless|except|during|while|between|outside, only on|when|for|in|at|before|after|once, as they|it, .. only $, [but] not for|from|if|when|the`;
const TO_ERRAND = "<comma>|and|but|then <word> [on|at|after|with] [at] me";
const REMINDING = "remind|nag|nudge|poke|bug|prompt|wake|remember";
const STORED = "<name>|<quote> column|sheet|spreadsheet|tab";

/** Words that are plainly the message, although nothing introduces them: "tell #ops the build is green". */
export function takeBareText(scan: Scan, verb: Verb, recipients: Recipient[], setting: Setting): string | undefined {
  const left = scan.rest();
  // In a message for the owner, "and let me snooze it" is said to Errand.
  const aside = recipients.every(({ who }) => who === "me") ? find(TO_ERRAND, left) : undefined;
  const { tokens } = scan;
  const own = trimmed(left.slice(0, aside?.start));
  // Words on both sides of where it goes are not one message.
  const place = tokens.find(
    (token) =>
      isAt([token], 0, "<channel>|<person>|<address>") && scan.taken.has(token) && token.start > (own[0]?.start ?? 0),
  );
  const rest = trimmed(own.filter(({ start }) => !place || start < place.start));
  const about = matchAt("about|of|re|for", rest, 0);
  const said = rest.slice(about?.end ?? 0);
  if (
    said.every((token) => isGlue(token) || timeWordsIn(said).all.has(token)) ||
    isAt(said, 0, `${NO_MESSAGE}, (${MESSAGE_NOUNS}, email|mail) $`) ||
    isAt(tokens, 0, "show|list|display")
  )
    return undefined;
  // "About proofreading the newsletter" is a task, whatever it names.
  const isTask =
    about &&
    isAt(tokens, 0, REMINDING) &&
    /...ing$/.test(said[0]?.word ?? "") &&
    isAt(said, 1, "[in|up|out|off|on|to] $a|his|her");
  const kind = isTask ? undefined : kindIn(said, setting.lexicon);
  const items = kind && readSubject(partOf(said, setting, undefined).tokens, setting, { role: "read", telling: true });
  if (
    items?.unread.length === 0 &&
    !items.about &&
    (Object.keys(items.params).length > 0 || (items.test && items.read.length > 3))
  )
    return undefined;
  const namesItems =
    kind !== undefined &&
    (!isAt(said, 0, "the|a|an") || said.some((token) => token.nouns.length > 1 || token.kind !== "word"));
  const isReminder = isAt(tokens, 0, REMINDING) || says(scan.used(), "reminder|alarm|nudge|poke|forget|sure|self");
  if (!isReminder && says(said, `from|in|of|on|using $a .. ${STORED}, ^ .. whose|where`)) return undefined;
  // What is to be read is introduced: "the open tickets", "new mail", "about meetings".
  const isIntroduced =
    about !== undefined ||
    isAt(said, 0, "$a|new|open|unread|today|tomorrow|yesterday|anything|everything|<number>") ||
    (says(said.slice(0, 2), kind?.said ?? "<link>") &&
      (said[0]?.nouns.length ?? 0) > 1 &&
      !says(said.slice(1, 2), "is|are|start|begin|end|close"));
  if (
    isReminder
      ? namesItems && isIntroduced
      : kind !== undefined && !verb.takes && (isIntroduced || recipients.every(({ who }) => who === "me"))
  )
    return undefined;
  const isSentence =
    says(said, "!that|which|who|still is|are|will|must|has|have|start|begin|close|end|need|open") ||
    (kind !== undefined && isAt(tokens, 0, "tell"));
  const isSaid =
    isReminder ||
    isAt(tokens, 0, "say|wish|announce|shout") ||
    (about && setting.isTimed && isAt(tokens, 0, "ping")) ||
    (isSentence && recipients.length > 0 && !about);
  const isGreeting = isAt(said, 0, "good morning|afternoon|evening|night, happy <word>, thanks|thank");
  const isReply = verb.takes && isAt(rest, 0, "with") && !isAt(rest, 1, "$a");
  const isTerse =
    setting.isTimed &&
    !kind &&
    !about &&
    said.length <= 3 &&
    isAt(tokens, 0, "dm|message|ping|tell <person>|<channel>") &&
    !isAt(said, 0, "$a");
  if (!isSaid && !isGreeting && !isReply && !isTerse) return undefined;
  scan.use(rest);
  const wished =
    isAt(tokens, 0, "wish") && matchAt("everyone|everybody|people|folks|them, the team, <plural> &(a|an)", said, 0);
  if (wished) return inert(`Wishing everyone ${wordsOf(setting.text, said.slice(wished.end))}`);
  return inert(capitalize(wordsOf(setting.text, isReply ? rest.slice(1) : said)));
}
