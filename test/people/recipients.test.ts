import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { startTrackers } from "../support/trackers.js";

async function startOnCall() {
  const office = await startTrackers();
  const { ben, lee, errand } = office;
  await office.turnOn(`Every Monday at 9am rotate on-call between <@${ben.id}> and <@${lee.id}> in #team`);
  await errand.pass(2 * HOUR);
  return office;
}

test("another chore reaches whoever is on call, and follows a swap", async () => {
  const { turnOn, say, errand, texts, ben, lee } = await startOnCall();
  expect(await turnOn("Every day at 3pm remind whoever is on call to check the queue")).toContain("the person on duty");
  await errand.pass(8 * HOUR);
  expect([texts(ben), texts(lee)]).toEqual([[expect.stringContaining("Check the queue")], []]);
  await say("swap Ben and Lee");
  await errand.pass(DAY);
  expect(texts(lee).at(-1)).toContain("Check the queue");
  expect(texts(ben).filter((text) => text.includes("Check the queue"))).toHaveLength(1);
});

test("whoever is on call can be asked, beside someone who is named", async () => {
  const { turnOn, errand, texts, ben, lee } = await startOnCall();
  await turnOn(`Every day at 3pm ask <@${lee.id}> and whoever is on call how the night went, and send me the answers`);
  await errand.pass(7 * HOUR);
  for (const asked of [ben, lee]) expect(texts(asked)[0]).toContain("How did the night go?");
});

test("a rota that does not exist, or is someone else's, is not used", async () => {
  const { say, click, lastPrivate, ana, ben } = await startOnCall();
  for (const [user, whom, duty] of [
    [ana, "on the support rota", "support"],
    [ben, "on call", "on-call"],
  ] as const) {
    await click(await say(`Every day at 3pm tell whoever is ${whom} “hi”`, user), "Turn on", { user });
    expect(lastPrivate(user).text).toContain(`no rota for ${duty}`);
  }
});

test("a rota reminds its own person, in turn", async () => {
  const { turnOn, errand, texts, ben, lee } = await startTrackers();
  await turnOn(`Triage rotates daily among <@${ben.id}> and <@${lee.id}>. Every day at 9am DM the one who has it.`);
  await errand.pass(2 * HOUR);
  expect([texts(ben), texts(lee)]).toEqual([[expect.stringContaining("Triage: it's your turn")], []]);
  await errand.pass(DAY);
  expect([texts(ben).length, texts(lee).length]).toEqual([1, 1]);
});

test("the assignee is reminded until it's done, and a ticket without one troubles nobody", async () => {
  const { linear, turnOn, poll, errand, now, texts, ana, lee } = await startTrackers();
  await turnOn(
    "When a ticket is created in Linear, remind the assignee to size it every hour until they say it's done",
  );
  const told = texts(ana).length;
  linear.addIssue({ title: "Export", assignee: "Lee Kim", createdAt: now() });
  linear.addIssue({ title: "Nobody's", createdAt: now() });
  await poll();
  expect(texts(lee)).toEqual([expect.stringMatching(/Please size it.*ENG-1 Export/s)]);
  await errand.pass(2 * HOUR);
  expect(texts(lee).length).toBeGreaterThan(1);
  expect(texts(ana).slice(told)).toEqual([]);
});

test("the reviewers are asked together, and the owner is asked about a stranger", async () => {
  const { github, turnOn, poll, now, texts, ana, lee } = await startTrackers();
  await turnOn("When a PR is opened in acme/api, ask the reviewers when they can look, and post the answers in #team");
  github.addPull({ title: "Cache", reviewers: ["kim", "lee-k"], createdAt: now() });
  await poll();
  expect(texts(lee)).toEqual([expect.stringMatching(/When can you look\?.*Cache/s)]);
  expect(texts(ana).at(-1)).toContain("Who is kim on GitHub?");
});

test("everyone with a pending review gets the DM, and the owner does not", async () => {
  const { github, turnOn, errand, texts, ana, lee } = await startTrackers();
  github.addPull({ title: "Cache", reviewers: ["lee-k"] });
  await turnOn("Weekdays at 9am, everyone with a pending review in acme/api gets a DM");
  const told = texts(ana).length;
  await errand.pass(2 * HOUR);
  expect([texts(lee), texts(ana).length]).toEqual([[expect.stringContaining("Cache")], told]);
});

test("a snoozable reminder keeps its words and its time", async () => {
  const { turnOn } = await startTrackers();
  const preview = await turnOn(
    "I want a snoozable reminder for piano practice, 7:30pm daily, that comes back till it's done",
  );
  expect(preview).toMatch(/7:30 PM.*“Piano practice”/s);
});

test("a reminder that is meant for others never falls to the owner", async () => {
  const { say } = await startTrackers();
  const draft = await say("dishwasher rota @Ben @Lee daily, remind them at 5pm and keep on until they say its emptied");
  expect(draft.text).toMatch(/until Done is pressed/);
  expect(draft.text).not.toMatch(/send you/i);
  const unnamed = await say("Every day at 5pm remind them to empty it, until they say it's done");
  expect(unnamed.labels).not.toContain("Turn on");
});

test("the second stage of an escalation comes only if there is still no answer", async () => {
  const { turnOn, slack, errand, texts, team, ana, ben, lee } = await startTrackers();
  const kim = slack.addUser("Kim");
  await turnOn(`If nobody answers in #team, after an hour ping <@${lee.id}>, after two <@${kim.id}>`);
  const answered = await slack.post(ben, team, "Is export broken?");
  await slack.post(ben, team, "Is import broken?");
  await errand.pass(MINUTE);
  await errand.pass(HOUR);
  expect([texts(lee).length, texts(kim).length]).toEqual([2, 0]);
  await slack.post(ana, team, "No", answered.ts);
  await errand.pass(HOUR + MINUTE);
  expect(texts(kim)).toEqual([expect.stringMatching(/in 2 hours:.*import/s)]);
});

test("one message sets up a rota and a chore that reaches whoever is on it", async () => {
  const { say, click, errand, slack, texts, team, ana, ben, lee } = await startTrackers();
  const both = await say(
    `Support duty goes <@${ben.id}>, <@${lee.id}>, switching each Monday. When someone posts in #team, ping whoever's on`,
  );
  await click(both, "Turn on all");
  await errand.pass(2 * HOUR);
  await slack.post(ana, team, "The printer is on fire");
  await errand.pass(7 * DAY);
  await slack.post(ana, team, "The lift is stuck");
  await errand.pass(MINUTE);
  expect([texts(ben), texts(lee)]).toEqual([
    [expect.stringContaining("Support duty: it's your turn"), expect.stringContaining("The printer is on fire")],
    [expect.stringContaining("Support duty: it's your turn"), expect.stringContaining("The lift is stuck")],
  ]);
});

test("the schedule that is asked for is the rota's, and the chore beside it still waits for its event", async () => {
  const { say, click, errand, slack, texts, team, ana, ben, lee } = await startTrackers();
  await say(`Cover goes <@${ben.id}>, <@${lee.id}>, a day each. When someone posts in #team, tell that day's person`);
  await click(await say("Every weekday at 9am"), "Turn on all");
  await errand.pass(2 * HOUR);
  await errand.pass(DAY);
  await slack.post(ana, team, "The lift is stuck");
  await errand.pass(MINUTE);
  expect([ben, lee].map((person) => texts(person).join().includes("The lift is stuck"))).toEqual([false, true]);
});
