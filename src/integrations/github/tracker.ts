import { asText } from "../../common/json.js";
import { inRole } from "../../workflow/catalog/people.js";
import type { Tracker } from "../../workflow/catalog/ticket-rereading.js";
import { type GitHub, send, unlessNotFound } from "./api.js";
import { issueItem, issueSchema } from "./issue-item.js";
import { repositoryPath } from "./repositories.js";

/** It serves pull requests too, as far as they are issues. */
export const githubTracker: Tracker<GitHub> = {
  fields: [
    ...["title", "description", "state", "draft", "labels", "idle_days", "idle_hours", "is_open"],
    ...["assignees", "assignee_names", "unassigned", ...Object.keys(inRole("assignees", []))],
  ],
  async find(item, github, { now, signal }) {
    const repository = asText(item.repository);
    const path = `${repositoryPath(github, repository)}/issues/${Number(item.number)}`;
    const issue = await send(github, { path, reply: issueSchema, signal }).catch(unlessNotFound);
    return issue && issueItem(issue, repository, github, now);
  },
  isOpen: ({ state }) => state === "open",
};
