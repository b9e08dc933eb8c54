import type { JsonObject } from "../../../common/json.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { CatalogAction } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { agentNeeds } from "./agent-needs.js";

/** One use of a service by a definition. */
export interface Need {
  at: string;
  of: Pick<
    CatalogAction,
    "integration" | "scopes" | "finds" | "secrets" | "needsModel" | "serverInput" | "alsoNeeds"
  > & {
    name?: string;
  };
  params: JsonObject;
}

export function needsOf({ catalog }: Context, definition: Definition): Need[] {
  const { trigger } = definition;
  const uses = [
    ...(trigger.type === "event"
      ? [{ at: "trigger", of: catalog.events.get(trigger.source), params: trigger.params }]
      : []),
    ...callsOf(definition).map(({ at, action, params }) => ({ at, of: catalog.actions.get(action), params })),
  ];
  const direct: Need[] = [
    ...uses.flatMap(({ at, of, params = {} }) => (of ? [{ at, of, params }] : [])),
    ...agentNeeds(definition, catalog),
  ];
  return direct.flatMap((need) => {
    const { integration: name = "", scopes } = need.of.alsoNeeds ?? {};
    const integration = catalog.integrations.get(name)?.actions[0]?.integration;
    return integration ? [need, { at: `${need.at}.action`, of: { integration, scopes, finds: {} }, params: {} }] : need;
  });
}

/** The titles of those integrations, or of "model", that this person cannot use yet. It never uses the network. */
export async function unconnected({ catalog, model }: Context, names: string[], actor: Actor): Promise<string[]> {
  const titles: string[] = [];
  for (const name of names) {
    if (name === "model") {
      if (!model) titles.push("a model");
      continue;
    }
    const integration = catalog.integrations.get(name);
    const connection = await integration?.connection(actor);
    const granted = connection?.connected ? connection.scopes : undefined;
    const uses = [...(integration?.actions ?? []), ...(integration?.events ?? [])];
    const permitted = !granted || uses.some(({ scopes = [] }) => scopes.every((scope) => granted.includes(scope)));
    if (!connection?.connected || !permitted) titles.push(integration?.title ?? name);
  }
  return titles;
}

/** What the owner's own accounts make of its actions, such as what a label is there. */
export async function accountNotes(context: Context, definition: Definition, actor: Actor): Promise<string[]> {
  const notes = new Set<string>();
  for (const { of } of needsOf(context, definition)) {
    const connection = of.integration.providers && (await of.integration.connection(actor));
    const note = connection?.connected && connection.notes?.[of.name ?? ""];
    if (note) notes.add(note);
  }
  return [...notes];
}
