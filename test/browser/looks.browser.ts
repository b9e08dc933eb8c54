import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signInLink } from "../web/console/visitor.js";
import { busyOffice } from "./busy-office.js";
import { openConsole } from "./chromium.js";
import { flawsOnPage } from "./flaws.js";
import { look } from "./look.js";

const SECTIONS = ["", "/chat", "/workflows", "/rules", "/settings"];
const SETTINGS = ["timezone", "tools", "secrets", "members", "notifications", "tokens", "audit", "file"];
const SERVICES = ["slack", "model", "google", "microsoft", "mail", "calendar", "github", "linear"];
const TABS = ["", "/trigger", "/options", "/test", "/runs", "/versions", "/yaml"];
const UNBROKEN = "Lieferantenrechnungsfreigabebenachrichtigungsdienst_Nordwest";

const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().click();
const follow = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true }).first().click();

async function tour(page: Page, label: string, paths: string[], base = "/console") {
  for (const path of paths) {
    expect((await page.goto(base + path))?.status(), path).toBe(200);
    await look(page, label + path.replaceAll(/\W+/g, "-"));
  }
}

test("the check finds text that is faint or too wide", async () => {
  const { page } = await openConsole(await startErrand());
  await page.evaluate(`Object.assign(document.querySelector("h1").style, { color: "#999", width: "200vw" })`);
  expect(await page.evaluate(flawsOnPage)).toEqual([
    "The page scrolls sideways",
    "Sticks out: <h1> Settings",
    "Faint: <h1> Settings",
  ]);
});

test("a new console, and the pages around signing in", async () => {
  const errand = await startErrand();
  const { page } = await openConsole(errand);
  await tour(page, "new", [...SECTIONS, "/chat/templates", ...SERVICES.map((name) => `/settings/connect/${name}`)]);
  await tour(page, "lapsed", ["/confirm/gone"]);
  await page.goto("/console/nowhere");
  await look(page, "missing");
  await page.goto("/console");
  await press(page, "Sign out");
  await page.getByRole("heading", { name: "Sign in with a link" }).waitFor();
  await look(page, "signed-out");
  await page.goto(await signInLink(errand));
  await look(page, "sign-in");
});

test("a busy console", async () => {
  const { errand } = await busyOffice();
  const { page } = await openConsole(errand);
  await page.goto("/console/chat");
  await page.getByLabel("Message").fill("Every day at 6pm send me an email recap");
  await page.keyboard.press("Enter");
  await page.getByText("Draft: Email recap").waitFor();
  // Until its scripts have run, the browser holds the message as unsent.
  await page.waitForLoadState();
  await tour(page, "busy", SECTIONS);

  await page.goto(`/console/runs/${(await errand.gates())[0].run_id}`);
  await look(page, "run");
  await page.locator("h1 a").click();
  await page.getByRole("link", { name: "Versions" }).waitFor();
  await tour(page, "triage", ["", "/trigger", "/runs"], page.url());
});

test("settings, with long names in a shared workspace", async () => {
  const { errand, google, ben, command } = await startOffice();
  await command("workspace create Accounts payable and receivable");
  await command(`workspace add <@${ben.id}>`);
  const { page } = await openConsole(errand);
  await page.goto("/console/settings/secrets");
  await page.locator("main [name=name]").fill(UNBROKEN.toUpperCase());
  await page.locator("main [name=value]").fill("hush-hush-hush");
  await page.keyboard.press("Enter");
  await press(page, /^Remove/);
  await page.getByRole("link", { name: "Go back" }).waitFor();
  await look(page, "confirm");
  await page.goto("/console/settings/tokens");
  await page.locator("main [name=name]").fill(UNBROKEN);
  await page.keyboard.press("Enter");
  await page.locator("#replies").waitFor();
  await look(page, "new-token");
  await tour(
    page,
    "settings",
    SETTINGS.map((name) => `/${name}`),
    "/console/settings",
  );

  await page.getByLabel("Workspace file").setInputFiles({
    name: "team.yaml",
    mimeType: "text/yaml",
    buffer: await (await page.request.get("/console/settings/file/export")).body(),
  });
  await press(page, "Show the plan");
  await page.waitForURL(/upload=/);
  await look(page, "plan");

  await page.goto("/console/settings/connect/google");
  await press(page, /Sign in with Google|another/);
  const consent = await page.locator("#replies a[href*=redirect_uri]").getAttribute("href");
  await look(page, "google");
  const back = new URL(google.consent(consent ?? "", "ana@example.com"));
  await page.goto(back.pathname + back.search);
  await look(page, "google-return");
  await press(page, "Finish connecting");
  await page.getByText("You can close this tab").waitFor();
  await look(page, "google-done");
});

test("a workflow with a long name, its forms and its failed runs", async () => {
  const errand = await startErrand();
  const fail = { id: "book", action: "code.run", params: { code: `throw new Error("No ledger ${UNBROKEN}")` } };
  const tell = { id: "tell", action: "errand.notify_owner", params: { text: `See https://example.com/${UNBROKEN}` } };
  await errand.install({ name: UNBROKEN, steps: [tell, fail] });
  const [first, second] = [await errand.run(), await errand.run()];
  await errand.install({
    name: UNBROKEN,
    trigger: { type: "webhook" },
    steps: [{ ...fail, params: { code: "return 1" } }, tell],
  });
  const { page } = await openConsole(errand);
  await tour(page, "failed", ["", "/compare"], `/console/runs/${first.id}`);
  await tour(page, "compared", [""], `/console/runs/${first.id}/compare/${second.id}`);
  await tour(page, "long", ["", "/chat", "/workflows"]);
  await follow(page, UNBROKEN);
  await page.getByRole("link", { name: "Versions" }).waitFor();
  await tour(page, "hook", [...TABS, "/steps/tell", "/catalog?q=mail", "/add?kind=classify&place=start"], page.url());
});
