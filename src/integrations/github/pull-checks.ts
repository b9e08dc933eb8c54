/** The checks that fail on a pull request's latest commit. */

import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf } from "../../common/words.js";
import type { Call } from "../../workflow/catalog/action.js";
import { type GitHub, type Request, readPages } from "./api.js";
import { repositoryPath } from "./repositories.js";

const FAILED = ["failure", "error", "timed_out", "startup_failure"];
const TOLD = "told of unread checks";

type Check = { name: string; conclusion: string | null };

const checkSchema = z.object({ name: z.string().catch("a check"), conclusion: z.string().nullable() });
const checkRuns = z.object({ check_runs: z.array(checkSchema) }).transform(({ check_runs }) => check_runs);
const statuses = z
  .object({ statuses: z.array(z.object({ context: z.string(), state: z.string() })) })
  .transform((reply) => reply.statuses.map(({ context, state }) => ({ name: context, conclusion: state })));
/** GitHub gives the newest first, and only a workflow's last run counts. */
const workflowRuns = z
  .object({ workflow_runs: z.array(checkSchema) })
  .transform(({ workflow_runs: runs }) =>
    runs.filter(({ name }, at) => runs.findIndex((run) => run.name === name) === at),
  );

/** `refused` gathers what the token may not read. Without check runs, it goes by the runs of GitHub Actions. */
export async function failingChecks(
  github: GitHub,
  { repository, sha }: { repository: string; sha: string },
  signal: AbortSignal,
  refused: Set<string>,
): Promise<string[]> {
  const read = async (request: Request<Check[]>): Promise<Check[]> =>
    (await readPages(github, { ...request, path: repositoryPath(github, repository) + request.path, signal })).entries;
  const ifAllowed = (what: string, request: Request<Check[]>): Promise<Check[] | undefined> =>
    read(request).catch((error: unknown) => {
      if (!(error instanceof ActionError && error.code === "scope_missing")) throw error;
      refused.add(what);
      return undefined;
    });
  const runs =
    (await ifAllowed("check runs", { path: `/commits/${sha}/check-runs`, reply: checkRuns })) ??
    (await read({ path: "/actions/runs", query: { head_sha: sha }, reply: workflowRuns }));
  const reported = (await ifAllowed("commit statuses", { path: `/commits/${sha}/status`, reply: statuses })) ?? [];
  const failed = [...runs, ...reported].filter(({ conclusion }) => FAILED.includes(conclusion ?? ""));
  return [...new Set(failed.map(({ name }) => name))];
}

export function describeRefusal(refused: Set<string>, place: string): string {
  return `The GitHub token may not read ${listOf([...refused])} in ${place}, so I can miss failures outside GitHub Actions. If you use other CI, ask an admin for a classic token with the repo scope.`;
}

export async function tellOfRefusal(refused: Set<string>, place: string, call: Call): Promise<void> {
  if (refused.size === 0 || (await call.recall(TOLD))) return;
  call.tellOwner(describeRefusal(refused, place));
  call.remember(TOLD, true);
}
