import { setTimeout as after } from "node:timers/promises";
import { MINUTE, SECOND } from "../../../common/duration.js";
import type { User } from "../../../store/people/users.js";
import type { Integration } from "../../../workflow/catalog/index.js";
import { tryConnection } from "../../connections/connections.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { actorFor } from "../drafting/drafts.js";
import { unconnected } from "./needs.js";

const PATIENCE_MS = 2 * SECOND;
const REMEMBERED_MS = MINUTE;

export interface TemplateOffer {
  title: string;
  description: string;
  example: string;
  missing: string[];
}

/** An open page asks every few seconds. Saving a key makes a new integration, so an old key's answer is never used. */
const answers = new WeakMap<Integration, { at: number; works: Promise<boolean> }>();

/** A service that is slow to answer gets the benefit of the doubt. */
function takesItsKey({ now }: Context, integration: Integration, owner: User): Promise<boolean> {
  const known = answers.get(integration);
  const isFresh = known && now() - known.at < REMEMBERED_MS;
  const works = isFresh ? known.works : tryConnection(integration, owner).then(({ connected }) => connected);
  if (!isFresh) answers.set(integration, { at: now(), works });
  return Promise.race([works, after(PATIENCE_MS, true, { ref: false })]);
}

/** Every template, with the services that it needs and that are not connected or refuse their key. */
export function templateOffers(context: Context, caller: Caller): Promise<TemplateOffer[]> {
  async function lacking(name: string): Promise<string[]> {
    const titles = await unconnected(context, [name], actorFor(caller));
    const integration = context.catalog.integrations.get(name);
    if (titles.length > 0 || !integration?.setUp) return titles;
    return (await takesItsKey(context, integration, caller.user)) ? [] : [integration.title];
  }
  return Promise.all(
    context.templates().map(async ({ title, description, examples, needs }) => {
      const missing = (await Promise.all(needs.map(lacking))).flat();
      return { title, description, example: examples[0] ?? "", missing };
    }),
  );
}
