import { eq, inArray, isNull, or } from "drizzle-orm";
import { rowBy } from "../queries.js";
import type { Tables, Tx } from "../store.js";

export type User = Tables["users"]["$inferSelect"];
export type Profile = Pick<User, "slackId" | "name" | "email" | "timezone" | "admin">;

/** The holder of the admin token, and the owner of a mailbox that comes from settings. */
export const FIRST_ADMIN_ID = "admin";

export const findUser = rowBy("users", "id");

export async function getUser(tx: Tx, id: string): Promise<User> {
  const user = await findUser(tx, id);
  if (!user) throw new Error(`User ${id} is missing from the store.`);
  return user;
}

export async function findUsers(tx: Tx, ids: string[]): Promise<Map<string, User>> {
  const { users } = tx.tables;
  const rows = await tx.db.select().from(users).where(inArray(users.id, ids));
  return new Map(rows.map((user) => [user.id, user]));
}

export const findSlackUser = rowBy("users", "slackId");

export async function activeSlackIds(tx: Tx): Promise<string[]> {
  const { users } = tx.tables;
  const rows = await tx.db.select({ slackId: users.slackId }).from(users).where(isNull(users.deactivatedAt));
  return rows.flatMap(({ slackId }) => slackId ?? []);
}

/** Creates a user together with their personal workspace. */
export async function createUser(tx: Tx, profile: Profile, id = tx.newId()): Promise<User> {
  const user = {
    ...profile,
    id,
    zoneSetBy: null,
    remembered: null,
    deactivatedAt: null,
    awayUntil: null,
    weeklyNote: true,
    notedWeek: null,
    workspaceId: tx.newId(),
    createdAt: tx.now,
  };
  await tx.db.insert(tx.tables.users).values(user);
  await tx.db
    .insert(tx.tables.workspaces)
    .values({ id: user.workspaceId, name: "Personal", ownerId: id, createdAt: tx.now });
  return user;
}

export async function updateUser(
  tx: Tx,
  user: User,
  changes: Partial<Profile & Pick<User, "zoneSetBy" | "deactivatedAt">>,
): Promise<User> {
  const { users } = tx.tables;
  await tx.db.update(users).set(changes).where(eq(users.id, user.id));
  return { ...user, ...changes };
}

export async function rememberAnswers(tx: Tx, id: string, answers: Record<string, string>): Promise<void> {
  const { users } = tx.tables;
  const remembered = { ...(await getUser(tx, id)).remembered, ...answers };
  await tx.db.update(users).set({ remembered }).where(eq(users.id, id));
}

/** Slack ids by "github:login" and the like. Only their own word and an admin's count, so no colleague can divert their messages. */
export async function answersAboutPeople(tx: Tx, id: string): Promise<Record<string, string>> {
  const { users } = tx.tables;
  const rows = await tx.db
    .select()
    .from(users)
    .where(or(eq(users.id, id), eq(users.admin, true)))
    .orderBy(users.createdAt);
  const ownLast = rows.toSorted((a, b) => Number(a.id === id) - Number(b.id === id));
  return Object.fromEntries(
    ownLast.flatMap(({ remembered, slackId }) => {
      const login = remembered?.github_login?.toLowerCase();
      return [...(login && slackId ? [[`github:${login}`, slackId]] : []), ...Object.entries(remembered ?? {})];
    }),
  );
}
