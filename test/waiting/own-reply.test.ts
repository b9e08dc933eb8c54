import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { planned } from "../planner/setup.js";
import { startTrackers } from "../support/trackers.js";

const DANA = "dana@gridco.example";
const REPLY = { from: "you@example.com", to: DANA, labels: ["SENT"] };

test("a mail that stays unanswered is told once, and one that was answered never", async () => {
  const { turnOn, mailbox, errand, poll, texts, ana } = await startTrackers();
  const preview = await turnOn("If I haven't replied to an email from gridco.example within 2 days, remind me");
  expect(preview).toMatch(/after 2 days.*if you have not answered/i);
  await poll();
  const before = texts(ana).length;
  const [, answered, continued] = ["Waiting", "Answered", "Continued"].map((subject) =>
    mailbox.deliver({ from: DANA, subject }),
  );
  mailbox.deliver({ from: "lee@elsewhere.example", subject: "Stranger" });
  mailbox.deliver({ from: "no-reply@gridco.example", subject: "Meter reading" });
  await poll();
  for (const { threadId } of [answered, continued]) mailbox.deliver({ ...REPLY, threadId });
  await errand.pass(DAY);
  mailbox.deliver({ from: DANA, subject: "One more thing", threadId: continued.threadId });
  await poll();
  expect(texts(ana)).toHaveLength(before);
  await errand.pass(DAY + MINUTE);
  expect(texts(ana).slice(before)).toEqual([
    expect.stringMatching(/You haven't answered this in 2 days:[\s\S]*Waiting/),
  ]);
  await errand.pass(3 * DAY);
  expect(texts(ana).slice(before + 1)).toEqual([expect.stringContaining("One more thing")]);
});

test("a list holds what has waited long enough, until it is answered", async () => {
  const { turnOn, mailbox, errand, texts, ana, clock } = await startTrackers();
  const old = { from: DANA, receivedAt: clock.now() - 3 * DAY };
  const [waiting, answered] = ["Waiting", "Answered"].map((subject) => mailbox.deliver({ ...old, subject }));
  mailbox.deliver({ ...REPLY, threadId: answered.threadId });
  mailbox.deliver({ from: DANA, subject: "Fresh" });
  expect(await turnOn("Every hour list the emails I haven't answered for more than a day")).toContain(
    "that you have not answered for 1 day",
  );
  const before = texts(ana).length;
  for (const _hour of [1, 2]) await errand.pass(HOUR);
  mailbox.deliver({ ...REPLY, threadId: waiting.threadId });
  await errand.pass(HOUR);
  const lists = texts(ana).slice(before);
  expect(lists.map((list) => list.match(/Waiting|Answered|Fresh/g))).toEqual([["Waiting"], ["Waiting"]]);
});

test.each([
  ["If I don't answer a customer email within 4 hours, ping me", "4 hours"],
  ["if there is an email from lee@example.com and I don't reply in 2 days, remind me", "2 days"],
  ["Every day at 4pm list the emails I haven't answered for a day from gridco.example", "1 day"],
])("“%s” combines with the rest", async (sentence, length) => {
  const { workflow, questions } = await planned(sentence);
  expect(questions).toEqual([]);
  expect(JSON.stringify(workflow?.steps[0])).toMatch(new RegExp(`"(wait|unanswered_for)":"${length}"`));
});

test("what is ordered before the condition does not wait", async () => {
  const { workflow } = await planned(
    `When mail from ${DANA} arrives, star it, and if I haven't replied in 2 days remind me`,
  );
  expect(workflow?.steps.slice(0, 3)).toMatchObject([
    { action: "gmail.star" },
    { wait: "2 days" },
    { action: "gmail.check_answered" },
  ]);
});

test("mail that is named with no event is never taken for a reminder's words", async () => {
  const sentence = `Mail from ${DANA} that I haven't answered in 2 days: remind me until I deal with it`;
  const [{ field }] = (await planned(sentence)).questions;
  const { workflow } = await planned(sentence, { [field]: "Yes" });
  expect(workflow?.trigger).toMatchObject({ source: "gmail.message", params: { from: DANA } });
  expect(JSON.stringify(workflow?.steps)).toMatch(/2 days.*gmail.check_answered.*errand.remind_until_done/);
});

test.each(["draft a reply saying", "draft a reply:"])("the words of a reply are no condition: %s", async (order) => {
  const { workflow } = await planned(`When mail from ${DANA} arrives, ${order} I haven't replied yet as I am away`);
  expect(workflow?.steps[0]).toMatchObject({ params: { body: "I haven't replied yet as I am away" } });
});

const unanswered = (since: string) => ({
  id: "mail",
  action: "gmail.search_threads",
  params: { query: "in:inbox", since, unanswered_for: "2 days" },
});

test("a period that is shorter than the wait is refused, and not taken for no mail", async () => {
  const { errand } = await startTrackers();
  await errand.install({ steps: [unanswered("24h")] });
  expect((await errand.run()).error).toContain("Look further back than that, or shorten the wait.");
});

test("more mail than can be checked is said, and is not read over and over", async () => {
  const { errand, mailbox, clock, texts, ana } = await startTrackers();
  for (let mail = 0; mail <= 500; mail += 1)
    mailbox.deliver({ from: "no-reply@gridco.example", subject: `Reading ${mail}`, receivedAt: clock.now() - 3 * DAY });
  await errand.install({ steps: [unanswered("14 days")] });
  await errand.run();
  expect(texts(ana).join("\n")).toContain("I checked only the newest 500 mails for an answer.");
  const sort = { id: "sort", action: "llm_classify", input_from: "mail", categories: ["customer"] };
  const star = { id: "act", rules: [{ category: "customer", action: "gmail.star", auto: true }] };
  await errand.install({ steps: [unanswered("14 days"), sort, star] });
  await errand.run();
  expect((await errand.get("/api/runs")).total).toBe(2);
});
