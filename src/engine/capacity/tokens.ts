import { ActionError } from "../../common/errors.js";
import { count } from "../../common/words.js";
import { UnusableAnswer } from "../../model/failures.js";
import type { Model } from "../../model/model.js";
import type { Transcriber } from "../../model/transcribe.js";
import { addTokens, tokensToday } from "../../store/runs/token-use.js";
import type { Store } from "../../store/store.js";

export function assertUnderCap({ dailyTokens }: Model, used: number): void {
  if (used < dailyTokens) return;
  const fix = "It starts again at midnight UTC, or an admin can raise ERRAND_DAILY_TOKENS.";
  throw new ActionError("refused", `This workspace has used today's ${count(dailyTokens, "model token")}. ${fix}`);
}

/** The same model, with every use checked against a workspace's daily cap and counted towards it. */
export function meteredModel(model: Model, store: Store, workspaceId: string): Model {
  const record = (tokens: number): Promise<void> => store.tx((tx) => addTokens(tx, workspaceId, tokens));
  async function metered<Answer extends { tokens: number }>(use: () => Promise<Answer>): Promise<Answer> {
    assertUnderCap(model, await store.tx((tx) => tokensToday(tx, workspaceId)));
    const answer = await use().catch(async (error: unknown) => {
      if (error instanceof UnusableAnswer) await record(error.tokens);
      throw error;
    });
    await record(answer.tokens);
    return answer;
  }
  return {
    ...model,
    text: (question) => metered(() => model.text(question)),
    structured: (question) => metered(() => model.structured(question)),
    turn: (request) => metered(() => model.turn(request)),
  };
}

/** Not every server says what a recording cost. Speech comes to about one token for each character heard. */
export function meteredTranscriber(
  transcribe: Transcriber,
  model: Model,
  store: Store,
  workspaceId: string,
): Transcriber {
  return async (audio) => {
    assertUnderCap(model, await store.tx((tx) => tokensToday(tx, workspaceId)));
    const words = await transcribe(audio);
    await store.tx((tx) => addTokens(tx, workspaceId, words.length));
    return words;
  };
}
