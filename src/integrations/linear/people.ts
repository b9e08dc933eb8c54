import { z } from "zod";
import type { Finder } from "../../workflow/catalog/action.js";
import { type Assignee, handleKey } from "../../workflow/catalog/people.js";
import type { Linear } from "./api.js";
import { PAGE_INFO, pageOf, readPages } from "./pages.js";
import { plain } from "./teams.js";

const userListing = {
  text: `query Users($first: Int!, $after: String) {
    users(first: $first, after: $after) { nodes { id name displayName email } ${PAGE_INFO} }
  }`,
  data: pageOf(z.object({ id: z.string(), name: z.string(), displayName: z.string(), email: z.string() })),
  pageSize: 250,
  maxPages: 40,
};

export const personFinder: Finder<Linear> = {
  noun: "Linear user",
  async search(written = "", linear, { owner }) {
    const typed = plain(written).replace(/^@/, "");
    const wanted = typed === "me" ? plain(owner.email ?? owner.name) : typed;
    const { nodes } = await readPages(linear, userListing, {});
    const exact = nodes.filter((user) => Object.values(user).some((known) => plain(known) === wanted));
    const meant = exact.length > 0 ? exact : nodes.filter(({ name }) => plain(name).split(" ").includes(wanted));
    return meant.map(({ id, name, displayName }) => ({ id, label: `${name} (@${displayName})` }));
  },
};

/** Goes by what was said of them, and then by their address. A name that two users share proves nothing. */
export async function userIdOf(
  { email, handles }: Assignee,
  linear: Linear,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { nodes } = await readPages(linear, userListing, {}, signal);
  const [said, namesake] = nodes.filter(({ name }) => handles.includes(handleKey({ service: "linear", name })));
  return (said && !namesake ? said : nodes.find((user) => user.email.toLowerCase() === email?.toLowerCase()))?.id;
}
