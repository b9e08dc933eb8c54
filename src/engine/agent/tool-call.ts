import { ActionError } from "../../common/errors.js";
import { canonical, isObject, type JsonObject } from "../../common/json.js";
import { clip, count, oneLine } from "../../common/words.js";
import { unknownLinks } from "../../integrations/ai/links.js";
import type { Said, ToolCall } from "../../model/turn.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { toolCallPath } from "../../workflow/format/agent-task.js";
import { perform } from "../calls/perform.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { type Done, done, type Failed, failed, type Outcome, type Parked } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import { heardIn } from "./conversation.js";
import { type Confined, confine, noteFiles, type Sources } from "./sources.js";
import type { Tool } from "./toolbox.js";

const MAX_CALLS_PER_TURN = 20;
const MAX_RESULT_LENGTH = 30_000;

export interface Workbench {
  pass: Pass;
  scope: Scope;
  /** The agent step, whose `auto`, `approval` and `retry` hold for each of its calls. */
  step: WrittenCall;
  tools: Map<string, Tool>;
  sources: Sources;
  conversation: Said[];
  /** The writes that went through, so that a model which asks twice gets one. */
  written: Set<string>;
}

/** A destination is not checked here, because one that the model chose is put to the owner. */
function assertKnownLinks({ conversation }: Workbench, { action }: Tool, input: JsonObject): void {
  const content = Object.entries(input).filter(([name]) => !action.destinations?.includes(name));
  const [link] = unknownLinks(JSON.stringify(content), heardIn(conversation));
  if (link) throw new ActionError("refused", `The link ${clip(link, 200)} is in nothing that you read. Leave it out.`);
}

function admit(bench: Workbench, tool: Tool, { input }: ToolCall): Confined {
  if (!isObject(input)) throw new ActionError("refused", "The arguments must be a JSON object.");
  if (tool.target) return confine(tool.action, { ...tool.target, arguments: input }, bench.sources);
  const known: JsonObject = Object.fromEntries(
    Object.entries(input).filter(([name]) => Object.hasOwn(tool.action.input.shape, name)),
  );
  if (tool.action.risk !== "read") assertKnownLinks(bench, tool, known);
  return confine(tool.action, known, bench.sources);
}

async function attempt(bench: Workbench, site: Site, request: ToolCall, index: number): Promise<Outcome> {
  const { pass, scope, step, tools, written } = bench;
  const refuse = (reason: string): Outcome => pass.journal.note(site, failed(reason));
  const entry = pass.journal.get(site.path);
  const tool = tools.get(request.name);
  if (entry && isFinished(entry)) return replay(pass.journal, entry);
  if (!tool) return refuse(`${oneLine(request.name, 80)} is not one of this task's tools.`);
  if (index >= MAX_CALLS_PER_TURN) return refuse(`One turn can make ${count(MAX_CALLS_PER_TURN, "call")}.`);
  if (written.has(signatureOf(request))) return refuse("This very call already went through, so it was not repeated.");
  try {
    const { input, ...byModel } = admit(bench, tool, request);
    return await perform(pass, scope, { site, call: { ...step, action: tool.action.name, params: input, byModel } });
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    return refuse(error.message);
  }
}

function signatureOf({ name, input }: ToolCall): string {
  return canonical([name, input]);
}

/** Makes one of the model's calls. Done holds what the model is told, which a refusal or a rejection also is. */
export async function callTool(
  bench: Workbench,
  turn: Site,
  request: ToolCall,
  index: number,
): Promise<Done | Parked | Failed> {
  const action = bench.tools.get(request.name)?.action;
  // A call that was made stays made, though its tool has been taken away since.
  const made = action ? undefined : bench.pass.journal.finishedWithPrefix(toolCallPath(turn.path, index, ""));
  const site = { ...turn, path: made?.path ?? toolCallPath(turn.path, index, action?.name ?? "refused") };
  const outcome = await attempt(bench, site, request, index);
  if (outcome.kind === "parked" || (outcome.kind === "failed" && outcome.lasting)) return outcome;
  // The record speaks to the owner, and a model would take its “You” for itself.
  if (outcome.kind !== "done")
    return done(JSON.stringify({ error: outcome.error.replace(/^You (?=\w+ed it\b)/, "The owner ") }));
  if (action && action.risk !== "read") bench.written.add(signatureOf(request));
  if (action) noteFiles(bench.sources, action, outcome.output);
  if (bench.pass.journal.get(site.path)?.status === "previewed") {
    return done(
      JSON.stringify({ note: "This is a dry run, so the call was only previewed. Go on without its result." }),
    );
  }
  const text = JSON.stringify(outcome.output);
  const cut = text.length > MAX_RESULT_LENGTH ? "\nThis result was cut short. Ask for less at a time." : "";
  return done(clip(text, MAX_RESULT_LENGTH) + cut);
}
