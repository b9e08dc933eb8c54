import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/commands/backup.js";
import { restore } from "../../src/commands/restore.js";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { loadConfig } from "../../src/config.js";
import { DATA_FILES } from "../../src/wiring/data-folder.js";
import { type Errand, SECRET_KEY, scratchFolder } from "../support/harness.js";
import { ref, stepAt, ticket } from "../support/steps.js";
import { live } from "./setup.js";
import { startSkewed } from "./skewed.js";

const HOURLY = { trigger: { type: "cron", schedule: "0 * * * *" }, steps: [ticket("t", ref("trigger.scheduled_for"))] };
const start = () => startSkewed({ steady: true, env: { DATABASE_URL: "" } });
const told = async (errand: Errand) => JSON.stringify(await errand.get("/api/messages"));
const turn = (errand: Errand, how: "pause" | "activate") => errand.post(`/api/workflows/test/${how}`);
const hoursOf = (slots: string[]) => slots.map((slot) => Number(slot.slice(11, 13)));

async function checkpoint(errand: Errand) {
  const config = loadConfig({ ERRAND_DATA_DIR: errand.dataDir, ERRAND_SECRET_KEY: SECRET_KEY }, errand.dataDir);
  const [file, terminal] = [join(scratchFolder(), "backup"), { print() {} }];
  await backUp(config, terminal, file);
  return async ({ isDataLost = false } = {}) => {
    await errand.app.stop();
    if (isDataLost) rmSync(join(errand.dataDir, DATA_FILES.database));
    await restore(config, terminal, file);
    await errand.restart();
    await errand.drain();
    await turn(errand, "activate");
  };
}

describe("a clock that stays slow", () => {
  test.each(["before", "after"])("runs no slot from a time off that ended %s it went back", async (when) => {
    const { errand, setSkew, filed } = await start();
    await errand.install(HOURLY);
    await live(errand, HOUR, HOUR);
    await turn(errand, "pause");
    await live(errand, 4.5 * HOUR, HOUR / 2);
    if (when === "before") await turn(errand, "activate");
    setSkew(-4 * HOUR);
    await errand.drain();
    if (when === "after") await turn(errand, "activate");
    await live(errand, 2 * HOUR, 10 * MINUTE);
    expect(hoursOf(filed())).toEqual([7]);
    expect(await told(errand)).toMatch(/skipped what was due on Mon 4 Jan, 8:00 AM.*clock went back/);
    setSkew(0);
    await live(errand, HOUR, 10 * MINUTE);
    expect(hoursOf(filed())).toEqual([7, 13, 14]);
  });

  test("repeats no slot that a restore took away, though the data is lost", async () => {
    const { errand, setSkew, filed } = await start();
    await errand.install(HOURLY);
    const goBack = await checkpoint(errand);
    await live(errand, 3 * HOUR, HOUR);
    await errand.pass(MINUTE);
    await goBack({ isDataLost: true });
    setSkew(-2.5 * HOUR);
    await live(errand, 4 * HOUR, 10 * MINUTE);
    expect(hoursOf(filed())).toEqual([7, 8, 9, 10]);
  });

  test.each(["calendar.meeting", "google_chat.message"])("brings no %s from a time off", async (source) => {
    const { errand, world, google, watch, setSkew, filed } = await start();
    const space = google.chat.addSpace("Launch");
    const happen = (title: string) =>
      source === "calendar.meeting"
        ? google.calendar().add({ title, start: new Date(world.now()).toISOString(), with: ["dana@example.org"] })
        : google.chat.post(space, title);
    await watch(source, source === "calendar.meeting" ? { minutes_after: 0 } : { space: "Launch" });
    await turn(errand, "pause");
    await errand.pass(2 * HOUR);
    happen("While off");
    await errand.pass(23 * HOUR);
    await turn(errand, "activate");
    await errand.pass(MINUTE);
    setSkew(-DAY);
    await live(errand, 3 * HOUR, 20 * MINUTE);
    setSkew(0);
    happen("After");
    await live(errand, 2 * HOUR, 20 * MINUTE);
    expect(filed()).toEqual(["After"]);
  });

  test("is believed after a day, and at once for a workflow that is new", async () => {
    const { errand, setSkew, filed } = await start();
    await errand.install(HOURLY);
    await errand.pass(2 * HOUR);
    setSkew(-365 * DAY);
    await errand.drain();
    await errand.install({ ...HOURLY, workflow_id: "new", steps: [ticket("t", "New")] });
    await errand.pass(HOUR);
    expect(filed().slice(1)).toEqual(["New"]);
    await errand.pass(DAY);
    expect(filed()).toContain("2026-01-05T09:00:00.000Z");
  });
});

test.each([false, true])("what was turned on under a fast clock loses no slot (restarts: %s)", async (restarts) => {
  const { errand, setSkew, filed } = await start();
  const jump = async (ms: number) => {
    setSkew(ms);
    if (restarts) await errand.restart();
    await errand.drain();
  };
  await jump(9 * HOUR);
  await errand.install(HOURLY);
  await live(errand, 10 * MINUTE);
  await jump(0);
  await live(errand, 2 * HOUR, 10 * MINUTE);
  expect(hoursOf(filed())).toEqual([7, 8]);
});

test("a slot that a fast clock set off early does not run again after a restore, and its owner is told", async () => {
  const { errand, blip, filed } = await start();
  await errand.install({ ...HOURLY, trigger: { type: "cron", schedule: "0 14 * * *" } });
  const goBack = await checkpoint(errand);
  await blip(9 * HOUR);
  await errand.pass(HOUR);
  await goBack();
  await live(errand, 8 * HOUR, HOUR);
  await errand.pass(DAY);
  expect(filed()).toEqual(["2027-01-04T14:00:00.000Z", "2027-01-05T14:00:00.000Z"]);
  expect(await told(errand)).toMatch(/Mon 4 Jan, 2:00 PM.*before the restore/);
});

test("nor does one that the backup knows of, though the data is lost", async () => {
  const { errand, blip, filed } = await start();
  await errand.install({ ...HOURLY, trigger: { type: "cron", schedule: "0 14 * * *" } });
  await blip(9 * HOUR);
  await errand.pass(HOUR);
  await (await checkpoint(errand))({ isDataLost: true });
  await live(errand, 8 * HOUR, HOUR);
  await errand.pass(DAY);
  expect(filed()).toEqual(["2027-01-04T14:00:00.000Z", "2027-01-05T14:00:00.000Z"]);
});

test.each([false, true])(
  "mail after a restore under a fast clock is found or told of (data lost: %s)",
  async (isDataLost) => {
    const { errand, google, setSkew } = await start();
    await errand.install({ steps: [{ id: "mail", action: "gmail.search_threads", params: { since: "cursor" } }] });
    await errand.run();
    const goBack = await checkpoint(errand);
    google.mailbox().deliver({ subject: "Before" });
    setSkew(3 * DAY);
    await live(errand, HOUR, 20 * MINUTE);
    await goBack({ isDataLost });
    await live(errand, 10 * MINUTE);
    setSkew(0);
    google.mailbox().deliver({ subject: "After" });
    await live(errand, 15 * MINUTE);
    if (isDataLost) expect(await told(errand)).toMatch(/before the restore, which it dated Thu 7 Jan, 7:00 AM/);
    else expect(stepAt(await errand.run(), "mail")?.output).toMatchObject({ items: [{ title: "After" }] });
  },
);

test("a leap over the start of summer time leaves each day its one slot", async () => {
  const { errand, world, blip, filed } = await start();
  world.set("2027-03-26T12:00:00Z");
  await errand.install({ ...HOURLY, trigger: { type: "cron", schedule: "30 2 * * *", timezone: "Europe/Amsterdam" } });
  await errand.pass(10 * MINUTE);
  await blip(2 * DAY);
  await live(errand, 4 * DAY, 6 * HOUR);
  expect(await told(errand)).toContain("clock jumped ahead");
  expect(
    filed()
      .map((slot) => slot.slice(8, 10))
      .sort(),
  ).toEqual(["27", "28", "29", "30"]);
});

describe.each([3 * DAY, -DAY])("a clock that is wrong by %i ms for two minutes", (skew) => {
  test("ends no wait early", async () => {
    const { errand, blip, filed } = await start();
    await errand.install({ steps: [{ id: "nap", wait: "2h" }, ticket("t", "Waited")] });
    await errand.run();
    await blip(skew);
    await live(errand, 110 * MINUTE, 10 * MINUTE);
    expect(filed()).toEqual([]);
    await errand.pass(10 * MINUTE);
    expect(filed()).toEqual(["Waited"]);
  });
});
