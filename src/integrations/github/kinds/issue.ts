import { ASSIGNED_TO, IDLE } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { ASSIGNEE, OF_BOTH } from "./shared.js";

export const ISSUE: ItemKind = {
  noun: "issue",
  plural: "issues",
  said: "github issue, issue ... ?(github|<repository>), ?<repository> ... issue, ?bug ... ?(github|<repository>)",
  hints: "github issue, issue ... github|<repository>, <repository> ... issue",
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  fields: {
    ...OF_BOTH,
    assignee: { ...ASSIGNEE, cues: [...ASSIGNED_TO, { said: "my ?([open] [github] issue)", value: "me" }] },
    age: { type: "days", paths: ["age_days"], called: "age" },
    idle: IDLE,
  },
};
