import { z } from "zod";
import { describeDuration, HOUR, MINUTE, SECOND } from "../common/duration.js";
import type { Json } from "../common/json.js";
import { noticeAbout, replaceNotices, send } from "../store/messages/outbox.js";
import { releaseHeldRuns } from "../store/runs/queue.js";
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

/** A prompt answer to a run comes within this long, and so do the several posts of one answer. */
const PROMPT_MS = 2 * MINUTE;
const HOLD_MARGIN_MS = 3 * MINUTE;
const CLOCK_SLACK_MS = SECOND;

const chainSchema = z.object({
  rounds: z.number(),
  /** How many of the rounds were not prompt, and the longest that one took. */
  slowRounds: z.number().default(0),
  slowest: z.number().default(0),
  runId: z.string().nullable(),
  heldUntil: z.number().nullable(),
  cutAt: z.number().optional(),
  last: z.enum(["unknown", "stream", "loop"]),
});
type Chain = z.output<typeof chainSchema>;

const NO_CHAIN: Chain = { rounds: 0, slowRounds: 0, slowest: 0, runId: null, heldUntil: null, last: "unknown" };

/** Each pace has its own chain, so that finding a stream at one does not excuse a loop at the other. */
interface Pace {
  name: string;
  answersWithin: number;
  /** How many rounds of post and run pass before a hold: at first, after a real stream, and after a loop. */
  patience: Record<Chain["last"], number>;
  slowRounds: number;
  /** The findings that outlast a quiet spell. A long hold is a nuisance, so a slow stream need not prove itself daily. */
  remembers: Chain["last"][];
}

const PACES: Pace[] = [
  {
    name: "echoes",
    answersWithin: PROMPT_MS,
    patience: { unknown: 10, stream: 250, loop: 3 },
    slowRounds: 0,
    remembers: ["loop"],
  },
  {
    name: "slow-echoes",
    answersWithin: HOUR,
    patience: { unknown: 15, stream: 100, loop: 3 },
    slowRounds: 3,
    remembers: ["loop", "stream"],
  },
];

/** No other app sees what is read, or what is said to the owner. */
export function canEcho(catalog: Catalog, definition: Definition): boolean {
  return callsOf(definition).some(({ action }) => changesThings(catalog.actions.get(action)));
}

/** A run that waits or retries does its work long after it starts. */
function delayAfter(run: Run | undefined, at: number): number {
  if (!run?.startedAt) return Infinity;
  return Math.min(at - run.startedAt, Math.abs(at - (run.finishedAt ?? Infinity)));
}

/** How long the app's next answer could take, going by those so far. */
function answerTime({ slowest }: Chain): number {
  return Math.max(PROMPT_MS, 2 * Math.ceil(slowest / MINUTE) * MINUTE);
}

function holdTime(chain: Chain): number {
  return answerTime(chain) + HOLD_MARGIN_MS;
}

/** The chain with a post made at `at`, or undefined if that post is an echo. */
async function extended(tx: Tx, pace: Pace, chain: Chain, at: number): Promise<Chain | undefined> {
  const { heldUntil, runId, last, cutAt = at } = chain;
  const broken: Chain = { ...NO_CHAIN, last: pace.remembers.includes(last) ? last : "unknown" };
  if (runId === null) return chain;
  const run = await findRun(tx, runId);
  const delay = delayAfter(run, at);
  if (heldUntil !== null) {
    // It may answer a run from before the hold.
    if (at < heldUntil - holdTime(chain) + PROMPT_MS) return chain;
    if (at < heldUntil - CLOCK_SLACK_MS) return { ...NO_CHAIN, last: "stream" };
    return delay <= answerTime(chain) && at <= cutAt + PROMPT_MS ? undefined : broken;
  }
  // A loop that doubles with each slow round would be vast after a few, so there every post counts.
  if (run && (run.startedAt === null || delay < -CLOCK_SLACK_MS))
    return pace.slowRounds ? { ...chain, rounds: chain.rounds + 1 } : chain;
  if (delay > pace.answersWithin) return broken;
  const isSlow = delay > PROMPT_MS;
  const next = { ...chain, rounds: chain.rounds + 1, runId: null };
  if (isSlow) Object.assign(next, { slowRounds: chain.slowRounds + 1, slowest: Math.max(chain.slowest, delay) });
  // A slow hold begins after a lull, when no run has just set the app off.
  const isDue =
    next.rounds >= pace.patience[last] && next.slowRounds >= pace.slowRounds && (isSlow || !pace.slowRounds);
  return isDue ? { ...next, heldUntil: tx.now + holdTime(next) } : next;
}

async function tellOfHold(tx: Tx, { workflow }: LiveWorkflow, chain: Chain, { item }: SourceEvent): Promise<void> {
  const text = `${workflow.name}: an app keeps posting after each run, and may only be answering it. To find out, I'm holding this post for up to ${describeDuration(holdTime(chain))}. If the app goes on posting meanwhile, I carry on at once.`;
  await send(tx, workflow, { notice: { kind: "text", workflowId: workflow.id, text, items: listingOf([item]) } });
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
 * ticket. Only waiting tells this from a stream of alerts. So after many rounds the runs are held for longer than the
 * app takes to answer. A stream goes on meanwhile, which ends the hold. A loop falls silent until they start, and is cut there.
 */
export async function acceptFromApp(
  tx: Tx,
  live: LiveWorkflow,
  source: string,
  event: SourceEvent & { app: string },
): Promise<void> {
  const { workflow } = live;
  const signal = signalOf(source, event);
  const at = event.at ?? tx.now;
  await tx.lock(`echoes/${event.app}/${workflow.id}`);
  if (await findEvent(tx, workflow.id, signal.key)) return;
  const chains: { name: string; before: Chain; chain: Chain }[] = [];
  for (const pace of PACES) {
    const name = `${pace.name}/${event.app}`;
    const before = chainSchema.safeParse(await readMemo(tx, workflow.id, name)).data ?? NO_CHAIN;
    const chain = await extended(tx, pace, before, at);
    if (!chain) {
      await recordEvent(tx, workflow, { source, key: signal.key, payload: null, runId: null });
      await writeMemo(tx, workflow.id, name, { ...before, last: "loop", cutAt: before.cutAt ?? at });
      return tellOfLoop(tx, live, `${name}/${workflow.id}/${before.heldUntil}`, event);
    }
    chains.push({ name, before, chain });
  }
  const notBefore = Math.max(...chains.map(({ chain }) => chain.heldUntil ?? 0)) || null;
  const { runId } = await accept(tx, live, { ...signal, notBefore });
  if (!runId) return;
  for (const { name, before, chain } of chains) {
    await writeMemo(tx, workflow.id, name, { ...chain, runId: chain.runId ?? runId } as Json);
    if (before.heldUntil && !chain.heldUntil && !notBefore) await releaseHeldRuns(tx, workflow, before.heldUntil);
    if (!before.heldUntil && chain.heldUntil && chain.slowest > 0) await tellOfHold(tx, live, chain, event);
  }
}
