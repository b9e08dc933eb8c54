import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { statusFailure } from "../../common/service-failures.js";
import { count, oneLine } from "../../common/words.js";
import type { GuardedClient, GuardedReply } from "../../net/client.js";
import type { Call } from "../../workflow/catalog/action.js";
import { type Content, dataContent, type LinePosition, plainContent, tableContent } from "./content.js";
import { type Entry, type Feed, readFeed } from "./feed.js";
import type { Fetching } from "./linked-sheets.js";
import { obstacleIn } from "./obstacles.js";

const MAX_MEGABYTES = 5;
const MAX_TEXT_LENGTH = 500_000;
/** How far in a document may name its character set. */
const MAX_HEAD_BYTES = 65_536;
const MAX_DECLARATION_BYTES = 128;
const READABLE = /^(text\/|application\/([\w.-]+\+)?(json|xml|csv)\b)/i;
/** What servers call a CSV file that they offer as a download. */
const VAGUE = /^(text\/plain|application\/vnd\.ms-excel|(application|binary)\/octet-stream)/i;
const LIMITS = { timeoutMs: 30_000, maxReplyBytes: MAX_MEGABYTES * 1024 * 1024, maxRedirects: 5 };
const HEADERS = {
  "user-agent": "Errand",
  accept: "text/html, text/*;q=0.9, */*;q=0.5",
  "accept-language": "en, *;q=0.5",
};

export const PAGE_LIMITS = `${MAX_MEGABYTES} MB and ${count(MAX_TEXT_LENGTH, "character")} of text`;

/** Takes an address as people paste it: without https://, or in Slack's angle brackets. */
function addressOf(written: string): string {
  const bare = written.trim().replace(/^<([^|>]*)(\|.*)?>$/, "$1");
  return /^[a-z][a-z\d+.-]*:(?!\d)/i.test(bare) ? bare : `https://${bare}`;
}

export const urlInput = z
  .string()
  .max(4000)
  .refine((written) => {
    const address = addressOf(written);
    return /^https?:/i.test(address) && URL.canParse(address);
  }, "Give a web address, such as https://example.com/pricing.");

export interface Page extends Pick<Content, "gap" | "written"> {
  url: string;
  status: number;
  title: string;
  text: string;
  places: LinePosition[] | undefined;
  atFirst: string | undefined;
  /** Only a feed has these. */
  entries: Entry[] | undefined;
}

export function pageAddress(written: string): URL {
  return new URL(addressOf(written));
}

function tooLarge(host: string): ActionError {
  return new ActionError("refused", `The page at ${host} is too large. Errand reads up to ${PAGE_LIMITS}.`);
}

export function assertFits({ text, url }: Page): void {
  if (text.length > MAX_TEXT_LENGTH) throw tooLarge(new URL(url).host);
}

function typeOf({ headers, url }: GuardedReply): string {
  const type = headers.get("content-type") ?? "text/html";
  const names = [new URL(url).pathname, headers.get("content-disposition") ?? ""];
  const isTable = names.some((name) => /\.[ct]sv("|;|$)/i.test(name));
  return isTable ? type.replace(VAGUE, "text/csv") : type;
}

export async function sourceOf(reply: GuardedReply): Promise<string> {
  const [{ body }, type] = [reply, typeOf(reply)];
  if (!body) throw tooLarge(new URL(reply.url).host);
  const { decodeBuffer } = await import("encoding-sniffer");
  return decodeBuffer(body, {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(type)?.[1] ?? "",
    defaultEncoding: "utf-8",
    maxBytes: /html/i.test(type) ? MAX_HEAD_BYTES : MAX_DECLARATION_BYTES,
  });
}

async function contentOf(source: string, reply: GuardedReply, fetching: Fetching | undefined): Promise<Content> {
  const type = typeOf(reply);
  if (/html/i.test(type)) {
    const { readHtml, readLinkedHtml } = await import("./html.js");
    return fetching && reply.status < 300 ? readLinkedHtml(source, reply.url, fetching) : readHtml(source);
  }
  if (/csv|tab-separated/i.test(type)) return tableContent(source);
  return /json|xml/i.test(type) ? dataContent(source) : plainContent(source);
}

function feedContent({ title, entries }: Feed): Content {
  const lines = entries.flatMap((entry) => [
    ...new Set([entry.title, entry.text.replace(/\s+/g, " "), entry.url ?? ""]),
  ]);
  return { ...plainContent(lines.join("\n")), title };
}

export function requestPage(
  address: URL,
  client: GuardedClient,
  signal: AbortSignal,
  headers: Record<string, string> = {},
): Promise<GuardedReply> {
  return client.request({ url: address.href, headers: { ...HEADERS, ...headers }, ...LIMITS, signal });
}

export async function readPage(address: URL, client: GuardedClient, { signal, now }: Call): Promise<Page> {
  return pageIn(await requestPage(address, client, signal), address, now, { client, signal });
}

/** Throws unless the reply is the page itself. Its style sheets are fetched only with `fetching`. */
export async function pageIn(reply: GuardedReply, address: URL, now: number, fetching?: Fetching): Promise<Page> {
  const { host } = address;
  const { url, status, body, headers } = reply;
  if (!body) throw tooLarge(host);
  const type = typeOf(reply);
  const source = await sourceOf(reply);
  const feed = status < 300 ? await readFeed(source, new URL(url)) : undefined;
  if (!feed && status < 300 && !READABLE.test(type)) {
    throw new ActionError("refused", `${host} sent a file (${oneLine(type, 60)}), and Errand reads only pages.`);
  }
  const content = feed ? feedContent(feed) : await contentOf(source, reply, fetching);
  const obstacle = feed ? undefined : obstacleIn(reply, address, content);
  if (obstacle) throw new ActionError("refused", `${host} ${obstacle}`);
  if (status >= 300) throw statusFailure(host, status, { retryAfter: headers.get("retry-after"), now });
  // Different letters would all be watched as the same replacement mark. No text file holds a zero byte.
  if ((content.text.includes("\ufffd") && !isUtf8(body)) || (!/html/i.test(type) && source.includes("\0"))) {
    const fix = "Ask the site to name its character set, or use a UTF-8 version.";
    throw new ActionError("refused", `${host} sent text in a character set that Errand cannot make out. ${fix}`);
  }
  const { text, places, atFirst, gap, written } = content;
  return {
    url,
    status,
    title: oneLine(content.title, 200) || host,
    text,
    places,
    atFirst,
    gap,
    written,
    entries: feed?.entries,
  };
}
