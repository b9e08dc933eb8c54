import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { ROLES } from "../../workflow/catalog/people.js";
import { ticketRereading } from "../../workflow/catalog/ticket-rereading.js";
import { inHours } from "../../workflow/catalog/ticket-text.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import type { Linear } from "./api.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { TEAM_OF_TICKETS } from "./team-wording.js";
import { teamFilter, teamFinder } from "./teams.js";
import { CLOSED_STAGES, TICKET_FIELDS, ticketItem, ticketSchema } from "./ticket-item.js";
import { OPEN_TICKET } from "./ticket-kind.js";
import { linearTracker } from "./tracker.js";

const input = z.object({
  team: textInput(500).nullish().describe("the Linear team to look at; every team open to you if left out"),
});

const MOVES = "history(first: 20) { nodes { updatedAt toState { name } } }";
const moveSchema = z.object({ updatedAt: z.string(), toState: z.object({ name: z.string() }).nullish() });

const listing = {
  text: `query Open($filter: IssueFilter, $first: Int!, $after: String) {
    issues(filter: $filter, first: $first, after: $after) { nodes { ${TICKET_FIELDS} ${MOVES} } ${PAGE_INFO} }
  }`,
  data: pageOf(ticketSchema.extend({ history: z.object({ nodes: z.array(moveSchema) }) })),
  pageSize: 50,
  maxPages: 20,
};

export const listIssues = defineAction<Linear, typeof input>({
  name: "linear.list_issues",
  description: "Lists up to 1,000 Linear tickets that are neither completed nor canceled, oldest first.",
  wording: {
    gives: OPEN_TICKET,
    said: "?((!new <team> tickets, tickets [that are [still]] in|for <team>) &($, <comma>|<stop>), i|<person> have|has in|on, is|am working on, not [yet] done|completed|finished|closed|started, open|outstanding|unresolved|unfinished|assigned|unassigned|assignee|my|stale|stuck|sitting|parked|old|older|overdue|due|urgent|priority|labelled|tagged|label|in-progress|backlog|triage|todo|blocked|state|untouched|idle|inactive|bug|cycle|sprint|project|status, <person> s ticket|issue, <person> s linear ticket|issue, (no, not [been], nobody [has]) update~|activity|touch~|move~|change~, in progress|review, no owner)",
    unless: "!not|yet|i completed|finished|closed|resolved|fixed|done|shipped|created|opened|filed|started|moved",
    heading: "Open in Linear:",
    implies:
      "not [yet] done|completed|finished|closed, open|outstanding|unresolved|unfinished|still|sitting|stuck|issue|team|linear, created|filed|opened|raised, and|with their|the [current] status|state",
    inputs: { team: TEAM_OF_TICKETS },
    example: "Every weekday at 9am post the urgent Linear tickets that are unassigned in #eng",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  vouches: ["id", ...ROLES],
  finds: { team: { ...teamFinder, findsDefault: false } },
  gives: "ticket",
  rereads: ticketRereading(linearTracker, true),
  preview: ({ team }) => `List the open Linear tickets${team ? ` of ${team}` : ""}`,
  async run({ team }, linear, call) {
    const filter = {
      ...(await teamFilter(Boolean(team?.trim()), linear, call)),
      state: { type: { nin: CLOSED_STAGES } },
    };
    const { nodes, more } = await readPages(linear, listing, { filter }, call.signal);
    const items: Item[] = [];
    for (const ticket of nodes.sort((a, b) => a.createdAt.localeCompare(b.createdAt))) {
      const moves = ticket.history.nodes.flatMap(({ toState, updatedAt }) => (toState ? updatedAt : []));
      const entered = Math.max(...[ticket.createdAt, ...moves].map(Date.parse));
      const days_in_state = Math.floor(Math.max(call.now - entered, 0) / DAY);
      items.push({
        ...(await ticketItem(ticket, linear, call.now)),
        days_in_state,
        hours_in_state: inHours(call.now - entered),
      });
    }
    return { items, count: items.length, more };
  },
});
