import {
  ASSIGNED_TO,
  actorCues,
  CONTENT,
  IDLE,
  LABEL,
  labelRemoval,
  UNASSIGNED,
} from "../../workflow/catalog/ticket-fields.js";
import type { Cue, InputWording, ItemKind, Limit } from "../../workflow/catalog/wording.js";

/** In the order of Linear's numbers for them. */
export const PRIORITIES = ["none", "urgent", "high", "medium", "low"] as const;

export const TICKET: ItemKind = {
  noun: "ticket",
  plural: "tickets",
  said: "[linear] ticket, linear [issue|activity|change], ?issue ... ?linear",
  hints: "linear, completed|finished|closed|resolved|done|shipped in|by [the] <team>",
  line: "{{title}}: {{text}}\n{{link}}",
  fields: {
    change: {
      type: "text",
      cues: [
        { said: "complete~|finish~|close~|resolved|done|shipped, moved|marked [to|as] done", value: "completed" },
        { said: "start~, [moved to] in progress, picked up", value: "started" },
        { said: "create~|opened|filed|raised, new ?(linear|ticket|issue)", value: "created" },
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
        { said: "i ?(completed|finished|closed|started|created), by me", value: "me" },
      ],
    },
    title: { type: "text", called: "title|name", isDefault: true },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

const ENTERING = "(in, move~|go~|set|change~ to|into, enter~, mark~ [as])";
const OVERDUE = "overdue, past [its|their|the] due [date], past its|their|the deadline";
const NOTICE = { "the|a|one day": 1, "2|two days": 2, "3|three days": 3, "a|one week": 7 };
const REPRIORITIZED = "(priority [is|gets] raise~|change~|set|bump~|increase~|go~ [up], change~ [its] priority) to";
const STATUS = "in [the] review|todo|to-do|backlog|triage, blocked";

/** A ticket as it stands, where `TICKET` is a step that it took. */
export const OPEN_TICKET: ItemKind = {
  noun: "ticket",
  plural: "tickets",
  said: "[linear] ticket, linear issue, ?(issue|bug) ... ?linear, ?linear ... ?(bug|issue), ?(<team> bug|issue), ?(bug|issue in <team>), ?(bug|issue is|gets <word> in|for|under [the] <team>), ?(my plate ... linear)",
  hints:
    "linear ... ticket|issue|bug, ticket|issue|bug ... linear, (in progress|review, assigned|open|blocked|overdue|have|has|working) ... in|on linear|<team>",
  line: "{{title}}: {{text}}\n{{link}}",
  // Here “raised” is neither a priority nor the making of a ticket.
  paraphrases: { [`${REPRIORITIZED} urgent`]: "is marked urgent", [`${REPRIORITIZED} high`]: "set high priority" },
  fields: {
    // These come first, since a label can be called "blocked" or "triage".
    unassigned: UNASSIGNED,
    label: LABEL,
    in_progress: {
      type: "number",
      paths: ["days_in_progress"],
      cues: [
        { said: "in progress [for] (over, more|longer than) _", type: "days", op: "gt", first: true },
        { said: "in progress for [at least] _", type: "days", op: "gte", first: true },
      ],
    },
    in_status: {
      type: "number",
      paths: ["days_in_state"],
      cues: [
        { said: `?(${STATUS}) [for] (over, more|longer than) _`, type: "days", op: "gt", first: true },
        { said: `?(${STATUS}) for [at least] _`, type: "days", op: "gte", first: true },
      ],
    },
    stage: {
      type: "text",
      cues: [
        { said: `[${ENTERING}] (in progress, in-progress), started`, value: "started", first: true },
        { said: `[${ENTERING}] [the] backlog`, value: "backlog", first: true },
        { said: `[${ENTERING}] triage`, value: "triage", first: true },
        { said: `[${ENTERING}] canceled|cancelled`, value: "canceled", first: true },
      ],
    },
    state: {
      type: "text",
      called: "status|state",
      cues: [
        { said: `[${ENTERING}] in review, ${ENTERING} review`, op: "contains", value: "review", first: true },
        { said: `[${ENTERING}] todo|to-do`, value: "Todo", first: true },
        { said: `[${ENTERING}] blocked`, value: "Blocked", first: true, note: "I go by a status called “Blocked”." },
        { said: "move~|go~ to|into _", type: "status", first: true },
      ],
    },
    priority: {
      type: "text",
      called: "priority",
      cues: [
        { said: "urgent [priority]", value: "urgent" },
        ...["high", "medium", "low"].map((value) => ({ said: `${value} priority, ${value}-priority`, value })),
      ],
    },
    assignee: {
      type: "who",
      paths: ["assignee_email"],
      namePath: "assignee",
      shownAt: "person",
      contactPath: "assignees_in_slack",
      called: "assignee|owner|person, whoever|who [it] is assigned [to]",
      cues: [...ASSIGNED_TO, { said: "my [assigned] ?([<word>] [<word>] ticket|issue)", value: "me" }],
    },
    actor: {
      type: "who",
      paths: ["actor_email"],
      namePath: "actor",
      shownAt: "actor",
      calledInList: "who finished|completed|closed|moved|changed|did it",
      cues: actorCues("complete~|finish~|close~|move~"),
    },
    creator: {
      type: "who",
      paths: ["creator_email"],
      namePath: "creator",
      shownAt: "creator",
      contactPath: "author_in_slack",
      called:
        "creator|author|reporter|requester, (who|whoever, person who) created|filed|opened|reported|raised|requested [it]",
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
    age: { type: "days", paths: ["age_days"], called: "age" },
    idle: IDLE,
    title: { type: "text", called: "title|name" },
    content: CONTENT,
    description: { type: "text", called: "description|body" },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};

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

function teamWording(notAfter: string): InputWording {
  return {
    type: "proper",
    said: [
      "[the] [linear] _ [linear] team|board|project",
      "team [$named] _",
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
  ...teamWording(`${NOT_A_TEAM}|assigned|reassigned|move~|go~|set|change~`),
  never: "[in] progress|review, todo|to-do|backlog|triage|blocked|done|canceled|cancelled|urgent",
};
