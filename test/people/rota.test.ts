import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { outline } from "../planner/outline.js";
import { planned } from "../planner/setup.js";
import { startTrackers } from "../support/trackers.js";
import { team } from "../waiting/team.js";

async function startRota() {
  const office = await startTrackers();
  const { ana, ben, lee, errand, texts, team } = office;
  const people = [ana, ben, lee];
  const mentions = people.map(({ id }) => `<@${id}>`).join(" ");
  await office.turnOn(`every day at 9am tag whose turn it is for support in #team, rotating through ${mentions}`);
  await errand.pass(2 * HOUR);
  async function turnsOver(days: number) {
    for (let day = 0; day < days; day += 1) await errand.pass(DAY);
    return texts(team)
      .slice(-days)
      .map((text) => ["Ana", "Ben", "Lee"][people.findIndex(({ id }) => text.includes(id))]);
  }
  return { ...office, turnsOver };
}

test("those on a rota can ask who is on, and an outsider learns nothing", async () => {
  const { say, slack, ben } = await startRota();
  for (const question of ["who's on?", "Who is on support this week?", "whose turn is it"])
    expect((await say(question, ben)).text).toMatch(
      /^Support: Ana is on\. Next is Ben from Tue 5 Jan, 8:00 AM, then Lee Kim and Ana\.$/,
    );
  expect((await say("who's on?", slack.addUser("Zed"))).text).not.toContain("Ana");
  expect((await say("who's on vacation?")).text).not.toContain("Support:");
});

test("a swap trades one turn each, and those concerned are told", async () => {
  const { say, turnsOver, lastTo, ana, ben, lee } = await startRota();
  expect((await say(`swap me with <@${lee.id}>`, ben)).text).toContain("Ana is on. Next is Lee Kim");
  for (const told of [ana, lee]) expect(lastTo(told).text).toContain("Ben swapped the turns of Ben and Lee Kim.");
  expect(await turnsOver(5)).toEqual(["Lee", "Ben", "Ana", "Ben", "Lee"]);
});

test("a swap with whoever is on takes effect at once", async () => {
  const { say, turnsOver } = await startRota();
  expect((await say("swap Ana and Lee")).text).toContain("Lee Kim is on.");
  expect(await turnsOver(3)).toEqual(["Ben", "Ana", "Ana"]);
});

test("a skip drops one turn, and only the owner may skip someone else", async () => {
  const { say, turnsOver, ben, lee } = await startRota();
  expect((await say(`skip <@${lee.id}>`, ben)).text).toContain("only your own turn");
  expect((await say("skip me next week", ben)).text).toContain("Nothing changed");
  expect((await say("skip my next turn", ben)).text).toContain("Skipped one turn of Ben.");
  expect(await turnsOver(4)).toEqual(["Lee", "Ana", "Ben", "Lee"]);
});

test("the next turn of whoever is on is not their present one", async () => {
  const { say, turnsOver } = await startRota();
  expect((await say("skip my next turn")).text).toContain("Ana is on.");
  expect(await turnsOver(4)).toEqual(["Ben", "Lee", "Ben", "Lee"]);
});

test("a script can read who is on, and say who a GitHub login is", async () => {
  const { errand, ana, ben, lee } = await startRota();
  expect((await errand.get("/api/rotas")).items).toMatchObject([
    { duty: "Support", on: ana.id, next: [ben.id, lee.id, ana.id] },
  ]);
  const put = (service: string) => errand.request("PUT", `/api/handles/${service}/lee-k`, { person: lee.id });
  expect((await put("github")).body).toEqual({ name: "Lee Kim", slack_id: lee.id });
  expect((await put("gitlab")).status).toBe(400);
});

test.each([
  [
    "We share the driving to choir: @Ben, then @Kim. Each Wednesday at 10, say in #team whose turn it is",
    "driving to choir",
  ],
  ["Set up a rota for the early start with @Ben and @Kim, and tell #team who's on every Sunday at noon", "early start"],
  ["@Ben and @Kim take it in turns to be nurse in charge. Announce it in #team on Mondays at 9", "nurse in charge"],
  ["Lab cleanup should cycle through @Ben and @Kim, posted in #team on Fridays at 3", "Lab cleanup"],
  ["queue rota: @Ben @Kim, switches daily, post who's on in #team at 8", "queue"],
])("a rota is named for its duty: %s", (text, duty) => {
  expect(outline(text)).toBe(
    `schedule: rotation(people: @Ben,@Kim, duty: ${duty}) [slack.post_message(channel: #team)]`,
  );
});

test("a turn of a week outlasts daily reminders, which go to whoever has it, the owner among them", async () => {
  const o = await team();
  await o.turnOn("Bins rota: @Ben, me and @Cy, a week each. Remind whoever's on every day at 11am");
  for (let day = 0; day < 15; day += 1) await o.until("11:00");
  const turns = (person) => o.slack.messages(person).filter(({ text }) => text.startsWith("Bins: it's your turn"));
  expect([o.ben, o.ana, o.cy].map((person) => turns(person).length)).toEqual([7, 7, 1]);
});

test("“us both” are each told whose turn it is", async () => {
  const o = await team();
  await o.turnOn("@Ben and I alternate the school run. Every day at 11am tell us both whose turn it is");
  await o.until("11:00");
  for (const told of [o.ben, o.ana]) expect(o.lastTo(told).text).toBe(`School run: it's your turn, <@${o.ben.id}>.`);
});

test("“that day's person” is the one whose turn begins", async () => {
  const o = await team();
  await o.turnOn("Triage rotates between @Ben and @Cy, one weekday each. Tell that day's person at 11am");
  for (const person of [o.ben, o.cy]) {
    await o.until("11:00");
    expect(o.lastTo(person).text).toBe(`Triage: it's your turn, <@${person.id}>.`);
  }
});

test("an announcement can say what to do and who is next", async () => {
  const o = await team();
  await o.turnOn(
    "Rotate the bins between @Ben and @Cy every day at 11am. In #team say whose turn it is to put the glass out and who's next",
  );
  await o.until("11:00");
  expect(o.lastTo(o.channel).text).toMatch(
    new RegExp(`^Bins: it's your turn, .*${o.ben.id}.*Put the glass out. Next is .*${o.cy.id}`),
  );
});

test.each([
  [", two people at a time", "two people"],
  [" and book meeting rooms", "book meeting rooms"],
])("words that a rota can't honour are quoted back:%s", async (words, unread) => {
  const plan = await planned(`Rotate support between @Ben and @Kim on Mondays at 9 in #team${words}`);
  expect(plan.notUnderstood).toEqual([unread]);
});

test("a weekly turn outlasts two announcements, and a midweek handover with daily ones is asked about", async () => {
  expect(
    outline("Rotate support weekly between @Ben and @Kim and post it in #team on Mondays and Thursdays at 9"),
  ).toContain("lasts: week");
  const text = "Support rota: @Ben, @Kim, changing on Wednesdays. Post who's on in #team every weekday at 9";
  expect((await planned(text)).questions.map((question) => question.text).join()).toContain("only on Mondays");
});

test.each([
  ["Rotate the bins between Kim and Sam, a day each, and post it in #house at 7am", {}, "0 7 * * *"],
  ["Rotate the bins between Kim and Sam and post it in #house at 7am", { turns: "Every Monday" }, "0 7 * * 1"],
])("turns are never announced only once: %s", async (text, answers, schedule) => {
  expect((await planned(text, answers)).workflow?.trigger).toMatchObject({ schedule });
});

test("“the three of us” is no hour, and may count the owner", async () => {
  const { say, ben, lee } = await startTrackers();
  const request = `I share a studio with <@${ben.id}> and <@${lee.id}>. Rotate tidying between the three of us each week and remind the person on Thursday.`;
  expect((await say(request)).text).toContain("Do you take a turn too?");
  const preview = JSON.stringify(await say("Yes"));
  expect(preview).toContain("Every Thursday at 9:00 AM");
  expect(preview).toMatch(/in this order: [^,]+, [^,]+, [^,]+\./);
});

test("“whoever's turn it is” is of the rota that the message sets up, with the owner as “I”", async () => {
  const o = await team();
  await o.turnOn("@Ben and I alternate the dishes. Tell whoever's turn it is at 11am each day");
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toBe(`Dishes: it's your turn, <@${o.ben.id}>.`);
});

test("a rota in a channel also reaches each of the others who are named, and they take no turn", async () => {
  const o = await team();
  await o.turnOn("Rotate support between @Ben and @Cy, announce it in #team every day at 11am and tell @Dee and me");
  for (const { id } of [o.ben, o.cy, o.ben]) {
    await o.until("11:00");
    for (const place of [o.channel, o.dee, o.ana])
      expect(o.slack.messages(place).at(-1)?.text).toMatch(new RegExp(`Support: it's your turn, .*${id}`));
  }
});

test.each([
  ["Support rota: @Ben, @Kim. Every Monday at 9 tell me and #help whose turn it is", /notify_owner.*#help/],
  ["Support rota: @Ben, @Kim. Every Monday at 9 tell #help and @Dana whose turn it is", /#help.*person: @Dana/],
  ["Support rota: @Ben, @Kim. Post it in #help on Mondays at 9 and give me a heads up", /#help.*notify_owner/],
  ["Support rota: @Ben, @Kim. Post it in #help on Mondays at 9 and email me", /#help.*gmail\.send/],
])("%s", (text, places) => {
  expect(outline(text)).toMatch(places);
});

test.each(["Note taker for all-hands", "Scribe at standup"])("the duty “%s” keeps all its words", async (duty) => {
  const o = await team();
  await o.turnOn(`${duty} rotates through @Ben and @Cy. Tell me every day at 11am`);
  await o.until("11:00");
  expect(o.lastTo(o.ana).text).toContain(`${duty}: it's your turn`);
});
