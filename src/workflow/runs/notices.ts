import type { Json } from "../../common/json.js";
import type { Listing } from "./listing.js";

/**
 * What a message is about. It holds references and no wording: the card is rendered from the current state
 * each time it is sent, so every copy shows the latest outcome.
 */
export type Notice = Topic & {
  /** Why its owner has it, and not the channel or person that it was for. */
  detour?: { channel: string | null; reason: string };
};

type Topic =
  /** Stands for the messages that are folded into the message `id`. */
  | { kind: "folded"; id: string; page: number }
  | { kind: "questions"; batch: string; page?: number }
  /** An edit shows how `version` differs from the version `from`. */
  | {
      kind: "draft";
      workflowId: string;
      version: number;
      from?: number;
      /** One message gave several drafts, so its buttons have to say which one they mean. */
      amongSeveral?: boolean;
      assumptions: string[];
      notUnderstood: string[];
    }
  /** A reminder, alone or in a run's message, or a catch-up card. `others` counts the open questions that it leaves out. */
  | { kind: "waiting"; occasion: "reminder" | "run" | "return"; gates: string[]; others: number }
  /** The nth message of a canvass to one person, and the post with everyone's answers. */
  | { kind: "asked"; runId: string; canvass: string; person: string; nth: number }
  | { kind: "answers"; runId: string; canvass: string }
  | { kind: "rule_offer"; offerId: string }
  | { kind: "weekly"; from: number; to: number; offerId?: string }
  | { kind: "digest"; runId: string }
  | { kind: "run_result"; runId: string }
  /** How far a run has got, and then its result. Only the console shows it, which draws its cards afresh. */
  | { kind: "progress"; runId: string }
  /** The runs that failed together, of which `runId` was the first. */
  | { kind: "failures"; runId: string }
  /** `runId` has finished undoing the item, run or rule that `of` and `id` name. */
  | { kind: "undone"; runId: string; of: "id" | "runId" | "ruleId"; id: string }
  | { kind: "missed"; workflowId: string; slots: number; firstAt: number; caughtUp: boolean; byLeap?: boolean }
  | { kind: "issue"; workflowId: string }
  | { kind: "undelivered"; channel: string; reason: string }
  | { kind: "text"; workflowId?: string; text: string; items?: Listing | undefined }
  | { kind: "agent_result"; runId: string; path: string; stepId: string; text: string }
  | { kind: "card"; card: Json };

export type Address =
  /** The owner's Slack DM, or their terminal or API conversation when they have none. */
  | { target: "owner" }
  /** The owner's terminal or API conversation, even when they are on Slack. */
  | { target: "local" }
  /** An Amazon SNS topic, or the default one. */
  | { target: "sns"; channel?: string | undefined }
  /** A channel or a person, by id, name or address. */
  | { target: "slack"; channel: string; thread?: string };
