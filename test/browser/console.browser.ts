import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { signedIn } from "../web/console/visitor.js";
import { openConsole } from "./chromium.js";

function press(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

test.each([true, false])(
  "a newcomer with nothing connected gets a running workflow (scripts: %s)",
  async (javaScriptEnabled) => {
    const errand = await startErrand();
    const { page } = await openConsole(errand, { javaScriptEnabled, timezoneId: "Europe/Paris" });
    await page.getByRole("link", { name: "Describe a chore" }).click();
    await page.getByRole("link", { name: /^Reminder .* Ready to use/ }).click();
    await press(page, "Send");
    await press(page, "Turn on");
    await page.getByText(/is on\. Its next run/).waitFor();
    const { items } = await errand.get("/api/workflows");
    // Only a script can tell the browser's time zone.
    expect(items).toMatchObject([
      { status: "active", next_run_at: `2027-01-08T${javaScriptEnabled ? 15 : 16}:00:00.000Z` },
    ]);

    await errand.pass(4 * DAY + (javaScriptEnabled ? 9 : 10) * HOUR);
    if (!javaScriptEnabled) await page.reload();
    await page.getByRole("article", { name: "Errand: Submit my timesheet" }).waitFor();
    await page.reload();
    expect(await page.locator(".said").innerText()).toContain("Remind me every Friday");
  },
);

test("markup in a mail subject stays text, and its question is answered in place by keyboard", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  const subject = `<img src=x onerror="document.title='ran'"><b>Offer</b>`;
  mailbox.deliver({ from: "rep@vendor.example", subject });
  await click(
    await say("Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  await errand.pass(HOUR);
  const { page } = await openConsole(errand);
  const waiting = page.getByRole("region", { name: "Waiting for you" });
  expect(await waiting.innerText()).toContain(subject);
  expect(await waiting.locator("img, b").count()).toBe(0);

  await waiting.getByRole("button", { name: "Archive", exact: true }).press("Enter");
  await waiting.getByText(/chose Archive/).waitFor();
  await page.locator(".block:focus").waitFor();
  expect(await errand.gates()).toEqual([]);
  await page.getByRole("link", { name: "Rules" }).click();
  await press(page, "Forget");
  await page.getByRole("link", { name: "Go back" }).waitFor();
  await press(page, "Forget");
  await page.getByText("You have no rules yet").waitFor();
});

test("a question's form opens on the overview, and its edits are used", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  mailbox.deliver({ from: "rep@vendor.example", subject: "Offer" });
  await click(
    await say("Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  await errand.pass(HOUR);
  const { page } = await openConsole(errand);
  await press(page, "Edit first");
  await page.locator("#replies .field :focus").waitFor();
  await page.locator("#replies textarea").fill("No, thank you.");
  await page.locator("#replies").getByRole("button", { name: "Draft reply" }).click();
  await page.getByText("You chose Draft reply, with your edits.").waitFor();
  expect(await errand.gates()).toEqual([]);
});

test("an exported file is imported elsewhere, after its plan is shown", async () => {
  const [source, target] = [await startErrand(), await startErrand()];
  const steps = [{ id: "note", action: "data.set", params: { word: "hi" } }];
  await source.install({ name: "Payroll", steps });
  await target.install({ workflow_id: "old", name: "Old", steps });
  const buffer = Buffer.from(
    await (await (await signedIn(source)).send("/console/settings/file/export?format=zip")).arrayBuffer(),
  );
  const { page } = await openConsole(target);
  await page.goto("/console/settings/file");
  await page.getByLabel("Workspace file").setInputFiles({ name: "team.zip", mimeType: "application/zip", buffer });
  await press(page, "Show the plan");
  expect(await page.getByRole("region", { name: "The plan" }).innerText()).toMatch(
    /Create workflow: Payroll.*Remove workflow: Old/s,
  );
  expect((await target.get("/api/workflows")).items).toMatchObject([{ name: "Old" }]);
  await press(page, "Import, and remove 1 thing");
  await page.getByText("Imported 2 changes.").waitFor();
  expect((await target.get("/api/workflows")).items).toMatchObject([{ name: "Payroll", status: "active" }]);
});

test("the policy stops a script that is written into a page", async () => {
  const { page, faults } = await openConsole(await startErrand());
  await page.evaluate(
    `document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }))`,
  );
  expect(await page.title()).toBe("Connections · Errand");
  await expect.poll(() => faults.splice(0).join()).toContain("script-src");
});
