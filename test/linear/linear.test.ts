import { afterEach, beforeEach, expect, test } from "vitest";
import type { JsonObject } from "../../src/common/json.js";
import { type LinearSettings, linearIntegration } from "../../src/integrations/linear/index.js";
import type { Call } from "../../src/workflow/catalog/action.js";
import { toItem } from "../../src/workflow/item.js";
import { type FakeLinear, startFakeLinear } from "../fakes/linear.js";
import { actionOf, fakeCall, fakePerson, runAction } from "../support/call.js";

const CREATE = "linear.create_issue";
const member = { owner: fakePerson({ admin: false }) };

let fake: FakeLinear;
beforeEach(async () => {
  const teams = [
    { key: "ENG", name: "Engineering" },
    { key: "PO", name: "People Ops" },
  ];
  fake = await startFakeLinear({ teams });
});
afterEach(() => fake.close());

const linear = (settings: Partial<LinearSettings> = {}) =>
  linearIntegration({ apiKey: fake.apiKey, apiUrl: fake.url, sharedTeams: ["eng"], ...settings });
const file = (input: JsonObject = {}, call: Partial<Call> = {}, settings: Partial<LinearSettings> = {}) =>
  runAction(linear(settings), CREATE, { title: "Fix login", team: "ENG", ...input }, call);
const find = async (name?: string, call: Partial<Call> = {}) =>
  (await actionOf(linear(), CREATE).finds.team?.search(name, fakeCall(call)))?.map(({ label }) => label);

test("a ticket from a mail has its title, sender and link, and not its body", async () => {
  const url = "https://mail.example.com/#all/1";
  const item = toItem({ title: "Fix\nlogin", text: "Private words", sender: "lee@example.com", url });
  expect(await runAction(linear(), CREATE, { team: "eng" }, { item })).toEqual({
    id: fake.issues[0]?.id,
    identifier: "ENG-1",
    url: "https://linear.example.com/issue/ENG-1",
    title: "Fix login",
  });
  expect(fake.issues[0]?.description?.split("\n\n")).toEqual([
    "From: lee\\@example\\.com",
    "Original: [mail\\.example\\.com](https://mail.example.com/#all/1)",
    "Filed by Errand for Sam Rivera, from the workflow “Morning triage”.",
  ]);
});

test("item text stays text", async () => {
  expect(actionOf(linear(), CREATE).escapes?.description?.("    ![a](b) @c")).toBe("\\!\\[a\\]\\(b\\) \\@c");
  await file({ link: "https://example.com/a)![b](c" });
  await file({ link: "[a](b)" }, { key: "second" });
  expect(fake.issues.map(({ description }) => description?.split("\n")[0])).toEqual([
    "Original: [example\\.com](https://example.com/a%29![b]%28c)",
    "Original: \\[a\\]\\(b\\)",
  ]);
});

test("a title too long for Linear is kept whole in the description", async () => {
  await file({ title: "a".repeat(400) });
  expect(fake.issues[0]?.title).toHaveLength(255);
  expect(fake.issues[0]?.description).toContain("a".repeat(400));
});

test("repeating after a lost reply gives the first ticket", async () => {
  fake.failNext("drop_reply");
  await expect(file()).rejects.toMatchObject({ code: "uncertain" });
  expect(await file()).toMatchObject({ identifier: "ENG-1" });
  expect(fake.issues).toHaveLength(1);
  expect(await file({}, { key: "another call" })).toMatchObject({ identifier: "ENG-2" });
});

test.each([
  ["rate_limited", { code: "rate_limited", retryAfterMs: 30_000 }],
  ["out_of_points", { code: "rate_limited", retryAfterMs: 600_000 }],
  ["server_error", { code: "uncertain" }],
  ["forbidden", { code: "scope_missing" }],
] as const)("%s is told apart", async (failure, expected) => {
  fake.failNext(failure);
  await expect(file()).rejects.toMatchObject(expected);
});

test("a revoked key and a deleted team need a person", async () => {
  await expect(file({}, {}, { apiKey: "revoked" })).rejects.toMatchObject({ code: "connection_lost" });
  const found = () => ({ id: "deleted", label: "Old" });
  await expect(file({}, { found })).rejects.toMatchObject({ code: "resource_gone" });
});

test.each([
  [" High", 2],
  [1, 1],
  ["0", 0],
  [null, undefined],
])("priority %j is %j", async (priority, expected) => {
  await file({ priority });
  expect(fake.issues.map((issue) => issue.priority)).toEqual([expected]);
});

test.each([
  "po",
  " people-ops ",
  "the People Ops team",
  "https://linear.app/acme/team/PO/active",
  "linear.app/acme/issue/po-12/x",
])("%j finds the team", async (name) => expect(await find(name)).toEqual(["People Ops (PO)"]));

test("no name lists every team, past the first page", async () => {
  fake.teams.push(...Array.from({ length: 300 }, (_, n) => ({ id: `id${n}`, key: `T${n}`, name: `Team ${n}` })));
  expect(await find()).toHaveLength(302);
});

test("a member reaches only the shared teams, checked again on every ticket", async () => {
  expect(await find(undefined, member)).toEqual(["Engineering (ENG)"]);
  expect(await find("PO", member)).toEqual([]);
  const found = () => ({ id: fake.teams[1]?.id ?? "", label: "People Ops (PO)" });
  await expect(file({}, { ...member, found })).rejects.toThrow("no longer open to you");
  expect(await file({}, member)).toMatchObject({ identifier: "ENG-1" });
});

test("the connection names what is missing", () => {
  const fix = (setting: string) => ({ connected: false, fix: expect.stringContaining(setting) });
  expect(linear({ apiKey: undefined }).connection(fakeCall())).toEqual(fix("add a Linear key"));
  expect(linear({ sharedTeams: [] }).connection(fakeCall(member))).toEqual(fix("list the Linear teams"));
  expect(linear({ sharedTeams: [] }).connection(fakeCall())).toEqual({ connected: true });
});

test.each(["/", "/graphql", "/graphql/"])("the base URL may end in %s", async (end) => {
  expect(await file({}, {}, { apiUrl: fake.url + end })).toMatchObject({ identifier: "ENG-1" });
});
