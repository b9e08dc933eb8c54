import type { Issue } from "../../common/errors.js";
import { suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import { callsOf, handlesItems, type WrittenCall } from "../analysis/calls.js";
import { outlineOf } from "../analysis/outline.js";
import type { ActionTraits } from "../catalog/action.js";
import type { Catalog } from "../catalog/index.js";
import { grantOf, taskOf } from "../format/agent-task.js";
import type { Definition } from "../format/definition.js";
import type { Findings } from "./findings.js";
import { checkParams } from "./params.js";

/** Names that `mcp_tools` accepts besides those of the integrations, whether or not this server has them set up. */
const STANDARD_TOOLS = ["code_interpreter", "browser", "asana", "jira", "nextcloud"];

/** Each field holds its own name, so that an action shows which one it would take. */
const NAMES = { id: "id", title: "title", text: "text", sender: "sender", url: "url" };

/** Only rules and gates fill inputs from an item. A step in a loop, or after an event, has to say so. */
function itemHints({ node }: WrittenCall, action: ActionTraits, { trigger }: Definition): Record<string, string> {
  const holder = node.loopId ? "item" : trigger.type === "event" && "trigger.payload";
  const hints = Object.entries(action.fromItem ?? {}).flatMap(([input, take]) => {
    const field = holder && take?.({ ...NAMES, kind: "mail", revision: "", list_id: null });
    return typeof field === "string" && field in NAMES ? [[input, `${holder}.${field}`]] : [];
  });
  return Object.fromEntries(hints);
}

function checkCall(call: WrittenCall, definition: Definition, catalog: Catalog): Findings {
  const path = `${call.at}.action`;
  const action = catalog.actions.get(call.action);
  if (!action) {
    const message = `There is no action ${quote(call.action)}.${suggest(call.action, [...catalog.actions.keys()])}`;
    return { errors: [{ path, message }], warnings: [] };
  }
  const supplied = handlesItems(call) ? Object.keys(action.fromItem ?? {}) : [];
  const findings = checkParams(
    call.params ?? {},
    `${call.at}.params`,
    action,
    supplied,
    itemHints(call, action, definition),
  );
  const { name, builtIn } = action.integration;
  const tool = action.serverInput ? call.params?.[action.serverInput] : !builtIn && name;
  if (tool && typeof tool === "string") findings.errors.push(...checkAllowed(tool, path, definition));
  return findings;
}

export function checkAllowed(tool: string, path: string, { mcp_tools: allowed = [] }: Definition): Issue[] {
  if (allowed.length === 0 || allowed.includes(tool)) return [];
  return [{ path, message: `This uses ${tool}, which is not in mcp_tools. Add it there.` }];
}

function checkAgent(call: WrittenCall, definition: Definition, catalog: Catalog, servers: string[]): Findings {
  const task = taskOf(call);
  const errors = (task?.tools ?? []).flatMap((name, index): Issue[] => {
    const path = `${call.at}.params.tools[${index}]`;
    const { actions, listedAs, server } = grantOf(name, catalog);
    const known = [...catalog.integrations.keys(), ...catalog.actions.keys(), ...servers];
    if (server ? ![...STANDARD_TOOLS, ...servers].includes(server.name) : !known.includes(name)) {
      return [
        { path, message: `There is no integration, action or tool server ${quote(name)}.${suggest(name, known)}` },
      ];
    }
    if (actions.length === 0) return [{ path, message: `An agent can't use ${name}. Make it a step of its own.` }];
    return listedAs ? checkAllowed(listedAs, path, definition) : [];
  });
  if (task && handlesItems(call)) {
    errors.push({
      path: `${call.at}.action`,
      message: `${call.action} has to be a step of its own. Put it in a loop.`,
    });
  }
  return { errors, warnings: [] };
}

function checkToolList(definition: Definition, catalog: Catalog, servers: string[]): Findings {
  const known = [...new Set([...STANDARD_TOOLS, ...catalog.integrations.keys(), ...servers])];
  const listed = definition.mcp_tools ?? [];
  const unlisted = "No integrations are listed, so any connected one may be used. List them to limit this workflow.";
  return {
    errors: listed.flatMap((name, index) => {
      const message = `There is no integration ${quote(name)}.${suggest(name, known)}`;
      return known.includes(name) ? [] : [{ path: `mcp_tools[${index}]`, message }];
    }),
    warnings: listed.length === 0 ? [{ path: "mcp_tools", message: unlisted }] : [],
  };
}

function checkOversight(definition: Definition, catalog: Catalog): Findings {
  const asks = outlineOf(definition).all.some(({ kind }) => kind === "gate" || kind === "approval");
  const write = callsOf(definition).find(({ action }) => catalog.actions.get(action)?.risk === "external_write");
  const message = "This changes something outside Errand, and the workflow has no gate or approval step.";
  return { errors: [], warnings: write && !asks ? [{ path: write.at, message }] : [] };
}

export function checkIntegrations(definition: Definition, catalog: Catalog, servers: string[]): Findings[] {
  return [
    checkToolList(definition, catalog, servers),
    ...callsOf(definition).map((call) => checkCall(call, definition, catalog)),
    ...callsOf(definition).map((call) => checkAgent(call, definition, catalog, servers)),
    checkOversight(definition, catalog),
  ];
}
