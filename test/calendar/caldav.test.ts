import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/common/duration.js";
import { sharesSignIn } from "../../src/integrations/icalendar/services.js";
import { isExposed } from "../../src/net/address.js";
import { serve } from "../fakes/loopback.js";
import { START } from "../google/setup.js";
import { using } from "../support/harness.js";
import { publish, startProvider, vcalendar, vevent, written } from "./ics.js";

// What Radicale, in test/servers, does not do: Nextcloud's layout, shared calendars, and misbehaving.
const { signal } = new AbortController();
const BLOCK = { key: "abc123", title: "Focus", start: START, end: START + HOUR, timeZone: "UTC" };
const ROOT = "/cloud/remote.php/dav/";
const ME = `${ROOT}principals/users/ana/`;
const HOME = `${ROOT}calendars/ana/`;

const href = (name: string, path: string) => `<${name}><D:href>${path}</D:href></${name}>`;
const resource = (path: string, found: string) =>
  `<D:response><D:href>${path}</D:href><D:propstat><D:prop>${found}</D:prop><D:status>HTTP/1.1 200 OK</D:status></D:propstat>
  <D:propstat><D:prop><D:current-user-privilege-set/></D:prop><D:status>HTTP/1.1 404 Not Found</D:status></D:propstat></D:response>`;
const multistatus = (...resources: string[]) =>
  `<?xml version="1.0"?><D:multistatus xmlns:D="DAV:" xmlns:cal="urn:ietf:params:xml:ns:caldav">${resources.join("")}</D:multistatus>`;
const calendar = (name: string, { owner = ME, may = "write", type = "cal:calendar" } = {}) =>
  resource(
    `${HOME}${name}/`,
    `<D:resourcetype><D:collection/><${type}/></D:resourcetype><D:displayname>${name}</D:displayname>${href("D:owner", owner)}
    <D:current-user-privilege-set><D:privilege><D:${may}/></D:privilege></D:current-user-privilege-set>`,
  );
const events = (...ics: string[]) =>
  multistatus(
    ...ics.map((each) => resource("/e.ics", `<cal:calendar-data><![CDATA[${vcalendar(each)}]]></cal:calendar-data>`)),
  );

async function startNextcloud(
  changes: Record<string, string | Response | ((query: string) => string | Response)> = {},
) {
  const answers: typeof changes = {
    "PROPFIND /cloud": new Response(null, { status: 405 }),
    [`PROPFIND ${ROOT}`]: multistatus(resource(ROOT, href("D:current-user-principal", ME))),
    [`PROPFIND ${ME}`]: multistatus(
      resource(
        ME,
        href("cal:calendar-home-set", HOME) +
          href("cal:calendar-user-address-set", "mailto:Ana@Example.net") +
          href("cal:schedule-inbox-URL", `${HOME}inbox/`),
      ),
    ),
    [`PROPFIND ${HOME}inbox/`]: multistatus(
      resource(`${HOME}inbox/`, href("cal:schedule-default-calendar-URL", `${HOME}work`)),
    ),
    [`PROPFIND ${HOME}`]: multistatus(
      calendar("birthdays", { may: "read" }),
      calendar("personal"),
      calendar("work"),
      calendar("inbox", { type: "cal:schedule-inbox" }),
      calendar("bo", { owner: `${ROOT}principals/users/bo/` }),
    ),
    [`REPORT ${HOME}birthdays/`]: events(),
    [`REPORT ${HOME}personal/`]: events(written("a", { title: "Tea & <cake>", start: START })),
    [`REPORT ${HOME}work/`]: events(
      written("b", { start: START, with: ["bo@example.net"], declined: true }).replace(
        "you@example.com",
        "ana@example.net",
      ),
    ),
    [`PUT ${HOME}work/abc123.ics`]: new Response(null, { status: 201 }),
    ...changes,
  };
  const state = { password: "secret", refusals: 0 };
  const { url } = await using(
    serve(async (request) => {
      if (request.headers.get("authorization") !== `Basic ${btoa(`ana:${state.password}`)}`) {
        state.refusals++;
        return new Response(null, { status: 401 });
      }
      const given =
        answers[`${request.method} ${new URL(request.url).pathname}`] ?? new Response(null, { status: 404 });
      const answer = typeof given === "function" ? given(await request.text()) : given;
      return typeof answer === "string" ? new Response(answer, { status: 207 }) : answer.clone();
    }),
  );
  const provider = await startProvider();
  return {
    answers,
    state,
    provider,
    connect: (path = "/cloud") => provider.connect({ url: url + path, username: "ana", password: "secret" }),
    today: async () => (await (await provider.open()).between(START, START + DAY, signal)).events,
  };
}

test.each(["/cloud", "/cloud/apps/calendar/dayGridMonth/now", "/cloud/remote.php/dav/"])(
  "Nextcloud is found from %s",
  async (path) => {
    const { connect, provider, today } = await startNextcloud();
    expect((await connect(path))?.note).toMatch(
      /^I read “birthdays”, “personal” and “work”.*goes on “work”.*share with you: “bo”\.$/,
    );
    expect(await provider.list()).toMatchObject([{ kind: "Nextcloud" }]);
    expect(await today()).toMatchObject([{ title: "Tea & <cake>" }]);
    expect(await (await provider.open()).add(BLOCK, signal)).toMatchObject({ id: "abc123" });
  },
);

test("a server that points to another gets no password sent there", async () => {
  const other = await publish();
  const pointers: Record<string, string | Response>[] = [
    { [`PROPFIND ${ROOT}`]: Response.redirect(other.url, 301) },
    { [`PROPFIND ${ROOT}`]: multistatus(resource(ROOT, href("D:current-user-principal", other.url))) },
    { [`PROPFIND ${ME}`]: multistatus(resource(ME, href("cal:calendar-home-set", other.url))) },
  ];
  for (const pointer of pointers)
    await expect((await startNextcloud(pointer)).connect()).rejects.toThrow(
      `points to ${other.origin}, and I send your password only`,
    );
  const { connect, today, answers } = await startNextcloud();
  await connect();
  answers[`PROPFIND ${HOME}`] = multistatus(calendar("work").replace(HOME, `${other.origin}/`));
  await expect(today()).rejects.toThrow(/points to/);
  expect(other.statuses).toEqual([]);
});

test.each([
  ["https://caldav.icloud.com", "https://p42-caldav.icloud.com:443/1/calendars/", true],
  ["https://caldav.icloud.com", "http://p42-caldav.icloud.com", false],
  ["https://caldav.icloud.com", "https://p42-caldav.icloud.com.example.org", false],
  ["https://dav.example.com", "https://p42-caldav.icloud.com", false],
  ["https://dav.example.com", "https://other.example.com", false],
  ["https://dav.example.com", "https://dav.example.com:8443", false],
  ["http://dav.example.com", "https://dav.example.com", true],
])("a password for %s may go to %s: %s", (given, other, may) => {
  expect(sharesSignIn(new URL(given), new URL(other))).toBe(may);
});

test("a password goes unencrypted only where every address is private", () => {
  const [plain, secure] = [new URL("http://dav.example.com"), new URL("https://dav.example.com")];
  const mixed = ["10.0.0.5", "93.184.216.34"];
  expect([isExposed(plain, ["10.0.0.5"]), isExposed(plain, mixed), isExposed(secure, mixed)]).toEqual([
    false,
    true,
    false,
  ]);
});

test("a password that is turned down is sent once, and connecting again mends it", async () => {
  const { connect, provider, state, today } = await startNextcloud();
  await connect();
  state.password = "changed";
  await expect(today()).rejects.toMatchObject({ code: "connection_lost" });
  expect(await provider.list()).toMatchObject([{ problem: expect.stringContaining("turned down") }]);
  await expect(connect()).rejects.toThrow(/turned down/);
  expect(state.refusals).toBe(2);
  state.password = "secret";
  await connect();
  expect(await provider.list()).toMatchObject([{ problem: undefined }]);
});

test.each([
  ["is cut short", events(written("a", { start: START })).slice(0, -30), /only a part/],
  [
    "says that it left some out",
    multistatus(`<D:response><D:href>/</D:href><D:status>HTTP/1.1 507 Insufficient Storage</D:status></D:response>`),
    /only a part/,
  ],
  ["has events without content", multistatus(resource("/e.ics", "<D:getetag>1</D:getetag>")), /without their content/],
  ["is nested without end", multistatus("<a>".repeat(10_000)), /deeper than I read/],
  ["is a sign-in page", new Response("<html>Sign in</html>"), /did not answer as a calendar server/],
])("an answer that %s is an error, not an emptier day", async (_name, answer, message) => {
  const { connect, today } = await startNextcloud({ [`REPORT ${HOME}work/`]: answer });
  await connect();
  await expect(today()).rejects.toThrow(message);
});

const stamp = (at: number) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, "");
const BROUGHT_FORWARD = [
  vevent("UID:s", `DTSTART:${stamp(START + 90 * DAY)}`, "RRULE:FREQ=WEEKLY"),
  vevent("UID:s", "SUMMARY:Early", `RECURRENCE-ID:${stamp(START + 90 * DAY)}`, `DTSTART:${stamp(START + HOUR)}`),
].join("\r\n");

test.each([200, 403, 412, 500])("a far move is found where a search for moves is answered with %i", async (status) => {
  const { connect, today } = await startNextcloud({
    [`REPORT ${HOME}work/`]: (query) => {
      if (query.includes("time-range")) return events();
      return status > 200 && query.includes("prop-filter") ? new Response(null, { status }) : events(BROUGHT_FORWARD);
    },
  });
  await connect();
  expect((await today()).map(({ title }) => title)).toEqual(["Tea & <cake>", "Early"]);
});

test("an outage during the search for moves is an error, not an emptier day", async () => {
  const { connect, today } = await startNextcloud({
    [`REPORT ${HOME}work/`]: (query) => (query.includes("time-range") ? events() : new Response(null, { status: 502 })),
  });
  await connect();
  await expect(today()).rejects.toThrow(/problem of its own/);
});

test("calendars that can only be read cannot block time, and a redirected write is no success", async () => {
  const reading = await startNextcloud({ [`PROPFIND ${HOME}`]: multistatus(calendar("work", { may: "read" })) });
  await reading.connect();
  expect(await reading.provider.list()).toMatchObject([
    { cannot: { "calendar.block_time": expect.stringContaining("only be read") } },
  ]);

  const redirected = await startNextcloud({
    [`PUT ${HOME}work/abc123.ics`]: new Response(null, { status: 302, headers: { location: "/login" } }),
  });
  await redirected.connect();
  await expect((await redirected.provider.open()).add(BLOCK, signal)).rejects.toMatchObject({ code: "refused" });
});
