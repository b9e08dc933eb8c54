import { randomUUID } from "node:crypto";
import { z } from "zod";
import { serve } from "./loopback.js";

export interface FakeTeam {
  id: string;
  key: string;
  name: string;
}

const inputSchema = z.strictObject({
  id: z.uuidv4().optional(),
  teamId: z.string(),
  title: z.string().min(1).max(255),
  description: z.string().optional(),
  priority: z.int().min(0).max(4).optional(),
  assigneeId: z.string().optional(),
  labelIds: z.array(z.string()).optional(),
});

const updateSchema = z.strictObject({
  assigneeId: z.string().nullish(),
  priority: z.int().min(0).max(4).optional(),
  stateId: z.string().optional(),
  addedLabelIds: z.array(z.string()).optional(),
  removedLabelIds: z.array(z.string()).optional(),
});

const commentSchema = z.strictObject({ id: z.uuidv4().optional(), issueId: z.string(), body: z.string().min(1) });

const dateSchema = z.strictObject({ gte: z.iso.datetime() });
const filterSchema = z.strictObject({
  team: z.strictObject({ id: z.strictObject({ in: z.array(z.string()) }) }).optional(),
  or: z.array(z.partialRecord(z.enum(["createdAt", "startedAt", "completedAt"]), dateSchema)).optional(),
  updatedAt: dateSchema.optional(),
  state: z.strictObject({ type: z.strictObject({ nin: z.array(z.string()) }) }).optional(),
});

/** People are given by their full names, and times as ISO instants. */
interface History {
  assignee?: string;
  creator?: string;
  createdAt?: string;
  startedAt?: string;
  completedAt?: string;
  /** The name of a status, if not the one that its times imply. */
  status?: string;
  labels?: string[];
  priority?: number;
  dueDate?: string;
  project?: { name: string };
  cycle?: { startsAt: string; endsAt: string };
  /** Deleted: left out of lists, but still given when asked for by id. */
  trashed?: true;
  /** Errand's changes join the last entry of the history, as quick ones by the key's own user do. */
  folds?: true;
  /** What people changed after its creation, oldest first. */
  steps?: Step[];
}

/** An `assignee` of null takes one away. */
type Step = { at: string; status?: string; assignee?: string | null; label?: string; priority?: number };

type FakeIssue = z.infer<typeof inputSchema> & History & { id: string; identifier: string; url: string };
type FakeLabel = { name: string; team?: string; isGroup?: true; group?: string };
type FakeComment = z.infer<typeof commentSchema>;

/** `drop_reply` creates the ticket and then hangs up. The others create nothing. */
type LinearFailure = "drop_reply" | "rate_limited" | "out_of_points" | "server_error" | "forbidden";

export interface FakeLinear {
  /** The value for LINEAR_API_URL. */
  url: string;
  apiKey: string;
  teams: FakeTeam[];
  issues: FakeIssue[];
  comments: FakeComment[];
  /** The names that every team has. None are listed until a test adds them. */
  names: Record<"workflowStates" | "projects", string[]>;
  /** Full names, besides those of the people on tickets. */
  users: string[];
  /** One with no `team`, which is a key, belongs to the workspace. */
  labels: FakeLabel[];
  /** A ticket that someone made in Linear. `team` is a key, and defaults to the first team. */
  addIssue(issue: History & { title: string; team?: string }): FakeIssue;
  /** Each failure meets one attempt to create a ticket, comment or list tickets, in order. */
  failNext(...failures: LinearFailure[]): void;
  /** The same for writes alone, which no poll uses up. */
  failWrites(...failures: LinearFailure[]): void;
  /** While it is down, every request gets a 502. */
  setDown(down: boolean): void;
  close(): Promise<void>;
}

type Workspace = Pick<FakeLinear, "teams" | "issues" | "users" | "labels" | "names">;
type Variables = { first?: number; after?: string | null; id?: string; input?: unknown; filter?: unknown };

function failure(status: number, code: string, message: string, headers: Record<string, string> = {}) {
  return Response.json({ errors: [{ message, extensions: { code } }] }, { status, headers });
}

function list(field: string, all: { id: string }[], { first = 50, after }: Variables) {
  if (first > 250) return failure(400, "INVALID_INPUT", "first must not be greater than 250");
  const start = all.findIndex(({ id }) => id === after) + 1;
  const page = all.slice(start, start + first);
  const pageInfo = { hasNextPage: start + first < all.length, endCursor: page.at(-1)?.id ?? null };
  return { [field]: { nodes: page, pageInfo } };
}

function userNamed(name: string) {
  const handle = name.toLowerCase().replaceAll(" ", ".");
  return { id: `user-${handle}`, name, displayName: handle, email: `${handle}@example.com` };
}

function issueNode({ teams, labels: known }: Workspace, { assignee, creator, ...issue }: FakeIssue) {
  const people = { assignee: assignee ? userNamed(assignee) : null, creator: creator ? userNamed(creator) : null };
  const team = teams.find(({ id }) => id === issue.teamId);
  const { createdAt = "2026-01-01T00:00:00.000Z", startedAt = null, completedAt = null, labels = [] } = issue;
  const steps = issue.steps ?? [
    ...(startedAt ? [{ at: startedAt, status: "In Progress" }] : []),
    ...(completedAt ? [{ at: completedAt, status: "Done" }] : []),
  ];
  const history = steps.map(({ at, status, assignee: to, label, priority }: Step, index) => ({
    ...{
      id: `${issue.id}-${index}`,
      updatedAt: at,
      actor: { name: "Kim", email: "kim@example.com" },
      toPriority: priority ?? null,
    },
    fromState: status
      ? stateNamed(steps.slice(0, index).findLast((step) => step.status)?.status ?? issue.status ?? "Todo")
      : null,
    toState: status ? stateNamed(status) : null,
    toAssignee: to ? userNamed(to) : null,
    fromAssigneeId: to === null ? "user-earlier" : null,
    addedLabels: label ? [{ name: label }] : null,
  }));
  return {
    ...{ priority: 0, ...issue, createdAt, startedAt, completedAt, ...people, team },
    updatedAt: steps.at(-1)?.at ?? createdAt,
    state: stateNamed(steps.findLast(({ status }) => status)?.status ?? issue.status ?? "Todo"),
    labels: {
      nodes: labels.map((name) => ({
        id: `label-${known.findIndex((label) => label.name === name && !label.isGroup)}`,
        name,
      })),
    },
    history: { nodes: history.reverse() },
  };
}

function stateNamed(name: string) {
  return {
    id: `workflowStates-${name}`,
    name,
    type: { Todo: "unstarted", Backlog: "backlog", Done: "completed", Canceled: "canceled" }[name] ?? "started",
  };
}

function listIssues(workspace: Workspace, query: string, variables: Variables) {
  const { data: filter, error } = filterSchema.safeParse(variables.filter);
  if (!filter) return failure(400, "INVALID_INPUT", `Argument Validation Error: ${error.message}`);
  const nodes = workspace.issues
    .filter(({ trashed }) => !trashed)
    .map((issue) => issueNode(workspace, issue))
    .filter(({ teamId }) => filter.team?.id.in.includes(teamId) ?? true)
    .filter(({ state }) => !filter.state?.type.nin.includes(state.type))
    .filter(({ updatedAt }) => !filter.updatedAt || Date.parse(updatedAt) >= Date.parse(filter.updatedAt.gte))
    .filter((node) =>
      (filter.or ?? [{}]).some((dates) =>
        Object.entries(dates).every(([field, { gte }]) => Date.parse(node[field as "createdAt"]) >= Date.parse(gte)),
      ),
    );
  if (query.includes("orderBy: updatedAt")) nodes.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
  return list("issues", nodes, variables);
}

function createComment(issues: FakeIssue[], comments: FakeComment[], variables: Variables) {
  const { data: input, error } = commentSchema.safeParse(variables.input);
  if (!input) return failure(400, "INVALID_INPUT", `Argument Validation Error: ${error.message}`);
  if (!issues.some(({ id }) => id === input.issueId)) return failure(200, "INPUT_ERROR", "Entity not found: Issue");
  if (comments.some(({ id }) => id === input.id)) return failure(200, "INPUT_ERROR", "conflict on insert of Comment");
  comments.push({ id: randomUUID(), ...input });
  return { commentCreate: { success: true } };
}

function plannedFailure(planned: LinearFailure | undefined) {
  if (planned === "server_error") return new Response("Bad gateway", { status: 502 });
  if (planned === "forbidden") return failure(400, "FORBIDDEN", "Invalid scope: `write` required");
  if (planned !== "rate_limited" && planned !== "out_of_points") return undefined;
  const date = "Mon, 02 Mar 2026 08:00:00 GMT";
  const headers = {
    date,
    "x-ratelimit-requests-remaining": planned === "rate_limited" ? "0" : "2000",
    "x-ratelimit-requests-reset": String(Date.parse(date) + 30_000),
    "x-ratelimit-complexity-reset": String(Date.parse(date) + 600_000),
  };
  return failure(400, "RATELIMITED", "Rate limit exceeded", headers);
}

function addIssue(
  teams: FakeTeam[],
  issues: FakeIssue[],
  { team: key, ...given }: Parameters<FakeLinear["addIssue"]>[0],
) {
  const team = key ? teams.find((known) => known.key === key) : teams[0];
  if (!team) throw new Error(`The fake Linear has no team ${key}.`);
  const identifier = `${team.key}-${issues.length + 1}`;
  const issue = {
    id: randomUUID(),
    ...given,
    teamId: team.id,
    identifier,
    url: `https://linear.example.com/issue/${identifier}`,
  };
  issues.push(issue);
  return issue;
}

function labelNodes({ teams, labels }: Workspace) {
  return labels.map(({ name, team, isGroup = false, group }, at) => ({
    id: `label-${at}`,
    name,
    isGroup,
    parent: group ? { id: `group-${group}` } : null,
    team: teams.find(({ key }) => key === team) ?? null,
  }));
}

/** A group allows a ticket one of its labels. */
function clashAmong({ labels }: Workspace, names: string[]) {
  const groups = labels.flatMap(({ name, group }) => (group && names.includes(name) ? group : []));
  if (new Set(groups).size === groups.length) return undefined;
  const extensions = { code: "INPUT_ERROR", userPresentableMessage: "A ticket takes one label of a group." };
  return Response.json({ errors: [{ message: "labelIds not exclusive child labels", extensions }] });
}

function userNodes({ users, issues }: Workspace) {
  const onTickets = issues.flatMap(({ assignee, creator }) => [assignee ?? [], creator ?? []].flat());
  return [...new Set([...users, ...onTickets])].map(userNamed);
}

function createIssue(workspace: Workspace, variables: Variables) {
  const { teams, issues } = workspace;
  const { data: input, error } = inputSchema.safeParse(variables.input);
  if (!input) return failure(400, "INVALID_INPUT", `Argument Validation Error: ${error.message}`);
  const team = teams.find(({ id }) => id === input.teamId);
  if (!team) return failure(200, "INPUT_ERROR", "Entity not found: Team");
  if (issues.some(({ id }) => id === input.id)) return failure(200, "INPUT_ERROR", "conflict on insert of Issue");
  const assignee = userNodes(workspace).find(({ id }) => id === input.assigneeId)?.name;
  if (input.assigneeId && !assignee) return failure(200, "INPUT_ERROR", "Entity not found: User");
  const labels = labelNodes(workspace)
    .filter((label) => input.labelIds?.includes(label.id) && !label.isGroup && (label.team ?? team) === team)
    .map(({ name }) => name);
  if (labels.length !== (input.labelIds?.length ?? 0))
    return failure(200, "INPUT_ERROR", "labelIds for incorrect team");
  const clash = clashAmong(workspace, labels);
  if (clash) return clash;
  const issue = addIssue(teams, issues, {
    ...input,
    team: team.key,
    ...(assignee && { assignee }),
    ...(input.labelIds && { labels }),
  });
  return { issueCreate: { success: true, issue: issueNode(workspace, issue) } };
}

function updateIssue(workspace: Workspace, variables: Variables, at: string) {
  const { data: input, error } = updateSchema.safeParse(variables.input);
  if (!input) return failure(400, "INVALID_INPUT", `Argument Validation Error: ${error.message}`);
  const issue = workspace.issues.find(({ id, identifier }) => id === variables.id || identifier === variables.id);
  if (!issue) return failure(200, "INPUT_ERROR", "Entity not found: Issue");
  const assignee = userNodes(workspace).find(({ id }) => id === input.assigneeId)?.name;
  if (input.assigneeId && !assignee) return failure(200, "INPUT_ERROR", "Entity not found: User");
  const status = workspace.names.workflowStates.find((name) => stateNamed(name).id === input.stateId);
  if (input.stateId && !status) return failure(200, "INPUT_ERROR", "Entity not found: WorkflowState");
  const usable = labelNodes(workspace).filter(({ isGroup, team }) => !isGroup && (!team || team.id === issue.teamId));
  const [added = [], removed = []] = [input.addedLabelIds, input.removedLabelIds].map((ids = []) =>
    ids.map((id) => usable.find((label) => label.id === id)?.name ?? ""),
  );
  if ([...added, ...removed].includes("")) return failure(200, "INPUT_ERROR", "labelIds for incorrect team");
  const labels = [...(issue.labels ?? []).filter((name) => !removed.includes(name)), ...added];
  const clash = clashAmong(workspace, labels);
  if (clash) return clash;
  if (input.assigneeId !== undefined) issue.assignee = assignee;
  issue.priority = input.priority ?? issue.priority ?? 0;
  issue.labels = labels;
  const step = { at, status, assignee: assignee ?? input.assigneeId, label: added[0], priority: input.priority };
  const steps = issue.steps ?? [];
  const given = Object.entries(step).filter(([, value]) => value !== undefined);
  issue.steps = [
    ...steps.slice(0, issue.folds && -1),
    { ...(issue.folds && steps.at(-1)), ...Object.fromEntries(given), at },
  ];
  return { issueUpdate: { success: true, issue: issueNode(workspace, issue) } };
}

export async function startFakeLinear(
  options: { teams?: Omit<FakeTeam, "id">[]; now?: () => number } = {},
): Promise<FakeLinear> {
  const apiKey = "test-linear-key";
  const teams = (options.teams ?? [{ key: "ENG", name: "Engineering" }]).map((team) => ({ id: randomUUID(), ...team }));
  const issues: FakeIssue[] = [];
  const comments: FakeComment[] = [];
  const names: FakeLinear["names"] = { workflowStates: [], projects: [] };
  const workspace: Workspace = { teams, issues, users: [], labels: [], names };
  const failures: LinearFailure[] = [];
  const writeFailures: LinearFailure[] = [];

  function answer(query: string, variables: Variables) {
    const field = /\{\s*(\w+)/.exec(query)?.[1];
    if (field === "teams") return list(field, teams, variables);
    if (field === "workflowStates" || field === "projects") {
      const nodes = names[field].map((name) => ({ id: `${field}-${name}`, name }));
      return list(field, nodes, variables);
    }
    if (field === "viewer") return { viewer: userNamed("Errand") };
    if (field === "users") return list(field, userNodes(workspace), variables);
    if (field === "issueLabels") return list(field, labelNodes(workspace), variables);
    if (field === "issue") {
      const issue = issues.find(({ id, identifier }) => id === variables.id || identifier === variables.id);
      if (!issue) return failure(200, "INPUT_ERROR", "Entity not found: Issue");
      return { issue: issueNode(workspace, issue) };
    }
    if (field === "issues") return plannedFailure(failures.shift()) ?? listIssues(workspace, query, variables);
    const planned = writeFailures.shift() ?? failures.shift();
    const reply =
      plannedFailure(planned) ??
      (field === "issueUpdate"
        ? updateIssue(workspace, variables, new Date((options.now ?? Date.now)()).toISOString())
        : field === "issueCreate"
          ? createIssue(workspace, variables)
          : createComment(issues, comments, variables));
    return planned === "drop_reply" ? planned : reply;
  }

  let isDown = false;
  const server = await serve(async (request, { drop }) => {
    if (isDown) return new Response("Bad gateway", { status: 502 });
    if (request.method !== "POST" || new URL(request.url).pathname !== "/graphql") {
      return new Response("Not found", { status: 404 });
    }
    if (request.headers.get("authorization") !== apiKey) {
      return failure(400, "AUTHENTICATION_ERROR", "Authentication required, not authenticated");
    }
    if (request.headers.get("content-type") !== "application/json") return failure(400, "BAD_REQUEST", "Send JSON.");
    const { query, variables = {} } = (await request.json()) as { query: string; variables?: Variables };
    const { faultIn, selected } = await import("./linear-schema.js");
    const fault = faultIn(query, variables);
    if (fault) return failure(400, "GRAPHQL_VALIDATION_FAILED", fault);
    const reply = answer(query, variables);
    if (reply === "drop_reply") return drop();
    return reply instanceof Response ? reply : Response.json(selected(query, variables, reply));
  });

  const failNext = (...next: LinearFailure[]) => void failures.push(...next);
  return {
    url: server.url,
    apiKey,
    ...workspace,
    comments,
    addIssue: (issue) => addIssue(teams, issues, issue),
    failNext,
    failWrites: (...next) => void writeFailures.push(...next),
    setDown(down) {
      isDown = down;
    },
    close: server.close,
  };
}
