import { SECOND } from "../../../common/duration.js";
import { ActionError, Refusal } from "../../../common/errors.js";
import type { Json } from "../../../common/json.js";
import { called } from "../../../common/words.js";
import type { User } from "../../../store/people/users.js";
import { createRun, type Run } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { unguard } from "../../../store/vault.js";
import { type InboxEvent, sampleEvents } from "../../../store/workflows/events.js";
import { bindVersion, findVersion, type Version } from "../../../store/workflows/versions.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { openWatch, watchedBy } from "../../../triggers/watching.js";
import { timingOf } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { assertMay, assertMayRun } from "../../people/rights.js";
import type { RunRequest } from "../../runs/runs.js";
import { likelyAccounts, meantIn, stillMeant } from "../readiness/named-accounts.js";
import { versionOf } from "./drafts.js";

const SAMPLE_TIMEOUT_MS = 20 * SECOND;

export async function samplesFor(tx: Tx, user: User, workflow: Workflow): Promise<InboxEvent[]> {
  await assertMay(tx, user, "own", workflow);
  return sampleEvents(tx, workflow.id);
}

/** A new draft is tried on the accounts that it names, or would inherit when turned on. */
async function versionToTry(context: Context, workflow: Workflow, number: number | undefined): Promise<Version> {
  const { store } = context;
  const { draftVersion, liveVersion } = workflow;
  const version = await store.tx((tx) => versionOf(tx, workflow, number ?? draftVersion ?? liveVersion));
  const { definition } = version;
  const earlier =
    version.bindings ?? (await store.tx((tx) => findVersion(tx, workflow.id, liveVersion ?? 0)))?.bindings;
  const kept = stillMeant(earlier ?? null, definition);
  const open = (await meantIn(context, definition, workflow.ownerId)).filter(
    ({ served, accountWord }) => accountWord && !kept[served.name],
  );
  const problem = open.find((each) => each.problem)?.problem;
  if (problem) throw new Refusal("blocked", `I can't try ${called(definition.name)} yet. ${problem}`);
  if (open.length === 0 && (version.bindings || liveVersion === null)) return version;
  // What was only likely is left out of the wishes, so that turning it on settles it afresh.
  const wishes = Object.fromEntries(Object.entries(definition.accounts ?? {}).filter(([name]) => kept[name]));
  const bindings = { accounts: likelyAccounts(open, kept), matches: {}, wishes };
  await store.tx((tx) => bindVersion(tx, version, bindings));
  return { ...version, bindings };
}

/** The latest event that the workflow received, else the latest real one at its source, else a made-up one. */
async function samplePayload({ store, catalog, now }: Context, workflow: Workflow, version: Version): Promise<Json> {
  const { trigger } = version.definition;
  if (timingOf(version.definition)) return null;
  const { events, watched } = await store.tx(async (tx) => ({
    events: await sampleEvents(tx, workflow.id),
    watched: await watchedBy(tx, catalog, version, workflow.ownerId),
  }));
  const received = events.find(({ source }) => source === (trigger.type === "event" ? trigger.source : "webhook"));
  if (received) return unguard(store.vault, received.payload);
  if (!watched) return trigger.type === "webhook" ? { text: "An example message" } : null;
  const { source, params } = watched;
  try {
    const watch = await openWatch(watched, { now: now(), since: 0, signal: AbortSignal.timeout(SAMPLE_TIMEOUT_MS) });
    return (await source.sample?.(params, watch)) ?? source.example;
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    throw new Refusal("blocked", `I can't try ${called(version.definition.name)} yet. ${error.message}`);
  }
}

/** A dry run of the newest version, on the given payload or else a sample. */
export async function startTrial(
  context: Context,
  user: User,
  workflow: Workflow,
  request: RunRequest & { version?: number | undefined },
): Promise<Run> {
  await context.store.tx((tx) => assertMayRun(tx, user, workflow));
  const version = await versionToTry(context, workflow, request.version);
  const payload = request.payload ?? (await samplePayload(context, workflow, version));
  const start = { startKind: "person", startedBy: user.id, replyTo: request.replyTo ?? null } as const;
  return context.store.tx((tx) =>
    createRun(tx, workflow, { ...start, version: version.number, dryRun: true, trigger: { type: "manual", payload } }),
  );
}
