import { z } from "zod";
import type { JsonObject } from "../../common/json.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";
import { advanced, comingTurns, ROTA_MEMO, ROTA_ROLES, rotaFrom, rotaNames } from "./rota.js";

export const MAX_PEOPLE = 100;

const input = z.object({
  people: z.array(z.string().trim().min(1).max(200)).min(1).max(MAX_PEOPLE).describe("who takes turns, in order"),
  round: z
    .string()
    .max(100)
    .optional()
    .describe("a value that must change before the turn moves on, such as run.last_success_at"),
});

async function takeTurn(
  { people, round }: z.output<typeof input>,
  _service: undefined,
  call: Call,
): Promise<JsonObject> {
  const names = rotaNames(people);
  const last = rotaFrom(await call.recall(ROTA_MEMO), names);
  const isSameRound = last.round === round && names.includes(last.on ?? "");
  const rota = isSameRound ? last : advanced(last, names);
  call.remember(ROTA_MEMO, { ...rota, round: round ?? null });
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
  preview: ({ people = "a list of people" }) => `Take turns in this order: ${people}`,
  run: takeTurn,
});
