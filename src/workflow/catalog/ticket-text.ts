import { DAY, HOUR } from "../../common/duration.js";
import { count, oneLine } from "../../common/words.js";
import type { Call } from "./action.js";

/** Any ASCII punctuation may be escaped, and with all of it escaped no link, image or mention can form. */
export function escapeMarkdown(text: string): string {
  // An indented line would become a code block, which shows the backslashes.
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&").replace(/^[ \t]+/gm, "");
}

/** Names the site that it leads to, since the address may come from incoming content. */
export function markdownLink(address: string, asPlainText: (text: string) => string = escapeMarkdown): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return asPlainText(address);
  const target = url.href.replace(/[()\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return `[${asPlainText(url.host)}](${target})`;
}

/** The key is shared, so each write says whose workflow made it. */
export function signature(verb: string, { workflow, owner }: Call, asPlainText: (text: string) => string): string {
  const line = (text: string): string => asPlainText(oneLine(text, 500));
  return `${verb} by Errand for ${line(owner.name)}, from the workflow “${line(workflow.name)}”.`;
}

export const MAX_DESCRIPTION_LENGTH = 5000;

/** To about the minute. */
export function inHours(ms: number): number {
  return Math.round((Math.max(ms, 0) / HOUR) * 100) / 100;
}

export function describeLength(ms: number): string {
  if (ms < HOUR) return "under an hour";
  return ms < DAY ? count(Math.floor(ms / HOUR), "hour") : count(Math.floor(ms / DAY), "day");
}

export function describeAge(age: number): string {
  return age < HOUR ? "just opened" : `${describeLength(age)} old`;
}
