import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";
import { openConsole } from "./chromium.js";
import { look } from "./look.js";

test("a workflow is built from blank, tested, turned on and run", async () => {
  const { errand, slack, ana } = await startOffice();
  slack.addChannel("team", { members: [ana] });
  const { page } = await openConsole(errand);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).first().click();
  const follow = (name: string | RegExp) => page.getByRole("link", { name, exact: true }).first().click();
  const type = (name: RegExp, text: string) => page.getByRole("textbox", { name }).fill(text);

  await page.goto("/console/workflows");
  await press("New blank workflow");
  await type(/^Workflow name/, "Standup nudge");
  await press("Rename");
  await follow("Edit start");
  await press("Add a value");
  await page.getByRole("group", { name: "New value" }).getByLabel("Name", { exact: true }).fill("room");
  await page.getByRole("group", { name: "New value" }).getByRole("textbox", { name: "Value" }).fill("Harbour");
  await press("Save draft");

  await follow("Add a step after start");
  await follow(/^Branch/);
  await page.waitForLoadState();
  await page.getByLabel("Value to check").selectOption("{{start.room}}");
  await page.locator("[name='if.left'][autofocus]").waitFor();
  await page.waitForLoadState();
  await page.getByRole("combobox", { name: /^Test/ }).selectOption("not_empty");
  await page.locator("[name='if.op'][autofocus]").waitFor();
  await press("Save draft");

  await follow("Add a step inside branch, if so");
  await page.getByRole("searchbox").fill("slack");
  await press("Search");
  await look(page, "built-catalog");
  await follow(/^Post message/);
  await type(/^Channel/, "#team");
  await type(/^Text/, "Standup is in ");
  await page.getByLabel("Insert a value into Text").selectOption("start.room");
  expect(await page.getByRole("textbox", { name: /^Text/ }).inputValue()).toBe("Standup is in {{start.room}}");
  await look(page, "built-step");
  await press("Save draft");

  await follow("Edit the trigger");
  await page.getByLabel("What starts it").selectOption("schedule");
  await press("Choose");
  await type(/^When/, "every weekday at 9:25am");
  await press("Show next runs");
  await look(page, "built-trigger");
  await press("Save draft");
  await look(page, "built-workflow");

  await follow("Test it");
  await press("Run the test");
  await page.getByText("Would do").waitFor();
  await follow("Standup nudge");
  await press("Turn on");
  await press("Run now");
  await follow("See the run");
  await page.getByText("Slack: post message").click();
  await page.getByText("Standup is in Harbour").first().waitFor();
  await look(page, "built-run");
  expect((await errand.get("/api/runs")).items[0]).toMatchObject({ status: "success", dry_run: false });
});
