/** What happens to an issue or a pull request. GitHub keeps one history for both. */

import { z } from "zod";
import { asText, type JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { textInput } from "../../../workflow/catalog/action.js";
import { defineEventSource, type EventSource, type Watch } from "../../../workflow/catalog/event-source.js";
import { type History, together } from "../../../workflow/catalog/high-water.js";
import { ROLES } from "../../../workflow/catalog/people.js";
import { ticketRereading } from "../../../workflow/catalog/ticket-rereading.js";
import type { ItemKind, SourceWording } from "../../../workflow/catalog/wording.js";
import { itemSchema, toItem } from "../../../workflow/item.js";
import { type GitHub, send, type User, unlessNotFound, userSchema } from "../api.js";
import { type Issue, issueItem, issueSchema } from "../issue-item.js";
import { CHANGED_PULL } from "../kinds/changed-pull.js";
import { ISSUE } from "../kinds/issue.js";
import { repositoryWording } from "../kinds/shared.js";
import { loginOf } from "../people.js";
import { type Pull, pullSchema } from "../pulls.js";
import { repositoryFinder, repositoryPath } from "../repositories.js";
import { githubTracker } from "../tracker.js";
import { historyOf, polling, watchInput } from "./listing.js";
import { REVIEW_CHANGES, reviewHistory } from "./reviews.js";

const CHANGES = {
  opened: { phrase: "is opened", said: "" },
  merged: { phrase: "is merged", said: "merge~|ship~|land~" },
  closed: { phrase: "is closed", said: "close~|resolved|fixed [unmerged, without [being] merge~]" },
  reopened: { phrase: "is reopened", said: "reopen~|re-opened" },
  labeled: { phrase: "gets a label", said: "label~|labelled|tag~" },
  assigned: { phrase: "is assigned", said: "assign~" },
  review_requested: {
    phrase: "needs someone's review",
    said: "review .. request~|asked, request~|ask~ ... review, add~|assign~|tag~|request~ as [a] reviewer, add~ .. reviewer, reviewer $be|get~ added|requested, ask~ .. to review, need~ my review",
  },
  ready_for_review: {
    phrase: "leaves draft",
    said: "(marked [as], become~) ready [for [a] review], out of draft, leave~ draft",
  },
  ready: {
    phrase: "is ready for review: opened, or taken out of draft",
    said: "!marked|as|becomes ready|up (for [a] [code] review, to [be] review~), need~ [a] [code] review|reviewing",
  },
  approved: { phrase: "is approved", said: "approve~, get~|receive~|has [an|its] approval, sign~ off [on]" },
  changes_requested: {
    phrase: "gets a review that asks for changes",
    said: "change [$be] requested, request~ change, ask~ for change, need~ change",
  },
  reviewed: {
    phrase: "is reviewed",
    said: "!to $be reviewed, $someone review~, get~|receive~|leave~|submit~ a [new] review",
  },
};
type Change = keyof typeof CHANGES;

/** With these, the words of a change deny it or only say which pull requests are meant. */
const RIVALS: Partial<Record<Change, string>> = {
  merged: "without [being] merge~, ready to merge",
  ready: "label~|labelled|tag~, which|what",
  approved: "not [yet] [been] approved, label~|labelled|tag~ [as] approved, approved ... $be merged|closed",
  reviewed: "review request~",
  assigned: "as [a] reviewer",
};

/** These changes are about someone other than the author. */
const THEM: Partial<Record<Change, string>> = { review_requested: "reviewers", assigned: "assignee" };

const input = watchInput.extend({
  change: z
    .enum(Object.keys(CHANGES) as [Change])
    .default("opened")
    .describe("what must happen to it"),
  label: textInput(100).nullish().describe("with labeled, the label that it must get"),
});
type Params = z.output<typeof input>;

const eventSchema = z.object({
  event: z.string(),
  created_at: z.string(),
  actor: userSchema.nullish(),
  assigner: userSchema.nullish(),
  issue: issueSchema,
  label: z.object({ name: z.string() }).nullish(),
  assignee: userSchema.nullish(),
  requested_reviewer: userSchema.nullish(),
  requested_team: z.object({ slug: z.string() }).nullish(),
});
type IssueEvent = z.infer<typeof eventSchema>;

function describe({ event, actor, assigner, label, assignee, requested_reviewer, requested_team }: IssueEvent): string {
  const by = `by ${loginOf(assigner ?? actor)}`;
  if (label) return `labelled ${label.name} ${by}`;
  if (event === "assigned") return `assigned to ${loginOf(assignee)} ${by}`;
  if (event !== "review_requested") return `${event === "ready_for_review" ? "marked ready for review" : event} ${by}`;
  return `review requested from ${requested_team ? `the ${requested_team.slug} team` : loginOf(requested_reviewer)} ${by}`;
}

/** One that was opened as a draft and has left it since the last poll is told once, as having left it. */
function readiness(github: GitHub, watch: Watch): History {
  return async (from) => {
    const undrafted = new Set<number>();
    const leaving = changesTo(CHANGED_PULL.noun, { change: "ready_for_review" }, github, watch, ({ number }) =>
      Boolean(undrafted.add(number)),
    );
    const isReady = ({ draft, number }: Issue): boolean => !draft && !undrafted.has(number);
    return together(leaving, changesTo(CHANGED_PULL.noun, { change: "opened" }, github, watch, isReady))(from);
  };
}

function changesTo(
  noun: string,
  { change, label }: Pick<Params, "change" | "label">,
  github: GitHub,
  watch: Watch,
  accepts: (issue: Issue) => boolean = () => true,
): History {
  if (change === "ready") return readiness(github, watch);
  if (REVIEW_CHANGES.includes(change)) return reviewHistory(change, github, watch);
  const isOfKind = ({ pull_request }: Issue): boolean => Boolean(pull_request) === (noun === CHANGED_PULL.noun);
  const pullOf = async (issue: Issue, repository: string): Promise<Pull | undefined> => {
    if (!issue.pull_request) return undefined;
    const path = `${repositoryPath(github, repository)}/pulls/${issue.number}`;
    return send(github, { path, reply: pullSchema, signal: watch.signal }).catch(unlessNotFound);
  };
  const reviewersOf = ({ issue, event, requested_reviewer }: IssueEvent, pull: Pull | undefined): User[] => {
    if (event === "review_requested") return requested_reviewer ? [requested_reviewer] : [];
    return issue.state === "open" ? (pull?.requested_reviewers ?? []) : [];
  };
  const isWanted = ({ event, issue, label: added }: IssueEvent): boolean =>
    event === change &&
    isOfKind(issue) &&
    // A merge closes it too.
    !(event === "closed" && issue.pull_request?.merged_at) &&
    (!label || !added || added.name.toLowerCase() === label.toLowerCase());
  const event = (entry: IssueEvent, repository: string) => {
    if (!isWanted(entry) || !accepts(entry.issue)) return undefined;
    return async () => {
      // "The assignee" of an assignment is the new one.
      const issue = entry.assignee ? { ...entry.issue, assignees: [entry.assignee] } : entry.issue;
      const pull = await pullOf(issue, repository);
      const item = await issueItem(
        { ...issue, base: pull?.base },
        repository,
        github,
        watch.now,
        reviewersOf(entry, pull),
      );
      const revision = `${describe(entry)} ${entry.created_at}`;
      return {
        item: {
          ...item,
          revision,
          change,
          text: describe(entry),
          actor: loginOf(entry.actor),
          happened_at: entry.created_at,
        },
        mark: `github:${item.id}:${change}`,
      };
    };
  };
  const common = { time: "created_at", noun: "an event", event };
  if (change !== "opened") return historyOf({ ...common, path: "/issues/events", entry: eventSchema }, github, watch);
  const entry = issueSchema.transform((issue) => ({
    event: "opened",
    created_at: issue.created_at,
    actor: issue.user,
    issue,
  }));
  const query = { state: "all", sort: "created", direction: "desc" };
  return historyOf({ ...common, path: "/issues", query, entry }, github, watch);
}

/** One wording for each change, since its words also test a field: "labelled bug", "assigned to me". */
function wordingsFor(name: string, gives: ItemKind, changes: Change[], example: string): SourceWording[] {
  const opening =
    "new, $be|get~ opened|created|filed|raised|submitted|reported, $someone open~|create~|file~|raise~|submit~";
  const inputs = { repository: repositoryWording() };
  return changes.map((change) => {
    if (change === "opened")
      return {
        gives,
        inputs,
        example,
        said: `?(${opening}, opened|opens|filed|arrive~, come~ in)`,
        implies: `${opening}, opened|opens|created|filed|raised|submitted|reported|github`,
      };
    return {
      gives: THEM[change] ? { ...gives, them: THEM[change] } : gives,
      inputs,
      alias: `${name}.${change}`,
      fixed: { change },
      said: `?(${CHANGES[change].said})`,
      unless: [change === "ready" ? [] : opening, RIVALS[change] ?? []].flat().join(", "),
      implies: `${CHANGES[change].said}, ${change === "review_requested" ? "need~|review|" : ""}github`,
      narrow: ([test, another], negated, params): JsonObject | undefined =>
        change === "labeled" && test?.field === "label" && test.op === "is" && !another && !negated && !params.label
          ? { label: asText(test.value) }
          : // "A draft" is what it was, and no longer is.
            change.startsWith("ready") && test?.field === "draft" && !another && !negated
            ? { change: "ready_for_review" }
            : undefined,
    };
  });
}

function changeSource(name: string, kind: ItemKind, changes: Change[], example: string): EventSource<GitHub> {
  const one = `${kind === ISSUE ? "an" : "a"} ${kind.noun}`;
  return defineEventSource<GitHub, typeof input>({
    name,
    description: `Something happens to ${one} in GitHub: ${changes.join(", ")}.`,
    wording: wordingsFor(name, kind, changes, example),
    input,
    output: itemSchema,
    vouches: ["id", ...ROLES],
    finds: { repository: repositoryFinder },
    gives: kind.noun,
    rereads: ticketRereading(githubTracker),
    preview: ({ repository = "a GitHub repository", change = "opened", label }) =>
      `Whenever ${one} in ${repository} ${label ? `gets the label ${quote(label)}` : (CHANGES[change as Change]?.phrase ?? change)}`,
    example: toItem({
      id: "example-org/web#12",
      kind: kind.noun,
      title: "Search ignores accents",
      text: "opened by dana",
      url: "https://github.com/example-org/web/issues/12",
      person: "dana",
      ...Object.fromEntries(["labels", "assignees", "requested_reviewers", ...ROLES].map((field) => [field, []])),
    }),
    ...polling<typeof input>((params, github, watch) => changesTo(kind.noun, params, github, watch)),
  });
}

export const pullRequestSource = changeSource(
  "github.pull_request",
  CHANGED_PULL,
  Object.keys(CHANGES) as Change[],
  "When a pull request is opened in example-org/web, post it in #reviews",
);

export const issueSource = changeSource(
  "github.issue",
  ISSUE,
  ["opened", "closed", "reopened", "labeled", "assigned"],
  "When an issue is opened in example-org/web, post it in #triage",
);
