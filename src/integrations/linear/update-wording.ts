import type { ActionWording, InputWording } from "../../workflow/catalog/wording.js";
import { OPEN_TICKET, PRIORITIES } from "./ticket-kind.js";

const LEVELS = PRIORITIES.slice(1);
const LEVEL = LEVELS.join("|");
const USUAL_STATUSES = ["Triage", "Backlog", "Todo", "In Progress", "In Review", "Done", "Canceled"];
const ISSUE: InputWording = { type: "name", said: "&<ticket> _", fromKind: ["ticket"] };

const CHANGES: Omit<ActionWording, "takes">[] = [
  {
    said: "assign|reassign",
    paraphrases: { "?(ticket ...) give|hand it [over] &(to <person>|me)": "assign it" },
    title: "assign it",
    inputs: {
      assignee: {
        type: "person",
        said: ["to _", "^ &<person> _"],
        cases: { "[to] me|myself": "me" },
        ask: "Who should get the ticket? Mention them, or say “me”.",
      },
    },
    example: "When a Linear ticket mentions “refund”, assign it to me",
  },
  {
    alias: "linear.label_it",
    said: "label|tag, add|apply|give|put ... ?(label|tag)",
    title: "label {label}",
    implies: "label|tag",
    inputs: {
      label: {
        type: "name",
        many: "each",
        said: ["[a|an|the] _ label|tag", "label|tag [$named] _ $", "^ $it [with|as] _", "as _ $", "&<quote> _"],
        ask: "Which label should the ticket get?",
      },
    },
  },
  {
    alias: "linear.prioritize_it",
    said: `set|change|raise|bump|lower|give|make|mark|flag ... ?priority, set|bump|make|mark|flag ... ?(${LEVEL}|high-priority|low-priority) &($, and|<comma>)`,
    title: "set its priority",
    implies: "[its|the|their] priority",
    inputs: {
      priority: {
        cases: Object.fromEntries(LEVELS.map((level) => [`[to|as|a] ${level}|${level}-priority`, level])),
        ask: "Which priority should the ticket get?",
        choices: LEVELS,
      },
    },
  },
  {
    alias: "linear.move_it",
    said: "move ... ?(to|into), move ... ?(to|into todo|backlog), set|change ... ?(status|state), mark ?(it|them [as] done)",
    title: "move it to {status}",
    implies: "[its|the|their] status|state",
    inputs: {
      status: {
        type: "status",
        said: "to|into [the] _ [status|state|column]",
        cases: Object.fromEntries(USUAL_STATUSES.map((name) => [`[to|into|as] [the] ${name.toLowerCase()}`, name])),
        ask: "Which status should the ticket get?",
      },
    },
  },
];

export const UPDATE_WORDING: ActionWording[] = CHANGES.map((wording) => ({
  ...wording,
  takes: OPEN_TICKET,
  needsItemNamed: true,
  inputs: { issue: ISSUE, ...wording.inputs },
}));
