import type { JsonObject } from "../../common/json.js";
import type { Item } from "../item.js";
import type { Chooser } from "./consent.js";
import type { GrantOffer } from "./grant.js";

type GateKind = "choice" | "approval" | "unknown_outcome";
export type GateStatus = "pending" | "decided" | "expired" | "cancelled" | "closed";

export interface OfferedOption {
  id: string;
  label: string;
  /** Choosing it takes the item out of its owner's sight. */
  hidesItem?: boolean;
  /** The ids of options whose work it also does. A "never" about one of them covers this one. */
  includes?: string[];
}

/** Everything that a person sees at a gate. It is fixed when the gate opens. */
export interface Question {
  kind: GateKind;
  stepId: string;
  /** Why it asks, or what is to be approved. */
  message: string;
  options: OfferedOption[];
  item?: Item | undefined;
  present?: string[] | undefined;
  suggestion?: string | undefined;
  /** The suggestion comes from its likeness to earlier answers, so it is shown with others that have the same one. */
  alike?: boolean | undefined;
  /** The action at stake, with exactly the input that will run. */
  action?: string;
  input?: JsonObject;
  /** For each option that has text to edit, what it would run. */
  calls?: { option: string; action: string; input: JsonObject }[];
  /** Present when "Always allow this" is on offer. */
  grant?: GrantOffer | undefined;
  /** Where an answer's rule goes. Absent when the workflow does not learn. */
  bucket?: string | undefined;
  /** The rule is then the workflow owner's alone. */
  aboutMail?: boolean | undefined;
}

export const MAX_REASON_LENGTH = 1000;

/** What a person added to their answer: inputs that they rewrote, or why they rejected it. */
export type Remarks = { edits?: JsonObject; reason?: string };

/** How a gate ended, as the run sees it. `by` is the person's name, or the rule's wording. */
export type Answer =
  | ({
      status: "decided";
      gateId: string | null;
      option: string;
      chosenBy: Chooser;
      by: string;
      /** The one who answered is the one whose run it is. */
      byOwner?: boolean;
      ruleId: string | null;
    } & Remarks)
  /** Nobody answered: time ran out, or the question closed itself for the reason given. */
  | { status: "expired"; gateId: string; closedBecause?: string };

/** Who answered, in a run's record, which only its owner reads. */
export function answererOf({ by, byOwner }: { by: string; byOwner?: boolean }): string {
  return byOwner ? "You" : by;
}

/** What an answer did to the rules, for the card to say. */
export type Lesson =
  | { kind: "learned" | "always_ask"; ruleId: string }
  /** It taught nothing, and "Always" is on offer. */
  | { kind: "offer" }
  /** The person asked that it teach nothing. */
  | { kind: "once" }
  | { kind: "allowed"; grantId: string }
  | { kind: "forgotten" };

export const APPROVAL_OPTIONS: OfferedOption[] = [
  { id: "approve", label: "Approve" },
  { id: "reject", label: "Reject" },
];

export const UNKNOWN_OUTCOME_OPTIONS: OfferedOption[] = [
  { id: "retry", label: "Retry" },
  { id: "mark_done", label: "Mark done" },
  { id: "fail", label: "Fail" },
];
