import { z } from "zod";
import { userSchema } from "./api.js";
import type { Pull } from "./pulls.js";

export const pullEventsSchema = z.array(
  z.object({
    event: z.string(),
    created_at: z.string(),
    requested_reviewer: userSchema.nullish(),
    requested_team: z.object({ slug: z.string() }).nullish(),
  }),
);
type PullEvent = z.infer<typeof pullEventsSchema>[number];

/** Since when it has waited for the `reviewer`, or else for whoever has been awaited longest. A draft waits for nobody. */
export function waitingSince(pull: Pull, events: PullEvent[], reviewer: string | undefined): number {
  const latest = (kind: string, fits: (event: PullEvent) => boolean = () => true): number =>
    Math.max(
      Date.parse(pull.created_at),
      ...events.filter((each) => each.event === kind && fits(each)).map(({ created_at }) => Date.parse(created_at)),
    );
  const logins = pull.requested_reviewers?.map(({ login }) => login) ?? [];
  const isNamed = reviewer !== undefined && logins.includes(reviewer);
  // A reviewer who is not named was asked through a team.
  const people = reviewer === undefined ? logins : isNamed ? [reviewer] : [];
  const teams = isNamed ? [] : (pull.requested_teams ?? []);
  const asked = [
    ...people.map((login) => latest("review_requested", (each) => each.requested_reviewer?.login === login)),
    ...teams.map(({ slug }) => latest("review_requested", (each) => each.requested_team?.slug === slug)),
  ];
  return Math.max(asked.length > 0 ? Math.min(...asked) : latest("review_requested"), latest("ready_for_review"));
}
