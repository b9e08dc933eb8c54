import { expect, test } from "vitest";
import { HOUR } from "../../../src/common/duration.js";
import { NEWS, startTriage } from "../../explaining/setup.js";
import { GoogleError } from "../../fakes/google/service.js";
import { startErrand } from "../../support/harness.js";
import { signedIn } from "./visitor.js";

const MODIFY = "gmail.threads.modify";

test("messages are unread on every page, until Chat is marked as read as far as it was shown", async () => {
  const errand = await startErrand();
  await errand.chat("Remind me every hour to stretch");
  await errand.chat("Turn on");
  const browser = await signedIn(errand);
  const title = async (path: string) => /<title>(.*) · Errand/.exec(await browser.read(path))?.[1];
  expect(await title("/console/rules")).toBe("Rules");
  await errand.pass(HOUR);
  const up_to = /name="up_to" value="(\w+)"/.exec(await browser.read("/console/chat"))?.[1] ?? "";
  await errand.pass(HOUR);
  expect(await title("/console/rules")).toBe("(2) Rules");

  for (const mark of [up_to, "zzz"]) await browser.submit("/console/news", { up_to: mark });
  expect(await (await signedIn(errand)).read("/console/settings")).toMatch(/<title>\(1\).*New in Chat: Stretch/s);
});

test("an undo in Chat shows how far it is, and then that it was stopped, though its report goes to Slack", async () => {
  const { errand, mailbox, google } = await startTriage();
  for (const subject of ["One", "Two", "Three"]) mailbox.deliver({ ...NEWS, subject });
  const { id } = await errand.run();
  const browser = await signedIn(errand);
  google.failNext(MODIFY, () => undefined);
  for (const _ of [1, 2, 3, 4]) google.failNext(MODIFY, new GoogleError(429, "rateLimitExceeded", "Slow down."));
  const press = JSON.stringify({ do: "undo", of: "runId", id, confirm: true });
  expect(await browser.submit("/console/chat/press", { press })).toContain("undoing 3 items: 2 to go.");

  await errand.post(`/api/runs/${(await errand.get("/api/runs")).items[0].id}/cancel`);
  expect(await browser.read("/console/chat")).toMatch(/I undid 1 item.*stopped with 2 items to go.*Try again/s);
});

test("a suggested rule is counted on every page until it is answered", async () => {
  const { errand, mailbox } = await startTriage();
  for (const name of ["ann", "bob", "cy"]) {
    mailbox.deliver({ from: `${name}@vendor.example`, subject: `From ${name}` });
    await errand.run();
    for (const gate of await errand.gates()) await errand.decide(gate, "archive");
  }
  const browser = await signedIn(errand);
  expect(await browser.read("/console/workflows")).toMatch(/<title>\(1\) Library.*New in Rules: 1 suggestion/s);
  const [{ id }] = (await errand.get("/api/rule-offers")).items;
  await errand.post(`/api/rule-offers/${id}/decision`, { accept: false });
  expect(await browser.read("/console/workflows")).toContain("<title>Library");
});
