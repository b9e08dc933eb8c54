import { z } from "zod";
import { instant } from "../../common/instant.js";
import { contentHash, isObject, type JsonObject, mapValues } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import type { Model } from "../../model/model.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";
import { type Item, itemsSchema, toItem } from "../../workflow/item.js";
import { ask, contentInput, instructionInput, listed } from "./asking.js";

const MAX_FIELDS = 30;
const MAX_ENTRIES = 100;

function described(value: unknown): unknown {
  const names = listed(value);
  return Array.isArray(names) && names.every((name) => typeof name === "string")
    ? Object.fromEntries(names.map((name) => [name.trim(), name.trim()]))
    : names;
}

const input = z.object({
  text: contentInput.describe("the text to read"),
  fields: z
    .preprocess(described, z.record(z.string().min(1).max(64), z.string().max(1000)))
    .refine((fields) => Object.keys(fields).length > 0, "Name at least one field.")
    .refine((fields) => Object.keys(fields).length <= MAX_FIELDS, `Name at most ${MAX_FIELDS} fields.`)
    .describe("the details to pick out: a list of names, or each name with what it means"),
  many: z.boolean().default(false).describe(`whether to find up to ${MAX_ENTRIES} entries, and give them as items`),
  instructions: instructionInput.nullish().describe("what counts as an entry, and what to leave out"),
});

/** The model's words never become an item's identity, sender or link, which rules and tickets rely on. */
function entryItem(entry: JsonObject, text: string, { item, trigger, key }: Call): Item {
  const source = item ?? toItem(isObject(trigger.item) ? trigger.item : trigger);
  const id = contentHash([text, entry]);
  // A webhook that sends the same text again has something new to say.
  const revision = trigger.type === "webhook" ? contentHash([id, key]) : id;
  return toItem({ ...entry, id, revision, sender: source.sender, list_id: null, url: source.url, kind: "entry" });
}

export const extract = defineAction<Model | undefined, typeof input>({
  name: "ai.extract",
  description: "Picks named details out of a text. A detail that the text does not give is null.",
  input,
  output: itemsSchema.extend({ fields: z.record(z.string(), z.string().nullable()), more: z.boolean() }),
  risk: "read",
  needsModel: true,
  literalInputs: ["fields", "instructions"],
  gives: "finding",
  cutShort: () =>
    `The model found over ${MAX_ENTRIES} entries, and I kept only the first ${MAX_ENTRIES}. Give it less text at a time.`,
  preview: ({ fields = "details", text = "the text" }) =>
    `Have the model pick ${listOf(fields.split(", "))} out of ${text}`,
  async run({ text, fields, many, instructions = null }, model, call) {
    const nothing = { fields: mapValues(fields, () => null), items: [], count: 0, more: false };
    if (!text.trim()) return nothing;
    const data = { fields, instructions, text, now: instant(call.now), timezone: call.owner.timezone };
    const question = { prompt: "extract", data, signal: call.signal };
    const details = z.object(mapValues(fields, () => z.string().nullable()));
    if (!many) {
      const { value } = await ask(model, call, (ready) => ready.structured({ ...question, schema: details }));
      return { ...nothing, fields: value };
    }
    const schema = z.object({ entries: z.array(details.extend({ title: z.string(), text: z.string() })) });
    const { value } = await ask(model, call, (ready) => ready.structured({ ...question, schema }));
    const items = value.entries.slice(0, MAX_ENTRIES).map((entry) => entryItem(entry, text, call));
    return { ...nothing, items, count: items.length, more: value.entries.length > items.length };
  },
});
