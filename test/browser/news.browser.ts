import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { NEWS, startTriage } from "../explaining/setup.js";
import { GoogleError } from "../fakes/google/service.js";
import { startErrand } from "../support/harness.js";
import { openConsole } from "./chromium.js";

const MODIFY = "gmail.threads.modify";
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

/** A tab that comes back into view looks for news at once, which saves waiting for the next poll. */
const comeBack = (page: Page) => page.evaluate(`document.dispatchEvent(new Event("visibilitychange"))`);

async function look(page: Page, name: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

test("the message box keeps its focus, and a reminder reaches another page without touching what is typed", async () => {
  const errand = await startErrand();
  const { page } = await openConsole(errand);
  await page.goto("/console/chat");
  for (const message of ["Remind me every hour to stretch", "Turn on"]) {
    await page.locator("#composer textarea:focus").waitFor();
    await page.keyboard.type(message);
    await page.keyboard.press("Enter");
    await page.locator(".said", { hasText: message }).waitFor();
    await page.waitForLoadState();
  }
  await page.locator("#composer textarea:focus").waitFor();

  await page.goto("/console/workflows");
  await page.getByRole("searchbox").fill("half a wo");
  await errand.pass(HOUR);
  await link(page, "Chat 1 unread").waitFor();
  expect(await page.title()).toBe("(1) Library · Errand");
  expect(await page.locator("#announcer").textContent()).toBe("New in Chat: Stretch");
  expect(await page.locator(":focus").inputValue()).toBe("half a wo");
  await look(page, "unread");

  await link(page, "Chat 1 unread").click();
  await link(page, "Chat").waitFor();
  expect(await page.title()).toBe("Chat · Errand");

  await page.getByLabel("Message").fill("not yet sent");
  await page.context().clearCookies();
  await comeBack(page);
  await page.getByText("You are signed out").waitFor();
  expect(await page.getByLabel("Message").inputValue()).toBe("not yet sent");
});

test("questions come and go while a button is hovered and focused, and it stays that item's button", async () => {
  const { errand, mailbox } = await startTriage();
  const ask = async (subject: string) => {
    mailbox.deliver({ from: `rep@${subject.toLowerCase()}.example`, subject });
    await errand.run();
  };
  for (const subject of ["Alder", "Birch"]) await ask(subject);
  const { page } = await openConsole(errand);
  const row = (subject: string) => page.locator(".block", { hasText: subject });
  const button = row("Birch").getByRole("button", { name: "Archive", exact: true });
  await button.focus();
  await button.hover();
  const place = await button.boundingBox();
  async function expectSteady() {
    expect(Math.abs(((await button.boundingBox())?.y ?? 0) - (place?.y ?? 0))).toBeLessThan(1);
    expect(await row("Birch").locator("button:hover:focus").innerText()).toBe("Archive");
  }

  await errand.decide((await errand.gates())[0], "skip");
  await ask("Cedar");
  await comeBack(page);
  await row("Cedar").waitFor();
  expect(await row("Alder").count()).toBe(0);
  await expectSteady();

  await errand.decide((await errand.gates())[0], "skip");
  await comeBack(page);
  await link(page, "Overview 1 waiting").waitFor();
  await expectSteady();
  await look(page, "answered-elsewhere");

  await page.mouse.move(0, 0);
  await comeBack(page);
  await row("Birch").waitFor({ state: "detached" });
  expect(await row("Cedar").count()).toBe(1);
});

test("an undo shows how far it has got, and then names what failed", async () => {
  const { errand, mailbox, google } = await startTriage();
  for (const subject of ["One", "Two", "Three"]) mailbox.deliver({ ...NEWS, subject });
  const { id } = await errand.run();
  const { page } = await openConsole(errand);
  await page.goto(`/console/runs/${id}`);
  google.failNext(MODIFY, new GoogleError(400, "failedPrecondition", "Precondition check failed."));
  for (const _ of [1, 2, 3, 4]) google.failNext(MODIFY, new GoogleError(429, "rateLimitExceeded", "Slow down."));
  await page.getByRole("button", { name: /^Undo/ }).click();
  await press(page, "Undo 3 items");
  await page.getByText("I'm undoing 3 items: 2 to go, 1 failed.").waitFor();

  for (const _ of [1, 2, 3, 4]) await errand.pass(120_000);
  await comeBack(page);
  await page.locator("#replies").getByText("I undid 2 items").waitFor();
  const [failed] = ["One", "Two", "Three"].filter((subject) => !mailbox.inbox().includes(subject));
  expect(await page.locator("#replies").innerText()).toContain(`“${failed}”: `);
  await page.getByText("Undoing it failed.").waitFor();
  await look(page, "undone");
  await link(page, "See the run").click();
  await page.locator("#run").getByText(`“${failed}”: `).waitFor();
  await press(page, "Try again");
  await page.locator("#replies").getByText("I undid 1 item").waitFor();
  expect(mailbox.inbox()).toHaveLength(3);
});

test("a link stays under the pointer when a short page grows above it", async () => {
  const { errand, mailbox } = await startTriage();
  await errand.run();
  const { page } = await openConsole(errand, { viewport: { width: 1280, height: 1400 } });
  const first = page.locator(`a[href$="${(await errand.get("/api/runs")).items[0].id}"]`);
  await first.hover();
  const place = await first.boundingBox();
  for (const subject of ["Alder", "Birch"]) mailbox.deliver({ from: `rep@${subject.toLowerCase()}.example`, subject });
  await errand.run();
  await comeBack(page);
  await page.locator(".block", { hasText: "Birch" }).waitFor();
  expect(Math.abs(((await first.boundingBox())?.y ?? 0) - (place?.y ?? 0))).toBeLessThan(1);
  expect(await page.getByRole("region", { name: "Recent activity" }).getByRole("listitem").count()).toBe(2);
});

test("the Library's rows and a workflow's runs follow what happens elsewhere", async () => {
  const { errand } = await startTriage();
  const { page } = await openConsole(errand);
  await page.goto("/console/workflows");
  await page.getByRole("cell", { name: "Never" }).waitFor();
  await errand.run();
  await comeBack(page);
  await link(page, "Done").waitFor();

  await link(page, "Test").click();
  await link(page, "Runs").click();
  await page.locator("#runs tbody tr").waitFor();
  await errand.run();
  await comeBack(page);
  await page.locator("#runs tbody tr").nth(1).waitFor();
});
