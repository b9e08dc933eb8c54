import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { connectAccount, READS_MAIL, startUnconnected } from "../health/setup.js";
import { startErrand } from "../support/harness.js";
import { approval, loop, ref, set } from "../support/steps.js";
import { openConsole } from "./chromium.js";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first();

async function picture(page: Page, name: string) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

test("the second half of a double click does not answer the next question", async () => {
  const errand = await startErrand();
  await errand.install({ steps: [loop("each", ["a", "b", "c"], approval("ok", ref("item")))] });
  const run = await errand.run();
  const { page } = await openConsole(errand);
  await page.goto(`/console/runs/${run.id}`);
  // Holds each page's clock at its first moment, and then sets it by hand.
  const devtools = await page.context().newCDPSession(page);
  await button(page, "Approve").click({ trial: true });
  await devtools.send("Animation.enable");
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await Promise.all([page.waitForEvent("load"), button(page, "Approve").click()]);
  const age = (ms: number) => page.evaluate(`document.querySelector("main").getAnimations()[0].currentTime = ${ms}`);

  await age(500);
  await button(page, "Approve").click({ force: true });
  await page.waitForLoadState();
  expect(await errand.gates()).toHaveLength(2);
  await age(1000);
  await Promise.all([page.waitForEvent("load"), button(page, "Approve").click({ force: true })]);
  expect(await errand.gates()).toHaveLength(1);
});

test("with no scripts, revoking asks first, a run carries on with its fix, and Back sends no import", async () => {
  const errand = await startErrand();
  await errand.post("/api/tokens", { name: "laptop" });
  await errand.install({ steps: [set("a", { word: ref("trigger.payload.word") })] });
  const run = await errand.run({});
  await errand.install({ steps: [set("a")] });
  const { page } = await openConsole(errand, { javaScriptEnabled: false });
  const press = (name: string) => Promise.all([page.waitForEvent("load"), button(page, name).press("Enter")]);

  await page.goto("/console/settings/tokens");
  await press("Revoke");
  expect(await page.getByRole("heading", { level: 1 }).innerText()).toBe("Revoke the token “laptop”?");
  expect((await errand.get("/api/tokens")).items).toHaveLength(1);
  await picture(page, "confirm");
  await press("Revoke");
  expect((await errand.get("/api/tokens")).items).toEqual([]);

  await page.goto(`/console/runs/${run.id}`);
  await picture(page, "newer-version");
  await press("Carry on with version 2");
  await errand.drain();
  expect((await errand.get("/api/runs")).items[0]).toMatchObject({ status: "success", version: 2 });

  const exported = await (await page.request.get("/console/settings/file/export")).text();
  const buffer = Buffer.from(exported.replace("name: Test", "name: Wages"));
  await page.goto("/console/settings/file");
  await page.getByLabel("Workspace file").setInputFiles({ name: "team.yaml", mimeType: "text/yaml", buffer });
  await press("Show the plan");
  await press("Import");
  await page.goBack();
  expect(await button(page, "Show the plan").count()).toBe(1);
});

test("disconnecting an account that is in use asks once, and names what stops", async () => {
  const office = await startUnconnected();
  await connectAccount(office);
  await office.errand.install({ name: "Morning mail", steps: READS_MAIL });
  const { page } = await openConsole(office.errand);
  const press = (name: string) => Promise.all([page.waitForEvent("load"), button(page, name).click()]);
  await page.goto("/console/settings");
  await page.getByRole("link", { name: "Manage Google" }).click();
  await page.waitForURL(/google/);
  await press("Disconnect");
  expect(await page.locator("main").innerText()).toContain("This stops Morning mail.");
  await picture(page, "disconnect");
  await press("Disconnect");
  expect(office.google.hasGranted("you@example.com")).toBe(false);
});
