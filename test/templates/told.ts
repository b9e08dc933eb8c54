import { HOUR, MINUTE } from "../../src/common/duration.js";
import type { startOffice } from "../support/office.js";

/** What Ana is sent while this much time passes. */
export async function toldWithin({ slack, ana, errand }: Awaited<ReturnType<typeof startOffice>>, ms = 2 * HOUR) {
  const before = slack.messages(ana).length;
  await errand.pass(ms);
  for (let step = 0; step < 3; step += 1) await errand.pass(MINUTE);
  return slack
    .messages(ana)
    .slice(before)
    .map(({ text }) => text)
    .join("\n");
}
