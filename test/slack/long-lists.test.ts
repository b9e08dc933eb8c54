import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";

const items = Array.from({ length: 620 }, (_, n) => ({ title: `Row-${n}-`, url: `https://example.com/${n}` }));
const titles = items.map(({ title }) => title);
const GIVEN = { $ref: "trigger.payload.items" };

async function sent(steps: object[], given: object[] = items) {
  const { slack, errand, ana, ben } = await startOffice();
  const ops = slack.addChannel("ops", { members: [ana] });
  await slack.command(ana, "list");
  await errand.install({ mcp_tools: ["slack"], steps });
  await errand.run({ items: given });
  for (let second = 0; second < 20; second++) await errand.pass(1000);
  const [toAna, toBen, inOps] = [ana, ben, ops].map((place) => slack.messages(place).map(({ text }) => text));
  return { toAna, toBen, inOps };
}

test.each([
  ["errand.notify_owner", {}, "toAna"],
  ["slack.post_message", { channel: "#ops" }, "inOps"],
  ["slack.send_dm", { person: "@Ben" }, "toBen"],
] as const)("every item of a long list arrives once and in order through %s", async (action, params, where) => {
  const messages = await sent([{ id: "tell", action, auto: true, params: { ...params, text: "Open:", items: GIVEN } }]);
  expect(messages[where].join().match(/Row-\d+-/g)).toEqual(titles);
});

test("a list of long links is not refused for its length", async () => {
  const long = items.slice(0, 60).map((item) => ({ ...item, url: `${item.url}/${"x".repeat(900)}` }));
  const params = { channel: "#ops", text: "y".repeat(30_000), items: GIVEN };
  const { inOps } = await sent([{ id: "tell", action: "slack.post_message", params }], long);
  expect(inOps.join().match(/Row-\d+-/g)).toEqual(titles.slice(0, 60));
});

test("what a list's text has no room for goes to the owner, unless only its items are used", async () => {
  const list = { id: "list", action: "data.list", params: { items: GIVEN } };
  const post = (params: object) => ({
    id: "post",
    action: "slack.post_message",
    params: { channel: "#ops", ...params },
  });
  const asText = await sent([list, post({ text: { $template: "Open:\n{{list.text}}" } })]);
  expect([...asText.inOps, ...asText.toAna].join().match(/Row-\d+-/g)).toEqual(titles);
  const asItems = await sent([list, post({ text: "Open:", items: { $ref: "list.items" } })]);
  expect(asItems.toAna.join()).not.toContain("Row-");
});
