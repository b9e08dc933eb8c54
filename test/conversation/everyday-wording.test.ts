import { expect, test } from "vitest";
import { startDesk } from "./desk.js";

test("a draft is answered, edited, put back and agreed to in everyday words", async () => {
  const { say } = await startDesk();
  const turns = [
    ["remind me to water the plants", /^When should I send it/],
    ["pause the PR digest until next Tuesday", /^PR digest is paused.*Tue 12 Jan/],
    ["uh, weekdays at 8 in the morning", /Water the plants[\s\S]*weekday at 8:00 AM/],
    ["no wait, 10", /10:00 AM.*Before.*8:00 AM/],
    ["undo that", /8:00 AM.*Before.*10:00 AM/],
    ["ok", /^The draft is not on yet/],
    ["sounds good", /^“Reminder: Water the plants” is on/],
    ["make it 9", /9:00 AM/],
    ["keep it as it was", /^Discarded the change/],
    ["stop reminding me to water the plants", /is off/],
    ["start it back up", /is on/],
    ["how's it doing?", /hasn't run yet/],
    ["I don't need it anymore", /^Delete “Reminder: Water the plants”\?/],
    ["what can you do?", /Manage them/],
  ] as const;
  for (const [text, expected] of turns) expect.soft(await say(text), text).toMatch(expected);
});

test("a page watch takes a new pace and a new channel", async () => {
  const { say } = await startDesk();
  await say("watch https://example.com/pricing");
  expect(await say("check every 15 minutes")).toMatch(/^Draft: Page watch[\s\S]*Every 15 minutes/);
  expect(await say("tell #sales rather than me")).toMatch(/post in #sales: .* Before: .*send you/);
});
