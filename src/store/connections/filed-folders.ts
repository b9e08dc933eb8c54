import { DAY } from "../../common/duration.js";
import { findTicket, issueTicket, spendTicket } from "../people/tickets.js";
import type { Tx } from "../store.js";

const PURPOSE = "filed-folders";
const KEPT_MS = 366 * DAY;
const MAX_FOLDERS = 1000;

/** The folders of one mailbox that Errand has filed mail in. */
export async function filedFolders(tx: Tx, mailbox: string): Promise<string[]> {
  return (await findTicket<string[]>(tx, PURPOSE, `${PURPOSE}/${mailbox}`))?.details ?? [];
}

export async function noteFiledFolder(tx: Tx, ownerId: string, mailbox: string, path: string): Promise<void> {
  const key = `${PURPOSE}/${mailbox}`;
  await tx.lock(key);
  const details = [...new Set([...(await filedFolders(tx, mailbox)), path])].slice(-MAX_FOLDERS);
  await spendTicket(tx, PURPOSE, key);
  await issueTicket(tx, PURPOSE, key, { ownerId, details, expiresAt: tx.now + KEPT_MS });
}
