import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/common/duration.js";
import { formatMail, type NewMail } from "../fakes/google/mailbox.js";
import { START, scratchFolder, startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";

const RECEIPTS = { id: "receipts", label: "Receipts", action: "gmail.add_label", params: { label: "Receipts" } };
const triage = (options: unknown[] = ["archive", "draft_reply", RECEIPTS, "skip"]) => ({
  name: "Triage",
  steps: [
    { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox is:unread" } },
    { id: "sort", action: "llm_classify", input_from: "mail", categories: ["ambiguous", "other"] },
    { id: "ask", action: "interrupt", category: "ambiguous", options },
  ],
});
const FORGED = { "Authentication-Results": "mx.google.com; dmarc=fail" };

async function office() {
  const scene = await startOffice();
  const { errand, mailbox, slack, ana, clock } = scene;
  let made = 0;
  return {
    ...scene,
    past: (times: number, from: string, labels: string[], mail: NewMail = {}) =>
      Array.from({ length: times }, () =>
        mailbox.deliver({ from, labels, receivedAt: START - 3 * DAY - ++made * MINUTE, ...mail }),
      ),
    async wait(steps: number) {
      await errand.drain();
      for (let step = 0; step < steps; step++) {
        clock.advance(30 * SECOND);
        await errand.drain();
      }
    },
    about: (words: RegExp) => slack.messages(ana).filter(({ text }) => words.test(text)),
    offers: async () => (await errand.get("/api/rule-offers")).items,
    rules: async () => (await errand.get("/api/rules")).items.map(({ text }: { text: string }) => text).sort(),
  };
}

test("habits come on one card with their counts, and accepting them settles open questions", async () => {
  const { errand, mailbox, past, wait, about, offers, rules, click, lastTo, ana } = await office();
  past(6, "deals@shop.example", ["UNREAD"]);
  past(5, "till@cafe.example", ["Receipts"]);
  for (const { threadId } of past(4, "pat@client.example", ["INBOX"]))
    mailbox.write({ threadId, to: "pat@client.example", receivedAt: START - 3 * DAY });
  past(3, "club@chess.example", ["INBOX"]);
  past(3, "desk@airline.example", ["Trips"]);
  mailbox.deliver({ from: "deals@shop.example", subject: "Sale" });
  mailbox.deliver({ from: "new@stranger.example", subject: "Hello" });
  await errand.install(triage());
  await errand.run();
  await wait(1);

  const [{ text }] = await offers();
  expect(text.split(/\n+/)).toEqual([
    "I found 4 habits in your mail. Shall Triage follow them?",
    "I read the headers of 21 recent mails. Nothing changes unless you say so.",
    "Archive mail from deals@shop.example. You archived 6 of 6 unread.",
    "Choose “Receipts” for mail from till@cafe.example. You filed 5 of 5 under “Receipts”.",
    "Draft a reply to mail from pat@client.example. You wrote in 4 of 4 conversations.",
    "Skip mail from club@chess.example. You read 3 of 3.",
    "You also filed mail from desk@airline.example under “Trips”, but Triage has no choice for that.",
  ]);
  expect(await rules()).toEqual([]);

  const card = () => about(/habits/)[0];
  await click(card(), "Accept", { nth: 1 });
  expect(await rules()).toEqual(["Choose “Receipts” for mail from till@cafe.example"]);
  await click(card(), "Accept the rest");
  expect(lastTo(ana).text).toBe("Saved 3 rules. That settles 1 open question. Say “rules” to see them.");
  expect(about(/habits/).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^From your habits, Triage will now:(\n• .*){4}\n/),
  ]);
  expect(mailbox.labelled("Errand/Archived")).toEqual(["Sale"]);
  expect(await errand.gates()).toMatchObject([{ item: { title: "Hello" } }]);
  const [{ why }] = (await errand.get("/api/items?q=sale")).items;
  expect(why).toContain("Learned from what you had done with such items");
});

test("no habit comes from a filter, forged mail, Errand's own work, a colleague, a correspondent or mixed treatment", async () => {
  const { errand, mailbox, past, wait, offers } = await office();
  mailbox.filters.push(
    { criteria: { from: "a@filtered.example OR b@filtered.example" }, action: { removeLabelIds: ["INBOX"] } },
    { criteria: { subject: "outage" }, action: { addLabelIds: ["STARRED"] } },
    { criteria: { to: "you@example.com" }, action: { removeLabelIds: ["SPAM"] } },
  );
  past(3, "b@filtered.example", ["UNREAD"]);
  past(3, "status@host.example", ["UNREAD"]);
  past(1, "status@host.example", ["UNREAD"], { subject: "An outage" });
  past(3, "bank@forged.example", ["UNREAD"], { headers: FORGED });
  past(3, "news@done.example", ["UNREAD", "Errand/Archived"]);
  past(3, "boss@example.com", ["UNREAD"]);
  past(3, "old@friend.example", ["UNREAD"]);
  mailbox.write({ to: "old@friend.example", receivedAt: START - 400 * DAY });
  past(4, "some@times.example", ["UNREAD"]);
  past(1, "some@times.example", ["INBOX"]);
  past(3, "long@ago.example", ["UNREAD"], { receivedAt: START - 100 * DAY });
  past(3, "deals@shop.example", ["UNREAD"]);
  await errand.install(triage());
  await wait(2);
  const [{ text, evidence }] = await offers();
  expect(evidence.habits).toMatchObject([{ value: "deals@shop.example", option: "archive", times: 3, of: 3 }]);
  expect(text).toContain("I left out 4 mails that your own filters handle.");
});

test("a long reading shows progress on one message, takes 100 mails a minute, and outlasts a restart", async () => {
  const { errand, past, wait, about, offers, slack } = await office();
  past(150, "deals@shop.example", ["UNREAD"]);
  await errand.install(triage());
  await wait(1);
  expect(about(/habit/).map(({ text }) => text)).toEqual([expect.stringContaining("100 of 150 mails read")]);
  await errand.restart();
  await slack.connected();
  await wait(1);
  expect(about(/habit/).map(({ text }) => text)).toEqual([
    "I read the headers of 150 recent mails and found 1 habit.",
    expect.stringContaining("I found 1 habit in your mail. Shall Triage follow it?"),
  ]);
  expect((await offers())[0].evidence.habits).toMatchObject([{ times: 150, of: 150 }]);
});

test("with no habit that the workflow can follow, nothing is said", async () => {
  const { errand, past, wait, about, offers } = await office();
  past(5, "deals@shop.example", ["UNREAD"]);
  past(5, "club@chess.example", ["INBOX"]);
  await errand.install(triage([RECEIPTS, "skip"]));
  await wait(2);
  expect([about(/habit/), await offers()]).toEqual([[], []]);
});

test("a rule made since is kept, a no saves nothing, and the past is not read again", async () => {
  const { errand, past, wait, offers, rules } = await office();
  past(4, "deals@shop.example", ["UNREAD"]);
  past(3, "ads@mall.example", ["UNREAD"]);
  const memory = { learn_from_decisions: true, preference_key: "triage" };
  await errand.install({ ...triage(), memory });
  await wait(1);
  await errand.post("/api/rules", { match: { field: "sender", value: "deals@shop.example" }, option: "skip" });
  const decide = async (body: object) =>
    errand.request("POST", `/api/rule-offers/${(await offers())[0].id}/decision`, body);
  expect((await decide({ accept: true, habit: 0 })).status).toBe(409);
  expect((await decide({ accept: true, habit: 2 })).status).toBe(404);
  expect((await decide({ accept: false })).status).toBe(200);
  await errand.install({ ...triage(), memory, workflow_id: "second" });
  await wait(1);
  expect([await offers(), await rules()]).toEqual([[], ["Skip anything from deals@shop.example"]]);
});

test("a mail folder's archive teaches a likeness for new senders, which spares a colleague", async () => {
  const dir = scratchFolder();
  mkdirSync(join(dir, "archive"));
  const put = (name: string, mail: NewMail, at = START) => {
    writeFileSync(join(dir, name), formatMail(mail));
    utimesSync(join(dir, name), at / SECOND, at / SECOND);
  };
  const PITCH = "Claim your free prize now!";
  for (let n = 0; n < 90; n++) {
    const at = START - 3 * DAY - n * MINUTE;
    put(`archive/${n}.eml`, { from: `win@cold${n}.example`, subject: PITCH }, at);
    if (n % 3 === 0) put(`${n}.eml`, { from: `pat@client${n}.example`, subject: "Agenda for our meeting" }, at);
  }
  const errand = await startErrand({ env: { ERRAND_MAIL_DIR: dir, ERRAND_MAIL_ADDRESS: "you@example.com" } });
  const workflow = triage(["archive", "skip"]);
  workflow.steps[0].params = { query: "in:inbox newer_than:1d" };
  await errand.install(workflow);
  put("new.eml", { from: "win@unseen.example", subject: PITCH });
  put("colleague.eml", { from: "win@example.com", subject: PITCH });
  await errand.run();
  expect(await errand.gates()).toHaveLength(2);

  const [{ id, text, evidence }] = (await errand.get("/api/rule-offers")).items;
  expect(text).toMatch(/Archive mail like what you archived\. .* I was sure \d\d times and right every time\./);
  expect(evidence).not.toHaveProperty("weights");
  await errand.post(`/api/rule-offers/${id}/decision`, { accept: true });
  put("later.eml", { from: "win@another.example", subject: PITCH, text: "Many more words follow in its text." });
  await errand.run();
  expect(await errand.gates()).toMatchObject([{ item: { sender: "win@example.com" } }]);
});

test("what Errand archived in a mail folder is no habit of its owner's", async () => {
  const dir = scratchFolder();
  mkdirSync(join(dir, "archive"));
  for (const [folder, from] of [
    ["", "news@done.example"],
    ["archive", "deals@shop.example"],
  ]) {
    for (const n of [1, 2, 3]) {
      const path = join(dir, folder, `${from}${n}.eml`);
      writeFileSync(path, formatMail({ from }));
      utimesSync(path, (START - 3 * DAY) / SECOND, (START - 3 * DAY) / SECOND);
    }
  }
  const errand = await startErrand({ env: { ERRAND_MAIL_DIR: dir } });
  const [mail, sort] = triage().steps;
  const all = {
    ...sort,
    categories: [{ name: "any", when: { left: 1, op: "eq", right: 1 } }, "other"],
  };
  await errand.install({
    workflow_id: "sweep",
    steps: [mail, all, { id: "act", rules: [{ category: "any", action: "gmail.archive", auto: true }] }],
  });
  await errand.run({}, "sweep");
  expect(readdirSync(join(dir, "archive"))).toHaveLength(6);
  await errand.install(triage());
  await errand.drain();
  const [{ evidence }] = (await errand.get("/api/rule-offers")).items;
  expect(evidence.habits).toMatchObject([{ value: "deals@shop.example" }]);
});

test("a triage asked for in words offers habits, and a workflow for some of the mail does not", async () => {
  const { errand, past, wait, about, say, click, offers } = await office();
  past(4, "deals@shop.example", ["UNREAD"]);
  past(3, "ed@weekly.example", ["INBOX"], { headers: { "List-Id": "<weekly.example>" } });
  const narrow = triage();
  narrow.steps[0].params = { query: "in:inbox from:pat@client.example" };
  await errand.install(narrow);
  await wait(1);
  expect(await offers()).toEqual([]);

  await click(
    await say("Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  await wait(1);
  // Having read the list must not keep it from being archived, as was asked.
  expect((await offers())[0].evidence.habits).toMatchObject([{ value: "deals@shop.example" }]);
  await click(about(/I found 1 habit/)[0], "No thanks");
  expect(about(/habit/).at(-1)?.text).toBe("Okay, I'll use none of those habits, and learn from your answers.");
});
