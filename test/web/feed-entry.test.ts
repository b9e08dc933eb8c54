import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/common/duration.js";
import { serve } from "../fakes/loopback.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

const HEAD = `<link rel="alternate" type="application/rss+xml" title="Comments" href="/c"><link rel="alternate" type="application/rss+xml" href="../rss">`;

async function following(
  path: string,
  {
    failure = undefined as ResponseInit | undefined,
    head = HEAD,
    said = "When the feed URL has a new entry, DM me",
  } = {},
) {
  const site = { entries: [["Old news", 0]] as [string, number][], failure, statuses: [] as number[] };
  const server = await using(
    serve((request) => {
      if (site.failure) return new Response("Busy", site.failure);
      if (new URL(request.url).pathname !== "/rss")
        return new Response(`${head}<script></script>`.concat(head ? "" : "<p>Welcome"), {
          headers: { "content-type": "text/html" },
        });
      const etag = `"${site.entries.length}"`;
      const isSame = request.headers.get("if-none-match") === etag;
      site.statuses.push(isSame ? 304 : 200);
      if (isSame) return new Response(null, { status: 304 });
      const items = site.entries.map(
        ([title, at], id) =>
          `<item><guid>${id}</guid><title>${title}</title><link>https://city.example/${id}</link><pubDate>${new Date(at).toUTCString()}</pubDate></item>`,
      );
      return new Response(
        `<rss version="2.0"><channel><title>City</title>${items.reverse().join("")}</channel></rss>`,
        { headers: { etag } },
      );
    }),
  );
  const office = await startOffice({ ERRAND_ALLOW_HOSTS: `127.0.0.1:${server.port}` });
  const draft = await office.say(said.replace("URL", server.url + path));
  await office.click(draft, "Turn on");
  const publish = (title: string) => site.entries.push([title, office.clock.now()]);
  const told = () =>
    office.slack
      .messages(office.ana)
      .map(({ text }) => text)
      .filter((text) => text.includes("city.example"));
  return { ...office, site, publish, told };
}

test("a page's feed is found and asked conditionally, and each new entry is told once", async () => {
  const { errand, site, publish, told } = await following("/blog/");
  await errand.pass(5 * MINUTE);
  expect([told(), site.statuses.at(-1)]).toEqual([[], 304]);
  publish("Bridge closed");
  await errand.pass(5 * MINUTE);
  await errand.restart();
  await errand.pass(5 * MINUTE);
  expect(told()).toEqual([expect.stringMatching(/^City: Bridge closed\n.*city\.example\/1/)]);
});

test("an entry is not lost to a rate limit, even one that holds up the first poll", async () => {
  const failure = { status: 429, headers: { "retry-after": "1800" } };
  const { errand, clock, site, publish, told } = await following("/rss", { failure });
  clock.advance(MINUTE);
  publish("Ferry delayed");
  site.failure = undefined;
  await errand.pass(10 * MINUTE);
  expect(site.statuses).toEqual([]);
  await errand.pass(HOUR);
  expect(told()).toEqual([expect.stringContaining("Ferry delayed")]);
});

test("a page with no feed is reported at once", async () => {
  const { slack, ana } = await following("/", { head: "" });
  expect(JSON.stringify(slack.messages(ana))).toContain("I found no feed at that address");
});

test("words that narrow the entries are kept, though they stand before a colon", async () => {
  const said = "New listings on URL that mention balcony but not basement: DM me";
  const { errand, publish, told } = await following("/rss", { said });
  await errand.pass(5 * MINUTE);
  for (const title of ["Loft with balcony", "Basement with balcony", "Cottage"]) publish(title);
  await errand.pass(5 * MINUTE);
  expect(told()).toEqual([expect.stringContaining("Loft with balcony")]);
});

test("a chore that opens with what it replaces is no edit", async () => {
  const { say } = await startOffice();
  for (const said of [
    "Rather than one at a time, send me the new posts from https://city.example/rss on Fridays at 6pm",
    "Instead of checking by hand, tell me if https://shop.example is down",
  ]) {
    const { text, labels } = await say(said);
    expect(labels, text).toContain("Turn on");
    expect(
      text.match(/\w+(?=\.example)/g)?.every((host) => said.includes(host)),
      text,
    ).toBe(true);
  }
});
