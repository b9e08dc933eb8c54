import { join } from "node:path";
import { expect, test } from "vitest";
import { startErrand } from "../support/harness.js";
import { draft, is, ref, set } from "../support/steps.js";
import { openConsole } from "./chromium.js";

test("a mistyped field is marked and blocks Turn on, and its step can be renamed once it is mended", async () => {
  const errand = await startErrand();
  const ask = { id: "ask", action: "interrupt", options: [{ id: "reply", label: "Reply" }, "skip"] };
  const bulk = { id: "bulk", if: is("order.qtty", "gt", 4), then: [ask] };
  await draft(errand, { steps: [set("order", { qty: ref("trigger.payload.qty") }), bulk] });
  const { page } = await openConsole(errand);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).first().click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();
  const shoot = async (name: string) => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  };

  await page.goto("/console/workflows");
  await follow("Test");
  await page.locator("#step-bulk").getByText("Did you mean qty?").waitFor();
  await page.locator("#step-ask").getByText("would do nothing").waitFor();
  await shoot("mistakes");
  await press("Turn on");
  await page.getByText("can't run yet").first().waitFor();

  await follow("Edit bulk");
  const checked = page.getByRole("textbox", { name: /^Value to check.*Did you mean qty/ });
  await checked.fill("{{order.qty}}");
  await shoot("mistake-in-field");
  await press("Save draft");
  await follow("Edit order");
  await page.getByRole("textbox", { name: /^Step name/ }).fill("new purchase");
  await press("Save draft");
  await page.locator("#step-new_purchase").waitFor();
  await press("Turn on");
  await page.getByText("Version 3 is on.").waitFor();
  expect((await errand.get("/api/workflows/test/versions")).items[0].definition.steps[1].if.left).toEqual(
    ref("new_purchase.qty"),
  );
});
