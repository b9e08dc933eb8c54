import { expect, test } from "vitest";
import { dayFrom } from "../../src/schedule/calendar.js";
import { workingDaysAway, workingDaysBefore } from "../../src/schedule/working-days.js";
import { holds } from "../../src/workflow/values/comparison.js";

test.each([
  ["2027-01-11T09:00Z", 2, "UTC", "2027-01-07T09:00Z"],
  ["2027-01-10T09:00Z", 1, "UTC", "2027-01-08T00:00Z"],
  // Still Sunday in UTC, and Monday morning in Auckland.
  ["2027-01-10T20:00Z", 1, "Pacific/Auckland", "2027-01-07T20:00Z"],
  // The clocks went forward over the weekend.
  ["2027-03-29T07:00Z", 1, "Europe/Amsterdam", "2027-03-26T08:00Z"],
])("at %s, %i working days in %s have passed since %s", (now, days, zone, since) => {
  expect(workingDaysBefore(Date.parse(now), days, zone)).toBe(Date.parse(since));
});

test("each date is exactly three working days away, and three past, on one day only", () => {
  const days = Array.from({ length: 31 }, (_, at) => dayFrom(2027, 1, at + 1));
  for (const date of days.slice(10, 17))
    for (const away of [3, -3]) expect(days.filter((today) => workingDaysAway(today, date) === away)).toHaveLength(1);
});

test("on Saturday, Friday has passed but is not yet a working day late", () => {
  expect(workingDaysAway(dayFrom(2027, 1, 9), dayFrom(2027, 1, 8))).toBe(-0.5);
});

test.each([
  ["2027-01-08", "week_end", true],
  ["2027-01-12", "week_end", false],
  ["2027-01-29", "month_end", true],
  ["2027-02-03", "month_end", false],
])("from a Monday, whether %s is within the working days to %s", (left, end, within) => {
  const run = { today: "2027-01-04", timezone: "UTC" };
  expect(holds({ left, op: "working_days_away", right: [0, end] }, () => run)).toBe(within);
});
