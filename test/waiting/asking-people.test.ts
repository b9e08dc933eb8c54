import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { team } from "./team.js";

test("a stand-up asks, nudges once, posts at its time, and takes a late answer", async () => {
  const o = await team();
  const { ben, cy, dee, channel } = o;
  const preview = await o.turnOn(
    "Every weekday at 9am ask @Ben, @Cy and @Dee what they're working on, and post the answers in #team at 10.",
  );
  expect(preview).toContain("Ask @Ben, @Cy and @Dee “What are you working on?”, nudge once");
  await o.until("09:00");
  expect(o.lastTo(ben).text).toContain("What are you working on?");
  expect(o.lastTo(ben).text).toContain("Everyone in #team will see your answer, with your name. Press Answer or");
  await o.click(o.lastTo(ben), "Answer", { user: ben });
  await o.slack.submit(ben, { answer_1: "Billing <!channel>" });
  await o.errand.restart();
  await o.slack.connected();

  await o.errand.pass(30 * MINUTE);
  expect([ben, cy].map((person) => o.slack.messages(person).length)).toEqual([1, 2]);
  await o.reply(cy, o.lastTo(cy), "Every bug in search");
  expect(o.slack.messages(channel)).toEqual([]);
  await o.errand.pass(30 * MINUTE);
  expect(o.lastTo(channel).text).toMatch(
    /2 of 3 people answered.*Ben.*Billing.*Cy.*Every bug.*No answer yet from Dee/s,
  );
  expect(JSON.stringify(o.lastTo(channel))).not.toContain("<!channel>");

  await o.errand.pass(3 * HOUR);
  expect(o.slack.messages(dee)).toHaveLength(2);
  const check = await o.say("hiring, mostly", dee);
  expect(o.lastTo(channel).text).not.toContain("hiring");
  await o.click(check, "Send it", { user: dee });
  expect(o.slack.messages(channel)).toHaveLength(1);
  expect(o.lastTo(channel).text).toMatch(/3 of 3 people answered.*hiring, mostly/s);
  expect(o.lastTo(channel).text).not.toContain("No answer");
});

test("a poll is counted once all have chosen, and nobody votes for another", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am poll @Ben and @Cy “Lunch?” (pizza, sushi or tacos) and send me the results");
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "Pizza", { user: o.dee });
  expect(o.lastPrivate(o.dee).text).toContain("meant for someone else");
  await o.click(o.lastTo(o.ben), "Pizza", { user: o.ben });
  await o.click(o.lastTo(o.ben), "Sushi", { user: o.ben });
  await o.click(o.lastTo(o.cy), "Sushi", { user: o.cy });
  expect(o.lastTo(o.ana).text).toMatch(/Sushi\W+2 \(Ben and Cy\).*Pizza\W+0/s);
});

test("several questions make a form, for everyone in a channel, and one that is too long is kept for shortening", async () => {
  const o = await team();
  await o.turnOn(
    "Every day at 9am ask everyone in #team what they did yesterday and what they're doing today, and post the answers in #team after 20 minutes",
  );
  await o.until("09:00");
  await o.click(o.lastTo(o.dee), "Answer", { user: o.dee });
  await o.slack.submit(o.dee, { answer_1: "x".repeat(2001), answer_2: "Docs" });
  expect(o.slack.modal(o.dee)?.text).toContain("2,000 characters");
  await o.slack.submit(o.dee, { answer_1: "Tests", answer_2: "Docs" });
  await o.errand.pass(20 * MINUTE);
  expect(o.lastTo(o.channel).text).toMatch(/1 of 4 people.*yesterday.*Tests.*What are you doing today\?.*Docs/s);
});

test("each person can be asked by their own clock", async () => {
  const o = await team();
  const [east, west] = [o.slack.addUser("Eve", { tz: "Asia/Dubai" }), o.slack.addUser("Wes", { tz: "America/Bogota" })];
  await o.turnOn(
    `Every day at 9am in their own time zone, ask <@${east.id}> and <@${west.id}> how they are, and post the answers in #team`,
  );
  await o.until("00:00");
  await o.until("08:59", "Asia/Dubai");
  expect(o.slack.messages(east)).toEqual([]);
  await o.errand.pass(MINUTE);
  expect([east, west].map((person) => o.slack.messages(person).length)).toEqual([1, 0]);
  await o.until("09:00", "America/Bogota");
  expect(o.lastTo(west).text).toContain("How are you?");
});

test("a question by each person's clock is shown, and moved, by its hour of asking", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "At 9am in each person's own timezone on Mondays, ask @Ben what is open, and post the answers in #team",
  );
  expect(preview).toMatch(/When:\W+Every Monday at 9:00 AM, in each person's own time zone\.\s+Next: [^;]*9:00 AM;/);
  for (const question of ["list", "when does it run next?"])
    expect((await o.say(question)).text).toMatch(/(Next run:|runs next on) Mon [^.]*9:00.AM/);
  const changed = await o.say("make it 10:30");
  expect(changed.text).toMatch(/Every Monday at 10:30 AM, in each person's own time zone/);
  expect(changed.text).toContain("at 10:30 AM in their own time zone");
  expect(o.slack.messages(o.ana).filter(({ text }) => text.includes("12:00 AM"))).toEqual([]);
});

test("each audience gets one post, is named to those asked, and sees a late answer", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Every day at 11am ask @Ben and @Cy what is open, and send the answers to me, @Dee and #team at 12",
  );
  expect(preview).toContain("post the answers to you, to @Dee and in #team at 12:00 PM");
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toContain("Ana, @Dee and everyone in #team will see your answer, with your name.");
  await o.reply(o.ben, o.lastTo(o.ben), "Billing");
  await o.until("12:00");
  await o.errand.restart();
  await o.slack.connected();
  await o.reply(o.cy, o.lastTo(o.cy), "Search");
  for (const place of [o.ana, o.dee, o.channel]) {
    const posts = o.slack.messages(place).flatMap(({ text }) => (text.includes("people answered") ? text : []));
    expect(posts).toEqual([expect.stringMatching(/2 of 2 people answered.*Billing.*Search/s)]);
  }
});

test("an owner who is named twice gets the answers once", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben what is open, and send the answers to me and @Ana");
  await o.until("11:00");
  await o.reply(o.ben, o.lastTo(o.ben), "Billing");
  expect(o.slack.messages(o.ana).filter(({ text }) => text.includes("Billing"))).toHaveLength(1);
});

test("a question to oneself needs no place for its answer", async () => {
  const o = await team();
  await o.turnOn("Ask me at 11am each day whether I slept well, okay or badly");
  await o.until("11:00");
  expect(o.lastTo(o.ana).text).toContain("Did you sleep well, okay or badly?");
  await o.click(o.lastTo(o.ana), "Okay");
  expect(o.lastTo(o.ana).text).toMatch(/You answered:\s+Okay/);
});

test("one person's answers go in a sheet that has no column for names", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Dispatch", [["Date", "Parcels"]]);
  await o.turnOn("Every day at 11am get the number of parcels from @Ben and record it in the Dispatch sheet");
  await o.until("11:00");
  await o.reply(o.ben, o.lastTo(o.ben), "41");
  expect(o.google.files.rows(sheet).map((row) => row.slice(1))).toEqual([["Parcels"], ["41"]]);
});

test("pausing withdraws the question", async () => {
  const o = await team();
  await o.turnOn("Every day at 9am ask @Ben what he is working on, and post the answers in #team");
  await o.until("09:00");
  await o.say("pause it");
  await o.errand.pass(DAY);
  expect(o.slack.messages(o.ben).map(({ labels }) => labels)).toEqual([[]]);
  expect(o.slack.messages(o.channel)).toEqual([]);
});

test.each([
  ["ask @Ben how he feels and post the answers in #team anonymously", "can't hide that"],
  ["remind @Ben to vote until I say it's done", "until they say it's done"],
])("what it can't honour is a question: %s", async (words, question) => {
  const o = await team();
  const reply = await o.say(`Every Friday at 3pm ${words}`);
  expect(reply.text).toContain(question);
  expect(reply.labels).not.toContain("Turn on");
});

test("a bare channel answers the question of where to post", async () => {
  const o = await team();
  await o.say("Every Friday at 3pm ask @Ben what he shipped and laminate the answers");
  expect(await o.turnOn("#team")).toContain("post the answers in #team");
});

test("a question about what has just happened shows it", async () => {
  const o = await team();
  await o.turnOn("When someone posts in #team, ask @Ben whether he can take it and tell me what he says");
  await o.slack.post(o.cy, o.channel, "The printer is on fire");
  await o.errand.drain();
  expect(o.lastTo(o.ben).text).toMatch(/Can you take it\?.*The printer is on fire/s);
  await o.click(o.lastTo(o.ben), "Yes", { user: o.ben });
  expect(o.lastTo(o.ana).text).toMatch(/printer.*Yes\W+1 \(Ben\)/s);
});

test("an answer that comes or changes after the answers were passed on goes to the asker", async () => {
  const o = await team();
  const params = { people: "@Ben, @Cy", question: "Your forecast?", wait: "1 hour", nudge: false, passed_on: true };
  await o.errand.install({ mcp_tools: ["slack"], steps: [{ id: "ask", action: "slack.ask_people", params }] });
  await o.errand.run();
  const asked = o.lastTo(o.ben);
  await o.reply(o.ben, asked, "40");
  await o.errand.pass(2 * HOUR);
  const told = () => o.slack.messages(o.ana).flatMap(({ text }) => (text.includes("passed on") ? text : []));
  expect(told()).toEqual([]);
  await o.reply(o.cy, o.lastTo(o.cy), "15");
  await o.reply(o.ben, asked, "45");
  expect(told()).toEqual([expect.stringMatching(/^Cy.*15/s), expect.stringMatching(/^Ben.*45/s)]);
});
