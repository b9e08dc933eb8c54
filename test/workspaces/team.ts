import { expect } from "vitest";
import { carryOut } from "../../src/assistant/operation.js";
import { callerIn } from "../../src/assistant/people/access.js";
import { addToken } from "../../src/assistant/people/operations.js";
import { signIn } from "../../src/assistant/people/people.js";
import type { Person } from "../../src/assistant/people/rights.js";
import type { FakeUser } from "../fakes/slack.js";
import { startOffice } from "../support/office.js";

export const OPS = "?workspace=ops-team";
export const HOOKED = {
  workflow_id: "alerts",
  name: "Alerts",
  trigger: { type: "webhook" },
  steps: [{ id: "keep", action: "data.set", params: { text: { $ref: "trigger.payload.text" } } }],
};

export const TRIAGE = {
  workflow_id: "triage",
  name: "Triage",
  trigger: { type: "manual" },
  memory: { preference_key: "triage" },
  steps: [
    { id: "mail", action: "gmail.search_threads", params: { query: "is:unread" } },
    { id: "sort", action: "llm_classify", input_from: "mail", categories: ["newsletter", "ambiguous"] },
    { id: "ask", action: "interrupt", category: "ambiguous", options: ["archive", "skip"] },
  ],
};

/** Ben owns Ops Team, and Cleo and Dev are members. Ana, the admin, is not in it. Each has an API token. */
export async function startTeam(env: Record<string, string> = {}) {
  const office = await startOffice(env);
  const { errand, slack } = office;

  function newToken(person: Person, name: string) {
    return carryOut(addToken, { context: errand.app.context, caller: callerIn(person) }, { name });
  }

  async function withToken(user: FakeUser, name: string) {
    const { context } = errand.app;
    const person = await signIn(context, { slackId: user.id, name, email: null, timezone: "UTC" });
    const { token } = await newToken(person, "tests");
    const request = (method: string, path: string, body?: unknown) =>
      errand.request(method, path, body, { authorization: `Bearer ${token}` });
    const status = async (method: string, path: string, body?: unknown) => (await request(method, path, body)).status;
    async function ok(method: string, path: string, body?: unknown) {
      const response = await request(method, path, body);
      expect(response.status, `${method} ${path}: ${JSON.stringify(response.body)}`).toBe(200);
      return response.body;
    }
    async function install(definition: object = HOOKED, workspace = OPS) {
      const { workflow_id: id } = definition as typeof HOOKED;
      await ok("PUT", `/api/workflows/${id}${workspace}`, definition);
      return ok("POST", `/api/workflows/${id}/activate${workspace}`);
    }
    return { user, person, token, request, status, ok, install };
  }

  const ben = await withToken(office.ben, "Ben");
  const cleo = await withToken(slack.addUser("Cleo"), "Cleo");
  const dev = await withToken(slack.addUser("Dev"), "Dev");
  await ben.ok("POST", "/api/workspaces", { name: "Ops Team" });
  for (const { user } of [cleo, dev]) await ben.ok("PUT", `/api/workspaces/ops-team/members/${user.id}`);

  return {
    ...office,
    ben,
    cleo,
    dev,
    withToken,
    newToken,
    /** Connects a Google account, and gives its mailbox. */
    async connect({ ok }: typeof ben, address: string) {
      const { url } = await ok("POST", "/api/connections/google", {});
      await ok("POST", "/api/connections/google/finish", { address: office.google.consent(url, address) });
      return office.google.mailbox(address);
    },
    post: ({ url, token }: { url: string; token: string }, body: object = { text: "Private words" }) =>
      errand.request("POST", new URL(url).pathname, body, { authorization: `Bearer ${token}` }),
    async deactivate(user: FakeUser) {
      user.deactivated = true;
      await slack.event({ type: "user_change", user: { id: user.id, deleted: true } });
      await errand.drain();
    },
  };
}
