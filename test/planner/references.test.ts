import { expect, test } from "vitest";
import { planned } from "./setup.js";

async function draft(text, answers = {}) {
  const { questions, notUnderstood, workflow } = await planned(text, answers);
  expect([...questions, ...notUnderstood]).toEqual([]);
  return [workflow.trigger, workflow.steps];
}

test.each([
  [
    "My leads are @Bo and @Cy. Ask them every Monday at 9am what they need, and post the answers in #leads at 11",
    "Ask @Bo and @Cy every Monday at 9am what they need, and post the answers in #leads at 11",
  ],
  ["@Bo owns billing. When an ENG ticket is completed, let him know", "When an ENG ticket is completed, let @Bo know"],
  [
    "Our team works in DES. Tell #design when a ticket is created there",
    "Tell #design when a ticket is created in DES",
  ],
  [
    "https://example.com/stats.json has a field called backlog. Tell me if it goes over 40",
    'Tell me if "backlog" at https://example.com/stats.json goes over 40',
  ],
  ["Tell me if my shop goes down. It's https://shop.example.com", "Tell me if https://shop.example.com goes down"],
  [
    "The demo is on Fridays. The day before at 2pm, post the open ENG tickets in #demo",
    "Every Thursday at 2pm post the open ENG tickets in #demo",
  ],
  [
    "I keep getting junk from prizes.example. Mark anything from there as spam",
    "Mark mail from prizes.example as spam",
  ],
])("a word that points at a statement stands for what that names: %s", async (text, plain) => {
  expect(await draft(text)).toEqual(await draft(plain));
});

test("the preview says that the rest of the statement was passed over", async () => {
  const { assumptions } = await planned("@Bo owns billing. When an ENG ticket is completed, let him know");
  expect(assumptions).toContain("I took “@Bo owns billing” as background, apart from what it names.");
});

test.each([
  [
    "When an issue in acme/web is labelled bug, ping the assignee, plus @Cy",
    "When an issue in acme/web is labelled bug, ping the assignee and tell @Cy",
  ],
  [
    "Every day at 8am send me my meetings, leaving out events called Focus",
    "Every day at 8am send me my meetings, except events called Focus",
  ],
  [
    "When anyone but dependabot opens a PR in acme/web, tell me",
    "When a PR is opened in acme/web, tell me, but not for Dependabot",
  ],
  ["Issues opened in acme/web should be posted in #web", "When an issue is opened in acme/web, post it in #web"],
  ["When an ENG ticket gets the blocked label, tell me", "When an ENG ticket is labelled blocked, tell me"],
  ["Show new DES tickets in #design as they're created", "When a DES ticket is created, post it in #design"],
  [
    "When a mail from jo@example.com has a PDF, save it to the Deals folder in Drive",
    "When a mail from jo@example.com has a PDF, save the PDF to the Deals folder in Drive",
  ],
])("%s", async (text, plain) => {
  expect(await draft(text)).toEqual(await draft(plain));
});

test.each([
  ["When a check fails on a pull request in acme/api, tell the author", /"main".*"master"/],
  ["When @Bo opens a PR in acme/web, ask @Cy to take a look", /Take a look\\n.*url/],
  ["Every Sunday at 7pm send me Monday's meetings", /"day":"monday"/],
  ["Snooze mail from jo@example.com until Saturday morning at 9", /"until":"saturday 9:00"/],
  ["Every day at 6am trash mail from jo@example.com after 14 days", /older_than:14d/],
  ["Every Friday at 5pm send me next week's calendar", /"from":"next monday"/],
  ["Every day at noon send me my afternoon meetings", /"from":"now"/],
  ["When a check fails in acme/api on any branch but main, tell me", /"op":"is_not","right":"main"/],
  ["Escalate to @Cy any message in #vip that nobody has answered in 15 minutes", /slack.check_answered/],
  ["Every weekday at 9am post the In Progress ENG tickets in #eng", /"team":"ENG".*In Progress/],
  ["Every Friday at 2pm ask @Bo what went well, and post it in #retro at 4pm, with a copy to me", /"#retro, me"/],
  ["When an SUP ticket gets the label escalated, tell me", /"change":"labeled"/],
])("%s", async (text, part) => {
  expect(JSON.stringify(await draft(text))).toMatch(part);
});

test("mail that is to be mailed to its owner on a schedule comes as one brief", async () => {
  const [, steps] = await draft("Every day at 7:30am email me my agenda and my unread mail", {
    "address of me": "ana@example.com",
  });
  expect(JSON.stringify(steps).match(/gmail\.(send|forward)/g)).toEqual(["gmail.send"]);
});

test("mail that has been read is put away whenever it came", async () => {
  const [, [read]] = await draft("Every Friday at 5pm trash read mail from jo@example.com");
  expect(read.params).toMatchObject({ query: "-is:unread from:jo@example.com" });
  expect(read.params.since).toBeUndefined();
});

test("which mail to archive is asked about each", async () => {
  const [, steps] = await draft("Every day at 9am check my inbox and ask me which emails to archive");
  expect(JSON.stringify(steps)).toContain('"action":"interrupt"');
  expect(JSON.stringify(steps)).not.toContain('"action":"gmail.archive","auto":true');
});

test.each([
  ["Save signed contracts from desk@example.com to the Deals folder in Drive", "All of it", /^(?!.*categories)/],
  ["Save signed contracts from desk@example.com to the Deals folder in Drive", "Only “signed contracts”", /categories/],
  ["Tell me when something new is published at https://example.com", "Each new post", /"source":"feed.entry"/],
  ["Tell me when something new is published at https://example.com", "Any change to the page", /web.check_page/],
  ["Tell me when https://example.com/stats.json goes over 40", "backlog", /"field":"backlog"/],
  ["When a webhook comes in with total over 250, ping @Bo to add a gift", "Yes", /Add a gift\\n/],
  ["When a webhook comes in with total over 250, ping @Bo to add a gift", "No", /"text":"Add a gift"/],
])("“%s” is asked about, and “%s” settles it", async (text, answer, part) => {
  const { questions } = await planned(text);
  expect(questions).toHaveLength(1);
  expect(JSON.stringify(await draft(text, { [questions[0].field]: answer }))).toMatch(part);
});

test.each([
  ["Every weekday at 11am give a nudge to anyone with a pending review in acme/web", "I can't tell who should get it"],
  ["Tenants email me with “repair” in the subject. Open an OPS ticket for each one", "“email me”"],
  ["Clear out my inbox each night at 2am by trashing newsletters more than 10 days old", "“trashing newsletters"],
  ["Every day at 8am send me my calendar, unread mail and overdue loans", "“overdue loans”"],
  ["Customers with big plans: tell me", "I can't tell where to look"],
])("a reading that would do something else is asked about: %s", async (text, question) => {
  expect((await planned(text)).questions[0].text).toContain(question);
});
