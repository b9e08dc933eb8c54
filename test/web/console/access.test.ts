import { expect, test } from "vitest";
import { DAY, HOUR } from "../../../src/common/duration.js";
import { CONSOLE_ROUTES } from "../../../src/surfaces/web/pages/index.js";
import { startErrand } from "../../support/harness.js";
import { startOffice } from "../../support/office.js";
import { signedIn, signInLink, visitor } from "./visitor.js";

const STEPS = [{ id: "note", action: "data.set", params: { word: "hi" } }];

test("opening a sign-in link spends nothing, and its button works once", async () => {
  const errand = await startErrand();
  const [link, browser] = [await signInLink(errand), visitor(errand)];
  for (const _ of [1, 2]) expect((await browser.send(link)).headers.get("set-cookie")).toBeNull();
  expect((await browser.signIn(link)).headers.get("set-cookie")).toMatch(/Path=\/console; HttpOnly; SameSite=Lax$/);
  expect((await browser.send("/console")).status).toBe(200);
  expect(await (await visitor(errand).signIn(link)).text()).toContain("has expired or was already used");
});

test("links and sessions expire, and signing out ends the session itself", async () => {
  const errand = await startErrand();
  const [link, kept, left] = [await signInLink(errand), await signedIn(errand), visitor(errand)];
  const cookie = (await left.signIn(await signInLink(errand))).headers.get("set-cookie")?.split(";")[0] ?? "";
  await left.submit("/console/sign-out");
  expect((await left.send("/console", undefined, { cookie })).status).toBe(401);
  errand.clock.advance(HOUR);
  expect((await visitor(errand).signIn(link)).status).toBe(401);
  expect((await kept.send("/console")).status).toBe(200);
  errand.clock.advance(14 * DAY);
  expect((await kept.send("/console")).status).toBe(401);
});

test("the cookie is Secure behind an https address", async () => {
  const errand = await startErrand({ env: { ERRAND_PUBLIC_URL: "https://errand.example" } });
  expect((await visitor(errand).signIn(await signInLink(errand))).headers.get("set-cookie")).toContain("; Secure");
});

test("every page needs a session, and every post that session's token from this site", async () => {
  const errand = await startErrand();
  const [browser, other] = [await signedIn(errand), await signedIn(errand)];
  const [_csrf, wrong] = [await browser.csrf(), await other.csrf()];
  for (const { method, path: pattern } of CONSOLE_ROUTES) {
    const path = pattern.replace(/:\w+/g, "x");
    const refused = await visitor(errand).send(path, method === "POST" ? { _csrf } : undefined);
    expect(refused.status, path).toBe(401);
    expect(refused.headers.get("content-security-policy")).toContain("default-src 'none'");
    if (method === "GET") continue;
    expect((await browser.send(path, {})).status, path).toBe(403);
    expect((await browser.send(path, { _csrf: wrong })).status, path).toBe(403);
    expect((await browser.send(path, { _csrf }, { origin: "https://other.example" })).status, path).toBe(403);
    expect((await browser.send(path, { _csrf }, { "sec-fetch-site": "same-site" })).status, path).toBe(403);
    expect((await browser.send(path, { _csrf })).status, `${path} with nothing filled in`).toBeLessThan(500);
  }
});

test("a form returns only to the console, and only files in public/ are served", async () => {
  const browser = await signedIn(await startErrand());
  for (const _back of ["https://other.example", "//other.example", "/console/../api", "/console\r\nx: y"]) {
    const response = await browser.send("/console/press", { _csrf: await browser.csrf(), _back });
    expect(response.headers.get("location")).toBe("/console");
  }
  expect((await browser.send("/console/assets/base.css")).status).toBe(200);
  expect((await browser.send("/console/assets/..%2Fpackage.json")).status).toBe(404);
});

test("the slash command gives a private link, which reaches only that person's workflows", async () => {
  const { errand, ben, command } = await startOffice();
  await errand.install({ name: "Payroll", steps: STEPS });
  const id = /workflows\/(\w{21})/.exec(await (await signedIn(errand)).read("/console/workflows"))?.[1] ?? "";
  const link = /http[^|>\s"]+ticket=[\w-]+/.exec(JSON.stringify(await command("console", ben)))?.[0] ?? "";
  const browser = await signedIn(errand, link);

  expect(await browser.read("/console/workflows")).toContain("No workflows yet");
  for (const [path, fields] of [
    ["/console/press", { press: JSON.stringify({ do: "delete", workflow: id }) }],
    ["/console/chat/press", { press: JSON.stringify({ do: "pause", workflow: id }) }],
  ] as const) {
    const page = await browser.submit(path, fields);
    expect(page).toContain("owner can do that");
    expect(page).not.toContain("Payroll");
  }
  expect((await errand.get("/api/workflows/test")).status).toBe("active");
});
