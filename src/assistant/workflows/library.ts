import { Refusal } from "../../common/errors.js";
import { count, listOf, quote } from "../../common/words.js";
import { readBriefing } from "../../engine/agent/briefing.js";
import type { Tx } from "../../store/store.js";
import {
  deleteShelved,
  findShelved,
  listShelved,
  putShelved,
  type Shelf,
  type Shelved,
} from "../../store/workflows/library.js";
import { listLive } from "../../store/workflows/workflows.js";
import {
  type Library,
  type LibraryKind,
  libraryNameSchema,
  MAX_LIBRARY_ENTRIES,
} from "../../workflow/format/library.js";
import type { Caller } from "../people/access.js";
import { assertMay, assertOpen } from "../people/rights.js";
import { tasksOf } from "./readiness/agent-needs.js";

function nameFrom(written: string): string {
  const { data, error } = libraryNameSchema.safeParse(written);
  if (error) throw new Refusal("invalid", error.issues.map(({ message }) => message).join(" "));
  return data;
}

export async function getShelved<Kind extends LibraryKind>(
  tx: Tx,
  shelf: Shelf<Kind>,
  name: string,
): Promise<Shelved<Kind>> {
  const found = await findShelved(tx, shelf, nameFrom(name));
  if (!found) throw new Refusal("not_found", `There is no ${shelf.kind} called ${quote(name)}.`);
  return found;
}

/** Any member adds one. Only its creator or an owner of the workspace changes it, since it steers other people's runs. */
export async function shelfToChange<Kind extends LibraryKind>(
  tx: Tx,
  { user, workspaceId }: Caller,
  kind: Kind,
  written: string,
): Promise<Shelf<Kind>> {
  await assertOpen(tx, user, workspaceId);
  const found = await findShelved(tx, { workspaceId, kind }, nameFrom(written));
  if (found) await assertMay(tx, user, "manage", { workspaceId, ownerId: found.ownerId }, kind);
  return { workspaceId, kind, ownerId: user.id };
}

export async function saveShelved<Kind extends LibraryKind>(
  tx: Tx,
  shelf: Shelf<Kind>,
  written: string,
  content: Library[Kind],
): Promise<void> {
  const name = nameFrom(written);
  const others = (await listShelved(tx, shelf)).filter((entry) => entry.name !== name);
  if (others.length >= MAX_LIBRARY_ENTRIES) {
    throw new Refusal("blocked", `A workspace can have ${count(MAX_LIBRARY_ENTRIES, shelf.kind)}. Remove one first.`);
  }
  const { skills = [] }: Partial<Library["agent"]> = content;
  const { missing } = await readBriefing(tx, shelf.workspaceId, { skills });
  if (missing.length > 0) throw new Refusal("invalid", missing.join(" "));
  await putShelved(tx, shelf, name, content);
}

async function usersOf(tx: Tx, { workspaceId, kind }: Shelf<LibraryKind>, name: string): Promise<string[]> {
  const workflows = (await listLive(tx, workspaceId)).filter(({ definition }) =>
    tasksOf(definition).some(({ task }) => (kind === "agent" ? task.agent === name : task.skills.includes(name))),
  );
  const agents = kind === "skill" ? await listShelved(tx, { workspaceId, kind: "agent" }) : [];
  return [
    ...workflows.map(({ workflow }) => workflow.name),
    ...agents.filter(({ content }) => content.skills.includes(name)).map((agent) => `the agent ${agent.name}`),
  ];
}

export async function removeShelved(tx: Tx, shelf: Shelf<LibraryKind>, written: string): Promise<void> {
  const { name } = await getShelved(tx, shelf, written);
  const users = await usersOf(tx, shelf, name);
  if (users.length > 0) {
    const names = listOf(users.slice(0, 10));
    throw new Refusal("conflict", `The ${shelf.kind} ${quote(name)} is used by ${names}. Take it out there first.`);
  }
  await deleteShelved(tx, shelf, name);
}
