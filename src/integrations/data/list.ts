import { z } from "zod";
import { AMOUNTS, compareAmounts } from "../../common/amounts.js";
import { DATES } from "../../common/dates.js";
import { asText, isEmpty, isObject, type Json } from "../../common/json.js";
import { agreed } from "../../common/readings.js";
import { called, clip, count } from "../../common/words.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";
import { describeRest, type ListEntry, listingOf } from "../../workflow/runs/listing.js";
import { cellText, entriesInput, fieldName, fieldOf, meaningIn, pathInput } from "./entries.js";

const MAX_LINE = 600;
/** It has to fit in a chat message, with words around it. */
const MAX_TEXT = 10_000;

const field = z.object({ label: z.string().trim().max(100).default(""), path: pathInput });

const input = z.object({
  items: entriesInput.describe("the items to list"),
  fields: z.array(field).max(30).optional().describe("the fields to show, each with a label and a path in the item"),
  sort_by: pathInput.optional().describe("the path of the field to sort by"),
  descending: z.boolean().default(false).describe("whether the largest or latest comes first"),
  first: z.int().min(1).optional().describe("how many to keep"),
});

function placesOf<Key>(keys: Key[], compare: (a: Key, b: Key) => number): number[] {
  return [...keys.entries()].sort(([, a], [, b]) => compare(a, b)).map(([place]) => place);
}

/** Blanks come last either way, as does a note such as "TBD" among amounts or dates. Equals keep their order. */
function sorted(entries: Json[], path: string, direction: number): Json[] {
  const filled = entries.map((entry) => meaningIn(entry, path)).filter((value) => !isEmpty(value));
  const scale = [AMOUNTS, DATES].find(({ read }) => filled.filter(read).length * 2 >= filled.length);
  const isRanked = (entry: Json): boolean =>
    scale ? scale.read(meaningIn(entry, path)) !== undefined : !isEmpty(meaningIn(entry, path));
  const ranked = entries.filter(isRanked);
  const values = ranked.map((entry) => meaningIn(entry, path));
  const words = new Intl.Collator("en", { numeric: true, sensitivity: "accent" });
  const byAmount = (numbers: number[]): number[] =>
    placesOf(
      values.map((value, at) => ({ value, near: numbers[at] ?? 0 })),
      (a, b) => direction * (a.near - b.near || (compareAmounts(a.value, b.value) ?? 0)),
    );
  const places =
    (scale && agreed(scale, values, byAmount)) ??
    placesOf(values.map(cellText), (a, b) => direction * words.compare(a, b));
  return [...places.map((place) => ranked[place] ?? null), ...entries.filter((entry) => !isRanked(entry))];
}

function chosenText(entry: Json, fields: z.output<typeof field>[]): string {
  const parts = fields.flatMap(({ label, path }) => {
    const value = fieldOf(entry, path);
    return isEmpty(value) ? [] : [`${label && `${label}: `}${cellText(value)}`];
  });
  return parts.join(" · ");
}

function listed(entry: Json, chosen: boolean): ListEntry {
  const { title = "", detail = "", url = null } = listingOf([entry]).entries[0] ?? {};
  const own = chosen && isObject(entry) ? clip(asText(entry.text), MAX_LINE) : "";
  const words =
    own ||
    (detail.startsWith("…") ? title.slice(0, -1) + detail.slice(1) : [title, detail].filter(Boolean).join(" — "));
  return { title: words, url, detail: "" };
}

/** What the text has no room for goes to the owner, if the text is what the workflow uses. */
function textOf(entries: ListEntry[], call: Call): string {
  let length = 0;
  const lines = entries
    .map(({ title, url }) => `• ${title}${url ? ` ${url}` : ""}`)
    .filter((line) => {
      length += line.length + 1;
      return length <= MAX_TEXT;
    });
  const rest = entries.slice(lines.length);
  if (rest.length > 0 && call.isRead?.("text")) {
    const text = `${called(call.workflow.name)}: a list had room for ${lines.length} of its ${count(entries.length, "item")}. Here is the rest:`;
    call.tellOwner(text, { entries: rest, more: 0 });
  }
  return [...lines, ...describeRest({ entries: [], more: rest.length })].join("\n");
}

function describeOrder(path: string, descending: boolean): string {
  if (/^[a-z]+_at$/.test(path)) return descending ? "newest first" : "oldest first";
  return `by ${fieldName(path)}${descending ? ", highest first" : ""}`;
}

export const list = defineAction<undefined, typeof input>({
  name: "data.list",
  description: "Sorts items, keeps the first few, and writes them as a plain list of the chosen fields.",
  wording: {
    said: "",
    derives:
      "sorted|ordered|ranked by, top|first <number>|two|three|five|ten, <number>|two|three|five|ten largest|biggest|highest|oldest|newest, largest|biggest|highest|newest|oldest first, highest|lowest <word> first, ?(<word>) with the most|highest|largest",
    paraphrases: {
      "(most recent, latest) first": "newest first",
      "most urgent|important first": "highest priority first",
      "in order of &<word>": "sorted by",
      "in &(priority|date|age order) _one order": "sorted by {1}",
      "[<comma>] and sort|order them|it by": "sorted by",
    },
    title: "list",
    rank: -1,
    inputs: {
      descending: { cases: { "?(top|largest|biggest|highest|newest|most|descending)": true } },
      first: {
        type: "number",
        said: "top|first _, _ largest|biggest|highest|oldest|newest, _ ?(<word> with the most|highest|largest)",
      },
      sort_by: {
        type: "name",
        said: "[sorted|ordered|ranked] by _ [column], ?(with the most|highest|largest) _, ?(highest|lowest) _ ?first",
        isField: true,
      },
    },
    implies: "largest|biggest|highest|newest|oldest|lowest|smallest|descending|ascending [first]",
  },
  risk: "read",
  pure: "computes",
  input,
  entries: {
    input: "items",
    passedOn: true,
    paths: ({ fields, sort_by }) => [
      ...(Array.isArray(fields) ? fields : []).filter(isObject).map(({ path }) => path),
      sort_by,
    ],
  },
  output: z.object({ items: z.array(z.unknown()), count: z.int(), text: z.string() }),
  preview: ({ items = "the items", fields, sort_by, descending, first }) =>
    `List ${first ? `the first ${first} of ` : ""}${items}${sort_by ? `, ${describeOrder(sort_by, descending === "true")}` : ""}${fields ? `, showing ${fields}` : ""}`,
  run({ items: given, fields = [], sort_by, descending, first }, _service, call) {
    const kept = (sort_by ? sorted(given, sort_by, descending ? -1 : 1) : given).slice(0, first);
    const chosen = fields.length > 0;
    const items = chosen
      ? kept.map((entry) => ({ ...(isObject(entry) && entry), text: chosenText(entry, fields) }))
      : kept;
    return {
      items,
      count: items.length,
      text: textOf(
        items.map((entry) => listed(entry, chosen)),
        call,
      ),
    };
  },
});
