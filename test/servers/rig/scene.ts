import { afterAll, beforeAll } from "vitest";
import { HOUR } from "../../../src/common/duration.js";
import type { ImapAccount } from "../../../src/integrations/imap/settings.js";
import { firstPages, type Mailbox, type Search } from "../../../src/mail/mailbox.js";
import { parseMail } from "../../../src/mail/parse.js";
import { parseQuery } from "../../../src/mail/search/query.js";
import { formatMail, type NewMail } from "../../fakes/google/mailbox.js";
import { accountOf, newOwner, newProcess } from "./account.js";
import { type Dovecot, type DovecotOptions, startDovecot } from "./dovecot.js";
import { startWire } from "./wire.js";

export const { signal } = new AbortController();

/** One server for the tests of a file or a group. */
export function sharedDovecot(options?: DovecotOptions) {
  let dovecot: Dovecot;
  beforeAll(async () => {
    dovecot = await startDovecot(options);
  });
  afterAll(() => dovecot.stop());
  return () => dovecot;
}

export function list(mailbox: Mailbox, query: string, bounds: Partial<Search> = {}) {
  return firstPages(
    mailbox.list({ query: parseQuery(query), after: undefined, now: Date.now(), signal, ...bounds }),
    99,
  );
}

export async function found(...[mailbox, ...search]: Parameters<typeof list>) {
  const subjects = [];
  for (const ref of await list(mailbox, ...search))
    subjects.push((await parseMail((await mailbox.read(ref, signal)) ?? { raw: Buffer.alloc(0) })).subject);
  return subjects;
}

/** An empty mailbox, which Errand reaches over a wire that can be cut. */
export async function newScene(dovecot: Dovecot, changes: Partial<ImapAccount> = {}) {
  const owner = await newOwner(dovecot);
  const wire = await startWire(dovecot.port);
  const imap = { host: "127.0.0.1", port: wire.port, security: "none" } as const;
  const account = accountOf(dovecot, owner.user, { imap, ...changes });
  /** The mailbox as a process that has just started sees it. */
  const restart = () => newProcess(dovecot).open(account);
  const mailbox = await restart();
  let time = Date.now() - 5 * HOUR;
  return {
    ...owner,
    wire,
    account,
    mailbox,
    restart,
    async receive(mail: NewMail, arrival?: number) {
      time += 60_000;
      const at = arrival ?? time;
      owner.deliver(formatMail(mail), at);
      const [ref] = await list(mailbox, "in:inbox", { after: at - 1000, before: at + 1000 });
      if (!ref) throw new Error("The mail that was delivered is not listed.");
      return ref;
    },
  };
}

export type Scene = Awaited<ReturnType<typeof newScene>>;
