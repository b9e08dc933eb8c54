import { expect, test } from "vitest";
import { HOUR } from "../../src/common/duration.js";
import { webIntegration } from "../../src/integrations/web/index.js";
import { createGuardedClient } from "../../src/net/client.js";
import { serve } from "../fakes/loopback.js";
import { fakeCall, runAction } from "../support/call.js";
import { using } from "../support/harness.js";
import { startOffice } from "../support/office.js";

const SCRIPT = "<script src=app.js></script>";
const ABOUT = `<p>${"We have made kettles by hand since 1920. ".repeat(8)}</p>`;
const client = createGuardedClient({ allowHosts: ["127.0.0.1"], blockHosts: [] });

function site(page: string) {
  return using(serve(() => new Response(page, { headers: { "content-type": "text/html" } })));
}

/** What the owner is told in two looks. */
async function told(page: string, action = "web.check_page", input = {}) {
  const { url } = await site(page);
  const messages: string[] = [];
  const call = fakeCall({ tellOwner: (text) => messages.push(text) });
  for (let look = 0; look < 2; look++) await runAction(webIntegration({ client }), action, { url, ...input }, call);
  return messages;
}

test.each([
  "<a href=#main>Skip to content</a><div id=root></div>",
  "<p>Acme Shop</p><main> <div class=spinner></div> </main>",
  "<p>Acme Shop</p><app-root></app-root>",
  '<p>One moment</p><div style="display:none"><main><h1>Kettle</h1>$40</main></div>',
])("a shell with a few words of its own is refused: %s", async (page) => {
  await expect(told(page + SCRIPT)).rejects.toThrow("builds this page with JavaScript");
});

test.each([
  ["<div id=__next></div>", "the main part"],
  ["<div hidden><h1>Kettle</h1>$40</div>", "the main part"],
  ["<h2>Open roles</h2><div id=jobs></div><p>Write to us", "the part at “Open roles”"],
  ["<h2>Open roles</h2><job-list></job-list>", "the part at “Open roles”"],
  ["<h2>Dates</h2><table><tr><th>Day</tr><tbody id=days></tbody></table>", "the part at “Dates”"],
  ["<h2>Tickets</h2><p>Loading tickets…</p>", "the part at “Tickets”"],
  ["<h2>Tickets</h2><p>{{ left }} left</p>", "the part at “Tickets”"],
  ["<h2>Tickets</h2><div aria-busy=true></div>", "the part at “Tickets”"],
  ["<h2>Tickets</h2><style>[x-cloak]{display:none}</style><p x-cloak>On sale", "the part at “Tickets”"],
  ["<p>Price: <span id=price></span></p><p>Order now", "the part at “Price:”"],
  ['<h2>Jobs</h2><iframe src="https://jobs.example.com/acme"></iframe>', "the part at “Jobs”"],
])("a part that cannot be seen is told once: %s", async (part, named) => {
  expect(await told(ABOUT + part + SCRIPT)).toEqual([expect.stringContaining(`I can't see ${named} of`)]);
});

test.each([
  `<h1>Kettle</h1><p>$40</p><p hidden>Sold out</p><div id=modal></div>${SCRIPT}`,
  `<h1>Kettle</h1><p>$40</p><div hidden><h1>Your basket</h1></div>${SCRIPT}`,
  `<h2>Roles</h2><span id=roles></span><p>Baker</p><footer><p>Loading…</footer>${SCRIPT}`,
  `<body style="display:none"><h1>Kettle</h1><div id=app><p>$40</div>${SCRIPT}`,
  `<iframe src=/film allowfullscreen></iframe><iframe src=/count width=0></iframe>${SCRIPT}`,
  `<pre>Hello {{ name }}</pre><p>Loading bays are at the back.${SCRIPT}`,
  "<h2>Open roles</h2><div id=jobs></div>",
])("a page that is all there needs no word: %s", async (page) => {
  expect(await told(ABOUT + page)).toEqual([]);
});

test("words that were seen once are known to show, so their going needs no warning", async () => {
  const pages = ["<p>Sold out", "<p hidden>Sold out"].map((part) => ABOUT + part + SCRIPT);
  const { url } = await using(serve(() => new Response(pages.shift(), { headers: { "content-type": "text/html" } })));
  const messages: string[] = [];
  const call = fakeCall({ tellOwner: (text) => messages.push(text) });
  while (pages.length > 0)
    await runAction(webIntegration({ client }), "web.fetch", { url, watch_for: ["sold out"] }, call);
  expect(messages).toEqual([]);
});

test("a price that is read beside a part that scripts fill in is told with that", async () => {
  const page = `${ABOUT}<p>Price: <b id=price></b><p>Free postage over $50${SCRIPT}`;
  expect(await told(page, "web.check_value", { above: 60 })).toEqual([expect.stringContaining("“Price:”")]);
});

test.each([
  ['<p style="display:none">On&nbsp;sale</p>', 1],
  ['<script>show("On sale")</script>', 1],
  ["<p>Not yet</p>", 0],
])("words that are waited for and are only in hidden text are told of: %s", async (part, times) => {
  const { url } = await site(ABOUT + part + SCRIPT);
  const { say, click, errand, slack, ana } = await startOffice({ ERRAND_ALLOW_HOSTS: "127.0.0.1" });
  await click(await say(`Tell me when <${url}/a> says "On sale"`), "Turn on");
  const { length } = slack.messages(ana);
  await errand.pass(HOUR);
  await errand.pass(HOUR);
  const texts = slack.messages(ana).slice(length);
  expect(texts.map(({ text }) => text)).toEqual(Array(times).fill(expect.stringContaining("“On sale” is hidden in")));
});
