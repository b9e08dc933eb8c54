import { ActionError } from "../../../common/errors.js";
import { type Bin, type Discarded, NOT_IN_BIN } from "../../../mail/mailbox.js";
import { Folders } from "../folders.js";
import type { Link } from "../link.js";
import { type Copy, type Filing, has, isKept } from "./filing.js";

const INBOX = "INBOX";

async function threadOf(link: Link, filing: Filing, id: string): Promise<Copy[]> {
  const thread = (await filing.threads(link, [id], "bins")).get(id) ?? [];
  return thread.filter((copy) => !has(copy, "\\Deleted"));
}

/** On Gmail, mail in the inbox lies in All Mail. */
function homeOf({ place, folder }: Copy): string {
  return place === "inbox" ? INBOX : folder.path;
}

/** A message in several folders leaves them all, and the bin gets it once. `discarded` outlives a dropped connection. */
export async function discard(
  link: Link,
  filing: Filing,
  { id, bin, upTo }: { id: string; bin: Bin; upTo: number },
  discarded: Discarded[],
): Promise<Discarded[] | undefined> {
  let thread = await threadOf(link, filing, id);
  if (thread.length === 0) return undefined;
  const wanted = thread.filter((copy) => isKept(copy) && !copy.outgoing && copy.receivedAt <= upTo);
  for (const [index, { folder, uid }] of wanted
    .sort((a, b) => Number(b.place === "inbox") - Number(a.place === "inbox"))
    .entries()) {
    if (index > 0) thread = await threadOf(link, filing, id);
    // A folder that only showed another's message has lost it already.
    const copy = thread.find((each) => each.folder.path === folder.path && each.uid === uid);
    if (!copy) continue;
    discarded.push({ revision: copy.revision, from: homeOf(copy) });
    await filing.move(link, copy, await (await Folders.of(link, "recent")).ensureRole(bin), thread);
  }
  return discarded;
}

export async function restore(link: Link, filing: Filing, id: string, bin: Bin, discarded: Discarded[]): Promise<void> {
  const thread = await threadOf(link, filing, id);
  const folders = await Folders.of(link, "fresh");
  const homesOf = ({ revision, outgoing }: Copy): string[] =>
    discarded.length === 0 && !outgoing
      ? [INBOX]
      : discarded.flatMap((each) => (each.revision === revision ? each.from : []));
  const ours = thread.filter((copy) => homesOf(copy).length > 0);
  if (ours.length === 0) throw new ActionError("refused", NOT_IN_BIN);
  for (const copy of ours.filter(({ place }) => place === bin)) {
    const homes = homesOf(copy).map((home) => folders.all.find(({ path }) => path === home) ?? folders.inbox);
    const [first = folders.inbox, ...others] = new Set(homes);
    for (const folder of others) {
      const isThere = ours.some((twin) => twin.revision === copy.revision && twin.folder.path === folder.path);
      if (!isThere) await filing.copy(link, copy, folder);
    }
    await filing.move(link, copy, first, thread);
  }
}
