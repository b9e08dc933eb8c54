import { expect, test } from "vitest";
import { ref } from "../support/steps.js";
import { asking, filing } from "./setup.js";

const words = Array.from({ length: 1500 }, (_, index) => `w${index}&`);
const LONG = words.join("\n");
const ticket = asking({ params: { team: "ENG", title: "Long", description: LONG } });
const choice = {
  id: "ask",
  action: "interrupt",
  present: ["title", "notes"],
  options: [{ id: "ok", label: "Approve" }, "skip"],
};

test.each([
  ["an action's input", ticket],
  ["an approval's message", { id: "ok", action: "approval", params: { message: ref("item.notes") } }],
  ["a presented field", choice],
])("%s that a card cuts can be read whole, in private, and then answered", async (_what, step) => {
  const { errand, slack, ana, ben, click, lastTo } = await filing(step);
  await errand.run({ items: [{ id: "a", title: "A", notes: LONG }] });
  const card = lastTo(ana);
  expect(card.text).not.toContain("w1499");
  if (step !== choice) expect(card.text).toMatch(/Cut here. Press “Read it all” for [\d,]+ more characters/);

  await click(card, "Read it all", { user: ben });
  expect(JSON.stringify(slack.ephemerals(ben))).not.toContain("w0");

  await click(card, "Read it all");
  const shown = () => slack.ephemerals(ana).at(-1) as typeof card;
  let read = shown().text;
  expect(shown().labels).toEqual(["Next part"]);
  await click(shown(), "Next part");
  read += slack.ephemerals(ana).map(({ text }) => text);
  expect(new Set(read.match(/w\d+&/g))).toEqual(new Set(words));
  await click(shown(), "Approve");
  expect(await errand.gates()).toEqual([]);
  expect(shown().text).toContain("You chose Approve");
});
