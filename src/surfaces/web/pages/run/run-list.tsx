import type { JSX } from "hono/jsx/jsx-runtime";
import type { ListedRun } from "../../../../assistant/runs/views.js";
import { Badge, Empty, Panel, Status, Table, When } from "../../parts.js";

export function RunList({
  runs,
  hrefOf,
  empty,
}: {
  runs: ListedRun[];
  hrefOf(id: string): string;
  empty: string;
}): JSX.Element {
  return (
    <Panel>
      {runs.length === 0 ? (
        <Empty title={empty} />
      ) : (
        <Table headings={["Started", "Status", "Version", "Result"]}>
          {runs.map(({ id, createdAt, state, dryRun, version, summary }) => (
            <tr>
              <td>
                <a class="title" href={hrefOf(id)}>
                  <When at={createdAt} />
                </a>
              </td>
              <td>
                <Status of={state} /> {dryRun && <Badge tone="info">Test</Badge>}
              </td>
              <td data-label="Version">{version}</td>
              <td class="note">{summary}</td>
            </tr>
          ))}
        </Table>
      )}
    </Panel>
  );
}
