import { Hono } from "hono";
import { serve, type Wire } from "./loopback.js";

const LONG_AGO = "2026-01-01T00:00:00Z";
const TOKEN = "test-github-token";

/** An issue or a pull request. Change its fields at any time. */
interface FakeEntry {
  repository: string;
  number: number;
  isPull: boolean;
  title: string;
  body: string;
  /** A login that ends in [bot] is a bot. */
  author: string;
  association?: "CONTRIBUTOR" | "FIRST_TIME_CONTRIBUTOR" | "NONE";
  assignee: string | null;
  labels: string[];
  draft: boolean;
  sha: string;
  base?: string;
  createdAt: string;
  mergedAt: string | null;
  mergedBy?: string;
  closedAt: string | null;
  /** Those whose review is awaited. */
  reviewers: string[];
  teams: string[];
  reviews: {
    by: string;
    state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED";
    sha?: string;
    at?: string;
  }[];
  reviewRequests: { reviewer: string; at: string }[];
}

type FakeComment = {
  id: number;
  repository: string;
  number: number;
  body: string;
  editedAt?: string;
  by?: string;
  at?: string;
};
type FakeEvent = { on: FakeEntry; event: string; at: string; label?: string; assignee?: string; reviewer?: string };

/** `drop_reply` does the work and then hangs up. The others do nothing. */
export type GitHubFailure = keyof typeof FAILURES | "drop_reply";
export type FakeGitHub = Awaited<ReturnType<typeof startFakeGitHub>>;

const error = (status: number, message: string, headers = {}) => Response.json({ message }, { status, headers });
const notFound = () => error(404, "Not Found");
const FAILURES = {
  rate_limited: () =>
    error(403, "API rate limit exceeded", {
      date: new Date(LONG_AGO).toUTCString(),
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": String(Date.parse(LONG_AGO) / 1000 + 90),
    }),
  slow_down: () => error(429, "Too many requests", { "retry-after": "7" }),
  secondary_limit: () => error(403, "You have exceeded a secondary rate limit."),
  forbidden: () => error(403, "Resource not accessible by personal access token"),
  server_error: () => new Response("Bad gateway", { status: 502 }),
};

const user = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });
const closedAt = (entry: FakeEntry) => entry.mergedAt ?? entry.closedAt;
const urlOf = ({ repository, isPull, number }: FakeEntry) =>
  `https://github.example.com/${repository}/${isPull ? "pull" : "issues"}/${number}`;

const common = (entry: FakeEntry) => ({
  id: 5000 + entry.number,
  number: entry.number,
  title: entry.title,
  body: entry.body || null,
  html_url: urlOf(entry),
  user: user(entry.author),
  author_association: entry.association ?? "MEMBER",
  assignee: entry.assignee && user(entry.assignee),
  assignees: entry.assignee ? [user(entry.assignee)] : [],
  labels: entry.labels.map((name) => ({ name })),
  state: closedAt(entry) ? "closed" : "open",
  created_at: entry.createdAt,
  updated_at: closedAt(entry) ?? entry.reviews.at(-1)?.at ?? entry.createdAt,
  closed_at: closedAt(entry),
});
const asIssue = (entry: FakeEntry) => ({
  ...common(entry),
  repository_url: `https://api.github.example.com/repos/${entry.repository}`,
  ...(entry.isPull && { pull_request: { merged_at: entry.mergedAt }, draft: entry.draft }),
});
const asPull = (entry: FakeEntry) => ({
  ...common(entry),
  draft: entry.draft,
  merged_at: entry.mergedAt,
  base: { ref: entry.base ?? "main" },
  head: { sha: entry.sha },
  requested_reviewers: entry.reviewers.map(user),
  requested_teams: entry.teams.map((slug) => ({ slug })),
});

function paged(address: string, all: object[], wrap = (page: object[]): object => page) {
  const url = new URL(address);
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(page + 1));
  const headers = page * size < all.length ? { link: `<${url}>; rel="next"` } : undefined;
  return Response.json(wrap(all.slice((page - 1) * size, page * size)), { headers });
}

function selected(all: ReturnType<typeof common>[], query: Record<string, string>) {
  const { state = "open", sort, since, order, direction = order } = query;
  const time = (entry: (typeof all)[number]) => Date.parse(sort === "updated" ? entry.updated_at : entry.created_at);
  return all
    .filter((entry) => state === "all" || entry.state === state)
    .filter((entry) => !since || Date.parse(entry.updated_at) >= Date.parse(since))
    .sort((a, b) => (time(a) - time(b)) * (direction === "asc" ? 1 : -1));
}

function createState({ repositories = ["acme/api"], users = ["sam", "lee", "kim"] }) {
  const pulls: FakeEntry[] = [];
  const issues: FakeEntry[] = [];
  const add = (isPull: boolean, given: Partial<FakeEntry>) => {
    const number = pulls.length + issues.length + 1;
    const entry: FakeEntry = {
      ...{ repository: repositories[0] ?? "", number, isPull, title: `Change ${number}`, body: "", author: "lee" },
      ...{ assignee: null, labels: [], draft: false, sha: `sha${number}`, createdAt: LONG_AGO, mergedAt: null },
      ...{ closedAt: null, reviewers: [], teams: [], reviews: [], reviewRequests: [] },
      ...given,
    };
    entry.reviewRequests = entry.reviewers.map((reviewer) => ({ reviewer, at: entry.createdAt }));
    (isPull ? pulls : issues).push(entry);
    return entry;
  };
  return {
    repositories,
    users,
    /** The members of each team, by its slug. */
    teams: {} as Record<string, string[]>,
    pulls,
    issues,
    comments: [] as FakeComment[],
    /** The address that a profile shows, by login. */
    emails: {} as Record<string, string>,
    /** Oldest first. Merges and closings are there without being added. */
    events: [] as FakeEvent[],
    releases: [] as { tag: string; name?: string; createdAt: string; publishedAt: string | null }[],
    runs: [] as {
      branch: string;
      by: string;
      conclusion: string | null;
      createdAt: string;
      updatedAt: string;
      attempt?: number;
      sha?: string;
      /** Its jobs carry the same number. */
      suite?: number;
      workflow?: number;
    }[],
    /** Oldest first. A check with no `app` is a commit status. */
    pushes: [] as {
      branch: string;
      sha: string;
      by: string;
      at: string;
      /** Those of an earlier run on the same commit stay listed. */
      checks: { name: string; app?: string; result: string; at: string; suite?: number }[];
    }[],
    /** A fine-grained token can't be allowed to read check runs. Without push access, an assignee and labels are silently dropped. */
    access: { checkRuns: true, push: true },
    addPull: (given: Partial<FakeEntry> = {}) => add(true, given),
    addIssue: (given: Partial<FakeEntry> = {}) => add(false, given),
    requestReview(pull: FakeEntry, login: string, at = pull.createdAt) {
      pull.reviewers = [...pull.reviewers, login];
      pull.reviewRequests.push({ reviewer: login, at });
    },
    review(pull: FakeEntry, by: string, state: FakeEntry["reviews"][number]["state"], at?: string) {
      pull.reviewers = pull.reviewers.filter((login) => login !== by);
      pull.reviews.push({ by, state, sha: pull.sha, at });
    },
  };
}

type State = ReturnType<typeof createState>;

function newestFirst<Entry extends { created_at: string }>(entries: Entry[]) {
  return entries.toReversed().sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

function eventsIn({ events }: State, entries: FakeEntry[]) {
  const endings = entries.flatMap((on) =>
    Object.entries({ merged: on.mergedAt, closed: closedAt(on) }).flatMap(([event, at], index) =>
      at ? { id: 1_000_000 + on.number * 2 + index, on, event, at } : [],
    ),
  );
  const all: (FakeEvent & { id: number })[] = [...events.map((event, id) => ({ ...event, id })), ...endings];
  return newestFirst(
    all
      .filter(({ on }) => entries.includes(on))
      .map(({ id, on, event, at, label, assignee, reviewer }) => ({
        ...{ id, event, created_at: at, actor: user("kim"), issue: asIssue(on) },
        ...(label && { label: { name: label } }),
        ...(assignee && { assignee: user(assignee), assigner: user("kim") }),
        ...(reviewer && { requested_reviewer: user(reviewer) }),
      })),
  );
}

function repositoryRoutes(state: State) {
  const app = new Hono<{ Variables: { repository: string; entries: FakeEntry[]; entry: FakeEntry } }>();
  app.use(async (c, next) => {
    const asked = c.req.path.split("/").slice(2, 4).join("/").toLowerCase();
    const repository = state.repositories.find((name) => name.toLowerCase() === asked);
    if (!repository) return notFound();
    const entries = [...state.pulls, ...state.issues].filter((entry) => entry.repository === repository);
    const number = Number(c.req.path.split("/")[5]);
    const entry = entries.find((candidate) => candidate.number === number);
    if (number && !entry) return notFound();
    c.set("repository", repository);
    c.set("entries", entries);
    if (entry) c.set("entry", entry);
    return next();
  });
  app.get("/", (c) => c.json({ full_name: c.var.repository }));
  app.get("/pulls", (c) =>
    paged(c.req.url, selected(c.var.entries.filter(({ isPull }) => isPull).map(asPull), c.req.query())),
  );
  app.get("/issues", (c) => paged(c.req.url, selected(c.var.entries.map(asIssue), c.req.query())));
  app.get("/issues/events", (c) => paged(c.req.url, eventsIn(state, c.var.entries)));
  app.get("/issues/comments", (c) => {
    const comments = state.comments.flatMap(({ id, number, body, by = "errand", at = LONG_AGO }) => {
      const entry = c.var.entries.find((each) => each.number === number);
      const issue_url = `https://api.github.example.com/repos/${c.var.repository}/issues/${number}`;
      return entry
        ? { id, body, user: user(by), created_at: at, issue_url, html_url: `${urlOf(entry)}#issuecomment-${id}` }
        : [];
    });
    // Without `sort`, the direction is ignored.
    return paged(
      c.req.url,
      c.req.query("sort") && c.req.query("direction") === "desc" ? newestFirst(comments) : comments,
    );
  });
  app.get("/releases", (c) => {
    const releases = state.releases.map(({ tag, name = null, createdAt, publishedAt }, id) => ({
      ...{
        id,
        tag_name: tag,
        name,
        body: "Faster search.",
        prerelease: false,
        draft: !publishedAt,
        author: user("lee"),
      },
      ...{ created_at: createdAt, published_at: publishedAt },
      html_url: `https://github.example.com/${c.var.repository}/releases/tag/${tag}`,
    }));
    return paged(c.req.url, newestFirst(releases));
  });
  app.get("/actions/runs", (c) => {
    const runs = state.runs
      .map(({ branch, by, conclusion, createdAt, updatedAt, attempt = 1, sha, suite = 0, workflow = 1 }, id) => ({
        ...{ id, name: "Tests", display_title: `Push ${id}`, head_branch: branch, actor: user(by), conclusion },
        ...{ workflow_id: workflow, event: "pull_request", check_suite_id: suite },
        ...{ run_attempt: attempt, head_sha: sha, created_at: createdAt, updated_at: updatedAt },
        html_url: `https://github.example.com/${c.var.repository}/actions/runs/${id}`,
      }))
      .filter(({ head_sha }) => head_sha === (c.req.query("head_sha") ?? head_sha))
      .filter(({ conclusion }) => conclusion === (c.req.query("status") ?? conclusion));
    return paged(c.req.url, newestFirst(runs), (workflow_runs) => ({ total_count: runs.length, workflow_runs }));
  });
  app.get("/activity", (c) => {
    const pushes = state.pushes.map(({ branch, sha, by, at }, id) => ({
      ...{ id, ref: `refs/heads/${branch}`, after: sha, timestamp: at, activity_type: "push", actor: user(by) },
    }));
    return paged(c.req.url, pushes.toReversed());
  });
  const checksOn = (sha: string) =>
    state.pushes.flatMap((push, at) =>
      push.sha === sha ? push.checks.map((check, index) => ({ ...check, id: at * 100 + index })) : [],
    );
  app.get("/commits/:sha/check-runs", (c) => {
    if (!state.access.checkRuns) return FAILURES.forbidden();
    const runs = checksOn(c.req.param("sha")).flatMap(({ id, name, app: slug, result, at, suite = 0 }) => {
      const html_url = `https://github.example.com/${c.var.repository}/runs/${id}`;
      return slug
        ? { id, name, app: { slug }, check_suite: { id: suite }, conclusion: result, completed_at: at, html_url }
        : [];
    });
    return paged(c.req.url, runs, (check_runs) => ({ total_count: runs.length, check_runs }));
  });
  app.get("/commits/:sha/status", (c) => {
    const all = checksOn(c.req.param("sha")).flatMap(({ id, name, app: slug, result, at }) =>
      slug ? [] : { id, context: name, state: result, updated_at: at, target_url: `https://ci.example.com/${id}` },
    );
    return paged(c.req.url, all, (statuses) => ({ total_count: all.length, statuses }));
  });
  app.get("/pulls/:number", (c) =>
    c.json({
      ...asPull(c.var.entry),
      merged_by: c.var.entry.mergedAt ? user(c.var.entry.mergedBy ?? c.var.entry.author) : null,
    }),
  );
  app.get("/pulls/:number/reviews", (c) =>
    paged(
      c.req.url,
      c.var.entry.reviews.map(({ by, state, sha = c.var.entry.sha, at = LONG_AGO }, id) => ({
        id: c.var.entry.number * 1000 + id,
        user: user(by),
        state,
        commit_id: sha,
        submitted_at: at,
      })),
    ),
  );
  app.get("/issues/:number/events", (c) => {
    const on = c.var.entry;
    const requests = on.reviewRequests.map((request) => ({ ...request, on, event: "review_requested" }));
    return paged(c.req.url, eventsIn({ ...state, events: [...requests, ...state.events] }, [on]).reverse());
  });
  app.get("/assignees", (c) => paged(c.req.url, state.users.map(user)));
  app.post("/issues", async (c) => {
    const { title, body = "", labels = [], assignees = [] } = await c.req.json();
    if (!title || title.length > 256 || body.length > 65_536) return error(422, "Validation Failed");
    if (assignees.some((login: string) => !state.users.includes(login))) return error(422, "Validation Failed");
    const details = state.access.push && { labels, assignee: assignees[0] ?? null };
    return c.json(asIssue(state.addIssue({ repository: c.var.repository, title, body, ...details })), 201);
  });
  app.get("/issues/comments/:id", (c) => {
    const comment = state.comments.find(({ id }) => id === Number(c.req.param("id")));
    return comment
      ? c.json({ ...comment, created_at: LONG_AGO, updated_at: comment.editedAt ?? LONG_AGO })
      : notFound();
  });
  app.get("/issues/:number", (c) => {
    const comments = state.comments.filter(({ number }) => number === c.var.entry.number).length;
    return c.json({ ...asIssue(c.var.entry), comments });
  });
  app.patch("/issues/:number", async (c) => {
    c.var.entry.closedAt = (await c.req.json()).state === "closed" ? LONG_AGO : null;
    return c.json(asIssue(c.var.entry));
  });
  app.post("/issues/:number/comments", async (c) => {
    const { body } = await c.req.json();
    if (!body || body.length > 65_536) return error(422, "Validation Failed");
    const id = (state.comments.at(-1)?.id ?? 0) + 1;
    state.comments.push({ id, repository: c.var.repository, number: c.var.entry.number, body });
    return c.json({ id, html_url: `${urlOf(c.var.entry)}#issuecomment-${id}` }, 201);
  });
  app.delete("/issues/comments/:id", (c) => {
    const at = state.comments.findIndex(({ id }) => id === Number(c.req.param("id")));
    if (at < 0) return notFound();
    state.comments.splice(at, 1);
    return c.body(null, 204);
  });
  return app;
}

function routes(state: State) {
  const app = new Hono().route("/repos/:owner/:name", repositoryRoutes(state)).notFound(notFound);
  app.get("/user", (c) => c.json(user("errand")));
  app.get("/user/repos", (c) =>
    paged(
      c.req.url,
      state.repositories.map((full_name) => ({ full_name })),
    ),
  );
  app.get("/users/:login", (c) => {
    const login = state.users.find((known) => known.toLowerCase() === c.req.param("login").toLowerCase());
    return login ? c.json({ ...user(login), email: state.emails[login] ?? null }) : notFound();
  });
  app.get("/search/issues", (c) => {
    const terms = Object.fromEntries((c.req.query("q") ?? "").split(" ").map((term) => term.split(":")));
    const login = terms["review-requested"];
    if (!state.users.includes(login)) return error(422, "Validation Failed");
    const waiting = state.pulls
      .filter(({ repository }) => !terms.repo || repository === terms.repo)
      .filter(({ reviewers, teams }) => [...reviewers, ...teams.flatMap((slug) => state.teams[slug])].includes(login));
    return paged(c.req.url, selected(waiting.map(asIssue), c.req.query()), (items) => ({
      incomplete_results: false,
      items,
    }));
  });
  return app;
}

/** `url` and `token` are the values for GITHUB_API_URL and GITHUB_TOKEN. */
export async function startFakeGitHub(options: { repositories?: string[]; users?: string[] } = {}) {
  const state = createState(options);
  const app = routes(state);
  const failures: GitHubFailure[] = [];
  const server = await serve(async (request: Request, { drop }: Wire) => {
    if (!request.headers.get("user-agent")) return error(403, "Please make sure your request has a User-Agent header");
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return error(401, "Bad credentials");
    const isLookup = request.method === "GET" && /^\/(user|repos\/[^/]+\/[^/]+$)/.test(new URL(request.url).pathname);
    const planned = isLookup ? undefined : failures.shift();
    if (planned && planned !== "drop_reply") return FAILURES[planned]();
    const reply = await app.fetch(request);
    return planned ? drop() : reply;
  });
  /** Each failure meets one request, in order. Looking up a repository or a login is spared. */
  const failNext = (...next: GitHubFailure[]) => void failures.push(...next);
  return { ...state, url: server.url, token: TOKEN, failNext, close: server.close };
}
