import { z } from "zod";
import type { Finder } from "../../workflow/catalog/action.js";
import type { Linear } from "./api.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { plain, reachableTeams } from "./teams.js";

const labelListing = {
  text: `query Labels($first: Int!, $after: String) {
    issueLabels(first: $first, after: $after) { nodes { id name isGroup team { id } } ${PAGE_INFO} }
  }`,
  data: pageOf(
    z.object({ id: z.string(), name: z.string(), isGroup: z.boolean(), team: z.object({ id: z.string() }).nullish() }),
  ),
  pageSize: 250,
  maxPages: 20,
};

/** A ticket can have its team's labels and the workspace's, but no group of labels. */
export async function findLabels(
  names: string[],
  teamId: string,
  linear: Linear,
  signal: AbortSignal,
): Promise<{ ids: string[]; unknown: string[] }> {
  const { nodes } = names.length > 0 ? await readPages(linear, labelListing, {}, signal) : { nodes: [] };
  const usable = nodes.filter(({ isGroup, team }) => !isGroup && (!team || team.id === teamId));
  const idOf = (wanted: string): string | undefined => usable.find(({ name }) => plain(name) === plain(wanted))?.id;
  return { ids: [...new Set(names.flatMap((name) => idOf(name) ?? []))], unknown: names.filter((name) => !idOf(name)) };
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
