import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { tryOnSample, tryOnTyped } from "../../../../assistant/workflows/operations/editor.js";
import { tryWorkflow } from "../../../../assistant/workflows/operations/workflows.js";
import { viewSamples, viewTypedSample } from "../../../../assistant/workflows/views.js";
import { writeJson } from "../../../../common/long-numbers.js";
import { timingOf } from "../../../../workflow/format/definition.js";
import { parseJson } from "../../../http/body.js";
import { PostButton, PostForm, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Empty, Panel, When } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { framed, type Opened, openToEdit, performOn, ROUTE } from "./frame.js";

function TrialPanel({ opened: { path, number }, children }: { opened: Opened; children: Child }): JSX.Element {
  return (
    <Panel title={`Test version ${number}`}>
      <PostForm action={`${path}/test`} hidden={{ version: String(number) }} class="stack">
        <p class="muted">A test reads for real, but only shows what it would send or change.</p>
        {children}
        <div class="actions">
          <Submit look="primary">Run the test</Submit>
        </div>
      </PostForm>
    </Panel>
  );
}

/** A schedule brings no event, so there is no sample to give. */
function ScheduledTrial({ opened }: { opened: Opened }): JSX.Element {
  return (
    <div class="columns">
      <TrialPanel opened={opened}>
        <p>It runs the steps now, without waiting for the schedule.</p>
      </TrialPanel>
    </div>
  );
}

export const trialPages = [
  page(`${ROUTE}/test`, async (request) => {
    const { context, caller, query } = request;
    const opened = await openToEdit(request, query("version"));
    if (timingOf(opened.definition)) return framed(opened, "test", <ScheduledTrial opened={opened} />);
    const samples = await viewSamples(context, caller, opened.workflow);
    const typed = await viewTypedSample(context, caller, opened.workflow);
    const [action, version] = [`${opened.path}/test`, String(opened.number)];
    const content = (
      <div class="columns">
        <TrialPanel opened={opened}>
          <TextField
            name="payload"
            label="Sample event, as JSON"
            value={typed === undefined ? "" : writeJson(typed, 2)}
            hint="It is kept for your next test. Leave it empty to use the latest event, or an example."
            rows={8}
            mono
          />
        </TrialPanel>
        <Panel title="Events it received">
          {samples.length === 0 && <Empty title="None yet">The latest ones are kept here to test with.</Empty>}
          <ul class="rows">
            {samples.map(({ id, payload, createdAt }) => (
              <li class="stack">
                <div class="row">
                  <When at={createdAt} />
                  <PostButton action={action} hidden={{ version, sample: id }}>
                    Test with this
                  </PostButton>
                </div>
                <pre class="data">{writeJson(payload?.shown ?? null, 2)}</pre>
              </li>
            ))}
          </ul>
        </Panel>
      </div>
    );
    return framed(opened, "test", content);
  }),
  post(`${ROUTE}/test`, async (request) => {
    const { context, field } = request;
    const opened = await openToEdit(request, field("version"));
    const [version, sample] = [opened.number, field("sample")];
    const { run_id } = await (sample
      ? performOn(tryOnSample, request, opened, { version, sample })
      : timingOf(opened.definition)
        ? performOn(tryWorkflow, request, opened, { version })
        : performOn(tryOnTyped, request, opened, { version, payload: parseJson(field("payload").trim()) }));
    await context.follow(run_id, { briefly: true });
    return { redirect: PATHS.run(run_id) };
  }),
];
