import { findLearner, type LearnerKey, openLearner, putLearner } from "../../store/rules/learners.js";
import type { Tx } from "../../store/store.js";
import type { Learner } from "./learner.js";

/** Opening one takes milliseconds, which is too long to spend on every item. */
const MAX_KEPT_OPEN = 32;
const keptOpen = new Map<string, Learner>();

export type Packed = Omit<Learner, "weights"> & { weights: [option: string, weights: string, settled: string][] };

function encode({ buffer }: Int16Array | Uint8Array): string {
  return Buffer.from(buffer).toString("base64");
}

function decode(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text, "base64"));
}

export function pack(learner: Learner): Packed {
  return { ...learner, weights: learner.weights.map((row) => [row.option, encode(row.weights), encode(row.settled)]) };
}

function unpack(packed: Packed): Learner {
  const weights = packed.weights.map(([option, weights, settled]) => ({
    option,
    weights: new Int16Array(decode(weights).buffer),
    settled: decode(settled),
  }));
  return { ...packed, weights };
}

function keep(revision: string, learner: Learner): Learner {
  keptOpen.delete(revision);
  keptOpen.set(revision, learner);
  const [oldest] = keptOpen.keys();
  if (oldest && keptOpen.size > MAX_KEPT_OPEN) keptOpen.delete(oldest);
  return learner;
}

export async function loadLearner(tx: Tx, key: LearnerKey): Promise<Learner | undefined> {
  const found = await findLearner(tx, key);
  if (!found) return undefined;
  const kept = keptOpen.get(found.revision);
  if (kept) return keep(found.revision, kept);
  const stored = await openLearner<Packed>(tx, key);
  return stored && keep(stored.revision, unpack(stored.state));
}

export async function saveLearner(tx: Tx, key: LearnerKey, learner: Learner): Promise<void> {
  keptOpen.delete((await findLearner(tx, key))?.revision ?? "");
  keep(await putLearner(tx, key, pack(learner)), learner);
}
