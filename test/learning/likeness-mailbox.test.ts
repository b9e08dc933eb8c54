import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { START } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { writer } from "./likeness-setup.js";

const trigger = { type: "event", source: "gmail.message" };

test("a new-mail triage follows a likeness from the past, spares a correspondent, and stops when mail is moved back", async () => {
  const { errand, mailbox, slack, ana, say, click } = await startOffice();
  const write = writer();
  const deliver = (sort: "pitch" | "work", fields: object = {}) => {
    const { sender, title, text } = write(sort);
    return mailbox.deliver({ from: sender, subject: title, text, ...fields });
  };
  const said = (words: string) => slack.messages(ana).findLast(({ text }) => text.includes(words));
  for (let n = 0; n < 140; n++) {
    const receivedAt = START - 3 * DAY - n * MINUTE;
    deliver(n % 4 ? "pitch" : "work", { labels: [n % 4 ? "UNREAD" : "INBOX"], receivedAt });
  }
  mailbox.write({ to: "friend@far.example" });
  const draft = await say("Triage my inbox: archive newsletters and ask me when unsure");
  expect(draft.text).toContain("when you turn it on, read the headers of up to 1,000 mails from the last 90 days");
  await click(draft, "Turn on");
  for (let step = 0; step < 3; step++) await errand.pass(MINUTE);
  await click(said("habit"), "Accept all");
  expect((await say("show inbox triage")).text).not.toContain("when you turn it on");

  const pitches = [deliver("pitch"), deliver("pitch")];
  deliver("pitch", { from: "friend@far.example" });
  await errand.pass(2 * MINUTE);
  expect(pitches.map(({ labelIds }) => labelIds.has("INBOX"))).toEqual([false, false]);
  expect(await errand.gates()).toMatchObject([{ item: { sender: "friend@far.example" } }]);

  const revision = async () =>
    (await errand.app.store.read((tx) => tx.db.select().from(tx.tables.learners)))[0].revision;
  const before = await revision();
  mailbox.label(pitches[0].threadId, "INBOX");
  await errand.pass(11 * MINUTE);
  expect(await revision()).not.toBe(before);
  expect(said("gone back to asking")).toBeUndefined();
  mailbox.label(pitches[1].threadId, "INBOX");
  await errand.pass(11 * MINUTE);
  expect(said("gone back to asking").text).toContain("I got 2 recent items wrong that way.");
  deliver("pitch");
  await errand.pass(2 * MINUTE);
  expect(await errand.gates()).toHaveLength(2);
}, 60_000);

test("a trigger searches the sent mail only for a workflow that has a use for it", async () => {
  async function searches(text: string) {
    const { errand, mailbox, google } = await startOffice();
    await errand.install({ trigger, steps: [{ id: "tell", action: "errand.notify_owner", params: { text } }] });
    await errand.pass(2 * MINUTE);
    const before = google.calls.length;
    for (const name of ["a", "b", "c"]) mailbox.deliver({ from: `${name}@far.example` });
    await errand.pass(2 * MINUTE);
    return google.calls.slice(before).filter((name) => name.endsWith("messages.list")).length;
  }
  expect((await searches("Known: {{trigger.payload.from_correspondent}}")) - (await searches("Mail came."))).toBe(3);
});

test("a category described in words is asked about, then suggested by its words", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  const write = writer();
  const draft = await say("When an email arrives that is a pitch from a vendor, label it Pitches");
  expect(draft.text).toContain("If it is a pitch from a vendor: label the mail “Pitches”.");
  await click(draft, "Turn on");
  async function ask(sort: "pitch" | "work") {
    const { sender, title, text } = write(sort);
    mailbox.deliver({ from: sender, subject: title, text });
    await errand.pass(2 * MINUTE);
    return (await errand.gates())[0];
  }
  for (let n = 0; n < 10; n++) {
    const gate = await ask(n % 2 ? "work" : "pitch");
    const option = gate.options[n % 2];
    await errand.decide(gate, option.id);
  }
  expect((await ask("pitch")).message).toMatch(/like your earlier “Label ‘Pitches’” answers, going by/);
});
