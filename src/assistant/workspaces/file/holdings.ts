import { type InstalledServer, listToolServers } from "../../../store/connections/tool-servers.js";
import { listRules, type Rule } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import { listShelved } from "../../../store/workflows/library.js";
import { listWorkflows } from "../../../store/workflows/listing.js";
import { findVersion, getVersion, type Version } from "../../../store/workflows/versions.js";
import { isOn, type Workflow } from "../../../store/workflows/workflows.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Library, LibraryKind } from "../../../workflow/format/library.js";
import { withLineFeeds } from "../../../workflow/workspace-file/contents.js";
import type { FileRule, FileStatus } from "../../../workflow/workspace-file/schema.js";

const EVERYTHING = { limit: 1_000_000 };

export interface HeldWorkflow {
  workflow: Workflow;
  /** The version that a file speaks of: the live one, or else the draft. */
  current: Version;
  newerDraft: Version | undefined;
}

export type WritableRule = Rule & Pick<FileRule, "field">;

/** Everything in a workspace that a file can describe. */
export interface Holdings {
  workflows: HeldWorkflow[];
  skills: Record<string, Library["skill"]>;
  agents: Record<string, Library["agent"]>;
  /** Those of the whole installation. */
  servers: InstalledServer[];
  rules: WritableRule[];
}

/** One that needs attention is meant to be on. */
export function statusOf(workflow: Workflow): FileStatus {
  if (isOn(workflow)) return "active";
  return workflow.liveVersion === null ? "draft" : "paused";
}

export function withoutStatus({ status: _status, ...definition }: Definition): Definition {
  return definition;
}

export function asFileRule({ bucket, field, value, option, never, label, noun, explicit }: WritableRule): FileRule {
  return { preference_key: bucket, field, value, option, ...(never && { never }), label, noun, explicit };
}

/** Line endings are a file's own business, so they never count as a change. */
export function plainEntry<Entry extends { instructions: string }>(entry: Entry): Entry {
  return { ...entry, instructions: withLineFeeds(entry.instructions) };
}

async function shelf<Kind extends LibraryKind>(
  tx: Tx,
  workspaceId: string,
  kind: Kind,
): Promise<Record<string, Library[Kind]>> {
  const entries = await listShelved(tx, { workspaceId, kind });
  return Object.fromEntries(entries.map(({ name, content }) => [name, plainEntry(content)]));
}

/** A likeness is nothing without its weights, which no file holds. */
function isWritable(rule: Rule): rule is WritableRule {
  return rule.field !== "likeness";
}

export async function holdingsOf(tx: Tx, workspaceId: string, withRules: boolean): Promise<Holdings> {
  const workflows: HeldWorkflow[] = [];
  for (const workflow of (await listWorkflows(tx, workspaceId, EVERYTHING)).items) {
    const { id, liveVersion, draftVersion, lastVersion } = workflow;
    const current = await getVersion(tx, id, liveVersion ?? draftVersion ?? lastVersion);
    const newerDraft = liveVersion && draftVersion ? await findVersion(tx, id, draftVersion) : undefined;
    workflows.push({ workflow, current, newerDraft });
  }
  return {
    workflows,
    skills: await shelf(tx, workspaceId, "skill"),
    agents: await shelf(tx, workspaceId, "agent"),
    servers: await listToolServers(tx),
    rules: withRules ? (await listRules(tx, workspaceId, EVERYTHING)).items.filter(isWritable) : [],
  };
}

/** Differs once anything that a plan relied on has changed. Runs and rule hits do not count. */
export function stateOf({ workflows, rules, servers, ...library }: Holdings): unknown {
  return [
    workflows.map(({ workflow }) => [workflow.id, workflow.status, workflow.liveVersion, workflow.draftVersion]),
    rules.map(({ id }) => id),
    servers.map(({ name, workspaceId, tools }) => [name, workspaceId, tools]),
    library,
  ];
}
