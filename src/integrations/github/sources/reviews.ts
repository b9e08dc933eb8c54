/** Reviews are in no list of a repository, so they are read from each pull request that was updated. */

import { z } from "zod";
import type { Watch } from "../../../workflow/catalog/event-source.js";
import type { Happening, History } from "../../../workflow/catalog/high-water.js";
import { type GitHub, readPages, unlessNotFound, userSchema } from "../api.js";
import { issueItem, issueSchema } from "../issue-item.js";
import { loginOf } from "../people.js";
import { repositoryPath } from "../repositories.js";

/** Each costs a request. */
const MAX_PULLS = 200;
const SAMPLED_PULLS = 10;

const VERDICTS: Record<string, string> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes requested",
  COMMENTED: "reviewed",
};

const updatedSchema = z.array(z.looseObject({ number: z.int(), updated_at: z.string() }));
const reviewsSchema = z.array(
  z.object({ id: z.number(), user: userSchema.nullable(), state: z.string(), submitted_at: z.string().nullish() }),
);

export const REVIEW_CHANGES = ["approved", "changes_requested", "reviewed"];

export function reviewHistory(change: string, github: GitHub, { found, signal, now }: Watch): History {
  const repository = found("repository").id;
  const path = `${repositoryPath(github, repository)}/pulls`;

  async function reviewsOf(raw: z.infer<typeof updatedSchema>[number]): Promise<Happening[]> {
    const update = { key: `${repository}#${raw.number}@${raw.updated_at}`, at: Date.parse(raw.updated_at) };
    const pull = issueSchema.safeParse(raw).data;
    if (!pull) return [{ ...update, unreadable: `${repository}#${raw.number}` }];
    const request = { path: `${path}/${pull.number}/reviews`, reply: reviewsSchema, signal };
    const reviews = (await readPages(github, request).catch(unlessNotFound))?.entries ?? [];
    const happenings = reviews.flatMap(({ id, user, state, submitted_at }): Happening[] => {
      // An author's reply to a comment on a line is stored as a review too.
      const isReview = VERDICTS[state] && loginOf(user) !== loginOf(pull.user);
      if (!submitted_at || !isReview || (change !== "reviewed" && change !== state.toLowerCase())) return [];
      const event: Happening["event"] = async () => {
        const item = await issueItem({ ...pull, pull_request: {} }, repository, github, now, user ? [user] : []);
        const text = `${VERDICTS[state]} by ${loginOf(user)}`;
        return { item: { ...item, revision: `review ${id}`, change, text, happened_at: submitted_at } };
      };
      return [{ key: `${repository}/reviews/${id}`, at: Date.parse(submitted_at), event }];
    });
    return [update, ...happenings];
  }

  return async (from) => {
    const isPast = ({ updated_at }: { updated_at: string }): boolean => Date.parse(updated_at) < (from ?? 0);
    const query = { state: "all", sort: "updated", direction: "desc" };
    const request = { path, query, reply: updatedSchema, signal };
    const { entries, more } = await readPages(github, request, (pull) => from === undefined || isPast(pull));
    const updated = entries.filter((pull) => !isPast(pull));
    const happenings: Happening[] = [];
    for (const pull of updated.slice(0, from === undefined ? SAMPLED_PULLS : MAX_PULLS))
      happenings.push(...(await reviewsOf(pull)));
    return { happenings, more: more || updated.length > MAX_PULLS };
  };
}
