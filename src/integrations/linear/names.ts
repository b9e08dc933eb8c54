import { z } from "zod";
import type { Actor } from "../../workflow/catalog/action.js";
import type { FieldNames } from "../../workflow/catalog/index.js";
import type { Linear } from "./api.js";
import { type Listing, PAGE_INFO, pageOf, readPages } from "./pages.js";
import { reachableTeams } from "./teams.js";

function listingOf(list: string, filter: string): Listing<{ name: string }> {
  return {
    text: `query Names($teams: [ID!], $first: Int!, $after: String) {
      ${list}(filter: ${filter}, first: $first, after: $after) { nodes { id name } ${PAGE_INFO} }
    }`,
    data: pageOf(z.object({ name: z.string() })),
    pageSize: 250,
    maxPages: 8,
  };
}

function namesIn(noun: string, listing: Listing<{ name: string }>): FieldNames<[Linear, Actor]> {
  return {
    noun,
    async list(linear, { owner }) {
      const teams = (await reachableTeams(linear, owner)).map(({ id }) => id);
      const { nodes, more } = await readPages(linear, listing, { teams });
      return more ? [] : nodes.map(({ name }) => name);
    },
  };
}

const STATUSES = namesIn("status", listingOf("workflowStates", "{ team: { id: { in: $teams } } }"));

export const TICKET_NAMES = {
  state: STATUSES,
  previous_state: STATUSES,
  project: namesIn("project", listingOf("projects", "{ accessibleTeams: { some: { id: { in: $teams } } } }")),
};
