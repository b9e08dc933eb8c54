import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/common/duration.js";
import { webIntegration } from "../../src/integrations/web/index.js";
import { createGuardedClient } from "../../src/net/client.js";
import { serve } from "../fakes/loopback.js";
import { planned } from "../planner/setup.js";
import { fakeCall, runAction } from "../support/call.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

async function site() {
  const state = { body: "Fine", type: "text/html", statuses: [200] };
  const server = await using(
    serve(() => {
      const status = state.statuses.length > 1 ? state.statuses.shift() : state.statuses[0];
      return new Response(state.body, { status, headers: { "content-type": state.type } });
    }),
  );
  return { state, server, host: `127.0.0.1:${server.port}` };
}

async function watching(sentence: string) {
  const { state, server, host } = await site();
  const office = await startOffice({ ERRAND_ALLOW_HOSTS: host });
  await office.click(await office.say(sentence.replace("URL", `${server.url}/a`)), "Turn on");
  async function after(ms: number, changes: Partial<typeof state> = {}) {
    const { length } = office.slack.messages(office.ana);
    Object.assign(state, changes);
    await office.errand.pass(ms);
    const told = office.slack.messages(office.ana).slice(length);
    return told.map(({ text }) => text.replace(/http\S+( \(http\S+\))?/g, "URL")).join("|");
  }
  return { ...office, server, after };
}

test("a site is told as down once, and as back once, and a blip is not told", async () => {
  const { after, errand, server } = await watching("Tell me if URL is down");
  expect(await after(5 * MINUTE, { statuses: [502, 200] })).toBe("");
  expect(await after(5 * MINUTE, { statuses: [503] })).toBe("URL is down. It answers with an error (HTTP 503).");
  await errand.restart();
  expect(await after(5 * MINUTE)).toBe("");
  expect(await after(5 * MINUTE, { statuses: [200] })).toBe("URL is back up, after about 10 minutes.");
  await server.close();
  expect(await after(5 * MINUTE)).toBe("URL is down. It could not be reached: it refused the connection.");
});

test("a limit in seconds is the time that a site has to answer, and no threshold for a price", async () => {
  const { workflow } = await planned("Tell me if https://example.com takes more than 3 seconds to load");
  expect(workflow?.steps[0]).toMatchObject({ action: "web.check_up", params: { within_seconds: 3 } });
});

test("a price is told once for each crossing", async () => {
  const { after } = await watching("Tell me when the price on URL drops below $300");
  const at = (price: number) => after(HOUR, { body: `<h1>Kettle</h1><p>$${price}</p>` });
  expect(await at(300)).toBe("");
  expect(await at(280)).toBe("The price is now $280, which is below 300. It was $300.\nURL");
  expect([await at(270), await at(320)]).toEqual(["", ""]);
  expect(await at(299)).toContain("now $299");
});

test("a value can be told at every check while it is past its limit", async () => {
  const { after } = await watching("Tell me when the price on URL drops below $300, for as long as it stays there");
  const at = (price: number) => after(HOUR, { body: `<p>$${price}</p>` });
  expect(await at(280)).toContain("$280, which is below 300");
  expect(await at(280)).toContain("still $280, which is below 300");
  expect(await at(320)).toBe("");
});

test("a long number in JSON is told with every digit", async () => {
  const { after } = await watching("Tell me when the price on URL goes above 300");
  expect(await after(HOUR, { body: '{"price":9007199254740993}' })).toContain("9007199254740993");
});

test("a feed's new entries come together on a schedule", async () => {
  const { after, clock } = await watching("Every hour send me the new posts from URL");
  const item = (title: string, at: number) =>
    `<item><title>${title}</title><link>/${title}</link><pubDate>${new Date(at).toUTCString()}</pubDate></item>`;
  const feed = (items: string) => ({ body: `<rss version="2.0"><channel><title>City</title>${items}</channel></rss>` });
  const first = item("Bridge", clock.now()) + item("Ancient", 1000);
  const told = await after(HOUR, feed(first));
  expect([told.includes("Bridge"), told.includes("Ancient")]).toEqual([true, false]);
  const next = await after(HOUR, feed(item("Ferry", clock.now()) + first));
  expect([next.includes("Ferry"), next.includes("Bridge")]).toEqual([true, false]);
});

async function valueOn(body: string, field?: string) {
  const { state, server, host } = await site();
  state.body = body;
  state.type = "text/html; charset=utf-8";
  const client = createGuardedClient({ allowHosts: [host], blockHosts: [] });
  const input = { url: server.url, below: 1, ...(field && { field }) };
  return (await runAction(webIntegration({ client }), "web.check_value", input, fakeCall())).value;
}

test.each([
  ["<p>Now $1,299.50", undefined, 1299.5],
  ["<p>Nur 1.299,50 €", undefined, 1299.5],
  ["<p>Nur 1.299 €", undefined, 1299],
  ["<p>1&nbsp;299,50 €", undefined, 1299.5],
  ["<p>Diesel $3.459", undefined, 3.459],
  ["<p>Model 3 $450", undefined, 450],
  ['<script type="application/ld+json">{"offers":{"price":"279.00"}}</script><p>Was $350, postage $5', undefined, 279],
  ['<meta property="product:price:amount" content="42"><p>$50 $42', "price", 42],
  ["<p>Basic $5<h2>Pro</h2><p>$12 a month", "Pro", 12],
  ["<p>Temperature: -4.5", "temperature", -4.5],
  ['{"queue":{"depth":7,"age":2}}', "queue.depth", 7],
  ['{"rates":{"USD":"1.125","AUD":2}}', "usd", 1.125],
  ['{"data":[{"open_tickets":0}]}', "open tickets", 0],
])("%s is read for %s as %d", async (body, field, value) => {
  expect(await valueOn(body, field)).toBe(value);
});

test.each([
  ["<p>Was $350, now $280", undefined, "more than one price: $350 and $280"],
  ["<p>Sold out", undefined, "shows no price"],
  ['{"a":{"n":1},"b":{"n":2}}', "n", "it has a.n and b.n"],
  ['{"n":null,"m":2}', "n", "no number for “n”"],
  ['{"n":', "n", "damaged or cut short"],
])("%s gives no value for %s", async (body, field, message) => {
  await expect(valueOn(body, field)).rejects.toThrow(message);
});

test.each([
  "Tell me when https://a.example/p drops by more than $10",
  "Tell me when https://a.example/p rises more than 20%",
  "Tell me when https://a.example/p rises more than 5",
  "Tell me when the price at https://a.example/p is not below 300",
])("“%s” is a question, and no other watch", async (text) => {
  expect((await planned(text)).questions).not.toEqual([]);
});

test("a site that is back files no second ticket", async () => {
  const { after, linear } = await watching("When URL goes down, create a Linear ticket in ENG");
  await after(5 * MINUTE, { statuses: [500] });
  expect(await after(5 * MINUTE, { statuses: [200] })).toContain("is back up");
  expect(linear.issues).toHaveLength(1);
});

test("“or changes” tells every move", async () => {
  const { after } = await watching("Tell me when URL drops below $300 or changes");
  await after(HOUR, { body: "<p>$350" });
  expect(await after(HOUR, { body: "<p>$340" })).toBe("The price is now $340. It was $350.\nURL");
});

test("an outage is told only once it has lasted as long as was asked", async () => {
  const { after } = await watching("Tell me if URL is down for more than 10 minutes");
  expect(await after(5 * MINUTE, { statuses: [503] })).toBe("");
  expect(await after(5 * MINUTE, { statuses: [200] })).toBe("");
  expect(await after(5 * MINUTE, { statuses: [503] })).toBe("");
  expect(await after(5 * MINUTE)).toBe("");
  expect(await after(5 * MINUTE)).toMatch(/^URL has been down for 10 minutes/);
  expect(await after(5 * MINUTE)).toBe("");
  expect(await after(5 * MINUTE, { statuses: [200] })).toBe("URL is back up, after about 20 minutes.");
});

test("a site that is waited for is told as up, once, even if it was never seen down", async () => {
  const { after } = await watching("Tell me when URL is up");
  expect(await after(5 * MINUTE)).toBe("URL is up.");
  expect(await after(5 * MINUTE)).toBe("");
});

test("a JSON value that stops being a text is told once each time", async () => {
  const { after } = await watching('Tell me if the status field in URL.json is anything other than "ok"');
  const at = (status: string) => after(HOUR, { type: "application/json", body: JSON.stringify({ status }) });
  expect(await at("OK")).toBe("");
  expect(await at("degraded")).toBe("status is now degraded. It was OK.\nURL");
  expect(await at("degraded")).toBe("");
});

test("a thing's price is the page's, and not a number in its name", async () => {
  const { after } = await watching("Tell me if the laptop at URL gets cheaper than $1,400");
  expect(await after(HOUR, { body: "<h1>Laptop 14</h1><p>Light and fast</p><p>$1,500</p>" })).toBe("");
  expect(await after(HOUR, { body: "<h1>Laptop 14</h1><p>Light and fast</p><p>$1,300</p>" })).toContain("now $1,300");
});

test("a digest of a feed lists what is new since the last, with links", async () => {
  const { after } = await watching("Every day at 10 send me a digest of what's new on URL/feed.xml");
  const feed = (...titles: string[]) => ({
    type: "application/rss+xml",
    body: `<rss version="2.0"><channel><title>Blog</title>${titles.map((title) => `<item><title>${title}</title><link>https://example.com/${title}</link><description>All about it.</description></item>`).join("")}</channel></rss>`,
  });
  await after(24 * HOUR, feed("Winter"));
  const digest = await after(24 * HOUR, feed("Summer", "Spring", "Winter"));
  expect(digest).toMatch(/Spring.*URL.*Summer.*URL/s);
  expect(digest).not.toContain("Winter");
  expect(await after(24 * HOUR)).not.toContain("Spring");
});

test("two sites are each watched by a workflow of their own", async () => {
  const first = await planned("Tell me if https://a.example or https://b.example is down");
  expect([first, ...(first.more ?? [])].map(({ workflow }) => workflow?.steps[0]?.params?.url)).toEqual([
    "https://a.example",
    "https://b.example",
  ]);
});

test("a number is reached from whichever side it was on", async () => {
  const { after } = await watching("Tell me when total_raised on URL hits 100");
  const at = (total_raised: number) =>
    after(HOUR, { type: "application/json", body: JSON.stringify({ total_raised }) });
  expect(await at(90)).toBe("");
  expect(await at(104)).toBe("total_raised is now 104, so it has reached 100. It was 90.\nURL");
  expect(await at(110)).toBe("");
  expect(await at(99)).toContain("has reached 100");
});

test("with no threshold, each drop of a price is told", async () => {
  const { after } = await watching("Tell me when the price of the bike at URL drops");
  const at = (price: number) => after(HOUR, { body: `<h1>City bike</h1><p>$${price}</p>` });
  expect([await at(400), await at(420)]).toEqual(["", ""]);
  expect(await at(410)).toContain("now $410. It was $420.");
});

test("with no threshold, each rise of a price is told", async () => {
  const { after } = await watching("Let me know if the price of URL goes up");
  const at = (price: number) => after(HOUR, { body: `<p>$${price}</p>` });
  expect([await at(400), await at(390)]).toEqual(["", ""]);
  expect(await at(395)).toContain("now $395. It was $390.");
});

test("a drop by a percentage counts from the highest price since it was last told", async () => {
  const { after } = await watching("Tell me if the price at URL drops by 10%");
  const at = (price: number) => after(HOUR, { body: `<p>$${price}</p>` });
  expect([await at(400), await at(500), await at(470)]).toEqual(["", "", ""]);
  expect(await at(450)).toContain("The price is now $450, which is 10% below its high of 500.");
  expect(await at(420)).toBe("");
});

test("on a product's own page, its name does not lead to the price of another", async () => {
  const { after } = await watching("Tell me when the binoculars at URL cost less than $150");
  const page = (price: number) =>
    `<title>Heron binoculars</title><meta property="og:price:amount" content="${price}"><p>Other binoculars from $99</p>`;
  expect(await after(HOUR, { body: page(180) })).toBe("");
  expect(await after(HOUR, { body: page(140) })).toContain("The price of binoculars is now 140, which is below 150.");
});

test.each([
  "Is my site URL up? Check every 5 mins and only message me when that changes",
  "If URL stops responding, DM me, and say when it's up again",
  "Tell me if URL ever goes down",
  "URL went down last week and nobody noticed. Check it every 5 minutes and tell me if it happens again",
])("“%s” tells each turn once", async (sentence) => {
  const { after } = await watching(sentence);
  expect(await after(5 * MINUTE, { body: "Other words" })).toBe("");
  expect(await after(5 * MINUTE, { statuses: [503] })).toBe("URL is down. It answers with an error (HTTP 503).");
  expect(await after(5 * MINUTE, { statuses: [200] })).toBe("URL is back up, after about 5 minutes.");
});

test("a value that is back is told if that was asked for", async () => {
  const { after } = await watching("Warn me if free_gb on URL drops under 20, and tell me when it's back above");
  expect(await after(HOUR, { body: '{"free_gb":12}' })).toBe("free_gb is 12, which is below 20.\nURL");
  expect(await after(HOUR, { body: '{"free_gb":31}' })).toContain("now 31, which is no longer below 20.");
  expect(await after(HOUR, { body: '{"free_gb":32}' })).toBe("");
});

test("a change of one JSON value is told, and no other", async () => {
  const { after } = await watching("Tell me when the version field in URL changes");
  expect(await after(HOUR, { body: '{"version":"1.2.0","at":1}' })).toBe("");
  expect(await after(HOUR, { body: '{"version":"1.2.0","at":2}' })).toBe("");
  expect(await after(HOUR, { body: '{"version":"1.3.0","at":3}' })).toBe("version is now 1.3.0. It was 1.2.0.\nURL");
});

test("a value is told on a schedule", async () => {
  const { after } = await watching("Every hour send me active_users from URL.json");
  expect(await after(HOUR, { body: '{"active_users":7}' })).toBe("active_users is 7.\nURL");
  expect(await after(HOUR)).toBe("active_users is still 7.\nURL");
});

test("a value is logged in a sheet with its date", async () => {
  const { state, server, host } = await site();
  const { errand, google, say, click } = await startOffice({ ERRAND_ALLOW_HOSTS: host });
  const sheet = google.files.addSpreadsheet("FX", [["Date", "Rate"]]);
  state.body = '{"rates":{"USD":1.125}}';
  await click(await say(`Every hour log rates.USD from ${server.url}/a.json to the FX sheet`), "Turn on");
  await errand.pass(HOUR);
  expect(google.files.rows(sheet)[1]?.join()).toMatch(/^\d{4}-\d\d-\d\d,1.125$/);
});

test("a condition with no subject is about the link of another clause", async () => {
  const { after } = await watching("check URL every 5 min, dm me if down");
  expect(await after(5 * MINUTE)).toBe("");
  expect(await after(5 * MINUTE, { statuses: [503] })).toBe("URL is down. It answers with an error (HTTP 503).");
});

test("a text can be told at every check while it fits", async () => {
  const { state, server, host } = await site();
  Object.assign(state, { body: '{"status":"degraded"}', type: "application/json" });
  const web = webIntegration({ client: createGuardedClient({ allowHosts: [host], blockHosts: [] }) });
  const [input, { recall, remember }] = [
    { url: server.url, field: "status", is_not: "ok", while_past: true },
    fakeCall(),
  ];
  await runAction(web, "web.check_value", input, { recall, remember });
  expect((await runAction(web, "web.check_value", input, { recall, remember })).news).toContain("still degraded");
});
