import { ActionError, isHealthCode } from "../../common/errors.js";
import { asText, isObject } from "../../common/json.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { count, oneLine } from "../../common/words.js";
import { withKnownLinks } from "../../integrations/ai/links.js";
import { UnusableAnswer } from "../../model/failures.js";
import type { ModelTurn, Said, ToolCall, TurnRequest } from "../../model/turn.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { MAX_AGENT_TOKENS, type Task } from "../../workflow/format/agent-task.js";
import type { WorkflowIssue } from "../../workflow/runs/run.js";
import { readBriefing } from "../agent/briefing.js";
import { deliver, followUpOf, heardIn, opening } from "../agent/conversation.js";
import { findSources } from "../agent/sources.js";
import { callTool, type Workbench } from "../agent/tool-call.js";
import { openToolbox, STOP_TOOL } from "../agent/toolbox.js";
import { recoveryFrom } from "../calls/retry-policy.js";
import { meteredModel } from "../capacity/tokens.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { done, failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";

/** The model's turns and its tool calls each have a journal entry, so a later pass replays them and goes on. */
export async function runAgent(pass: Pass, scope: Scope, step: WrittenCall, task: Task, site: Site): Promise<Outcome> {
  const { journal, runtime } = pass;
  const entry = journal.get(site.path);
  if (entry && isFinished(entry)) return replay(journal, entry);
  if ((entry?.wakeAt ?? 0) > runtime.now()) return { kind: "parked", wakeAt: entry?.wakeAt ?? null, busy: true };
  journal.put(site, { status: "running", input: step.params ?? {} });
  try {
    return journal.note(site, await converse(pass, scope, step, task, site));
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    if (error instanceof UnusableAnswer) pass.run.tokens += error.tokens;
    const { code, message } = error;
    const attempts = journal.get(site.path)?.attempts ?? 1;
    const recovery = await recoveryFrom(pass, error, attempts, { risk: "read" }, step);
    if (recovery.do !== "retry") {
      return journal.note(site, isHealthCode(code) ? stopWorkflow(pass, { code, message }) : failed(message));
    }
    const wakeAt = runtime.now() + recovery.afterMs;
    journal.put(site, { status: "retrying", attempts: attempts + 1, wakeAt, error: message });
    return { kind: "parked", wakeAt, busy: true };
  }
}

function stopWorkflow(pass: Pass, issue: WorkflowIssue): Outcome {
  if (!pass.run.dryRun) pass.stage((tx) => flagWorkflow(tx, pass.run.workflowId, issue));
  return failed(issue.message);
}

function giveUp(pass: Pass, { input }: ToolCall, conversation: Said[]): Outcome {
  const said = withKnownLinks(asText(isObject(input) ? input.reason : input), heardIn(conversation));
  const reason = oneLine(said, 500) || "It did not say what.";
  const problem = `The model says that something is missing: “${reason}”`;
  // What one reply lacks says nothing about the scheduled runs.
  if (followUpOf(pass)) return failed(problem);
  return stopWorkflow(pass, { code: "input_missing", message: `${problem} Supply that, or change the task.` });
}

async function takeTurn(pass: Pass, site: Site, request: Omit<TurnRequest, "prompt" | "signal">): Promise<ModelTurn> {
  const { journal, run, runtime } = pass;
  const recorded = journal.outputAt(site.path);
  if (recorded) return recorded as ModelTurn;
  if (!runtime.model) throw new ActionError("connection_lost", `This needs a model. ${setUpFix("model", "add one")}`);
  const model = meteredModel(runtime.model, runtime.store, run.workspaceId);
  await pass.checkpoint();
  await pass.commit();
  const turn = await pass.watch((signal) => model.turn({ ...request, prompt: "agent", signal }));
  pass.spendOperation();
  run.tokens += turn.tokens;
  journal.note(site, done(turn));
  await pass.commit();
  return turn;
}

async function converse(pass: Pass, scope: Scope, step: WrittenCall, task: Task, site: Site): Promise<Outcome> {
  const briefing = await pass.runtime.store.tx((tx) => readBriefing(tx, pass.run.workspaceId, task));
  const { agent, missing } = briefing;
  if (missing.length > 0) throw new ActionError("resource_gone", missing.join(" "));
  const tools = await openToolbox(pass, task, agent?.tools);
  const sources = await findSources(pass, task);
  const conversation: Said[] = await opening(pass, scope, task, briefing);
  const bench: Workbench = { pass, scope, step, tools, sources, conversation, written: new Set() };

  let tokens = 0;
  for (let number = 1; ; number += 1) {
    const last = number === task.max_steps;
    const turnSite = { ...site, path: `${site.path}/turn-${number}` };
    const offered = [...(last ? [] : tools.values()), STOP_TOOL];
    const turn = await takeTurn(pass, turnSite, { conversation, tools: offered, model: agent?.model });
    const { text, calls } = turn;
    conversation.push({ by: "model", text, calls });
    tokens += turn.tokens;

    const stop = calls.find(({ name }) => name === STOP_TOOL.name);
    if (stop) return giveUp(pass, stop, conversation);
    if (calls.length === 0) {
      const answer = withKnownLinks(text, heardIn(conversation));
      deliver(pass, step.node, site, conversation, answer);
      return done({ text: answer });
    }
    if (last) return failed(`It wasn't finished after ${count(number, "step")}. Narrow the task, or raise max_steps.`);
    if (tokens >= MAX_AGENT_TOKENS) {
      return failed(`It wasn't finished after ${count(MAX_AGENT_TOKENS, "token")}. Narrow the task or its sources.`);
    }
    for (const [index, request] of calls.entries()) {
      await pass.checkpoint();
      const outcome = await callTool(bench, turnSite, request, index);
      if (outcome.kind !== "done") return outcome;
      conversation.push({ by: "tool", id: request.id, name: request.name, text: asText(outcome.output) });
    }
  }
}
