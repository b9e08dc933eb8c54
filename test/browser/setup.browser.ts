import type { Page } from "playwright-core";
import { expect, test, vi } from "vitest";
import { serveBuild } from "../cli/build.js";
import { serve } from "../fakes/loopback.js";
import { startOAuthMcp } from "../fakes/mcp-oauth.js";
import { startServices } from "../setup/services.js";
import { using } from "../support/harness.js";
import { openLink } from "./chromium.js";
import { look } from "./look.js";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).last().click();
const row = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true }).innerText();

async function fill(page: Page, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) await page.locator(`[name="value.${name}"]`).fill(value);
}

async function firstStart(env: Record<string, string>, otherHosts: string[] = []) {
  const { printed } = await serveBuild(env);
  const link = await vi.waitUntil(() => /http:\S+ticket=\S+(?=\s)/.exec(printed())?.[0], 20_000);
  return (await openLink(link, {}, otherHosts)).page;
}

test("a new admin starts at the checklist, and sets up every service with no restart", async () => {
  const { env, good, secrets, slack, ana } = await startServices();
  const page = await firstStart(env);
  expect(await row(page, "Slack")).toMatch(/Not connected.*Next: Create the Slack app/s);
  await look(page, "setup-first");

  await follow(page, "Connect Slack");
  expect(await page.getByRole("link", { name: "Create the Slack app" }).getAttribute("href")).toContain("manifest");
  await fill(page, { ...good.slack, SLACK_BOT_TOKEN: "xoxb-wrong" });
  await press(page, "Try and save");
  expect(await page.getByRole("alert").innerText()).toContain("Slack rejected the bot token");
  expect(await page.getByLabel("Your own address in Slack").inputValue()).toBe(good.slack.ERRAND_ADMINS);
  expect(await page.getByLabel("Bot token").inputValue()).toBe("");
  await look(page, "setup-slack");

  const titles = { slack: "Slack", model: "Model", google: "Google", github: "GitHub", linear: "Linear" };
  for (const [service, values] of Object.entries(good)) {
    const title = titles[service as keyof typeof titles];
    await follow(page, "Settings");
    await follow(page, `Connect ${title}`);
    await fill(page, values);
    await press(page, "Try and save");
    expect(await page.getByRole("status").innerText()).toContain(`Saved the ${title} settings.`);
    if (service === "google") await look(page, "setup-google");
  }
  for (const title of Object.values(titles)) expect(await row(page, title)).toContain("Working");
  for (const secret of secrets) expect(await page.content()).not.toContain(secret);
  await look(page, "setup-done");
  await slack.connected();
  await slack.dm(ana, "help");
  await vi.waitUntil(() => JSON.stringify(slack.messages(ana)).includes("chore"), 20_000);
});

test("a draft leads to the connection that it lacks, and back", async () => {
  const { env, good } = await startServices();
  const page = await firstStart(env);
  await follow(page, "Describe a chore");
  await page.getByLabel("Message").fill("Every Monday at 9am create a Linear ticket “Rotate keys” in team ENG");
  await press(page, "Send");
  await follow(page, "Connect Linear");
  await look(page, "setup-for-draft");
  await fill(page, good.linear);
  await press(page, "Try and save");
  await press(page, "Turn on");
  await page.getByText(/is on\. Its next run/).waitFor();
});

test("the mail and calendar forms give each provider's advice, and try what is typed", async () => {
  const ics = ["BEGIN:VCALENDAR", "VERSION:2.0", "X-WR-CALNAME:Choir", "END:VCALENDAR", ""].join("\r\n");
  const calendar = await using(serve(() => new Response(ics, { headers: { "content-type": "text/calendar" } })));
  const page = await firstStart({ ERRAND_ALLOW_HOSTS: new URL(calendar.url).host });
  await follow(page, "Connect Mail");
  await page.getByText("Fastmail", { exact: true }).click();
  await page.getByText("Fastmail needs an app password").waitFor();
  await fill(page, { address: "ana@example.com", password: "hush-hush", imap: "not a server" });
  await press(page, "Try and connect");
  expect(await page.getByRole("alert").innerText()).toContain("“not a server” is not a server");
  expect(await page.getByLabel("Mail address").inputValue()).toBe("ana@example.com");
  expect(await page.content()).not.toContain("hush-hush");
  await look(page, "setup-mail");

  await follow(page, "All connections");
  await follow(page, "Connect Calendar");
  await fill(page, { url: `${calendar.url}/private.ics` });
  await press(page, "Try and connect");
  expect(await row(page, "Calendar")).toContain("Working");
  await follow(page, "Manage Calendar");
  await look(page, "setup-calendar");
  await press(page, "Disconnect");
  await page.getByRole("link", { name: "Go back" }).waitFor();
  await press(page, "Disconnect");
  await page.getByRole("heading", { name: "Calendar Not connected" }).waitFor();
});

test("an admin installs a hosted tool server by signing in to it", async () => {
  const tracker = await using(startOAuthMcp());
  const page = await firstStart({ ERRAND_ALLOW_HOSTS: tracker.signInHost }, [tracker.signInHost]);
  await follow(page, "Tool servers");
  const form = page.getByRole("region", { name: "Install a hosted server" });
  await form.getByLabel("Name").fill("tracker");
  await form.getByLabel("Address").fill(tracker.url);
  await form.getByRole("button").click();
  await follow(page, `Sign in at ${tracker.signInHost}`);
  await page.getByRole("button", { name: "Finish signing in" }).waitFor();
  await look(page, "setup-tools-return");
  await press(page, "Finish signing in");
  expect(await page.getByRole("status").innerText()).toContain("It has 1 tool: add_task.");
  await look(page, "setup-tools");
  await press(page, "Remove");
  await page.getByRole("link", { name: "Go back" }).waitFor();
  await press(page, "Remove");
  await page.getByText("No tool servers").waitFor();
});
