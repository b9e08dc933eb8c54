import { expect, test, vi } from "vitest";
import { HOUR } from "../../../src/common/duration.js";
import { NEWS, startTriage } from "../../explaining/setup.js";
import { startErrand } from "../../support/harness.js";
import { startOffice } from "../../support/office.js";
import { approval, draft, ref, set } from "../../support/steps.js";
import { signedIn, yesOn } from "./visitor.js";

/** The hidden fields of the first form that has this button. */
function fieldsOf(page: string, label: string): Record<string, string> {
  const form = page.split("<form").find((part) => part.includes(`>${label}</button>`)) ?? "";
  const found = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  return Object.fromEntries(found.map(([, name, value]) => [name, value?.replaceAll("&quot;", '"')]));
}

test("a form that is sent twice acts once, and acts again from the next page", async () => {
  const errand = await startErrand();
  const browser = await signedIn(errand);
  const path = "/console/workflows";
  const drawn = async () => fieldsOf(await browser.read(path), "New blank workflow");
  const fields = await drawn();
  await Promise.all([browser.send(path, fields), browser.send(path, fields)]);
  await browser.send(path, fields);
  expect((await errand.get("/api/workflows")).total).toBe(1);
  await browser.send(path, await drawn());
  expect((await errand.get("/api/workflows")).total).toBe(2);
});

test("replacing a secret asks first, without showing it, and a yes counts once and only for its own form", async () => {
  const browser = await signedIn(await startErrand());
  const _back = "/console/settings/secrets";
  const save = () => browser.submit(_back, { _back, name: "key", value: "hunter2" });
  expect(await save()).toContain("Saved the secret");
  const asked = await save();
  expect(asked).toContain("Replace the secret “key”?");
  expect(asked).not.toContain("hunter2");
  expect(await browser.submit(_back, { _back, ...yesOn(asked) })).toContain("Saved the secret");
  expect(await browser.submit(_back, { _back, ...yesOn(asked) })).toContain("answered already");
  const misused = await browser.submit(`${_back}/remove`, { _back, ...yesOn(await save()) });
  expect(misused).toMatch(/answered already.*<strong>key/s);
});

test("discarding asks only when the whole workflow would go", async () => {
  const errand = await startErrand();
  await errand.install({ steps: [set("a")] });
  await draft(errand, { steps: [set("b")] });
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0] ?? "";
  const change = fieldsOf(await browser.read(path), "Discard draft");
  expect(await browser.submit("/console/press", change)).toContain("Discarded the change");

  const card = await browser.submit("/console/chat", { message: "Remind me every Friday at 4pm to rest" });
  const asked = await browser.submit("/console/chat/press", fieldsOf(card, "Discard"));
  expect(asked).toContain("the whole workflow is deleted");
  expect((await errand.get("/api/workflows")).total).toBe(2);
  await browser.submit("/console/chat/press", fieldsOf(asked, "Discard"));
  expect((await errand.get("/api/workflows")).total).toBe(1);
});

test("Run now runs nothing once another version has been turned on", async () => {
  const errand = await startErrand();
  await errand.install({ steps: [set("a")] });
  const browser = await signedIn(errand);
  const fields = fieldsOf(await browser.read("/console/workflows"), "Run now");
  await errand.install({ steps: [set("b")] });
  expect(await browser.submit("/console/press", fields)).toContain("has changed since, so nothing ran");
  expect((await errand.get("/api/runs")).total).toBe(0);
});

test("Download exports the workspace that its page was drawn for", async () => {
  const errand = await startErrand();
  await errand.install({ name: "Payroll", steps: [set("a")] });
  const browser = await signedIn(errand);
  const fields = fieldsOf(await browser.read("/console/settings/file"), "Download");
  await browser.submit("/console/settings/workspaces", { name: "Ops" });
  expect(await browser.read(`/console/settings/file/export?${new URLSearchParams(fields)}`)).toContain("Payroll");
});

test("the library and a failed run name a newer draft, and a deleted workflow's run offers no retry", async () => {
  const errand = await startErrand();
  await errand.install({ steps: [set("a", { word: ref("trigger.payload.word") })] });
  const path = `/console/runs/${(await errand.run({})).id}`;
  await draft(errand, { steps: [set("a")] });
  const browser = await signedIn(errand);
  const pause = fieldsOf(await browser.read("/console/workflows"), "Turn off");
  expect(await browser.submit("/console/press", pause)).toMatch(/Version 2 is a newer draft.*Turn on version 1/s);
  expect(await browser.read(path)).toMatch(/Retry version 1.*Version 2<\/a> is a draft/s);
  await browser.confirm("/console/press", fieldsOf(await browser.read("/console/workflows"), "Delete"));
  const left = await browser.read(path);
  expect(left).toContain("About this run");
  expect(left).not.toMatch(/>(Retry|Replay)/);
});

test("Edit first opens with the text that would be used, and the reject form names its item", async () => {
  const { errand, mailbox, say, click } = await startOffice();
  mailbox.deliver({ from: "rep@vendor.example", subject: "Offer" });
  await click(
    await say("Every weekday at 8am go through my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  await errand.pass(HOUR);
  await errand.install({ steps: [approval("ok", "Pay invoice 7?")] });
  await errand.run();
  const browser = await signedIn(errand);
  const open = async (label: string) =>
    browser.submit("/console/press", fieldsOf(await browser.read("/console"), label));
  expect(await open("Edit first")).toMatch(/<textarea[^>]*>\nThanks for your message/);
  expect(await open("Reject with a reason")).toMatch(/<h2>Reject<.*Pay invoice 7.*Why are you rejecting/s);
});

test("Wrong shows its progress instead of waiting for a slow undo", async () => {
  const { errand, mailbox } = await startTriage();
  mailbox.deliver(NEWS);
  const path = `/console/runs/${(await errand.run()).id}`;
  const browser = await signedIn(errand);
  const follow = vi.spyOn(errand.app.context, "follow").mockResolvedValue();
  const page = await browser.submit("/console/press", fieldsOf(await browser.read(path), "Wrong"));
  expect(page).toContain("undoing 1 item: 1 to go");
  expect(follow.mock.calls.filter(([, options]) => !options?.briefly)).toEqual([]);
});
