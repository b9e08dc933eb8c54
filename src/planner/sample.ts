/** An example of a webhook's body, which a person pastes so that its fields can be chosen by name. */

import { isObject, type JsonObject } from "../common/json.js";
import type { PlanRequest } from "./types.js";

const OPENING = /\{\s*"/;
/** The words and marks that only introduce it. */
const LEAD =
  /(?:(?:^|[.,;\n])\s*(?:here(?:['’]s| is) )?(?:an? |the |its )?(?:(?:sample|example)(?: payload| body)?(?: is)?|(?:it|payload|body) looks like(?: this)?|for example|e\.g\.))?[\s:]*(?:`+(?:json)?\s*)?$/i;

export function sampleIn(text: string): { sample: JsonObject; start: number; end: number } | undefined {
  const [start, end] = [text.search(OPENING), text.lastIndexOf("}") + 1];
  try {
    const sample = start < 0 ? undefined : JSON.parse(text.slice(start, end));
    return isObject(sample) ? { sample, start, end } : undefined;
  } catch {
    return undefined;
  }
}

/** A sample in a request about a webhook is no part of the sentence. It answers the question for one. */
export function withSampleApart(request: PlanRequest): PlanRequest {
  const { text, answers } = request;
  const found = sampleIn(text);
  // What follows it must be a sentence of its own.
  const rest = found && /^(?:[\s`.]*$|[ `]*[.\n][\s`]*(.*))/s.exec(text.slice(found.end));
  if (!found || !rest) return request;
  const before = text.slice(0, found.start);
  const from = Math.max(before.length - 100, 0);
  const lead = LEAD.exec(before.slice(from));
  const sentence = [before.slice(0, from + (lead?.index ?? 0)), rest[1]].filter(Boolean).join(". ");
  // JSON that is not set apart may be what the person wants sent.
  if (!/hook/i.test(sentence) || !/sample|example|like|e\.g|\n/i.test(lead?.[0] ?? "")) return request;
  return { ...request, text: sentence, answers: { sample: text.slice(found.start, found.end), ...answers } };
}
