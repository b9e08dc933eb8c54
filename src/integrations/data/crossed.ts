import { z } from "zod";
import { defineAction } from "../../workflow/catalog/action.js";

const SIDES = {
  gt: { words: "gone over", holds: (value: number, limit: number) => value > limit },
  gte: { words: "reached", holds: (value: number, limit: number) => value >= limit },
  lt: { words: "gone under", holds: (value: number, limit: number) => value < limit },
  lte: { words: "come down to", holds: (value: number, limit: number) => value <= limit },
};

const input = z.object({
  value: z.number().nullable().describe("the figure to watch"),
  op: z.enum(["gt", "gte", "lt", "lte"]).describe("the side of the limit that counts as past it"),
  limit: z.number().describe("the figure that it has to pass"),
  round: z
    .string()
    .max(100)
    .optional()
    .describe("a value that must change before a crossing counts as told, such as run.last_success_at"),
});

const memo = z.object({ before: z.boolean(), latest: z.boolean(), round: z.string().nullable() });

export const crossed = defineAction<undefined, typeof input>({
  name: "data.crossed",
  description: "Says whether a figure is past a limit that it was not past on the last run.",
  risk: "read",
  pure: "computes",
  input,
  output: z.object({ crossed: z.boolean() }),
  preview: ({ value = "the figure", op, limit }) =>
    `See whether ${value} has ${SIDES[op as keyof typeof SIDES]?.words ?? "passed"} ${limit ?? "a limit"} (once each time)`,
  async run({ value, op, limit, round }, _service, call) {
    const key = `${op} ${limit}`;
    const last = memo.safeParse(await call.recall(key)).data;
    const before = (last?.round === round ? last?.before : last?.latest) ?? false;
    const latest = value !== null && SIDES[op].holds(value, limit);
    call.remember(key, { before, latest, round: round ?? null });
    return { crossed: latest && !before };
  },
});
