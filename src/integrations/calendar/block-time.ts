import { z } from "zod";
import { CALENDAR_ACCESS, type Calendar } from "../../calendar/calendar.js";
import { spanOf } from "../../calendar/event-item.js";
import { momentIn } from "../../calendar/moments.js";
import { DAY, MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { instant } from "../../common/instant.js";
import { asText, contentHash } from "../../common/json.js";
import { oneLine, quote } from "../../common/words.js";
import { describeInstant } from "../../schedule/wording.js";
import { changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";

export const blockTime = defineAction({
  name: "calendar.block_time",
  description: "Puts a block on your own calendar, and invites nobody.",
  wording: {
    said: "block|reserve|book|hold|schedule [off|out] ... ?(time|calendar|<number>|hour|minute|<clock>|slot), put|add|create|make ... ?(block|event|hold|time|hour|minute) ... ?calendar, add|create|put|make [a|an] [calendar] block|hold, add|create [a|an] calendar event",
    title: "block time",
    makes: "calendar block",
    inputs: {
      minutes: {
        type: "minutes",
        said: "[for|to|until|till] _",
        default: 60,
        note: "You didn't say how long, so I block an hour.",
      },
      start: {
        type: "moment",
        said: "[starting] [at|on|from|for] _",
        takesClock: true,
        ask: "When should the block start? For example, “tomorrow 14:00”.",
      },
      title: {
        type: "name",
        said: ["$named|as|for &<quote> _", "&<quote> _", "$named _", "for|of _", "_ ?time"],
        title: true,
      },
    },
    implies:
      "that day,[google] calendar, time|block|slot|event|hold, to (deal with, work on, look at, follow up, handle|review|answer|read|reply|prepare)",
    example: "Block 2 hours for deep work every weekday at 9am",
  },
  input: z.object({
    title: textInput(1000).default("Focus time").describe("what to call the block"),
    start: textInput(100).describe("when it starts, such as “tomorrow 14:00”"),
    minutes: z
      .int()
      .min(1)
      .max(DAY / MINUTE)
      .default(30)
      .describe("how many minutes it lasts"),
  }),
  output: z.object({
    id: z.string(),
    url: z.string().nullable(),
    start: z.string(),
    end: z.string(),
    time: z.string(),
  }),
  risk: "external_write",
  effects: [],
  scopes: [CALENDAR_ACCESS.write],
  safeToRepeat: true,
  fromItem: { title: (item) => oneLine(item.title, 300) },
  gives: "new event",
  preview: ({ title, start, minutes = "30" }) =>
    `Block ${minutes} minutes on your calendar${title ? ` for ${quote(title)}` : ""}${start ? `, starting ${start}` : ""}`,
  done: "given time on your calendar",
  async run({ title, start: written, minutes }, calendar: Calendar, { owner, now, signal, workspaceId, key }) {
    const { at, wholeDay } = momentIn(written, now, owner.timezone);
    if (wholeDay) throw new ActionError("refused", `${quote(written)} has no time of day. Add one, such as 14:00.`);
    const block = { key: contentHash([workspaceId, key]), title: oneLine(title, 1000), timeZone: owner.timezone };
    const event = await calendar.add({ ...block, start: at, end: at + minutes * MINUTE }, signal);
    const { start, end } = spanOf(event, owner.timezone);
    return {
      id: event.id,
      url: event.url,
      start: instant(start),
      end: instant(end),
      time: describeInstant(start, owner.timezone, now),
    };
  },
  async undo({ title }, { id, start, end }, calendar) {
    const event = await calendar.find(asText(id));
    if (!event) return undefined;
    const span = spanOf(event, "UTC");
    const moved = instant(span.start) !== start || instant(span.end) !== end;
    if (moved || event.title !== oneLine(title, 1000) || event.hasDetails) return changedSince("calendar block");
    await calendar.remove(event.id);
    return undefined;
  },
});
