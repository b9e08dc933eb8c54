import type { JSX } from "hono/jsx/jsx-runtime";
import type { Button } from "../../../assistant/messages/card.js";
import { perform } from "../../../assistant/operation.js";
import { addBlankWorkflow } from "../../../assistant/workflows/operations/editor.js";
import { type ListedWorkflow, viewWorkflows, type WorkflowView } from "../../../assistant/workflows/views.js";
import { count } from "../../../common/words.js";
import { WORKFLOW_STATUSES } from "../../../workflow/runs/run.js";
import { PressButton } from "../card.js";
import { PostButton, SelectField, Submit, TextField } from "../forms.js";
import { page, post } from "../page.js";
import { Empty, Live, PageHead, Pager, Panel, STATUSES, Status, Table, When } from "../parts.js";
import { PATHS } from "../paths.js";

const STATUS_OPTIONS = [
  { value: "", label: "Any" },
  ...WORKFLOW_STATUSES.map((value) => ({ value, label: STATUSES[value][0] })),
];

const AWAITED: Record<string, string> = {
  webhook: "When its webhook is called",
  event: "When something new arrives",
  manual: "When it is run by hand",
};

function Controls({ workflow }: { workflow: WorkflowView }): JSX.Element {
  const { id, name: about, liveVersion, draftVersion, owns, manages, isOn } = workflow;
  const which = liveVersion !== null && draftVersion !== null ? ` version ${liveVersion}` : "";
  // A draft is turned on from its preview, never from a list.
  const turnOn: Button =
    liveVersion === null
      ? { label: "Review", about, press: { do: "show", workflow: id } }
      : { label: `Turn on${which}`, about, press: { do: "activate", workflow: id, version: liveVersion } };
  return (
    <div class="actions end">
      {owns && (
        <PressButton
          button={{ label: `Run${which} now`, about, press: { do: "run", workflow: id, version: liveVersion } }}
        />
      )}
      {owns && !isOn && <PressButton button={turnOn} />}
      {manages && isOn && <PressButton button={{ label: "Turn off", about, press: { do: "pause", workflow: id } }} />}
      {manages && (
        <PostButton
          action={PATHS.press}
          hidden={{ press: JSON.stringify({ do: "delete", workflow: id }) }}
          look="quiet"
          about={about}
        >
          Delete
        </PostButton>
      )}
    </div>
  );
}

function NextRun({ workflow: { resumeAt }, next, awaits }: ListedWorkflow): JSX.Element {
  if (next !== null) return <When at={next} />;
  if (resumeAt === null) return <>{(awaits && AWAITED[awaits]) ?? "None planned"}</>;
  return (
    <>
      Paused until <When at={resumeAt} />
    </>
  );
}

function Row(listed: ListedWorkflow): JSX.Element {
  const { workflow, last } = listed;
  return (
    <tr data-key={workflow.id}>
      <td>
        <a class="title" href={PATHS.workflow(workflow.id)}>
          {workflow.name}
        </a>
        {workflow.liveVersion !== null && workflow.draftVersion !== null && (
          <p class="note">Version {workflow.draftVersion} is a newer draft. Open it to turn that on.</p>
        )}
      </td>
      <td>
        <Status of={workflow.state} />
      </td>
      <td data-label="Next run" class="note">
        <NextRun {...listed} />
      </td>
      <td data-label="Last run" class="note">
        {last ? (
          <>
            <a href={PATHS.run(last.id)}>{STATUSES[last.state][0]}</a> <When at={last.createdAt} />
          </>
        ) : (
          "Never"
        )}
      </td>
      <td>
        <Controls workflow={workflow} />
      </td>
    </tr>
  );
}

function NoWorkflows({ filtered }: { filtered: boolean }): JSX.Element {
  return filtered ? (
    <Empty title="No workflow matches">
      <a href={PATHS.library}>Show them all</a>
    </Empty>
  ) : (
    <Empty title="No workflows yet">
      <span>
        <a href={PATHS.chat}>Describe a chore</a> in a sentence, and Errand drafts one for you to read.
      </span>
    </Empty>
  );
}

export const libraryPages = [
  page(PATHS.library, async ({ context, caller, query }) => {
    const [q, cursor] = [query("q").trim(), query("cursor")];
    const status = WORKFLOW_STATUSES.find((known) => known === query("status"));
    const { items, total, nextCursor } = await viewWorkflows(context, caller, { q, status, cursor });
    const filtered = Boolean(q || status);
    const body = (
      <>
        <PageHead title="Library" lead={`${count(total, "workflow")}${filtered ? " found" : " in this workspace"}.`}>
          <PostButton action={PATHS.library}>New blank workflow</PostButton>
          <a class="button primary" href={`${PATHS.chat}#composer`}>
            Describe a chore
          </a>
        </PageHead>
        <search>
          <form method="get" action={PATHS.library} class="toolbar">
            <TextField type="search" name="q" label="Name" value={q} placeholder="Search" />
            <SelectField name="status" label="Status" value={status} options={STATUS_OPTIONS} />
            <Submit>Filter</Submit>
          </form>
        </search>
        <Live id="workflows">
          <Panel>
            {items.length === 0 ? (
              <NoWorkflows filtered={filtered || total > 0} />
            ) : (
              <Table headings={["Workflow", "Status", "Next run", "Last run", ""]}>
                {items.map((entry) => (
                  <Row {...entry} />
                ))}
              </Table>
            )}
          </Panel>
          <Pager path={PATHS.library} query={{ q, status }} cursor={cursor} next={nextCursor} />
        </Live>
      </>
    );
    return { title: "Library", section: "library", body };
  }),
  post(PATHS.library, async ({ context, caller }) => {
    const { console_id } = await perform(addBlankWorkflow, context, caller, {});
    return { redirect: PATHS.workflow(console_id), notice: "This is a draft. Nothing runs until you turn it on." };
  }),
];
