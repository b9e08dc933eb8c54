import type { JsonObject } from "../../common/json.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import type { Question } from "../../workflow/asking/question.js";
import type { Item } from "../../workflow/item.js";
import type { Invocation } from "./invoke.js";

export interface Attempt extends Invocation {
  call: WrittenCall;
  /** As resolved, before the action's schema has filled in defaults. This is what a person approves. */
  shownInput: JsonObject;
  attempts: number;
  /** What a step's question is about. Under rules and gates, that is `item`. */
  subject?: Item | undefined;
}

export function questionAbout(
  attempt: Attempt,
  question: Pick<Question, "kind" | "message" | "options" | "grant">,
): () => Question {
  const { site, action, shownInput, item, subject } = attempt;
  return () => ({ ...question, stepId: site.stepId, action: action.name, input: shownInput, item: item ?? subject });
}
