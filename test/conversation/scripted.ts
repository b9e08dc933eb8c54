import type { Plan, PlanRequest } from "../../src/planner/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { daily, note } from "./desk.js";

function chore(name: string, fields: Partial<Definition> = {}, extra: Partial<Plan> = {}): Plan {
  const workflow = {
    workflow_id: name.toLowerCase(),
    name,
    trigger: daily(),
    steps: note(name),
    ...fields,
  } as Definition;
  return { kind: "composed", template: null, workflow, questions: [], assumptions: [], notUnderstood: [], ...extra };
}

function question(field: string, text: string, answers: PlanRequest["answers"] = {}): Pick<Plan, "questions"> {
  const choices = ["Every weekday at 8am", "Every day at 8am"];
  return { questions: answers[field]?.toLowerCase().startsWith("every") ? [] : [{ field, text, choices }] };
}

function oneOff(steps: Definition["steps"], { answers = {} }: PlanRequest): Plan {
  if ("schedule" in answers) return chore("Agenda", { steps }, question("schedule", "When should I do this?", answers));
  return chore("Agenda", { steps, trigger: { type: "manual" } }, { oneOff: true });
}

/** Plans by message, so that the conversation is tested apart from how sentences are read. */
export const SCRIPT: Record<string, (request: PlanRequest) => Plan> = {
  "two chores": () => chore("Timesheet", {}, { more: [chore("Agenda")] }),
  "two vague chores": ({ answers }) =>
    chore(
      "Timesheet",
      {},
      {
        ...question("schedule", "When?", answers),
        more: [chore("Agenda", {}, question("schedule_2", "When?", answers))],
      },
    ),
  "one and a half chores": () =>
    chore("Timesheet", {}, { more: [chore("Agenda", {}, { notUnderstood: ["in Latin"] })] }),
  "half a chore": () => chore("Agenda", {}, { notUnderstood: ["in Latin"] }),
  "my address": ({ email }) => chore("Address", { steps: note(String(email)) }),
  "what meetings do I have?": (request) => oneOff(note("Lunch at noon"), request),
  "what is in my calendar?": (request) => oneOff([{ id: "read", action: "calendar.list_events" }], request),
  "greet the team now": (request) =>
    oneOff([{ id: "post", action: "slack.post_message", params: { channel: "#team", text: "Hello" } }], request),
};
