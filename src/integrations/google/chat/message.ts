import type { chat_v1 } from "googleapis/build/src/apis/chat/index.js";
import { z } from "zod";
import { MINUTE } from "../../../common/duration.js";
import { instant } from "../../../common/instant.js";
import { oneLine } from "../../../common/words.js";
import { type Match, textInput } from "../../../workflow/catalog/action.js";
import {
  defineEventSource,
  MAX_PAGES_PER_POLL,
  type Polled,
  type SourceEvent,
} from "../../../workflow/catalog/event-source.js";
import type { InputWording } from "../../../workflow/catalog/wording.js";
import { type Item, itemSchema } from "../../../workflow/item.js";
import type { GoogleAccount } from "../accounts.js";
import { SCOPES } from "../scopes.js";
import { askSpace, linkTo, spaceFinder } from "./api.js";

/** Covers a difference between our clock and Google's. A message seen twice has the same key. */
const OVERLAP_MS = 2 * MINUTE;

const cursorSchema = z.object({
  after: z.number(),
  page: z.object({ token: z.string(), began: z.number() }).optional(),
});

function messageItem({ name, text, sender, createTime, attachment }: chat_v1.Schema$Message, space: Match): Item {
  return {
    id: name ?? "",
    revision: name ?? "",
    kind: "message",
    title: oneLine(text || attachment?.[0]?.contentName || "(no text)", 80),
    text: text ?? "",
    sender: sender?.name ?? "",
    sender_name: sender?.displayName ?? "",
    list_id: null,
    url: linkTo(space.id),
    space: space.label,
    received_at: createTime ?? "",
    automated: sender?.type === "BOT",
  };
}

async function latestIn(
  space: Match,
  account: GoogleAccount,
  signal: AbortSignal,
): Promise<chat_v1.Schema$Message | undefined> {
  const params = { parent: space.id, orderBy: "createTime DESC", pageSize: 1 };
  const page = await askSpace(account, space, signal, (spaces, options) => spaces.messages.list(params, options));
  return page.messages?.[0];
}

export const SPACE: InputWording = {
  type: "name",
  said: [
    "space $named _",
    "&<name>|<quote> _ [google] [chat] space|room",
    "[google] [chat] space|room &<name>|<quote> _",
    "?(the|our|my) _ [google] [chat] space|room",
    "&<name>|<quote> _ [in|on] google chat",
  ],
  ask: "Which Google Chat space?",
};

export const message = defineEventSource({
  name: "google_chat.message",
  description: "A message is posted in a Google Chat space.",
  wording: {
    gives: {
      noun: "chat message",
      plural: "chat messages",
      said: "[google] [chat] message|post, google chat, ?space",
      hints: "google chat, space",
      line: "{{author}}: {{text}}\n{{link}}",
      shown: ["sender_name", "text"],
      fields: {
        author: {
          type: "who",
          paths: ["sender"],
          namePath: "sender_name",
          shownAt: "sender_name",
          called: "author|sender",
          cues: [{ said: "from|by _" }],
        },
        text: { type: "text", called: "text|content", isDefault: true },
        link: { type: "text", paths: ["url"], called: "link|url" },
      },
    },
    said: "google chat, ?space",
    implies: "post~|write~|say~|send~|chat|google",
    inputs: { space: SPACE },
    example: "When someone posts in the Team space, post it in #team",
  },
  input: z.object({ space: textInput(2000).describe("the Google Chat space to watch") }),
  output: itemSchema.extend({ space: z.string(), sender_name: z.string().describe("empty when Google does not say") }),
  scopes: [SCOPES.listChatSpaces, SCOPES.readChat],
  finds: { space: spaceFinder },
  gives: "message",
  givesOnce: true,
  preview: ({ space = "a space" }) => `Whenever a message is posted in ${space} in Google Chat`,
  example: messageItem(
    {
      name: "example",
      text: "The release is out.",
      sender: { name: "users/1", displayName: "Dana Lee" },
      createTime: "2027-01-04T10:00:00Z",
    },
    { id: "example", label: "Launch" },
  ),
  async poll(_params, account: GoogleAccount, { found, since, now, signal }, saved): Promise<Polled> {
    const space = found("space");
    if (saved === undefined) {
      // A place by Chat's own clock keeps older messages out of sight, whatever ours does later.
      const latest = Date.parse((await latestIn(space, account, signal))?.createTime ?? "") + 1 || 0;
      const isOursSlow = latest > now + OVERLAP_MS && now - since < MINUTE;
      return { events: [], cursor: { after: isOursSlow ? latest : Math.min(latest, since) } };
    }
    const { after, page: resumed } = cursorSchema.parse(saved);
    const began = resumed?.began ?? now;
    const events: SourceEvent[] = [];
    let newest = 0;
    let token = resumed?.token ?? "";
    for (let pages = 0; pages < MAX_PAGES_PER_POLL; pages++) {
      const params = {
        parent: space.id,
        filter: `createTime > "${instant(after)}"`,
        pageSize: 100,
        pageToken: token || undefined,
      };
      const page = await askSpace(account, space, signal, (spaces, options) => spaces.messages.list(params, options));
      const items = (page.messages ?? []).map((entry) => messageItem(entry, space));
      events.push(...items.map((item) => ({ key: item.id, item, mark: `google_chat:${item.id}` })));
      newest = Math.max(newest, ...items.map(({ received_at }) => Date.parse(String(received_at)) || 0));
      token = page.nextPageToken ?? "";
      // The cursor never passes the newest message, whatever our own clock says. Chat's times are finer than ours.
      if (!token) return { events, cursor: { after: Math.max(after, Math.min(began - OVERLAP_MS, newest + 1)) } };
    }
    return { events, cursor: { after, page: { token, began } }, more: true };
  },
  async sample(_params, account, { found, signal }) {
    const space = found("space");
    const latest = await latestIn(space, account, signal);
    return latest && messageItem(latest, space);
  },
});
