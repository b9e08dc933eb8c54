import { z } from "zod";
import { defineAction } from "../../workflow/catalog/action.js";
import { ROLES } from "../../workflow/catalog/people.js";
import { ticketRereading } from "../../workflow/catalog/ticket-rereading.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import { type GitHub, readPages } from "./api.js";
import { issueItem, issueSchema } from "./issue-item.js";
import { ISSUE } from "./kinds/issue.js";
import { repositoryWording } from "./kinds/shared.js";
import { repositoryFinder, repositoryInput, repositoryPath } from "./repositories.js";
import { githubTracker } from "./tracker.js";

const input = z.object({ repository: repositoryInput.describe("the GitHub repository to look at") });

export const listIssues = defineAction<GitHub, typeof input>({
  name: "github.list_issues",
  description: "Lists a repository's open issues, oldest first, from among its 1,000 oldest issues and pull requests.",
  wording: {
    gives: ISSUE,
    heading: "Open issues in {repository}:",
    implies: "open|outstanding|unresolved|github|still|sitting|opened|filed|reported",
    inputs: { repository: repositoryWording() },
    example: "Every Monday at 9am post the unassigned issues in example-org/web older than 7 days in #triage",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  vouches: ROLES,
  finds: { repository: repositoryFinder },
  gives: "issue",
  rereads: ticketRereading(githubTracker, true),
  preview: ({ repository = "a GitHub repository" }) => `List the open issues in ${repository}`,
  async run(_input, github, { found, now, signal }) {
    const repository = found("repository").id;
    const path = `${repositoryPath(github, repository)}/issues`;
    const query = { state: "open", sort: "created", direction: "asc" };
    const { entries, more } = await readPages(github, { path, query, reply: z.array(issueSchema), signal });
    const items: Item[] = [];
    for (const issue of new Map(entries.map((entry) => [entry.number, entry])).values())
      if (!issue.pull_request) items.push(await issueItem(issue, repository, github, now));
    return { items, count: items.length, more };
  },
});
