import { DAY, HOUR } from "../common/duration.js";
import { deleteHandledSlackEvents } from "../store/messages/slack-events.js";
import { purgeAudit } from "../store/people/audit.js";
import { purgedUntil, purgeResultWords, workflowsWithResults } from "../store/runs/results.js";
import {
  oldIds,
  purgeConversations,
  purgeEvents,
  purgeLeftSteps,
  purgeMessages,
  purgeRunData,
} from "../store/runs/retention.js";
import type { Store, Tx } from "../store/store.js";
import { eraseAgedWorkflows, erasePerson, longGone } from "../store/workflows/erasure.js";
import { purgeOwnMarks } from "../store/workflows/memos.js";

export const RETENTION_INTERVAL_MS = 6 * HOUR;

const KEPT_MS = 30 * DAY;
const BATCH = 100;

/** Deletes in small transactions, so that other work gets a turn between them. */
export async function applyRetention(store: Store): Promise<void> {
  const byAge = [deleteHandledSlackEvents, purgeOwnMarks, purgeConversations];
  const sweeps = [
    (tx: Tx): Promise<number> => purgeRunData(tx, BATCH),
    (tx: Tx): Promise<number> => purgeAudit(tx, BATCH),
    ...byAge.map((purge) => (tx: Tx) => purge(tx, tx.now - KEPT_MS, BATCH)),
  ];
  for (const sweep of sweeps) while ((await store.tx(sweep)) > 0);
  await sift(store, "events", purgeEvents);
  await sift(store, "outbox", purgeMessages);
  while (await store.tx((tx) => purgeLeftSteps(tx, BATCH)));
  for (const id of await store.tx(workflowsWithResults)) {
    const until = await store.tx((tx) => purgedUntil(tx, id));
    while ((await store.tx((tx) => purgeResultWords(tx, id, until, BATCH))) > 0);
  }
  for (const user of await store.tx((tx) => longGone(tx, tx.now - KEPT_MS)))
    await store.tx((tx) => erasePerson(tx, user));
  await store.tx((tx) => eraseAgedWorkflows(tx, tx.now - KEPT_MS));
}

/** Looks at each old row once, however many of them are kept. */
async function sift(
  store: Store,
  table: "events" | "outbox",
  purge: (tx: Tx, ids: string[]) => Promise<void>,
): Promise<void> {
  const next = async (tx: Tx, after: string): Promise<string | undefined> => {
    const ids = await oldIds(tx, table, tx.now - KEPT_MS, after, BATCH);
    if (ids.length > 0) await purge(tx, ids);
    return ids.at(-1);
  };
  for (let after: string | undefined = ""; after !== undefined; ) {
    const from: string = after;
    after = await store.tx((tx) => next(tx, from));
  }
}
