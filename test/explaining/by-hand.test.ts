import { expect, it } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import type { Message } from "../fakes/google/mailbox.js";
import { NEWS, startTriage, triage } from "./setup.js";

type Json = ReturnType<typeof JSON.parse>;

const LOOK = 11 * MINUTE;
const LESSON = "From now on I'll skip mail from the list news.acme.example.";
const listMail = (name: string) => ({
  from: `news@${name}.example`,
  subject: `${name} sale`,
  headers: { "List-Id": `<news.${name}.example>` },
});

async function start(change: (definition: Json) => void = () => {}) {
  const office = await startTriage();
  const definition = triage();
  change(definition);
  await office.errand.install(definition);
  return {
    ...office,
    moveBack: ({ threadId }: Message) => office.mailbox.label(threadId, "INBOX"),
    digest: () => office.slack.messages(office.ana).findLast(({ labels }) => labels.includes("Details"))?.text,
    async rulesAfterLook() {
      await office.errand.pass(LOOK);
      return (await office.errand.get("/api/rules")).total;
    },
  };
}

const labelling = (definition: Json) =>
  Object.assign(definition.steps[2].rules[0], { action: "gmail.add_label", params: { label: "News" } });

it("learns once from mail that is moved back, leaves it there, and says so in the next digest alone", async () => {
  const { errand, mailbox, slack, ana, moveBack, digest, details, rulesAfterLook } = await start();
  const mail = mailbox.deliver(NEWS);
  await errand.run();
  expect(await rulesAfterLook()).toBe(0);
  const told = slack.messages(ana).length;
  moveBack(mail);
  expect([await rulesAfterLook(), await rulesAfterLook()]).toEqual([1, 1]);
  expect(slack.messages(ana)).toHaveLength(told);

  mailbox.deliver({ ...NEWS, subject: "Spring sale" });
  await errand.run();
  expect(mailbox.inbox()).toEqual(["Winter sale", "Spring sale"]);
  expect(digest()).toContain(`You moved “Winter sale” back to your inbox. ${LESSON}`);
  expect((await details()).text).toContain(LESSON);
  mailbox.deliver(listMail("other"));
  await errand.run();
  expect(digest()).not.toContain("moved");
});

it("lets no workflow archive that mail again, until it gets a reply", async () => {
  const { errand, mailbox, moveBack, rulesAfterLook } = await start();
  const mail = mailbox.deliver(NEWS);
  await errand.run();
  moveBack(mail);
  await rulesAfterLook();
  await errand.install({ ...triage(), workflow_id: "other", name: "Other", memory: { preference_key: "other" } });
  await errand.run(undefined, "other");
  expect(mailbox.inbox()).toEqual(["Winter sale"]);
  await errand.pass(MINUTE);
  mailbox.deliver({ ...NEWS, threadId: mail.threadId });
  await errand.run(undefined, "other");
  expect(mailbox.inbox()).toEqual([]);
});

it("keeps the subject and sender out of a channel's digest", async () => {
  const { errand, mailbox, slack, ana, moveBack, rulesAfterLook } = await start();
  const channel = slack.addChannel("general", { members: [ana] });
  await errand.install({ ...triage(), completion: { notify: "slack", channel: "#general" } });
  const mail = mailbox.deliver(NEWS);
  await errand.run();
  moveBack(mail);
  await rulesAfterLook();
  mailbox.deliver(listMail("other"));
  await errand.run();
  const text = slack.messages(channel).at(-1)?.text;
  expect(text).toContain("1 earlier item was corrected by hand");
  expect(text).not.toMatch(/Winter|acme/);
});

it("asks from then on where the workflow has no way to skip", async () => {
  const { errand, mailbox, moveBack, digest, rulesAfterLook } = await start(({ steps }) => steps[3].options.pop());
  const mail = mailbox.deliver(NEWS);
  await errand.run();
  moveBack(mail);
  await rulesAfterLook();
  mailbox.deliver({ ...NEWS, subject: "Spring sale" });
  await errand.run();
  expect(digest()).toContain("From now on I'll always ask about mail from the list news.acme.example.");
  expect(await errand.gates()).toHaveLength(1);
});

it("takes neither a reply, its own undo, deleted mail nor a move after a week for a correction", async () => {
  const { errand, mailbox, moveBack, items, rulesAfterLook } = await start();
  const deliver = (name: string) => mailbox.deliver(listMail(name));
  const [answered, deleted, late] = [deliver("answered"), deliver("deleted"), deliver("late"), deliver("undone")];
  await errand.run();
  await errand.pass(MINUTE);
  mailbox.deliver({ threadId: answered.threadId, subject: "Re: sale" });
  moveBack(answered);
  mailbox.remove(deleted.threadId);
  await errand.post(`/api/items/${(await items("undone"))[0].id}/wrong`, {});
  expect(await rulesAfterLook()).toBe(0);
  await errand.pass(7 * DAY);
  moveBack(late);
  expect(await rulesAfterLook()).toBe(0);
});

it("takes the end of another workflow's snooze for no correction", async () => {
  const { errand, mailbox, rulesAfterLook } = await start();
  const { threadId } = mailbox.deliver(NEWS);
  await errand.run();
  const steps = [
    { id: "later", action: "gmail.snooze", auto: true, params: { thread_id: threadId, until: "5 minutes" } },
  ];
  await errand.install({ workflow_id: "other", name: "Other", mcp_tools: ["gmail"], steps });
  await errand.run(undefined, "other");
  await errand.pass(6 * MINUTE);
  expect(mailbox.inbox()).toEqual(["Winter sale"]);
  expect(await rulesAfterLook()).toBe(0);
});

it("learns from a label that is taken off, but not from labelled mail that is deleted", async () => {
  const { errand, mailbox, digest, rulesAfterLook } = await start(labelling);
  const [mail, deleted] = [mailbox.deliver(NEWS), mailbox.deliver(listMail("deleted"))];
  mailbox.deliver(listMail("kept"));
  await errand.run();
  mail.labelIds.delete(mailbox.labelId("News"));
  mailbox.remove(deleted.threadId);
  expect(await rulesAfterLook()).toBe(1);
  mailbox.deliver({ ...NEWS, subject: "Spring sale" });
  await errand.run();
  expect(digest()).toContain(`You took the label “News” off “Winter sale”. ${LESSON}`);
  expect(mailbox.labelled("News")).toEqual(["kept sale"]);
});

it.each([false, true])("learns nothing from a renamed label (made again since: %s)", async (madeAgain) => {
  const { errand, mailbox, rulesAfterLook } = await start(labelling);
  mailbox.deliver(NEWS);
  await errand.run();
  await errand.pass(5 * MINUTE);
  mailbox.labels.set(mailbox.labelId("News"), "Reading");
  if (madeAgain) mailbox.deliver(listMail("other"));
  await errand.run();
  expect([await rulesAfterLook(), await rulesAfterLook()]).toEqual([0, 0]);
});

it("spends one search on a look at many archived mails", async () => {
  const { errand, mailbox, google, rulesAfterLook } = await start();
  for (let n = 0; n < 20; n++) mailbox.deliver(listMail(`shop${n}`));
  await errand.run();
  const before = google.calls.length;
  await rulesAfterLook();
  expect(google.calls.slice(before)).toEqual(["gmail.messages.list"]);
});
