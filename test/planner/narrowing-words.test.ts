import { expect, test } from "vitest";
import { underHeaders } from "../../src/integrations/google/sheets/new-row.js";
import { outline } from "./outline.js";
import { planned } from "./setup.js";

test.each([
  ["Every evening send me tomorrow's first meeting", "list_events(day: tomorrow, only: first)"],
  ["15 minutes before my first meeting, DM me", "?action"],
  ["Every morning send me my tasks that are due", "list_tasks(due: today)"],
  ["Every day at 10 send me acme/api PRs approved but not merged for 2 days", "approved_days gte 2"],
  ["Watch https://news.example/feed and send me the posts that mention Acme", "feed): if text contains Acme ["],
  ["Send me listings from https://jobs.example/a.rss, but skip internships", "if not text contains internship ["],
  ["On each person's work anniversary in the People sheet, post in #general", "anniversary); each [slack.post"],
])("%s", (words, part) => {
  expect(outline(words)).toContain(part);
});

test.each([
  ["bins go out Tuesday night. pester me from 7pm until I've done it", "0 19 * * 2"],
  ["When someone pays for my ebook through Stripe, DM me", "not only for “ebook”"],
])("the draft for: %s", async (words, part) => {
  expect(JSON.stringify(await planned(words))).toContain(part);
});

test("what a watch found goes under the header that suits it", () => {
  const found = { Date: "2027-01-04", Value: "low" };
  const [shop, price, day] = underHeaders(found, ["Shop", "Price", "Day"]);
  expect([shop, price, Boolean(day)]).toEqual(["", "low", true]);
  expect(() => underHeaders(found, ["Day", "Shop", "Notes"])).toThrow("no column “Value”");
});
