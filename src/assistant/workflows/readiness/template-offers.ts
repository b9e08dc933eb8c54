import { setTimeout as after } from "node:timers/promises";
import { z } from "zod";
import { HOUR, MINUTE, SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import type { Model } from "../../../model/model.js";
import { tryConnection } from "../../connections/connections.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { actorFor } from "../drafting/drafts.js";
import { unconnected } from "./needs.js";

const PATIENCE_MS = 2 * SECOND;
/** An open page asks every few seconds, and a model charges for each answer. */
const REMEMBERED_MS = { service: MINUTE, model: HOUR };

export interface TemplateOffer {
  title: string;
  description: string;
  example: string;
  missing: string[];
}

interface Inquiry {
  service: object;
  /** Whom the answer is for, unless it is the same for everyone. */
  person?: string;
  forMs: number;
  ask(): Promise<boolean>;
}

/** Saving a key makes a new integration or model, so an old key's answer is never used. */
const answers = new WeakMap<object, Map<string, { until: number; works: Promise<boolean> }>>();

/** A service that is slow to answer gets the benefit of the doubt. */
function takesItsKey({ now }: Context, { service, person = "", forMs, ask }: Inquiry): Promise<boolean> {
  const byPerson = answers.get(service) ?? new Map();
  const known = answers.get(service)?.get(person);
  const answer = known && now() < known.until ? known : { until: now() + forMs, works: ask() };
  answers.set(service, byPerson.set(person, answer));
  return Promise.race([answer.works, after(PATIENCE_MS, true, { ref: false })]);
}

function tryModel(model: Model): Promise<boolean> {
  return model.structured({ prompt: "doctor", data: {}, schema: z.object({ ok: z.boolean() }) }).then(
    () => true,
    (error: unknown) => !(error instanceof ActionError && error.code === "connection_lost"),
  );
}

/** Every template, with the services that it needs and that are not connected or refuse their key. */
export function templateOffers(context: Context, caller: Caller): Promise<TemplateOffer[]> {
  const { catalog, model } = context;
  async function lacking(name: string): Promise<string[]> {
    const titles = await unconnected(context, [name], actorFor(caller));
    const integration = catalog.integrations.get(name);
    if (titles.length > 0 || !integration?.probe) return titles;
    const ask = async (): Promise<boolean> => (await tryConnection(integration, caller.user)).connected;
    const inquiry = { service: integration, person: caller.user.id, forMs: REMEMBERED_MS.service, ask };
    return (await takesItsKey(context, inquiry)) ? [] : [integration.title];
  }
  async function missingOf(needs: string[]): Promise<string[]> {
    const missing = (await Promise.all(needs.map(lacking))).flat();
    if (missing.length > 0 || !model || !needs.includes("model")) return missing;
    const inquiry = { service: model, forMs: REMEMBERED_MS.model, ask: () => tryModel(model) };
    return (await takesItsKey(context, inquiry)) ? [] : ["a model"];
  }
  return Promise.all(
    context.templates().map(async ({ title, description, examples, needs }) => ({
      title,
      description,
      example: examples[0] ?? "",
      missing: await missingOf(needs),
    })),
  );
}
