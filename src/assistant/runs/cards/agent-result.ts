import { oneLine } from "../../../common/words.js";
import { getRun } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { getWorkflow } from "../../../store/workflows/workflows.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import { type Button, type Card, withLinks } from "../../messages/card.js";

export async function agentResultCard(tx: Tx, { runId, path, text }: Notice & { kind: "agent_result" }): Promise<Card> {
  const { id, name } = await getWorkflow(tx, (await getRun(tx, runId)).workflowId);
  const buttons: Button[] = [
    { label: "Run again", press: { do: "run", workflow: id }, about: name },
    { label: "Reply", press: { do: "reply", run: runId, path }, about: name },
  ];
  return {
    summary: oneLine(`${name}: ${text}`, 300),
    blocks: [{ lines: [[{ strong: name }], ...text.split("\n").map(withLinks)], buttons }],
  };
}
