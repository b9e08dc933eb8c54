import { join } from "node:path";
import { expect, test } from "vitest";
import type { Errand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { openConsole } from "./chromium.js";

async function openWorkflow(errand: Errand) {
  const { page } = await openConsole(errand);
  const group = (name: string) => page.getByRole("group", { name, exact: true });
  const redrawn = (name: string) => page.locator(`[autofocus]:is([name='${name}'], [value='${name}'])`).waitFor();
  async function press(name: string) {
    await page.locator(`button[value='${name}']`).click();
    await redrawn(name);
  }
  async function choose(name: string, value: string) {
    await page.waitForLoadState();
    await page.locator(`[name='${name}']`).selectOption(value);
    await redrawn(name);
  }
  async function look(name: string) {
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 860 });
      expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBeLessThanOrEqual(width);
      const folder = process.env.SCREENSHOTS;
      if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: true });
    }
  }

  await page.goto("/console/workflows");
  await page.getByRole("link", { name: "Test", exact: true }).click();
  return { page, group, press, choose, look };
}

test("categories, conditions and rules are edited with fields", async () => {
  const { errand } = await startOffice();
  const steps = [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["other"] },
    { id: "act", rules: [{ category: "other", action: "gmail.archive" }] },
  ];
  await errand.install({ trigger: { type: "event", source: "gmail.message" }, steps });
  const { page, group, press, choose, look } = await openWorkflow(errand);
  await page.getByRole("link", { name: "Edit sort" }).click();
  await press("categories:add");
  await group("Category 2").getByLabel("Name", { exact: true }).fill("bills");
  await press("categories[1].when:add");
  await choose("categories[1].when.left", "{{item.subject}}");
  await group("Condition 1").getByRole("textbox").fill("Invoice #");
  await press("categories[1].when:add1");
  await choose("categories[1].when.all[1].any[0].left", "{{item.bulk}}");
  await group("Group 2").getByLabel("Holds when").selectOption("none");
  await look("categories");
  // Enter saves, although Remove is the first button on show.
  await group("Category 2").getByLabel("Name", { exact: true }).press("Enter");

  await page.getByRole("link", { name: "Edit act" }).click();
  await press("rules:add");
  await group("Rule 2").getByLabel("Category").selectOption("bills");
  await choose("rules[1].action", "errand.notify_owner");
  await page.waitForLoadState();
  await group("Rule 2").getByRole("textbox", { name: /^Text/ }).fill("Bill #1: ");
  await group("Rule 2").getByLabel("Insert a value into Text").selectOption("item.subject");
  await look("rules");
  await page.getByRole("button", { name: "Save draft" }).click();
  await page.getByText("Saved as draft version 3").waitFor();

  const [sort, act] = (await errand.get("/api/workflows/test/versions")).items[0].definition.steps;
  expect(sort.categories[1].when.all).toEqual([
    { left: { $ref: "item.subject" }, op: "is", right: "Invoice #" },
    { all: [{ left: { $ref: "item.bulk" }, op: "ne", right: true }] },
  ]);
  const params = { text: { $template: "Bill #1: {{item.subject}}" } };
  expect(act.rules[1]).toEqual({ category: "bills", action: "errand.notify_owner", params });
});

test("a question's options are written and reordered, and the workflow's own are set", async () => {
  const { errand } = await startOffice();
  const steps = [
    { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["other"] },
    { id: "ask", action: "interrupt", options: ["archive", "skip"] },
  ];
  await errand.install({ trigger: { type: "event", source: "gmail.message" }, steps });
  const { page, group, press, choose, look } = await openWorkflow(errand);
  const save = () => page.getByRole("button", { name: "Save draft" }).click();
  await page.getByRole("link", { name: "Edit ask" }).click();
  await press("options:add");
  await group("Option 3").getByLabel("Button").fill("Tell me #1");
  await choose("options[2].action", "errand.notify_owner");
  await page.waitForLoadState();
  await group("Option 3").getByLabel("Insert a value into Text").selectOption("item.subject");
  await press("options[2].then:add");
  await choose("options[2].then[0].action", "gmail.archive");

  // The focus follows the row, so the same key moves it again.
  await group("Option 3").getByRole("button", { name: "Move up" }).click();
  await page.locator("[value='options:move:1:0']:focus").waitFor();
  await page.keyboard.press("Enter");
  await page.locator("[value='options:move:0:1']:focus").waitFor();
  for (const more of await page.getByText("More options").all()) await more.click();
  await group("If “Text” finds nothing, use").getByRole("textbox").fill("No subject");
  await page.getByLabel("What the question shows").fill("sender\nsubject");
  await look("options");
  await save();

  await page.getByRole("link", { name: "Options", exact: true }).click();
  await page.getByLabel("Send it to").selectOption("console");
  await page.getByText("More options").last().click();
  await page.getByLabel("Days to keep").fill("400");
  await save();
  await group("Limits").getByText("Write a whole number from 1 to 365.").waitFor();
  await look("workflow-options");
  await page.getByLabel("Days to keep").fill("90");
  await save();
  await page.getByText("Saved as draft version 3").waitFor();

  const { definition } = (await errand.get("/api/workflows/test/versions")).items[0];
  expect(definition).toMatchObject({ completion: { notify: "console" }, limits: { retain_days: 90 } });
  const own = {
    id: "tell_me_1",
    label: "Tell me #1",
    action: "errand.notify_owner",
    params: { text: { $ref: "item.subject", default: "No subject" } },
    then: [{ action: "gmail.archive" }],
  };
  expect(definition.steps[1]).toEqual({
    ...steps[1],
    options: [own, "archive", "skip"],
    present: ["sender", "subject"],
  });
});
