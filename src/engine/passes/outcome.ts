import type { Json } from "../../common/json.js";

/** `previewed` means that a dry run went past it without doing it. */
export type Done = { kind: "done"; output: Json; previewed?: boolean };

/** `busy` means between attempts. Otherwise it waits for a person, or for `wakeAt`. */
export type Parked = { kind: "parked"; wakeAt: number | null; busy: boolean };

/** `lasting` means that it stays until a person repairs something. `reported` means that its owner has been told. */
export type Failed = { kind: "failed"; error: string; lasting?: boolean; reported?: boolean };

/** The work ends here without anything being wrong. Inside a loop, that ends only the one item. */
export type Stopped = { kind: "stopped"; cause: "rejected" | "expired" | "already_handled"; error: string };

export type Outcome = Done | Parked | Failed | Stopped;

export const AWAITING_ANSWER: Parked = { kind: "parked", wakeAt: null, busy: false };
export const UNANSWERED: Stopped = { kind: "stopped", cause: "expired", error: "Nobody answered in time." };

export function done(output: Json = null): Done {
  return { kind: "done", output };
}

export function failed(error: string): Failed {
  return { kind: "failed", error };
}

/** Fails the whole run, whatever `on_error` says. */
export class LimitReached extends Error {}

/** One stretch of work has used up `limits.run_seconds`. */
export class OutOfTime extends LimitReached {}

/** The service is shutting down, and the run is at a point where it can resume. */
export class Paused extends Error {}
