import { AGE, ASSIGNED_TO, IDLE, TRACKER_PARAPHRASES } from "../../../workflow/catalog/ticket-fields.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { ASSIGNEE, OF_BOTH, PULL } from "./shared.js";

const ANYTHING = "anything|everything|something|whatever";
const BOTH = `!when|whenever|if|once|time (${ANYTHING} [open] [that is], [open] issues and|or [open] ${PULL}, [open] ${PULL} and|or [open] issues)`;
/** What can be said of an issue and of a pull request alike. */
const SHARED_TEST = "labelled|labeled|tagged|older|untouched, with .. label|tag";

export const ISSUE: ItemKind = {
  noun: "issue",
  plural: "issues",
  said: "github issue, ?(open|new|opened|unassigned) issues, issue ... ?(github|<repository>), ?<repository> ... issue, ?bug ... ?(github|<repository>), ?(<repository> bugs)",
  hints: "github issue, issue ... github|<repository>, <repository> ... issue",
  line: "{{title}} ({{text}})\n{{link}}",
  them: "author",
  datedAt: "received_at",
  paraphrases: {
    ...TRACKER_PARAPHRASES,
    [`?open (issues and [open] ${PULL}, ${PULL} and [open] issues) in|on|of &(<repository> ($, <stop>|<comma>|in|to)) _one`]:
      "issues in {1} and open PRs in {1}",
    [`?(when|whenever|if|once|time) ${ANYTHING} &([in|on <repository>] is|gets labelled|labeled|tagged)`]:
      "an issue or PR",
    [`${BOTH} &(${SHARED_TEST}) _ in|on [the] &<repository> _one [repo|repository]`]:
      "issues {1} in {2} and PRs {1} in {2}",
    [`${BOTH} in|on [the] &<repository> _one [repo|repository] [that is|are] &(${SHARED_TEST}) _ &($, <stop>|<comma>|every|each|at, in|to <channel>)`]:
      "issues {2} in {1} and PRs {2} in {1}",
  },
  fields: {
    ...OF_BOTH,
    assignee: { ...ASSIGNEE, cues: [...ASSIGNED_TO, { said: "my ?([open] [github] issue)", value: "me" }] },
    age: AGE,
    idle: IDLE,
  },
};
