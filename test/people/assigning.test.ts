import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import type { Json } from "../../src/common/json.js";
import { callsOf } from "../../src/workflow/analysis/calls.js";
import { hasUntrustedDestination } from "../../src/workflow/analysis/destinations.js";
import { definitionSchema } from "../../src/workflow/format/definition.js";
import { context } from "../planner/setup.js";
import { startTrackers } from "../support/trackers.js";

const TICKET = "Every day at 9am file a ticket in ENG titled “Check the backups”";
const ISSUE = "Every day at 9am open an issue in acme/api titled “Check the backups”";

test("a new ticket gets its labels, its priority and the person with that address", async () => {
  const { linear, turnOn, errand, lee } = await startTrackers();
  linear.users.push("Kim", "Lee Kim");
  linear.labels.push({ name: "bug", isGroup: true }, { name: "Bug", team: "ENG" }, { name: "Chore" });
  const preview = await turnOn(`${TICKET}, label it bug and chore, mark it urgent and assign it to <@${lee.id}>`);
  expect(preview).toMatch(/urgent priority, titled “Check the backups”, labelled “bug, chore” and assigned to /);
  await errand.pass(2 * HOUR);
  expect(linear.issues).toMatchObject([{ assignee: "Lee Kim", labels: ["Bug", "Chore"], priority: 1 }]);
});

test("an unknown account or label loses no ticket, and the owner's answer holds next time", async () => {
  const { linear, turnOn, errand, say, ben, ana, texts } = await startTrackers();
  linear.users.push("Ben", "Benjamin Roe");
  ben.email = "ben@elsewhere.example";
  await turnOn(`${TICKET} labelled ops and assigned to <@${ben.id}>`);
  await errand.pass(2 * HOUR);
  expect(texts(ana).join("\n")).toMatch(/filed ENG-1 unassigned, because I found no Linear account of @Ben/);
  expect(texts(ana).join("\n")).toContain("Engineering (ENG) has no label “ops”");
  await say(`Benjamin Roe on Linear is <@${ben.id}>`);
  await errand.pass(DAY);
  expect(linear.issues.map(({ assignee }) => assignee)).toEqual([undefined, "Benjamin Roe"]);
});

test("an issue goes to whoever is on call, and one that GitHub leaves unassigned is told", async () => {
  const { github, turnOn, errand, lee, ben, ana, texts, say } = await startTrackers();
  await say(`kim on GitHub is <@${ben.id}>`);
  await turnOn(`Every day at 8:30am rotate on-call between <@${lee.id}> and <@${ben.id}> in #team`);
  expect(await turnOn(`${ISSUE}, label it ops and assign it to whoever is on call`)).toContain(
    "labelled “ops” and assigned to the person on duty",
  );
  for (const push of [true, true, false]) {
    github.access.push = push;
    // The rota moves on first, and then the issue is opened.
    for (const hours of [0.75, 1, 22.25]) await errand.pass(hours * HOUR);
  }
  expect(github.issues.map(({ assignee }) => assignee)).toEqual(["lee-k", "kim", null]);
  expect(github.issues[0]?.labels).toEqual(["ops"]);
  expect(texts(ana).join("\n")).toContain("I filed acme/api#3 unassigned");
});

test("“me” is the owner", async () => {
  const { linear, turnOn, errand } = await startTrackers();
  linear.users.push("Kim", "You");
  expect(await turnOn(`${TICKET} and assign it to me`)).toContain("assigned to you");
  await errand.pass(2 * HOUR);
  expect(linear.issues[0]?.assignee).toBe("You");
});

test("incoming content chooses no assignee: words for one are a question", async () => {
  const { say, click, slack, ana } = await startTrackers();
  const asked = await say("When jo@example.com mails me, file a ticket in ENG and assign it to whoever it mentions");
  expect(asked.text).toContain("Who should it be?");
  await click(asked, "Me");
  expect(slack.messages(ana).at(-1)?.text).toContain("assigned to you");
});

test.each([
  ["linear.create_issue", { team: "ENG" }],
  ["github.create_issue", { repository: "acme/api" }],
])("incoming content chooses no assignee: %s asks first", (action, place) => {
  const asks = (assignee: Json) => {
    const steps = [{ id: "file", action, params: { ...place, title: "Bug", assignee } }];
    const definition = definitionSchema.parse({
      workflow_id: "bugs",
      name: "Bugs",
      trigger: { type: "webhook" },
      steps,
    });
    const [call] = callsOf(definition);
    const traits = context.catalog.actions.get(action);
    return call && traits && hasUntrustedDestination(call, traits, definition, context.catalog);
  };
  expect([asks("me"), asks({ $ref: "trigger.payload.owner" })]).toEqual([false, true]);
});

test("two labels of one group lose no ticket", async () => {
  const { linear, turnOn, errand, ana, texts } = await startTrackers();
  linear.labels.push({ name: "Bug", group: "Type" }, { name: "Chore", group: "Type" });
  await turnOn(`${TICKET}, label it bug and chore`);
  await errand.pass(2 * HOUR);
  expect(linear.issues).toMatchObject([{ labels: ["Bug"] }]);
  expect(texts(ana).join("\n")).toContain("I filed ENG-1 without “Chore”, because Linear allows only one label");
});

test("labels that GitHub drops are told", async () => {
  const { github, turnOn, errand, ana, texts } = await startTrackers();
  github.access.push = false;
  await turnOn(`${ISSUE}, label it ops`);
  await errand.pass(2 * HOUR);
  expect(texts(ana).join("\n")).toContain("I filed acme/api#1, but GitHub left out its labels");
});
