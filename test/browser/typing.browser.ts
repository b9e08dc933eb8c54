import { join } from "node:path";
import type { Page, Route } from "playwright-core";
import { expect, test } from "vitest";
import { DAY } from "../../src/common/duration.js";
import { startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signInLink } from "../web/console/visitor.js";
import { openConsole } from "./chromium.js";

const STEPS = ["first", "second"].map((id) => ({ id, action: "data.set", params: { word: "hi" } }));
const stored = (page: Page) => page.evaluate<string>("JSON.stringify({ ...localStorage, ...sessionStorage })");
const kept = (page: Page) =>
  page.evaluate<string>('import("/console/assets/typing-store.js").then((store) => JSON.stringify(store.list()))');

/** For what loads a page. Its scripts have run afterwards. */
async function press(page: Page, name: string | RegExp, role: "button" | "link" = "button") {
  await Promise.all([page.waitForEvent("load"), page.getByRole(role, { name, exact: true }).first().click()]);
}

async function look(page: Page, name: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

test("an edit survives Move, a new row survives leaving, and YAML survives a change made meanwhile", async () => {
  const errand = await startErrand();
  await errand.install({ name: "Notes", steps: STEPS });
  const { page } = await openConsole(errand);
  await page.goto("/console/workflows");
  await press(page, "Notes", "link");
  const [word, yaml] = [page.locator("[name='params.word']"), page.getByLabel("Definition")];
  await press(page, "YAML", "link");
  await yaml.fill((await yaml.inputValue()).replace("name: Notes", "name: Minutes"));
  await press(page, "Flow", "link");

  await press(page, "Edit first", "link");
  await word.fill("typed");
  await page.getByLabel("Move to").selectOption("after:second");
  await press(page, "Move");
  await look(page, "unsaved-elsewhere");
  await press(page, /^Notes · Flow/, "link");
  expect(await word.inputValue()).toBe("typed");
  await press(page, "Save draft");

  await press(page, "Edit second", "link");
  await press(page, /^Add a/);
  const row = page.locator(".in-row").last().getByRole("textbox");
  await row.first().fill("room");
  await row.last().fill("Harbour");
  await press(page, "Flow", "link");
  await press(page, "Edit second", "link");
  await press(page, "Put it back");
  await press(page, "Save draft");

  await press(page, "YAML", "link");
  await look(page, "unsaved-changed");
  await page.getByRole("button", { name: "Put it back" }).click();
  await press(page, "Save draft");
  const { name, steps } = (await errand.get("/api/workflows/test/versions")).items[0].definition;
  expect(name).toBe("Minutes");
  expect(steps.map(({ params }: { params: object }) => params)).toEqual([
    { word: "hi", room: "Harbour" },
    { word: "typed" },
  ]);

  await press(page, "Edit first", "link");
  await word.fill("never mind");
  await press(page, "Cancel", "link");
  expect(await kept(page)).toBe("[]");
});

test("typing outlasts a session, holds no secret, and is gone for the next person", async () => {
  const { errand, ben, command } = await startOffice();
  const { page } = await openConsole(errand);
  const signIn = async (link: string) => {
    await page.goto(link);
    await press(page, "Sign in");
  };
  const message = page.getByLabel("Message");
  await page.goto("/console/settings/tools");
  await page.getByLabel(/^Name/).last().fill("browser");
  await page.getByLabel(/^Variables/).fill("A=hunter2");
  await page.getByLabel(/^API key/).fill("hunter2");
  await page.goto("/console/chat");
  await message.fill("my password is hunter2");
  expect(await kept(page)).not.toContain("hunter2");
  await message.fill("Tr0ub4dor");
  expect(await kept(page)).toContain("Tr0ub4dor");
  expect(await stored(page)).not.toMatch(new RegExp(`Tr0ub4dor|${Buffer.from("Tr0ub4dor").toString("hex")}`));
  await message.fill("help");
  errand.clock.advance(15 * DAY);
  await press(page, "Send");
  expect(await page.getByText("What you typed is kept").isVisible()).toBe(true);

  await signIn(await signInLink(errand));
  await press(page, "Chat", "link");
  expect(await message.inputValue()).toBe("help");
  await page.setViewportSize({ width: 390, height: 800 });
  await look(page, "unsaved-chat");
  await press(page, "Send");
  expect(await message.inputValue()).toBe("");
  await message.fill("Ana's own");

  await signIn(/http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0] ?? "");
  await page.goto("/console/chat");
  expect(await message.inputValue()).toBe("");
  await message.fill("Ben's own");
  await press(page, "Sign out");
  expect(await stored(page)).not.toContain("typing");
});

test("a message that was sent just before leaving does not come back, and one that never arrived does", async () => {
  const { page } = await openConsole(await startErrand());
  const message = page.getByLabel("Message");
  const sendAndLeave = async (text: string, arrives: boolean) => {
    await page.goto("/console/chat");
    await message.fill(text);
    // An empty answer leaves the page as it is, just as no answer does.
    const withhold = async (route: Route) => {
      if (arrives) await route.fetch();
      await route.fulfill({ status: 204 });
    };
    await page.route("**/console/chat", withhold, { times: 1 });
    await Promise.all([page.waitForResponse("**/console/chat"), message.press("Enter", { noWaitAfter: true })]);
    await page.goto("/console/rules");
  };
  await sendAndLeave("list", true);
  expect(await page.getByText("Not saved yet").count()).toBe(0);
  await sendAndLeave("pending", false);
  await press(page, /^Chat$/, "link");
  expect(await message.inputValue()).toBe("pending");
});

test("without scripts, a form whose session has ended gives its text back, but no password", async () => {
  const errand = await startErrand();
  const { page } = await openConsole(errand, { javaScriptEnabled: false, viewport: { width: 390, height: 800 } });
  await page.goto("/console/settings/secrets");
  await page.getByLabel("Name").fill("</textarea> #1");
  await page.getByLabel("Value").fill("hunter2");
  errand.clock.advance(15 * DAY);
  await Promise.all([page.waitForEvent("load"), page.getByLabel("Value").press("Enter")]);
  await look(page, "unsent");
  expect(await page.getByLabel("Name").inputValue()).toBe("</textarea> #1");
  expect(await page.content()).not.toContain("hunter2");
});

test("an owner archives a shared workspace after a question, and restores it", async () => {
  const errand = await startErrand();
  const { page } = await openConsole(errand);
  const isArchived = async () => (await errand.get("/api/workspaces")).items[1].archived;
  await page.goto("/console/settings/members");
  await page.getByLabel("Name").fill("Support");
  await press(page, "Create workspace");
  await press(page, "Archive");
  expect(await isArchived()).toBe(false);
  await press(page, "Archive");
  expect(await isArchived()).toBe(true);
  await look(page, "archived");
  await press(page, "Restore");
  expect(await isArchived()).toBe(false);
});

test("the Library and every Settings tab fit the window at any width", async () => {
  const errand = await startErrand();
  const trigger = { type: "cron", schedule: "0 9 * * 1" };
  await errand.install({ name: "Quartalsumsatzsteuervoranmeldungserinnerung für alle", trigger, steps: STEPS });
  await errand.run();
  const { page } = await openConsole(errand);
  const sticksOut = `[...document.querySelectorAll("main :is(a, button)")].filter((each) =>
    each.getBoundingClientRect().right > each.closest(".panel, main").getBoundingClientRect().right).length`;
  for (const path of ["workflows", "settings", "settings/audit"]) {
    await page.goto(`/console/${path}`);
    for (const width of [320, 390, 780, 900, 1025, 1090, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      expect(await page.evaluate(sticksOut), `${path} at ${width}`).toBe(0);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
      if ([390, 900, 1025].includes(width)) await look(page, `${path.replace("/", "-")}-${width}`);
    }
  }
});
