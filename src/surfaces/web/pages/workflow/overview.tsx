import type { JSX } from "hono/jsx/jsx-runtime";
import { viewWording } from "../../../../assistant/conversation/console/edits.js";
import type { Button } from "../../../../assistant/messages/card.js";
import { namerFor } from "../../../../assistant/messages/slack-names.js";
import { WITHOUT_THAT_PART } from "../../../../assistant/workflows/cards/draft.js";
import { stateOf } from "../../../../assistant/workflows/drafting/drafts.js";
import { workingVersion } from "../../../../assistant/workflows/drafting/editing.js";
import { type PreviewView, viewFindings, viewPreview } from "../../../../assistant/workflows/views.js";
import { Refusal } from "../../../../common/errors.js";
import { BlockView, CardView, PressButton } from "../../card.js";
import { PostForm, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Badge, Panel } from "../../parts.js";
import { Flow } from "./flow.js";
import { framed, type Opened, open, openToEdit, ROUTE } from "./frame.js";
import { HandoverPanel } from "./handover.js";
import { save } from "./saving.js";
import { Changes } from "./versions.js";
import { WebhookPanel } from "./webhook.js";
import { WordsPanel } from "./words.js";

function Preview({ opened, blocks, partial, canTurnOn, setUp }: PreviewView & { opened: Opened }): JSX.Element {
  const { workflow, number, path } = opened;
  const state = stateOf(workflow, number);
  const about = { workflow: workflow.id, version: number };
  const label = workflow.isOn ? `Turn on version ${number}` : "Turn on";
  const turnOn: Button = partial
    ? { label: WITHOUT_THAT_PART, press: { do: "activate", ...about, partial } }
    : { label, press: { do: "activate", ...about }, style: "primary" };
  const badge = <Badge tone={state === "draft" ? "info" : "plain"}>Version {number}</Badge>;
  return (
    <Panel title="What it does" aside={badge}>
      <div class="stack">
        <CardView card={{ summary: workflow.name, blocks }} />
        {workflow.owns && (
          <div class="actions">
            {canTurnOn && <PressButton button={turnOn} />}
            {setUp.map((button) => (
              <PressButton button={button} />
            ))}
            <a class="button" href={`${path}/test?version=${number}`}>
              Test it
            </a>
            {state === "draft" && workflow.liveVersion !== null && (
              <PressButton button={{ label: "Discard draft", press: { do: "discard", ...about } }} />
            )}
          </div>
        )}
      </div>
    </Panel>
  );
}

function Rename({ path, number, definition }: Opened): JSX.Element {
  return (
    <Panel>
      <PostForm action={`${path}/name`} hidden={{ base: String(number) }} class="toolbar">
        <TextField name="name" label="Workflow name" value={definition.name} required />
        <Submit>Rename</Submit>
      </PostForm>
    </Panel>
  );
}

export const overviewPages = [
  page(ROUTE, async (request) => {
    const { context, caller, query } = request;
    const opened = await open(request, query("version"));
    const { workflow, definition, number, path } = opened;
    const { stoppage, liveVersion, owns, manages } = workflow;
    const [preview, findings] = [
      await viewPreview(context, caller, opened),
      await viewFindings(context, caller, opened),
    ];
    const isWorking = number === workingVersion(workflow);
    const named = await namerFor(context, JSON.stringify(definition), caller.user);
    const wording = owns && isWorking && (await viewWording(context, caller, workflow));
    const content = (
      <>
        {stoppage && (
          <div class="flash bad">
            <BlockView block={stoppage} />
          </div>
        )}
        {!isWorking && (
          <p class="muted">
            You are looking at version {number}. <a href={path}>Go to the newest</a>
          </p>
        )}
        <div class="columns workbench">
          <Flow
            opened={opened}
            catalog={context.catalog}
            findings={findings}
            editable={owns && isWorking}
            named={named}
          />
          <div class="stack">
            {wording && <WordsPanel opened={opened} {...wording} />}
            <Preview opened={opened} {...preview} />
            {preview.changes && (
              <Panel title={`Changes from version ${liveVersion}`}>
                <Changes lines={preview.changes} />
              </Panel>
            )}
            {preview.webhookUrl && <WebhookPanel opened={opened} url={preview.webhookUrl} />}
            <div class="stack seldom">
              {owns && isWorking && <Rename {...opened} />}
              {manages && <HandoverPanel opened={opened} hasSlack={context.settings.hasSlack} />}
            </div>
          </div>
        </div>
      </>
    );
    return framed(opened, "flow", content);
  }),
  post(`${ROUTE}/name`, async (request) => {
    const opened = await openToEdit(request, request.field("base"));
    return save(request, opened, { ...opened.definition, name: request.field("name") }).catch((error: unknown) => {
      const [issue] = (error instanceof Refusal && error.issues) || [];
      throw issue ? new Refusal("invalid", `That name was not saved. ${issue.message}`) : error;
    });
  }),
];
