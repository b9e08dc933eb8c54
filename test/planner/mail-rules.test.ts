import { expect, test } from "vitest";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

test.each([
  [
    "Don't let emails from mom@home.example be archived, always star them",
    "gmail.message: if sender is mom@home.example [gmail.star]",
  ],
  [
    "Make sure emails from lee@example.com never get archived and are starred",
    "gmail.message: if sender is lee@example.com [gmail.star]",
  ],
  [
    "Don't let me miss emails from lee@example.com",
    "gmail.message: if sender is lee@example.com [errand.notify_owner]",
  ],
  [
    "Instead of archiving receipts, label them Receipts",
    "gmail.message: judge {receipts: gmail.add_label(label: Receipts)}",
  ],
  [
    "if there is an email from lee@example.com and I don't pay in 2 days, remind me",
    "gmail.message: ?condition; if sender is lee@example.com [errand.notify_owner]",
  ],
])("a denial stays with its order: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Unless it's from a colleague, any email with webinar in the subject should be archived",
    "gmail.message: if (subject contains webinar and not colleague is true) [gmail.archive]",
  ],
  [
    "Everything from print.example goes to lee@example.com, apart from mail by owner@print.example",
    "gmail.message: if (sender is print.example and not sender is owner@print.example) [gmail.forward(to: lee@example.com)]",
  ],
])("an exception ends with its clause: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  ["Archive emails I have already replied to", "gmail.message: ?condition; gmail.archive"],
  [
    "Label emails with attachments larger than 5MB as Big",
    "gmail.message: ?condition; if not attachment empty [gmail.add_label(label: Big)]",
  ],
  [
    "send slack message based on important emails",
    "gmail.message: ?condition; if important is true [errand.notify_owner]",
  ],
  ["When someone thanks me, archive it", "gmail.message: ?condition; gmail.archive"],
  ["post in #design if i get a message", "gmail.message: ?condition; slack.post_message(channel: #design)"],
])("words that describe no mail are asked about: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Categorize my emails as Work, Personal or Finance",
    "gmail.message: judge {Work: gmail.add_label(label: Work) | Personal: gmail.add_label(label: Personal) | Finance: gmail.add_label(label: Finance)}",
  ],
  [
    "Label mail from lee@example.com as Work and Urgent",
    "gmail.message: if sender is lee@example.com [gmail.add_label(label: Work); gmail.add_label(label: Urgent)]",
  ],
  [
    "Label Ben's emails Product and Dana's emails Finance",
    "gmail.message: if sender is Ben [gmail.add_label(label: Product)]; if sender is Dana [gmail.add_label(label: Finance)]",
  ],
  ['Label LinkedIn emails "Social"', "gmail.message: judge {LinkedIn: gmail.add_label(label: Social)}"],
  [
    "Label mail from eBay or Etsy as GitHub",
    "gmail.message: if (sender is eBay or sender is Etsy) [gmail.add_label(label: GitHub)]",
  ],
  [
    "Emails from pay.example should go to a folder called Payments",
    "gmail.message: if sender is pay.example [gmail.move(label: Payments); gmail.archive]",
  ],
  [
    "Make a Linear issue in ENG out of each email labelled Bug",
    "gmail.message: if label is Bug [linear.create_issue(team: ENG)]",
  ],
])("labels: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "When a recruiter emails me, draft a reply saying I'm not looking right now",
    "gmail.message: judge {recruiter: gmail.create_draft “I'm not looking right now”}",
  ],
  [
    "Label meeting requests as Meeting and draft a reply proposing a time",
    "gmail.message: judge {meeting requests: gmail.add_label(label: Meeting); gmail.create_draft}",
  ],
  [
    "Anything from a .edu address gets the label School",
    "gmail.message: if sender ends .edu [gmail.add_label(label: School)]",
  ],
  [
    'Post new mail matching "from:ops@example.com outage" to #alerts',
    "gmail.message(query: from:ops@example.com outage): slack.post_message(channel: #alerts)",
  ],
  [
    "@Lee, @Priya and @Sam take turns as release captain. Announce who's up in #releases on Mondays at 10am",
    "schedule: rotation(people: @Lee,@Priya,@Sam, duty: release captain) [slack.post_message(channel: #releases)]",
  ],
])("what is meant for a reply is not about the mail or the time: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "When I get mentioned in #clients and the message says asap, react :eyes:",
    "slack.mention(channel: #clients): if text contains asap [slack.add_reaction(emoji: :eyes:)]",
  ],
  [
    'if ppl mention wifi in #ask-it reply in thread "Try the guide"',
    "slack.message(channel: #ask-it): if text contains wifi [slack.reply_in_thread “Try the guide”]",
  ],
  [
    "Messages from kim@example.com sent to all@example.com: label Announcements",
    "gmail.message: if (sender is kim@example.com and to is all@example.com) [gmail.add_label(label: Announcements)]",
  ],
  [
    "label stuff from a.example Alpha; stuff from b.example Beta; star anything from ceo@c.example",
    "gmail.message: if sender is a.example [gmail.add_label(label: Alpha)]; if sender is b.example [gmail.add_label(label: Beta)]; if sender is ceo@c.example [gmail.star]",
  ],
  [
    "archive newsletters, never touch anything from boss@example.com",
    "gmail.message: if not sender is boss@example.com [judge {newsletter: gmail.archive}]",
  ],
  [
    "tell @Dana about new rows in the Costs sheet when Cost is more than 1500",
    "sheets.row_added(spreadsheet: Costs): each [if Cost gt 1500 [slack.send_dm(person: @Dana)]]",
  ],
  [
    "when mail from a@example.com arrives add a task to my Family list",
    "gmail.message: if sender is a@example.com [tasks.create_task(list: Family)]",
  ],
])("nothing that narrows a chore is lost: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  ["Archive emails that I sent to myself", "gmail.message: ?action"],
  [
    "Notify me if I don't get an email from backup@example.com",
    "gmail.message: ?action; if not sender is backup@example.com [errand.notify_owner]",
  ],
  ['Reply all to mail from lee@example.com with "Noted"', "gmail.message: if sender is lee@example.com [?action]"],
  [
    "Forward only the attachment from lee@example.com to kim@example.com",
    "gmail.message: if sender is lee@example.com [?action]",
  ],
  ["Everything else can be archived", "gmail.message: ?condition; gmail.archive"],
  ["Star mail from lee@example.com this week", "gmail.message: ?condition; if sender is lee@example.com [gmail.star]"],
])("what can't be seen or done is refused, and never widened: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test("a message that may not show the mail needs words of its own", async () => {
  const text = "Tell @Kim when mail from hr@example.com arrives, but don't show the contents";
  expect((await planned(text)).questions.map((question) => question.text)).toEqual(["What should it say?"]);
  const { workflow } = await planned(text, { message: "HR wrote" });
  expect(workflow?.steps).toMatchObject([{ action: "slack.send_dm", params: { text: "HR wrote" } }]);
});

test("a draft is named for what it tests, and a category leaves out that the mail arrives", async () => {
  expect((await planned('tell me about mail with "roadmap" in the subject')).workflow?.name).toBe(
    "Mail with “roadmap” in the subject: tell me",
  );
  expect((await planned("when I get mail about travel, star it")).workflow?.steps[0]).toMatchObject({
    categories: expect.arrayContaining([{ name: "travel", description: "mail about travel" }]),
  });
});

test.each([
  [
    "remind me on the 1st of every month at 9am to pay rent; and list my unread mail now",
    "schedule: errand.notify_owner “Pay rent”\nnow: read gmail.search_threads; if unread is true [errand.notify_owner]",
  ],
  [
    "every monday at 9am send me my agenda. Show me my unread mail now",
    "schedule: read calendar.list_events; errand.notify_owner\nnow: read gmail.search_threads; if unread is true [errand.notify_owner]",
  ],
])("a sentence for now is no part of a repeating chore: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  [
    "Fridays at 11am remind @Dana to get change from the bank",
    "schedule: slack.send_dm(person: @Dana) “Get change from the bank”",
  ],
  [
    '"sev1" in a #prod-alerts message = urgent ENG ticket, and DM @Priya about it too',
    "slack.message(channel: #prod-alerts): if text contains sev1 [linear.create_issue(priority: urgent, team: ENG); slack.send_dm(person: @Priya)]",
  ],
])("a noun is not taken for an order: %s", (text, tree) => {
  expect(outline(text)).toBe(tree);
});

test.each([
  ["When a PDF invoice comes from billing@example.com, star it", "a PDF invoice"],
  ["Put promotional emails in the trash when they are more than a month old", "promotional emails"],
  ["Save the attachments from my receipt emails in the Receipts folder on Drive", "receipt emails"],
  ["Every Sunday, trash delivery notifications older than a week", "delivery notifications"],
  ["When a supplier emails a PDF invoice, star it", "a supplier emails a PDF invoice"],
  ["If a PDF from jo@example.com says that we are late, star it", "a PDF says that we are late"],
  ["Our accountant sends payslips from pay@example.com each month; star them", "payslips"],
])("a judge is asked only what no test reads: %s", async (text, description) => {
  const { workflow } = await planned(text);
  expect(JSON.stringify(workflow?.steps)).toContain(`"description":"${description}"`);
});

const FROM_JO = "gmail.message: if sender is jo@example.com";

test.each([
  ["Anything from jo@example.com is a swindle. Mark it as spam.", "[gmail.mark_spam]"],
  ["Mark everything from jo@example.com as spam, it's a scam", "[gmail.mark_spam]"],
  ["Anything from jo@example.com is important. Star it.", "[gmail.star]"],
  ["I'm sick of the nonsense from jo@example.com. Unsubscribe me.", "[gmail.unsubscribe]"],
  ["I don't want any more mail from jo@example.com", "[gmail.unsubscribe]"],
  ["Unsubscribe me from mail from jo@example.com, asking first", "[gmail.unsubscribe]"],
  ["anything from jo@example.com straight to junk", "[gmail.mark_spam]"],
  ["Put mail from jo@example.com out of sight until Monday", "[gmail.snooze(until: monday)]"],
  ["jo@example.com won't stop emailing. Send it all to spam.", "[gmail.mark_spam]"],
  ["Whatever jo@example.com sends is pointless, delete it", "[gmail.trash]"],
  ["Whenever the council writes from jo@example.com, hold it back till Monday", "[gmail.snooze(until: monday)]"],
  ["Snooze anything from jo@example.com to the 1st", "[gmail.snooze(until: the 1st)]"],
  ["For the accountant, star mail from jo@example.com", "[gmail.star]"],
  ["Snooze mail from jo@example.com until 3pm, that's when I get home", "[gmail.snooze(until: 3pm)]"],
  ["If mail from jo@example.com is a swindle, mark it as spam", "[judge {swindle: gmail.mark_spam}]"],
  ["Mark mail from jo@example.com that is a swindle as spam", "[judge {swindle: gmail.mark_spam}]"],
  ["Calls for papers from jo@example.com are junk, send them to spam", "[judge {Calls for papers: gmail.mark_spam}]"],
  [
    "File the PDFs from jo@example.com in my Expenses folder by month",
    "[gmail.save_attachments(monthly: true, folder: Expenses, types: pdf)]",
  ],
])("what is said of a sender narrows its mail only as a condition: %s", (text, steps) => {
  expect(outline(text)).toBe(`${FROM_JO} ${steps}`);
});

test.each([
  [
    "Every Sunday, unsubscribe me from newsletters I haven't been opening",
    "if (newsletter is true and age gt 14 and unread is true) [gmail.unsubscribe]",
  ],
  [
    "Every Sunday, get rid of anything from jo@example.com that has been sitting there for two weeks",
    "if (sender is jo@example.com and age gt 14) [gmail.trash]",
  ],
  [
    "Don't keep mail from jo@example.com longer than a week",
    "if (sender is jo@example.com and age gt 7) [gmail.trash]",
  ],
  [
    "Keep only the last 30 days of mail from jo@example.com; trash the rest",
    "if (sender is jo@example.com and age gt 30) [gmail.trash]",
  ],
  [
    "Unsubscribe me from marketing emails I haven't opened in three months",
    "if (unread is true and age gt 90) [judge {marketing: gmail.unsubscribe}]",
  ],
])("neglect is an age: %s", (text, steps) => {
  expect(outline(text)).toBe(`schedule: read gmail.search_threads; ${steps}`);
});

test.each([
  ["Over breakfast, at half past seven, send me the day's appointments together with any unread mail", "30 7 * * *"],
  ["One morning message at 7:30, with my meetings and unread mail", "30 7 * * *"],
  ["8am brief pls: calendar, unread mail", "0 8 * * *"],
  ["Start my workday at 8:45 with one DM: meetings and unread mail", "45 8 * * 1-5"],
  ["I'm on the ward by 7, so at 6:15 on weekdays give me my shifts from the calendar and unread mail", "15 6 * * 1-5"],
  ["Give me the lay of the land at 6:30 each weekday: my calendar, unread mail", "30 6 * * 1-5"],
  ["What's on my calendar and which emails are unread? Tell me in a single message at 7 each morning.", "0 7 * * *"],
])("a brief is found whatever leads up to it: %s", async (text, schedule) => {
  expect(outline(text)).toBe(
    "schedule: read calendar.list_events; errand.notify_owner; read gmail.search_threads; if unread is true [errand.notify_owner]",
  );
  expect((await planned(text)).workflow?.trigger).toMatchObject({ schedule });
});

test.each([
  ["I signed up for too many webinars. Unsubscribe me from those emails as they arrive.", "Which mail should this"],
  ["Every day at 8am send me one DM: meetings, the frobbed tickets of the wider org, unread mail", "I can't"],
  ["Every day at 5:15 send me my calendar and unread mail", "5:15 AM or 5:15 PM"],
  ["Every day at 8am tell me what's low in the Stock sheet", "“low”"],
])("what can't be told is asked: %s", async (text, question) => {
  expect(JSON.stringify((await planned(text)).questions)).toContain(question);
});

test("details can be named before the papers that hold them", () => {
  expect(outline("Log vendor and due date from PDF bills to the Bills sheet")).toContain(
    "if attachment ends .pdf [judge {bills: ai.extract(fields: vendor,due date); sheets.append_row(spreadsheet: Bills)",
  );
});

test("a summary that is named twice is made once", () => {
  expect(outline("Every Friday at 4pm summarize #sales and post a recap in #leads")).toBe(
    "schedule: read slack.read_channel(channel: #sales); ai.summarize; slack.post_message(channel: #leads)",
  );
});

test.each([
  " and trash what they send",
  " and trash all their future emails",
  ". Whenever they write again, trash it.",
])("a second order keeps to the sender of the first: %s", (rest) => {
  expect(outline(`Unsubscribe me from jo@example.com${rest}`)).toContain("if sender is jo@example.com [gmail.trash]");
});

test.each(["future ones", "anything that still arrives", "the rest"])(
  "a second order that might be about all mail is asked about: %s",
  async (words) => {
    const { questions } = await planned(`Unsubscribe me from jo@example.com and trash ${words}`);
    expect(JSON.stringify(questions)).toContain(`Does “${words}” mean the same mail`);
  },
);

test("a second order keeps to that sender, whatever they are said to do", () => {
  expect(outline("Star mail from jo@example.com. Archive anything they cc me on")).toContain(
    "if (sender is jo@example.com and cc is me) [gmail.archive]",
  );
});
