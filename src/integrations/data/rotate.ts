import { z } from "zod";
import { DAY } from "../../common/duration.js";
import { asText, type JsonObject } from "../../common/json.js";
import { toWall } from "../../common/wall-clock.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";
import { advanced, comingTurns, ROTA_MEMO, ROTA_ROLES, rotaFrom, rotaNames } from "./rota.js";

export const MAX_PEOPLE = 100;
const FIRST_MONDAY = Date.UTC(1970, 0, 5);

const input = z.object({
  people: z.array(z.string().trim().min(1).max(200)).min(1).max(MAX_PEOPLE).describe("who takes turns, in order"),
  round: z
    .string()
    .max(100)
    .optional()
    .describe("a value that must change before the turn moves on, such as run.last_success_at"),
  lasts: z
    .enum(["week", "fortnight", "month"])
    .optional()
    .describe("how long a turn lasts, however often this runs; weeks start on Monday"),
});

/** The number of the week or month that it is now, on the owner's calendar. */
function periodOf(lasts: string, { now, owner, trigger }: Call): number {
  // A run that is made up late belongs to the week in which it was due.
  const due = Date.parse(asText(trigger.scheduled_for)) || now;
  const date = new Date(toWall(due, owner.timezone));
  if (lasts === "month") return date.getUTCFullYear() * 12 + date.getUTCMonth();
  return Math.floor((date.getTime() - FIRST_MONDAY) / (7 * DAY));
}

async function takeTurn(
  { people, round, lasts }: z.output<typeof input>,
  _service: undefined,
  call: Call,
): Promise<JsonObject> {
  const names = rotaNames(people);
  const last = rotaFrom(await call.recall(ROTA_MEMO), names);
  const period = lasts && periodOf(lasts, call);
  const age = period === undefined || last.since === undefined ? -1 : period - last.since;
  const isRunning = age === 0 || (age === 1 && lasts === "fortnight");
  const isSameRound = (last.round === round || isRunning) && names.includes(last.on ?? "");
  const rota = isSameRound ? last : advanced(last, names);
  const { since: begun, ...standing } = rota;
  const since = isSameRound ? (begun ?? period) : period;
  call.remember(ROTA_MEMO, { ...standing, round: round ?? null, ...(since !== undefined && { since }) });
  return { turn: rota.on ?? "", next: comingTurns(rota, names, 1)[0] ?? "" };
}

export const rotate = defineAction<undefined, typeof input>({
  name: "data.rotate",
  description:
    "Says whose turn it is, moving one place down a list on each run. An @mention comes out as its Slack id, so `<@{{step.turn}}>` notifies that person.",
  risk: "read",
  input,
  literalInputs: ["people"],
  roles: ROTA_ROLES,
  output: z.object({ turn: z.string(), next: z.string() }),
  preview: ({ people = "a list of people", lasts }) =>
    `Take turns${lasts ? `, a ${lasts} each,` : ""} in this order: ${people}`,
  run: takeTurn,
});
