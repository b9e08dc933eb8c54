import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/common/duration.js";
import { is, loop, post, ref, runsOf } from "../support/steps.js";
import { startTrackers } from "../support/trackers.js";
import { live } from "./setup.js";

const act = (id: string, action: string, on = "trigger.payload.id") => ({
  id,
  action,
  auto: true,
  params: { thread_id: ref(on) },
});

async function twoMails({ mailbox, clock, poll }: Awaited<ReturnType<typeof startTrackers>>) {
  clock.advance(MINUTE);
  const [touched] = ["Touched", "Ignored"].map((subject) => mailbox.deliver({ subject }));
  await poll();
  return touched?.labelIds ?? new Set();
}

test("mail that was read during the wait is not deleted as unread, though Google is down when the time comes", async () => {
  const office = await startTrackers();
  const { errand, mailbox, google, turnOn } = office;
  expect(await turnOn("delete unread mail after 30 days")).toContain("After 30 days, if it still matches");
  (await twoMails(office)).delete("UNREAD");
  google.setDown(true);
  await errand.pass(30 * DAY);
  await live(errand, 10 * MINUTE);
  google.setDown(false);
  await live(errand, 30 * MINUTE);
  expect(mailbox.labelled("TRASH")).toEqual(["Ignored"]);
  const runs = await runsOf(errand);
  expect(runs.map(({ status }: { status: string }) => status)).toEqual(["success", "success"]);
  expect(JSON.stringify(runs)).toContain("After the wait I left it alone: it is no longer unread.");
});

test("a star that comes during the wait counts, and what the workflow did itself does not", async () => {
  const office = await startTrackers();
  await office.errand.install({
    trigger: { type: "event", source: "gmail.message", params: { query: "is:unread -is:starred newer_than:1d" } },
    steps: [act("read", "gmail.mark_read"), { id: "nap", wait: "3d" }, act("bin", "gmail.trash")],
  });
  await office.poll();
  (await twoMails(office)).add("STARRED");
  await office.errand.pass(3 * DAY);
  expect(office.mailbox.labelled("TRASH")).toEqual(["Ignored"]);
});

test("each mail of a search is looked at again after its own wait", async () => {
  const office = await startTrackers();
  const touched = await twoMails(office);
  await office.errand.install({
    steps: [
      { id: "find", action: "gmail.search_threads", params: { query: "in:inbox is:unread" } },
      loop("each", "find", { id: "nap", wait: "2d" }, act("bin", "gmail.trash", "item.id")),
    ],
  });
  await office.errand.run();
  touched.delete("INBOX");
  await office.errand.pass(2 * DAY);
  expect(office.mailbox.labelled("TRASH")).toEqual(["Ignored"]);
});

test.each([
  "When a Linear ticket is created in ENG, wait 2 days and if it is still unassigned post it in #team",
  "When an unassigned Linear ticket is created in ENG, wait 2 days, then post it in #team",
])("%s", async (sentence) => {
  const { errand, linear, turnOn, poll, now, texts, team } = await startTrackers();
  await turnOn(sentence);
  const taken = linear.addIssue({ title: "Taken", createdAt: now(1000) });
  linear.addIssue({ title: "Orphan", createdAt: now(1000) });
  await poll();
  taken.assignee = "Lee Kim";
  await errand.pass(2 * DAY);
  expect(texts(team)).toEqual([expect.stringContaining("Orphan")]);
});

test("a branch that no longer applies after its wait is left, and the steps after it still run", async () => {
  const { errand, github, poll, now, texts, team } = await startTrackers();
  const nudge = [{ id: "nap", wait: "1d" }, post("nudge", "#team", "Nobody has it")];
  await errand.install({
    trigger: { type: "event", source: "github.issue", params: { repository: "acme/api" } },
    steps: [
      { id: "free", if: is("trigger.payload.unassigned", "eq", true), then: nudge },
      post("who", "#team", ref("trigger.payload.assignees")),
    ],
  });
  await poll();
  const issue = github.addIssue({ title: "Crash", createdAt: now() });
  await poll();
  issue.assignee = "kim";
  await errand.pass(DAY);
  expect(texts(team)).toEqual([expect.stringContaining("kim")]);
});

const NAP = { id: "nap", wait: "2h" };
const tell = (path: string) => ({
  id: "tell",
  action: "slack.post_message",
  auto: true,
  params: { channel: "#team", text: ref(path) },
});

test("an invoice that is paid or deleted during the wait is not chased, wherever its row has gone", async () => {
  const { errand, google, texts, team } = await startTrackers();
  const header = ["Customer", "Invoice", "Status", "Note"];
  const unpaid = ["1", "2", "3", "4"].map((number) => ["Acme", `A-${number}`, "Unpaid", ""]);
  const sheet = google.files.addSpreadsheet("Invoices", [header, ...unpaid]);
  await errand.install({
    steps: [
      { id: "rows", action: "sheets.read_rows", params: { spreadsheet: "Invoices" } },
      loop("each", "rows", {
        id: "owed",
        if: is("item.values.Status", "eq", "Unpaid"),
        then: [NAP, tell("item.title")],
      }),
    ],
  });
  await errand.run();
  google.files.editRows(sheet, (rows) =>
    rows.splice(1, 4, ["Acme", "A-4", "Unpaid", ""], ["Acme", "A-3", "Unpaid", "Rang"], ["Acme", "A-1", "Paid", ""]),
  );
  await errand.pass(DAY);
  expect(texts(team).sort()).toEqual(["Acme · A-3 · Unpaid", "Acme · A-4 · Unpaid"]);
});

test("a new row is looked at again", async () => {
  const { errand, google, texts, team, turnOn, poll } = await startTrackers();
  const sheet = google.files.addSpreadsheet("Bills", [
    ["Bill", "Status"],
    ["Gas", "Paid"],
  ]);
  await turnOn("When a row where Status is Unpaid is added to the Bills sheet, wait 2 days, then post it in #team");
  google.files.editRows(sheet, (rows) => rows.push(["Rent", "Unpaid"], ["Water", "Unpaid"]));
  await poll(2);
  google.files.editRows(sheet, (rows) => rows.splice(2, 1, ["Rent", "Paid"]));
  await errand.pass(2 * DAY);
  expect(texts(team)).toEqual([expect.stringContaining("Water")]);
});

test.each([
  { steps: [{ id: "day", action: "calendar.list_events" }, loop("each", "day", NAP, tell("item.title"))] },
  {
    trigger: { type: "event", source: "calendar.meeting", params: { minutes_before: 180 } },
    steps: [NAP, tell("trigger.payload.title")],
  },
])("a meeting that is cancelled or put off during the wait is left alone", async (definition) => {
  const { errand, google, clock, texts, team, poll } = await startTrackers();
  const calendar = google.calendar();
  const add = (title: string) => calendar.add({ title, start: clock.now() + 183 * MINUTE, with: ["pat@example.org"] });
  const [cancelled, moved] = [add("Cancelled"), add("Moved"), add("Kept")];
  await errand.install(definition);
  await (definition.trigger ? poll(2) : errand.run());
  calendar.cancel(cancelled);
  calendar.move(moved, clock.now() + 7 * DAY);
  await errand.pass(125 * MINUTE);
  expect(texts(team)).toEqual(["Kept"]);
});

test("a listed pull request that is merged or approved during the wait is left alone", async () => {
  const { errand, github, now, texts, team } = await startTrackers();
  const add = (title: string) => github.addPull({ title, reviewers: ["kim"] });
  const [merged, approved] = [add("Merged"), add("Approved"), add("Stuck")];
  await errand.install({
    steps: [
      { id: "pulls", action: "github.list_pull_requests", params: { repository: "acme/api" } },
      loop("each", "pulls", {
        id: "due",
        if: is("item.review_state", "eq", "waiting"),
        then: [NAP, tell("item.title")],
      }),
    ],
  });
  await errand.run();
  merged.mergedAt = now();
  github.review(approved, "kim", "APPROVED");
  await errand.pass(DAY);
  expect(texts(team)).toEqual(["Stuck"]);
});
