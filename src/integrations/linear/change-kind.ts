import { CHANGE_PARAPHRASES, LABEL, UNASSIGNED } from "../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { OWN_NOUNS, PRIORITY, PROJECT } from "./ticket-kind.js";

/** A step that a ticket took. */
export const TICKET: ItemKind = {
  noun: "ticket",
  plural: "tickets",
  said: "[linear] ticket, linear [issue|activity|change], ?issue ... ?linear, ?(bug ... linear, linear|<team> bug)",
  hints:
    "linear, completed|finished|closed|resolved|done|shipped [today|yesterday, this|last week|month] in|by [the] <team>",
  line: "{{title}}: {{text}}\n{{link}}",
  datedAt: "received_at",
  paraphrases: {
    ...OWN_NOUNS,
    ...CHANGE_PARAPHRASES,
    "everything|what &(<team> finished|completed|shipped|closed) _one _one": "the {1} tickets {2}",
  },
  fields: {
    change: {
      type: "text",
      cues: [
        {
          said: "complete~|finish~|close~|resolved|fixed|solved|done|shipped, moved|marked [to|as] done",
          value: "completed",
        },
        { said: "start~, [moved to] in progress, picked up", value: "started" },
        { said: "create~|opened|filed|raised|logged, come~ in, new ?(linear|ticket|issue|<team>)", value: "created" },
      ],
    },
    person: {
      type: "who",
      paths: ["person_email"],
      namePath: "person",
      shownAt: "person",
      contactPath: "assignees_in_slack",
      called: "assignee|owner|person|who",
      cues: [
        { said: "by _" },
        { said: "_ [has] ?(complete~|finish~|close~|start~|create~|did)" },
        {
          said: "i ?(completed|finished|closed|started|created), by me, my ?([<word>] [<word>] ticket|issue)",
          value: "me",
        },
      ],
    },
    unassigned: UNASSIGNED,
    label: LABEL,
    priority: PRIORITY,
    project: PROJECT,
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};
