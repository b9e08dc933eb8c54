/** Where a rota stands, and how a new round, a swap and a skip move it. */

import { z } from "zod";
import type { Json } from "../../common/json.js";

export const ROTA_MEMO = "turn";
export const ROTA_ROLES = { turn: "the person on duty", next: "the next person on duty" };
const MENTION = /^<@([A-Z\d]+)(?:\|[^<>]*)?>$/;

const rotaSchema = z.object({
  /** The last one whom the list itself gave a turn, be it still `ahead`, and their place in it. */
  person: z.string(),
  place: z.int(),
  round: z.string().nullable(),
  /** The week or month in which the present turn began, where turns have a length. */
  since: z.int().optional(),
  /** Who is on, if not `person`. Null before the first round. */
  on: z.string().nullable().optional(),
  /** The coming turns, as far as swaps and skips have settled them. */
  ahead: z.array(z.string()).default([]),
});

export interface Rota extends z.infer<typeof rotaSchema> {
  on: string | null;
}

/** A mention comes out as its Slack id. */
export function rotaNames(people: string[]): string[] {
  return people.map((person) => MENTION.exec(person)?.[1] ?? person);
}

export function rotaFrom(saved: Json | undefined, names: string[]): Rota {
  const rota = rotaSchema.safeParse(saved).data;
  if (!rota) return { person: "", place: 0, round: null, on: null, ahead: [] };
  const { person, on = person, ahead } = rota;
  return { ...rota, on, ahead: ahead.filter((name) => names.includes(name)) };
}

/** Settles one more turn from the list. It may have been edited: whoever took the place of someone who left is next. */
function extended(rota: Rota, names: string[]): Rota {
  const now = names[rota.place] === rota.person ? rota.place : names.indexOf(rota.person);
  const place = (now === -1 ? rota.place : now + 1) % names.length;
  const person = names[place] ?? "";
  return { ...rota, person, place, ahead: [...rota.ahead, person] };
}

export function comingTurns(rota: Rota, names: string[], count: number): string[] {
  let planned = rota;
  while (planned.ahead.length < count) planned = extended(planned, names);
  return planned.ahead.slice(0, count);
}

export function advanced(rota: Rota, names: string[]): Rota {
  const planned = rota.ahead.length > 0 ? rota : extended(rota, names);
  const [on = null, ...ahead] = planned.ahead;
  return { ...planned, on, ahead };
}

/** Settles turns until each of these, who must be on the list, has one. The present turn counts. */
function reaching(rota: Rota, names: string[], people: string[]): Rota {
  let planned = rota;
  while (people.some((name) => names.includes(name) && planned.on !== name && !planned.ahead.includes(name)))
    planned = extended(planned, names);
  return planned;
}

export function swapped(rota: Rota, names: string[], one: string, other: string): Rota {
  const planned = reaching(rota, names, [one, other]);
  const turns = [planned.on, ...planned.ahead];
  const [on = null, ...ahead] = turns.with(turns.indexOf(one), other).with(turns.indexOf(other), one);
  return { ...planned, on, ahead: ahead.filter((name) => name !== null) };
}

export function skipped(rota: Rota, names: string[], person: string): Rota {
  if (rota.on === person) return advanced(rota, names);
  const planned = reaching(rota, names, [person]);
  return { ...planned, ahead: planned.ahead.toSpliced(planned.ahead.indexOf(person), 1) };
}
