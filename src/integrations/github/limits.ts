import { labelRemoval } from "../../workflow/catalog/ticket-fields.js";
import type { Limit } from "../../workflow/catalog/wording.js";
import { REPOSITORY_CHANGE } from "./kinds/change.js";
import { CHANGED_PULL } from "./kinds/changed-pull.js";
import { ISSUE } from "./kinds/issue.js";
import { PULL_REQUEST } from "./kinds/open-pull.js";
import { PULL } from "./kinds/shared.js";

export const GITHUB_LIMITS: Limit[] = [
  ...[CHANGED_PULL, ISSUE].map(labelRemoval),
  ...[CHANGED_PULL, ISSUE].map((about) => ({
    said: "or|and [is|gets] updated|changed|edited",
    why: "I can't see edits in GitHub. I can see when something is opened, labelled, assigned, reviewed, merged or closed.",
    about,
  })),
  {
    said: "wait~|blocked|stuck|pending on|for|by [the|a|their] ci|ci/cd|check|build|test|pipeline|deploy|deployment, wait~|blocked|stuck|pending on|for|by github actions",
    why: "I can list the pull requests whose checks have failed, but not those whose checks are still running.",
    about: PULL_REQUEST,
  },
  {
    said: "wait~ on|for &<name> !(... review~|approve~|approval)",
    why: "That name could be a reviewer or a label.",
    instead: { "Go by the reviewer": "waiting for a review from", "Go by the label": "labelled" },
    about: PULL_REQUEST,
  },
  ...[PULL_REQUEST, REPOSITORY_CHANGE, CHANGED_PULL].flatMap((about) => [
    {
      said: "merge conflict, has|have|with [a] conflict",
      why: "I can't see whether a pull request has conflicts.",
      about,
    },
    {
      said: "ci|build|check|test ... (pass~|succeed~|green, is|are fixed)",
      why: "I can tell you when a check fails, but not when one passes.",
      about,
    },
  ]),
  {
    said: "commit~|push~|star~|fork~ ... github|<repository>, github|<repository> ... commit~",
    why: "In GitHub I can see pull requests, issues, comments, failed checks and releases, but not commits, stars or forks.",
  },
  {
    said: `^ merge|close|assign|approve|rebase ... ${PULL}`,
    why: "In GitHub I can only open issues and add comments.",
  },
];
