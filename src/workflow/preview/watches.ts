/** A watch, and the test of whether it found anything, are said as one condition: "if the site has gone down". */

import { outlineOf } from "../analysis/outline.js";
import type { Comparison } from "../format/steps.js";
import { refOf, splitPath } from "../values/values.js";
import { describeCall } from "./describe.js";
import { actionAt, type Previewed, scopeAt, stepOf } from "./origin.js";

/** How the `preview` of a watch opens. */
const WATCHING = /^See whether /;

/** The watch whose finding a test asks for. `finding` is missing where it reports on every run. */
export function watchIn(test: Comparison, previewed: Previewed): { id: string; finding?: string } | undefined {
  if (!("op" in test)) return undefined;
  const [id = "", ...keys] = splitPath(refOf(test.left) ?? "");
  const asksForNews = keys.join() === "news" && test.op === "not_empty";
  const asksIfCrossed = keys.join() === "crossed" && test.op === "eq" && test.right === true;
  const step = stepOf(id, previewed);
  const action = step && actionAt(step, previewed);
  if (!(asksForNews || asksIfCrossed) || step?.kind !== "action" || action?.risk !== "read") return undefined;
  if (step.params?.always === true) return { id };
  const words = describeCall(action, step.params, scopeAt(step, previewed));
  return WATCHING.test(words) ? { id, finding: words.replace(WATCHING, "") } : undefined;
}

export function isSaidAsCondition(stepId: string, previewed: Previewed): boolean {
  return outlineOf(previewed.definition).all.some((node) => {
    const watch = node.kind === "condition" ? watchIn(node.if, previewed) : undefined;
    return watch?.id === stepId && watch.finding !== undefined;
  });
}
