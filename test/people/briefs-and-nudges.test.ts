import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { hoursIn, isDuring } from "../../src/workflow/values/hours.js";
import { startTrackers } from "../support/trackers.js";

test("a recap for a channel is one post, with the releases of its stretch and the finished tickets", async () => {
  const { github, linear, turnOn, errand, now, texts, team } = await startTrackers();
  github.releases.push(
    { tag: "v1.0", createdAt: now(-9 * DAY), publishedAt: now(-9 * DAY) },
    { tag: "v1.1", createdAt: now(-9 * DAY), publishedAt: now() },
    { tag: "v1.2", createdAt: now(), publishedAt: null },
  );
  linear.addIssue({ title: "Faster search", completedAt: now() });
  await turnOn(
    "Put together a daily 9am wrap-up for #team of the releases in acme/api and which ENG tickets got closed",
  );
  await errand.pass(2 * HOUR);
  expect(texts(team)).toEqual([expect.stringMatching(/v1\.1[\s\S]*Faster search/)]);
  expect(texts(team)[0]).not.toMatch(/v1\.[02]/);
});

test("whoever owes a review is the one who is reminded", async () => {
  const { github, turnOn, errand, texts, lee } = await startTrackers();
  github.addPull({ title: "Cache", reviewers: ["lee-k"] });
  await turnOn("Every day at 9am remind everyone who still owes a review on acme/api");
  await errand.pass(2 * HOUR);
  expect(texts(lee)).toEqual([expect.stringContaining("Cache")]);
});

test("an event outside the hours is skipped, and one within them is told", async () => {
  const { linear, turnOn, poll, errand, now, texts, team } = await startTrackers();
  const preview = await turnOn("When a Linear ticket is created, post it in #team, but only during work hours");
  expect(preview).toContain("it is on a weekday between 9:00 AM and 5:00 PM");
  linear.addIssue({ title: "Early", createdAt: now() });
  await poll();
  await errand.pass(2 * HOUR);
  linear.addIssue({ title: "In time", createdAt: now() });
  await poll(2);
  expect(texts(team)).toEqual([expect.stringContaining("In time")]);
});

test("a ticket that somebody takes in time is not reported as unassigned", async () => {
  const { linear, turnOn, poll, errand, now, texts, team } = await startTrackers();
  await turnOn("If an ENG ticket is still unassigned after 2 hours, post it in #team");
  linear.addIssue({ title: "Left", createdAt: now() });
  linear.addIssue({ title: "Taken", createdAt: now() });
  await poll();
  expect(texts(team)).toEqual([]);
  Object.assign(linear.issues[1] ?? {}, { assignee: "Lee Kim" });
  await errand.pass(3 * HOUR);
  expect(texts(team)).toEqual([expect.stringContaining("Left")]);
});

test.each([
  ["22:00-07:00", "2027-03-06T05:59:00Z", true],
  ["22:00-07:00", "2027-03-06T06:00:00Z", false],
  ["sat sun", "2027-03-05T23:00:00Z", true],
  ["sat sun", "2027-03-05T22:59:00Z", false],
])("“%s” in Amsterdam at %s: %s", (hours, moment, holds) => {
  expect(isDuring(Date.parse(moment), "Europe/Amsterdam", hoursIn(hours))).toBe(holds);
});

test.each([
  ["When someone's review is requested on acme/api, send them a DM", /essage each reviewer/],
  ["When someone opens a PR in acme/api, send them a DM", /essage the author/],
  [
    "Good morning message at 7:30 please: my calendar and starred emails",
    /^(?![\s\S]*• Star)[\s\S]*calendar[\s\S]*starred/,
  ],
  ["When a Linear ticket moves to Ready for Review, tell me", /“Ready for Review”/],
  ["On Fridays ask the owners of overdue ENG tickets to take another look", /assignee.*Please take another look/],
  ["If a PR in acme/api gets the do not merge label, tell me", /gets the label “do not merge”/],
  ["When a draft PR in acme/api becomes ready for review, tell me", /leaves draft\.(?![\s\S]*is a draft)/],
  ["When a Linear ticket's priority is raised to urgent, tell me, even on weekends", /gets a priority[\s\S]*“urgent”/],
  ["Mondays at 9: open issues in acme/api and overdue ENG tickets, in #team", /List the open issues[\s\S]*#team/],
  ["Every Wednesday at 9am remind the assignees about overdue ENG tickets", /essage the assignee/],
  [
    "Fridays at 4 post a note in #team listing closed issues and new releases in acme/api",
    /closed in acme\/api[\s\S]*releases published in acme\/api/,
  ],
  ["Every day at 10am remind PR authors in acme/api about their PRs with changes requested", /essage the author/],
  ["Tell me when a PR is opened in acme/api. Ignore drafts and bots", /not a draft and a person/],
  [
    "Tell #team when a Linear ticket is created, with the title and assignee",
    /Post in #team.*title.*(assignee|person)/,
  ],
  ["Tell me when a ticket is labelled bug in Linear", /gets the label “bug”/],
  ["Post new acme/api issues in #team, never on weekends", /it is not on a weekend/],
])("%s", async (sentence, reply) => {
  const { say } = await startTrackers();
  expect((await say(sentence)).text).toMatch(reply);
});

test.each([
  ["older than 2 days", 50, 45],
  ["open for more than 4 hours", 4, 2],
])("a ticket is %s as soon as that time has passed", async (words, hoursOld, hoursYoung) => {
  const { linear, turnOn, errand, now, texts, team } = await startTrackers();
  linear.addIssue({ title: "Old", createdAt: now(-hoursOld * HOUR) });
  linear.addIssue({ title: "Young", createdAt: now(-hoursYoung * HOUR) });
  await turnOn(`Every hour post the ENG tickets ${words} in #team`);
  await errand.pass(HOUR);
  expect(texts(team)).toEqual([expect.stringContaining("Old")]);
  expect(texts(team)[0]).not.toContain("Young");
});

test("a ticket that is closed in time is not reported as still open", async () => {
  const { linear, turnOn, poll, errand, now, texts, team } = await startTrackers();
  await turnOn("If an ENG ticket is still open after 2 hours, post it in #team");
  linear.addIssue({ title: "Left", createdAt: now() });
  const closed = linear.addIssue({ title: "Closed", createdAt: now() });
  await poll();
  closed.completedAt = now();
  await errand.pass(3 * HOUR);
  expect(texts(team)).toEqual([expect.stringContaining("Left")]);
});

test("what was opened and finished since the last list is still listed as opened", async () => {
  const { github, linear, turnOn, errand, now, texts, team } = await startTrackers();
  linear.addIssue({ title: "Quick fix", createdAt: now(), completedAt: now() });
  github.addPull({ title: "Typo", createdAt: now(), mergedAt: now() });
  await turnOn("Every day at 9am post the ENG tickets that were created in #team");
  await turnOn("Every day at 9am post the PRs that were opened in acme/api in #team");
  await errand.pass(2 * HOUR);
  expect(texts(team).filter((text) => /Quick fix|Typo/.test(text))).toHaveLength(2);
});

test("tickets are listed by project and by the current cycle", async () => {
  const { linear, turnOn, errand, now, texts, team } = await startTrackers();
  const [project, cycle] = [{ name: "Checkout" }, { startsAt: now(-DAY), endsAt: now(DAY) }];
  linear.addIssue({ title: "Wanted", project, cycle });
  linear.addIssue({ title: "Other project", cycle });
  linear.addIssue({ title: "Other cycle", project, cycle: { startsAt: now(DAY), endsAt: now(9 * DAY) } });
  await turnOn("Every day at 9am post in #team the ENG tickets in the Checkout project in the current cycle");
  await errand.pass(2 * HOUR);
  expect(texts(team)).toEqual([expect.stringContaining("Wanted")]);
  expect(texts(team)[0]).not.toContain("Other");
});

test.each(["is reopened", "moves from Done to Todo"])("only a ticket that %s is told", async (words) => {
  const { linear, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn(`When an ENG ticket ${words}, post it in #team`);
  linear.addIssue({ title: "Back again", status: "Done", steps: [{ at: now(), status: "Todo" }] });
  linear.addIssue({ title: "Planned", status: "Backlog", steps: [{ at: now(), status: "Todo" }] });
  await poll();
  expect(texts(team)).toEqual([expect.stringContaining("Back again")]);
});

test.each([
  ["an outside contributor", ["Second", "First"]],
  ["a first-time contributor", ["First"]],
])("a pull request from %s is told apart", async (who, titles) => {
  const { github, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn(`When ${who} opens a PR in acme/api, post it in #team`);
  github.addPull({ title: "Ours", createdAt: now(1000) });
  github.addPull({ title: "Second", createdAt: now(2000), association: "CONTRIBUTOR" });
  github.addPull({ title: "First", createdAt: now(3000), association: "FIRST_TIME_CONTRIBUTOR" });
  await poll();
  expect(texts(team).map((text) => text.split(" ")[0])).toEqual(titles);
});
