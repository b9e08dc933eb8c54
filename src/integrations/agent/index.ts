import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { builtInIntegration, type Integration } from "../../workflow/catalog/index.js";
import { AGENT_ACTION, taskSchema } from "../../workflow/format/agent-task.js";

/** Only its declaration is here. The engine runs the loop, because each tool call is journalled and may wait. */
const run = defineAction({
  name: AGENT_ACTION,
  description: "Has a model work on an open-ended task with the listed tools, bounded in steps, tokens and time.",
  risk: "read",
  needsModel: true,
  wording: {
    said: "compare|analyze|analyse|research|translate|rank|prioritize|prioritise|suggest|recommend|evaluate|assess|proofread|critique|rewrite|brainstorm|investigate|reconcile|identify|score|grade|estimate|forecast, figure|work out",
    title: "think it through",
  },
  input: taskSchema,
  literalInputs: ["prompt", "tools", "sources", "max_steps", "agent", "skills"],
  output: z.object({ text: z.string() }),
  gives: "answer",
  preview: ({ prompt = "" }) => `Work on ${quote(prompt, 300)}`,
  run() {
    throw new ActionError("refused", `${AGENT_ACTION} has to be a step of its own.`);
  },
});

export function agentIntegration(): Integration {
  return builtInIntegration({ name: "agent", title: "A model", actions: [run] }, undefined);
}
