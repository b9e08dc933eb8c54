import { asText } from "../../common/json.js";
import { clip, oneLine } from "../../common/words.js";
import type { Item } from "../../workflow/item.js";
import { select } from "./selection.js";

const MAX_LINES = 30;
const MAX_GROUPS = 30;
const MIN_LINES_PER_GROUP = 3;
const MAX_LINK_LENGTH = 400;
const MAX_OPENING_LENGTH = 1500;

export function groupOf(item: Item, field: string): string {
  // Someone with a name in each tracker is listed once, under their name in Slack.
  const value = (field === "person" && item.known_as) || (Object.hasOwn(item, field) ? item[field] : null);
  return oneLine(Array.isArray(value) ? value.map(asText).join(", ") : asText(value), 80) || "Other";
}

function andMore(hidden: number, which?: string): string[] {
  return hidden > 0 ? [`…and ${hidden.toLocaleString("en-US")} more${which ? `. Shown here: ${which}.` : ""}`] : [];
}

/** A chat message's text starts with the name of its author, as in "Ben: …". */
function namesItsSpeaker({ author, text }: Item): boolean {
  return typeof author === "string" && text.startsWith(`${author}: `);
}

function lineFor(item: Item, grouped: boolean): string {
  const title = oneLine(item.title, 120);
  const text = oneLine(item.text, 160);
  // A chat message's title is the start of its text.
  const words = text.startsWith(title.replace(/…$/, "")) ? text : [title, text].filter(Boolean).join(" — ");
  const who = oneLine(asText(item.person) || item.sender, 80);
  const named = !who || (grouped && item.person) || text.includes(`by ${who}`) || namesItsSpeaker(item);
  const link = item.url && item.url.length <= MAX_LINK_LENGTH ? ` ${oneLine(item.url, MAX_LINK_LENGTH)}` : "";
  return `• ${named ? "" : `${who}: `}${words}${link}`;
}

function linesFor(items: Item[], limit: number, field?: string): string[] {
  const line = (item: Item): string =>
    field === "sender" ? lineFor({ ...item, sender: "" }, true) : lineFor(item, field === "person");
  const { kept, which } = select(items, limit);
  return [...kept.map(line), ...andMore(items.length - kept.length, which)];
}

/** A line for each item. The lines are shared out, so that a busy group does not hide the others. */
export function plainList(items: Item[], field?: string): string {
  if (!field) return linesFor(items, MAX_LINES).join("\n");
  const groups = new Map<string, { name: string; members: Item[] }>();
  for (const item of items) {
    const name = groupOf(item, field);
    const group = groups.get(name.toLowerCase()) ?? { name, members: [] };
    group.members.push(item);
    groups.set(name.toLowerCase(), group);
  }
  const shown = [...groups.values()].slice(0, MAX_GROUPS);
  const share =
    items.length <= MAX_LINES ? MAX_LINES : Math.max(Math.floor(MAX_LINES / shown.length), MIN_LINES_PER_GROUP);
  const hidden = shown.reduce((left, { members }) => left - members.length, items.length);
  const sections = shown.map(({ name, members }) => [
    `${name} (${members.length})`,
    ...linesFor(members, share, field),
  ]);
  return [...sections.map((lines) => lines.join("\n")), ...andMore(hidden)].join("\n\n");
}

export function opening(text: string): string {
  return clip(text.trim(), MAX_OPENING_LENGTH);
}
