import { z } from "zod";
import type { WrittenCall } from "../analysis/calls.js";
import { SOURCE_KINDS, type SourceKind } from "../catalog/action.js";
import type { BoundFinder } from "../catalog/finding.js";
import type { Catalog, CatalogAction } from "../catalog/index.js";
import { libraryNameSchema, skillNamesSchema, toolNamesSchema } from "./library.js";

export const AGENT_ACTION = "agent.run";
const SERVER_ACTION = "mcp.call";
export const MAX_AGENT_TOKENS = 500_000;

const names = z.array(z.string().trim().min(1).max(2000)).max(20).optional();

export const taskSchema = z.object({
  prompt: z.string().max(8000).describe("what the task is"),
  tools: toolNamesSchema.default([]).describe("the integrations, actions and tool servers that it may use"),
  sources: z
    .strictObject({ channels: names, labels: names, folders: names, links: names })
    .default({})
    .describe("the only `channels`, `labels`, `folders` and `links` that it may read, for each kind given"),
  max_steps: z.int().min(1).max(25).default(10).describe("the most turns that the model gets"),
  agent: libraryNameSchema.optional().describe("the workspace's agent to use"),
  skills: skillNamesSchema.default([]).describe("the workspace's skills to follow"),
  input: z.unknown().optional().describe("data for the task, such as an earlier step's output"),
});
export type Task = z.output<typeof taskSchema>;

/** Undefined for any other call, and for one whose params validation refuses. */
export function taskOf({ action, params = {} }: Pick<WrittenCall, "action" | "params">): Task | undefined {
  if (action !== AGENT_ACTION) return undefined;
  const given = Object.entries(params).filter(([, value]) => value !== null && value !== "");
  return taskSchema.safeParse({ prompt: "", ...Object.fromEntries(given) }).data;
}

/** What one name in `tools` stands for. */
export interface Grant {
  name: string;
  /** What `mcp_tools` must list for it, if anything. */
  listedAs: string | undefined;
  title: string;
  actions: CatalogAction[];
  server?: { name: string; tool: string | undefined };
}

/** A model may not fill in what has to be written in a definition, such as code or a secret's name. */
function suitsModel({ literalInputs, secrets, pure }: CatalogAction): boolean {
  return !literalInputs && !secrets && !pure;
}

export function grantOf(name: string, catalog: Catalog): Grant {
  const [service = "", tool] = name.split(/\.(.*)/);
  const integration = catalog.integrations.get(service);
  if (!integration) {
    const actions = [catalog.actions.get(SERVER_ACTION) ?? []].flat();
    return { name, listedAs: service, title: name, actions, server: { name: service, tool } };
  }
  return {
    name,
    listedAs: integration.builtIn ? undefined : service,
    title: tool ? `${integration.title} (${tool.replaceAll("_", " ")})` : integration.title,
    actions: integration.actions.filter((action) => suitsModel(action) && (!tool || action.name === name)),
  };
}

/** Whether a list of tools takes in this name, itself or as part of its integration or server. */
export function covers(tools: string[], name: string): boolean {
  return tools.some((tool) => name === tool || name.startsWith(`${tool}.`));
}

export interface NamedSource {
  kind: SourceKind;
  name: string;
  finder: BoundFinder;
  integration: CatalogAction["integration"];
}

/** The sources that have to be looked up, which is all but links. */
export function namedSources({ sources }: Task, catalog: Catalog): NamedSource[] {
  const actions = [...catalog.actions.values()];
  return SOURCE_KINDS.flatMap((kind) => {
    const [found] = [...actions.filter(({ risk }) => risk === "read"), ...catalog.events.values(), ...actions].flatMap(
      ({ finds, integration }) =>
        Object.values(finds).flatMap((finder) => (finder.source === kind ? [{ finder, integration }] : [])),
    );
    return (sources[kind] ?? []).map((name) => {
      if (!found) throw new Error(`This catalog cannot look up ${kind}.`);
      return { kind, name, ...found };
    });
  });
}

/** A tool call has an entry of its own in the journal, whose path ends in the action's name. */
export function toolCallPath(turnPath: string, index: number, action: string): string {
  return `${turnPath}/${index + 1}:${action}`;
}

export function actionAtPath(path: string): string | undefined {
  return /\/turn-\d+\/\d+:([^/]+)$/.exec(path)?.[1];
}
