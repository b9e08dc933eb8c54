import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { asText, isObject, type Json, type JsonObject } from "../../common/json.js";
import { clip, count } from "../../common/words.js";
import type { Model } from "../../model/model.js";
import type { Call } from "../../workflow/catalog/action.js";
import { type Item, toItem } from "../../workflow/item.js";
import { ask, MAX_MODEL_TEXT, whenAndWhere } from "./asking.js";
import { inParts } from "./in-parts.js";
import { withKnownLinks } from "./links.js";
import { groupOf, opening, plainList } from "./plain-list.js";
import { select } from "./selection.js";

const MAX_ITEMS = 5000;
const MAX_MODEL_ITEMS = 200;
const DETAILS = ["kind", "person", "change", "received_at", "start", "end"];

export const NO_MODEL = "no model is set up to summarize";

/** Also takes the whole output of a listing step, or one item. */
export const itemsInput = z.preprocess(
  (value) => (isObject(value) ? (value.items ?? [value]) : value),
  z.array(z.unknown()).max(MAX_ITEMS),
);

export const digestSchema = z.object({ text: z.string(), count: z.int(), used_model: z.boolean() });

export interface Material {
  items?: unknown[] | null | undefined;
  text?: string | null | undefined;
  instructions?: string | null | undefined;
  groupBy?: string | undefined;
}

function forModel(items: Item[], groupBy: string | undefined): JsonObject[] {
  const room = Math.floor(MAX_MODEL_TEXT / items.length);
  return items.map((item) => ({
    ...Object.fromEntries(DETAILS.flatMap((name) => (item[name] ? [[name, clip(asText(item[name]), 80)]] : []))),
    ...(groupBy && { group: groupOf(item, groupBy) }),
    title: clip(item.title, 200),
    text: clip(item.text, room),
    sender: item.sender,
    url: item.url && item.url.length <= 400 ? item.url : null,
  }));
}

function joined(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The model's words where it can give them, and otherwise a plain list. `prompt` names a file in prompts/. */
export async function digest(
  prompt: string,
  material: Material,
  model: Model | undefined,
  call: Call,
): Promise<JsonObject> {
  const { groupBy, instructions = null } = material;
  const items = (material.items ?? []).map((entry) => toItem((entry ?? null) as Json));
  const text = material.text?.trim() ?? "";
  const amount = items.length || (text ? 1 : 0);
  const plain = joined(opening(text), plainList(items, groupBy));
  if (!model || amount === 0) return { text: plain, count: amount, used_model: false };

  const { kept, which } = select(items, MAX_MODEL_ITEMS);
  const unread = items.length - kept.length;
  const coverage = which
    ? `Of ${count(amount, "item")}, this covers only ${which}.`
    : `This leaves out the last ${count(unread, "item")} of ${count(amount, "item")}.`;
  const read = forModel(kept, groupBy);
  const data = { instructions, ...whenAndWhere(call), text: clip(text, MAX_MODEL_TEXT), items: read };
  try {
    const answer = await inParts(data, async ({ text, items }) => {
      const question = { prompt, data: { ...data, text, items }, signal: call.signal };
      return (await ask(model, call, (ready) => ready.text(question))).text;
    });
    const summary = joined(
      withKnownLinks(answer, JSON.stringify(data)),
      unread > 0 && coverage,
      text.length > MAX_MODEL_TEXT && `This covers the first ${count(MAX_MODEL_TEXT, "character")} only.`,
    );
    return { text: summary, count: amount, used_model: true };
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    return { text: joined(plain, `No summary this time. ${error.message}`), count: amount, used_model: false };
  }
}
