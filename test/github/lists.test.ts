import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startTrackers } from "../support/trackers.js";

const titlesIn = (text = "") => text.match(/(?<=• )\w+/g);

test.each([
  ["waiting on a review for over 2 days", "up for review for at least 2 days", ["Unasked", "Joined", "Asked"]],
  ["waiting for my review for over 2 days, my github login is kim", "up for review", ["Asked"]],
  ["open for over 2 days", "at least 2 days old", ["Unasked", "Joined", "Asked", "Late", "Again", "Readied"]],
])("pull requests %s", async (which, shown, titles) => {
  const { github, turnOn, errand, now, texts, team } = await startTrackers();
  const add = (title: string, reviewers: string[] = []) =>
    github.addPull({ title, reviewers, createdAt: now(-9 * DAY) });
  add("Unasked");
  github.requestReview(add("Joined", ["ben"]), "kim", now(-HOUR));
  github.requestReview(add("Asked"), "kim", now(-3 * DAY));
  github.requestReview(add("Late"), "kim", now(-HOUR));
  const again = add("Again", ["kim"]);
  github.review(again, "kim", "CHANGES_REQUESTED");
  github.requestReview(again, "kim", now(-HOUR));
  github.events.push({ on: add("Readied", ["kim"]), event: "ready_for_review", at: now(-HOUR) });
  expect(await turnOn(`Every day at 9am post in #team the PRs in acme/api ${which}`)).toContain(shown);
  await errand.pass(2 * HOUR);
  expect(titlesIn(texts(team)[0])).toEqual(titles);
  expect(texts(team)[0]).toContain("9 days old, waiting for review from kim for 3 days");
});

test.each([
  ["the open PRs in acme/api, newest first", "newest first", ["New", "Mid", "Old"]],
  ["the two newest PRs in acme/api", "newest first", ["New", "Mid"]],
  ["the open PRs in acme/api, oldest first", "oldest first", ["Old", "Mid", "New"]],
  ["the open PRs in acme/api, except Dependabot's", "dependabot", ["Old", "Mid", "New", "Pin"]],
  ["the Dependabot PRs in acme/api", "dependabot", ["Bump"]],
  ["the open PRs in acme/api, except bots", "bots", ["Old", "Mid", "New"]],
])("%s", async (which, shown, titles) => {
  const { github, turnOn, errand, now, texts, ana } = await startTrackers();
  for (const [title, days] of Object.entries({ Mid: 5, Old: 40, New: 1 }))
    github.addPull({ title, createdAt: now(-days * DAY) });
  github.addPull({ title: "Bump", author: "dependabot[bot]", createdAt: now() });
  github.addPull({ title: "Pin", author: "renovate[bot]", createdAt: now() });
  expect(await turnOn(`Every day at 9am send me ${which}`)).toContain(shown);
  await errand.pass(2 * HOUR);
  expect(titlesIn(texts(ana).at(-1))).toEqual(titles);
});

test("failing checks are named, and a token that may not read check runs goes by GitHub Actions", async () => {
  const { github, turnOn, errand, now, texts, team, ana } = await startTrackers();
  const add = (title: string, check: { name: string; app?: string; result: string }) => {
    const { sha } = github.addPull({ title });
    github.pushes.push({ branch: title, sha, by: "lee", at: now(), checks: [{ ...check, at: now() }] });
    return sha;
  };
  const run = (sha: string, conclusion: string, at: string) =>
    github.runs.push({ sha, conclusion, branch: "any", by: "lee", createdAt: at, updatedAt: at });
  run(add("Red", { name: "lint", app: "github-actions", result: "failure" }), "failure", now());
  add("Outside", { name: "ci/circleci", result: "error" });
  const mended = add("Green", { name: "lint", app: "github-actions", result: "success" });
  run(mended, "failure", now(-HOUR));
  run(mended, "success", now());
  expect(await turnOn("Every day at 9am post the acme/api PRs with failing checks in #team")).toContain(
    "has a failing check",
  );
  await errand.pass(2 * HOUR);
  expect(texts(team)[0]).toMatch(/Red .*, failing lint\n• Outside .*, failing ci\/circleci$/);
  github.access.checkRuns = false;
  await errand.pass(DAY);
  await errand.pass(DAY);
  expect(texts(team).map(titlesIn)).toEqual(Array(3).fill(["Red", "Outside"]));
  expect(texts(ana).filter((text) => text.includes("may not read check runs in acme/api"))).toHaveLength(1);
});

test("a failed job counts until its own workflow has run again", async () => {
  const { github, turnOn, errand, now, texts, team } = await startTrackers();
  for (const [title, workflow] of Object.entries({ Mended: 1, Namesake: 2 })) {
    const { sha } = github.addPull({ title });
    const runs = [
      { result: "failure", suite: 1, workflow: 1, at: now(-HOUR) },
      { result: "success", suite: 2, workflow, at: now() },
    ];
    const checks = runs.map((run) => ({ ...run, name: "build", app: "github-actions" }));
    github.pushes.push({ branch: title, sha, by: "lee", at: now(-HOUR), checks });
    for (const { result, at, ...run } of runs)
      github.runs.push({ ...run, sha, conclusion: result, branch: title, by: "lee", createdAt: at, updatedAt: at });
  }
  await turnOn("Every day at 9am post the acme/api PRs with failing checks in #team");
  await errand.pass(2 * HOUR);
  expect(titlesIn(texts(team)[0])).toEqual(["Namesake"]);
});

test("a check that is mended during a wait is not chased", async () => {
  const { github, errand, now, texts, team } = await startTrackers();
  const [, mended] = ["Red", "Mended"].map((title) => {
    const check = { name: "lint", app: "ci", result: "failure", at: now() };
    github.pushes.push({ branch: title, sha: github.addPull({ title }).sha, by: "lee", at: now(), checks: [check] });
    return check;
  });
  const text = { $template: "{{item.title}}: {{item.text}}" };
  await errand.install({
    steps: [
      { id: "pulls", action: "github.list_pull_requests", params: { repository: "acme/api" } },
      { id: "red", filter: "pulls", where: { left: { $ref: "item.checks_failing" }, op: "eq", right: true } },
      {
        id: "each",
        for_each: "red",
        steps: [
          { id: "pause", wait: "1h" },
          { id: "post", action: "slack.post_message", params: { channel: "#team", text }, auto: true },
        ],
      },
    ],
  });
  await errand.run();
  mended.result = "success";
  await errand.pass(2 * HOUR);
  expect(texts(team)).toEqual([expect.stringMatching(/^Red: .*failing lint$/)]);
});

test("checks are read for a list that only shows them", async () => {
  const { github, errand, now } = await startTrackers();
  const checks = [{ name: "lint", app: "ci", result: "failure", at: now() }];
  github.pushes.push({ branch: "red", sha: github.addPull().sha, by: "lee", at: now(), checks });
  await errand.install({
    steps: [
      { id: "pulls", action: "github.list_pull_requests", params: { repository: "acme/api" } },
      { id: "list", action: "data.list", params: { items: { $ref: "pulls.items" }, sort_by: "checks_failing" } },
    ],
  });
  expect(JSON.stringify(await errand.run())).toContain("failing lint");
});
