import type { JsonObject } from "../../../common/json.js";
import type { Gate } from "../../../store/questions/gates.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Button, Card } from "../../messages/card.js";
import { answerButtons, type Showing, titleSpan } from "./gate.js";
import { READ_ALL, uncutPassages } from "./gate-text.js";
import { inView } from "./questions.js";

/** Ends at a space or a line's end where it can. Even when escaped, a part fits the five replies that Slack allows a click. */
const PART = /.{1,5000}$|.{4000,4999}\s|.{1,5000}/gsu;

/** The whole text behind an open question, a part at a time. The answers come after the last part. */
export function readingCard(gate: Gate, catalog: Catalog, mode: string, wanted: number, showing: Showing): Card {
  const { item } = gate.question;
  const whole = uncutPassages(gate.question, catalog).map(({ label, text }) => `${label}: ${text}`);
  const parts = whole.join("\n\n").match(PART) ?? [""];
  const at = parts[wanted] === undefined ? 0 : wanted;
  const view = (part: number): JsonObject => ({ view: "aside", cursor: [mode, part, gate.id].join(" ") });
  const turn = (label: string, part: number): Button => ({ label, press: { do: "more", ...view(part) } });
  const summary = parts.length > 1 ? `The whole text, part ${at + 1} of ${parts.length}` : "The whole text";
  const answers = answerButtons(gate, catalog, showing).filter(({ label }) => label !== READ_ALL);
  const { buttons: last = [] } = inView({ lines: [], buttons: answers }, view(at));
  const onward = at + 1 < parts.length ? [turn("Next part", at + 1)] : last;
  const back = at > 0 ? [turn("Previous part", at - 1)] : [];
  return {
    summary,
    blocks: [
      { lines: [[{ strong: summary }], ...(item ? [[titleSpan(item)]] : [])] },
      { lines: (parts[at] ?? "").split("\n"), buttons: [...onward, ...back] },
    ],
  };
}
