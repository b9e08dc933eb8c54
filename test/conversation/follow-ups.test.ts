import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";

const BILLING = "when mail from billing@vendor.example arrives, label it Invoices and forward it to books@example.com";
const ARCHIVING = "archive mail from news@shop.example";
const BRIEF = "brief me 10 minutes before each meeting";
const AGENDA = "every weekday at 8am send me my agenda";
const DIGEST = "every friday at 5pm summarize #eng and post it in #leads";
const BUGS = "when someone reacts with :bug: in #support, file a ticket in ENG and reply with the link";
const UNPAID = "mondays at 9am send me the rows of the Invoices sheet where Status is Unpaid and Amount is over 500";
const PAYMENTS = "when a webhook comes in with amount over 500, ask me to approve and then post to #payments";
const SIGNUPS = "when a webhook comes in, post it in #sales and make a task";

async function after(first: string, ...messages: string[]) {
  const { say, slack, ana } = await startOffice();
  for (const name of ["eng", "leads", "design", "support", "payments", "small", "sales"])
    slack.addChannel(name, { members: [ana] });
  let { text: reply } = await say(first);
  for (const message of messages) reply = (await say(message)).text;
  // What follows the list of changes is the whole draft as it now is.
  return { reply, draft: reply.slice(reply.search(/^\*?When/m)), list: (await say("list")).text };
}

test.each([
  [BILLING, "when mail from billing@vendor.example arrives, star it instead", /billing@.*Star/s, /Invoices|books@/],
  [BILLING, "if it has an attachment, star it instead", /attachment: star.*Unless.*forward/s, /then star/],
  [BILLING, "send it to lee@example.com instead of labelling it", /lee@.*books@/s, /Label/],
  [ARCHIVING, "and promo@store.example", /news@shop.example, promo@store.example/, /Forward/],
  [ARCHIVING, "on second thought just label them Shopping", /Label/, /Archive/],
  [ARCHIVING, "scratch that, when I star an email make a task", /starred.*task/s, /Archive|news@/],
  [BRIEF, "only external ones", /meeting with people from outside/, /Keep only/],
  [BRIEF, "skip anything with standup in the title", /title does not contain “standup”/, /Keep only/],
  [BRIEF, "10 is too tight, give me half an hour", /30 minutes before/, /10 minutes/],
  [AGENDA, "add a summary of #eng to it", /Read what was said in #eng/, /post in #eng/i],
  [AGENDA, "actually I want tomorrow's agenda, at 6pm", /weekday at 6:00 PM.*for tomorrow/s, /for today/],
  [DIGEST, "add the #design digest too", /said in #design/, /post in #design/i],
  [DIGEST, "every monday at 9am summarize #design and post it in #leads instead", /Monday.*#design/s, /#eng/],
  [BUGS, "when someone reacts with :fire:, DM me instead", /:fire:.*#support/, /ticket/],
  [BUGS, "tickets should go to OPS", /ticket in OPS/, /ENG/],
  [BUGS, "lose the reply", /ticket in ENG/, /Reply/],
  [BUGS, "I'd like to approve each one before it gets filed", /Once approved: file/, /• File/],
  [BUGS, "check with me first", /Once approved: file/, /• File/],
  [DIGEST, "send me a copy", /Post in #leads.*send you “What/is, /#design/],
  [UNPAID, "forget about the amount", /Unpaid/, /500|forget/],
  [UNPAID, "raise the threshold to 2000", /over 2000/, /500/],
  [PAYMENTS, "if it's under 500 just post it in #small", /over 500.*under 500: post in #small/s, /only if/],
  [SIGNUPS, "if plan is free, skip the task", /plan is not “free”: add a task/, /only if/],
])("“%s”, then “%s”", async (first, edit, has, lacks) => {
  const { reply, draft } = await after(first, edit);
  expect(reply).toContain("What changes");
  expect(reply).not.toContain("left out\n");
  expect(draft).toMatch(has);
  expect(draft).not.toMatch(lacks);
});

test.each([
  [BUGS, "watch #design as well"],
  [ARCHIVING, "unless the subject mentions my order"],
  [PAYMENTS, "skip the approval if amount is under 1000"],
])("“%s” stays as it is when “%s” can't be applied", async (first, edit) => {
  const { reply, list } = await after(first, edit);
  expect(reply).toMatch(/^Nothing changed.*couldn't apply/);
  expect(list).toBe((await after(first)).list);
});

test.each(["summarize #eng", "label receipts Tax", "order me a pizza"])("“%s” is no edit of a draft", async (text) => {
  expect((await after(BUGS, text)).reply).not.toMatch(/What changes|Nothing changed/);
});

test("a wrong address among several is asked about", async () => {
  const wrong = "wrong address, it's accounts@vendor.example";
  expect((await after(BILLING, wrong)).reply).toContain("Which one");
  expect((await after(BILLING, wrong, "billing@vendor.example")).draft).toMatch(/from accounts@.*books@/s);
});

test.each([
  [AGENDA, "what happens if I have no meetings?", "Stay quiet"],
  [UNPAID, "which sheet is it reading?", "the sheet Invoices"],
])("of “%s”, “%s” is a question", async (first, question, answer) => {
  expect((await after(first, question)).reply).toContain(answer);
});

test.each([
  ["remind me every friday at 4pm to do my timesheet", "post it in a channel instead"],
  [DIGEST, "send it to a different channel"],
])("of “%s”, “%s” asks which", async (first, edit) => {
  expect((await after(first, edit)).reply).toContain("Which channel");
  const { draft } = await after(first, edit, "design");
  expect(draft).toMatch(/Post .*in #design/);
  expect(draft).not.toMatch(/#leads|• Send you/);
});
