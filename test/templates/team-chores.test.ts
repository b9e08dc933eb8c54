import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startFakeGitHub } from "../fakes/github.js";
import { START, using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

const ago = (ms: number) => new Date(START - ms).toISOString();

async function startTeam() {
  const github = await using(
    startFakeGitHub({ repositories: ["acme/api", "acme/web"], users: ["ana-k", "lee", "kim"] }),
  );
  const office = await startOffice({ GITHUB_TOKEN: github.token, GITHUB_API_URL: github.url });
  const team = office.slack.addChannel("team", { members: [office.ana, office.ben] });
  async function turnOn(sentence: string) {
    const draft = await office.say(sentence);
    const preview = draft.text;
    expect(preview).not.toMatch(/Not understood|Before it can run/);
    await office.click(draft, "Turn on");
    return preview;
  }
  return { ...office, github, team, turnOn };
}

test("a reminder arrives in its author's words", async () => {
  const { turnOn, errand, lastTo, team } = await startTeam();
  await turnOn("Remind #team every Monday at 9am to fill in timesheets");
  await errand.pass(2 * HOUR);
  expect(lastTo(team).text).toBe("Fill in timesheets");
});

test("a webhook's values are posted in the wording that was asked for", async () => {
  const { turnOn, errand, slack, ana, lastTo, team } = await startTeam();
  await turnOn('Give me a webhook that posts "Deployed {version}" to #team');
  const told = [...slack.messages(ana), ...slack.ephemerals(ana)].map(({ text }) => text).join("\n");
  const [path = "", token] = [/\/hooks\/[\w/-]+/.exec(told)?.[0], /Bearer ([\w.-]+)/.exec(told)?.[1]];
  await errand.request("POST", path, { version: "2.1" }, { authorization: `Bearer ${token}` });
  await errand.drain();
  expect(lastTo(team).text).toBe("Deployed 2.1");
});

test("a rotation mentions each person in turn, and neither a dry run nor a failed post uses up a turn", async () => {
  const { say, click, errand, slack, ana, ben, lastTo, team } = await startTeam();
  const people = `<@${ana.id}> <@${ben.id}>`;
  const draft = await say(`every day at 9am tag whose turn it is for support in #team, rotating through ${people}`);
  await click(draft, "Try it");
  expect(lastTo(ana).text).toContain("Post “Support: it's your turn, @Ana.” in #team");
  await click(draft, "Turn on");
  await errand.pass(2 * HOUR);
  slack.failNext("chat.postMessage", { error: "msg_too_long" });
  for (let day = 0; day < 3; day += 1) await errand.pass(DAY);
  expect(slack.messages(team).map(({ text }) => text)).toEqual(
    [ana, ben, ana].map(({ id }) => `Support: it's your turn, <@${id}>.`),
  );
});

test("a channel digest covers what was said since the last one, and is silent on a quiet day", async () => {
  const { turnOn, errand, slack, ana, ben, team } = await startTeam();
  const support = slack.addChannel("support", { members: [ana, ben] });
  await slack.post(ben, support, "Refunds are failing again");
  await turnOn("Every day at 9am post a recap of #support in #team");
  await errand.pass(2 * HOUR);
  await errand.pass(DAY);
  await slack.post(ana, support, "Refunds work now");
  await errand.pass(DAY);
  expect(slack.messages(team).map(({ text }) => text.replace(/ <?https:\S+/g, ""))).toEqual([
    "What was said in #support:\n• Ben: Refunds are failing again",
    "What was said in #support:\n• Ana: Refunds work now",
  ]);
});

test("a standup digest lists GitHub and Linear work by person, once", async () => {
  const { turnOn, errand, github, linear, slack, team } = await startTeam();
  github.addPull({ title: "Fix login", author: "lee", mergedAt: ago(HOUR) });
  github.addPull({ title: "Add search", author: "kim", repository: "acme/web", createdAt: ago(HOUR) });
  linear.addIssue({ title: "Plan the launch", createdAt: ago(HOUR) });
  await turnOn("Post a standup digest from acme/api, acme/web and Linear in #team every day at 9am");
  await errand.pass(2 * HOUR);
  await errand.pass(DAY);
  expect(slack.messages(team).map(({ text }) => text)).toMatchInlineSnapshot(`
    [
      "What changed:
    lee (1)
    • Fix login — pull request merged https://github.example.com/acme/api/pull/1

    kim (1)
    • Add search — pull request opened https://github.example.com/acme/web/pull/2

    Unassigned (1)
    • ENG-1 Plan the launch — created https://linear.example.com/issue/ENG-1",
    ]
  `);
});

test("a pull request's age in working days leaves out the weekend", async () => {
  const { turnOn, errand, github, lastTo, team } = await startTeam();
  github.addPull({ title: "From Friday", createdAt: ago(3 * DAY) });
  github.addPull({ title: "From Thursday", createdAt: ago(4 * DAY) });
  const preview = await turnOn("Post the PRs in acme/api older than 2 business days in #team weekdays at 9am");
  expect(preview).toContain("at least 2 working days old");
  await errand.pass(2 * HOUR);
  expect(lastTo(team).text.match(/From \w+/g)).toEqual(["From Thursday"]);
});

test("a channel gets the whole review queue, without drafts, bots or labels that were ruled out", async () => {
  const { turnOn, errand, github, lastTo, team } = await startTeam();
  github.addPull({ title: "Fix login", reviewers: ["kim"], createdAt: ago(2 * DAY) });
  github.addPull({ title: "Add search", author: "kim", createdAt: ago(5 * DAY) });
  github.addPull({ draft: true });
  github.addPull({ author: "dependabot[bot]" });
  github.addPull({ labels: ["On-Hold"] });
  await turnOn("Post the open PRs in acme/api in #team weekdays at 9am, skip anything labelled on-hold");
  await errand.pass(2 * HOUR);
  expect(lastTo(team).text).toMatchInlineSnapshot(`
    "Pull requests:
    • Add search (https://github.example.com/acme/api/pull/2) — by kim, 5 days old, waiting for review
    • Fix login (https://github.example.com/acme/api/pull/1) — by lee, 2 days old, waiting for review from kim"
  `);
});

test.each([
  "the PRs waiting for review in acme/api",
  "PRs in acme/api that need to be reviewed",
  "the PRs waiting in acme/api",
  "the review backlog in acme/api",
  "outstanding code reviews in acme/api",
  "PRs in acme/api waiting on Kim's review",
  "my review queue, my github login is kim",
  "my pending code reviews, my github login is kim",
  "the PRs in acme/api that are waiting for my review, my github login is kim",
  "the pull requests waiting for my review, my github login is kim",
])("%s leave out those that are back with their author", async (which) => {
  const { turnOn, errand, github, lastTo, ana } = await startTeam();
  const add = (title: string) => github.addPull({ title, reviewers: ["kim", "ana-k"] });
  const [, back, pushed, askedAgain, half] = [add("New"), add("Back"), add("Pushed"), add("Again"), add("Half")];
  for (const pull of [back, pushed, askedAgain]) github.review(pull, "ana-k", "CHANGES_REQUESTED");
  pushed.sha = "newer";
  github.requestReview(askedAgain, "ana-k");
  github.review(half, "ana-k", "APPROVED");
  github.review(github.addPull({ title: "Done" }), "kim", "APPROVED");
  await turnOn(`Every day at 9am send me ${which}`);
  await errand.pass(2 * HOUR);
  expect(lastTo(ana).text.match(/(?<=• )\w+/g)).toEqual(["New", "Pushed", "Again", "Half"]);
});

test.each(["for 2 days", "2 days", "over a day"])("PRs waiting %s are that old, and wait for a review", async (age) => {
  const { turnOn, errand, github, lastTo, ana } = await startTeam();
  github.addPull({ title: "Old", createdAt: ago(4 * DAY) });
  github.addPull({ title: "New", createdAt: ago(HOUR) });
  github.review(github.addPull({ title: "Back", createdAt: ago(4 * DAY) }), "kim", "CHANGES_REQUESTED");
  await turnOn(`Every day at 9am send me the PRs in acme/api waiting ${age}`);
  await errand.pass(2 * HOUR);
  expect(lastTo(ana).text.match(/(?<=• )\w+/g)).toEqual(["Old"]);
});

test("my review queue asks my login once, and learns whose unassigned pull requests are not mine", async () => {
  const { say, click, errand, github, slack, lastTo, ana, ben } = await startTeam();
  const request = "Every day at 9am tell me which PRs in acme/api are waiting for my review";
  github.addPull({ title: "Fix login", reviewers: ["ana-k"], createdAt: ago(2 * DAY) });
  github.addPull({ title: "For Kim", reviewers: ["kim"] });
  github.addPull({ title: "Add search", createdAt: ago(DAY) });
  expect((await say(request)).text).toBe("What is your GitHub login? I only ask once.");
  const draft = await say("it's @ana-k");
  await click(draft, "Turn on");
  await errand.pass(2 * HOUR);
  expect(
    slack
      .messages(ana)
      .slice(-2)
      .map(({ text }) => text),
  ).toMatchInlineSnapshot(`
    [
      "Pull requests waiting for ana-k's review:
    • Fix login (https://github.example.com/acme/api/pull/1) — by lee, 2 days old, waiting for review from ana-k",
      "Review queue (acme/api) has 1 question for you.
    Add search (https://github.example.com/acme/api/pull/3)
    by lee, 1 day old, waiting for review
    I have no rule for this one yet.",
    ]
  `);
  await click(lastTo(ana), "Not mine");

  github.addPull({ title: "Tidy imports" });
  github.addPull({ title: "Speed up export", reviewers: ["ana-k"] });
  const before = slack.messages(ana).length;
  await errand.pass(DAY);
  const [list, ...others] = slack.messages(ana).slice(before);
  expect(others).toEqual([]);
  expect(list?.text).toContain("Speed up export");
  expect(list?.text).not.toContain("Tidy imports");

  await errand.restart();
  await slack.connected();
  expect((await say(request)).text).toContain("You are ana-k on GitHub, as you told me before.");
  expect((await say(request, ben)).text).toContain("What is your GitHub login?");
});

test("a mention becomes a ticket on a yes, and the next from that person needs no question", async () => {
  const { turnOn, click, errand, slack, linear, lastTo, ana, ben, team } = await startTeam();
  await turnOn("When someone mentions me in #team, ask whether to file a ticket");
  await errand.pass(HOUR);
  await slack.post(ben, team, `<@${ana.id}> can you fix the export?`);
  await errand.drain();
  expect(lastTo(ana).text).toMatch(/can you fix the export\?[\s\S]*Author: Ben/);
  await click(lastTo(ana), "File ticket");
  await slack.post(ben, team, `<@${ana.id}> and the import`);
  await errand.drain();
  expect(linear.issues.map(({ title }) => title)).toEqual(["@Ana can you fix the export?", "@Ana and the import"]);
});
