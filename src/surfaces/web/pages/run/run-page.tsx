import type { JSX } from "hono/jsx/jsx-runtime";
import { viewProgress } from "../../../../assistant/runs/progress.js";
import { type RunView, STEPS_SHOWN, viewRun } from "../../../../assistant/runs/views.js";
import { count } from "../../../../common/words.js";
import { isOpen, type StartKind } from "../../../../workflow/runs/run.js";
import { BlockView, CardView, PressButton } from "../../card.js";
import { PostButton } from "../../forms.js";
import { page } from "../../page.js";
import { Badge, Empty, Live, PageHead, Pager, Panel, Status, When } from "../../parts.js";
import { PATHS, withQuery } from "../../paths.js";
import { NewerVersion, RetryButton } from "./retrying.js";
import { Data, elapsed, Timeline } from "./timeline.js";

const STARTERS: Record<StartKind, string> = {
  person: "A person",
  schedule: "Its schedule",
  webhook: "Its webhook",
  event: "An event",
  retry: "A retry",
  replay: "A replay",
  reply: "A reply",
  correction: "A correction",
};

function Head(shown: RunView): JSX.Element {
  const { run, record, name, owns } = shown;
  const path = PATHS.run(run.id);
  const title = (
    <>
      {shown.workflowIsDeleted ? (
        name
      ) : (
        <a class="title" href={PATHS.workflow(run.workflowId)}>
          {name}
        </a>
      )}{" "}
      <Status of={record.state} /> {run.dryRun && <Badge tone="info">Test</Badge>}
    </>
  );
  return (
    <PageHead title={title} lead={record.summary}>
      {shown.canCancel && (
        <PostButton action={`${path}/cancel`} look="danger">
          Cancel run
        </PostButton>
      )}
      <RetryButton {...shown} />
      {shown.canRepeat && <PostButton action={`${path}/replay`}>Replay</PostButton>}
      {owns && (
        <a class="button" href={`${path}/compare`}>
          Compare
        </a>
      )}
      {owns && (
        <a class="button" href={`${path}/export`}>
          Export
        </a>
      )}
    </PageHead>
  );
}

function Facts({ run, record, retriedAs, startedByViewer, workflowIsDeleted }: RunView): JSX.Element {
  const { startedAt, finishedAt, parentRunId } = run;
  const facts = Object.entries({
    Started: <When at={startedAt ?? run.createdAt} />,
    By: (run.startKind === "person" && (startedByViewer ? "You" : record.started_by.name)) || STARTERS[run.startKind],
    Took: startedAt !== null && finishedAt !== null && elapsed(finishedAt - startedAt),
    "Goes on": run.status === "waiting" && record.pending_gates === 0 && record.wake_at && (
      <When at={Date.parse(record.wake_at)} />
    ),
    Version: workflowIsDeleted ? (
      `Version ${run.version}, since deleted`
    ) : (
      <a href={`${PATHS.workflow(run.workflowId)}?version=${run.version}`}>Version {run.version}</a>
    ),
    "Model use": run.tokens > 0 && count(run.tokens, "token"),
    Follows: parentRunId && <a href={PATHS.run(parentRunId)}>The earlier run</a>,
    "Retried as": retriedAs && <a href={PATHS.run(retriedAs)}>The newer run</a>,
  });
  return (
    <Panel title="About this run">
      <dl class="facts">{facts.map(([name, value]) => value && [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>
      {record.trigger !== null && (
        <details id="trigger">
          <summary class="note">What started it</summary>
          <Data label="Trigger" value={record.trigger} />
        </details>
      )}
    </Panel>
  );
}

function Steps({ shown, cursor }: { shown: RunView; cursor: string }): JSX.Element {
  const { from, total } = shown.steps;
  const { run, record, titles, owns, retriedAs } = shown;
  const [path, end] = [PATHS.run(run.id), from + STEPS_SHOWN];
  const link = (label: string, start: number): JSX.Element => (
    <a class="button" href={`${withQuery(path, { from: String(start), cursor })}#steps`}>
      {label}
    </a>
  );
  const figure = (amount: number): string => amount.toLocaleString("en-US");
  const range = total > STEPS_SHOWN && (
    <span class="note">{`${figure(from + 1)} to ${figure(Math.min(end, total))} of ${figure(total)}`}</span>
  );
  return (
    <Panel title="Steps" id="steps" aside={range}>
      {total === 0 && (
        <Empty title={owns ? "No steps to show" : "Only the person whose run this is can see its steps"} />
      )}
      <Timeline
        steps={record.steps}
        titles={titles}
        retry={shown.canRepeat && !retriedAs ? `${path}/retry` : undefined}
      />
      {range && (
        <nav class="actions" aria-label="Pages of steps">
          {from > 0 && link("Earlier steps", Math.max(0, from - STEPS_SHOWN))}
          {end < total && link("Later steps", end)}
          {end + STEPS_SHOWN < total && link("Last steps", total - STEPS_SHOWN)}
        </nav>
      )}
    </Panel>
  );
}

function Items({ shown: { run, items, steps }, cursor }: { shown: RunView; cursor: string }): JSX.Element | null {
  if (!items?.total) return null;
  return (
    <Panel title={count(items.total, "item")} aside={items.buttons.map((button) => <PressButton button={button} />)}>
      <div class="stack">
        <div class="rows beside">
          {items.items.map((block) => (
            <BlockView block={block} />
          ))}
        </div>
        <Pager path={PATHS.run(run.id)} query={{ from: String(steps.from) }} cursor={cursor} next={items.nextCursor} />
      </div>
    </Panel>
  );
}

export const runPage = page(PATHS.run(":id"), async ({ context, caller, param, query }) => {
  const [from, cursor] = [Math.trunc(Number(query("from"))) || 0, query("cursor")];
  const shown = await viewRun(context, caller, param("id"), { from, cursor });
  const { blocks, total } = shown.questions;
  const isCorrection = shown.owns && shown.run.startKind === "correction";
  const undoing = isCorrection ? await viewProgress(context, caller, shown.run.id) : undefined;
  const body = (
    <Live id="run" done={!isOpen(shown.run.status)}>
      <Head {...shown} />
      <NewerVersion {...shown} />
      {undoing?.card && (
        <Panel>
          <CardView card={undoing.card} />
        </Panel>
      )}
      {total > 0 && (
        <Panel
          title="Waiting for you"
          id="questions"
          aside={total > blocks.length && <span class="note">{`The first ${blocks.length} of ${total}`}</span>}
        >
          <div class="rows">
            {blocks.map((block) => (
              <BlockView block={block} />
            ))}
          </div>
        </Panel>
      )}
      <div class="columns wide">
        <div class="stack">
          <Items shown={shown} cursor={cursor} />
          <Steps shown={shown} cursor={cursor} />
        </div>
        <Facts {...shown} />
      </div>
    </Live>
  );
  return { title: `Run of ${shown.name}`, section: "library", body, styles: ["workflow.css"] };
});
