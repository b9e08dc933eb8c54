import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { type GitHub, readPages, send, userSchema } from "./api.js";
import { isReachable, repositoryPath } from "./repositories.js";

/** What a search result and a full pull request have in common. */
const summarySchema = z.object({
  number: z.int(),
  title: z.string(),
  html_url: z.string(),
  user: userSchema.nullable(),
  draft: z.boolean().optional(),
  labels: z.array(z.object({ name: z.string() })),
  created_at: z.string(),
});

export const pullSchema = summarySchema.extend({
  updated_at: z.string(),
  merged_at: z.string().nullish(),
  base: z.object({ ref: z.string() }).optional(),
  head: z.object({ sha: z.string() }),
  assignees: z.array(userSchema).nullish(),
  requested_reviewers: z.array(userSchema).nullish(),
  requested_teams: z.array(z.object({ slug: z.string() })).nullish(),
});

export type Pull = z.infer<typeof pullSchema>;

export interface Candidate extends z.infer<typeof summarySchema> {
  repository: string;
  /** The login of the person whose reviews are listed. */
  reviewer: string | undefined;
  /** The reviewer was asked, by name or through a team. */
  needsMe: boolean;
  load(): Promise<Pull> | Pull;
}

export type Candidates = { entries: Candidate[]; more: boolean };

const searchSchema = z
  .object({ incomplete_results: z.boolean(), items: z.array(summarySchema.extend({ repository_url: z.string() })) })
  .transform(({ incomplete_results, items }) => {
    if (incomplete_results) throw new ActionError("unavailable", "GitHub's search ran out of time.");
    return items;
  });

/** Only the search knows which teams a person is in. */
export async function waitingFor(
  github: GitHub,
  login: string,
  signal: AbortSignal,
  within?: string,
): Promise<Candidates> {
  const q = `is:pr is:open archived:false review-requested:${login}${within ? ` repo:${within}` : ""}`;
  const query = { q, sort: "created", order: "asc" };
  const { entries, more } = await readPages(github, { path: "/search/issues", query, reply: searchSchema, signal });
  const found = entries.map(({ repository_url, ...summary }): Candidate => {
    const repository = repository_url.split("/").slice(-2).join("/");
    const load = (): Promise<Pull> =>
      send(github, {
        path: `${repositoryPath(github, repository)}/pulls/${summary.number}`,
        reply: pullSchema,
        signal,
      });
    return { ...summary, repository, reviewer: login, needsMe: true, load };
  });
  return { entries: found.filter(({ repository }) => isReachable(github, repository)), more };
}

export async function openIn(
  github: GitHub,
  repository: string,
  signal: AbortSignal,
  login?: string,
): Promise<Candidates> {
  const path = `${repositoryPath(github, repository)}/pulls`;
  const query = { state: "open", sort: "created", direction: "asc" };
  const { entries, more } = await readPages(github, { path, query, reply: z.array(pullSchema), signal });
  const asksTeams = login && entries.some(({ requested_teams }) => requested_teams?.length);
  const searched = asksTeams ? (await waitingFor(github, login, signal, repository)).entries : [];
  const waiting = new Set(searched.map(({ number }) => number));
  const needsMe = ({ number, requested_reviewers }: Pull): boolean =>
    waiting.has(number) || Boolean(requested_reviewers?.some((user) => user.login === login));
  return {
    entries: entries.map((pull) => ({
      ...pull,
      repository,
      reviewer: login,
      needsMe: needsMe(pull),
      load: () => pull,
    })),
    more,
  };
}
