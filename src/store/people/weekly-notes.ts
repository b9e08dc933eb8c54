import { and, count, desc, eq, gt, gte, inArray, isNull, lt, max, min, notExists, or, type SQL } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { DAY } from "../../common/duration.js";
import { type Counts, NO_COUNTS } from "../../workflow/runs/run.js";
import { firstIdAt } from "../ids.js";
import { countRows } from "../queries.js";
import type { Rule } from "../rules/rules.js";
import type { Tx } from "../store.js";
import type { User } from "./users.js";

export interface Period {
  from: number;
  to: number;
}

/** How often something has to be done by hand before it is worth a suggestion. */
const HABIT = 3;
const ANSWERS_WEIGHED_MS = 28 * DAY;

/** A week far ahead was noted under a wrong clock, and must not silence the weeks up to it. */
function isOwed({ tables: { users } }: Tx, week: number): SQL | undefined {
  const unnoted = or(isNull(users.notedWeek), lt(users.notedWeek, week), gt(users.notedWeek, week + 1));
  return and(unnoted, eq(users.weeklyNote, true), isNull(users.deactivatedAt), isNull(users.awayUntil));
}

export async function zonesInUse({ db, tables: { users } }: Tx): Promise<string[]> {
  return (await db.selectDistinct({ timezone: users.timezone }).from(users)).map(({ timezone }) => timezone);
}

/** Someone in this zone who has not had this week's note. No other caller gets them again. */
export async function takeOwed(tx: Tx, timezone: string, week: number): Promise<User | undefined> {
  const { users } = tx.tables;
  const owed = and(eq(users.timezone, timezone), isOwed(tx, week));
  const [first] = await tx.db.select({ id: users.id }).from(users).where(owed).limit(1);
  if (!first) return undefined;
  const [taken] = await tx.db
    .update(users)
    .set({ notedWeek: week })
    .where(and(eq(users.id, first.id), owed))
    .returning();
  return taken;
}

export async function switchWeeklyNote({ db, tables: { users } }: Tx, id: string, weeklyNote: boolean): Promise<void> {
  await db.update(users).set({ weeklyNote }).where(eq(users.id, id));
}

/** Ids run ahead after the clock has gone back, so they only narrow the search. */
function during(table: { id: SQLiteColumn; createdAt: SQLiteColumn }, { from, to }: Period): SQL | undefined {
  return and(gte(table.id, firstIdAt(from)), gte(table.createdAt, from), lt(table.createdAt, to));
}

function ownWorkflows({ tables: { workflows } }: Tx, { id }: User): SQL | undefined {
  return and(eq(workflows.ownerId, id), isNull(workflows.deletedAt));
}

/** What became of the items of each of a person's workflows, the busiest first. */
export async function handledIn(tx: Tx, user: User, period: Period): Promise<{ name: string; counts: Counts }[]> {
  const { outcomes, workflows } = tx.tables;
  const spaces = tx.db.select({ id: workflows.workspaceId }).from(workflows).where(ownWorkflows(tx, user));
  const own = and(inArray(outcomes.workspaceId, spaces), eq(outcomes.ownerId, user.id), ownWorkflows(tx, user));
  const rows = await tx.db
    .select({ id: workflows.id, name: workflows.name, disposition: outcomes.disposition, amount: count() })
    .from(outcomes)
    .innerJoin(workflows, eq(workflows.id, outcomes.workflowId))
    .where(and(own, during(outcomes, period), eq(outcomes.dryRun, false)))
    .groupBy(workflows.id, workflows.name, outcomes.disposition)
    .orderBy(desc(count()), workflows.id);
  const handled = new Map<string, { name: string; counts: Counts }>();
  for (const { id, name, disposition, amount } of rows)
    handled.set(id, { name, counts: { ...(handled.get(id)?.counts ?? NO_COUNTS), [disposition]: amount } });
  return [...handled.values()];
}

/** A person's new rules, the most used first. */
export async function learnedIn(
  tx: Tx,
  user: User,
  period: Period,
  limit: number,
): Promise<{ rules: Rule[]; total: number }> {
  const { rules, members } = tx.tables;
  const joined = tx.db.select({ id: members.workspaceId }).from(members).where(eq(members.userId, user.id));
  const isSeen = or(eq(rules.workspaceId, user.workspaceId), inArray(rules.workspaceId, joined));
  const where = and(isSeen, eq(rules.ownerId, user.id), during(rules, period));
  return {
    rules: await tx.db.select().from(rules).where(where).orderBy(desc(rules.hits), rules.id).limit(limit),
    total: await countRows(tx, rules, where),
  };
}

export interface RepeatedAnswer {
  sender: string | null;
  noun: string;
  label: string | null;
  times: number;
}

/** Senders with no rule who have only had one answer lately, and had it again in this period. */
export function repeatedAnswers(tx: Tx, user: User, { from, to }: Period, limit: number): Promise<RepeatedAnswer[]> {
  const { decisions, rules } = tx.tables;
  const covers = or(
    eq(rules.value, decisions.origin),
    eq(rules.value, decisions.sender),
    eq(rules.value, decisions.domain),
  );
  const ruled = tx.db
    .select({ id: rules.id })
    .from(rules)
    .where(and(eq(rules.workspaceId, decisions.workspaceId), eq(rules.bucket, decisions.bucket), covers));
  const lately = during(decisions, { from: to - ANSWERS_WEIGHED_MS, to });
  return tx.db
    .select({ sender: decisions.sender, noun: decisions.noun, label: max(decisions.label), times: count() })
    .from(decisions)
    .where(and(eq(decisions.workspaceId, user.workspaceId), gt(decisions.sender, ""), lately, notExists(ruled)))
    .groupBy(decisions.bucket, decisions.noun, decisions.sender)
    .having(
      and(
        gte(count(), HABIT),
        eq(min(decisions.option), max(decisions.option)),
        gte(max(decisions.id), firstIdAt(from)),
      ),
    )
    .orderBy(desc(count()), decisions.sender)
    .limit(limit);
}

/** Workflows that are on with no run planned, and that their owner kept starting. */
export function runByHand(
  tx: Tx,
  user: User,
  period: Period,
  limit: number,
): Promise<{ name: string; times: number }[]> {
  const { runs, workflows } = tx.tables;
  const byHand = and(eq(runs.startKind, "person"), eq(runs.startedBy, user.id), eq(runs.dryRun, false));
  const unplanned = and(ownWorkflows(tx, user), eq(workflows.status, "active"), isNull(workflows.nextRunAt));
  return tx.db
    .select({ name: workflows.name, times: count() })
    .from(workflows)
    .innerJoin(runs, eq(runs.workflowId, workflows.id))
    .where(and(unplanned, byHand, during(runs, period)))
    .groupBy(workflows.id, workflows.name)
    .having(gte(count(), HABIT))
    .orderBy(desc(count()), workflows.id)
    .limit(limit);
}
