import type { JSX } from "hono/jsx/jsx-runtime";
import { workingVersion } from "../../../../assistant/workflows/drafting/editing.js";
import { restoreWorkflowVersion } from "../../../../assistant/workflows/operations/version.js";
import { viewHistory } from "../../../../assistant/workflows/views.js";
import { PostButton } from "../../forms.js";
import { page, post } from "../../page.js";
import { Badge, Pager, Panel, Status, When } from "../../parts.js";
import { framed, open, openToEdit, performOn, ROUTE } from "./frame.js";

export function Changes({ lines }: { lines: string[] }): JSX.Element {
  return (
    <ul class="changes">
      {(lines.length > 0 ? lines : ["No difference."]).map((line) => (
        <li class="line">{line}</li>
      ))}
    </ul>
  );
}

export const versionPages = [
  page(`${ROUTE}/versions`, async (request) => {
    const { context, caller, query } = request;
    const opened = await open(request);
    const { workflow, path } = opened;
    const { items, nextCursor } = await viewHistory(context, caller, workflow, query("cursor"));
    const rows = items.map(({ number, state, createdAt, changes }) => {
      const hidden = { version: String(number), base: String(opened.number) };
      return (
        <li>
          <div class="row">
            <div class="actions">
              <a class="title" href={`${path}?version=${number}`}>
                Version {number}
              </a>
              {state === "draft" && <Badge tone="info">Draft</Badge>}
              {state === "active" && (workflow.isOn ? <Status of={workflow.state} /> : <Badge>Last on</Badge>)}
              <span class="note">
                <When at={createdAt} />
              </span>
            </div>
            {workflow.owns && number !== workingVersion(workflow) && (
              <PostButton action={`${path}/restore`} hidden={hidden} about={`Version ${number}`}>
                Restore as draft
              </PostButton>
            )}
          </div>
          <Changes lines={changes ?? ["The first version."]} />
        </li>
      );
    });
    return framed(opened, "versions", [
      <Panel>
        <ol class="rows">{rows}</ol>
      </Panel>,
      <Pager path={`${path}/versions`} cursor={query("cursor")} next={nextCursor} />,
    ]);
  }),
  post(`${ROUTE}/restore`, async (request) => {
    const opened = await openToEdit(request, request.field("version"));
    const { number, path } = opened;
    await performOn(restoreWorkflowVersion, request, opened, {
      version: number,
      based_on: Number(request.field("base")),
    });
    return { redirect: path, notice: `Version ${number} is back as a new draft. It is not on yet.` };
  }),
];
