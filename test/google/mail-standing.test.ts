import { expect, test } from "vitest";
import { isNotice } from "../../src/mail/judging/notices.js";
import { mailItem } from "../../src/mail/mail-item.js";
import { planned } from "../planner/setup.js";
import { NEWSLETTERS, NOTICES, type Sample } from "./list-mail.js";
import { MINUTE, startWatching } from "./watching.js";

const headers = { "List-Unsubscribe": "<mailto:leave@firm.example>", "List-Id": "<news.firm.example>" };
const SUSPENDED = "ACTION REQUIRED: your account will be suspended";

test.each([
  [SUSPENDED, ""],
  ["Invoice 88", ""],
  ["Your domain shop.example expires in 7 days", ""],
  ["We couldn’t process your payment", ""],
  ["New sign-in from Chrome on Windows", ""],
  ["About your account", "Hello.\nYour card was\ndeclined on Monday."],
  ["An update from Acme", "We found unauthorized access to a system that held your personal information."],
  ["Ihre Rechnung für März", ""],
  ["Alerte de sécurité", ""],
  ["A new SSH key was added to your account", ""],
  ["Your Visa ending 4242 was charged $480", ""],
  ["Did you just sign in from Lagos?", ""],
  ["You've used 100% of your budget", ""],
  ["Hello from Acme", "A third-party app was granted access to your account."],
  ["Hello from Acme", "If you didn't make this change, tell us."],
])("%s is a notice", (subject, text) => {
  expect(isNotice(subject, text)).toBe(true);
});

test.each([
  ["This week in databases", "How one team rebuilt billing, and why passwords are going away."],
  ["Spring sale: 20% off", "Your spring wardrobe is here. The offer expires on Sunday."],
  ["The key to good bread", "You get this because you have an account. If you did not subscribe, ignore it."],
  ["Ten ideas for your garden", "Manage your subscription or view this in a browser."],
])("%s is none", (subject, text) => {
  expect(isNotice(subject, text)).toBe(false);
});

test.each([
  ["billing@host.example", true],
  ["account-security-noreply@host.example", true],
  ["no-reply@accounts.host.example", true],
  ["news@security.example", false],
  ["authors@press.example", false],
])("whether any mail from %s is a notice: %s", (sender, expected) => {
  expect(isNotice("お知らせ", "", sender)).toBe(expected);
});

const LIST = "List-Id: <a81f3.firm.example>";
const LEAVE = "List-Unsubscribe: <https://firm.example/leave>";
const ROBOT = "Auto-Submitted: auto-generated";
const ESSAY = "The road ran along the ridge, and you could see both rivers. ".repeat(60);
const HTML = "Content-Type: text/html";
const HEADLINES = ["De nieuwe brug", "Een dag op zee", "Koken met prei", "Het oudste huis", "Fietsen langs de dijk"];
const FOOTER = [
  "Visit the help center",
  "Follow us on Mastodon",
  "Get it on Google Play",
  "Read the privacy policy",
  "Terms of use",
  "Blog",
];
const linked = (names: string[]) =>
  names.map((name) => `<p><a href="https://firm.example"><b>${name}</b></a>`).join("");

async function standing(desk: string, header: string, subject: string, text: string) {
  const raw = Buffer.from(`From: ${desk}@firm.example\n${header}\nSubject: ${subject}\n\n${text}`);
  const item = await mailItem({ id: "1", revision: "1" }, { raw, receivedAt: 0, url: null, outgoing: false }, null);
  return item.stands_out;
}

test.each([
  ["desk", LEAVE, "Margin call", "Deposit more by 2pm."],
  ["loans", "Precedence: bulk", "Three books are late", "Fines grow daily."],
  ["news", LIST, "An update to your plan", "It goes up in February."],
  ["product", LIST, "v1 shuts down", "We saw calls from your app last week."],
  ["robot", LIST, "The shop is down", "No answer from three regions."],
  ["info", LIST, "Mieterhöhung", "Die neue Miete beträgt 1.140 €."],
  ["info", LIST, "お引き落としができませんでした", "お客様番号 55120934"],
  ["info", LIST, "Nouvel appareil", "Si ce n'était pas vous, appelez-nous."],
  ["ops", `${LIST}\nList-Post: <mailto:users@firm.example>`, "Old hosts go on Friday", "Disks are wiped."],
  ["info", LIST, "Cover has ended", `Driving is not insured.\n\n${"This message is confidential. ".repeat(120)}`],
  ["info", `${LIST}\n${HTML}`, "Cover has ended", linked(FOOTER)],
  ["no-reply", ROBOT, "Monthly usage report", "Uploads are now blocked."],
  ["news", LIST, "Important news about the line", "Calls will stop in June."],
  ["legal", LIST, "New terms", ESSAY],
  ["no-reply", ROBOT, "Wichtige Mitteilung", ESSAY],
  ["no-reply", ROBOT, "Withdrawal completed", ""],
  ["no-reply", ROBOT, "The backup has not finished", ""],
])("nothing shows that mail from %s@ with “%s” and the subject “%s” can be hidden", async (...mail) => {
  expect(await standing(...mail)).toBe("unclear");
});

test.each([
  ["hello", LEAVE, "Desks are 20% off", "Your office deserves one, from $199."],
  ["no-reply", LEAVE, "Your Friday digest", "Picked for you."],
  ["editor", LEAVE, "Slow indexes", "This week: why your writes crawl."],
  [
    "redactie",
    LEAVE,
    "Het beste van deze maand",
    HEADLINES.map((title) => `${title}\nhttps://firm.example/a`).join("\n"),
  ],
  ["hallo", `${LIST}\n${HTML}`, "Het beste van deze maand", linked(HEADLINES)],
  ["hello", LIST, "Forms that people finish", "View this in your browser. We removed four fields. Read the story."],
  ["mara", LEAVE, "On walking slowly", ESSAY],
  ["no-reply", ROBOT, "Your nightly backup finished", "41.7 GB"],
  ["sam", "Auto-Submitted: auto-replied", "Away", "I will answer you on Monday."],
])("mail from %s@ with “%s” and the subject “%s” needs no question", async (...mail) => {
  expect(await standing(...mail)).toBeNull();
});

async function hiddenAmong(samples: readonly Sample[], header: string) {
  const hidden: string[] = [];
  for (const [sender, subject, text] of samples)
    if ((await standing(sender.replace(/@.*/, ""), header, subject, text)) === null) hidden.push(subject);
  return hidden;
}

test.each([LIST, LEAVE, ROBOT])("no notice is hidden for having “%s”, however terse", async (header) => {
  expect(await hiddenAmong(NOTICES, header)).toEqual([]);
});

test("most short newsletters still show what they are", async () => {
  expect((await hiddenAmong(NEWSLETTERS, LIST)).length).toBeGreaterThanOrEqual(12);
});

async function startWith(workflow: object) {
  const office = await startWatching();
  await office.errand.put("/api/workflows/tidy", { ...workflow, workflow_id: "tidy" });
  await office.errand.post("/api/workflows/tidy/activate", {});
  await office.errand.drain();
  return office;
}

test.each([
  "archive newsletters as they come",
  "archive all newsletters except the one from editor@grid.example",
  "archive automated notifications except from a@b.example",
])("“%s” hides no reply, correspondent or notice", async (request) => {
  const { errand, mailbox } = await startWith((await planned(request)).workflow ?? {});
  mailbox.write({ to: "kim@client.example" });
  const deliver = (from: string, subject: string, more = {}) =>
    mailbox.deliver({ from, subject, headers: { ...headers, "Auto-Submitted": "auto-generated", ...more } });
  deliver("news@firm.example", "Spring news");
  deliver("no-reply@firm.example", SUSPENDED);
  deliver("sam@client.example", "Re: contract");
  deliver("sam@client.example", "The contract", { "In-Reply-To": "<1@example.com>" });
  deliver("kim@client.example", "Next steps");
  deliver("team@firm.example", "Your app comes down on Friday");
  await errand.pass(MINUTE);
  await errand.pass(MINUTE);
  expect(mailbox.inbox()).toEqual([
    SUSPENDED,
    "Re: contract",
    "The contract",
    "Next steps",
    "Your app comes down on Friday",
  ]);
});

test("a notice is asked about, and a rule learned from its list does not archive it", async () => {
  const { errand, mailbox } = await startWith({
    name: "Tidy",
    trigger: { type: "event", source: "gmail.message", params: {} },
    memory: { learn_from_decisions: true, preference_key: "triage" },
    steps: [
      { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["newsletter", "ambiguous"] },
      { id: "act", rules: [{ category: "newsletter", action: "gmail.archive", auto: true }] },
      { id: "ask", action: "interrupt", category: "ambiguous", options: ["archive", "skip"] },
    ],
  });
  const arrives = async (subject: string) => {
    mailbox.deliver({ subject, headers });
    await errand.pass(MINUTE);
    return (await errand.get("/api/gates?status=pending")).items;
  };
  const [reply] = await arrives("Re: tabs or spaces");
  await errand.post(`/api/gates/${reply.id}/decision`, { option: "archive" });
  expect(await arrives("Re: tabs again")).toEqual([]);
  expect(await arrives(SUSPENDED)).toMatchObject([{ item: { title: SUSPENDED, suggested_action: null } }]);
  expect(mailbox.inbox()).toEqual([SUSPENDED]);
});
