import { copyFileSync, existsSync } from "node:fs";
import type Database from "better-sqlite3";
import { LAST_JUMP } from "./clock.js";

/** The source of an event that is known only from the data that a restore replaced. */
export const BEFORE_RESTORE = "before-restore";

/** Only keys are taken. A webhook's are not, since sending it again is how its lost run is made up for. */
const KEYS = `insert or ignore into events (id, workspace_id, owner_id, workflow_id, source, key, created_at)
  select lost.id, kept.workspace_id, kept.owner_id, kept.id, ?, lost.key, lost.created_at
  from replaced.events lost join main.workflows kept on kept.id = lost.workflow_id
  where lost.key is not null and lost.run_id is not null and lost.source <> 'webhook' and kept.deleted_at is null`;
const JUMP = "insert or replace into meta (name, value) select name, value from replaced.meta where name = ?";

/** Tells a backup which slots and events have started a run since, so that no wrong clock can start them again. */
export function learnFromReplaced(backup: Database.Database, database: string): void {
  if (!existsSync(database)) return;
  // Opening a damaged file can change it, and it is to be set aside as it is.
  const replaced = `${backup.name}.replaced`;
  try {
    for (const end of ["", "-wal"]) if (existsSync(database + end)) copyFileSync(database + end, replaced + end);
    backup.prepare("attach ? as replaced").run(replaced);
    backup.prepare(KEYS).run(BEFORE_RESTORE);
    backup.prepare(JUMP).run(LAST_JUMP);
  } catch (error) {
    // A damaged file or disk is a common reason to restore, and must not prevent it.
    if (!(error instanceof Error && "code" in error)) throw error;
  }
}
