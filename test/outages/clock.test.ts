import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import { approval, ref, reread, runsOf, set, stepAt, ticket } from "../support/steps.js";
import { live } from "./setup.js";
import { startSkewed } from "./skewed.js";

const TWELVE = Array.from({ length: 12 }, (_, index) => `Item ${index}`);
const guests = { with: ["dana@example.org"] };

describe.each([
  ["9 hours fast", 9 * HOUR],
  ["9 hours slow", -9 * HOUR],
  ["20 days fast", 20 * DAY],
  ["a year slow", -365 * DAY],
])("after the clock has been %s for two minutes", (_how, skew) => {
  test.each(["mail", "chat"])("each new %s message is handled once, at once", async (kind) => {
    const { errand, google, watch, blip, filed } = await startSkewed();
    const space = google.chat.addSpace("Launch");
    const arrive = (subject: string) =>
      kind === "mail" ? google.mailbox().deliver({ subject }) : google.chat.post(space, subject);
    arrive("Too early");
    await errand.pass(MINUTE);
    await (kind === "mail" ? watch("gmail.message") : watch("google_chat.message", { space: "Launch" }));
    await errand.pass(MINUTE);
    arrive("Before");
    await errand.pass(MINUTE);
    await blip(skew, () => arrive("Meanwhile"));
    for (const [index, subject] of TWELVE.entries()) {
      arrive(subject);
      await errand.pass(index === 0 ? 2 * MINUTE : HOUR);
      expect(filed().at(-1)).toBe(subject);
    }
    expect(filed()).toEqual(["Before", "Meanwhile", ...TWELVE]);
  });

  test("a search that follows new mail goes on finding it", async () => {
    const { errand, google, blip } = await startSkewed();
    await errand.install({ steps: [{ id: "mail", action: "gmail.search_threads", params: { since: "cursor" } }] });
    await errand.run();
    await blip(skew, () => errand.run());
    google.mailbox().deliver({ subject: "After" });
    expect(stepAt(await errand.run(), "mail")?.output).toMatchObject({ count: 1 });
  });

  test("meetings that end, and their notes, still start a run", async () => {
    const { errand, world, google, watch, blip, filed } = await startSkewed();
    const at = (ms: number) => new Date(world.now() + ms).toISOString();
    const old = google.calendar().add({ title: "Old", start: at(-70 * HOUR), ...guests });
    google.calendar().attach(old, "Notes");
    await watch("calendar.meeting", { minutes_after: 0 });
    await errand.install({
      workflow_id: "notes",
      trigger: { type: "event", source: "calendar.notes_ready" },
      steps: [ticket("t", ref("trigger.payload.notes_title"))],
    });
    await blip(skew);
    const call = google.calendar().add({ title: "Call", start: at(MINUTE), ...guests });
    await live(errand, HOUR);
    google.calendar().attach(call, "Call notes");
    await errand.pass(5 * MINUTE);
    expect(filed()).toEqual(["Call", "Call notes"]);
  });

  test.each([false, true])("each of the next twelve slots runs once (with a restart: %s)", async (restarts) => {
    const { errand, blip, filed, setSkew } = await startSkewed();
    const steps = [ticket("t", ref("trigger.scheduled_for"))];
    await errand.install({ trigger: { type: "cron", schedule: "0 * * * *" }, steps });
    await errand.pass(HOUR);
    if (restarts) {
      setSkew(skew);
      await errand.pass(2 * MINUTE);
      setSkew(0);
      await errand.restart();
      await errand.drain();
    } else await blip(skew);
    await live(errand, 12 * HOUR, 29 * MINUTE);
    const hours = filed().flatMap((slot) => (slot.startsWith("2027-01-04") ? [Number(slot.slice(11, 13))] : []));
    expect(hours.sort((a, b) => a - b)).toEqual([7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]);
    expect(filed().filter((slot) => slot < "2027-01-04")).toEqual([]);
  });

  test("a wait, a question and a retry that began meanwhile keep their length", async () => {
    const { errand, linear, blip, filed } = await startSkewed({ steady: true });
    await errand.install({ steps: [{ id: "nap", wait: "1h" }, ticket("t", "Waited")] });
    await errand.install({ workflow_id: "asks", steps: [{ ...approval("ok"), expires_after: "2h" }] });
    await errand.install({ workflow_id: "tries", steps: [{ ...ticket("t", "Retried"), retry: { attempts: 10 } }] });
    await blip(skew, async () => {
      linear.setDown(true);
      for (const id of ["test", "asks", "tries"]) await errand.run(null, id);
    });
    linear.setDown(false);
    await live(errand, 50 * MINUTE);
    expect(filed()).toEqual(["Retried"]);
    await live(errand, 15 * MINUTE);
    expect([filed(), (await errand.gates()).length]).toEqual([["Retried", "Waited"], 1]);
    await live(errand, HOUR);
    expect(await errand.gates()).toEqual([]);
  });

  test("a workflow that was turned on meanwhile sees what comes after, and nothing older", async () => {
    const { errand, google, watch, blip, filed } = await startSkewed();
    google.mailbox().deliver({ subject: "Too early" });
    await errand.pass(HOUR);
    await blip(skew, skew > 0 ? () => watch("gmail.message") : undefined);
    if (skew < 0) await watch("gmail.message");
    google.mailbox().deliver({ subject: "After" });
    await live(errand, 10 * MINUTE, MINUTE);
    expect(filed()).toEqual(["After"]);
  });
});

test("the next run looks back to when the last one really was", async () => {
  const { errand, world, blip } = await startSkewed();
  await errand.install({ steps: [set("a", { since: ref("run.last_success_at", "never") })] });
  const reallyAt = world.now();
  await blip(9 * HOUR, () => errand.run());
  await live(errand, DAY, HOUR);
  expect(stepAt(await errand.run(), "a")?.output).toEqual({ since: new Date(reallyAt).toISOString() });
});

test("a leap of a year expires no question, unless it lasts", async () => {
  const { errand, blip, setSkew } = await startSkewed({ steady: true });
  await errand.install({ steps: [approval("ok")] });
  await errand.run();
  await blip(365 * DAY);
  await live(errand, HOUR);
  expect(await errand.gates()).toHaveLength(1);
  setSkew(365 * DAY);
  await live(errand, 10 * MINUTE, MINUTE);
  expect(await errand.gates()).toEqual([]);
});

test("a leap during a call costs the run neither its time nor its lease", async () => {
  const { errand, google, setSkew } = await startSkewed();
  const read = (id: string) => ({ id, action: "gmail.search_threads" });
  await errand.install({ steps: [read("one"), read("two")] });
  google.failNext("gmail.messages.list", () => setSkew(9 * HOUR));
  await errand.run();
  const [run] = await runsOf(errand);
  expect(await reread(errand, run)).toMatchObject({ status: "success", steps: [{ attempts: 1 }, { attempts: 1 }] });
});

test("a clock that is slow at start-up, after hours of downtime, brings back no mail from before turning on", async () => {
  const { errand, world, google, watch, setSkew, filed } = await startSkewed({ steady: true });
  google.mailbox().deliver({ subject: "Too early" });
  await errand.pass(HOUR);
  await watch("gmail.message");
  await errand.pass(HOUR);
  world.advance(2 * HOUR);
  setSkew(-9 * HOUR);
  await errand.restart();
  await live(errand, 2 * MINUTE, MINUTE);
  setSkew(0);
  google.mailbox().deliver({ subject: "After" });
  await live(errand, 20 * MINUTE);
  expect(filed()).toEqual(["After"]);
});

test("slots that ran are not called missed after the clock has been slow for an hour", async () => {
  const { errand, setSkew, filed } = await startSkewed({ steady: true });
  const steps = [ticket("t", ref("trigger.scheduled_for"))];
  await errand.install({ trigger: { type: "cron", schedule: "0 * * * *" }, steps });
  await live(errand, 12 * HOUR, HOUR);
  setSkew(-9 * HOUR);
  await live(errand, 50 * MINUTE);
  setSkew(0);
  await live(errand, 10 * MINUTE);
  expect([filed().length, new Set(filed()).size]).toEqual([13, 13]);
  expect(JSON.stringify(await errand.get("/api/messages"))).not.toContain("missed");
});

test("a slow clock that comes back runs no slot from before turning on", async () => {
  const { errand, setSkew, filed } = await startSkewed({ steady: true });
  const steps = [ticket("t", ref("trigger.scheduled_for"))];
  await errand.install({ trigger: { type: "cron", schedule: "0 14 * * *" }, steps });
  setSkew(-3 * DAY);
  await live(errand, HOUR);
  setSkew(0);
  await live(errand, 8 * HOUR, HOUR);
  expect(filed()).toEqual(["2027-01-04T14:00:00.000Z"]);
});

test("a clock that stays slow for an hour brings back no mail from before turning on", async () => {
  const { errand, google, watch, setSkew, filed } = await startSkewed({ steady: true });
  google.mailbox().deliver({ subject: "Too early" });
  await errand.pass(HOUR);
  await watch("gmail.message");
  await errand.pass(HOUR);
  setSkew(-9 * HOUR);
  await live(errand, HOUR);
  setSkew(0);
  google.mailbox().deliver({ subject: "After" });
  await live(errand, 20 * MINUTE);
  expect(filed()).toEqual(["After"]);
});
