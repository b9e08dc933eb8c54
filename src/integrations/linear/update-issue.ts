import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { type Call, changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";
import { assigneeFinder, assigneeInput, assigneeOf } from "../../workflow/catalog/new-ticket.js";
import { type Linear, send } from "./api.js";
import { findIssue, type Issue, issueQuery } from "./find-issue.js";
import { findLabels, type Label, labelFinder } from "./labels.js";
import { findStatus, statusFinder } from "./names.js";
import { userIdOf } from "./people.js";
import { priorityInput } from "./priority-input.js";
import { changeMark } from "./ticket-history.js";
import { PRIORITIES } from "./ticket-kind.js";
import { UPDATE_WORDING } from "./update-wording.js";

const input = z.object({
  issue: textInput(2000).describe("the ticket to change, as ENG-12 or a link"),
  assignee: assigneeInput,
  label: textInput(100).nullish().describe("a label to add, which Linear must already have"),
  priority: priorityInput.nullish().describe("its new priority"),
  status: textInput(100).nullish().describe("the status to move it to"),
});

/** Under the names that Linear's update takes. */
const fieldsSchema = z
  .object({ assigneeId: z.string().nullable(), priority: z.number(), stateId: z.string() })
  .partial();
type Fields = z.infer<typeof fieldsSchema>;

const output = z.object({
  id: z.string(),
  identifier: z.string(),
  url: z.string(),
  set: fieldsSchema.describe("the fields that it changed"),
  was: fieldsSchema.describe("what they were before"),
  added_labels: z.array(z.object({ id: z.string(), name: z.string() })),
});
type Changed = z.infer<typeof output>;

const updateQuery = {
  text: "mutation Update($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }",
  data: z.object({ issueUpdate: z.object({ success: z.literal(true) }) }),
};

function fieldsOf({ assignee, priority, state }: Issue): Required<Fields> {
  return { assigneeId: assignee?.id ?? null, priority, stateId: state.id };
}

function namesIn(fields: Fields): (keyof Fields)[] {
  return Object.keys(fields) as (keyof Fields)[];
}

function only(fields: Fields, names: (keyof Fields)[]): Fields {
  return Object.fromEntries(names.map((name) => [name, fields[name]]));
}

function has({ labels }: Issue, label: { id: string }): boolean {
  return labels.nodes.some(({ id }) => id === label.id);
}

function marksOf(id: string, fields: Fields): string[] {
  const parts = { assigneeId: "assigned", priority: "prioritized", stateId: "moved" } as const;
  return namesIn(fields).map((name) =>
    fields[name] === null ? changeMark(id, "unassigned", "") : changeMark(id, parts[name], String(fields[name])),
  );
}

function refuse({ identifier }: Issue, why: string): never {
  throw new ActionError("refused", `I left ${identifier} as it is, because ${why}`);
}

async function assigneeIdFor(issue: Issue, linear: Linear, call: Call): Promise<string> {
  const assignee = await assigneeOf(linear.locate, call);
  const fix = `If they have one, tell me their name there: “their-name on Linear is ${assignee.label}”.`;
  const id = await userIdOf(assignee, linear, call.signal);
  return id ?? refuse(issue, `I found no Linear account of ${assignee.label}. ${fix}`);
}

async function wantedFor(
  issue: Issue,
  { assignee, label, priority, status }: z.output<typeof input>,
  linear: Linear,
  call: Call,
): Promise<{ fields: Fields; labels: Label[] }> {
  const fields: Fields = {};
  const lacks = (noun: string, name: string): never =>
    refuse(issue, `its team has no ${noun} ${quote(name)}. Add it in Linear, or change the workflow.`);
  if (assignee?.trim()) fields.assigneeId = await assigneeIdFor(issue, linear, call);
  if (priority) fields.priority = PRIORITIES.indexOf(priority);
  if (status)
    fields.stateId = ((await findStatus(status, [issue.team.id], linear, call.signal)) ?? lacks("status", status)).id;
  const { found, unknown } = await findLabels(label ? [label] : [], issue.team.id, linear, call.signal);
  if (unknown[0]) lacks("label", unknown[0]);
  if (namesIn(fields).length + found.length === 0)
    refuse(issue, "I was given no assignee, label, priority or status for it.");
  return { fields, labels: found };
}

/** What an `earlier` attempt did counts as this one's, and what a person has made of it since is left alone. */
function changeOf(issue: Issue, fields: Fields, labels: Label[], earlier: Changed | undefined): Changed {
  const { id, identifier, url } = issue;
  const now = fieldsOf(issue);
  const retried = namesIn(fields).filter((name) => earlier?.set[name] === fields[name]);
  const before = { ...now, ...only(earlier?.was ?? {}, retried) };
  const names = namesIn(fields).filter(
    (name) => before[name] !== fields[name] && (now[name] === before[name] || now[name] === fields[name]),
  );
  const added = labels.filter((label) => !has(issue, label) || earlier?.added_labels.some(({ id }) => id === label.id));
  const added_labels = added.map(({ id, name }) => ({ id, name }));
  return { id, identifier, url, set: only(fields, names), was: only(before, names), added_labels };
}

/** Sends only what is not so already. */
async function write(
  issue: Issue,
  fields: Fields,
  labels: { addedLabelIds: string[] } | { removedLabelIds: string[] },
  linear: Linear,
  signal?: AbortSignal,
): Promise<void> {
  const now = fieldsOf(issue);
  const differing = namesIn(fields).filter((name) => fields[name] !== now[name]);
  const update = { ...only(fields, differing), ...(Object.values(labels).flat().length > 0 && labels) };
  if (Object.keys(update).length > 0) await send(linear, updateQuery, { id: issue.id, input: update }, signal);
}

export const updateIssue = defineAction<Linear, typeof input>({
  name: "linear.update_issue",
  description: "Assigns a Linear ticket, adds a label to it, sets its priority or moves it to a status.",
  wording: UPDATE_WORDING,
  input,
  output,
  risk: "external_write",
  effects: ["posts", "labels"],
  safeToRepeat: true,
  done: "updated in Linear",
  destinations: ["issue", "assignee"],
  finds: { assignee: assigneeFinder, label: labelFinder, status: statusFinder },
  fromItem: { issue: (item) => item.url ?? undefined },
  gives: "ticket",
  produced(result) {
    const { id, set, added_labels } = output.parse(result);
    return [...marksOf(id, set), ...added_labels.map(({ name }) => changeMark(id, "labeled", name))];
  },
  producedByUndo(result) {
    const { id, was } = output.parse(result);
    return marksOf(id, was);
  },
  didNothing(result) {
    const { set, added_labels } = output.parse(result);
    return Object.keys(set).length + added_labels.length === 0;
  },
  preview({ issue = "the ticket", assignee, label, priority, status }) {
    const changes = [
      assignee && `assign it to ${assignee === "me" ? "you" : assignee}`,
      label && `label it ${quote(label)}`,
      priority && `set its priority to ${priority}`,
      status && `move it to ${quote(status)}`,
    ];
    return `Change ${issue} in Linear: ${listOf(changes.flatMap((change) => change || []))}`;
  },
  async run(changes, linear, call) {
    const issue = await findIssue(changes.issue.trim(), linear, call);
    const { fields, labels } = await wantedFor(issue, changes, linear, call);
    const earlier = output.safeParse(await call.intended()).data;
    const changed = changeOf(issue, fields, labels, earlier?.id === issue.id ? earlier : undefined);
    await call.intend(changed);
    const addedLabelIds = changed.added_labels.flatMap((label) => (has(issue, label) ? [] : label.id));
    await write(issue, changed.set, { addedLabelIds }, linear, call.signal);
    return changed;
  },
  async undo(_changes, result, linear) {
    const { id, set, was, added_labels } = output.parse(result);
    const { issue } = await send(linear, issueQuery, { id });
    const now = fieldsOf(issue);
    // A field that is as it was may be the work of an undo whose reply was lost.
    if (namesIn(set).some((name) => now[name] !== set[name] && now[name] !== was[name])) return changedSince("ticket");
    const removedLabelIds = added_labels.flatMap((label) => (has(issue, label) ? label.id : []));
    await write(issue, was, { removedLabelIds }, linear);
    return undefined;
  },
});
