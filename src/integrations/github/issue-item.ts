import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { clip, listOf } from "../../common/words.js";
import { inRole } from "../../workflow/catalog/people.js";
import { describeAge, inHours, MAX_DESCRIPTION_LENGTH } from "../../workflow/catalog/ticket-text.js";
import type { Item } from "../../workflow/item.js";
import { type GitHub, type User, userSchema } from "./api.js";
import { colleaguesAmong, isBot, loginOf } from "./people.js";

/** GitHub lists pull requests among the issues, with `pull_request` set. */
export const issueSchema = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().nullish(),
  html_url: z.string(),
  state: z.string(),
  user: userSchema.nullable(),
  author_association: z.string().nullish(),
  assignees: z.array(userSchema).nullish(),
  labels: z.array(z.object({ name: z.string() })),
  draft: z.boolean().nullish(),
  created_at: z.string(),
  updated_at: z.string(),
  /** Only a pull request that is read as such has it. */
  base: z.object({ ref: z.string() }).optional(),
  pull_request: z.object({ merged_at: z.string().nullish() }).nullish(),
});

export type Issue = z.infer<typeof issueSchema>;

function daysSince(time: string, now: number): number {
  return Math.floor(Math.max(now - Date.parse(time), 0) / DAY);
}

export async function issueItem(
  issue: Issue,
  repository: string,
  github: GitHub,
  now: number,
  reviewers: User[] = [],
): Promise<Item> {
  const author = loginOf(issue.user);
  const association = issue.author_association ?? "NONE";
  const assignees = issue.assignees?.map(loginOf) ?? [];
  const assigned = await colleaguesAmong(issue.assignees, github);
  const whose = assignees.length > 0 ? `assigned to ${listOf(assignees)}` : "unassigned";
  return {
    id: `${repository}#${issue.number}`,
    revision: issue.updated_at,
    kind: issue.pull_request ? "pull request" : "issue",
    title: issue.title,
    text: `by ${author}, ${describeAge(now - Date.parse(issue.created_at))}, ${whose}`,
    description: clip(issue.body ?? "", MAX_DESCRIPTION_LENGTH),
    sender: author.toLowerCase(),
    list_id: null,
    url: issue.html_url,
    received_at: issue.created_at,
    automated: isBot(issue.user),
    from_outsider: !["OWNER", "MEMBER", "COLLABORATOR"].includes(association),
    from_newcomer: association.startsWith("FIRST_TIME") || association === "NONE",
    repository,
    number: issue.number,
    person: author,
    state: issue.state,
    base: issue.base?.ref ?? null,
    draft: issue.draft ?? false,
    labels: issue.labels.map(({ name }) => name),
    age_days: daysSince(issue.created_at, now),
    idle_days: daysSince(issue.updated_at, now),
    age_hours: inHours(now - Date.parse(issue.created_at)),
    idle_hours: inHours(now - Date.parse(issue.updated_at)),
    is_open: issue.state === "open",
    assignees,
    assignee_names: assigned.flatMap(({ name }) => name ?? []),
    unassigned: assignees.length === 0,
    requested_reviewers: reviewers.map(loginOf),
    ...inRole("assignees", assigned),
    ...inRole("reviewers", await colleaguesAmong(reviewers, github)),
    ...inRole("author", await colleaguesAmong([issue.user], github)),
  };
}
