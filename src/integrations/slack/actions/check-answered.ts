import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { defineAction } from "../../../workflow/catalog/action.js";
import type { SlackApi } from "../api.js";
import { pagesOf } from "../client.js";
import { absentIf } from "../failures.js";
import { nameInput } from "../finders.js";
import { isSpoken, MESSAGE_KIND, mentionedIn, READ_SCOPES, type WireMessage } from "../messages.js";
import { type Target, targetOf } from "../target.js";

const MAX_SCANNED = 3000;

const input = z.object({
  message: nameInput.optional().describe("a link to the message; by default the item, or the triggering message"),
});

async function firstOf(pages: AsyncIterable<{ messages?: WireMessage[] }>): Promise<WireMessage[]> {
  const messages: WireMessage[] = [];
  for await (const page of pages) if (messages.push(...(page.messages ?? [])) >= MAX_SCANNED) break;
  return messages;
}

async function isWaiting(api: SlackApi, { id: channel, label, ts, thread }: Target, now: number): Promise<boolean> {
  const replies = pagesOf(
    api,
    (client, paging) => client.conversations.replies({ ...paging, channel, ts: thread }),
    label,
  );
  const inThread = (await firstOf(replies).catch(absentIf("thread_not_found"))) ?? [];
  const self = await api.directory.self();
  const asked = inThread.find((message) => message.ts === ts);
  // A deleted message that has replies stays behind as a notice.
  if (!asked || !isSpoken(self, asked)) return false;
  const isAnswer = (message: WireMessage): boolean =>
    Number(message.ts) > Number(ts) && !message.bot_id && message.user !== asked.user && isSpoken(self, message);
  if (inThread.some(isAnswer)) return false;
  const query = { channel, oldest: ts, latest: String((now + DAY) / 1000) };
  const later = await firstOf(
    pagesOf(api, (client, paging) => client.conversations.history({ ...paging, ...query }), label),
  );
  return !later.some((message) => isAnswer(message) && mentionedIn(message.text ?? "").includes(asked.user ?? ""));
}

export const checkAnswered = defineAction<SlackApi, typeof input>({
  name: "slack.check_answered",
  description:
    "Tells whether a Slack message still waits: no other person has replied in its thread, or mentioned its author in the channel since.",
  input,
  output: z.object({ unanswered: z.boolean().describe("false too if the message was deleted") }),
  risk: "read",
  scopes: READ_SCOPES,
  atHand: { input: "message", kind: MESSAGE_KIND },
  gives: "message",
  preview: () => "Check whether anyone has answered the message",
  run: async ({ message }, api, call) => ({
    unanswered: await isWaiting(api, await targetOf(api, call, { channel: undefined, message }), call.now),
  }),
});
