import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import { count } from "../../../common/words.js";
import { bestFitting } from "../../../planner/manage/names.js";
import type { Blanks } from "../../conversation/intents.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import { workflowsOf } from "../../conversation/subject.js";
import type { Turn } from "../../conversation/turn.js";
import { type Card, plainCard } from "../../messages/card.js";
import { runsCard } from "../../workflows/cards/lists.js";
import { confirmUndoCard, correctionCard, undoLatestCard } from "../cards/corrections.js";
import { forgetButtons, whyCard } from "../cards/items.js";
import { type Corrected, followCorrection, NOTHING_TO_UNDO, selectionFor } from "../correcting.js";
import { itemsMeant } from "../explaining.js";
import { markItemWrong, undoRule, undoRun } from "../item-operations.js";

const MAX_EXPLAINED = 5;
const NOT_FOUND = "I have no record of an item like that. Try its sender, or a word from its subject.";

/** "Why did you archive the mail from Acme?" The answer names people and subjects, so a channel never gets it. */
export async function sayWhy(turn: Turn, { name = "", negated }: Blanks): Promise<void> {
  const { context, caller, timezone } = turn;
  const [workflow] = bestFitting(name, await workflowsOf(turn));
  const card = await context.store.tx(async (tx) => {
    const found = await itemsMeant(tx, caller, { phrase: name, negated: Boolean(negated) }, { limit: MAX_EXPLAINED });
    if (found.handled.total + found.waiting.length > 0) return whyCard(tx, context.catalog, found, timezone);
    return workflow ? runsCard(tx, caller, workflow) : plainCard(NOT_FOUND);
  });
  turn.show(card, { secret: true });
  if (turn.privateAddress !== turn.place.replyTo) turn.say("I've sent you the answer directly.");
}

/** "Undo the last run" names the run that it means, and asks first. */
export async function offerUndo(turn: Turn): Promise<void> {
  const { context, caller, timezone } = turn;
  turn.show(await context.store.tx((tx) => undoLatestCard(tx, caller, timezone)));
}

export const CORRECTION_PRESSES: Record<string, PressHandler> = {
  wrong: onPress(
    { item: z.string(), option: z.string().optional() },
    async (turn, { item, option }) => {
      const { context } = turn;
      const begun = await turn.carryOut(markItemWrong, { id: item, option });
      const corrected = await followCorrection(context, turn.caller.user, begun, { briefly: turn.showsProgress });
      const { outcome, runId, lesson, ruleId } = corrected;
      const cardOf = (shown: Corrected): Promise<Card> =>
        context.store.tx((tx) => correctionCard(tx, context.catalog, shown));
      if (!runId || !corrected.isUnderWay) return turn.show(await cardOf(corrected), { secret: true });
      turn.showStarted(runId, await cardOf({ outcome }), { secret: true });
      if (!lesson) return;
      turn.show(plainCard(lesson, await context.store.tx((tx) => forgetButtons(tx, ruleId))), { secret: true });
    },
    { private: true },
  ),
  undo: onPress(
    { of: z.enum(["runId", "ruleId"]), id: z.string(), confirm: z.boolean().default(false) },
    async (turn, { of, id, confirm }) => {
      const { context, caller } = turn;
      if (!confirm)
        return turn.show(
          await context.store.tx(async (tx) => confirmUndoCard(tx, await selectionFor(tx, caller.user, of, id))),
        );
      const { run_id, undoable } = await (of === "runId"
        ? turn.carryOut(undoRun, { id })
        : turn.carryOut(undoRule, { id }));
      if (!run_id) throw new Refusal("conflict", NOTHING_TO_UNDO);
      const meanwhile = `I'm undoing ${count(undoable, "item")}, and will tell you when that is done.`;
      turn.showStarted(run_id, plainCard(meanwhile));
    },
    { private: true },
  ),
};
