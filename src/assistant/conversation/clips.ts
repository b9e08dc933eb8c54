import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { meteredTranscriber } from "../../engine/capacity/tokens.js";
import { hear } from "./hear.js";
import { politely } from "./politely.js";
import type { Turn } from "./turn.js";

const MAX_ECHOED = 2000;

/** An audio clip is read back, so that a mishearing shows, and then treated as typed. */
export async function hearClip(turn: Turn, download: () => Promise<Uint8Array>): Promise<void> {
  const { transcribe, model, store } = turn.context;
  if (!transcribe || !model) return turn.say("I can't listen to audio without a model. Please type it instead.");
  const listen = meteredTranscriber(transcribe, model, store, turn.caller.workspaceId);
  await politely(turn, async () => {
    const words = await listen(await download()).catch((error: unknown) => {
      if (!(error instanceof ActionError)) throw error;
      turn.say(`I couldn't transcribe that, so please type it. ${error.message}`);
    });
    if (words === "") turn.say("I heard no words in that clip. Try again, or type it.");
    if (!words) return;
    turn.say(`I heard: ${quote(words, MAX_ECHOED)}`);
    await hear(turn, words);
  });
}
