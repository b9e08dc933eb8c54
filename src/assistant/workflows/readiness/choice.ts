import { Refusal } from "../../../common/errors.js";
import type { Match } from "../../../workflow/catalog/action.js";
import type { Fault } from "./readiness.js";

/** What a person has said in answer to "which one?". */
export interface Answers {
  /** By lookup key. */
  chosen?: Record<string, Match> | undefined;
  account?: string | undefined;
}

export type Option = { label: string; answer: { chosen: Record<string, Match> } | { account: string } };

/** Turning on has to wait until a person says which of several things is meant. */
export class NeedsChoice extends Refusal {
  constructor(
    { path, message }: Fault,
    readonly question: string,
    readonly options: Option[],
  ) {
    super("blocked", message, [{ path, message }]);
  }
}
