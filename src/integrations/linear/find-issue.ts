import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import type { Call } from "../../workflow/catalog/action.js";
import { type Linear, NoSuchIssue, send } from "./api.js";
import { reachableTeams } from "./teams.js";

const IDENTIFIER = /(?:^#?|\/issue\/)([a-z\d]+)[ -](\d+)(?:$|[/?#|>])/i;

const idSchema = z.object({ id: z.string() });
const issueSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  url: z.string(),
  trashed: z.boolean().nullish(),
  team: idSchema,
  state: idSchema,
  assignee: idSchema.nullable(),
  priority: z.number(),
  labels: z.object({ nodes: z.array(idSchema) }),
});

export type Issue = z.infer<typeof issueSchema>;

export const issueQuery = {
  text: `query Issue($id: String!) { issue(id: $id) {
    id identifier url trashed priority team { id } state { id } assignee { id } labels(first: 250) { nodes { id } }
  } }`,
  data: z.object({ issue: issueSchema }),
};

/** A deleted ticket, or one in a team that is not shared, gets the same answer as one that does not exist. */
export async function findIssue(written: string, linear: Linear, call: Call): Promise<Issue> {
  const [, key, number] = IDENTIFIER.exec(written) ?? [];
  const id = key ? `${key.toUpperCase()}-${number}` : z.uuid().safeParse(written).data;
  if (!id) throw new ActionError("refused", `${quote(written)} is not a Linear ticket. Write it like ENG-12.`);
  try {
    const { issue } = await send(linear, issueQuery, { id }, call.signal);
    const teams = call.owner.admin ? [issue.team] : await reachableTeams(linear, call.owner, call.signal);
    if (!issue.trashed && teams.some((team) => team.id === issue.team.id)) return issue;
  } catch (error) {
    if (!(error instanceof NoSuchIssue)) throw error;
  }
  throw new ActionError("refused", `I can't find the ticket ${id} in the Linear teams that are open to you.`);
}
