import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { findUser } from "../../store/people/users.js";
import type { Store } from "../../store/store.js";

/** The folder in which programs keep what they like for one person in one workspace, such as a browser's cookies. */
export function homeName(ownerId: string, workspaceId: string): string {
  return `${ownerId}-${workspaceId}`;
}

export async function removeHomesOfLeavers(store: Store, folder: string): Promise<void> {
  for (const name of existsSync(folder) ? await readdir(folder) : []) {
    const owner = await store.read((tx) => findUser(tx, name.split("-")[0] ?? ""));
    if (owner?.deactivatedAt) await rm(join(folder, name), { recursive: true, force: true });
  }
}
