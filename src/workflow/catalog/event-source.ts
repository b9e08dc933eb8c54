import type { z } from "zod";
import type { Json, JsonObject } from "../../common/json.js";
import type { Item } from "../item.js";
import type { Actor, Columns, Finder, Match } from "./action.js";
import type { Rereading } from "./rereading.js";
import type { SourceWording } from "./wording.js";

/** Something that happened. Its item becomes `trigger.payload`. */
export interface SourceEvent {
  /** The same for the same happening, however often it is seen. */
  key: string;
  item: Item;
  /** Compared with what the workflow's own actions have `produced`, so that it never triggers itself. */
  mark?: string;
  /** When it happened. Given for a thing that can change again, so that a later change is not taken for our own. */
  at?: number;
  /** For one that was found by Errand's own clock: the latest time at which turning on would have caught it. */
  dueAt?: number;
  /** The app that caused it, which may only be answering what the workflow did. */
  app?: string;
}

/** What a source is told about the workflow that it serves. */
export interface Watch extends Actor {
  now: number;
  /** When the workflow began watching. Nothing earlier may fire. */
  since: number;
  signal: AbortSignal;
  /** What the param named in `finds` stands for. */
  found(param: string): Match;
  /** Whether the workflow may read this field of an item, for a source that can only fit so much in one. */
  reads?(field: string): boolean;
  /** The workflow needs to know whom its owner has written to. */
  needsCorrespondents?: boolean;
  /** What this workflow has `produced` lately, for a source that must take its own share out of one change. */
  ownMarks(prefix: string): Promise<{ mark: string; at: number }[]>;
}

export interface Polled {
  events: SourceEvent[];
  /** Stored in the same transaction as the events. */
  cursor: Json;
  /** It stopped at `MAX_PAGES_PER_POLL`, and wants to go on soon. */
  more?: boolean;
  /** What it will never fire for, as a sentence for the owner. */
  skipped?: string | undefined;
}

/** A time in which a service that pushes its events could not be heard, after all that it keeps has been read. */
export interface Gap {
  from: number;
  to: number;
  /** It outlasted the service's own resending. */
  isLong: boolean;
  /** Later than `from` if the gap was too long to read whole. */
  readFrom: number;
  /** By id, each place that can still be heard, and what reading it left in doubt. */
  places: Record<string, { refused: boolean; oldThreads: boolean; showsJoins: boolean }>;
}

export const MAX_PAGES_PER_POLL = 10;

type Params<Input extends z.ZodObject, Value> = { [Name in keyof z.output<Input>]?: Value };

export interface EventTraits<Input extends z.ZodObject = z.ZodObject> {
  /** `service.noun` */
  name: string;
  description: string;
  /** How people ask for it. */
  wording?: SourceWording | SourceWording[];
  input: Input;
  /** The fields of its item. */
  output: z.ZodType;
  /** Fields of its item that the service itself sets, so that they may be a destination without asking. */
  vouches?: string[];
  scopes?: string[];
  /** What it finds depends on the time that Errand's own clock shows. */
  goesByClock?: boolean;
  /** Neither it nor any action gives one of its items a second time, so the records of each go with its run's data. */
  givesOnce?: boolean;
  /** What its item is called in a preview: "mail", "meeting". */
  gives?: string;
  /** "Whenever a file is added to Invoices". Params arrive as display text. */
  preview(shown: Params<Input, string>): string;
  /** A made-up item, for a dry run when there is no real one. */
  example: Item;
  /** With these params, as written, it gives whatever comes in, from anyone and about anything. */
  givesAll?(params: JsonObject): boolean;
}

/** A source either polls, or is told by its service. Either way it throws `ActionError`s. */
export interface EventSource<Service, Input extends z.ZodObject = z.ZodObject> extends EventTraits<Input> {
  finds?: Params<Input, Finder<Service>>;
  columns?: Columns<Service>;
  /** Looks again at its item after a wait. */
  rereads?: Rereading<Service, Watch["owner"]>;
  /** The first poll has no cursor. It sets one, and replays nothing. */
  poll?(params: z.output<Input>, service: Service, watch: Watch, cursor: Json | undefined): Promise<Polled>;
  /** Calls `arrived` whenever a poll would be worth making early, until the watch's signal aborts. */
  listen?(service: Service, watch: Watch, arrived: () => void): void;
  /** Gives the event if what the service sent concerns this workflow. */
  match?(params: z.output<Input>, service: Service, watch: Watch, sent: JsonObject): Promise<SourceEvent | undefined>;
  /** What a gap may have cost this workflow, as sentences for the owner. */
  missed?(params: z.output<Input>, watch: Watch, gap: Gap): string | undefined;
  /** The latest real item, for a dry run. */
  sample?(params: z.output<Input>, service: Service, watch: Watch): Promise<Item | undefined>;
}

export function defineEventSource<Service, Input extends z.ZodObject>(
  source: EventSource<Service, Input>,
): EventSource<Service> {
  return source as unknown as EventSource<Service>;
}
