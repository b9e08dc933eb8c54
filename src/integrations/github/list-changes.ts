import { z } from "zod";
import { instant } from "../../common/instant.js";
import type { JsonObject } from "../../common/json.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import { describeSince, sinceInput, windowOf } from "../../workflow/catalog/look-back.js";
import { inRole, ROLES } from "../../workflow/catalog/people.js";
import { type Item, itemsSchema } from "../../workflow/item.js";
import { type GitHub, readPages, send, type User, userSchema } from "./api.js";
import { REPOSITORY_CHANGE } from "./kinds/change.js";
import { namesBot, PULL, repositoryWording } from "./kinds/shared.js";
import { colleaguesAmong, isBot, loginFinder, loginOf } from "./people.js";
import { type Pull, pullSchema } from "./pulls.js";
import { repositoryFinder, repositoryInput, repositoryPath } from "./repositories.js";

const input = z.object({
  repository: repositoryInput.describe("the GitHub repository to look at"),
  since: sinceInput,
  person: textInput(200).nullish().describe("the GitHub login of the one person whose work to list"),
  opened_issues: z.boolean().default(false).describe("whether to list the issues that were opened too"),
  opened_pulls: z.boolean().default(false).describe("whether to list a merged pull request as opened too, if it was"),
  mergers: z.boolean().default(false).describe("whether to look up who merged each pull request"),
  include_bots: z.boolean().default(false).describe("whether to list the work of bots too"),
});

const issueSchema = pullSchema.pick({ number: true, title: true, html_url: true, user: true, labels: true }).extend({
  created_at: z.string(),
  closed_at: z.string().nullable(),
  state_reason: z.string().nullish(),
  assignee: userSchema.nullish(),
  closed_by: userSchema.nullish(),
  pull_request: z.unknown().optional(),
});

/** Only a pull request's own page names who merged it. */
const mergerSchema = z.object({ merged_by: userSchema.nullish() });

interface Change extends Pick<Pull, "number" | "title" | "html_url" | "labels" | "base"> {
  kind: "pull request" | "issue";
  change: "merged" | "opened" | "closed";
  at: string;
  by: User | null;
  note: string;
}

/** One that was opened and merged in the same stretch is listed once, as merged. */
function pullChange(pull: Pull): Change {
  const { merged_at, created_at, user, draft } = pull;
  const change = merged_at ? "merged" : "opened";
  return {
    ...pull,
    kind: "pull request",
    change,
    at: merged_at ?? created_at,
    by: user,
    note: draft ? " as a draft" : "",
  };
}

function issueChange(issue: z.infer<typeof issueSchema>): Change[] {
  const { pull_request, closed_at, assignee, closed_by, user, state_reason } = issue;
  if (pull_request || !closed_at) return [];
  const note = state_reason === "not_planned" ? " as not planned" : "";
  return [{ ...issue, kind: "issue", change: "closed", at: closed_at, by: assignee ?? closed_by ?? user, note }];
}

function issueOpening(issue: z.infer<typeof issueSchema>): Change[] {
  if (issue.pull_request) return [];
  return [{ ...issue, kind: "issue", change: "opened", at: issue.created_at, by: issue.user, note: "" }];
}

function changeItem(
  { number, title, html_url, kind, change, at, by, note, labels, base }: Change,
  repository: string,
): Item {
  const person = loginOf(by);
  return {
    id: `${repository}#${number}`,
    revision: `${change} ${at}`,
    kind,
    title,
    text: `${kind} ${change}${note}`,
    sender: person.toLowerCase(),
    list_id: null,
    url: html_url,
    received_at: at,
    repository,
    number,
    person,
    change,
    labels: labels.map(({ name }) => name),
    base: base?.ref ?? null,
  };
}

export const listChanges = defineAction<GitHub, typeof input>({
  name: "github.list_changes",
  description: "Lists merged and opened pull requests and closed issues, up to 1,000 of each, with their person.",
  wording: {
    gives: REPOSITORY_CHANGE,
    said: "?(merge~|ship~|opened|opens|close~|resolved|activity|progress|change~|did|standup|stand-up|happen~|work~, new pr|pull|issue, of the|this|last week|day|month in, created|raised, bugs .. reported|filed)",
    // An event tells of those, and the list of issues knows what has stood still.
    unless: `(when|whenever, each|every|any time, if someone|somebody) ... (${PULL}, issue), if a|an .. (${PULL}, issue) ... is|gets, no|without activity|change|progress, merge conflict, open .. issues ... opened, change requested, requested change, not [yet] [been] merged, ready|wait~ to [be] merge~`,
    window: "since",
    heading: "In {repository}:",
    implies: "change~|did|happen~|work~|team|github, who ... what",
    inputs: {
      repository: repositoryWording(),
      opened_issues: { cases: { "?issue ... ?(opened|created|raised|submitted), ?(opened|new) .. ?issue": true } },
    },
    narrow(tests, negated): JsonObject | undefined {
      if (tests.some(({ field }) => field === "merger")) return { mergers: true, keep: true };
      if (tests.some(namesBot)) return { include_bots: true, keep: true };
      const [only, another] = tests;
      return only?.field === "change" && only.value === "opened" && !another && !negated
        ? { opened_pulls: true, keep: true }
        : undefined;
    },
    example: "Every Friday at 4pm post the pull requests merged in example-org/web in #deploys",
  },
  input,
  output: itemsSchema.extend({ more: z.boolean() }),
  risk: "read",
  vouches: ROLES,
  finds: { repository: repositoryFinder, person: loginFinder },
  gives: "change",
  preview: ({ repository = "a GitHub repository", since, person }) =>
    `List what was merged, opened or closed in ${repository}${person ? ` by ${person}` : ""} ${describeSince(since)}`,
  async run({ since, person, include_bots, opened_issues, opened_pulls, mergers }, github, call) {
    const { found, signal } = call;
    const repository = found("repository").id;
    const login = person?.trim() ? found("person").id : undefined;
    const path = repositoryPath(github, repository);
    const start = windowOf(since, call);
    const newestFirst = { sort: "updated", direction: "desc" };
    const pulls = await readPages(
      github,
      { path: `${path}/pulls`, query: { ...newestFirst, state: "all" }, reply: z.array(pullSchema), signal },
      ({ updated_at }) => Date.parse(updated_at) < start,
    );
    const query = { ...newestFirst, state: opened_issues ? "all" : "closed", since: instant(start) };
    const issues = await readPages(github, { path: `${path}/issues`, query, reply: z.array(issueSchema), signal });
    const openings = opened_issues ? issues.entries.flatMap(issueOpening) : [];
    const merged = opened_pulls ? pulls.entries.filter(({ merged_at }) => merged_at) : [];
    const pullChanges = [...pulls.entries, ...merged.map((pull) => ({ ...pull, merged_at: null }))].map(pullChange);
    const changes = [...pullChanges, ...issues.entries.flatMap(issueChange), ...openings];
    // An update between two pages moves the list, and so repeats an entry.
    const listed = [...new Map(changes.map((change) => [`${change.number} ${change.change}`, change])).values()]
      .filter(({ at, by }) => Date.parse(at) >= start && (login ? by?.login === login : include_bots || !isBot(by)))
      .sort((a, b) => a.at.localeCompare(b.at));
    const items: Item[] = [];
    for (const change of listed) {
      const authors = await colleaguesAmong([change.by], github);
      const merge =
        mergers && change.change === "merged"
          ? await send(github, { path: `${path}/pulls/${change.number}`, reply: mergerSchema, signal })
          : undefined;
      items.push({
        ...changeItem(change, repository),
        merged_by: merge?.merged_by?.login ?? null,
        known_as: authors[0]?.name ?? null,
        ...inRole("author", authors),
      });
    }
    return { items, count: items.length, more: pulls.more || issues.more };
  },
});
