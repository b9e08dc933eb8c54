import { expect, test } from "vitest";
import { readIntents } from "../../src/assistant/conversation/intents.js";
import { HOUR } from "../../src/common/duration.js";
import type { Office } from "../support/office.js";
import { at, office } from "./setup.js";

const notes = ({ slack, ana }: Office, user = ana) =>
  slack.messages(user).filter(({ text }) => text.includes("Your last week"));

async function runThrice({ errand }: Office) {
  for (let nth = 0; nth < 3; nth += 1) await errand.run();
}

const byHand = { name: "Ping", steps: [{ id: "say", action: "errand.notify_owner", params: { text: "Hello" } }] };

test("the note tells of a person's own week, once, and its suggestion can be said back", async () => {
  const o = await office();
  await o.say("help", o.ben);
  await o.click(
    await o.say("Every weekday at 8am triage my inbox, archive newsletters and ask me when unsure"),
    "Turn on",
  );
  for (const name of ["a", "b", "c"]) o.mailbox.deliver({ from: `${name}@vendor.example`, subject: `Deal ${name}` });
  await o.errand.pass(HOUR);
  for (let nth = 0; nth < 3; nth += 1) await o.click(o.lastTo(o.ana), "Archive");
  for (const day of [5, 6, 7]) {
    o.mailbox.deliver({ from: "pat@shop.example", subject: `Offer ${day}` });
    await at(o, `2027-01-0${day}T07:00:00Z`);
    const [{ id }] = await o.errand.gates();
    await o.errand.request("POST", `/api/gates/${id}/decision`, { option: "archive", remember: false });
    await o.errand.drain();
  }
  await at(o, "2027-01-11T07:59:00Z");
  expect(notes(o)).toEqual([]);
  await at(o, "2027-01-11T08:00:00Z");
  const [note] = notes(o);
  expect(note.text).toMatch(/6 items and 3 new rules[\s\S]*6 decided by you[\s\S]*a@vendor.example[\s\S]*3 times/);
  await o.click(note, "Keep asking");
  expect(note.labels).not.toContain("Keep asking");
  expect((await o.say(/say “(.*?)”/.exec(note.text)?.[1] ?? "")).text).toMatch(/archive mail from pat@shop.example/i);

  await o.errand.restart();
  await o.slack.connected();
  for (const instant of [
    "2027-01-10T12:00:00Z",
    "2027-01-11T16:00:00Z",
    "2027-01-18T08:00:00Z",
    "2027-01-18T16:00:00Z",
  ])
    await at(o, instant);
  expect([notes(o).length, notes(o, o.ben).length]).toEqual([1, 0]);
});

test("the note is turned off and on by its button, in words and over HTTP", async () => {
  const o = await office();
  const setting = async () => (await o.errand.get("/api/me/weekly-note")).enabled;
  await o.errand.install(byHand);
  await runThrice(o);
  await at(o, "2027-01-11T08:00:00Z");
  expect(notes(o)[0].text).toContain("You ran Ping by hand 3 times");
  await o.click(notes(o)[0], "Turn off weekly notes");
  await runThrice(o);
  await at(o, "2027-01-18T08:00:00Z");
  await at(o, "2027-01-23T08:00:00Z");
  expect([notes(o).length, await setting()]).toEqual([1, false]);

  expect((await o.say("turn the weekly note back on")).text).toContain("weekly note is on");
  await runThrice(o);
  await at(o, "2027-01-25T08:00:00Z");
  expect(notes(o)).toHaveLength(2);
  await o.errand.put("/api/me/weekly-note", { enabled: false });
  expect(await setting()).toBe(false);
  expect((await o.errand.request("PUT", "/api/me/weekly-note", { enabled: "no" })).status).toBe(400);
});

test("words about a workflow with a like name leave the note alone", async () => {
  const o = await office();
  await o.errand.install({ ...byHand, name: "Weekly summary" });
  await o.say("turn off the weekly summary");
  expect((await o.errand.get("/api/workflows")).items).toMatchObject([{ status: "paused" }]);
  expect(await o.errand.get("/api/me/weekly-note")).toEqual({ enabled: true });
});

test.each([
  ["Please stop sending me the weekly note", "noteOff"],
  ["no more weekly notes", "noteOff"],
  ["I don't want these weekly summaries anymore", "noteOff"],
  ["weekly note off", "noteOff"],
  ["send me the weekly note again", "noteOn"],
  ["turn on weekly notes", "noteOn"],
  ["pause the weekly note until Monday", "pause"],
  ["send me a weekly summary of my mail", undefined],
])("%s", (words, intent) => expect(readIntents(words)[0]?.intent).toBe(intent));
