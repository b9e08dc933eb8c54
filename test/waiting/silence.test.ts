import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { team } from "./team.js";

test("only a message that nobody else answered is passed on", async () => {
  const o = await team();
  const { slack, channel, cy, dee } = o;
  await o.turnOn("If nobody answers in #team within an hour, ping @Ben.");
  const [helped, ignored] = [
    await slack.post(cy, channel, "Where is the key?"),
    await slack.post(cy, channel, "Is export broken?"),
  ];
  await slack.post(dee, channel, "Under the mat", helped.ts);
  await slack.post(cy, channel, "Anyone?", ignored.ts);
  await o.errand.drain();
  await o.errand.pass(59 * MINUTE);
  expect(slack.messages(o.ben)).toEqual([]);
  await o.errand.pass(MINUTE);
  expect(slack.messages(o.ben)).toHaveLength(1);
  expect(o.lastTo(o.ben).text).toMatch(
    /Nobody has answered this in 1 hour:\nCy in #team: Is export broken\?\n.*archives/,
  );
});

test("those who have not posted are reminded, or named", async () => {
  const o = await team();
  const old = await o.slack.post(o.dee, o.channel, "Yesterday's update");
  await o.until("00:00");
  await o.turnOn("Every day at 11am remind whoever hasn't posted in #team");
  await o.turnOn("Every day at noon tell me who hasn't posted in #team");
  await o.slack.post(o.ana, o.channel, "My update");
  await o.slack.post(o.ben, o.channel, "Mine too", old.ts);
  await o.until("11:00");
  expect([o.ben, o.cy, o.dee].map((person) => o.slack.messages(person).length)).toEqual([0, 1, 1]);
  expect(o.lastTo(o.cy).text).toBe("A reminder from Ana: you haven't posted in #team today yet.");
  await o.slack.post(o.cy, o.channel, "Sorry, here it is");
  await o.errand.pass(HOUR);
  expect(o.lastTo(o.ana).text).toBe("Not posted in #team today: Dee.");
});

test("a customer's silence gets one draft, addressed to them", async () => {
  const o = await team();
  const sent = (subject: string, to: string, days: number) =>
    o.mailbox.write({ subject, to, receivedAt: o.clock.now() - days * DAY });
  const { threadId } = sent("Our offer", "pat@client.example", 6);
  sent("Lunch", "ben@example.com", 6);
  sent("Fresh", "kim@client.example", 0);
  o.mailbox.deliver({ threadId: sent("Answered", "sam@client.example", 6).threadId });
  await o.turnOn("If a customer hasn't replied in five days, draft a follow-up.");
  await o.until("09:00");
  expect(o.lastTo(o.ana).text).toContain(
    "No reply yet from pat@client.example to “Our offer”. A follow-up waits in your Drafts.",
  );
  await o.errand.pass(DAY);
  expect(o.mailbox.drafts).toMatchObject([
    { threadId, mail: { subject: "Re: Our offer", to: [{ address: "pat@client.example" }] } },
  ]);
});

test("only the people named are chased", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am DM anyone out of @Ben and @Cy who still hasn't written in #team");
  await o.slack.post(o.ben, o.channel, "Mine");
  await o.until("11:00");
  expect([o.ben, o.cy, o.dee].map((person) => o.slack.messages(person).length)).toEqual([0, 1, 0]);
});

test("the owner hears only on the days when someone has not posted", async () => {
  const o = await team();
  await o.turnOn("If @Ben hasn't written anything in #team by 11am, tell me");
  const told = () => o.slack.messages(o.ana).filter(({ text }) => /Not posted|Everyone has/.test(text));
  await o.slack.post(o.ben, o.channel, "Mine");
  await o.until("11:00");
  expect(told()).toEqual([]);
  await o.until("11:00");
  expect(told().map(({ text }) => text)).toEqual([expect.stringMatching(/today: Ben\./)]);
});

test("a follow-up can be kept to one domain and subject", async () => {
  const o = await team();
  const sent = (subject: string, to: string) => o.mailbox.write({ subject, to, receivedAt: o.clock.now() - 8 * DAY });
  const { threadId } = sent("Our quote", "pat@client.example");
  sent("Lunch", "pat@client.example");
  sent("Your quote", "kim@other.example");
  o.mailbox.write({ subject: "Last Tuesday's quote", to: "pat@client.example", receivedAt: o.clock.now() - 6 * DAY });
  const preview = await o.turnOn(
    "If mail I sent to client.example with “quote” in the subject gets no reply for five working days, draft a follow-up",
  );
  expect(preview).toContain("to client.example with “quote” in the subject that has had no answer for 5 working days");
  await o.until("09:00");
  expect(o.mailbox.drafts).toMatchObject([{ threadId }]);
});

test.each([
  ["When a question in #team sits for 2 hours with no reply, let @Ben know", "2 hours"],
  ["No response in #team within 10 min -> ping @Ben", "10 minutes"],
  ["If @Cy posts in #team and no one responds in 3 hours, DM me the link", "3 hours"],
])("the parts of a silence come in any order: %s", async (sentence, length) => {
  expect(await (await team()).turnOn(sentence)).toContain(`Nobody has answered this in ${length}`);
});

test("a reminder about unanswered mail keeps to the domain that was named", async () => {
  const o = await team();
  const sent = (subject: string, to: string) => o.mailbox.write({ subject, to, receivedAt: o.clock.now() - 8 * DAY });
  sent("Our order", "pat@vendor.example");
  sent("Lunch", "kim@client.example");
  await o.turnOn("When I email someone at vendor.example and hear nothing for 3 days, remind me to chase");
  await o.until("09:00");
  expect(o.lastTo(o.ana).text).toContain("Our order");
  expect(o.lastTo(o.ana).text).not.toContain("Lunch");
});

test("a deadline for posting is when the silent are chased", async () => {
  const o = await team();
  await o.turnOn("Every day, if @Ben hasn't posted in #team by 11, send him a reminder");
  await o.until("10:59");
  expect(o.slack.messages(o.ben)).toEqual([]);
  await o.until("11:00");
  expect([o.ben, o.cy].map((person) => o.slack.messages(person).length)).toEqual([1, 0]);
});

test("only the owner's own unanswered post is brought up", async () => {
  const o = await team();
  await o.turnOn("If my post in #team gets no answer in 4 hours, remind me to bump it");
  const before = o.slack.messages(o.ana).length;
  await o.slack.post(o.cy, o.channel, "Where is the key?");
  await o.slack.post(o.ana, o.channel, "Is export broken?");
  await o.errand.drain();
  await o.errand.pass(4 * HOUR);
  expect(o.slack.messages(o.ana).slice(before)).toMatchObject([{ text: expect.stringContaining("Is export broken?") }]);
});

test("a rule that everyone should post chases those who have not", async () => {
  const o = await team();
  await o.turnOn("Everyone in #team should post by 11 every day. Nudge the ones who haven't");
  await o.slack.post(o.ben, o.channel, "Mine");
  await o.until("11:00");
  expect([o.ben, o.cy, o.dee].map((person) => o.slack.messages(person).length)).toEqual([0, 1, 1]);
});

test("posts count from the day that is named, and someone who is excused is left alone", async () => {
  const o = await team();
  await o.slack.post(o.cy, o.channel, "Monday's update");
  const preview = await o.turnOn(
    "Every Thursday at 11am remind everyone in #team who hasn't posted since Tuesday, except @Dee",
  );
  expect(preview).toMatch(/since Tuesday, except .*Dee/);
  await o.until("00:00");
  await o.slack.post(o.ben, o.channel, "Tuesday's update");
  await o.errand.pass(2 * DAY);
  await o.until("11:00");
  expect([o.ben, o.cy, o.dee].map((person) => o.slack.messages(person).length)).toEqual([0, 1, 0]);
  expect(o.lastTo(o.cy).text).toBe("A reminder from Ana: you haven't posted in #team since Tuesday.");
});
