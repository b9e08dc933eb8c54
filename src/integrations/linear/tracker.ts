import { z } from "zod";
import { inRole } from "../../workflow/catalog/people.js";
import type { Tracker } from "../../workflow/catalog/ticket-rereading.js";
import { type Linear, NoSuchIssue, send } from "./api.js";
import { TICKET_FIELDS, ticketItem, ticketSchema } from "./ticket-item.js";

const ticketQuery = {
  text: `query Ticket($id: String!) { issue(id: $id) { ${TICKET_FIELDS} trashed } }`,
  data: z.object({ issue: ticketSchema.extend({ trashed: z.boolean().nullish() }) }),
};

export const linearTracker: Tracker<Linear> = {
  fields: [
    ...[
      "title",
      "description",
      "state",
      "stage",
      "priority",
      "priority_level",
      "labels",
      "due",
      "idle_days",
      "days_in_progress",
    ],
    ...["is_open", "project", "in_current_cycle", "idle_hours", "hours_in_progress"],
    ...["person", "known_as", "unassigned", "assignee", "assignee_email", ...Object.keys(inRole("assignees", []))],
  ],
  async find({ id }, linear, { now, signal }) {
    try {
      const { issue } = await send(linear, ticketQuery, { id }, signal);
      // Linear still gives a deleted ticket for as long as it can be restored.
      return issue.trashed ? undefined : await ticketItem(issue, linear, now);
    } catch (error) {
      if (error instanceof NoSuchIssue) return undefined;
      throw error;
    }
  },
  isOpen: ({ is_open }) => is_open === true,
};
