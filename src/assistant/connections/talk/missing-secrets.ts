import { listSecrets } from "../../../store/connections/secrets.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { showForm } from "../../conversation/forms.js";
import type { Turn } from "../../conversation/turn.js";
import { assertMay } from "../../people/rights.js";
import { versionOf } from "../../workflows/drafting/drafts.js";
import { secretsUsedBy } from "../../workflows/readiness/readiness.js";
import { recheckNow, turnOn } from "../../workflows/talk/actions.js";
import { storeSecret } from "../secret-operations.js";

async function firstMissing(
  { context }: Turn,
  workflow: Workflow,
  version: number | null,
): Promise<string | undefined> {
  const [{ definition }, stored] = await context.store.tx(
    async (tx) => [await versionOf(tx, workflow, version), await listSecrets(tx, workflow.workspaceId)] as const,
  );
  return secretsUsedBy(context, definition).find((used) => !stored.some(({ name }) => name === used.name))?.name;
}

/** Asks for one secret at a time, because a half-filled form is remembered with the conversation. `version` is a draft that waits for it. */
export async function addSecret(
  turn: Turn,
  workflow: Workflow,
  value: string | undefined,
  version?: number,
): Promise<void> {
  await turn.context.store.tx((tx) => assertMay(tx, turn.caller.user, "own", workflow));
  const name = await firstMissing(turn, workflow, version ?? workflow.liveVersion);
  if (name && value === undefined) {
    return showForm(turn, {
      title: "Add a secret",
      submit: "Save",
      fields: [{ name: "secret", label: `The value of ${name}` }],
      press: { do: "add_secret", workflow: workflow.id, ...(version && { version }) },
    });
  }
  if (name && value !== undefined)
    await turn.carryOut(storeSecret, { name, value }, { workspaceId: workflow.workspaceId });
  await (version ? turnOn(turn, workflow, { version }) : recheckNow(turn, workflow));
}
