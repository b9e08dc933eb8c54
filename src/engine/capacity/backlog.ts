import type { JsonObject } from "../../common/json.js";
import { claimedKeys, claimItem, closeClaim } from "../../store/runs/claims.js";
import { createRun } from "../../store/runs/runs.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import { AGENT_ACTION } from "../../workflow/format/agent-task.js";
import { itemKey, toItem } from "../../workflow/item.js";
import { entriesOf } from "../../workflow/values/values.js";
import { claimOf } from "../items/handling.js";
import { isCut, noteCut, reportCut } from "../items/skips.js";
import type { Site } from "../passes/journal.js";
import type { Pass } from "../passes/pass.js";

/** One start leads to at most this many runs. What they do not reach waits for the next start. */
const MAX_BATCHES = 25;

function takesItems({ definition }: Pass): boolean {
  return outlineOf(definition).all.some(({ kind }) => kind === "rules" || kind === "gate");
}

/** Another run would do nothing again but read, sort and handle items. */
function onlyHandlesItems({ definition, runtime }: Pass): boolean {
  return outlineOf(definition).all.every((node) =>
    node.kind === "action"
      ? node.action !== AGENT_ACTION && runtime.catalog.actions.get(node.action)?.risk === "read"
      : node.kind !== "approval" && node.kind !== "wait",
  );
}

/** Returns whether the read was cut short in a way that a later run makes up for. */
export function noteBacklog(
  pass: Pass,
  { stepId, scope }: Site,
  { backlog }: CatalogAction,
  input: JsonObject,
  output: JsonObject,
): boolean {
  const { run } = pass;
  if (!backlog || scope || !isCut(output) || !(takesItems(pass) || backlog.givesOnce(input))) return false;
  const rest = backlog.rest(output);
  const goesOn = backlog.isBounded(input) && takesItems(pass) && onlyHandlesItems(pass);
  const waits = backlog.givesOnce(input) || !backlog.isBounded(input);
  const ifLeft = waits
    ? `${rest} for the next run. If this keeps happening, run it more often.`
    : `${rest}, and the next run may not look back that far. Check by hand, or raise the search's limit.`;
  if (goesOn && run.dryRun) noteCut(pass, stepId, `${rest}, which a real run would go on with.`);
  else if (goesOn) run.skips = { ...run.skips, backlog: { stepId, read: Number(output.count), rest, ifLeft } };
  else reportCut(pass, stepId, ifLeft);
  return true;
}

/**
 * Call it once the run has done all that it can by itself. The rest of a backlog gets a run of its own, which has
 * limits of its own and does not wait for this one's questions.
 */
export async function carryOn(pass: Pass, failed: boolean): Promise<void> {
  const { run, trigger } = pass;
  if (!run.skips?.backlog) return;
  const { stepId, read, rest, ifLeft } = run.skips.backlog;
  const workflow = await pass.commit((tx) => getWorkflow(tx, run.workflowId));
  run.skips = { ...run.skips, backlog: undefined };
  const batch = Number(trigger.batch ?? 1) + 1;
  const stillWanted = workflow.status === "active" ? workflow.liveVersion === run.version : run.startedBy !== null;
  // What failed is read again, so a run in which most did would only be repeated. So would one that got nothing.
  if (failed || read === 0 || run.counts.failed * 2 > read || batch > MAX_BATCHES || !stillWanted)
    return reportCut(pass, stepId, ifLeft);

  noteCut(pass, stepId, `${rest}. I'm going on with that now.`);
  const { version, startKind, startedBy, replyTo, lastSuccessAt } = run;
  const inherited = { version, startKind, startedBy, replyTo, lastSuccessAt, parentRunId: run.id };
  pass.stage((tx) =>
    createRun(tx, workflow, { ...inherited, skips: { carriedOn: true }, trigger: { ...trigger, batch } }),
  );
}

/** Marks as seen what a read gave and no step took, or it would come again in every run and crowd out the rest. */
export function passOverUntaken(pass: Pass): void {
  const { definition, journal, run, runtime } = pass;
  if (run.dryRun || (run.setbacks > 0 && !takesItems(pass))) return;
  for (const node of outlineOf(definition).all) {
    const backlog = node.kind === "action" ? runtime.catalog.actions.get(node.action)?.backlog : undefined;
    const entry = backlog && journal.get(node.id);
    if (entry?.status !== "success" || !backlog?.givesOnce(journal.read(entry.input) as JsonObject)) continue;
    const items = (entriesOf(journal.read(entry.output)) ?? []).map(toItem);
    pass.stage(async (tx) => {
      const claimed = await claimedKeys(tx, run.workflowId, items);
      for (const item of items.filter((candidate) => !claimed.has(itemKey(candidate)))) {
        const claim = claimOf(pass, { item, stepId: node.id, path: node.id });
        if (await claimItem(tx, claim)) await closeClaim(tx, claim, "handled");
      }
    });
  }
}
