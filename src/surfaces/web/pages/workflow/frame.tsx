import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { z } from "zod";
import { type Operation, perform } from "../../../../assistant/operation.js";
import { STATUS_WORDS } from "../../../../assistant/workflows/cards/lists.js";
import {
  type VersionView,
  versionToEdit,
  viewVersion,
  type WorkflowView,
} from "../../../../assistant/workflows/views.js";
import type { Risk } from "../../../../workflow/catalog/action.js";
import { PressButton } from "../../card.js";
import type { PageRequest, View } from "../../page.js";
import { Badge, PageHead, Status, Tabs, type Tone } from "../../parts.js";
import { PATHS } from "../../paths.js";

export const ROUTE = PATHS.workflow(":id");

const TABS = {
  flow: "Flow",
  trigger: "Trigger",
  options: "Options",
  test: "Test",
  runs: "Runs",
  versions: "Versions",
  yaml: "YAML",
};
type Tab = keyof typeof TABS;
const OWNER_TABS = ["trigger", "options", "test"];

const RISKS: Record<Risk, [string, Tone]> = {
  read: ["Only reads", "plain"],
  local_write: ["Sends a message", "info"],
  external_write: ["Changes things outside", "warn"],
  data_export: ["Sends data out", "bad"],
};

export interface Opened extends VersionView {
  path: string;
}

function opening(view: typeof viewVersion): (request: PageRequest, version?: string) => Promise<Opened> {
  return async ({ context, caller, param }, version = "") => {
    const found = await view(context, caller, param("id"), /^\d{1,9}$/.test(version) ? Number(version) : undefined);
    return { ...found, path: PATHS.workflow(found.workflow.id) };
  };
}

export const open = opening(viewVersion);
export const openToEdit = opening(versionToEdit);

/** An address names a workflow in any workspace, and an operation names it within its own. */
export function performOn<Input extends z.ZodObject, Result, Target>(
  operation: Operation<Input, Result, Target>,
  { context, caller: { user } }: PageRequest,
  { workflow: { slug, workspaceId } }: Opened,
  input: Omit<z.input<Input>, "id">,
): Promise<Result> {
  return perform(operation, context, { user, workspaceId }, { ...input, id: slug } as z.input<Input>);
}

export function RiskBadge({ of }: { of: Risk }): JSX.Element {
  return <Badge tone={RISKS[of][1]}>{RISKS[of][0]}</Badge>;
}

function describeState({ liveVersion, draftVersion, state }: WorkflowView): string {
  if (liveVersion === null) return "It won't run by itself until you turn it on.";
  const live = `Version ${liveVersion} ${STATUS_WORDS[state]}.`;
  return draftVersion === null ? live : `${live} Version ${draftVersion} is a draft, and is not on yet.`;
}

function Head({ workflow, definition }: Opened): JSX.Element {
  const { id, state, liveVersion, draftVersion, owns, manages, isOn } = workflow;
  // The page shows the draft, so the button must say that it runs something else.
  const run = liveVersion !== null && draftVersion !== null ? `Run version ${liveVersion} now` : "Run now";
  const title = (
    <>
      {definition.name} <Status of={state} />
    </>
  );
  return (
    <PageHead title={title} lead={describeState(workflow)}>
      {owns && <PressButton button={{ label: run, press: { do: "run", workflow: id, version: liveVersion } }} />}
      {manages && isOn && <PressButton button={{ label: "Turn off", press: { do: "pause", workflow: id } }} />}
    </PageHead>
  );
}

export function framed(opened: Opened, current: Tab, content: Child, status = 200): View {
  const tabs = Object.entries(TABS)
    .filter(([tab]) => opened.workflow.owns || !OWNER_TABS.includes(tab))
    .map(([tab, label]) => ({
      href: tab === "flow" ? opened.path : `${opened.path}/${tab}`,
      label,
      current: tab === current,
    }));
  const body = (
    <>
      <Head {...opened} />
      <Tabs tabs={tabs} />
      {content}
    </>
  );
  const title = `${opened.definition.name} · ${TABS[current]}`;
  return { title, section: "library", body, status, styles: ["workflow.css"], scripts: ["workflow.js"] };
}
