import { chownSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { type Dovecot, PASSWORD, startDovecot } from "../../test/servers/rig/dovecot.js";
import { triageOf } from "../learning/triage.js";
import { type Defer, median, type Row, shown, timed, until, withCleanUp } from "./measure.js";
import { startService } from "./service.js";

const SIZES = [10_000, 100_000];
const NEW_MAILS = 100;
const TRIALS = 3;
const MAX_RATIO = 2;
const MAX_MB = 250;
/** In `maildir`, Dovecot itself takes longer over each move the more mail the folder holds. */
const FORMAT = process.env.MAIL_FORMAT ?? "mdbox";

/** Every other one is a newsletter. Every fifth of the rest, and of the newsletters, answers the oldest mail. */
function letter(name: string, n: number) {
  const headers = [
    `From: ${n % 2 ? `person${n}@example.org` : `news${n}@shop.example\r\nList-Id: <news.shop.example>`}`,
    `To: you@example.com\r\nSubject: ${n % 2 ? "Mail" : "Digest"} ${n}\r\nMessage-ID: <${name}-${n}@example.org>`,
    ...(n % 5 === 4 ? [`References: <old-${n}@example.org>`] : []),
  ];
  return `${headers.join("\r\n")}\r\n\r\n${"Some words for a mail of a usual length.\r\n".repeat(20)}`;
}

/** All of the mail is unread and in the inbox. The server has indexed it, as it has a mailbox that is in use. */
function fill(dovecot: Dovecot, size: number) {
  const user = dovecot.newUser();
  const maildir = dovecot.maildirOf(user);
  dovecot.doveadm("-o", "mail_location=maildir:~/Maildir", "mailbox", "status", "-u", user, "uidnext", "INBOX");
  const { uid, gid } = statSync(maildir);
  for (let n = 0; n < size - NEW_MAILS; n++) {
    const file = join(maildir, "cur", `${1_000_000_000 + n}.bench:2,`);
    const at = (Date.now() - 2 * DAY - (size - n) * 30 * MINUTE) / 1000;
    writeFileSync(file, letter("old", n));
    chownSync(file, uid, gid);
    utimesSync(file, at, at);
  }
  if (FORMAT !== "maildir") dovecot.doveadm("import", "-u", user, `maildir:${maildir}`, "", "mailbox", "INBOX");
  dovecot.doveadm("index", "-u", user, "INBOX");
  return user;
}

async function trial(defer: Defer, dovecot: Dovecot, username: string, name: string) {
  const program = await dovecot.signIn(username);
  defer(() => program.close());
  for (let n = 0; n < NEW_MAILS; n++) await program.append("INBOX", letter(name, n), [], new Date(Date.now() - HOUR));
  const service = await startService(defer, { ERRAND_ALLOW_HOSTS: "127.0.0.1" });
  const triage = triageOf(2 * NEW_MAILS);
  Object.assign(triage.steps[0].params ?? {}, { since: "cursor" });
  const imap = { host: "127.0.0.1", port: dovecot.port, security: "none" };
  const isDone = () => service.number("select count(*) from runs where status in ('queued', 'running')") === 0;
  const ms = await timed(async () => {
    await service.api("POST", "connections/mail", { address: "you@example.com", username, password: PASSWORD, imap });
    await service.install(triage);
    await service.api("POST", "workflows/triage/run", {});
    await until("the triage", isDone, 25);
  });
  const asked = service.number("select count(*) from gates");
  const today = { header: { "message-id": `<${name}-` }, since: new Date(Date.now() - DAY) };
  const counts = [];
  for (const path of ["Archive", "INBOX"]) {
    await program.mailboxOpen(path);
    counts.push(((await program.search(today)) || []).length);
    await program.messageDelete(today);
  }
  if (counts[0] === 0 || counts[1] !== asked || counts[0] + asked !== NEW_MAILS)
    throw new Error(`Of ${NEW_MAILS} new mails, ${counts[0]} were archived and ${asked} asked about.`);
  return { ms, mb: service.memoryMb("VmHWM") };
}

export async function imap(defer: Defer): Promise<Row[]> {
  const fields = "flags date.received size.virtual hdr.message-id hdr.references hdr.in-reply-to";
  const location = FORMAT === "maildir" ? "maildir_very_dirty_syncs = yes" : `mail_location = ${FORMAT}:~/mail`;
  const dovecot = await startDovecot({ settings: `mail_always_cache_fields = ${fields}\n${location}` });
  defer(dovecot.stop);
  const users = SIZES.map((size) => fill(dovecot, size));
  const trials: { ms: number; mb: number }[][] = [[], []];
  for (let round = 0; round < TRIALS; round++)
    for (const [n, user] of users.entries())
      trials[n].push(await withCleanUp((later) => trial(later, dovecot, user, `new${round}`)));
  const [small, large] = trials.map((each) => median(each.map(({ ms }) => ms)));
  const mb = Math.max(...trials[1].map((each) => each.mb));
  return [
    {
      measure: `Connecting an IMAP inbox (${FORMAT}) of ${shown(SIZES[1])} and triaging its ${NEW_MAILS} new mails, against one of ${shown(SIZES[0])}`,
      figure: `${shown(large / 1000, 1)} s against ${shown(small / 1000, 1)} s, ${shown(large / small, 1)} times; ${shown(mb)} MB at most`,
      target: `at most ${MAX_RATIO} times, under ${MAX_MB} MB`,
      met: large / small <= MAX_RATIO && mb < MAX_MB,
    },
  ];
}
