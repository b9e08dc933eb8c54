import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { clip } from "../../common/words.js";
import { type Colleague, inRole } from "../../workflow/catalog/people.js";
import { describeAge, inHours, MAX_DESCRIPTION_LENGTH } from "../../workflow/catalog/ticket-text.js";
import type { Item } from "../../workflow/item.js";
import type { Linear } from "./api.js";
import { priorityFields } from "./ticket-kind.js";

export const CLOSED_STAGES = ["completed", "canceled", "duplicate"];

export const USER_FIELDS = "{ id name email }";
export const userSchema = z.object({ id: z.string(), name: z.string(), email: z.string() });
export const stateSchema = z.object({ name: z.string(), type: z.string() });

export const TICKET_FIELDS = `id identifier title description url priority dueDate createdAt updatedAt startedAt
  state { name type } labels(first: 20) { nodes { name } } team { name } project { name } cycle { startsAt endsAt }
  assignee ${USER_FIELDS} creator ${USER_FIELDS}`;

export const ticketSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  title: z.string(),
  description: z.string().nullish(),
  url: z.string(),
  priority: z.number(),
  dueDate: z.string().nullish(),
  createdAt: z.string(),
  updatedAt: z.string(),
  startedAt: z.string().nullable(),
  state: stateSchema,
  labels: z.object({ nodes: z.array(z.object({ name: z.string() })) }),
  team: z.object({ name: z.string() }),
  project: z.object({ name: z.string() }).nullish(),
  cycle: z.object({ startsAt: z.string(), endsAt: z.string() }).nullish(),
  assignee: userSchema.nullable(),
  creator: userSchema.nullable(),
});

export type Ticket = z.infer<typeof ticketSchema>;

export async function colleaguesOf(user: Ticket["assignee"] | undefined, linear: Linear): Promise<Colleague[]> {
  return user ? [await linear.whoIs(user)] : [];
}

/** "In Review, urgent, assigned to Lee". */
export function standingOf({ state, priority, assignee }: Ticket): string {
  const urgency = { 1: "urgent", 2: "high priority" }[priority];
  return [state.name, urgency, assignee ? `assigned to ${assignee.name}` : "unassigned"].filter(Boolean).join(", ");
}

export async function ticketItem(ticket: Ticket, linear: Linear, now: number): Promise<Item> {
  const { id, identifier, url, assignee, creator, state, cycle } = ticket;
  const daysSince = (time: string): number => Math.floor(Math.max(now - Date.parse(time), 0) / DAY);
  const assigned = await colleaguesOf(assignee, linear);
  return {
    id,
    revision: ticket.updatedAt,
    kind: "ticket",
    title: `${identifier} ${ticket.title}`,
    text: `${standingOf(ticket)}, ${describeAge(now - Date.parse(ticket.createdAt))}`,
    description: clip(ticket.description ?? "", MAX_DESCRIPTION_LENGTH),
    sender: creator?.name.toLowerCase() ?? "",
    list_id: null,
    url,
    received_at: ticket.createdAt,
    identifier,
    team: ticket.team.name,
    project: ticket.project?.name ?? "",
    in_current_cycle: Boolean(cycle && Date.parse(cycle.startsAt) <= now && now < Date.parse(cycle.endsAt)),
    state: state.name,
    stage: state.type,
    ...priorityFields(ticket.priority),
    labels: ticket.labels.nodes.map(({ name }) => name),
    due: ticket.dueDate ?? null,
    age_days: daysSince(ticket.createdAt),
    idle_days: daysSince(ticket.updatedAt),
    age_hours: inHours(now - Date.parse(ticket.createdAt)),
    idle_hours: inHours(now - Date.parse(ticket.updatedAt)),
    hours_in_progress: ticket.startedAt ? inHours(now - Date.parse(ticket.startedAt)) : 0,
    is_open: !CLOSED_STAGES.includes(state.type),
    days_in_progress: ticket.startedAt ? daysSince(ticket.startedAt) : 0,
    person: assignee?.name ?? "Unassigned",
    known_as: assigned[0]?.name ?? null,
    unassigned: !assignee,
    assignee: assignee?.name ?? "",
    assignee_email: assignee?.email ?? "",
    creator: creator?.name ?? "",
    creator_email: creator?.email ?? "",
    ...inRole("assignees", assigned),
    ...inRole("author", await colleaguesOf(creator, linear)),
  };
}
