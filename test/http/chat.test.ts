import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatMail, type NewMail } from "../fakes/google/mailbox.js";
import { DAY, HOUR, MANAGER, NEWSLETTER, STRANGER } from "../story/setup.js";
import { scratchFolder, startErrand } from "../support/harness.js";

async function triagingFolder() {
  const folder = scratchFolder();
  const errand = await startErrand({ env: { ERRAND_MAIL_DIR: folder, ERRAND_MAIL_ADDRESS: "you@example.com" } });
  const draft = await errand.chat(
    "Every weekday at 8am go through my inbox, archive newsletters, draft a reply to anything from dana@example.com, ask me when unsure, and report in #daily-triage.",
    "Europe/Amsterdam",
  );
  expect(draft.choices).toEqual(["Turn on", "Try it", "Discard"]);
  expect(draft.reply).toContain("Slack isn't connected, so it arrives here for now.");
  expect((await errand.chat("turn on")).reply).toContain("Inbox triage is on.");
  function deliver(name: string, mail: NewMail) {
    const file = join(folder, `${name}.eml`);
    writeFileSync(file, formatMail(mail));
    utimesSync(file, errand.clock.now() / 1000, errand.clock.now() / 1000);
  }
  return { errand, deliver, filesIn: (name: string) => readdirSync(join(folder, name)) };
}

test("promise 8, it works with no model key: the story in chat, with a mail folder and no Slack", async () => {
  const { errand, deliver, filesIn } = await triagingFolder();
  deliver("news", NEWSLETTER);
  deliver("dana", MANAGER);
  deliver("offer", STRANGER);
  await errand.pass(HOUR);
  expect(filesIn("archive")).toEqual(["news.eml"]);
  expect(filesIn("drafts")).toHaveLength(1);

  const arrived = await errand.post("/api/conversations/test/updates");
  expect(arrived.reply).toContain("2 handled alone. 1 waiting for an answer.");
  expect(arrived.choices).toEqual(expect.arrayContaining(["Archive", "Draft reply", "Skip"]));
  await errand.restart();
  expect((await errand.chat("archive")).reply).toContain("Next time I'll archive mail from pat@vendor.example.");

  deliver("second", STRANGER);
  await errand.pass(DAY);
  expect(filesIn("archive")).toEqual(["news.eml", "offer.eml", "second.eml"]);
  expect((await errand.chat("list")).reply).toContain("1 handled by your rules");
});

test("typed answers go through the questions one at a time", async () => {
  const { errand, deliver, filesIn } = await triagingFolder();
  deliver("one", STRANGER);
  deliver("two", { from: "sam@vendor.example" });
  deliver("three", { from: "kim@vendor.example" });
  expect((await errand.chat("run inbox")).reply).toMatch(/3 questions waiting for you.*Coming up/s);
  const { reply } = await errand.chat("Archive");
  expect(reply).toContain("2 questions waiting for you");
  expect(reply).not.toContain("Coming up");
  await errand.chat("Archive");
  await errand.chat("Archive");
  await errand.drain();
  expect(filesIn("archive")).toEqual(["one.eml", "three.eml", "two.eml"]);
});

test("the gate and rule routes answer, settle what the answer covers, and forget", async () => {
  const { errand, deliver } = await triagingFolder();
  deliver("one", STRANGER);
  deliver("two", STRANGER);
  await errand.pass(HOUR);
  const [first, second] = await errand.gates();
  const answer = (id: string, option: string) => errand.request("POST", `/api/gates/${id}/decision`, { option });
  expect(await answer(first.id, "burn")).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("archive") } },
  });
  const { body } = await answer(first.id, "archive");
  expect((await answer(second.id, "skip")).status).toBe(409);
  expect((await errand.request("DELETE", `/api/rules/${body.rule_id}`)).status).toBe(200);
  expect((await errand.request("DELETE", `/api/rules/${body.rule_id}`)).status).toBe(404);
});

test.each(["with", "after"])("a yes turns a draft on though news of a failure came %s it", async (when) => {
  const errand = await startErrand();
  const { webhook } = await errand.install({
    trigger: { type: "webhook" },
    steps: [{ id: "fail", action: "code.run", params: { code: "throw new Error('No stock')" } }],
  });
  async function fail() {
    await errand.request("POST", webhook.url, { a: 1 }, { authorization: `Bearer ${webhook.token}` });
    await errand.drain();
  }
  if (when === "with") await fail();
  let last = await errand.chat("Remind me every Friday at 4pm to submit my timesheet");
  if (when === "after") {
    await fail();
    last = await errand.post("/api/conversations/test/updates");
  }
  expect(last.choices).toContain("Try again");
  expect((await errand.chat("yes")).reply).toContain("Submit my timesheet” is on.");
});
