import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { listOf, oneLine } from "../../common/words.js";
import { inRole } from "../../workflow/catalog/people.js";
import type { Look } from "../../workflow/catalog/rereading.js";
import { describeAge, describeLength, inHours } from "../../workflow/catalog/ticket-text.js";
import type { Item } from "../../workflow/item.js";
import { type GitHub, readPages, userSchema } from "./api.js";
import { colleaguesAmong, isBot, loginOf } from "./people.js";
import type { Candidate } from "./pulls.js";
import { repositoryPath } from "./repositories.js";
import { pullEventsSchema, waitingSince } from "./review-wait.js";

const reviewsSchema = z.array(
  z.object({
    user: userSchema.nullable(),
    state: z.string(),
    commit_id: z.string().nullish(),
    submitted_at: z.string().nullish(),
  }),
);

type ReviewState = "waiting" | "changes_requested" | "approved";

type Review = z.infer<typeof reviewsSchema>[number];

/** Each reviewer's last word. A comment leaves their verdict standing, and asking them again sets it aside. */
function verdictsIn(reviews: Review[], requested: string[]): Review[] {
  const verdicts = reviews.filter(
    ({ user, state }) => !["COMMENTED", "PENDING"].includes(state) && !requested.includes(loginOf(user)),
  );
  return [...new Map(verdicts.map((review) => [loginOf(review.user), review])).values()];
}

function reviewState(verdicts: Review[]): ReviewState {
  const states = verdicts.map(({ state }) => state);
  if (states.includes("CHANGES_REQUESTED")) return "changes_requested";
  return states.includes("APPROVED") ? "approved" : "waiting";
}

/** GitHub goes on listing the other reviewers while the author has changes to make. A push hands it back to them. */
function isWithAuthor(verdicts: Review[], head: string): boolean {
  return verdicts.some(({ state, commit_id }) => state === "CHANGES_REQUESTED" && (commit_id ?? head) === head);
}

function describeReview(state: ReviewState, awaited: string[], length: string): string {
  const waiting = `waiting for review${awaited.length > 0 ? ` from ${listOf(awaited)}` : ""}${length}`;
  if (state === "waiting") return waiting;
  return `${state.replace("_", " ")}${awaited.length > 0 ? `, still ${waiting}` : ""}`;
}

export async function pullItem(
  candidate: Candidate,
  github: GitHub,
  { now, signal }: Look,
  failing?: string[],
): Promise<Item> {
  const { repository, number } = candidate;
  const path = repositoryPath(github, repository);
  const pull = await candidate.load();
  const reviews = await readPages(github, { path: `${path}/pulls/${number}/reviews`, reply: reviewsSchema, signal });
  const events = await readPages(github, { path: `${path}/issues/${number}/events`, reply: pullEventsSchema, signal });
  // The list of reviewers will not do: it shrinks with each review, and looks as before when someone is asked again.
  const requests = events.entries.filter(({ event }) => event === "review_requested").length;
  const requested = pull.requested_reviewers?.map(loginOf) ?? [];
  const teams = pull.requested_teams?.map(({ slug }) => slug) ?? [];
  const verdicts = verdictsIn(reviews.entries, requested);
  const state = reviewState(verdicts);
  const withAuthor = isWithAuthor(verdicts, pull.head.sha);
  const awaited = withAuthor ? [] : [...requested, ...teams.map((slug) => `the ${slug} team`)];
  const author = loginOf(pull.user);
  const age = Math.max(now - Date.parse(pull.created_at), 0);
  const idle = Math.max(now - Date.parse(pull.updated_at), 0);
  const approvals = verdicts.flatMap((each) =>
    state === "approved" && each.state === "APPROVED" && each.submitted_at ? Date.parse(each.submitted_at) : [],
  );
  const waited = Math.max(
    now - waitingSince(pull, events.entries, candidate.needsMe ? candidate.reviewer : undefined),
    0,
  );
  const length = describeLength(waited);
  const review = describeReview(state, awaited, length === describeLength(age) ? "" : ` for ${length}`);
  const checks = failing?.length ? `, failing ${oneLine(listOf(failing), 200)}` : "";
  return {
    id: `${repository}#${number}`,
    revision: `${pull.head.sha}/${requests}`,
    kind: "pull request",
    title: pull.title,
    text: `by ${author}, ${describeAge(age)}, ${pull.draft ? "still a draft" : review}${checks}`,
    sender: author.toLowerCase(),
    list_id: null,
    url: pull.html_url,
    received_at: pull.created_at,
    automated: isBot(pull.user),
    repository,
    number,
    person: author,
    age_days: Math.floor(age / DAY),
    age_hours: inHours(age),
    waiting_days: Math.floor(waited / DAY),
    waiting_hours: inHours(waited),
    ...(failing && { checks_failing: failing.length > 0 }),
    idle_days: Math.floor(idle / DAY),
    idle_hours: inHours(idle),
    approved_days: approvals.length > 0 ? Math.floor(Math.max(now - Math.min(...approvals), 0) / DAY) : null,
    draft: pull.draft ?? false,
    labels: pull.labels.map(({ name }) => name),
    review_state: state,
    requested_reviewers: requested,
    awaited_reviewers: withAuthor ? [] : requested,
    requested_teams: teams,
    awaited_teams: withAuthor ? [] : teams,
    assignees: pull.assignees?.map(loginOf) ?? [],
    ...inRole("assignees", await colleaguesAmong(pull.assignees, github)),
    ...inRole("reviewers", await colleaguesAmong(withAuthor ? [] : pull.requested_reviewers, github)),
    ...inRole("author", await colleaguesAmong([pull.user], github)),
    awaits_review: !pull.draft && (state === "waiting" || awaited.length > 0),
    needs_me: candidate.needsMe && !withAuthor,
  };
}
