import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/common/duration.js";
import { START } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { openConsole } from "./chromium.js";

async function look(page: Page, name: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();

test("a workflow is changed in words, through a refusal and a question, and changed back", async () => {
  const { errand, say, click } = await startOffice();
  await click(await say("Remind me every Friday at 4pm to submit my timesheet"), "Turn on");
  const { page } = await openConsole(errand);
  await page.goto("/console/workflows");
  await page.getByRole("link", { name: /timesheet/ }).click();
  const box = page.getByLabel("What should change?");
  await box.fill("paint it purple");
  await press(page, "Draft the change");
  await page.getByRole("alert").getByText("Nothing changed").waitFor();
  expect(await box.inputValue()).toBe("paint it purple");

  await box.fill("make it monthly");
  await press(page, "Draft the change");
  await page.getByRole("region", { name: "Change it in words" }).getByLabel(/day/i).fill("the 15th");
  await look(page, "words-question");
  await press(page, "Answer");
  await page
    .locator("#replies")
    .getByText(/15th.*Before/)
    .waitFor();
  expect(await box.inputValue()).toBe("");
  await look(page, "words-changed");
  await page.setViewportSize({ width: 390, height: 900 });
  await page.emulateMedia({ colorScheme: "dark" });
  await look(page, "words-phone");
  await press(page, "Undo last change");
  await page.getByText("I dropped the change").waitFor();
});

test("habits are accepted under Rules, where search then finds them", async () => {
  const { errand, mailbox, clock, say, click } = await startOffice();
  for (const from of ["deals@shop.example", "offres@equipe.example", "news@paper.example"])
    for (let index = 0; index < 4; index++)
      mailbox.deliver({ from, labels: ["UNREAD"], receivedAt: START - 3 * DAY - index * MINUTE });
  await click(await say("Every day at 8am go through my inbox, archive newsletters and ask me when unsure"), "Turn on");
  await errand.drain();
  clock.advance(30 * SECOND);
  await errand.drain();
  const { page } = await openConsole(errand);
  await page.goto("/console/rules");
  await press(page, "Accept");
  await page.getByText("You have 1 rule.").waitFor();
  await look(page, "rules-offer");
  await press(page, "Accept the rest");
  await page.getByText("Saved 2 rules.").waitFor();
  await page.getByLabel("Find a rule").fill("ÉQUIPE");
  await press(page, "Search");
  await page.getByRole("region", { name: "1 rule found." }).getByText("offres@equipe.example").waitFor();
  await page.setViewportSize({ width: 390, height: 700 });
  await look(page, "rules-search");
});

test("the weekly note is turned off under Settings", async () => {
  const { page } = await openConsole((await startOffice()).errand);
  await page.goto("/console/settings");
  await page.getByRole("link", { name: "Notifications" }).click();
  await press(page, "Turn off weekly notes");
  await page.getByText("Your weekly note is off.").waitFor();
  await look(page, "notifications");
});
