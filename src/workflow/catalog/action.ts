import { z } from "zod";
import { asText, type Json, type JsonObject } from "../../common/json.js";
import type { Item, ItemRef } from "../item.js";
import type { Listing } from "../runs/listing.js";
import type { Rereading } from "./rereading.js";
import type { Reversal } from "./reversal.js";
import type { ActionWording, SourceWording } from "./wording.js";

export type Risk = "read" | "local_write" | "external_write" | "data_export";

/** What people ask whether a workflow does. */
export type Effect = "sends" | "posts" | "forwards" | "deletes" | "archives" | "labels";

export interface Person {
  id: string;
  name: string;
  email: string | null;
  slackId: string | null;
  timezone: string;
  admin: boolean;
}

/** On whose behalf a service is used. */
export interface Actor {
  owner: Person;
  workspaceId: string;
  /** The account that the version was bound to when it was turned on, by integration. */
  accounts: Record<string, string>;
}

export type Match = { id: string; label: string };

export const SOURCE_KINDS = ["channels", "labels", "folders"] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** Turns a name or link, as a person wrote it, into the things that it may mean. */
export interface Finder<Service> {
  /** "Linear team", "Slack channel". */
  noun: string;
  /** Asked even when the input is left out, and then lists every candidate. */
  findsDefault?: boolean;
  /** What it finds can be among an agent's sources of this kind. */
  source?: SourceKind;
  /** For sources that no input names: the input of a read, narrowed to them, or else what may be read. */
  narrow?(
    action: ActionTraits,
    input: JsonObject,
    sources: (Match & { name: string })[],
  ): { input: JsonObject } | { allowed: string };
  search(name: string | undefined, service: Service, actor: Actor): Promise<Match[]>;
  /** Makes one of that name. It is offered when a workflow is turned on and none is found. */
  create?(name: string, service: Service, actor: Actor): Promise<Match>;
}

/** An item that an earlier run has dealt with, or is still waiting on. */
export interface Taken {
  waiting: boolean;
  receivedAt: number | null;
}

/** Who is asking for a sheet's columns, with the names in the params already looked up. */
export interface Inspection extends Actor {
  signal: AbortSignal;
  found(input: string): Match;
}

/** Gives the column headers of the table that the params, as written, name. None if that is not known yet. */
export type Columns<Service, Each = string> = (
  params: JsonObject,
  service: Service,
  actor: Inspection,
) => Promise<Each[]>;

/** What a table's cells say of one of its columns. */
export interface Column {
  header: string;
  holds: "dates" | "numbers" | "ticks" | "text" | "nothing";
  /** Its different cells as they are shown, the first of them if there are many. */
  values: string[];
  /** A date in it can be read two ways, which the input `date_order` settles. */
  isUnclear: boolean;
}

/** What the engine lends to one call of an action. */
export interface Call extends Actor {
  workflow: { id: string; name: string };
  now: number;
  /** Earlier than `now` if an outage has held the call up. */
  firstTriedAt?: number | undefined;
  signal: AbortSignal;
  dryRun: boolean;
  /** The same on every repeat of this call, for services that deduplicate by it. */
  key: string;
  trigger: JsonObject;
  /** The workflow compares some `text`, so long items must bring all of theirs. */
  testsText?: boolean;
  /** The workflow needs to know whom its owner has written to. */
  needsCorrespondents?: boolean;
  /** The item being handled, under a rules step or a gate. */
  item: Item | undefined;
  /** What the input named in `finds` stands for. */
  found(input: string): Match;
  /** Which of these items this workflow has already taken, by `itemKey`. */
  taken(items: ItemRef[]): Promise<Map<string, Taken>>;
  /** What this step saved in an earlier run, such as a cursor. */
  recall(name: string): Promise<Json | undefined>;
  /** Saved together with the step's result. A dry run or a failure saves nothing. */
  remember(name: string, value: Json): void;
  /** Saves at once the output that a write is about to earn, with its marks, in case the reply is lost. */
  intend(output: JsonObject): Promise<void>;
  /** What an earlier attempt at this call intended, and may have done. */
  intended(): Promise<Json | undefined>;
  /** Sends the owner a message through the outbox, together with the step's result. */
  tellOwner(text: string, items?: Listing): void;
  /** The same, to someone else or to a channel, by Slack id. */
  tellPerson(slackId: string, text: string, more?: { items: Listing; thread: string }): void;
  /** Whether the workflow refers to this field of the step's output. */
  isRead?(field: string): boolean;
  /** Whether it refers to this field of any item. */
  isReadOfItems?(field: string): boolean;
  secret(name: string): Promise<string>;
  /** Adds to the model tokens recorded for this run. */
  countTokens(tokens: number): void;
  /** Throws an `ActionError` once the workspace has used its model tokens for the day. */
  checkTokens(): Promise<void>;
}

type Inputs<Input extends z.ZodObject, Value> = { [Name in keyof z.output<Input>]?: Value };
type InputName<Input extends z.ZodObject> = keyof z.output<Input> & string;

/** A `group` holds other fields, so a reference that stands for all of it may bring a destination along. */
export type FieldRole = "destination" | "group" | "content";

export interface ActionTraits<Input extends z.ZodObject = z.ZodObject> {
  /** `service.verb_noun` */
  name: string;
  /** One sentence, for the catalog and the reference. */
  description: string;
  /** How people ask for it. With none, only a definition, a recipe or a model can use it. */
  wording?: ActionWording | SourceWording | (ActionWording | SourceWording)[];
  /** Describe each field as the answer to "What is missing?": "the channel to post in". */
  input: Input;
  /** It takes inputs of any name. */
  openInput?: boolean;
  output: z.ZodType;
  risk: Risk;
  /** For a write: every one of these that it has. If left out, Errand never says that it lacks one. */
  effects?: Effect[];
  /** It writes nothing but a message to the owner. */
  onlyTellsOwner?: boolean;
  scopes?: string[];
  /** A second integration that it works through. That one has an account and permissions of its own. */
  alsoNeeds?: { integration: string; scopes: string[] };
  /** Inputs that choose who or what receives data. */
  destinations?: InputName<Input>[];
  /** Fields of its `items` that the service itself sets, so that they may be a destination without asking. */
  vouches?: string[];
  /** Fields of its output that hold a person whom no incoming content chose, each with what a preview calls them. */
  roles?: Record<string, string>;
  /** Narrows a destination that is an object to some of its fields, at any depth, by their names. */
  destinationsWithin?(field: string): FieldRole;
  /** Text inputs that a person may rewrite before approving it. Never a destination. */
  editable?: InputName<Input>[];
  /** The text that it uses for an editable input that was left out. */
  standardText?(input: JsonObject): Record<string, string>;
  /** Inputs that hold the name of a stored secret. */
  secrets?: InputName<Input>[];
  /** Inputs that must be written in the definition, because incoming content may never choose them. */
  literalInputs?: InputName<Input>[];
  /** The input that names a tool server. That name, and not the integration's, must be in `mcp_tools`. */
  serverInput?: InputName<Input>;
  /** Marks for what it made or changed, such as `drive:<file id>`. An event with one of them is our own doing. */
  produced?(output: JsonObject): string[];
  /** The same for what its undo changes. */
  producedByUndo?(output: JsonObject): string[];
  /** It has nothing to fall back on without a model. */
  needsModel?: boolean;
  /** Running it twice with one `key` has the effect of running it once. Reads always are. */
  safeToRepeat?: boolean;
  /** Its output holds the `terms` of a canvass (workflow/asking/canvass.ts), and its step ends once that is through. */
  waitsForPeople?: boolean;
  /** One item gets it at most once, whatever its revision: a thread never gets a second ticket. */
  oncePerItem?: boolean;
  /** It is about what several items share, such as their list. For 30 days after one is asked about, the others are passed over. */
  asksOncePer?(item: Item): string;
  /** It takes an item out of its owner's sight, which colleagues are protected from. */
  hidesItem?: boolean;
  /** The id of an item that it brings back into sight, now or later, which must not pass for its owner's doing. */
  bringsBack?(input: z.output<Input>): string;
  /**
   * The call that completes it. Its item waits until then, and nobody is asked again. If the run ends first, or either call
   * fails, it is made without the run. So it must be safe to repeat, and harmless where the first call did nothing.
   */
  later?: {
    action: string;
    params(input: z.output<Input>): JsonObject;
    /** None if it did nothing. With `keepsLength`, the time moves when a wrong clock is put right. */
    due(output: JsonObject): { at: number; keepsLength: boolean } | undefined;
    /** An action without input that completes every such call, for when a restore has lost the record of some. */
    forAll: string;
    /** What the owner is told when the run ends first. */
    ifStopped: string;
    /** What the owner is told when it cannot be made. */
    ifFailed: string;
  };
  /** Its output is made from its input alone: `copies` field by field, or `computes` from all of it. */
  pure?: "copies" | "computes";
  /** Its `output` is one of the texts that `input` lists. */
  picks?: { input: InputName<Input>; output: string };
  /** It works through the list in `input`, and reads `paths` in each entry. `passedOn` ones become its `items`. */
  entries?: { input: InputName<Input>; paths(params: JsonObject): (Json | undefined)[]; passedOn?: boolean };
  /** With `input` left out, it acts on the item or the trigger's payload, one of which must be of this `kind`. */
  atHand?: { input: InputName<Input>; kind: string };
  /** The headers that these params, as written, put a value under and that are not among `columns`. */
  unplaced?(params: JsonObject, columns: string[]): string[];
  /** Inputs that a rules step or a gate takes from the item, unless `params` sets them. */
  fromItem?: Inputs<Input, (item: Item) => Json | undefined>;
  /** For inputs that the service reads as markup: makes referenced text harmless there. */
  escapes?: Inputs<Input, (text: string) => string>;
  /** What its result, or one of its items, is called in a preview: "ticket", "summary", "row". */
  gives?: string;
  /** Who can read what it writes, for "Who sees it": "everyone in #ops". Inputs arrive as display text. */
  seenBy?(shown: Inputs<Input, string>): string;
  /** The part of its service's own private data that it sends along, whatever its inputs say: "the attachments". */
  passesOn?: string;
  /**
   * What it will do, as an order without a full stop: "Post “Hi” in #ops". Inputs arrive as display text.
   * A watch opens with "See whether", and the rest becomes the condition of the steps that wait for its `news`.
   */
  preview(shown: Inputs<Input, string>): string;
  /** What a workflow's preview adds in brackets, given the params as written. */
  aside?(params: JsonObject): string | undefined;
  /** What happened to an item, in the words of a digest: "archived", "filed as a ticket". */
  done?: string;
  /** This read tells whether items of one `kind` were dealt with where they live, so that questions about them close. */
  rechecks?: {
    kind: string;
    input(ids: string[]): JsonObject;
    /** By item id, a sentence for each thing that has happened to it, the most telling first. */
    dealtWith(output: JsonObject): Map<string, string[]>;
  };
  /** With these params, as written, it gives whatever comes in, from anyone and about anything. */
  givesAll?(params: JsonObject): boolean;
  /** For an output with `more` or `truncated`: what was left out, in counts alone. A list has a default wording. */
  cutShort?(output: JsonObject): string;
  /** This read passes over the items that its workflow has taken, so a later run gets those that it had no room for. */
  backlog?: {
    /** "At least 30 more mails are left". */
    rest(output: JsonObject): string;
    /** It reads a period, and not all that there ever was, so going on at once comes to an end. */
    isBounded(input: JsonObject): boolean;
    /** It is to give each item once, whether or not a step goes on to take it. */
    givesOnce(input: JsonObject): boolean;
  };
  /** Tells from its output that it succeeded by rightly leaving the item as it was. */
  didNothing?(output: JsonObject): boolean;
}

/** Why an undo left something as it is, as a sentence. */
export type Kept = { kept: string };

export function changedSince(thing: string): Kept {
  return { kept: `The ${thing} has been changed since, so I kept it.` };
}

export interface Action<Service, Input extends z.ZodObject = z.ZodObject> extends ActionTraits<Input> {
  /** Inputs that name something, and how to find it. They are resolved when the workflow is turned on. */
  finds?: Inputs<Input, Finder<Service>>;
  columns?: Columns<Service>;
  contents?: Columns<Service, Column>;
  /** For a read: looks again at one of its items after a wait. */
  rereads?: Rereading<Service, Person>;
  reversal?: Reversal<Service>;
  /** Throws an `ActionError`. Any other error from a write counts as `uncertain`. */
  run(input: z.output<Input>, service: Service, call: Call): Promise<JsonObject> | JsonObject;
  /** Does what an interrupted `run` still had to do, once a person has said that the write itself went through. */
  tidyUp?(input: z.output<Input>, service: Service, call: Call): Promise<void>;
  /** Never destroys what a person has done since. It then changes nothing, and says why. */
  undo?(input: z.output<Input>, output: JsonObject, service: Service): Promise<Kept | undefined> | Promise<void>;
}

export function defineAction<Service, Input extends z.ZodObject>(action: Action<Service, Input>): Action<Service> {
  return action as unknown as Action<Service>;
}

/** A text input that also takes the number or object that a reference may bring. */
export function textInput(maxLength: number): z.ZodType<string> {
  return z.preprocess(
    (value) => (value === undefined || value === null ? value : asText(value as Json)),
    z.string().max(maxLength),
  );
}
