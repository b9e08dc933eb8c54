import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { CANVASS_PRESSES } from "../canvasses/presses.js";
import { CONNECTION_PRESSES } from "../connections/talk/presses.js";
import { FOLD_PRESSES } from "../messages/talk/presses.js";
import { PEOPLE_PRESSES } from "../people/talk/commands.js";
import { AWAY_PRESSES } from "../questions/talk/away.js";
import { GATE_PRESSES } from "../questions/talk/presses.js";
import { RULE_PRESSES } from "../rules/talk/presses.js";
import { RUN_PRESSES } from "../runs/talk/presses.js";
import { SETUP_PRESSES } from "../setup/talk.js";
import { WEEKLY_PRESSES } from "../weekly/talk.js";
import { WORKFLOW_PRESSES } from "../workflows/talk/presses.js";
import { WORKSPACE_PRESSES } from "../workspaces/talk/commands.js";
import { VIEWS } from "./commands.js";
import { onPress, type PressHandler, STALE } from "./press-handler.js";
import type { Turn } from "./turn.js";

const view = z.enum(["list", "rules", "pending", "aside"]);
const viewSchema = z.object({ view, cursor: z.string().optional() });

export const PRESSES = new Map<string, PressHandler>(
  Object.entries({
    ...WORKSPACE_PRESSES,
    ...WORKFLOW_PRESSES,
    ...RULE_PRESSES,
    ...AWAY_PRESSES,
    ...WEEKLY_PRESSES,
    ...RUN_PRESSES,
    ...CONNECTION_PRESSES,
    ...SETUP_PRESSES,
    ...PEOPLE_PRESSES,
    keep: onPress({}, async (turn) => {
      turn.memory.yesNo = undefined;
      turn.say("Okay, nothing changed.");
    }),
    ...GATE_PRESSES,
    ...CANVASS_PRESSES,
    ...FOLD_PRESSES,
    // "Show more" changes nothing: it only names the view and page that `handlePress` then shows.
    more: onPress({}, async () => undefined),
  }),
);

/** Carries out a press. One that came from a list is followed by that list, brought up to date. */
export async function handlePress(turn: Turn, press: unknown): Promise<"private" | "replace" | "post"> {
  const handler = PRESSES.get(z.object({ do: z.string() }).safeParse(press).data?.do ?? "");
  if (!handler) throw new Refusal("invalid", STALE);
  await handler.handle(turn, press);
  const source = viewSchema.safeParse(press).data;
  if (!source) return handler.private ? "private" : "post";
  if (!turn.isLocal || turn.replies.length === 0) await VIEWS[source.view](turn, source.cursor);
  return "replace";
}
