import { and, desc, eq, gt, isNotNull, isNull, type SQL } from "drizzle-orm";
import { HOUR } from "../../common/duration.js";
import { unpackRoute } from "../../workflow/asking/audience.js";
import type { Run } from "../runs/runs.js";
import type { Tx } from "../store.js";
import { countPlaces, placeGates } from "./gate-places.js";
import { pendingIn, unpackApprovers } from "./gates.js";

/** An edit makes no sound, so a card takes in other runs' questions only for so long, and only so many. */
const GATHERS_MS = HOUR;
const MAX_GATHERED = 5000;
/** An approval deserves a notification of its own, until this many cards are being ignored. */
const MAX_UNANSWERED = 3;

export interface Batch {
  id: string;
  approvers: string[];
  route: string;
  /** False when the gates joined a card that was still open. */
  isNew: boolean;
}

async function newestCard(tx: Tx, where: SQL | undefined): Promise<string | undefined> {
  const { gates } = tx.tables;
  const [open] = await tx.db
    .select({ batch: gates.batch })
    .from(gates)
    .where(and(where, isNotNull(gates.batch)))
    .orderBy(desc(gates.id))
    .limit(1);
  return open?.batch ?? undefined;
}

/** The newest of these cards, if it may still take in more. */
async function roomyCard(tx: Tx, where: SQL | undefined): Promise<string | undefined> {
  const { gates } = tx.tables;
  const batch = await newestCard(tx, where);
  if (!batch) return undefined;
  const [isRecent] = await tx.db
    .select({ id: gates.id })
    .from(gates)
    .where(and(eq(gates.batch, batch), eq(gates.place, 0), gt(gates.createdAt, tx.now - GATHERS_MS)))
    .limit(1);
  return isRecent && (await countPlaces(tx, batch)) < MAX_GATHERED ? batch : undefined;
}

/** Each event has a run of its own, so their questions would otherwise be a message each. */
async function gatheringCard(tx: Tx, run: Run, sameAudience: SQL | undefined): Promise<string | undefined> {
  const { gates } = tx.tables;
  const [approval] = await tx.db
    .select({ id: gates.id })
    .from(gates)
    .where(and(pendingIn(tx, run.id), isNull(gates.batch), isNull(gates.ruleKey), sameAudience))
    .limit(1);
  const open = and(eq(gates.ownerId, run.ownerId), eq(gates.status, "pending"), eq(gates.workflowId, run.workflowId));
  const onlySorts = !approval && run.startKind === "event";
  const sorting = onlySorts && (await roomyCard(tx, and(open, sameAudience, isNotNull(gates.ruleKey))));
  if (sorting) return sorting;
  const cards = await tx.db
    .selectDistinct({ batch: gates.batch })
    .from(gates)
    .where(and(open, sameAudience, isNotNull(gates.batch)))
    .limit(MAX_UNANSWERED);
  return cards.length === MAX_UNANSWERED ? roomyCard(tx, and(open, sameAudience)) : undefined;
}

/** Puts a run's unannounced gates on cards, one for each set of approvers. */
export async function batchNewGates(tx: Tx, run: Run): Promise<Batch[]> {
  const { gates } = tx.tables;
  const unannounced = and(pendingIn(tx, run.id), isNull(gates.batch));
  const audiences = await tx.db
    .selectDistinct({ approvers: gates.approvers, route: gates.route })
    .from(gates)
    .where(unannounced);
  const mayGather = run.startKind === "event" || run.startKind === "webhook";
  // Two runs must not take the same place on a card.
  if (mayGather && audiences.length > 0) await tx.lock(`cards/${run.workflowId}`);
  const batches: Batch[] = [];
  for (const { approvers, route } of audiences) {
    const sameAudience = and(eq(gates.approvers, approvers), eq(gates.route, route));
    const escalates = unpackRoute(route).escalation !== undefined;
    const open =
      (await newestCard(tx, and(pendingIn(tx, run.id), sameAudience))) ??
      (mayGather && !escalates ? await gatheringCard(tx, run, sameAudience) : undefined);
    const id = open ?? tx.newId();
    await tx.db.update(gates).set({ batch: id }).where(and(unannounced, sameAudience));
    await placeGates(tx, id);
    batches.push({ id, approvers: unpackApprovers(approvers), route, isNew: !open });
  }
  return batches;
}
