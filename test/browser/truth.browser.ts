import { join } from "node:path";
import { expect, test } from "vitest";
import { startErrand } from "../support/harness.js";
import { answeredRun } from "../web/console/answered-run.js";
import { openConsole } from "./chromium.js";

test("times are in the first browser's zone until the setting changes, and schedules can follow", async () => {
  const errand = await startErrand();
  const trigger = { type: "cron", schedule: "0 9 * * *", timezone: "Asia/Tokyo" };
  await errand.install({ trigger, steps: [{ id: "note", action: "data.set", params: { word: "hi" } }] });
  await openConsole(errand, { timezoneId: "Asia/Tokyo" });
  const { page } = await openConsole(errand, { timezoneId: "America/Denver" });
  await page.getByText("Tue 5 Jan, 9:00 AM").waitFor();

  await page.getByRole("link", { name: "Times are in Asia/Tokyo" }).click();
  await page.getByLabel("Your time zone").fill("BST");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("link", { name: "Times are in Europe/London" }).waitFor();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "time-zone.png") });
  await page.getByRole("button", { name: "Yes, follow me" }).click();
  await page.getByText("Its next run is Mon 4 Jan, 9:00 AM.").waitFor();
  expect((await errand.get("/api/workflows/test")).timezone).toBe("Europe/London");
});

test("a run that is undone says so in its heading", async () => {
  const { errand, gate } = await answeredRun();
  const { page } = await openConsole(errand);
  await page.goto(`/console/runs/${gate.run_id}`);
  await page.getByRole("button", { name: "Undo this run" }).click();
  await page.getByRole("button", { name: /^Undo 1/ }).click();
  await errand.drain();
  await page.reload();
  expect(await page.getByRole("heading", { level: 1 }).innerText()).toContain("Undone");
  await page.setViewportSize({ width: 390, height: 700 });
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "undone.png") });
});
