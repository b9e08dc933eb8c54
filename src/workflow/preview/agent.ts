import { describeDuration, SECOND } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { count, humanize, listOf, quote } from "../../common/words.js";
import type { WrittenCall } from "../analysis/calls.js";
import { ASK_REASONS, reasonToAsk } from "../asking/consent.js";
import { SOURCE_KINDS } from "../catalog/action.js";
import type { CatalogAction } from "../catalog/index.js";
import { type Grant, grantOf, MAX_AGENT_TOKENS, type Task } from "../format/agent-task.js";
import { limitsOf } from "../format/definition.js";
import { describeValue } from "./describe.js";
import { asMention } from "./mentions.js";
import { type Previewed, type Scope, scopeAt } from "./origin.js";

interface AgentLine {
  kind: "read" | "automatic" | "ask";
  text: string;
}

function overview(task: Task, grants: Grant[], scope: Scope): string {
  const { definition } = scope;
  const { prompt, agent, skills, input, max_steps, sources } = task;
  const { channels = [], labels = [], folders = [], links = [] } = sources;
  const places = [
    ...channels.map(asMention),
    ...labels.map((label) => `mail labelled ${quote(label)}`),
    ...folders.map((folder) => `the folder ${quote(folder, 200)}`),
    ...links,
  ];
  const time = describeDuration(limitsOf(definition).run_seconds * SECOND);
  return [
    `Work on ${quote(prompt, 8000)}${agent ? ` as the agent ${agent}` : ""}`,
    skills.length > 0 && `Follow ${listOf(skills.map((skill) => `the skill ${skill}`))}`,
    input !== undefined && `Start from ${describeValue(input as Json, scope)}`,
    `Tools: ${listOf(grants.map(({ title }) => title)) || "none"}`,
    places.length > 0 && `Sources: ${listOf(places)}, and no others of ${places.length > 1 ? "their" : "its"} kind`,
    `At most ${count(max_steps, "step")}, ${count(MAX_AGENT_TOKENS, "token")} and ${time}`,
  ]
    .filter(Boolean)
    .join(". ");
}

function reachesSource({ destinations = [], finds }: CatalogAction, { sources }: Task): boolean {
  const kinds = SOURCE_KINDS.filter((kind) => sources[kind]?.length);
  return (
    Boolean(sources.links?.length) || destinations.some((input) => kinds.some((kind) => finds[input]?.source === kind))
  );
}

/** The circumstances in which an action asks or simply runs, as the end of a sentence about it. */
function termsOf(action: CatalogAction, call: WrittenCall, task: Task, previewed: Previewed): AgentLine[] {
  const reason = reasonToAsk({ ...call, byModel: { untrusted: false, usesSource: false } }, action, previewed);
  if (reason) return [{ kind: "ask", text: `. I ask first because ${ASK_REASONS[reason]}` }];
  if (!action.destinations) return action.risk === "read" ? [] : [{ kind: "automatic", text: "" }];
  if (action.risk === "read" && task.sources.links?.length) return [];
  const asks: AgentLine = { kind: "ask", text: ". I ask first whenever the model chooses where it goes" };
  if (action.destinationsWithin) return [{ kind: "automatic", text: ", when it names no recipient or place" }, asks];
  if (!reachesSource(action, task)) return [asks];
  return [
    { kind: "automatic", text: ", when it goes to one of the sources" },
    { kind: "ask", text: ". I ask first when it goes anywhere but the sources" },
  ];
}

/** An agent step's tools, sources and bounds, and which of the things that it may do ask first. */
export function agentLines(call: WrittenCall, task: Task, previewed: Previewed): AgentLine[] {
  const grants = task.tools.map((name) => grantOf(name, previewed.catalog));
  const groups = new Map<string, AgentLine & { title: string; verbs: Set<string> }>();
  for (const { actions, server } of grants) {
    for (const action of actions) {
      const title = server?.name ?? action.integration.title;
      const verb = server
        ? `use ${server.tool ?? "any tool"}`
        : humanize(action.name.replace(/^.*\./, "")).replace(/\bdm\b/, "DM");
      for (const terms of termsOf(action, call, task, previewed)) {
        const group = groups.get(title + terms.text) ?? { ...terms, title, verbs: new Set() };
        groups.set(title + terms.text, group);
        group.verbs.add(verb);
      }
    }
  }
  return [
    { kind: "read", text: overview(task, grants, scopeAt(call.node, previewed)) },
    ...[...groups.values()].map(({ kind, title, verbs, text }) => ({
      kind,
      text: `${title}, if the task calls for it: ${listOf([...verbs], "or")}${text}`,
    })),
  ];
}
