/** Reads one order, as an action or as a control. */

import type { PatternMatch } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Clause } from "../clauses/index.js";
import type { Words } from "../words.js";
import { readAction } from "./action.js";
import type { Control } from "./controls.js";
import { controlOf, verbsFor } from "./meanings.js";
import type { Order, Setting } from "./order.js";
import { askFrom, takeWait } from "./pauses.js";
import type { Recipient } from "./recipients.js";

function readControl(
  clause: Clause,
  { control, match }: { control: Control; match: PatternMatch },
  { text }: Words,
): Order {
  const { tokens } = clause;
  const scan = new Scan(
    tokens,
    control === "leave" || control === "askWhether" ? match.tokens : control === "wait" ? [] : tokens,
  );
  const nodes =
    control === "approval"
      ? [askFrom(tokens)]
      : control === "wait"
        ? takeWait(scan, "wait|pause|delay|hold [on|off] [for] _", text)
        : [];
  const channel = control === "report" ? tokens.find(({ kind }) => kind === "channel") : undefined;
  const recipients: Recipient[] = channel ? [{ who: "channel", name: channel.value }] : [];
  return { clause, control, nodes, parts: [{ tokens: scan.rest(), derives: [] }], recipients, read: scan.used() };
}

/** Without a verb or a control, the order is one that Errand doesn't know. */
export function readOrder(clause: Clause, setting: Setting): Order {
  const control = controlOf(clause);
  const [best] = verbsFor(clause, setting, setting.kind);
  const outweighs =
    best &&
    control &&
    best.match.weight > control.match.weight &&
    !(control.control === "wait" && clause.tokens.length <= 5) &&
    control.control !== "approval" &&
    control.control !== "askRest" &&
    control.control !== "report";
  if (control && !outweighs) return readControl(clause, control, setting);
  if (best) return readAction(clause, best.verb, best.match, setting);
  return { clause, nodes: [], parts: [{ tokens: clause.tokens.slice(1), derives: [] }], recipients: [], read: [] };
}
