import { z } from "zod";
import type { Actor, Finder } from "../../workflow/catalog/action.js";
import type { FieldNames } from "../../workflow/catalog/index.js";
import type { Linear } from "./api.js";
import { type Listing, PAGE_INFO, pageOf, readPages } from "./pages.js";
import { plain, reachableTeams } from "./teams.js";

type Named = { id: string; name: string };

function listingOf(list: string, filter: string): Listing<Named> {
  return {
    text: `query Names($teams: [ID!], $first: Int!, $after: String) {
      ${list}(filter: ${filter}, first: $first, after: $after) { nodes { id name } ${PAGE_INFO} }
    }`,
    data: pageOf(z.object({ id: z.string(), name: z.string() })),
    pageSize: 250,
    maxPages: 8,
  };
}

function namesIn(noun: string, listing: Listing<Named>): FieldNames<[Linear, Actor]> {
  return {
    noun,
    async list(linear, { owner }) {
      const teams = (await reachableTeams(linear, owner)).map(({ id }) => id);
      const { nodes, more } = await readPages(linear, listing, { teams });
      return more ? [] : nodes.map(({ name }) => name);
    },
  };
}

const statusListing = listingOf("workflowStates", "{ team: { id: { in: $teams } } }");
const STATUSES = namesIn("status", statusListing);

export async function findStatus(
  wanted: string,
  teams: string[],
  linear: Linear,
  signal?: AbortSignal,
): Promise<Named | undefined> {
  const { nodes } = await readPages(linear, statusListing, { teams }, signal);
  return nodes.find(({ name }) => plain(name) === plain(wanted));
}

/** Each team has its own, so only the name is settled before the ticket is known. */
export const statusFinder: Finder<Linear> = {
  noun: "Linear status",
  async search(written = "", linear, { owner }) {
    const teams = (await reachableTeams(linear, owner)).map(({ id }) => id);
    const status = await findStatus(written, teams, linear);
    return status ? [{ id: status.name, label: status.name }] : [];
  },
};

export const TICKET_NAMES = {
  state: STATUSES,
  previous_state: STATUSES,
  project: namesIn("project", listingOf("projects", "{ accessibleTeams: { some: { id: { in: $teams } } } }")),
};
