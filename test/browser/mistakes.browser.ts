import { join } from "node:path";
import { expect, test } from "vitest";
import { type Errand, startErrand } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { code, draft, is, loop, ref, set } from "../support/steps.js";
import { openConsole } from "./chromium.js";

async function openTest(errand: Errand) {
  const { page } = await openConsole(errand);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).first().click();
  const follow = (name: string) => page.getByRole("link", { name, exact: true }).first().click();
  const shoot = async (name: string) => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  };

  await page.goto("/console/workflows");
  await follow("Test");
  await page.getByRole("link", { name: "Flow" }).waitFor();
  return { page, press, follow, shoot };
}

test("a mistyped field is marked and blocks Turn on, and its step can be renamed once it is mended", async () => {
  const errand = await startErrand();
  const ask = { id: "ask", action: "interrupt", options: [{ id: "reply", label: "Reply" }, "skip"] };
  const bulk = { id: "bulk", if: is("order.qtty", "gt", 4), then: [ask] };
  await draft(errand, { steps: [set("order", { qty: ref("trigger.payload.qty") }), bulk] });
  const { page, press, follow, shoot } = await openTest(errand);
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

test("a sheet's columns are offered, and a wrong column, a contradiction and a wrong category each block Turn on", async () => {
  const { errand, google, command } = await startOffice();
  await command("help");
  google.files.addSpreadsheet("Stock", [
    ["Part", "On hand"],
    ["Bolt", "4"],
  ]);
  const range = [is("item.values.On_hnad", "gt", 50), is('item.values["On hand"]', "lt", 5)];
  await draft(errand, {
    steps: [
      { id: "rows", action: "sheets.read_rows", params: { spreadsheet: "Stock" } },
      { id: "low", filter: "rows", where: { all: range } },
      { id: "sort", action: "llm_classify", input_from: "low", categories: ["reorder", "retire"] },
      { id: "wanted", filter: "sort", where: is("item.category", "is", "reordr") },
    ],
  });
  const { page, press, follow, shoot } = await openTest(errand);
  // A page does without a sheet that is slow to answer.
  const reloaded = () => page.reload().then(() => page.locator("#step-low").innerText());
  await expect.poll(reloaded, { timeout: 30_000 }).toContain("Did you mean “On hand”?");

  await follow("Edit low");
  await page.getByRole("textbox", { name: /^Value to check.*no column “On_hnad”/ }).fill('{{item.values["On hand"]}}');
  await page.getByRole("combobox", { name: "Value to check", exact: true }).selectOption({ label: "Column “On hand”" });
  await shoot("columns");
  await press("Save draft");
  await press("Turn on");
  await page
    .getByText(/can't run yet.*can never hold.*is never “reordr”/)
    .first()
    .waitFor();

  await follow("Edit low");
  await shoot("contradiction");
  await page.getByRole("textbox", { name: /^Compared with.*can never hold/ }).fill("80");
  await press("Save draft");
  await follow("Edit wanted");
  await page.getByRole("textbox", { name: /^Compared with.*Use reorder, retire/ }).fill("reorder");
  await press("Save draft");
  await press("Turn on");
  await page.getByText("Version 4 is on.").waitFor();
});

test("a field that the webhook never sent is marked, and a rename reaches code and marks a prompt", async () => {
  const { errand } = await startOffice();
  const steps = [
    loop("each", "trigger.payload.parcels", set("weigh", { kilos: ref("item.wieght") })),
    code("total", "return input.items.reduce((sum, turn) => sum + turn.weigh.kilos, 0)", ref("each")),
    { id: "note", action: "ai.prompt", params: { prompt: "Describe weigh.kilos", text: ref("each") } },
  ];
  await draft(errand, { trigger: { type: "webhook" }, steps });
  const { page, press, follow, shoot } = await openTest(errand);
  const flow = page.url();
  await page.goto(`${flow}/test`);
  await page.locator("textarea[name=payload]").fill('{"parcels": [{"weight": 2}]}');
  await page.locator("form:has(textarea[name=payload]) button").first().click();
  await page.waitForURL(/runs/);

  await page.goto(flow);
  await follow("Edit weigh");
  await shoot("unsampled");
  await page.getByRole("textbox", { name: /Did you mean weight\?/ }).fill("{{item.weight}}");
  await page.getByRole("textbox", { name: /^Step name/ }).fill("scale");
  await press("Save draft");
  await page.locator("#step-note").getByText("This still says “weigh”").waitFor();
  await shoot("renamed");
  await follow("Edit total");
  expect(await page.locator("[name='params.code']").inputValue()).toContain("turn.scale.kilos");
});
