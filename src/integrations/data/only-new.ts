import { z } from "zod";
import { defineAction } from "../../workflow/catalog/action.js";
import { entriesInput, pathInput } from "./entries.js";
import { columnsOf, markOf, newAmong } from "./marks.js";

const input = z.object({
  items: entriesInput.describe("the items to choose from"),
  by: z.array(pathInput).max(10).default([]).describe("the paths of more fields that tell one item from another"),
  round: z
    .string()
    .max(100)
    .optional()
    .describe("a value that must change before the last items count as passed on, such as run.last_success_at"),
});

const memo = z.object({
  before: z.array(z.string()),
  latest: z.array(z.string()),
  round: z.string().nullable(),
  columns: z.array(z.string()).default([]),
});

export const onlyNew = defineAction<undefined, typeof input>({
  name: "data.only_new",
  description:
    "Keeps the items that were not in the list on the last run. One that leaves and comes back is new again.",
  wording: { said: "", title: "keep what is new", rank: -1 },
  risk: "read",
  pure: "computes",
  input,
  entries: { input: "items", passedOn: true, paths: ({ by }) => (Array.isArray(by) ? by : []) },
  output: z.object({ items: z.array(z.unknown()), count: z.int() }),
  preview: ({ items = "the items" }) => `Of ${items}, keep only those that have not come up before`,
  async run({ items: given, by, round }, _service, call) {
    const last = memo.safeParse(await call.recall("seen")).data;
    const before = (last?.round === round ? last?.before : last?.latest) ?? [];
    const columns = columnsOf(given, last?.columns ?? []);
    const latest = given.map((entry) => markOf(entry, by, columns));
    call.remember("seen", { before, latest, round: round ?? null, columns });
    const fresh = newAmong(latest, before);
    const items = given.filter((_entry, at) => fresh.has(at));
    return { items, count: items.length };
  },
});
