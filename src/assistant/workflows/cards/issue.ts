import type { JsonObject } from "../../../common/json.js";
import { called } from "../../../common/words.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { SIGN_IN_FIX } from "../../../workflow/catalog/accounts.js";
import type { IssueCode, WorkflowIssue } from "../../../workflow/runs/run.js";
import { type Button, type Card, plainCard } from "../../messages/card.js";

/** What to do about each kind of issue, and the button that starts on it. */
const RECOVERY: Record<IssueCode, { text: string; label: string; do: string }> = {
  connection_lost: { text: "Once it is connected again, press Recheck.", label: "Reconnect", do: "connect" },
  scope_missing: { text: "Once that is done, press Recheck.", label: "Grant access", do: "connect" },
  resource_gone: {
    text: "Once I can reach it again, press Recheck. To use another, change the workflow.",
    label: "Show workflow",
    do: "show",
  },
  secret_missing: { text: "Once the secret is added, press Recheck.", label: "Add secret", do: "add_secret" },
  workspace_archived: {
    text: "Ask the workspace's owner to restore it, then press Recheck.",
    label: "Show workflow",
    do: "show",
  },
  owner_left: {
    text: "An owner of the workspace can hand it over, delete it, or add its owner back.",
    label: "Show workflow",
    do: "show",
  },
  source_stalled: {
    text: "It starts again by itself when the service is back, and goes on from where it stopped. Recheck looks now.",
    label: "See connections",
    do: "connect",
  },
  not_ready: { text: "Once that is mended, press Recheck.", label: "Show workflow", do: "show" },
  input_missing: { text: "Then press Recheck. I'll do a trial run first.", label: "Show workflow", do: "show" },
  repeated_failure: {
    text: "Fix the cause, then press Recheck. I'll do a trial run first.",
    label: "See runs",
    do: "runs",
  },
};

/** The person can mend it by signing in. Other services' keys are an admin's to set. */
export function needsSignIn(message: string): boolean {
  return SIGN_IN_FIX.test(message);
}

export function describeIssue({ code, message }: WorkflowIssue): string {
  if (!needsSignIn(message)) return `${message} ${RECOVERY[code].text}`;
  const step = `Press ${RECOVERY[code].label} and sign in with the same account, and it starts again by itself.`;
  return message.replace(SIGN_IN_FIX, step);
}

export function issueButtons(
  { id: workflow, name: about }: Workflow,
  issue: WorkflowIssue,
  view: JsonObject = {},
): Button[] {
  const { label, do: action } = RECOVERY[issue.code];
  const isForAdmin =
    (issue.code === "connection_lost" || issue.code === "scope_missing") && !needsSignIn(issue.message);
  const fix: Button = { label, about, press: { do: action, workflow } };
  const recheck: Button = { label: "Recheck", about, press: { do: "recheck", workflow, ...view } };
  // The button that `describeIssue` says to press stands out.
  (needsSignIn(issue.message) ? fix : recheck).style = "primary";
  return [
    ...(isForAdmin ? [] : [fix]),
    recheck,
    { label: "Turn off", about, press: { do: "pause", workflow, ...view } },
  ];
}

export function issueCard(workflow: Workflow): Card {
  const { name, issue, status } = workflow;
  if (issue) return plainCard(`${called(name)} has stopped. ${describeIssue(issue)}`, issueButtons(workflow, issue));
  return plainCard(`${called(name)} needed attention, and is ${status === "active" ? "running again" : "now off"}.`);
}
