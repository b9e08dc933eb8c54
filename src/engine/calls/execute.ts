import { ActionError, isHealthCode, messageOf } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { hasUntrustedDestination } from "../../workflow/analysis/destinations.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { BUSY_WAIT_MS, connectionOf } from "../capacity/traffic.js";
import { AWAITING_ANSWER, done, failed, type Outcome, OutOfTime } from "../passes/outcome.js";
import { endsPass, type Pass } from "../passes/pass.js";
import { askAboutDoubt, dropDoubt, raiseDoubt } from "../recovery/doubt.js";
import { owe } from "../recovery/half-done.js";
import type { Attempt } from "./attempt.js";
import { prepare } from "./invoke.js";
import { isDispensable, isRepeatable, recoveryFrom } from "./retry-policy.js";

/** Makes one attempt, if its connection has room. Waiting for room uses up no attempt. */
export async function execute(pass: Pass, earlier: Attempt): Promise<Outcome> {
  const connection = connectionOf(earlier, pass.bindings);
  if (connection === undefined) return attemptOnce(pass, earlier);
  if (!pass.traffic.enter(connection, pass.run.workflowId)) {
    const wakeAt = pass.runtime.now() + BUSY_WAIT_MS;
    return pass.journal.note(earlier.site, { kind: "parked", wakeAt, busy: true });
  }
  try {
    return await attemptOnce(pass, earlier);
  } finally {
    pass.traffic.leave(connection);
  }
}

/** A write's intent is on disk before the call, and its result before anything else happens. */
async function attemptOnce(pass: Pass, earlier: Attempt): Promise<Outcome> {
  const attempt = { ...earlier, attempts: earlier.attempts + 1 };
  const { site, action, attempts } = attempt;
  const { journal } = pass;
  const writes = action.risk !== "read";
  let begun = false;
  let outcome: Outcome;
  try {
    const invoke =
      action.pure === "copies" ? async (): Promise<JsonObject> => attempt.input : await prepare(pass, attempt);
    await assertRecovered(pass, attempt);
    pass.throwIfInterrupted();
    journal.put(site, { status: "running", attempts });
    raiseDoubt(pass, attempt);
    owe(pass, attempt);
    if (writes) await pass.commit();
    begun = true;
    outcome = journal.note(site, done(await invoke()));
  } catch (error) {
    // One item's slow call is that item's own affair.
    const isSlow = error instanceof OutOfTime && attempt.item !== undefined;
    if (endsPass(error) && !isSlow) throw error;
    const cause = isSlow ? new ActionError("uncertain", `${action.integration.title} did not answer in time.`) : error;
    outcome = await recover(pass, attempt, asActionError(pass, cause, action, begun));
  }
  if (writes) await pass.commit();
  if (outcome !== AWAITING_ANSWER) dropDoubt(pass, attempt);
  return outcome;
}

/** Asks a service that has just failed whether it is back, or each write of an outage would become a question. */
async function assertRecovered(pass: Pass, attempt: Attempt): Promise<void> {
  const { failing } = pass.traffic;
  const { probe } = attempt.action.integration;
  if (failing.size === 0 || !probe || isRepeatable(attempt.action)) return;
  const connection = connectionOf(attempt, pass.bindings) ?? "";
  if (!failing.has(connection)) return;
  const actor = await pass.actor();
  try {
    await pass.watch(() => probe(actor));
  } catch (error) {
    // A refusal is an answer, and the write may have leave for more than the probe has.
    if (!(error instanceof ActionError) || error.code === "uncertain" || error.code === "unavailable") throw error;
  }
  failing.delete(connection);
}

function asActionError(pass: Pass, error: unknown, action: CatalogAction, begun: boolean): ActionError {
  if (error instanceof ActionError) {
    return error.code === "uncertain" && !begun ? new ActionError("unavailable", error.message) : error;
  }
  pass.runtime.log.error({ err: error, action: action.name, run: pass.run.id }, "An action threw an unexpected error");
  const code = begun && action.risk !== "read" ? "uncertain" : "refused";
  return new ActionError(code, `${action.integration.title} failed unexpectedly: ${messageOf(error)}`);
}

async function recover(pass: Pass, attempt: Attempt, error: ActionError): Promise<Outcome> {
  const { site, action, call, attempts } = attempt;
  const { journal, run, runtime } = pass;
  const recovery = await recoveryFrom(pass, error, attempts, action, call, connectionOf(attempt, pass.bindings));
  if (recovery.do === "retry") {
    const wakeAt = runtime.now() + recovery.afterMs;
    journal.put(site, { status: "retrying", attempts, wakeAt, error: error.message });
    return { kind: "parked", wakeAt, busy: true };
  }
  if (recovery.do === "ask") {
    pass.traffic.failing.add(connectionOf(attempt, pass.bindings) ?? "");
    askAboutDoubt(pass, attempt, error.message);
    return journal.note(site, AWAITING_ANSWER);
  }
  const { code, message } = error;
  // A destination that incoming content chose says nothing about the health of the workflow.
  // Nor does a name that a model tried.
  const guessed = code === "resource_gone" && call.byModel?.usesSource === false;
  const lasting =
    isHealthCode(code) &&
    !guessed &&
    !isDispensable(action, call) &&
    !hasUntrustedDestination(call, action, pass.definition, runtime.catalog);
  if (lasting && !run.dryRun) pass.stage((tx) => flagWorkflow(tx, run.workflowId, { code, message }));
  journal.put(site, { status: "failed", attempts, error: message });
  return { ...failed(message), lasting };
}
