import { z } from "zod";
import type { Finder } from "../../workflow/catalog/action.js";
import type { Linear } from "./api.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { plain, reachableTeams } from "./teams.js";

const idSchema = z.object({ id: z.string() });
const labelSchema = idSchema.extend({
  name: z.string(),
  isGroup: z.boolean(),
  parent: idSchema.nullish(),
  team: idSchema.nullish(),
});
export type Label = z.infer<typeof labelSchema>;

const labelListing = {
  text: `query Labels($first: Int!, $after: String) {
    issueLabels(first: $first, after: $after) { nodes { id name isGroup parent { id } team { id } } ${PAGE_INFO} }
  }`,
  data: pageOf(labelSchema),
  pageSize: 250,
  maxPages: 20,
};

/** A ticket can have its team's labels and the workspace's, but no group of labels. */
export async function findLabels(
  names: string[],
  teamId: string,
  linear: Linear,
  signal: AbortSignal,
): Promise<{ found: Label[]; unknown: string[] }> {
  const { nodes } = names.length > 0 ? await readPages(linear, labelListing, {}, signal) : { nodes: [] };
  const usable = nodes.filter(({ isGroup, team }) => !isGroup && (!team || team.id === teamId));
  const named = (wanted: string): Label | undefined => usable.find(({ name }) => plain(name) === plain(wanted));
  return {
    found: [...new Set(names.flatMap((name) => named(name) ?? []))],
    unknown: names.filter((name) => !named(name)),
  };
}

export function firstOfEachGroup(labels: Label[]): Label[] {
  return labels.filter(
    (label) => !label.parent || labels.find(({ parent }) => parent?.id === label.parent?.id) === label,
  );
}

/** Each team has its own, so only the name is settled before the ticket is known. */
export const labelFinder: Finder<Linear> = {
  noun: "Linear label",
  async search(written = "", linear, { owner }) {
    const teams = (await reachableTeams(linear, owner)).map(({ id }) => id);
    const { nodes } = await readPages(linear, labelListing, {});
    const label = nodes.find(
      ({ name, isGroup, team }) => !isGroup && (!team || teams.includes(team.id)) && plain(name) === plain(written),
    );
    return label ? [{ id: label.name, label: label.name }] : [];
  },
};
