import { isObject } from "../../../common/json.js";
import { called, clip, quote } from "../../../common/words.js";
import { sampleSchema } from "../../../integrations/data/sample.js";
import { gatherFromSteps } from "../../../store/runs/run-steps.js";
import { getRun, type Run } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { getVersion } from "../../../store/workflows/versions.js";
import { getWorkflow } from "../../../store/workflows/workflows.js";
import { outlineOf } from "../../../workflow/analysis/outline.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { AGENT_ACTION, actionAtPath } from "../../../workflow/format/agent-task.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { describeInput } from "../../../workflow/preview/describe.js";
import { namesIn, withKnownNames } from "../../../workflow/preview/mentions.js";
import { describeCuts, describeRepeats } from "../../../workflow/runs/skips.js";
import { type Block, bullets, type Card, plainCard } from "../../messages/card.js";
import { draftButtons } from "../../workflows/cards/draft.js";
import { isOpenDraft } from "../../workflows/drafting/left-out.js";
import { summaryOf } from "../summaries.js";
import { outcomeBlocks } from "./digest.js";

const MAX_STEP_LENGTH = 10_000;
const MAX_PREVIEWED_STEPS = 20;
const MAX_SAMPLES = 3;
const MAX_SAMPLE_LENGTH = 1500;

async function previewedSteps(tx: Tx, run: Run, definition: Definition, catalog: Catalog): Promise<string[]> {
  const { byId } = outlineOf(definition);
  // A mention that a step fills in has no name of its own, but the definition may give one.
  const names = namesIn(JSON.stringify(definition));
  const lines = await gatherFromSteps(tx, run.id, ({ status, stepId, path, input, output }) => {
    const step = byId.get(stepId);
    if (step?.kind === "action" && step.action === AGENT_ACTION && path === stepId && isObject(output?.shown)) {
      return [`Answer ${quote(String(output.shown.text), 2000)}`];
    }
    const node = status === "previewed" ? byId.get(stepId) : undefined;
    const [given, result] = [input?.shown, output?.shown];
    if (node?.kind === "approval" && isObject(result)) return [`Ask for approval: ${quote(String(result.message))}`];
    const action = node?.kind === "action" ? catalog.actions.get(actionAtPath(path) ?? node.action) : undefined;
    if (!action || !isObject(given)) return [];
    return [
      `${withKnownNames(clip(describeInput(action, given), MAX_STEP_LENGTH), names)}${isObject(result) && result.would_ask ? ", after asking you" : ""}`,
    ];
  });
  const more = lines.length - MAX_PREVIEWED_STEPS;
  return more > 0 ? [...lines.slice(0, MAX_PREVIEWED_STEPS), `…and ${more} more`] : lines;
}

/** What the steps say that they read, so that a person can see whether it is the right thing. */
async function sampleBlocks(tx: Tx, run: Run): Promise<Block[]> {
  const samples = await gatherFromSteps(tx, run.id, ({ status, output }) => {
    const result = output?.shown;
    return (status === "success" && isObject(result) && sampleSchema.safeParse(result.sample).data) || [];
  });
  return samples
    .slice(0, MAX_SAMPLES)
    .map(({ heading, text }) => ({ lines: [[{ strong: heading }], ...clip(text, MAX_SAMPLE_LENGTH).split("\n")] }));
}

async function trialCard(tx: Tx, run: Run, definition: Definition, catalog: Catalog): Promise<Card> {
  const workflow = await getWorkflow(tx, run.workflowId);
  const summary = `Dry run of ${called(definition.name)}. Nothing was changed.`;
  const found = [
    ...(await sampleBlocks(tx, run)),
    ...(await outcomeBlocks(tx, run)),
    ...bullets("It would", await previewedSteps(tx, run, definition, catalog)),
    ...describeCuts(run.skips).map((cut) => ({ lines: [cut] })),
  ];
  const stopped = run.status === "failed" ? `It stopped early. ${run.note}` : run.note;
  const ending = stopped ?? (found.length === 0 ? "There is nothing for it to do right now." : undefined);
  const buttons = isOpenDraft(workflow, run.version) ? await draftButtons(tx, workflow, run.version) : [];
  const footer: Block[] = ending || buttons.length > 0 ? [{ lines: [ending ?? "Happy with that?"], buttons }] : [];
  return { summary, blocks: [{ lines: [[{ strong: summary }]] }, ...found, ...footer] };
}

export async function runResultCard(tx: Tx, catalog: Catalog, runId: string): Promise<Card> {
  const run = await getRun(tx, runId);
  const { definition } = await getVersion(tx, run.workflowId, run.version);
  if (run.dryRun) return trialCard(tx, run, definition, catalog);
  const sorts = outlineOf(definition).all.some(({ kind }) => kind === "classify");
  const idle = sorts && run.status === "success" && Object.values(run.counts).every((amount) => amount === 0);
  const skipped = [...describeRepeats(run.skips), ...describeCuts(run.skips)];
  const fault = run.finishedAt === null && run.note ? ` Something went wrong: ${run.note}` : "";
  const text = `${called(definition.name)}: ${idle ? ["Nothing new to handle.", ...skipped].join(" ") : await summaryOf(tx, run)}${fault}`;
  const { deletedAt } = await getWorkflow(tx, run.workflowId);
  const retriable = deletedAt === null && (run.status === "failed" || run.status === "partial_success");
  return plainCard(text, retriable ? [{ label: "Try again", press: { do: "retry", run: run.id } }] : []);
}
