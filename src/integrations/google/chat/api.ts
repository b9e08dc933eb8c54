import type { chat_v1 } from "googleapis/build/src/apis/chat/index.js";
import { ActionError } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import type { Finder, Match } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { fromGoogle, statusOf } from "../errors.js";
import type { GoogleApi, RequestOptions } from "../session.js";

const CHAT: GoogleApi = { title: "Google Chat", unitsPerMinute: 60 };
const MAX_PAGES = 10;
const LINK = /(?:^spaces|(?:chat|mail)\.google\.com\/\S*?(?:room|space|dm|app\/chat))\/([\w-]+)/;

type Send<Data> = (spaces: chat_v1.Resource$Spaces, options: RequestOptions) => Promise<{ data: Data }>;

async function askChat<Data>(
  { session }: GoogleAccount,
  signal: AbortSignal | undefined,
  send: Send<Data>,
): Promise<Data> {
  const { chat } = await import("googleapis/build/src/apis/chat/index.js");
  return fromGoogle(CHAT.title, await session.request(CHAT, 1, signal, (options) => send(chat("v1").spaces, options)));
}

/** Google answers 403 both for a deleted space and for one that the person has left. */
export function askSpace<Data>(
  account: GoogleAccount,
  space: Match,
  signal: AbortSignal,
  send: Send<Data>,
): Promise<Data> {
  return askChat(account, signal, send).catch((error: unknown) => {
    const shutOut = statusOf(error) === 403 && error instanceof ActionError && error.code === "refused";
    const isGone = error instanceof ActionError && error.code === "resource_gone";
    if (!shutOut && !isGone) throw error;
    throw new ActionError(
      "resource_gone",
      `Google Chat no longer lets you use ${quote(space.label)}. Join it again, or choose another space.`,
    );
  });
}

export function linkTo(space: string): string {
  return `https://chat.google.com/room/${space.replace("spaces/", "")}`;
}

export const spaceFinder: Finder<GoogleAccount> = {
  noun: "Google Chat space",
  async search(written, account) {
    const linked = LINK.exec(written?.trim() ?? "")?.[1];
    const plain = (name: string | null | undefined): string => (name ?? "").trim().replace(/^#/, "").toLowerCase();
    const found: Match[] = [];
    let pageToken: string | undefined;
    for (let pages = 0; pages === 0 || (pageToken && pages < MAX_PAGES); pages++) {
      const params = { pageSize: 1000, pageToken };
      const page = await askChat(account, undefined, (spaces, options) => spaces.list(params, options));
      for (const { name, displayName } of page.spaces ?? []) {
        const isMeant = linked ? name === `spaces/${linked}` : displayName && plain(displayName) === plain(written);
        if (name && isMeant) found.push({ id: name, label: displayName || "a direct message" });
      }
      pageToken = page.nextPageToken || undefined;
    }
    return found.length < 2 ? found : found.map(({ id, label }) => ({ id, label: `${label} (${linkTo(id)})` }));
  },
};

export function probeChat(account: GoogleAccount): Promise<void> {
  return account.session.probe(CHAT.title, () =>
    askChat(account, undefined, (spaces, options) => spaces.list({ pageSize: 1 }, options)),
  );
}
