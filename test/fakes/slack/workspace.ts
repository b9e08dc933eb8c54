export const TEAM_ID = "T0TEAM";
export const BOT_USER_ID = "U0ERRAND";

export interface FakeUser {
  id: string;
  /** The full name. The handle is its first word, in lower case. */
  name: string;
  email: string | undefined;
  tz: string | undefined;
  guest: boolean;
  deactivated: boolean;
  /** From another organisation. */
  external: boolean;
  bot?: boolean;
}

export interface FakeChannel {
  id: string;
  name: string;
  private: boolean;
  archived: boolean;
  /** User ids. The bot is in it when this has BOT_USER_ID. */
  members: Set<string>;
  /** For a DM, the person on the other side. */
  dmWith?: string;
  /** A group DM, which has a channel's id and scopes of its own. */
  group?: boolean;
}

export interface FakeButton {
  label: string;
  value: string;
  actionId: string;
  style: string | undefined;
  /** The title and text of the dialog that Slack shows before it sends the click. */
  asks: string | undefined;
}

export interface WireText {
  type: string;
  text: string;
  verbatim?: boolean;
}

export interface WireBlock {
  type: string;
  block_id?: string;
  text?: WireText;
  elements?: {
    type: string;
    text: string | WireText;
    action_id?: string;
    value?: string;
    style?: string;
    confirm?: { title: WireText; text: WireText };
  }[];
}

/** One of the bot's messages. An update changes this same object. */
export class FakeMessage {
  /** The `text` argument, as sent. */
  rawText = "";
  blocks: WireBlock[] = [];
  metadata: unknown;
  updates = 0;
  unfurls = false;

  constructor(
    readonly channel: string,
    readonly ts: string,
    readonly thread: string | undefined,
    /** Set on an ephemeral message. */
    readonly onlyFor?: string,
  ) {}

  /** Everything that Slack would parse as markup. */
  get markup(): string {
    if (this.blocks.length === 0) return this.rawText;
    return this.blocks
      .flatMap(({ type, text, elements = [] }) =>
        type === "context" ? elements.map((element) => element.text) : (text?.text ?? []),
      )
      .join("\n");
  }

  /** What a person reads, without the buttons. */
  get text(): string {
    const formatted = /\u2060([*`])\u2060|`([^`]*)`|\*/g;
    return (this.blocks.length > 0 ? this.markup.replace(formatted, "$1$2") : this.markup)
      .replace(/<([^<>|]+)\|([^<>]+)>/g, "$2 ($1)")
      .replaceAll("\u2060", "")
      .replaceAll("&lt;", "<")
      .replaceAll("&gt;", ">")
      .replaceAll("&amp;", "&");
  }

  get buttons(): FakeButton[] {
    return this.blocks
      .flatMap(({ type, elements = [] }) => (type === "actions" ? elements : []))
      .map(({ text, value = "", action_id = "", style, confirm }) => ({
        label: (text as WireText).text,
        value,
        actionId: action_id,
        style,
        asks: confirm && `${confirm.title.text} ${confirm.text.text}`,
      }));
  }

  get labels(): string[] {
    return this.buttons.map(({ label }) => label);
  }
}

/** A message from anyone but the bot, as Slack sends it. */
export interface Said {
  channel: string;
  ts: string;
  thread_ts?: string | undefined;
  text: string;
  /** An incoming webhook's post has none. */
  user?: string;
  bot_id?: string | undefined;
  subtype?: string;
  username?: string;
  blocks?: object[];
  attachments?: object[];
  files?: object[];
  edited?: object;
  /** Slack keeps who reacted, and not when. */
  reactions?: { name: string; users: string[]; count?: number }[];
}

export class Workspace {
  readonly users: FakeUser[] = [];
  readonly channels: FakeChannel[] = [];
  readonly messages: FakeMessage[] = [];
  readonly said: Said[] = [];
  /** The bot's own, as "channel ts name". */
  readonly reactions = new Set<string>();
  /** How a message's blocks are measured, if not by their text. */
  sizeOf?: (blocks: unknown) => number;
  private serial = 0;

  constructor(readonly now: () => number) {}

  nextId(prefix: string): string {
    return `${prefix}${String(++this.serial).padStart(8, "0")}`;
  }

  nextTs(): string {
    return `${Math.floor(this.now() / 1000)}.${String(++this.serial).padStart(6, "0")}`;
  }

  dmOf(userId: string): FakeChannel {
    const known = this.channels.find(({ dmWith }) => dmWith === userId);
    if (known) return known;
    const members = new Set([userId, BOT_USER_ID]);
    const dm = { id: this.nextId("D"), name: "", private: true, archived: false, members, dmWith: userId };
    this.channels.push(dm);
    return dm;
  }

  add(channel: string, content: Content, thread?: string, onlyFor?: string): FakeMessage {
    const message = Object.assign(new FakeMessage(channel, this.nextTs(), thread, onlyFor), content);
    this.messages.push(message);
    return message;
  }
}

export type Content = Pick<FakeMessage, "rawText" | "blocks">;

/** Becomes `{ok: false, error}`. */
export class SlackRefusal extends Error {}

export function refuse(error: string): never {
  throw new SlackRefusal(error);
}
