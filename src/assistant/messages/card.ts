import { z } from "zod";
import type { JsonObject } from "../../common/json.js";
import type { Notice } from "../../workflow/runs/notices.js";

/** Every string in a card is plain text. Each surface escapes it for its own markup. */
export type Span = string | { strong: string } | { code: string } | { link: string; label: string };
export type Line = string | Span[];

/** What a button asks for. Surfaces carry it as opaque JSON, and the assistant checks it again when it returns. */
export type Press = { do: string } & JsonObject;
export const pressSchema: z.ZodType<Press, Press> = z.object({ do: z.string() }).catchall(z.json());

/** What a person is asked before something that cannot be undone. */
export interface Caution {
  question: string;
  consequence: string;
  /** The words on the button that goes ahead. */
  yes: string;
  /** Sent in place of the button's own press, which would ask about the same consequence again. */
  agreed?: Press | undefined;
}

export interface Button {
  label: string;
  press: Press;
  style?: "primary" | "danger";
  /** Tells it from other buttons with the same label, where buttons are picked by typing. */
  about?: string | undefined;
  /** For a surface that has to know it before the click. `withCautions` adds it. */
  caution?: Caution | undefined;
}

export interface Block {
  lines: Line[];
  /** It opens a new part of a long card. */
  heading?: boolean;
  /** Small print under the lines. */
  note?: string | undefined;
  buttons?: Button[] | undefined;
  /** The ids of what it shows, where no button names them. Deleting a workflow finds its stored cards by ids. */
  shows?: string[];
}

/** A message, before any surface has given it markup. */
export interface Card {
  /** The one line that a notification shows. */
  summary: string;
  blocks: Block[];
}

export interface Field {
  name: string;
  label: string;
  value?: string | undefined;
  multiline?: boolean;
  optional?: boolean;
  hint?: string | undefined;
  /** A password. A form that has one is never filled in by messages. */
  secret?: boolean | undefined;
}

/** Text to be filled in. Submitting it sends `press` again, with `values` by field name. */
export interface Form {
  title: string;
  submit: string;
  intro?: Line[];
  fields: Field[];
  press: Press;
}

/** A form being filled in by typing, one field at a time. */
export interface OpenForm {
  form: Form;
  values: Record<string, string>;
}

export function plainCard(text: string, buttons?: Button[]): Card {
  return { summary: text, blocks: [{ lines: [text], buttons }] };
}

/** Text in which web addresses can be clicked. Each shows as itself, so none is disguised. */
export function withLinks(text: string): Span[] {
  return text
    .split(/(https?:\/\/[^\s<>|]{1,2000}[^\s<>|.,;:!?)”])/)
    .map((part, index) => (index % 2 ? { link: part, label: part } : part));
}

export function bullets(heading: string, entries: string[]): Block[] {
  return entries.length > 0 ? [{ lines: [[{ strong: heading }], ...entries.map((entry) => `• ${entry}`)] }] : [];
}

export function buttonsOf(card: Card): Button[] {
  return card.blocks.flatMap(({ buttons }) => buttons ?? []);
}

function spanText(span: Span): string {
  if (typeof span === "string") return span;
  if ("link" in span) return span.label === span.link ? span.link : `${span.label} (${span.link})`;
  return "strong" in span ? span.strong : span.code;
}

export function lineText(line: Line): string {
  return typeof line === "string" ? line : line.map(spanText).join("");
}

function blockText({ lines, note }: Block): string {
  return [...lines.map(lineText), ...(note ? [note] : [])].join("\n");
}

export function cardText(card: Card): string {
  return card.blocks.map(blockText).filter(Boolean).join("\n\n");
}

export function asNotice(card: Card): Notice {
  return { kind: "card", card: JSON.parse(JSON.stringify(card)) };
}
