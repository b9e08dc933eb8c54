import { z } from "zod";
import { SPOKEN_SUBTYPES } from "./messages.js";

/** Errand stops hearing a channel after one of these. */
export const DEPARTURES = ["channel_left", "group_left", "channel_archive", "group_archive"] as const;

/** A DM's id starts with D. */
const channel = z.string().regex(/^[CG]/);

/** Errand's own note that Slack did not send it, and it was read back after a gap. */
const from_history = z.boolean().optional();

const said = z.object({
  type: z.literal("message"),
  channel_type: z.enum(["channel", "group"]),
  subtype: z.enum(SPOKEN_SUBTYPES).optional(),
  channel,
  user: z
    .string()
    .nullish()
    .transform((id) => id ?? undefined),
  bot_id: z.string().nullish(),
  username: z.string().nullish(),
  bot_profile: z.object({ name: z.string().optional() }).nullish(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  from_history,
  text: z.string().catch(""),
  blocks: z.unknown().optional(),
  attachments: z.unknown().optional(),
  files: z.unknown().optional(),
});

const reacted = z.object({
  type: z.literal("reaction_added"),
  from_history,
  user: z.string(),
  reaction: z.string(),
  item: z.object({ type: z.literal("message"), channel, ts: z.string() }),
  event_ts: z.string(),
});

const joined = z.object({
  type: z.literal("member_joined_channel"),
  from_history,
  channel,
  user: z.string(),
  event_ts: z.string(),
});
const departed = z.object({ type: z.enum(DEPARTURES), channel, event_ts: z.string() });

const happening = z.discriminatedUnion("type", [said, reacted, joined, departed]);

/** An event that a workflow may watch for. DMs and edits are none. */
export type Happening = z.output<typeof happening>;

export function happeningOf(event: unknown): Happening | undefined {
  return happening.safeParse(event).data;
}

export function whereAndWhen(event: Happening): { channel: string; ts: string } {
  return {
    channel: event.type === "reaction_added" ? event.item.channel : event.channel,
    ts: event.type === "message" ? event.ts : event.event_ts,
  };
}
