import { afterEach, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { send } from "../../src/integrations/linear/api.js";
import { linearIntegration } from "../../src/integrations/linear/index.js";
import type { Item } from "../../src/workflow/item.js";
import { type FakeLinear, startFakeLinear } from "../fakes/linear.js";
import { fakeCall, fakePerson, runAction } from "../support/call.js";

const RECENT = "2026-03-02T07:00:00.000Z";
const member = { owner: fakePerson({ admin: false }) };

let fake: FakeLinear;
beforeEach(async () => {
  fake = await startFakeLinear({ teams: ["ENG", "HR"].map((key) => ({ key, name: key })) });
  fake.addIssue({ title: "Login", assignee: "Lee Park", creator: "Kim Ito", createdAt: RECENT, completedAt: RECENT });
  fake.addIssue({ title: "Salaries", team: "HR", assignee: "Kim Ito", startedAt: RECENT });
  fake.addIssue({ title: "Old", creator: "Lee Park" });
});
afterEach(() => fake.close());

const linear = (apiKey = fake.apiKey) => linearIntegration({ apiKey, apiUrl: fake.url, sharedTeams: ["eng"] });
const changes = async (input = {}, call = {}) =>
  ((await runAction(linear(), "linear.list_changes", input, call)).items as Item[]).map(
    ({ title, change, person }) => `${title}, ${change}, ${person}`,
  );
const comment = (issue: string, call = {}) => runAction(linear(), "linear.add_comment", { issue, text: "Done" }, call);

test("each ticket is listed once, at its furthest step", async () => {
  expect(await changes()).toEqual(["ENG-1 Login, completed, Lee Park", "HR-2 Salaries, started, Kim Ito"]);
  expect(await changes({ person: "kim", team: "eng" })).toEqual(["ENG-1 Login, created, Kim Ito"]);
  expect(await changes({ since: "2026-03-02T07:30:00Z" })).toEqual([]);
  await expect(changes({ since: "lately" })).rejects.toThrow("such as 24h");
});

test("the list is paged, and says when it is cut short", async () => {
  for (let made = 0; made < 1000; made++) fake.addIssue({ title: "Bulk", createdAt: RECENT });
  expect(await runAction(linear(), "linear.list_changes", {})).toMatchObject({ count: 1000, more: true });
});

test("a member reaches only shared teams", async () => {
  expect(await changes({}, member)).toEqual(["ENG-1 Login, completed, Lee Park"]);
  const found = () => ({ id: fake.teams[1]?.id, label: "HR" });
  await expect(changes({ team: "HR" }, { ...member, found })).rejects.toThrow("no longer open to you");
  await expect(comment("HR-2", member)).rejects.toThrow("can't find the ticket HR-2");
  await expect(comment("HR-9", member)).rejects.toThrow("can't find the ticket HR-9");
  expect(fake.comments).toEqual([]);
});

test("a comment that is repeated after a lost reply appears once", async () => {
  fake.failNext("drop_reply");
  await expect(comment("eng-1")).rejects.toMatchObject({ code: "uncertain" });
  expect(await comment("https://linear.app/acme/issue/ENG-1/login")).toMatchObject({ identifier: "ENG-1" });
  expect(fake.comments.map(({ body }) => body)).toEqual([
    "Done\n\nPosted by Errand for Sam Rivera, from the workflow “Morning triage”.",
  ]);
});

test("the probe tells a dead key", async () => {
  await linear().probe?.(fakeCall());
  await expect(linear("old").probe?.(fakeCall())).rejects.toMatchObject({ code: "connection_lost" });
});

test("a ticket in the trash takes no comment", async () => {
  fake.addIssue({ title: "Deleted", trashed: true });
  await expect(comment("ENG-4")).rejects.toThrow("can't find the ticket ENG-4");
});

test.each([
  ["{ issues { nodes { cycle { startDate } } } }", "startDate"],
  ["{ projects(filter: { teams: {} }) { nodes { id } } }", "teams"],
  ["{ issues(first: 250) { nodes { history { nodes { id } } } } }", "too complex"],
])("the fake refuses %s, as Linear does", async (text, why) => {
  const client = { endpoint: `${fake.url}/graphql`, apiKey: fake.apiKey, sharedTeams: [], fetch };
  await expect(send(client, { text, data: z.unknown() }, {})).rejects.toThrow(why);
});
