/** How far back a read looks: "from the last three days". */

import type { JsonObject } from "../../../common/json.js";
import { says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { readerOf } from "../../../language/values/index.js";
import type { Source } from "../../lexicon.js";

/** From one day's run to the next these mean since the last run, which leaves no gap. On a slower schedule they are one day. */
export const ONE_DAY = "today|yesterday|overnight, that|last|past|previous day|night, the day [before], this morning";

const PERIODS: [string, string][] = [
  [
    "[from|in|of|for|over|during|since] [the] this|that|last|past|previous week, the week &(release|pr|pull|ticket|issue|merge~|closed|new), of the week &in",
    "7 days",
  ],
  ["[from|in|of|for|over|during|since] [the] this|that|last|past|previous month", "30 days"],
  [`[from|in|of|for|over|during|since] [the] (${ONE_DAY}, that|last|past|previous run|time|one|digest)`, ""],
];

function takeWindow(scan: Scan, text: string): string | undefined {
  const counted = scan.take(
    "[from|in|of|for|over|during|within] [the] last|past|previous _",
    readerOf("minutes", text),
  );
  const minutes = Number(counted?.values[0]);
  if (minutes) return minutes % 1440 === 0 ? `${minutes / 1440} days` : `${minutes} minutes`;
  return PERIODS.find(([said]) => scan.take(said))?.[1];
}

export function takeWindowInput(scan: Scan, { window, windowIf }: Source, text: string): JsonObject {
  if (!window) return {};
  const period = takeWindow(scan, text);
  const isUnbounded = windowIf && period === undefined && !says(scan.tokens, windowIf);
  return period || isUnbounded ? { [window]: period || null } : {};
}
