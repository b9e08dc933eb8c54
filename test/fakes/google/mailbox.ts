import { randomBytes } from "node:crypto";
import type { Email } from "postal-mime";
import { GoogleError } from "./service.js";

export interface NewMail {
  from?: string;
  to?: string;
  subject?: string;
  text?: string;
  headers?: Record<string, string>;
  /** One with a `cid` is a picture inside the text. */
  attachments?: { name: string; type?: string; content?: string; cid?: string }[];
  /** The whole message, in place of the fields above. */
  raw?: string | Buffer;
  threadId?: string;
  receivedAt?: number;
  /** By name. */
  labels?: string[];
}

export interface Message {
  id: string;
  threadId: string;
  raw: Buffer;
  headers: { name: string; value: string }[];
  receivedAt: number;
  labelIds: Set<string>;
}

export const newId = () => randomBytes(8).toString("hex");

export function header({ headers }: Message, name: string) {
  return headers.find((entry) => entry.name.toLowerCase() === name)?.value ?? "";
}

function headersIn(raw: Buffer) {
  const [block = ""] = raw.toString("utf8", 0, 65_536).split(/\r?\n\r?\n/);
  const lines = block.replace(/\r?\n[ \t]+/g, " ").matchAll(/^([\w-]+): *(.*)$/gm);
  return [...lines].map(([, name = "", value = ""]) => ({ name, value }));
}

export function formatMail({
  from = "pat@example.org",
  to,
  subject = "Hello",
  text = "Hello.",
  headers,
  attachments = [],
}: NewMail) {
  const plain = "text/plain; charset=utf-8";
  const parts = attachments.map(({ name, type = "application/pdf", content = name, cid }) => [
    `Content-Type: ${type}`,
    `Content-Disposition: ${cid ? "inline" : "attachment"}; filename="${name}"`,
    ...(cid ? [`Content-ID: <${cid}>`] : []),
    "Content-Transfer-Encoding: base64",
    "",
    Buffer.from(content).toString("base64"),
  ]);
  const body =
    parts.length === 0
      ? [text]
      : [...[[`Content-Type: ${plain}`, "", text], ...parts].flatMap((part) => ["--part", ...part]), "--part--"];
  const fields = {
    From: from,
    To: to ?? "you@example.com",
    Subject: subject,
    "Message-ID": `<${newId()}@mail.example.org>`,
    "Content-Type": parts.length === 0 ? plain : "multipart/mixed; boundary=part",
    ...headers,
  };
  return [...Object.entries(fields).map(([name, value]) => `${name}: ${value}`), "", ...body].join("\r\n");
}

/** One account's mail, as a test arranges and inspects it. */
export class FakeMailbox {
  messages: Message[] = [];
  /** Gmail has none for an account that uses its Google profile's name. */
  displayName: string | undefined;
  drafts: { id: string; messageId: string; threadId: string | undefined; mail: Email }[] = [];
  /** What was sent through the API. */
  sent: { threadId: string; mail: Email }[] = [];
  /** They are only listed. A test delivers mail as they would have left it. */
  filters: { criteria: Record<string, unknown>; action: { addLabelIds?: string[]; removeLabelIds?: string[] } }[] = [];
  /** Names by id. */
  readonly labels = new Map(["INBOX", "UNREAD", "SENT", "DRAFT", "STARRED", "SPAM", "TRASH"].map((id) => [id, id]));

  constructor(
    readonly address: string,
    private readonly now: () => number,
  ) {}

  deliver(mail: NewMail = {}): Message {
    const id = newId();
    const { threadId = id, receivedAt = this.now(), labels = ["INBOX", "UNREAD"] } = mail;
    const raw = Buffer.from(mail.raw ?? formatMail({ to: this.address, ...mail }));
    const message = {
      id,
      threadId,
      raw,
      headers: headersIn(raw),
      receivedAt,
      labelIds: new Set(labels.map((name) => this.labelId(name))),
    };
    this.messages.push(message);
    return message;
  }

  /** The owner writes a mail, or with `threadId` a reply. */
  write(mail: NewMail = {}) {
    return this.deliver({ from: this.address, to: "pat@example.org", labels: ["SENT"], ...mail });
  }

  /** Creates the label if it is missing. */
  labelId(name: string) {
    const id = [...this.labels].find(([, taken]) => taken === name)?.[0] ?? `Label_${newId()}`;
    this.labels.set(id, name);
    return id;
  }

  /** The owner labels a thread, or stars it with "STARRED". */
  label(threadId: string, name: string) {
    for (const message of this.messages) if (message.threadId === threadId) message.labelIds.add(this.labelId(name));
  }

  remove(threadId: string) {
    this.messages = this.messages.filter((message) => message.threadId !== threadId);
  }

  /** As in Gmail, the draft keeps its id and gets a new message. */
  editDraft(index: number, text: string) {
    const draft = this.drafts[index];
    if (draft) Object.assign(draft, { messageId: newId(), mail: { ...draft.mail, text } });
  }

  /** The subjects of the messages with this label, in the order of delivery. */
  labelled(name: string) {
    const carries = ({ labelIds }: Message) => [...labelIds].some((id) => this.labels.get(id) === name);
    return this.messages.filter(carries).map((message) => header(message, "subject"));
  }

  inbox() {
    return this.labelled("INBOX");
  }

  /** Newest first. An operator that is not modelled here is an error, so that no test passes by luck. */
  search(query: string) {
    const groups =
      query
        .replace(/(\w+:)\(([^()]*)\)/g, (_, operator, words) => words.replace(/(?<=^| )(?!OR )(?=\S)/g, operator))
        .replaceAll("in:drafts", "in:draft")
        .replaceAll(" OR ", "|")
        .toLowerCase()
        .match(/(?:"[^"]*"|\S)+/g) ?? [];
    const tests = groups.map((group) => (message: Message) => {
      return group
        .split("|")
        .some((term) => this.matches(message, term.replace(/^-/, "").replaceAll('"', "")) !== term.startsWith("-"));
    });
    return this.messages
      .filter((message) => !message.labelIds.has("SPAM") && !message.labelIds.has("TRASH"))
      .filter((message) => tests.every((test) => test(message)))
      .reverse()
      .sort((a, b) => b.receivedAt - a.receivedAt);
  }

  private matches(message: Message, term: string) {
    const [, operator = "", value = ""] = /^(\w+):(.+)$/.exec(term) ?? [];
    if (/^[\w ]+$/.test(term) && term !== "or") return message.raw.toString().toLowerCase().includes(term);
    if (/^(in|is|label)$/.test(operator)) {
      return [...message.labelIds].some((id) => this.labels.get(id)?.toLowerCase() === value);
    }
    if (/^(from|to|cc|subject)$/.test(operator)) return header(message, operator).toLowerCase().includes(value);
    if (/^after:\d+$/.test(term)) return message.receivedAt >= Number(value) * 1000;
    if (/^before:\d+$/.test(term)) return message.receivedAt < Number(value) * 1000;
    if (term === "has:attachment") return /^content-disposition: attachment/im.test(message.raw.toString());
    if (operator === "filename")
      return [...message.raw.toString().matchAll(/filename="?([^"\r\n]+)/g)].some(([, name]) =>
        name?.toLowerCase().includes(value),
      );
    if (/^newer_than:\d+d$/.test(term)) return message.receivedAt >= this.now() - Number.parseInt(value, 10) * 864e5;
    if (/^older_than:\d+d$/.test(term)) return message.receivedAt < this.now() - Number.parseInt(value, 10) * 864e5;
    throw new GoogleError(400, "invalidArgument", `The fake does not model the search term ${term}.`);
  }
}
