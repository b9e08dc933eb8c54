import { perform } from "../../../../assistant/operation.js";
import { cancelRun, replayRun, retryRun } from "../../../../assistant/runs/operations.js";
import { replayCaution } from "../../../../assistant/runs/views.js";
import { type ConsoleRoute, page, post } from "../../page.js";
import { PATHS } from "../../paths.js";
import { comparePages } from "./compare.js";
import { downloadRun } from "./export.js";
import { runPage } from "./run-page.js";

const ROUTE = PATHS.run(":id");

export const runPages: ConsoleRoute[] = [
  runPage,
  ...comparePages,
  page(`${ROUTE}/export`, downloadRun),
  post(`${ROUTE}/cancel`, async ({ context, caller, param, confirmed }) => {
    if (!confirmed) {
      const consequence = "Its open questions are closed. What it has already done stays done.";
      return { question: "Cancel this run?", consequence, yes: "Cancel run" };
    }
    await perform(cancelRun, context, caller, { id: param("id") });
    return { redirect: PATHS.run(param("id")), notice: "Cancelled. What it had already done stays done." };
  }),
  post(`${ROUTE}/retry`, async ({ context, caller, param, field }) => {
    const { run_id: id } = await perform(retryRun, context, caller, {
      id: param("id"),
      from_step: field("from") || undefined,
      version: field("version") ? Number(field("version")) : undefined,
    });
    await context.follow(id, { briefly: true });
    return { redirect: PATHS.run(id), notice: "This is the retry. It repeats no write that had finished." };
  }),
  post(`${ROUTE}/replay`, async ({ context, caller, param, confirmed }) => {
    const caution = !confirmed && (await replayCaution(context, caller, param("id")));
    if (caution) return caution;
    const { run_id: id } = await perform(replayRun, context, caller, {
      id: param("id"),
      confirm: confirmed,
    });
    await context.follow(id, { briefly: true });
    return { redirect: PATHS.run(id), notice: "This is the replay." };
  }),
];
