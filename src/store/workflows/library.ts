import { and, eq, type SQL } from "drizzle-orm";
import type { Library, LibraryKind } from "../../workflow/format/library.js";
import type { Tx } from "../store.js";

export interface Shelf<Kind extends LibraryKind> {
  workspaceId: string;
  kind: Kind;
  /** Recorded as the creator of a new entry. */
  ownerId?: string;
}

export interface Shelved<Kind extends LibraryKind> {
  name: string;
  content: Library[Kind];
  ownerId: string | null;
  updatedAt: number;
}

function on({ tables: { library } }: Tx, { workspaceId, kind }: Shelf<LibraryKind>, name?: string): SQL | undefined {
  const named = name === undefined ? undefined : eq(library.name, name);
  return and(eq(library.workspaceId, workspaceId), eq(library.kind, kind), named);
}

export async function listShelved<Kind extends LibraryKind>(tx: Tx, shelf: Shelf<Kind>): Promise<Shelved<Kind>[]> {
  const { library } = tx.tables;
  return (await tx.db.select().from(library).where(on(tx, shelf)).orderBy(library.name)) as Shelved<Kind>[];
}

export async function findShelved<Kind extends LibraryKind>(
  tx: Tx,
  shelf: Shelf<Kind>,
  name: string,
): Promise<Shelved<Kind> | undefined> {
  const [row] = await tx.db
    .select()
    .from(tx.tables.library)
    .where(on(tx, shelf, name));
  return row as Shelved<Kind> | undefined;
}

export async function putShelved<Kind extends LibraryKind>(
  tx: Tx,
  shelf: Shelf<Kind>,
  name: string,
  content: Library[Kind],
): Promise<void> {
  const { library } = tx.tables;
  const set = { content, updatedAt: tx.now };
  await tx.db
    .insert(library)
    .values({ ...shelf, ...set, name })
    .onConflictDoUpdate({ target: [library.workspaceId, library.kind, library.name], set });
}

export async function deleteShelved(tx: Tx, shelf: Shelf<LibraryKind>, name: string): Promise<void> {
  await tx.db.delete(tx.tables.library).where(on(tx, shelf, name));
}
