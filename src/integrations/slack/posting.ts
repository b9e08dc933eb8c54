import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { count } from "../../common/words.js";
import { type Call, type Match, textInput } from "../../workflow/catalog/action.js";
import { type ListEntry, listingOf } from "../../workflow/runs/listing.js";
import type { SlackApi } from "./api.js";
import { escapeEntities, finishMarkup, NO_UNFURLING } from "./markup.js";

/** Slack cuts off anything longer, without saying so. */
const MAX_TEXT = 40_000;
/** The rest of a longer list goes in the thread, so that it does not fill the channel. */
const MAX_LISTED = 50;
const ROOM_TO_SAY_SO = 50;

export const messageText = textInput(MAX_TEXT);
export const postedSchema = z.object({ channel: z.string(), ts: z.string() });

function listLine({ title, url, detail }: ListEntry): string {
  const name = url ? `<${escapeEntities(url)}|${escapeEntities(title)}>` : escapeEntities(title);
  return `• ${name}${detail && ` — ${escapeEntities(detail)}`}`;
}

export function readersOf(place: string): string {
  if (place.includes("@")) return place;
  return `everyone in ${/^[\w-]+$/.test(place) ? "#" : ""}${place}`;
}

export async function post(
  api: SlackApi,
  to: Match & { thread?: string },
  { text: written, items = [] }: { text: string; items?: unknown[] | undefined },
  call: Pick<Call, "tellPerson">,
): Promise<z.output<typeof postedSchema>> {
  const { entries } = listingOf(items);
  const opening = finishMarkup(written);
  let length = opening.length + ROOM_TO_SAY_SO;
  const lines = entries
    .slice(0, MAX_LISTED)
    .map(listLine)
    .filter((line) => {
      length += line.length + 1;
      return length <= MAX_TEXT;
    });
  const rest = entries.slice(lines.length);
  const onward = rest.length > 0 ? `…and ${rest.length.toLocaleString("en-US")} more, in the thread` : "";
  const text = [opening, ...lines, onward].filter(Boolean).join("\n");
  if (!text.trim()) throw new ActionError("refused", "The message is empty, so there was nothing to post.");
  if (text.length > MAX_TEXT) {
    throw new ActionError("refused", `Slack takes at most ${count(MAX_TEXT, "character")}. Shorten the message.`);
  }
  const { channel = to.id, ts = "" } = await api.write(
    ({ chat }) => chat.postMessage({ channel: to.id, thread_ts: to.thread, text, ...NO_UNFURLING }),
    to.label,
  );
  if (onward)
    call.tellPerson(channel, "The list goes on:", { items: { entries: rest, more: 0 }, thread: to.thread ?? ts });
  return { channel, ts };
}
