import { HOUR } from "../../../src/common/duration.js";
import { startOffice } from "../../support/office.js";

/** A triage that asked about one mail, which its owner then chose to archive. */
export async function answeredRun() {
  const { errand, mailbox, say, click } = await startOffice();
  await click(await say("Every day at 8am go through my inbox, archive newsletters and ask me when unsure"), "Turn on");
  mailbox.deliver({ from: "rep@vendor.example", subject: "Offer" });
  await errand.pass(HOUR);
  const [gate] = await errand.gates();
  await errand.decide(gate, "archive");
  return { errand, gate };
}
