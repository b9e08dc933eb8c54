import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startTrackers } from "../support/trackers.js";

const AT = "https://linear.example.com/issue";

test("a new ticket is told once, through a rate limit and an outage, and a changed one is not new", async () => {
  const { linear, turnOn, poll, now, texts, team } = await startTrackers();
  const old = linear.addIssue({ title: "Old", createdAt: now(-HOUR) });
  await turnOn("When a Linear ticket is created, post it in #team");
  old.steps = [{ at: now(), status: "In Review" }];
  linear.addIssue({ title: "Login fails", creator: "Kim", priority: 1, createdAt: now() });
  linear.failNext("rate_limited", "server_error");
  await poll(5);
  expect(texts(team)).toEqual([`ENG-2 Login fails: created by Kim (Todo, urgent, unassigned)\n${AT}/ENG-2`]);
});

test("a status that a ticket only passed through between two polls is told", async () => {
  const { linear, turnOn, poll, now, texts, team } = await startTrackers();
  const ticket = linear.addIssue({ title: "Search" });
  await turnOn("When an ENG ticket moves to In Review, post it in #team");
  ticket.steps = [
    { at: now(), status: "In Review" },
    { at: now(1000), label: "ui" },
    { at: now(2000), status: "Done" },
  ];
  await poll(2);
  expect(texts(team)).toEqual([`ENG-1 Search: moved to In Review by Kim\n${AT}/ENG-1`]);
});

test("a ticket is assigned to me by a change or from its start", async () => {
  const { linear, turnOn, poll, now, texts, team } = await startTrackers();
  const ticket = linear.addIssue({ title: "Handed on" });
  await turnOn("When a Linear ticket is assigned to me, post it in #team");
  ticket.steps = [{ at: now(), assignee: "You" }];
  linear.addIssue({ title: "Born mine", assignee: "You", createdAt: now() });
  linear.addIssue({ title: "Not mine", assignee: "Kim", createdAt: now() });
  await poll();
  expect(
    texts(team)
      .map((text) => text.split(":")[0])
      .sort(),
  ).toEqual(["ENG-1 Handed on", "ENG-2 Born mine"]);
});

test("a new ticket can be commented on", async () => {
  const { linear, turnOn, poll, now } = await startTrackers();
  await turnOn('When a new Linear ticket is created, comment "Looking" on it');
  const { id } = linear.addIssue({ title: "Crash", createdAt: now() });
  await poll();
  expect(linear.comments).toMatchObject([{ issueId: id, body: expect.stringMatching(/^Looking/) }]);
});

test("open tickets are listed by status, assignee, label and age", async () => {
  const { linear, turnOn, errand, now, texts, team } = await startTrackers();
  const wanted = { assignee: "Lee Kim", labels: ["customer"], status: "Backlog", createdAt: now(-10 * DAY) };
  linear.addIssue({ ...wanted, title: "Export" });
  for (const other of [
    { assignee: "Ben" },
    { labels: [] },
    { status: "Todo" },
    { createdAt: now() },
    { completedAt: now() },
  ])
    linear.addIssue({ ...wanted, title: "Other", ...other });
  await turnOn(
    "Every day at 9am post the Linear tickets in the backlog assigned to Lee, labelled customer and older than 7 days in #team",
  );
  await errand.pass(2 * HOUR);
  expect(texts(team)).toEqual([
    expect.stringMatching(/^Open in Linear:\n.*ENG-1 Export.*Backlog, assigned to Lee Kim, 10 days old.*$/),
  ]);
});

test("time in a status counts from the move, and not from the ticket's creation", async () => {
  const { linear, turnOn, errand, now, texts, team } = await startTrackers();
  for (const [title, days] of Object.entries({ Stuck: 4, Fresh: 1 }))
    linear.addIssue({ title, createdAt: now(-10 * DAY) }).steps = [{ at: now(-days * DAY), status: "In Review" }];
  await turnOn("Every day at 9am post the ENG tickets that have been in review for more than 2 days in #team");
  await errand.pass(2 * HOUR);
  expect(texts(team)).toEqual([expect.stringMatching(/^Open in Linear:\n.*ENG-1 Stuck.*$/)]);
});

test("a label that is called like a status is a label", async () => {
  const { linear, turnOn, poll, now, texts, team } = await startTrackers();
  const ticket = linear.addIssue({ title: "Search" });
  await turnOn("Whenever an ENG ticket is labelled blocked, yell at #team");
  ticket.steps = [{ at: now(), label: "blocked" }];
  await poll();
  expect(texts(team)).toEqual([`ENG-1 Search: labelled blocked by Kim\n${AT}/ENG-1`]);
});

test("a ticket that went to the trash during a wait is not told", async () => {
  const { errand, clock, linear, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn("When a Linear ticket is created, wait 2 hours, then post it in #team");
  const deleted = linear.addIssue({ title: "Mistake", createdAt: now() });
  linear.addIssue({ title: "Real", createdAt: now() });
  await poll();
  deleted.trashed = true;
  clock.advance(2 * HOUR);
  await errand.drain();
  expect(texts(team)).toEqual([expect.stringContaining("ENG-2 Real")]);
});

test("a status binds only the event that it is said of", async () => {
  const { linear, click, say, poll, now, texts, team } = await startTrackers();
  const add = (title: string, status: string) => linear.addIssue({ title, status });
  const [back, ready, started] = [add("Back", "Done"), add("Ready", "Backlog"), add("Started", "Todo")];
  await click(await say("When an ENG ticket is reopened or moved to Todo, post it in #team"), "Turn on all");
  back.steps = started.steps = [{ at: now(), status: "In Progress" }];
  ready.steps = [{ at: now(), status: "Todo" }];
  await poll(2);
  expect(
    texts(team)
      .map((text) => text.split(":")[0])
      .sort(),
  ).toEqual(["ENG-1 Back", "ENG-2 Ready"]);
});

test.each([
  ["sorted by priority", "highest first", ["Urgent", "Medium", "Low", "None"]],
  ["lowest priority first", "by priority", ["Low", "Medium", "Urgent", "None"]],
  ["newest first", "newest first", ["Medium", "Urgent", "None", "Low"]],
])("tickets are listed %s", async (order, shown, titles) => {
  const { linear, turnOn, errand, now, texts, team } = await startTrackers();
  for (const [at, [title, priority]] of Object.entries({ Low: 4, None: 0, Urgent: 1, Medium: 3 }).entries())
    linear.addIssue({ title, priority, createdAt: now((at - 9) * HOUR) });
  expect(await turnOn(`Every day at 9am post the open ENG tickets in #team, ${order}`)).toContain(shown);
  await errand.pass(2 * HOUR);
  expect(texts(team)[0]?.match(/(?<=• ENG-\d )\w+/g)).toEqual(titles);
});
