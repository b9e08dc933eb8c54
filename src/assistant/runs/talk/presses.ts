import { z } from "zod";
import { count } from "../../../common/words.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import { plainCard } from "../../messages/card.js";
import { runFor } from "../../people/access.js";
import { detailsCard } from "../cards/digest.js";
import { retryFailures, retryRun } from "../operations.js";
import { pressReply } from "./agent-replies.js";
import { CORRECTION_PRESSES } from "./corrections.js";

const id = z.string();
const page = z.int().min(0).default(0);

export const RUN_PRESSES: Record<string, PressHandler> = {
  ...CORRECTION_PRESSES,
  reply: onPress(
    { run: id, path: id, values: z.object({ text: z.string().trim().min(1).max(8000) }).optional() },
    pressReply,
  ),
  retry: onPress({ run: id }, async (turn, press) => {
    const { run_id } = await turn.carryOut(retryRun, { id: press.run });
    turn.showStarted(run_id, plainCard("Trying again. I won't repeat anything that already went through."));
  }),
  retry_all: onPress({ run: id }, async (turn, press) => {
    const { retried } = await turn.carryOut(retryFailures, { id: press.run });
    if (retried === 0) return turn.say("None of those runs is left to retry.");
    turn.say(`Trying ${count(retried, "run")} again. I won't repeat anything that already went through.`);
  }),
  details: onPress(
    { run: id, page },
    async (turn, press) =>
      turn.show(
        await turn.context.store.tx(async (tx) =>
          detailsCard(tx, await runFor(tx, turn.caller.user, press.run), press.page),
        ),
      ),
    { private: true },
  ),
};
