import { expect, test } from "vitest";
import { outline } from "../planner/outline.js";
import { planned } from "../planner/setup.js";

const paramsOf = ({ workflow }) => workflow.steps[0].params;

test.each([
  ["me", "send the report because my boss gets cross", "Send the report"],
  ["me", "send the report, I always forget", "Send the report"],
  ["me", "check if the door is locked and turn off the lights", "Check if the door is locked and turn off the lights"],
  ["me", "ask Jo if she has", "Ask Jo if she has"],
  ["me", "call Mum and ask her about Sunday", "Call Mum and ask her about Sunday"],
  ["@Bo", "send the report since he never remembers", "Send the report"],
  ["@Bo", "send the report because the auditors need it", "Send the report because the auditors need it"],
  ["me", "“stretch because I sit all day”", "stretch because I sit all day"],
])("a reminder for %s to %s", async (who, task, text) => {
  const plan = await planned(`Every Friday at 4pm remind ${who} to ${task}`);
  expect([plan.questions, paramsOf(plan).text.toLowerCase()]).toEqual([[], text.toLowerCase()]);
});

test.each([
  ["me", " and tell @Bo if I don't"],
  ["me", " unless I already have"],
  ["me", " and log it in the Health sheet when I do"],
  ["@Bo", " and escalate to @Kim if he doesn't"],
  ["@Bo", ", but be polite about it"],
  ["@Bo", " and copy me in"],
])("words for Errand in a reminder for %s are asked about:%s", async (who, tail) => {
  const sentence = `Every Friday at 4pm remind ${who} to send the report${tail}`;
  const [{ field, text, choices }] = (await planned(sentence)).questions;
  expect(text).toContain("I can't act on");
  const texts = await Promise.all(choices.map(async (one) => paramsOf(await planned(sentence, { [field]: one })).text));
  expect(texts).toEqual(["Send the report", `Send the report${tail}`]);
});

test.each([
  ["Every morning at 8", "1 hour"],
  ["On Tuesdays and Thursdays at 8am", "3 hours"],
  ["Every Monday at 8am", undefined],
])("%s, a reminder comes back before its schedule does", async (when, every) => {
  expect(paramsOf(await planned(`${when} remind me to stretch until I say it's done`)).every).toBe(every);
});

test("“every day until I confirm” may end for good, or start afresh", async () => {
  const sentence = "Remind me every day at 8am to water the plants until I confirm";
  const afresh = await planned(sentence, { afresh: "Due again every day" });
  expect([afresh.workflow?.trigger, paramsOf(afresh)]).toMatchObject([{ schedule: "0 8 * * *" }, { every: "1 hour" }]);
  const once = await planned(sentence, { afresh: "That's the end" });
  expect([once.workflow?.trigger.type, paramsOf(once).every, once.questions]).toEqual(["schedule", "1 day", []]);
});

test("“every morning until he does” is asked about too", async () => {
  const sentence = "Pester @Bo about the contract every morning until he signs it";
  const once = await planned(sentence, { afresh: "That's the end" });
  expect([once.workflow?.trigger.type, paramsOf(once).every, once.questions]).toEqual(["schedule", "1 day", []]);
});

test("each stage of an escalation reaches the person whom it names", async () => {
  const { workflow, assumptions } = await planned(
    "If nobody answers in #help in 15 minutes ping @Bo, then @Cy 15 minutes later, then me after another 30 minutes",
  );
  expect(JSON.stringify(workflow)).toMatch(/@Bo.*in 15 minutes.*@Cy.*in 30 minutes.*notify_owner.*in 1 hour/);
  expect(assumptions.join()).not.toContain("only you");
});

test.each([
  ["If a cafe I've emailed hasn't written back in four days, draft a follow-up", "(days: 4, outside_only: true)"],
  ["If I hear nothing back from a landlord after 3 days, tell me", "awaiting-reply(days: 3, outside_only: true)"],
  ["When I email a quote and hear nothing back for four days, draft a follow-up", "(days: 4, subject: quote)"],
  ["If my landlord hasn't written back in a week, draft a follow-up", "?action"],
  ["If the lab at lab.example hasn't answered my email in two days, let me know", "(days: 2, to: lab.example)"],
  ["Should an alert in #ops go ten minutes without an answer, page @Bo", "wait 10 minutes"],
  [
    "If nobody answers in #help in 30 minutes ping @Bo, after an hour @Cy, and after 3 hours tell me",
    "errand.notify_owner “Nobody has answered this in 3 hours:”",
  ],
  ["Timesheets are a pain. Chase @Bo on Fridays until he says it's done", "(people: @Bo) “Timesheets”"],
  ["On Fridays get @Bo to test the backups and stay on him until it's done", "(people: @Bo) “Test the backups”"],
  ["Remind me on Fridays to send the report, and don't give up", "remind_until_done “Send the report”"],
  ["Every three months, pester me to change the filter until it's changed", "remind_until_done “Change the filter”"],
  [
    "Rent is due by the 3rd, so start reminding me on the 1st of each month until it's paid",
    "“Rent is due by the 3rd”",
  ],
  [
    "On Fridays get @Bo and @Cy to log their miles, and keep reminding each until they press Done",
    "(people: @Bo, @Cy)",
  ],
  ["Until I confirm I've sent it, remind me on Mondays about the visa", "remind_until_done “The visa”"],
  ["By 8:15 on weekdays @Bo and @Cy should have posted in #vans. Nudge any who haven't.", "people: @Bo, @Cy"],
  ["Watch #leads and tag @Bo on anything nobody has answered in half an hour", "answered this in 30 minutes"],
  ["Remind @Bo on Friday to book the hall, and keep checking with him until it's done", "@Bo) “Book the hall”"],
  ["Nothing in #care should wait more than 20 minutes for a response; alert @Bo if it does", "this in 20 minutes"],
  ["Venues that haven't replied to my email within a week should get a follow-up drafted", "follow-up-drafts(days: 7"],
  [
    "Escalate unanswered messages in #help: @Bo after 30 minutes, @Cy after 1 hour, me after 2 hours",
    "this in 2 hours",
  ],
  ["If a tenant ignores my email for five days, send them a follow-up", "outside_only: true) []; ?action"],
  ["On Mondays remind each assignee of overdue ENG tickets until they mark it done", "slack.remind_until_done"],
  ["At 10 every weekday, ping everyone who's yet to post in #standup", "remind_silent(channel: #standup"],
  ["Make sure I call the dentist tomorrow at 10. Keep reminding me.", "remind_until_done “Call the dentist”"],
  ["At 4:30pm on weekdays remind @Bo to cash up. He has to confirm.", "remind_until_done(people: @Bo) “Cash up”"],
  [
    "If a message in #new is unanswered for an hour ping @Bo, and if he doesn't answer within another hour ping @Cy",
    "this in 2 hours",
  ],
  ["Fridays at 3, remind whichever of @Bo and @Cy hasn't posted in #hours", "people: @Bo, @Cy"],
  ["The fire drill is every Wednesday at 11. Remind @Bo until it's done.", "“The fire drill”"],
  ["Don't let me skip the newsletter! Thursdays 10am, keep reminding me until it's done", "“The newsletter”"],
  ["I always forget the gas bill. Remind me on Mondays and daily after that until I say I paid", "“The gas bill”"],
  ["I pay the builder on Fridays. Remind me at 10am and every hour after that until I've paid.", "“I pay the builder”"],
  ["My card is due on the 18th. Remind me on the 15th of each month to pay it until it's done.", "“Pay my card”"],
  ["The car is at the garage. Remind me tomorrow at 9 to ring them until it's done", "“Ring them”"],
  ["The dog needs his drops monthly. Bug me about it on the 6th until it's done.", "“The dog needs his drops”"],
  ["Since rent is due on the 28th, nag me on the 26th of each month until I've paid.", "“Rent is due on the 28th”"],
  ["Hours! Chase @Bo and @Cy on Fridays until each of them says it's done.", "(people: @Bo, @Cy) “Hours”"],
  ["Remind me on Sundays to call Gran. Ask again each hour if I haven't ticked it off.", "(every: 1 hour) “Call Gran”"],
  ["On Mondays remind @Bo to sweep until done. If he ignores it for two days, tell me.", "late_after: 2 days"],
  ["Mondays at 9 chase @Bo to sweep until done, and tell me if he hasn't by Wednesday", "17:00, late_on: Wednesday"],
  ["Mondays at 9 chase @Bo to sweep until done, and tell me and @Cy if he hasn't by 4", "?action"],
  ["My landlord is jo@let.example. If he leaves a mail of mine unanswered for 3 days, tell me.", "to: jo@let.example"],
  ["My bids have Bid in the subject. If one gets no response in three days, draft a chaser.", "subject: Bid"],
  ["My landlord is slow. If he hasn't replied to my email in 3 days, draft a follow-up.", "?action"],
  ["If a client doesn't reply in a week, draft a follow-up. Not for anyone at acme.example", "true) []; ?action"],
  ["Nobody replying in #ops for 20 minutes means @Bo and @Cy both get a ping.", "send_dm(person: @Cy)"],
  ["At 4pm daily, check whether @Bo and @Cy have posted in #log, and remind those who haven't.", "people: @Bo, @Cy"],
  ["Updates from @Bo and @Cy are due in #log by Friday 2pm. Chase whoever is missing.", "people: @Bo, @Cy"],
])("%s", (text, part) => {
  expect(outline(text)).toContain(part);
});
