import { called } from "../../../common/words.js";
import type { User } from "../../../store/people/users.js";
import type { Tx } from "../../../store/store.js";
import { getVersion } from "../../../store/workflows/versions.js";
import { getWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import type { Context } from "../../context.js";
import { type Block, type Button, type Card, plainCard } from "../../messages/card.js";
import { setUpButtons } from "../../setup/lacking.js";
import { stateOf } from "../drafting/drafts.js";
import { type Incomplete, isOpenDraft, leftOutOf } from "../drafting/left-out.js";
import type { Activated } from "../lifecycle/activation.js";
import { isIdleVersion, type WorkflowState, workflowState } from "../state.js";
import { changeBlocks, consequenceBlocks } from "./changes.js";
import { describeTime, previewBlocks, zoneLabel } from "./preview.js";

export const WITHOUT_THAT_PART = "Turn on without that part";

export async function draftButtons(tx: Tx, target: Workflow, version: number): Promise<Button[]> {
  const workflow = target.id;
  const turnOn: Button =
    (await leftOutOf(tx, target, version)).length > 0
      ? { label: WITHOUT_THAT_PART, press: { do: "activate", workflow, version, partial: true } }
      : { label: "Turn on", press: { do: "activate", workflow, version }, style: "primary" };
  return [
    turnOn,
    { label: "Try it", press: { do: "try", workflow, version } },
    { label: "Discard", press: { do: "discard", workflow, version } },
  ];
}

/** The reply to a plain yes, for a draft that lacks some of what was asked. */
export function leftOutCard({ reason }: Incomplete, buttons: Button[]): Card {
  return plainCard(`${reason} Say that part another way, or say “turn on without that part”.`, buttons);
}

const SINCE: Record<WorkflowState, string> = {
  draft: "It is not on.",
  active: "Turned on.",
  spent: "Turned on. It has no more runs planned.",
  "needs-attention": "Turned on, but it needs attention.",
  resting: "Paused.",
  paused: "Turned off.",
};

function footer(
  workflow: Workflow,
  state: WorkflowState,
  version: number,
  isEditOfLive: boolean,
  buttons: Button[],
): Block {
  const isPartial = buttons.some(({ press }) => press.partial);
  const waiting = isEditOfLive
    ? `Nothing changes until you ${isPartial ? "" : "say yes or "}turn this on.`
    : "Nothing runs until you turn it on.";
  const advice = isPartial ? " To add what I left out, say it another way." : "";
  if (isOpenDraft(workflow, version)) return { lines: [waiting + advice], buttons };
  if (workflow.deletedAt !== null) return { lines: [workflow.liveVersion === null ? "Discarded." : "Deleted."] };
  if (stateOf(workflow, version) === "archived") return { lines: ["This version is no longer the current one."] };
  return { lines: [SINCE[state]] };
}

export async function draftCard(context: Context, owner: User, notice: Notice & { kind: "draft" }): Promise<Card> {
  const { workflowId, version, from } = notice;
  const [workflow, { definition }] = await context.store.tx(
    async (tx) => [await getWorkflow(tx, workflowId), await getVersion(tx, workflowId, version)] as const,
  );
  const summary = isOpenDraft(workflow, version) ? `Draft: ${definition.name}` : definition.name;
  const actor = { owner, workspaceId: workflow.workspaceId, accounts: {} };
  const before = from ? await context.store.tx((tx) => getVersion(tx, workflowId, from)) : undefined;
  const changes = before ? await changeBlocks(context, before.definition, definition, actor) : [];
  // Only a version that was turned on has bindings. Its owner knows the rest, so the changes are enough.
  const isEditOfLive = Boolean(before?.bindings) && workflow.liveVersion !== null;
  const blocks = await (isEditOfLive ? consequenceBlocks : previewBlocks)(context, definition, actor, {
    ...notice,
    isIdle: isIdleVersion(workflow, version),
  });
  const state = await context.store.tx((tx) => workflowState(tx, workflow));
  const buttons = [
    ...(await context.store.tx((tx) => draftButtons(tx, workflow, version))),
    ...(await setUpButtons(context, owner, workflow, definition)),
  ].map((button) => (notice.amongSeveral ? { ...button, about: definition.name } : button));
  return {
    summary,
    blocks: [
      { lines: [[{ strong: summary }]] },
      ...changes,
      ...blocks,
      footer(workflow, state, version, isEditOfLive, buttons),
    ],
  };
}

export function activatedCard({ workflow, definition }: Activated, now: number, readersZone: string): Card {
  const next =
    workflow.nextRunAt === null
      ? ""
      : ` Its next run is ${describeTime(workflow.nextRunAt, definition, now)}${zoneLabel(definition, readersZone)}.`;
  const summary = `${called(workflow.name)} is on.${next}`;
  const waitsForInput = definition.trigger.type === "webhook" || definition.trigger.type === "event";
  return {
    summary,
    blocks: [
      {
        lines: [summary],
        buttons: waitsForInput ? [] : [{ label: "Run now", press: { do: "run", workflow: workflow.id } }],
      },
    ],
  };
}

export function webhookCard(name: string, webhook: NonNullable<Activated["webhook"]>): Card {
  const { url, token, secret_url = "", signed_by } = webhook;
  const summary = `The webhook address for ${called(name)}`;
  if (signed_by) {
    const lines = [[`To start ${called(name)}, have ${signed_by} send its webhooks to `, { code: url }]];
    return { summary, blocks: [{ lines, note: "I take only what is signed with your secret." }] };
  }
  const lines = [
    [`To start ${called(name)}, POST JSON, a form or text to `, { code: url }],
    ["with the header ", { code: `Authorization: Bearer ${token}` }],
    ["If the sender can't set a header, give it this secret address: ", { code: secret_url }],
  ];
  return {
    summary,
    blocks: [{ lines, note: "Copy the token now. I can't show it again." }],
  };
}
