import { expect, test } from "vitest";
import { outline } from "../planner/outline.js";
import { team } from "../waiting/team.js";

test.each([
  ["how many loaves they had left over", "How many loaves did you have left over?"],
  ["what they shipped and what's blocking them", "What did you ship?\nWhat's blocking you?"],
  ["what they completed", "What did you complete?"],
  ["where their accounts are at", "Where are your accounts at?"],
  ["how their week went", "How did your week go?"],
  ["how their workload feels", "How does your workload feel?"],
  ["which day suits them best", "Which day suits you best?"],
  ["which patients still need a recall", "Which patients still need a recall?"],
  ["what they sold, returned or wrote off", "Please tell me what you sold, returned or wrote off."],
  ["if they have any questions or concerns", "Do you have any questions or concerns?"],
  ["whether they have called or emailed the client", "Have you called or emailed the client?"],
  ["whether the scaffold has been inspected", "Has the scaffold been inspected?", "Yes|No"],
  ["whether they'll be late or absent this week", "Will you be late or absent this week?", "Late|Absent|Neither"],
  ["whether the refit is on track or slipping", "Is the refit on track or slipping?", "On track|Slipping|Neither"],
  ["whether the part is out of stock or ordered", "Is the part out of stock or ordered?"],
  ["if they want fried rice, soup or salad", "Do you want fried rice, soup or salad?", "Fried rice|Soup|Salad"],
  ["if they can start early or finish late", "Can you start early or finish late?"],
  ["what is open and what they need from me", "What is open?\nWhat do you need from me?"],
  ["whether they have 2 or more free slots", "Do you have 2 or more free slots?"],
  ["whether they have spoken to the bank", "Have you spoken to the bank?", "Yes|No"],
  ["whether the planned work is done", "Is the planned work done?", "Yes|No"],
  ["whether the stock we ordered arrived", "Please tell me whether the stock we ordered arrived.", "Yes|No"],
  ["how happy each of their clients is", "Please tell me how happy each of your clients is."],
  ["how happy customers are", "Please tell me how happy customers are."],
  ["what customers complained about", "Please tell me what customers complained about."],
  ["which deals Dana closed", "Please tell me which deals Dana closed."],
  ["whether all the vans are back", "Are all the vans back?", "Yes|No"],
  ["how far they swam", "How far did you swim?"],
  [
    "if their load is too light, about right or too heavy",
    "Is your load too light, about right or too heavy?",
    "Too light|About right|Too heavy",
  ],
  ["whether they're coming or not", "Are you coming or not?", "Yes|No"],
  [
    "whether they can cover Saturday, Sunday or neither",
    "Can you cover Saturday, Sunday or neither?",
    "Saturday|Sunday|Neither",
  ],
  ["if they want pizza, curry or tacos tonight", "Do you want pizza, curry or tacos tonight?", "Pizza|Curry|Tacos"],
  ["if they're in the office, at home or off", "Are you in the office, at home or off?", "In the office|At home|Off"],
  ["to rate the sprint good, okay or rough", "Please rate the sprint good, okay or rough.", "Good|Okay|Rough"],
  [
    "to rate their load as light, fine or too much",
    "Please rate your load as light, fine or too much.",
    "Light|Fine|Too much",
  ],
  ["to rate the launch plan good, fair or poor", "Please rate the launch plan good, fair or poor.", "Good|Fair|Poor"],
  ["“Workload: light, fine or too much?”", "Workload: light, fine or too much?", "Light|Fine|Too much"],
  ["“Van checked?” with Yes and No buttons", "Van checked?", "Yes|No"],
])("ask %s", (words, question, choices = "") => {
  const buttons = choices && `, choices: ${choices.replaceAll("|", "\n")}`;
  expect(outline(`Every Friday at 3pm ask @Ben and @Kim ${words}, and post the answers in #team`)).toBe(
    `schedule: slack.ask_people(people: @Ben, @Kim, question: ${question}${buttons}, channel: #team)`,
  );
});

test.each([
  ["Every day at 4pm ask @Ben “How was it?”", "How was it?"],
  ["Who's in tomorrow? Ask @Ben that every day at 4pm", "Who's in tomorrow?"],
  ["Since @Ben is new, ask him every day at 4pm this question: stuck on anything?", "Stuck on anything?"],
  ["Ask my brother @Ben every Sunday at 5pm when he can visit, and send both to me", "When can you visit?"],
  ["Have @Ben say each weekday at 9 which stories he's filing", "Which stories are you filing?"],
  ["Every day at 4pm send @Ben a short form with hours worked and near misses", "Hours worked?\nNear misses?"],
  ["Send @Ben a form at 5pm each weekday: tickets closed, hardest case", "Tickets closed?\nHardest case?"],
  ["Could we do a weekly pulse? Wednesdays at 11, ask @Ben how he is", "How are you?"],
  ["Fridays at 1pm run a retro with @Ben: what went well, what didn't", "What went well?\nWhat didn't?"],
])("%s", (text, question) => {
  expect(outline(text)).toBe(`schedule: slack.ask_people(people: @Ben, question: ${question})`);
});

test("“ask me when unsure” beside other work is no question of its own", () => {
  const text = "Every day at 8am archive newsletters, ask me when unsure, and report in #team";
  expect(outline(text)).toContain("gmail.archive");
  expect(outline(text)).not.toContain("slack.ask_people");
});

test("each row is a question of its own, and an answer goes into its row", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Stock", [
    ["Item", "Count"],
    ["Flour", "9"],
    ["Yeast", "4"],
  ]);
  await o.turnOn(
    "Every day at 11am ask @Ben how many are left for each row in the Stock sheet, and write the answer in the Count column at 3pm",
  );
  await o.until("11:00");
  const asked = o.slack.messages(o.ben);
  expect(asked.map(({ text }) => /How many are left\?[\s\S]*(Flour|Yeast)/.exec(text)?.[1])).toEqual([
    "Flour",
    "Yeast",
  ]);
  await o.reply(o.ben, asked[0], "3");
  await o.until("15:00");
  expect(o.google.files.rows(sheet).map((row) => row[1])).toEqual(["Count", "3", "4"]);
});

test("a person whom a row names is not asked without the owner's word", async () => {
  const o = await team();
  o.google.files.addSpreadsheet("Projects", [
    ["Project", "Owner"],
    ["Roof", "Ben"],
  ]);
  await o.turnOn("Every day at 11am ask the owner of each row in the Projects sheet how it's going");
  await o.until("11:00");
  expect(o.slack.messages(o.ben)).toEqual([]);
  expect(o.lastTo(o.ana).text).toMatch(/Ask Ben “How is it going\?”.*Roof/);
});

test.each([
  ["At 6:45pm every day ask @Ben what is open and post it in #team at 7:15", "channel: #team, post_at: 19:15"],
  ["Every day at 5am ask @Ben what is open and post it in #team at 6", "channel: #team, post_at: 06:00"],
  ["Every day at 8 ask @Ben if the freezer is cold and if not tell #team", "channel: #team, only_if: No"],
  ["Every day at 9 ask @Ben what is open, unless he's on leave", "question: What is open?); ?action"],
  ["Every day at 9 ask @Ben what is open, and only tell me if he says no", "question: What is open?); ?action"],
  ["Every day at 9 ask @Ben how he likes working here", "How do you like working here?"],
  ["Every day at 9 ask @Ben for his size, S, M, L or XL", "your size., choices: S\nM\nL\nXL"],
  [
    "Every day at 9 ask @Ben if he can do Monday, Tuesday, Friday or Sunday",
    "choices: Monday\nTuesday\nFriday\nSunday",
  ],
  ["Every day at 9 ask @Ben what is open and ask @Kim what she needs", "What is open?); ?action"],
  ["Fridays at 3 run a check-in with @Ben: wins, blockers, plans", "question: Wins?\nBlockers?\nPlans?)"],
  [
    "Mondays at 9, get everyone in #team to say which shifts they want",
    "people: #team, question: Which shifts do you want?",
  ],
  [
    "Fridays at 3 prompt @Ben for an update and compile the replies in #team",
    "Please share an update., channel: #team",
  ],
  ["Is @Ben in today? Ask him every day at 8 and let both @Kim and me know", "Are you in today?"],
  ["Every day at 9 ask @Ben what is open, and at 5pm put the answers in #team and #ops", "#team, #ops, post_at: 17:00"],
  ["Standup for @Ben @Kim, weekdays 9:30, done / next, summary in #team", "question: Done?\nNext?, channel: #team"],
  ["Lunch vote, Fridays at 11: @Ben and @Kim choose soup or salad. Tally in #team", "Soup\nSalad, channel: #team"],
  ["@Ben lives abroad, so ask at 5pm on Fridays what is open, and post it in #team", "people: @Ben, question: What"],
  ["Every day at 9 ask @Ben what is open, post it in #team and DM it to me too", "channel: #team, me)"],
  ["I'd like @Ben asked every Monday at 9 what is open, with the answers in #team", "What is open?, channel: #team"],
])("%s", (text, part) => {
  expect(outline(text)).toContain(part);
});

test("the asker hears only of the answer that matters, also when it is changed later, and of silence", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben whether the till balanced, and only tell me if he says no");
  const told = () => o.slack.messages(o.ana).filter(({ text }) => /of 1 person answered/.test(text));
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "Yes", { user: o.ben });
  await o.until("14:00");
  expect(told()).toEqual([]);
  await o.click(o.lastTo(o.ben), "No", { user: o.ben });
  await o.click(o.lastTo(o.ben), "No", { user: o.ben });
  expect(told().map(({ text }) => /No\W+1 \(Ben\)/.test(text))).toEqual([true]);
  await o.until("11:00");
  await o.until("14:00");
  expect(told()[1].text).toContain("No answer yet from Ben");
});

test("answers that are numbers are added up", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben and @Cy how many hours they billed, and send me the total");
  await o.until("11:00");
  await o.reply(o.ben, o.lastTo(o.ben), "7.5");
  await o.reply(o.cy, o.lastTo(o.cy), "4");
  expect(o.lastTo(o.ana).text).toContain("Total: 11.5. Average: 5.75.");
});

test("someone else hears only of the answer that was named, and the asker of silence", async () => {
  const o = await team();
  const preview = await o.turnOn("Every day at 11am ask @Ben if the backup ran; if he says no tell @Dee");
  expect(preview).toContain("only if someone says “No”. If someone does not answer, tell only you");
  await o.until("11:00");
  expect(o.lastTo(o.ben).text).toMatch(/Dee and Ana will see your answer/);
  await o.until("14:00");
  expect(o.lastTo(o.ana).text).toContain("No answer yet from Ben");
  expect(o.slack.messages(o.dee)).toEqual([]);
  await o.click(o.lastTo(o.ben), "No", { user: o.ben });
  expect(o.slack.messages(o.dee).map(({ text }) => /No\W+1 \(Ben\)/.test(text))).toEqual([true]);
  const heard = o.slack.messages(o.ana).length;
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "No", { user: o.ben });
  expect(o.slack.messages(o.dee)).toHaveLength(2);
  expect(o.slack.messages(o.ana)).toHaveLength(heard);
});

test("someone else hears of silence where that is asked for", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben if the backup ran, and if he says no or doesn't answer tell @Dee");
  await o.until("11:00");
  await o.until("14:00");
  expect(o.lastTo(o.dee).text).toContain("No answer yet from Ben");
});

test("a vote has a button for each choice, and Errand asks who “the team” is", async () => {
  const o = await team();
  const asked = await o.say("Every day at 11am have the team vote ship or hold on the release");
  expect(asked.text).toContain("Who should I ask?");
  await o.turnOn("#team");
  await o.until("11:00");
  expect(o.lastTo(o.cy).labels).toEqual(["Ship", "Hold"]);
});

test.each([
  ["ask @Ben to vote go or no-go for the launch", "choices: Go\nNo-go)"],
  ["have @Ben pick deep dish or thin", "choices: Deep dish\nThin)"],
  ["ask @Ben to pick a book or film that he liked", "that you liked.)"],
  ["ask @Ben if it is locked, and if he says no, DM me and @Kim", "channel: me, @Kim, only_if: No"],
  ["ask @Ben what is open and post it in #team at 7", "post_at: 19:00"],
  ["ask @Ben what is open and post it in #team at 9", "post_at: 09:00"],
])("Every day at 10am %s", (text, part) => {
  expect(outline(`Every day at 10am ${text}`)).toContain(part);
});

test.each([
  ["remind #team to submit their timesheets", "Submit your timesheets"],
  ["tell #team that they should lock their screens before they leave", "You should lock your screens before you leave"],
  ["tell #team that the cleaners have lost their keys", "The cleaners have lost their keys"],
  ["remind #team to water their plants before they die", "Water your plants before they die"],
  ["remind #team to call customers about their invoices", "Call customers about their invoices"],
])("a message speaks to those who read it: %s", async (order, message) => {
  const o = await team();
  await o.turnOn(`Every day at 11am ${order}`);
  await o.until("11:00");
  expect(o.slack.messages(o.channel).map(({ text }) => text)).toEqual([message]);
});

test.each(["and circle back with me", ", then brief everyone in #team", "and wrap up by 4pm"])(
  "“%s” after a question is asked about, and nobody is asked it",
  async (words) => {
    const o = await team();
    const { text } = await o.say(`Every day at 11am ask @Ben what is open ${words}`);
    expect(text).toContain(`I can't tell what “${words}” belongs to`);
    await o.turnOn("Leave that part out");
    await o.until("11:00");
    expect(o.lastTo(o.ben).text).toContain("What is open?");
  },
);

test("“report back to me by” sets the time for the answers", async () => {
  const o = await team();
  await o.turnOn("Every day at 11am ask @Ben and @Cy if the demo is in person or remote and report back to me by 4");
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "In person", { user: o.ben });
  await o.until("15:00");
  expect(o.lastTo(o.ana).text).not.toContain("answered");
  await o.until("16:00");
  expect(o.lastTo(o.ana).text).toMatch(/In person\W+1 \(Ben\)/);
});

test("the preview names the sheet's own column for who answered, and the row goes there", async () => {
  const o = await team();
  const sheet = o.google.files.addSpreadsheet("Forecast", [["Date", "Person", "Answer"]]);
  const preview = await o.turnOn(
    "Every day at 11am get a forecast from @Ben and write the answers to the Forecast sheet",
  );
  expect(preview).toContain("who answered as Person");
  await o.until("11:00");
  await o.reply(o.ben, o.lastTo(o.ben), "Flat");
  await o.until("12:00");
  expect(o.google.files.rows(sheet)[1]).toEqual([expect.stringMatching(/^[\d-]{10} 11:0\d$/), "Ben", "Flat"]);
});

test("whoever has someone reminded hears when it is done, as the preview says", async () => {
  const o = await team();
  const preview = await o.turnOn(
    "Every day at 11am remind @Ben to update the roadmap until he confirms, and let me know when he has",
  );
  expect(preview).toContain("Tell you when it's done");
  await o.until("11:00");
  await o.click(o.lastTo(o.ben), "Done", { user: o.ben });
  expect(o.lastTo(o.ana).text).toMatch(/Ben.*Update the roadmap/s);
});
