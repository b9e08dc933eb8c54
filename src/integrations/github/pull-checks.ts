/** The checks that fail on a pull request's latest commit. */

import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf } from "../../common/words.js";
import type { Call } from "../../workflow/catalog/action.js";
import { type GitHub, type Request, readPages } from "./api.js";
import { repositoryPath } from "./repositories.js";

const FAILED = ["failure", "error", "timed_out", "startup_failure"];
const TOLD = "told of unread checks";

/** `suite` is shared by the jobs of one run of a workflow. */
type Check = { name: string; conclusion: string | null; suite?: number | undefined };

const checkSchema = z.object({ name: z.string().catch("a check"), conclusion: z.string().nullable() });
const checkRuns = z
  .object({ check_runs: z.array(checkSchema.extend({ check_suite: z.object({ id: z.number() }).nullable() })) })
  .transform((reply) => reply.check_runs.map((run): Check => ({ ...run, suite: run.check_suite?.id })));
const statuses = z
  .object({ statuses: z.array(z.object({ context: z.string(), state: z.string() })) })
  .transform((reply) => reply.statuses.map(({ context, state }): Check => ({ name: context, conclusion: state })));
const runSchema = checkSchema.extend({
  workflow_id: z.number(),
  event: z.string(),
  check_suite_id: z.number().optional(),
});
const workflowRuns = z.object({ workflow_runs: z.array(runSchema) }).transform((reply) => reply.workflow_runs);
type WorkflowRun = z.infer<typeof runSchema>;

/** GitHub gives the newest first, and only a workflow's last run for each event counts. */
function isSuperseded(run: WorkflowRun, runs: WorkflowRun[]): boolean {
  return runs.find(({ workflow_id, event }) => workflow_id === run.workflow_id && event === run.event) !== run;
}

function hasFailed({ conclusion }: Check): boolean {
  return FAILED.includes(conclusion ?? "");
}

/** `refused` gathers what the token may not read. Without check runs, it goes by the runs of GitHub Actions. */
export async function failingChecks(
  github: GitHub,
  { repository, sha }: { repository: string; sha: string },
  signal: AbortSignal,
  refused: Set<string>,
): Promise<string[]> {
  const read = async <Entry>(request: Request<Entry[]>): Promise<Entry[]> =>
    (await readPages(github, { ...request, path: repositoryPath(github, repository) + request.path, signal })).entries;
  const ifAllowed = <Entry>(what: string, request: Request<Entry[]>): Promise<Entry[] | undefined> =>
    read(request).catch((error: unknown) => {
      if (!(error instanceof ActionError && error.code === "scope_missing")) throw error;
      refused.add(what);
      return undefined;
    });
  const jobs = await ifAllowed("check runs", { path: `/commits/${sha}/check-runs`, reply: checkRuns });
  // A workflow that starts again on the same commit, as when a title is mended, leaves its earlier jobs listed.
  const mayBeStale = jobs?.some(
    (job) => hasFailed(job) && jobs.some((other) => other !== job && other.name === job.name),
  );
  const runs =
    !jobs || mayBeStale ? await read({ path: "/actions/runs", query: { head_sha: sha }, reply: workflowRuns }) : [];
  const current =
    jobs?.filter(({ suite }) => !runs.some((run) => run.check_suite_id === suite && isSuperseded(run, runs))) ??
    runs.filter((run) => !isSuperseded(run, runs));
  const reported = (await ifAllowed("commit statuses", { path: `/commits/${sha}/status`, reply: statuses })) ?? [];
  return [...new Set([...current, ...reported].filter(hasFailed).map(({ name }) => name))];
}

export function describeRefusal(refused: Set<string>, place: string): string {
  return `The GitHub token may not read ${listOf([...refused])} in ${place}, so I can miss failures outside GitHub Actions. If you use other CI, ask an admin for a classic token with the repo scope.`;
}

export async function tellOfRefusal(refused: Set<string>, place: string, call: Call): Promise<void> {
  if (refused.size === 0 || (await call.recall(TOLD))) return;
  call.tellOwner(describeRefusal(refused, place));
  call.remember(TOLD, true);
}
