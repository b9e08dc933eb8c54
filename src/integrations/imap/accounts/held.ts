import { ActionError } from "../../../common/errors.js";
import { knownProvider } from "../../../mail/known-providers.js";
import { filedFolders, noteFiledFolder } from "../../../store/connections/filed-folders.js";
import { type StoredAccount, storedAccounts } from "../../../store/connections/stored-accounts.js";
import type { Store } from "../../../store/store.js";
import { type Account, signInFix } from "../../../workflow/catalog/accounts.js";
import { limitsOf } from "../limits.js";
import type { Credential, ImapAccount, ServerSettings } from "../settings.js";

export interface HeldMailbox extends Account {
  imap: ImapAccount;
}

/** One way to sign in to a mail server. */
export interface Method<Details> {
  provider: string;
  credential(stored: StoredAccount<Details>, key: string): Promise<Credential> | Credential;
  /** What its owner is told when a server refuses the credential. Nothing, if another try may still work. */
  refused(stored: StoredAccount<Details>, key: string, server: "imap" | "smtp"): string | undefined;
}

export function lostMailbox(provider: string, bound: string): string {
  return `This workflow uses ${bound}, which is no longer connected. ${signInFix(provider)}`;
}

/**
 * Every sign-in first reads the store. So once a server has refused a credential, no workflow, recheck or replica
 * offers it again, and a connection that outlives a change of password takes the new one.
 */
export async function heldMailboxes<Details extends { settings: ServerSettings }>(
  store: Store,
  method: Method<Details>,
  userId: string,
): Promise<HeldMailbox[]> {
  const { provider } = method;
  const all = (): Promise<StoredAccount<Details>[]> => storedAccounts<Details>(store, provider, userId);
  return (await all()).map((listed) => {
    const { name, nickname, problem } = listed;
    const { settings } = listed.details;
    const key = JSON.stringify([provider, userId, name]);
    let offered = listed;
    const imap: ImapAccount = {
      ...settings,
      key,
      filedIn: {
        list: () => store.read((tx) => filedFolders(tx, key)),
        add: (path) => store.tx((tx) => noteFiledFolder(tx, userId, key, path)),
      },
      async credential() {
        const stored = (await all()).find((each) => each.name === name);
        if (!stored || stored.problem)
          throw new ActionError("connection_lost", stored?.problem ?? lostMailbox(provider, name));
        // What was given for other servers is not for these.
        if (JSON.stringify(stored.details.settings) !== JSON.stringify(settings))
          throw new ActionError("unavailable", `${name} has just been connected anew.`);
        offered = stored;
        return method.credential(stored, key);
      },
      async onRefused(error, server) {
        const problem = method.refused(offered, key, server);
        if (!problem) return new ActionError("unavailable", error.message);
        await offered.turnedDown(problem);
        return new ActionError("connection_lost", problem);
      },
    };
    const kind = knownProvider(name, settings.imap.host)?.title;
    return { name, nickname, problem, kind, ...limitsOf(settings), imap };
  });
}
