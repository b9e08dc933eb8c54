import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import { perform } from "../../../../assistant/operation.js";
import { compareTwoRuns } from "../../../../assistant/runs/operations.js";
import { viewComparable } from "../../../../assistant/runs/views.js";
import { capitalize, count } from "../../../../common/words.js";
import { page, type View } from "../../page.js";
import { Empty, PageHead, Pager, Panel, Status, When } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { RunList } from "./run-list.js";
import { Data, describeStepPath, StepStatus } from "./timeline.js";

const ROUTE = `${PATHS.run(":id")}/compare`;
const DIFFERENCES_SHOWN = 25;

type Comparison = Awaited<ReturnType<typeof compareTwoRuns.run>>;

function view(id: string, lead: string, content: Child): View {
  const body = (
    <>
      <PageHead title="Compare runs" lead={lead}>
        <a class="button" href={PATHS.run(id)}>
          Back to the run
        </a>
      </PageHead>
      {content}
    </>
  );
  return { title: "Compare runs", section: "library", body, styles: ["workflow.css"] };
}

function Side({ title, run }: { title: string; run: Comparison["first"] }): JSX.Element {
  return (
    <Panel title={title} aside={<Status of={run.state} />}>
      <a href={PATHS.run(run.id)}>
        <When at={Date.parse(run.created_at)} />, version {run.version}
      </a>
      <p class="note">{run.summary}</p>
    </Panel>
  );
}

function Difference({ path, changed, first, second }: Comparison["differences"][number]): JSX.Element {
  const fields = (["error", "input", "output"] as const).filter((field) => changed.includes(field));
  return (
    <Panel title={describeStepPath(path)}>
      <div class="pair">
        {[first, second].map((step, index) => (
          <div class="stack">
            <p class="note">
              {index === 0 ? "This run" : "The other run"} <StepStatus of={step?.status ?? "did not run"} />
            </p>
            {fields.map((field) => (
              <Data label={capitalize(field)} value={step?.[field]} />
            ))}
          </div>
        ))}
      </div>
    </Panel>
  );
}

export const comparePages = [
  page(ROUTE, async ({ context, caller, param, query }) => {
    const [id, cursor] = [param("id"), query("cursor")];
    const { items, nextCursor } = await viewComparable(context, caller, id, cursor);
    const path = `${PATHS.run(id)}/compare`;
    return view(id, "Pick the run to compare this one with.", [
      <RunList runs={items} hrefOf={(other) => `${path}/${other}`} empty="There is no other run of this workflow" />,
      <Pager path={path} cursor={cursor} next={nextCursor} />,
    ]);
  }),
  page(`${ROUTE}/:other`, async ({ context, caller, param, query }) => {
    const from = Math.max(0, Math.trunc(Number(query("cursor"))) || 0);
    const end = from + DIFFERENCES_SHOWN;
    const load = (start: number): Promise<Comparison> =>
      perform(compareTwoRuns, context, caller, { id: param("id"), other: param("other"), from: start });
    const opening = await load(0);
    const { first, second } = opening;
    const differences: Comparison["differences"] = [];
    let total = 0;
    for (let stretch: Comparison | undefined = opening; stretch; ) {
      differences.push(...stretch.differences.slice(Math.max(0, from - total), Math.max(0, end - total)));
      total += stretch.differences.length;
      stretch = stretch.next_from === undefined ? undefined : await load(stretch.next_from);
    }
    return view(first.id, total > 0 ? `${count(total, "step differs", "steps differ")}.` : "No step differs.", [
      <div class="pair">
        <Side title="This run" run={first} />
        <Side title="The other run" run={second} />
      </div>,
      total === 0 && <Empty title="Every step had the same input and result" />,
      ...differences.map((difference) => <Difference {...difference} />),
      <Pager
        path={`${PATHS.run(first.id)}/compare/${second.id}`}
        cursor={query("cursor")}
        next={end < total ? String(end) : null}
      />,
    ]);
  }),
];
