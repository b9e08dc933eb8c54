import type { JSX } from "hono/jsx/jsx-runtime";
import type { RunView } from "../../../../assistant/runs/views.js";
import { PostButton } from "../../forms.js";
import { Panel } from "../../parts.js";
import { PATHS } from "../../paths.js";

function mayRetry({ canRepeat, retriedAs, run }: RunView): boolean {
  return canRepeat && !retriedAs && run.status !== "success";
}

export function RetryButton(shown: RunView): JSX.Element | null {
  if (!mayRetry(shown)) return null;
  const { run, newer } = shown;
  return (
    <PostButton action={`${PATHS.run(run.id)}/retry`} look={newer.live ? undefined : "primary"}>
      {(newer.live ?? newer.draft) ? `Retry version ${run.version}` : "Retry"}
    </PostButton>
  );
}

/** A retry runs the version that the run began on, which is not always what its owner has now. */
export function NewerVersion(shown: RunView): JSX.Element | null {
  const { run, newer } = shown;
  if (!mayRetry(shown) || !(newer.live ?? newer.draft)) return null;
  return (
    <Panel title="There is a newer version">
      <div class="stack">
        <p>
          This run used version {run.version}, and so does a retry.{" "}
          {newer.live && `It can carry on with version ${newer.live} instead, and repeats no write that had finished. `}
          {newer.draft && (
            <>
              <a href={PATHS.workflow(run.workflowId)}>Version {newer.draft}</a> is a draft.{" "}
              {run.dryRun ? "Replay tests it." : "Turn it on to carry on with it."}
            </>
          )}
        </p>
        {newer.live && (
          <PostButton action={`${PATHS.run(run.id)}/retry`} hidden={{ version: String(newer.live) }} look="primary">
            Carry on with version {newer.live}
          </PostButton>
        )}
      </div>
    </Panel>
  );
}
