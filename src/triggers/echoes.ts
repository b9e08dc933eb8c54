import { z } from "zod";
import { MINUTE, SECOND } from "../common/duration.js";
import { noticeAbout, replaceNotices, send } from "../store/messages/outbox.js";
import { findRun, type Run } from "../store/runs/runs.js";
import type { Tx } from "../store/store.js";
import { findEvent, recordEvent } from "../store/workflows/events.js";
import { readMemo, writeMemo } from "../store/workflows/memos.js";
import type { LiveWorkflow } from "../store/workflows/workflows.js";
import { callsOf } from "../workflow/analysis/calls.js";
import type { SourceEvent } from "../workflow/catalog/event-source.js";
import { type Catalog, changesThings } from "../workflow/catalog/index.js";
import type { Definition } from "../workflow/format/definition.js";
import { listingOf, withItem } from "../workflow/runs/listing.js";
import { accept, signalOf } from "./inbox.js";

/** An app that answers a run does so within this long. */
const ECHO_MS = 2 * MINUTE;
const HOLD_MS = 5 * MINUTE;
const CLOCK_SLACK_MS = SECOND;
/** How many rounds of post and run pass before a hold: at first, after a real stream, and after a loop. */
const PATIENCE = { unknown: 10, stream: 250, loop: 3 };

const chainSchema = z.object({
  rounds: z.number(),
  runId: z.string().nullable(),
  heldUntil: z.number().nullable(),
  last: z.enum(["unknown", "stream", "loop"]),
});
type Chain = z.output<typeof chainSchema>;

const NO_CHAIN: Chain = { rounds: 0, runId: null, heldUntil: null, last: "unknown" };

/** No other app sees what is read, or what is said to the owner. */
export function canEcho(catalog: Catalog, definition: Definition): boolean {
  return callsOf(definition).some(({ action }) => changesThings(catalog.actions.get(action)));
}

/** A run that waits or retries does its work long after it starts. */
function couldAnswer(run: Run | undefined, at: number): boolean {
  if (!run?.startedAt) return false;
  return at <= run.startedAt + ECHO_MS || (run.finishedAt !== null && Math.abs(at - run.finishedAt) <= ECHO_MS);
}

/** The chain with a post made at `at`, or undefined if that post is an echo. */
async function extended(tx: Tx, chain: Chain, at: number): Promise<Chain | undefined> {
  const { heldUntil, runId, rounds, last } = chain;
  if (heldUntil !== null) {
    // It may answer a run from before the hold.
    if (at < heldUntil - HOLD_MS + ECHO_MS) return chain;
    if (at < heldUntil - CLOCK_SLACK_MS) return { ...NO_CHAIN, last: "stream" };
    if (couldAnswer(await findRun(tx, runId ?? ""), at)) return undefined;
    return { ...NO_CHAIN, last: last === "loop" ? last : "unknown" };
  }
  if (runId === null) return chain;
  const run = await findRun(tx, runId);
  if (run && (run.startedAt === null || at < run.startedAt - CLOCK_SLACK_MS)) return chain;
  if (!couldAnswer(run, at)) return { ...NO_CHAIN, last: last === "loop" ? last : "unknown" };
  return { rounds: rounds + 1, runId: null, last, heldUntil: rounds + 1 < PATIENCE[last] ? null : tx.now + HOLD_MS };
}

/** One message lists every post at which a loop was cut. */
async function tellOfLoop(tx: Tx, { workflow }: LiveWorkflow, subject: string, { item }: SourceEvent): Promise<void> {
  const told = await noticeAbout(tx, subject);
  if (told?.kind === "text" && told.items)
    return replaceNotices(tx, subject, { ...told, items: withItem(told.items, item) });
  const text = `${workflow.name} and an app were setting each other off, so I didn't run it for what is listed here. To keep them apart, have it watch another channel, or only posts with certain words.`;
  await send(tx, workflow, {
    subject,
    notice: { kind: "text", workflowId: workflow.id, text, items: listingOf([item]) },
  });
}

/**
 * An app may be answering the workflow's own work: a ticket is filed, the tracker posts about it, and that files a
 * ticket. Only waiting tells this from a stream of alerts. So after many rounds the runs are held for a while. A stream
 * goes on meanwhile, and loses nothing. A loop falls silent until they start, and is cut there.
 */
export async function acceptFromApp(
  tx: Tx,
  live: LiveWorkflow,
  source: string,
  event: SourceEvent & { app: string },
): Promise<void> {
  const { workflow } = live;
  const signal = signalOf(source, event);
  const name = `echoes/${event.app}`;
  await tx.lock(`${name}/${workflow.id}`);
  if (await findEvent(tx, workflow.id, signal.key)) return;
  const before = chainSchema.safeParse(await readMemo(tx, workflow.id, name)).data ?? NO_CHAIN;
  const chain = await extended(tx, before, event.at ?? tx.now);
  if (chain) {
    const { runId } = await accept(tx, live, { ...signal, notBefore: chain.heldUntil });
    if (runId) await writeMemo(tx, workflow.id, name, { ...chain, runId: chain.runId ?? runId });
    return;
  }
  await recordEvent(tx, workflow, { source, key: signal.key, payload: null, runId: null });
  await writeMemo(tx, workflow.id, name, { ...before, last: "loop" });
  await tellOfLoop(tx, live, `${name}/${workflow.id}/${before.heldUntil}`, event);
}
