import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test } from "vitest";
import { contentHash } from "../../src/common/json.js";
import { withoutStamps } from "../../src/common/stamps.js";
import { webIntegration } from "../../src/integrations/web/index.js";
import { createGuardedClient } from "../../src/net/client.js";
import type { Call } from "../../src/workflow/catalog/action.js";
import type { Item } from "../../src/workflow/item.js";
import { type Handler, type Loopback, serve } from "../fakes/loopback.js";
import { fakeCall, runAction } from "../support/call.js";

let server: Loopback;
let handler: Handler;
let memory: Call;
beforeEach(async () => {
  server = await serve((request, wire) => handler(request, wire));
  memory = fakeCall();
});
afterEach(() => server.close());

const client = createGuardedClient({
  allowHosts: ["shop.example.com"],
  blockHosts: [],
  resolve: async () => ["127.0.0.1"],
});
const host = () => `shop.example.com:${server.port}`;
const html = (body: string | Buffer, status = 200, type = "text/html") =>
  new Response(body, { status, headers: { "content-type": type } });
const redirect = (location: string) => new Response(null, { status: 302, headers: { location } });
const run = (name: string, reply: string | Handler, input = {}) => {
  handler = typeof reply === "string" ? () => html(reply) : reply;
  return runAction(webIntegration({ client }), `web.${name}`, { url: `http://${host()}/`, ...input }, memory);
};
const check = (reply: string | Handler, input = {}) => run("check_page", reply, input);

test("a page is read as its visible text, in its declared character set", async () => {
  const page =
    "<title>Menu</title><style>p{}</style><h1>Café &amp;\n <b>bar</b></h1><p hidden>x</p><table><tr><td>Tea<td>£2</table>";
  const output = await run("fetch", () => html(Buffer.from(page, "latin1"), 200, "text/html; charset=ISO-8859-1"));
  expect(output).toEqual({ title: "Menu", text: "Café & bar\nTea £2", status: 200, url: `http://${host()}/` });
});

test("a redirect is checked like the first address", async () => {
  await expect(run("fetch", () => redirect(server.url))).rejects.toThrow("will not contact 127.0.0.1");
});

test("markup churn and moving times are no change, and each real change has its own revision", async () => {
  const first = await check('<p id="a" class="b">Pro: $10</p><p>Updated 5 minutes ago</p><script>1</script>');
  expect(first).toMatchObject({ count: 0, first_look: true, text: "Pro: $10\nUpdated 5 minutes ago" });
  const churned = '<div class="c">\n Pro:  <i>$10</i></div><p>Updated an hour ago</p><script>2</script>';
  expect(await check(churned)).toMatchObject({ count: 0, first_look: false, text: "" });
  const items: Item[] = [];
  for (const price of [12, 10, 12])
    items.push(...((await check(`<p>Pro: $${price}<p>Updated just now`)).items as Item[]));
  expect(items[0]).toMatchObject({ sender: host(), text: "Added: Pro: $12\nRemoved: Pro: $10" });
  expect(new Set(items.map(({ revision }) => revision)).size).toBe(3);
});

test.each([
  ["As of 2026-03-02T08:00:00Z", "As of 2026-03-03T09:10:11Z", true],
  ["Mon, 2 March 2026 at 9:05 pm", "Tuesday, Mar 3rd, 2026 10:00 UTC", true],
  ["Version 1.2.3", "Version 1.2.4", false],
  ["Ships in 3 days", "Ships in 9 days", false],
  ["3 Markets", "4 Markets", false],
  ["March 2: 5 left", "March 3: 4 left", false],
  ["Updated 12/01/2025", "Updated 03/03/2026", true],
  ["Updated Feb 20", "Updated March 3", true],
  ["Term ends 3 April 2026", "Term ends 10 April 2026", false],
  ["Term ends 18 December", "Term ends 19 December", false],
  ["Deadline: 2026-03-01", "Deadline: 2026-03-20", false],
  ["Concert on May 9 at 7:30 pm", "Concert on May 9 at 8:00 pm", false],
  ["Open 9:00–17:00", "Open 10:00–17:00", false],
  ["Open today 9:00-17:00", "Open today 9:00-16:00", false],
  ["May 9: doors 7:30 pm", "May 9: doors 8:00 pm", false],
  ["Built 2026-03-03T06:00:01-05:00", "Built 2026-03-03T06:05:09-05:00", true],
  ["Built 2026-03-03 06:00:01-05:00", "Built 2026-03-03 06:05:09-05:00", true],
  ["Fair on May 9, posted 5 minutes ago", "Fair on May 9, posted 2 hours ago", true],
  ["Fair on May 9 (as of March 2, 10:00)", "Fair on May 9 (as of March 3, 11:00)", true],
  ["Fair on May 9. Updated at 10:00", "Fair on May 9. Updated at 11:00", true],
  ["Open 9:00–17:00. It is 10:31", "Open 9:00–17:00. It is 11:31", true],
])("%s against %s", (before, after, same) => {
  const now = Date.parse("2026-03-03T12:00:00Z");
  expect(withoutStamps(before, now) === withoutStamps(after, now)).toBe(same);
});

test("stamps can be watched too", async () => {
  await check("Posted March 2, 2020");
  expect(await check("Posted March 5, 2020")).toMatchObject({ count: 0 });
  expect(await check("Posted March 9, 2020", { watch_dates: true })).toMatchObject({ count: 1 });
});

test("a coming date that moves is a change", async () => {
  await check("Exams begin on 3 May 2099");
  expect(await check("Exams begin on 10 June 2099")).toMatchObject({ count: 1 });
});

test("a rewritten page is told briefly, and a long line shows its change", async () => {
  const page = (word: string) => Array.from({ length: 2000 }, (_, line) => `<p>${word} ${line}`).join("");
  await check(page("old"));
  expect((await check(page("new"))).text).toContain("…and 1,985 more lines added");
  await check(`${"word ".repeat(200)}yes`);
  expect((await check(`${"word ".repeat(200)}no`)).text).toMatch(/^Added: ….*no\nRemoved: ….*yes$/);
});

test.each<[string, string | Handler]>([
  ["no text", " "],
  ["JavaScript", '<div id="root">Loading…</div><script src="app.js"></script>'],
  ["robots", () => html("<title>Just a moment...</title>", 503)],
  ["sign-in", '<form>Welcome<input type="PASSWORD"></form>'],
  ["sign-in", ({ url }) => (url.includes("login") ? html("Your email") : redirect("/login?next=/"))],
  ["sign-in", () => html("No", 401)],
  ["does not let Errand in", () => html("No", 403)],
  ["no page at that address", () => html("No", 404)],
  ["problem of its own", () => html("Oops", 500)],
  ["sent a file", () => html("%PDF", 200, "application/pdf")],
  ["too large", "a".repeat(500_001)],
  ["100,000 lines", () => html("1\n".repeat(100_001), 200, "text/csv")],
  ["too many style rules", `<style>${"a{display:none}".repeat(140_000)}</style>Hi`],
  ["nested", "<div>".repeat(2000)],
])("a refusal (%s) never becomes the baseline", async (message, reply) => {
  await expect(check(reply)).rejects.toThrow(message);
  expect(await check('<header><input type="password"></header>Open')).toMatchObject({ first_look: true });
});

const served = (body: string | Buffer, type: string) => () => html(body, 200, type);
const fixture = (name: string) => readFileSync(`fixtures/pages/${name}`);
const change = async (before: string | Handler, after: string | Handler) => {
  await check(before);
  return (await check(after)).text;
};

test.each([
  ["meta-1252", "html", "Added: Crème brûlée €6\nRemoved: Crème brûlée £6"],
  ["stock-hidden", "html", "Added: Add to cart\nRemoved: Sold out"],
  ["reorder", "html", ""],
  ["feed", "xml", "New: Bridge closed\nhttp://127.0.0.1/n/2"],
])("the change in %s", async (name, ending, told) => {
  const version = (number: number) => served(fixture(`${name}-${number}.${ending}`), `text/${ending}`);
  expect(await change(version(1), version(2))).toBe(told);
});

test("text that cannot be decoded is reported, and is read once its character set is named", async () => {
  await expect(check(served(fixture("cp1251-1.csv"), "text/csv"))).rejects.toThrow("character set");
  await expect(check(served(Buffer.from("Склад;1", "utf16le"), "text/csv"))).rejects.toThrow("character set");
  const named = (number: number) => served(fixture(`cp1251-${number}.csv`), "text/csv; charset=windows-1251");
  expect(await change(named(1), named(2))).toBe("Added: Казань;закрыт\nRemoved: Казань;открыт");
});

test.each<[string, Buffer, string]>([
  ["a byte order mark", Buffer.from("\ufeffé \u20ac", "utf16le"), "é €"],
  ["a late meta", Buffer.from(`<!--${"x".repeat(3000)}--><meta charset="latin1">\xe9 \x80`, "latin1"), "é €"],
  ["a mark that the page itself holds", Buffer.from("é \ufffd"), "é \ufffd"],
])("decoding with %s", async (_, body, text) => {
  expect((await run("fetch", served(body, "text/html"))).text).toBe(text);
});

test.each([
  '<p style="color:red; DISPLAY : None !important">no</p>yes',
  '<div style="visibility:hidden">no<b style="visibility:visible">yes</b></div>',
  '<p class="a off">no</p><p class="offer">yes</p><style>/* x */ .b,.off{display:none}</style>',
  "<style>.tab{display:none}.tab.on{display:block}</style><p class=tab>no<p class='tab on'>yes",
  "<style>#a p{display:block}div>p{display:none}</style><div id=a><p>yes</div><div><p>no</div>",
  "<style>[data-x='1'],.t:not(.on){display:none}</style><p data-x=1>no<p class=t>no<p class='t on'>yes",
  "<style>p{display:none}.x{display:none!important}</style><p style=display:block>yes<p class=x style=display:block>no",
  "<style>@media print{p{display:none}}@media (max-width:9em){p{display:none}}</style><p>yes",
  "<style>.h{display:none}@media (min-width:9em){.md\\:b{display:block}}</style><p class='h md:b'>yes<p class=h>no",
  "<style>@layer a{@media screen{i{display:none}}}p:hover,p::after,p:odd{display:none}</style><p>yes<i>no</i>",
  "<style media=print>p{display:none}</style><noscript><style>p{display:none}</style></noscript><p>yes",
  "<style>body{display:none}}{ ;</style><body><p>yes",
  "<template><p>no</template><dialog>no</dialog><video>no</video><p popover>no</p><dialog open>yes</dialog>",
  '<link rel="stylesheet" href="a.css"><p class="a hidden">no<p class="d-none">no<p class="hidden md:block">yes',
  '<input type="hidden" value="no"><input type="submit" value="yes">',
])("only what is drawn is on the page: %s", async (page) => expect((await run("fetch", page)).text).toBe("yes"));

const LAYOUTS: Record<string, (name: string, state: string) => string> = {
  entries: (name, state) => `<li><p>${name}<p>${state}</li>`,
  cards: (name, state) => `<div class="card"><div>${name}</div><div>${state}</div></div>`,
  links: (name, state) => `<a class="card" href="/"><div>${name}</div><div>${state}</div></a>`,
  headings: (name, state) => `<h2>${name}</h2><p>${state}</p>`,
  terms: (name, state) => `<dt>${name}<dd>${state}</dd>`,
};

test.each(Object.entries(LAYOUTS))("%s may change places, but not their contents", async (_, item) => {
  const page = (...items: string[]) => `<h1>Shop</h1><main>${items.join("")}</main><footer>Bye</footer>`;
  const [cocoa, mint, lime] = [item("Cocoa", "Sold out"), item("Mint", "In stock"), item("Lime", "In stock")];
  expect(await change(page(cocoa, mint, lime), page(lime, cocoa, mint))).toBe("");
  const swapped = (await check(page(item("Cocoa", "In stock"), item("Mint", "Sold out"), lime))).text;
  expect(swapped).toMatch(/Added: (Cocoa: In stock|Mint: Sold out)/);
});

test("a shuffled list tells only what is new, and a move to another heading is a change", async () => {
  const jobs = (open: string, filled: string) =>
    `<h2>Open</h2><ul>${open.replace(/\w/g, "<li>$&")}</ul><h2>Filled</h2><ul>${filled.replace(/\w/g, "<li>$&")}</ul>`;
  expect(await change(jobs("abc", "z"), jobs("cdba", "z"))).toBe("Added: d");
  expect((await check(jobs("cdb", "az"))).text).toBe("Added: Filled: a\nRemoved: Open: a");
});

test("rows of a file may change places, and values in JSON may not", async () => {
  expect(await change(served("a,1\nb,2", "text/csv"), served("b,2\r\na,1\r\n", "text/csv"))).toBe("");
  const stock = (a: boolean) => served(JSON.stringify({ a: { in: a }, b: { in: !a } }, null, 1), "application/json");
  expect(await change(stock(true), stock(false))).toContain('Added: "a": {: "in": false');
});

test.each(["text/csv", "application/vnd.ms-excel", "application/octet-stream"])(
  "a row of a CSV file sent as %s is one line, whatever its cells hold",
  async (type) => {
    const look = (tea: string, mint: string) =>
      check(served(`Tea,"2"" tin\r\n${tea}"\r\nMint,"Bag\n${mint}"\r\nPot,5" wide`, type), {
        url: `http://${host()}/Stock.CSV?v=1`,
      });
    await look("Sold out", "In stock");
    expect((await look("In stock", "Sold out")).text).toContain(
      'Added: Tea,"2"" tin In stock"\nAdded: Mint,"Bag Sold out"',
    );
  },
);

const FEEDS: Record<string, (ids: number[]) => string> = {
  "application/rss+xml": (ids) =>
    `<?xml version="1.0"?>\n<?xml-stylesheet href="a.xsl"?><!-- <b> --><rss version="2.0"><channel><title>T</title>${ids.map((id) => `<item><title>Q&amp;A ${id}</title><link>/n/${id}</link></item>`).join("")}</channel></rss>`,
  "text/html": (ids) =>
    `<feed xmlns="http://www.w3.org/2005/Atom"><title>T</title>${ids.map((id) => `<entry><id>${id}</id><title type="html">&lt;b>Q&amp;amp;A&lt;/b> ${id}</title><link rel="edit" href="/e"/><link href="/n/${id}"/></entry>`).join("")}</feed>`,
  "application/octet-stream": (ids) =>
    `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"><channel><title>T</title></channel>${ids.map((id) => `<item rdf:about="${id}"><title>Q&amp;A ${id}</title><link>/n/${id}</link></item>`).join("")}</rdf:RDF>`,
  "application/feed+json": (ids) =>
    JSON.stringify({
      version: "https://jsonfeed.org/version/1.1",
      title: "T",
      items: ids.map((id) => ({ id, title: `Q&A ${id}`, url: `/n/${id}` })),
    }),
};

test.each(Object.entries(FEEDS))("a feed sent as %s tells each entry once", async (type, write) => {
  const told = async (...ids: number[]) => (await check(served(write(ids), type))).text;
  await told();
  expect(await told(1)).toBe(`New: Q&A 1\nhttp://${host()}/n/1`);
  expect(await told(3, 2)).toBe(`New: Q&A 3\nhttp://${host()}/n/3\nNew: Q&A 2\nhttp://${host()}/n/2`);
  expect([await told(), await told(1, 2, 3)]).toEqual(["", ""]);
  expect(await told(...Array.from({ length: 40 }, (_, id) => id + 10))).toMatch(/…and 10 more new entries$/);
});

test("a feed is read as its entries, and one that was kept as its source carries on", async () => {
  const second = served(fixture("feed-2.xml"), "text/xml");
  expect((await run("fetch", second)).text).toMatch(/^Bridge closed\nRead about Bridge closed\nhttp:.*\/n\/2\nBins/);
  memory.remember(`page/${contentHash(`http://${host()}/`)}`, { text: String(fixture("feed-1.xml")), changes: 2 });
  expect((await check(second)).text).toBe("New: Bridge closed\nhttp://127.0.0.1/n/2");
});

test("an outage is an outage, whatever its reply looks like", async () => {
  await expect(check(() => html("x", 503, "application/octet-stream"))).rejects.toThrow("problem of its own");
});
