import { z } from "zod";
import { VIEWS } from "../conversation/commands.js";
import { onPress } from "../conversation/press-handler.js";
import type { Turn } from "../conversation/turn.js";
import { switchButton } from "./card.js";
import { setWeeklyNote } from "./operations.js";

export async function sayWeeklyNote(turn: Turn, on: boolean): Promise<void> {
  await turn.carryOut(setWeeklyNote, { enabled: on });
  const text = on
    ? "Your weekly note is on. It comes on Mondays at 9:00, unless the week was empty."
    : "Your weekly note is off. Your workflows and their questions carry on.";
  turn.say(text, [switchButton(!on)]);
}

export const WEEKLY_PRESSES = {
  weekly_note: onPress({ on: z.boolean() }, (turn, { on }) => sayWeeklyNote(turn, on), { private: true }),
  rules_list: onPress({}, (turn) => VIEWS.rules(turn), { private: true }),
};
