import { asText, type JsonObject } from "../common/json.js";
import type { FieldTest, ItemKind } from "../workflow/catalog/wording.js";

const NAMED_BY_KIND =
  "interview|demo|standup|stand-up|retro|kickoff|workshop|1:1|1:1s|one-on-one|check-in|qbr|all-hands|committee";

export const MEETING: ItemKind = {
  noun: "meeting",
  plural: "meetings",
  said: `[google] [calendar] meeting|call|event|appointment|session|sync, [google] calendar|agenda|schedule|diary|lineup, my day|week, day|week ahead, ?(minute|min|hour (before, ahead of) <name>), what i have [got] booked|on|planned, ?(${NAMED_BY_KIND})`,
  line: "{{title}}, {{time}}\n{{link}}",
  shown: ["time", "attendee_names"],
  listed: ["time", "clash", "location", "attendees"],
  fields: {
    external: {
      type: "flag",
      cues: [
        {
          said: "[with] [a|an] external|outside|client|customer|prospect [$someone|guest|attendee|participant], (with|have|has|include [$someone], $someone) [from] outside [[of] the|my|our company|organization|domain]",
          note: "I take that to mean a meeting with someone from outside your domain.",
        },
        { said: "internal", not: true },
      ],
    },
    attendees: {
      type: "who",
      many: true,
      namePath: "attendee_names",
      shownAt: "attending",
      called:
        "attendee|guest|participant|invitee [list], who is coming|attending|there|invited, everyone who attended|came",
      cues: [{ said: "with [$someone at|from] _" }, { said: "_ $be attending|coming|invited" }],
    },
    title: {
      type: "text",
      called: "title|name|subject",
      isDefault: true,
      cues: [
        { said: "[it|its] [$be] $named|about _", op: "contains" },
        {
          said: "(?(my|our|each|every|any|a|the), &<name>|<quote>) _ !(day|week|weekend|today|tomorrow|finished|completed|upcoming|past|next|first|calendar) ?(meeting|call|event|session|sync|appointment)",
          op: "contains",
        },
        { said: "?(before, ahead of) &<name> _ [start|begin, kick off] $", op: "contains" },
        { said: `&(${NAMED_BY_KIND}) _`, op: "contains" },
      ],
    },
    description: { type: "text", paths: ["text"], called: "description", calledOfOne: "agenda" },
    location: { type: "text", called: "location|room|place|where" },
    all_day: { type: "flag", cues: [{ said: "all-day, all day" }] },
    time: { type: "text", called: "[start] time" },
    date: { type: "text", called: "date" },
    link: { type: "text", paths: ["url"], called: "calendar link" },
    meeting_link: { type: "text", called: "[meeting|video|zoom|meet|join|call] link|url" },
  },
};

/** The meeting sources test the title, the guests and whether it is external themselves. */
export function narrowMeetings(tests: FieldTest[], negated: boolean, params: JsonObject): JsonObject | undefined {
  const [{ field, op, value } = { field: "", op: "" }] = tests;
  if (negated || tests.some((test) => test.field !== field)) return undefined;
  if (field === "external") return { external_only: true };
  if (field === "title" && op === "contains" && tests.length === 1 && !params.title) return { title: asText(value) };
  const people = tests.map((test) => asText(test.value)).join(", ");
  return field === "attendees" && op === "is" && !params.with && !people.includes("<") ? { with: people } : undefined;
}
