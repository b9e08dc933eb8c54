import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import { linearIntegration } from "../../src/integrations/linear/index.js";
import { actionOf, fakeCall, runAction } from "../support/call.js";

/** The emulator lacks the `id` that makes a write repeatable, the trash, and the date filters that list changes. */
const simplified: typeof fetch = (url, init) => {
  const body = JSON.parse(String(init?.body));
  body.query = body.query.replace(" trashed", "");
  if (body.variables.input) body.variables.input.id = undefined;
  return fetch(url, { ...init, body: JSON.stringify(body) });
};

test("tickets, comments and look-ups work against an independent emulator", async () => {
  const seed = {
    linear: { users: [{ email: "lee@example.com", name: "Lee Park" }], teams: [{ key: "OPS", name: "Operations" }] },
  };
  const peer = await createEmulator({ service: "linear", port: 0, hostname: "127.0.0.1", seed });
  onTestFinished(() => peer.close());
  const apiUrl = peer.url.replace("localhost", "127.0.0.1");
  const linear = linearIntegration({ apiKey: "lin_test_admin", apiUrl, sharedTeams: [], fetch: simplified });

  await linear.probe?.(fakeCall());
  const filed = await runAction(linear, "linear.create_issue", { title: "Fix login", team: "operations" });
  expect(filed).toMatchObject({ identifier: "OPS-1", title: "Fix login" });
  expect(await runAction(linear, "linear.add_comment", { issue: "ops-1", text: "Seen" })).toMatchObject({
    url: filed.url,
  });
  expect(await actionOf(linear, "linear.list_changes").finds.person?.search("lee park", fakeCall())).toHaveLength(1);
});
