import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { count } from "../../common/words.js";
import { type Match, textInput } from "../../workflow/catalog/action.js";
import { describeRest, type ListEntry, listingOf } from "../../workflow/runs/listing.js";
import type { SlackApi } from "./api.js";
import { escapeEntities, finishMarkup, NO_UNFURLING } from "./markup.js";

/** Slack cuts off anything longer, without saying so. */
const MAX_TEXT = 40_000;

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
): Promise<z.output<typeof postedSchema>> {
  const listing = listingOf(items);
  const text = [finishMarkup(written), ...listing.entries.map(listLine), ...describeRest(listing)]
    .filter(Boolean)
    .join("\n");
  if (!text.trim()) throw new ActionError("refused", "The message is empty, so there was nothing to post.");
  if (text.length > MAX_TEXT) {
    throw new ActionError("refused", `Slack takes at most ${count(MAX_TEXT, "character")}. Shorten the message.`);
  }
  const { channel = to.id, ts = "" } = await api.write(
    ({ chat }) => chat.postMessage({ channel: to.id, thread_ts: to.thread, text, ...NO_UNFURLING }),
    to.label,
  );
  return { channel, ts };
}
