import { asText, isEmpty, isObject } from "../../../common/json.js";
import { called, count, oneLine } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import type { User } from "../../../store/people/users.js";
import { countFailures, failedTitles, unretriedFailures } from "../../../store/runs/failures.js";
import { getRun, type Run } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { getWorkflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { summarize } from "../../../workflow/runs/summary.js";
import { type Button, bullets, type Card, plainCard } from "../../messages/card.js";
import { runResultCard } from "./run-result.js";

const MAX_LISTED = 20;
const MAX_REASONS = 3;

/** What a run failed on: its items, or else what started it. */
async function subjectsOf(tx: Tx, run: Run): Promise<string[]> {
  const titles = await failedTitles(tx, run.id, MAX_LISTED);
  const { payload = null } = isObject(run.trigger?.shown) ? run.trigger.shown : {};
  if (titles.length > 0 || isEmpty(payload)) return titles.map((title) => oneLine(title, 120));
  return [oneLine((isObject(payload) && asText(payload.title)) || summarize(payload), 120)];
}

function shortened(lines: string[], total: number): string[] {
  const shown = lines.slice(0, MAX_LISTED);
  return total > shown.length ? [...shown, `…and ${(total - shown.length).toLocaleString("en-US")} more`] : shown;
}

/** Counts and lists the runs that failed together, beginning with the run `first`. */
export async function failuresCard(tx: Tx, catalog: Catalog, owner: User, first: string): Promise<Card> {
  const [{ listed, unretried }, run] = [await countFailures(tx, first), await getRun(tx, first)];
  const { name, deletedAt } = await getWorkflow(tx, run.workflowId);
  if (unretried === 0)
    return plainCard(`${called(name)}: ${count(listed, "run")} failed, and ${listed === 1 ? "was" : "were"} retried.`);
  if (listed === 1) {
    const { summary, blocks } = await runResultCard(tx, catalog, first);
    return {
      summary,
      blocks: [...blocks, ...bullets("Not done", shortened(await subjectsOf(tx, run), run.counts.failed))],
    };
  }

  const runs = await unretriedFailures(tx, first, MAX_LISTED);
  const lines: string[] = [];
  for (const each of runs) {
    const subjects = await subjectsOf(tx, each);
    const named =
      oneLine(subjects.join("; "), 200) || `The run of ${describeInstant(each.createdAt, owner.timezone, tx.now)}`;
    lines.push(each.counts.failed > 1 ? `${count(each.counts.failed, "item")}: ${named}` : named);
  }
  const reasons = [...new Set(runs.flatMap(({ note }) => note ?? []))].slice(0, MAX_REASONS);
  const summary = [`${called(name)}: ${count(unretried, "run")} failed.`, ...reasons].join(" ");
  const retry: Button = { label: "Retry all", press: { do: "retry_all", run: first }, style: "primary" };
  const list = bullets("Not done", shortened(lines, unretried));
  const buttons = deletedAt === null ? [retry] : [];
  return { summary, blocks: [{ lines: [summary] }, ...list.map((block) => ({ ...block, buttons }))] };
}
