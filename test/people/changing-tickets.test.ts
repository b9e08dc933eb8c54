import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { linearIntegration } from "../../src/integrations/linear/index.js";
import { outline } from "../planner/outline.js";
import { actionOf, fakeCall } from "../support/call.js";
import { startTrackers } from "../support/trackers.js";

async function withLinear() {
  const office = await startTrackers();
  office.linear.users.push("Lee Kim");
  office.linear.labels.push({ name: "Billing" });
  office.linear.names.workflowStates.push("Todo", "In Progress");
  return office;
}

test("a new ticket that mentions something is assigned, labelled, prioritized and moved", async () => {
  const { linear, turnOn, poll, lee, now } = await withLinear();
  const preview = await turnOn(
    `When an ENG ticket mentions refund, assign it to <@${lee.id}>, label it billing, mark it urgent and move it to In Progress`,
  );
  expect(preview).toMatch(
    /assign it to [\s\S]*label it “Billing”[\s\S]*priority to urgent[\s\S]*move it to “In Progress”/i,
  );
  await poll();
  const [refund, other] = ["Refund please", "Slow page"].map((title) => linear.addIssue({ title, createdAt: now() }));
  await poll(2);
  expect(refund).toMatchObject({ assignee: "Lee Kim", labels: ["Billing"], priority: 1 });
  expect([refund.steps?.at(-1)?.status, other.steps]).toEqual(["In Progress", undefined]);
});

test("a workflow's own change does not start it again, and a person's later one does", async () => {
  const { linear, turnOn, poll, now, texts, team } = await withLinear();
  const ticket = linear.addIssue({ title: "Refund", createdAt: now(-HOUR) });
  await turnOn(`When an ENG ticket changes, mark it urgent and post it in <#${team.id}>`);
  for (const round of [1, 2]) {
    await poll();
    ticket.priority = 4;
    ticket.steps = [...(ticket.steps ?? []), { at: now(), priority: 4 }];
    await poll(4);
    expect([ticket.priority, texts(team).length]).toEqual([1, round]);
  }
});

test("listed tickets are changed, and a person with no account is named", async () => {
  const { linear, turnOn, errand, ben, lee, ana, texts } = await withLinear();
  const ticket = linear.addIssue({ title: "Refund" });
  await turnOn(`Every hour assign the unassigned ENG tickets to <@${ben.id}>`);
  await errand.pass(HOUR);
  expect(texts(ana).join("\n")).toContain("I left ENG-1 as it is, because I found no Linear account of @Ben");
  await turnOn(`Every hour assign the unassigned ENG tickets to <@${lee.id}>`);
  await errand.pass(HOUR);
  expect(ticket.assignee).toBe("Lee Kim");
});

test("a status that Linear lacks is said before anything runs", async () => {
  const { say, click, lastPrivate, ana } = await withLinear();
  await click(await say("When an ENG ticket mentions refund, move it to Shipping"), "Turn on");
  expect(lastPrivate(ana).text).toMatch(/find.*Shipping/);
});

test("an undo puts a field back, unless it has been changed since", async () => {
  const { linear } = await withLinear();
  const action = actionOf(
    linearIntegration({ apiKey: linear.apiKey, apiUrl: linear.url, sharedTeams: ["ENG"] }),
    "linear.update_issue",
  );
  const ticket = linear.addIssue({ title: "Refund", priority: 3 });
  const input = { issue: "ENG-1", priority: "urgent" };
  await action.undo?.(input, await action.run(input, fakeCall()), fakeCall());
  expect([ticket.priority, ticket.steps?.length]).toEqual([3, 2]);
  const output = await action.run(input, fakeCall());
  ticket.priority = 2;
  expect(await action.undo?.(input, output, fakeCall())).toEqual({
    kept: "The ticket has been changed since, so I kept it.",
  });
  expect(ticket.priority).toBe(2);
});

test.each([
  ["give it to @Kim", "[linear.update_issue(assignee: @Kim)]"],
  ["move it to Todo", "[linear.move_it(status: Todo)]"],
  ["mark it done", "[linear.move_it(status: Done)]"],
  ["create a SUP ticket and move it to Todo", "[linear.create_issue(team: SUP)]; ?action"],
])("“%s” after a ticket's event", (order, steps) => {
  expect(outline(`When an ENG ticket is labelled bug, ${order}`)).toContain(steps);
});

test("a row's status is still set after its ticket is filed", () => {
  const sentence = "Every day at 8am, for each row in the Stock sheet, create an OPS ticket and set Status to Ordered";
  expect(outline(sentence)).toMatch(/linear.create_issue.*sheets.update_row/);
});

/** A rule changes each ticket that changes. The owner has just set this one to low priority. */
async function changingByRule(params: object, change = "changed") {
  const office = await withLinear();
  const { linear, errand, poll, now } = office;
  const ticket = linear.addIssue({ title: "Refund", createdAt: now(-HOUR) });
  const always = { left: "a", op: "ne", right: { $ref: "item.title" } };
  await errand.install({
    trigger: { type: "event", source: "linear.issue", params: { team: "ENG", change } },
    steps: [
      { id: "event", action: "data.set", params: { items: [{ $ref: "trigger.payload" }] } },
      {
        id: "sort",
        action: "llm_classify",
        input_from: "event.items",
        categories: [{ name: "any", when: always }],
      },
      {
        id: "act",
        rules: [
          {
            category: "any",
            action: "linear.update_issue",
            params: { issue: "ENG-1", ...params },
            auto: true,
          },
        ],
      },
    ],
  });
  await poll();
  Object.assign(ticket, { priority: 4, steps: [{ at: now(), priority: 4 }] });
  const runs = async () => (await errand.get("/api/runs")).items;
  const undo = async () => {
    await errand.post(`/api/runs/${(await runs()).at(-1).id}/undo`, {});
    await errand.drain();
  };
  return { ...office, ticket, runs, undo };
}

test("an undo does not start the workflow again", async () => {
  const { ticket, poll, undo, runs, lee } = await changingByRule({
    priority: "urgent",
    status: "In Progress",
    assignee: "lee.kim@example.com",
    label: "billing",
  });
  await poll(2);
  expect(ticket).toMatchObject({ priority: 1, assignee: lee.name, labels: ["Billing"] });
  await undo();
  await poll(3);
  expect(ticket).toMatchObject({ priority: 4, assignee: undefined, labels: [] });
  expect(await runs()).toHaveLength(2);
});

test("a change whose reply is lost is made once, starts nothing and can be undone, even if that reply is lost too", async () => {
  const { linear, ticket, poll, undo, runs } = await changingByRule({ priority: "urgent" });
  linear.failWrites("drop_reply");
  await poll(3);
  expect([ticket.priority, ticket.steps?.length, (await runs()).length]).toEqual([1, 2, 1]);
  linear.failWrites("drop_reply");
  await undo();
  await poll(2);
  const [undone] = await runs();
  expect([ticket.priority, ticket.steps?.length, undone.status]).toEqual([4, 3, "success"]);
});

test("a second attempt leaves what a person has made of the first", async () => {
  const { linear } = await withLinear();
  const action = actionOf(
    linearIntegration({ apiKey: linear.apiKey, apiUrl: linear.url, sharedTeams: ["ENG"] }),
    "linear.update_issue",
  );
  const ticket = linear.addIssue({ title: "Refund", priority: 3 });
  const [input, call] = [{ issue: "ENG-1", priority: "urgent" }, fakeCall()];
  linear.failWrites("drop_reply");
  await expect(action.run(input, call)).rejects.toThrow();
  ticket.priority = 2;
  expect(await action.run(input, call)).toMatchObject({ set: {} });
  expect(ticket.priority).toBe(2);
});

test.each(["changed", "prioritized"])(
  "a change that Linear folds into the person's own does not start a watch for “%s” again",
  async (change) => {
    const { ticket, poll, runs } = await changingByRule({ status: "In Progress" }, change);
    ticket.folds = true;
    await poll(4);
    expect(ticket.steps).toMatchObject([{ priority: 4, status: "In Progress" }]);
    expect(await runs()).toHaveLength(1);
  },
);

test("a new ticket whose reply is lost does not start its workflow again", async () => {
  const { linear, errand, poll, now } = await withLinear();
  await errand.install({
    trigger: { type: "event", source: "linear.issue", params: { team: "ENG" } },
    steps: [
      {
        id: "file",
        action: "linear.create_issue",
        params: { team: "ENG", title: "Copy" },
        auto: true,
        retry: { attempts: 1 },
      },
    ],
  });
  await poll();
  linear.addIssue({ title: "Refund", createdAt: now() });
  linear.failWrites("drop_reply");
  await poll();
  for (const issue of linear.issues) issue.createdAt ??= now();
  await poll(3);
  expect([linear.issues.length, (await errand.get("/api/runs")).total]).toEqual([2, 1]);
});
