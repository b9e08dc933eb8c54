import { called, clip, count, listOf } from "../../../common/words.js";
import { findVersion } from "../../../store/workflows/versions.js";
import { isOn, type Workflow } from "../../../store/workflows/workflows.js";
import { accountsIn, boundIn, choicesFor } from "../../connections/accounts.js";
import type { Turn } from "../../conversation/turn.js";
import { type Button, plainCard } from "../../messages/card.js";
import { NeedsConfirmation } from "../../runs/runs.js";
import { setUpButtons } from "../../setup/lacking.js";
import { activatedCard, draftButtons, leftOutCard, webhookCard } from "../cards/draft.js";
import { needsSignIn } from "../cards/issue.js";
import { workflowBlock } from "../cards/lists.js";
import { previewBlocks } from "../cards/preview.js";
import { actorFor, definitionAsSeenBy, versionOf } from "../drafting/drafts.js";
import { Incomplete, leftOutOf } from "../drafting/left-out.js";
import { type Activated, type ActivationRequest, runsUnderWay } from "../lifecycle/activation.js";
import { webhookUrl } from "../lifecycle/webhook.js";
import { activateWorkflow, pauseWorkflow, recheckWorkflow, runWorkflow, tryWorkflow } from "../operations/workflows.js";
import { NeedsChoice, type Option } from "../readiness/choice.js";
import { Blocked } from "../readiness/readiness.js";

const MAX_CHOICES = 20;

function answerButton(workflow: Workflow, request: ActivationRequest, { label, answer }: Option): Button {
  const { version, account, partial = false } = request;
  const chosen = { ...request.chosen, ...("chosen" in answer && answer.chosen) };
  const answers = { ...(account && { account }), ...answer, ...(Object.keys(chosen).length > 0 && { chosen }) };
  return { label: clip(label, 75), press: { do: "activate", workflow: workflow.id, version, partial, ...answers } };
}

/** Moves a workflow that is bound to one account to another of its owner's. */
async function rebindButtons({ context }: Turn, workflow: Workflow, version: number | null): Promise<Button[]> {
  const live = await context.store.tx((tx) => findVersion(tx, workflow.id, workflow.liveVersion ?? 0));
  const bound = accountsIn(context.catalog, live?.bindings?.accounts);
  const accounts = await choicesFor(boundIn(context.catalog, live?.bindings?.accounts), workflow.ownerId);
  const verb = isOn(workflow) ? "Switch to" : "Turn on with";
  return accounts
    .filter((name) => !bound.includes(name))
    .slice(0, MAX_CHOICES)
    .map((name) => answerButton(workflow, { version }, { label: `${verb} ${name}`, answer: { account: name } }));
}

/** Where the person can clear the way themselves, the refusal comes with buttons. */
async function offerWayOn(turn: Turn, workflow: Workflow, request: ActivationRequest, error: unknown): Promise<void> {
  if (error instanceof Incomplete) {
    const buttons = await turn.context.store.tx((tx) => draftButtons(tx, workflow, Number(request.version)));
    return turn.show(leftOutCard(error, buttons));
  }
  if (error instanceof NeedsChoice) {
    const buttons = error.options.slice(0, MAX_CHOICES).map((option) => answerButton(workflow, request, option));
    return turn.show(plainCard(error.question, buttons), { secret: true });
  }
  if (!(error instanceof Blocked)) throw error;
  const version = request.version ?? workflow.draftVersion ?? workflow.liveVersion;
  if (version && error.faults.some(({ path }) => path === "trigger.verify.secret")) {
    // Some senders give out their secret only once they have the address.
    const text = `${error.message} It is the sender's signing secret. The address to give the sender is ${webhookUrl(turn.context, workflow)}`;
    const press = { do: "add_secret", workflow: workflow.id, version };
    return turn.show(plainCard(text, [{ label: "Add secret", press, style: "primary" }]), { secret: true });
  }
  const connect: Button[] = needsSignIn(error.message)
    ? [{ label: "Connect", press: { do: "connect" }, style: "primary" }]
    : [];
  const lostFolder = error.message.includes("ERRAND_MAIL_DIR");
  const others = connect.length > 0 || lostFolder ? await rebindButtons(turn, workflow, request.version) : [];
  if (connect.length + others.length === 0) throw error;
  turn.show(plainCard(error.message, [...connect, ...others]), { secret: true });
}

function announce(turn: Turn, activated: Activated): void {
  turn.show(activatedCard(activated, turn.context.now(), turn.timezone));
  if (activated.catchesUp) turn.say("I'm running it once now, to catch up on what it missed.");
  if (activated.webhook) turn.show(webhookCard(activated.workflow.name, activated.webhook), { secret: true });
}

/** The second half of a double click gets no reply. */
export async function turnOn(
  turn: Turn,
  workflow: Workflow,
  request: ActivationRequest,
  { clicked = false } = {},
): Promise<void> {
  if (request.version !== workflow.liveVersion) turn.assertReplySeen();
  try {
    const { chosen, version, ...answers } = request;
    const input = { ...answers, version: version ?? undefined };
    const activated = await turn.carryOutOn(workflow, activateWorkflow, input, { chosen });
    const movedOver = request.account !== undefined && workflow.liveVersion === request.version;
    if (!activated.wasOn) announce(turn, activated);
    else if (movedOver) turn.say(`${called(workflow.name)} now uses ${request.account}.`);
    else if (!clicked) turn.say(`${called(workflow.name)} is already on.`);
  } catch (error) {
    await offerWayOn(turn, workflow, request, error);
  }
}

export async function recheckNow(turn: Turn, workflow: Workflow): Promise<void> {
  try {
    const activated = await turn.carryOutOn(workflow, recheckWorkflow, {});
    if (!activated.wasOn) announce(turn, activated);
    else if (turn.isLocal) turn.say(`${called(workflow.name)} is on, and all is well.`);
  } catch (error) {
    await offerWayOn(turn, workflow, { version: workflow.liveVersion }, error);
  }
}

/** What turning off is about to stop, as a sentence to add to the reply. */
export async function describeStopped({ context }: Turn, workflow: Workflow): Promise<string> {
  const { length } = await context.store.tx((tx) => runsUnderWay(tx, workflow));
  return length === 0 ? "" : ` I stopped ${count(length, "run")} that hadn't finished.`;
}

export async function turnOff(turn: Turn, workflow: Workflow): Promise<void> {
  const stopped = await describeStopped(turn, workflow);
  const { status } = await turn.carryOutOn(workflow, pauseWorkflow, {});
  turn.say(`${called(workflow.name)} is ${status === "draft" ? "a draft, so it isn't running" : "off"}.${stopped}`);
}

export async function runNow(turn: Turn, workflow: Workflow, confirm?: boolean): Promise<void> {
  try {
    const { run_id } = await turn.carryOutOn(workflow, runWorkflow, { confirm }, { replyTo: turn.place.replyTo });
    turn.showStarted(run_id, plainCard(`Running ${called(workflow.name)} now.`));
  } catch (error) {
    if (!(error instanceof NeedsConfirmation)) throw error;
    turn.say(`${called(workflow.name)} has never been turned on. Run it for real, just this once?`, [
      {
        label: "Run it for real",
        press: { do: "run", workflow: workflow.id, version: workflow.draftVersion, confirm: true },
        style: "danger",
      },
      { label: "Try it", press: { do: "try", workflow: workflow.id } },
    ]);
  }
}

export async function tryNow(turn: Turn, workflow: Workflow, version?: number): Promise<void> {
  turn.runIds.push((await turn.carryOutOn(workflow, tryWorkflow, { version })).run_id);
}

export async function showWorkflow(turn: Turn, workflow: Workflow): Promise<void> {
  const { context, caller } = turn;
  const { liveVersion, draftVersion } = workflow;
  const [status, version] = await context.store.tx(
    async (tx) =>
      [await workflowBlock(tx, caller, workflow), await versionOf(tx, workflow, liveVersion ?? draftVersion)] as const,
  );
  const { number, bindings } = version;
  const definition = definitionAsSeenBy(caller.user, version);
  const actor = actorFor({ ...caller, workspaceId: workflow.workspaceId });
  const notes = { isIdle: liveVersion !== null && workflow.nextRunAt === null };
  if (workflow.ownerId !== caller.user.id)
    return turn.show({
      summary: workflow.name,
      blocks: [status, ...(await previewBlocks(context, definition, actor, notes))],
    });
  const run: Button = { label: "Run now", press: { do: "run", workflow: workflow.id } };
  const buttons =
    liveVersion === null
      ? [
          ...(await context.store.tx((tx) => draftButtons(tx, workflow, number))),
          ...(await setUpButtons(context, caller.user, workflow, definition)),
        ]
      : [...(status.buttons ?? []), run, ...(await rebindButtons(turn, workflow, number))];
  const accounts = bindings?.accounts ?? {};
  const uses = accountsIn(context.catalog, accounts);
  const lines = uses.length > 0 ? [...status.lines, `It uses ${listOf(uses)}.`] : status.lines;
  const note =
    liveVersion !== null && draftVersion !== null ? "It also has a newer draft, which is not on." : undefined;
  const notUnderstood = await context.store.tx((tx) => leftOutOf(tx, workflow, number));
  const preview = await previewBlocks(context, definition, { ...actor, accounts }, { ...notes, notUnderstood });
  turn.show({
    summary: workflow.name,
    blocks: [{ lines, note }, ...preview, { lines: ["What next?"], buttons }],
  });
}
