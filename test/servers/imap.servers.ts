import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import type { ImapAccount } from "../../src/integrations/imap/settings.js";
import { formatMail } from "../fakes/google/mailbox.js";
import { accountOf, newProcess, SERVERS } from "./rig/account.js";
import { PASSWORD } from "./rig/dovecot.js";
import { found, list, newScene, sharedDovecot, signal } from "./rig/scene.js";
import { type SmtpOptions, startSmtp } from "./rig/smtp.js";

const dovecot = sharedDovecot();
const FIRST = { subject: "a", headers: { "Message-ID": "<a@example.org>" } };
const reply = (subject: string, from?: string) => ({ subject, from, headers: { References: "<a@example.org> <z@z>" } });
const letter = (to = "kim@example.org", headers = {}) =>
  Buffer.from(formatMail({ from: "you@example.com", to, subject: "s", headers }));
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

async function smtpServer(options: SmtpOptions = {}) {
  const smtp = await startSmtp(options);
  onTestFinished(smtp.stop);
  return { ...smtp, at: { host: "127.0.0.1", port: smtp.port, security: options.security ?? "starttls" } };
}

describe("threads", () => {
  test("come from references, and the owner's reply answers one", async () => {
    const { mailbox, receive, program, everything } = await newScene(dovecot());
    const [first, second, other] = [await receive(FIRST), await receive(reply("b")), await receive({ subject: "a" })];
    expect([second.id, other.id === first.id]).toEqual([first.id, false]);
    expect(await mailbox.newestInInbox(first, 0, signal)).toBe(second.revision);
    expect(await mailbox.threadState([first.id], signal)).toMatchObject([{ inInbox: true, answered: false }]);
    await program.append("Sent", formatMail(reply("c", "you@example.com")));
    expect(await mailbox.threadState([first.id], signal)).toMatchObject([{ inInbox: true, answered: true }]);
    await mailbox.archive(first.id, signal);
    expect(await everything()).toEqual(["Archive: a", "Archive: b", "INBOX: a", "Sent: c"]);
  });

  test("keep their ids when the folder is renumbered, and the right mail is moved", async () => {
    const { mailbox, receive, program, wire, user, everything, move } = await newScene(dovecot());
    await program.mailboxCreate("Old");
    const [a, b] = [await receive(FIRST), await receive({ subject: "b" })];
    for (const subject of ["a", "b"]) await move(subject, "INBOX", "Old");
    expect(await found(mailbox, "label:old")).toEqual(["b", "a"]);
    for (const subject of ["b", "a"]) await move(subject, "Old", "INBOX");
    await program.mailboxDelete("Old");
    await program.mailboxCreate("Old");
    for (const subject of ["b", "a"]) await move(subject, "INBOX", "Old");
    await mailbox.setLabel(a.id, "STARRED", true);
    expect(await everything({ flags: ["\\Flagged"] })).toEqual(["Old: a \\Flagged", "Old: b"]);

    for (const subject of ["a", "b"]) await move(subject, "Old", "INBOX");
    expect(await list(mailbox, "in:inbox")).toEqual([b, a]);
    await program.mailboxOpen("Sent");
    dovecot().doveadm("mailbox", "update", "-u", user, "--uid-validity", "7", "INBOX");
    expect(await list(mailbox, "in:inbox")).toEqual([b, a]);
    wire.cut();
    await mailbox.archive(b.id, signal);
    expect(await everything()).toEqual(["Archive: b", "INBOX: a"]);
  });

  test("are followed to wherever another program moves them, even in the middle of an action", async () => {
    const { mailbox, receive, program, wire, everything, move } = await newScene(dovecot());
    await program.mailboxCreate("Projects");
    const ref = await receive(FIRST);
    wire.onCommand = async (command) => void (/^UID MOVE/.test(command) && (await move("a", "INBOX", "Projects")));
    expect(await mailbox.archive(ref.id, signal)).toBe(true);
    expect(await everything()).toEqual(["Projects: a"]);
    expect(await mailbox.read(ref, signal)).toBeDefined();
    expect(await mailbox.threadState([ref.id], signal)).toMatchObject([{ inInbox: false, gone: false }]);
    await move("a", "Projects", "Trash");
    expect(await mailbox.threadState([ref.id], signal)).toMatchObject([{ gone: true }]);
    await expect(mailbox.unarchive(ref.id)).rejects.toMatchObject({ code: "refused" });
  });

  test("hold for mail with no Message-ID, a very long one or a shared one", async () => {
    const { deliver, mailbox, restart, everything } = await newScene(dovecot());
    const ids = ["", "", "Message-ID: <>\r\n", `Message-ID: <${"x".repeat(900)}@a>\r\n`, 'Message-ID: <é"(@a>\r\n'];
    for (const [n, id] of [...ids, "Message-ID: <same@a>\r\n", "Message-ID: <same@a>\r\n"].entries())
      deliver(`${id}From: pat@example.org\r\nSubject: ${n}\r\n\r\nHi`, Date.now() - HOUR);
    const refs = await list(mailbox, "in:inbox");
    expect([new Set(refs.map(({ revision }) => revision)).size, new Set(refs.map(({ id }) => id)).size]).toEqual([
      7, 6,
    ]);
    for (const { id } of refs)
      expect([id.length <= 300, await (await restart()).archive(id, signal)]).toEqual([true, true]);
    expect((await everything()).filter((line) => line.startsWith("Archive"))).toHaveLength(7);
  });

  test("are found in a large inbox, which is listed by date whatever its UIDs", async () => {
    const { deliver, mailbox, restart, program, wire } = await newScene(dovecot());
    const now = Date.now();
    deliver(formatMail(FIRST), now - 900 * DAY);
    deliver("From: pat@example.org\r\nSubject: nameless\r\n\r\nHi", now - 901 * DAY);
    const hours = Array.from({ length: 2600 }, (_, n) => 1 + ((n * 7919) % 2600));
    for (const age of hours) deliver(formatMail({ subject: `${age}` }), now - age * HOUR);
    deliver(formatMail(reply("b")), now - HOUR / 2);
    const refs = await list(mailbox, "in:inbox");
    expect(refs).toHaveLength(2603);
    for (const n of [1, 48, 49, 500, 2600])
      expect(`${(await mailbox.read(refs[n], signal))?.raw}`).toContain(`Subject: ${n}\r`);
    for (const n of [0, 2000, 2602]) await (await restart()).archive(refs[n].id, signal);
    expect(await found(mailbox, "label:Errand/Archived")).toEqual(["b", "2000", "a", "nameless"]);
    expect(await program.status("Archive", { unseen: true })).toMatchObject({ unseen: 4 });
    expect(Math.max(...wire.commands.map(({ length }) => length))).toBeLessThan(8000);
  });
});

describe("labels and searches", () => {
  test("a search sees one message in all its folders", async () => {
    const { mailbox, receive } = await newScene(dovecot());
    const a = await receive({ subject: "a", from: "ann@example.org", text: "Grüße aus\r\nKöln" });
    const b = await receive({ subject: "b", from: "joann@example.org" });
    await receive({ subject: 'c "*%', from: "Lee <lee@example.net>" });
    for (const { id } of [a, b]) await mailbox.setLabel(id, "Büro/v1.2", true);
    await mailbox.archive(b.id, signal);
    const expected = {
      "": ['c "*%', "b", "a"],
      "label:büro/v1.2": ["b", "a"],
      "in:inbox label:büro/v1.2": ["a"],
      "in:inbox -label:büro/v1.2": ['c "*%'],
      "-in:inbox": ["b"],
      "from:ann@example.org": ["a"],
      '"grüße aus köln"': ["a"],
      "from:lee OR subject:b": ['c "*%', "b"],
      "subject:*%": ['c "*%'],
      "label:nowhere": [],
    };
    for (const [query, subjects] of Object.entries(expected))
      expect(await found(mailbox, query), query).toEqual(subjects);
    expect(await found(mailbox, "in:inbox", { alsoArchived: true })).toHaveLength(3);
    await expect(list(mailbox, "category:social")).rejects.toMatchObject({ code: "refused" });
  });

  test("taking a label off leaves one copy, wherever the mail lay before", async () => {
    const { mailbox, receive, program, move, everything } = await newScene(dovecot());
    await program.mailboxCreate("Projects");
    const [a, b] = [await receive(FIRST), await receive({ subject: "b" })];
    await move("a", "INBOX", "Projects");
    await mailbox.setLabel(b.id, "Trips", true);
    for (const { id } of [a, b]) {
      await mailbox.setLabel(id, "Bills", true);
      await mailbox.archive(id, signal);
      await mailbox.setLabel(id, "Bills", false);
    }
    expect(await everything()).toEqual(["Projects: a", "Trips: b"]);
    await mailbox.setLabel(b.id, "Trips", false);
    expect(await everything()).toEqual(["Archive: b", "Projects: a"]);
  });

  test("an undo brings back only what Errand archived", async () => {
    const { mailbox, receive, move, everything } = await newScene(dovecot());
    const { id } = await receive(FIRST);
    await move("a", "INBOX", "Archive");
    await receive(reply("b"));
    await mailbox.archive(id, signal);
    for (const _twice of [1, 2]) await mailbox.unarchive(id);
    expect(await everything()).toEqual(["Archive: a", "INBOX: b"]);
  });

  test("a different mail under the same headers is never taken for a copy", async () => {
    const { mailbox, receive, program, everything } = await newScene(dovecot());
    await program.append("Archive", formatMail({ ...FIRST, text: "one" }));
    await mailbox.archive((await receive({ ...FIRST, text: "two" })).id, signal);
    expect(await everything()).toEqual(["Archive: a", "Archive: a"]);
  });

  test("a server that keeps no keywords still moves, finds and undoes", async () => {
    const { mailbox, receive, wire, everything, restart } = await newScene(dovecot());
    wire.rewrite = (text) => text.replace(/(PERMANENTFLAGS \(.*) \\\*\)/g, "$1)");
    const [a, b] = [await receive(FIRST), await receive({ subject: "b" })];
    await mailbox.setLabel(a.id, "Bills", true);
    for (const { id } of [a, b]) await (await restart()).archive(id, signal);
    expect(await everything()).toEqual(["Archive: b", "Bills: a"]);
    expect(await found(await restart(), "in:inbox", { alsoArchived: true })).toEqual(["b", "a"]);
    for (const { id } of [a, b]) await (await restart()).unarchive(id);
    await mailbox.setLabel(a.id, "Bills", false);
    expect(await everything()).toEqual(["INBOX: a", "INBOX: b"]);
    expect(wire.commands.join()).not.toContain("$Errand");
  });

  describe("with folders named in German", () => {
    const german = sharedDovecot(SERVERS["folders named in German, under the inbox"]);
    test("each is used for what it is, and the bin is no label", async () => {
      const { mailbox, receive, everything } = await newScene(german(), { smtp: (await smtpServer()).at });
      const { id } = await receive(FIRST);
      await expect(mailbox.setLabel(id, "weg", true)).rejects.toThrow("keeps “Weg” for itself");
      await mailbox.archive(id, signal);
      await mailbox.saveDraft(Buffer.from(formatMail({ subject: "d" })), undefined, signal);
      await mailbox.send(letter(), undefined, signal);
      expect(await everything()).toEqual(["INBOX.Ablage: a", "INBOX.Entwürfe: d", "INBOX.Raus: s"]);
    });
  });
});

describe("at the server's limits", () => {
  const strict = sharedDovecot({
    settings: `mail_max_userip_connections = 2
mail_plugins = quota
plugin {
quota = maildir
quota_rule = *:messages=1
}`,
  });

  test("a full mailbox refuses a label, and keeps the mail", async () => {
    const { mailbox, receive, everything } = await newScene(strict());
    const { id } = await receive(FIRST);
    strict().doveadm("quota", "recalc", "-u", "user1");
    await expect(mailbox.setLabel(id, "Bills", true)).rejects.toThrow("is full");
    expect(await everything()).toEqual(["INBOX: a"]);
  });

  test("too many connections are not taken for a wrong password", async () => {
    const { mailbox, restart } = await newScene(strict());
    await mailbox.probe();
    await expect((await restart()).probe()).rejects.toMatchObject({ code: "unavailable" });
  });

  test("very large mail is known by its headers, and an empty one does not stop a search", async () => {
    const { mailbox, receive, deliver } = await newScene(dovecot());
    const large = await receive({ subject: "a", text: `${"x".repeat(998)}\r\n`.repeat(22_000) });
    expect(await mailbox.read(large, signal)).toMatchObject({ problem: "is larger than 20 MB" });
    for (const raw of ["", Buffer.from([0xff, 0, 0xfe, 1])]) deliver(raw, Date.now());
    expect(await found(mailbox, "-from:lee@example.org")).toEqual(["", "", "a"]);
    expect(await found(mailbox, "-nothing")).toEqual(["", "", "a"]);
  });
});

describe("sending", () => {
  test("a server that files sent mail itself gets no second copy", async () => {
    const smtp = await smtpServer({ onMail: ({ raw }) => scene.program.append("Sent", raw) });
    const scene = await newScene(dovecot(), { smtp: smtp.at });
    await scene.mailbox.send(letter(), undefined, signal);
    expect(await scene.everything()).toEqual(["Sent: s"]);
  });

  test.each(["unheard", "unanswered"] as const)("an APPEND that goes %s leaves one copy", async (fate) => {
    const smtp = await smtpServer();
    const { mailbox, wire, everything } = await newScene(dovecot(), { smtp: smtp.at });
    wire.onCommand = (command) => {
      if (!command.startsWith("APPEND")) return undefined;
      Object.assign(wire, { isDown: true, onCommand() {} });
      return fate;
    };
    await mailbox.send(letter(), undefined, signal);
    wire.isDown = false;
    await list(mailbox, "in:inbox");
    expect([smtp.received.length, await everything()]).toEqual([1, ["Sent: s"]]);
  });

  test.each([
    [550, "refused"],
    [451, "unavailable"],
  ])("nobody gets the mail if one recipient gets a %i", async (reply, code) => {
    const smtp = await smtpServer({ refuses: (address) => (address.startsWith("lee") ? reply : undefined) });
    const { mailbox, everything } = await newScene(dovecot(), { smtp: smtp.at });
    const sending = mailbox.send(letter("kim@example.org", { Cc: "lee@example.org" }), undefined, signal);
    await expect(sending).rejects.toMatchObject({ code, message: expect.stringContaining("lee@example.org") });
    expect([smtp.received, await everything()]).toEqual([[], []]);
  });

  test("mail that was handed over but never confirmed is in doubt, and is not sent again", async () => {
    const stop = new AbortController();
    const smtp = await smtpServer({ onMail: () => new Promise(() => stop.abort()) });
    const { mailbox } = await newScene(dovecot(), { smtp: smtp.at });
    await expect(mailbox.send(letter(), undefined, stop.signal)).rejects.toMatchObject({ code: "uncertain" });
    expect(smtp.received).toHaveLength(1);
  });

  test("a note to self counts as sent from the moment that it arrives", async () => {
    let seen: unknown;
    const smtp = await smtpServer({
      async onMail({ raw }) {
        scene.deliver(raw, Date.now());
        seen = await scene.mailbox.read((await list(scene.mailbox, "in:inbox"))[0], signal);
      },
    });
    const scene = await newScene(dovecot(), { smtp: smtp.at });
    const { threadId } = await scene.mailbox.send(letter("you@example.com"), undefined, signal);
    expect(seen).toMatchObject({ sent: true, outgoing: false });
    expect(await scene.mailbox.threadState([threadId], signal)).toMatchObject([{ inInbox: true, answered: false }]);
  });
});

describe("signing in", () => {
  const verify = (changes: Partial<ImapAccount>, hosts = {}) =>
    newProcess(dovecot(), hosts).verify(accountOf(dovecot(), "ann", changes));
  const named = { allowHosts: ["*.example.com"], resolve: async () => ["127.0.0.1"] };

  test.each(["tls", "starttls"] as const)(
    "%s goes to the checked address, and checks the certificate",
    async (security) => {
      const port = security === "tls" ? dovecot().tlsPort : dovecot().port;
      const smtp = await smtpServer({ security });
      const plain = { host: "hooks.example.com", port: dovecot().port, security: "none" } as const;
      const at = (host: string) => [{ imap: { host, port, security } }, { imap: plain, smtp: { ...smtp.at, host } }];
      for (const servers of at("hooks.example.com")) {
        expect(await verify(servers, named)).toEqual({ labels: "folders" });
        await expect(verify(servers, { ...named, ca: undefined })).rejects.toThrow("certificate");
      }
      for (const servers of at("other.example.com"))
        await expect(verify(servers, named)).rejects.toThrow("certificate");
      expect(smtp.signIns).toHaveLength(1);
    },
  );

  test("no password goes to a server that does not offer the STARTTLS that was asked for", async () => {
    const smtp = await smtpServer({ security: "none" });
    await expect(verify({ smtp: { ...smtp.at, security: "starttls" } })).rejects.toThrow("STARTTLS");
    const { wire, account } = await newScene(dovecot());
    wire.rewrite = (text) => text.replaceAll(" STARTTLS", "");
    await expect(verify({ imap: { ...account.imap, security: "starttls" } })).rejects.toThrow("STARTTLS");
    expect([smtp.signIns, wire.commands.filter((command) => /^(LOGIN|AUTH)/.test(command))]).toEqual([[], []]);
  });

  test("a private host must be allowed", async () => {
    await expect(verify({}, { allowHosts: [] })).rejects.toThrow("ERRAND_ALLOW_HOSTS");
  });

  test("an access token works on both servers", async () => {
    const smtp = await smtpServer();
    await verify({ smtp: smtp.at, credential: () => ({ accessToken: PASSWORD }) });
    expect(smtp.signIns).toEqual([{ user: "ann", accepted: true }]);
  });

  test("a wrong password is tried once, however much work is waiting", async () => {
    const { mailbox, wire } = await newScene(dovecot(), { credential: () => ({ password: "wrong" }) });
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    mailbox.onArrival?.(() => {}, stop.signal);
    const results = await Promise.allSettled([1, 2, 3].map(() => list(mailbox, "in:inbox")));
    expect(results).toMatchObject(Array(3).fill({ reason: { code: "connection_lost" } }));
    expect(wire.commands.filter((command) => /^(LOGIN|AUTH)/.test(command))).toHaveLength(1);
  });
});

test("listeners share one waiting connection, which comes back after it is cut", async () => {
  const { mailbox, wire, program } = await newScene(dovecot());
  const stop = new AbortController();
  const listeners = [vi.fn(), vi.fn()];
  for (const listener of listeners) mailbox.onArrival?.(listener, stop.signal);
  for (const round of [1, 2]) {
    await eventually(() => expect(wire.commands.filter((command) => command === "IDLE")).toHaveLength(round));
    for (const listener of listeners) listener.mockClear();
    await Promise.all([program.append("INBOX", formatMail({})), list(mailbox, ""), list(mailbox, "")]);
    await eventually(() => expect(listeners.map(({ mock }) => mock.calls.length > 0)).toEqual([true, true]));
    if (round === 1) wire.cut();
  }
  expect(wire.mostAtOnce).toBe(2);
  stop.abort();
  await eventually(() => expect(wire.connections()).toBe(0));
});
