import { labelRemoval } from "../../workflow/catalog/ticket-fields.js";
import type { Limit } from "../../workflow/catalog/wording.js";
import { OPEN_TICKET } from "./ticket-kind.js";

export const LINEAR_LIMITS: Limit[] = [
  labelRemoval(OPEN_TICKET),
  {
    said: "$someone (comment~, leave~|add~|post~ a comment) on|to .. linear|<team> ticket|issue, ticket get~ a [new] comment",
    why: "In Linear I can see when a ticket is created, moved, assigned or labelled, but not its comments.",
  },
];
