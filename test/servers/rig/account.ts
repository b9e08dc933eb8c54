import { chownSync, mkdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createMailServers } from "../../../src/integrations/imap/servers.js";
import type { ImapAccount } from "../../../src/integrations/imap/settings.js";
import { type Dovecot, PASSWORD } from "./dovecot.js";

export const LOOPBACK = { allowHosts: ["127.0.0.1"], blockHosts: [] };
const BASIC = "IMAP4rev1 LITERAL+ SASL-IR IDLE NAMESPACE";

/** The kinds of server that people have. */
export const SERVERS = {
  "a modern server": {},
  "folders named in German, under the inbox": {
    namespace: "prefix = INBOX.\nseparator = .",
    folders: { Raus: "\\Sent", Entwürfe: "\\Drafts", Ablage: "\\Archive", Weg: "\\Trash" },
  },
  "no MOVE": { capabilities: `${BASIC} UIDPLUS SPECIAL-USE` },
  "no MOVE, UIDPLUS or special folders": { capabilities: BASIC, folders: {} },
};

/** A new user of the server, with their own mail program. */
export async function newOwner(dovecot: Dovecot) {
  const user = dovecot.newUser();
  const program = await dovecot.signIn(user);
  onTestFinished(() => program.close());
  await program.mailboxOpen("INBOX");
  let files = 0;

  /** Every message in every folder, as "Folder: subject", and then any flags that the test asks for. */
  async function everything({ flags = [] as string[], deleted = false } = {}) {
    const lines: string[] = [];
    for (const { path } of (await program.list()).filter((folder) => !folder.flags.has("\\Noselect"))) {
      if ((await program.mailboxOpen(path, { readOnly: true })).exists === 0) continue;
      for (const row of await program.fetchAll("1:*", { envelope: true, flags: true })) {
        const shown = flags.filter((flag) => row.flags?.has(flag));
        if (deleted || !row.flags?.has("\\Deleted"))
          lines.push([`${path}: ${row.envelope?.subject}`, ...shown].join(" "));
      }
    }
    return lines.sort();
  }

  return {
    user,
    program,
    everything,
    /** As a file, since APPEND takes no date that lies ahead of the real clock. */
    deliver(raw: string | Buffer, at: number) {
      const dir = dovecot.maildirOf(user);
      const name = `${1_000_000_000 + ++files}.test`;
      const { uid, gid } = statSync(dir);
      mkdirSync(join(dir, "tmp"), { recursive: true });
      writeFileSync(join(dir, "tmp", name), raw);
      chownSync(join(dir, "tmp", name), uid, gid);
      utimesSync(join(dir, "tmp", name), at / 1000, at / 1000);
      renameSync(join(dir, "tmp", name), join(dir, "new", name));
    },
    async move(subject: string, from: string, to: string) {
      await program.mailboxOpen(from);
      await program.messageMove({ subject }, to);
    },
  };
}

export function accountOf(dovecot: Dovecot, user: string, changes: Partial<ImapAccount> = {}): ImapAccount {
  const filed: string[] = [];
  return {
    key: user,
    filedIn: { list: async () => filed, add: async (path) => void filed.push(path) },
    address: "you@example.com",
    username: user,
    imap: { host: "127.0.0.1", port: dovecot.port, security: "none" },
    credential: () => ({ password: PASSWORD }),
    ...changes,
  };
}

/** What one process of Errand has. */
export function newProcess(dovecot: Dovecot, hosts: Partial<Parameters<typeof createMailServers>[0]> = {}) {
  const servers = createMailServers({ ...LOOPBACK, ca: dovecot.ca, ...hosts });
  onTestFinished(servers.close);
  return servers;
}

/** Settings for a service whose only mailbox is the one that a test connects. */
export const ONLY_IMAP = { ERRAND_ALLOW_HOSTS: "127.0.0.1", GOOGLE_REFRESH_TOKEN: "" };

/** What `POST /api/connections/mail` takes. */
export function connectionTo(username: string, imapPort: number, smtpPort?: number) {
  const at = (port: number) => ({ host: "127.0.0.1", port, security: "none" });
  const smtp = smtpPort && { smtp: at(smtpPort) };
  return { address: "you@example.com", username, password: PASSWORD, imap: at(imapPort), ...smtp };
}
