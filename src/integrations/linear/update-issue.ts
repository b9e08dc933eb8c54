import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import { type Call, changedSince, defineAction, textInput } from "../../workflow/catalog/action.js";
import { assigneeFinder, assigneeInput, assigneeOf } from "../../workflow/catalog/new-ticket.js";
import { type Linear, send } from "./api.js";
import { findIssue, type Issue, issueQuery } from "./find-issue.js";
import { findLabels, labelFinder } from "./labels.js";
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
  added_labels: z.array(z.string()),
  marks: z.array(z.string()).describe("by these, the changes do not start the workflow again"),
});

const updateQuery = {
  text: "mutation Update($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }",
  data: z.object({ issueUpdate: z.object({ success: z.literal(true) }) }),
};

function fieldsOf({ assignee, priority, state }: Issue): Required<Fields> {
  return { assigneeId: assignee?.id ?? null, priority, stateId: state.id };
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
): Promise<{ fields: Fields; labelIds: string[]; marks: string[] }> {
  const [fields, marks]: [Fields, string[]] = [{}, []];
  const lacks = (noun: string, name: string): never =>
    refuse(issue, `its team has no ${noun} ${quote(name)}. Add it in Linear, or change the workflow.`);
  if (assignee?.trim()) {
    fields.assigneeId = await assigneeIdFor(issue, linear, call);
    marks.push(changeMark(issue.id, "assigned", fields.assigneeId));
  }
  if (priority) {
    fields.priority = PRIORITIES.indexOf(priority);
    marks.push(changeMark(issue.id, "prioritized", fields.priority));
  }
  if (status) {
    const { id, name } = (await findStatus(status, [issue.team.id], linear, call.signal)) ?? lacks("status", status);
    fields.stateId = id;
    marks.push(changeMark(issue.id, "moved", name));
  }
  const { ids, unknown } = await findLabels(label ? [label] : [], issue.team.id, linear, call.signal);
  if (unknown[0]) lacks("label", unknown[0]);
  if (label) marks.push(changeMark(issue.id, "labeled", call.found("label").label.toLowerCase()));
  return { fields, labelIds: ids, marks };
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
  produced: (result) => output.parse(result).marks,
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
    const { id, identifier, url } = issue;
    const { fields, labelIds, marks } = await wantedFor(issue, changes, linear, call);
    if (marks.length === 0) refuse(issue, "I was given no assignee, label, priority or status for it.");
    const now = fieldsOf(issue);
    const names = (Object.keys(fields) as (keyof Fields)[]).filter((name) => fields[name] !== now[name]);
    const [set = {}, was = {}] = [fields, now].map((from) =>
      Object.fromEntries(names.map((name) => [name, from[name] ?? null])),
    );
    const added = labelIds.filter((labelId) => !issue.labels.nodes.some((label) => label.id === labelId));
    const update = { ...set, ...(added.length > 0 && { addedLabelIds: added }) };
    if (Object.keys(update).length > 0) await send(linear, updateQuery, { id, input: update }, call.signal);
    // The marks are given even so, since an attempt whose reply was lost may have made the change.
    return { id, identifier, url, set, was, added_labels: added, marks };
  },
  async undo(_changes, result, linear) {
    const { id, set, was, added_labels } = output.parse(result);
    const { issue } = await send(linear, issueQuery, { id });
    const now = fieldsOf(issue);
    if ((Object.keys(set) as (keyof Fields)[]).some((name) => now[name] !== set[name])) return changedSince("ticket");
    const removed = added_labels.filter((labelId) => issue.labels.nodes.some((label) => label.id === labelId));
    const update = { ...was, ...(removed.length > 0 && { removedLabelIds: removed }) };
    if (Object.keys(update).length > 0) await send(linear, updateQuery, { id, input: update });
    return undefined;
  },
});
