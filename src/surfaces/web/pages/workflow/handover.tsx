import type { JSX } from "hono/jsx/jsx-runtime";
import { handOverWorkflow } from "../../../../assistant/workflows/operations/workflows.js";
import { PostForm, SelectField, Submit, TextField } from "../../forms.js";
import { post } from "../../page.js";
import { usePageState } from "../../page-state.js";
import { Panel } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { type Opened, open, performOn, ROUTE } from "./frame.js";

const WHAT_MOVES =
  "It is turned off, and arrives as a new draft. Accounts, mail rules, past runs and its webhook address stay behind.";

/** People come from Slack, so without it a workflow can only move to another workspace. */
export function HandoverPanel({ opened, hasSlack }: { opened: Opened; hasSlack: boolean }): JSX.Element | null {
  const { workspaces, flash } = usePageState();
  if (!hasSlack && workspaces.length < 2) return null;
  const action = `${opened.path}/handover`;
  const { workspaceId } = opened.workflow;
  const options = workspaces
    .filter(({ id }) => hasSlack || id !== workspaceId)
    .map(({ id, name }) => ({ value: id, label: name }));
  const label = hasSlack ? "Hand over or move" : "Move to another workspace";
  return (
    <Panel>
      <details open={flash.typed?.action === action}>
        <summary>{label}</summary>
        <PostForm action={action} class="stack">
          <p class="muted">{WHAT_MOVES}</p>
          {hasSlack && (
            <TextField name="to" label="New owner" hint="A name or email address in Slack. Empty keeps its owner." />
          )}
          {workspaces.length > 1 && (
            <SelectField name="workspace" label="Workspace" value={workspaceId} options={options} />
          )}
          <Submit look="danger">{hasSlack ? "Hand over" : "Move it"}</Submit>
        </PostForm>
      </details>
    </Panel>
  );
}

export const handoverPost = post(`${ROUTE}/handover`, async (request) => {
  const { caller, field } = request;
  const handover = { to: field("to").trim(), workspace: field("workspace") };
  const opened = await open(request);
  if (!request.confirmed) {
    const { name } = opened.workflow;
    return handover.to
      ? { question: `Hand ${name} over to ${handover.to}?`, consequence: WHAT_MOVES, yes: "Hand over" }
      : { question: `Move ${name}?`, consequence: WHAT_MOVES, yes: "Move it" };
  }
  const { console_id: id, name, owner_id } = await performOn(handOverWorkflow, request, opened, handover);
  return owner_id === caller.user.id
    ? { redirect: PATHS.workflow(id), notice: `Here is ${name}, as a draft. It is off until you turn it on.` }
    : { redirect: PATHS.library, notice: `Handed over ${name}. It is off until its owner turns it on.` };
});
