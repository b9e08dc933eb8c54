import { expect, test } from "vitest";
import { consoleLink } from "../../src/assistant/people/console-link.js";
import { createUser } from "../../src/store/people/users.js";
import { startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signedIn, signInLink, visitor } from "../web/console/visitor.js";
import { startServices } from "./services.js";

const LINEAR = "/console/settings/connect/linear";
const FILING = "When I get mail from bugs@example.com, create a Linear ticket in team ENG";

test("a refused value names its cause, and the form keeps all but the secret", async () => {
  const { env, linear } = await startServices();
  const admin = await signedIn(await startErrand({ env }));
  const typed = { "value.ERRAND_LINEAR_TEAMS": "Sales", "value.LINEAR_API_KEY": linear.apiKey, _back: LINEAR };
  const page = await admin.submit(LINEAR, typed);
  expect(page).toContain("no team called “Sales”");
  expect(page).toContain('value="Sales"');
  expect(page).not.toContain(linear.apiKey);
});

test("what the environment sets is named, and has no box", async () => {
  const { env, linear } = await startServices();
  const admin = await signedIn(await startErrand({ env: { ...env, LINEAR_API_KEY: linear.apiKey } }));
  expect(await admin.read("/console/settings")).toContain("The environment sets LINEAR_API_KEY");
  const page = await admin.read(LINEAR);
  expect(page).toContain('name="value.ERRAND_LINEAR_TEAMS"');
  expect(page).not.toContain('name="value.LINEAR_API_KEY"');
});

test("a member learns which services are there, and nothing of their settings", async () => {
  const { env, good } = await startServices();
  const errand = await startErrand({ env });
  await errand.put("/api/setup/github", good.github);
  await errand.put("/api/setup/linear", { LINEAR_API_KEY: good.linear.LINEAR_API_KEY });
  const profile = { slackId: "U2", name: "Kim", email: null, timezone: "UTC", admin: false };
  const kim = await errand.app.store.tx((tx) => createUser(tx, profile));
  const member = await signedIn(errand, await consoleLink(errand.app.context, kim));
  const page = await member.read("/console/settings/connect/github");
  expect(page).toContain("An admin has set it up.");
  expect(page).not.toContain("acme/app");
  expect(await member.read("/console/settings/connect/model")).toContain("Ask an admin to set it up.");
  // It is set up, and no team is shared.
  expect(await member.read(LINEAR)).toMatch(/use it yet\. [^<]*team/i);
});

test("a draft's button in Slack leads to what it lacks and back, and its card then stops asking", async () => {
  const { errand, say, click, lastPrivate, lastTo, ana, linear } = await startOffice({ LINEAR_API_KEY: "" });
  await click(await say(FILING), "Connect Linear");
  const link = new URL(/http:[^|]+/.exec(JSON.stringify(lastPrivate(ana).blocks))?.[0].replaceAll("&amp;", "&") ?? "");
  const browser = visitor(errand);
  const arrived = await browser.send("/console/sign-in", Object.fromEntries(link.searchParams));
  const _back = arrived.headers.get("location") ?? "";
  expect(await browser.read(_back)).toContain("Back to the draft");
  const draft = await browser.submit(LINEAR, { "value.LINEAR_API_KEY": linear.apiKey, _back });
  expect(draft).toContain("run by itself until you turn it on.");
  await errand.drain();
  expect(JSON.stringify(lastTo(ana))).not.toMatch(/Connect Linear|Before it can run/);
  await click(lastTo(ana), "Turn on");
  expect((await errand.get("/api/workflows")).items).toMatchObject([{ status: "active" }]);
});

test("a sign-in link leads nowhere but the console", async () => {
  const errand = await startErrand();
  const ticket = new URL(await signInLink(errand)).searchParams.get("ticket") ?? "";
  const response = await visitor(errand).send("/console/sign-in", { ticket, next: "//example.com/console" });
  expect(response.headers.get("location")).toBe("/console");
});
