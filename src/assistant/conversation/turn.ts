import type { z } from "zod";
import { Refusal } from "../../common/errors.js";
import type { Plan, Question } from "../../planner/index.js";
import type { OneOff } from "../../store/workflows/one-offs.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Address, Notice } from "../../workflow/runs/notices.js";
import type { Context } from "../context.js";
import { asNotice, type Button, type Card, type Form, type OpenForm, type Press, plainCard } from "../messages/card.js";
import { renderNotice } from "../messages/notices.js";
import type { Venue } from "../messages/ports.js";
import { type Acting, carryOut, type FromChat } from "../operation.js";
import type { Caller } from "../people/access.js";
import type { WordedRule } from "../rules/talk/wording.js";

/** A request that still has a question open. */
export interface OpenRequest {
  text: string;
  answers: Record<string, string>;
  earlier?: Record<string, string[]>;
  field: string;
  /** The question as it was worded, and its choices. */
  asked?: Omit<Question, "field">;
}

/** An edit that still has a question open. */
export interface OpenEdit extends OpenRequest {
  workflow: string;
}

/** What a conversation remembers between messages, and across restarts. */
export interface Memory {
  request?: OpenRequest | undefined;
  edit?: OpenEdit | undefined;
  /** A message that waits for "which one do you mean?", and the ids of the workflows that it could mean. */
  unsettled?: { text: string; among: string[] } | undefined;
  /** A rule that waits for the address behind a name. */
  ruleWish?: WordedRule | undefined;
  /** The id of the workflow that "it" means. */
  subject?: string | undefined;
  /** When that workflow was last drafted, shown or acted on. */
  subjectAt?: number | undefined;
  /** The ids of the drafts that one message gave, in order, when there were several. */
  fresh?: string[] | undefined;
  /** A request for now that waits for an account, or one of several matches, to be chosen. */
  oneOff?: (OneOff & { definition: Definition }) | undefined;
  /** What a typed yes and no press. */
  yesNo?: { yes: Press; no: Press } | undefined;
  form?: OpenForm | undefined;
  /** The last reply was about connecting an account. */
  mayPastePassword?: true | undefined;
  /** The option or the numbers from an answer, typed under a card, that lacked the other. */
  halfAnswer?: string | undefined;
  /** A message that may be the answer to a canvass. Its text goes once the person has said whether it is. */
  looseAnswer?: { canvass: string; at: number; text?: string } | undefined;
  /** Recent buttons, newest first, so that typing a label presses one. */
  buttons?: Button[];
  timezone?: string | undefined;
}

export interface Reply {
  notice: Notice;
  /** It holds something that only this person may see. */
  secret?: boolean;
}

/** One message or press being handled, and what is to be said in return. */
export class Turn {
  readonly replies: Reply[] = [];
  /** Runs that it started or woke, which a conversation without Slack waits for. */
  readonly runIds: string[] = [];
  /** What the planner made of it, if it was a request. */
  planned: { plan: Plan; version?: number } | undefined;

  /** What a typed yes and no press after this turn, where its buttons do not show that. */
  yesNo: Memory["yesNo"];

  /** The message must be kept nowhere. */
  heardPassword = false;

  /** It was heard late, and written before the last reply, so it cannot agree to anything in that. */
  predatesReply = false;

  /** A form to open in Slack, in answer to a press. */
  form: Form | undefined;

  constructor(
    readonly context: Context,
    readonly caller: Caller,
    readonly place: Venue,
    readonly memory: Memory,
  ) {}

  /** Choices are typed here, and cards cannot be edited once shown. */
  get isLocal(): boolean {
    return this.place.replyTo.target === "local";
  }

  /** A card that is pressed stays in view and says what came of it, so no reply has to. */
  get cardShowsOutcome(): boolean {
    return !this.isLocal;
  }

  /** Where to send what only this person may see: here, unless this is a channel. */
  get privateAddress(): Address {
    const { replyTo } = this.place;
    return replyTo.target === "slack" && !replyTo.channel.startsWith("D") ? { target: "owner" } : replyTo;
  }

  get timezone(): string {
    return this.memory.timezone ?? this.caller.user.timezone;
  }

  /** From here on "it" means this workflow, and nothing typed answers a card about another. */
  focus({ id }: Workflow): void {
    const { memory } = this;
    memory.subjectAt = this.context.now();
    if (memory.subject === id) return;
    if (!memory.fresh?.includes(id)) memory.fresh = undefined;
    const buttons = (memory.buttons ?? []).filter(({ press, about }) => about || (press.workflow ?? id) === id);
    Object.assign(memory, { subject: id, buttons, yesNo: undefined, edit: undefined });
  }

  /** It said or started something, so what the conversation remembers has moved on. */
  get isEventful(): boolean {
    return this.replies.length + this.runIds.length > 0;
  }

  assertReplySeen(): void {
    if (this.predatesReply)
      throw new Refusal(
        "blocked",
        "You wrote that before you could see my reply, so I haven't acted on it. Read the reply, and say it again if you still want it.",
      );
  }

  get commandPrefix(): string {
    return this.isLocal ? "" : `${this.context.settings.command} `;
  }

  carryOut<Input extends z.ZodObject, Target, Outcome>(
    operation: Acting<Input, Target, Outcome>,
    input: NoInfer<z.input<Input>>,
    { workspaceId = this.caller.workspaceId, ...fromChat }: FromChat & { workspaceId?: string } = {},
  ): Promise<Outcome> {
    const caller = { ...this.caller, workspaceId };
    return carryOut(operation, { context: this.context, caller, replyTo: this.privateAddress, ...fromChat }, input);
  }

  /** In the workflow's own workspace, since its buttons work whichever one the person is looking at. */
  carryOutOn<Input extends z.ZodObject, Outcome>(
    { slug, workspaceId }: Workflow,
    operation: Acting<Input, Workflow, Outcome>,
    input: NoInfer<Omit<z.input<Input>, "id">>,
    fromChat: FromChat = {},
  ): Promise<Outcome> {
    return this.carryOut(operation, { ...input, id: slug } as z.input<Input>, { ...fromChat, workspaceId });
  }

  async cards(): Promise<Card[]> {
    const cards = await Promise.all(
      this.replies.map(({ notice }) => renderNotice(this.context, this.caller.user, notice)),
    );
    return cards.filter((card) => card !== undefined);
  }

  show(card: Card, { secret = false } = {}): void {
    this.replies.push({ notice: asNotice(card), secret });
  }

  /** Whether a run can be watched here, so that a reply need not wait for it. */
  get showsProgress(): boolean {
    return false;
  }

  /** Tells of a run that has begun. `meanwhile` is for a place that cannot show its progress. */
  showStarted(runId: string, meanwhile: Card, options?: { secret: boolean }): void {
    this.runIds.push(runId);
    this.show(meanwhile, options);
  }

  say(text: string, buttons?: Button[]): void {
    this.show(plainCard(text, buttons));
  }
}
