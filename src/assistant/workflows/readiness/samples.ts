import { isObject, type Json } from "../../../common/json.js";
import type { Tx } from "../../../store/store.js";
import { sampleEvents } from "../../../store/workflows/events.js";
import { readMemo, writeMemo } from "../../../store/workflows/memos.js";
import { findWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import { definitionSchema } from "../../../workflow/format/definition.js";
import { takesAnyData } from "../../../workflow/validation/samples.js";

type Person = Pick<Actor["owner"], "id">;

/** Each owner has their own, so a handover passes on nothing that was pasted. */
function typedMemo(user: Person): string {
  return `#sample/${user.id}`;
}

/** The sample that this person last wrote for a test. */
export async function typedSampleOf(tx: Tx, user: Person, workflow: Workflow): Promise<Json | undefined> {
  return (await readMemo(tx, workflow.id, typedMemo(user))) ?? undefined;
}

export function keepTypedSample(tx: Tx, user: Person, workflow: Workflow, sample: Json): Promise<void> {
  return writeMemo(tx, workflow.id, typedMemo(user), sample);
}

/** What the workflow that a definition names has been sent or tested on. Only its owner may learn of that. */
export async function samplesBehind(tx: Tx, raw: unknown, { owner, workspaceId }: Actor): Promise<Json[]> {
  if (!isObject(raw) || !isObject(raw.trigger)) return [];
  const [{ type }, slug] = [raw.trigger, definitionSchema.shape.workflow_id.safeParse(raw.workflow_id).data];
  const workflow = slug && takesAnyData(type) ? await findWorkflow(tx, workspaceId, slug) : undefined;
  if (workflow?.ownerId !== owner.id) return [];
  const received = (await sampleEvents(tx, workflow.id)).filter(({ source }) => source === type);
  const samples = [...received.map(({ payload }) => payload?.shown), await typedSampleOf(tx, owner, workflow)];
  return samples.filter((sample) => sample !== undefined);
}
