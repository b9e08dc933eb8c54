/** What other CI services report, as check runs or as commit statuses. GitHub lists those only for one commit at a time. */

import { z } from "zod";
import { HOUR } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import type { Watch } from "../../../workflow/catalog/event-source.js";
import type { Happening, History } from "../../../workflow/catalog/high-water.js";
import type { Item } from "../../../workflow/item.js";
import { type GitHub, NotFound, type Request, readPages, type User, userSchema } from "../api.js";
import { repositoryPath } from "../repositories.js";

/** How long after a push its checks are still looked at. */
const LAG_MS = 2 * HOUR;
/** Each push costs two requests. Those that were looked at before make way for new ones. */
const MAX_EARLIER_PUSHES = 20;
const MAX_PUSHES = 100;

export interface Failure {
  id: string;
  revision: string;
  name: string;
  about: string;
  branch: string | null;
  url: string | null;
  actor: User | null | undefined;
  at: string;
}

const pushSchema = z.object({
  id: z.number(),
  ref: z.string(),
  after: z.string(),
  timestamp: z.string(),
  activity_type: z.string(),
  actor: userSchema.nullish(),
});
type Push = z.infer<typeof pushSchema>;
type Report = Pick<Failure, "id" | "name" | "url" | "at">;

const checkRunSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  completed_at: z.string().nullable(),
  html_url: z.string().nullable(),
  app: z.object({ slug: z.string().optional() }).nullable(),
});
const failedRuns = z.object({ check_runs: z.array(checkRunSchema) }).transform(({ check_runs }) =>
  check_runs.flatMap(({ id, name, conclusion, completed_at: at, html_url: url, app }): Report[] =>
    // A run of GitHub Actions is told as a whole, and not job by job.
    at && app?.slug !== "github-actions" && (conclusion === "failure" || conclusion === "timed_out")
      ? [{ id: `checks/${id}`, name, url, at }]
      : [],
  ),
);

const statusSchema = z.object({
  id: z.number(),
  context: z.string(),
  state: z.string(),
  target_url: z.string().nullable(),
  updated_at: z.string(),
});
const failedStatuses = z
  .object({ statuses: z.array(statusSchema) })
  .transform(({ statuses }) =>
    statuses.flatMap(({ id, context: name, state, target_url: url, updated_at: at }): Report[] =>
      state === "failure" || state === "error" ? [{ id: `statuses/${id}`, name, url, at }] : [],
    ),
  );

/** `refused` gathers what the token may not read, which must not stop the rest. */
export function outsideChecks(
  github: GitHub,
  { found, signal }: Watch,
  itemOf: (failure: Failure) => Promise<Item>,
  refused: Set<string>,
): History {
  const repository = found("repository").id;
  const path = repositoryPath(github, repository);

  async function read<Entry>(
    what: string,
    request: Request<Entry[]>,
    isPast?: (entry: Entry) => boolean,
  ): Promise<Entry[]> {
    if (refused.has(what)) return [];
    try {
      return (await readPages(github, { ...request, path: `${path}${request.path}`, signal }, isPast)).entries;
    } catch (error) {
      if (error instanceof ActionError && error.code === "scope_missing") refused.add(what);
      else if (!(error instanceof NotFound)) throw error;
      return [];
    }
  }

  async function failuresOf(sha: string, pushes: Push[]): Promise<Happening[]> {
    const reports = [
      ...(await read("check runs", { path: `/commits/${sha}/check-runs`, reply: failedRuns })),
      ...(await read("commit statuses", { path: `/commits/${sha}/status`, reply: failedStatuses })),
    ];
    return reports.map((report) => {
      const at = Date.parse(report.at);
      // A commit can be on several branches, and the last push before the failure set it off.
      const { ref, actor } = pushes.find(({ timestamp }) => Date.parse(timestamp) <= at) ?? (pushes[0] as Push);
      const branch = ref.replace(/^refs\/heads\//, "");
      const failure = { ...report, revision: report.at, about: `commit ${sha.slice(0, 7)}`, branch, actor };
      return {
        key: `${repository}/${report.id}/${report.at}`,
        at,
        event: async () => ({ item: await itemOf(failure) }),
      };
    });
  }

  return async (from) => {
    const isBefore = ({ timestamp }: Push, lag: number): boolean =>
      from === undefined || Date.parse(timestamp) + lag < from;
    const all = await read("pushes", { path: "/activity", reply: z.array(pushSchema) }, (push) =>
      isBefore(push, LAG_MS),
    );
    const wanted = all
      .filter(({ activity_type }) => activity_type !== "branch_deletion")
      .filter((push) => from === undefined || !isBefore(push, LAG_MS))
      .filter((push, index) => index < MAX_EARLIER_PUSHES || !isBefore(push, 0));
    const pushes = wanted.slice(0, MAX_PUSHES);
    const happenings: Happening[] = pushes.map(({ id, timestamp }) => ({
      key: `${repository}/pushes/${id}`,
      at: Date.parse(timestamp),
    }));
    for (const sha of new Set(pushes.map(({ after }) => after)))
      happenings.push(
        ...(await failuresOf(
          sha,
          pushes.filter(({ after }) => after === sha),
        )),
      );
    return { happenings, more: wanted.length > MAX_PUSHES };
  };
}
