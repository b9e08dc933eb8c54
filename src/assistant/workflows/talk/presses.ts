import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import { called } from "../../../common/words.js";
import { showRuns } from "../../conversation/commands.js";
import { onPress, type PressHandler } from "../../conversation/press-handler.js";
import { workflowOf } from "../../conversation/subject.js";
import { pick } from "../../conversation/talk.js";
import { discardDrafts } from "../operations/planned.js";
import { recheckNow, runNow, showWorkflow, tryNow, turnOff, turnOn } from "./actions.js";
import { answerEdit } from "./edits.js";
import { followZone } from "./moving.js";
import { resumeOneOff } from "./one-off.js";
import { deleteNow } from "./pausing.js";
import { repeatOneOff } from "./repeating.js";
import { answerQuestion } from "./requests.js";
import { SEVERAL_PRESSES } from "./several.js";

const id = z.string();
const answers = {
  chosen: z.record(z.string(), z.object({ id, label: z.string() })).optional(),
  account: id.optional(),
};

export const WORKFLOW_PRESSES: Record<string, PressHandler> = {
  ...SEVERAL_PRESSES,
  answer: onPress({ field: z.string(), answer: z.string() }, (turn, { field, answer }) => {
    const { request } = turn.memory;
    if (request?.field !== field) throw new Refusal("conflict", "That question is no longer open.");
    return answerQuestion(turn, request, answer);
  }),
  answer_edit: onPress({ field: z.string(), answer: z.string() }, (turn, { field, answer }) =>
    answerEdit(turn, field, answer),
  ),
  pick: onPress({ workflow: id }, async (turn, press) => pick(turn, await workflowOf(turn, press.workflow))),
  delete: onPress({ workflow: id }, async (turn, press) => deleteNow(turn, await workflowOf(turn, press.workflow))),
  follow_zone: onPress({ from: z.string(), to: z.string() }, (turn, { from, to }) => followZone(turn, from, to)),
  activate: onPress(
    { workflow: id, version: z.int(), ...answers, partial: z.boolean().optional(), typed: z.boolean().optional() },
    async (turn, { workflow, typed, ...request }) =>
      turnOn(turn, await workflowOf(turn, workflow), request, { clicked: !turn.isLocal && !typed }),
  ),
  run_once: onPress(answers, resumeOneOff),
  repeat: onPress({ workflow: id }, (turn, { workflow }) => repeatOneOff(turn, workflow)),
  recheck: onPress({ workflow: id }, async (turn, press) => recheckNow(turn, await workflowOf(turn, press.workflow))),
  show: onPress({ workflow: id }, async (turn, press) => showWorkflow(turn, await workflowOf(turn, press.workflow)), {
    private: true,
  }),
  runs: onPress({ workflow: id }, async (turn, press) => showRuns(turn, await workflowOf(turn, press.workflow)), {
    private: true,
  }),
  pause: onPress({ workflow: id }, async (turn, press) => turnOff(turn, await workflowOf(turn, press.workflow))),
  run: onPress({ workflow: id, version: z.int().nullish(), confirm: z.boolean().optional() }, async (turn, press) => {
    const workflow = await workflowOf(turn, press.workflow);
    if (press.version && press.version !== (workflow.liveVersion ?? workflow.draftVersion))
      throw new Refusal(
        "conflict",
        `${called(workflow.name)} has changed since, so nothing ran. Read it, and run it again.`,
      );
    await runNow(turn, workflow, press.confirm);
  }),
  try: onPress({ workflow: id, version: z.int().optional() }, async (turn, { workflow, version }) => {
    await tryNow(turn, await workflowOf(turn, workflow), version);
    if (turn.place.replyTo !== turn.privateAddress)
      turn.say("I'm trying it now, and will send you the result directly.");
  }),
  discard: onPress({ workflow: id, version: z.int() }, async (turn, draft) => {
    for (const { name, liveVersion } of await turn.carryOut(discardDrafts, { drafts: [draft] }))
      turn.say(liveVersion === null ? "Discarded." : `Discarded the change. ${called(name)} stays as it was.`);
    turn.memory.yesNo = undefined;
  }),
};
