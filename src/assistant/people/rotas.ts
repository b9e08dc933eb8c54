import { listOf } from "../../common/words.js";
import { dutyOf, type LiveRota, liveRotas } from "../../integrations/data/on-duty.js";
import { comingTurns, type Rota } from "../../integrations/data/rota.js";
import { describeInstant } from "../../schedule/wording.js";
import type { Tx } from "../../store/store.js";
import { writeMemo } from "../../store/workflows/memos.js";
import type { Context } from "../context.js";
import { may, type Person } from "./rights.js";

const MAX_SHOWN = 5;
export const SLACK_ID = /^[UW](?=[A-Z]*\d)[A-Z\d]{2,}$/;

export type Standing = LiveRota & { rota: Rota };

/** The rotas that are on, and that this person is in or can see. */
export async function rotasFor(tx: Tx, user: Person): Promise<LiveRota[]> {
  const rotas = await liveRotas(tx);
  return rotas.filter(({ workflow, names }) => may(user, "see", workflow) || names.includes(user.slackId ?? ""));
}

export function saveStanding(tx: Tx, { workflow, memo }: LiveRota, rota: Rota): Promise<void> {
  return writeMemo(tx, workflow.id, memo, { ...rota });
}

/** What someone is called, the name to show first. */
export async function namesOf({ directory }: Context, person: string): Promise<string[]> {
  const member = SLACK_ID.test(person) ? await directory?.member(person) : undefined;
  return member
    ? [member.name, person, member.name.split(" ")[0] ?? "", ...member.aliases]
    : [person.replace(/^@/, "")];
}

export async function nameBook(context: Context, people: string[]): Promise<(person: string) => string> {
  const book = new Map<string, string | undefined>();
  for (const person of people) book.set(person, (await namesOf(context, person))[0]);
  return (person) => book.get(person) ?? "Someone who has left the rota";
}

export function describeRota(live: Standing, nameOf: (person: string) => string, timezone: string, at: number): string {
  const { names, workflow, rota } = live;
  const [next, ...later] = comingTurns(rota, names, Math.min(names.length, MAX_SHOWN)).map(nameOf);
  // A turn with a length of its own may outlast the next run.
  const from =
    workflow.nextRunAt && rota.since === undefined ? ` from ${describeInstant(workflow.nextRunAt, timezone, at)}` : "";
  const now = rota.on ? `${nameOf(rota.on)} is on.` : "nobody is on yet.";
  return `${dutyOf(live)}: ${now} Next is ${next}${from}${later.length > 0 ? `, then ${listOf(later)}` : ""}.`;
}
