import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../assistant/context.js";
import { Courier } from "../assistant/messages/delivery.js";
import { callRoll, ROLL_CALL_INTERVAL_MS } from "../assistant/people/roll-call.js";
import { welcomeBackDue } from "../assistant/questions/away.js";
import { readPastDue } from "../assistant/rules/past/reading.js";
import { noticeReversals } from "../assistant/runs/noticing.js";
import { sendWeeklyNoteDue } from "../assistant/weekly/sending.js";
import { eraseDeleted } from "../assistant/workflows/lifecycle/erasing.js";
import { settleMisreadZones } from "../assistant/workflows/lifecycle/misread-zones.js";
import { resumeDue } from "../assistant/workflows/lifecycle/resuming.js";
import { recheckStopped } from "../assistant/workflows/lifecycle/self-repair.js";
import { MINUTE, SECOND } from "../common/duration.js";
import type { Config } from "../config.js";
import { escalateDue } from "../engine/questions/announce.js";
import { expireGates } from "../engine/questions/decisions.js";
import { recheckDue } from "../engine/questions/recheck.js";
import { remindDue } from "../engine/questions/reminding.js";
import { finishHalfDone } from "../engine/recovery/half-done.js";
import { applyRetention, RETENTION_INTERVAL_MS } from "../engine/retention.js";
import { Worker } from "../engine/worker.js";
import { toolServersIn } from "../integrations/mcp/index.js";
import { findRun } from "../store/runs/runs.js";
import { respellSearchWords } from "../store/runs/search-words.js";
import { Arrivals } from "../triggers/arrivals.js";
import { Poller } from "../triggers/poller.js";
import { fireDueSchedules } from "../triggers/scheduler.js";
import { ClockWatch } from "./clock-watch.js";
import { Heartbeat } from "./heartbeat.js";
import { Loop } from "./loop.js";
import type { SlackLink } from "./slack-link.js";

const TICK_MS = 500;
const SHUTDOWN_GRACE_MS = 20 * SECOND;
const FOLLOW_MS = 20 * SECOND;
const BRIEF_FOLLOW_MS = SECOND;
const FOLLOW_TICK_MS = 50;

export interface Background {
  start(): Promise<void>;
  stop(): Promise<void>;
  /** Does everything that is due, once over. Returns whether there was anything. */
  crank(): Promise<boolean>;
  sureNow(): number;
  follow: Context["follow"];
  pollNow(workflowId: string): Promise<void>;
}

/** Another replica may have taken the run, and then only the store can say when it has ended or parked. */
async function follow({ store, now }: Context, worker: Worker, runId: string, ms: number): Promise<void> {
  const patience = AbortSignal.timeout(ms);
  await worker.follow(runId, ms);
  while (store.handOutRuns && !patience.aborted) {
    const run = await store.tx((tx) => findRun(tx, runId));
    if (!run || (run.lease === null && (run.dueAt ?? Infinity) > now())) return;
    await sleep(FOLLOW_TICK_MS);
  }
}

/** The work that goes on by itself: schedules, runs, the outbox and upkeep. */
export function createBackground(
  context: Context,
  config: Config,
  slack: SlackLink,
  steady: (() => number) | undefined,
): Background {
  const { store, log } = context;
  const { leaseMs, concurrency, scheduler } = config;
  const worker = new Worker(context, { leaseMs, concurrency, onFree: () => runs.nudge() });
  const courier = new Courier(context, () => slack.transport, leaseMs);
  const poller = new Poller(context, config.pollMs);
  const arrivals = new Arrivals(context, config.pollMs);
  const loop = (name: string, everyMs: number, job: () => Promise<unknown>): Loop => new Loop(name, everyMs, job, log);

  const runs = loop("worker", TICK_MS, () => worker.poll());
  const leases = loop("lease keeper", Math.min(leaseMs / 3, SECOND), () => worker.renew());
  const outbox = loop("outbox", TICK_MS, () => courier.poll());
  const erasing = loop("removal of deleted content", MINUTE, () => eraseDeleted(store));
  const isSlackHealthy = (): boolean => slack.surface?.healthy() ?? true;
  const heartbeat = new Heartbeat({ url: config.heartbeatUrl, now: context.now, isSlackHealthy, fetch });
  const clock = new ClockWatch({ store, log, now: context.now, steady, leaseMs });
  const putOff = new Set<Loop>();
  /** For work that cannot be taken back if the clock turns out to be wrong. */
  const sureLoop = (name: string, everyMs: number, job: () => Promise<unknown>): Loop => {
    const sure: Loop = loop(name, everyMs, async () => (clock.isDoubted() ? void putOff.add(sure) : job()));
    return sure;
  };
  let hasCheckedZones = false;
  const timed = [
    loop("check of stored time zones", MINUTE, async () => {
      if (!hasCheckedZones) await settleMisreadZones(store);
      hasCheckedZones = true;
    }),
    loop("watch on the clock", SECOND, async () => {
      await clock.check();
      if (!clock.isDoubted()) for (const each of putOff) if (putOff.delete(each)) each.nudge();
    }),
    loop("watch on the settings", SECOND, () => context.setup.refresh()),
    loop("recheck of stopped workflows", SECOND, async () => scheduler.enabled && recheckStopped(context)),
    sureLoop("end of pauses", SECOND, async () => scheduler.enabled && resumeDue(context)),
    sureLoop("look for corrections made by hand", SECOND, () => noticeReversals(context)),
    loop("scheduler", SECOND, async () => {
      if (!scheduler.enabled) return false;
      const fired = await fireDueSchedules(store, scheduler.maxPerTick, context.now() - clock.sureNow() > SECOND);
      heartbeat.noteTick();
      return fired > 0;
    }),
    loop("heartbeat", SECOND, () => heartbeat.pingIfDue()),
    sureLoop("escalation check", SECOND, () => store.tx(escalateDue)),
    sureLoop("expiry check", SECOND, async () => (await expireGates(store)) > 0),
    loop("check of open questions", SECOND, () => recheckDue(context)),
    loop("reading of a mailbox's past", SECOND, () => readPastDue(context)),
    loop("end of half-done work", SECOND, () => finishHalfDone(context)),
    sureLoop("end of time away", SECOND, () => welcomeBackDue(context)),
    sureLoop("daily reminder", SECOND, () => remindDue(context)),
    sureLoop("weekly note", MINUTE, () => sendWeeklyNoteDue(context)),
  ];
  const feeding = [
    ...timed,
    runs,
    erasing,
    loop("listener for new mail", TICK_MS, () => arrivals.tick()),
    loop("poller", TICK_MS, () => poller.pollDue()),
    loop("check for people who left Slack", ROLL_CALL_INTERVAL_MS, () => callRoll(context)),
    sureLoop("clean-up", RETENTION_INTERVAL_MS, () => applyRetention(store)),
    loop("respelling of search words", RETENTION_INTERVAL_MS, () => store.tx(respellSearchWords)),
    loop("clean-up of tool servers' folders", RETENTION_INTERVAL_MS, () =>
      toolServersIn(context.catalog).clearAfterLeavers(),
    ),
  ];
  let isStarted = false;
  let stopTaking: (() => Promise<void>) | undefined;
  store.listen("runs", () => runs.nudge());
  store.listen("outbox", () => outbox.nudge());
  store.listen("deleted", () => erasing.nudge());
  store.listen("cancelled", () => leases.nudge());

  return {
    async start(): Promise<void> {
      await clock
        .check()
        .catch((err: unknown) => log.error({ err }, "The clock could not be compared with the stored one"));
      stopTaking = await store.handOutRuns?.((runId) => worker.take(runId));
      for (const each of [...feeding, leases, outbox]) each.start();
      isStarted = true;
    },
    async stop(): Promise<void> {
      await stopTaking?.();
      await Promise.all(feeding.map((each) => each.stop()));
      await Promise.all([arrivals.stop(), poller.stop(), worker.stop(SHUTDOWN_GRACE_MS)]);
      await Promise.all([leases.stop(), outbox.stop()]);
      await courier.idle();
    },
    async crank(): Promise<boolean> {
      const worked: unknown[] = [];
      for (const { job } of timed) worked.push(await job());
      worked.push(await poller.drain(), await worker.drain(), await courier.drain(), await erasing.job());
      return worked.includes(true);
    },
    sureNow: () => clock.sureNow(),
    pollNow: (workflowId) => poller.pollNow(workflowId),
    // Until the loops have started, nothing else would carry the run on.
    follow: (runId, options) =>
      follow(context, worker, runId, options?.briefly && isStarted ? BRIEF_FOLLOW_MS : FOLLOW_MS),
  };
}
