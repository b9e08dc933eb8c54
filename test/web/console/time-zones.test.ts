import { expect, test } from "vitest";
import { type Errand, startErrand } from "../../support/harness.js";
import { startOffice } from "../../support/office.js";
import { signedIn, signInLink, visitor } from "./visitor.js";

const SETTING = "/console/settings/timezone";
const STEPS = [{ id: "note", action: "data.set", params: { word: "hi" } }];

const zoneOf = async (errand: Errand) => (await errand.get("/api/me")).timezone;

async function signInFrom(errand: Errand, timezone: string) {
  const [browser, ticket] = [visitor(errand), new URL(await signInLink(errand)).searchParams.get("ticket") ?? ""];
  await browser.send("/console/sign-in", { ticket, timezone });
  return browser;
}

test.each(["Asia/Tokyo", "UTC"])(
  "the first browser's zone, %s, outlasts later browsers and terminals",
  async (zone) => {
    const errand = await startErrand();
    await errand.chat("help", "UTC");
    for (const unusable of ["", "Mars/Olympus"]) await signInFrom(errand, unusable);
    expect(await (await signInFrom(errand, zone)).read("/console/workflows")).toContain(`Times are in ${zone}`);
    const later = await signInFrom(errand, "America/Denver");
    await errand.chat("help", "Europe/Paris");
    expect(await later.submit("/console/chat", { message: "Remind me every day at 9am to stretch" })).toContain(
      `(${zone})`,
    );
    expect(await zoneOf(errand)).toBe(zone);
  },
);

test("a zone is read as a schedule reads it, and one with several meanings is refused", async () => {
  const errand = await startErrand();
  const set = (timezone: string) => errand.request("PUT", "/api/me/timezone", { timezone });
  for (const [written, timezone] of Object.entries({
    BST: "Europe/London",
    est: "America/New_York",
    "Pacific time": "America/Los_Angeles",
    " europe/lisbon ": "Europe/Lisbon",
    "New York": "America/New_York",
    "UTC+2": "Etc/GMT-2",
    Kyiv: "Europe/Kyiv",
    UTC: "UTC",
  }))
    expect((await set(written)).body, written).toEqual({ timezone });
  expect((await set("IST")).body.error.message).toContain("Asia/Kolkata, Europe/Dublin or Asia/Jerusalem");
  for (const written of ["AST", "", "London Paris", "Mars/Olympus"])
    expect((await set(written)).body.error.message, written).toContain("is not a time zone");
  expect(await zoneOf(errand)).toBe("UTC");
});

test.each([
  ["GMT+2", "UTC+2"],
  ["UTC-5", "UTC-5"],
  ["Asia/Calcutta", "Asia/Kolkata"],
])("%s is shown as %s, on the page and in a preview", async (timezone, shown) => {
  const errand = await startErrand();
  await errand.put("/api/me/timezone", { timezone });
  const page = await (await signedIn(errand)).submit("/console/chat", { message: "Remind me every day at 9am to eat" });
  expect(page).toContain(`Times are in ${shown}<`);
  expect(page).toContain(`9:00 AM (${shown})`);
});

test("a definition's abbreviation blocks Turn on where it would mislead, and the trigger's form spells it out", async () => {
  const errand = await startErrand();
  const install = (timezone: string) =>
    errand.install({ trigger: { type: "cron", schedule: "0 9 * * *", timezone }, steps: STEPS });
  await install("PST");
  await expect(install("EST")).rejects.toThrow("Use a name such as America/New_York");
  await expect(install("BST")).rejects.toThrow("Use a name such as Europe/London");
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0];
  const fields = { base: "3", words: "Every day at 9:00 AM", timezone: "BST" };
  await browser.submit(`${path}/trigger?kind=schedule`, fields);
  expect((await errand.post("/api/workflows/test/activate")).timezone).toBe("Europe/London");
});

test("a chosen zone wins over Slack's until it is given up, and schedules are asked about", async () => {
  const { errand, say, click } = await startOffice();
  await click(await say("Remind me every day at 9am to stretch"), "Turn on");
  const browser = await signInFrom(errand, "Asia/Tokyo");
  expect(await zoneOf(errand)).toBe("Europe/Amsterdam");
  expect(await browser.submit(SETTING, { timezone: "EST" })).toMatch(/now in America\/New_York.*Yes, follow me/s);
  await say("off stretch");
  expect((await say("turn on stretch")).text).toContain("9:00 AM (Europe/Amsterdam).");
  expect(await zoneOf(errand)).toBe("America/New_York");
  expect(await browser.submit(SETTING, { follow: "slack" })).toContain("Times are in Europe/Amsterdam");
});
