import { HOUR, MINUTE, SECOND } from "../../common/duration.js";
import type { ActionError } from "../../common/errors.js";
import { findOneOff } from "../../store/workflows/one-offs.js";
import type { ActionTraits } from "../../workflow/catalog/action.js";
import type { CallPolicy } from "../../workflow/format/steps.js";
import type { Pass } from "../passes/pass.js";

const MAX_BACKOFF_MS = 5 * MINUTE;

interface Patience {
  attempts: number;
  /** A rate limit is nobody's fault, so `retry` does not cut these short. */
  rateLimitedAttempts: number;
  longestPauseMs: number;
}

/** A trial or a one-off request is of use only now. */
const IN_CONVERSATION: Patience = { attempts: 3, rateLimitedAttempts: 5, longestPauseMs: 20 * SECOND };
const STARTED_BY_HAND: Patience = { attempts: 3, rateLimitedAttempts: 50, longestPauseMs: Infinity };
/** About six hours. Attempts are counted, so that neither downtime nor a jump of the clock uses them up. */
const UNATTENDED: Patience = { attempts: 80, rateLimitedAttempts: 80, longestPauseMs: Infinity };
/** A run that has stood in line for that long already gets some twenty minutes, or the line would only grow. */
const OVERDUE = { afterMs: 6 * HOUR, patience: { ...UNATTENDED, attempts: 12 } };
const MAX_RETRY_AFTER_MS = 24 * HOUR;

export type Recovery = { do: "retry"; afterMs: number } | { do: "ask" } | { do: "fail" };

type Repeatability = Pick<ActionTraits, "risk" | "safeToRepeat">;

export function isRepeatable({ risk, safeToRepeat }: Repeatability): boolean {
  return risk === "read" || safeToRepeat === true;
}

/** A read that the run would sooner do without than wait for, as a part of a brief is. */
export function isDispensable({ risk }: Repeatability, { on_error, retry }: CallPolicy): boolean {
  return risk === "read" && on_error === "continue" && retry !== undefined;
}

async function patienceOf({ run, runtime }: Pass): Promise<Patience> {
  if (run.dryRun) return IN_CONVERSATION;
  if (run.startedBy && (await runtime.store.tx((tx) => findOneOff(tx, run.workflowId)))) return IN_CONVERSATION;
  if (run.waited) return UNATTENDED;
  if (run.startedBy) return STARTED_BY_HAND;
  return runtime.now() - run.createdAt < OVERDUE.afterMs ? UNATTENDED : OVERDUE.patience;
}

export async function recoveryFrom(
  pass: Pass,
  error: ActionError,
  attempts: number,
  action: Repeatability,
  policy: CallPolicy,
  connection: string = pass.run.workflowId,
): Promise<Recovery> {
  if (error.code === "uncertain" && !isRepeatable(action)) return { do: "ask" };
  const transient = error.code === "rate_limited" || error.code === "unavailable" || error.code === "uncertain";
  if (!transient) return { do: "fail" };

  const patience = await patienceOf(pass);
  const isOptional = isDispensable(action, policy);
  const allowed =
    error.code === "rate_limited" && !isOptional
      ? patience.rateLimitedAttempts
      : (policy.retry?.attempts ?? patience.attempts);
  const backoffMs = Math.min(SECOND * 2 ** (attempts - 1), MAX_BACKOFF_MS);
  const afterMs = Math.max(backoffMs, Math.min(error.retryAfterMs ?? 0, MAX_RETRY_AFTER_MS));
  if (
    attempts < allowed &&
    afterMs <= (isOptional ? Math.min(MINUTE, patience.longestPauseMs) : patience.longestPauseMs)
  ) {
    const queues = error.code === "rate_limited" && patience !== IN_CONVERSATION;
    return { do: "retry", afterMs: queues ? pass.traffic.stagger(connection, afterMs) : afterMs };
  }
  pass.metOutage = true;
  return { do: "fail" };
}
