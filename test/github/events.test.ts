import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startTrackers } from "../support/trackers.js";

const AT = "https://github.example.com/acme/api";

test("each new pull request is told once, and none from before, through a rate limit and an outage", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  github.addPull({ title: "Old", createdAt: now() });
  await turnOn("When a PR is opened in acme/api, post it in #team");
  github.addPull({ title: "Same second", createdAt: now() });
  github.addIssue({ title: "No pull request", createdAt: now() });
  await poll();
  github.failNext("rate_limited", "server_error");
  github.addPull({ title: "Later", createdAt: now() });
  await poll(5);
  expect(texts(team)).toEqual([`Same second (opened by lee)\n${AT}/pull/2`, `Later (opened by lee)\n${AT}/pull/4`]);
});

test("it goes by GitHub's clock, and takes an entry that is listed late", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  github.addIssue({ createdAt: now(-DAY - HOUR) });
  await turnOn("When an issue is opened in acme/api, post it in #team");
  const at = Date.parse(now(-DAY));
  github.addIssue({ title: "First", createdAt: new Date(at).toISOString() });
  await poll();
  github.addIssue({ title: "Late", createdAt: new Date(at - 5000).toISOString() });
  await poll(2);
  expect(texts(team).map((text) => text.split(" ")[0])).toEqual(["First", "Late"]);
});

test("what happens while the first poll is held up is not lost", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  github.addIssue({ title: "Old", createdAt: now(-HOUR) });
  github.failNext("rate_limited");
  await turnOn("When an issue is opened in acme/api, post it in #team");
  github.addIssue({ title: "Meanwhile", createdAt: now(1000) });
  await poll(2);
  expect(texts(team)).toEqual([expect.stringMatching(/^Meanwhile/)]);
});

test("only the label that was named starts it, on any page, and an unreadable entry is named", async () => {
  const { github, turnOn, poll, now, texts, team, ana } = await startTrackers();
  const on = github.addIssue({ title: "Token leak", labels: ["Security", "ui"] });
  await turnOn("When an issue in acme/api is labelled security, post it in #team");
  github.events.push({ on, event: "labeled", label: "Security", at: now() });
  github.events.push({ on: github.addIssue({ title: null as never }), event: "labeled", label: "x", at: now() });
  for (let more = 0; more < 120; more += 1) github.events.push({ on, event: "labeled", label: "ui", at: now(1000) });
  await poll(2);
  expect(texts(team)).toEqual([`Token leak (labelled Security by kim)\n${AT}/issues/1`]);
  expect(texts(ana).at(-1)).toContain("I could not read an event of acme/api in GitHub");
});

test("a merge is not told as a closing", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When a PR is merged in acme/api, post it in #team");
  await turnOn("When a PR is closed in acme/api, post it in #team");
  github.addPull({ title: "Good", mergedAt: now() });
  github.addPull({ title: "Bad", closedAt: now() });
  await poll();
  expect(texts(team).sort()).toEqual([`Bad (closed by kim)\n${AT}/pull/2`, `Good (merged by kim)\n${AT}/pull/1`]);
});

test("a request for my review is told, and my login is asked for once", async () => {
  const { github, turnOn, poll, now, texts, ana } = await startTrackers();
  await turnOn("Ping me when my review is requested in acme/api", "ana-k");
  const on = github.addPull({ title: "Cache" });
  const before = texts(ana).length;
  for (const reviewer of ["ana-k", "ana-k-2", "kim"])
    github.events.push({ on, event: "review_requested", reviewer, at: now() });
  await poll();
  expect(texts(ana).slice(before)).toEqual([expect.stringContaining("Cache (review requested from ana-k by kim)")]);
  expect(await turnOn("Every day at 9am send me the issues in acme/api assigned to me")).toContain("ana-k");
});

test("a run that fails late, or again, is told, and one on another branch is not", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  const run = {
    branch: "main",
    by: "kim",
    conclusion: null as string | null,
    createdAt: now(-HOUR),
    updatedAt: now(-HOUR),
  };
  github.runs.push(run, { ...run, conclusion: "failure", createdAt: now(), updatedAt: now() });
  await turnOn("When CI fails on main in acme/api, post it in #team");
  await poll();
  Object.assign(run, { conclusion: "failure", updatedAt: now() });
  github.runs.push({ ...run, branch: "spike" }, { ...run, conclusion: "success" });
  await poll(2);
  Object.assign(run, { attempt: 2, updatedAt: now() });
  await poll();
  expect(texts(team)).toEqual(Array(2).fill(`Tests failed on main in acme/api: Push 0, by kim\n${AT}/actions/runs/0`));
});

test("a release is told when it is published, and not as a draft", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  const release = { tag: "v2.0.0", createdAt: now(-DAY), publishedAt: null as string | null };
  github.releases.push(release, { tag: "v1.9.0", createdAt: now(-HOUR), publishedAt: now(-HOUR) });
  await turnOn("When a release is published in acme/api, post it in #team");
  await poll();
  release.publishedAt = now();
  await poll(2);
  expect(texts(team)).toEqual([`acme/api v2.0.0 is out.\n${AT}/releases/tag/v2.0.0\nFaster search.`]);
});

test("only a comment that mentions the person is told", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  github.addIssue({ title: "Crash" });
  await turnOn("When someone mentions me in a comment on acme/api, post it in #team", "ana-k");
  for (const [id, body] of ["Ask @Ana-K.", "Ask @ana-kim", "Mail jo@ana-k.example", "Ask ana-k"].entries())
    github.comments.push({ id: 10 + id, repository: "acme/api", number: 1, body, by: "kim", at: now() });
  await poll();
  expect(texts(team)).toEqual([expect.stringContaining("Ask @Ana-K.")]);
});

test("a new issue gets its comment, and a comment on an issue is told", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn('Comment "Thanks!" on every new issue in acme/api');
  github.addIssue({ title: "Crash", createdAt: now() });
  github.addPull();
  await poll();
  expect(github.comments).toMatchObject([{ number: 1, body: expect.stringMatching(/^Thanks!/) }]);
  await turnOn("When someone comments on an issue in acme/api, post it in #team");
  for (const number of [1, 2])
    github.comments.push({ id: 10 + number, repository: "acme/api", number, body: "Me too", by: "kim", at: now() });
  await poll();
  expect(texts(team)).toEqual([`kim commented on Crash: Me too\n${AT}/issues/1#issuecomment-11`]);
});

test("issues are listed by assignee, label and age, or by when they were opened", async () => {
  const { github, turnOn, errand, now, texts, team } = await startTrackers();
  const old = { labels: ["bug"], createdAt: now(-20 * DAY) };
  github.addIssue({ ...old, title: "Forgotten" });
  github.addIssue({ ...old, assignee: "kim" });
  github.addIssue({ ...old, labels: [] });
  github.addIssue({ ...old, closedAt: now() });
  github.addIssue({ ...old, title: "Fresh", createdAt: now() });
  github.addPull(old);
  await turnOn("Every day at 9am post the unassigned bugs in acme/api older than 2 weeks in #team");
  await turnOn("Every day at 10am post the issues opened in acme/api in #team");
  await errand.pass(2 * HOUR);
  await errand.pass(HOUR);
  expect(texts(team)).toEqual([
    expect.stringMatching(/^Open issues in acme\/api:\n.*Forgotten.*20 days old, unassigned.*$/),
    expect.stringMatching(/^In acme\/api:\n.*Fresh.*issue opened.*$/),
  ]);
});

test("an approval is told once, and no other review or earlier approval is", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  const pull = github.addPull({ title: "Cache" });
  github.review(pull, "ben", "APPROVED", now(-HOUR));
  await turnOn("When a PR in acme/api is approved, post it in #team");
  await turnOn("When someone requests changes on a PR in acme/api, post it in #team");
  github.review(pull, "kim", "CHANGES_REQUESTED", now());
  await poll();
  github.review(pull, "ben", "COMMENTED", now());
  github.review(pull, "kim", "APPROVED", now());
  github.failNext("rate_limited");
  await poll(3);
  expect(texts(team)).toEqual([
    `Cache (changes requested by kim)\n${AT}/pull/1`,
    `Cache (approved by kim)\n${AT}/pull/1`,
  ]);
});

test("a pull request is ready for review when it is opened as no draft, or leaves draft", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When a PR in acme/api is ready for review, post it in #team");
  github.addPull({ title: "Plain", createdAt: now() });
  github.addPull({ title: "Draft", createdAt: now(), draft: true });
  const on = github.addPull({ title: "Quick", createdAt: now() });
  github.events.push({ on, event: "ready_for_review", at: now(1000) });
  await poll(2);
  expect(texts(team).sort()).toEqual([
    `Plain (opened by lee)\n${AT}/pull/1`,
    `Quick (marked ready for review by kim)\n${AT}/pull/3`,
  ]);
});

test("other CI is seen by its check runs and statuses, and a token that can't read them is named once", async () => {
  const { github, turnOn, poll, now, texts, team, ana } = await startTrackers();
  const checks = [{ name: "old", app: "buildkite", result: "failure", at: now(-HOUR) }] as {
    name: string;
    app?: string;
    result: string;
    at: string;
  }[];
  github.pushes.push({ branch: "main", sha: "abc1234def", by: "kim", at: now(-HOUR), checks });
  await turnOn("When CI fails on main in acme/api, post it in #team");
  checks.push(
    { name: "Build", app: "buildkite", result: "failure", at: now() },
    { name: "job", app: "github-actions", result: "failure", at: now() },
    { name: "lint", result: "success", at: now() },
  );
  await poll(2);
  github.access.checkRuns = false;
  checks.push({ name: "ci/circleci", result: "error", at: now() });
  await poll(3);
  expect(texts(team)).toEqual([
    `Build failed on main in acme/api: commit abc1234, by kim\n${AT}/runs/1`,
    "ci/circleci failed on main in acme/api: commit abc1234, by kim\nhttps://ci.example.com/4",
  ]);
  expect(texts(ana).filter((text) => text.includes("may not read check runs in acme/api"))).toHaveLength(1);
});

test("a bot is known by its name without “[bot]”", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("New issues in acme/api go to #team, except ones opened by dependabot");
  github.addIssue({ author: "dependabot[bot]", createdAt: now() });
  github.addIssue({ title: "Crash", createdAt: now() });
  await poll();
  expect(texts(team)).toEqual([`Crash (opened by lee)\n${AT}/issues/2`]);
});

test("a merge into one branch is told with the fields that were named", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When a PR labelled migration merges into main in acme/api, post its number and title in #team");
  github.addPull({ title: "Add index", labels: ["migration"], mergedAt: now() });
  github.addPull({ labels: ["migration"], mergedAt: now(), base: "next" });
  github.addPull({ mergedAt: now() });
  await poll();
  expect(texts(team)).toEqual(["Number: 1\nTitle: Add index"]);
});

test("someone who is mentioned is known by their GitHub login", async () => {
  const { github, turnOn, errand, poll, now, texts, team, lee } = await startTrackers();
  await turnOn(`When <@${lee.id}> approves a PR in acme/api, post it in #team`, "lee-k");
  await turnOn(`Every day at 10am send <@${lee.id}> his open PRs in acme/api`);
  github.review(github.addPull({ title: "Cache", author: "kim" }), "lee-k", "APPROVED", now());
  github.review(github.addPull({ title: "Index", author: "lee-k" }), "kim", "APPROVED", now());
  await poll();
  await errand.pass(3 * HOUR);
  expect(texts(team)).toEqual([`Cache (approved by lee-k)\n${AT}/pull/1`]);
  expect(texts(lee)).toEqual([expect.stringMatching(/^Pull requests:\n.*Index.*$/)]);
});

test("words are looked for in an issue's description too", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When someone files an issue without a label in acme/api mentioning Safari, post it in #team");
  github.addIssue({ title: "Blank page", body: "Only in Safari.", createdAt: now() });
  github.addIssue({ title: "Safari hangs", labels: ["bug"], createdAt: now() });
  github.addIssue({ createdAt: now() });
  await poll();
  expect(texts(team)).toEqual([`Blank page (opened by lee)\n${AT}/issues/1`]);
});

test("whoever merges a pull request is not taken for its author", async () => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When a PR in acme/api is merged by Kim, post it in #team");
  await turnOn("When a PR in acme/api is merged by Lee, post it in #team");
  github.addPull({ title: "Cache", author: "lee", mergedAt: now() });
  await poll();
  expect(texts(team)).toEqual([`Cache (merged by kim)\n${AT}/pull/1`]);
});
