import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { createApp } from "../../src/app.js";
import { loadConfig } from "../../src/config.js";
import { openStore } from "../../src/store/database/sqlite.js";
import { formatMail, type NewMail } from "../fakes/google/mailbox.js";
import { COLLEAGUE, DAY, HOUR, MANAGER, NEWSLETTER, SENTENCE, STRANGER } from "../story/setup.js";
import { API_TOKEN, SECRET_KEY, scratchFolder } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { connectionTo, newOwner, ONLY_IMAP } from "./rig/account.js";
import { sharedDovecot } from "./rig/scene.js";
import { startSmtp } from "./rig/smtp.js";
import { startWire } from "./rig/wire.js";

const dovecot = sharedDovecot();

async function connected() {
  const [office, owner] = [await startOffice(ONLY_IMAP), await newOwner(dovecot())];
  const smtp = await startSmtp({ security: "none" });
  onTestFinished(smtp.stop);
  await office.errand.post("/api/connections/mail", connectionTo(owner.user, dovecot().port, smtp.port));
  return {
    ...office,
    ...owner,
    smtp,
    receive(...mails: NewMail[]) {
      office.clock.advance(2000);
      for (const mail of mails) owner.deliver(formatMail(mail), office.clock.now());
    },
    async turnOn(sentence: string) {
      const draft = await office.say(sentence);
      const { text } = draft;
      await office.click(draft, "Turn on");
      return text;
    },
  };
}

test("the whole story: a sentence, triage, a question, a rule and an undo", async () => {
  const { errand, slack, linear, ana, click, lastTo, lastPrivate, receive, turnOn, everything } = await connected();
  const channel = slack.addChannel("daily-triage", { members: [ana] });
  receive(NEWSLETTER, MANAGER, STRANGER, COLLEAGUE);
  await turnOn(SENTENCE);
  await errand.pass(HOUR);
  const [questions, digest] = [lastTo(ana), lastTo(channel)];
  expect(digest.text).toContain("2 handled alone. 2 waiting for an answer.");
  const nth = questions.text.indexOf("Offer") < questions.text.indexOf("login") ? 1 : 0;
  await click(questions, "File ticket", { nth });
  await click(questions, "Archive");
  expect(linear.issues).toMatchObject([{ title: COLLEAGUE.subject }]);
  expect(questions.text).toContain("Next time I'll archive mail from pat@vendor.example.");
  const kept = ["Drafts: Re: Budget \\Seen", "INBOX: Budget", "INBOX: Can you fix login?"];
  expect(await everything({ flags: ["\\Seen"] })).toEqual(["Archive: Offer", "Archive: Sale", ...kept]);

  receive({ ...STRANGER, subject: "Another offer" });
  await errand.pass(DAY);
  expect(lastTo(channel).text).toContain("1 handled by Ana's rules.");
  expect(await everything()).toContain("Archive: Another offer");
  await click(lastTo(channel), "Details");
  await click(lastPrivate(ana), "Undo this run");
  await click(lastPrivate(ana), "Undo 1 item");
  expect((await everything()).filter((line) => line.includes("Another"))).toEqual(["INBOX: Another offer"]);
  expect(errand.logs.filter(({ level }) => level >= 40)).toEqual([]);
});

test("a question closes by itself once its mail is dealt with in a mail program", async () => {
  const { errand, slack, ana, lastTo, receive, turnOn, move, program } = await connected();
  slack.addChannel("daily-triage", { members: [ana] });
  receive(STRANGER, { ...COLLEAGUE, headers: { "Message-ID": "<login@example.com>" } });
  await turnOn(SENTENCE);
  await errand.pass(HOUR);
  const questions = lastTo(ana);
  await move("Offer", "INBOX", "Archive");
  await program.mailboxOpen("INBOX");
  await program.messageFlagsAdd({ subject: "login" }, ["\\Answered"]);
  await errand.pass(DAY);
  expect(await errand.gates()).toEqual([]);
  expect(questions.text).toMatch(/left the inbox/);
  expect(questions.text).toMatch(/been answered/);
});

test("mail is moved to a folder as it arrives, and the preview says that a label is one", async () => {
  const { errand, receive, turnOn, everything, smtp } = await connected();
  expect(await turnOn("Move mail from pat@vendor.example to my Vendors folder")).toContain("A label is a folder.");
  await turnOn("When mail from pat@vendor.example arrives, forward it to kim@example.org");
  receive({ ...STRANGER, attachments: [{ name: "offer.pdf" }] }, MANAGER);
  for (const _poll of [1, 2, 3]) await errand.pass(HOUR / 10);
  expect(await everything()).toEqual(["INBOX: Budget", "Sent: Fwd: Offer", "Vendors: Offer"]);
  expect(smtp.received).toMatchObject([{ from: "you@example.com", to: ["kim@example.org"] }]);
  expect(`${smtp.received[0].raw}`).toContain("offer.pdf");
});

test("sent mail that has had no answer is found", async () => {
  const { errand, program, clock, receive } = await connected();
  for (const subject of ["Answered", "Waiting"]) {
    const headers = { "Message-ID": `<${subject}@example.com>` };
    await program.append("Sent", formatMail({ from: "you@example.com", to: "kim@example.org", subject, headers }));
  }
  clock.set(new Date(Date.now() + 5 * DAY).toISOString());
  receive({ from: "kim@example.org", headers: { "In-Reply-To": "<Answered@example.com>" } });
  await errand.install({ steps: [{ id: "quiet", action: "gmail.find_unanswered" }] });
  const run = JSON.stringify(await errand.run());
  expect([run.includes('"Waiting"'), run.includes('"Answered"')]).toEqual([true, false]);
});

test("mail that the owner has not answered is found, and told of once", async () => {
  const { errand, program, clock, receive, turnOn } = await connected();
  clock.set(new Date().toISOString());
  await turnOn("If I haven't replied to an email from example.org within 2 days, label it Late");
  await errand.pass(HOUR / 10);
  for (const subject of ["Answered", "Waiting"])
    receive({ from: "kim@example.org", subject, headers: { "Message-ID": `<${subject}@example.org>` } });
  await errand.pass(HOUR / 10);
  const headers = { "In-Reply-To": "<Answered@example.org>" };
  const reply = formatMail({ from: "you@example.com", to: "kim@example.org", subject: "Re", headers });
  await program.append("Sent", reply, [], new Date(clock.now()));
  await errand.pass(3 * DAY);
  const params = { query: "in:inbox", since: "14 days", unanswered_for: "1 day" };
  const steps = [
    { id: "owed", action: "gmail.search_threads", params },
    { id: "late", action: "gmail.search_threads", params: { query: "label:Late" } },
  ];
  for (const step of steps) {
    await errand.install({ steps: [step] });
    const run = JSON.stringify(await errand.run());
    expect([run.includes('"Waiting"'), run.includes('"Answered"')]).toEqual([true, false]);
  }
});

test("new mail is handled long before the next poll, and only one of two replicas listens", async () => {
  const { user, program, everything } = await newOwner(dovecot());
  const wire = await startWire(dovecot().port);
  const store = openStore({ file: ":memory:", secretKey: SECRET_KEY });
  const env = { ...ONLY_IMAP, ERRAND_PORT: "0", ERRAND_API_TOKEN: API_TOKEN, ERRAND_SECRET_KEY: SECRET_KEY };
  const replicas = [];
  onTestFinished(() => store.close());
  for (const folder of [scratchFolder(), scratchFolder()]) {
    const config = loadConfig({ ...env, ERRAND_DATA_DIR: folder, ERRAND_POLL_SECONDS: "3600" }, folder);
    const shared = Object.assign(Object.create(store), { close: async () => {} });
    const app = await createApp(config, { store: shared, log: pino({ level: "silent" }) });
    onTestFinished(() => app.stop());
    replicas.push({ app, ...(await app.start()) });
  }
  const api = async (method: string, path: string, body: object) => {
    const headers = { authorization: `Bearer ${API_TOKEN}`, "content-type": "application/json" };
    const reply = await fetch(`${replicas[0].url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    expect(reply.status, await reply.text()).toBe(200);
  };
  await api("POST", "connections/mail", connectionTo(user, wire.port));
  const steps = [
    { id: "away", action: "gmail.archive", auto: true, params: { thread_id: { $ref: "trigger.payload.id" } } },
  ];
  const trigger = { type: "event", source: "gmail.message" };
  await api("PUT", "workflows/away", { workflow_id: "away", name: "Away", trigger, steps });
  await api("POST", "workflows/away/activate", {});
  const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
  const idles = () => wire.commands.filter((command) => command === "IDLE");

  for (const [round, subject] of ["a", "b"].entries()) {
    await eventually(() => expect(idles()).toHaveLength(round + 1));
    await program.append("INBOX", formatMail({ subject }), [], new Date(Date.now() + 2000));
    await eventually(async () => expect(await everything()).toContain(`Archive: ${subject}`));
    expect(idles()).toHaveLength(round + 1);
    if (round === 0) wire.cut();
  }
  expect(wire.mostAtOnce).toBeLessThanOrEqual(3);
});
