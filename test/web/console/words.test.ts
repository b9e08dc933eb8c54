import { expect, test } from "vitest";
import { startOffice } from "../../support/office.js";
import { answeredRun } from "./answered-run.js";
import { signedIn } from "./visitor.js";

async function withBox({ on = true } = {}) {
  const { errand, say, click } = await startOffice();
  const draft = await say("Remind me every Friday at 4pm to submit my timesheet");
  if (on) await click(draft, "Turn on");
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0] ?? "";
  /** Sends the form that the page has now. */
  async function send(words: string, more: Record<string, string> = {}, to = "words") {
    const page = await browser.read(path);
    const [base = "", field] = ["base", "field"].map(
      (name) => RegExp(`name="${name}" value="([^"]+)"`).exec(page)?.[1],
    );
    return browser.submit(`${path}/${to}`, { _back: path, base, words, ...(field && { field }), ...more });
  }
  const box = (page: string) => /<textarea[^>]*name="words"[^>]*>\n([^<]*)/.exec(page)?.[1];
  const said = (page: string) => /id="replies".*?<h1/s.exec(page)?.[0] ?? "";
  return { errand, browser, path, send, box, said, undo: () => send("", {}, "words/undo") };
}

test("words make a draft and say what changed, and undo goes back one edit at a time", async () => {
  const { send, said, box, undo, browser } = await withBox();
  const first = await send("make it 9am");
  expect(said(first)).toMatch(/Saved as a draft, version 2.*9:00 AM.*Before.*4:00 PM/s);
  expect(first).toContain("Version 1 is on. Version 2 is a draft");
  expect(box(first)).toBe("");
  expect(said(await send("on Mondays instead"))).toMatch(/Monday at 9:00 AM.*Before: Every Friday at 9:00 AM/s);
  expect(said(await undo())).toMatch(/Friday at 9:00 AM.*Before: Every Monday at 9:00 AM/s);
  const last = await undo();
  expect(said(last)).toContain("I dropped the change");
  expect(last).not.toMatch(/is a draft|Undo last change/);
  expect(await browser.read("/console/chat")).not.toContain("You said");
});

test("words that are refused stay in the box, and save nothing", async () => {
  const { send, said, box } = await withBox({ on: false });
  for (const [words, reason] of [
    ["paint it #purple", "Nothing changed"],
    ["make it 4pm", "already like that"],
    ["undo", "no earlier edit to undo"],
    ["x".repeat(8001), "too long"],
  ] as const) {
    const page = await send(words);
    expect(said(page)).toContain(reason);
    expect(box(page)).toBe(words);
    expect(page).toContain('name="base" value="1"');
  }
  await send("make it 9am");
  const stale = await send("make it 10am", { base: "1" });
  expect(said(stale)).toContain("changed to version 2");
  expect(box(stale)).toBe("make it 10am");
});

test("a question waits on the page until it is answered, and cancelling gives the words back", async () => {
  const { send, said, box, browser, path } = await withBox();
  await send("make it monthly");
  expect(await browser.read(path)).toContain("Not saved yet: “make it monthly”");
  expect(box(await send("cancel"))).toBe("make it monthly");
  await send("make it monthly");
  const stuck = await send("purple");
  expect(said(stuck)).toContain("“purple”");
  expect(stuck).toContain('value="purple"');
  expect(said(await send("the 15th"))).toMatch(/version 2.*15th/s);
});

const TRIAGE = {
  name: "Tri du courrier",
  steps: [
    { id: "mail", action: "gmail.search_threads", params: { query: "in:inbox" } },
    { id: "sort", action: "llm_classify", input_from: "mail", categories: ["ambiguous", "other"] },
    { id: "ask", action: "interrupt", category: "ambiguous", options: ["archive", "skip"] },
  ],
};

test("search reads every rule, without case or accents, and its pages keep the search", async () => {
  const { errand } = await startOffice();
  await errand.install(TRIAGE);
  const state = (field: string, value: string, option = "archive") =>
    errand.request("POST", "/api/rules", { match: { field, value }, option });
  await state("subject", "Équipe hebdo", "skip");
  for (let index = 0; index < 30; index++) await state("sender", `rep${index}@vendor.example`);
  const browser = await signedIn(errand);
  const find = (q: string) => browser.read(`/console/rules?${new URLSearchParams({ q })}`);
  expect(await find("")).not.toContain("hebdo");
  for (const q of ["EQUIPE", "hébdo skip", '"équipe"']) expect(await find(q)).toMatch(/1 rule found.*hebdo/s);
  expect(await find("courrier")).toContain("31 rules found");
  expect(await find("%")).toContain("No rule matches “%”");
  const next = /href="([^"]+)">Next page/.exec(await find("vendor"))?.[1]?.replace("&amp;", "&") ?? "";
  const rest = await browser.read(next);
  expect(rest.match(/>Archive \w+ from/g)).toHaveLength(5);
  expect(rest).not.toContain("hebdo");
});

test("a run's items come before its steps", async () => {
  const { errand, gate } = await answeredRun();
  const page = await (await signedIn(errand)).read(`/console/runs/${gate.run_id}`);
  expect(page).toMatch(/<h2>1 item<.*<h2>Steps</s);
});
