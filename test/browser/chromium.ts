import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import type { Errand } from "../support/harness.js";
import { signInLink } from "../web/console/visitor.js";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its full path.");
  return found;
}

/** One Chromium serves a file's tests, and each sign-in has cookies and storage of its own. */
let launched: Promise<Browser> | undefined;
afterAll(async () => (await launched)?.close());

export async function openConsole(errand: Errand, options: BrowserContextOptions = {}) {
  return openLink(await signInLink(errand), options);
}

/** A signed-in tab. A script error, a policy violation or a request to an unlisted host fails the test. */
export async function openLink(link: string, options: BrowserContextOptions = {}, otherHosts: string[] = []) {
  const { origin, host } = new URL(link);
  launched ??= chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const browser = await launched;
  const context = await browser.newContext({ baseURL: origin, viewport: { width: 1280, height: 860 }, ...options });
  const faults: string[] = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  context.setDefaultTimeout(20_000);
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  context.on(
    "request",
    (request) => [host, ...otherHosts].includes(new URL(request.url()).host) || faults.push(request.url()),
  );
  const page = await context.newPage();
  await page.goto(link);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("navigation", { name: "Main" }).waitFor();
  return { page, faults };
}
