import { z } from "zod";
import { contentHash, isObject, type Json } from "../../common/json.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { toItem } from "../../workflow/item.js";
import { entriesInput, meaningIn, pathInput } from "./entries.js";

const input = z.object({
  items: entriesInput.describe("the items to choose from"),
  by: z.array(pathInput).max(10).default([]).describe("the paths of more fields that tell one item from another"),
  round: z
    .string()
    .max(100)
    .optional()
    .describe("a value that must change before the last items count as passed on, such as run.last_success_at"),
});

const memo = z.object({ before: z.array(z.string()), latest: z.array(z.string()), round: z.string().nullable() });

/** A row goes by its first cell, so that neither sorting nor a new note makes it another. */
function nameOf(entry: Json): Json {
  return isObject(entry) && isObject(entry.values) ? (Object.values(entry.values)[0] ?? null) : toItem(entry).id;
}

/** The places of the marks that no earlier one accounts for. Among rows of one name, the unchanged ones are paired first. */
function newAmong(latest: string[], before: string[]): Set<number> {
  const nameIn = (mark: string): string => mark.slice(0, mark.lastIndexOf("-"));
  const unpaired = new Map<string, number>();
  const add = (key: string, amount: number): unknown => unpaired.set(key, (unpaired.get(key) ?? 0) + amount);
  for (const key of [...before, ...before.map(nameIn)]) add(key, 1);
  const fresh = new Set(latest.keys());
  for (const keysOf of [(mark: string) => [mark, nameIn(mark)], (mark: string) => [nameIn(mark)]]) {
    for (const at of fresh) {
      const keys = keysOf(latest[at] ?? "");
      if (!keys.every((key) => unpaired.get(key))) continue;
      for (const key of keys) add(key, -1);
      fresh.delete(at);
    }
  }
  return fresh;
}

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
    const latest = given.map((entry) => {
      const name = contentHash([nameOf(entry), ...by.map((path) => meaningIn(entry, path))]);
      return `${name}-${contentHash(isObject(entry) ? (entry.values ?? null) : null).slice(0, 8)}`;
    });
    call.remember("seen", { before, latest, round: round ?? null });
    const fresh = newAmong(latest, before);
    const items = given.filter((_entry, at) => fresh.has(at));
    return { items, count: items.length };
  },
});
