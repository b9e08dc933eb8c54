import type { Api } from "./api.js";
import type { Terminal } from "./terminal.js";

interface ChatReply {
  conversation_id: string;
  reply: string;
  choices: string[];
}

/** One conversation with Errand, shown as it goes. */
export class Conversation {
  /** As last shown, so that a number means what the person sees. */
  choices: string[] = [];
  private id: string | undefined;

  constructor(
    private readonly api: Api,
    private readonly terminal: Terminal,
  ) {}

  /** Sends a message, or the choice that a number stands for. */
  async say(typed: string): Promise<void> {
    const number = /^\[?(\d{1,3})[\].)]?$/.exec(typed.trim())?.[1];
    const message = this.choices[Number(number) - 1] ?? typed.trim();
    if (!this.terminal.interactive) this.terminal.print(`> ${message}`);
    const { timezone } = this.terminal;
    this.show(await this.api.post<ChatReply>("/api/chat", { message, conversation_id: this.id, timezone }));
  }

  /** Shows the cards and digests that have arrived since the last turn. */
  async catchUp(): Promise<void> {
    if (!this.id) return;
    const latest = await this.api.post<ChatReply>(`/api/conversations/${encodeURIComponent(this.id)}/updates`);
    if (latest.reply) this.show(latest);
  }

  private show({ conversation_id, reply, choices }: ChatReply): void {
    this.id = conversation_id;
    this.choices = choices;
    const numbered = choices.map((label, index) => `[${index + 1}] ${label}`);
    const menu = numbered.join(numbered.join("").length > 70 ? "\n  " : "   ");
    const parts = [reply, menu && `  ${menu}`].filter(Boolean);
    if (parts.length > 0) this.terminal.print(`\n${parts.join("\n\n")}\n`);
  }
}
