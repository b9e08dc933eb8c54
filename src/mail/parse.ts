import type { AddressObject, Attachment, EmailAddress, HeaderLines, ParsedMail, StructuredHeader } from "mailparser";
import { count } from "../common/words.js";
import { charsetOptions } from "./charsets.js";
import { textOfHtml } from "./html-text.js";
import { hasMoreLinesThan } from "./line-count.js";
import type { RawMail } from "./mailbox.js";

/** The parser's memory grows with each line. The largest attachment takes about half as many. */
const MAX_LINES = 500_000;
const MAX_HEADER_BYTES = 256 * 1024;
/** What editors put before the first header: a byte order mark, or blank lines. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?\s*/;
/** Newsletters pad their opening with these. */
const INVISIBLE = /\u034f|[\u00ad\u200b\ufeff\0]|(?<=\s|^)\u200c/g;
/** The gap that the parser leaves between HTML parts where a plain one was. */
const LEFT_OUT = /(?:^|<br\/>\n)(?:<br\/>\n|$)/;
const MAX_JOINED_LENGTH = 500_000;
const DAMAGED = "is damaged";
const OPTIONS = {
  skipHtmlToText: true,
  skipTextLinks: true,
  keepCidLinks: true,
  checksumAlgo: false,
  defaultInlineEmbedded: true,
} as const;

export interface Named {
  name: string;
  address: string;
}

export interface Mail {
  headerLines: HeaderLines;
  from: Named[];
  to: Named[];
  cc: Named[];
  replyTo: Named[];
  subject: string;
  /** The text that a mail program shows. */
  body: string;
  html: string | undefined;
  attachments: Attachment[];
  problem: string | undefined;
}

export function peopleIn(entries: EmailAddress[]): Named[] {
  return entries.flatMap((entry) => entry.group ?? [entry]).map(({ name, address = "" }) => ({ name, address }));
}

function mailOf(parsed: Partial<ParsedMail>, body: string, problem?: string): Mail {
  const people = (header: AddressObject | AddressObject[] = []): Named[] =>
    peopleIn([header].flat().flatMap(({ value }) => value));
  return {
    headerLines: parsed.headerLines || [],
    from: people(parsed.from),
    to: people(parsed.to),
    cc: people(parsed.cc),
    replyTo: people(parsed.replyTo),
    subject: parsed.subject ?? "",
    body,
    html: parsed.html || undefined,
    attachments: parsed.attachments ?? [],
    problem,
  };
}

/** Turning plain text into HTML takes many times its size, so it is asked for only where parts of both kinds are in a row. */
async function partsOf(bytes: Buffer): Promise<ParsedMail> {
  const { simpleParser } = await import("mailparser");
  const options = { ...OPTIONS, ...(await charsetOptions()) };
  const parsed = await simpleParser(bytes, { ...options, skipTextToHtml: true });
  if (!parsed.html || !parsed.text || !LEFT_OUT.test(parsed.html)) return parsed;
  return parsed.text.length > MAX_JOINED_LENGTH ? { ...parsed, html: false } : simpleParser(bytes, options);
}

/** Mail programs show the HTML where there is some. The plain part beside it is often a stub, or says something else. */
async function bodyOf({ text = "", html }: ParsedMail): Promise<string> {
  const shown = (words: string): string => words.replace(INVISIBLE, "").trim();
  return (html && shown(await textOfHtml(html))) || shown(text);
}

/** Such a mail would pass for an empty one. */
function lacksItsParts({ headers, text, html }: ParsedMail, bytes: Buffer): boolean {
  const boundary = (headers.get("content-type") as StructuredHeader | undefined)?.params.boundary;
  return boundary !== undefined && !text && !html && !bytes.includes(`--${boundary}`);
}

export function headersOnly(raw: Buffer): Buffer {
  const end = raw.toString("latin1", 0, MAX_HEADER_BYTES).search(/\r?\n\r?\n/);
  return raw.subarray(0, end < 0 ? MAX_HEADER_BYTES : end);
}

/** Never throws: a mail that cannot be read has a `problem`, and whatever headers could be saved. */
export async function parseMail({ raw, problem }: RawMail): Promise<Mail> {
  // With carriage returns alone as line ends, the whole mail would parse as its first header.
  const lines = raw.includes("\n") ? raw : Buffer.from(raw.toString("latin1").replaceAll("\r", "\n"), "latin1");
  const bytes = lines.subarray(PREAMBLE.exec(lines.toString("latin1", 0, 2000))?.[0].length);
  if (bytes.length === 0) return mailOf({}, "", problem ?? "is empty");
  try {
    if (!problem && (await hasMoreLinesThan(MAX_LINES, bytes)))
      return await parseMail({ raw, problem: `has over ${count(MAX_LINES, "line")}` });
    const parsed = await partsOf(problem ? headersOnly(bytes) : bytes);
    if (problem) return mailOf(parsed, "", problem);
    if (!parsed.from && !parsed.subject) return mailOf({}, "", "has no sender or subject");
    return mailOf(parsed, await bodyOf(parsed), lacksItsParts(parsed, bytes) ? DAMAGED : undefined);
  } catch {
    return problem ? mailOf({}, "", problem) : parseMail({ raw, problem: DAMAGED });
  }
}

/** As they were written, from the top. */
export function headersOf({ headerLines }: Mail, name: string): string[] {
  return headerLines
    .filter(({ key }) => key === name)
    .map(({ line }) => line.slice(line.indexOf(":") + 1))
    .map((value) => Buffer.from(value, "latin1").toString().replace(/\s+/g, " ").trim());
}

/** The topmost one, which the receiving server wrote last. Empty when there is none. */
export function headerOf(mail: Mail, name: string): string {
  return headersOf(mail, name)[0] ?? "";
}

/** Leaves out pictures that are part of the text, such as a logo in a signature. */
export function filesIn({ attachments, html = "" }: Mail): (Attachment & { filename: string })[] {
  const isInline = ({ contentType, related, contentDisposition, cid }: Attachment): boolean => {
    if (!contentType.startsWith("image/")) return false;
    const isShown = cid !== undefined && html.includes(`cid:${cid}`);
    return isShown || (contentDisposition !== "attachment" && Boolean(related || cid));
  };
  return attachments
    .filter((file) => !isInline(file) && (file.filename || file.contentDisposition === "attachment"))
    .map((file) => ({ ...file, filename: file.filename || "attachment" }));
}
