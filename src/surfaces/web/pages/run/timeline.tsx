import type { JSX } from "hono/jsx/jsx-runtime";
import type { StepRecord } from "../../../../assistant/runs/history.js";
import { MINUTE, SECOND } from "../../../../common/duration.js";
import { writeJson } from "../../../../common/long-numbers.js";
import { capitalize, count } from "../../../../common/words.js";
import { PostButton } from "../../forms.js";
import { Badge, type Tone, When } from "../../parts.js";

const STEP_STATUSES: Record<string, [string, Tone]> = {
  success: ["Done", "good"],
  previewed: ["Would do", "info"],
  running: ["Running", "info"],
  retrying: ["Trying again", "warn"],
  waiting: ["Waiting", "warn"],
  failed: ["Failed", "bad"],
};

function lookOf(status: string): [string, Tone] {
  return STEP_STATUSES[status] ?? [capitalize(status), "plain"];
}

export function StepStatus({ of }: { of: string }): JSX.Element {
  const [label, tone] = lookOf(of);
  return <Badge tone={tone}>{label}</Badge>;
}

export function elapsed(ms: number): string {
  if (ms < SECOND) return `${ms} ms`;
  if (ms < MINUTE) return `${(ms / SECOND).toFixed(1)} s`;
  const minutes = Math.round(ms / MINUTE);
  return minutes < 120 ? `${minutes} min` : count(Math.round(minutes / 60), "hour");
}

export function Data({ label, value }: { label: string; value: unknown }): JSX.Element | null {
  if (value === null || value === undefined) return null;
  return (
    <figure>
      <figcaption class="note">{label}</figcaption>
      <pre class="data">{typeof value === "string" ? value : writeJson(value, 2)}</pre>
    </figure>
  );
}

/** `triage/3/ask` is the step `ask`, for the fourth item of `triage`. */
export function describeStepPath(path: string): string {
  return path
    .split("/")
    .map((part) =>
      part.replace(/^(rule-)?(\d+)$/, (_, rule, index) => `${rule ? "rule" : "item"} ${Number(index) + 1}`),
    )
    .join(" › ");
}

interface TimelineProps {
  steps: StepRecord[];
  titles: Map<string, string>;
  /** Where a retry is posted, if this run can be retried. */
  retry: string | undefined;
}

export function Timeline({ steps, titles, retry }: TimelineProps): JSX.Element {
  return (
    <ol class="timeline">
      {steps.map(({ path, step_id, status, attempts, duration_ms, started_at, input, output, error }) => (
        <li class={`${lookOf(status)[1]}${path.includes("/") ? " inner" : ""}`}>
          <details id={`step-${path}`} open={status === "failed"}>
            <summary>
              <span>
                <strong>{titles.get(step_id) ?? step_id}</strong> <span class="note">{describeStepPath(path)}</span>
              </span>
              <span class="note">
                {[attempts > 1 && count(attempts, "attempt"), duration_ms !== null && elapsed(duration_ms)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <StepStatus of={status} />
            </summary>
            <div class="stack">
              {error && (
                <p class={status === "failed" || status === "retrying" ? "line field-error" : "line"}>{error}</p>
              )}
              <p class="note">
                Started <When at={Date.parse(started_at)} />
                {attempts > 0 && `, ${count(attempts, "attempt")}`}
              </p>
              <Data label="Input" value={input} />
              <Data label="Output" value={output} />
              {retry && (
                <PostButton action={retry} hidden={{ from: path }} about={describeStepPath(path)}>
                  {/\/\d+\//.test(path) ? "Retry this item from this step" : "Retry from this step"}
                </PostButton>
              )}
            </div>
          </details>
        </li>
      ))}
    </ol>
  );
}
