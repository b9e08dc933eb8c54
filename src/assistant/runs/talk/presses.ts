import { z } from "zod";
import { count } from "../../../common/words.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import type { Turn } from "../../conversation/turn.js";
import { plainCard } from "../../messages/card.js";
import { runFor } from "../../people/access.js";
import { detailsCard } from "../cards/digest.js";
import { retryFailures, retryRun } from "../operations.js";
import { newerVersionFor } from "../runs.js";
import { pressReply } from "./agent-replies.js";
import { CORRECTION_PRESSES } from "./corrections.js";

const id = z.string();
const page = z.int().min(0).default(0);

const retrying = { run: id, version: z.int().optional(), own: z.boolean().optional() };

/** A retry would run the old steps, so a newer version is offered first. Gives whether it was. */
async function offerNewer(
  turn: Turn,
  kind: "retry" | "retry_all",
  press: z.output<z.ZodObject<typeof retrying>>,
): Promise<boolean> {
  if (press.version !== undefined || press.own) return false;
  const [used, version] = await turn.context.store.tx(async (tx) => {
    const run = await runFor(tx, turn.caller.user, press.run);
    return [run.version, await newerVersionFor(tx, run)];
  });
  if (version === undefined) return false;
  turn.say(`That failed on version ${used}, and you have since turned on version ${version}. Which should I use?`, [
    { label: `Carry on with version ${version}`, press: { do: kind, run: press.run, version }, style: "primary" },
    { label: `Retry version ${used}`, press: { do: kind, run: press.run, own: true } },
  ]);
  return true;
}

export const RUN_PRESSES: Record<string, PressHandler> = {
  ...CORRECTION_PRESSES,
  reply: onPress(
    { run: id, path: id, values: z.object({ text: z.string().trim().min(1).max(8000) }).optional() },
    pressReply,
  ),
  retry: onPress(retrying, async (turn, press) => {
    if (await offerNewer(turn, "retry", press)) return;
    const { run_id } = await turn.carryOut(retryRun, { id: press.run, version: press.version });
    turn.showStarted(run_id, plainCard("Trying again. I won't repeat anything that already went through."));
  }),
  retry_all: onPress(retrying, async (turn, press) => {
    if (await offerNewer(turn, "retry_all", press)) return;
    const { retried, refused, reason } = await turn.carryOut(retryFailures, { id: press.run, version: press.version });
    if (retried === 0) return turn.say("None of those runs is left to retry.");
    const left =
      refused > 0
        ? `\nI left ${count(refused, "run")} as failed${refused > 1 ? ", such as this one" : ""}. ${reason}`
        : "";
    turn.say(`Trying ${count(retried, "run")} again. I won't repeat anything that already went through.${left}`);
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
