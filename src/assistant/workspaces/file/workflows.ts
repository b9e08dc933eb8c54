import { canonical, isObject, type Json } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import type { Version } from "../../../store/workflows/versions.js";
import { isOn } from "../../../store/workflows/workflows.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { MAX_DOCUMENT_BYTES } from "../../../workflow/format/document.js";
import { describeChange, diffDefinitions } from "../../../workflow/preview/diff.js";
import { previewOf } from "../../../workflow/preview/index.js";
import { validate } from "../../../workflow/validation/index.js";
import { type FileIssue, type Locate, refuseFile } from "../../../workflow/workspace-file/contents.js";
import { restored } from "../../../workflow/workspace-file/credentials.js";
import { type WorkspaceFile, within } from "../../../workflow/workspace-file/read.js";
import type { FileStatus } from "../../../workflow/workspace-file/schema.js";
import type { Context } from "../../context.js";
import { shareable } from "./export.js";
import { type HeldWorkflow, statusOf, withoutStatus } from "./holdings.js";
import { change, type PlannedChange } from "./report.js";

export interface WorkflowEdit {
  definition: Definition;
  status: FileStatus;
  held: HeldWorkflow | undefined;
  /** The stored version that says the same as the file, if there is one. */
  same: Version | undefined;
  place: Locate;
}

export interface WorkflowsPlan {
  edits: WorkflowEdit[];
  removed: HeldWorkflow[];
  untouched: HeldWorkflow[];
}

const BECOMES: Record<FileStatus, string> = {
  active: "It will be on.",
  paused: "It will be off.",
  draft: "It will be a draft, which does not run.",
};

function isUnchanged({ held, same, status }: WorkflowEdit): boolean {
  // One that an earlier import could not turn on gets another try.
  const neverRan = held?.workflow.status === "needs-attention" && held.current.bindings === null;
  return held !== undefined && same === held.current && status === statusOf(held.workflow) && !neverRan;
}

function editOf(
  context: Context,
  raw: Json,
  held: HeldWorkflow | undefined,
  servers: string[],
  place: Locate,
): WorkflowEdit | FileIssue[] {
  if (JSON.stringify(raw).length > MAX_DOCUMENT_BYTES)
    return [place({ path: "", message: "A workflow can be up to 1 MiB." })];
  const { definition: valid, errors } = validate(
    restored(raw, held?.current.definition as Json | undefined),
    context.catalog,
    servers,
  );
  if (!valid) return errors.map(place);
  const definition = withoutStatus(valid);
  const same = [held?.current, held?.newerDraft].find(
    (version) => version && canonical(withoutStatus(version.definition)) === canonical(definition),
  );
  return { definition, status: valid.status ?? "draft", held, same, place };
}

/** Changing a workflow, or turning it on, would act with its owner's accounts. */
function ownershipIssues({ held, same, status, place }: WorkflowEdit, userId: string): FileIssue[] {
  if (
    !held ||
    held.workflow.ownerId === userId ||
    (same === held.current && status === "paused" && isOn(held.workflow))
  )
    return [];
  const message = `${held.workflow.name} belongs to another member, so a file can only pause or remove it. Have it handed over first.`;
  return [place({ path: "", message })];
}

export function planWorkflows(
  context: Context,
  file: WorkspaceFile,
  stored: HeldWorkflow[],
  servers: string[],
  userId: string,
): WorkflowsPlan {
  const written = file.contents.workflows;
  if (!written) return { edits: [], removed: [], untouched: stored };
  const bySlug = new Map(stored.map((held) => [held.workflow.slug, held]));
  const seen = new Set<string>();
  const read = written.map((raw, index) => {
    const place = within(file.place, `workflows[${index}]`);
    const slug = isObject(raw) && typeof raw.workflow_id === "string" ? raw.workflow_id : "";
    if (slug && seen.has(slug))
      return [place({ path: "workflow_id", message: `An earlier workflow is ${quote(slug)} too.` })];
    seen.add(slug);
    return editOf(context, raw, bySlug.get(slug), servers, place);
  });
  const errors = read.flatMap((each) => (Array.isArray(each) ? each : []));
  if (errors.length > 0) refuseFile(errors);

  const isOthersRetry = ({ held, same, status }: WorkflowEdit): boolean =>
    held !== undefined &&
    held.workflow.ownerId !== userId &&
    same === held.current &&
    status === statusOf(held.workflow);
  const edits = read.flatMap((each) => (Array.isArray(each) || isUnchanged(each) || isOthersRetry(each) ? [] : [each]));
  const forbidden = edits.flatMap((edit) => ownershipIssues(edit, userId));
  if (forbidden.length > 0) refuseFile(forbidden, "forbidden");
  const edited = new Set(edits.map(({ held }) => held));
  return {
    edits,
    removed: stored.filter(({ workflow }) => !seen.has(workflow.slug)),
    untouched: stored.filter((held) => seen.has(held.workflow.slug) && !edited.has(held)),
  };
}

function showEdit(
  context: Context,
  { definition, status, held, same }: WorkflowEdit,
  isBlocked: boolean,
): PlannedChange {
  const shown = shareable(context, definition);
  const { when, automatic } = previewOf(shown, context.catalog);
  const before = held && shareable(context, withoutStatus(held.current.definition));
  const differences = before ? diffDefinitions(before, shown, context.catalog).map(describeChange) : [`When: ${when}.`];
  const becomes = isBlocked ? "It can't be turned on here yet, so it will need attention." : BECOMES[status];
  const details = [
    `${held && isOn(held.workflow) && status !== "active" ? "It is on now. " : ""}${becomes}`,
    ...differences,
    ...(held && differences.length === 0 && same !== held.current ? ["A credential changes."] : []),
    ...(held?.newerDraft && (!same || (same === held.current && status === "draft"))
      ? ["Its newer draft moves to its history."]
      : []),
  ];
  return { ...change("workflow", held ? "update" : "create", definition.name, details), without_asking: automatic };
}

export function showWorkflows(
  context: Context,
  { edits, removed }: WorkflowsPlan,
  blocked: WorkflowEdit[] = [],
): PlannedChange[] {
  return [
    ...edits.map((edit) => showEdit(context, edit, blocked.includes(edit))),
    ...removed.map(({ workflow }) =>
      change("workflow", "remove", workflow.name, ["Its open runs are cancelled. Its history stays."]),
    ),
  ];
}
