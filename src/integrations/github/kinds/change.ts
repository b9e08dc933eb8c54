import { CHANGE_PARAPHRASES, LABEL } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { AUTHOR, BASE, NAMED_BOTS, PULL_OR_ISSUE } from "./shared.js";

export const REPOSITORY_CHANGE: ItemKind = {
  noun: "change",
  plural: "changes",
  said: "github [activity|change], ?<repository>, activity|progress|work, standup|stand-up",
  hints: "github, <repository>",
  line: "{{title}}: {{text}}, by {{person}}\n{{link}}",
  listed: ["text", "person"],
  datedAt: "received_at",
  paraphrases: {
    ...CHANGE_PARAPHRASES,
    "bugs [that] [were|got] reported|filed|opened": "issues with the bug label opened",
  },
  fields: {
    change: {
      type: "text",
      cues: [
        { said: "merge~|ship~|land~", value: "merged" },
        { said: "opened|opens|created|raised|submitted, new ?(pr|pull|issue)", value: "opened" },
        { said: "close~|resolved|fixed", value: "closed" },
      ],
    },
    kind: PULL_OR_ISSUE,
    merger: {
      type: "who",
      paths: ["merged_by"],
      namePath: "merged_by",
      cues: [
        { said: "?merged by me", value: "me", first: true },
        { said: "?merged by _", first: true },
        { said: "?merged by _", type: "word", first: true },
      ],
    },
    person: {
      ...AUTHOR,
      paths: ["person"],
      cues: [
        { said: "by _" },
        { said: "by _", type: "word" },
        ...NAMED_BOTS,
        { said: "_ [has] ?(merge~|ship~|open~|close~|did)" },
        { said: "i ?(merged|shipped|opened|closed), by me", value: "me" },
      ],
    },
    label: LABEL,
    base: BASE,
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};
