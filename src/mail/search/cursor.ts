import { DAY, HOUR } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { restoredAtIn } from "../../workflow/runs/restored.js";
import type { Collected } from "./collect.js";

/** New mail can take a while to appear in Gmail's search. */
const OVERLAP_MS = HOUR;

export function windowStart(saved: Json | undefined, now: number): number {
  return typeof saved === "number" ? saved : (restoredAtIn(saved) ?? now - DAY);
}

/** Moves only past mail known to be handled: what was returned now may yet fail, and a question may expire. */
export function nextWindowStart(start: number, { items, left, waiting }: Collected, now: number): number {
  if (left > 0) return start;
  const unfinished = [
    ...items.map((item) => Date.parse(String(item.received_at))),
    ...waiting.map(({ receivedAt }) => receivedAt ?? start),
  ];
  // Only mail moves the window on, since the clock may be wrong.
  if (unfinished.length === 0) return start;
  const oldest = unfinished.reduce((a, b) => Math.min(a, b), now);
  return Math.max(start, oldest - OVERLAP_MS);
}
