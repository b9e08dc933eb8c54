import { canonical } from "../../../common/json.js";
import { called } from "../../../common/words.js";
import type { Plan } from "../../../planner/index.js";
import type { Version } from "../../../store/workflows/versions.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Turn } from "../../conversation/turn.js";
import { versionOf } from "../drafting/drafts.js";
import { leftOutOf } from "../drafting/left-out.js";
import { discardVersion, savePlannedEdit } from "../operations/planned.js";

type Change = Pick<Plan, "assumptions" | "notUnderstood"> & { definition: Definition };

/** Drops a draft that has come back to the live version. A yes then means that version, and never the dropped one. */
async function dropDraft(turn: Turn, workflow: Workflow, draft: number, version: number): Promise<void> {
  const { memory } = turn;
  await turn.carryOutOn(workflow, discardVersion, { version: draft });
  memory.buttons = (memory.buttons ?? []).filter(
    ({ press }) => press.workflow !== workflow.id || press.version !== draft,
  );
  turn.yesNo = { yes: { do: "activate", workflow: workflow.id, version }, no: { do: "keep" } };
  turn.say(`I dropped the change, so ${called(workflow.name)} stays as it was.`);
}

/** Saves a draft in place of `base`, and shows how it differs. `previous` is where "undo" goes from there. */
export async function saveChange(
  turn: Turn,
  workflow: Workflow,
  base: Version,
  change: Change,
  previous: number | null,
): Promise<void> {
  const { context } = turn;
  const { assumptions, notUnderstood } = change;
  const { id: workflowId, liveVersion } = workflow;
  const from = liveVersion ?? base.number;
  const agreed = await context.store.tx((tx) => versionOf(tx, workflow, from));
  const isAsAgreed = canonical(agreed.definition) === canonical(change.definition) && notUnderstood.length === 0;
  if (isAsAgreed && liveVersion !== null && base.number !== liveVersion)
    return dropDraft(turn, workflow, base.number, liveVersion);
  const edit = { definition: change.definition, not_understood: notUnderstood, previous };
  const saved = await turn.carryOutOn(workflow, savePlannedEdit, edit);
  const version = saved.workflow.lastVersion;
  const plan: Plan = {
    kind: "composed",
    template: null,
    workflow: saved.definition,
    questions: [],
    assumptions,
    notUnderstood,
  };
  turn.planned = { plan, version };
  turn.replies.push({ notice: { kind: "draft", workflowId, version, from, assumptions, notUnderstood } });
}

/** What the draft left out is still left out after an edit of something else. */
export async function saveEdit(turn: Turn, workflow: Workflow, base: Version, change: Change): Promise<void> {
  const carried = await turn.context.store.tx((tx) => leftOutOf(tx, workflow, base.number));
  const notUnderstood = [
    ...new Set([
      ...carried.filter((words) => !isMadeGood(words, base.definition, change.definition)),
      ...change.notUnderstood,
    ]),
  ];
  await saveChange(turn, workflow, base, { ...change, notUnderstood }, base.number);
}

/** The names, addresses, numbers and quoted text in the words have all arrived with this edit. */
function isMadeGood(words: string, before: Definition, after: Definition): boolean {
  const values = words.toLowerCase().match(/[\w.+-]*[#@][\w.-]*\w|\d+|(?<=["“])[^"”]+(?=["”])/g) ?? [];
  const [old, now] = [before, after].map((definition) => canonical(definition).toLowerCase());
  return values.every((value) => now?.includes(value)) && values.some((value) => !old?.includes(value));
}
