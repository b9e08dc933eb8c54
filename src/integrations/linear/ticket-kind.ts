import {
  AGE,
  ASSIGNED_TO,
  actorCues,
  CONTENT,
  DESCRIPTION,
  IDLE,
  LABEL,
  MODIFIERS,
  ONE_ITEM,
  TITLE,
  TRACKER_PARAPHRASES,
  UNASSIGNED,
} from "../../workflow/catalog/ticket-fields.js";
import type { Cue, Field, ItemKind } from "../../workflow/catalog/wording.js";

/** In the order of Linear's numbers for them. */
export const PRIORITIES = ["none", "urgent", "high", "medium", "low"] as const;

/** The level rises with urgency, which Linear's own number does not. */
export function priorityFields(number: number): { priority: string; priority_level: number | null } {
  return { priority: PRIORITIES[number] ?? "none", priority_level: number > 0 ? PRIORITIES.length - number : null };
}

export const PRIORITY: Field = {
  type: "text",
  called: "priority",
  rankAt: "priority_level",
  cues: [
    { said: "urgent [priority], top|highest priority", value: "urgent" },
    { said: "p0|p1", value: "urgent", note: "I take that to be Linear's top priority, Urgent." },
    ...["high", "medium", "low"].map((value) => ({
      said: `${value} priority, ${value}-priority, ${value} &(or|and urgent), ?(urgent or|and) ${value}`,
      value,
    })),
  ],
};

export const PROJECT: Field = {
  type: "text",
  cues: [
    { said: "[in|for|on|under|from] [the] &<name>|<quote> _ project, [in|for|on|under] project _", type: "proper" },
  ],
};

const WORK = "(job|task|request|item|card|story|case|incident|defect|fault|repair|snag|problem, work order|item)";
const HANDLED =
  ".. done|closed|completed|resolved|moved|moves|goes|labelled|tagged|assigned|unassigned|overdue|created|opened|open";
/** What a trade calls its tickets, where a team or Linear is named beside it. */
export const OWN_NOUNS = {
  "^ (we|i, our|my <word>) track~|log~|keep~|manage~ _ in|under &<team> _one <stop>|<comma> [so]": "For {2} tickets,",
  "^ _ is|are [kept|tracked] in linear in|under &<team> _one <stop>": "For {2} tickets,",
  "^ (we|i, our|my <word>) track~|log~|keep~|manage~ _ in linear [in|under] &<team> _one with the label _one <stop> _ (the open ones, any open)":
    "{4} the open {2} tickets labelled {3}",
  [`${WORK} &([is|gets raised|filed|logged|opened|created|reported] in|on [the|our] (linear, <team>))`]: "ticket",
  [`anything|something &([new] in <team> [that] ${HANDLED})`]: "any ticket",
  [`?linear ${WORK}, ?<team> (task|story|card|job, ${WORK} &(${HANDLED}))`]: "ticket",
};

const ENTERING = "(in, move~|go~|set|change~ to|into, enter~, mark~ [as])";
const OVERDUE = "overdue, past [its|their|the] due [date], past its|their|the deadline";
const NOTICE = { "the|a|one day": 1, "2|two days": 2, "3|three days": 3, "a|one week": 7 };
const RAISED = "[is|gets] raise~|change~|set|bump~|increase~|upgrade~|go~ [up] to";
const REPRIORITIZED = `priority ${RAISED}, change~ [its] priority to, is|gets raised|upgraded|increased to`;
export const STAYING = "stuck|sitting|sat|still|been|parked";
const BECOMES = "?(when|whenever|once|if ... ticket ..) is|becomes";
const LEAVING = "(?(move~|go~|change~) (from, out of), ?leave~)";
const STATUS = "in [the] review|progress|todo|to-do|backlog|triage, blocked, in <name> [for|on|to] [<name>] [<name>]";

/** A ticket as it stands. */
export const OPEN_TICKET: ItemKind = {
  noun: "ticket",
  plural: "tickets",
  said: "[linear] ticket, linear issue, ?(<ticket> is|gets|moves|changes|goes), ?(issue|bug) ... ?linear, ?linear ... ?(bug|issue), ?(<team> bug|issue), ?(bug|issue in <team>), ?(bug|issue is|gets <word> in|for|under [the] <team>), ?(my plate ... linear), ?(bug|issue does|did <team>)",
  hints: `linear ... ticket|issue|bug, ticket|issue|bug ... linear, (in progress|review, assigned|open|blocked|overdue|have|has|working) ... in|on linear|<team>, <team> board|backlog, ${WORK} in <team> ${HANDLED}`,
  line: "{{title}}: {{text}}\n{{link}}",
  datedAt: "received_at",
  paraphrases: {
    ...TRACKER_PARAPHRASES,
    ...OWN_NOUNS,
    "[s] assignee|owner [is|gets] change~": "is reassigned",
    "[s] (due date, deadline) [is|gets] change~|move~|set|push~|slip~ [back], get~ a [new] (due date, deadline)":
      "is rescheduled",
    "?(ticket ..) (go~|move~|land~|come~) into|to|in triage": 'moves to "Triage"',
    "?(is|gets) handed|given|passed [over] &to": "assigned",
    "not been started": "not started",
    "?a new &([<team>] ticket moves|goes)": "",
    "?(send|dm) (each person, everyone) in|on &<team> _one [a list of] their [own] _ ticket|issue":
      "each person their {2} {1} tickets",
    "?(assignee|owner|owns ... <comma>) except [for] &(<person> $)": "except those assigned to",
    "is|gets escalated &($, <comma>|<stop>|in)": "is marked urgent or high priority",
    [`${BECOMES} ready for review`]: "moves to review",
    [`${BECOMES} ready for _one`]: 'moves to "Ready for {1}"',
    "?tickets [that|which] [are] ready for _one": 'whose status is "Ready for {1}"',
    "?(ticket ..) (reach~|hit~, get~ to, make~ it to) &(<name>|<quote>|review|done, in review|progress)": "moves to",
    "?(has|have) sat|stayed|remained|lingered &in": "been",
    "in &(in review|progress)": "",
    "something|anything (land~|end~ [up], is put) on my plate": "a ticket is assigned to me",
    // Here “raised” is neither a priority nor the making of a ticket.
    [`[the] priority of|on _ &(${RAISED})`]: "{1} priority",
    "[the] status|state of|on _ [is|gets] change~|set|move~|go~ to": "{1} moves to",
    [`(${REPRIORITIZED}) urgent`]: "is marked urgent",
    [`(${REPRIORITIZED}) high`]: "set high priority",
  },
  fields: {
    // These come first, since a label can be called "blocked" or "triage".
    unassigned: UNASSIGNED,
    label: LABEL,
    previous_state: {
      type: "text",
      cues: [
        { said: `${LEAVING} [in] review`, op: "contains", value: "review", first: true },
        { said: `${LEAVING} (in progress, in-progress)`, value: "In Progress", first: true },
        ...["Todo", "Backlog", "Triage", "Blocked"].map(
          (value): Cue => ({ said: `${LEAVING} [the] ${value.toLowerCase()}`, value, first: true }),
        ),
        { said: `${LEAVING} _`, type: "status", first: true },
      ],
    },
    in_progress: {
      type: "number",
      paths: ["days_in_progress"],
      hoursAt: "hours_in_progress",
      cues: [
        { said: "!not in progress [for] (over, more|longer than) _", type: "span", op: "gt", first: true },
        { said: "!not in progress for [at least] _", type: "span", op: "gte", first: true },
      ],
    },
    in_status: {
      type: "number",
      paths: ["days_in_state"],
      hoursAt: "hours_in_state",
      cues: [
        { said: `?(${STATUS}) [for] (over, more|longer than) _`, type: "span", op: "gt", first: true },
        { said: `?(${STATUS}) for [at least] _`, type: "span", op: "gte", first: true },
      ],
    },
    state: {
      type: "text",
      called: "status|state",
      cues: [
        // With capitals it is the status itself. Without, it is any started ticket, such as one in review.
        { said: `[${ENTERING}] &(<name> <name>) in progress`, value: "In Progress", first: true },
        { said: `[${ENTERING}] in review, ${ENTERING} review`, op: "contains", value: "review", first: true },
        { said: `${ENTERING} [a] duplicate`, value: "Duplicate", first: true },
        { said: `[${ENTERING}] todo|to-do`, value: "Todo", first: true },
        { said: `[${ENTERING}] blocked`, value: "Blocked", first: true, note: "I go by a status called “Blocked”." },
        {
          said: `move~|go~ to|into _, ?(move~|drag~|put~|set ${ONE_ITEM}) to|into _, ?(${LEAVING} ..) to|into _`,
          type: "status",
          first: true,
        },
        {
          said: `?(${STAYING}) in|at _ [status|state|column], in [the] _ status|state|column`,
          type: "status",
          last: true,
          note: "I take that to be the name of a status.",
        },
      ],
    },
    stage: {
      type: "text",
      cues: [
        {
          said: `[${ENTERING}] (in progress, in-progress), started, ?start~ work~ on, ?starts`,
          value: "started",
          first: true,
        },
        { said: `[${ENTERING}] [the] backlog`, value: "backlog", first: true },
        { said: `[${ENTERING}] triage`, value: "triage", first: true },
        { said: `[${ENTERING}] canceled|cancelled`, value: "canceled", first: true },
      ],
    },
    priority: PRIORITY,
    assignee: {
      type: "who",
      paths: ["assignee_email"],
      namePath: "assignee",
      shownAt: "person",
      contactPath: "assignees_in_slack",
      called: "assignee|owner|person, whoever|who [it] is assigned [to]",
      cues: [...ASSIGNED_TO, { said: `my [assigned] ?(${MODIFIERS} ticket|issue), of mine`, value: "me" }],
    },
    actor: {
      type: "who",
      paths: ["actor_email"],
      namePath: "actor",
      shownAt: "actor",
      calledInList: "who finished|completed|closed|moved|changed|did it",
      cues: actorCues("complete~|finish~|close~|move~|label~|tag~"),
    },
    creator: {
      type: "who",
      paths: ["creator_email"],
      namePath: "creator",
      shownAt: "creator",
      contactPath: "author_in_slack",
      called:
        "creator|author|reporter|requester, (who|whoever, person who) created|filed|opened|reported|raised|requested [it], who|whoever asked for it",
      cues: [
        { said: "?(created|filed|opened|reported) by _, &<person> _ ?([has] create~|file~|opens|opened|raise~)" },
        { said: "?(created|filed|opened|reported) by me, i ?(create~|file~|open~)", value: "me" },
      ],
    },
    due: {
      type: "date",
      called: "due [date], deadline",
      cues: [
        {
          said: "([with|has|have] no, without [a|any], missing a) (due date, deadline) [set]",
          op: "empty",
          first: true,
        },
        ...Object.entries(NOTICE).map(
          ([said, days]): Cue => ({
            said: `${said} before ... is|are due`,
            op: "days",
            value: [days, days],
            first: true,
          }),
        ),
        {
          said: `goes|becomes (${OVERDUE}), misses its|the (deadline, due date)`,
          op: "days",
          value: [-1, -1],
          first: true,
        },
        { said: `[are|is|went|gone] (${OVERDUE})`, op: "days", value: [null, -1] },
      ],
    },
    identifier: { type: "text", called: "id|identifier", cues: [{ said: "&<ticket> _", first: true }] },
    project: PROJECT,
    cycle: {
      type: "flag",
      paths: ["in_current_cycle"],
      cues: [{ said: "[in|for|of|from] (this, the current|active, the) cycle|sprint [s]" }],
    },
    age: AGE,
    open: { type: "flag", paths: ["is_open"] },
    idle: IDLE,
    title: TITLE,
    content: CONTENT,
    description: DESCRIPTION,
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};
