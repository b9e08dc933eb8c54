import type { JSX } from "hono/jsx/jsx-runtime";
import type { Card } from "../../../../assistant/messages/card.js";
import { type Activity, type Overview, viewOverview } from "../../../../assistant/runs/overview.js";
import { type ListedWorkflow, viewWorkflows } from "../../../../assistant/workflows/views.js";
import { BlockView } from "../../card.js";
import { page } from "../../page.js";
import { Empty, Live, PageHead, Panel, Status, When } from "../../parts.js";
import { PATHS, withQuery } from "../../paths.js";
import { Chart } from "./chart.js";

function Stopped({ workflow: { id, name, stoppage } }: ListedWorkflow): JSX.Element {
  return (
    <li>
      <a class="title" href={PATHS.workflow(id)}>
        {name}
      </a>
      {stoppage && <BlockView block={stoppage} />}
    </li>
  );
}

function Waiting({ card }: { card: Card }): JSX.Element {
  const questions = card.blocks.slice(1);
  return (
    <Panel title="Waiting for you">
      {questions.length === 0 ? (
        <Empty title="Nothing is waiting">When a workflow is unsure, its question shows up here.</Empty>
      ) : (
        <div class="rows">
          <p class="note">{card.summary}</p>
          {questions.map((block) => (
            <BlockView block={block} />
          ))}
        </div>
      )}
    </Panel>
  );
}

function Upcoming({ due }: Pick<Overview, "due">): JSX.Element {
  return (
    <Panel title="Coming up">
      {due.length === 0 && <Empty title="Nothing is scheduled">Turn on a workflow that has a schedule.</Empty>}
      <ul class="rows">
        {due.map(({ workflow, at }) => (
          <li class="row">
            <a class="title" href={PATHS.workflow(workflow.id)}>
              {workflow.name}
            </a>
            <span class="note">
              <When at={at} />
            </span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Recent({ activity }: { activity: Activity[] }): JSX.Element {
  return (
    <Panel title="Recent activity">
      {activity.length === 0 && <Empty title="Nothing has run yet">Each run will be listed here.</Empty>}
      <ul class="rows">
        {activity.map(({ run, name, state, summary }) => (
          <li>
            <div class="row">
              <a class="title" href={PATHS.run(run.id)}>
                {name}
              </a>
              <Status of={state} />
            </div>
            <p class="note line">
              <When at={run.createdAt} /> · {summary}
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export const overviewPages = [
  page(PATHS.start, async ({ context, caller }) => {
    const { total } = await viewWorkflows(context, caller, { limit: 1 });
    if (total > 0) return { redirect: PATHS.overview };
    return { redirect: caller.user.admin ? PATHS.settings : PATHS.chat };
  }),
  page(PATHS.overview, async ({ context, caller, query }) => {
    const { waiting, stopped, due, activity, weeks } = await viewOverview(context, caller, query("cursor"));
    const seeAll = <a href={withQuery(PATHS.library, { status: "needs-attention" })}>See all {stopped.total}</a>;
    const body = (
      <>
        <PageHead title="Overview" lead="What needs you, and what was handled without you.">
          <a class="button primary" href={`${PATHS.chat}#composer`}>
            Describe a chore
          </a>
        </PageHead>
        <div class="columns">
          <Live id="needs-you">
            {stopped.total > 0 && (
              <Panel id="stopped" title="Needs attention" aside={stopped.total > stopped.items.length && seeAll}>
                <ul class="rows">
                  {stopped.items.map((listed) => (
                    <Stopped {...listed} />
                  ))}
                </ul>
              </Panel>
            )}
            <Waiting card={waiting} />
            <Recent activity={activity} />
          </Live>
          <Live id="goings-on">
            <Panel title="Items by week">
              <Chart weeks={weeks} />
            </Panel>
            <Upcoming due={due} />
          </Live>
        </div>
      </>
    );
    return { title: "Overview", section: "overview", styles: ["overview.css"], body };
  }),
];
