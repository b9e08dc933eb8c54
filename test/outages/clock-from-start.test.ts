import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/common/duration.js";
import type { Watch } from "../../src/workflow/catalog/event-source.js";
import { pollHistory } from "../../src/workflow/catalog/high-water.js";
import { toItem } from "../../src/workflow/item.js";
import { GoogleError } from "../fakes/google/index.js";
import type { Errand } from "../support/harness.js";
import { ref, ticket } from "../support/steps.js";
import { live } from "./setup.js";
import { startSkewed } from "./skewed.js";

const told = async (errand: Errand) => JSON.stringify(await errand.get("/api/messages"));

describe.each([10 * MINUTE, 9 * HOUR, 400 * DAY])("under a clock that is %i ms fast from the start", (skew) => {
  test.each(["mail", "chat"])("each new %s message is handled once, at once, and no older one", async (kind) => {
    const { errand, google, watch, setSkew, filed } = await startSkewed({ steady: true, skew });
    const space = google.chat.addSpace("Launch");
    const arrive = async (subject: string) => {
      if (kind === "mail") google.mailbox().deliver({ subject });
      else google.chat.post(space, subject);
      await errand.pass(2 * MINUTE);
    };
    await arrive("Too early");
    await (kind === "mail" ? watch("gmail.message") : watch("google_chat.message", { space: "Launch" }));
    await errand.pass(MINUTE);
    await arrive("First");
    expect(filed()).toEqual(["First"]);
    await errand.pass(3 * HOUR);
    await arrive("Second");
    setSkew(0);
    await live(errand, 10 * MINUTE);
    await arrive("Third");
    expect(filed()).toEqual(["First", "Second", "Third"]);
    expect(await told(errand)).not.toContain("passed over");
  });
});

test("an empty mailbox's first mail is handled under a clock that is fast from the start", async () => {
  const { errand, google, watch, filed } = await startSkewed({ steady: true, skew: 9 * HOUR });
  await watch("gmail.message");
  await errand.pass(MINUTE);
  google.mailbox().deliver({ subject: "First" });
  await errand.pass(2 * MINUTE);
  expect(filed()).toEqual(["First"]);
});

describe("once a clock that was fast from the start is put right, the owner is told what to look through", () => {
  const every = (schedule: string) => ({ trigger: { type: "cron", schedule }, steps: [ticket("t", ref("run.now"))] });
  async function putRight(turnOn: (office: Awaited<ReturnType<typeof startSkewed>>) => Promise<unknown>) {
    const office = await startSkewed({ steady: true, skew: 9 * HOUR });
    const end = office.world.now() + 3 * HOUR;
    await turnOn(office);
    await live(office.errand, end - office.world.now(), 30 * MINUTE);
    office.setSkew(0);
    await office.errand.drain();
    await live(office.errand, 15 * MINUTE);
    return (await told(office.errand)).match(/passed over[^"]*/)?.[0];
  }

  test("for meetings", async () => {
    expect(await putRight(({ watch }) => watch("calendar.meeting"))).toMatch(/6:00 AM to .*9:00 AM/);
  });

  test("for a schedule, only if it had a slot then", async () => {
    expect(await putRight(({ errand }) => errand.install(every("30 7 * * *")))).toMatch(/6:00 AM to .*9:00 AM/);
    expect(await putRight(({ errand }) => errand.install(every("30 11 * * *")))).toBeUndefined();
  });

  test("for mail that came before an outage let the first poll through", async () => {
    const notice = await putRight(async ({ errand, google, watch }) => {
      await watch("gmail.message");
      await errand.post("/api/workflows/test/pause");
      google.failNext("gmail.messages.list", new GoogleError(503, "backendError"));
      await errand.post("/api/workflows/test/activate");
      await errand.pass(30 * MINUTE);
    });
    expect(notice).toMatch(/6:00 AM to .*6:30 AM/);
  });
});

test.each([
  [0, ["Meanwhile", "After"]],
  [9 * HOUR, ["After"]],
])("a tracker whose first poll is late, under a clock %i ms fast, gives %j", async (skew, expected) => {
  const entry = (key: string, at: number) => ({ key, at, event: async () => ({ item: toItem(key) }) });
  const entries = [entry("Old", DAY - HOUR), entry("Meanwhile", DAY + MINUTE)];
  const history = async (from = 0) => ({ happenings: entries.filter(({ at }) => at >= from), more: false });
  const watch = { since: DAY + skew, now: DAY + HOUR + skew } as Watch;
  const first = await pollHistory("Tracker", history, watch, undefined);
  entries.push(entry("After", DAY + 2 * HOUR));
  const second = await pollHistory("Tracker", history, watch, first.cursor);
  expect([...first.events, ...second.events].map(({ key }) => key)).toEqual(expected);
});
