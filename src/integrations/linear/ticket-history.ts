/** What happened to a ticket, step by step. */

import { z } from "zod";
import { listOf } from "../../common/words.js";
import {
  CLOSED_STAGES,
  standingOf,
  stateSchema,
  type Ticket,
  ticketSchema,
  USER_FIELDS,
  userSchema,
} from "./ticket-item.js";
import { PRIORITIES } from "./ticket-kind.js";

export const HISTORY_FIELDS = `history(first: 20) { nodes {
  id updatedAt actor { name email } fromState { name type } toState { id name type } toAssignee ${USER_FIELDS} fromAssigneeId
  addedLabels { name } toPriority toTitle toDueDate
} }`;

const entrySchema = z.object({
  id: z.string(),
  updatedAt: z.string(),
  actor: z.object({ name: z.string(), email: z.string().optional() }).nullish(),
  fromState: stateSchema.nullish(),
  toState: stateSchema.extend({ id: z.string() }).nullish(),
  toAssignee: userSchema.nullish(),
  fromAssigneeId: z.string().nullish(),
  addedLabels: z.array(z.object({ name: z.string() })).nullish(),
  toPriority: z.number().nullish(),
  toTitle: z.string().nullish(),
  toDueDate: z.string().nullish(),
});

export const trackedSchema = ticketSchema.extend({ history: z.object({ nodes: z.array(entrySchema) }) });

export const CHANGES = [
  "created",
  "changed",
  "completed",
  "moved",
  "reopened",
  "rescheduled",
  "assigned",
  "labeled",
  "prioritized",
  "any",
] as const;
export type Change = (typeof CHANGES)[number];

/** What one entry of the history can hold. */
type Part = Change | "unassigned" | "renamed";

export interface Step {
  key: string;
  at: string;
  changes: Change[];
  text: string;
  actor: z.infer<typeof entrySchema>["actor"];
  /** The ticket as that step left it. */
  ticket: Ticket;
  addedLabels: string[];
  /** One for each thing that it changed, to compare with what a workflow did itself. */
  marks: string[];
  /** The status that it left, if any. */
  left: string;
}

export const CHANGE_MARK = "linear-change:";

export function changeMark(issueId: string, part: Part, to: string | number): string {
  return `${CHANGE_MARK}${issueId}/${part}/${String(to).toLowerCase()}`;
}

const isClosed = (state: Ticket["state"] | null | undefined): boolean => CLOSED_STAGES.includes(state?.type ?? "");

function stepOf(entry: z.infer<typeof entrySchema>, ticket: Ticket): Step[] {
  const { fromState, toState, toAssignee, toPriority, toTitle, toDueDate, actor } = entry;
  const addedLabels = entry.addedLabels?.map(({ name }) => name) ?? [];
  const parts: [Part, string | false | null | undefined][] = [
    ["moved", toState && `moved to ${toState.name}`],
    ["assigned", toAssignee && `assigned to ${toAssignee.name}`],
    ["unassigned", !toAssignee && entry.fromAssigneeId && "unassigned"],
    ["labeled", addedLabels.length > 0 && `labelled ${listOf(addedLabels)}`],
    ["prioritized", typeof toPriority === "number" && `priority set to ${PRIORITIES[toPriority]}`],
    ["renamed", toTitle && "renamed"],
    ["rescheduled", toDueDate && `due date set to ${toDueDate}`],
  ];
  const made = parts.filter(([, text]) => text);
  if (made.length === 0) return [];
  const text = made.map(([, words]) => words).join(", ");
  const values: Partial<Record<Part, (string | number)[]>> = {
    moved: [toState?.id ?? ""],
    assigned: [toAssignee?.id ?? ""],
    labeled: addedLabels,
    prioritized: [toPriority ?? ""],
    rescheduled: [toDueDate ?? ""],
  };
  return [
    {
      marks: made.flatMap(([change]) => (values[change] ?? [""]).map((to) => changeMark(ticket.id, change, to))),
      key: entry.id,
      at: entry.updatedAt,
      changes: [
        "any",
        "changed",
        ...CHANGES.filter((change) => made.some(([part]) => part === change)),
        ...(toState?.type === "completed" ? ["completed" as const] : []),
        ...(isClosed(fromState) && toState && !isClosed(toState) ? ["reopened" as const] : []),
      ],
      left: fromState?.name ?? "",
      text: actor ? `${text} by ${actor.name}` : text,
      actor,
      ticket: {
        ...ticket,
        state: toState ?? ticket.state,
        assignee: toAssignee ?? ticket.assignee,
        priority: toPriority ?? ticket.priority,
      },
      addedLabels,
    },
  ];
}

/** Linear keeps no history of a ticket's first minutes, so what no later step explains came with its creation. */
export function stepsOf({ history, ...ticket }: z.infer<typeof trackedSchema>): Step[] {
  const later = history.nodes.flatMap((entry) => stepOf(entry, ticket));
  const addedLater = later.flatMap(({ addedLabels }) => addedLabels);
  const addedLabels = ticket.labels.nodes.map(({ name }) => name).filter((name) => !addedLater.includes(name));
  const fromTheStart: [Change, unknown][] = [
    ["moved", true],
    ["completed", ticket.state.type === "completed"],
    ["assigned", ticket.assignee],
    ["prioritized", ticket.priority],
  ];
  const changes = fromTheStart
    .filter(([change, holds]) => holds && !later.some((step) => step.changes.includes(change)))
    .map(([change]) => change);
  const creation: Step = {
    key: ticket.id,
    at: ticket.createdAt,
    changes: ["any", "created", ...changes, ...(addedLabels.length > 0 ? ["labeled" as const] : [])],
    text: `created${ticket.creator ? ` by ${ticket.creator.name}` : ""} (${standingOf(ticket)})`,
    actor: ticket.creator,
    ticket,
    addedLabels,
    marks: [`linear:${ticket.id}`],
    left: "",
  };
  return [...later, creation];
}
