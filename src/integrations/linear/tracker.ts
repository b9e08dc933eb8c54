import { z } from "zod";
import { inRole } from "../../workflow/catalog/people.js";
import type { Tracker } from "../../workflow/catalog/ticket-rereading.js";
import { type Linear, NoSuchIssue, send } from "./api.js";
import { TICKET_FIELDS, ticketItem, ticketSchema } from "./ticket-item.js";

const ticketQuery = {
  text: `query Ticket($id: String!) { issue(id: $id) { ${TICKET_FIELDS} } }`,
  data: z.object({ issue: ticketSchema }),
};

export const linearTracker: Tracker<Linear> = {
  fields: [
    ...["title", "description", "state", "stage", "priority", "labels", "due", "idle_days", "days_in_progress"],
    ...["is_open", "project", "in_current_cycle", "idle_hours", "hours_in_progress"],
    ...["person", "known_as", "unassigned", "assignee", "assignee_email", ...Object.keys(inRole("assignees", []))],
  ],
  async find({ id }, linear, { now, signal }) {
    try {
      return await ticketItem((await send(linear, ticketQuery, { id }, signal)).issue, linear, now);
    } catch (error) {
      if (error instanceof NoSuchIssue) return undefined;
      throw error;
    }
  },
  isOpen: ({ is_open }) => is_open === true,
};
