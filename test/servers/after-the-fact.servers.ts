import { expect, onTestFinished, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { formatMail } from "../fakes/google/mailbox.js";
import { startOffice } from "../support/office.js";
import { ref } from "../support/steps.js";
import { connectionTo, newOwner, ONLY_IMAP } from "./rig/account.js";
import { sharedDovecot } from "./rig/scene.js";
import { startSmtp } from "./rig/smtp.js";
import { startWire } from "./rig/wire.js";

const dovecot = sharedDovecot();

/** The mail server takes each mail, and its confirmation never arrives. */
async function withLostConfirmations() {
  const [office, owner] = [await startOffice(ONLY_IMAP), await newOwner(dovecot())];
  const smtp = await startSmtp({ security: "none", onMail: () => wire.cut() });
  onTestFinished(smtp.stop);
  const wire = await startWire(smtp.port);
  await office.errand.post("/api/connections/mail", connectionTo(owner.user, dovecot().port, wire.port));
  return { ...office, ...owner, smtp };
}

test.each([
  ["gmail.send", { to: "pat@example.org", body: "Got it" }, "Sent: Re: Offer"],
  ["gmail.forward", { to: "pat@example.org" }, "Sent: Fwd: Offer"],
])("%s that is marked as done gets its copy in Sent", async (action, params, copy) => {
  const { errand, clock, deliver, everything, smtp } = await withLostConfirmations();
  await errand.install({
    trigger: { type: "event", source: "gmail.message" },
    steps: [{ id: "out", action, auto: true, params: { ...params, thread_id: ref("trigger.payload.id") } }],
  });
  await errand.pass(MINUTE);
  deliver(formatMail({ subject: "Offer" }), clock.now());
  await errand.pass(5 * MINUTE);
  expect(await everything()).toEqual(["INBOX: Offer"]);
  await errand.restart();
  await errand.decide((await errand.gates())[0], "mark_done");
  expect(await everything()).toEqual(["INBOX: Offer", copy]);
  expect(smtp.received).toHaveLength(1);
});

test("mail that was read during the wait is not deleted as unread", async () => {
  const { errand, clock, deliver, everything, say, click } = await withLostConfirmations();
  await click(await say("delete unread mail after 30 days"), "Turn on");
  await errand.pass(MINUTE);
  for (const subject of ["Opened", "Ignored"]) deliver(formatMail({ subject }), clock.now());
  await errand.pass(5 * MINUTE);
  await errand.install({
    steps: [
      { id: "find", action: "gmail.search_threads", params: { query: "subject:Opened" } },
      { id: "open", action: "gmail.mark_read", auto: true, params: { thread_id: ref("find.items.0.id") } },
    ],
  });
  await errand.run();
  await errand.pass(30 * DAY);
  expect(await everything()).toEqual(["INBOX: Opened", "Trash: Ignored"]);
});
