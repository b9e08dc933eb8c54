import { type Calendar, everyEventBetween } from "../../calendar/calendar.js";
import { eventItem } from "../../calendar/event-item.js";
import { DAY } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import type { Person } from "../../workflow/catalog/action.js";
import type { Rereading } from "../../workflow/catalog/rereading.js";

const WHEN = ["start", "end", "date", "time", "all_day"];
const WHO = ["attendees", "attending", "attendee_names", "external"];

/** `keeps` is what must stay the same: the day of a listed meeting, or the start of one that fires again when moved. */
export function meetingRereading(keeps: "date" | "start"): Rereading<Calendar, Person> {
  return {
    fields: ["title", "text", "location", "meeting_link", "docs", ...WHEN, ...WHO],
    narrows: () => false,
    async read(earlier, _params, calendar, { owner, signal, shared }) {
      const day = Math.floor(Date.parse(asText(earlier.start)) / DAY) * DAY;
      if (Number.isNaN(day)) return { unmet: [] };
      const events = await shared(`${day}`, () => everyEventBetween(calendar, day - DAY, day + 2 * DAY, signal));
      const event = events.find(({ id }) => id === earlier.id);
      if (!event) return { unmet: ["it has been cancelled, declined or moved"] };
      const item = await eventItem(event, owner);
      return { item, unmet: item[keeps] === earlier[keeps] ? [] : ["it has been moved"] };
    },
  };
}
