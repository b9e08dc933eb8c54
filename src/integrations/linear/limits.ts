import { labelRemoval } from "../../workflow/catalog/ticket-fields.js";
import type { Limit } from "../../workflow/catalog/wording.js";
import { OPEN_TICKET } from "./ticket-kind.js";

export const LINEAR_LIMITS: Limit[] = [
  labelRemoval(OPEN_TICKET),
  {
    said: "$someone comment~ on .. linear|<team> ticket|issue",
    why: "In Linear I can see when a ticket is created, moved, assigned or labelled, but not its comments.",
  },
  {
    said: "linear|<team> ticket|issue $be|get~ reopened|re-opened",
    why: "I can see which status a ticket enters, such as Todo, but not whether it was closed before.",
  },
  {
    said: "move~|go~|change~ from|out",
    why: "I can see which status a ticket enters, but not which one it leaves.",
    about: OPEN_TICKET,
  },
];
