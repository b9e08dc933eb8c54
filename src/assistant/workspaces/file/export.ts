import { Refusal } from "../../../common/errors.js";
import { canonical, type Json } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { holdsWithheld, serverWithheld, withheld } from "../../../workflow/workspace-file/credentials.js";
import { MAX_FILE_BYTES, MAX_RULES, MAX_WORKFLOWS } from "../../../workflow/workspace-file/schema.js";
import { type FileFormat, writeWorkspace } from "../../../workflow/workspace-file/write.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { assertMay, roleIn } from "../../people/rights.js";
import { secretsUsedBy } from "../../workflows/readiness/readiness.js";
import { asFileRule, holdingsOf, statusOf } from "./holdings.js";

export interface ExportRequest {
  format: FileFormat;
  rules: boolean;
}

export interface Exported {
  bytes: Uint8Array;
  /** What was left out, for the person to read. */
  notes: string[];
}

export function shareable(context: Context, definition: Definition): Definition {
  const secretNames = secretsUsedBy(context, definition).map(({ name }) => name);
  return withheld(definition as Json, secretNames) as Definition;
}

/** Tool servers are included for an admin, when they were installed from this workspace. */
export async function exportWorkspace(context: Context, caller: Caller, request: ExportRequest): Promise<Exported> {
  const { user, workspaceId } = caller;
  const held = await context.store.tx(async (tx) => {
    await assertMay(tx, user, "see", { workspaceId }, "workspace");
    return holdingsOf(tx, workspaceId, request.rules);
  });
  if (request.rules && roleIn(user, workspaceId) !== "owner") {
    throw new Refusal("forbidden", "Only an owner of the workspace can export its rules.");
  }
  const workflows = held.workflows.map(({ workflow, current }) => ({
    ...shareable(context, current.definition),
    status: statusOf(workflow),
  }));
  const servers = held.servers
    .filter((server) => user.admin && server.workspaceId === workspaceId)
    .map(({ name, server }) => ({ name, server, shown: serverWithheld(name, server) }));
  const contents = {
    workflows,
    skills: held.skills,
    agents: held.agents,
    tool_servers: servers.length > 0 ? Object.fromEntries(servers.map(({ name, shown }) => [name, shown])) : undefined,
    rules: request.rules ? held.rules.map(asFileRule) : undefined,
  };
  const document = writeWorkspace(contents, "yaml");
  const isOverLimit =
    document.length > MAX_FILE_BYTES || workflows.length > MAX_WORKFLOWS || held.rules.length > MAX_RULES;
  const notes = [
    ...held.workflows
      .filter(({ newerDraft }) => newerDraft)
      .map(({ workflow }) => `${workflow.name} has a newer draft. The file holds the version last turned on.`),
    ...workflows
      .filter((workflow) => holdsWithheld(workflow))
      .map(({ name }) => `${name} holds a credential, which was left out.`),
    ...servers
      .filter(({ server, shown }) => canonical(server) !== canonical(shown))
      .map(({ name }) => `The tool server ${quote(name)} has private settings, which were left out.`),
    ...(isOverLimit ? ["This is more than one import takes: 10 MB, 1,000 workflows and 20,000 rules."] : []),
  ];
  return { bytes: request.format === "yaml" ? document : writeWorkspace(contents, request.format), notes };
}
