import { and, eq, like } from "drizzle-orm";
import type { Tx } from "../store.js";

/** Takes or keeps a job that only one replica should do. It passes to another once it has gone `forMs` unrenewed. */
export async function holdDuty(tx: Tx, name: string, holder: string, forMs: number): Promise<boolean> {
  const { meta } = tx.tables;
  await tx.lock(name);
  const [row] = await tx.db.select().from(meta).where(eq(meta.name, name));
  const [heldBy, renewedAt] = row?.value.split(" ") ?? [];
  const age = Math.abs(tx.now - Number(renewedAt));
  if (heldBy === holder ? age < forMs / 3 : age < forMs) return heldBy === holder;
  const value = `${holder} ${tx.now}`;
  await tx.db.insert(meta).values({ name, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
  return true;
}

export async function dropDuty({ db, tables: { meta } }: Tx, name: string, holder: string): Promise<void> {
  await db.delete(meta).where(and(eq(meta.name, name), like(meta.value, `${holder} %`)));
}
