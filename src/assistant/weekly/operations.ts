import { z } from "zod";
import { switchWeeklyNote } from "../../store/people/weekly-notes.js";
import { noInput, operation } from "../operation.js";
import { anyone } from "../people/who.js";

const settingSchema = z.object({ enabled: z.boolean() });

export const showWeeklyNote = operation({
  name: "show_weekly_note",
  summary: "Shows whether you get the weekly note.",
  input: noInput,
  result: settingSchema,
  who: anyone,
  run: async ({ caller }) => ({ enabled: caller.user.weeklyNote }),
});

export const setWeeklyNote = operation({
  name: "set_weekly_note",
  summary: "Turns your weekly note on or off.",
  input: settingSchema,
  result: settingSchema,
  who: anyone,
  async run({ context, caller, input: { enabled } }) {
    await context.store.tx((tx) => switchWeeklyNote(tx, caller.user.id, enabled));
    return { enabled };
  },
});
