import { z } from "zod";
import { instant } from "../../common/instant.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { describeSince, sinceInput, windowOf } from "../../workflow/catalog/look-back.js";
import { inRole, ROLES } from "../../workflow/catalog/people.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import type { Linear } from "./api.js";
import { TICKET } from "./change-kind.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { personFinder } from "./people.js";
import { TEAM } from "./team-wording.js";
import { teamFilter, teamFinder } from "./teams.js";
import { colleaguesOf, USER_FIELDS, userSchema } from "./ticket-item.js";
import { priorityFields } from "./ticket-kind.js";

const input = z.object({
  since: sinceInput,
  team: textInput(500).nullish().describe("the Linear team to look at; every team open to you if left out"),
  person: textInput(500).nullish().describe("the one person whose work to list, by name or email address"),
  every_step: z.boolean().default(false).describe("whether to list each step of a ticket, and not only its furthest"),
});

const issueSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  title: z.string(),
  url: z.string(),
  createdAt: z.string(),
  startedAt: z.string().nullable(),
  completedAt: z.string().nullable(),
  assignee: userSchema.nullable(),
  creator: userSchema.nullable(),
  priority: z.number(),
  labels: z.object({ nodes: z.array(z.object({ name: z.string() })) }),
  team: z.object({ name: z.string() }),
  project: z.object({ name: z.string() }).nullish(),
});

const issueListing = {
  text: `query Changes($filter: IssueFilter, $first: Int!, $after: String) {
    issues(filter: $filter, first: $first, after: $after) {
      nodes {
        id identifier title url createdAt startedAt completedAt priority labels(first: 20) { nodes { name } }
        assignee ${USER_FIELDS} creator ${USER_FIELDS} team { name } project { name }
      }
      ${PAGE_INFO}
    }
  }`,
  data: pageOf(issueSchema),
  pageSize: 100,
  maxPages: 10,
};

type Issue = z.infer<typeof issueSchema>;
type Step = { change: string; at: string | null; by: Issue["assignee"] };

/** The furthest comes first. */
function stepsOf(issue: Issue, start: number, personId: string | undefined): Step[] {
  return [
    { change: "completed", at: issue.completedAt, by: issue.assignee },
    { change: "started", at: issue.startedAt, by: issue.assignee },
    { change: "created", at: issue.createdAt, by: issue.creator },
  ].filter(({ at, by }) => at && Date.parse(at) >= start && (!personId || by?.id === personId));
}

async function changeItem(issue: Issue, { change, at, by }: Step, linear: Linear): Promise<Item> {
  const { id, identifier, url } = issue;
  const [colleague] = await colleaguesOf(by, linear);
  return {
    id,
    revision: `${change} ${at}`,
    kind: "ticket",
    title: `${identifier} ${issue.title}`,
    text: by ? `${change} by ${by.name}` : change,
    sender: by?.name.toLowerCase() ?? "",
    list_id: null,
    url,
    identifier,
    team: issue.team.name,
    project: issue.project?.name ?? "",
    unassigned: !issue.assignee,
    ...priorityFields(issue.priority),
    labels: issue.labels.nodes.map(({ name }) => name),
    person: by?.name ?? "Unassigned",
    person_email: by?.email ?? "",
    known_as: colleague?.name ?? null,
    ...inRole("assignees", await colleaguesOf(issue.assignee, linear)),
    change,
    received_at: at,
  };
}

export const listChanges = defineAction<Linear, typeof input>({
  name: "linear.list_changes",
  description: "Lists up to 1,000 Linear tickets that were completed, started or created, each with its person.",
  wording: {
    gives: TICKET,
    unless:
      "is|are due, in-progress, i|<person> have|has in|on|open|left, is|am working on, !to in progress|review, not [yet] [been] done|completed|finished|closed|started, no|without activity|change|progress|update",
    window: "since",
    heading: "In Linear:",
    implies: "still|change~|move~|did|happen~|progress|work~|activity|issue|team|update~, who ... what",
    inputs: { team: { ...TEAM, many: "each" } },
    // A ticket that was created and then started is still one that was created.
    narrow: (tests, negated) =>
      !negated && tests.some(({ field, value }) => field === "change" && value !== "completed")
        ? { every_step: true, keep: true }
        : undefined,
    example: "Every Friday at 4pm post the Linear tickets that were completed in #eng",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  vouches: ROLES,
  finds: { team: { ...teamFinder, findsDefault: false }, person: personFinder },
  gives: "change",
  preview: ({ since, team, person }) =>
    `List the Linear tickets${team ? ` of ${team}` : ""} completed, started or created${person ? ` by ${person}` : ""} ${describeSince(since)}`,
  async run({ since, team, person, every_step }, linear, call) {
    const start = windowOf(since, call);
    const filter = {
      ...(await teamFilter(Boolean(team?.trim()), linear, call)),
      or: ["completedAt", "startedAt", "createdAt"].map((field) => ({ [field]: { gte: instant(start) } })),
    };
    const { nodes, more } = await readPages(linear, issueListing, { filter }, call.signal);
    const personId = person?.trim() ? call.found("person").id : undefined;
    const items: Item[] = [];
    for (const issue of nodes)
      for (const step of stepsOf(issue, start, personId).slice(0, every_step ? undefined : 1))
        items.push(await changeItem(issue, step, linear));
    items.sort((a, b) => String(a.received_at).localeCompare(String(b.received_at)));
    return { items, count: items.length, more };
  },
});
