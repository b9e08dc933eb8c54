import { expect, test } from "vitest";
import { z } from "zod";
import { connectionsOf } from "../../src/assistant/connections/connections.js";
import type { Context } from "../../src/assistant/context.js";
import { accountsFor } from "../../src/assistant/workflows/readiness/account-choice.js";
import type { Answers, NeedsChoice } from "../../src/assistant/workflows/readiness/choice.js";
import type { User } from "../../src/store/people/users.js";
import { accountIntegration, serving } from "../../src/workflow/catalog/account-integration.js";
import { type AccountProvider, signInFix } from "../../src/workflow/catalog/accounts.js";
import { defineAction } from "../../src/workflow/catalog/action.js";
import { createCatalog } from "../../src/workflow/catalog/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { fakeCall, fakePerson, runAction } from "../support/call.js";

const owner = fakePerson();

/** Letters come from a suite or a post office, and dates from that suite or a planner. */
function setUp(held: { suite?: string[]; post?: string[]; planner?: string[] }) {
  const provider = (name: keyof typeof held): AccountProvider => ({
    name,
    title: name,
    list: async (userId) =>
      (userId === owner.id ? (held[name] ?? []) : []).map((account) => ({
        name: account,
        scopes: account === "bare" ? [] : [`${name}.read`],
      })),
    missing: () => signInFix(name),
    check: async () => "It works.",
  });
  const through = (name: keyof typeof held) => ({
    ...serving(provider(name), (account) => `${name}/${account.name}`),
    scopes: { read: `${name}.read` },
  });
  const integration = (name: string, other: keyof typeof held) =>
    accountIntegration<string>({
      name,
      title: name,
      private: `your ${name}`,
      servedBy: [through("suite"), through(other)],
      actions: [
        defineAction({
          name: `${name}.read`,
          description: "Reads.",
          input: z.object({}),
          output: z.object({ from: z.string() }),
          risk: "read",
          scopes: ["read"],
          preview: () => "Read",
          run: (_input, from: string) => ({ from }),
        }),
      ],
    });
  const letters = integration("letters", "post");
  const context = { catalog: createCatalog([letters, integration("dates", "planner")]) } as Context;
  const steps = ["letters", "dates"].map((id) => ({ id, action: `${id}.read` }));
  const definition = { workflow_id: "brief", name: "Brief", trigger: { type: "manual" }, steps } as Definition;
  const settle = (answers: Answers = {}, kept = {}) => accountsFor(context, definition, owner.id, kept, answers);
  const asked = (answers: Answers = {}) => settle(answers).catch((error) => error) as Promise<NeedsChoice>;
  return { letters, context, settle, asked };
}

test("an integration opens the bound account at whichever provider holds it, and only for its owner", async () => {
  const { letters } = setUp({ suite: ["work"], post: ["home"] });
  const read = (accounts: Record<string, string>, person = owner) =>
    runAction(letters, "letters.read", {}, { owner: person, accounts });
  expect(await read({})).toEqual({ from: "suite/work" });
  expect(await read({ letters: "home" })).toEqual({ from: "post/home" });
  await expect(read({ letters: "gone" })).rejects.toMatchObject({ code: "connection_lost" });
  await expect(read({ letters: "home" }, fakePerson({ id: "other" }))).rejects.toMatchObject({
    code: "connection_lost",
  });
});

test("an account that serves every part settles the whole workflow", async () => {
  const { settle, asked } = setUp({ suite: ["work"], post: ["home"], planner: ["family"] });
  expect((await asked()).options.map(({ label }) => label)).toEqual(["work", "home"]);
  expect(await settle({ account: "Work" })).toEqual({ letters: "work", dates: "work" });
});

test("a part that the named account does not serve gets a question of its own", async () => {
  const { settle, asked } = setUp({ suite: ["work"], post: ["home"], planner: ["family"] });
  const { question, options } = await asked({ account: "home" });
  expect(question).toBe("Which account should Brief use for your dates?");
  expect(await settle({ account: "home", ...options[1]?.answer })).toEqual({ letters: "home", dates: "family" });
});

test("a new part takes the workflow's account only if that serves it, or is gone", async () => {
  const { settle } = setUp({ suite: ["work"], post: ["home"] });
  expect(await settle({}, { letters: "work" })).toEqual({ letters: "work", dates: "work" });
  expect(await settle({}, { letters: "home" })).toEqual({ letters: "home" });
  expect(await settle({}, { letters: "gone" })).toEqual({ letters: "gone", dates: "gone" });
});

test("each provider is listed once, however many integrations it serves", async () => {
  const { context } = setUp({ suite: ["work", "club"], post: ["home"] });
  expect(await connectionsOf(context, owner as User)).toMatchObject([
    { service: "suite", account: "work", removable: true },
    { service: "suite", account: "club" },
    { service: "post", account: "home" },
    { service: "planner", connected: false, fix: signInFix("planner") },
  ]);
});

test("each provider is asked for a permission, and judged, in its own words", async () => {
  const { letters } = setUp({ post: ["home", "bare"] });
  const needed = letters.actions[0]?.scopes ?? [];
  const asked = ["suite", "post", "planner"].map((provider) => letters.scopesAt?.(provider, needed));
  expect(asked).toEqual([["suite.read"], ["post.read"], []]);
  const connection = (account: string) => letters.connection(fakeCall({ owner, accounts: { letters: account } }));
  expect(await connection("home")).toMatchObject({ scopes: ["post.read", "suite.read"] });
  expect(await connection("bare")).toMatchObject({ scopes: [], scopeFix: signInFix("post") });
});
