import { AGE, ASSIGNED_TO, IDLE, TRACKER_PARAPHRASES } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { ASSIGNEE, OF_BOTH, PULL } from "./shared.js";

export const ISSUE: ItemKind = {
  noun: "issue",
  plural: "issues",
  said: "github issue, ?(open|new|opened|unassigned) issues, issue ... ?(github|<repository>), ?<repository> ... issue, ?bug ... ?(github|<repository>)",
  hints: "github issue, issue ... github|<repository>, <repository> ... issue",
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  paraphrases: {
    ...TRACKER_PARAPHRASES,
    [`?open (issues and [open] ${PULL}, ${PULL} and [open] issues) in|on|of &(<repository> ($, <stop>|<comma>|in|to)) _one`]:
      "issues in {1} and open PRs in {1}",
  },
  fields: {
    ...OF_BOTH,
    assignee: { ...ASSIGNEE, cues: [...ASSIGNED_TO, { said: "my ?([open] [github] issue)", value: "me" }] },
    age: AGE,
    idle: IDLE,
  },
};
