import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import type { Harness } from "../calendar/contract/harnesses.js";
import { readingContract, writingContract } from "../calendar/contract/suite.js";
import { read, startProvider, vcalendar, vevent, written } from "../calendar/ics.js";
import { serve } from "../fakes/loopback.js";
import { START } from "../google/setup.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";
import { type Radicale, startRadicale } from "./rig/radicale.js";

const { signal } = new AbortController();
const BLOCK = { key: "0123456789abcdef", title: "Focus", start: START, end: START + HOUR, timeZone: "UTC" };
let radicale: Radicale;
beforeAll(async () => {
  radicale = await startRadicale();
});
afterAll(() => radicale.close());

async function withCalendar() {
  const [person, provider] = [radicale.person(), await startProvider()];
  await person.addCalendar("work", "Work");
  return { person, provider };
}

async function harness(): Promise<Harness> {
  const { person, provider } = await withCalendar();
  await provider.connect(person.signIn);
  let added = 0;
  return {
    calendar: await provider.open(),
    async arrange(event) {
      const uid = `event-${added++}`;
      const put = (...more: string[]) => person.send("PUT", `work/${uid}.ics`, vcalendar(written(uid, event, ...more)));
      await put();
      return () => put("STATUS:CANCELLED");
    },
  };
}

describe("the contract", () => {
  readingContract(harness);
  writingContract(harness);
});

test("a bare address finds every calendar of events, and one made later too", async () => {
  const { person, provider } = await withCalendar();
  await person.addCalendar("personal", "Me &amp; mine");
  await person.addCalendar("chores", "Chores", "VTODO");
  const tried = await provider.connect({ ...person.signIn, url: new URL(radicale.url).host });
  expect(tried?.note).toBe(
    "I read “Me & mine” and “Work” as one. To use one alone, connect again with its name. Blocked time goes on “Me & mine”.",
  );
  await person.addCalendar("club", "Club");
  for (const [index, path] of ["work", "club", "personal"].entries())
    await person.send("PUT", `${path}/e.ics`, vcalendar(written(path, { title: path, start: START + index * HOUR })));
  await person.send("PUT", "club/again.ics", vcalendar(written("work", { title: "work", start: START })));
  const { events } = await (await provider.open()).between(START, START + DAY, signal);
  expect(events.map(({ title }) => title)).toEqual(["work", "club", "personal"]);
});

test("one calendar's address connects that one alone, and a wrong one is not taken for all of them", async () => {
  const { person, provider } = await withCalendar();
  await person.addCalendar("personal", "Personal");
  await person.send("PUT", "personal/e.ics", vcalendar(written("e", { start: START })));
  await expect(provider.connect({ ...person.signIn, url: `${person.home}wrok/` })).rejects.toThrow(/found neither/);
  expect((await provider.connect({ ...person.signIn, url: `${person.home}work` }))?.account).toMatch(/^Work \(person/);
  const calendar = await provider.open();
  expect((await calendar.between(START, START + DAY, signal)).events).toEqual([]);
  await calendar.add(BLOCK, signal);
  expect(await person.send("GET", "work/")).toContain("SUMMARY:Focus");
});

test("a wrong password and an account with no calendar each say so", async () => {
  const [person, provider] = [radicale.person(), await startProvider()];
  await expect(provider.connect({ ...person.signIn, password: "wrong" })).rejects.toThrow(
    /turned down that user name and password/,
  );
  await expect(provider.connect(person.signIn)).rejects.toThrow(/found no calendar for events/);
});

const SERIES = vcalendar(
  vevent(
    "UID:s",
    "DTSTAMP:20260101T000000Z",
    "SUMMARY:Old",
    "DTSTART:20260302T090000Z",
    "DURATION:PT1H",
    "RRULE:FREQ=WEEKLY;COUNT=3",
  ),
  vevent(
    "UID:s",
    "DTSTAMP:20260101T000000Z",
    "SUMMARY:New",
    "RECURRENCE-ID;RANGE=THISANDFUTURE:20260309T090000Z",
    "DTSTART:20260313T090000Z",
    "DURATION:PT1H",
  ),
  vevent(
    "UID:f",
    "DTSTAMP:20260101T000000Z",
    "SUMMARY:Floating",
    "DTSTART:20260302T070000",
    "DURATION:PT1H",
    "RRULE:FREQ=WEEKLY",
  ),
);
const exported = (name: string) => readFileSync(`fixtures/calendars/${name}.ics`, "utf8");

test.each([
  ["Nextcloud's", exported("nextcloud")],
  ["Google's", exported("google").replace(/BEGIN:VEVENT\r\nDTSTART:20260305.*?END:VEVENT\r\n/s, "")],
  ["iCloud's", exported("icloud").replace(/X-APPLE-STRUCTURED.*\r\n .*\r\n/, "")],
  ["moved and floating", SERIES],
])("%s events are the same from the server as from their file, day by day", async (_name, file) => {
  const [person, provider] = [radicale.person(), await startProvider()];
  await person.send("PUT", "all/", file);
  await provider.connect(person.signIn);
  const calendar = await provider.open();
  const brief = ({ events }: { events: { start: string; end: string; title: string }[] }) =>
    events.map(({ start, end, title }) => [start, end, title]);
  let seen = 0;
  for (let day = 1; day <= 31; day++) {
    const [from, to] = [Date.UTC(2026, 2, day), Date.UTC(2026, 2, day + 1)];
    const expected = brief(await read(file, new Date(from).toISOString(), new Date(to).toISOString()));
    expect(brief(await calendar.between(from, to, signal)), `${day} March`).toEqual(expected);
    seen += expected.length;
  }
  expect(seen).toBeGreaterThan(2);
});

test.each([
  ["later, with those after it", ";RANGE=THISANDFUTURE", "20260907"],
  ["earlier, with those after it", ";RANGE=THISANDFUTURE", "20250901"],
  ["later, alone", "", "20260907"],
])("an occurrence that is moved months %s is followed", async (_name, range, day) => {
  const { person, provider } = await withCalendar();
  const common = ["UID:s", "DTSTAMP:20260101T000000Z", "SUMMARY:Review", "DURATION:PT1H"];
  const file = vcalendar(
    vevent(...common, "DTSTART:20260302T090000Z", "RRULE:FREQ=WEEKLY;COUNT=12"),
    vevent(...common, `RECURRENCE-ID${range}:20260309T090000Z`, `DTSTART:${day}T090000Z`),
  );
  await person.send("PUT", "work/s.ics", file);
  await provider.connect(person.signIn);
  const calendar = await provider.open();
  let seen = 0;
  for (let from = Date.UTC(2025, 7, 1); from < Date.UTC(2027, 0, 1); from += 14 * DAY)
    seen += (await calendar.between(from, from + 14 * DAY, signal)).events.length;
  expect(seen).toBe(12);
});

test("a block whose answer was lost is not made twice, and an unchanged calendar is not fetched again", async () => {
  const { person, provider } = await withCalendar();
  const methods: string[] = [];
  const proxy = await using(
    serve(async (request, { drop }) => {
      const { method, headers } = request;
      const body = (await request.text()) || undefined;
      const reply = await fetch(radicale.url + new URL(request.url).pathname, {
        method,
        headers,
        body,
        redirect: "manual",
      });
      methods.push(method);
      if (method === "PUT") return drop();
      const location = reply.headers.get("location") ?? "";
      return new Response((await reply.text()) || null, { status: reply.status, headers: { location } });
    }),
  );
  await provider.connect({ ...person.signIn, url: proxy.url });
  const calendar = await provider.open();
  await expect(calendar.add(BLOCK, signal)).rejects.toMatchObject({ code: "uncertain" });
  expect(await calendar.add(BLOCK, signal)).toMatchObject({ id: BLOCK.key });
  for (const look of [0, 60_000])
    expect((await calendar.between(START + look, START + HOUR, signal)).events).toHaveLength(1);
  expect(methods.filter((method) => method === "PUT" || method === "REPORT")).toEqual(["PUT", "REPORT", "REPORT"]);
});

test("from a sentence to an agenda, blocked time, and its undoing", async () => {
  const { errand, say, click, lastTo, ana, clock } = await startOffice({
    ERRAND_ALLOW_HOSTS: "127.0.0.1",
    GOOGLE_REFRESH_TOKEN: "",
  });
  const person = radicale.person();
  await person.addCalendar("work", "Work");
  const standUp = ["DTSTART;TZID=Europe/Amsterdam:20260706T093000", "DURATION:PT15M", "RRULE:FREQ=WEEKLY;BYDAY=MO,TU"];
  await person.send(
    "PUT",
    "work/s.ics",
    vcalendar(vevent("UID:s", "DTSTAMP:20260101T000000Z", "SUMMARY:Stand-up", ...standUp)),
  );
  await errand.post("/api/connections/calendar", person.signIn);

  await click(await say("Send me my agenda every weekday at 8am"), "Turn on");
  clock.set("2027-01-04T07:00:00Z");
  await errand.drain();
  expect(lastTo(ana).text).toMatch(/Stand-up.*9:30 AM – 9:45 AM/s);

  await click(await say("Block 2 hours for deep work every Tuesday at 2pm"), "Turn on");
  const workflows = (await errand.get("/api/workflows")).items as {
    name: string;
    workflow_id: string;
    next_run_at: string;
  }[];
  const blocking = workflows.find(({ name }) => /block/i.test(name));
  clock.set(blocking?.next_run_at ?? "");
  await errand.drain();
  expect(await person.send("GET", "work/")).toMatch(
    /DTSTART:20270105T130000Z\s+DTEND:20270105T150000Z.*SUMMARY:deep work/is,
  );

  // What a person chose for an item can be undone, unless they have worked on it since.
  const hold = { id: "hold", label: "Hold", action: "calendar.block_time", params: { start: "tomorrow 10:00" } };
  await errand.install({ steps: [{ id: "ask", action: "interrupt", options: [hold, "skip"] }] });
  async function holdAndUndo(title: string, meanwhile = async (_path: string) => {}) {
    const run = await errand.run({ id: title, title });
    await errand.decide((await errand.gates())[0], "hold");
    const event = (await person.send("GET", "work/")).split("BEGIN:VEVENT").find((each) => each.includes(title));
    expect(event).toContain("DTSTART:20270106T090000Z");
    await meanwhile(`work/${/UID:(\w+)/.exec(event ?? "")?.[1]}.ics`);
    await errand.post(`/api/runs/${run.id}/undo`, {});
    await errand.drain();
    return person.send("GET", "work/");
  }
  expect(await holdAndUndo("Budget")).not.toContain("Budget");
  const addRoom = async (path: string) =>
    void (await person.send(
      "PUT",
      path,
      (await person.send("GET", path)).replace("SUMMARY", "LOCATION:Attic\r\nSUMMARY"),
    ));
  expect(await holdAndUndo("Hiring", addRoom)).toContain("Hiring");
});

test("“my work calendar” is never all of a person's calendars together", async () => {
  const { errand, say, click, lastTo, ana, clock } = await startOffice({
    ERRAND_ALLOW_HOSTS: "127.0.0.1",
    GOOGLE_REFRESH_TOKEN: "",
  });
  const person = radicale.person();
  for (const name of ["Work", "Private"]) {
    await person.addCalendar(name, name);
    await person.send(
      "PUT",
      `${name}/e.ics`,
      vcalendar(written(name, { title: `${name} thing`, start: "2027-01-04T12:00Z" })),
    );
  }
  await errand.post("/api/connections/calendar", person.signIn);
  const sentence = "Send me my work calendar every weekday at 8am";
  expect((await say(sentence)).text).toContain("I know of no calendar of yours that is “work”");

  const misspelt = await errand.request("POST", "/api/connections/calendar", { ...person.signIn, calendar: "Wrok" });
  expect(JSON.stringify(misspelt.body)).toContain("I found “Private” and “Work”.");
  await errand.post("/api/connections/calendar", { ...person.signIn, calendar: "work" });
  await click(await say(sentence), "Turn on");
  clock.set("2027-01-04T07:00:00Z");
  await errand.drain();
  expect(lastTo(ana).text.match(/\w+ thing/g)).toEqual(["Work thing"]);
});
