import { expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { startFakeModel } from "../fakes/model.js";
import { using } from "../support/harness.js";
import { type Office, startOffice } from "../support/office.js";

async function turnOn(office: Office, sentence: string) {
  const draft = await office.say(sentence);
  await office.click(draft, "Turn on");
  expect(office.lastTo(office.ana).text).toContain("is on");
  await office.errand.pass(MINUTE);
}

async function readAfter(office: Office, ms: number) {
  await office.errand.pass(ms);
  const { text, blocks } = office.lastTo(office.ana);
  return `${text} ${JSON.stringify(blocks)}`;
}

function addMeeting({ google, clock }: Office, inMs: number) {
  const start = new Date(clock.now() + inMs).toISOString();
  return google.calendar().add({ title: "Renewal call", start, with: ["dana@example.org"] });
}

it("recaps new mail, and says nothing when there is none", async () => {
  const office = await startOffice();
  await turnOn(office, "Every hour send me a summary of my unread mail");
  office.mailbox.deliver({ from: "dana@example.org", subject: "Budget", text: "Can we talk?" });
  expect(await readAfter(office, HOUR)).toContain("dana@example.org: Budget — Can we talk?");
  const before = office.slack.messages(office.ana).length;
  await office.errand.pass(HOUR);
  expect(office.slack.messages(office.ana)).toHaveLength(before);
});

it("saves the named kind of attachment", async () => {
  const office = await startOffice();
  office.google.files.addFolder("Invoices 2027");
  await turnOn(office, "save pdf attachments from bills@example.org to the Invoices 2027 folder and tell me");
  office.mailbox.deliver({
    from: "bills@example.org",
    attachments: [{ name: "march.pdf" }, { name: "hours.csv", type: "text/csv" }],
  });
  const text = await readAfter(office, 2 * MINUTE);
  expect(text).toMatch(/Saved to Invoices 2027[\s\S]*march\.pdf/);
  expect(text).not.toContain("hours.csv");
});

it("names the files in a post that only says that they came", async () => {
  const office = await startOffice();
  office.google.files.addFolder("Reports");
  const general = office.slack.addChannel("general", { members: [office.ana] });
  await turnOn(office, "Put PDFs from lab@example.org in the Reports folder and post in #general that they came");
  office.mailbox.deliver({ from: "lab@example.org", attachments: [{ name: "march.pdf" }] });
  await office.errand.pass(2 * MINUTE);
  expect(JSON.stringify(office.slack.messages(general))).toMatch(/They came[\s\S]*march\.pdf/);
});

it("files a ticket for matching mail only", async () => {
  const office = await startOffice();
  await turnOn(office, 'File a Linear ticket for mail with "outage" in the subject and tell me');
  for (const subject of ["Outage in EU", "Lunch"]) office.mailbox.deliver({ from: "dana@example.org", subject });
  expect(await readAfter(office, 2 * MINUTE)).toContain("New Linear ticket: ENG-1 Outage in EU");
  expect(office.linear.issues).toHaveLength(1);
});

it("drafts a reply from a document", async () => {
  const model = await using(startFakeModel());
  model.answer(({ response_format }) => ({
    content: response_format ? { reasoning: "It does.", choice: "yes", confidence: 1 } : "We open at 9.",
  }));
  const office = await startOffice({ OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.apiKey });
  office.google.files.addDocument("Help Answers", "We open at 9.");
  await turnOn(office, "Draft replies to my mail using the Help Answers doc");
  office.mailbox.deliver({ from: "dana@example.org", subject: "Hours?" });
  expect(await readAfter(office, 2 * MINUTE)).toContain("A reply to dana@example.org about “Hours?” is ready");
});

it("lists unanswered mail once", async () => {
  const office = await startOffice();
  const sent = { from: "you@example.com", to: "dana@example.org", subject: "Contract?", labels: ["SENT"] };
  office.mailbox.deliver({ ...sent, receivedAt: office.clock.now() - 6 * DAY });
  await turnOn(office, "Every hour tell me about mail I sent that has had no reply for 5 days");
  expect(await readAfter(office, HOUR)).toMatch(/Still waiting for an answer[\s\S]*Contract\?/);
  const before = office.slack.messages(office.ana).length;
  await office.errand.pass(HOUR);
  expect(office.slack.messages(office.ana)).toHaveLength(before);
});

it("briefs before a meeting", async () => {
  const office = await startOffice();
  office.mailbox.deliver({ from: "dana@example.org", subject: "New prices" });
  addMeeting(office, HOUR);
  await turnOn(office, "Brief me 10 minutes before each client call");
  expect(await readAfter(office, 50 * MINUTE)).toMatch(/Coming up: Renewal call[\s\S]*With dana[\s\S]*New prices/);
});

it("drafts a follow-up after a meeting", async () => {
  const office = await startOffice();
  addMeeting(office, HOUR);
  await turnOn(office, "After each client call draft a follow-up, cc pmo@example.com");
  expect(await readAfter(office, 3 * HOUR)).toContain("The follow-up to Renewal call is ready to finish and send");
});

it("sends the agenda with times", async () => {
  const office = await startOffice();
  addMeeting(office, 3 * HOUR);
  await turnOn(office, "Send me my agenda every hour");
  expect(await readAfter(office, HOUR)).toMatch(/Today on the calendar[\s\S]*Renewal call.*\d:\d\d [AP]M.*dana/);
});

it("offers the commitments in a meeting's notes as tickets", async () => {
  const model = await using(startFakeModel());
  const entries = [{ title: "Send the new quote", text: "Ana sends it.", owner: "Ana", deadline: "Friday" }];
  model.answer((request) =>
    JSON.stringify(request.response_format).includes("entries") ? { content: { entries } } : { refusal: "No." },
  );
  const office = await startOffice({ OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.apiKey });
  const meeting = addMeeting(office, -2 * HOUR);
  await turnOn(office, "When the meeting notes are ready, turn the action items into Linear tickets");
  const { id } = office.google.files.addDocument("Notes", "Ana sends the new quote by Friday.");
  office.google.calendar().attach(meeting, "Notes", id);
  expect(await readAfter(office, 2 * MINUTE)).toContain("Send the new quote");
  await office.click(office.lastTo(office.ana), "File ticket");
  expect(office.linear.issues).toMatchObject([{ title: "Send the new quote" }]);
});

it("briefs before a meeting with people who have not written", async () => {
  const office = await startOffice();
  addMeeting(office, HOUR);
  await turnOn(office, "Brief me 10 minutes before each meeting");
  expect(await readAfter(office, 50 * MINUTE)).toContain("Coming up: Renewal call");
});

it("sends only the guests' mail where “them” are a meeting's guests", async () => {
  const office = await startOffice();
  office.mailbox.deliver({ from: "dana@example.org", subject: "New prices" });
  office.mailbox.deliver({ from: "shop@example.net", subject: "Your parcel" });
  addMeeting(office, HOUR);
  await turnOn(office, "10 minutes before each client call, send me my recent emails with them");
  const told = await readAfter(office, 50 * MINUTE);
  expect(told).toContain("New prices");
  expect(told).not.toContain("Your parcel");
});

it("counts all the unread mail on every run", async () => {
  const office = await startOffice();
  office.mailbox.deliver({ from: "dana@example.org", subject: "New prices" });
  office.mailbox.deliver({ from: "shop@example.net", subject: "Your parcel" });
  await turnOn(office, "Every hour tell me how many unread emails I have");
  expect(await readAfter(office, HOUR)).toContain("How many mails: 2");
  office.mailbox.deliver({ from: "lee@example.org", subject: "Lunch" });
  expect(await readAfter(office, HOUR)).toContain("How many mails: 3");
});
