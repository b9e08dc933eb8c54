import { z } from "zod";
import type { JsonObject } from "../../common/json.js";
import { called, listOf, oneLine, quote } from "../../common/words.js";
import { type Call, defineAction, textInput } from "../../workflow/catalog/action.js";
import {
  ASSIGNEE_WORDING,
  assigneeFinder,
  assigneeInput,
  assigneeOf,
  describeDetails,
  namesInput,
  tellUnassigned,
} from "../../workflow/catalog/new-ticket.js";
import { escapeMarkdown, markdownLink, signature } from "../../workflow/catalog/ticket-text.js";
import { AlreadyExists, LabelsClash, type Linear, send } from "./api.js";
import { findLabels, firstOfEachGroup, type Label } from "./labels.js";
import { userIdOf } from "./people.js";
import { priorityInput } from "./priority-input.js";
import { repeatableId } from "./repeatable-id.js";
import { TEAM } from "./team-wording.js";
import { checkStillShared, teamFinder } from "./teams.js";
import { PRIORITIES } from "./ticket-kind.js";

const MAX_TITLE_LENGTH = 255;

const input = z.object({
  title: textInput(10_000)
    .refine((title) => title.trim() !== "", "A ticket needs a title.")
    .describe("the ticket's title"),
  description: textInput(100_000).nullish().describe("the ticket's description, in Markdown"),
  team: textInput(500).optional().describe("the Linear team to file it in"),
  priority: priorityInput.nullish().describe("the ticket's priority"),
  labels: namesInput.nullish().describe("the labels to give it, which Linear must already have"),
  assignee: assigneeInput,
  link: textInput(4000).nullish().describe("a link to what the ticket is about"),
  from: textInput(500).nullish().describe("who asked for it"),
});

const issueSchema = z.object({ id: z.string(), identifier: z.string(), url: z.string(), title: z.string() });

const createQuery = {
  text: `mutation CreateIssue($input: IssueCreateInput!) {
    issueCreate(input: $input) { success issue { id identifier url title } }
  }`,
  data: z.object({ issueCreate: z.object({ success: z.literal(true), issue: issueSchema }) }),
};

const readQuery = {
  text: "query Issue($id: String!) { issue(id: $id) { id identifier url title } }",
  data: z.object({ issue: issueSchema }),
};

function describe({ title, description, link, from }: z.output<typeof input>, call: Call): string {
  return [
    title.trim().length > MAX_TITLE_LENGTH && escapeMarkdown(title),
    description,
    from && `From: ${escapeMarkdown(oneLine(from, 500))}`,
    link && `Original: ${markdownLink(link)}`,
    signature("Filed", call, escapeMarkdown),
  ]
    .filter(Boolean)
    .join("\n\n");
}

async function create(
  fields: JsonObject & { id: string },
  linear: Linear,
  signal: AbortSignal,
): Promise<z.infer<typeof issueSchema>> {
  try {
    return (await send(linear, createQuery, { input: fields }, signal)).issueCreate.issue;
  } catch (error) {
    if (!(error instanceof AlreadyExists)) throw error;
    return (await send(linear, readQuery, { id: fields.id }, signal)).issue;
  }
}

/** Some groups allow several of their labels, so Linear is asked first. */
async function createLabelled(
  fields: JsonObject & { id: string },
  labels: Label[],
  linear: Linear,
  call: Call,
): Promise<z.infer<typeof issueSchema>> {
  const createWith = (given: Label[]): ReturnType<typeof create> =>
    create({ ...fields, ...(given.length > 0 && { labelIds: given.map(({ id }) => id) }) }, linear, call.signal);
  try {
    return await createWith(labels);
  } catch (error) {
    if (!(error instanceof LabelsClash)) throw error;
    const kept = firstOfEachGroup(labels);
    const issue = await createWith(kept);
    const names = listOf(labels.flatMap((label) => (kept.includes(label) ? [] : quote(label.name))));
    call.tellOwner(
      `${called(call.workflow.name)}: I filed ${issue.identifier} without ${names}, because Linear allows only one label of a group. Change the workflow to name one.`,
    );
    return issue;
  }
}

export const createIssue = defineAction<Linear, typeof input>({
  name: "linear.create_issue",
  description: "Files a Linear ticket that links back to the item it is about.",
  wording: {
    said: "$make|cut [me] [a|an] .. [linear] ticket, $make [me] [a|an] .. linear issue|bug|task, $make [a|an] .. issue|bug|task ... in|on linear, $make [a|an] bug [report], $turn ... into|as|to [a|an] .. [linear] ticket, $turn ... into|as [a|an] linear issue, $turn ... to|in|into linear, make ?$it a [linear] ticket, become [a|an] .. [linear] ticket, become [a|an] .. linear issue",
    title: "file a ticket",
    makes: "Linear ticket",
    filesWork: true,
    carries: "title",
    details: "description",
    inputs: {
      priority: {
        cases: {
          "[with|at|as] (urgent [priority], priority [<colon>|of] urgent)": "urgent",
          "[with|at|as] (high priority, high-priority, priority [<colon>|of] high)": "high",
          "[with|at|as] (medium priority, medium-priority, priority [<colon>|of] medium)": "medium",
          "[with|at|as] (low priority, low-priority, priority [<colon>|of] low)": "low",
        },
      },
      description: { type: "quote", said: "[with] [the] description _" },
      team: TEAM,
      assignee: ASSIGNEE_WORDING,
    },
    implies:
      "linear|ticket, !(<repository>|github|new|each|every|labelled|labeled|tagged) issue|bug, [with a] link~ back, for each [one], matching|corresponding|equivalent|companion|mirror ?([linear] [<team>] ticket|issue), with the same title",
    example: "File a Linear ticket for mail with “outage” in the subject",
  },
  input,
  output: issueSchema,
  risk: "external_write",
  effects: ["posts"],
  editable: ["title", "description"],
  safeToRepeat: true,
  oncePerItem: true,
  done: "filed as a ticket",
  destinations: ["team", "assignee"],
  finds: { team: teamFinder, assignee: assigneeFinder },
  fromItem: {
    title: (item) => oneLine(item.title, MAX_TITLE_LENGTH) || "(no title)",
    link: (item) => item.url ?? undefined,
    from: (item) => item.sender || undefined,
  },
  escapes: { description: escapeMarkdown },
  gives: "ticket",
  produced: ({ id }) => [`linear:${id}`],
  seenBy: ({ team }) => `everyone with access to ${team ?? "the team"} in Linear`,
  preview: ({ title, team, priority, ...details }) =>
    `File a Linear ticket${team ? ` in ${team}` : ""}${priority ? `, with ${priority} priority${title ? "," : ""}` : ""}${title ? ` titled ${quote(title)}` : ""}${describeDetails(details)}`,
  async run(ticket, linear, call) {
    const team = call.found("team");
    await checkStillShared(linear, team, call);
    const assignee = ticket.assignee?.trim() ? await assigneeOf(linear.locate, call) : undefined;
    const assigneeId = assignee && (await userIdOf(assignee, linear, call.signal));
    const labels = await findLabels(ticket.labels?.filter(Boolean) ?? [], team.id, linear, call.signal);
    const fields = {
      id: repeatableId(call),
      teamId: team.id,
      title: oneLine(ticket.title.trim(), MAX_TITLE_LENGTH),
      description: describe(ticket, call),
      ...(ticket.priority && { priority: PRIORITIES.indexOf(ticket.priority) }),
      ...(assigneeId && { assigneeId }),
    };
    await call.intend({ id: fields.id });
    const issue = await createLabelled(fields, labels.found, linear, call);
    if (assignee && !assigneeId) tellUnassigned(issue.identifier, assignee, "linear", call);
    if (labels.unknown.length > 0) {
      const names = listOf(
        labels.unknown.map((name) => quote(name)),
        "or",
      );
      call.tellOwner(
        `${called(call.workflow.name)}: I filed ${issue.identifier}, but ${team.label} has no label ${names}. Add it in Linear, or change the workflow.`,
      );
    }
    return issue;
  },
});
