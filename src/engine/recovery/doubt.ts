import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { hasDoubt, noteDoubt, removeDoubt } from "../../store/runs/doubts.js";
import type { Entry } from "../../store/runs/journal.js";
import { type Answer, answererOf, UNKNOWN_OUTCOME_OPTIONS } from "../../workflow/asking/question.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { firstIdOf } from "../../workflow/format/definition.js";
import { type Attempt, questionAbout } from "../calls/attempt.js";
import { prepare } from "../calls/invoke.js";
import { isRepeatable } from "../calls/retry-policy.js";
import { deliveryOf } from "../items/provenance.js";
import type { Site } from "../passes/journal.js";
import { AWAITING_ANSWER, done, failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { answerSite, ask, wasAsked } from "../questions/ask.js";
import { mayPredateRestore } from "./after-restore.js";

const MARKED_DONE: JsonObject = { marked_done: true };
const INTERRUPTED = "I was interrupted before I heard whether it went through.";
const LEFT_OPEN = "An earlier run tried this, and ended without knowing whether it went through.";
const RESTORED = "Errand was restored from a backup, and I may have done this after the backup was made.";

function doubtSite({ site, attempts }: Attempt): Site {
  return answerSite(site, `outcome-${attempts}`);
}

export function askAboutDoubt(pass: Pass, attempt: Attempt, message: string): Answer | undefined {
  const question = questionAbout(attempt, { kind: "unknown_outcome", message, options: UNKNOWN_OUTCOME_OPTIONS });
  return ask(pass, doubtSite(attempt), question);
}

/** A run that is cancelled, fails or goes unanswered frees its items, so doubt about one has to outlive the run. */
function doubtKey({ run, definition }: Pass, { action, item, site }: Attempt): string | undefined {
  if (!item || run.dryRun || isRepeatable(action)) return undefined;
  return `${firstIdOf(definition, site.stepId)}/${action.name}/${item.id}/${item.revision}`;
}

/** Stage this with the intent to write. */
export function raiseDoubt(pass: Pass, attempt: Attempt): void {
  const key = doubtKey(pass, attempt);
  if (key) pass.stage((tx) => noteDoubt(tx, pass.run.workflowId, key, deliveryOf(pass, attempt.item)));
}

/** Stage this once the outcome is known. It lands in the commit that records how the item ended. */
export function dropDoubt(pass: Pass, attempt: Attempt): void {
  const key = doubtKey(pass, attempt);
  if (key) pass.stage((tx) => removeDoubt(tx, pass.run.workflowId, key));
}

async function reasonToDoubt(pass: Pass, attempt: Attempt, entry: Entry | undefined): Promise<string | undefined> {
  if (wasAsked(pass, doubtSite(attempt))) return INTERRUPTED;
  if (attempt.attempts > 0)
    return entry?.status === "running" && !isRepeatable(attempt.action) ? INTERRUPTED : undefined;
  const key = doubtKey(pass, attempt);
  const { item } = attempt;
  if (!key || !item) return undefined;
  return pass.commit(async (tx) => {
    if (await hasDoubt(tx, pass.run.workflowId, key)) return LEFT_OPEN;
    return (await mayPredateRestore(tx, pass.run, item)) ? RESTORED : undefined;
  });
}

/** Intent with no result means that the write may have happened. Only a person can say to go again. */
export async function settleDoubt(
  pass: Pass,
  attempt: Attempt,
  entry: Entry | undefined,
): Promise<Outcome | undefined> {
  const reason = await reasonToDoubt(pass, attempt, entry);
  if (!reason) return undefined;
  const answer = askAboutDoubt(pass, attempt, reason);
  if (!answer) return AWAITING_ANSWER;
  if (answer.status === "expired") {
    return { kind: "stopped", cause: "expired", error: "It may or may not have happened, and nobody said which." };
  }
  dropDoubt(pass, attempt);
  if (answer.option === "retry") return undefined;
  if (answer.option !== "mark_done") return failed(`${answererOf(answer)} marked it as failed.`);
  await tidyUp(pass, attempt);
  return done(MARKED_DONE);
}

/** The write stays done, whatever comes of this. */
async function tidyUp(pass: Pass, attempt: Attempt): Promise<void> {
  const { tidyUp: finish } = attempt.action;
  if (!finish) return;
  const run: CatalogAction["run"] = (input, call) => finish(input, call).then(() => MARKED_DONE);
  try {
    await (await prepare(pass, { ...attempt, action: { ...attempt.action, run } }))();
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    pass.setback(`It is marked as done, but I couldn't keep a copy of it. ${error.message}`);
  }
}
