import { afterEach, beforeEach, expect, test } from "vitest";
import { githubIntegration } from "../../src/integrations/github/index.js";
import { type Item, toItem } from "../../src/workflow/item.js";
import { type FakeGitHub, startFakeGitHub } from "../fakes/github.js";
import { actionOf, fakeCall, fakePerson, runAction } from "../support/call.js";
import { startTrackers } from "../support/trackers.js";

const RECENT = "2026-03-02T07:00:00Z";
const repository = "acme/api";
const member = { owner: fakePerson({ admin: false }) };

let fake: FakeGitHub;
beforeEach(async () => {
  fake = await startFakeGitHub({ repositories: [repository, "acme/payroll", "other/api"] });
});
afterEach(() => fake.close());

const github = (token = fake.token) => githubIntegration({ token, apiUrl: fake.url, sharedRepositories: ["Acme/API"] });
const run = (name: string, input = {}, call = {}) => runAction(github(), `github.${name}`, input, call);
const pulls = async (input: object = { repository }, call = {}) =>
  (await run("list_pull_requests", input, call)).items as Item[];
const find = async (name: string, call = {}) =>
  (await actionOf(github(), "github.create_issue").finds.repository?.search(name, fakeCall(call)))?.map(({ id }) => id);

test.each(["ACME/api", "https://github.com/acme/api/pull/3", "git@github.com:acme/api.git", " acme / api "])(
  "%s names the repository",
  async (name) => expect(await find(name)).toEqual([repository]),
);

test("a bare name gives every match that the person may reach", async () => {
  expect(await find("API")).toEqual([repository, "other/api"]);
  expect(await find("the api repo", member)).toEqual([repository]);
  expect([await find("acme/payroll", member), await find("acme/.."), await find("acme/gone")]).toEqual([[], [], []]);
});

test("an issue names its owner, mentions nobody, and can be undone", async () => {
  const item = toItem({ title: "Ask @kim", text: "Private", sender: "@lee", url: "@acme/all" });
  const output = await run("create_issue", { repository, labels: "bug, ops" }, { item });
  expect(fake.issues[0]).toMatchObject({ title: "Ask @\u2060kim", labels: ["bug", "ops"] });
  expect(fake.issues[0]?.body).toContain("Filed by Errand for Sam Rivera");
  expect(fake.issues[0]?.body).not.toMatch(/@\w|Private/);
  await actionOf(github(), "github.create_issue").undo?.({ repository, title: "x" }, output, fakeCall());
  expect(fake.issues[0]?.closedAt).toBeTruthy();
});

test("an undo keeps an issue or a comment that someone has worked on", async () => {
  const undo = (name: string, input: Record<string, string>, output: Awaited<ReturnType<typeof run>>) =>
    actionOf(github(), `github.${name}`).undo?.(input, output, fakeCall());
  for (const change of [{ title: "Better" }, { body: "More" }, { assignee: "kim" }, {}]) {
    const issue = await run("create_issue", { repository, title: "x" });
    Object.assign(fake.issues.at(-1) ?? {}, change);
    if (fake.issues.length === 4) {
      const input = { issue: String(issue.identifier), text: "Hi" };
      const comment = await run("add_comment", input);
      Object.assign(fake.comments[0] ?? {}, { body: "Mine", editedAt: "2026-02-01T00:00:00Z" });
      expect(await undo("add_comment", input, comment)).toHaveProperty("kept");
    }
    expect(await undo("create_issue", { repository, title: "x" }, issue)).toHaveProperty("kept");
  }
  expect([fake.issues.filter(({ closedAt }) => closedAt), fake.comments.length]).toEqual([[], 1]);
});

test("a comment goes to a link or a short name, and can be undone", async () => {
  fake.addPull();
  await run("add_comment", { issue: "https://github.com/acme/api/pull/1/files", text: "One" });
  const output = await run("add_comment", { issue: "acme/api#1", text: "Two" });
  await actionOf(github(), "github.add_comment").undo?.({ issue: "acme/api#1", text: "Two" }, output, fakeCall());
  expect(fake.comments).toMatchObject([{ number: 1, body: expect.stringMatching(/^One\n\nPosted by Errand for Sam/) }]);
  await expect(run("add_comment", { issue: "acme/api#9", text: "x" })).rejects.toMatchObject({ code: "refused" });
});

test("a repository that is no longer shared is refused on every call", async () => {
  fake.addPull({ repository: "acme/payroll" });
  const call = { ...member, found: () => ({ id: "acme/payroll", label: "acme/payroll" }) };
  const input = { repository: "payroll", title: "x", issue: "acme/payroll#1", text: "x" };
  for (const name of ["create_issue", "add_comment", "list_pull_requests", "list_changes"]) {
    await expect(run(name, input, call)).rejects.toThrow("open to you");
  }
  expect([fake.issues, fake.comments]).toEqual([[], []]);
});

test("the queue is oldest first, without drafts, bots or unwanted labels", async () => {
  fake.teams.core = ["sam"];
  fake.review(fake.addPull({ createdAt: RECENT }), "kim", "CHANGES_REQUESTED");
  fake.addPull({ createdAt: "2026-02-27T07:00:00Z", reviewers: ["sam"] });
  fake.addPull({ createdAt: "2026-03-01T07:00:00Z", teams: ["core"] });
  for (const left of [{ draft: true }, { author: "deps[bot]" }, { labels: ["WIP"] }, { mergedAt: RECENT }])
    fake.addPull(left);
  const items = await pulls({ repository, reviewer: "@Sam", without_labels: "wip" });
  expect(items.map(({ text, needs_me }) => [text, needs_me])).toEqual([
    ["by lee, 3 days old, waiting for review from sam", true],
    ["by lee, 1 day old, waiting for review from the core team", true],
    ["by lee, 1 hour old, changes requested", false],
  ]);
});

test("a push or a new request is a new revision, and a review is not", async () => {
  const pull = fake.addPull({ reviewers: ["sam"] });
  const seen = await pulls();
  fake.review(pull, "sam", "APPROVED");
  fake.review(pull, "sam", "COMMENTED");
  seen.push(...(await pulls()));
  fake.requestReview(pull, "sam");
  seen.push(...(await pulls()));
  pull.sha = "pushed";
  seen.push(...(await pulls()));
  expect(seen.map(({ revision }) => seen.findIndex((item) => item.revision === revision))).toEqual([0, 0, 2, 3]);
  expect(seen.map(({ review_state }) => review_state)).toEqual(["waiting", "approved", "waiting", "waiting"]);
});

test("with no repository, it lists what waits for the reviewer within reach", async () => {
  fake.addPull({ reviewers: ["sam"] });
  fake.addPull({ reviewers: ["sam"], repository: "acme/payroll" });
  fake.addPull({ reviewers: ["kim"] });
  expect(await pulls({ reviewer: "sam" })).toHaveLength(2);
  expect(await pulls({ reviewer: "sam" }, member)).toMatchObject([{ id: "acme/api#1", needs_me: true }]);
  await expect(pulls({ reviewer: "smaa" })).rejects.toThrow("GitHub login");
  await expect(pulls({})).rejects.toThrow("Name a GitHub repository");
});

test("changes name their person, over as many pages as it takes", async () => {
  fake.addPull({ mergedAt: RECENT });
  fake.addIssue({ closedAt: RECENT, assignee: "kim" });
  fake.addPull();
  for (let made = 0; made < 150; made++) fake.addPull({ author: "sam", createdAt: RECENT });
  expect(await run("list_changes", { repository })).toMatchObject({ count: 152, more: false });
  expect((await run("list_changes", { repository, person: "lee" })).items).toMatchObject([
    { text: "pull request merged" },
  ]);
  expect((await run("list_changes", { repository, person: "KIM" })).items).toMatchObject([
    { text: "issue closed", person: "kim" },
  ]);
  expect(await run("list_changes", { repository, since: "10m" })).toMatchObject({ count: 0 });
});

test.each([
  ["rate_limited", { code: "rate_limited", retryAfterMs: 90_000 }],
  ["slow_down", { code: "rate_limited", retryAfterMs: 7000 }],
  ["secondary_limit", { code: "rate_limited", retryAfterMs: 60_000 }],
  ["forbidden", { code: "scope_missing" }],
  ["server_error", { code: "uncertain" }],
  ["drop_reply", { code: "uncertain" }],
] as const)("%s says whether to try again", async (failure, expected) => {
  fake.failNext(failure);
  await expect(run("create_issue", { repository, title: "x" })).rejects.toMatchObject(expected);
});

test("the probe tells a dead token", async () => {
  await github().probe?.(fakeCall());
  await expect(github("old").probe?.(fakeCall())).rejects.toMatchObject({ code: "connection_lost" });
});

test.each(["waiting for CI", "still waiting on checks", "blocked on the build"])(
  "PRs %s wait for no reviewer",
  async (words) => {
    const { say } = await startTrackers();
    const { text } = await say(`Every weekday at 9am send me the PRs ${words} in acme/api`);
    expect(text).toContain("not those whose checks are still running");
    expect(text).not.toContain("awaited reviewers");
  },
);

test("an undo closes an issue that only Errand assigned", async () => {
  const locate = async () => [{ id: "U1", label: "@Kim", email: null, handles: ["github:kim"] }];
  const integration = githubIntegration(
    { token: fake.token, apiUrl: fake.url, sharedRepositories: [] },
    undefined,
    locate,
  );
  const input = { repository, title: "x", assignee: "@Kim" };
  const output = await runAction(integration, "github.create_issue", input);
  await actionOf(integration, "github.create_issue").undo?.(input, output, fakeCall());
  expect(fake.issues).toMatchObject([{ assignee: "kim", closedAt: expect.any(String) }]);
});

test("an issue's marks cover its undo, and no assigning that Errand did not do", () => {
  const integration = githubIntegration({ token: fake.token, apiUrl: fake.url, sharedRepositories: [] });
  const { produced, producedByUndo } = actionOf(integration, "github.create_issue");
  const output = { identifier: "acme/api#1", assignee: null };
  expect(produced?.(output)).not.toContain("github:acme/api#1:assigned");
  expect(producedByUndo?.(output)).toEqual(["github:acme/api#1:closed"]);
});
