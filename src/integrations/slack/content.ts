import { escapeEntities } from "./markup.js";

/** Slack nests less than half this deep: attachment, table, row, cell, list, item, span. */
const MAX_DEPTH = 20;

/** Everything that a message can show. Apps make up these parts freely, so none is trusted to have its shape. */
export interface Content {
  text?: string | undefined;
  bot_id?: string | null | undefined;
  blocks?: unknown;
  attachments?: unknown;
  files?: unknown;
}

type Node = Record<string, unknown>;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function nodesOf(value: unknown): Node[] {
  return listOf(value).filter((node): node is Node => typeof node === "object" && node !== null);
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function plain(value: unknown): string {
  return escapeEntities(textOf(value));
}

function joined(parts: string[], separator = "\n"): string {
  return parts.filter((part) => part.trim()).join(separator);
}

function link(url: unknown, label: string): string {
  return url
    ? `<${plain(textOf(url).replaceAll("&amp;", "&")).replaceAll("|", "%7C")}|${label.replace(/[<>]/g, "")}>`
    : label;
}

function blockMarkup(value: unknown, depth = 0): string {
  const [node] = nodesOf([value]);
  if (!node || depth > MAX_DEPTH) return textOf(value);
  const inner = (child: unknown): string => blockMarkup(child, depth + 1);
  const elements = (): string[] => listOf(node.elements).map(inner);
  switch (node.type) {
    case "mrkdwn":
      return textOf(node.text);
    case "plain_text":
    case "raw_text":
    case "text":
    case "markdown":
      return plain(node.text);
    case "link":
      return link(node.url, plain(node.text));
    case "user":
      return `<@${plain(node.user_id)}>`;
    case "channel":
      return `<#${plain(node.channel_id)}>`;
    case "usergroup":
      return `<!subteam^${plain(node.usergroup_id)}>`;
    case "broadcast":
      return `<!${plain(node.range)}>`;
    case "emoji":
      return `:${plain(node.name)}:`;
    case "date":
      return plain(node.fallback ?? node.timestamp);
    case "rich_text_section":
    case "rich_text_quote":
    case "rich_text_preformatted":
      return elements().join("");
    case "rich_text_list":
      return joined(elements().map((entry, index) => `${node.style === "ordered" ? `${index + 1}.` : "•"} ${entry}`));
    case "table":
      return joined(listOf(node.rows).map((row) => listOf(row).map(inner).join(" | ")));
    case "button":
      // One that only calls its app back says nothing about the matter.
      return node.url ? link(node.url, inner(node.text)) : "";
    case "checkboxes":
    case "radio_buttons":
      return joined(listOf(node.options).map(inner));
    case "video":
      return joined([link(node.title_url, inner(node.title)), inner(node.description)]);
    case "image":
      return inner(node.title) || plain(node.alt_text);
    default: {
      const { title, subtitle, text, body, description, fields, accessory } = node;
      return joined([
        ...[title, subtitle, text, body, description, ...listOf(fields), accessory].map(inner),
        ...elements(),
      ]);
    }
  }
}

function blocksMarkup(blocks: unknown): string {
  return joined(nodesOf(blocks).map((block) => blockMarkup(block)));
}

/** An app's `text` may be a stand-in for its blocks, a copy of them, or more than they say. */
function eitherOrBoth(text: string, blocks: string): string {
  const bare = (markup: string): string => markup.replace(/[\s*_~`]/g, "");
  if (bare(text).includes(bare(blocks))) return text;
  return bare(blocks).includes(bare(text)) ? blocks : joined([text, blocks]);
}

/** Slack shows a mail that was sent to a channel, the start of a snippet, and a clip's transcript. */
function fileMarkup({ name, title, from, plain_text, preview_plain_text, preview, transcription }: Node): string {
  const [spoken] = nodesOf(nodesOf([transcription]).map((part) => part.preview));
  const sender = plain(nodesOf(from)[0]?.address);
  return joined([
    `(shared ${plain(name || title) || "a file"}${sender && `, from ${sender}`})`,
    plain(plain_text || preview_plain_text || preview),
    spoken ? `${plain(spoken.content)}${spoken.has_more ? "…" : ""}` : "",
  ]);
}

function filesMarkup(files: unknown): string {
  return joined(nodesOf(files).map(fileMarkup));
}

function isQuoted({ is_share, is_msg_unfurl }: Node): boolean {
  return Boolean(is_share || is_msg_unfurl);
}

function attachmentMarkup(attachment: Node, depth = 0): string {
  const { pretext, author_name: author, title, title_link, text, fields, footer, fallback } = attachment;
  const quoted = nodesOf(attachment.message_blocks).flatMap(({ message }) => nodesOf([message]));
  const blocks = [attachment, ...quoted].flatMap((part) => nodesOf(part.blocks));
  const body = joined([
    textOf(pretext),
    title ? link(title_link, textOf(title)) : "",
    eitherOrBoth(textOf(text), blocksMarkup(unmirrored(blocks, isQuoted(attachment) && Boolean(text)))),
    ...nodesOf(fields).map((field) => joined([textOf(field.title), textOf(field.value)], ": ")),
    ...nodesOf(depth < MAX_DEPTH && attachment.attachments).map((inner) => attachmentMarkup(inner, depth + 1)),
    filesMarkup(attachment.files),
  ]);
  if (isQuoted(attachment)) return `Forwarded${author ? ` from ${plain(author)}` : ""}: ${body || textOf(fallback)}`;
  const links = nodesOf(attachment.actions).map(({ url, text: label }) => (url ? link(url, plain(label)) : ""));
  return joined([plain(author), body || textOf(fallback), textOf(footer), ...links]);
}

/** Slack writes what a person typed twice: as `text`, and as rich text. */
function unmirrored(blocks: unknown, isTyped: boolean): Node[] {
  return nodesOf(blocks).filter(({ type }) => !(isTyped && type === "rich_text"));
}

/** All that a person sees of a message, in Slack's markup. Without `quotes`, forwarded messages are left out. */
export function markupOf({ text = "", bot_id, blocks, attachments, files }: Content, { quotes = true } = {}): string {
  return joined([
    eitherOrBoth(text, blocksMarkup(unmirrored(blocks, !bot_id && text !== ""))),
    ...nodesOf(attachments).map((attachment) => (quotes || !isQuoted(attachment) ? attachmentMarkup(attachment) : "")),
    filesMarkup(files),
  ]);
}
