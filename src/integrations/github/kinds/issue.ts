import { AGE, ASSIGNED_TO, IDLE, TRACKER_PARAPHRASES } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { ASSIGNEE, OF_BOTH } from "./shared.js";

export const ISSUE: ItemKind = {
  noun: "issue",
  plural: "issues",
  said: "github issue, ?(open|new|opened|unassigned) issues, issue ... ?(github|<repository>), ?<repository> ... issue, ?bug ... ?(github|<repository>)",
  hints: "github issue, issue ... github|<repository>, <repository> ... issue",
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  paraphrases: TRACKER_PARAPHRASES,
  fields: {
    ...OF_BOTH,
    assignee: { ...ASSIGNEE, cues: [...ASSIGNED_TO, { said: "my ?([open] [github] issue)", value: "me" }] },
    age: AGE,
    idle: IDLE,
  },
};
