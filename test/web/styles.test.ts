import { expect, test } from "vitest";
import { webIntegration } from "../../src/integrations/web/index.js";
import { createGuardedClient } from "../../src/net/client.js";
import { serve } from "../fakes/loopback.js";
import { fakeCall, runAction } from "../support/call.js";
import { using } from "../support/harness.js";

const SCRIPT = "<script src=app.js></script>";
const LINK = "<link rel=stylesheet href=a.css>";
const client = createGuardedClient({
  allowHosts: ["shop.example.com", "cdn.example.com"],
  blockHosts: ["blocked.example.com"],
  resolve: async () => ["127.0.0.1"],
});

/** A file's content, or the status that it fails with. PORT stands for the server's. */
async function site(files: Record<string, string | number> = {}) {
  const asked: string[] = [];
  const server = await using(
    serve((request) => {
      const path = new URL(request.url).pathname.slice(1);
      asked.push(path);
      const file = files[path] ?? 404;
      if (typeof file === "number") return new Response("No", { status: file });
      return new Response(file, { headers: { "content-type": path ? "text/css" : "text/html" } });
    }),
  );
  const call = fakeCall();
  const run = async (action: string, page: string) => {
    files[""] = page.replaceAll("PORT", `${server.port}`);
    const url = `http://shop.example.com:${server.port}/`;
    return (await runAction(webIntegration({ client }), action, { url }, call)).text;
  };
  return { files, asked, read: (page) => run("web.fetch", page), check: (page) => run("web.check_page", page) };
}

test.each([
  `<p style="opacity:0">no<p style="opacity:.0%"><b style="opacity:1">no</b><p style="opacity:0.4">yes${SCRIPT}`,
  '<p style="max-height:0;overflow:hidden">no<p style="height:0px;overflow-y:clip">no<p style="height:0">yes',
  '<p style="height:0;overflow:hidden;padding:0">no<p style="height:0;overflow:hidden;padding-bottom:56%">yes',
  '<p style="height:0;overflow:hidden;flex:1">yes',
  '<div style="font-size:0">no<p style="font-size:2em">no<p style="font:1rem serif">yes</div><p style="font:0/0 a">no',
  "<style>p{opacity:0}.in{animation:appear 1s forwards}.off{animation:none}</style><p class=off>no<p class=in>yes",
  "<style>p{opacity:0}@media (min-width:9em){.a{opacity:1}}@media (max-width:9em){.a{font-size:0}}</style><p class=a>yes",
  '<p style="opacity:0;transition:opacity 1s">no<p>yes',
  `<p style="opacity:0;transform:translateY(2em)">yes<p aria-hidden=true style="opacity:0;transition:1s">no${SCRIPT}`,
  `<p data-aos="fade-up" style="opacity:0">yes${SCRIPT}`,
  `<style>section{visibility:hidden}</style><section><h2>yes</h2></section>${SCRIPT}`,
  `<style>[v-cloak]{display:none}</style><div v-cloak><h1>yes</h1></div>${SCRIPT}`,
  `<style>p{display:none}</style><button aria-controls=a></button><p id=a>yes<p>no${SCRIPT}`,
  `<html class=no-js><style>.no-js p,.js b{display:none}</style><p>yes<b>no</b>${SCRIPT}`,
  "<style>p{display:none}.wide{@media (width>=9em){display:block}}</style><p class=wide>yes<p>no",
  "<style>p{&.off{display:none}}.on{display:block}@layer a{#a{display:none}}</style><p class=on id=a>yes<p class=off>no",
])("only what a reader gets to see is on the page: %s", async (page) => {
  expect(await (await site()).read(page)).toBe("yes");
});

test("text that may fade in is watched both for its words and for being switched on", async () => {
  const { check } = await site();
  const page = (price: string, badge: string) =>
    `<style>p{opacity:0;transition:1s}.on{opacity:1}</style><h1>Tea</h1><p>${price}<p class="${badge}">Sold out${SCRIPT}`;
  await check(page("£2", ""));
  expect(await check(page("£3", ""))).toBe("Added: £3\nRemoved: £2");
  expect(await check(page("£3", "on"))).toBe("Added: Sold out");
  expect(await check(page("£3", "on"))).toBe("");
  expect(await check(page("£3", ""))).toBe("Removed: Sold out");
});

test("linked and imported sheets apply in their order, and a change in one is a change of the page", async () => {
  const { files, asked, check } = await site({
    "css/a.css": '@charset "utf-8";@import url("b.css");@import "print.css" print;.b{display:block}',
    "css/b.css": "@import 'a.css';.a,.b,.c{display:none}",
    "css/print.css": "p{display:none}",
  });
  const page = `<base href="/css/"><link rel="StyleSheet" href=a.css><link rel="alternate stylesheet" href=other.css>
    <style>.c{display:block}</style><p class=a>Sold out<p class=b>Tea<p class=c>£2`;
  expect(await check(page)).toBe("Tea\n£2");
  expect(asked).not.toContain("css/other.css");
  files["css/b.css"] = "";
  expect(await check(page)).toBe("Added: Sold out");
});

test("a sheet that fails for a while is no change", async () => {
  const { files, check, read } = await site({ "a.css": ".a{display:none}", "own.css": 503, "other.css": 503 });
  const page = '<link rel=stylesheet href="//cdn.example.com:PORT/a.css"><p class=a>no<p>yes';
  await check(page);
  files["a.css"] = 502;
  expect(await check(page)).toBe("");
  await expect(read("<link rel=stylesheet href=own.css>yes")).rejects.toMatchObject({ code: "unavailable" });
  expect(await read('<link rel=stylesheet href="//cdn.example.com:PORT/other.css">yes')).toBe("yes");
});

test("a sheet is fetched only where the policy allows, and within limits", async () => {
  const { files, asked, read } = await site({ "a.css": "p{display:none}" });
  expect(await read('<link rel=stylesheet href="//blocked.example.com:PORT/a.css"><p>yes')).toBe("yes");
  expect(asked).toEqual([""]);
  const many = Array.from({ length: 70 }, (_, n) => `<link rel=stylesheet href=a.css?${n}>`).join("");
  expect(await read(`${many}<p>yes<p class=d-none>no`)).toBe("yes");
  expect(asked.length).toBeLessThanOrEqual(62);
  files["a.css"] = `p{display:none}${" ".repeat(2_000_000)}`;
  expect(await read(`${LINK}<p>yes`)).toBe("yes");
});
