import { findLearner, type LearnerKey, openLearner, putLearner } from "../../store/rules/learners.js";
import type { Tx } from "../../store/store.js";
import type { Learner } from "./learner.js";
import type { Weights } from "./weights.js";

/** Opening one takes milliseconds, which is too long to spend on every item. */
const MAX_KEPT_OPEN = 32;
const keptOpen = new Map<string, Learner>();

export type PackedWeights = [option: string, weights: string, settled: string][];
export type Packed = Omit<Learner, "weights" | "past"> & {
  weights: PackedWeights;
  past?: { weights: PackedWeights; options: string[] } | undefined;
};

function encode({ buffer }: Int16Array | Uint8Array): string {
  return Buffer.from(buffer).toString("base64");
}

function decode(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text, "base64"));
}

export function packWeights(rows: Weights): PackedWeights {
  return rows.map((row) => [row.option, encode(row.weights), encode(row.settled)]);
}

export function unpackWeights(rows: PackedWeights): Weights {
  return rows.map(([option, weights, settled]) => ({
    option,
    weights: new Int16Array(decode(weights).buffer),
    settled: decode(settled),
  }));
}

export function pack({ weights, past, ...rest }: Learner): Packed {
  return { ...rest, weights: packWeights(weights), past: past && { ...past, weights: packWeights(past.weights) } };
}

function unpack({ weights, past, ...rest }: Packed): Learner {
  return { ...rest, weights: unpackWeights(weights), past: past && { ...past, weights: unpackWeights(past.weights) } };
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
