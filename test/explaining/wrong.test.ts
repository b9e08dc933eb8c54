import { expect, it } from "vitest";
import { GoogleError } from "../fakes/google/service.js";
import { NEWS, startTriage } from "./setup.js";

const MODIFY = "gmail.threads.modify";
const boss = (action: string, params?: object) => ({ category: "boss", action, params, auto: true });
const refusal = () => new GoogleError(400, "failedPrecondition", "Precondition check failed.");

it("undoes once, does what was right, and teaches a rule that overrides the signal", async () => {
  const { errand, mailbox, linear, google, details, press, slack, ana, ben, lastPrivate } = await startTriage();
  mailbox.deliver(NEWS);
  await errand.run();
  const card = await details();
  await slack.click(ben, card, "Wrong");
  await errand.drain();
  expect(lastPrivate(ben).text).toContain("Only this workflow's owner");
  expect(mailbox.inbox()).toEqual([]);

  await Promise.all([slack.click(ana, card, "Wrong"), slack.click(ana, card, "Wrong")]);
  const asked = await press(card, "Wrong");
  expect(asked.text).toContain("It was archived, and I have undone that.");
  expect(google.calls.filter((name) => name === MODIFY)).toHaveLength(2);
  await errand.run();
  expect(mailbox.inbox()).toEqual(["Winter sale"]);

  expect((await press(asked, "File ticket")).text).toContain(
    "From now on I'll file a ticket for mail from the list news.acme.example.",
  );
  await press(asked, "File ticket");
  expect((await press(asked, "Skip")).text).toContain("already corrected");
  expect(linear.issues).toHaveLength(1);

  mailbox.deliver({ ...NEWS, subject: "Invoice" });
  await errand.run();
  expect(mailbox.inbox()).toEqual(["Winter sale", "Invoice"]);
  expect(linear.issues).toHaveLength(2);
  const lasting = await press(await details(), "Wrong");
  expect(lasting.text).toMatch(/It was filed as a ticket, which I can't undo\. Deal with it in Linear: .*https:/);
  expect(lasting.labels).toEqual(["Archive", "Draft reply", "Skip"]);
});

it("takes back only what it changed, and points at the owner's own condition", async () => {
  const rules = [
    boss("gmail.star"),
    boss("gmail.mark_read"),
    boss("gmail.add_label", { label: "Boss" }),
    boss("gmail.create_draft", { body: "Soon" }),
  ];
  const { errand, mailbox, items } = await startTriage(rules);
  const { threadId } = mailbox.deliver({ from: "boss@corp.example", subject: "Starred" });
  mailbox.label(threadId, "STARRED");
  mailbox.deliver({ from: "boss@corp.example", subject: "Plain" });
  await errand.run();
  expect(mailbox.drafts).toHaveLength(2);
  for (const { id } of await items("boss")) {
    const { message } = await errand.post(`/api/items/${id}/wrong`, { option: "Skip" });
    expect(message).toContain("A condition that you wrote sorted it");
  }
  expect(["STARRED", "UNREAD", "Boss"].map((name) => mailbox.labelled(name))).toEqual([
    ["Starred"],
    ["Starred", "Plain"],
    [],
  ]);
  expect(mailbox.drafts).toEqual([]);
  expect((await errand.get("/api/rules")).total).toBe(0);
});

it("leaves a mail archived that its owner had archived first", async () => {
  const { errand, mailbox, items } = await startTriage();
  const message = mailbox.deliver({ from: "lee@shop.example", subject: "Offer" });
  await errand.run();
  message.labelIds.delete("INBOX");
  await errand.decide((await errand.gates())[0], "archive");
  const { message: said } = await errand.post(`/api/items/${(await items())[0].id}/wrong`);
  expect([said, mailbox.inbox()]).toEqual(["I changed nothing, so there is nothing to undo.", []]);
});

it("says when an undo fails, and can try again", async () => {
  const { errand, mailbox, google, slack, ana, details, press, items } = await startTriage();
  mailbox.deliver(NEWS);
  await errand.run();
  const wrong = await errand.request("POST", `/api/items/${(await items())[0].id}/wrong`, { option: "burn" });
  expect(JSON.stringify(wrong.body)).toContain("Use archive, file_ticket, draft_reply or skip.");
  google.failNext(MODIFY, refusal());
  const failed = await press(await details(), "Wrong");
  expect(failed.text).toMatch(/It was archived, and that still stands\.\nI couldn't undo it\./);
  expect(mailbox.inbox()).toEqual([]);
  const [correction, corrected] = (await errand.get("/api/runs")).items;
  expect(correction).toMatchObject({ status: "failed", started_by: { kind: "correction" } });
  expect(slack.messages(ana).filter(({ text }) => /n't undo/.test(text))).toHaveLength(1);
  await press(failed, "Try again");
  expect(mailbox.inbox()).toEqual(["Winter sale"]);
  expect((await errand.get("/api/workflows")).items[0].last_run.id).toBe(corrected.id);
});

it("settles the open questions that a correction's rule covers", async () => {
  const { errand, mailbox, items } = await startTriage();
  for (const subject of ["First", "Second"]) mailbox.deliver({ from: "lee@shop.example", subject });
  mailbox.deliver({ from: "kim@shop.example", subject: "Other" });
  await errand.run();
  const first = (await errand.gates()).find((gate: { item: { title: string } }) => gate.item.title === "First");
  await errand.post(`/api/gates/${first.id}/decision`, { option: "skip", remember: false });
  await errand.drain();
  const { message } = await errand.post(`/api/items/${(await items("First"))[0].id}/wrong`, { option: "archive" });
  await errand.drain();
  expect(message).toContain("That settles 1 open question.");
  expect(mailbox.inbox()).toEqual(["Other"]);
});

it("undoes a run after a confirmation, across a rate limit and a restart, with one message", async () => {
  const { errand, mailbox, google, slack, ana, details, press, say } = await startTriage();
  expect((await say("undo the last run")).text).toContain("nothing to undo");
  for (let index = 0; index < 25; index += 1) mailbox.deliver({ ...NEWS, subject: `Issue ${index}` });
  await errand.run();
  const confirm = await press(await details(), "Undo this run");
  expect(confirm.text).toContain("Undo what this run did to 25 items? That is 25 archived.");
  expect((await say("please undo what you just did")).text).toMatch(/was Test, .*did to 25 items/s);
  expect(mailbox.inbox()).toEqual([]);

  const before = slack.messages(ana).length;
  for (let index = 0; index < 5; index += 1) google.failNext(MODIFY, () => undefined);
  for (let index = 0; index < 4; index += 1)
    google.failNext(MODIFY, new GoogleError(429, "rateLimitExceeded", "Slow down."));
  await press(confirm, "Undo 25 items");
  expect(mailbox.inbox()).toHaveLength(5);
  await errand.restart();
  for (let wait = 0; wait < 4; wait += 1) await errand.pass(120_000);
  expect(mailbox.inbox()).toHaveLength(25);
  expect(
    slack
      .messages(ana)
      .slice(before)
      .map(({ text }) => text),
  ).toEqual(["I undid 25 items: 25 archived."]);
});

it("undoes what one rule did across runs, even after the rule is forgotten", async () => {
  const { errand, mailbox, google, ana, lastTo, press } = await startTriage();
  for (const subject of ["Asked", "Second", "Third"]) {
    mailbox.deliver({ from: "lee@shop.example", subject });
    await errand.run();
    for (const gate of await errand.gates()) await errand.decide(gate, "archive");
  }
  const [{ id }] = (await errand.get("/api/rules")).items;
  await errand.request("DELETE", `/api/rules/${id}`);
  expect(await errand.post(`/api/rules/${id}/undo`, { dry_run: true })).toEqual({
    run_id: null,
    undoable: 2,
    not_undoable: 0,
  });
  google.failNext(MODIFY, refusal());
  await errand.post(`/api/rules/${id}/undo`);
  expect((await errand.post(`/api/rules/${id}/undo`)).run_id).toBeNull();
  await errand.drain();
  expect(lastTo(ana).text).toMatch(/I undid 1 item: 1 archived\.\nI couldn't undo 1 item\./);
  expect((await errand.get("/api/runs")).items[0].status).toBe("partial_success");
  await press(lastTo(ana), "Try again");
  expect(mailbox.inbox()).toEqual(["Second", "Third"]);
  expect((await errand.request("POST", "/api/rules/nothing/undo")).status).toBe(404);
});

it("corrects an item that is not mail, with the values that its own run saw", async () => {
  const { errand, slack, ana, items } = await startTriage();
  const channel = slack.addChannel("ops", { members: [ana] });
  const params = { channel: "#ops", text: { $template: "{{trigger.payload.site}} {{note.level}}: {{item.title}}" } };
  await errand.install({
    workflow_id: "alerts",
    name: "Alerts",
    mcp_tools: ["slack"],
    steps: [
      { id: "note", action: "data.set", params: { level: "high" } },
      {
        id: "ask",
        action: "interrupt",
        options: [{ id: "page", label: "Page", action: "slack.post_message", params }, "skip"],
      },
    ],
  });
  await errand.run({ id: "a1", title: "Disk full", site: "Oslo" }, "alerts");
  await errand.decide((await errand.gates())[0], "skip");
  await errand.post(`/api/items/${(await items("disk"))[0].id}/wrong`, { option: "page" });
  await errand.drain();
  expect(slack.messages(channel).map(({ text }) => text)).toEqual(["Oslo high: Disk full"]);
  expect(await items("disk")).toMatchObject([{ why: "Ana corrected it to “Page”." }, { corrected_to: "Page" }]);
});

it("keeps a draft that its owner has edited, says so, and undoes the rest", async () => {
  const { errand, mailbox, items, lastTo, ana } = await startTriage([boss("gmail.star"), boss("gmail.create_draft")]);
  for (const subject of ["One", "Two", "Three"]) mailbox.deliver({ from: "boss@corp.example", subject });
  const run = await errand.run();
  for (const subject of ["One", "Two"])
    mailbox.editDraft(
      mailbox.drafts.findIndex(({ mail }) => mail.subject === `Re: ${subject}`),
      "My own words",
    );

  const [one] = await items("One");
  const { message, item } = await errand.post(`/api/items/${one.id}/wrong`, { option: "Archive" });
  expect(message).toContain("The draft has been changed since, so I kept it.");
  expect([item.undo, mailbox.inbox()]).toEqual(["kept", ["Two", "Three"]]);

  await errand.post(`/api/runs/${run.id}/undo`, {});
  await errand.drain();
  expect(lastTo(ana).text).toMatch(/I undid 1 item.*“Two”: The draft has been changed since, so I kept it\.$/s);
  expect(mailbox.drafts.map(({ mail }) => mail.text)).toEqual(["My own words", "My own words"]);
  expect(mailbox.labelled("STARRED")).toEqual([]);
});

it("does not bring archived mail back once its owner has put it in the trash", async () => {
  const { errand, mailbox, lastTo, ana } = await startTriage();
  const { threadId } = mailbox.deliver(NEWS);
  const run = await errand.run();
  mailbox.label(threadId, "TRASH");
  await errand.post(`/api/runs/${run.id}/undo`, {});
  await errand.drain();
  expect(mailbox.inbox()).toEqual([]);
  expect(lastTo(ana).text).toContain("has been deleted");
});
