/** A channel that is only named, beside other items, is more likely where they are to go than something to read. */

import { find, isAt, says } from "../../../language/patterns.js";
import { isWithin, withNames } from "../../../language/tokens.js";
import { allNodes } from "../../tree.js";
import type { Words } from "../words.js";
import type { Lot } from "./lots.js";

/** As in "my calendar and #eng", "what is in #eng" and "#eng → #all". */
const READ_AFTER = "(me|and|plus|of|from|on|about|with|<comma>|<colon>, !<comma>|<stop> in) [the] <channel> $";

const READING =
  "when|whenever|if|what|anything|everything|$someone|new|latest|$unit|today|yesterday|message|post~|thread|question|activity|mirror|watch|monitor";

export function askAboutStrayChannel(lot: Lot, { lexicon, text }: Words): void {
  const tokens = lexicon.read(text);
  const own = tokens.filter((token) => isWithin(token, lot.spans));
  const only = own.find(({ kind }) => kind === "channel");
  if (!only || lot.source?.said || says(own, READING) || lot.holes.length > 0) return;
  const at = tokens.indexOf(only);
  const isWorkedOn = lot.branches.some(({ test, steps }) => test || allNodes(steps).some(({ kind }) => kind !== "do"));
  const isRead = find(READ_AFTER, tokens.slice(0, at + 1)) || isAt(tokens, at + 1, "<arrow>|to|into");
  if (isWorkedOn || isRead) return;
  const question = `I can't tell whether to post in ${withNames(only.value)} or to read it. Which is it?`;
  const fixes = { "Post it there": `and post it in ${only.value}`, "Read it": `the messages in ${only.value}` };
  lot.holes.push({ kind: "hole", role: "action", question, fixes, spans: [only] });
}
