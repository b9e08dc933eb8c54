import type { InputWording } from "../../workflow/catalog/wording.js";
import { STAYING } from "./ticket-kind.js";

function teamWording(notAfter: string): InputWording {
  return {
    type: "proper",
    said: [
      "[the] [linear] _ [linear] team|board",
      `&<team> _ ?(ticket|issue ... (${STAYING} in|at <name>, project))`,
      "in|for|on &<team> _ ?(... project)",
      "[the] [linear] _ [linear] project",
      "team [$named] _",
      "?(progress|review|todo|backlog|triage|blocked) &<team> _ ?(ticket|issue)",
      "?(move~|go~ to|into todo|backlog|triage|blocked) in &<team> _",
      "does|did &<team> _ [have]",
      // A sentence's first word has a capital without being part of the name.
      "^ ?<word> &<team> _ [linear] ?(ticket|issue), ?(<stop> <word>) &<team> _ [linear] ?(ticket|issue)",
      "?(a|an|new|open|urgent) _ [linear] ?(ticket|issue)",
      `!(${notAfter}) in|for|to|under|on|into|from [the] [linear] _ [in|on linear]`,
      "?(ticket|issue) with &<name> _",
      "_ [linear] ?(ticket|issue), &<team> _ ?(bug|backlog)",
      "?(linear|ticket) [<bracket>] _",
    ],
  };
}

const NOT_A_TEAM = "mail|email|message|anything|everything|one|row|post|file|sent|addressed|added|meeting";
export const TEAM = teamWording(NOT_A_TEAM);
/** A ticket that is there already is assigned to a person, and moves to a status. */
export const TEAM_OF_TICKETS: InputWording = {
  many: "each",
  ...teamWording(`${NOT_A_TEAM}|todo|backlog|triage|review|progress|blocked|assigned|reassigned|move~|go~|set|change~`),
  never:
    "[in] progress|review, todo|to-do|backlog|triage|blocked|done|canceled|cancelled|urgent|p0|p1|stale|overdue|unassigned|open|idle|untouched",
};
