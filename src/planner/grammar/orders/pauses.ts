/** Waits and approvals, said by themselves or as part of an order. */

import { DAY, describeDuration, MINUTE } from "../../../common/duration.js";
import { isAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import type { Ask, Node, Wait } from "../../tree.js";
import type { Setting } from "./order.js";

const APPROVED =
  "[but] [only] (with|after|pending|upon my|their approval|ok|okay|confirmation, after|once|if|when i approve|confirm|ok|okay [it], once approved, with|after|pending approval|sign-off from|by <name>|<person>, after asking|checking [with] [me] [first])";

export function takeWait(scan: Scan, said: string, text: string): Wait[] {
  const match = scan.take(said, readerOf("minutes", text));
  return match
    ? [{ kind: "wait", length: describeDuration(Number(match.values[0]) * MINUTE), spans: match.tokens }]
    : [];
}

export function askFrom(tokens: Token[]): Ask {
  const named = tokens.filter(
    (_token, at) => at > 0 && isAt(tokens, at, "<person>|<name>") && !isAt(tokens, at, "ok|okay|slack"),
  );
  const channel = tokens.find(({ kind }) => kind === "channel")?.value;
  return {
    kind: "ask",
    who: named.map(({ value }) => value.replace(/['’]s$/, "")),
    ...(channel && { channel }),
    spans: tokens,
  };
}

const DELAY = "!than|for|within (after|in _, _ later|afterwards) &($, to|in|that|about|and|with|<comma>|if)";

/** The wait and the approval that an order puts before its action. */
export function takePauses(scan: Scan, { text, isTimed }: Setting): Node[] {
  // In "mail that I haven't opened in a month", the month is an age.
  const mayWait = !isTimed && !says(scan.tokens, "not opened|read|open [yet] in|after");
  const waits = mayWait ? takeWait(scan, DELAY, text) : [];
  const nextDay =
    mayWait && waits.length === 0
      ? scan.take("[on] the next|following day &($, to|in|that|about|and|<comma>)")
      : undefined;
  if (nextDay) waits.push({ kind: "wait", length: describeDuration(DAY), spans: nextDay.tokens });
  const approval = scan.take(APPROVED);
  return approval ? [...waits, askFrom(approval.tokens)] : waits;
}
