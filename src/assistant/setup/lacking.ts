import type { User } from "../../store/people/users.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Context } from "../context.js";
import type { Button } from "../messages/card.js";
import { needsOf } from "../workflows/readiness/needs.js";
import { setUpProblems } from "../workflows/readiness/readiness.js";
import { TOOL_SERVERS } from "./paths.js";

interface Lack {
  service: string;
  label: string;
}

function lackOf({ setup, catalog }: Context, { admin }: User, name: string): Lack | undefined {
  if (name === "mcp") return { service: TOOL_SERVERS, label: "Open tool servers" };
  const own = setup.own.find(({ integration }) => integration === name);
  if (own) return { service: own.name, label: `Connect ${own.name}` };
  const providers = catalog.integrations.get(name)?.providers ?? [];
  const shared = setup.services.find((each) => [name, ...providers.map(({ name }) => name)].includes(each.name));
  if (!shared || !(admin || providers.some(({ consent }) => consent?.isSetUp))) return undefined;
  return { service: shared.name, label: `Connect ${name === "model" ? "a model" : shared.title}` };
}

/** A button for each connection that this definition lacks and its owner can add. It never uses the network. */
export async function setUpButtons(
  context: Context,
  owner: User,
  { id: workflow, workspaceId }: Pick<Workflow, "id" | "workspaceId">,
  definition: Definition,
): Promise<Button[]> {
  const needs = needsOf(context, definition);
  const names = (await setUpProblems(context, definition, { owner, workspaceId, accounts: {} }))
    .filter(({ code }) => code === "connection_lost" || code === "scope_missing")
    .flatMap(({ path }) => needs.find(({ at }) => at === path)?.of.integration.name ?? []);
  if (!context.model && needs.some(({ of }) => of.needsModel)) names.push("model");
  const lacks = new Map(
    names.flatMap((name) => lackOf(context, owner, name) ?? []).map((lack) => [lack.service, lack]),
  );
  return [...lacks.values()].map(({ service, label }) => ({ label, press: { do: "set_up", service, workflow } }));
}
